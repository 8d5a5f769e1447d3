// Fills the tables of a join tree from the leaves up, in the (min, +) semiring.
//
// A join's first axes are those that only its left table has. Along them, the same few terms serve every entry:
// an entry is the least over the terms of one entry of the left table plus a constant from the right one. Where those
// axes are also the left table's first, that is a plain SIMD loop over a run of entries, for any number of colours.
// Entries are u16 that saturate, or f64 if costs may pass that. Costs above the limit may be stored as anything above it.
import { carve, carveBytes, carvedEnd, carveFrom, Span } from "../../common/span";
import { priceOf } from "../objective";
import { Axes, axesOf, JoinTree, MAX_WIDTH, MERGED, mergeAxes, storeAxes } from "./join-tree";
import { ODOMETER_BYTES, Odometer, setOdometer, setOdometerFor, turn } from "./odometer";
import { FREE, NONE } from "./tanner-graph";

export const MAX_NARROW_COST: u32 = 0xfffe;
const MAX_TERMS: u32 = 1024;
/** A run is worth reordering the left table for if it gets this long, and is cut off past the second. */
const MIN_RUN: f64 = 32;
const MAX_RUN: f64 = 512;
/** How many joins ahead are asked which axes they need. */
const LOOKAHEAD: u32 = 64;

@unmanaged
class Term {
  cost: f64;
  /** Its address in the left table. */
  entry: usize;
  narrowCost: u32;
}

enum Phase {
  Start,
  Reorder,
  Combine,
}

@unmanaged
export class Contraction {
  readonly tree: JoinTree;
  odometer: Odometer;
  /** The address of each node's table, and the first free one. */
  tables: Span<usize>;
  top: usize;
  /** Room for a reordered copy of the largest table, and for its axes. */
  copy: usize;
  copyAxes: Axes;
  /** The base-2 logarithm of an entry's bytes. */
  shift: u32;
  limit: f64;

  /** How many joins of the order are done, and how far the next one has come. */
  done: u32;
  phase: Phase;
  leftTable: usize;
  /** The next entry to write, and the first of its group. */
  out: usize;
  group: usize;
  /** The entries of a run, and where the wheels of the runs and of the groups begin. */
  run: u32;
  runWheels: u32;
  groupWheels: u32;
  terms: usize;
  termsEnd: usize;
  /** The left index at which the terms were listed. */
  termsIndex: u32;
  areFirstTerms: bool;
  areLastTerms: bool;
}

export function carveContraction(state: usize, block: usize): f64 {
  const self = changetype<Contraction>(state);
  carveFrom(block);
  self.odometer = changetype<Odometer>(carveBytes(ODOMETER_BYTES));
  self.tables = carve<usize>(2 * self.tree.graph.maxEdges);
  self.copyAxes = carve<u64>(MAX_WIDTH);
  self.terms = carveBytes(MAX_TERMS * offsetof<Term>());
  return carvedEnd();
}

/** Starts on a measured tree. `block` has room for its largest table and then for all of them, with `wide` entries or not. */
export function openContraction(
  state: usize,
  block: usize,
  largestBytes: usize,
  wide: bool,
  limit: f64,
): void {
  const self = changetype<Contraction>(state);
  self.copy = block;
  self.top = block + largestBytes;
  self.shift = wide ? 3 : 1;
  self.limit = limit;
  self.done = 0;
  self.phase = Phase.Start;
}

export function costAt(self: Contraction, entry: usize): f64 {
  return self.shift === 1 ? f64(load<u16>(entry)) : load<f64>(entry);
}

function setCost(self: Contraction, entry: usize, cost: f64): void {
  if (self.shift === 1) store<u16>(entry, u16(min(cost, 0xffff)));
  else store<f64>(entry, cost);
}

function allocateTable(self: Contraction, node: u32): usize {
  self.tables[node] = self.top;
  self.top += usize(self.tree.powers[self.tree.width[node]]) << self.shift;
  return self.tables[node];
}

