// What each character of a board's text is. With no imports, the bundler inlines these constants.
// Regular expressions here and in the command escape what is not ASCII: one such character in a bundle
// makes all of it a two-byte string, which is slower to load.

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
  const code = at < text.length ? text.charCodeAt(at) : 10;
  // Short enough to be inlined into the loops over every character.
  if (code > 47 && code < 124 && code !== 59) return CELL;
  return code === 10 ? BREAK : code === 32 ? SPACE : rareKindOf(codeAt(text, at));
}

function rareKindOf(code: number): number {
  if (code === 59) return SEMICOLON;
  if (code === 13 || code === 0x85 || code === 0x2028 || code === 0x2029) return BREAK;
  if (code === 44 || code === 0x3001) return COMMA;
  if (code === 9) return TAB;
  if (code === 47 || code === 124) return BAR;
  return (code < 32 || code > 127) && /\s/.test(String.fromCharCode(code)) ? SPACE : CELL;
}

/** Whether a code unit belongs to the symbol before it: half a surrogate pair, or an emoji's style mark. */
export function continuesSymbol(code: number): boolean {
  return code >= 0xdc00 && (code < 0xe000 || code === 0xfe0e || code === 0xfe0f);
}

/** Text in the one spelling that symbols are compared in. */
export function plain(text: string): string {
  if (!/[\ufe0e-\uff5e]/.test(text)) return text.toLowerCase();
  return text
    .replace(/[\uff01-\uff5e]/g, (wide) => String.fromCharCode(codeAt(wide, 0)))
    .replace(/\ufe0e|\ufe0f/g, "")
    .toLowerCase();
}
