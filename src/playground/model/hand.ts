// The method that people use by hand: chase the lights down, look up the last row, press the top row, chase again.
import type { Board, Puzzle } from "../../index.ts";
import { drawn, firstCell, mapped, placeOf, sidesOf } from "./boards.ts";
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
const WIDEST_ROW = 32;

/** Why the hand method is not for this puzzle, if it is not. */
export function handObstacle({ start, rule, wrap, goal }: Setup): string | undefined {
  const [layers, rows, columns] = sidesOf(start.shape);
  if (rule !== "cross") return "the cross rule";
  if (wrap) return "edges that do not wrap";
  if (goal === "uniform") return "one fixed goal, such as “All off”";
  if (layers * columns > WIDEST_ROW) return `at most ${WIDEST_ROW} cells in a row`;
  if (rows < 2) return "at least two rows";
  if (start.values().includes(null)) return "a board without holes";
  if (typeof goal !== "string" && goal.values().includes(null)) return "a goal for every cell";
  return undefined;
}

/** Only two colours have a table. */
export const chaseTableOf = ({ puzzle, setup }: Game): ChaseTable =>
  setup.colors === 2 ? puzzle.chaseTable() : [];

/** Each line has a cell that no other has, and is needed just when `residual` has that cell lit. */
function linesFor(table: ChaseTable, residual: Board): number[] {
  const sharers = mapped(residual, (_, i) => table.filter((line) => line.residual.values()[i]).length);
  return table.flatMap((line, index) =>
    [...line.residual.cells()].some((cell) => sharers.get(cell) === 1 && residual.get(cell)) ? [index] : [],
  );
}

function topRowStage(game: Game, residual: Board, fewest: Board): HandStage {
  const table = chaseTableOf(game);
  const lines = linesFor(table, residual);
  // The marks agree with the table beside them, even where another top row has fewer presses.
  const sum = (i: number): number => lines.filter((line) => table[line].firstRow.values()[i]).length % 2;
  const top = fewest.values().map((value, i) => (table.length > 0 ? sum(i) : value));
  const [, , columns] = sidesOf(game.board.shape);
  const presses = drawn(game.board.shape, (layer, row, column) =>
    row === 0 ? top[layer * columns + column] : 0,
  );
  return { name: "top", presses, lines };
}

export function handStage(game: Game): HandStage {
  if (game.topRow && firstCell(game.topRow)) return { name: "top", presses: game.topRow };
  const { presses, residual } = game.puzzle.chase(game.board, { goal: game.setup.goal });
  const nextRow = [...presses.cells()].reduce((least, cell) => Math.min(least, placeOf(cell)[1]), Infinity);
  if (nextRow === Infinity) {
    const fewest = game.puzzle.firstRow(residual);
    return fewest ? topRowStage(game, residual, fewest) : { name: "stuck" };
  }
  const [, rows, columns] = sidesOf(presses.shape);
  return {
    name: firstCell(residual) ? "chase" : "finish",
    presses: mapped(presses, (value, i) => (Math.floor(i / columns) % rows === nextRow ? value : 0)),
  };
}
