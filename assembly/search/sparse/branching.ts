// The depth-first search of src/solver/search/sparse/branching.ts. A node holds what is left of the puzzle: the lights
// that open buttons still reach, and how each button's cost is shared out among them, as in dual.ts. A child starts from
// its parent's shares. They are whole numbers here, so the bound is exact and is the same on every machine.
import { entryAt } from "../../common/runs";
import { carveBytes, carvedEnd, carveFrom, Span } from "../../common/span";
import { priceOf } from "../objective";
import { FREE, NONE, TannerGraph } from "./tanner-graph";

/** Scaled costs and shares are cut off here, so that sums over 2^11 edges fit in 32 bits. */
const MAX_SHARE = 1 << 17;
const ROOT_SWEEPS = 32;
const NODE_SWEEPS = 3;
/** Slices and units are made of the subtrees below this many choices. */
export const BRANCHING_CUT_LEVELS: u32 = 12;

/** After it in memory come a `Button` for each button, and then its lights. */
@unmanaged
class Node {
  /** What the pressed buttons cost. */
  cost: f64;
  /** It covers `width` subtrees of the cut from `first` on. The width is 1 at the cut, and 0 below it. */
  first: u32;
  width: u32;
  /** Where its last light ends, from its own address. */
  bytes: u32;
}

@unmanaged
class Button {
  value: i32;
  /** The part of its cost that no light has. */
  own: i32;
  /** What closing it, and what pressing it, adds to the bound. */
  closing: i32;
  pressing: i32;
}

/** A light is one of these, and then an `Edge` for each of its open buttons. */
@unmanaged
class Light {
  edges: u32;
  isWrong: i32;
}

@unmanaged
class Edge {
  /** Where its `Button` lies in the node. */
  place: u32;
  share: i32;
}

const NODE: usize = (offsetof<Node>() + 7) & ~7;
const BUTTON: usize = offsetof<Button>();
/** The size of a `Light` and of an `Edge`. */
const ITEM: usize = 8;

@unmanaged
class Branching {
  /** A graph of the whole puzzle. */
  readonly graph: TannerGraph;
  /** The vector that takes a solution. */
  readonly found: Span<u8>;
  /** The slice: a subtree is searched if its scattered number, below 2^24, lies from the first to the second. */
  readonly sliceFrom: u32;
  readonly sliceTo: u32;
  /** A power of two, by which costs become shares. */
  scale: f64;
  /** The root, which stays as it is, and above it the stack of nodes that are still to be searched. */
  root: usize;
  top: usize;
  stride: usize;
  /** Where the lights start in a node. */
  lights: usize;
  /** The unit: the subtrees that are searched. */
  from: u32;
  to: u32;
  /** Whether every button costs as oddly as it reaches lights, so that all solutions cost as oddly as each other. */
  isEven: bool;
}

export function carveBranching(state: usize, block: usize): f64 {
  const self = changetype<Branching>(state);
  const graph = self.graph;
  self.lights = NODE + BUTTON * graph.buttons;
  self.stride = self.lights + ITEM * (graph.vertices - graph.buttons + graph.edges);
  carveFrom(block);
  self.root = carveBytes(self.stride * (graph.buttons + 2));
  return carvedEnd();
}

function buttonAt(node: usize, index: u32): Button {
  return changetype<Button>(node + NODE + BUTTON * index);
}

function buttonOf(node: usize, edge: usize): Button {
  return changetype<Button>(node + changetype<Edge>(edge).place);
}

function endOf(light: usize): usize {
  return light + ITEM + ITEM * changetype<Light>(light).edges;
}

function fix(self: Branching, node: usize, button: Button, value: i32): void {
  button.value = value;
  const index = (changetype<usize>(button) - node - NODE) / BUTTON;
  if (value !== 0) changetype<Node>(node).cost += priceOf(self.graph.objective, index, 1);
}

