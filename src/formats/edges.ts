// A graph as contests and network tools write it: an edge on each line, DIMACS, or graph6.

import { plural, quote } from "../display/words.ts";
import type { Lists } from "../index.ts";
import { FormatError } from "./error.ts";
import type { Choices } from "./format.ts";
import { numberedLines } from "./input.ts";

export interface Graph {
  /** Counted from 0. */
  readonly edges: Lists;
  /** The number that the text gives its first cell. */
  readonly firstCell: 0 | 1;
  /** As the text states it, or else up to the highest cell that has an edge. */
  readonly cells: number;
  readonly statesCells: boolean;
  /** No 0 occurs, so on a board with a cell to spare, the numbers could as well count from 0. */
  readonly mayCountFromZero?: boolean;
  /** The order of cells that have names. */
  readonly notice?: string;
}

interface Row {
  readonly fields: string[];
  readonly written: string;
  readonly line: number;
}

export const FROM_ZERO_OR_ONE = "its cells may count from 0 or from 1; say which with `from`";
const NO_EDGES = "found no edges, but expected two cells on each line";
const COLUMN_NAME = /^(from|to|source|target|src|dst|start|end|(node|vertex|cell|id)[_ ]?[12ab]?)$/i;
const isNumber = (field: string): boolean => /^\d{1,15}$/.test(field);

export function graphIn(text: string, { header, from }: Choices = {}): Graph {
  const lines = [...numberedLines(text)];
  const packed = lines.length === 1 && graph6(lines[0][0]);
  if (packed) return packed;
  let rows = lines
    .map(([written, line]) => ({ fields: fieldsOf(written), written, line }))
    .filter(({ fields }) => fields.length > 0);
  if (rows.some(({ written }) => /^p\s+[a-z]+\s+\d+\s+\d+$/.test(written))) {
    // DIMACS has comments, a line of counts, and edges that count from 1.
    rows = rows
      .filter(({ fields }) => fields[0] !== "c")
      .map((row) => ({
        ...row,
        fields: row.fields.slice(row.fields[0] === "p" ? 2 : +(row.fields[0] === "e")),
      }));
    return numbered(rows, true, from ?? 1);
  }
  if (rows.length === 0) throw new FormatError(NO_EDGES);
  if (!rows[rows.length - 1].fields.slice(0, 2).some(isNumber)) return named(rows, header);
  // Words above numbers are titles or name the columns, unless they stand for a lost number.
  const isHeading = ({ fields }: Row): boolean =>
    fields.every((field) => /^(?!(nan|inf|n\/?a|null)$)[\p{L}_]/iu.test(field));
  const top = rows.findIndex((row) => !isHeading(row));
  return numbered(rows.slice(Math.max(top, 0)), top > 0 ? false : header, from);
}

