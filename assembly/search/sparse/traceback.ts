// From filled tables to solutions. Going down from the root, it keeps the entries that lie on some cheapest solution,
// and the derivations of each: the pair of entries that gives its cost, or at a leaf the button's value. That is an
// AND/OR graph of all cheapest solutions. The tie-break then gives the buttons their least values in index order, and
// removes what each choice rules out. Arc consistency is enough for that, since a join tree has no cycles.
import { carve, carvedEnd, carveFrom, Span } from "../../common/span";
import { below, nextRandom } from "../random";
import { Contraction, costAt, leafCost, leafEntry } from "./contraction";
import { axesOf } from "./join-tree";
import { seek, setOdometerFor, turn } from "./odometer";
import { buttonAt, FREE, NONE } from "./tanner-graph";

/** The slots of the table that finds the entries of one join's children by their addresses. */
const MAX_SLOTS: u32 = 1 << 20;

@unmanaged
class Traceback {
  readonly contraction: Contraction;
  /** The most entries, and the most derivations. */
  readonly capacity: u32;
  /** If not 0, each entry keeps one derivation, drawn by this random state. */
  random: u32;

  entries: u32;
  address: Span<usize>;
  /** Lists the entries of each node. */
  firstEntry: Span<u32>;
  nextEntry: Span<u32>;
  /** An entry's derivations follow one another from its first. How many are left, and how many others use it. */
  firstDerivation: Span<u32>;
  derivationsLeft: Span<u32>;
  usesLeft: Span<u32>;
  /** Lists the uses of each entry: use 2d + s is side s of derivation d. */
  firstUse: Span<u32>;
  nextUse: Span<u32>;

  derivations: u32;
  /** The entry that each derivation gives, or its complement once the derivation is removed. */
  result: Span<u32>;
  /** The entry of each use. At a leaf, the first side is the value and the second is `NONE`. */
  used: Span<u32>;
  /** The derivations that are being removed. Until the tie-break begins, it holds the slot of each entry instead. */
  stack: Span<u32>;
  slots: Span<u32>;
  slotMask: u32;

  /** How many joins are still to do, and the entry at hand, which is `NONE` between two joins. */
  joinsLeft: u32;
  entry: u32;
  isAmidTerms: bool;
  /** The first entry that the join at hand has made, and how many derivations the entry at hand has met. */
  firstChild: u32;
  met: u32;
  isFull: bool;
}

export function carveTraceback(state: usize, block: usize): f64 {
  const self = changetype<Traceback>(state);
  const capacity = self.capacity;
  self.slotMask = min(MAX_SLOTS, u32(1) << (32 - clz(capacity))) - 1;
  carveFrom(block);
  self.firstEntry = carve<u32>(2 * self.contraction.tree.graph.maxEdges);
  self.address = carve<usize>(capacity);
  self.nextEntry = carve<u32>(capacity);
  self.firstDerivation = carve<u32>(capacity);
  self.derivationsLeft = carve<u32>(capacity);
  self.usesLeft = carve<u32>(capacity);
  self.firstUse = carve<u32>(capacity);
  self.nextUse = carve<u32>(2 * capacity);
  self.result = carve<u32>(capacity);
  self.used = carve<u32>(2 * capacity);
  self.stack = carve<u32>(capacity);
  self.slots = carve<u32>(self.slotMask + 1);
  return carvedEnd();
}

/** The entry of `node` at `address`, made if it is new. */
function entryAt(self: Traceback, node: u32, address: usize, side: u32): u32 {
  const index = (address - self.contraction.tables[node]) >> self.contraction.shift;
  let slot = (2 * index + side + (index >> 12) * 0x9e3779b9) & self.slotMask;
  // A slot is empty unless an entry of this join names it in turn, so the table never needs clearing.
  for (
    let entry = self.slots[slot];
    entry >= self.firstChild && entry < self.entries && self.stack[entry] === slot;
    entry = self.slots[slot]
  ) {
    if (self.address[entry] === address) return entry;
    slot = (slot + 1) & self.slotMask;
  }
  const entry = self.entries++;
  self.slots[slot] = entry;
  self.stack[entry] = slot;
  self.address[entry] = address;
  self.nextEntry[entry] = self.firstEntry[node];
  self.firstEntry[node] = entry;
  self.usesLeft[entry] = 0;
  self.firstUse[entry] = NONE;
  return entry;
}

