// A first join tree, by greedy elimination: take the vertex whose tables make the narrowest join, join them, and repeat.
// This is the minimum-degree order. With a `growth` above 0, a join counts as narrower by that share of its widest
// table, which makes one table sweep across the graph.
import { carve, carvedEnd, carveFrom, Span } from "../../common/span";
import { nextRandom } from "../random";
import { axesOf, JoinTree, MAX_WIDTH, measureJoin } from "./join-tree";
import { NONE } from "./tanner-graph";

/** Keys are in quarters of an axis. */
const KEYS: u32 = 256;
/** A vertex with more edges than this is looked at less eagerly, since looking costs a pass over them. */
const HUB_DEGREE: u32 = 16;
/** Ties are broken at random. In a graph too big for the cache, the vertex that was touched last wins them instead. */
const MAX_CACHED_EDGES: u32 = 1 << 15;

@unmanaged
class GreedyOrder {
  readonly tree: JoinTree;
  /** In quarters. */
  growth: u32;
  random: u32;
  /** A bucket queue: circular lists, whose first `KEYS` items are the heads and whose others are the vertices. */
  before: Span<u32>;
  after: Span<u32>;
  lowest: u32;
  /** Union–find from a node to the table that it is part of. */
  above: Span<u32>;
  /** The tables of the vertex at hand, and their vertices. */
  tables: Span<u32>;
  touched: Span<u32>;
}

export function carveElimination(state: usize, block: usize): f64 {
  const self = changetype<GreedyOrder>(state);
  const vertices = self.tree.graph.maxVertices;
  const edges = self.tree.graph.maxEdges;
  carveFrom(block);
  self.before = carve<u32>(KEYS + vertices);
  self.after = carve<u32>(KEYS + vertices);
  self.above = carve<u32>(2 * edges);
  self.tables = carve<u32>(edges);
  self.touched = carve<u32>(vertices);
  return carvedEnd();
}

function unlink(self: GreedyOrder, item: u32): void {
  self.after[self.before[item]] = self.after[item];
  self.before[self.after[item]] = self.before[item];
  self.before[item] = item;
  self.after[item] = item;
}

function enqueue(self: GreedyOrder, vertex: u32, key: u32): void {
  const item = KEYS + vertex;
  key = min(key, KEYS - 1);
  inline.always(unlink(self, item));
  self.random = nextRandom(self.random);
  const previous = self.random & 16 || self.tree.graph.edges > MAX_CACHED_EDGES ? key : self.before[key];
  self.before[item] = previous;
  self.after[item] = self.after[previous];
  self.before[self.after[previous]] = item;
  self.after[previous] = item;
  self.lowest = min(self.lowest, key);
}

/** The least key that a vertex may have, as an axis of a table of `width` axes. */
function hopefulKey(self: GreedyOrder, vertex: u32, width: u32): u32 {
  const degree = self.tree.graph.degree[vertex];
  return (4 - self.growth) * (width - 1) + (degree > HUB_DEGREE ? 4 * (28 - clz(degree)) : 0);
}

export function openElimination(state: usize, growth: u32, seed: u32): void {
  const self = changetype<GreedyOrder>(state);
  self.growth = growth;
  self.random = (seed * 0x9e3779b9) | 1;
  self.lowest = 0;
  self.tree.nodes = self.tree.graph.edges;
  self.tree.root = NONE;
  for (let key: u32 = 0; key < KEYS; key++) self.before[key] = self.after[key] = key;
}

/** Queues vertices `from` to `to`, whose leaves have been measured. */
export function queueVertices(state: usize, from: u32, to: u32): void {
  const self = changetype<GreedyOrder>(state);
  const graph = self.tree.graph;
  for (let vertex = from; vertex < to; vertex++) {
    self.before[KEYS + vertex] = self.after[KEYS + vertex] = KEYS + vertex;
    if (graph.degree[vertex] === 0) continue;
    enqueue(self, vertex, 4 * min(graph.degree[vertex], MAX_WIDTH) - self.growth);
    for (let half = graph.first[vertex]; half !== NONE; half = graph.next[half])
      self.above[half >> 1] = half >> 1;
  }
}

