// A game as the fragment of an address. People keep links: docs/playground.md gives the format, and
// each version must open in every later release.

import { MAX_COLORS } from "../../base/limits.ts";
import { sizeOf } from "../../display/sizes.ts";
import type { Board, Shape } from "../../index.ts";
import { boardOf, checkFits, firstCell, type Value } from "./boards.ts";
import { buttonShape } from "./buttons.ts";
import { type Game, startGame } from "./game.ts";
import { Fields } from "./link-fields.ts";
import { readRule, ruleFields, versionFor } from "./link-rule.ts";
import { type Change, open } from "./session.ts";
import { GOAL_LABELS, type GoalName, isInOrder } from "./setup.ts";
import { hasSwitches, weigh } from "./switches.ts";

/** The keys that each version adds. */
const KEYS = [
  ["v", "size", "colors", "rule", "wrap", "goal", "pressed", "moves", "par", "board"],
  ["reach", "turns", "costs", "locked", "twoway", "names"],
  ["stops", "states", "onlylit", "now"],
];
/** Shorter runs are spelt out, which keeps a small board readable. */
const MIN_RUN = 8;
/** A link that passes through several programs can be encoded by each. */
const MAX_ENCODINGS = 3;
/** Every browser takes an address of this length. */
export const MAX_LINK_LENGTH = 60_000;

function symbolOf(value: Value): string {
  if (value === null) return "h";
  return value < 10 ? String(value) : `v${String(value).padStart(3, "0")}`;
}

function writeCells(board: Board): string {
  const values = board.values();
  let text = "";
  for (let from = 0, to = 1; from < values.length; from = to++) {
    while (values[to] === values[from]) to++;
    const symbol = symbolOf(values[from]);
    text += to - from < MIN_RUN ? symbol.repeat(to - from) : `r${to - from}x${symbol}`;
  }
  return text;
}

export function writeLink({ setup, board, pressed, moves, par = 0 }: Game): string {
  const { start, rule, wrap, colors, goal, onlyLit = false } = setup;
  const [v, inOrder] = [versionFor(setup), isInOrder(setup)];
  // The board comes last and has a known length, so a link that was cut short is never another puzzle.
  const fields = {
    v,
    size: start.shape.join("x"),
    colors: colors > 2 && colors,
    ...ruleFields(rule, v),
    wrap: wrap && 1,
    onlylit: onlyLit && 1,
    goal: typeof goal === "string" ? goal : writeCells(goal),
    pressed: !inOrder && firstCell(pressed) !== undefined && writeCells(pressed),
    now: inOrder && moves > 0 && writeCells(board),
    moves: moves > 0 && (inOrder || moves !== weigh(setup, pressed).count) && moves,
    par: par > 0 && par,
    board: writeCells(start),
  };
  return Object.entries(fields)
    .flatMap(([key, value]) => (value === false ? [] : [`${key}=${value}`]))
    .join("&");
}

const cutShort = (where: string): Error =>
  new Error(`it was cut short, and ends ${where}. Copy the whole of it, or ask for it again`);

