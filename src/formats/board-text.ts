// Boards as people type or paste them. Each passage goes through the notations, and then to the library's reader.
import type { Passage } from "../board/read/lines.ts";
import { Board, FlipError, type ReadOptions } from "../index.ts";
import { FormatError, orError } from "./error.ts";
import type { Format, Given, Item, Job } from "./format.ts";
import { Input } from "./input.ts";
import { arrays } from "./notations/arrays.ts";
import { binaryLiterals, isCode } from "./notations/binary.ts";
import { blankCells } from "./notations/blank-cells.ts";
import { csv } from "./notations/csv.ts";
import { drawnGrid } from "./notations/drawn-grid.ts";
import { labels } from "./notations/labels.ts";
import { layerLabels } from "./notations/layer-labels.ts";
import type { Context, Lines, Notation } from "./notations/notation.ts";
import { Template } from "./template.ts";

const fences: Notation = {
  sign: /^```/m,
  rewrite: (lines) => lines.map((line) => (/^```\w* *$/.test(line) ? "" : line)),
};

/** Each takes away what one way of writing adds to plain rows. They apply in this order. */
const NOTATIONS = [fences, layerLabels, binaryLiterals, arrays, drawnGrid, csv, labels, blankCells];
/** A notation keeps a string for each line, which takes many times the memory of the text. */
const MAX_LINES = 2 ** 22;

export const boardText: Format = {
  matches: () => true,
  read: (input, given) => (given.each && countedPack(input, given)) || boardsIn(input, given),
};

/** The one board of a text that holds nothing else, such as a goal file. */
export function boardIn(text: string, options: ReadOptions): Board {
  const [job] = boardsIn(new Input(text), { defaultColors: 255, ...options });
  if (job instanceof FormatError) throw job;
  return job ? (job as Job).board : Board.from("");
}

/** Text with the notations taken away. */
export const plainText = (text: string, given: Given): string => rewritten(text, 1, { ...given }).text;

/** With `height`, each board has that many lines. */
function* boardsIn(input: Input, given: Given, height?: number): Iterable<Item> {
  const { shape, on, symbols, staggered, shapeless, each = false } = given;
  const colors = given.colors ?? given.defaultColors;
  const read = Board.reader({ shape, on, colors, symbols, staggered, shapeless }, each);
  const context: Context = { ...given, colors };
  const isPlain = colors === 2 && !on && !symbols && !given.header && !height;
  const template = given.batches && isPlain ? new Template() : undefined;
  /** The passages that the reader is at, and the number of their first line. */
  let [taken, top] = ["", 1];
  const next = (): Passage | undefined => {
    if (!input.hasMore()) return undefined;
    const { line } = input;
    let text = input.takePassage(height);
    // In a program, an empty line need not end anything.
    if (isCode(text)) text += input.takeRest();
    if (taken.length < 2 ** 24) taken += text;
    return rewritten(text, line, context);
  };
  for (let isFirst = true; input.hasMore(); ) {
    const batch = template?.read(input);
    if (batch) {
      yield batch;
      continue;
    }
    [taken, top] = ["", input.line];
    const jobs: Job[] = [];
    try {
      for (const { board, lines } of read(next() as Passage, next)) {
        if (board instanceof FlipError) {
          const error = FormatError.from(board);
          error.line ??= lines[0];
          // A long passage is searched only once, however many of its boards are bad.
          yield isFirst || taken.length < 2 ** 16 ? explained(error, taken, top, isFirst) : error;
        } else {
          const job = { board, solid: !staggered && taken.length < 2 ** 12 && !/_|\uff3f|null/i.test(taken) };
          if (jobs.length < 2) jobs.push(job);
          yield job;
        }
        if (!each) return;
        isFirst = false;
      }
    } catch (error) {
      if (!(error instanceof FormatError) || error.isFinal || !each) throw error;
      yield error;
    }
    if (jobs.length === 1 && (shape || jobs[0].board.shape.length > 1))
      template?.learn(taken, jobs[0].board.shape);
  }
}

