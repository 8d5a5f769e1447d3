import { Board, FlipError, type ReadOptions } from "../../index.ts";
import { inFile, type Refusal } from "../refusal.ts";

/** How `Board.parseAll` says which lines its bad board takes. */
const SPAN = / \(in the board on lines (\d+) to (\d+)\)$/;

/** The boards of a pack, with a refusal in place of each bad one. */
export function* readPack(name: string, text: string, options: ReadOptions): Iterable<Board | Refusal> {
  for (let rest = text, linesAbove = 0; linesAbove === 0 || hasCells(rest); ) {
    const outcome = parse(rest, options);
    if (!(outcome instanceof FlipError)) return yield* outcome;
    const span = SPAN.exec(outcome.message);
    if (span === null) throw inFile(name, outcome, linesAbove);
    const before = rest.slice(0, offsetAfter(rest, +span[1] - 1));
    if (hasCells(before)) yield* Board.parseAll(before, options);
    outcome.message = outcome.message.slice(0, span.index);
    // A board past a limit has no place of its own.
    yield inFile(outcome.line === undefined ? `${name}:${linesAbove + +span[1]}` : name, outcome, linesAbove);
    rest = rest.slice(offsetAfter(rest, +span[2]));
    linesAbove += +span[2];
  }
}

function parse(text: string, options: ReadOptions): Board[] | FlipError {
  try {
    return Board.parseAll(text, options);
  } catch (error) {
    if (error instanceof FlipError) return error;
    throw error;
  }
}

function hasCells(text: string): boolean {
  return /[^\s,;|/\uff0c\uff1b\uff5c\uff0f\u3001\x85]/.test(text);
}

/** The offset at which `lines` lines have ended. */
function offsetAfter(text: string, lines: number): number {
  const lineBreak = /\r\n|[\n\r\x85\u2028\u2029]/g;
  for (let line = 0; line < lines; line++) if (!lineBreak.test(text)) return text.length;
  return lineBreak.lastIndex;
}
