// Turns a user's rule into its incidence matrix.

import type { CompressedRows, Incidence, Sides, Stencil } from "../algebra/incidence.ts";
import { badOption, checkLimit, describe } from "../base/checks.ts";
import { FlipError } from "../base/errors.ts";
import { MAX_PAIRS } from "../base/limits.ts";
import { CELLS_PER_PRESS, cubeOf } from "./cube.ts";
import { shapeName, sizeOf } from "./shape.ts";
import type { Lists, Rule, Shape } from "./types.ts";

/** Whether a press reaches an offset, given the sizes of its steps that are not zero, least first. */
const NEIGHBOURHOODS: Readonly<Record<string, (steps: string, axes: number) => boolean>> = {
  cross: (steps) => steps === "" || steps === "1",
  king: (steps) => !steps.includes("2"),
  diagonal: (steps, axes) => steps === "" || (axes > 1 && steps === "1".repeat(axes)),
  "cross-no-self": (steps) => steps === "1",
  knight: (steps) => steps === "" || steps === "12",
};

/** Each row lies half a cell to the right of the one above, so a hexagon touches a king's cells but for two corners. */
const hexOffsets = (): Lists => namedOffsets("king", 2).filter(([down, right]) => down * right <= 0);

/** The keys of the rules that are given as lists. */
const LIST_KINDS = ["offsets", "edges", "buttons", "matrix"];

export function checkPairs(pairs: number): void {
  checkLimit(pairs, MAX_PAIRS, (amount) => `this puzzle has ${amount} button–cell pairs`);
}

/** Whether `rule` names cells by index, so that the board's shape does not matter. */
export function isShapeless(rule: unknown): boolean {
  return typeof rule === "object" && rule !== null && ("edges" in rule || hasOwnButtons(rule));
}

/** Whether `rule` lists its buttons, which are then not the board's cells. */
export function hasOwnButtons(rule: unknown): boolean {
  return typeof rule === "object" && rule !== null && ("buttons" in rule || "matrix" in rule);
}

