// Stage 5: what the cells' symbols mean.
import { flipBit, wordsFor } from "../../algebra/bits.ts";
import { describe } from "../../base/checks.ts";
import { MAX_COLORS } from "../../base/limits.ts";
import { type CellWalk, FIRST_SYMBOL, gatherCells, HOLE } from "./gather.ts";
import { ParseError } from "./parse-error.ts";
import { colorsNeeded, type Reading } from "./reading.ts";

const BLANK = ["0", ".", "-", "·", "w", "○", "□", "⬜", "off", "false"];
const LIT = ["1", "b", "#", "*", "x", "●", "■", "⬛", "on", "true"];

export interface Cells {
  readonly values: Uint8Array;
  readonly holes: Uint32Array | null;
  /** The one or two symbols of a board that is not written in numbers. */
  readonly symbols: string[];
}

/** The values of the cells that `walk` visits, which are at most `most`. `reading.on` is in plain spelling. */
export function readCells(walk: CellWalk, most: number, reading: Reading): Cells {
  const { on, colors = MAX_COLORS } = reading;
  const { codes: values, symbols, digits, highest, hasHoles } = gatherCells(walk, most);
  const inDigits = symbols.length === 0 && !(on && /^\d$/.test(on));
  const letters = symbols.length;
  for (let digit = 0; digit < 10 && !inDigits; digit++) if ((digits >> digit) & 1) symbols.push(`${digit}`);

  /** Refuses the first cell that `pick` words a complaint about. Places are looked for only then. */
  const refuse = (pick: (cell: number | string) => string | false): void =>
    walk((cell, at) => {
      const message = pick(cell);
      if (message) throw new ParseError(message, at);
    });
  const codeOf = (symbol: string): number =>
    symbols.indexOf(symbol) < letters ? FIRST_SYMBOL - symbols.indexOf(symbol) : +symbol;

  if (inDigits) {
    if (highest >= colors)
      refuse((cell) => +cell >= colors && colorsNeeded(+cell, highest, colors, (digits & 1) === 1));
  } else {
    if (highest > 9) refuse((cell) => +cell > 9 && `found ${cell}, but this board is written with symbols`);
    const countOf = (symbol: string, code = codeOf(symbol)): number =>
      values.reduce((sum, value) => sum + +(value === code), 0);
    const lit = litSymbol(symbols, on, countOf, (symbol, why) =>
      refuse((cell) => `${cell}` === symbol && why),
    );
    if (hasHoles && symbols.length === 1 && letters === 1) {
      const ways = `off (write a blank such as ".") or a hole (write the board in digits)`;
      refuse(
        (cell) => cell === "_" && `found "_" beside ${describe(symbols[0])} alone, where it may mean ${ways}`,
      );
    }
    const litCode = lit === undefined ? -1 : codeOf(lit);
    for (let i = 0; i < values.length; i++) if (values[i] !== HOLE) values[i] = values[i] === litCode ? 1 : 0;
  }
  return { values, holes: hasHoles ? takeHoles(values) : null, symbols };
}

/** Which of a board's symbols means lit, if any does. */
function litSymbol(
  symbols: readonly string[],
  on: string | undefined,
  countOf: (symbol: string) => number,
  refuse: (symbol: string, why: string) => void,
): string | undefined {
  const names = (some: readonly string[]): string => some.map((symbol) => describe(symbol)).join(" and ");
  const debris = symbols.find((symbol) => symbol !== on && !isKnown(symbol) && isDebris(symbol));
  if (debris !== undefined) refuse(debris, `found ${describe(debris)}, but expected a digit or a symbol`);
  if (symbols.length > 2) {
    // The slip is taken to be the rarest symbol, and among equals one that has no meaning.
    const weight = (symbol: string): number => 2 * countOf(symbol) + +isKnown(symbol);
    const [first, second, ...strays] = [...symbols].sort((a, b) => weight(b) - weight(a));
    const stray = strays.find((symbol) => !/\d/.test(symbol)) ?? strays[0];
    refuse(
      stray,
      `found ${describe(stray)}, but this board is written with ${names([first, second].sort())}`,
    );
  }
  if (on !== undefined && symbols.includes(on)) return on;
  const digit = symbols.find((symbol) => /^[2-9]$/.test(symbol));
  if (digit !== undefined && symbols.length > 1) {
    refuse(
      digit,
      `found ${names(symbols)}, where ${digit} may be a value (write digits only) or lit (name it with \`on\`)`,
    );
  }
  if (on !== undefined) {
    if (symbols.length > 1 || !mayBeOff(symbols[0] ?? "0", on))
      refuse(symbols[0], `found ${names(symbols)}, but \`on\` is ${describe(on)}`);
    return undefined;
  }
  const marks = symbols.filter((symbol) => !BLANK.includes(symbol));
  if (symbols.length === 2 ? marks.length !== 1 : marks.length === 1 && !LIT.includes(marks[0])) {
    const ways = symbols.length === 2 ? "either of which may be lit" : "which may be lit or off";
    refuse(symbols[0], `found ${names(symbols)}, ${ways}; name the lit symbol with \`on\``);
  }
  return marks[0];
}

/** Whether a board's only symbol makes a pair with `on`. If not, `on` is more likely wrong than the board solved. */
function mayBeOff(symbol: string, on: string): boolean {
  if (LIT.includes(symbol)) return BLANK.includes(on) || (on === "o" && "x#*".includes(symbol));
  return BLANK.includes(symbol) || !/^\d$/.test(on);
}

export function isKnown(symbol: string): boolean {
  return BLANK.includes(symbol) || LIT.includes(symbol);
}

/** What a wrong encoding or another notation leaves behind: quotes, brackets, and whatever needs escaping. */
function isDebris(symbol: string): boolean {
  return /[\\'`()[\]{}\ufffd]/.test(describe(symbol));
}

/** Moves the holes out of `values`, into a packed vector. */
function takeHoles(values: Uint8Array): Uint32Array {
  const holes = new Uint32Array(wordsFor(values.length));
  for (let i = 0; i < values.length; i++) {
    if (values[i] !== HOLE) continue;
    flipBit(holes, i);
    values[i] = 0;
  }
  return holes;
}