/** Lists the tables that hold the edges of `vertex`, and returns how many. A finished table is left out. */
function listTables(self: GreedyOrder, vertex: u32): u32 {
  const tree = self.tree;
  const graph = tree.graph;
  const above = self.above;
  let count: u32 = 0;
  for (let half = graph.first[vertex]; half !== NONE; half = graph.next[half]) {
    if (graph.coefficient[half >> 1] === 0) continue;
    let node = half >> 1;
    while (above[node] !== node && above[node] !== NONE) {
      if (above[above[node]] !== NONE) above[node] = above[above[node]];
      node = above[node];
    }
    if (above[node] === NONE) continue;
    // A listed table passes for a finished one until the list is complete.
    above[node] = NONE;
    self.tables[count++] = node;
  }
  for (let i: u32 = 0; i < count; i++) above[self.tables[i]] = self.tables[i];
  return count;
}

function keyOfTables(self: GreedyOrder, count: u32): u32 {
  const tree = self.tree;
  let touched: u32 = 0;
  let widest: u32 = 0;
  for (let i: u32 = 0; i < count; i++) {
    const table = self.tables[i];
    widest = max<u32>(widest, tree.width[table]);
    for (let j: u32 = 0; j < tree.width[table]; j++) {
      const axis = axesOf(tree, table)[j];
      if (tree.marks[u32(axis)] === 0) self.touched[touched++] = u32(axis);
      tree.marks[u32(axis)] += u32(axis >> 32);
    }
  }
  let width: u32 = 0;
  for (let i: u32 = 0; i < touched; i++) {
    if (tree.marks[self.touched[i]] < tree.graph.degree[self.touched[i]]) width++;
    tree.marks[self.touched[i]] = 0;
  }
  return min<u32>(max<i32>(0, 4 * width + self.growth - self.growth * widest), KEYS - 1);
}

/** The join of two tables, or `NONE` if it is too wide. */
function join(self: GreedyOrder, a: u32, b: u32): u32 {
  const tree = self.tree;
  const node = tree.nodes++;
  tree.order[node - tree.graph.edges] = node;
  tree.room[node] = 0;
  self.above[a] = self.above[b] = self.above[node] = node;
  return measureJoin(tree, node, a, b) ? node : NONE;
}

/** Joins the listed tables, narrow ones first. Returns false if that is too wide. */
function eliminate(self: GreedyOrder, count: u32): bool {
  const tree = self.tree;
  const tables = self.tables;
  for (let i: u32 = 1; i < count && count <= HUB_DEGREE; i++) {
    const table = tables[i];
    let at = i;
    for (; at > 0 && tree.width[tables[at - 1]] > tree.width[table]; at--) tables[at] = tables[at - 1];
    tables[at] = table;
  }
  let node = tables[0];
  for (let i: u32 = 1; i < count && node !== NONE; i++) node = join(self, node, tables[i]);
  if (node === NONE) return false;
  const width: u32 = tree.width[node];
  for (let i: u32 = 0; i < width; i++) {
    const vertex = u32(axesOf(tree, node)[i]);
    enqueue(self, vertex, hopefulKey(self, vertex, width));
  }
  if (width > 0) return true;
  // A whole connected component is finished, and joins those before it.
  if (tree.root !== NONE) node = join(self, tree.root, node);
  tree.root = node;
  tree.parent[node] = self.above[node] = NONE;
  return true;
}

/** Goes on for about `budget` edges. Returns how many it looked at: 0 once the tree is whole, or -1 if it is too wide. */
export function continueElimination(state: usize, budget: u32): i32 {
  const self = changetype<GreedyOrder>(state);
  let work: u32 = 0;
  while (work < budget && self.lowest < KEYS) {
    const key = self.lowest;
    const item = self.after[key];
    if (item === key) {
      self.lowest++;
      continue;
    }
    unlink(self, item);
    const vertex = item - KEYS;
    const count = listTables(self, vertex);
    work += self.tree.graph.degree[vertex] + (key >> 2);
    // A vertex of one table is closed already, unless that table is a whole component.
    if (count === 0 || (count === 1 && self.tree.width[self.tables[0]] > 0)) continue;
    const exact = keyOfTables(self, count);
    if (exact > key) enqueue(self, vertex, exact);
    else if (!eliminate(self, count)) return -1;
  }
  return work;
}
