import { acrossNet } from "../../display/geometry.ts";
import type { Board, Cell } from "../../index.ts";
import type { Marks } from "../model/advice.ts";
import { cellIn, drawn, firstCell, placeOf, sidesOf } from "../model/boards.ts";
import { isLocked } from "../model/buttons.ts";
import type { Game } from "../model/game.ts";
import { isOwnShapes, placeName, type Setup } from "../model/setup.ts";

/** What either kind of view shows. */
export interface Scene {
  board: Board;
  colors: number;
  /** It decides how the cells are laid out, and which are locked. */
  rule?: Setup["rule"];
  marks?: Marks;
  /** Cells that may have been entered wrongly. */
  suspects?: readonly Cell[];
  /** What a cell with no value is called, where it is not a hole. */
  gap?: string;
}

export interface ViewProps {
  scene: Scene;
  label: string;
  onTouch: (cell: Cell) => void;
  /** Given while dragging paints: a drag that touched `from` has gone on over `cells`. */
  onSpread?: (from: Cell, cells: Cell[]) => void;
  /** The cells that a click on `cell` would change. */
  reach?: (cell: Cell) => Board;
}

/** The digits of the largest value. With more than one, numerals shrink and marks widen to keep clear of them. */
export const digitsOf = (colors: number): number => String(colors - 1).length;

export const isSuspect = ({ suspects }: Scene, cell: Cell): boolean =>
  suspects?.some((each) => `${each}` === `${cell}`) ?? false;

export const showsLock = ({ board, rule }: Scene, cell: Cell): boolean =>
  rule !== undefined &&
  isOwnShapes(rule) &&
  board.get(cell) !== null &&
  isLocked({ start: board, rule }, cell);

/** The arrow at `cell` of a scene that has been given them. */
export function arrowAt(
  { board, rule }: Scene,
  [row, column]: Cell,
): { button: Cell; name: string; sign: string } | undefined {
  const [rows, columns] = board.shape.map((side) => side - 1);
  if (rule !== "rows-and-columns" || (row === rows) === (column === columns)) return undefined;
  if (row < rows) return { button: [row], name: `row ${row + 1}`, sign: "←" };
  return { button: [rows + column], name: `column ${column + 1}`, sign: "↑" };
}

/** Where whole rows and columns are pressed, their buttons are arrows, in one more column and one more row of cells. */
export function withArrows(scene: Scene): Scene {
  if (scene.rule !== "rows-and-columns") return scene;
  const [rows, columns] = scene.board.shape;
  const widened = (board: Board): Board =>
    drawn([rows + 1, columns + 1], (_, row, column) => {
      if (row < rows && column < columns) return board.shape.length > 1 ? board.get([row, column]) : 0;
      if (row === rows && column === columns) return null;
      return board.shape.length > 1 ? 0 : board.get([row < rows ? row : rows + column]);
    });
  const marks = scene.marks && { ...scene.marks, board: widened(scene.marks.board) };
  if (marks?.focus) marks.focus = firstCell(marks.board);
  return { ...scene, board: widened(scene.board), marks };
}

/** The board, and the goal if it is drawn. */
export interface Scenes {
  scene: Scene;
  goal?: Scene;
}

export function scenesOf({ board, setup }: Game, marks?: Marks, suspects?: readonly Cell[]): Scenes {
  const { colors, rule, goal } = setup;
  const scene = withArrows({ board, colors, rule, marks, suspects });
  if (typeof goal === "string") return { scene };
  // Of the rule, a goal shows only how the cells lie.
  const layout = rule === "hex" || rule === "cube" ? rule : undefined;
  return { scene, goal: { board: goal, colors, rule: layout, gap: "any value" } };
}

/** A cell in words, for a screen reader. */
export function describeCell(scene: Scene, cell: Cell): string {
  const { board, colors, rule, marks, gap = "hole" } = scene;
  const value = board.get(cell);
  const mark = marks?.board.get(cell) ?? 0;
  const arrow = arrowAt(scene, cell);
  const words = arrow
    ? [`all of ${arrow.name}`]
    : [placeName(rule, cell), value === null ? gap : colors > 2 ? `value ${value}` : ["off", "lit"][value]];
  if (mark > 0 && marks?.kind === "press") words.push(mark > 1 ? `press ${mark} times` : "press");
  if (mark > 0 && marks?.kind === "witness") words.push(colors > 2 ? `witness weight ${mark}` : "witness");
  if (showsLock(scene, cell)) words.push("locked");
  if (isSuspect(scene, cell)) words.push("check this cell");
  return words.join(", ");
}

/** Where a key takes the cursor, if it is one that moves. Left and right run on into the next layer. */
export function moved({ board, rule }: Scene, cell: Cell, key: string): Cell | undefined {
  const [layers, rows, columns] = sidesOf(board.shape);
  const [layer, row, column] = placeOf(cell);
  const across = layer * columns + column;
  const target = {
    ArrowUp: [row - 1, across],
    ArrowDown: [row + 1, across],
    ArrowLeft: [row, across - 1],
    ArrowRight: [row, across + 1],
    Home: [row, layer * columns],
    End: [row, (layer + 1) * columns - 1],
    PageUp: [row, across - columns],
    PageDown: [row, across + columns],
  }[key];
  if (!target) return undefined;
  const [y, x] = target;
  if (rule === "cube" && key.startsWith("Arrow")) return acrossNet(rows, cell, y - row, x - across);
  if (y < 0 || y >= rows || x < 0 || x >= layers * columns) return cell;
  return cellIn(board.shape, [Math.floor(x / columns), y, x % columns]);
}
