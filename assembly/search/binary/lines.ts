// Kernels for the `lines` rule, on a packed board whose rows and columns are flipped as a whole.
// They take one tile or one range at a time, so that no call is long whatever the board's shape.
import { entryAt, item, placeEntry, setItem, sumRun, xorFewBits } from "../../common/runs";
import { nextRandom } from "../random";
import { COLUMN_BYTES, writeColumn } from "./columns";

/** The rows of a board, or its columns. */
@unmanaged
class BoardLines {
  /** Cell c of line l is bit `l·lineStep + c·cellStep` of the board. */
  readonly board: usize;
  readonly count: u32;
  readonly length: u32;
  readonly lineStep: u32;
  readonly cellStep: u32;
  /** A bit for each of these lines, and for each line across them, set if it is flipped. */
  readonly flips: usize;
  readonly across: usize;
  /** Room for the presses of each line of a tile. */
  readonly weights: usize;
  /** The line to flip the wrong way if the parity is wrong, the presses that this adds, and if it clears its first cell. */
  mendLine: u32;
  mendCost: u32;
  mendClears: bool;
}

/** Flips the lines across by the bits of `choice`, from the second on. */
export function chooseFlips(lines: usize, choice: u64): void {
  const across = changetype<BoardLines>(lines).across;
  store<u64>(across, choice << 1);
  store<u32>(across, u32(choice >> 63), 8);
}

/** Flips the lines across so that they clear line number `attempt`, or at random if there is no such line. */
export function guessFlips(lines: usize, attempt: u32): void {
  const self = changetype<BoardLines>(lines);
  memory.fill(self.across, 0, 4 * ((self.length + 31) >> 5));
  for (let cell: u32 = 0, random = attempt * 0x9e3779b9; cell < self.length; cell++) {
    if (cell % 32 === 0) random = nextRandom(random);
    const flip =
      attempt < self.count
        ? entryAt(self.board, attempt * self.lineStep + cell * self.cellStep, 2)
        : random >> cell;
    placeEntry(self.across, cell, flip & 1, 2);
  }
}

/** Counts the presses in cells `from` to `to` of `size` lines from `first` on, with the lines across flipped. */
export function weighLines(lines: usize, first: u32, size: u32, from: u32, to: u32): void {
  const self = changetype<BoardLines>(lines);
  const board = self.board;
  const across = self.across;
  const cellStep = self.cellStep;
  for (let line: u32 = 0; line < size; line++) {
    let weight = from === 0 ? 0 : item(self.weights, line);
    let index = (first + line) * self.lineStep + from * cellStep;
    for (let cell = from; cell < to; cell++, index += cellStep) {
      weight += inline.always(entryAt(board, index, 2)) ^ inline.always(entryAt(across, cell, 2));
    }
    setItem(self.weights, line, weight);
  }
}

/** Flips each of the weighed lines in which more than half the cells are pressed. Returns the presses left in them. */
export function flipHeavyLines(lines: usize, first: u32, size: u32): u32 {
  const self = changetype<BoardLines>(lines);
  const length = self.length;
  const corner = entryAt(self.across, 0, 2);
  if (first === 0) memory.fill(self.flips, 0, 4 * ((self.count + 31) >> 5));
  let left: u32 = 0;
  for (let line = first; line < first + size; line++) {
    const weight = item(self.weights, line - first);
    const flip = u32(2 * weight > length);
    const fewer = min(weight, length - weight);
    placeEntry(self.flips, line, flip, 2);
    left += fewer;
    // Of equally cheap lines, the tie-break wants the first whose first cell is cleared, or else the last.
    const cost = length - 2 * fewer;
    if (line > 0 && (cost > self.mendCost || (cost === self.mendCost && self.mendClears))) continue;
    self.mendLine = line;
    self.mendCost = cost;
    self.mendClears = (entryAt(self.board, line * self.lineStep, 2) ^ corner ^ flip) === 1;
  }
  return left;
}

/** The presses that it takes to make the number of flipped lines even. A line's length is odd, so 0 means that it is. */
export function costToMend(lines: usize): u32 {
  const self = changetype<BoardLines>(lines);
  return sumRun(self.flips, 0, self.count, 2) === sumRun(self.across, 0, self.length, 2) ? 0 : self.mendCost;
}

/** Flips the line that mends the parity, or flips it back. */
export function mendParity(lines: usize): void {
  const self = changetype<BoardLines>(lines);
  xorFewBits(self.flips, self.mendLine, 1);
}

/** Writes a column for each of `cells` cells from `from` on, of each of `size` lines from `first` on. */
export function gatherLineColumns(
  lines: usize,
  first: u32,
  size: u32,
  from: u32,
  cells: u32,
  out: usize,
): void {
  const self = changetype<BoardLines>(lines);
  for (let line = first; line < first + size; line++) {
    for (let cell: u32 = 0; cell < cells; cell++, out += COLUMN_BYTES) {
      // The first line across is never flipped, so pattern i flips line i + 1.
      const pressed = entryAt(self.board, line * self.lineStep + (from + cell) * self.cellStep, 2);
      writeColumn(out, cell === 0 ? 0 : u64(1) << (cell - 1), 1 - 2 * i32(pressed));
    }
  }
}

/** Copies bits `from` to `to` of the board to `out`, with all flips made. `lines` are its rows, and 32 divides `from`. */
export function crossLines(lines: usize, from: u32, to: u32, out: usize): void {
  const self = changetype<BoardLines>(lines);
  const board = self.board;
  const width = self.length;
  const rows = self.flips;
  const columns = self.across;
  let row = from / width;
  let column = from % width;
  for (let first = from; first < to; first += 32) {
    let word = load<u32>(board + (first >> 3));
    const size = min<u32>(32, to - first);
    // Each turn takes the stretch of one row that lies in this word.
    for (let done: u32 = 0; done < size; ) {
      const run = min(size - done, width - column);
      const flips = u32(load<u64>(columns + (column >> 3)) >> (column & 7)) ^ (0 - entryAt(rows, row, 2));
      word ^= (flips & (u32.MAX_VALUE >> (32 - run))) << done;
      done += run;
      column += run;
      if (column === width) {
        column = 0;
        row++;
      }
    }
    store<u32>(out + (first >> 3), word);
  }
}
