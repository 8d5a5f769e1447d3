// Seeded inputs for the workloads.

/** Packed rows, each starting on a new word. A batch of boards is a matrix with a column for each cell. */
export interface Packed {
  readonly rows: number;
  readonly columns: number;
  readonly words: Uint32Array;
}

export const wordsFor = (bits: number): number => Math.ceil(bits / 32);

/** A hashed counter. Generators that only shift and XOR are linear over GF(2), and give matrices of low rank. */
export function randomWords(count: number, seed: number): Uint32Array {
  const words = new Uint32Array(count);
  for (let i = 0, counter = Math.imul(seed, 0x2c1b3c6d); i < count; i++) {
    counter = (counter + 0x9e3779b9) | 0;
    const once = Math.imul(counter ^ (counter >>> 16), 0x85ebca6b);
    const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
    words[i] = twice ^ (twice >>> 16);
  }
  return words;
}

export function randomBits(rows: number, columns: number, seed: number): Packed {
  const width = wordsFor(columns);
  const words = randomWords(rows * width, seed);
  for (let row = 1; row <= rows; row++) words[row * width - 1] &= -1 >>> -columns;
  return { rows, columns, words };
}

export function identityBits(size: number): Packed {
  const width = wordsFor(size);
  const words = new Uint32Array(size * width);
  for (let i = 0; i < size; i++) words[i * width + (i >>> 5)] = 1 << i;
  return { rows: size, columns: size, words };
}

/** A dense invertible matrix: a random upper triangle with 1s on its diagonal, whose rows are then mixed. */
export function invertibleBits(size: number, seed: number): Packed {
  const matrix = randomBits(size, size, seed);
  const { words } = matrix;
  const width = wordsFor(size);
  for (let row = 0; row < size; row++) {
    const diagonal = row * width + (row >>> 5);
    words.fill(0, row * width, diagonal);
    words[diagonal] = (words[diagonal] & (-1 << row)) | (1 << row);
  }
  const picks = randomWords(32 * size, seed + 1);
  for (let i = 0; i < picks.length; i++) {
    const [to, from] = [(i % size) * width, (picks[i] % size) * width];
    for (let word = 0; to !== from && word < width; word++) words[to + word] ^= words[from + word];
  }
  return matrix;
}
