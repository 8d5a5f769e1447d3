// Where the buttons of a component lie on the board, and where its symmetries take them.
import { entryAt, item, setItem } from "../../common/runs";

@unmanaged
class ButtonPlaces {
  /** A vector that marks the component's buttons. */
  readonly mask: usize;
  /** Word i of the component's vectors, which have `words`, is word `places[i]` of a press pattern. */
  readonly places: usize;
  readonly words: u32;
  /** The sides of the board. */
  readonly layers: u32;
  readonly rows: u32;
  readonly columns: u32;
}

/**
 * Sorts the buttons in words `from` to `to` by the parities of their coordinates. `classes` is eight
 * zeroed vectors of `bytes` each, numbered by 4·column + 2·row + layer.
 */
export function sortByParity(buttons: usize, from: u32, to: u32, classes: usize, bytes: usize): void {
  const self = changetype<ButtonPlaces>(buttons);
  for (let word = from; word < to; word++) {
    for (let bits = item(self.mask, word); bits !== 0; bits &= bits - 1) {
      const button = (item(self.places, word) << 5) + ctz(bits);
      const line = button / self.columns;
      const parities =
        (((button % self.columns) & 1) << 2) | (((line % self.rows) & 1) << 1) | ((line / self.rows) & 1);
      const vector = classes + parities * bytes;
      setItem(vector, word, item(vector, word) | (bits & (0 - bits)));
    }
  }
}

/** The index of `place` among `count` rising `places`, or of a neighbour if it is not there. */
function findPlace(places: usize, count: u32, place: u32): u32 {
  let low: u32 = 0;
  for (let high = count - 1; low < high; ) {
    const middle = (low + high) >> 1;
    if (item(places, middle) < place) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The six orders of three axes, each with two bits for the axis that each one becomes. */
const AXIS_ORDERS = memory.data<u8>([0b100100, 0b011000, 0b100001, 0b001001, 0b010010, 0b000110]);
/** What a layer, a row and a column add to the image of a cell. */
const STEPS = memory.data(12);

function sideAlong(self: ButtonPlaces, axis: u32): u32 {
  return axis === 0 ? self.layers : axis === 1 ? self.rows : self.columns;
}

/**
 * Writes to `permutation` the bit that a turn or reflection takes each button to. The low three bits of `motion` say
 * which axes are reversed, and the rest is their order. Returns how many words it mapped, which is fewer than all if
 * the motion does not fit the board, repeats another, or takes a button out of the component.
 */
export function mapButtons(buttons: usize, motion: u32, permutation: usize): u32 {
  const self = changetype<ButtonPlaces>(buttons);
  let origin: u32 = 0;
  for (let axis: u32 = 0; axis < 3; axis++) {
    const to = (u32(load<u8>(AXIS_ORDERS + (motion >> 3))) >> (2 * axis)) & 3;
    const isReversed = (motion >> axis) & 1;
    const side = sideAlong(self, axis);
    if (side !== sideAlong(self, to) || (side === 1 && (isReversed || to !== axis))) return 0;
    const stride = (to < 2 ? self.columns : 1) * (to < 1 ? self.rows : 1);
    setItem(STEPS, axis, isReversed ? 0 - stride : stride);
    origin += isReversed * (side - 1) * stride;
  }
  for (let word: u32 = 0; word < self.words; word++) {
    for (let bits = item(self.mask, word); bits !== 0; bits &= bits - 1) {
      const button = (item(self.places, word) << 5) + ctz(bits);
      const line = button / self.columns;
      const image =
        origin +
        item(STEPS, 0) * (line / self.rows) +
        item(STEPS, 1) * (line % self.rows) +
        item(STEPS, 2) * (button % self.columns);
      const found = findPlace(self.places, self.words, image >> 5);
      const bit = (found << 5) + (image & 31);
      if (item(self.places, found) !== image >> 5 || entryAt(self.mask, bit, 2) === 0) return word;
      setItem(permutation, (word << 5) + ctz(bits), bit);
    }
  }
  return self.words;
}

/** Writes to `image` the bits of `vector`, each moved as `permutation` says. */
export function permuteBits(vector: usize, bytes: usize, permutation: usize, image: usize): void {
  memory.fill(image, 0, bytes);
  for (let word: u32 = 0; word < bytes >> 2; word++) {
    for (let bits = item(vector, word); bits !== 0; bits &= bits - 1) {
      const to = item(permutation, (word << 5) + ctz(bits));
      setItem(image, to >> 5, item(image, to >> 5) | (1 << to));
    }
  }
}

// A symmetry that keeps a punctured code takes its cosets to one another. Their numbers change by an affine map, which
// is 33 words: the image of 0, and what each bit adds to that.
const MAP_BYTES: usize = 4 * 33;

/** Writes the map of `permutation`. `vectors` lists the solution numbered 0, and then the rows of the `rank` `pivots`. */
export function mapCosets(permutation: usize, vectors: usize, pivots: usize, rank: u32, map: usize): void {
  for (let vector: u32 = 0; vector <= rank; vector++) {
    let image: u32 = 0;
    for (let bit: u32 = 0; bit < rank; bit++)
      image |= entryAt(item(vectors, vector), item(permutation, item(pivots, bit)), 2) << bit;
    setItem(map, vector, image);
  }
}

/** The image of `coset` under map number `index` of `maps`. */
export function imageOfCoset(maps: usize, index: u32, coset: u32): u32 {
  const map = maps + index * MAP_BYTES;
  let image = item(map, 0);
  for (; coset !== 0; coset &= coset - 1) image ^= item(map, 1 + ctz(coset));
  return image;
}

/** Whether none of `count` maps takes `coset` to a lower number. */
export function isLowestCoset(maps: usize, count: u32, coset: u32): bool {
  while (count > 0) if (imageOfCoset(maps, --count, coset) < coset) return false;
  return true;
}
