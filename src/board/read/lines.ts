// Stage 1: lines, and the blocks that blank lines make of them. Nothing is kept per line.
import { BAR, BREAK, CELL, continuesSymbol, kindAt } from "./characters.ts";

/** A line that holds more than separators. */
export interface Line {
  /** The offsets of its start, its first cell and its line break. */
  readonly start: number;
  readonly first: number;
  readonly end: number;
  /** The blank lines above it. */
  readonly gap: number;
  /** More than one if `|` or `/` parts it. */
  readonly rows: number;
  /** Its cells, if it is one row. */
  readonly width: number;
}

/** Lines that follow one another, or a single line that holds several rows. */
export interface Block {
  readonly end: number;
  readonly rows: number;
  readonly next: Line | undefined;
}

/** The first line that is not blank, from `start` on. */
export function lineFrom(text: string, start: number): Line | undefined {
  for (let gap = 0; start < text.length; gap++) {
    let first = start;
    let rows = 0;
    let tokens = 0;
    let symbols = 0;
    let inRow = false;
    let inToken = false;
    let end = start;
    for (let kind = kindAt(text, end); kind !== BREAK; kind = kindAt(text, ++end)) {
      if (kind === CELL) {
        if (!inToken && tokens++ === 0) first = end;
        if (!inRow) rows++;
        if (!continuesSymbol(text.charCodeAt(end))) symbols++;
        inRow = true;
      } else if (kind === BAR) inRow = false;
      inToken = kind === CELL;
    }
    if (rows > 0) return { start, first, end, gap, rows, width: tokens > 1 ? tokens : symbols };
    start = afterBreak(text, end);
  }
  return undefined;
}

/** The first line that is not blank, below the one that ends at `end`. */
export function lineAfter(text: string, end: number): Line | undefined {
  return lineFrom(text, afterBreak(text, end));
}

/** A line from its first cell on. */
export function contentOf(text: string, line: Line): string {
  return text.slice(line.first, line.end);
}

/** `endsAt` may end the block above a line, given the rows so far. */
export function blockFrom(text: string, first: Line, endsAt?: (line: Line, rows: number) => boolean): Block {
  let { end, rows } = first;
  let next = lineAfter(text, end);
  while (next?.gap === 0 && first.rows === 1 && next.rows === 1 && !endsAt?.(next, rows)) {
    end = next.end;
    rows++;
    next = lineAfter(text, end);
  }
  return { end, rows, next };
}

function afterBreak(text: string, end: number): number {
  return end + (text.charCodeAt(end) === 13 && text.charCodeAt(end + 1) === 10 ? 2 : 1);
}
