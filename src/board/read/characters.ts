// What each character of a board's text is, and where it stands.
import { FlipError } from "../../errors.ts";

// Kinds of character. From SPACE to SEMICOLON they part cells; BAR and BREAK end a row.
export const CELL = 0;
export const SPACE = 1;
export const TAB = 2;
export const COMMA = 3;
export const SEMICOLON = 4;
export const BAR = 5;
export const BREAK = 6;

const FULL_WIDTH_SHIFT = 0xfee0;

/** The character at `at`, with full-width forms brought to ASCII. */
export function codeAt(text: string, at: number): number {
  const code = text.charCodeAt(at);
  return code > 0xff00 && code < 0xff5f ? code - FULL_WIDTH_SHIFT : code;
}

/** The end of the text counts as a line break. */
export function kindAt(text: string, at: number): number {
  if (at >= text.length) return BREAK;
  const code = codeAt(text, at);
  if (code > 47 && code < 124) return code === 59 ? SEMICOLON : CELL;
  if (code === 32) return SPACE;
  if (code === 10 || code === 13 || code === 0x85 || code === 0x2028 || code === 0x2029) return BREAK;
  if (code === 44 || code === 0x3001) return COMMA;
  if (code === 9) return TAB;
  if (code === 47 || code === 124) return BAR;
  return (code < 32 || code > 127) && /\s/.test(text[at]) ? SPACE : CELL;
}

/** Whether a code unit belongs to the symbol before it: half a surrogate pair, or an emoji's style mark. */
export function continuesSymbol(code: number): boolean {
  return code >= 0xdc00 && (code < 0xe000 || code === 0xfe0e || code === 0xfe0f);
}

/** Text in the one spelling that symbols are compared in. */
export function plain(text: string): string {
  return text
    .replace(/[！-～]/g, (wide) => String.fromCharCode(codeAt(wide, 0)))
    .replace(/\ufe0e|\ufe0f/g, "")
    .toLowerCase();
}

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