function rewritten(passage: string, top: number, context: Context): Passage {
  let text = passage;
  let numbers: number[] | undefined;
  const numberOf = (index: number): number => numbers?.[index] ?? top + index;
  for (const { sign, rewrite } of NOTATIONS) {
    if (!sign.test(text)) continue;
    const before = text.split(/\r\n?|\n/, MAX_LINES);
    if (before.length === MAX_LINES) break;
    const after: Lines | FormatError = orError(() => rewrite(before, context));
    if (after instanceof FormatError) throw Object.assign(after, { line: numberOf(after.line ?? 0) });
    if (after.includes(null)) numbers = after.flatMap((line, i) => (line === null ? [] : [numberOf(i)]));
    text = after.filter((line) => line !== null).join("\n");
  }
  return { text, numberOf };
}

/** Names the cause that the library cannot see. `text` holds the refused board, from line `top` on. */
function explained(error: FormatError, text: string, top: number, isFirst: boolean): FormatError {
  const isHex = /(?<!\w)(0x|\$)[\da-f]{2,}\b(?<!0x0+)/i.test(text);
  if (
    isHex ||
    /^[ \t]*(#include|#define|import|package|def|function|class|public|export) |\{\s*\w+ ?:/m.test(text)
  ) {
    const found = isHex ? "hexadecimal numbers, whose order of bits is unknown" : "source code";
    error.message = `found ${found}, but expected rows such as 0b0110 or 0110, or a level file in JSON`;
    error.isFinal = isFirst;
  } else if (
    text.includes("\ufffd") &&
    text.split(/\r\n?|\n/)[(error.line ?? top) - top]?.includes("\ufffd")
  ) {
    error.message = "found bytes that do not decode as text; name their encoding with `encoding`";
  } else if (
    text.search(layerLabels.sign) >= 0 &&
    /^ *(layer|\u7b2c)[\s\S]*\n *(layer|\u7b2c)/im.test(text)
  ) {
    error.message += "; labels of layers must be in order, and to read them, give `shape`";
  }
  error.isFinal ||= isFirst && error.clash?.kind === "boards";
  if (error.isFinal) throw error;
  return error;
}

/** The boards of a pack whose first line counts them. It is read to its end first, since the count must be right. */
function countedPack(input: Input, given: Given): Iterable<Item> | undefined {
  const { header, shape, colors = 2 } = given;
  const opening = input.takePassage();
  input.unread(opening);
  const [, number, below] = /^\s*([1-9]\d*)[ \t,;]*(?:\r\n?|\n)(.*)/.exec(opening) ?? [];
  if (number === undefined || header === false) return undefined;
  const itemsOf = (text: string, height?: number): Iterable<Item> =>
    boardsIn(new Input(text), { ...given, header: undefined }, height);
  const opensWell = (text: string): boolean =>
    !(orError(() => itemsOf(text)[Symbol.iterator]().next().value) instanceof FormatError);
  const mayBeRow = below.trim().length === number.length && [...number].every((digit) => +digit < colors);
  const isAlone = below.trim() === "" && !shape;
  const mayCount = !mayBeRow && !opensWell(opening) && (shape || opensWell(opening.replace(number, "")));
  if (!header && !isAlone && !mayCount) return undefined;

  const text = input.takeRest();
  const boards = text.replace(number, "");
  const agrees = (text: string, height?: number): boolean => {
    let count = 0;
    for (const item of itemsOf(text, height)) count += "count" in item ? item.count : 1;
    return count === +number;
  };
  // Without empty lines, a board has as many lines as rows, or one.
  const height = [0, ...(shape?.length === 2 ? [shape[0], 1] : [])].find((lines) => agrees(boards, lines));
  if (height !== undefined && (header || !opensWell(text))) return itemsOf(boards, height);
  const standsAsItIs = height === undefined ? opensWell(text) || !/[2-9]/.test(number) : agrees(text);
  if (standsAsItIs && !header) return itemsOf(text);
  const problem =
    height === undefined
      ? `${number} is neither the first board's size nor the number of boards; if no empty lines part them, give \`shape\``
      : "this may count the boards or be one; say which with `header`";
  throw new FormatError(problem, { line: 1 });
}
