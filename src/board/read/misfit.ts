import { diagnose, FlipError, type ShapeClash } from "../../base/errors.ts";
import type { Line } from "./lines.ts";

/** Why some lines do not fit a reading. It is cheap to make, as the reader tries readings that it then drops. */
export class Misfit {
  declare message: string;
  declare readonly line: Line;
  /** An offset from the start of `line`. In brackets, it may reach into the lines below. */
  declare readonly at: number;
  /** The last line of the board that is at fault. Reading goes on below it. */
  declare last?: Line;
  declare readonly clash?: ShapeClash;

  constructor(message: string, line: Line, last?: Line, at = line.indent, clash?: ShapeClash) {
    Object.assign(this, { message, line, last, at, clash });
  }
}

/** A refusal because two readings hold, so that a third is not the only one either. */
export class Ambiguity extends Misfit {}

export const misfitAt = (line: Line, at: number | undefined, message: string): Misfit =>
  new Misfit(message, line, undefined, at);

export function errorOf({ message, line, at, clash }: Misfit): FlipError {
  while (at > line.text.length) {
    const next = line.next() as Line;
    [line, at] = [next, Math.max(0, at - line.text.length - 1 - next.above.length)];
  }
  const column = line.text.slice(0, at).replace(/[\udc00-\udfff]/g, "").length + 1;
  const place = { line: line.number, column };
  const error = new FlipError("BAD_BOARD", `line ${line.number}, column ${column}: ${message}`, place);
  return diagnose(error, { reason: message, clash });
}

/** What `read` gives, or why it does not fit. An ambiguity is thrown. */
export function attempt<Value>(read: () => Value): Value | Misfit {
  try {
    return read();
  } catch (error) {
    if (error instanceof Misfit && !(error instanceof Ambiguity)) return error;
    throw error;
  }
}
