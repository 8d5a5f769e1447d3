import { Board, type ReadOptions } from "../../index.ts";

/** What a person typed in the paste dialog. */
export interface Pasted {
  text: string;
  /** Such as `5x5`, for text that does not show its shape. */
  size: string;
  /** The symbol that means lit. */
  on: string;
}

/** The library names its options and methods in its advice; these are what the page has in their place. */
const PAGE_WORDS = new Map([
  ["shape", "the Size field"],
  ["on", "the Lit symbol field"],
  ["colors", "the puzzle's Colours"],
  ["Board.parseAll", "one paste each"],
]);

/** Reads in the puzzle's colours, which settles more doubts, and only then in any colours. */
export function readPasted({ text, size, on }: Pasted, colors: number): Board {
  const options: ReadOptions = {};
  if (size.trim()) {
    if (!/^\d+([x×]\d+){1,2}$/i.test(size.replaceAll(" ", ""))) {
      throw new Error(`the size is “${size}”, but expected one such as 5x5 or 3x7x7`);
    }
    options.shape = size.split(/[x×]/i).map(Number);
  }
  if (on.trim()) options.on = on.trim();
  try {
    return Board.from(text, { ...options, colors });
  } catch {
    try {
      return Board.from(text, options);
    } catch (error) {
      throw new Error(
        (error as Error).message.replace(/`([\w.]+)`/g, (all, name) => PAGE_WORDS.get(name) ?? all),
      );
    }
  }
}
