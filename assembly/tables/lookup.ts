// A prepared inverse, applied through one table for each byte of the board. A record is some presses
// followed by a syndrome, and the XOR of a change's records has syndrome zero exactly if those presses
// make the change.
import { placeEntry, setItem } from "../common/runs";

/** Records are cut into strips of two vectors, and each strip has tables of its own. */
export const STRIP: u32 = 32;
/** The four tables for one strip and one word of the board. */
const WORD_TABLES: u32 = 4 * 256 * STRIP;
/** Boards are taken in blocks, so that their records stay in the cache between the two passes. */
const BLOCK: u32 = 256;
/** The records of a block. A record has at most 1,024 presses and as many checks. */
const SCRATCH = memory.data(BLOCK * 256, 64);

/** What the tables of a prepared inverse start with. Here it is followed by a record that masks the syndrome, the quiet patterns and the strips. */
@unmanaged
export class Inverse {
  readonly cells: u32;
  /** How many bits of a record are presses, and how many follow those as the syndrome. */
  readonly buttons: u32;
  readonly checks: u32;
  /** How many quiet generators, and how many other buttons may be pressed. */
  readonly nullity: u32;
  readonly rank: u32;
  /** Whole strips. */
  readonly recordBytes: u32;
  boardBytes: u32;
  pressBytes: u32;
  patterns: u32;
}
export const HEADER_BYTES: u32 = 64;

/** The size of the tables of an `Inverse`. */
export function byteTablesBytes(inverse: usize): usize {
  const self = changetype<Inverse>(inverse);
  const size = self.recordBytes;
  return (
    HEADER_BYTES + size + (size << self.nullity) + (size / STRIP) * ((self.cells + 31) >> 5) * WORD_TABLES
  );
}

/** Entry i of a zeroed `table` becomes the XOR of the records that its bits pick, cut to `size` bytes. They lie `stride` apart. */
function fillSubsets(table: usize, bits: u32, records: usize, stride: u32, size: u32): void {
  for (let i: u32 = 1; i < (<u32>1) << bits; i++) {
    const smaller = table + (i & (i - 1)) * size;
    const record = records + ctz(i) * stride;
    for (let at: u32 = 0; at < size; at += 16) {
      v128.store(table + i * size + at, v128.xor(v128.load(smaller + at), v128.load(record + at)));
    }
  }
}

/**
 * @param tables an `Inverse`, at the start of zeroed room for `byteTablesBytes`
 * @param ofCells a record for each bit of a board's words
 * @param ofQuiet a record for each quiet generator, the one that matters least to the tie-break first
 */
export function fillByteTables(tables: usize, ofCells: usize, ofQuiet: usize): void {
  const header = changetype<Inverse>(tables);
  const buttons = header.buttons;
  const nullity = header.nullity;
  const size = header.recordBytes;
  header.boardBytes = ((header.cells + 31) >> 5) << 2;
  header.pressBytes = ((buttons + 31) >> 5) << 2;
  header.patterns = 1 << nullity;
  const mask = tables + HEADER_BYTES;
  for (let bit = buttons; bit < buttons + header.checks; bit++) placeEntry(mask, bit, 1, 2);
  fillSubsets(mask + size, nullity, ofQuiet, size, size);
  let table = mask + size + (size << nullity);
  for (let strip: u32 = 0; strip < size; strip += STRIP) {
    for (let byte: u32 = 0; byte < header.boardBytes; byte++, table += 256 * STRIP) {
      fillSubsets(table, 8, ofCells + 8 * byte * size + strip, size, STRIP);
    }
  }
}

/**
 * Writes one strip of the records of `count` boards, `stride` bytes apart.
 * @param tables those of this strip
 * @param counts unless 0, a word a board, to which the strip's weight is added
 */
function mapStrip(
  tables: usize,
  boards: usize,
  boardBytes: u32,
  count: u32,
  records: usize,
  stride: u32,
  counts: usize,
): void {
  for (; count > 0; count--, records += stride) {
    let low = i64x2.splat(0);
    let high = low;
    let table = tables;
    const end = boards + boardBytes;
    do {
      const a = table + STRIP * load<u8>(boards);
      const b = table + STRIP * load<u8>(boards, 1);
      const c = table + STRIP * load<u8>(boards, 2);
      const d = table + STRIP * load<u8>(boards, 3);
      low = v128.xor(low, v128.xor(v128.load(a), v128.load(b, 256 * STRIP)));
      high = v128.xor(high, v128.xor(v128.load(a, 16), v128.load(b, 256 * STRIP + 16)));
      low = v128.xor(low, v128.xor(v128.load(c, 512 * STRIP), v128.load(d, 768 * STRIP)));
      high = v128.xor(high, v128.xor(v128.load(c, 512 * STRIP + 16), v128.load(d, 768 * STRIP + 16)));
      table += WORD_TABLES;
      boards += 4;
    } while (boards < end);
    v128.store(records, low);
    v128.store(records, high, 16);
    if (counts === 0) continue;
    store<u32>(counts, load<u32>(counts) + inline.always(weigh(low)) + inline.always(weigh(high)));
    counts += 4;
  }
}

