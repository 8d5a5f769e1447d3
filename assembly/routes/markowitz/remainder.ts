// What is left between sweeps of an elimination: its connected components, or blocks, and the lines with no entries.
import { entryAt, item, placeEntry, setItem } from "../../common/runs";
import { open, openColumns, removeColumn, removeRow } from "./eliminate";
import { columnAt, modulus, rowAt, rowMarks, slotOf } from "./matrix";

/** The size of the block that was listed last, and how many of its entries are not zero. */
export let blockRows: u32 = 0;
export let blockColumns: u32 = 0;
export let blockEntries: u32 = 0;

/**
 * Lists the next block by breadth-first search. Returns where to go on from, or 0 if there was none.
 * @param from 0 for the first block
 * @param seenRows a byte a row, zeroed before the first
 * @param seenColumns a byte a column, likewise
 * @param rows room for a word a row
 * @param columns room for a word a column
 */
export function nextBlock(from: u32, seenRows: usize, seenColumns: usize, rows: usize, columns: usize): u32 {
  let first: u32;
  do {
    if (from === openColumns) return 0;
    first = item(open, from++);
  } while (columnAt(first).weight === 0 || load<u8>(seenColumns + first));
  store<u8>(seenColumns + first, 1);
  setItem(columns, 0, first);
  blockRows = 0;
  blockColumns = 1;
  blockEntries = 0;
  for (let next: u32 = 0; next < blockColumns; next++) {
    const column = item(columns, next);
    const line = columnAt(column);
    blockEntries += line.weight;
    for (let i: u32 = 0; i < line.used; i++) {
      const index = item(line.start, i);
      const row = rowAt(index);
      if (load<u8>(seenRows + index) | load<u8>(rowMarks + index) || !load<u8>(slotOf(row, column))) continue;
      store<u8>(seenRows + index, 1);
      setItem(rows, blockRows++, index);
      for (let slot: u32 = 0; slot < row.capacity; slot++) {
        const entry = item(row.start, slot);
        if ((entry & 255) === 0 || load<u8>(seenColumns + (entry >> 8))) continue;
        store<u8>(seenColumns + (entry >> 8), 1);
        setItem(columns, blockColumns++, entry >> 8);
      }
    }
  }
  return from;
}

/**
 * Moves the block that was listed last to a dense matrix, which has packed bits if the modulus is 2.
 * @param rows the list of its rows
 * @param columns the list of its columns
 * @param matrix zeroed
 * @param rowBytes the length of its rows
 */
export function takeBlock(rows: usize, columns: usize, matrix: usize, rowBytes: u32): void {
  for (let i: u32 = 0; i < blockColumns; i++) {
    removeColumn(item(columns, i), 1);
    // A removed column has no list, so this field is free to hold its place.
    columnAt(item(columns, i)).used = i;
  }
  for (let i: u32 = 0; i < blockRows; i++) {
    const row = rowAt(item(rows, i));
    for (let slot: u32 = 0; slot < row.capacity; slot++) {
      const entry = item(row.start, slot);
      if (entry & 255) placeEntry(matrix + i * rowBytes, columnAt(entry >> 8).used, entry & 255, modulus);
    }
    removeRow(item(rows, i));
  }
}

/**
 * Lists the lines that have a given mark, and returns how many there are.
 * @param marks a byte a line
 * @param total how many lines
 * @param mark the one to look for
 * @param skipped a bit for each line to leave out
 * @param list room for a word a line
 */
export function listMarked(marks: usize, total: u32, mark: u32, skipped: usize, list: usize): u32 {
  let count: u32 = 0;
  for (let i: u32 = 0; i < total; i++)
    if (load<u8>(marks + i) === mark && !entryAt(skipped, i, 2)) setItem(list, count++, i);
  return count;
}
