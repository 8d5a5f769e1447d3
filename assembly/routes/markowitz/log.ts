// The factors of an elimination are a log with a record for each pivot, and substitution replays it.
// Vectors are as in common/runs.ts. A byte of one need not be reduced, unless a kernel here wrote it.
import { entryAt, item } from "../../common/runs";

/**
 * After it come the entries of the pivot's row, divided by minus the pivot; then the multiple of that row that
 * was added to each other row; then the length of the whole record in bytes, so that the log reads both ways.
 */
@unmanaged
export class PivotRecord {
  /** The pivot's row, and in the low byte the power of the prime in the pivot. */
  row: u32;
  /** The pivot's column, and in the low byte the inverse of the rest of the pivot. */
  column: u32;
  rowLength: u32;
  columnLength: u32;
}

/** How the entries of a replayed vector are stored, and what they are reduced by. */
@unmanaged
class Residues {
  /** The prime power of the elimination. */
  readonly modulus: u32;
  /** The number of colours; with 2, vectors are packed bits. */
  readonly colors: u32;
}

export function rowEntries(record: PivotRecord): usize {
  return changetype<usize>(record) + offsetof<PivotRecord>();
}

function columnEntries(record: PivotRecord): usize {
  return rowEntries(record) + (record.rowLength << 2);
}

export function recordEnd(record: PivotRecord): usize {
  return columnEntries(record) + (record.columnLength << 2) + 4;
}

/**
 * Adds to one entry of a vector.
 * @param vector where the entry lies
 * @param index which entry
 * @param value any number
 * @param modulus what the sum is reduced by
 * @param colors the number of colours; with 2, vectors are packed bits
 */
function addToEntry(vector: usize, index: u32, value: u32, modulus: u32, colors: u32): void {
  if (colors !== 2) store<u8>(vector + index, (value + load<u8>(vector + index)) % modulus);
  else store<u8>(vector + (index >> 3), <u32>load<u8>(vector + (index >> 3)) ^ ((value & 1) << (index & 7)));
}

/**
 * Does to a right-hand side what some records did to the rows. Returns 0, or stops at a pivot that does not
 * divide its entry and returns the record's `row`.
 * @param residues a `Residues`
 * @param log the first record
 * @param end the end of the last
 * @param vector a value a row
 */
export function replayForwards(residues: usize, log: usize, end: usize, vector: usize): u32 {
  const modulus = changetype<Residues>(residues).modulus;
  const colors = changetype<Residues>(residues).colors;
  for (; log < end; log = recordEnd(changetype<PivotRecord>(log))) {
    const record = changetype<PivotRecord>(log);
    const value = entryAt(vector, record.row >> 8, colors);
    if (value === 0) continue;
    if ((record.row & 255) > 1 && value % (record.row & 255) !== 0) return record.row;
    for (let i: u32 = 0; i < record.columnLength; i++) {
      const entry = item(columnEntries(record), i);
      inline.always(addToEntry(vector, entry >> 8, value * (entry & 255), modulus, colors));
    }
  }
  return 0;
}

/**
 * Replays some records from the last to the first. On the columns that is back-substitution. On the rows it
 * turns weights on the eliminated rows into weights on the original ones.
 * @param residues a `Residues`
 * @param log the first record
 * @param end the end of the last
 * @param ofRows whether `vector` has a value a row, or a value a column
 * @param rightSide what `replayForwards` left, or 0 for zeros
 * @param vector each pivot's entry is added to
 */
export function replayBackwards(
  residues: usize,
  log: usize,
  end: usize,
  ofRows: bool,
  rightSide: usize,
  vector: usize,
): void {
  const modulus = changetype<Residues>(residues).modulus;
  const colors = changetype<Residues>(residues).colors;
  while (end > log) {
    end -= load<u32>(end - 4);
    const record = changetype<PivotRecord>(end);
    const entries = ofRows ? columnEntries(record) : rowEntries(record);
    let sum: u64 = 0;
    if (rightSide !== 0)
      sum = (entryAt(rightSide, record.row >> 8, colors) / (record.row & 255)) * (record.column & 255);
    for (let i: u32 = 0, length = ofRows ? record.columnLength : record.rowLength; i < length; i++)
      sum += inline.always(entryAt(vector, item(entries, i) >> 8, colors)) * (item(entries, i) & 255);
    if (sum === 0) continue;
    const index = (ofRows ? record.row : record.column) >> 8;
    inline.always(addToEntry(vector, index, <u32>(colors === 2 ? sum : sum % modulus), modulus, colors));
  }
}

// Entry i of the short vector `part`, which is packed bits if the modulus is 2, belongs at `list[i]` of `whole`.

/** Adds to `part` the first `count` listed entries of `whole`. */
export function gatherListed(residues: usize, list: usize, count: u32, part: usize, whole: usize): void {
  const self = changetype<Residues>(residues);
  for (let i: u32 = 0; i < count; i++)
    addToEntry(part, i, entryAt(whole, item(list, i), self.colors), self.modulus, self.modulus);
}

/** Adds to `whole` `count` entries of `part`, from `first` on. */
export function scatterListed(
  residues: usize,
  list: usize,
  first: u32,
  count: u32,
  part: usize,
  whole: usize,
): void {
  const self = changetype<Residues>(residues);
  for (let i = first; i < first + count; i++)
    addToEntry(whole, item(list, i), entryAt(part, i, self.modulus), self.modulus, self.colors);
}
