import { diagnose, FlipError, type ShapeClash } from "../../base/errors.ts";
import type { Line } from "./lines.ts";

/** Why some lines do not fit a reading. It is cheap to make, as the reader tries readings that it then drops. */
export class Misfit {
  message: string;
  readonly line: Line;
  /** An offset from the start of `line`. In brackets, it may reach into the lines below. */
  readonly at: number;
  /** The last line of the board that is at fault. Reading goes on below it. */
  last?: Line;
  clash?: ShapeClash;

  constructor(message: string, line: Line, at = line.indent, last?: Line) {
    this.message = message;
    this.line = line;
    this.at = at;
    this.last = last;
  }

  toError(): FlipError {
    let { line, at } = this;
    while (at > line.text.length) {
      const next = line.next() as Line;
      at = Math.max(0, at - line.text.length - 1 - next.above.length);
      line = next;
    }
    const place = {
      line: line.number,
      column: line.text.slice(0, at).replace(/[\udc00-\udfff]/g, "").length + 1,
    };
    const error = new FlipError(
      "BAD_BOARD",
      `line ${place.line}, column ${place.column}: ${this.message}`,
      place,
    );
    return diagnose(error, { reason: this.message, clash: this.clash });
  }
}

/** A refusal because two readings hold, so that a third is not the only one either. */
export class Ambiguity extends Misfit {}

/** What `read` gives, or why it does not fit. An ambiguity is thrown. */
export function attempt<Value>(read: () => Value): Value | Misfit {
  try {
    return read();
  } catch (error) {
    if (error instanceof Misfit && !(error instanceof Ambiguity)) return error;
    throw error;
  }
}
