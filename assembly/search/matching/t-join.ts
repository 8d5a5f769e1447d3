// The least T-join that wins the tie-break, in rounds. The first finds the least cost. Each later one scales the costs
// up, adds falling powers of two to the first few dozen edges of each component, and so settles those. After a round,
// only edges that are tight stay in the graph, which falls into ever smaller components.
import { carveBytes, carvedEnd, carveFrom, Span } from "../../common/span";
import { priceOf } from "../objective";
import { advance, takeMatched, unfold } from "./blossom";
import { GraphPart } from "./graph-part";
import { at, BUCKETS, clearQueue, none, Timer } from "./queue";
import { Edge, enter, flood, newRegion, Path, Region, surround, Vertex, vacant, wake } from "./regions";
import { markTight } from "./slack";

/** The passes of a round, in order. */
enum Pass {
  Clear,
  FindCycles,
  Link,
  Plant,
  Grow,
  Take,
  Unfold,
  Mark,
  Collect,
}

/** What `continueJoin` returns. Unless it is `Paused`, `presses` is a solution. */
enum Status {
  Paused,
  Improved,
  Settled,
  OutOfPaths,
}

/** A scaled cost leaves this many bits spare: for the sign, the doubling of weights, and sums of a few radii. */
const SPARE_BITS = 6;

@unmanaged
class TJoin extends GraphPart {
  readonly objective: usize;
  /** A solution, which is improved in place. */
  readonly presses: Span<u32>;

  edges: usize;
  edgeCount: u32;
  terminalCount: u32;
  maxPaths: u32;
  pass: Pass;
  cursor: u32;
  /** By how many bits the costs are scaled up: 0 in the first round. No edge counts as dearer than `maxCost`. */
  bits: u32;
  maxCost: i64;
  /** The edges that are kept for the next round, and what those that are pressed cost. */
  keptCount: u32;
  keptCost: i64;
  /** The sum of the radii in the first round. */
  dual: i64;
}

/** The block may hold anything. */
export function carveJoin(state: usize, block: usize): f64 {
  const self = changetype<TJoin>(state);
  carveFrom(block);
  self.edges = carveBytes(self.maxEdges * offsetof<Edge>());
  self.buckets = carveBytes(BUCKETS * offsetof<Timer>());
  self.vertices = carveBytes((self.lights + 1) * offsetof<Vertex>());
  // A blossom has at least three children.
  self.regions = carveBytes(((min(self.lights, 2 * self.maxEdges) * 3) / 2 + 2) * offsetof<Region>());
  return carvedEnd();
}

function setPress(self: TJoin, button: u32, isPressed: bool): void {
  self.presses[button >> 5] = (self.presses[button >> 5] & ~(1 << button)) | (u32(isPressed) << button);
}

/** Makes edges of buttons `from` to `to`. One that changes nothing is left unpressed. */
export function addEdges(state: usize, from: u32, to: u32): void {
  const self = changetype<TJoin>(state);
  const buttons = self.buttons;
  for (let button = from; button < to; button++) {
    if (((self.mask[button >> 5] >> button) & 1) === 0) continue;
    if (buttons.length(button) === 0) {
      setPress(self, button, false);
      continue;
    }
    const edge = at<Edge>(self.edges, self.edgeCount++);
    const first = buttons.starts[button];
    edge.tail = at<Vertex>(self.vertices, buttons.items[first] + 1);
    edge.head = at<Vertex>(self.vertices, buttons.length(button) > 1 ? buttons.items[first + 1] + 1 : 0);
    edge.button = button;
    edge.isPressed = ((self.presses[button >> 5] >> button) & 1) !== 0;
  }
}

/** Gives room for `count` paths of 24 bytes, and starts the present round again. */
export function givePaths(state: usize, paths: usize, count: u32): void {
  const self = changetype<TJoin>(state);
  self.paths = paths;
  self.maxPaths = count;
  self.pass = Pass.Clear;
  self.cursor = 0;
  if (self.bits === 0) self.dual = 0;
}

function clear(vertex: Vertex): void {
  memory.fill(changetype<usize>(vertex), 0, offsetof<Vertex>());
  vertex.group = vacant();
  vertex.root = vertex;
}

function rootOf(vertex: Vertex): Vertex {
  while (vertex.root !== vertex) vertex = vertex.root = vertex.root.root;
  return vertex;
}

/**
 * Adds an edge to the components of all later ones. Two ties first differ in an edge that closes a cycle with later ones,
 * so only those need a bit. A cycle may pass through the boundary, but that links no components.
 */
function unite(edge: Edge): void {
  const tail = rootOf(edge.tail);
  const isToBoundary = changetype<usize>(edge.head) === flood.vertices;
  const head = isToBoundary ? tail : rootOf(edge.head);
  edge.isOpen = isToBoundary ? tail.isGrounded : tail === head || (tail.isGrounded && head.isGrounded);
  head.isGrounded = isToBoundary || tail.isGrounded || head.isGrounded;
  tail.root = head;
}