/** A fragment without what mail and chat do to it: percent-encoding, tracking, and the punctuation around it. */
export function unwrapped(fragment: string): string {
  let text = fragment;
  // Only a link that was encoded whole is decoded whole, since the name of a state may hold an encoded &.
  for (let layers = 0; layers < MAX_ENCODINGS && !/^v=\d+&/.test(text); layers++) text = decoded(text);
  text = text
    .replaceAll("&amp;", "&")
    .replace(/(&board=[^&?]*)\?.*/, "$1")
    .replace(/&(utm_\w*|[a-z]{1,4}clid)=[^&]*/g, "");
  // The board comes last, and has only letters and digits.
  const last = text.lastIndexOf("&") + 1;
  const tail = [...decoded(text.slice(last))];
  while (tail.length > 0 && /[\p{P}\s>`]/u.test(tail[tail.length - 1])) tail.pop();
  return text.slice(0, last) + tail.join("");
}

/** Decodes all that is whole, where `decodeURIComponent` would throw for a cut in the middle of a character. */
const decoded = (text: string): string =>
  new URLSearchParams(`=${text.replaceAll("&", "%26")}`).get("") ?? "";

function readCells(fields: Fields, key: string, shape: Shape, colors: number): Board {
  const [text, size] = [fields.get(key), sizeOf(shape)];
  const names = key === "goal" ? `${Object.keys(GOAL_LABELS).join(", ")} or ` : "";
  const refusal = fields.wrong(key, `${names}${size} cells with values below ${colors}`);
  const values: Value[] = [];
  let read = 0;
  for (const [token, run = "1", symbol] of (text ?? "").matchAll(/(?:r(\d+)x)?(\d|h|v\d{3})/gy)) {
    const value = symbol === "h" ? null : Number(symbol.replace("v", ""));
    if (values.length + Number(run) > size || (value ?? 0) >= colors) throw refusal;
    for (let left = Number(run); left > 0; left--) values.push(value);
    read += token.length;
  }
  if (key === "board" && values.length < size && /^(r\d*x?)?(v\d{0,2})?$/.test(text?.slice(read) ?? "")) {
    throw cutShort(`after ${values.length} of its ${size} cells`);
  }
  if (read !== text?.length || values.length !== size) throw refusal;
  return boardOf(shape, values);
}

/** The game in a fragment. Throws an error whose message follows “This link cannot be opened:”. */
export function readLink(fragment: string): Game {
  const text = unwrapped(fragment);
  const fields = new Fields(text);
  if (text === "v" || text === "v=") throw cutShort("before its board");
  const version = Number(fields.read("v", /^[123]$/, "1, 2 or 3; a higher version needs a newer flipsolve"));
  if (!fields.has("board")) throw cutShort("before its board");
  const keys = KEYS.slice(0, version).flat();
  for (const key of fields.keys()) {
    if (!keys.includes(key) || fields.getAll(key).length > 1) {
      throw fields.wrong("field", `${keys.join(", ")}, once each`, key);
    }
  }
  const size = fields.read("size", /^[1-9]\d{0,8}(x[1-9]\d{0,8}){1,2}$/, "a size such as 5x5 or 3x7x7");
  const shape = checkFits(size.split("x").map(Number));
  const colors = Number(fields.read("colors", /^\d+$/, "a number", "2"));
  if (colors < 2 || colors > MAX_COLORS) throw fields.wrong("colors", `2 to ${MAX_COLORS}`);
  const cells = (key: string, sides = shape): Board => readCells(fields, key, sides, colors);
  const goal = fields.get("goal") ?? "";
  const setup = {
    start: cells("board"),
    rule: readRule(fields, version, shape, colors),
    wrap: fields.flag("wrap"),
    onlyLit: fields.flag("onlylit") || undefined,
    colors,
    goal: Object.hasOwn(GOAL_LABELS, goal) ? (goal as GoalName) : cells("goal"),
  };
  // Counts of presses do not tell where dials of several sizes stand, nor whether the presses were allowed.
  const stray = isInOrder(setup) ? "pressed" : "now";
  if (fields.has(stray)) throw fields.wrong(stray, "none with this puzzle");
  const game = startGame(setup, fields.has("pressed") ? cells("pressed", buttonShape(setup)) : undefined);
  const moves = Number(fields.read("moves", /^\d{1,15}$/, "a number", String(game.moves)));
  // The presses that `pressed` leaves out are those that took a cell full circle, or there and back.
  const period = isInOrder(setup) || (hasSwitches(setup) && setup.rule.twoWay) ? 1 : colors;
  if (moves < game.moves || (moves - game.moves) % period !== 0) {
    throw fields.wrong("moves", `the ${game.moves} of “pressed” plus a multiple of ${period}`);
  }
  const par = fields.has("par")
    ? Number(fields.read("par", /^[1-9]\d{0,14}$/, "a number from 1"))
    : undefined;
  const { board, won } = fields.has("now") ? startGame({ ...setup, start: cells("now") }) : game;
  return { ...game, board, won, moves, par };
}

/** Opens the game in a fragment, if there is one. */
export function follow(fragment: string): Change {
  return (session) => {
    try {
      return fragment === "" ? session : open(readLink(fragment))(session);
    } catch (error) {
      throw new Error(`This link cannot be opened: ${(error as Error).message}`);
    }
  };
}
