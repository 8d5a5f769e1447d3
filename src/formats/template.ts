// The loop that makes long packs fast. Their boards mostly differ only in their cells, so one that the reader has
// taken is a template for the next ones, whose characters go straight into packed words.
import type { Board, Shape } from "../index.ts";
import type { Batch } from "./format.ts";
import type { Input } from "./input.ts";
import { sizeOf } from "./sizes.ts";

/** Past this size, solving a board outweighs reading it. */
const MAX_CELLS = 1024;
/** A pack may hold any number of layouts. */
const MAX_KEPT = 64;
const BATCH_WORDS = 1 << 14;
/** A size line, if any, and then rows in one pair of symbols. No choice of cells gives these another reading. */
const PLAIN = /^[\r\n]*((?:\d+x)+\d+\r?\n)?([01.#*wb][01.#*wb ,/|\r\n]*?\n)(?:\r?\n)?$/;
/** Off, then lit. */
const PAIRS = ["01", ".#", ".*", "wb"];

interface Template {
  readonly shape: Shape;
  readonly lines: number;
  readonly length: number;
  readonly isOneLine: boolean;
  readonly off: number;
  readonly lit: number;
  /** The offsets of the cells. For every other character, its offset and its code. */
  readonly cells: Int32Array;
  readonly fixed: Int32Array;
}

export class Templates {
  readonly #kept = new Map<string, Template>();
  readonly #words = new Uint32Array(BATCH_WORDS);
  #template: Template | undefined;

  /** Takes `text` for the next template, if it is plain. The reader has found `board` in it, and nothing else. */
  learn(text: string, { shape }: Board): void {
    const [, heading = "", rows = ""] = (text.length < 4 * MAX_CELLS && PLAIN.exec(text)) || [];
    const cells = rows.replace(/(?<=[^\s,/|])[ ,/|](?=[^\s,/|])|[\r\n]/g, "");
    const pair = PAIRS.find(([off, lit]) => cells.replaceAll(off, "").replaceAll(lit, "") === "");
    if (!pair || cells.length !== sizeOf(shape) || cells.length > MAX_CELLS || shape.at(-1) === 1) return;
    const [off, lit] = [pair.charCodeAt(0), pair.charCodeAt(1)];
    const layout = heading + rows.replaceAll(pair[1], pair[0]);
    if (this.#kept.size === MAX_KEPT) this.#kept.clear();
    this.#template = this.#kept.get(pair + layout);
    if (this.#template) return;
    const offsets = Array.from(layout, (_, at) => at);
    const isCell = (at: number): boolean => at >= heading.length && layout[at] === pair[0];
    this.#template = {
      shape,
      lines: layout.split("\n").length - 1,
      length: layout.length,
      isOneLine: /^[^\s,]+[/|][^\s,]+\s+$/.test(layout),
      off,
      lit,
      cells: Int32Array.from(offsets.filter(isCell)),
      fixed: Int32Array.from(offsets.flatMap((at) => (isCell(at) ? [] : [at, layout.charCodeAt(at)]))),
    };
    this.#kept.set(pair + layout, this.#template);
  }

  /** Takes the boards at the front of `input` that fit the template and are complete. */
  read(input: Input): Batch | undefined {
    const template = this.#template;
    if (template === undefined) return undefined;
    const { shape, length, lines, isOneLine } = template;
    const { text } = input;
    const words = this.#words;
    const boardWords = Math.ceil(template.cells.length / 32);
    let count = 0;
    for (let { at } = input; (count + 2) * boardWords <= words.length; count++) {
      let gap = 0;
      for (let size = breakAt(text, at); size > 0; size = breakAt(text, at), gap++) at += size;
      if (!pack(template, text, at, words, count * boardWords)) break;
      // A board ends at an empty line, and one that is all on one line also at another such board.
      at += length;
      const size = breakAt(text, at);
      if (size === 0 && !(isOneLine && pack(template, text, at, words, (count + 1) * boardWords))) break;
      at += size;
      input.at = at;
      input.line += gap + lines + Math.sign(size);
    }
    return count > 0 ? { shape, count, words: words.subarray(0, count * boardWords) } : undefined;
  }
}

/** Whether the text at `start` fits. If so, its board is now in `words`, from `first` on. */
function pack(
  { length, off, lit, cells, fixed }: Template,
  text: string,
  start: number,
  words: Uint32Array,
  first: number,
): boolean {
  if (start + length > text.length) return false;
  let differing = 0;
  for (let cell = 0; cell < cells.length; first++) {
    let word = 0;
    for (const last = Math.min(cell + 32, cells.length); cell < last; cell++) {
      const code = text.charCodeAt(start + cells[cell]);
      // No branch, since the cells are as good as random.
      const isLit = ((code ^ lit) - 1) >>> 31;
      differing |= (code ^ off) & (isLit - 1);
      word |= isLit << cell;
    }
    words[first] = word;
  }
  for (let i = 0; i < fixed.length; i += 2) differing |= text.charCodeAt(start + fixed[i]) ^ fixed[i + 1];
  return differing === 0;
}

/** The length of the line break at `at`, or 0. */
function breakAt(text: string, at: number): number {
  if (at < text.length && text.charCodeAt(at) === 10) return 1;
  return at + 1 < text.length && text.charCodeAt(at) === 13 && text.charCodeAt(at + 1) === 10 ? 2 : 0;
}
