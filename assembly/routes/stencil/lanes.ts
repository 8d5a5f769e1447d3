// Makes 512 columns of the core in one chase. A button has a slot of 64 bytes, and each bit of it is a lane with a
// chase of its own. Only the layers that equations still reach have slots, so they stay in cache.
import { item, placeEntry, setItem } from "../../common/runs";
import { moved, sideOf, stepOf, wraps } from "../../common/stencil";
import { StencilBox } from "./plan";

const SLOT_BYTES = 64;

@unmanaged
class StencilLanes {
  readonly plan: StencilBox;
  /** How many layers an equation reaches back. */
  readonly depth: i32;
  /** A slot for each button of `depth + 1` layers, and of `depth` more on a ring. */
  readonly slots: usize;
  /** Room for one more slot, and for a word a term. */
  readonly spare: usize;
  readonly sources: usize;
  /** The core, zeroed, and the length of its rows. */
  readonly core: usize;
  readonly rowBytes: u32;
  /** The free button of lane 0. */
  firstLane: u32;
  /** The next free button to get its slot, and how many rows of the core are still to be written. */
  nextFree: u32;
  rowsLeft: u32;
}

function slotOf(self: StencilLanes, layer: i32, row: i32, column: i32): usize {
  const stencil = self.plan.stencil;
  const depth = self.depth;
  // The last equations of a ring need its first layers again.
  const kept = wraps(stencil, 0) ? depth : 0;
  const place = layer < kept ? layer : kept + ((layer - kept) % (depth + 1));
  return self.slots + ((place * sideOf(stencil, 1) + row) * sideOf(stencil, 2) + column) * SLOT_BYTES;
}

function addSlots(target: usize, list: usize, terms: u32, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += SLOT_BYTES) {
    let a = i64x2.splat(0);
    let b = a;
    let c = a;
    let d = a;
    for (let term: u32 = 0; term < terms; term++) {
      const source = item(list, term) + at;
      a = v128.xor(a, v128.load(source));
      b = v128.xor(b, v128.load(source, 16));
      c = v128.xor(c, v128.load(source, 32));
      d = v128.xor(d, v128.load(source, 48));
    }
    v128.store(target + at, a);
    v128.store(target + at, b, 16);
    v128.store(target + at, c, 32);
    v128.store(target + at, d, 48);
  }
}

/**
 * Writes to `target` the sums of the terms from `firstTerm` on, for up to `count` equations along a row.
 * It stops where a term crosses an edge of the board, and returns how many it has done.
 */
function sumTerms(
  self: StencilLanes,
  layer: i32,
  row: i32,
  column: i32,
  count: i32,
  firstTerm: u32,
  target: usize,
): i32 {
  const plan = self.plan;
  const stencil = plan.stencil;
  let terms: u32 = 0;
  for (let term = firstTerm; term < plan.terms; term++) {
    const toLayer = inline.always(moved(stencil, term, 0, layer));
    const toRow = inline.always(moved(stencil, term, 1, row));
    if ((toLayer | toRow) < 0) continue;
    const to = inline.always(moved(stencil, term, 2, column));
    if (to >= 0) {
      setItem(self.sources, terms++, <u32>inline.always(slotOf(self, toLayer, toRow, to)));
      count = min(count, sideOf(stencil, 2) - to);
    } else if (column + stepOf(stencil, term, 2) < 0) count = min(count, -to);
  }
  addSlots(target, self.sources, terms, count * SLOT_BYTES);
  return count;
}

/** The last layer that a row of the core needs. It falls as the rows go on. */
function lastLayerOf(plan: StencilBox, coreRow: u32): i32 {
  return min(plan.start(0) + plan.end(0) - 1 - plan.freeAt(coreRow, 0), sideOf(plan.stencil, 0) - 1);
}

/** Begins the chase of the core's columns from `column` on, in zeroed slots. Returns its first layer. */
export function startLanes(lanes: usize, column: u32): i32 {
  const self = changetype<StencilLanes>(lanes);
  const first = self.plan.freeAt(column, 0);
  self.firstLane = self.nextFree = column;
  self.rowsLeft = self.plan.freeCount;
  while (self.rowsLeft > 0 && lastLayerOf(self.plan, self.rowsLeft - 1) < first) self.rowsLeft--;
  return first;
}

function chaseLayer(self: StencilLanes, layer: i32): void {
  const plan = self.plan;
  for (; self.nextFree < plan.freeCount && plan.freeAt(self.nextFree, 0) === layer; self.nextFree++) {
    const slot = slotOf(self, layer, plan.freeAt(self.nextFree, 1), plan.freeAt(self.nextFree, 2));
    const lane = self.nextFree - self.firstLane;
    memory.fill(slot, 0, SLOT_BYTES);
    if (lane < 8 * SLOT_BYTES) placeEntry(slot, lane, 1, 2);
  }
  if (layer < plan.start(0) || layer >= plan.end(0)) return;
  for (let row = plan.start(1); row < plan.end(1); row++) {
    for (let column = plan.start(2), end = plan.end(2); column < end; )
      column += sumTerms(self, layer, row, column, end - column, 1, slotOf(self, layer, row, column));
  }
}

/** Carries the chase through `count` layers from `first` on, and writes the lanes of each row that they complete. */
export function chaseLanes(lanes: usize, first: i32, count: i32): void {
  const self = changetype<StencilLanes>(lanes);
  const plan = self.plan;
  const firstByte = self.firstLane / 8;
  for (let layer = first; layer < first + count; layer++) {
    chaseLayer(self, layer);
    while (self.rowsLeft > 0 && lastLayerOf(plan, self.rowsLeft - 1) === layer) {
      const i = --self.rowsLeft;
      sumTerms(self, plan.mirrored(i, 0), plan.mirrored(i, 1), plan.mirrored(i, 2), 1, 0, self.spare);
      memory.copy(
        self.core + i * self.rowBytes + firstByte,
        self.spare,
        min<u32>(SLOT_BYTES, self.rowBytes - firstByte),
      );
    }
  }
}
