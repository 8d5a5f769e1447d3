// The Tanner graph of some of a puzzle's buttons: a vertex for each of them and for each light that they reach, and
// an edge wherever a button changes a light. The other buttons keep their values in a reference solution.
import { entryAt } from "../../common/runs";
import { carve, carvedEnd, carveFrom, Span } from "../../common/span";
import { priceOf } from "../objective";
import { below, nextRandom } from "../random";

export const NONE: u32 = 0xffffffff;
/** The value of a button that is still to be chosen. */
export const FREE: i32 = -1;

@unmanaged
export class TannerGraph {
  readonly colors: u32;
  readonly objective: usize;
  /** The whole puzzle's incidence matrix in compressed rows, by button and by light. */
  readonly buttonStarts: Span<u32>;
  readonly buttonItems: Span<u32>;
  readonly lightStarts: Span<u32>;
  readonly lightItems: Span<u32>;
  /** The lights of the whole puzzle, and what the graph has room for. */
  readonly lights: u32;
  readonly maxVertices: u32;
  readonly maxEdges: u32;
  /** The vertex of each light of the puzzle. It counts only if that vertex has the light as its source. */
  vertexOfLight: Span<u32>;
  /** In a graph of the whole puzzle: the button of each vertex, and the vertex of each button. 0 if they are the same. */
  order: Span<u32>;
  places: Span<u32>;

  /** The buttons are the first vertices. */
  buttons: u32;
  vertices: u32;
  /** For each vertex: its index in the puzzle, its first half-edge, and how many of its edges are live. */
  source: Span<u32>;
  first: Span<u32>;
  degree: Span<u32>;
  /** A button's value, or the sum that a light needs from its live edges. */
  value: Span<i32>;
  /** How many of a light's button–cell pairs are in the graph. */
  pairs: Span<u32>;

  /** Edge e has the half-edge 2e at its button and 2e + 1 at its light. It is live while its coefficient is not 0. */
  edges: u32;
  end: Span<u32>;
  next: Span<u32>;
  coefficient: Span<u8>;

  /** The lights that may have come down to one edge. */
  stack: Span<u32>;
  stacked: u32;
  /** What the buttons that have values cost, and how many of them could have any other value at no cost. */
  fixedCost: f64;
  indifferent: u32;
  isFeasible: bool;
}

export function carveGraph(graph: usize, block: usize): f64 {
  const self = changetype<TannerGraph>(graph);
  const vertices = self.maxVertices;
  const edges = self.maxEdges;
  carveFrom(block);
  self.vertexOfLight = carve<u32>(self.lights);
  self.source = carve<u32>(vertices);
  self.first = carve<u32>(vertices);
  self.degree = carve<u32>(vertices);
  self.value = carve<i32>(vertices);
  self.pairs = carve<u32>(vertices);
  self.stack = carve<u32>(2 * vertices);
  self.end = carve<u32>(2 * edges);
  self.next = carve<u32>(2 * edges);
  self.coefficient = carve<u8>(edges);
  return carvedEnd();
}

/** Empties the graph, and makes room for `buttons` buttons. */
export function clearGraph(graph: usize, buttons: u32): void {
  const self = changetype<TannerGraph>(graph);
  self.buttons = self.vertices = buttons;
  self.edges = self.stacked = self.indifferent = 0;
  self.fixedCost = 0;
  self.isFeasible = true;
}

export function openVertex(self: TannerGraph, vertex: u32, source: u32, value: i32): void {
  self.source[vertex] = source;
  self.value[vertex] = value;
  self.first[vertex] = NONE;
  self.degree[vertex] = 0;
  self.pairs[vertex] = 0;
}

function link(self: TannerGraph, half: u32, vertex: u32): void {
  self.end[half] = vertex;
  self.next[half] = self.first[vertex];
  self.first[vertex] = half;
}

function setCoefficient(self: TannerGraph, edge: u32, coefficient: u32): void {
  const change = u32(coefficient !== 0) - u32(self.coefficient[edge] !== 0);
  self.coefficient[edge] = u8(coefficient);
  for (let half = 2 * edge; half < 2 * edge + 2; half++) self.degree[self.end[half]] += change;
}

/**
 * Adds buttons `from` to `to` of the graph. `list` has their indices in the puzzle, or is 0 for the whole puzzle.
 * Each light will need what they add to it in the solution `reference`.
 */
