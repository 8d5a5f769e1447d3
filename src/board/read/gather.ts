// Between stages 4 and 5: a byte for each cell, before it is known what the symbols mean.
import { checkLimit } from "../../base/checks.ts";
import { MAX_CELLS } from "../../base/limits.ts";
import type { Visit } from "./cells.ts";
import { ParseError } from "./parse-error.ts";

// A byte is a number, a hole, or counts down through the symbols in the order that they were met.
export const HOLE = 255;
export const FIRST_SYMBOL = 254;
const MAX_SYMBOLS = 8;

/** Visits every cell of a board, as often as it is called. */
export type CellWalk = (visit: Visit) => void;

export interface Gathered {
  readonly codes: Uint8Array;
  readonly symbols: string[];
  /** Bit d says that the digit d is among the cells. */
  readonly digits: number;
  readonly highest: number;
  readonly hasHoles: boolean;
}

/** There are at most `most` cells. */
export function gatherCells(walk: CellWalk, most: number): Gathered {
  const codes = new Uint8Array(Math.min(most, MAX_CELLS));
  const symbols: string[] = [];
  let count = 0;
  let highest = 0;
  let digits = 0;
  let hasHoles = false;
  const gather: Visit = (cell, at) => {
    if (count === MAX_CELLS)
      checkLimit(count + 1, MAX_CELLS, (cells) => `the text has ${cells} cells or more`);
    if (typeof cell === "number") {
      if (cell < 10) digits |= 1 << cell;
      else highest = Math.max(highest, cell);
      codes[count++] = cell;
    } else if (cell === "_" || cell === "null") {
      hasHoles = true;
      codes[count++] = HOLE;
    } else {
      let index = symbols.indexOf(cell);
      if (index < 0) index = symbols.push(cell) - 1;
      if (index === MAX_SYMBOLS)
        throw new ParseError("found text, but expected rows of digits or of two symbols", at);
      codes[count++] = FIRST_SYMBOL - index;
    }
  };
  gather.digits = (text, start, end) => {
    const shift = count - start;
    let at = start;
    let seen = digits;
    for (const stop = Math.min(end, codes.length - shift); at < stop; at++) {
      const digit = text.charCodeAt(at) - 48;
      if (digit < 0 || digit > 9) break;
      seen |= 1 << digit;
      codes[at + shift] = digit;
    }
    digits = seen;
    count = at + shift;
    return at - start;
  };
  walk(gather);
  highest = Math.max(highest, 31 - Math.clz32(digits));
  return {
    codes: count === codes.length ? codes : codes.slice(0, count),
    symbols,
    digits,
    highest,
    hasHoles,
  };
}
