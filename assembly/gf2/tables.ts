// The Method of Four Russians on one strip: the inner loop of elimination and multiplication alike.
// Up to 64 *source* rows are added to a *list* of rows; bit i of a listed row's *key* says whether it gets
// source i. Eight tables hold the 256 sums of eight sources each, so a key costs eight lookups.
//
// The tables fill 128 KiB and live in the second-level cache. Every shape that fits the first level
// (fewer bits a table, or narrower strips) needs more loads for the same work, and measured slower.
import { STRIP_BYTES } from "./strips";

const TABLE_BYTES: usize = 256 * STRIP_BYTES;
/** Long enough to make the cost of building tables vanish, and it bounds the memory for tall matrices. */
export const LIST_ROWS: usize = 32768;
/** A key, then the row's offset in a strip. */
const ENTRY_BYTES: usize = 12;

// At fixed addresses, so that a lookup is one load with a constant offset. Entry 0 of a table stays zero.
const TABLES = memory.data(8 * <i32>TABLE_BYTES, 64);
/** This strip of each source. */
export const SOURCES = memory.data(64 * <i32>STRIP_BYTES, 64);
/** The 64 pivot rows of a panel may come on top of a full list. */
const LIST = memory.data(<i32>((LIST_ROWS + 64) * ENTRY_BYTES), 64);

/**
 * Adds the row at `offset` in each strip to a list of `listed` bytes, and returns the new length.
 * A row with nothing to add is left out.
 */
export function listRow(listed: usize, offset: usize, key: u64): usize {
  store<u64>(listed, key, LIST);
  store<usize>(listed, offset, LIST + 8);
  return listed + (key ? ENTRY_BYTES : 0);
}

/** Each source doubles its table: the new half is the old half plus that source. */
export function buildTables(sources: u64): void {
  for (let rest = sources; rest; rest &= rest - 1) {
    const bit = <usize>ctz(rest);
    const a = v128.load(bit * STRIP_BYTES, SOURCES);
    const b = v128.load(bit * STRIP_BYTES, SOURCES + 16);
    const c = v128.load(bit * STRIP_BYTES, SOURCES + 32);
    const d = v128.load(bit * STRIP_BYTES, SOURCES + 48);
    const half = STRIP_BYTES << (bit % 8);
    let from = TABLES + (bit / 8) * TABLE_BYTES;
    for (const end = from + half; from < end; from += STRIP_BYTES) {
      const to = from + half;
      v128.store(to, v128.xor(a, v128.load(from)));
      v128.store(to, v128.xor(b, v128.load(from, 16)), 16);
      v128.store(to, v128.xor(c, v128.load(from, 32)), 32);
      v128.store(to, v128.xor(d, v128.load(from, 48)), 48);
    }
  }
}

// A load's offset has to be a compile-time constant, and only a type argument can pass one:
// `alignof` turns these into 0 to 3, for the four vectors of a row.
type First = u8;
type Second = u16;
type Third = u32;
type Fourth = u64;

/**
 * Adds one vector of eight table entries to `row`. V8 issues every load before the first XOR that it can
 * put off, so anything wider than one vector between stores runs out of registers.
 */
function addEntries<Part>(
  row: usize,
  a: usize,
  b: usize,
  c: usize,
  d: usize,
  e: usize,
  f: usize,
  g: usize,
  h: usize,
): void {
  const part = 16 * alignof<Part>();
  let sum = v128.xor(v128.load(row, part), v128.load(a, TABLES + part));
  sum = v128.xor(sum, v128.load(b, TABLES + part + TABLE_BYTES));
  sum = v128.xor(sum, v128.load(c, TABLES + part + 2 * TABLE_BYTES));
  sum = v128.xor(sum, v128.load(d, TABLES + part + 3 * TABLE_BYTES));
  sum = v128.xor(sum, v128.load(e, TABLES + part + 4 * TABLE_BYTES));
  sum = v128.xor(sum, v128.load(f, TABLES + part + 5 * TABLE_BYTES));
  sum = v128.xor(sum, v128.load(g, TABLES + part + 6 * TABLE_BYTES));
  sum = v128.xor(sum, v128.load(h, TABLES + part + 7 * TABLE_BYTES));
  v128.store(row, sum, part);
}

