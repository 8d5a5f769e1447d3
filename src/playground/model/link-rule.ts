// The rule in a link, which is most of what the versions differ in.
import { sizeOf } from "../../display/sizes.ts";
import type { Lists, Shape } from "../../index.ts";
import type { Fields } from "./link-fields.ts";
import {
  isInOrder,
  isOwnShapes,
  isSwitchRule,
  isWithinReach,
  MAX_DIALS,
  MAX_OWN_SHAPES,
  type OwnShapes,
  RULE_LABELS,
  type RuleName,
  type Setup,
  type SwitchRule,
} from "./setup.ts";
import { areNames, haveSpaces, MAX_COST } from "./switches.ts";

const SWITCH_KEYS = ["turns", "costs", "locked", "twoway", "names", "stops", "states"];
const FIRST_VERSIONS: Partial<Record<RuleName, number>> = { hex: 2, cube: 2, "rows-and-columns": 3 };

/** The lowest version that holds `setup`, so that a link opens in the earliest release that can play it. */
export function versionFor(setup: Setup): number {
  const { rule } = setup;
  if (isInOrder(setup) || (isSwitchRule(rule) && haveSpaces(rule.names))) return 3;
  return typeof rule === "string" ? (FIRST_VERSIONS[rule] ?? 1) : "offsets" in rule ? 1 : 2;
}

const betweenNames = (version: number): string => (version > 2 ? "," : " ");

const writeLists = (lists: Lists): string => lists.map((list) => list.join(".")).join("_");

const listsIn = (text: string): number[][] =>
  text.split("_").map((list) => (list === "" ? [] : list.split(".").map(Number)));

/** A field that is false is left out. */
export function ruleFields(rule: Setup["rule"], version: number): Record<string, string | false> {
  if (typeof rule === "string") return { rule };
  if (isOwnShapes(rule)) return { rule: "own", reach: writeLists(rule.buttons) };
  if (!isSwitchRule(rule)) return { rule: `at${writeLists(rule.offsets)}` };
  const { switches, twoWay, names, stops = false, sizes } = rule;
  return {
    rule: "switches",
    turns: writeLists(switches.map(({ turns }) => turns)),
    costs: switches.some(({ cost }) => cost !== 1) && switches.map(({ cost }) => cost).join("."),
    locked: switches.some(({ locked }) => locked) && switches.map(({ locked }) => Number(locked)).join(""),
    twoway: twoWay && "1",
    stops: stops && "1",
    states: sizes?.join(".") ?? false,
    names:
      names !== undefined && `${new URLSearchParams({ "": names.join(betweenNames(version)) })}`.slice(1),
  };
}

export function readRule(fields: Fields, version: number, shape: Shape, colors: number): Setup["rule"] {
  const text = fields.get("rule") ?? "";
  const ownKeys = text === "switches" ? SWITCH_KEYS : text === "own" ? ["reach"] : [];
  const stray = ["reach", ...SWITCH_KEYS].find((key) => fields.has(key) && !ownKeys.includes(key));
  if (stray) throw fields.wrong(stray, "none with this rule");
  if (version > 1 && ownKeys.length > 0) {
    fields.read("wrap", /^0$/, "none with this rule", "0");
    return text === "own"
      ? readOwnShapes(fields, sizeOf(shape))
      : readSwitches(fields, version, shape, colors);
  }
  const names = (Object.keys(RULE_LABELS) as RuleName[]).filter(
    (name) => (FIRST_VERSIONS[name] ?? 1) <= version,
  );
  if (names.includes(text as RuleName)) return text as RuleName;
  const offsets = text === "at" ? [] : listsIn(text.slice(2));
  const isNear = (offset: number[]): boolean => offset.length === shape.length && isWithinReach(offset);
  if (/^at(-?\d([._]-?\d)*)?$/.test(text) && offsets.every(isNear)) return { offsets };
  throw fields.wrong("rule", `${names.join(", ")} or a drawn rule`);
}

/** Lists of whole numbers, which must suit `fits`. */
function readLists(fields: Fields, key: string, expected: string, fits: (lists: Lists) => boolean): Lists {
  const text = fields.read(key, /^[-\d._]*$/, expected);
  const lists = listsIn(text);
  if (writeLists(lists) !== text || !fits(lists)) throw fields.wrong(key, expected);
  return lists;
}

function readOwnShapes(fields: Fields, cells: number): OwnShapes {
  if (cells > MAX_OWN_SHAPES) throw fields.wrong("size", `up to ${MAX_OWN_SHAPES} cells with this rule`);
  const isRising = (list: readonly number[]): boolean =>
    list.every((cell, i) => cell > (list[i - 1] ?? -1) && cell < cells);
  const expected = `${cells} rising lists of cells below ${cells}`;
  return {
    buttons: readLists(fields, "reach", expected, (lists) => lists.length === cells && lists.every(isRising)),
  };
}

function readSwitches(fields: Fields, version: number, shape: Shape, states: number): SwitchRule {
  const [rows, dials] = shape;
  if (shape.length !== 2 || rows !== 1 || dials > MAX_DIALS) {
    throw fields.wrong("size", `1x1 to 1x${MAX_DIALS} with switches`);
  }
  const isSwitch = (list: readonly number[]): boolean =>
    list.length === dials && list.every(Number.isSafeInteger);
  const turns = readLists(
    fields,
    "turns",
    `1 to ${MAX_DIALS} lists of ${dials} numbers`,
    (lists) => lists.length <= MAX_DIALS && lists.every(isSwitch),
  );
  const count = turns.length;
  function numbers(key: string, length: number, least: number, most: number): Lists[0] | undefined {
    const fits = ([list, other]: Lists): boolean =>
      !other && list.length === length && list.every((each) => each >= least && each <= most);
    return fields.has(key)
      ? readLists(fields, key, `${length} numbers from ${least} to ${most}`, fits)[0]
      : undefined;
  }
  const costs = numbers("costs", count, 0, MAX_COST);
  const flags = new RegExp(`^[01]{${count}}$`);
  const locked = fields.read("locked", flags, `a 0 or 1 for each of ${count} switches`, "0".repeat(count));
  const names = fields.get("names")?.split(betweenNames(version));
  if (names && !areNames(names, states)) throw fields.wrong("names", `${states} different names`);
  return {
    switches: turns.map((list, i) => ({ turns: list, cost: costs?.[i] ?? 1, locked: locked[i] === "1" })),
    twoWay: fields.flag("twoway"),
    stops: fields.flag("stops") || undefined,
    sizes: numbers("states", dials, 2, states),
    names,
  };
}
