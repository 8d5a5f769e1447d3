// What the cells of a board mean: numbers, the user's `symbols`, or a pair of symbols of which one is lit.
import { describe } from "../../base/checks.ts";
import { MAX_COLORS } from "../../base/limits.ts";
import type { Cells, Token } from "./cells.ts";
import { refusal } from "./lines.ts";
import { colorsNeeded, type Reading } from "./reading.ts";

const BLANK = ["0", ".", "-", "·", "w", "○", "□", "⬜", "白", "灭", "off", "false"];
const LIT = ["1", "b", "#", "*", "x", "●", "■", "⬛", "黑", "亮", "on", "true"];
/** No value is as high. */
export const HOLE = 255;

export const isBlank = (symbol: string): boolean => BLANK.includes(symbol);
export const isKnown = (symbol: string): boolean => isBlank(symbol) || LIT.includes(symbol);
const names = (symbols: readonly string[]): string => symbols.map((each) => describe(each)).join(" and ");
const isHole = ({ text }: Token): boolean => text === "_" || text === "null";
type Refuse = (token: Token, why: string) => Error;

/** The value of each token of `cells`, and the symbols of a board that is not written in numbers. */
export function meaningOf(cells: Cells, reading: Reading): { values: number[]; symbols: string[] } {
  const { on, alphabet, colors = MAX_COLORS } = reading;
  const refuse: Refuse = ({ at }, why) => refusal(cells.span, why, at);
  const tokens = cells.tokens.filter((token) => !isHole(token));
  const texts = tokens.map(({ text }) => text);
  const by = (meaning: (text: string) => number): number[] =>
    cells.tokens.map((token) => (isHole(token) ? HOLE : meaning(token.text)));
  if (alphabet) {
    const stray = tokens.find(({ text }) => !alphabet.values.has(text));
    const { values, expected } = alphabet;
    if (stray)
      throw refuse(stray, `found ${describe(stray.text)}, but expected ${expected}, or "_" for a hole`);
    return { values: by((text) => values.get(text) as number), symbols: [...values.keys()] };
  }
  if (texts.every((text) => /^\d+$/.test(text)) && !/^\d$/.test(on ?? "")) {
    const high = tokens.find(({ text }) => +text >= colors);
    if (high) throw refuse(high, colorsNeeded(+high.text, texts.map(Number), colors));
    return { values: by(Number), symbols: [] };
  }
  checkPair(tokens, cells, refuse, on);
  const lit = litSymbol(tokens, refuse, on);
  const gap = cells.tokens.find(({ text }) => text === "_");
  if (gap && texts.length === 1 && /\D/.test(texts[0])) {
    const ways = `off (write a blank such as ".") or a hole (write the board in digits)`;
    throw refuse(gap, `found "_" beside ${names(texts)} alone, where it may mean ${ways}`);
  }
  return { values: by((text) => +(text === lit)), symbols: texts };
}

/** Refuses what is no symbol, and a third symbol. */
function checkPair(tokens: readonly Token[], cells: Cells, refuse: Refuse, on?: string): void {
  // What another notation or a wrong encoding leaves behind: numbers, quotes, brackets, and whatever needs escaping.
  const debris = tokens.find(
    ({ text }) => text !== on && /^"\d\d+"$|[\\'`()[\]{}\ufffd]/.test(describe(text)),
  );
  if (debris) throw refuse(debris, `found ${describe(debris.text)}, but expected a digit or a symbol`);
  if (tokens.length < 3) return;
  // The slip is taken to be the rarest symbol.
  const counts = cells.tokens.map(({ text }) => +isKnown(text) / 2);
  for (const code of cells.codes.subarray(0, cells.count)) counts[code]++;
  const countOf = (token: Token): number => counts[cells.tokens.indexOf(token)];
  const [first, second, ...strays] = tokens.toSorted((a, b) => countOf(b) - countOf(a));
  const stray = strays.find(({ text }) => /\D/.test(text)) ?? strays[0];
  const pair = [first.text, second.text].sort();
  const advice = pair.every(isKnown) ? "" : "; for more than two colours, list them in `symbols`";
  throw refuse(
    stray,
    `found ${describe(stray.text)}, but this board is written with ${names(pair)}${advice}`,
  );
}

/** Which of one or two symbols means lit, if any does. */
function litSymbol(tokens: readonly Token[], refuse: Refuse, on?: string): string | undefined {
  const symbols = tokens.map(({ text }) => text);
  if (symbols.length === 0 || (on !== undefined && symbols.includes(on))) return on;
  const found = `found ${names(symbols)}`;
  const digit = tokens.find(({ text }) => /^[2-9]$/.test(text));
  if (digit && symbols.length > 1) {
    const ways = "a value (write digits only) or lit (name it with `on`)";
    throw refuse(digit, `${found}, where ${digit.text} may be ${ways}`);
  }
  if (on !== undefined) {
    if (symbols.length === 1 && mayBeOff(symbols[0], on)) return undefined;
    throw refuse(tokens[0], `${found}, but \`on\` is ${describe(on)}`);
  }
  const marks = symbols.filter((symbol) => !BLANK.includes(symbol));
  if (symbols.length === 2 ? marks.length === 1 : marks.every(isKnown)) return marks[0];
  const ways = symbols.length === 2 ? "either of which may be lit" : "which may be lit or off";
  throw refuse(tokens[0], `${found}, ${ways}; name the lit symbol with \`on\``);
}

/** Whether a board's only symbol makes a pair with `on`. If not, `on` is more likely wrong than the board solved. */
function mayBeOff(symbol: string, on: string): boolean {
  if (LIT.includes(symbol)) return BLANK.includes(on) || (on === "o" && "x#*".includes(symbol));
  return BLANK.includes(symbol) || !/^\d$/.test(on);
}
