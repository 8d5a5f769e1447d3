import { type Resident, withArena } from "../wasm/arena.ts";

/** A matrix that has no room in the cache passes through a window of about this size. */
const WINDOW_WORDS = 4096;

/** The longest side for `multiplyShort`. Up to here a call into WebAssembly would take longer. */
export const MAX_SHORT_SIDE = 64;

function parity(word: number): number {
  const pairs = word ^ (word >>> 1);
  // Each nibble gets its parity in its lowest bit, and the product adds those up in the top nibble.
  return (Math.imul((pairs ^ (pairs >>> 2)) & 0x11111111, 0x11111111) >>> 28) & 1;
}

/** The product of `rows` packed rows, of one word or two, with the vector whose words are `low` and `high`. */
export function multiplyShort(words: Uint32Array, rows: number, low: number, high: number): number[] {
  const entries = new Array<number>(rows);
  if (words.length === rows) for (let row = 0; row < rows; row++) entries[row] = parity(words[row] & low);
  else
    for (let row = 0; row < rows; row++)
      entries[row] = parity((words[row << 1] & low) ^ (words[(row << 1) | 1] & high));
  return entries;
}

/** The product of `rows` packed rows of `width` words with the vector whose words `wordAt` gives. */
export function multiplyVector(
  matrix: Resident<Uint32Array>,
  rows: number,
  width: number,
  wordAt: (index: number) => number,
): number[] {
  return withArena((arena) => {
    const { kernels } = arena;
    const right = arena.alloc(4 * width + 16);
    for (let i = 0; i < width + 4; i++) {
      // Read first: a user's getter may grow the memory, and so replace its views.
      const word = i < width ? wordAt(i) : 0;
      arena.u32[(right >>> 2) + i] = word;
    }
    const products = arena.alloc(rows);
    const cached = arena.cache(matrix);
    if (cached !== null) kernels.gf2MultiplyVector(cached, rows, 4 * width, right, products);
    else {
      const step = Math.ceil(WINDOW_WORDS / width);
      const window = arena.alloc(4 * step * width);
      for (let first = 0; first < rows; first += step) {
        arena.write(window, matrix.data.subarray(first * width, (first + step) * width));
        kernels.gf2MultiplyVector(window, Math.min(step, rows - first), 4 * width, right, products + first);
      }
    }
    const { u8 } = arena;
    const entries = new Array<number>(rows);
    for (let row = 0; row < rows; row++) entries[row] = u8[products + row];
    return entries;
  });
}