/** Makes the root, and returns a lower bound. */
export function openBranching(state: usize, scale: f64): f64 {
  const self = changetype<Branching>(state);
  const graph = self.graph;
  const node = self.root;
  self.scale = scale;
  self.isEven = true;
  for (let index: u32 = 0; index < graph.buttons; index++) {
    const cost = priceOf(graph.objective, index, 1);
    buttonAt(node, index).value = graph.value[index];
    buttonAt(node, index).own = i32(min<f64>(cost * self.scale, MAX_SHARE));
    if (graph.value[index] === FREE && (i64(cost) + graph.degree[index]) % 2 !== 0) self.isEven = false;
  }
  let end = node + self.lights;
  for (let vertex = graph.buttons; vertex < graph.vertices; vertex++) {
    changetype<Light>(end).edges = graph.degree[vertex];
    changetype<Light>(end).isWrong = graph.value[vertex];
    end += ITEM;
    for (let half = graph.first[vertex]; half !== NONE; half = graph.next[half]) {
      if (graph.coefficient[half >> 1] === 0) continue;
      changetype<Edge>(end).place = NODE + BUTTON * graph.end[half - 1];
      changetype<Edge>(end).share = 0;
      end += ITEM;
    }
  }
  changetype<Node>(node).bytes = end - node;
  changetype<Node>(node).cost = graph.fixedCost;
  propagate(self, node);
  for (let i = 0; i < ROOT_SWEEPS; i++) sweep(self, node, false);
  return graph.fixedCost + floor(f64(sweep(self, node, true)) / self.scale);
}

/** How far apart the costs of solutions lie, at the least. */
export function costSpacing(state: usize): u32 {
  return 1 + u32(changetype<Branching>(state).isEven);
}

/** Drops the edges of fixed buttons, and fixes the last button of a light. Returns false if a light stays wrong. */
function propagate(self: Branching, node: usize): bool {
  for (let isSettled = false; !isSettled; ) {
    isSettled = true;
    let kept = node + self.lights;
    for (let at = kept, last = node + changetype<Node>(node).bytes; at < last; ) {
      let isWrong = changetype<Light>(at).isWrong;
      let to = kept + ITEM;
      const end = endOf(at);
      for (at += ITEM; at < end; at += ITEM) {
        const value = buttonOf(node, at).value;
        store<u64>(to, load<u64>(at));
        to += ITEM & (value >> 31);
        isWrong ^= i32(value > 0);
      }
      const edges = (to - kept) / ITEM - 1;
      if (edges > 1) {
        changetype<Light>(kept).edges = edges;
        changetype<Light>(kept).isWrong = isWrong;
        kept = to;
      } else if (edges === 1) {
        fix(self, node, buttonOf(node, kept + ITEM), isWrong);
        isSettled = false;
      } else if (isWrong) return false;
    }
    changetype<Node>(node).bytes = kept - node;
  }
  return true;
}

/** The magnitude of `value`, without a branch. */
function magnitude(value: i32): i32 {
  return (value ^ (value >> 31)) - (value >> 31);
}

/**
 * Each light takes all that its buttons own, and hands back to each half of what a press of it would then cost. With
 * `isWeighing` the shares stay, and it returns their bound and works out the penalties.
 */
function passOver(self: Branching, node: usize, isWeighing: bool): i32 {
  let bound = 0;
  for (let at = node + NODE; isWeighing && at < node + self.lights; at += BUTTON) {
    const button = changetype<Button>(at);
    button.closing = max(0, -button.own);
    button.pressing = max(0, button.own);
    bound -= button.closing & (button.value >> 31);
  }
  for (let at = node + self.lights, last = node + changetype<Node>(node).bytes; at < last; ) {
    // A light takes every negative share, and if it is then wrong, changes its mind about the smallest.
    let wrong = -changetype<Light>(at).isWrong;
    let smallest = MAX_SHARE;
    let second = MAX_SHARE;
    const end = endOf(at);
    at += ITEM;
    for (let edge = at; edge < end; edge += ITEM) {
      const share = changetype<Edge>(edge).share + (isWeighing ? 0 : buttonOf(node, edge).own);
      if (isWeighing) bound += share & (share >> 31);
      else changetype<Edge>(edge).share = share;
      wrong ^= share;
      const size = magnitude(share);
      second = min(second, max(smallest, size));
      smallest = min(smallest, size);
    }
    bound += smallest & (wrong >> 31);
    for (; at < end; at += ITEM) {
      const button = buttonOf(node, at);
      const share = changetype<Edge>(at).share;
      const sign = (wrong ^ share) >> 31;
      const others = (select(second, smallest, magnitude(share) === smallest) ^ sign) - sign;
      if (isWeighing) {
        button.closing += max(0, -share - others);
        button.pressing += max(0, share + others);
      } else {
        const kept = max(-MAX_SHARE, min(MAX_SHARE, (share - others) >> 1));
        changetype<Edge>(at).share = kept;
        button.own = share - kept;
      }
    }
  }
  return bound;
}

/** One copy of the loops for each use, which takes the test out of them. */
function sweep(self: Branching, node: usize, isWeighing: bool): i32 {
  return isWeighing ? inline.always(passOver(self, node, true)) : inline.always(passOver(self, node, false));
}

