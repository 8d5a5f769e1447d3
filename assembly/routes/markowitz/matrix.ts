// A sparse matrix that changes, modulo a prime power. An entry is a 32-bit number: an index, and a byte of value.
// A row is a hash table of entries with linear probing, so that adding a short row to a long one costs only the
// short one's length. A column is a list of rows. Both keep entries that have become zero until they are rebuilt.
import { item, setItem } from "../../common/runs";
import { Lists } from "../../lists";

/** A row or a column. */
@unmanaged
export class Line {
  start: usize;
  /** In entries: a power of two. */
  capacity: u32;
  used: u32;
  /** How many entries are not zero. */
  weight: u32;
}

/** An empty slot of a row. Its value reads as zero. */
export const EMPTY: u32 = 0xffffff00;

/** Row i lies beside column i, here and at first in the pool, since on a graph a pivot needs both. */
let lines: usize = 0;
/** A byte a row, which is 0 until the row is removed. */
export let rowMarks: usize = 0;
/** A byte a column: 0, or once it is removed the order of its kernel vector, where 1 means that it has none. */
export let columnMarks: usize = 0;
export let modulus: u32 = 0;

/** Lines lie in a pool. For each capacity, the blocks that were given back form a linked list. */
const SPARE_BLOCKS = memory.data(32 * 4);
let poolTop: usize = 0;
let poolEnd: usize = 0;

/**
 * Starts a matrix with no lines yet.
 * @param zeroedLines 32 bytes for each row, or for each column if there are more of those
 * @param zeroedRowMarks a byte a row
 * @param zeroedColumnMarks a byte a column
 * @param pool where the pool starts; it is empty until `extendPool`
 * @param primePower what values are reduced by, up to 255
 */
export function openMatrix(
  zeroedLines: usize,
  zeroedRowMarks: usize,
  zeroedColumnMarks: usize,
  pool: usize,
  primePower: u32,
): void {
  lines = zeroedLines;
  rowMarks = zeroedRowMarks;
  columnMarks = zeroedColumnMarks;
  poolTop = pool;
  poolEnd = pool;
  modulus = primePower;
  memory.fill(SPARE_BLOCKS, 0, 32 * 4);
}

/**
 * Lets the pool grow in place.
 * @param bytes how much has been allocated right after it
 */
export function extendPool(bytes: usize): void {
  poolEnd += bytes;
}

export function rowAt(row: u32): Line {
  return changetype<Line>(lines + (row << 5));
}

export function columnAt(column: u32): Line {
  return changetype<Line>(lines + (column << 5) + 16);
}

export function release(line: Line): void {
  if (line.capacity === 0) return;
  store<u32>(line.start, item(SPARE_BLOCKS, ctz(line.capacity)));
  setItem(SPARE_BLOCKS, ctz(line.capacity), <u32>line.start);
  line.capacity = 0;
}

/** Gives `line` a new block for at least `entries`, and releases its old one, whose first word is then lost. */
function move(line: Line, entries: u32): bool {
  const bits = 32 - clz(max<u32>(entries, 4) - 1);
  let block: usize = item(SPARE_BLOCKS, bits);
  if (block !== 0) setItem(SPARE_BLOCKS, bits, load<u32>(block));
  else if (poolEnd - poolTop < <usize>(4 << bits)) return false;
  else {
    block = poolTop;
    poolTop += 4 << bits;
  }
  release(line);
  line.start = block;
  line.capacity = 1 << bits;
  return true;
}

/** The address of a column's entry in the table of a row, or of the empty slot where it belongs. */
export function slotIn(table: usize, capacity: u32, column: u32): usize {
  let slot = (column * 0x9e3779b1) >> (clz(capacity) + 1);
  for (let entry = item(table, slot); entry >> 8 !== column && entry !== EMPTY; entry = item(table, slot))
    slot = (slot + 1) & (capacity - 1);
  return table + (slot << 2);
}

export function slotOf(row: Line, column: u32): usize {
  const table = row.start;
  const capacity = row.capacity;
  return inline.always(slotIn(table, capacity, column));
}

/** Makes room for `more` entries in a row. False if the pool is too small. */
export function reserveInRow(row: Line, more: u32): bool {
  if (4 * (row.used + more) <= 3 * row.capacity) return true;
  const old = row.start;
  const oldCapacity = row.capacity;
  const first = load<u32>(old);
  if (!move(row, 2 * row.weight + more + (more + 2) / 3)) return false;
  for (let i: u32 = 0; i < row.capacity; i += 4) v128.store(row.start + (i << 2), i32x4.splat(EMPTY));
  for (let i: u32 = 0; i < oldCapacity; i++) {
    const entry = i === 0 ? first : item(old, i);
    if (entry & 255) store<u32>(slotOf(row, entry >> 8), entry);
  }
  row.used = row.weight;
  return true;
}

/** Drops the removed rows from the list of a column. */
export function prune(column: Line): void {
  const list = column.start;
  let kept: u32 = 0;
  for (let i: u32 = 0, used = column.used; i < used; i++) {
    const row = item(list, i);
    setItem(list, kept, row);
    kept += <u32>(load<u8>(rowMarks + row) === 0);
  }
  column.used = kept;
}

/** Makes room for `more` rows in a column. False if the pool is too small. */
export function reserveInColumn(column: Line, more: u32): bool {
  if (column.used + more <= column.capacity) return true;
  prune(column);
  const wanted = column.used + (column.used >> 2) + more;
  if (wanted <= column.capacity) return true;
  const old = column.start;
  const first = load<u32>(old);
  if (!move(column, wanted)) return false;
  for (let i: u32 = 0; i < column.used; i++) setItem(column.start, i, i === 0 ? first : item(old, i));
  return true;
}

/**
 * Fills some rows and the columns of the same numbers. Returns the first that the pool had no room for, or `end`.
 * @param cells the `Lists` of the rows; an item that is listed twice counts twice
 * @param buttons those of the columns
 * @param first the first number
 * @param end the number after the last
 */
export function loadLines(cells: usize, buttons: usize, first: u32, end: u32): u32 {
  const rows = changetype<Lists>(cells);
  const columns = changetype<Lists>(buttons);
  for (let index = first; index < end; index++) {
    const row = rowAt(index);
    const column = columnAt(index);
    const rowLength = index < rows.total ? rows.length(index) : 0;
    const columnLength = index < columns.total ? columns.length(index) : 0;
    if (rowLength > 0 && !reserveInRow(row, rowLength + 1)) return index;
    if (columnLength > 0 && !reserveInColumn(column, columnLength + 1)) return index;
    for (let i: u32 = 0; i < rowLength; i++) increment(row, rows.items[rows.starts[index] + i]);
    for (let i: u32 = 0; i < columnLength; i++)
      setItem(column.start, i, columns.items[columns.starts[index] + i]);
    column.used = columnLength;
    column.weight += columnLength;
  }
  return end;
}

/** Adds 1 to an entry whose column counts it as a new one. */
function increment(row: Line, column: u32): void {
  const slot = inline.always(slotOf(row, column));
  const old = <u32>load<u8>(slot);
  const value = old + 1 === modulus ? 0 : old + 1;
  const gain = <u32>(value !== 0) - <u32>(old !== 0);
  row.used += <u32>(load<u32>(slot) === EMPTY);
  row.weight += gain;
  if (gain !== 1) columnAt(column).weight += gain - 1;
  store<u32>(slot, (column << 8) | value);
}
