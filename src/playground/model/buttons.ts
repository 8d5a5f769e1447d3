// A setup as a puzzle of the library, and what one press does in it.
import { cellName } from "../../display/words.ts";
import type { Board, Cell, Puzzle, PuzzleOptions, Rule, Shape } from "../../index.ts";
import { cellsOf, indexOf, mapped, range, sidesOf } from "./boards.ts";
import { isOwnShapes, isSwitchRule, type OwnShapes, placeName, type Setup, statesOf } from "./setup.ts";
import { hasCosts, hasSwitches, stateName } from "./switches.ts";

/** Each cell is a tile of its own kind, so that the buttons stay cells. */
function asTiles({ buttons }: OwnShapes, { shape }: Board): Rule {
  const cells = cellsOf(shape);
  const [layers, rows, columns] = sidesOf(shape);
  const names = cells.map((_, i) => String.fromCharCode(0x4e00 + i));
  const offsetsOf = (i: number): number[][] =>
    buttons[i].map((reached) => cells[reached].map((at, axis) => at - cells[i][axis]));
  return {
    tiles: range(layers * rows).map((row) => names.slice(row * columns, (row + 1) * columns).join("")),
    legend: Object.fromEntries(names.map((name, i) => [name, { offsets: offsetsOf(i) }])),
  };
}

export function rulesOf(setup: Setup): PuzzleOptions {
  const { start, rule, wrap, colors } = setup;
  if (isSwitchRule(rule)) {
    const { switches, twoWay } = rule;
    return {
      rule: { matrix: switches.map(({ turns }) => turns) },
      colors,
      twoWay,
      costs: hasCosts(setup) ? switches.map(({ cost }) => cost) : undefined,
      locked: switches.flatMap(({ locked }, i) => (locked ? [[i]] : [])),
    };
  }
  if (!isOwnShapes(rule)) return { rule, wrap, colors };
  const locked = cellsOf(start.shape).filter((cell) => start.get(cell) !== null && isLocked(setup, cell));
  return { rule: asTiles(rule, start), colors, locked };
}

/** The shape of a board of presses. */
export function buttonShape({ start: { shape }, rule }: Setup): Shape {
  if (rule === "rows-and-columns") return [shape[0] + shape[1]];
  return isSwitchRule(rule) ? [rule.switches.length] : shape;
}

export function buttonName({ start, rule }: Pick<Setup, "start" | "rule">, button: Cell): string {
  if (rule !== "rows-and-columns")
    return isSwitchRule(rule) ? cellName(button, "switch") : placeName(rule, button);
  const column = button[0] - start.shape[0];
  return column < 0 ? cellName(button, "row") : cellName([column], "column");
}

export function isLocked({ start, rule }: Pick<Setup, "start" | "rule">, button: Cell): boolean {
  if (isSwitchRule(rule)) return rule.switches[button[0]].locked;
  return isOwnShapes(rule) && rule.buttons[indexOf(start.shape, button)].length === 0;
}

/** Why a press is not allowed on `board`, if it is not. */
export function whyNot(setup: Setup, board: Board, button: Cell, direction: number): string | undefined {
  if (button.length > buttonShape(setup).length) return "press an arrow, for its whole row or column";
  const name = buttonName(setup, button);
  if (isLocked(setup, button)) return `${name} is locked`;
  if (setup.onlyLit && !board.get(button)) return `${name} is not lit, so it cannot be pressed`;
  if (!hasSwitches(setup) || !setup.rule.stops) return undefined;
  for (const [dial, turn] of setup.rule.switches[button[0]].turns.entries()) {
    const [value, last] = [board.get([0, dial]), statesOf(setup, dial) - 1];
    const to = Number(value) + direction * turn;
    if (value !== null && (to < 0 || to > last))
      return `${name} would take dial ${dial + 1} past its stop at ${stateName(setup, to < 0 ? 0 : last)}`;
  }
  return undefined;
}

/** `board` after one press. Only a switch has a `direction` of -1. */
export function afterPress(setup: Setup, puzzle: Puzzle, board: Board, button: Cell, direction = 1): Board {
  const { rule } = setup;
  if (!isSwitchRule(rule)) return puzzle.press(board, button);
  return mapped(board, (value, dial) => {
    const states = statesOf(setup, dial);
    const turn = (direction * rule.switches[button[0]].turns[dial]) % states;
    return value === null ? null : (value + turn + states) % states;
  });
}