function costOf(self: TJoin, edge: Edge): i64 {
  return i64(priceOf(self.objective, edge.button, 1));
}

function weigh(self: TJoin, edge: Edge): i64 {
  const closesCycle = edge.isOpen;
  const root = rootOf(edge.tail);
  edge.isOpen = root.ranked === self.bits;
  if (self.bits === 0) return costOf(self, edge);
  const scaled = min(costOf(self, edge), self.maxCost) << self.bits;
  return edge.isOpen || !closesCycle ? scaled : scaled + (i64(1) << (self.bits - ++root.ranked));
}

function link(edge: Edge, weight: i64): void {
  const tail = edge.tail;
  const head = edge.head;
  edge.weight = 2 * weight;
  edge.isChosen = edge.isTight = false;
  edge.nextAtTail = tail.edges;
  edge.nextAtHead = head.edges;
  tail.edges = head.edges = edge;
  tail.isOdd = tail.isOdd !== edge.isPressed;
  head.isOdd = head.isOdd !== edge.isPressed;
}

function plant(vertex: Vertex): void {
  if (!vertex.isOdd || vertex.group !== vacant()) return;
  surround(vertex).slope = 1;
  wake(vertex);
  flood.trees++;
}

/** Takes in the join that a round has found, and packs the edges that it leaves open to the front. */
function collect(self: TJoin, edge: Edge): void {
  if (edge.isPressed !== edge.isChosen) setPress(self, edge.button, edge.isChosen);
  if (!edge.isOpen || !edge.isTight) return;
  edge.isPressed = edge.isChosen;
  if (edge.isPressed) self.keptCost += costOf(self, edge);
  memory.copy(
    changetype<usize>(at<Edge>(self.edges, self.keptCount++)),
    changetype<usize>(edge),
    offsetof<Edge>(),
  );
}

function endRound(self: TJoin): Status {
  self.edgeCount = self.keptCount;
  // An edge that costs more than the whole join is in no tie, and must not overflow.
  self.maxCost = self.keptCost + 1;
  self.bits = u32(clz(self.maxCost)) - SPARE_BITS;
  self.keptCost = self.keptCount = 0;
  self.pass = Pass.Clear;
  return self.edgeCount === 0 ? Status.Settled : Status.Improved;
}

function lengthOf(self: TJoin, pass: Pass): u32 {
  if (pass === Pass.Grow || (pass === Pass.FindCycles && self.bits === 0)) return 0;
  return pass === Pass.Take ? self.terminalCount : pass === Pass.Unfold ? self.pathCount : self.edgeCount;
}

function openFlood(self: TJoin): void {
  clearQueue(self);
  self.regionCount = self.pathCount = self.trees = 0;
  self.freeRegion = none<Region>();
  surround(at<Vertex>(self.vertices, 0));
  newRegion();
}

/** Works on for about `budget` visits of a vertex or an edge, or to the end of a round. */
export function continueJoin(state: usize, budget: u32): Status {
  const self = changetype<TJoin>(state);
  enter(self);
  while (self.work++ < budget) {
    const pass = self.pass;
    if (pass === Pass.Grow && self.trees > 0) {
      if (self.pathCount + self.edgeCount >= self.maxPaths) return Status.OutOfPaths;
      const elapsed = self.now;
      const trees = self.trees;
      advance();
      if (self.bits === 0) self.dual += (self.now - elapsed) * trees;
      self.work += 4;
      continue;
    }
    const index = self.cursor++;
    if (index >= lengthOf(self, pass)) {
      self.cursor = 0;
      self.pass++;
      if (pass === Pass.Link) openFlood(self);
      if (pass === Pass.Plant) self.terminalCount = self.trees;
      if (pass === Pass.Collect) return endRound(self);
      continue;
    }
    const edge = at<Edge>(self.edges, index);
    if (pass === Pass.Clear) {
      clear(edge.tail);
      clear(edge.head);
    } else if (pass === Pass.FindCycles) unite(at<Edge>(self.edges, self.edgeCount - 1 - index));
    else if (pass === Pass.Link) link(edge, weigh(self, edge));
    else if (pass === Pass.Plant) {
      plant(edge.head);
      plant(edge.tail);
    } else if (pass === Pass.Take) takeMatched(at<Region>(self.regions, 2 + index));
    else if (pass === Pass.Unfold) unfold(at<Path>(self.paths, self.pathCount - 1 - index));
    else if (pass === Pass.Mark) markTight(edge);
    else collect(self, edge);
  }
  return Status.Paused;
}

/** The visits that the last call made. */
export function joinWork(state: usize): u32 {
  return changetype<TJoin>(state).work;
}

/** No solution costs less. From the end of the first round it is the least cost. */
export function joinBound(state: usize): f64 {
  return f64((changetype<TJoin>(state).dual + 1) >> 1);
}