/** Starts from the root of filled tables whose least cost is finite. See `Traceback.random`. */
export function openTraceback(state: usize, random: u32): void {
  const self = changetype<Traceback>(state);
  const tree = self.contraction.tree;
  self.random = random;
  self.entries = self.derivations = self.firstChild = 0;
  self.joinsLeft = tree.nodes - tree.graph.edges;
  self.entry = NONE;
  self.isAmidTerms = self.isFull = false;
  if (tree.root === NONE) return;
  self.firstEntry[tree.root] = NONE;
  entryAt(self, tree.root, self.contraction.tables[tree.root], 0);
  traceIfLeaf(self, tree.root);
}

function beginEntry(self: Traceback, entry: u32): void {
  self.firstDerivation[entry] = self.derivations;
  self.met = 0;
}

/** Notes a derivation of `entry`, from two addresses or a value. */
function meet(self: Traceback, entry: u32, left: u32, right: u32): void {
  if (self.random !== 0 && self.met++ > 0) {
    self.random = nextRandom(self.random);
    if (below(self.random, self.met) !== 0) return;
    self.derivations--;
  }
  self.isFull = self.isFull || self.derivations === self.capacity;
  if (self.isFull) return;
  const derivation = self.derivations++;
  self.result[derivation] = entry;
  self.used[2 * derivation] = left;
  self.used[2 * derivation + 1] = right;
}

function traceIfLeaf(self: Traceback, node: u32): void {
  const contraction = self.contraction;
  if (node >= contraction.tree.graph.edges) return;
  for (let entry = self.firstEntry[node]; entry !== NONE; entry = self.nextEntry[entry]) {
    const address = self.address[entry];
    beginEntry(self, entry);
    for (let value: u32 = 0; value < contraction.tree.graph.colors; value++) {
      if (leafEntry(contraction, node, value) !== address) continue;
      if (leafCost(contraction, node, value) === costAt(contraction, address)) meet(self, entry, value, NONE);
    }
    self.derivationsLeft[entry] = self.derivations - self.firstDerivation[entry];
  }
}

/** Turns the addresses in the derivations of the entry at hand into entries of the children of `node`. */
function endEntry(self: Traceback, node: u32): void {
  const tree = self.contraction.tree;
  const first = self.firstDerivation[self.entry];
  self.derivationsLeft[self.entry] = self.derivations - first;
  for (let use = 2 * first; use < 2 * self.derivations; use++) {
    if (self.entries === self.capacity || self.entries - self.firstChild > self.slotMask >> 1)
      self.isFull = true;
    if (self.isFull) return;
    const entry = entryAt(self, use & 1 ? tree.right[node] : tree.left[node], self.used[use], use & 1);
    self.used[use] = entry;
    self.usesLeft[entry] += 1;
    self.nextUse[use] = self.firstUse[entry];
    self.firstUse[entry] = use;
  }
}

