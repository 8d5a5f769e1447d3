// Turns a user's rule into its incidence matrix.

import {
  type CompressedRows,
  checkPairs,
  compressRows,
  type Incidence,
  type Sides,
  type Stencil,
} from "../algebra/incidence.ts";
import { badOption, checkLimit, describe } from "../base/checks.ts";
import { FlipError } from "../base/errors.ts";
import { MAX_PAIRS } from "../base/limits.ts";
import { CELLS_PER_PRESS, cubeOf } from "./cube.ts";
import { cellAt, shapeName, sizeOf } from "./shape.ts";
import { readTiles, tiledOf } from "./tiles.ts";
import type { Lists, Rule, Shape, Tiles } from "./types.ts";

/** Whether a press reaches an offset, given the square of its length. Only a knight takes more than one step on an axis. */
const NEIGHBOURHOODS: Readonly<Record<string, (square: number, axes: number) => boolean>> = {
  cross: (square) => square <= 1,
  king: () => true,
  diagonal: (square, axes) => square === 0 || (axes > 1 && square === axes),
  "cross-no-self": (square) => square === 1,
  knight: (square) => square === 0 || square === 5,
};

/** The axes along which a press reaches the whole line, counted from the last. */
const LINES: Readonly<Record<string, readonly number[]>> = { lines: [0, 1, 2], row: [0], column: [1] };

/** The rules that have a name and can be a tile's. */
const GRID_RULES = [...Object.keys(NEIGHBOURHOODS), ...Object.keys(LINES), "hex"];

/** The keys of a rule that is an object, in order, as `"legend,tiles"`. */
const keysOf = (rule: unknown): string =>
  typeof rule === "object" && rule ? `${Object.keys(rule).sort()}` : "";

/** Whether `rule` names cells by index, so that the board's shape does not matter. */
export function isShapeless(rule: unknown): boolean {
  return ["edges", "buttons", "matrix"].includes(keysOf(rule));
}

/** Whether the buttons of `rule` are not the board's cells. */
export function hasOwnButtons(rule: unknown): boolean {
  return rule === "rows-and-columns" || ["buttons", "matrix"].includes(keysOf(rule));
}

/** `wrap` has an entry for each axis of `shape`. */
export function incidenceOf(
  rule: Rule,
  shape: Shape,
  wrap: readonly boolean[],
  colors: number,
  holes: Uint32Array | null = null,
): Incidence {
  if (rule === "cube") {
    const [faces, rows, columns] = shape;
    if (faces !== 6 || !columns || rows !== columns) throw misfit(rule, shape, "six square faces, as 6x3x3");
    if (wrap.includes(true)) throw badOption("wrap", wrap, 'none with the rule "cube"');
    checkPairs(CELLS_PER_PRESS * sizeOf(shape));
    return cubeOf(rows);
  }
  if (isShapeless(rule)) return listedOf(keysOf(rule), Object.values(rule)[0], sizeOf(shape), colors);
  const rings = squeezed(shape, wrap, false);
  if (rule === "rows-and-columns") return { ...rowsAndColumnsOf(shape), wrap: rings };
  if (keysOf(rule) === "legend,tiles")
    return {
      ...tiledOf(readTiles(rule as Tiles, shape, holes, gridStencil.bind(null, shape, wrap))),
      wrap: rings,
    };
  const [layers, rows, columns] = squeezedSides(shape);
  return rule === "lines" && layers === 1 ? { kind: "lines", rows, columns } : gridStencil(shape, wrap, rule);
}

