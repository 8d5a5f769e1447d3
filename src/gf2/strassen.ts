// Products by the Strassen–Winograd method: seven products of half the size in place of eight, down to a size
// where the Method of Four Russians is faster. The 18 sums are made within the three matrices and undone afterwards,
// so it needs no further memory. Cost: n^2.81.
import { type Arena, withArena } from "../wasm/arena.ts";
import { blockPanels, panelsFor, STRIP_PANELS, Strips, stripsOf } from "./strips.ts";

/** Halves are whole strips, so each level takes a multiple of this many columns. */
const EVEN_COLUMNS = 2 * 64 * STRIP_PANELS;
/** Building the tables costs as much as using them on several hundred rows, so halves must stay tall. */
const MIN_ROWS = 6144;
const MIN_COLUMNS = 2048;
const VIEW_BYTES = 64;
const DENSITY_SAMPLES = 1021;

/** A matrix in strips, or a view of one. */
interface Block {
  readonly pointer: number;
  readonly rows: number;
  readonly columns: number;
}

function view(arena: Arena, block: Block, row: number, rows: number, column: number, columns: number): Block {
  const pointer = arena.alloc(VIEW_BYTES);
  arena.kernels.gf2View(pointer, block.pointer, row, rows, column / 64, panelsFor(columns));
  return { pointer, rows, columns };
}

/** The quarters, in reading order, of the first `rows` rows and `columns` columns. */
function quarters(arena: Arena, block: Block, rows: number, columns: number): Block[] {
  const [height, width] = [rows / 2, columns / 2];
  return [0, 1, 2, 3].map((i) => view(arena, block, (i >> 1) * height, height, (i & 1) * width, width));
}

/** C += A·B by the Method of Four Russians, a block of columns at a time. */
function addByTables(arena: Arena, c: Block, a: Block, b: Block): void {
  for (let column = 0, step = 64 * blockPanels(c.rows); column < c.columns; column += step) {
    const columns = Math.min(step, c.columns - column);
    const product = view(arena, c, 0, c.rows, column, columns);
    const right = view(arena, b, 0, b.rows, column, columns);
    for (let panel = 0; panel < panelsFor(a.columns); panel++) {
      arena.kernels.gf2MultiplyPanel(product.pointer, a.pointer, right.pointer, panel);
    }
  }
}

/** C += A·B. */
function addByHalves(arena: Arena, c: Block, a: Block, b: Block): void {
  if (c.rows < MIN_ROWS || Math.min(a.columns, b.columns) < MIN_COLUMNS) {
    addByTables(arena, c, a, b);
    return;
  }
  const rows = c.rows - (c.rows % 2);
  const inner = a.columns - (a.columns % EVEN_COLUMNS);
  const columns = b.columns - (b.columns % EVEN_COLUMNS);
  const [a11, a12, a21, a22] = quarters(arena, a, rows, inner);
  const [b11, b12, b21, b22] = quarters(arena, b, inner, columns);
  const [c11, c12, c21, c22] = quarters(arena, c, rows, columns);
  const add = (target: Block, source: Block): void => arena.kernels.gf2Add(target.pointer, source.pointer);

  // Whatever c22 gains between two calls of add(x, c22), x gains too.
  add(c21, c22);
  add(a21, a11);
  add(b12, b22);
  addByHalves(arena, c22, a21, b12);
  add(c12, c22);
  add(a21, a22);
  add(b12, b11);
  addByHalves(arena, c22, a21, b12);
  add(c11, c22);
  addByHalves(arena, c22, a11, b11);
  add(c11, c22);
  add(c21, c22);
  addByHalves(arena, c11, a12, b21);
  add(a12, a21);
  addByHalves(arena, c12, a12, b22);
  add(a12, a21);
  add(b21, b12);
  addByHalves(arena, c21, a22, b21);
  add(b21, b12);
  add(a21, a11);
  add(b12, b22);
  addByHalves(arena, c22, a21, b12);
  add(c12, c22);
  add(a21, a22);
  add(b12, b11);

  // What the halves left over: the last of the inner columns, of the columns, and of the rows.
  const addRest = (row: number, height: number, from: number, column: number, width: number): void =>
    addByTables(
      arena,
      view(arena, c, row, height, column, width),
      view(arena, a, row, height, from, a.columns - from),
      view(arena, b, from, b.rows - from, column, width),
    );
  addRest(0, rows, inner, 0, columns);
  addRest(0, rows, 0, columns, b.columns - columns);
  addRest(rows, c.rows - rows, 0, 0, b.columns);
}

/** The tables skip words of zeros, and sums of quarters would fill those in. */
function isDense(words: Uint32Array): boolean {
  let zeros = 0;
  for (let i = 0; i < DENSITY_SAMPLES; i++)
    if (words[Math.floor((i * words.length) / DENSITY_SAMPLES)] === 0) zeros++;
  return zeros < DENSITY_SAMPLES / 4;
}

/** A·B as packed rows, where A is `rows`×`inner` and B is `inner`×`columns`. */
export function multiplyBits(
  rows: number,
  inner: number,
  columns: number,
  a: Uint32Array,
  b: Uint32Array,
): Uint32Array {
  return withArena((arena) => {
    const left = { pointer: stripsOf(arena, rows, inner, a).pointer, rows, columns: inner };
    const right = { pointer: stripsOf(arena, inner, columns, b).pointer, rows: inner, columns };
    const product = new Strips(arena, rows, panelsFor(columns));
    const addProduct = rows >= MIN_ROWS && isDense(a) && isDense(b) ? addByHalves : addByTables;
    addProduct(arena, { pointer: product.pointer, rows, columns }, left, right);
    return product.take(rows, columns);
  });
}
