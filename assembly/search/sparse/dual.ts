// The dual of the linear-programming relaxation of a two-colour Tanner graph, by message passing.
// Each button's cost is shared out among its lights and itself. Every button and every light then makes its own
// cheapest choice, and the sum of those is a lower bound whatever the shares are. A sweep evens out the shares along
// each edge (min-sum diffusion). Minima are softened by a temperature, without which it would stall short of the best.
import { carve, carvedEnd, carveFrom, Span } from "../../common/span";
import { priceOf } from "../objective";
import { nextRandom } from "../random";
import { FREE, fixButton, NONE, TannerGraph } from "./tanner-graph";

/** Stands for the cost of the impossible. */
const HUGE: f64 = 1e18;
/** Successive over-relaxation: each step goes this many times as far as would even a share out, which saves sweeps. */
const OVERSHOOT: f64 = 1.7;

@unmanaged
class Dual {
  readonly graph: TannerGraph;
  /** What a press costs each button itself, and each light along each edge. */
  own: Span<f64>;
  share: Span<f64>;
  /** What forcing each button to 0, and to 1, adds to the bound. */
  penalties: Span<f64>;
  /** The live edges of the light at hand, and what an odd sum costs more than an even one on the edges after each. */
  edges: Span<u32>;
  suffix: Span<f64>;
}

export function carveDual(state: usize, block: usize): f64 {
  const self = changetype<Dual>(state);
  const buttons = self.graph.buttons;
  carveFrom(block);
  self.own = carve<f64>(buttons);
  self.share = carve<f64>(self.graph.edges);
  self.penalties = carve<f64>(2 * buttons);
  self.edges = carve<u32>(buttons);
  self.suffix = carve<f64>(buttons + 1);
  return carvedEnd();
}

/** Leaves each button its whole cost, and returns the mean cost. */
export function openDual(state: usize): f64 {
  const self = changetype<Dual>(state);
  const graph = self.graph;
  let sum: f64 = 0;
  let count: f64 = 0;
  for (let button: u32 = 0; button < graph.buttons; button++) {
    if (graph.value[button] !== FREE) continue;
    self.own[button] = priceOf(graph.objective, graph.source[button], 1);
    sum += self.own[button];
    count += 1;
  }
  return sum / max(count, 1);
}

function lesser(a: f64, b: f64): f64 {
  return select<f64>(a, b, a < b);
}

/** The minimum, less a parabola where the two are within `reach`. `curve` is a quarter of its inverse. */
function softMin(a: f64, b: f64, reach: f64, curve: f64): f64 {
  const near = reach - lesser(abs(a - b), reach);
  return lesser(a, b) - near * near * curve;
}

/** What an odd sum of two bits costs more than an even one, given that for each. */
function sumOf(a: f64, b: f64, reach: f64, curve: f64): f64 {
  return inline.always(softMin(a, b, reach, curve)) - inline.always(softMin(0, a + b, reach, curve));
}

function listEdges(self: Dual, light: u32): u32 {
  const graph = self.graph;
  let count: u32 = 0;
  for (let half = graph.first[light]; half !== NONE; half = graph.next[half]) {
    if (graph.coefficient[half >> 1] !== 0) self.edges[count++] = half >> 1;
  }
  return count;
}

