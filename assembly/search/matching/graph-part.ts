// Finds the connected components of a puzzle in which no button reaches more than two lights, by union–find.
import { Span } from "../../common/span";
import { Lists } from "../../lists";
import { at, exists } from "./queue";
import { Flood } from "./regions";

/** Beside components of other kinds, one of fewer buttons is left to the methods that search those. */
const MIN_BUTTONS: f32 = 128;

@unmanaged
class Light {
  /** None at a root. */
  parent: Light;
  /** At a root, how many buttons its component has, or −∞ if it is no graph. */
  size: f32;
}

@unmanaged
export class GraphPart extends Flood {
  readonly buttons: Lists;
  readonly lights: u32;
  /** A zeroed `Light` for each. */
  readonly forest: usize;
  /** Starts as zeros. Gets a bit for each button of those components, and for each that reaches no light. */
  readonly mask: Span<u32>;
  minSize: f32;
  /** How many of the marked buttons reach a light. */
  maxEdges: u32;
}

/** The root of the light at place `item` of the buttons' lists. */
function rootAt(self: GraphPart, item: u32): Light {
  let light = at<Light>(self.forest, self.buttons.items[item]);
  for (; exists(light.parent); light = light.parent)
    if (exists(light.parent.parent)) light.parent = light.parent.parent;
  return light;
}

export function linkLights(state: usize, from: u32, to: u32): void {
  const self = changetype<GraphPart>(state);
  for (let button = from; button < to; button++) {
    const first = self.buttons.starts[button];
    for (let item = first; item < self.buttons.starts[button + 1]; item++) {
      const root = rootAt(self, first);
      const other = rootAt(self, item);
      if (item === first) root.size++;
      if (other !== root) {
        other.parent = root;
        root.size += other.size;
      }
      if (item < first + 2) continue;
      root.size = f32.NEGATIVE_INFINITY;
      self.minSize = MIN_BUTTONS;
    }
  }
}

/** Once all lights are linked, marks buttons `from` to `to`. Returns the edges so far. */
export function markGraphs(state: usize, from: u32, to: u32): u32 {
  const self = changetype<GraphPart>(state);
  for (let button = from; button < to; button++) {
    if (self.buttons.length(button) > 0) {
      if (rootAt(self, self.buttons.starts[button]).size < self.minSize) continue;
      self.maxEdges++;
    }
    self.mask[button >> 5] |= 1 << button;
  }
  return self.maxEdges;
}
