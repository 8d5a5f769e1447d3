// Boards as people type or paste them. Each passage goes through the notations, and then to the library's reader.
import type { Input } from "../board/read/lines.ts";
import { Board, FlipError, type ReadOptions } from "../index.ts";
import { FormatError, finalError, orError } from "./error.ts";
import type { Format, Given, Item, Job } from "./format.ts";
import { inputOf, takePassage, takeRest } from "./input.ts";
import { arrays } from "./notations/arrays.ts";
import { binaryLiterals, isCode } from "./notations/binary.ts";
import { blankCells } from "./notations/blank-cells.ts";
import { csv } from "./notations/csv.ts";
import { drawnGrid } from "./notations/drawn-grid.ts";
import { labels } from "./notations/labels.ts";
import { layerLabels } from "./notations/layer-labels.ts";
import type { Context, Notation } from "./notations/notation.ts";
import { Template } from "./template.ts";

const fences: Notation = {
  sign: /^```/m,
  rewrite: (lines) => lines.map((line) => (/^```\w* *$/.test(line) ? "" : line)),
};

/** Each takes away what one way of writing adds to plain rows. They apply in this order. */
const NOTATIONS = [fences, layerLabels, binaryLiterals, arrays, drawnGrid, csv, labels, blankCells];
/** A notation keeps a string for each line, which takes many times the memory of the text. */
const MAX_LINES = 2 ** 22;

