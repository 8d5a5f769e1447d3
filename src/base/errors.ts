/** Why a call was refused. */
export type FlipErrorCode = "BAD_BOARD" | "BAD_OPTION" | "TOO_LARGE" | "UNSUPPORTED" | "NOT_FOUND";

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

  /** `place` is where in a text the fault lies. */
  constructor(code: FlipErrorCode, message: string, place?: { line?: number; column?: number }) {
    super(message);
    this.code = code;
    if (place?.line !== undefined) this.line = place.line;
    if (place?.column !== undefined) this.column = place.column;
  }
}