/** Closes the buttons that would lose the tie-break against the vector `rival`. Returns false if it is lost already. */
function keepAhead(self: Branching, node: usize, rival: usize): bool {
  for (let index: u32 = 0; index < self.graph.buttons; index++) {
    const button = buttonAt(node, index);
    if (entryAt(rival, index, 2) !== 0) {
      if (button.value !== 1) return true;
    } else if (button.value === 1) return false;
    else button.value = 0;
  }
  return false;
}

/** Tightens a node. Returns false if it has no solution of up to `target` that beats `rival`, if there is one. */
function tighten(self: Branching, node: usize, target: f64, rival: usize): bool {
  // Above the cut nothing is fixed, so that the subtrees are the same for any target.
  const mayFix = changetype<Node>(node).width <= 1;
  if (mayFix && rival !== 0 && !keepAhead(self, node, rival)) return false;
  if (!propagate(self, node)) return false;
  for (let i = 0; i < NODE_SWEEPS; i++) sweep(self, node, false);
  const gap = (target - changetype<Node>(node).cost) * self.scale - f64(sweep(self, node, true));
  if (gap < 0) return false;
  for (let at = node + NODE; mayFix && at < node + self.lights; at += BUTTON) {
    const button = changetype<Button>(at);
    if (f64(max(button.closing, button.pressing) & (button.value >> 31)) > gap)
      fix(self, node, button, i32(button.closing > button.pressing));
  }
  return propagate(self, node) && changetype<Node>(node).cost <= target;
}

/** The likeliest button of the wrong light with the fewest, or 0 if no light is wrong. */
function chooseButton(self: Branching, node: usize): usize {
  let chosen: usize = 0;
  let least = i64.MAX_VALUE;
  for (let at = node + self.lights; at < node + changetype<Node>(node).bytes; at = endOf(at)) {
    const light = changetype<Light>(at);
    for (let edge = at + ITEM; light.isWrong && edge < endOf(at); edge += ITEM) {
      const button = buttonOf(node, edge);
      const rank = (i64(light.edges) << 32) + button.pressing - button.closing;
      chosen = select(changetype<usize>(button), chosen, rank < least);
      least = min(least, rank);
    }
  }
  return chosen;
}

/** Starts a search of the subtrees `from` to `to` of the slice or, unless `isCut`, of everything. */
export function startBranching(state: usize, isCut: bool, from: u32, to: u32): void {
  const self = changetype<Branching>(state);
  self.from = from;
  self.to = to;
  self.top = self.root + self.stride;
  memory.copy(self.top, self.root, self.stride);
  changetype<Node>(self.top).first = 0;
  changetype<Node>(self.top).width = u32(isCut) << BRANCHING_CUT_LEVELS;
}

function isOurs(self: Branching, node: Node): bool {
  if (node.width === 0) return true;
  // Subtrees that lie side by side are alike in size, so slices take scattered ones.
  const scattered = (node.first * 0x9e3779b9) >>> 8;
  if (node.width === 1 && (scattered < self.sliceFrom || scattered >= self.sliceTo)) return false;
  return node.first < self.to && node.first + node.width > self.from;
}

/**
 * Searches on for a solution that costs up to `target` and, unless `rival` is 0, wins the tie-break against that vector.
 * Returns the size of the nodes that it went through, which is about `budget`: 0 at the end, and negated if it found one.
 */
export function continueBranching(state: usize, target: f64, rival: usize, budget: i32): i32 {
  const self = changetype<Branching>(state);
  let work = 0;
  while (self.top > self.root && work < budget) {
    const node = self.top;
    const parent = changetype<Node>(node);
    self.top -= self.stride;
    work += parent.bytes / ITEM;
    if (!isOurs(self, parent) || !tighten(self, node, target, rival)) continue;
    const chosen = chooseButton(self, node);
    if (chosen === 0) {
      memory.fill(changetype<usize>(self.found), 0, (self.graph.buttons + 7) >> 3);
      for (let index: u32 = 0; index < self.graph.buttons; index++)
        self.found[index >> 3] |= u8(buttonAt(node, index).value === 1) << u8(index & 7);
      return -work;
    }
    // The child presses the button. The node stays on the stack below it, with the button closed.
    parent.width >>= 1;
    self.top = node + self.stride;
    memory.copy(self.top, node, parent.bytes);
    fix(self, self.top, changetype<Button>(chosen + self.stride), 1);
    changetype<Button>(chosen).value = 0;
    parent.first += parent.width;
  }
  return work;
}