/** A rule that is stated on the grid: the whole board's, or that of the `tile` so named. */
function gridStencil(shape: Shape, wrap: readonly boolean[], rule: Rule, tile?: string): Stencil {
  const axes = shape.length;
  const name = tile ?? "rule";
  if (keysOf(rule) === "offsets") {
    const { offsets } = rule as { offsets: Lists };
    const expected = `${axes} whole numbers, one for each axis`;
    checkLists(`${name}.offsets`, offsets, axes, Number.isSafeInteger, expected);
    return stencilOf(offsets, shape, wrap);
  }
  if (typeof rule !== "string" || !GRID_RULES.includes(rule)) {
    const hasKeys = keysOf(rule) && !Array.isArray(rule);
    const found = hasKeys ? `an object with the keys ${describe(Object.keys(rule))}` : describe(rule);
    const others = tile
      ? ""
      : ', "cube", "rows-and-columns", { tiles, legend }, { edges }, { buttons }, { matrix }';
    const expected = `"${GRID_RULES.join('", "')}"${others} or { offsets }`;
    throw new FlipError("BAD_OPTION", `${name} is ${found}, but expected ${expected}`);
  }
  if (rule in LINES) {
    // A whole line is every step round a ring.
    const lengths = shape.map((side, axis) => (LINES[rule].includes(axes - 1 - axis) ? side : 1));
    if (!tile) checkPairs(sizeOf(shape) * lengths.reduce((sum, length) => sum + length - 1));
    const offsets = lengths.flatMap((length, axis) =>
      Array.from({ length }, (_, step) => shape.map(() => 0).with(axis, step)),
    );
    const rings = wrap.map((isRing, axis) => isRing || lengths[axis] > 1);
    return { ...stencilOf(offsets, shape, rings), name: rule === "lines" ? rule : undefined };
  }
  if (rule !== "hex") return { ...stencilOf(namedOffsets(rule, axes), shape, wrap), name: rule };
  if (axes !== 2) throw misfit(rule, shape, "rows and columns");
  // Each row lies half a cell to the right of the one above, so a hexagon touches a king's cells but for two corners.
  const offsets = namedOffsets("king", 2).filter(([down, right]) => down * right <= 0);
  return { ...stencilOf(offsets, shape, wrap), name: rule };
}

function listedOf(kind: string, lists: Lists, cells: number, colors: number): CompressedRows {
  const name = `rule.${kind}`;
  if (kind === "matrix") {
    checkLists(name, lists, cells, Number.isSafeInteger, `${cells} whole numbers, one for each cell`);
    return matrixOf(lists, colors);
  }
  const isIndex = (index: number): boolean => Number.isInteger(index) && index >= 0 && index < cells;
  const indices = `cell indices from 0 to ${cells - 1}`;
  if (kind === "edges") {
    checkLists(name, lists, 2, isIndex, `two ${indices}`);
    return graphOf(lists, cells);
  }
  checkLists(name, lists, undefined, isIndex, `an array of ${indices}`);
  if (looksLikeMatrix(lists, cells)) {
    throw new FlipError(
      "BAD_OPTION",
      `rule.buttons has a 0 or 1 for each cell in every list, but expected ${indices}; give such rows as { matrix }`,
    );
  }
  return buttonsOf(lists, colors);
}

function misfit(rule: string, shape: Shape, expected: string): FlipError {
  return new FlipError(
    "BAD_OPTION",
    `found a board of ${shapeName(shape)}, but "${rule}" expects ${expected}`,
  );
}

const lengthOf = (list: unknown): number => (Array.isArray(list) ? list.length : 0);

function checkLists(
  name: string,
  lists: Lists,
  length: number | undefined,
  fits: (item: number) => boolean,
  expected: string,
): void {
  if (!Array.isArray(lists)) throw badOption(name, lists, "an array of arrays");
  checkLimit(lists.length, MAX_PAIRS, (amount) => `${name} has ${amount} lists`);
  // The lists lie all over the heap, so those of one length are read only once.
  if (length === undefined) checkPairs(lists.reduce((sum, list) => sum + lengthOf(list), 0));
  else if (!name.endsWith("offsets") && lengthOf(lists[0]) === length) checkPairs(lists.length * length);
  for (let i = 0; i < lists.length; i++) {
    const list = lists[i];
    if (!Array.isArray(list) || list.length !== (length ?? list.length))
      throw badOption(`${name}[${i}]`, list, expected);
    for (let at = 0; at < list.length; at++)
      if (!fits(list[at]))
        throw new FlipError(
          "BAD_OPTION",
          `${name}[${i}] holds ${describe(list[at])}, but expected ${expected}`,
        );
  }
}

function namedOffsets(name: string, axes: number): Lists {
  const reach = name === "knight" ? 2 : 1;
  const box = new Array<number>(axes).fill(2 * reach + 1);
  const offsets: number[][] = [];
  for (let i = 0; i < sizeOf(box); i++) {
    const offset = cellAt(box, i).map((at) => at - reach);
    const square = offset.reduce((sum, step) => sum + step * step, 0);
    if (NEIGHBOURHOODS[name](square, axes)) offsets.push(offset);
  }
  return offsets;
}

/** The entries for the axes longer than 1, padded in front to three. Leaving out the others keeps every index. */
function squeezed<T>(shape: Shape, entries: readonly T[], padding: T): [T, T, T] {
  return [padding, padding, padding, ...entries.filter((_, axis) => shape[axis] > 1)].slice(-3) as [T, T, T];
}

export function squeezedSides(shape: Shape): Sides {
  return squeezed(shape, shape, 1);
}