/** The entry of a leaf's table that a value of its button belongs to, or 0 if it cannot have that value. */
export function leafEntry(self: Contraction, edge: u32, value: u32): usize {
  const tree = self.tree;
  const graph = tree.graph;
  const button = graph.end[2 * edge];
  const light = graph.end[2 * edge + 1];
  const added = (value * graph.coefficient[edge]) % graph.colors;
  if (graph.value[button] !== FREE && u32(graph.value[button]) !== value) return 0;
  if (graph.degree[light] === 1 && u32(graph.value[light]) !== added) return 0;
  let index: u32 = 0;
  for (let i = i32(tree.width[edge]) - 1; i >= 0; i--) {
    index = index * graph.colors + (u32(axesOf(tree, edge)[i]) === button ? value : added);
  }
  return self.tables[edge] + (index << self.shift);
}

export function leafCost(self: Contraction, edge: u32, value: u32): f64 {
  const graph = self.tree.graph;
  const button = graph.end[2 * edge];
  return self.tree.paying[button] === edge ? priceOf(graph.objective, graph.source[button], value) : 0;
}

function fillIfLeaf(self: Contraction, node: u32): void {
  if (node >= self.tree.graph.edges) return;
  for (let at = allocateTable(self, node); at < self.top; at += 1 << self.shift)
    setCost(self, at, f64.POSITIVE_INFINITY);
  for (let value: u32 = 0; value < self.tree.graph.colors; value++) {
    const entry = leafEntry(self, node, value);
    if (entry !== 0) setCost(self, entry, min(costAt(self, entry), leafCost(self, node, value)));
  }
}

/** Lowers to `mark` the higher marks of the axes of `node`. */
function markAxes(tree: JoinTree, node: u32, mark: u32): void {
  for (let i: u32 = 0; i < tree.width[node]; i++) {
    const vertex = u32(axesOf(tree, node)[i]);
    if (tree.marks[vertex] > mark) tree.marks[vertex] = mark;
  }
}

/**
 * Decides whether the left table of `node` needs its axes in another order to give long runs, and if so writes that
 * order. The axes that later joins need last come first, so that the new order serves as many of them as it can.
 */
function chooseReordering(self: Contraction, node: u32): bool {
  const tree = self.tree;
  const left = axesOf(tree, tree.left[node]);
  const width: u32 = tree.width[tree.left[node]];
  if (tree.powers[width] < 8 * MIN_RUN) return false;
  for (let i: u32 = 0; i < width; i++) tree.marks[u32(left[i])] = LOOKAHEAD + 1;
  markAxes(tree, tree.right[node], 1);
  let leading: u32 = 0;
  let own: u32 = 0;
  for (let i: u32 = 0; i < width; i++) {
    if (tree.marks[u32(left[i])] === 1) continue;
    if (own++ === i) leading++;
  }
  const reorders = leading < own && tree.powers[leading] < MIN_RUN;
  for (let time: u32 = 2; reorders && time <= LOOKAHEAD && tree.parent[node] !== NONE; time++) {
    const parent = tree.parent[node];
    markAxes(tree, tree.left[parent] ^ tree.right[parent] ^ node, time);
    node = parent;
  }
  for (let i: u32 = 0; reorders && i < width; i++) {
    let at = i;
    for (; at > 0 && tree.marks[u32(self.copyAxes[at - 1])] < tree.marks[u32(left[i])]; at--)
      self.copyAxes[at] = self.copyAxes[at - 1];
    self.copyAxes[at] = left[i];
  }
  for (let i: u32 = 0; i < width; i++) tree.marks[u32(left[i])] = 0;
  return reorders;
}

/** Prepares to copy the left table in the new order: the terms are the offsets of one run. */
function beginReordering(self: Contraction, left: u32): void {
  const tree = self.tree;
  const odometer = self.odometer;
  const width: u32 = tree.width[left];
  setOdometer(odometer, tree, self.copyAxes, width, axesOf(tree, left), width, self.copyAxes, 0);
  self.runWheels = 1;
  while (self.runWheels < width && tree.powers[self.runWheels + 1] <= 256) self.runWheels++;
  self.termsEnd = self.terms;
  do {
    store<u32>(self.termsEnd, odometer.leftIndex << self.shift);
    self.termsEnd += 4;
  } while (!turn(odometer, 0, self.runWheels));
  self.out = self.copy;
  self.phase = Phase.Reorder;
}

