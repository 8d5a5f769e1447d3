// The option `symbols`, which lists how each value is written. With it, nothing is inferred.
import { badOption, describe } from "../../base/checks.ts";
import { MAX_COLORS } from "../../base/limits.ts";
import { narrow } from "./lines.ts";

/** Text in the one spelling that symbols are compared in. */
export const plain = (text: string): string => narrow(text).toLowerCase();

export interface Alphabet {
  /** The value of each symbol, in plain spelling. */
  readonly values: ReadonlyMap<string, number>;
  /** Some symbol has several characters, so cells cannot be run together. */
  readonly inWords: boolean;
  /** Every symbol is a number, so a number that is given for a cell is a symbol too. */
  readonly inDigits: boolean;
  /** The symbols as a refusal names them. */
  readonly expected: string;
}

/** Each character of a text, with its emoji style mark. */
export function symbolList(symbols: string | readonly string[]): readonly string[] {
  return typeof symbols === "string" ? (symbols.match(/.[\ufe0e\ufe0f]?/gsu) ?? []) : symbols;
}

export function alphabetOf(symbols: string | readonly string[]): Alphabet {
  const list = symbolList(symbols);
  const fits = Array.isArray(list) && list.length >= 2 && list.length <= MAX_COLORS;
  const spelled = fits ? Array.from(list, (symbol) => (typeof symbol === "string" ? plain(symbol) : "")) : [];
  const values = new Map(spelled.map((symbol, value) => [symbol, value]));
  const isSymbol = (symbol: string): boolean =>
    /^(?!_$|null$)[^\s\p{Cc},;|/[\]"\u3001\u200e\u200f\u202a-\u202e\u2066-\u2069]{1,40}$/u.test(symbol);
  if (!fits || values.size < list.length || !spelled.every(isSymbol)) {
    const expected = `2 to ${MAX_COLORS} symbols that differ in more than case, with no separator, bracket or "_"`;
    throw badOption("symbols", symbols, expected);
  }
  return {
    values,
    inWords: spelled.some((symbol) => [...symbol].length > 1),
    inDigits: spelled.every((symbol) => /^-?\d+$/.test(symbol)),
    expected: `one of ${list.length > 12 ? "`symbols`" : list.map((symbol) => describe(symbol)).join(", ")}`,
  };
}

/** The value of a cell that is given outside text, or NaN if it is no symbol. Other kinds of item pass through. */
export function valueIn({ values, inDigits }: Alphabet, item: unknown): unknown {
  const isSymbol = typeof item === "string" || (inDigits && typeof item === "number");
  return isSymbol ? (values.get(plain(`${item}`)) ?? Number.NaN) : item;
}
