import { FlipError } from "../index.ts";

/** Bad input or usage: the command prints the message on one line and exits with 2. */
export class Refusal extends Error {}

const FLAG_FOR: Record<string, string> = {
  shape: "--size",
  on: "--on",
  colors: "--colors",
  timeLimit: "--time-limit",
  "Board.parseAll": "flipsolve --each",
};

/** A message of the library, with flags in place of its options. */
export function inCommandWords(message: string): string {
  return message.replace(/`(shape|on|colors|timeLimit|Board\.parseAll)`/g, (_, name) => FLAG_FOR[name]);
}

/** A library error about text from `file`, as `file:line:column: message`. */
export function inFile(file: string, error: FlipError, linesAbove = 0): Refusal {
  const message = inCommandWords(error.message.replace(/^line \d+, column \d+: /, ""));
  const place = error.line === undefined ? "" : `:${error.line + linesAbove}:${error.column}`;
  return new Refusal(`${file}${place}: ${message}`);
}

/** Runs `read`, and has its library errors name `file`. */
export function naming<Value>(file: string, read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    throw error instanceof FlipError ? inFile(file, error) : error;
  }
}

export function quote(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);
}

/** Refuses a word that is not among `known`, suggesting the nearest or else listing them all. */
export function unknown(kind: string, word: string, known: readonly string[]): Refusal {
  const near = nearest(word, known);
  const advice = near === undefined ? `expected one of ${known.join(", ")}` : `did you mean ${near}?`;
  return new Refusal(`unknown ${kind} ${quote(word)}; ${advice}`);
}

/** The name that `word` is most likely a slip for, or the start of. */
export function nearest(word: string, known: readonly string[]): string | undefined {
  const typed = word.slice(0, 40).toLowerCase();
  const letters = typed.replace(/^-+/, "").length;
  const [best] = known
    .map((name) => ({ name, slips: slipsBetween(typed, name.toLowerCase()) }))
    .sort((a, b) => a.slips - b.slips);
  if (best.slips <= (letters > 4 ? 2 : 1)) return best.name;
  return letters > 2 ? known.find((name) => name.startsWith(typed)) : undefined;
}

/** The fewest letters to add, drop, change or swap with a neighbour. */
function slipsBetween(a: string, b: string): number {
  const table = Array.from({ length: a.length + 1 }, (_, i) => [i]);
  for (let j = 1; j <= b.length; j++) {
    table[0][j] = j;
    for (let i = 1; i <= a.length; i++) {
      const changed = table[i - 1][j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1);
      const swapped = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? table[i - 2][j - 2] + 1 : changed;
      table[i][j] = Math.min(table[i - 1][j] + 1, table[i][j - 1] + 1, changed, swapped);
    }
  }
  return table[a.length][b.length];
}

const FILE_TROUBLES: Record<string, string> = {
  ENOENT: "no such file or directory",
  EISDIR: "is a directory, not a file",
  ENOTDIR: "part of this path is not a directory",
  EACCES: "permission denied",
  ENOSPC: "no space left on the device",
};

export function fileTrouble(file: string, error: unknown): Refusal {
  const { code = "", message } = error as NodeJS.ErrnoException;
  return new Refusal(`${file}: ${FILE_TROUBLES[code] ?? message}`);
}