/** Drops a comment, NetworkX's attributes, and what spreadsheets and programs put around the cells. */
function fieldsOf(line: string): string[] {
  // A spreadsheet's error, such as #REF!, stands for a lost number and is no comment.
  const [content] = line.normalize("NFKC").split(/%|#(?![A-Z/0]{3,5}[!?]|N\/A)|(?<=\s)\{/, 1);
  const plain = content
    .replace(/(?<=\d)((\.0+)?e\+00|\.0)\b/gi, "")
    .replace(/\s--?\s|(?<=^\s*[\p{L}\d]+)--?(?=[\p{L}\d]+[\s,;]*$)/u, " ");
  return plain.match(/(?<=")[^",;\s][^"]*(?=")|[^\s,;"()[\]]+/g) ?? [];
}

/** The two cells of each row. A third column, such as a weight, is dropped if every row has it. */
function pairsOf(rows: readonly Row[], isCell: (field: string) => boolean): string[][] {
  const width = Math.min(3, Math.max(2, rows[0]?.fields.length));
  const stray = rows.find(
    ({ fields }) => fields.length !== width || !isCell(fields[0]) || !isCell(fields[1]),
  );
  if (stray)
    throw new FormatError(
      `found ${quote(stray.written)}, but expected an edge: two cells, such as 1 2`,
      stray.line,
    );
  const lists = new Map(width === 3 ? rows.map(({ fields: [cell, ...others] }) => [cell, others]) : []);
  const areNeighbours = [...lists].every(([cell, others]) =>
    others.every((other) => lists.get(other)?.includes(cell)),
  );
  const isMatrix = rows.length === 3 && rows.every(({ fields }) => /^[01]{3}$/.test(fields.join("")));
  if (lists.size > 0 && (areNeighbours || isMatrix))
    throw new FormatError("found a matrix or lists of neighbours, but expected an edge on each line");
  return rows.map(({ fields }) => fields.slice(0, 2));
}

function numbered(rows: readonly Row[], header: boolean | undefined, from: 0 | 1 | undefined): Graph {
  const [top, ...below] = rows;
  const [cells, count] = top.fields.map(Number);
  const isCounts = top.fields.length <= 2 && top.fields.every(isNumber) && !/^[,;]/.test(top.written);
  if (!isCounts && header) return numbered(below, false, from);
  if (!isCounts || (header === false && count !== undefined)) return graphOf(rows, from);
  const rest = graphOf(below, from);
  const fits = cells >= Math.max(rest.cells, 1) && (count ?? below.length) === below.length;
  // As an edge, the first line would lack the third column, or be the only one to reach past so many cells.
  const isSure = header || count === undefined || (fits && (below[0]?.fields.length === 3 || count > cells));
  if (!fits && !isSure) return graphOf(rows, from);
  const counts = plural(cells, "cell") + (count === undefined ? "" : ` and ${plural(count, "edge")}`);
  if (!fits) {
    const found = `${plural(below.length, "edge")} on ${plural(rest.cells, "cell")}`;
    throw new FormatError(`its first line says ${counts}, but found ${found}`, top.line);
  }
  if (!isSure && below.length > 0)
    throw new FormatError(`this may be counts (${counts}) or an edge; say which with \`header\``, top.line);
  if (rest.mayCountFromZero && rest.cells < cells) throw new FormatError(FROM_ZERO_OR_ONE);
  return { ...rest, cells, statesCells: true };
}

function graphOf(rows: readonly Row[], from: 0 | 1 | undefined): Graph {
  const pairs = pairsOf(rows, isNumber).map((pair) => pair.map(Number));
  const zero = rows[pairs.findIndex((pair) => pair.includes(0))];
  if (zero && from === 1) throw new FormatError("found cell 0, but expected cells from 1", zero.line);
  const firstCell = from ?? (zero ? 0 : 1);
  const edges = pairs.map((pair) => pair.map((cell) => cell - firstCell));
  const cells = edges.reduce((most, [a, b]) => Math.max(most, a + 1, b + 1), 0);
  return {
    edges,
    firstCell,
    cells,
    statesCells: false,
    mayCountFromZero: from === undefined && !zero && cells > 0,
  };
}

/** Cells with names, which are put in alphabetical order. `AB` is an edge between two letters. */
function named(rows: readonly Row[], header: boolean | undefined): Graph {
  const all = rows.flatMap(({ fields }) => fields);
  const mayBeLetters = all.every((field) => /^[A-Z]{2}$/.test(field));
  const [first, ...others] = rows.map(({ fields }) => fields.slice(0, 2));
  const isApart =
    (others.length > 0 || first.every((name) => COLUMN_NAME.test(name))) &&
    !others.some((pair) => pair.some((name) => first.includes(name)));
  const hasHeading = header ?? (isApart && first.every((name) => COLUMN_NAME.test(name)));
  const arePairs = rows.length > 1 && rows.every(({ fields }) => fields.length === 2);
  const areLetters = mayBeLetters && (!arePairs || new Set(all).size === all.length);
  if (header === undefined && isApart && !hasHeading && !areLetters)
    throw new FormatError(
      "this may be the names of the columns or an edge; say which with `header`",
      rows[0].line,
    );
  const pairs = areLetters
    ? all.map((edge) => [...edge])
    : pairsOf(rows.slice(+hasHeading), (field) => /^[\p{L}_]/u.test(field));
  if (pairs.length === 0) throw new FormatError(NO_EDGES);
  const names = [...new Set(pairs.flat())].sort(new Intl.Collator("en", { numeric: true }).compare);
  const indices = new Map(names.map((name, i) => [name, i]));
  const edges = pairs.map((pair) => pair.map((name) => indices.get(name) as number));
  const notice = `its cells are numbered from 1 in alphabetical order: ${quote(names.slice(0, 40).join(" "))}`;
  return { edges, firstCell: 1, cells: names.length, statesCells: true, notice };
}

/** The number of cells, then the upper triangle column by column, six bits a character: see nauty's formats.txt. */
function graph6(line: string): Graph | undefined {
  const sextets = Array.from(
    /^(?:>>graph6<<)?([?-~]+)$/.exec(line)?.[1] ?? "",
    (mark) => mark.charCodeAt(0) - 63,
  );
  const start = sextets[0] === 63 ? 4 : 1;
  const cells = start === 1 ? sextets[0] : (sextets[1] << 12) | (sextets[2] << 6) | sextets[3];
  const bits = (cells * (cells - 1)) / 2;
  const padding = (sextets.at(-1) ?? 0) % 2 ** (5 - ((bits + 5) % 6));
  if (cells < 2 || sextets.length !== start + Math.ceil(bits / 6) || padding > 0) return undefined;
  const edges: number[][] = [];
  for (let b = 1, bit = 0; b < cells; b++) {
    for (let a = 0; a < b; a++, bit++)
      if ((sextets[start + Math.floor(bit / 6)] << (bit % 6)) & 32) edges.push([a, b]);
  }
  return { edges, firstCell: 0, cells, statesCells: true };
}
