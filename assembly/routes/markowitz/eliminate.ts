// Gaussian elimination of the matrix of matrix.ts. A pivot's Markowitz cost is the product of the other entries
// in its row and in its column, which bounds the fill. A sweep takes every pivot that costs at most a threshold.
// Modulo a prime power a pivot must divide its whole row and column. Each pivot leaves a record (see log.ts).
import { item, setItem } from "../../common/runs";
import { PivotRecord, recordEnd, rowEntries } from "./log";
import {
  columnAt,
  columnMarks,
  EMPTY,
  Line,
  modulus,
  prune,
  release,
  reserveInColumn,
  reserveInRow,
  rowAt,
  rowMarks,
  slotIn,
  slotOf,
} from "./matrix";

const NONE: u32 = 0xffffffff;
/** Why `sweepPivots` returned. */
const PAUSED = 0;
const POOL_IS_FULL = 1;
const SWEPT = 2;

/** For each value, the power of the prime in it, and the inverse of the rest. */
const POWERS = memory.data(256);
const INVERSES = memory.data(256);
/** The product of a and b is at 256·a + b. */
let products: usize = 0;
let isField = false;

/** The columns that may still have entries. A sweep reads them at `cursor`, and writes them back at `kept`. */
export let open: usize = 0;
/** Their number, which is 0 one sweep after the matrix has become empty. */
export let openColumns: u32 = 0;
let cursor: u32 = 0;
let kept: u32 = 0;
/** Columns to look at before the sweep goes on, and a byte a column that says whether it is among them. */
let stack: usize = 0;
let stackSize: u32 = 0;
let stacked: usize = 0;

/** Where the records that the last sweep call wrote end, and about how many entries it updated. */
export let logEnd: usize = 0;
export let eliminationWork: u32 = 0;

/**
 * Prepares to eliminate a matrix that has been loaded.
 * @param rows how many rows
 * @param columns how many columns
 * @param prime the prime of which the modulus is a power
 * @param productTable room for 256 bytes for each value
 * @param lists room for two words a column
 * @param zeroedBytes a byte a column
 */
export function startElimination(
  rows: u32,
  columns: u32,
  prime: u32,
  productTable: usize,
  lists: usize,
  zeroedBytes: usize,
): void {
  products = productTable;
  isField = prime === modulus;
  for (let a: u32 = 0; a < modulus; a++) {
    let power: u32 = 1;
    while (a !== 0 && a % (power * prime) === 0) power *= prime;
    store<u8>(POWERS + a, power);
    for (let b: u32 = 0; b < modulus; b++) {
      store<u8>(products + (a << 8) + b, (a * b) % modulus);
      if (((a / power) * b) % modulus === 1) store<u8>(INVERSES + a, b);
    }
  }
  open = lists;
  openColumns = columns;
  for (let column: u32 = 0; column < columns; column++) setItem(open, column, column);
  stack = lists + (columns << 2);
  stacked = zeroedBytes;
  stackSize = 0;
  cursor = 0;
  kept = 0;
  for (let row: u32 = 0; row < rows; row++) if (rowAt(row).weight === 1) pushOnlyColumn(rowAt(row));
}

function powerIn(entry: u32): u32 {
  return load<u8>(POWERS + (entry & 255));
}

function push(column: u32): void {
  if (load<u8>(stacked + column)) return;
  store<u8>(stacked + column, 1);
  setItem(stack, stackSize++, column);
}

/** A row with one entry is a pivot with no fill, however long its column is. */
function pushOnlyColumn(row: Line): void {
  let slot = row.start;
  while (load<u8>(slot) === 0) slot += 4;
  if (powerIn(load<u8>(slot)) === 1) push(load<u32>(slot) >> 8);
}

/** The shortest row whose entry can be the pivot of `column` within the threshold, or NONE. */
function choosePivot(column: u32, threshold: u32): u32 {
  const line = columnAt(column);
  inline.always(prune(line));
  eliminationWork += line.used;
  const maxWeight = line.weight === 1 ? NONE : threshold / (line.weight - 1) + 1;
  // In a field any entry but zero will do, so a column that lists no zero needs no look at its rows' tables.
  const areUnits = isField && line.used === line.weight;
  let best = NONE;
  let bestPower: u32 = 256;
  let bestWeight = NONE;
  for (let i: u32 = 0; i < line.used; i++) {
    const row = rowAt(item(line.start, i));
    if (isField && (row.weight > maxWeight || row.weight >= bestWeight)) continue;
    const value = areUnits ? 1 : load<u8>(inline.always(slotOf(row, column)));
    const power = powerIn(value);
    if (value === 0 || power > bestPower || (power === bestPower && row.weight >= bestWeight)) continue;
    best = item(line.start, i);
    bestPower = power;
    bestWeight = row.weight;
  }
  if (best === NONE || bestWeight > maxWeight) return NONE;
  if (bestPower === 1) return best;
  // Reading a long row for each of its columns would take quadratic time, so it counts as a cost.
  if (bestWeight > threshold) return NONE;
  const row = rowAt(best);
  for (let i: u32 = 0; i < row.capacity; i++) {
    const value = item(row.start, i) & 255;
    if (value !== 0 && powerIn(value) < bestPower) return NONE;
  }
  return best;
}