/** Evens out the shares of the lights among vertices `from` to `to`. */
export function sweepDual(state: usize, from: u32, to: u32, temperature: f64): void {
  const self = changetype<Dual>(state);
  const graph = self.graph;
  const share = self.share;
  const edges = self.edges;
  const suffix = self.suffix;
  const curve = 0.25 / temperature;
  for (let light = from; light < to; light++) {
    const count = listEdges(self, light);
    if (count === 0) continue;
    let rest = share[edges[count - 1]];
    for (let i = count - 1; i > 0; i--) {
      suffix[i - 1] = rest;
      const earlier = share[edges[i - 1]];
      if (i > 1) rest = inline.always(sumOf(rest, earlier, temperature, curve));
    }
    const sign: f64 = graph.value[light] === 0 ? 1 : -1;
    let prefix: f64 = 0;
    for (let i: u32 = 0; i < count; i++) {
      const edge = edges[i];
      const button = graph.end[2 * edge];
      let others = i + 1 < count ? suffix[i] : prefix;
      if (i > 0 && i + 1 < count) others = inline.always(sumOf(prefix, others, temperature, curve));
      const mean = self.own[button] + (share[edge] + sign * others - self.own[button]) * (OVERSHOOT / 2);
      const evened = share[edge] + self.own[button] - mean;
      share[edge] = evened;
      self.own[button] = mean;
      prefix = i === 0 ? evened : inline.always(sumOf(prefix, evened, temperature, curve));
    }
  }
}

function addPenalty(self: Dual, button: u32, costOfPress: f64): void {
  self.penalties[2 * button + u32(costOfPress > 0)] += abs(costOfPress);
}

/** The lower bound that the present shares give. It works out the penalties too. */
export function dualBound(state: usize): f64 {
  const self = changetype<Dual>(state);
  const graph = self.graph;
  let bound = graph.fixedCost;
  for (let button: u32 = 0; button < graph.buttons; button++) {
    const value = graph.value[button];
    self.penalties[2 * button] = value === 1 ? HUGE : 0;
    self.penalties[2 * button + 1] = value === 0 ? HUGE : 0;
    if (value !== FREE) continue;
    addPenalty(self, button, self.own[button]);
    bound += min(0, self.own[button]);
  }
  for (let light = graph.buttons; light < graph.vertices; light++) {
    const count = listEdges(self, light);
    // A light takes every negative share, and if its parity is then wrong, changes its mind about the smallest.
    let isWrong = graph.value[light] === 1;
    let smallest = HUGE;
    let second = HUGE;
    for (let i: u32 = 0; i < count; i++) {
      const share = self.share[self.edges[i]];
      bound += min(0, share);
      isWrong = isWrong !== share < 0;
      second = min(second, max(smallest, abs(share)));
      smallest = min(smallest, abs(share));
    }
    if (isWrong) bound += smallest;
    for (let i: u32 = 0; i < count; i++) {
      const share = self.share[self.edges[i]];
      const other = abs(share) === smallest ? second : smallest;
      addPenalty(self, graph.end[2 * self.edges[i]], share + (isWrong !== share < 0 ? -other : other));
    }
  }
  return bound;
}

/** In `graph`, which has the same buttons, fixes each whose other value would add more than `gap` to the bound. */
export function fixByPenalties(state: usize, graph: usize, gap: f64): void {
  const self = changetype<Dual>(state);
  for (let button: u32 = 0; button < self.graph.buttons; button++) {
    const isPressed = self.penalties[2 * button] > gap;
    if (isPressed || self.penalties[2 * button + 1] > gap) fixButton(graph, button, u32(isPressed));
  }
}

/**
 * Writes a key for each button, by which the least reliable sort first. Returns the next state of `random`.
 * @param unit the gap between a button's two penalties that counts as a reliability of 1
 * @param noise the most that is added to a reliability at random
 * @param keys room for a u64 each: the reliability, and below it the button and its likelier value
 */
export function rankButtons(state: usize, unit: f64, noise: f64, random: u32, keys: usize): u32 {
  const self = changetype<Dual>(state);
  for (let button: u32 = 0; button < self.graph.buttons; button++) {
    random = nextRandom(random);
    const gap = self.penalties[2 * button] - self.penalties[2 * button + 1];
    const reliability = abs(gap) / unit + (noise * f64(random)) / 4294967296;
    store<u64>(keys + 8 * button, (u64(min(reliability, 65536) * 1024) << 32) | (2 * button + u32(gap > 0)));
  }
  return random;
}
