// Switches and dials. The dials are a board of one row, and each switch turns some of them.

import { MAX_COLORS } from "../../base/limits.ts";
import { shorterWay } from "../../formats/sizes.ts";
import { symbolList } from "../../formats/symbols.ts";
import { quote } from "../../formats/words.ts";
import type { Board } from "../../index.ts";
import { range } from "./boards.ts";
import { isSwitchRule, type Setup, type Switch, type SwitchRule, withColors } from "./setup.ts";

export interface SwitchSetup extends Setup {
  rule: SwitchRule;
}

export const MAX_COST = 1_000_000;
const MAX_NAME_LENGTH = 24;

export const hasSwitches = (setup: Setup): setup is SwitchSetup => isSwitchRule(setup.rule);

export const hasCosts = ({ rule }: Setup): boolean =>
  isSwitchRule(rule) && rule.switches.some(({ cost }) => cost !== 1);

export const switchOf = (turns: readonly number[]): Switch => ({ turns, cost: 1, locked: false });

export const stateName = ({ rule }: SwitchSetup, value: number): string => rule.names?.[value] ?? `${value}`;

/** What a switch does, from the dials before and after one press of it. */
export function turnsBetween(before: readonly number[], after: readonly number[], states: number): number[] {
  return after.map((value, dial) => shorterWay(value - before[dial], states));
}

/** The presses that a solution's `value` stands for. Backward ones are negative. */
export function pressesFor({ rule, colors }: Setup, value: number): number {
  return isSwitchRule(rule) && rule.twoWay ? shorterWay(value, colors) : value;
}

/** The number of presses in a solution, and what they cost. */
export function weigh(setup: SwitchSetup, presses: Board): { count: number; cost: number } {
  let [count, cost] = [0, 0];
  presses.values().forEach((value, i) => {
    const times = Math.abs(pressesFor(setup, value ?? 0));
    count += times;
    cost += times * setup.rule.switches[i].cost;
  });
  return { count, cost };
}

export const withRuleParts = (setup: SwitchSetup, parts: Partial<SwitchRule>): SwitchSetup => ({
  ...setup,
  rule: { ...setup.rule, ...parts },
});

export function withSwitch(setup: SwitchSetup, index: number, parts: Partial<Switch>): SwitchSetup {
  const { switches } = setup.rule;
  return withRuleParts(setup, { switches: switches.with(index, { ...switches[index], ...parts }) });
}

/** A new switch turns nothing. */
export function withSwitchCount(setup: SwitchSetup, count: number): SwitchSetup {
  const idle = switchOf(setup.start.values().map(() => 0));
  return withRuleParts(setup, { switches: range(count).map((i) => setup.rule.switches[i] ?? idle) });
}

export function withoutTurns(setup: SwitchSetup): SwitchSetup {
  const switches = setup.rule.switches.map((each) => ({ ...each, turns: each.turns.map(() => 0) }));
  return withRuleParts(setup, { switches });
}

export const areNames = (names: readonly string[], states: number): boolean =>
  new Set(names).size === states &&
  names.length === states &&
  names.every((name) => name.length <= MAX_NAME_LENGTH && /^[^\s,]+$/.test(name));

/** Symbols as people list them: words with commas or spaces between, or else one character each. */
export function namesIn(text: string): readonly string[] {
  const words = text.match(/[^\s,]+/g) ?? [];
  return words.length === 1 ? symbolList(words[0]) : words;
}

/** The names of the states, if `text` is written in them. */
export function namesFor({ rule }: Setup, text: string): readonly string[] | undefined {
  const names = isSwitchRule(rule) ? rule.names : undefined;
  const words = names ? namesIn(text) : [];
  return words.length > 0 && words.every((word) => word === "_" || names?.includes(word)) ? names : undefined;
}

/** A board as text that `namesFor` and a paste read back: dials are written by the names of their states. */
export function boardText(setup: Setup, board: Board): string {
  if (!hasSwitches(setup) || !setup.rule.names) return board.toString();
  return board
    .values()
    .map((value) => (value === null ? "_" : stateName(setup, value)))
    .join(" ");
}

/** Names the states as `text` lists them, which also says how many there are. */
export function withNames(setup: SwitchSetup, text: string): SwitchSetup {
  const names = namesIn(text);
  if (names.length === 0) return withRuleParts(setup, { names: undefined });
  if (names.length < 2 || names.length > MAX_COLORS || !areNames(names, names.length)) {
    const expected = `2 to ${MAX_COLORS} different names of up to ${MAX_NAME_LENGTH} letters, such as N E S W`;
    throw new Error(`the state names are ${quote(text)}, but expected ${expected}`);
  }
  return withRuleParts(withColors(setup, names.length) as SwitchSetup, { names });
}