/** `wrap` has an entry for each axis of `shape`. */
export function incidenceOf(rule: Rule, shape: Shape, wrap: readonly boolean[], colors: number): Incidence {
  if (rule === "lines") return linesOf(shape);
  if (rule === "hex") {
    if (shape.length !== 2) throw misfit(rule, shape, "rows and columns");
    return { ...stencilOf(hexOffsets(), shape, wrap), name: rule };
  }
  if (rule === "cube") {
    const [faces, rows, columns] = shape;
    if (faces !== 6 || !columns || rows !== columns) throw misfit(rule, shape, "six square faces, as 6x3x3");
    if (wrap.includes(true)) throw badOption("wrap", wrap, 'none with the rule "cube"');
    checkPairs(CELLS_PER_PRESS * sizeOf(shape));
    return cubeOf(rows);
  }
  if (typeof rule === "string" && Object.hasOwn(NEIGHBOURHOODS, rule)) {
    return { ...stencilOf(namedOffsets(rule, shape.length), shape, wrap), name: rule };
  }
  const [kind, ...others] = typeof rule === "object" && rule !== null ? Object.keys(rule) : [];
  if (others.length > 0 || !LIST_KINDS.includes(kind)) {
    const names = [...Object.keys(NEIGHBOURHOODS), "lines", "hex", "cube"]
      .map((name) => `"${name}"`)
      .join(", ");
    const found =
      kind === undefined || Array.isArray(rule)
        ? describe(rule)
        : `an object with the keys ${describe([kind, ...others])}`;
    throw new FlipError(
      "BAD_OPTION",
      `rule is ${found}, but expected ${names}, { offsets }, { edges }, { buttons } or { matrix }`,
    );
  }
  const lists = (rule as Record<string, Lists>)[kind];
  if (kind === "offsets") {
    checkLists(
      kind,
      lists,
      shape.length,
      Number.isSafeInteger,
      `${shape.length} whole numbers, one for each axis`,
    );
    return stencilOf(lists, shape, wrap);
  }
  const cells = sizeOf(shape);
  if (kind === "matrix") {
    checkLists(kind, lists, cells, Number.isSafeInteger, `${cells} whole numbers, one for each cell`);
    return matrixOf(lists, colors);
  }
  const isIndex = (index: number): boolean => Number.isInteger(index) && index >= 0 && index < cells;
  const indices = `cell indices from 0 to ${cells - 1}`;
  if (kind === "edges") {
    checkLists(kind, lists, 2, isIndex, `two ${indices}`);
    return graphOf(lists, cells);
  }
  checkLists(kind, lists, undefined, isIndex, `an array of ${indices}`);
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

function checkLists(
  kind: string,
  lists: Lists,
  length: number | undefined,
  fits: (item: number) => boolean,
  expected: string,
): void {
  if (!Array.isArray(lists)) throw badOption(`rule.${kind}`, lists, "an array of arrays");
  checkLimit(lists.length, MAX_PAIRS, (amount) => `rule.${kind} has ${amount} lists`);
  let items = 0;
  for (let i = 0; i < lists.length; i++) {
    const list = lists[i];
    if (!Array.isArray(list) || list.length !== (length ?? list.length))
      throw badOption(`rule.${kind}[${i}]`, list, expected);
    items += list.length;
    if (kind !== "offsets") checkPairs(items);
  }
  for (let i = 0; i < lists.length; i++) {
    const list = lists[i];
    for (let at = 0; at < list.length; at++) {
      if (fits(list[at])) continue;
      throw new FlipError(
        "BAD_OPTION",
        `rule.${kind}[${i}] holds ${describe(list[at])}, but expected ${expected}`,
      );
    }
  }
}

function namedOffsets(name: string, axes: number): Lists {
  const span = name === "knight" ? [-2, -1, 0, 1, 2] : [-1, 0, 1];
  let offsets: number[][] = [[]];
  for (let axis = 0; axis < axes; axis++)
    offsets = offsets.flatMap((offset) => span.map((step) => [...offset, step]));
  return offsets.filter((offset) =>
    NEIGHBOURHOODS[name](offset.map(Math.abs).filter(Boolean).sort().join(""), axes),
  );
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

function linesOf(shape: Shape): Incidence {
  const sides = squeezedSides(shape);
  const [layers, rows, columns] = sides;
  if (layers === 1) return { kind: "lines", rows, columns };
  checkPairs(sizeOf(sides) * (layers + rows + columns - 2));
  const along = (side: number, axis: number): Lists =>
    Array.from({ length: side }, (_, step) => [0, 0, 0].with(axis, step));
  return { ...stencilOf(sides.flatMap(along), sides, [true, true, true]), name: "lines" };
}

function graphOf(edges: Lists, cells: number): CompressedRows {
  checkPairs(cells + 2 * edges.length);
  // The edges lie all over the heap, so they are read once, into one array.
  const ends = new Uint32Array(2 * edges.length);
  for (let i = 0; i < edges.length; i++) {
    ends[2 * i] = edges[i][0];
    ends[2 * i + 1] = edges[i][1];
  }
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
  const starts = new Uint32Array(matrix.length + 1);
  let pairs = 0;
  matrix.forEach((row, button) => {
    for (const entry of row) pairs += stepsOf(entry);
    starts[button + 1] = pairs;
  });
  checkPairs(pairs);
  const items = new Uint32Array(pairs);
  let at = 0;
  for (const row of matrix) {
    for (let cell = 0; cell < row.length; cell++) {
      for (let steps = stepsOf(row[cell]); steps > 0; steps--) items[at++] = cell;
    }
  }
  return { kind: "csr", starts, items };
}

function buttonsOf(buttons: Lists, colors: number): CompressedRows {
  const starts = new Uint32Array(buttons.length + 1);
  for (let i = 0; i < buttons.length; i++) starts[i + 1] = starts[i] + buttons[i].length;
  const items = new Uint32Array(starts[buttons.length]);
  buttons.forEach((cells, button) => {
    items.set(cells, starts[button]);
    const twice = items
      .subarray(starts[button], starts[button + 1])
      .sort()
      .find((cell, i, sorted) => cell === sorted[i + 1]);
    if (twice === undefined || colors > 2) return;
    throw new FlipError(
      "BAD_OPTION",
      `rule.buttons[${button}] lists cell ${twice} twice, but with two colours each cell is expected once`,
    );
  });
  return { kind: "csr", starts, items };
}
