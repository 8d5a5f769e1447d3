// Improves a join tree by simulated annealing over rotations: (A·B)·C becomes (A·C)·B, which changes two joins only.

import { nextRandom } from "../random";
import {
  Axes,
  adopt,
  axesOf,
  JoinTree,
  MAX_WIDTH,
  MERGED,
  mergeAxes,
  mergedNs,
  storeAxes,
} from "./join-tree";
import { NONE } from "./tanner-graph";

const TRIAL: Axes = changetype<Axes>(memory.data(48 * 8, 8));

function forecastJoin(self: JoinTree, a: Axes, aWidth: u32, b: Axes, bWidth: u32): u32 {
  return aWidth >= bWidth ? mergeAxes(self, a, aWidth, b, bWidth) : mergeAxes(self, b, bWidth, a, aWidth);
}

/** Swaps the sibling of `inner` with one of its children, unless that takes over `tolerance` times as long. */
function tryRotation(self: JoinTree, inner: u32, movesLeft: bool, tolerance: f64): void {
  const outer = self.parent[inner];
  const sibling = self.left[outer] ^ self.right[outer] ^ inner;
  const moved = movesLeft ? self.left[inner] : self.right[inner];
  const kept = self.left[inner] ^ self.right[inner] ^ moved;
  const edges = self.graph.edges;
  const allowedNs = (self.joinNs[inner - edges] + self.joinNs[outer - edges]) * tolerance;

  const width = forecastJoin(
    self,
    axesOf(self, kept),
    self.width[kept],
    axesOf(self, sibling),
    self.width[sibling],
  );
  const innerNs = mergedNs;
  if (width > MAX_WIDTH || innerNs > allowedNs) return;
  for (let i: u32 = 0; i < width; i++) TRIAL[i] = MERGED[i];
  forecastJoin(self, TRIAL, width, axesOf(self, moved), self.width[moved]);
  if (innerNs + mergedNs > allowedNs || !storeAxes(self, inner, TRIAL, width)) return;
  self.joinNs[inner - edges] = innerNs;
  self.joinNs[outer - edges] = mergedNs;
  adopt(self, inner, kept, sibling);
  adopt(self, outer, inner, moved);
}

/**
 * Tries a rotation at each of joins `from` to `to`, and returns the next state of `random`.
 * At a `temperature` of t, a rotation that takes 1 + t times as long is taken half the time.
 */
export function anneal(tree: usize, from: u32, to: u32, temperature: f64, random: u32): u32 {
  const self = changetype<JoinTree>(tree);
  for (let node = self.graph.edges + from; node < self.graph.edges + to; node++) {
    if (self.parent[node] === NONE) continue;
    random = nextRandom(random);
    const odds = f64(u32.MAX_VALUE - random) / f64(random);
    tryRotation(self, node, (random & 1) === 0, 1 + temperature * odds);
  }
  return random;
}

/** Lists the joins children first again, after rotations. */
export function restoreOrder(tree: usize): void {
  const self = changetype<JoinTree>(tree);
  const edges = self.graph.edges;
  let count = self.nodes - edges;
  if (count === 0) return;
  // Depth first from the root, written backwards. The front of the same array is the stack.
  self.order[0] = self.root;
  for (let stacked: u32 = 1; stacked > 0; ) {
    const node = self.order[--stacked];
    if (self.right[node] >= edges) self.order[stacked++] = self.right[node];
    if (self.left[node] >= edges) self.order[stacked++] = self.left[node];
    self.order[--count] = node;
  }
}
