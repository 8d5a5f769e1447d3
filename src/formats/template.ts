// The loop that makes long packs fast. Their boards mostly differ only in their cells, so one that the reader has
// taken is a template for the next ones, whose characters go straight into packed words.

import type { Input } from "../board/read/lines.ts";
import type { Shape } from "../index.ts";
import type { Batch } from "./format.ts";
import { takePassage } from "./input.ts";
import { sizeOf } from "./sizes.ts";

/** Past this length, solving a board outweighs reading it. */
const MAX_LENGTH = 4096;
/** A size line, if any, and then rows without indentation. No choice of cells gives these another reading. */
const PLAIN = /^\n*((?:\d+x)+\d+\n)?([01.#*wb][01.#*wb ,/|\n]*?\n)\n?$/;
const NEW_LINE = 10;
/** Off, then lit. */
const PAIRS = ["01", ".#", ".*", "wb"];

export class Template {
  #shape: Shape = [];
  /** The text of a board that is all off, the offsets of its cells, and the offset and code of each other character. */
  #layout = "";
  #cells = new Int32Array();
  #fixed = new Int32Array();
  /** For each byte, 0 or 1 if it is a cell's symbol, and else 2. */
  readonly #values = new Uint8Array(128);
  readonly #words = new Uint32Array(1 << 14);
  /** The input's text, and a byte for each of its characters, which is quicker to index. */
  #text = "";
  #room = new Uint8Array();

  /** Takes `text` for the template, if it is plain. The reader has found one board in it if there is a shape. */
  learn(text: string, shape: Shape = [0]): void {
    this.#layout = "";
    const [, heading = "", rows = ""] = (text.length < MAX_LENGTH && PLAIN.exec(text)) || [];
    const cells = rows.replace(/(?<=[^\s,/|])[ ,/|](?=[^\s,/|])|\n/g, "");
    const pair = PAIRS.find(([off, lit]) => cells.replaceAll(off, "").replaceAll(lit, "") === "");
    if (!pair || cells.length !== sizeOf(shape) || shape.at(-1) === 1) return;
    this.#shape = shape;
    const layout = heading + rows.replaceAll(pair[1], pair[0]);
    this.#layout = layout;
    const offsets = Array.from(layout, (_, at) => at);
    const isCell = (at: number): boolean => at >= heading.length && layout[at] === pair[0];
    this.#cells = Int32Array.from(offsets.filter(isCell));
    this.#fixed = Int32Array.from(offsets.flatMap((at) => (isCell(at) ? [] : [at, layout.charCodeAt(at)])));
    this.#values.fill(2);
    for (const value of [0, 1]) this.#values[pair.charCodeAt(value)] = value;
  }

  /** Takes the boards at the front of `input` that fit the template and are complete. */
  read(input: Input): Batch | undefined {
    const layout = this.#layout;
    if (layout === "") return undefined;
    // A board that straddles two chunks is joined up.
    if (input.text.length - input.at < 2 * layout.length) input.unread(takePassage(input));
    if (input.text !== this.#text) {
      this.#text = input.text;
      if (this.#room.length < input.text.length) this.#room = new Uint8Array(2 * input.text.length);
      const encode = (text: string): { read: number; written: number } =>
        new TextEncoder().encodeInto(text, this.#room);
      const { read, written } = encode(input.text);
      if (read !== written || read < input.text.length) encode(input.text.replace(/[\x80-\uffff]/g, "?"));
    }
    const bytes = this.#room.subarray(0, input.text.length);
    const [words, values, cells, fixed] = [this.#words, this.#values, this.#cells, this.#fixed];
    const { length } = layout;
    const lines = layout.split("\n").length - 1;
    const isOneLine = /^[^\s,]+[/|][^\s,]+\s+$/.test(layout);
    const size = Math.ceil(cells.length / 32);
    let count = 0;
    for (let { at, line } = input; (count + 2) * size <= words.length; count++) {
      for (; at < bytes.length && bytes[at] === NEW_LINE; line++) at++;
      if (!fits(bytes, at, fixed) || !pack(bytes, at, cells, values, words, count * size)) break;
      // A board ends at an empty line, and one that is all on one line also at another such board.
      at += length;
      const gap = +(at < bytes.length && bytes[at] === NEW_LINE);
      if (
        gap === 0 &&
        !(isOneLine && fits(bytes, at, fixed) && pack(bytes, at, cells, values, words, (count + 1) * size))
      )
        break;
      input.at = at += gap;
      input.line = line += lines + gap;
    }
    return count > 0 ? { shape: this.#shape, count, words: words.subarray(0, count * size) } : undefined;
  }
}

/** Whether all but the cells are as in the template. The last of them ends the board. */
function fits(bytes: Uint8Array, start: number, fixed: Int32Array): boolean {
  if (start + fixed[fixed.length - 2] >= bytes.length) return false;
  let differing = 0;
  for (let i = 0; i < fixed.length; i += 2) differing |= bytes[start + fixed[i]] ^ fixed[i + 1];
  return differing === 0;
}

/** Whether the cells are the template's symbols. If so, their board is now in `words`, from `first` on. */
function pack(
  bytes: Uint8Array,
  start: number,
  cells: Int32Array,
  values: Uint8Array,
  words: Uint32Array,
  first: number,
): boolean {
  let seen = 0;
  for (let cell = 0; cell < cells.length; first++) {
    let word = 0;
    for (const last = Math.min(cell + 32, cells.length); cell < last; cell++) {
      const value = values[bytes[start + cells[cell]]];
      seen |= value;
      word |= value << cell;
    }
    words[first] = word;
  }
  return seen < 2;
}
