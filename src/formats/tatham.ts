// Game IDs of Flip, from Simon Tatham's Portable Puzzle Collection: `WIDTHxHEIGHT:MATRIX,GRID`. Both parts
// are bits in hexadecimal, highest first. Row i of the matrix holds the cells that a click on cell i flips.

import { quote } from "../display/words.ts";
import { Board, type ReadOptions } from "../index.ts";
import { FormatError } from "./error.ts";
import { checkGiven, type Format, type Job, lineFormat } from "./format.ts";

export const tatham: Format = lineFormat(isGameId, readGameId);

function isGameId(line: string): boolean {
  const id = idIn(line.slice(0, 300));
  // A square's size may be one number. A title such as `1:a` or `10:30,2` starts alike, so more must follow.
  return (
    /^\d+x\d+[cr]?(:|#|%23)[\da-f]/i.test(id) ||
    /^\d+[cr]?(:[\da-f]{8}|(#|%23)\d{8})|^(1[cr]?:[\da-f]|2[cr]?:[\da-f]{4}),[\da-f]$/i.test(id)
  );
}

/** A line without what comes before the ID in a link, which need not have a scheme. */
function idIn(line: string): string {
  const [before] = line.split("#", 1);
  const isLink = before !== line && !/\s/.test(before) && /^$|^https?:|\.[a-z]|\/flip/i.test(before);
  return (isLink ? line.slice(before.length + 1) : line).replace(/%3A/i, ":").replace(/%2C/i, ",");
}

export function readGameId(line: string, given: ReadOptions): Job {
  const id = idIn(line);
  const match = /^([1-9]\d*)(?:x([1-9]\d*))?[cr]?:([\da-f]+),([\da-f]+)$/i.exec(id);
  if (match === null) {
    const seed = /#|%23/.test(id) ? "a random seed, which only the game can expand" : quote(id);
    throw new FormatError(`found ${seed}, but expected a game ID such as 5x5:<matrix>,<grid>`);
  }
  const [, width, height = width, matrix, grid] = match;
  const cells = +width * +height;
  for (const [part, hex, bits] of [
    ["matrix", matrix, cells * cells],
    ["grid", grid, cells],
  ] as const) {
    if (hex.length === Math.ceil(bits / 4)) continue;
    const expected = `a ${width}x${height} game has ${Math.ceil(bits / 4)}`;
    throw new FormatError(`the ${part} has ${hex.length} hexadecimal digits, but ${expected}`);
  }
  const bit = (hex: string, index: number): number =>
    (Number.parseInt(hex[index >>> 2], 16) >> (3 - (index & 3))) & 1;
  const indices = Array.from({ length: cells }, (_, i) => i);
  const buttons = indices.map((button) => indices.filter((cell) => bit(matrix, button * cells + cell)));
  const lights = indices.map((cell) => bit(grid, cell));
  const board = Board.from(lights, { shape: [+height, +width] });
  checkGiven(board, given, "1");
  return { board, options: { rule: { buttons }, colors: 2 }, buttonsAreCells: true };
}
