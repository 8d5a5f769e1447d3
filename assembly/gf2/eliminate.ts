// Block elimination in place, a panel at a time. No column moves, and a cleared column is reused to record
// how it was cleared. So afterwards, in the pivot columns of a panel,
//   - the panel's pivot rows hold the inverse of the block that they had there;
//   - each row below holds which of those pivot rows, as they were before, were added to it;
//   - each row above holds its entries of the echelon form.
// The free columns hold the echelon form throughout.
import { basisWord, clearBasis, expectWords, extendBasis, pivotMask, reduceWord } from "./panel";
import { addByPanel, addToListed, clearSources, setSource } from "./russians";
import { blockPanels, STRIP_PANELS, Strips } from "./strips";
import { LIST_ROWS, listRow } from "./tables";

function swapRows(matrix: Strips, one: usize, other: usize): void {
  const pitch = matrix.pitch;
  const gap = (other - one) * pitch;
  for (let panel: usize = 0; panel < matrix.panels; panel += STRIP_PANELS) {
    let at = matrix.at(one, panel);
    for (const end = at + pitch; at < end; at += 8) {
      const word = load<u64>(at);
      store<u64>(at, load<u64>(at + gap));
      store<u64>(at + gap, word);
    }
  }
}

/** Moves up the first rows that are independent in `panel`. In a dense matrix it reads about 66 rows. */
function choosePivots(matrix: Strips, panel: usize): void {
  const rows = matrix.rows;
  const pitch = matrix.pitch;
  clearBasis();
  for (let row = matrix.rank, at = matrix.at(row, panel); row < rows && ~pivotMask; row++, at += pitch) {
    const word = load<u64>(at);
    if (!word) continue;
    const reduced = inline.always(reduceWord(word));
    if (!(reduced & ~pivotMask)) continue;
    const place = matrix.rank++;
    const bit = extendBasis(reduced);
    matrix.pivot(place).column = panel * 64 + bit;
    matrix.pivot(place).origin = row;
    if (row !== place) swapRows(matrix, place, row);
  }
  store<u64>(matrix.maskAt(panel), pivotMask);
}

/** Takes the pivot rows `first` to `end` as the sources. */
function useAsSources(matrix: Strips, first: usize, end: usize): void {
  clearSources();
  for (let row = first; row < end; row++) setSource(matrix.pivot(row).column % 64, row);
}

/**
 * Does the row operations of the panel whose pivot rows start at `first` to some panels of `target`, and returns
 * where those rows end. If `isNew`, the operations come from the basis and are recorded. Otherwise they are read.
 */
function forward(
  matrix: Strips,
  target: Strips,
  first: usize,
  firstPanel: usize,
  endPanel: usize,
  isNew: bool,
): usize {
  const panel = matrix.panelOf(first);
  const below = first + matrix.pivotsIn(panel);
  const rows = matrix.rows;
  const keyPitch = matrix.pitch;
  const pitch = target.pitch;
  useAsSources(matrix, first, below);
  let listed: usize = 0;
  for (let row = below, at = matrix.at(row, panel); ; listed = 0) {
    for (const end = min(rows, row + LIST_ROWS); row < end; row++, at += keyPitch) {
      let key = load<u64>(at);
      if (!key) continue;
      if (isNew) {
        key = inline.always(reduceWord(key));
        store<u64>(at, key);
      }
      listed = inline.always(listRow(listed, row * pitch, key));
    }
    if (row === rows) break;
    addToListed(target, target, firstPanel, endPanel, listed);
  }
  // The pivot rows are everyone's sources, so they change with the last list.
  for (let row = first; row < below; row++) {
    const bit = matrix.pivot(row).column % 64;
    const at = matrix.at(row, panel);
    if (isNew) store<u64>(at, basisWord(bit));
    const key = load<u64>(at) & load<u64>(matrix.maskAt(panel));
    listed = listRow(listed, row * pitch, key ^ ((<u64>1) << bit));
  }
  addToListed(target, target, firstPanel, endPanel, listed);
  return below;
}

/** Repeats the recorded operations of the pivot rows `first` to `end` on `target`, from `panel` on. */
function repeat(matrix: Strips, target: Strips, first: usize, end: usize, panel: usize): void {
  for (const step = blockPanels(matrix.rows - first); panel < target.panels; panel += step) {
    for (let row = first; row < end; )
      row = forward(matrix, target, row, panel, min(target.panels, panel + step), false);
  }
}

