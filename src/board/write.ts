import { bitAt } from "../algebra/bits.ts";
import { asciiText } from "../base/ascii.ts";
import { checkLimit } from "../base/checks.ts";
import { firstAtLeast, type Grid } from "./grid.ts";
import { shapeName, sizeOf } from "./shape.ts";

/** The longest string that V8 makes. */
const LONGEST_TEXT = 2 ** 29 - 24;
const [NEWLINE, SPACE, ZERO, UNDERSCORE] = [10, 32, 48, 95];

/** A size line, then the rows, with a blank line between layers and no line break at the end. */
export function writeGrid({ shape, values, holes }: Grid): string {
  const size = sizeOf(shape);
  const columns = shape[shape.length - 1];
  const layerSize = shape.length === 3 ? shape[1] * columns : size;
  const bytes = values instanceof Uint8Array;
  const spaced = bytes && firstAtLeast(values, 10) >= 0;
  const text = new Uint8Array(size * (spaced ? 4 : 1) + size / columns + size / layerSize);
  let end = 0;
  for (let row = 0; row < size; row += columns) {
    text[end++] = NEWLINE;
    if (row > 0 && row % layerSize === 0) text[end++] = NEWLINE;
    for (let i = row; i < row + columns; i++) {
      const value = bytes ? values[i] : bitAt(values, i);
      if (spaced && i > row) text[end++] = SPACE;
      if (value > 99) text[end++] = ZERO + Math.floor(value / 100);
      if (value > 9) text[end++] = ZERO + (Math.floor(value / 10) % 10);
      text[end++] = holes !== null && bitAt(holes, i) === 1 ? UNDERSCORE : ZERO + (value % 10);
    }
  }
  const sizeLine = shapeName(shape);
  checkLimit(sizeLine.length + end, LONGEST_TEXT, (count) => `this board's text has ${count} characters`);
  return sizeLine + asciiText(text.subarray(0, end));
}