function stencilOf(offsets: Lists, shape: Shape, wrap: readonly boolean[]): Stencil {
  const kept: number[][] = [];
  for (const offset of offsets) {
    const steps = offset.map((step, axis) =>
      wrap[axis] ? ((step % shape[axis]) + shape[axis]) % shape[axis] : step,
    );
    if (steps.some((step, axis) => Math.abs(step) >= shape[axis])) continue;
    kept.push(squeezed(shape, steps, 0));
  }
  const compare = (a: number[], b: number[]): number => a[0] - b[0] || a[1] - b[1] || a[2] - b[2];
  const distinct = kept.sort(compare).filter((offset, i) => i === 0 || compare(offset, kept[i - 1]) !== 0);
  const steps = new Int32Array(3 * distinct.length).map((_, i) => distinct[Math.floor(i / 3)][i % 3]);
  return { kind: "stencil", sides: squeezedSides(shape), wrap: squeezed(shape, wrap, false), steps };
}

/** A button for each row, and then one for each column. */
function rowsAndColumnsOf(shape: Shape): CompressedRows {
  if (shape.length !== 2) throw misfit("rows-and-columns", shape, "rows and columns");
  const [rows, columns] = shape;
  return compressRows(rows + columns, 2 * rows * columns, (button, add) => {
    if (button < rows) for (let column = 0; column < columns; column++) add(button * columns + column);
    else for (let row = 0; row < rows; row++) add(row * columns + button - rows);
  });
}

/** Edges in one array, which is quick to read again. */
export function endsOf(edges: Lists): Uint32Array {
  const ends = new Uint32Array(2 * edges.length);
  for (let i = 0; i < edges.length; i++) {
    ends[2 * i] = edges[i][0];
    ends[2 * i + 1] = edges[i][1];
  }
  return ends;
}

function graphOf(edges: Lists, cells: number): CompressedRows {
  checkPairs(cells + 2 * edges.length);
  const ends = endsOf(edges);
  const starts = new Uint32Array(cells + 1).fill(1, 0, cells);
  for (let i = 0; i < ends.length; i++) starts[ends[i]]++;
  for (let cell = 1; cell <= cells; cell++) starts[cell] += starts[cell - 1];
  // Each list is filled from its end, which brings its entry of `starts` down to its start.
  const items = new Uint32Array(starts[cells]);
  for (let i = 0; i < ends.length; i++) items[--starts[ends[i]]] = ends[i ^ 1];
  for (let cell = 0; cell < cells; cell++) items[--starts[cell]] = cell;

  const lastListedBy = new Int32Array(cells).fill(-1);
  let count = 0;
  for (let cell = 0, i = 0; cell < cells; cell++) {
    for (starts[cell] = count; i < starts[cell + 1]; i++) {
      if (lastListedBy[items[i]] === cell) continue;
      lastListedBy[items[i]] = cell;
      items[count++] = items[i];
    }
  }
  starts[cells] = count;
  return { kind: "csr", starts, items: count < items.length ? items.slice(0, count) : items };
}

/** Read as indices, such rows would repeat cells 0 and 1 and reach no other, which nobody means. */
function looksLikeMatrix(buttons: Lists, cells: number): boolean {
  const isRow = (list: readonly number[]): boolean =>
    list.length === cells && list.every((item) => item <= 1);
  return cells >= 3 && buttons.length > 0 && buttons.every(isRow);
}

/** Lists each cell once for each step forwards that the button gives it. */
function matrixOf(matrix: Lists, colors: number): CompressedRows {
  const stepsOf = (entry: number): number => ((entry % colors) + colors) % colors;
  let pairs = 0;
  for (const row of matrix) for (const entry of row) pairs += stepsOf(entry);
  return compressRows(matrix.length, pairs, (button, add) => {
    matrix[button].forEach((entry, cell) => {
      for (let steps = stepsOf(entry); steps > 0; steps--) add(cell);
    });
  });
}

function buttonsOf(buttons: Lists, colors: number): CompressedRows {
  const pairs = buttons.reduce((sum, cells) => sum + cells.length, 0);
  return compressRows(buttons.length, pairs, (button, add) => {
    const list = buttons[button];
    // A graph has a great many pairs, and a typed array is slow to make.
    const pair = list.length === 2 && (list[0] < list[1] ? list : [list[1], list[0]]);
    const cells = pair || new Uint32Array(list).sort();
    for (let i = 0; i < cells.length; add(cells[i++])) {
      if (colors > 2 || i === 0 || cells[i] !== cells[i - 1]) continue;
      const found = `rule.buttons[${button}] lists cell ${cells[i]} twice`;
      throw new FlipError("BAD_OPTION", `${found}, but with two colours each cell is expected once`);
    }
  });
}