/** Forward elimination of a matrix, with pivots in its first `panels` panels only. Returns the rank. */
export function gf2Eliminate(block: usize, panels: usize): usize {
  const matrix = changetype<Strips>(block);
  for (let panel: usize = 0; panel < panels && matrix.rank < matrix.rows; ) {
    // The columns past one block wait until all its panels are done, and so pass through the cache just once.
    const first = matrix.rank;
    const end = min(matrix.panels, panel + blockPanels(matrix.rows - first));
    for (; panel < min(end, panels) && matrix.rank < matrix.rows; panel++) {
      const row = matrix.rank;
      choosePivots(matrix, panel);
      if (!pivotMask) continue;
      expectWords(matrix.rows - matrix.rank);
      forward(matrix, matrix, row, panel + 1, end, true);
    }
    repeat(matrix, matrix, first, matrix.rank, end);
  }
  return matrix.rank;
}

/** Does the steps of an eliminated matrix to right-hand sides, of as many rows, that were not there at the time. */
export function gf2RepeatOn(block: usize, targetBlock: usize): void {
  const matrix = changetype<Strips>(block);
  const target = changetype<Strips>(targetBlock);
  for (let row: usize = 0; row < matrix.rank; row++) {
    const origin = matrix.pivot(row).origin;
    if (origin !== row) swapRows(target, row, origin);
  }
  repeat(matrix, target, 0, matrix.rank, 0);
}

/**
 * Back-substitution on the free columns alone, by the panel whose pivot rows end at `end`. Returns where they
 * start. Run from the rank down to 0, it leaves the reduced echelon form in the free columns.
 * @param block an eliminated matrix
 * @param targetBlock that matrix, or right-hand sides that have been through `gf2RepeatOn`
 * @param end the row after the last pivot row of that panel
 * @param firstPanel the first panel of the target to change
 * @param endPanel the panel after the last one to change
 */
export function gf2ReducePanel(
  block: usize,
  targetBlock: usize,
  end: usize,
  firstPanel: usize,
  endPanel: usize,
): usize {
  const matrix = changetype<Strips>(block);
  const target = changetype<Strips>(targetBlock);
  const panel = matrix.panelOf(end - 1);
  const first = end - matrix.pivotsIn(panel);
  if (block === targetBlock) firstPanel = max(panel, firstPanel);
  if (firstPanel >= endPanel) return first;
  useAsSources(matrix, first, end);
  addByPanel(target, target, firstPanel, endPanel, matrix, panel, first);
  return first;
}

/** All of `gf2ReducePanel`, on all of the target. */
export function gf2Reduce(block: usize, targetBlock: usize): void {
  const rank = changetype<Strips>(block).rank;
  const panels = changetype<Strips>(targetBlock).panels;
  for (let from: usize = 0, step = blockPanels(rank); from < panels; from += step) {
    for (let end = rank; end > 0; )
      end = gf2ReducePanel(block, targetBlock, end, from, min(panels, from + step));
  }
}

/**
 * Writes the identity over the records in the pivot columns of the pivot rows.
 * @param block a matrix as strips.ts lays it out
 */
export function gf2ClearRecords(block: usize): void {
  const matrix = changetype<Strips>(block);
  const pitch = matrix.pitch;
  for (let first: usize = 0; first < matrix.rank; ) {
    const panel = matrix.panelOf(first);
    const free = ~load<u64>(matrix.maskAt(panel));
    for (let at = matrix.at(0, panel), end = matrix.at(matrix.rank, panel); at < end; at += pitch) {
      store<u64>(at, load<u64>(at) & free);
    }
    for (const end = first + matrix.pivotsIn(panel); first < end; first++) {
      const at = matrix.at(first, panel);
      store<u64>(at, load<u64>(at) | ((<u64>1) << matrix.pivot(first).column));
    }
  }
}

/**
 * Whether right-hand sides are zero in every row without a pivot.
 * @param block a matrix as strips.ts lays it out
 * @param rank how many rows have a pivot
 * @param firstPanel where the right-hand sides begin
 */
export function gf2IsConsistent(block: usize, rank: usize, firstPanel: usize): bool {
  const matrix = changetype<Strips>(block);
  const pitch = matrix.pitch;
  let seen: u64 = 0;
  for (let panel = firstPanel; panel < matrix.panels; panel++) {
    const end = matrix.at(matrix.rows, panel);
    for (let at = matrix.at(rank, panel); at < end; at += pitch) seen |= load<u64>(at);
  }
  return !seen;
}
