// The loop that makes long packs fast. Their boards mostly differ only in their cells, so one that the reader has
// taken is a template for the next ones, whose characters go straight into packed words.

import type { Input } from "../board/read/lines.ts";
import { sizeOf } from "../display/sizes.ts";
import type { Shape } from "../index.ts";
import type { Batch } from "./format.ts";
import { takePassage } from "./input.ts";

/** Past this length, solving a board outweighs reading it. */
const MAX_LENGTH = 4096;
/** A size line, if any, and then rows without indentation. No choice of cells gives these another reading. */
const PLAIN = /^\n*((?:\d+x)+\d+\n)?([01.#*wb][01.#*wb ,/|\n]*?\n)\n?$/;
const NEW_LINE = 10;
/** Off, then lit. */
const PAIRS = ["01", ".#", ".*", "wb"];

/** Of four characters: their bytes if all is off, which bytes count, the low bit of each cell, its gatherer, the cells. */
const STEP = 5;

export class Template {
  #shape: Shape = [];
  /** The text of a board that is all off. */
  #layout = "";
  #steps = new Int32Array();
  /** The bits in which the two symbols differ. */
  #flip = 0;
  readonly #words = new Uint32Array(1 << 14);
  /** The input's text, and a byte for each of its characters. */
  #text = "";
  #bytes = new Uint8Array();

  /** Takes `text` for the template, if it is plain. The reader has found one board in it if there is a shape. */
  learn(text: string, shape: Shape = [0]): void {
    this.#layout = "";
    const [, heading = "", rows = ""] = (text.length < MAX_LENGTH && PLAIN.exec(text)) || [];
    const cells = rows.replace(/(?<=[^\s,/|])[ ,/|](?=[^\s,/|])|\n/g, "");
    const pair = PAIRS.find(([off, lit]) => cells.replaceAll(off, "").replaceAll(lit, "") === "");
    if (!pair || cells.length !== sizeOf(shape) || shape.at(-1) === 1) return;
    const layout = heading + rows.replaceAll(pair[1], pair[0]);
    const steps = new Int32Array(STEP * Math.ceil(layout.length / 4));
    for (let at = 0; at < layout.length; at++) {
      const [i, shift] = [STEP * (at >> 2), 8 * (at & 3)];
      steps[i] |= layout.charCodeAt(at) << shift;
      steps[i + 1] |= 255 << shift;
      if (at < heading.length || layout[at] !== pair[0]) continue;
      steps[i + 2] |= 1 << shift;
      // Multiplying by this puts the bits of the cells side by side in the top four.
      steps[i + 3] |= 1 << (28 + steps[i + 4]++ - shift);
    }
    [this.#shape, this.#layout, this.#steps] = [shape, layout, steps];
    this.#flip = pair.charCodeAt(0) ^ pair.charCodeAt(1);
  }

  /** Takes the boards at the front of `input` that fit the template and are complete. */
  read(input: Input): Batch | undefined {
    const { length } = this.#layout;
    if (length === 0) return undefined;
    // A board that straddles two chunks is joined up.
    if (input.text.length - input.at < 2 * length) input.unread(takePassage(input));
    const { text } = input;
    if (text !== this.#text) {
      this.#text = text;
      if (this.#bytes.length < text.length + 4) this.#bytes = new Uint8Array(2 * text.length + 4);
      const { read, written } = new TextEncoder().encodeInto(text, this.#bytes);
      if (read !== written || read < text.length)
        new TextEncoder().encodeInto(text.replace(/[\x80-\uffff]/g, "?"), this.#bytes);
    }
    const [bytes, words, steps, flip] = [this.#bytes, this.#words, this.#steps, this.#flip];
    const view = new DataView(bytes.buffer);
    const lines = this.#layout.split("\n").length - 1;
    const isOneLine = /^[^\s,]+[/|][^\s,]+\s+$/.test(this.#layout);
    const size = Math.ceil(sizeOf(this.#shape) / 32);
    const end = text.length;
    let count = 0;
    for (let { at, line } = input; (count + 3) * size <= words.length; count++) {
      for (; at < end && bytes[at] === NEW_LINE; line++) at++;
      if (at + length >= end || !pack(view, at, steps, flip, words, count * size)) break;
      // A board ends at an empty line, and one that is all on one line also at another such board.
      at += length;
      const hasNext =
        isOneLine && at + length <= end && pack(view, at, steps, flip, words, (count + 1) * size);
      if (bytes[at] !== NEW_LINE && !hasNext) break;
      input.at = at += +!hasNext;
      input.line = line += lines + +!hasNext;
    }
    return count > 0 ? { shape: this.#shape, count, words: words.subarray(0, count * size) } : undefined;
  }
}

/** Whether the bytes at `at` fit the template. If so, their board is now in `words`, from `first` on. */
function pack(
  view: DataView,
  at: number,
  steps: Int32Array,
  flip: number,
  words: Uint32Array,
  first: number,
): boolean {
  const telling = 31 - Math.clz32(flip);
  let misfit = 0;
  let word = 0;
  let filled = 0;
  for (let i = 0; i < steps.length; i += STEP, at += 4) {
    const changed = (view.getInt32(at, true) ^ steps[i]) & steps[i + 1];
    const lit = (changed >>> telling) & steps[i + 2];
    misfit |= changed ^ Math.imul(lit, flip);
    const cells = Math.imul(lit, steps[i + 3]) >>> 28;
    word |= cells << filled;
    filled += steps[i + 4];
    if (filled < 32) continue;
    words[first++] = word;
    filled -= 32;
    word = cells >>> (steps[i + 4] - filled);
  }
  words[first] = word;
  return misfit === 0;
}
