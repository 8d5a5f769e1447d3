// Save files of Flip, from Simon Tatham's Portable Puzzle Collection. Each line is `KEY     :LENGTH:VALUE`. They hold
// the parts of a game ID, and every move. STATEPOS is one more than the number of moves that have not been undone.

import type { Input } from "../board/read/lines.ts";
import { quote } from "../display/words.ts";
import { Puzzle, type ReadOptions } from "../index.ts";
import { FormatError, orError } from "./error.ts";
import type { Format, Job } from "./format.ts";
import { numberedLines } from "./input.ts";
import { readGameId } from "./tatham.ts";

const MOVES = ["MOVE", "SOLVE", "RESTART"];

interface Field {
  readonly key: string;
  readonly value: string;
  readonly line: number;
}

export const tathamSave: Format = {
  matches: (head) => head.startsWith("SAVEFILE:41:Simon Tatham"),
  read: (input, given) => [orError(() => readSave([...fieldsOf(input)], given))],
};

const damaged = (found: string, expected: string, line: number): FormatError =>
  new FormatError(`found ${found}, but expected ${expected}`, line);

function* fieldsOf(input: Input): Iterable<Field> {
  for (const [content, line] of numberedLines(input)) {
    const [, key, length, value] = /^([A-Z]{1,8}) {0,7}:(\d+):(.*)$/.exec(content) ?? [];
    // The seed is the one value that a player may have typed, in any characters.
    if (key === undefined || (value.length !== +length && key !== "SEED"))
      throw damaged(quote(content), "KEY:LENGTH:VALUE; the file is damaged", line);
    yield { key, value, line };
  }
}

/** The position at which the game was saved. */
function readSave(fields: readonly Field[], given: ReadOptions): Job {
  const second = fields.find(({ key }, i) => key === "SAVEFILE" && i > 0);
  if (second) throw damaged("a second saved game", "one in a file", second.line);
  const [game, params, description, position] = ["GAME", "CPARAMS", "DESC", "STATEPOS"].map((key) => {
    const field = fields.find((each) => each.key === key);
    if (field === undefined) throw new FormatError(`found no ${key} line; the saved game is truncated`);
    return field;
  });
  if (game.value !== "Flip") throw damaged(`a game of ${quote(game.value)}`, "Flip", game.line);
  const moves = fields.filter(({ key }) => MOVES.includes(key));
  if (!/^[1-9]\d*$/.test(position.value) || +position.value > moves.length + 1) {
    const expected = `1 to ${moves.length + 1}; the saved game is truncated`;
    throw damaged(`position ${quote(position.value)}`, expected, position.line);
  }
  const states = fields.find(({ key }) => key === "NSTATES");
  if (states && +states.value !== moves.length + 1)
    throw new FormatError("found other moves than it counts; the saved game is damaged", states.line);
  const played = moves.slice(0, +position.value - 1);
  const restart = played.findLastIndex(({ key }) => key === "RESTART");
  const start = played[restart] ?? description;
  const job = orError(() => readGameId(`${params.value}:${start.value}`, given), start.line);
  if (job instanceof FormatError) throw job;

  const [rows, columns] = job.board.shape;
  const presses = new Array<number>(rows * columns).fill(0);
  // SOLVE only marks the cells to click.
  for (const { value, line } of played.slice(restart + 1).filter(({ key }) => key === "MOVE")) {
    const [, x, y] = /^M(\d+),(\d+)$/.exec(value) ?? [];
    if (!(+x < columns && +y < rows))
      throw damaged(`the move ${quote(value)}`, `M0,0 to M${columns - 1},${rows - 1}`, line);
    presses[+y * columns + +x] ^= 1;
  }
  const puzzle = new Puzzle(job.board, { rule: job.options?.rule });
  return { ...job, board: puzzle.apply(job.board, presses) };
}
