// A puzzle whose presses come in order, and the best that is known of it. Each search reads the one and improves the
// other, until the bound meets the count. A move is twice its button, plus 1 if it turns that button back.
import { Span } from "../common/span";

/** The count while there is no sequence, and the bound once there can be none. */
export const NEVER: u32 = 0x7fffffff;
/** In a target, a cell that may end with any value. */
export const ANY_VALUE: u8 = 255;

/** Which cells may be pressed. */
export const ANY: u32 = 0;
export const LIT: u32 = 1;
export const ALTERNATING: u32 = 2;

/** How a slice of a search ends. */
export const PAUSED: u32 = 0;
export const PROVEN: u32 = 1;
export const FULL: u32 = 2;

@unmanaged
export class Sequencing {
  readonly cells: u32;
  readonly buttons: u32;
  readonly twoWay: u32;
  readonly stops: u32;
  readonly pressable: u32;
  /** The number of values of each cell; 1 at a hole. */
  readonly sizes: Span<u8>;
  readonly start: Span<u8>;
  /** A row for each button, of what it adds to each cell. Without stops, that is from 0 to the size less 1. */
  readonly steps: Span<i32>;
  /** The cell that each button is, unless any may be pressed. */
  readonly cellOf: Span<u32>;
  readonly targets: Span<u8>;
  readonly targetCount: u32;
  /** Room for one board. */
  readonly board: Span<u8>;
  /** The moves of the best sequence, unless it has more than `room`. */
  readonly sequence: Span<u32>;
  readonly room: u32;
  /** Zero is no sequence, so this is the count plus 1. */
  private found: u32;
  lowerBound: u32;

  get count(): u32 {
    return this.found === 0 ? NEVER : this.found - 1;
  }

  set count(count: u32) {
    this.found = count + 1;
  }

  get phases(): u32 {
    return this.pressable === ALTERNATING ? 2 : 1;
  }

  /** From one move to the next that may be made. */
  get stride(): u32 {
    return this.twoWay ? 1 : 2;
  }

  /** Records that no sequence is shorter than `bound`, unless it is the best one, and says whether that is proven. */
  raiseBound(bound: u32): bool {
    this.lowerBound = min(max(this.lowerBound, bound), this.count);
    return this.lowerBound === this.count;
  }

  /** Whether a cell with this value may be pressed after `depth` presses. */
  @inline
  admits(value: u32, depth: u32): bool {
    return this.pressable === ANY || (value !== 0) === (this.pressable === LIT || (depth & 1) === 0);
  }

  /** The value of `cell` after `move`, or -1 if that passes an end stop. */
  @inline
  turned(move: u32, cell: u32, value: i32): i32 {
    const step = this.steps[(move >> 1) * this.cells + cell];
    const size = i32(this.sizes[cell]);
    const next = value + select<i32>(-step, step, move & 1);
    if (this.stops) return select<i32>(next, -1, u32(next) < u32(size));
    return next + select<i32>(size, select<i32>(-size, 0, next >= size), next < 0);
  }

  /** Changes `board` by `move`, whatever is lit. False, with the board spoilt, if that passes an end stop. */
  turn(board: Span<u8>, move: u32): bool {
    for (let cell: u32 = 0; cell < this.cells; cell++) {
      const value = this.turned(move, cell, board[cell]);
      if (value < 0) return false;
      board[cell] = u8(value);
    }
    return true;
  }

  /** The first target that `board` matches in the cells from `first` up to `end`, or -1. */
  targetAt(board: Span<u8>, first: u32, end: u32): i32 {
    for (let target: u32 = 0; target < this.targetCount; target++) {
      let cell = first;
      for (; cell < end; cell++) {
        const wanted = this.targets[target * this.cells + cell];
        if (wanted !== ANY_VALUE && wanted !== board[cell]) break;
      }
      if (cell === end) return target;
    }
    return -1;
  }

  copyBoard(to: Span<u8>, from: Span<u8>): void {
    memory.copy(changetype<usize>(to), changetype<usize>(from), this.cells);
  }
}

/** The presses of the best sequence so far, or -1. */
export function sequenceLength(job: usize): i32 {
  const count = changetype<Sequencing>(job).count;
  return count === NEVER ? -1 : count;
}

export function sequenceBound(job: usize): u32 {
  return changetype<Sequencing>(job).lowerBound;
}
