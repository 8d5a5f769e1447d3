// A join tree, or branch decomposition, of a Tanner graph. Its leaves are the live edges. Each node stands for a
// table with an axis for every vertex that has edges both inside and outside the node: a button's axis is its value,
// and a light's is what the edges inside add to it. An entry is the least that the edges inside can cost.
import { carve, carvedEnd, carveFrom, Span } from "../../common/span";
import { FREE, NONE, openVertex, TannerGraph } from "./tanner-graph";

/** The most axes of a table that a plan may hold. Far fewer fit in memory, but annealing can narrow a plan. */
export const MAX_WIDTH: u32 = 48;
/** Axes beyond those of the leaves that a tree has room for, for each node. */
const AXES_PER_NODE: u32 = 3;
const SPARE_AXES: u32 = 1 << 18;

/** An axis is a vertex in the low half of a u64, and how many of its edges lie inside the node in the high half. */
export type Axes = Span<u64>;

@unmanaged
export class JoinTree {
  readonly graph: TannerGraph;
  /** Node e is the leaf of edge e, and the joins follow. The left child is never the narrower. */
  nodes: u32;
  root: u32;
  left: Span<u32>;
  right: Span<u32>;
  parent: Span<u32>;
  /** The joins, children first. */
  order: Span<u32>;
  /** The forecast of each join, counted from the first. */
  joinNs: Span<f64>;
  /** For each node: where its axes are, how many there are, and for how many there is room. */
  axes: Span<usize>;
  width: Span<u8>;
  room: Span<u8>;
  pool: usize;
  poolTop: usize;
  poolEnd: usize;
  /** The one edge of each button whose leaf pays for it. */
  paying: Span<u32>;
  /** A word for each vertex, zero between two calls. */
  marks: Span<u32>;
  /** The powers of the number of colours. */
  powers: Span<f64>;
  /** The forecast for the joins so far, and the entries of their tables. */
  totalNs: f64;
  entries: f64;
  largest: u32;
}

/** What the last `mergeAxes` found: the axes of the join, and its forecast. */
export const MERGED: Axes = changetype<Axes>(memory.data(2 * 48 * 8, 8));
const SHARED: Axes = changetype<Axes>(memory.data(48 * 8, 8));
export let mergedNs: f64 = 0;

export function carveTree(tree: usize, block: usize): f64 {
  const self = changetype<JoinTree>(tree);
  const vertices = self.graph.maxVertices;
  const edges = self.graph.maxEdges;
  carveFrom(block);
  self.left = carve<u32>(2 * edges);
  self.right = carve<u32>(2 * edges);
  self.parent = carve<u32>(2 * edges);
  self.order = carve<u32>(edges);
  self.joinNs = carve<f64>(edges);
  self.axes = carve<usize>(2 * edges);
  self.width = carve<u8>(2 * edges);
  self.room = carve<u8>(2 * edges);
  self.paying = carve<u32>(vertices);
  self.marks = carve<u32>(vertices);
  self.powers = carve<f64>(2 * MAX_WIDTH + 1);
  const axes = 2 * AXES_PER_NODE * edges + min(64 * edges, SPARE_AXES);
  self.pool = changetype<usize>(carve<u64>(axes));
  self.poolEnd = self.pool + 8 * axes;
  return carvedEnd();
}

export function axesOf(self: JoinTree, node: u32): Axes {
  return changetype<Axes>(self.axes[node]);
}

export function joinCount(tree: usize): u32 {
  const self = changetype<JoinTree>(tree);
  return self.nodes - self.graph.edges;
}

/**
 * Writes to `MERGED` the axes of the join of two tables, and returns how many. They are those that only the left has,
 * the shared ones that stay open, and those that only the right has, each kind in its own table's order.
 */
