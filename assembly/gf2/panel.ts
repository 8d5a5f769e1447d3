// Gauss–Jordan elimination within one panel, on single words.
//
// Each pivot has a word of the *basis*. Its free columns hold the reduced row. Its pivot columns, which in
// the reduced row would be the identity, say instead which of the chosen rows add up to it.

const BASIS = memory.data(64 * 8, 64);
const TABLE_BYTES = 256 * 8;
/** For each byte of a word, what its 256 values reduce to. */
const BYTE_TABLES = memory.data(8 * TABLE_BYTES, 64);
/** Tables are built once reducing bit by bit has cost about as much as they will. */
const TABLE_COST: usize = 1024;

export let pivotMask: u64 = 0;
let spent: usize = 0;

export function clearBasis(): void {
  pivotMask = 0;
  spent = 0;
}

export function basisWord(bit: usize): u64 {
  return load<u64>(bit * 8, BASIS);
}

function buildByteTables(): void {
  for (let bit: usize = 0; bit < 64; bit++) {
    const unit = (<u64>1) << bit;
    const image = pivotMask & unit ? basisWord(bit) : unit;
    const half: usize = 8 << (bit % 8);
    let from = BYTE_TABLES + (bit / 8) * TABLE_BYTES;
    for (const end = from + half; from < end; from += 8) store<u64>(from + half, load<u64>(from) ^ image);
  }
}

/** Builds the tables at once if `count` dense words, of 32 bits each, would repay them. */
export function expectWords(count: usize): void {
  if (spent >= TABLE_COST || count < TABLE_COST / 32) return;
  spent = TABLE_COST;
  buildByteTables();
}

function reduceBitByBit(word: u64): u64 {
  let sum = word & ~pivotMask;
  for (let rest = word & pivotMask; rest; rest &= rest - 1) sum ^= basisWord(<usize>ctz(rest));
  spent += <usize>popcnt(word & pivotMask);
  if (spent >= TABLE_COST) buildByteTables();
  return sum;
}

/** In the pivot columns, which chosen rows clear those columns of `word`; in the others, what is then left. */
export function reduceWord(word: u64): u64 {
  if (spent < TABLE_COST) return reduceBitByBit(word);
  const ENTRY: usize = 255 * 8;
  const low = <usize>word;
  const high = <usize>(word >> 32);
  return (
    load<u64>((low << 3) & ENTRY, BYTE_TABLES) ^
    load<u64>((low >> 5) & ENTRY, BYTE_TABLES + TABLE_BYTES) ^
    load<u64>((low >> 13) & ENTRY, BYTE_TABLES + 2 * TABLE_BYTES) ^
    load<u64>((low >> 21) & ENTRY, BYTE_TABLES + 3 * TABLE_BYTES) ^
    load<u64>((high << 3) & ENTRY, BYTE_TABLES + 4 * TABLE_BYTES) ^
    load<u64>((high >> 5) & ENTRY, BYTE_TABLES + 5 * TABLE_BYTES) ^
    load<u64>((high >> 13) & ENTRY, BYTE_TABLES + 6 * TABLE_BYTES) ^
    load<u64>((high >> 21) & ENTRY, BYTE_TABLES + 7 * TABLE_BYTES)
  );
}

/** Makes a pivot of the first free column that is set in the reduced word, and returns that column. */
export function extendBasis(reduced: u64): usize {
  const bit = ctz(reduced & ~pivotMask);
  const unit = (<u64>1) << bit;
  // The new column stays set where the new row is added: it now records just that.
  const column = i64x2.splat(unit);
  const change = i64x2.splat(reduced & ~unit);
  // Words that belong to no pivot yet are never read, and changing them too is faster than skipping them.
  for (let at: usize = 0; at < 64 * 8; at += 16) {
    const words = v128.load(at, BASIS);
    v128.store(at, v128.xor(words, v128.and(change, i64x2.eq(v128.and(words, column), column))), BASIS);
  }
  store<u64>(<usize>bit * 8, reduced, BASIS);
  pivotMask |= unit;
  spent = 0;
  return <usize>bit;
}
