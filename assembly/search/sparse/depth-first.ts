// Numbers the buttons of a puzzle depth first, so that neighbours in its Tanner graph are neighbours in memory.
import { carve, carvedEnd, carveFrom, Span } from "../../common/span";
import { TannerGraph } from "./tanner-graph";

@unmanaged
class DepthFirst {
  readonly graph: TannerGraph;
  readonly buttons: u32;
  /** The buttons in order. Those that wait for their turn are stacked from its end. */
  order: Span<u32>;
  /** The place of each button in the order. It is not 0 while the button waits. */
  places: Span<u32>;
  isLightSeen: Span<u8>;
  waiting: u32;
  /** No button below this one is unseen. */
  nextRoot: u32;
}

export function carveDepthFirst(state: usize, block: usize): f64 {
  const self = changetype<DepthFirst>(state);
  carveFrom(block);
  self.order = carve<u32>(self.buttons);
  self.places = carve<u32>(self.buttons);
  self.isLightSeen = carve<u8>(self.graph.lights);
  return carvedEnd();
}

/** Fills places `from` to `to` of the order. From then on, the graph takes whole puzzles in that order. */
export function continueDepthFirst(state: usize, from: u32, to: u32): void {
  const self = changetype<DepthFirst>(state);
  const graph = self.graph;
  graph.order = self.order;
  graph.places = self.places;
  for (let place = from; place < to; place++) {
    let button = self.nextRoot;
    if (self.waiting > 0) button = self.order[self.buttons - self.waiting--];
    else {
      while (self.places[button] !== 0) button++;
      self.nextRoot = button + 1;
    }
    self.order[place] = button;
    self.places[button] = place;
    for (let at = graph.buttonStarts[button]; at < graph.buttonStarts[button + 1]; at++) {
      const light = graph.buttonItems[at];
      if (self.isLightSeen[light] !== 0) continue;
      self.isLightSeen[light] = 1;
      for (let i = graph.lightStarts[light]; i < graph.lightStarts[light + 1]; i++) {
        const other = graph.lightItems[i];
        if (other < self.nextRoot || self.places[other] !== 0) continue;
        self.places[other] = 1;
        self.order[self.buttons - ++self.waiting] = other;
      }
    }
  }
}
