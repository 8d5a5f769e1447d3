// The whole solve for a puzzle of up to 256 cells and buttons: see src/solver/routes/tables/small.ts.
import { entryAt, item, setItem } from "../common/runs";
import { continueHowell, howellRows, openHowell } from "../search/modular/howell";
import { copyPattern, extendPatterns, patternTableBytes, weighSums } from "./patterns";
import { addRow, useModulus, weigh } from "./rows";

/** So many quiet patterns stay in the processor's cache. The others are stepped through. */
const MAX_TABULATED: u32 = 1024;

const FORM = memory.data(64, 16);
/** A row, two sets of presses, and a word for each tabulated pattern. */
const REST = memory.data(512, 16);
const BEST = memory.data(256, 16);
const TIE = memory.data(256, 16);
const COUNTS = memory.data(4 * MAX_TABULATED, 16);

/** It is followed by a word for each pivot's column, by the rows of a Howell form, and by a table of patterns. */
@unmanaged
class Table {
  /** A row is `cells` bytes and then the presses that make them: `width` in all. Both are multiples of 16. */
  cells: u32;
  width: u32;
  modulus: u32;
  /** The rows before `rank` have their pivot in a cell. The rest are quiet, and tabulated from `stepped` on. */
  rank: u32;
  stepped: u32;
  count: u32;
  tabulated: u32;

  pivot(index: u32): u32 {
    return item(changetype<usize>(this) + 32, index);
  }

  row(index: u32): usize {
    return changetype<usize>(this) + 32 + (4 + index) * this.width;
  }

  /** How many multiples of a row differ at its pivot. */
  order(index: u32): u32 {
    return this.modulus / load<u8>(this.row(index) + this.pivot(index));
  }
}

/** Whether `a` is less than `b` where they first differ. */
function precedes(a: usize, b: usize, length: usize): bool {
  for (let at: usize = 0; at < length; at += 16) {
    const differing = i8x16.bitmask(i8x16.ne(v128.load(a + at), v128.load(b + at)));
    if (differing !== 0) return load<u8>(a + at + ctz(differing)) < load<u8>(b + at + ctz(differing));
  }
  return false;
}

/** `memory.copy` leaves WebAssembly, which costs more than a few vectors do. */
function copy(target: usize, source: usize, length: usize): void {
  for (let at: usize = 0; at < length; at += 16) v128.store(target + at, v128.load(source + at));
}

/** The room in which a table is made. Each column may add a row to those of the buttons. */
export function smallTableRoom(width: u32): usize {
  return 32 + (4 + 2 * width) * width + patternTableBytes(MAX_TABULATED, width);
}

/** The part of that room which the finished table takes. */
export function smallTableBytes(table: usize): usize {
  const self = changetype<Table>(table);
  return self.row(self.count) - table + patternTableBytes(self.tabulated, self.width - self.cells);
}

/**
 * Makes a table, and returns the number of quiet patterns.
 * @param table `smallTableRoom` bytes
 * @param rows one for each button that may be pressed: its effect, and then 1 at that button
 * @param count how many rows
 * @param cells the bytes of an effect
 * @param width the bytes of a row
 * @param modulus the number of colours
 */
export function fillSmallTable(
  table: usize,
  rows: usize,
  count: u32,
  cells: u32,
  width: u32,
  modulus: u32,
): f64 {
  const self = changetype<Table>(table);
  self.cells = cells;
  self.width = width;
  self.modulus = modulus;
  memory.copy(self.row(0), rows, count * width);
  openHowell(FORM, self.row(0), count, width, modulus, table + 32);
  while (continueHowell(FORM, 0, width, u32.MAX_VALUE >> 1) > 0);
  let index = howellRows(FORM);
  self.count = self.stepped = index;
  self.tabulated = 1;

  const patterns = self.row(index);
  const buttons = width - cells;
  memory.fill(patterns, 0, patternTableBytes(MAX_TABULATED, buttons));
  let total: f64 = 1;
  for (; index > 0 && self.pivot(index - 1) >= cells; index--) {
    const order = self.order(index - 1);
    total *= order;
    if (total > MAX_TABULATED) continue;
    extendPatterns(patterns, buttons, self.tabulated, self.row(--self.stepped) + cells, order, modulus, TIE);
    self.tabulated *= order;
  }
  self.rank = index;
  return total;
}

