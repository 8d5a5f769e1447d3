// Where the buttons of a component lie on the board.
import { entryAt, item, setItem } from "../../common/runs";

@unmanaged
class ButtonPlaces {
  /** A vector that marks the component's buttons. */
  readonly mask: usize;
  /** Word i of the component's vectors, which have `words`, is word `places[i]` of a press pattern. */
  readonly places: usize;
  readonly words: u32;
  /** The sides of each layer of the board. */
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

/**
 * Writes to `permutation` the bit that a turn or reflection takes each button to. Returns false if it takes one
 * out of the component. `motion` is four words: the image of cell 0, and what a layer, a row and a column add.
 */
export function mapButtons(buttons: usize, motion: usize, permutation: usize): bool {
  const self = changetype<ButtonPlaces>(buttons);
  for (let word: u32 = 0; word < self.words; word++) {
    for (let bits = item(self.mask, word); bits !== 0; bits &= bits - 1) {
      const button = (item(self.places, word) << 5) + ctz(bits);
      const line = button / self.columns;
      const image =
        item(motion, 0) +
        item(motion, 1) * (line / self.rows) +
        item(motion, 2) * (line % self.rows) +
        item(motion, 3) * (button % self.columns);
      const found = findPlace(self.places, self.words, image >> 5);
      const bit = (found << 5) + (image & 31);
      if (item(self.places, found) !== image >> 5 || entryAt(self.mask, bit, 2) === 0) return false;
      setItem(permutation, (word << 5) + ctz(bits), bit);
    }
  }
  return true;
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
