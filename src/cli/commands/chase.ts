import { sizeOf, totalOf } from "../../display/sizes.ts";
import { plural, shapeName } from "../../display/words.ts";
import { plainText } from "../../formats/board-text.ts";
import { Board, type ReadOptions, type Shape } from "../../index.ts";
import { atMostOne, type Flags, requireSize, TEXT_FLAGS } from "../flags.ts";
import { readFile } from "../input/file.ts";
import { readJob } from "../input/jobs.ts";
import { draw, isDrawable, listCells } from "../output/drawing.ts";
import { print } from "../output/streams.ts";
import { naming, Refusal } from "../refusal.ts";
import { describe, refuseInOrder, setupsFor } from "../setup.ts";
import { type Command, Exit } from "./command.ts";

export const chase: Command = {
  name: "chase",
  usage: "[FILE] [flags]",
  about: "show the method that people use by hand, step by step",
  flags: ["goal", "colors", "on", "symbols", "size", ...TEXT_FLAGS, "residual"],
  operands: 1,
  examples: [
    "echo 00100/01110/00100/10001/01010 | flipsolve chase",
    "echo 1 0 0 0 1 | flipsolve chase --size 5x5 --residual",
  ],
  run: (flags: Flags, [path]: readonly string[]): number =>
    (flags.residual ? clearResidual : showMethod)(flags, path),
};

/** Reads a last row, layer by layer, and prints the first row's presses in the same order. */
function clearResidual(flags: Flags, path: string | undefined): number {
  atMostOne(flags, "residual", "goal");
  const size = requireSize(flags, "--residual");
  if (size.length === 1) throw new Refusal("a chase needs rows and columns, such as --size 5x5");
  const shape = size.toSpliced(-2, 1);
  const { on, symbols, colors = 2 } = flags;
  const { name, text } = readFile(path, {
    encoding: flags.encoding,
    ask: `Type the ${sizeOf(shape)} values of the last row${size.length === 3 ? ", layer by layer" : ""}.`,
    isComplete: (typed) =>
      (typed.match(symbols ? /\S+/g : colors > 10 ? /\d+/g : /\d/g)?.length ?? 0) >= sizeOf(shape),
  });
  const read = symbols ? Board.from : readResidual;
  const residual = naming(name, () =>
    read(plainText(text, { defaultColors: colors, shape, symbols, header: false }), {
      shape,
      on,
      symbols,
      colors,
    }),
  );
  const presses = describe(flags, size).puzzle.firstRow(residual);
  print(presses?.values().join(" ") ?? "Impossible");
  return presses === null ? Exit.unsolvable : Exit.solved;
}

/** Also takes two forms that a whole board may not have: a group of digits for each layer, and a list over any lines. */
function readResidual(text: string, options: ReadOptions & { shape: Shape; colors: number }): Board {
  const { shape } = options;
  const groups = text.trim().split(/ +/);
  const isLayerRow = (group: string): boolean => group.length === shape[1] && /^\d\d+$/.test(group);
  if (groups.length === shape[0] && groups.every(isLayerRow))
    return Board.from(text.replace(/(?<=\d) (?= *\d)/g, "/"), options);
  const lines = text
    .trim()
    .split(/\s*[\r\n]\s*/)
    .map((line) => line.split(/\s+/));
  const values = lines.flat().map((value) => (/^(0|[1-9]\d*)$/.test(value) ? +value : Number.NaN));
  // A line for each column, with a value for each layer, would be in another order.
  const mayBeTransposed = shape[0] > 1 && lines.every((line) => line.length === shape[0]);
  const isList = values.length === sizeOf(shape) && values.every((value) => value < options.colors);
  return Board.from(isList && !mayBeTransposed ? values : text, options);
}

function showMethod(flags: Flags, path: string | undefined): number {
  const job = readJob(path, flags);
  refuseInOrder(job, "chase");
  const { puzzle, options, look } = setupsFor(flags)(job);
  const { colors } = look;
  const { shape } = job.board;
  if (!isDrawable(shape))
    throw new Refusal(`a board of ${shapeName(shape)} is too large to chase by hand; use solve`);
  let board = job.board;
  let total = 0;
  const play = (heading: string, presses: Board): void => {
    const count = totalOf(presses);
    print(`${heading}\n\n${draw(board, presses, look)}\n`);
    print(`${count === 0 ? "Nothing to press." : inRowOrder(presses)}\n`);
    board = puzzle.apply(board, presses);
    total += count;
  };

  const first = puzzle.chase(board, { goal: options.goal });
  const until = colors !== undefined && colors > 2 ? " until it is right" : "";
  play(`1. Chase: from row 2 down, press under every wrong cell${until}.`, first.presses);
  const left = look.symbols ? lastRowOf(board, look.symbols) : first.residual.values();
  print(`2. What is left in the last row: ${left.join(" ")}\n`);
  if (!first.residual.cells().next().done) {
    const firstRow = puzzle.firstRow(first.residual);
    if (firstRow === null) {
      print("Impossible. No presses in row 1 clear this last row.");
      return Exit.unsolvable;
    }
    play(`3. Press in row 1: ${firstRow.values().join(" ")}`, inFirstRow(firstRow, shape));
    play("4. Chase again.", puzzle.chase(board, { goal: options.goal }).presses);
  }
  print(`Solved in ${plural(total, "press")}. flipsolve solve finds the fewest.`);
  return Exit.solved;
}

/** The last row of each layer, as the game shows it. */
function lastRowOf(board: Board, symbols: readonly string[]): string[] {
  const [rows, columns] = board.shape.slice(-2);
  return board
    .values()
    .flatMap((value, i) => (Math.floor(i / columns) % rows === rows - 1 ? [symbols[value as number]] : []));
}

/** The presses as a list, a row at a time, which is the order in which a player finds them. */
function inRowOrder(presses: Board): string {
  const rowOf = (cell: readonly number[]): number => cell[cell.length - 2];
  const cells = [...presses.cells()].sort((a, b) => rowOf(a) - rowOf(b));
  return listCells("Press", presses, {}, "cells", cells);
}

function inFirstRow(firstRow: Board, shape: Shape): Board {
  let presses = Board.filled(shape, 0);
  for (const cell of firstRow.cells()) presses = presses.with(cell.toSpliced(-1, 0, 0), firstRow.get(cell));
  return presses;
}
