import { FlipError } from "../../errors.ts";
import { BREAK, continuesSymbol, kindAt } from "./characters.ts";

/** A refusal at an offset. Cheap to make, as the reader tries readings that it then drops. */
export class Fault {
  readonly message: string;
  readonly at: number;
  /** Where the board that holds the fault ends. */
  end?: number;

  constructor(message: string, at: number) {
    this.message = message;
    this.at = at;
  }
}

/** A refusal because two readings hold, so that a third is not the only one either. */
export class Doubt extends Fault {}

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

export function errorOf(text: string, fault: Fault, suffix = ""): FlipError {
  const place = placeOf(text, fault.at);
  const message = `line ${place.line}, column ${place.column}: ${fault.message}${suffix}`;
  return new FlipError("BAD_BOARD", message, place);
}
