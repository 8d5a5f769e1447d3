import { FlipError } from "../../errors.ts";
import { BREAK, continuesSymbol, kindAt } from "./characters.ts";

/** A refusal at an offset. Cheap to make, as the reader tries readings that it then drops. */
export class Fault {
  declare message: string;
  declare readonly at: number;
  /** Where the board that holds the fault ends. */
  declare end?: number;

  constructor(message: string, at: number, end?: number) {
    this.message = message;
    this.at = at;
    this.end = end;
  }
}

/** A refusal because two readings hold, so that a third is not the only one either. */
export class Doubt extends Fault {}

/** What `read` gives, or its fault. A doubt is not a failure to read, and is thrown. */
export function attempt<Value>(read: () => Value): Value | Fault {
  try {
    return read();
  } catch (fault) {
    if (fault instanceof Fault && !(fault instanceof Doubt)) return fault;
    throw fault;
  }
}

/** The line and the column, both from 1, of an offset. */
export function placeOf(text: string, offset: number): { line: number; column: number } {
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

export function errorOf(text: string, fault: Fault): FlipError {
  const place = placeOf(text, fault.at);
  return new FlipError("BAD_BOARD", `line ${place.line}, column ${place.column}: ${fault.message}`, place);
}