/** What a text that starts with a refusal may be, and is then called. */
const FOREIGN = [
  [/(?<!\w)(0x|\$)[\da-f]{2,}\b(?<!0x0+)/i, "hexadecimal numbers, whose order of bits is unknown"],
  [/^[ \t]*(#include|#define|import|package|def|function|class|public|export) |\{\s*\w+ ?:/m, "source code"],
] as const;

export const boardText: Format = {
  matches: () => true,
  read: (input, given) => (given.each && countedPack(input, given)) || boardsIn(input, given),
};

/** The one board of a text that holds nothing else, such as a goal file. */
export function boardIn(text: string, options: ReadOptions): Board {
  const [job] = boardsIn(inputOf(text), { defaultColors: 255, ...options });
  return job ? (job as Job).board : Board.from("");
}

/** Text with the notations taken away. */
export const plainText = (text: string, given: Given): string =>
  rewritten(inputOf(text).text, 1, { ...given }, []);

/** With `height`, each board has that many lines. */
function* boardsIn(input: Input, given: Given, height?: number): Generator<Item> {
  const { shape, on, symbols, staggered, shapeless, each = false } = given;
  const colors = given.colors ?? given.defaultColors;
  const read = Board.reader({ shape, on, colors, symbols, staggered, shapeless }, each);
  const context: Context = { ...given, colors };
  const mayBatch = given.batches && colors === 2 && !on && !symbols && !given.header;
  const template = mayBatch ? new Template() : undefined;
  for (let count = 0; input.hasMore(); ) {
    const batch = template?.read(input);
    if (batch) {
      yield batch;
      continue;
    }
    const [top, before] = [input.line, count];
    /** The passages that the reader has been given, and the lines that notations have dropped from them. */
    const [passages, dropped]: [string[], number[]] = [[], []];
    let solid = !staggered;
    const next = (): string | undefined => {
      if (!input.hasMore()) return undefined;
      const { line } = input;
      let passage = takePassage(input, height);
      const isPlain = isBits(passage) && !given.header;
      // In a program, an empty line need not end anything.
      if (!isPlain && isCode(passage)) passage += takeRest(input);
      passages.push(passage);
      solid &&= isPlain || !/_|\uff3f|null/i.test(passage);
      return isPlain ? passage : rewritten(passage, line, context, dropped);
    };
    const refusalOf = (refused: FlipError): FormatError => {
      const error = FormatError.from(refused);
      error.line = dropped.reduce((line, gone) => line + +(gone <= line), error.line ?? top);
      return count === before ? explained(error, passages.join(""), top, count === 0) : error;
    };
    let last: Board | undefined;
    try {
      for (const board of read({ text: next() as string, line: top }, next)) {
        if (board instanceof Board) last = board;
        yield board instanceof Board ? { board, solid } : refusalOf(board);
        if (!each) return;
        count++;
      }
    } catch (error) {
      if (error instanceof FlipError) throw refusalOf(error);
      // A notation refuses a whole passage, which must then be known for one board.
      const isOne = each && passages.length === 1 && !/\S\n([ \t,;]*|\d+( ?x ?| )\d+ *)\n./.test(passages[0]);
      if (!(error instanceof FormatError) || error.isFinal || !isOne) throw error;
      count++;
      yield error;
    }
    const isModel = count === before + 1 && (shape || last?.shape.length !== 1);
    template?.learn(passages.join(""), isModel ? last?.shape : undefined);
  }
}

/** Whether a passage is 0 and 1 with one separator between them, as the largest files are. No notation changes those. */
const isBits = (text: string): boolean => /^\n*[01]/.test(text) && !/[^01 ,\n]|[ ,\n][ ,]|,\n/.test(text);

/** Adds the numbers of the lines that it drops to `dropped`. */
function rewritten(passage: string, top: number, context: Context, dropped: number[]): string {
  let text = passage;
  let numbers: number[] | undefined;
  for (const { sign, rewrite } of NOTATIONS) {
    const before = sign.test(text) ? text.split("\n", MAX_LINES) : [];
    if (before.length === 0 || before.length === MAX_LINES) continue;
    numbers ??= before.map((_, i) => top + i);
    const after = orError(() => rewrite(before, context));
    if (after instanceof FormatError) throw Object.assign(after, { line: numbers[after.line ?? 0] });
    numbers = numbers.filter((number, i) => after[i] !== null || !dropped.push(number));
    text = after.filter((line) => line !== null).join("\n");
  }
  dropped.sort((a, b) => a - b);
  return text;
}

/** Names a cause that the library cannot see. `text` holds the refused board, from line `top` on. */
function explained(error: FormatError, text: string, top: number, isFirst: boolean): FormatError {
  const [, foreign] = (isFirst && FOREIGN.find(([sign]) => sign.test(text))) || [];
  if (foreign)
    throw finalError(`found ${foreign}, but expected rows such as 0b0110, or a level file in JSON`);
  if (text.includes("\ufffd") && text.split("\n")[(error.line ?? top) - top]?.includes("\ufffd"))
    error.message = "found bytes that do not decode as text; name their encoding with `encoding`";
  else if (/^ *(layer|\u7b2c)[\s\S]*\n *(layer|\u7b2c)/im.test(text.slice(0, 2 ** 12)))
    error.message += "; labels of layers must be in order, and to read them, give `shape`";
  return error;
}

/**
 * A number alone on the first line counts the boards if the first of them cannot be read with it, and that many follow.
 * So such a pack is read to its end before any board is given.
 */
function countedPack(input: Input, given: Given): Iterable<Item> | undefined {
  const { header, shape, colors = 2 } = given;
  const itemsOf = (text: string, height?: number): Generator<Item> =>
    boardsIn(inputOf(text), { ...given, header: undefined, batches: false }, height);
  let opening = takePassage(input);
  const [, number, row] = /^\s*([1-9]\d*)[ \t,;]*\n(.*)/.exec(opening) ?? [];
  const below = row?.trim() === "" && !shape ? takePassage(input) : "";
  opening += below;
  input.unread(opening);
  if (number === undefined || header === false) return undefined;
  const isCells = [...number].every((digit) => +digit < colors);
  const mayBeBoard = isCells && below.trim() !== "";
  const opensWell = (): boolean => !(orError(() => itemsOf(opening).next().value) instanceof FormatError);
  if (!header && !mayBeBoard && ((isCells && row.trim().length === number.length) || opensWell()))
    return undefined;

  const text = takeRest(input);
  const rest = text.replace(number, "");
  // Without empty lines, a board has as many lines as rows, or one.
  const lines = /\n\s*\n/.test(rest.trim()) ? 0 : rest.trim().split("\n").length / +number;
  const height = shape?.length === 2 && [shape[0], 1].includes(lines) ? lines : undefined;
  const items = orError(() => [...itemsOf(rest, height)]);
  if (Array.isArray(items) && items.length === +number) {
    if (header || !mayBeBoard) return items;
    throw new FormatError("this may count the boards or be one; say which with `header`", 1);
  }
  // A number that comes again is the size line of a bad board.
  if (!header && (isCells || text.includes(`\n${number}\n`))) return itemsOf(text);
  const advice = "if no empty lines part them, give `shape`";
  throw new FormatError(`${number} is neither the first board's size nor the number of boards; ${advice}`, 1);
}