export function mergeAxes(self: JoinTree, left: Axes, leftWidth: u32, right: Axes, rightWidth: u32): u32 {
  const marks = self.marks;
  const degree = self.graph.degree;
  const buttons = self.graph.buttons;
  for (let i: u32 = 0; i < rightWidth; i++) marks[u32(right[i])] = u32(right[i] >> 32);
  let width: u32 = 0;
  let open: u32 = 0;
  let summed: u32 = 0;
  // Which kind an axis is cannot be predicted, so it is written to each list, and only the right one moves on.
  for (let i: u32 = 0; i < leftWidth; i++) {
    const vertex = u32(left[i]);
    const axis = left[i] + (u64(marks[vertex]) << 32);
    const isShared = u32(marks[vertex] !== 0);
    const isOpen = isShared & u32(u32(axis >> 32) < degree[vertex]);
    MERGED[width] = SHARED[open] = axis;
    width += 1 - isShared;
    open += isOpen;
    // An open button is the only shared axis that pairs each entry with just one other.
    summed += isShared - (isOpen & u32(vertex < buttons));
    marks[vertex] = 0;
  }
  const run = self.powers[width];
  for (let i: u32 = 0; i < open; i++) MERGED[width++] = SHARED[i];
  for (let i: u32 = 0; i < rightWidth; i++) {
    MERGED[width] = right[i];
    width += u32(marks[u32(right[i])] !== 0);
    marks[u32(right[i])] = 0;
  }
  // For each group of entries, contraction.ts lists the terms, and then adds each along the left table's own axes.
  const entries = self.powers[width];
  mergedNs =
    300 + 0.8 * entries + (entries / run) * (8 + self.powers[summed] * (4 + run * (run < 8 ? 1 : 0.1)));
  return width;
}

/** Gives `node` a copy of `width` axes. Returns false if there is no room. */
export function storeAxes(self: JoinTree, node: u32, axes: Axes, width: u32): bool {
  if (width > self.room[node]) {
    const room = width <= 4 ? width : width + 3;
    if (width > MAX_WIDTH || self.poolTop + 8 * room > self.poolEnd) return false;
    self.axes[node] = self.poolTop;
    self.room[node] = u8(room);
    self.poolTop += 8 * room;
  }
  self.width[node] = u8(width);
  for (let i: u32 = 0; i < width; i++) axesOf(self, node)[i] = axes[i];
  return true;
}

/** Makes `a` and `b` the children of `node`, the wider on the left. */
export function adopt(self: JoinTree, node: u32, a: u32, b: u32): void {
  const isLeft = self.width[a] >= self.width[b];
  self.left[node] = isLeft ? a : b;
  self.right[node] = isLeft ? b : a;
  self.parent[a] = node;
  self.parent[b] = node;
}

/** Works out the axes of a join from its children's, and adds it to the totals. Returns false if it is too wide. */
export function measureJoin(self: JoinTree, node: u32, a: u32, b: u32): bool {
  adopt(self, node, a, b);
  a = self.left[node];
  b = self.right[node];
  const width = mergeAxes(self, axesOf(self, a), self.width[a], axesOf(self, b), self.width[b]);
  if (!storeAxes(self, node, MERGED, width)) return false;
  self.joinNs[node - self.graph.edges] = mergedNs;
  self.totalNs += mergedNs;
  self.entries += self.powers[width];
  if (self.largest === NONE || width >= self.width[self.largest]) self.largest = node;
  return true;
}

/** Forgets all axes and totals, but not who the children of each join are. */
export function clearAxes(tree: usize): void {
  const self = changetype<JoinTree>(tree);
  self.poolTop = self.pool;
  self.totalNs = self.entries = 0;
  self.largest = NONE;
  self.powers[0] = 1;
  for (let i: u32 = 0; i < 2 * MAX_WIDTH; i++) self.powers[i + 1] = self.powers[i] * self.graph.colors;
}

/** Works out the axes of the leaves `from` to `to`. A button that has a value is no axis. */
export function measureLeaves(tree: usize, from: u32, to: u32): void {
  const self = changetype<JoinTree>(tree);
  const graph = self.graph;
  for (let edge = from; edge < to; edge++) {
    if (graph.coefficient[edge] === 0) continue;
    let width: u32 = 0;
    for (let half = 2 * edge; half < 2 * edge + 2; half++) {
      const vertex = graph.end[half];
      const isFixed = vertex < graph.buttons && graph.value[vertex] !== FREE;
      if (graph.degree[vertex] > 1 && !isFixed) MERGED[width++] = u64(vertex) | (u64(1) << 32);
    }
    self.room[edge] = 0;
    storeAxes(self, edge, MERGED, width);
    self.paying[graph.end[2 * edge]] = edge;
    self.entries += self.powers[width];
  }
}