function copyRun<T>(self: Contraction): void {
  const from = self.leftTable + self.odometer.leftIndex * sizeof<T>();
  let out = self.out;
  for (let at = self.terms, end = self.termsEnd; at < end; at += 4, out += sizeof<T>())
    store<T>(out, load<T>(from + load<u32>(at)));
  self.out = out;
}

function beginCombining(self: Contraction, node: u32, left: Axes): void {
  const tree = self.tree;
  const right = tree.right[node];
  const leftWidth: u32 = tree.width[tree.left[node]];
  const width = mergeAxes(tree, left, leftWidth, axesOf(tree, right), tree.width[right]);
  storeAxes(tree, node, MERGED, width);
  setOdometerFor(self.odometer, tree, node, left);
  // The left table's own axes keep their order and their count of edges.
  let own: u32 = 0;
  let leading: u32 = 0;
  for (let i: u32 = 0; i < leftWidth && own < width; i++) {
    if (left[i] !== MERGED[own]) continue;
    if (own++ === i && tree.powers[i] < MAX_RUN) leading++;
  }
  self.run = u32(tree.powers[leading]);
  self.runWheels = self.odometer.termWheels + leading;
  self.groupWheels = self.odometer.termWheels + own;
  self.out = self.group = allocateTable(self, node);
  self.areFirstTerms = true;
  self.phase = Phase.Combine;
}

/** Lists the next terms that are within the limit. Returns how many it looked at. */
function listTerms(self: Contraction, node: u32): u32 {
  const odometer = self.odometer;
  const rightTable = self.tables[self.tree.right[node]];
  let end = self.terms;
  let count: u32 = 0;
  const wheels = odometer.termWheels;
  let isLast = false;
  for (; !isLast && count < MAX_TERMS; count++) {
    const entry = rightTable + (odometer.rightIndex << self.shift);
    const cost = inline.always(costAt(self, entry));
    if (cost <= self.limit) {
      const term = changetype<Term>(end);
      term.cost = cost;
      term.narrowCost = u32(i64(cost));
      term.entry = self.leftTable + (odometer.leftIndex << self.shift);
      end += offsetof<Term>();
    }
    isLast = inline.always(turn(odometer, 0, wheels));
  }
  self.termsEnd = end;
  self.termsIndex = odometer.leftIndex;
  self.areLastTerms = isLast;
  return count;
}

function lower<T>(least: v128, entry: usize, cost: v128): v128 {
  if (isFloat<T>()) return f64x2.pmin(least, f64x2.add(v128.load(entry), cost));
  return i16x8.min_u(least, i16x8.add_sat_u(v128.load(entry), cost));
}

function splatCost<T>(term: usize): v128 {
  return isFloat<T>()
    ? v128.load64_splat(term, offsetof<Term>("cost"))
    : v128.load16_splat(term, offsetof<Term>("narrowCost"));
}

