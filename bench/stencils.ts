import { firstSolutions } from "./huge.ts";

const MILLION = { shape: [1000, 1000], isWeighed: true };

/** The offsets of the marks in a picture, from its centre. */
function drawn(...rows: string[]): { offsets: number[][] } {
  const centre = rows.length >> 1;
  return {
    offsets: rows.flatMap((marks, row) =>
      [...marks].flatMap((mark, column) => (mark === "#" ? [[row - centre, column - centre]] : [])),
    ),
  };
}

export const stencils = firstSolutions(
  "stencils",
  "a first solution of huge boards that leave a dense core",
  {
    "100³ cross": { shape: [100, 100, 100], isWeighed: true },
    "1,000² knight": { ...MILLION, options: { rule: "knight" } },
    "1,000² knight on a torus": { ...MILLION, options: { rule: "knight", wrap: true } },
    "1,000² diagonal on a torus": { ...MILLION, options: { rule: "diagonal", wrap: true } },
    "1,000², six neighbours": { ...MILLION, options: { rule: drawn(".##", "###", "##.") } },
    "1,000², the same six as hex": { ...MILLION, options: { rule: "hex" } },
    "1,000², a diamond of 13": {
      ...MILLION,
      options: { rule: drawn("..#..", ".###.", "#####", ".###.", "..#..") },
    },
    "1,000², 6 lopsided offsets": {
      ...MILLION,
      options: { rule: drawn("...#.", "#....", "..#.#", ".#...", "...#.") },
    },
  },
);
