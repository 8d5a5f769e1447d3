// Products by the Strassen–Winograd method: seven products of half the size in place of eight, down to a size where
// the Method of Four Russians is faster. The 18 sums are made within the three matrices and undone afterwards, so it
// needs no further memory. Cost: n^2.81.
import { addByPanel, clearSources, setSource } from "./russians";
import { blockPanels, STRIP_BYTES, STRIP_PANELS, Strips } from "./strips";

/** A stack of views. Each halving takes 17, and the limit on a matrix's size allows only a few. */
const VIEWS = memory.data(256 * <i32>offsetof<Strips>(), 16);
let viewsEnd: usize = VIEWS;

/** A rectangle of a matrix that has no pivots, which shares its memory. Its first `panel` starts a strip. */
function view(matrix: Strips, row: usize, rows: usize, panel: usize, panels: usize): Strips {
  const part = changetype<Strips>(viewsEnd);
  part.rows = rows;
  part.panels = panels;
  part.pitch = matrix.pitch;
  part.stride = matrix.stride;
  part.masksOffset = matrix.maskAt(0) - viewsEnd;
  part.stripsOffset = matrix.at(row, panel) - viewsEnd;
  viewsEnd += offsetof<Strips>();
  return part;
}

/** Adds one view of whole strips to another of its size. */
function add(target: Strips, source: Strips): void {
  for (let panel: usize = 0; panel < target.panels; panel += STRIP_PANELS) {
    let to = target.at(0, panel);
    let from = source.at(0, panel);
    for (const end = to + target.rows * STRIP_BYTES; to < end; to += 32, from += 32) {
      v128.store(to, v128.xor(v128.load(to), v128.load(from)));
      v128.store(to, v128.xor(v128.load(to, 16), v128.load(from, 16)), 16);
    }
  }
}

/** C += A·B by the Method of Four Russians, in the panels of C from `first` to `end`. */
function addByTables(c: Strips, a: Strips, b: Strips, first: usize, end: usize): void {
  for (const step = blockPanels(c.rows); first < end; first += step) {
    for (let panel: usize = 0; panel < a.panels; panel++) {
      clearSources();
      for (let row = panel * 64; row < min(b.rows, panel * 64 + 64); row++) setSource(row % 64, row);
      addByPanel(c, b, first, min(end, first + step), a, panel, c.rows);
    }
  }
}

/** C += A·B, where each of the `halvings` leaves quarters of whole strips. */
function addByHalves(c: Strips, a: Strips, b: Strips, halvings: u32): void {
  if (halvings-- === 0) {
    addByTables(c, a, b, 0, c.panels);
    return;
  }
  const mark = viewsEnd;
  const rows = c.rows / 2;
  const inner = (b.rows / (128 * STRIP_PANELS)) * STRIP_PANELS;
  const panels = (c.panels / (2 * STRIP_PANELS)) * STRIP_PANELS;
  const a11 = view(a, 0, rows, 0, inner);
  const a12 = view(a, 0, rows, inner, inner);
  const a21 = view(a, rows, rows, 0, inner);
  const a22 = view(a, rows, rows, inner, inner);
  const b11 = view(b, 0, 64 * inner, 0, panels);
  const b12 = view(b, 0, 64 * inner, panels, panels);
  const b21 = view(b, 64 * inner, 64 * inner, 0, panels);
  const b22 = view(b, 64 * inner, 64 * inner, panels, panels);
  const c11 = view(c, 0, rows, 0, panels);
  const c12 = view(c, 0, rows, panels, panels);
  const c21 = view(c, rows, rows, 0, panels);
  const c22 = view(c, rows, rows, panels, panels);

  // Whatever c22 gains between two calls of add(x, c22), x gains too.
  add(c21, c22);
  add(a21, a11);
  add(b12, b22);
  addByHalves(c22, a21, b12, halvings);
  add(c12, c22);
  add(a21, a22);
  add(b12, b11);
  addByHalves(c22, a21, b12, halvings);
  add(c11, c22);
  addByHalves(c22, a11, b11, halvings);
  add(c11, c22);
  add(c21, c22);
  addByHalves(c11, a12, b21, halvings);
  add(a12, a21);
  addByHalves(c12, a12, b22, halvings);
  add(a12, a21);
  add(b21, b12);
  addByHalves(c21, a22, b21, halvings);
  add(b21, b12);
  add(a21, a11);
  add(b12, b22);
  addByHalves(c22, a21, b12, halvings);
  add(c12, c22);
  add(a21, a22);
  add(b12, b11);

  // What the quarters left over: the last of the inner columns, of the columns, and of the rows.
  const top = view(c, 0, 2 * rows, 0, c.panels);
  const lastOfA = view(a, 0, 2 * rows, 2 * inner, a.panels - 2 * inner);
  addByTables(top, lastOfA, view(b, 128 * inner, b.rows - 128 * inner, 0, b.panels), 0, 2 * panels);
  addByTables(top, a, b, 2 * panels, c.panels);
  addByTables(
    view(c, 2 * rows, c.rows % 2, 0, c.panels),
    view(a, 2 * rows, c.rows % 2, 0, a.panels),
    b,
    0,
    c.panels,
  );
  viewsEnd = mark;
}

/** Adds `left`·`right` to `product`, three matrices as strips.ts lays them out, by so many `halvings` of their size. */
export function gf2Multiply(product: usize, left: usize, right: usize, halvings: u32): void {
  addByHalves(changetype<Strips>(product), changetype<Strips>(left), changetype<Strips>(right), halvings);
}