/** Leaves in `REST` what the rows make of `board`. Returns whether that is all presses and no cell. */
function reduce(self: Table, board: usize): bool {
  const cells = self.cells;
  const width = self.width;
  const modulus = self.modulus;
  copy(REST, board, cells);
  for (let at = cells; at < width; at += 16) v128.store(REST + at, i8x16.splat(0));
  for (let i: u32 = 0, row = self.row(0), rank = self.rank; i < rank; i++, row += width) {
    const pivot = self.pivot(i);
    const step: u32 = load<u8>(row + pivot);
    // No other row touches a pivot of 1, so its row need not wait for theirs.
    const times: u32 = step === 1 ? load<u8>(board + pivot) : (load<u8>(REST + pivot) as u32) / step;
    addRow(REST, row, width, times === 0 ? 0 : modulus - times);
  }
  return weigh(REST, cells) === 0;
}

/** A vector of zeros and ones as 16 bits. */
function packed(entries: v128): u32 {
  return i8x16.bitmask(i8x16.neg(entries));
}

/** The same for packed bits, several times as fast: the rows to add are listed first, and summed in a register. */
function reduceBits(self: Table, board: usize): bool {
  let listed: u32 = 0;
  for (let i: u32 = 0; i < self.rank; i++) {
    setItem(COUNTS, listed, self.row(i) as u32);
    listed += entryAt(board, self.pivot(i), 2);
  }
  for (let at: usize = 0; at < self.width; at += 16) {
    let sum = i8x16.splat(0);
    for (let i: u32 = 0; i < listed; i++) sum = v128.xor(sum, v128.load(item(COUNTS, i) + at));
    if (at < self.cells && packed(sum) !== load<u16>(board + (at >> 3))) return false;
    v128.store(REST + at, sum);
  }
  return true;
}

/**
 * Returns the fewest presses that switch a board off, or -1 if there are none. With two colours, vectors are packed bits.
 * @param table from `fillSmallTable`
 * @param board followed by 16 zero bytes
 * @param answer 256 bytes, for the presses
 */
export function solveSmall(table: usize, board: usize, answer: usize): i32 {
  const self = changetype<Table>(table);
  const cells = self.cells;
  const modulus = self.modulus;
  const buttons = self.width - cells;
  useModulus(modulus);
  if (!(modulus === 2 ? reduceBits(self, board) : reduce(self, board))) return -1;

  const presses = REST + cells;
  const patterns = self.row(self.count);
  const tabulated = self.tabulated;
  let fewest = i32.MAX_VALUE;
  for (let visit: u32 = 1; ; visit++) {
    // Counting first and comparing afterwards spares the branches that no processor can predict.
    const least = weighSums(presses, buttons, patterns, (tabulated + 3) >> 2, modulus, COUNTS);
    if (least < fewest) {
      fewest = least;
      // No button is pressed this often, so the first tie precedes it.
      store<u8>(BEST, 255);
    }
    for (let i: u32 = 0; least === fewest && i < tabulated; i++) {
      if (item(COUNTS, i) !== fewest) continue;
      copyPattern(TIE, buttons, patterns, i);
      addRow(TIE, presses, buttons, 1);
      if (precedes(TIE, BEST, buttons)) copy(BEST, TIE, buttons);
    }
    // A Gray code in mixed radix: add the row of the digit at which counting up to `visit` stops carrying.
    let index = self.stepped;
    for (let rest = visit; index > self.rank && rest % self.order(index - 1) === 0; )
      rest /= self.order(--index);
    if (index === self.rank) break;
    addRow(presses, self.row(index - 1) + cells, buttons, 1);
  }
  for (let at: usize = 0; at < buttons; at += 16) {
    if (modulus === 2) store<u32>(answer + (at >> 3), packed(v128.load(BEST + at)));
    else v128.store(answer + at, v128.load(BEST + at));
  }
  return fewest;
}
