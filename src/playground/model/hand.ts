// The method that people use by hand: chase the lights down, look up the last row, press the top row, chase again.
import type { Board, Cell, Puzzle } from "../../index.ts";
import { drawn, firstCell, mapped, placeOf, sidesOf, stepped } from "./boards.ts";
import type { Game } from "./game.ts";
import type { Setup } from "./setup.ts";

export type ChaseTable = ReturnType<Puzzle["chaseTable"]>;

export interface HandStage {
  /** The first chase, the top row, the second chase, or a last row that no top row clears. */
  name: "chase" | "top" | "finish" | "stuck";
  /** What to press now. */
  presses?: Board;
  /** The lines of the chase table that add up to the last row. */
  lines?: number[];
}

/** The most cells in a row, over all layers, that a person can look up in a table. */
const MAX_ROW_CELLS = 32;
/** With more colours there is no table, and the top rows to search, on the page's own thread, must be few. */
const MAX_TOP_ROWS = 2 ** 28;

/** Why the hand method is not for this puzzle, if it is not. */
export function handObstacle({ start, rule, wrap, colors, goal, onlyLit }: Setup): string | undefined {
  const [layers, rows, columns] = sidesOf(start.shape);
  if (rule !== "cross") return "the cross rule";
  if (onlyLit) return "cells that can be pressed when they are off";
  if (wrap) return "edges that do not wrap";
  if (goal === "uniform") return "one fixed goal, such as “All off”";
  if (layers * columns > MAX_ROW_CELLS) return `at most ${MAX_ROW_CELLS} cells in a row`;
  if (colors > 2 && colors ** (layers * columns) > MAX_TOP_ROWS) return "fewer colours or a narrower board";
  if (rows < 2) return "at least two rows";
  if (start.values().includes(null)) return "a board without holes";
  if (typeof goal !== "string" && goal.values().includes(null)) return "a goal for every cell";
  return undefined;
}

/** Only two colours have a table. */
export const chaseTableOf = ({ puzzle, setup }: Game): ChaseTable =>
  setup.colors === 2 ? puzzle.chaseTable() : [];

/** The table is in reduced echelon form, so a line is needed exactly when its pivot cell is lit in `residual`. */
function linesFor(table: ChaseTable, residual: Board): number[] {
  const sharers = mapped(residual, (_, i) => table.filter((line) => line.residual.values()[i]).length);
  return table.flatMap((line, index) =>
    [...line.residual.cells()].some((cell) => sharers.get(cell) === 1 && residual.get(cell)) ? [index] : [],
  );
}

/** With a table the marks must agree with it, even where another top row has fewer presses. */
function lookUp(game: Game, residual: Board): { top: Board | null; lines?: number[] } {
  if (game.setup.colors > 2) return { top: game.puzzle.firstRow(residual) };
  const table = chaseTableOf(game);
  const lines = linesFor(table, residual);
  const sumOf = (side: "residual" | "firstRow"): Board =>
    mapped(residual, (_, i) => lines.filter((line) => table[line][side].values()[i]).length % 2);
  return { top: sumOf("residual").equals(residual) ? sumOf("firstRow") : null, lines };
}

function topRowStage(game: Game, residual: Board): HandStage {
  const { top, lines } = lookUp(game, residual);
  if (!top) return { name: "stuck" };
  const presses = drawn(game.board.shape, (layer, row, column) =>
    row === 0 ? top.get([layer, column].slice(-top.shape.length)) : 0,
  );
  return { name: "top", presses, lines };
}

export function handStage(game: Game): HandStage {
  const { topRow } = game;
  if (topRow && firstCell(topRow.presses)) return { name: "top", ...topRow };
  const { presses, residual } = game.puzzle.chase(game.board, { goal: game.setup.goal });
  const nextRow = [...presses.cells()].reduce((least, cell) => Math.min(least, placeOf(cell)[1]), Infinity);
  if (nextRow === Infinity) return topRowStage(game, residual);
  const [, rows, columns] = sidesOf(presses.shape);
  return {
    name: topRow ? "finish" : "chase",
    lines: topRow?.lines,
    presses: mapped(presses, (value, i) => (Math.floor(i / columns) % rows === nextRow ? value : 0)),
  };
}

/** A half-pressed top row looks like a board to chase, so the guide keeps what is left of it. Any other slip is chased. */
export function topRowAfter(game: Game, cell: Cell): Game["topRow"] {
  const { name, presses, lines } = handStage(game);
  const topRow = name === "top" && presses ? { presses, lines } : game.topRow;
  if (!topRow || placeOf(cell)[1] > 0) return topRow;
  return { ...topRow, presses: stepped(topRow.presses, cell, -1, game.setup.colors) };
}
