// Plans light chasing for any rule. A cell that only one undecided button reaches decides that button.
// When there is no such cell, one button is declared free.
import { entryAt } from "../../common/runs";
import { Span } from "../../common/span";
import { Lists } from "../../lists";

const UNDECIDED: u8 = 0;
const FREE: u8 = 1;
const DECIDED: u8 = 2;
const USED: u32 = 0xffffffff;
const NONE: u32 = 0xffffffff;

@unmanaged
class ChasePlanner {
  readonly cells: Lists;
  readonly buttons: Lists;
  /** The order in which buttons are declared free: a side and a stride for each of three axes, fastest first. */
  readonly scan: Span<u32>;
  /** A zeroed byte a button. */
  readonly states: Span<u8>;
  /** Room for a word a cell: how many undecided buttons reach it, or `USED` once it has decided one. */
  readonly undecided: Span<u32>;
  /** Room to queue the cells that have two undecided buttons, one of which is then freed before any of the scan; or 0. */
  readonly twos: Span<u32>;
  /** Room for the cell of each step. Past the steps so far, it queues the cells that have one undecided button. */
  readonly cellOrder: Span<u32>;
  /** Room for the button of each step. */
  readonly buttonOrder: Span<u32>;
  onesEnd: u32;
  twosEnd: u32;
}

function setUndecided(self: ChasePlanner, cell: u32, count: u32): void {
  self.undecided[cell] = count;
  if (count === 1) self.cellOrder[self.onesEnd++] = cell;
  else if (count === 2 && changetype<usize>(self.twos) !== 0) self.twos[self.twosEnd++] = cell;
}

function settle(self: ChasePlanner, button: u32, state: u8): void {
  const starts = self.buttons.starts;
  const items = self.buttons.items;
  const undecided = self.undecided;
  self.states[button] = state;
  for (let i = starts[button], end = starts[button + 1]; i < end; i++) {
    const cell = items[i];
    inline.always(setUndecided(self, cell, undecided[cell] - 1));
  }
}

function firstUndecided(self: ChasePlanner, cell: u32): u32 {
  const items = self.cells.items;
  let i = self.cells.starts[cell];
  while (self.states[items[i]] !== UNDECIDED) i++;
  return items[i];
}

/** The button at `place` of a scan. Buttons past its box come first. */
function scanAt(scan: Span<u32>, buttons: u32, place: u32): u32 {
  const extra = buttons - scan[0] * scan[2] * scan[4];
  if (place < extra) return buttons - 1 - place;
  const inner = place - extra;
  const outer = inner / scan[0];
  return (inner % scan[0]) * scan[1] + (outer % scan[2]) * scan[3] + (outer / scan[2]) * scan[5];
}

/** Writes the steps, and returns how many; or -1 once more than `maxFree` buttons that reach a cell are free. */
export function planChase(planner: usize, maxFree: u32): i32 {
  const self = changetype<ChasePlanner>(planner);
  const buttons = self.buttons.total;
  for (let cell: u32 = 0; cell < self.cells.total; cell++) setUndecided(self, cell, self.cells.length(cell));

  let steps: u32 = 0;
  for (let nextOne: u32 = 0, nextTwo: u32 = 0, place: u32 = 0; ; ) {
    while (nextOne < self.onesEnd) {
      const cell = self.cellOrder[nextOne++];
      if (self.undecided[cell] !== 1) continue;
      const button = inline.always(firstUndecided(self, cell));
      inline.always(settle(self, button, DECIDED));
      self.undecided[cell] = USED;
      self.cellOrder[steps] = cell;
      self.buttonOrder[steps++] = button;
    }
    let free = NONE;
    while (free === NONE && nextTwo < self.twosEnd) {
      const cell = self.twos[nextTwo++];
      if (self.undecided[cell] === 2) free = firstUndecided(self, cell);
    }
    while (free === NONE && place < buttons) {
      const button = scanAt(self.scan, buttons, place++);
      if (self.states[button] === UNDECIDED) free = button;
    }
    if (free === NONE) break;
    if (self.buttons.length(free) > 0 && maxFree-- === 0) return -1;
    settle(self, free, FREE);
  }
  return steps;
}

/**
 * After `planChase`, appends to one of its orders those that no step took, and returns the new length.
 * @param planner its record
 * @param ofCells whether the order is that of the cells, or of the buttons
 * @param count its length so far
 * @param isolated whether to take those with an empty row, or the others
 */
export function appendUnplanned(planner: usize, ofCells: bool, count: u32, isolated: bool): u32 {
  const self = changetype<ChasePlanner>(planner);
  const side = ofCells ? self.cells : self.buttons;
  const order = ofCells ? self.cellOrder : self.buttonOrder;
  for (let i: u32 = 0; i < side.total; i++) {
    const planned = ofCells ? self.undecided[i] === USED : self.states[i] === DECIDED;
    if (!planned && !entryAt(side.skipped, i, 2) && (side.length(i) === 0) === isolated) order[count++] = i;
  }
  return count;
}
