// Distances in a finite abelian group, one 16-bit entry for each element. The index of an element is its
// coordinates in mixed radix, which split into a block and a place in the block.
import { item, setItem } from "../common/runs";

/** The least length of a block. A much longer one would leave the first-level cache. */
const BLOCK: u32 = 1024;

@unmanaged
class CyclicGroups {
  readonly distances: usize;
  /** A word for each axis: the order of its group, and how far the move at hand goes along it. */
  readonly radices: usize;
  readonly shift: usize;
  /** Room for a word for each place of a block, of which there are fewer than 2^18, and for each block. */
  readonly places: usize;
  readonly blocks: usize;
}

/** Writes for each element of axes `from` to `to`, of `bytes` each, the offset of its shifted image. Returns how many. */
function listImages(self: CyclicGroups, from: u32, to: u32, bytes: u32, images: usize): u32 {
  let size: u32 = 1;
  setItem(images, 0, 0);
  for (let axis = from; axis < to; size *= item(self.radices, axis++)) {
    const radix = item(self.radices, axis);
    for (let digit = radix; digit-- > 0; ) {
      const offset = ((digit + item(self.shift, axis)) % radix) * size * bytes;
      for (let i: u32 = 0; i < size; i++) setItem(images, digit * size + i, item(images, i) + offset);
    }
  }
  return size;
}

/** Lets each element of the first `axes` axes be reached from the one a shift before it, for `cost` more presses. */
export function modRelax(groups: usize, axes: u32, cost: u32): void {
  const self = changetype<CyclicGroups>(groups);
  const places = self.places;
  let split: u32 = 0;
  for (let length: u32 = 1; split < axes && length < BLOCK; split++) length *= item(self.radices, split);
  const placeCount = listImages(self, 0, split, 2, places);
  const blockCount = listImages(self, split, axes, 2 * placeCount, self.blocks);
  for (let block: u32 = 0, source = self.distances; block < blockCount; block++) {
    const target = self.distances + item(self.blocks, block);
    for (let place = places; place < places + placeCount * 4; place += 4, source += 2) {
      const at = target + load<u32>(place);
      store<u16>(at, min<u32>(load<u16>(at), load<u16>(source) + cost));
    }
  }
}

/**
 * Adds 1 to the word of `counts` for each distance.
 * @param distances 16 bits for each element
 * @param size how many elements
 * @param counts a zeroed word for each distance
 */
export function modTally(distances: usize, size: u32, counts: usize): void {
  for (let at = distances; at < distances + size * 2; at += 2) {
    const count = counts + (load<u16>(at) as usize) * 4;
    store<u32>(count, load<u32>(count) + 1);
  }
}