/** What `pivot` must be multiplied by to cancel `value`. */
function cancelling(value: u32, pivot: u32): u32 {
  const quotient = isField ? value : value / powerIn(pivot);
  return modulus - load<u8>(products + (quotient << 8) + load<u8>(INVERSES + pivot));
}

/** Adds `times` × the entries from `first` to `end` to a row that has room for them, as their columns have. */
function addEntries(index: u32, first: usize, end: usize, times: u32): void {
  const row = rowAt(index);
  const table = row.start;
  const capacity = row.capacity;
  const multiples = products + (times << 8);
  let weight = row.weight;
  for (let at = first; at < end; at += 4) {
    const entry = load<u32>(at);
    const column = columnAt(entry >> 8);
    const slot = inline.always(slotIn(table, capacity, entry >> 8));
    const old = load<u32>(slot);
    if (old === EMPTY) {
      row.used++;
      setItem(column.start, column.used++, index);
    }
    const sum = (old & 255) + load<u8>(multiples + (entry & 255));
    const value = min(sum, sum - modulus);
    const gain = <u32>(value !== 0) - <u32>((old & 255) !== 0);
    store<u32>(slot, (entry & EMPTY) | value);
    weight += gain;
    column.weight += gain;
  }
  row.weight = weight;
}

/** Eliminates with one pivot and appends its record. If the pool is too small, changes no value and returns false. */
function eliminate(pivotRow: u32, pivotColumn: u32): bool {
  const row = rowAt(pivotRow);
  const column = columnAt(pivotColumn);
  const pivot = <u32>load<u8>(inline.always(slotOf(row, pivotColumn)));
  const record = changetype<PivotRecord>(logEnd);
  const first = rowEntries(record);
  let end = first;
  for (let i: u32 = 0; i < row.capacity; i++) {
    const entry = item(row.start, i);
    store<u32>(end, entry);
    end += (<u32>((entry & 255) !== 0) & <u32>(entry >> 8 !== pivotColumn)) << 2;
  }
  // A pivot that is alone in its column updates no row, and needs no room.
  const others = column.weight > 1 ? column.used : 0;
  for (let at = first; at < end && others > 0; at += 4)
    if (!reserveInColumn(columnAt(load<u32>(at) >> 8), column.weight - 1)) return false;
  for (let i: u32 = 0; i < others; i++) {
    const other = rowAt(item(column.start, i));
    if (other === row || (others > column.weight && load<u8>(slotOf(other, pivotColumn)) === 0)) continue;
    if (!reserveInRow(other, row.weight - 1)) return false;
  }

  let next = end;
  for (let i: u32 = 0; i < others; i++) {
    const index = item(column.start, i);
    const other = rowAt(index);
    if (other === row) continue;
    const slot = inline.always(slotOf(other, pivotColumn));
    if (load<u8>(slot) === 0) continue;
    const times = cancelling(load<u8>(slot), pivot);
    store<u8>(slot, 0);
    other.weight--;
    addEntries(index, first, end, times);
    if (other.weight === 1) pushOnlyColumn(other);
    store<u32>(next, (index << 8) | times);
    next += 4;
  }
  for (let at = first; at < end; at += 4) {
    const index = load<u32>(at) >> 8;
    store<u8>(at, cancelling(load<u8>(at), pivot));
    if (--columnAt(index).weight <= 2) push(index);
  }
  record.row = (pivotRow << 8) | powerIn(pivot);
  record.column = (pivotColumn << 8) | load<u8>(INVERSES + pivot);
  record.rowLength = row.weight - 1;
  record.columnLength = column.weight - 1;
  logEnd = recordEnd(record);
  store<u32>(next, <u32>(logEnd - changetype<usize>(record)));
  eliminationWork += 8 + row.weight * column.weight;
  removeRow(pivotRow);
  removeColumn(pivotColumn, powerIn(pivot));
  return true;
}

export function removeRow(row: u32): void {
  store<u8>(rowMarks + row, 1);
  release(rowAt(row));
}

export function removeColumn(column: u32, order: u32): void {
  store<u8>(columnMarks + column, order);
  columnAt(column).weight = 0;
  release(columnAt(column));
}

/**
 * Carries the sweep on, and returns PAUSED, POOL_IS_FULL, or SWEPT, after which the next call starts a new one.
 * @param threshold the highest Markowitz cost to accept
 * @param maxOperations it pauses once it has updated about this many entries
 * @param log room for as many words, and for one more record of any length
 */
export function sweepPivots(threshold: u32, maxOperations: u32, log: usize): i32 {
  logEnd = log;
  for (eliminationWork = 0; eliminationWork < maxOperations; eliminationWork++) {
    if (stackSize > 0) {
      const column = item(stack, --stackSize);
      store<u8>(stacked + column, 0);
      if (columnAt(column).weight === 0) continue;
      const row = choosePivot(column, threshold);
      if (row === NONE || eliminate(row, column)) continue;
      push(column);
      return POOL_IS_FULL;
    }
    if (cursor === openColumns) {
      openColumns = kept;
      cursor = 0;
      kept = 0;
      return SWEPT;
    }
    const column = item(open, cursor++);
    const weight = columnAt(column).weight;
    if (weight === 0) continue;
    setItem(open, kept++, column);
    if (weight - 1 <= threshold) push(column);
  }
  return PAUSED;
}
