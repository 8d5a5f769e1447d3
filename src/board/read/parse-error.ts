import { diagnose, FlipError, type ShapeClash } from "../../base/errors.ts";
import { BREAK, continuesSymbol, kindAt } from "./characters.ts";

/** A refusal at an offset. Cheap to make, as the reader tries readings that it then drops. */
export class ParseError {
  declare message: string;
  declare readonly at: number;
  /** Where the board that holds the error ends. */
  declare end?: number;
  declare readonly clash?: ShapeClash;

  constructor(message: string, at: number, end?: number, clash?: ShapeClash) {
    this.message = message;
    this.at = at;
    this.end = end;
    this.clash = clash;
  }
}

/** A refusal because two readings hold, so that a third is not the only one either. */
export class Ambiguity extends ParseError {}

/** What `read` gives, or its parse error. An ambiguity is not a failure to read, and is thrown. */
export function attempt<Value>(read: () => Value): Value | ParseError {
  try {
    return read();
  } catch (error) {
    if (error instanceof ParseError && !(error instanceof Ambiguity)) return error;
    throw error;
  }
}

/** The line and the column, both from 1, of an offset. */
export function positionOf(text: string, offset: number): { line: number; column: number } {
  let line = 1;
  let column = 1;
  for (let at = 0; at < offset; at++) {
    if (kindAt(text, at) !== BREAK) {
      if (!continuesSymbol(text.charCodeAt(at))) column++;
    } else if (!text.startsWith("\r\n", at)) {
      line++;
      column = 1;
    }
  }
  return { line, column };
}

export function toFlipError(text: string, { message, at, clash }: ParseError): FlipError {
  const place = positionOf(text, at);
  const error = new FlipError("BAD_BOARD", `line ${place.line}, column ${place.column}: ${message}`, place);
  return diagnose(error, { reason: message, clash });
}
