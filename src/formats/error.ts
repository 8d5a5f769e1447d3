import { reasonOf } from "../board/read/lines.ts";
import { FlipError } from "../index.ts";

/**
 * Why a text was refused. The command and the page each word it in their own way, so the message has no place
 * in it, and it names options as the library does, in backticks.
 */
export class FormatError extends Error {
  /** Counted from 1. */
  declare line?: number;
  declare column?: number;
  /** It is about the whole text, not one board of it, so nothing more is read. */
  declare isFinal?: boolean;

  constructor(message: string, line?: number, column?: number) {
    super(message);
    Object.assign(this, { line, column });
  }

  static from(error: FlipError): FormatError {
    return new FormatError(reasonOf(error), error.line, error.column);
  }
}

export const finalError = (message: string, line?: number): FormatError =>
  Object.assign(new FormatError(message, line), { isFinal: true });

/** What `read` gives, or its refusal. `line` is the line to blame. */
export function orError<Value>(read: () => Value, line?: number): Value | FormatError {
  try {
    return read();
  } catch (thrown) {
    const error = thrown instanceof FlipError ? FormatError.from(thrown) : thrown;
    if (!(error instanceof FormatError)) throw error;
    error.line = line ?? error.line;
    return error;
  }
}
