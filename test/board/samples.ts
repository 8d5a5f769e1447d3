import fc from "fast-check";
import { FlipError } from "../../src/index.ts";

/** A board in brief: rows parted by spaces, layers by " / ". */
export const brief = (board) => board.toString().replaceAll("\n\n", " / ").replaceAll("\n", " ");

/** `flat` as arrays of `shape`. */
export function nest(shape, flat) {
  if (shape.length === 1) return flat;
  const size = flat.length / shape[0];
  return Array.from({ length: shape[0] }, (_, i) =>
    nest(shape.slice(1), flat.slice(i * size, (i + 1) * size)),
  );
}

/** Boards as `{ shape, flat }`, with sides from `least` and cells from `cell`. */
export const plainBoards = (cell, { axes = [1, 3], least = 1 } = {}) =>
  fc.array(fc.integer({ min: least, max: 5 }), { minLength: axes[0], maxLength: axes[1] }).chain((shape) => {
    const size = shape.reduce((a, b) => a * b);
    return fc.record({
      shape: fc.constant(shape),
      flat: fc.array(cell, { minLength: size, maxLength: size }),
    });
  });

/** The FlipError that `act` throws. */
export function refusal(act) {
  let result: unknown;
  try {
    result = act();
  } catch (error) {
    if (error instanceof FlipError) return error;
    throw error;
  }
  throw new Error(`expected a refusal, but got ${JSON.stringify(result)}`);
}

const PIECES = [
  ...'0011229_bwxXO#.-*  \t,;|/[]\n\n\n\r"',
  ...[
    "\n\n",
    "2x2\n",
    "1x1\n",
    "2 2\n",
    "2x1x2\n",
    "3 cells\n",
    "Level 1\n",
    "---\n",
    "#1\n",
    "on",
    "off",
    "null",
    "true",
  ],
  ...[
    "⬛",
    "⬜️",
    "🟨",
    "\ud83d",
    "１",
    "，",
    "\ufeff",
    "\0",
    "\x1b",
    "10",
    "255",
    "[[",
    "]]",
    '["',
    '"]',
    "],[",
  ],
];
const SAMPLES = [
  "101\n011\n001",
  "Level 1\n3 3\n1 0 1\n0 1 1\n0 0 1\n\nbwb/wbb/wwb\n",
  "2x2x2\n10\n00\n\n01\n11",
  "[[1,0,null],\n[0,1,1]]",
  "[1 0; 0 1]",
  '["bw", "wb"]',
  "2x2\n10 0\n3 11",
];
const piece = fc.constantFrom(...PIECES);

/** Text near and far from a board: arbitrary, glued from pieces that the reader knows, or a damaged sample. */
export const strangeText = fc.oneof(
  fc.string({ unit: "binary" }),
  fc.array(piece, { maxLength: 16 }).map((pieces) => pieces.join("")),
  fc
    .tuple(fc.constantFrom(...SAMPLES), fc.array(fc.tuple(fc.nat(60), fc.nat(2), piece), { maxLength: 3 }))
    .map(([sample, edits]) =>
      edits.reduce((text, [at, cut, added]) => text.slice(0, at) + added + text.slice(at + cut), sample),
    ),
);

export const anyOptions = fc.record(
  {
    shape: fc.constantFrom([1], [4], [2, 1], [2, 2], [3, 3], [2, 1, 2], [2, 2, 2]),
    on: fc.constantFrom("x", "O", "0", "1", "yes", "off"),
    colors: fc.constantFrom(2, 3, 12, 255),
  },
  { requiredKeys: [] },
);
