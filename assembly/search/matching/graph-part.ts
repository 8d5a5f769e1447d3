// Finds the connected components of a puzzle in which no button reaches more than two lights, by union–find.
import { Span } from "../../common/span";
import { Lists } from "../../lists";

/** Beside components of other kinds, one of fewer buttons is left to the methods that search those. */
const MIN_BUTTONS: f32 = 128;

/** Its arrays start as zeros. */
@unmanaged
class GraphPart {
  readonly buttons: Lists;
  /** For each light: its parent XOR itself, and at a root how many buttons its component has, or −∞ if it is no graph. */
  readonly parents: Span<u32>;
  readonly sizes: Span<f32>;
  /** Gets a bit for each button of those components, and for each that reaches no light. */
  readonly mask: Span<u32>;
  minSize: f32;
}

function rootOf(parents: Span<u32>, light: u32): u32 {
  while (parents[light] !== 0) {
    parents[light] ^= parents[light ^ parents[light]];
    light ^= parents[light];
  }
  return light;
}

export function linkLights(state: usize, from: u32, to: u32): void {
  const self = changetype<GraphPart>(state);
  const buttons = self.buttons;
  for (let button = from; button < to; button++) {
    if (buttons.length(button) === 0) continue;
    const root = rootOf(self.parents, buttons.items[buttons.starts[button]]);
    for (let i = buttons.starts[button] + 1; i < buttons.starts[button + 1]; i++) {
      const other = rootOf(self.parents, buttons.items[i]);
      self.parents[other] = other ^ root;
      if (other !== root) self.sizes[root] += self.sizes[other];
    }
    self.sizes[root] += buttons.length(button) > 2 ? -f32.POSITIVE_INFINITY : 1;
    if (buttons.length(button) > 2) self.minSize = MIN_BUTTONS;
  }
}

/** Once all lights are linked, marks buttons `from` to `to`. Returns how many of those marked reach a light. */
export function markGraphs(state: usize, from: u32, to: u32): u32 {
  const self = changetype<GraphPart>(state);
  const buttons = self.buttons;
  let edges: u32 = 0;
  for (let button = from; button < to; button++) {
    if (buttons.length(button) > 0) {
      if (self.sizes[rootOf(self.parents, buttons.items[buttons.starts[button]])] < self.minSize) continue;
      edges++;
    }
    self.mask[button >> 5] |= 1 << button;
  }
  return edges;
}