/** Lowers the next run by the listed terms. `offset` takes a term's entry to the one for the start of this run. */
function lowerRun<T>(self: Contraction, offset: usize): void {
  const out = self.out;
  const terms = self.terms;
  const end = self.termsEnd;
  const bytes: usize = self.run * sizeof<T>();
  const isFirst = self.areFirstTerms;
  const never = isFloat<T>() ? f64x2.splat(f64.POSITIVE_INFINITY) : i16x8.splat(-1);
  let at: usize = 0;
  for (; at + 64 <= bytes; at += 64) {
    let a = isFirst ? never : v128.load(out + at);
    let b = isFirst ? never : v128.load(out + at, 16);
    let c = isFirst ? never : v128.load(out + at, 32);
    let d = isFirst ? never : v128.load(out + at, 48);
    for (let term = terms; term < end; term += offsetof<Term>()) {
      const entry = changetype<Term>(term).entry + offset + at;
      const cost = inline.always(splatCost<T>(term));
      a = inline.always(lower<T>(a, entry, cost));
      b = inline.always(lower<T>(b, entry + 16, cost));
      c = inline.always(lower<T>(c, entry + 32, cost));
      d = inline.always(lower<T>(d, entry + 48, cost));
    }
    v128.store(out + at, a);
    v128.store(out + at, b, 16);
    v128.store(out + at, c, 32);
    v128.store(out + at, d, 48);
  }
  // The last vector keeps the lanes past the run as they are.
  for (; at < bytes; at += 16) {
    const before = v128.load(out + at);
    let least = isFirst ? never : before;
    for (let term = terms; term < end; term += offsetof<Term>()) {
      const entry = changetype<Term>(term).entry + offset + at;
      least = inline.always(lower<T>(least, entry, inline.always(splatCost<T>(term))));
    }
    const inside = i8x16.lt_s(
      i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15),
      i8x16.splat(i8(min<usize>(bytes - at, 16))),
    );
    v128.store(out + at, v128.bitselect(least, before, inside));
  }
  self.out = out + bytes;
}

/** Does one run of the join `node`, and returns the nanoseconds that it took, roughly. */
function combine(self: Contraction, node: u32): u32 {
  const odometer = self.odometer;
  let workNs = self.out === self.group ? 8 + 4 * listTerms(self, node) : 4;
  workNs += (1 + (self.termsEnd - self.terms) / offsetof<Term>()) * (1 + ((self.run << self.shift) >> 4));
  const offset = (odometer.leftIndex - self.termsIndex) << self.shift;
  if (self.shift === 1) lowerRun<u16>(self, offset);
  else lowerRun<f64>(self, offset);
  if (!turn(odometer, self.runWheels, self.groupWheels)) return workNs;
  self.areFirstTerms = self.areLastTerms;
  if (!self.areLastTerms) self.out = self.group;
  else if (turn(odometer, self.groupWheels, odometer.termWheels + self.tree.width[node])) {
    self.phase = Phase.Start;
    self.done++;
  }
  self.group = self.out;
  return workNs;
}

/** Goes on for about `budgetNs`. Returns roughly how long it took: 0 once all tables are filled. */
export function continueContraction(state: usize, budgetNs: u32): u32 {
  const self = changetype<Contraction>(state);
  const tree = self.tree;
  let workNs: u32 = 0;
  while (workNs < budgetNs && self.done < tree.nodes - tree.graph.edges) {
    const node = tree.order[self.done];
    const left = tree.left[node];
    if (self.phase === Phase.Combine) workNs += combine(self, node);
    else if (self.phase === Phase.Start) {
      fillIfLeaf(self, left);
      fillIfLeaf(self, tree.right[node]);
      self.leftTable = self.tables[left];
      if (chooseReordering(self, node)) beginReordering(self, left);
      else beginCombining(self, node, axesOf(tree, left));
      workNs += 200;
    } else {
      if (self.shift === 1) copyRun<u16>(self);
      else copyRun<u64>(self);
      workNs += (self.termsEnd - self.terms) >> 2;
      if (!turn(self.odometer, self.runWheels, tree.width[left])) continue;
      self.leftTable = self.copy;
      beginCombining(self, node, self.copyAxes);
    }
  }
  return workNs;
}

/** The least cost of the graph's buttons, once the tables are filled; infinite if that is above the limit. */
export function leastCost(state: usize): f64 {
  const self = changetype<Contraction>(state);
  const tree = self.tree;
  let cost = tree.graph.fixedCost;
  if (tree.root !== NONE) {
    fillIfLeaf(self, tree.root);
    cost += costAt(self, self.tables[tree.root]);
  }
  return tree.graph.isFeasible && cost <= self.limit ? cost : f64.POSITIVE_INFINITY;
}
