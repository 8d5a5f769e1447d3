// The reader that the command and the page share. A text is in the first format of this list that it matches.

import type { Input } from "../board/read/lines.ts";
import { advent } from "./advent.ts";
import { boardText } from "./board-text.ts";
import { FormatError } from "./error.ts";
import type { Format, Given, Item, Job } from "./format.ts";
import { inputOf } from "./input.ts";
import { json } from "./level-file.ts";
import { tatham } from "./tatham.ts";
import { tathamSave } from "./tatham-save.ts";

const xml: Format = {
  matches: (head) => /^<(\?xml|!DOCTYPE|!--|[a-z][\w:-]{2,}(\s+[\w:]+=|>))/i.test(head),
  read(): never {
    throw new FormatError("found XML or HTML, but expected the rows of a board, or a level file in JSON");
  },
};

const FORMATS: readonly Format[] = [advent, tathamSave, tatham, json, xml, boardText];
const MAX_HEAD_LINES = 200;

/** Each puzzle of a text as soon as it has come, with an error in place of each bad one. There is always a first. */
export function* itemsIn(input: Input, given: Given): Iterable<Item> {
  try {
    const head = headOf(input);
    let isEmpty = true;
    for (const item of (FORMATS.find((format) => format.matches(head)) as Format).read(input, given)) {
      isEmpty = false;
      yield item;
    }
    if (isEmpty) throw new FormatError("found no board, but expected rows of cells", 1, 1);
  } catch (error) {
    if (!(error instanceof FormatError)) throw error;
    yield Object.assign(error, { isFinal: true });
  }
}

/** The same for a whole text. */
export function jobsIn(text: string, given: Given): Iterable<Job | FormatError> {
  return itemsIn(inputOf(text), { ...given, batches: false }) as Iterable<Job | FormatError>;
}

/** Waits for no more of the text than it takes to tell the format. */
function headOf(input: Input): string {
  let [taken, head] = ["", ""];
  for (let lines = 0; lines < MAX_HEAD_LINES && !/[^\s[{]/.test(head) && input.hasMore(); lines++) {
    taken += input.take();
    head = taken
      .slice(0, 2 ** 16)
      .replace(/^([ \t[{]*)(```\w*|\/\/.*|\/\*[\s\S]*?(\*\/|(?![\s\S])))/gm, "$1");
  }
  input.unread(taken);
  return head.trim();
}
