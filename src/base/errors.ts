/** Why a call was refused. */
export type FlipErrorCode = "BAD_BOARD" | "BAD_OPTION" | "TOO_LARGE" | "UNSUPPORTED" | "NOT_FOUND";

/** @internal Why cells that could be read do not make a board of the right shape. */
export interface ShapeClash {
  readonly kind: "other shape" | "further block" | "line or square" | "boards";
  /** The shape that was expected, or for the last two the one that was found. */
  readonly shape: readonly number[];
}

/** @internal What src/formats/ needs to know about a refused board, so that it never has to read a message. */
export interface Diagnosis {
  /** The message, without the line and the column. */
  readonly reason: string;
  readonly clash?: ShapeClash;
}

/** Every refusal. Its message says what was found and what was expected, and the library stays usable. */
export class FlipError extends Error {
  /** Always `"FlipError"`. */
  override name = "FlipError";
  /** The kind of refusal. */
  code: FlipErrorCode;
  /** For text input, the line at fault, counted from 1. */
  declare line?: number;
  /** For text input, the column at fault, counted from 1. */
  declare column?: number;
  /** @internal */
  declare readonly diagnosis?: Diagnosis;

  /** `place` is where in a text the fault lies. */
  constructor(code: FlipErrorCode, message: string, place?: { line?: number; column?: number }) {
    super(message);
    this.code = code;
    if (place?.line !== undefined) this.line = place.line;
    if (place?.column !== undefined) this.column = place.column;
  }
}

/** @internal Adds to an error's diagnosis. It is not enumerable, so it stays out of users' logs and JSON. */
export function diagnose(error: FlipError, facts: Partial<Diagnosis>): FlipError {
  const value = { reason: error.message, ...error.diagnosis, ...facts };
  return Object.defineProperty(error, "diagnosis", { value, configurable: true });
}
