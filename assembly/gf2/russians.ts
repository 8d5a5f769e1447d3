// Takes the Method of Four Russians (tables.ts) across the strips of a matrix.
import { STRIP_BYTES, STRIP_PANELS, Strips } from "./strips";
import {
  addFirstWords,
  addOneByOne,
  addRightHalves,
  addWholeRows,
  buildTables,
  LIST_ROWS,
  listRow,
  SOURCES,
  tablesPay,
} from "./tables";

/** The row that each bit of a key stands for. */
const SOURCE_ROWS = memory.data(64 * 4, 64);
/** The columns of the strip at hand that may change. */
const COLUMN_MASK = memory.data(<i32>STRIP_BYTES, 64);

/** One bit for each source that has been set. */
let sources: u64 = 0;

export function clearSources(): void {
  sources = 0;
}

export function setSource(bit: usize, row: usize): void {
  store<usize>(bit * 4, row, SOURCE_ROWS);
  sources |= (<u64>1) << bit;
}

/** Copies one strip of the sources, in the columns of the mask. Returns whether any bit is set. */
function gatherSources(strip: usize, pitch: usize): bool {
  let seen = i64x2.splat(0);
  for (let rest = sources; rest; rest &= rest - 1) {
    const bit = <usize>ctz(rest);
    const from = strip + load<usize>(bit * 4, SOURCE_ROWS) * pitch;
    for (let part: usize = 0; part < STRIP_BYTES; part += 16) {
      const bits = v128.and(v128.load(from + part), v128.load(part, COLUMN_MASK));
      v128.store(bit * STRIP_BYTES + part, bits, SOURCES);
      seen = v128.or(seen, bits);
    }
  }
  return v128.any_true(seen);
}

/**
 * Adds rows of `source` to the listed rows of `target`, from `firstPanel` to before `endPanel` and outside
 * the pivot columns of `source`.
 * The sources may be listed too: each counts as it was before.
 * Where rows are shorter than a cache line, what lies past them has zero added to it.
 */
export function addToListed(
  target: Strips,
  source: Strips,
  firstPanel: usize,
  endPanel: usize,
  listed: usize,
): void {
  if (!listed || firstPanel >= endPanel) return;
  const byTables = tablesPay(sources, listed);
  // Right to left, which leaves in cache the strip where elimination goes on.
  for (let strip = (endPanel - 1) / STRIP_PANELS + 1; strip > firstPanel / STRIP_PANELS; ) {
    const first = --strip * STRIP_PANELS;
    let open: u64 = 0;
    for (let panel = first; panel < first + STRIP_PANELS; panel++) {
      const mask = panel >= firstPanel && panel < endPanel ? ~load<u64>(source.maskAt(panel)) : 0;
      store<u64>((panel - first) * 8, mask, COLUMN_MASK);
      open |= mask;
    }
    if (!open || !gatherSources(source.at(0, first), source.pitch)) continue;
    if (byTables) buildTables(sources);
    // Called through a variable, the loop is not inlined here, where it would have too few registers.
    let add = addWholeRows;
    if (!byTables) add = addOneByOne;
    else if (endPanel === first + 1) add = addFirstWords;
    else if (firstPanel >= first + STRIP_PANELS / 2) add = addRightHalves;
    add(target.at(0, first), listed);
  }
}

/** Adds to the first `rows` rows of `target` the sources that the same rows of `keys` pick in `panel`. */
export function addByPanel(
  target: Strips,
  source: Strips,
  firstPanel: usize,
  endPanel: usize,
  keys: Strips,
  panel: usize,
  rows: usize,
): void {
  const mask = sources;
  const keyPitch = keys.pitch;
  const pitch = target.pitch;
  let word = keys.at(0, panel);
  for (let row: usize = 0; row < rows; ) {
    let listed: usize = 0;
    for (const end = min(rows, row + LIST_ROWS); row < end; row++, word += keyPitch) {
      listed = inline.always(listRow(listed, row * pitch, load<u64>(word) & mask));
    }
    addToListed(target, source, firstPanel, endPanel, listed);
  }
}