export function addButtons(graph: usize, list: usize, from: u32, to: u32, reference: usize): void {
  const self = changetype<TannerGraph>(graph);
  if (list === 0) list = changetype<usize>(self.order);
  for (let button = from; button < to; button++) {
    const source = list === 0 ? button : changetype<Span<u32>>(list)[button];
    openVertex(self, button, source, FREE);
    const presses = entryAt(reference, source, self.colors);
    for (let at = self.buttonStarts[source]; at < self.buttonStarts[source + 1]; at++) {
      const cell = self.buttonItems[at];
      let light = self.vertexOfLight[cell];
      if (light < self.buttons || light >= self.vertices || self.source[light] !== cell) {
        light = self.vertices++;
        self.vertexOfLight[cell] = light;
        openVertex(self, light, cell, 0);
      }
      self.pairs[light] += 1;
      self.value[light] = (self.value[light] + presses) % self.colors;
      // A cell that a button lists again adds to the edge that it already has.
      if (self.first[light] === NONE || self.end[self.first[light] - 1] !== button) {
        self.coefficient[self.edges] = 0;
        link(self, 2 * self.edges, button);
        link(self, 2 * self.edges++ + 1, light);
      }
      const edge = self.first[light] >> 1;
      setCoefficient(self, edge, (u32(self.coefficient[edge]) + 1) % self.colors);
    }
  }
}

/** Gives a button its value, and takes what it adds off its lights. */
export function fixButton(graph: usize, button: u32, value: u32): void {
  const self = changetype<TannerGraph>(graph);
  self.value[button] = value;
  self.fixedCost += priceOf(self.objective, self.source[button], value);
  for (let half = self.first[button]; half !== NONE; half = self.next[half]) {
    const coefficient: u32 = self.coefficient[half >> 1];
    if (coefficient === 0) continue;
    const light = self.end[half + 1];
    self.value[light] = (self.value[light] + (self.colors - coefficient) * value) % self.colors;
    setCoefficient(self, half >> 1, 0);
    if (self.degree[light] <= 1) self.stack[self.stacked++] = light;
  }
}

function examineLight(self: TannerGraph, light: u32, dropsBoundary: bool): void {
  const source = self.source[light];
  if (dropsBoundary && self.pairs[light] < self.lightStarts[source + 1] - self.lightStarts[source]) {
    for (let half = self.first[light]; half !== NONE; half = self.next[half])
      setCoefficient(self, half >> 1, 0);
    return;
  }
  if (self.degree[light] === 0 && self.value[light] !== 0) self.isFeasible = false;
  if (self.degree[light] !== 1) return;
  let half = self.first[light];
  while (self.coefficient[half >> 1] === 0) half = self.next[half];
  let solutions = 0;
  let solution: u32 = 0;
  for (let value: u32 = 0; value < self.colors; value++) {
    if ((value * self.coefficient[half >> 1]) % self.colors !== u32(self.value[light])) continue;
    solutions++;
    solution = value;
  }
  if (solutions === 1) fixButton(changetype<usize>(self), self.end[half - 1], solution);
}

/**
 * Unit propagation: fixes each button that is the last of some light, or that reaches none. It examines `count` more
 * vertices after the first `done`, counted from the last. With `dropsBoundary`, a light that a button outside the
 * graph reaches too may take any value.
 */
export function propagate(graph: usize, done: u32, count: u32, dropsBoundary: bool): void {
  const self = changetype<TannerGraph>(graph);
  for (let i = done; i < done + count; i++) {
    const vertex = self.vertices - 1 - i;
    if (vertex >= self.buttons) examineLight(self, vertex, dropsBoundary);
    else if (self.degree[vertex] === 0 && self.value[vertex] === FREE) {
      fixButton(graph, vertex, 0);
      if (priceOf(self.objective, self.source[vertex], 1) === 0) self.indifferent++;
    }
    while (self.stacked > 0) examineLight(self, self.stack[--self.stacked], dropsBoundary);
  }
}

/** The vertex of a button, counted in index order. */
export function buttonAt(self: TannerGraph, index: u32): u32 {
  return changetype<usize>(self.places) === 0 ? index : self.places[index];
}

export function isFreeButton(graph: usize, index: u32): bool {
  const self = changetype<TannerGraph>(graph);
  return self.value[buttonAt(self, index)] === FREE;
}

/** Gives a button a value but leaves it its edges, so that a join tree stays whole. */
export function holdButton(graph: usize, index: u32, value: u32): void {
  const self = changetype<TannerGraph>(graph);
  self.value[buttonAt(self, index)] = value;
}

export function graphVertices(graph: usize): u32 {
  return changetype<TannerGraph>(graph).vertices;
}

