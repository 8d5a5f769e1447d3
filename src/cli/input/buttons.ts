// The flags that describe buttons, which count from 1, as the library's options, which count from 0.

import { sizeOf } from "../../display/sizes.ts";
import { axisNames, plural } from "../../display/words.ts";
import { costsFor, costsIn } from "../../formats/costs.ts";
import { FROM_ZERO_OR_ONE, type Graph, graphIn } from "../../formats/edges.ts";
import type { Cell, Lists, NestedArray, Rule, Shape } from "../../index.ts";
import { choicesOf, type Flags } from "../flags.ts";
import { complain } from "../output/streams.ts";
import { inCommandWords, naming, Refusal } from "../refusal.ts";
import { type File, readFile } from "./file.ts";

const MAX_MATRIX_ENTRIES = 2 ** 24;

/** Reads each file once, however many boards ask for it. */
function once<Value>(
  read: (file: File, flags: Flags) => Value,
): (path: string, flags: Flags) => Value & { name: string } {
  const kept = new Map<string, Value & { name: string }>();
  return (path, flags) => {
    let value = kept.get(path);
    if (value === undefined) {
      const file = readFile(path, { encoding: flags.encoding });
      value = { ...naming(file.name, () => read(file, flags)), name: file.name };
      kept.set(path, value);
    }
    return value;
  };
}

export const graphFile = once(({ name, text }, flags): Graph => {
  const graph = graphIn(text, choicesOf(flags));
  if (graph.notice) complain(`${name}: ${graph.notice}`);
  return graph;
});

export const costFile = once(({ text }) => costsIn(text));

/** The rule that `--rule`, `--buttons` or `--edges` gives a board of this shape. */
export function ruleOf(flags: Flags, shape: Shape, colors = 2): Rule | undefined {
  const { rule, buttons, edges } = flags;
  const cells = sizeOf(shape);
  if (edges !== undefined) {
    const graph = graphFile(edges, flags);
    if (graph.cells < cells && graph.mayCountFromZero && !graph.statesCells)
      throw new Refusal(`${graph.name}: ${inCommandWords(FROM_ZERO_OR_ONE)}`);
    if (graph.cells === cells || (graph.cells < cells && !graph.statesCells))
      return rule === "cross-no-self"
        ? { buttons: neighboursIn(graph.edges, cells) }
        : { edges: graph.edges };
    throw new Refusal(
      `${graph.name}: found a graph of ${plural(graph.cells, "cell")}, but the board has ${cells}`,
    );
  }
  if (buttons === undefined) return rule;
  buttons.forEach((list, i) => {
    const stray = list.find(({ cell }) => cell < 1 || cell > cells);
    if (stray)
      throw new Refusal(`--buttons: button ${i + 1} steps cell ${stray.cell}, but expected 1 to ${cells}`);
    const allSteps = list.reduce((sum, { steps }) => sum + Math.abs(steps), 0);
    if (colors === 2 && new Set(list.map(({ cell }) => cell)).size < allSteps)
      throw new Refusal(`--buttons: button ${i + 1} lists a cell twice, but two colours expect each once`);
  });
  if (buttons.flat().every(({ steps }) => steps === 1))
    return { buttons: buttons.map((list) => list.map(({ cell }) => cell - 1)) };
  if (buttons.length * cells > MAX_MATRIX_ENTRIES)
    throw new Refusal(
      `--buttons: with a minus or a repeat, buttons × cells is ${buttons.length * cells}, but the limit is 2^24`,
    );
  const matrix = buttons.map((list) => {
    const row = new Array<number>(cells).fill(0);
    for (const { cell, steps } of list) row[cell - 1] += steps;
    return row;
  });
  return { matrix };
}

function neighboursIn(edges: Lists, cells: number): Lists {
  const lists = Array.from({ length: cells }, (): number[] => []);
  for (const [a, b] of edges) {
    lists[a].push(b);
    lists[b].push(a);
  }
  return lists.map((list, cell) => [...new Set(list)].filter((other) => other !== cell));
}

/** The cells of `--locked`, among buttons of this shape. `first` is the number that the user gives the first. */
export function lockedCells(locked: Lists, shape: Shape, first: number): Cell[] {
  return locked.map((typed) => {
    const cell = typed.map((at) => at - first);
    if (cell.length === shape.length && cell.every((at, axis) => at >= 0 && at < shape[axis])) return cell;
    const range = `${shape.map(() => first)} to ${shape.map((side) => side - 1 + first)}`;
    throw new Refusal(
      `--locked holds ${typed}, but expected ${axisNames(shape, "a button")} from ${range}, with spaces between them`,
    );
  });
}

/** The costs in a file, for buttons of this shape. */
export function costsOf(path: string, shape: Shape, flags: Flags): NestedArray {
  const table = costFile(path, flags);
  return naming(table.name, () => costsFor(table, shape));
}