/** Goes on for about `budgetNs`. Returns roughly how long it took: 0 at the end, or -1 if there is no more room. */
export function continueTraceback(state: usize, budgetNs: u32): i32 {
  const self = changetype<Traceback>(state);
  const contraction = self.contraction;
  const odometer = contraction.odometer;
  const tree = contraction.tree;
  let workNs: u32 = 0;
  while (workNs < budgetNs && self.joinsLeft > 0 && !self.isFull) {
    const node = tree.order[self.joinsLeft - 1];
    const left = tree.left[node];
    const right = tree.right[node];
    if (self.entry === NONE) {
      self.entry = self.firstEntry[node];
      self.firstChild = self.entries;
      self.firstEntry[left] = self.firstEntry[right] = NONE;
    }
    const address = self.address[self.entry];
    if (!self.isAmidTerms) {
      setOdometerFor(odometer, tree, node, axesOf(tree, left));
      seek(odometer, (address - contraction.tables[node]) >> contraction.shift);
      beginEntry(self, self.entry);
      workNs += 200;
    }
    const cost = costAt(contraction, address);
    const wheels = odometer.termWheels;
    do {
      const a = contraction.tables[left] + (odometer.leftIndex << contraction.shift);
      const b = contraction.tables[right] + (odometer.rightIndex << contraction.shift);
      if (costAt(contraction, a) + costAt(contraction, b) === cost) meet(self, self.entry, a, b);
      self.isAmidTerms = !inline.always(turn(odometer, 0, wheels));
      workNs += 8;
    } while (self.isAmidTerms && workNs < budgetNs);
    if (self.isAmidTerms) break;
    endEntry(self, node);
    self.entry = self.nextEntry[self.entry];
    if (self.entry !== NONE) continue;
    traceIfLeaf(self, left);
    traceIfLeaf(self, right);
    self.joinsLeft--;
  }
  return self.isFull ? -1 : workNs;
}

/** Removes a derivation, and all that can then no longer be part of a solution. */
function remove(self: Traceback, first: u32): void {
  let stacked = doom(self, first, 0);
  while (stacked > 0) {
    const derivation = self.stack[--stacked];
    const entry = ~self.result[derivation];
    self.derivationsLeft[entry] -= 1;
    if (self.derivationsLeft[entry] === 0) {
      for (let use = self.firstUse[entry]; use !== NONE; use = self.nextUse[use])
        stacked = doom(self, use >> 1, stacked);
    }
    if (self.used[2 * derivation + 1] === NONE) continue;
    for (let use = 2 * derivation; use < 2 * derivation + 2; use++) {
      const child = self.used[use];
      self.usesLeft[child] -= 1;
      if (self.usesLeft[child] > 0) continue;
      for (let own = self.firstDerivation[child]; isOf(self, own, child); own++)
        stacked = doom(self, own, stacked);
    }
  }
}

function isRemoved(self: Traceback, derivation: u32): bool {
  return i32(self.result[derivation]) < 0;
}

function isOf(self: Traceback, derivation: u32, entry: u32): bool {
  return (
    derivation < self.derivations && (self.result[derivation] === entry || self.result[derivation] === ~entry)
  );
}

function doom(self: Traceback, derivation: u32, stacked: u32): u32 {
  if (isRemoved(self, derivation)) return stacked;
  self.result[derivation] = ~self.result[derivation];
  self.stack[stacked] = derivation;
  return stacked + 1;
}

/** Gives each free one of buttons `from` to `to`, in index order, the least value that a cheapest solution still has. */
export function breakTies(state: usize, from: u32, to: u32): void {
  const self = changetype<Traceback>(state);
  const tree = self.contraction.tree;
  const values = tree.graph.value;
  for (let index = from; index < to; index++) {
    const button = buttonAt(tree.graph, index);
    if (values[button] !== FREE) continue;
    let least = NONE;
    for (let pass = 0; pass < 2; pass++) {
      for (let entry = self.firstEntry[tree.paying[button]]; entry !== NONE; entry = self.nextEntry[entry]) {
        for (let own = self.firstDerivation[entry]; isOf(self, own, entry); own++) {
          if (pass === 0 && !isRemoved(self, own)) least = min(least, self.used[2 * own]);
          if (pass === 1 && self.used[2 * own] !== least) remove(self, own);
        }
      }
    }
    values[button] = least;
  }
}

// For counting: derivation d gives the entry `result[d]` from `used[2d]` and `used[2d + 1]`. The root is entry 0, and
// the derivations of an entry come after all that use it.

export function derivationCount(state: usize): u32 {
  return changetype<Traceback>(state).derivations;
}

export function derivationResults(state: usize): usize {
  return changetype<usize>(changetype<Traceback>(state).result);
}

export function derivationUses(state: usize): usize {
  return changetype<usize>(changetype<Traceback>(state).used);
}