export function graphEdges(graph: usize): u32 {
  return changetype<TannerGraph>(graph).edges;
}

/** How many of the fixed buttons could have any value at no cost. */
export function indifferentButtons(graph: usize): u32 {
  return changetype<TannerGraph>(graph).indifferent;
}

/** Writes the values of buttons `from` to `to`, which all have one, to their places in the vector `presses`. */
export function writeValues(graph: usize, from: u32, to: u32, presses: usize): void {
  const self = changetype<TannerGraph>(graph);
  const bytes = changetype<Span<u8>>(presses);
  for (let button = from; button < to; button++) {
    const source = self.source[button];
    if (self.colors !== 2) bytes[source] = u8(self.value[button]);
    else bytes[source >> 3] ^= u8((entryAt(presses, source, 2) ^ self.value[button]) << (source & 7));
  }
}

/** A part of the puzzle that a graph is to be built of. */
@unmanaged
class PuzzlePart {
  readonly graph: TannerGraph;
  /** Room for as many buttons as it may have button–cell pairs. */
  readonly list: Span<u32>;
  readonly maxPairs: u32;
}

/**
 * Lists the buttons of a tile, and returns how many, or -1 if it is too large. `grid` is six words: the sides of the
 * board, and how many tiles lie along each.
 */
export function listTile(part: usize, grid: usize, tile: u32): i32 {
  const self = changetype<PuzzlePart>(part);
  const starts = self.graph.buttonStarts;
  const sizes = changetype<Span<u32>>(grid);
  let count: u32 = 1;
  self.list[0] = 0;
  // From the fastest axis to the slowest, the list so far is repeated at each place of the tile along it.
  for (let axis = 2, stride: u32 = 1; axis >= 0; stride *= sizes[axis], tile /= sizes[3 + axis--]) {
    const place = u64(tile % sizes[3 + axis]);
    const from = u32((place * sizes[axis]) / sizes[3 + axis]);
    const length = u32(((place + 1) * sizes[axis]) / sizes[3 + axis]) - from;
    if (u64(count) * length > self.maxPairs) return -1;
    for (let i = count * length; i-- > 0; ) self.list[i] = self.list[i % count] + (from + i / count) * stride;
    count *= length;
  }
  let pairs: u32 = 0;
  for (let i: u32 = 0; i < count; i++) pairs += starts[self.list[i] + 1] - starts[self.list[i]];
  return pairs > self.maxPairs ? -1 : count;
}

/**
 * Lists up to `most` buttons around `centre`, nearly breadth first, and returns how many.
 * `stamps` has a word for each button of the puzzle, none of them `stamp` yet.
 */
export function growWindow(part: usize, centre: u32, most: u32, stamps: usize, stamp: u32): u32 {
  const self = changetype<PuzzlePart>(part).graph;
  const queue = changetype<PuzzlePart>(part).list;
  const maxPairs = changetype<PuzzlePart>(part).maxPairs;
  const marks = changetype<Span<u32>>(stamps);
  let pairs = self.buttonStarts[centre + 1] - self.buttonStarts[centre];
  if (pairs > maxPairs) return 0;
  let count: u32 = 1;
  queue[0] = centre;
  marks[centre] = stamp;
  for (let done: u32 = 0, random = (stamp * 0x9e3779b9) | 1; done < count; done++) {
    // Taking any waiting button, and not always the oldest, gives windows of many outlines.
    random = nextRandom(random);
    const chosen = done + below(random, count - done);
    const button = queue[chosen];
    queue[chosen] = queue[done];
    queue[done] = button;
    for (let at = self.buttonStarts[button]; at < self.buttonStarts[button + 1]; at++) {
      const light = self.buttonItems[at];
      for (let i = self.lightStarts[light]; i < self.lightStarts[light + 1]; i++) {
        const other = self.lightItems[i];
        if (marks[other] === stamp) continue;
        pairs += self.buttonStarts[other + 1] - self.buttonStarts[other];
        if (count === most || pairs > maxPairs) return count;
        marks[other] = stamp;
        queue[count++] = other;
      }
    }
  }
  return count;
}

/** What the graph's buttons cost in the vector `presses`. */
export function costOfButtons(graph: usize, presses: usize): f64 {
  const self = changetype<TannerGraph>(graph);
  let cost: f64 = 0;
  for (let button: u32 = 0; button < self.buttons; button++) {
    cost += priceOf(self.objective, self.source[button], entryAt(presses, self.source[button], self.colors));
  }
  return cost;
}
