import { unknownWord } from "../display/spelling.ts";
import { withOptionNames } from "../display/words.ts";
import { FormatError, orError } from "../formats/error.ts";

/** Bad input or usage: the command prints the message on one line and exits with 2. */
export class Refusal extends Error {}

const FLAG_NAMES = new Map([
  ["shape", "--size"],
  ["on", "--on"],
  ["colors", "--colors"],
  ["symbols", "--symbols"],
  ["rule", "--rule"],
  ["staggered", "--rule hex or --rule cross"],
  ["header", "--header or --no-header"],
  ["from", "--from 0 or --from 1"],
  ["keys", "--keys"],
  ["encoding", "--encoding"],
  ["twoWay", "--two-way"],
  ["timeLimit", "--time-limit"],
  ["Board.parseAll", "flipsolve --each"],
]);

/** A message of the library, with flags in place of its options. */
export function inCommandWords(message: string): string {
  return withOptionNames(message, FLAG_NAMES);
}

/** An error in the text of `file`, as `file:line:column: message`. */
export function inFile(file: string, { line, column, message }: FormatError): Refusal {
  return new Refusal(`${[file, line, column].filter(Boolean).join(":")}: ${inCommandWords(message)}`);
}

/** Runs `read`, and has its errors name `file`. */
export function naming<Value>(file: string, read: () => Value): Value {
  const outcome = orError(read);
  if (outcome instanceof FormatError) throw inFile(file, outcome);
  return outcome;
}

export function unknown(kind: string, word: string, known: readonly string[]): Refusal {
  return new Refusal(unknownWord(kind, word, known));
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
