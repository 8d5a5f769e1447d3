// The Method of Four Russians, the inner loop of elimination and multiplication alike.
// Up to 64 *source* rows are added to a *list* of rows; bit i of a listed row's *key* says whether it gets
// source i. For each strip, eight tables hold the 256 sums of eight sources each, so a key costs eight lookups.
import { STRIP_BYTES, STRIP_PANELS, Strips } from "./strips";

const TABLE_BYTES: usize = 256 * STRIP_BYTES;
/** Long enough to make the cost of building tables vanish, and it bounds the memory for tall matrices. */
export const LIST_ROWS: usize = 32768;
const ENTRY_BYTES: usize = 16;

// At fixed addresses, so that a lookup is one load with a constant offset. Entry 0 of a table stays zero.
const TABLES = memory.data(8 * <i32>TABLE_BYTES, 64);
const SOURCES = memory.data(64 * <i32>STRIP_BYTES, 64);
const SOURCE_ROWS = memory.data(64 * 4, 64);
const COLUMN_MASK = memory.data(<i32>STRIP_BYTES, 64);
/** Entries of a key and the row's offset in a strip. The pivot rows of a panel may come on top. */
const LIST = memory.data(<i32>((LIST_ROWS + 64) * ENTRY_BYTES), 64);

let listEnd: usize = LIST;
let keyBits: usize = 0;
let usedSources: u64 = 0;

export function setSource(bit: usize, row: usize): void {
  store<usize>(bit * 4, row, SOURCE_ROWS);
}

/** Lists the row at `offset` in each strip. Rows with nothing to add cost nothing later. */
export function listRow(offset: usize, key: u64): void {
  store<u64>(listEnd, key);
  store<usize>(listEnd, offset, 8);
  listEnd += key ? ENTRY_BYTES : 0;
  keyBits += <usize>popcnt(key);
  usedSources |= key;
}

/** Copies one strip of the sources, in the columns of the mask. Returns whether any bit is set. */
function gatherSources(strip: usize, pitch: usize): bool {
  let seen = i64x2.splat(0);
  for (let rest = usedSources; rest; rest &= rest - 1) {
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

/** Each source doubles its table: the new half is the old half plus that source. */
function buildTables(): void {
  for (let rest = usedSources; rest; rest &= rest - 1) {
    const bit = <usize>ctz(rest);
    const a = v128.load(bit * STRIP_BYTES, SOURCES);
    const b = v128.load(bit * STRIP_BYTES, SOURCES + 16);
    const c = v128.load(bit * STRIP_BYTES, SOURCES + 32);
    const d = v128.load(bit * STRIP_BYTES, SOURCES + 48);
    const half = STRIP_BYTES << (bit % 8);
    let from = TABLES + (bit / 8) * TABLE_BYTES;
    for (const end = from + half; from < end; from += STRIP_BYTES) {
      const to = from + half;
      v128.store(to, v128.xor(a, v128.load(from)));
      v128.store(to, v128.xor(b, v128.load(from, 16)), 16);
      v128.store(to, v128.xor(c, v128.load(from, 32)), 32);
      v128.store(to, v128.xor(d, v128.load(from, 48)), 48);
    }
  }
}

function addByTables(strip: usize): void {
  for (let entry = LIST, end = listEnd; entry < end; entry += ENTRY_BYTES) {
    const row = strip + load<usize>(entry, 8);
    let a = v128.load(row);
    let b = v128.load(row, 16);
    let c = v128.load(row, 32);
    let d = v128.load(row, 48);
    for (let table: usize = 0; table < 8; table++) {
      const sum = <usize>load<u8>(entry + table) * STRIP_BYTES + table * TABLE_BYTES;
      a = v128.xor(a, v128.load(sum, TABLES));
      b = v128.xor(b, v128.load(sum, TABLES + 16));
      c = v128.xor(c, v128.load(sum, TABLES + 32));
      d = v128.xor(d, v128.load(sum, TABLES + 48));
    }
    v128.store(row, a);
    v128.store(row, b, 16);
    v128.store(row, c, 32);
    v128.store(row, d, 48);
  }
}

function addOneByOne(strip: usize): void {
  for (let entry = LIST, end = listEnd; entry < end; entry += ENTRY_BYTES) {
    const row = strip + load<usize>(entry, 8);
    let a = v128.load(row);
    let b = v128.load(row, 16);
    let c = v128.load(row, 32);
    let d = v128.load(row, 48);
    for (let key = load<u64>(entry); key; key &= key - 1) {
      const source = <usize>ctz(key) * STRIP_BYTES;
      a = v128.xor(a, v128.load(source, SOURCES));
      b = v128.xor(b, v128.load(source, SOURCES + 16));
      c = v128.xor(c, v128.load(source, SOURCES + 32));
      d = v128.xor(d, v128.load(source, SOURCES + 48));
    }
    v128.store(row, a);
    v128.store(row, b, 16);
    v128.store(row, c, 32);
    v128.store(row, d, 48);
  }
}

/**
 * Adds rows of `source` to the listed rows of `target`, from `firstPanel` on and outside the pivot columns
 * of `source`, and empties the list. The sources may be listed too: each counts as it was before.
 * Where rows are shorter than a cache line, what lies past them has zero added to it.
 */
export function addToListed(target: Strips, source: Strips, firstPanel: usize): void {
  const panels = usedSources && firstPanel < source.panels ? source.panels : 0;
  // Sparse keys, or few of them, do not repay the tables.
  const tablesPay = keyBits > 32 * <usize>popcnt(usedSources) + 6 * ((listEnd - LIST) / ENTRY_BYTES);
  for (let first = firstPanel - (firstPanel % STRIP_PANELS); first < panels; first += STRIP_PANELS) {
    let open: u64 = 0;
    for (let panel = first; panel < first + STRIP_PANELS; panel++) {
      const mask = panel >= firstPanel && panel < panels ? ~load<u64>(source.maskAt(panel)) : 0;
      store<u64>((panel - first) * 8, mask, COLUMN_MASK);
      open |= mask;
    }
    if (!open || !gatherSources(source.at(0, first), source.pitch)) continue;
    if (tablesPay) {
      buildTables();
      addByTables(target.at(0, first));
    } else {
      addOneByOne(target.at(0, first));
    }
  }
  listEnd = LIST;
  keyBits = 0;
  usedSources = 0;
}

/** Adds to the first `rows` rows of `target` the sources that `keys` picks in the `mask` columns of `panel`. */
export function addByPanel(
  target: Strips,
  source: Strips,
  firstPanel: usize,
  keys: Strips,
  panel: usize,
  mask: u64,
  rows: usize,
): void {
  const keyPitch = keys.pitch;
  const pitch = target.pitch;
  let word = keys.at(0, panel);
  for (let row: usize = 0; row < rows; ) {
    for (const end = min(rows, row + LIST_ROWS); row < end; row++, word += keyPitch) {
      listRow(row * pitch, load<u64>(word) & mask);
    }
    addToListed(target, source, firstPanel);
  }
}

/** Adds to `product` the share of `left`·`right` that comes from one panel of `left`. */
export function gf2MultiplyPanel(
  productBlock: usize,
  leftBlock: usize,
  rightBlock: usize,
  panel: usize,
): void {
  const product = changetype<Strips>(productBlock);
  const left = changetype<Strips>(leftBlock);
  const right = changetype<Strips>(rightBlock);
  for (let bit: usize = 0; bit < 64; bit++) setSource(bit, panel * 64 + bit);
  addByPanel(product, right, 0, left, panel, u64.MAX_VALUE, left.rows);
}