function weigh(bits: v128): u32 {
  return <u32>(popcnt(i64x2.extract_lane(bits, 0)) + popcnt(i64x2.extract_lane(bits, 1)));
}

/** `mapStrip` for all strips. The last goes first, since it may reach into the next record. */
function mapBoards(
  header: Inverse,
  boards: usize,
  count: u32,
  records: usize,
  stride: u32,
  counts: usize,
): void {
  const size = header.recordBytes;
  const tables = changetype<usize>(header) + HEADER_BYTES + size * (header.patterns + 1);
  for (let strip = size - STRIP; <i32>strip >= 0; strip -= STRIP) {
    const own = tables + strip * header.boardBytes * 256;
    mapStrip(own, boards, header.boardBytes, count, records + strip, stride, counts);
  }
}

/** The bits in which two strips differ. */
function distance(a: usize, b: usize): u32 {
  return <u32>(
    (popcnt(load<u64>(a) ^ load<u64>(b)) +
      popcnt(load<u64>(a, 8) ^ load<u64>(b, 8)) +
      popcnt(load<u64>(a, 16) ^ load<u64>(b, 16)) +
      popcnt(load<u64>(a, 24) ^ load<u64>(b, 24)))
  );
}

/** Puts each record's shortest solution in `counts` and `presses`. */
function pickLightest(header: Inverse, record: usize, count: u32, counts: usize, presses: usize): void {
  const size = header.recordBytes;
  const pressBytes = header.pressBytes;
  const mask = changetype<usize>(header) + HEADER_BYTES;
  const quiet = mask + size;
  const quietBytes = header.patterns * size;
  for (; count > 0; count--, record += size, counts += 4, presses += pressBytes) {
    let syndrome = i64x2.splat(0);
    for (let at = size - 16; <i32>at >= 0; at -= 16) {
      syndrome = v128.or(syndrome, v128.and(v128.load(record + at), v128.load(mask + at)));
    }
    // A record is its own pattern if it has no solution, so that no press is left.
    let pattern = record;
    let fewest = u32.MAX_VALUE;
    if (!v128.any_true(syndrome)) {
      // The count above the pattern's offset: the least key is the earliest of the shortest.
      let least = u32.MAX_VALUE;
      for (let next: u32 = 0; next < quietBytes; ) {
        let key = next;
        let at: u32 = 0;
        do {
          key += inline.always(distance(record + at, quiet + next)) << 20;
          at += STRIP;
          next += STRIP;
        } while (at < size);
        least = min(least, key);
      }
      fewest = least >> 20;
      pattern = quiet + (least & 0xfffff);
    }
    for (let at: u32 = 0; at < pressBytes; at += 16) {
      v128.store(presses + at, v128.xor(v128.load(record + at), v128.load(pattern + at)));
    }
    store<u32>(counts, fewest);
  }
}

/**
 * Solves boards of up to 1,024 cells and buttons, with up to 1,024 quiet patterns, for all off.
 * @param tables what `fillByteTables` has written
 * @param boards packed boards
 * @param count how many boards
 * @param counts room for a word a board
 * @param presses room for a solution a board, and 32 bytes more
 */
export function solveByBytes(tables: usize, boards: usize, count: u32, counts: usize, presses: usize): void {
  const header = changetype<Inverse>(tables);
  if ((header.nullity | header.checks) === 0) {
    // Every board has exactly one solution, which is its record.
    for (let i: u32 = 0; i < count; i++) setItem(counts, i, 0);
    mapBoards(header, boards, count, presses, header.pressBytes, counts);
    return;
  }
  for (let done: u32 = 0; done < count; done += BLOCK) {
    const some = min(BLOCK, count - done);
    mapBoards(header, boards + done * header.boardBytes, some, SCRATCH, header.recordBytes, 0);
    pickLightest(header, SCRATCH, some, counts + 4 * done, presses + done * header.pressBytes);
  }
}
