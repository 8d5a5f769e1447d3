// Switches and dials. The dials are a board of one row, and each switch turns some of them.

import { MAX_COLORS } from "../../base/limits.ts";
import { shorterWay, totalOf } from "../../display/sizes.ts";
import { symbolList } from "../../display/symbols.ts";
import { quote } from "../../display/words.ts";
import type { Board } from "../../index.ts";
import { range } from "./boards.ts";
import type { Setup, Switch, SwitchRule } from "./setup.ts";
import { clamped, isInOrder, isSwitchRule, statesOf, withColors } from "./setup.ts";

export interface SwitchSetup extends Setup {
  rule: SwitchRule;
}

export const MAX_COST = 1_000_000;
const MAX_NAME_LENGTH = 24;

export const hasSwitches = (setup: Setup): setup is SwitchSetup => isSwitchRule(setup.rule);

/** The search for a sequence counts presses alone, so costs rest while the order matters. */
export const hasCosts = (setup: Setup): boolean =>
  hasSwitches(setup) && !isInOrder(setup) && setup.rule.switches.some(({ cost }) => cost !== 1);

export const switchOf = (turns: readonly number[]): Switch => ({ turns, cost: 1, locked: false });

export const stateName = ({ rule }: SwitchSetup, value: number): string => rule.names?.[value] ?? `${value}`;

/** Turns as people count them: the shorter way round, unless the dials have stops. */
export const asSteps = (setup: SwitchSetup, turns: readonly number[]): readonly number[] =>
  setup.rule.stops ? turns : turns.map((turn, dial) => shorterWay(turn, statesOf(setup, dial)));

export const signed = (steps: number): string => (steps < 0 ? `−${-steps}` : `+${steps}`);

/** Such as `turns 1, 3 (−1)`. */
export function effectOf(setup: SwitchSetup, turns: readonly number[]): string {
  const dials = asSteps(setup, turns).flatMap((steps, dial) =>
    steps === 0 ? [] : `${dial + 1}${steps === 1 ? "" : ` (${signed(steps)})`}`,
  );
  return `turns ${dials.join(", ") || "nothing"}`;
}

/** The presses that a solution's `value` stands for. Backward ones are negative. */
export function pressesFor({ rule, colors }: Setup, value: number): number {
  return isSwitchRule(rule) && rule.twoWay ? shorterWay(value, colors) : value;
}

/** The fewest presses that add up to `presses`, and what they cost if they are of switches. */
export function weigh(setup: Setup, presses: Board): { count: number; cost?: number } {
  if (!hasSwitches(setup)) return { count: totalOf(presses) };
  const times = presses.values().map((value) => Math.abs(pressesFor(setup, Number(value))));
  const cost = times.reduce((sum, each, i) => sum + each * setup.rule.switches[i].cost, 0);
  return { count: times.reduce((sum, each) => sum + each), cost };
}

export const withRuleParts = (setup: SwitchSetup, parts: Partial<SwitchRule>): SwitchSetup => ({
  ...setup,
  rule: { ...setup.rule, ...parts },
});

export function withSwitch(setup: SwitchSetup, index: number, parts: Partial<Switch>): SwitchSetup {
  const { switches } = setup.rule;
  return withRuleParts(setup, { switches: switches.with(index, { ...switches[index], ...parts }) });
}

/** Gives each dial its own number of states. One that is not listed keeps its number. */
export function withSizes(setup: SwitchSetup, listed: readonly number[]): Setup {
  const sizes = setup.start.values().map((_, dial) => listed[dial] ?? statesOf(setup, dial));
  const widest = withColors(withRuleParts(setup, { sizes: undefined }), Math.max(...sizes)) as SwitchSetup;
  return new Set(sizes).size > 1 ? clamped(withRuleParts(widest, { sizes })) : widest;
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
  names.every((name) => name.length <= MAX_NAME_LENGTH && /^[^\s,]+( [^\s,]+)*$/.test(name));

/** Symbols as people list them: with commas between, or else with spaces, or else one character each. */
export function namesIn(text: string): readonly string[] {
  const parts = text
    .split(/[,，]/)
    .map((part) => part.trim().replace(/\s+/g, " "))
    .filter(Boolean);
  const words = parts.length === 1 ? parts[0].split(" ") : parts;
  return words.length === 1 ? symbolList(words[0]) : words;
}

export const haveSpaces = (names: readonly string[] = []): boolean =>
  names.some((name) => name.includes(" "));

/** Names as `namesIn` reads them back. */
export const listOf = (names: readonly string[], among = names): string =>
  names.join(haveSpaces(among) ? ", " : " ");

/** The library parts cells at spaces, so those within `names` become dots. */
export function unspaced(text: string, names: readonly string[]): string {
  const longestFirst = names.toSorted((a, b) => b.length - a.length);
  return longestFirst.reduce((rest, name) => rest.replaceAll(name, () => name.replaceAll(" ", "·")), text);
}

/** The names of the states, if `text` is written in them. */
export function namesFor({ rule }: Setup, text: string): readonly string[] | undefined {
  const names = isSwitchRule(rule) ? rule.names : undefined;
  if (!names) return undefined;
  const words = namesIn(unspaced(text, names).replaceAll(",", " ")).map((word) => word.replaceAll("·", " "));
  return words.length > 0 && words.every((word) => word === "_" || names.includes(word)) ? names : undefined;
}

/** A board as text that `namesFor` and a paste read back: dials are written by the names of their states. */
export function boardText(setup: Setup, board: Board): string {
  if (!hasSwitches(setup) || !setup.rule.names) return board.toString();
  const words = board.values().map((value) => (value === null ? "_" : stateName(setup, value)));
  return listOf(words, setup.rule.names);
}

/** Names the states as `text` lists them, as far as there are `states`. */
export function withNames(setup: SwitchSetup, text: string, states = setup.colors): Setup {
  const names = namesIn(text);
  if (names.length === 0) return withRuleParts(setup, { names: undefined });
  if (names.length < 2 || names.length > MAX_COLORS || !areNames(names, names.length)) {
    const expected = `2 to ${MAX_COLORS} different names of up to ${MAX_NAME_LENGTH} letters, such as N E S W, or red, light blue`;
    throw new Error(`the state names are ${quote(text)}, but expected ${expected}`);
  }
  return withColors(withRuleParts(setup, { names }), states);
}