/** How much of a strip's rows can change. */
enum Extent {
  Whole,
  RightHalf,
  FirstWord,
}

/**
 * Nearly all the time of a large job is spent here, and the loop is bound by its loads. So the key is cut
 * up in registers rather than read by bytes, and the counter runs down to zero, which frees a register.
 */
function addByTables(strip: usize, listed: usize, extent: Extent): void {
  const ENTRY: usize = 255 * STRIP_BYTES;
  for (let entry = listed; entry; ) {
    entry -= ENTRY_BYTES;
    const row = strip + load<usize>(entry, LIST + 8);
    const low = load<usize>(entry, LIST);
    const high = load<usize>(entry, LIST + 4);
    const a = (low << 6) & ENTRY;
    const b = (low >> 2) & ENTRY;
    const c = (low >> 10) & ENTRY;
    const d = (low >> 18) & ENTRY;
    const e = (high << 6) & ENTRY;
    const f = (high >> 2) & ENTRY;
    const g = (high >> 10) & ENTRY;
    const h = (high >> 18) & ENTRY;
    if (extent === Extent.FirstWord) {
      let sum = load<u64>(row) ^ load<u64>(a, TABLES) ^ load<u64>(b, TABLES + TABLE_BYTES);
      sum ^= load<u64>(c, TABLES + 2 * TABLE_BYTES) ^ load<u64>(d, TABLES + 3 * TABLE_BYTES);
      sum ^= load<u64>(e, TABLES + 4 * TABLE_BYTES) ^ load<u64>(f, TABLES + 5 * TABLE_BYTES);
      sum ^= load<u64>(g, TABLES + 6 * TABLE_BYTES) ^ load<u64>(h, TABLES + 7 * TABLE_BYTES);
      store<u64>(row, sum);
      continue;
    }
    if (extent === Extent.Whole) {
      inline.always(addEntries<First>(row, a, b, c, d, e, f, g, h));
      inline.always(addEntries<Second>(row, a, b, c, d, e, f, g, h));
    }
    inline.always(addEntries<Third>(row, a, b, c, d, e, f, g, h));
    inline.always(addEntries<Fourth>(row, a, b, c, d, e, f, g, h));
  }
}

export function addWholeRows(strip: usize, listed: usize): void {
  inline.always(addByTables(strip, listed, Extent.Whole));
}

/** For the strip in which elimination has already passed the middle. */
export function addRightHalves(strip: usize, listed: usize): void {
  inline.always(addByTables(strip, listed, Extent.RightHalf));
}

/** For a strip of one panel, as in a product with a vector. */
export function addFirstWords(strip: usize, listed: usize): void {
  inline.always(addByTables(strip, listed, Extent.FirstWord));
}

/** Without tables, for keys that are few or sparse. */
export function addOneByOne(strip: usize, listed: usize): void {
  for (let entry: usize = 0; entry < listed; entry += ENTRY_BYTES) {
    const row = strip + load<usize>(entry, LIST + 8);
    let a = v128.load(row);
    let b = v128.load(row, 16);
    let c = v128.load(row, 32);
    let d = v128.load(row, 48);
    for (let key = load<u64>(entry, LIST); key; key &= key - 1) {
      const source = <usize>ctz(key) * STRIP_BYTES;
      a = v128.xor(a, v128.load(source, SOURCES));
      b = v128.xor(b, v128.load(source, SOURCES + 16));
      c = v128.xor(c, v128.load(source, SOURCES + 32));
      d = v128.xor(d, v128.load(source, SOURCES + 48));
    }
    v128.store(row, a);
    v128.store(row, b, 16);
    v128.store(row, c, 32);
    v128.store(row, d, 48);
  }
}

/** Counted in added rows, tables cost 32 for each source, and then 6 a key however many bits it has. */
export function tablesPay(sources: u64, listed: usize): bool {
  let debt = 32 * <i32>popcnt(sources);
  for (let entry: usize = 0; entry < listed && debt >= 0; entry += ENTRY_BYTES) {
    debt += 6 - <i32>popcnt(load<u64>(entry, LIST));
  }
  return debt < 0;
}