/** Works out the axes of joins `from` to `to` of the order. Returns false if one is too wide. */
export function measureJoins(tree: usize, from: u32, to: u32): bool {
  const self = changetype<JoinTree>(tree);
  for (let i = from; i < to; i++) {
    const node = self.order[i];
    self.room[node] = 0;
    if (!measureJoin(self, node, self.left[node], self.right[node])) return false;
  }
  return true;
}

export function treeForecastNs(tree: usize): f64 {
  return changetype<JoinTree>(tree).totalNs;
}

/** The entries of all tables together. */
export function treeEntries(tree: usize): f64 {
  return changetype<JoinTree>(tree).entries;
}

export function largestTable(tree: usize): f64 {
  const self = changetype<JoinTree>(tree);
  return self.powers[self.largest === NONE ? 2 : max<u32>(2, self.width[self.largest])];
}

/** Copies the shape of the tree to `plan`: the root, and then each join with its children. */
export function savePlan(tree: usize, plan: usize): void {
  const self = changetype<JoinTree>(tree);
  const words = changetype<Span<u32>>(plan);
  words[0] = self.root;
  for (let i: u32 = 0; i < joinCount(tree); i++) {
    words[3 * i + 1] = self.order[i];
    words[3 * i + 2] = self.left[self.order[i]];
    words[3 * i + 3] = self.right[self.order[i]];
  }
}

export function restorePlan(tree: usize, plan: usize, joins: u32): void {
  const self = changetype<JoinTree>(tree);
  const words = changetype<Span<u32>>(plan);
  self.nodes = self.graph.edges + joins;
  self.root = words[0];
  if (self.root !== NONE) self.parent[self.root] = NONE;
  for (let i: u32 = 0; i < joins; i++) {
    self.order[i] = words[3 * i + 1];
    self.left[self.order[i]] = words[3 * i + 2];
    self.right[self.order[i]] = words[3 * i + 3];
  }
}

// Conditioning trades memory for time: one axis of the largest table is held at each of its values in turn.

export function largestNode(tree: usize): u32 {
  return changetype<JoinTree>(tree).largest;
}

/** The axis of the largest table that most entries of all tables share, or -1 if it has none. */
export function chooseCondition(tree: usize): i32 {
  const self = changetype<JoinTree>(tree);
  let best = -1;
  let most: f64 = 0;
  for (let i: u32 = 0; self.largest !== NONE && i < self.width[self.largest]; i++) {
    const vertex = u32(axesOf(self, self.largest)[i]);
    let entries: f64 = 0;
    for (let node = self.graph.edges; node < self.nodes; node++) {
      const width: u32 = self.width[node];
      // Far smaller tables hardly count.
      if (width + 8 < self.width[self.largest]) continue;
      for (let j: u32 = 0; j < width; j++)
        if (u32(axesOf(self, node)[j]) === vertex) entries += self.powers[width];
    }
    if (entries > most) best = vertex;
    most = max(most, entries);
  }
  return best;
}

/**
 * Holds the axis `vertex` of `node` at `value`. A button simply gets that value. A light is split in two: its edges
 * inside the node go to a new vertex, which needs `value`. The axes have to be measured again afterwards.
 */
export function condition(tree: usize, node: u32, vertex: u32, value: u32): void {
  const self = changetype<JoinTree>(tree);
  const graph = self.graph;
  if (vertex < graph.buttons) {
    graph.value[vertex] = value;
    return;
  }
  const inner = graph.vertices++;
  openVertex(graph, inner, NONE, value);
  graph.value[vertex] = (graph.value[vertex] + graph.colors - value) % graph.colors;
  for (let half: u32 = 1; half < 2 * graph.edges; half += 2) {
    if (graph.end[half] !== vertex || graph.coefficient[half >> 1] === 0) continue;
    let above = half >> 1;
    while (above !== node && above !== NONE) above = self.parent[above];
    if (above === NONE) continue;
    graph.end[half] = inner;
    graph.degree[inner] += 1;
    graph.degree[vertex] -= 1;
  }
}
