// Matrices too large for the oracle, which take Strassen's steps or are eliminated in blocks. A product is checked on
// 32 random vectors at once (Freivalds' test), which a wrong one passes once in 2^32.
import { expect, test, vi } from "vitest";
import { BitMatrix } from "../../src/gf2.ts";
import { withArena } from "../../src/wasm/arena.ts";
import { randomWords } from "./oracle.ts";

function random(rows, columns, seed) {
  const width = Math.ceil(columns / 32);
  const words = randomWords(rows * width, seed);
  for (let row = 1; row <= rows; row++) words[row * width - 1] &= -1 >>> -columns;
  return BitMatrix.fromBits(rows, columns, words);
}

/** V·M by the definition, for 32 row vectors: bit k of word i is entry i of vector k. */
function combineRows(vectors, matrix) {
  const words = matrix.toBits();
  const width = Math.ceil(matrix.columns / 32);
  const sums = new Uint32Array(matrix.columns);
  for (let i = 0; i < words.length; i++) {
    const [picks, first] = [vectors[Math.floor(i / width)], 32 * (i % width) + 31];
    for (let word = words[i] | 0; word !== 0; word &= word - 1)
      sums[first - Math.clz32(word & -word)] ^= picks;
  }
  return sums;
}

function expectProduct(a, b, product) {
  const vectors = randomWords(a.rows, 9);
  expect([product.rows, product.columns]).toEqual([a.rows, b.columns]);
  expect(combineRows(vectors, product).join()).toBe(combineRows(combineRows(vectors, a), b).join());
}

/** The product, and how often it was halved. */
function multiplyCounting(a, b) {
  return withArena((arena) => {
    const { kernels } = arena;
    const gf2Multiply = vi.fn(kernels.gf2Multiply);
    Object.assign(arena, { kernels: { ...kernels, gf2Multiply } });
    try {
      return { product: a.multiply(b), halvings: gf2Multiply.mock.calls[0][3] };
    } finally {
      Object.assign(arena, { kernels });
    }
  });
}

test.each([
  [6144, 2048, 2048, 1],
  [6147, 2048 + 577, 3072 + 33, 1],
  [12_291, 4096 + 1, 4096 + 1023, 2],
  [6143, 2048, 2048, 0],
])("the product of %i×%i and %i columns is halved %i times", (rows, inner, columns, expected) => {
  const [a, b] = [random(rows, inner, 1), random(inner, columns, 2)];
  const { product, halvings } = multiplyCounting(a, b);
  expect(halvings).toBe(expected);
  expectProduct(a, b, product);
});

test("a sparse factor is not cut into quarters", () => {
  const b = random(6144, 2048, 1);
  const { product, halvings } = multiplyCounting(BitMatrix.identity(6144), b);
  expect([halvings, product.equals(b)]).toEqual([0, true]);
});

test("a matrix of several blocks is reduced and solved", () => {
  // An echelon form whose pivots lie in every third column, mixed by a tall matrix of full rank.
  const [rank, columns, width] = [1700, 5100, 160];
  const words = random(rank, columns, 1).toBits();
  const free = new Uint32Array(width);
  for (let column = 0; column < columns; column++) if (column % 3) free[column >>> 5] |= 1 << column;
  for (let row = 0; row < rank; row++) {
    const [first, pivot] = [row * width, 3 * row];
    for (let i = 0; i < width; i++) words[first + i] &= i < pivot >>> 5 ? 0 : free[i];
    words[first + (pivot >>> 5)] = (words[first + (pivot >>> 5)] & (-1 << pivot)) | (1 << pivot);
  }
  const a = random(14_000, rank, 2).multiply(BitMatrix.fromBits(rank, columns, words));
  const expected = new Uint32Array(14_000 * width);
  expected.set(words);
  const { matrix, pivots } = a.rref();
  expect(pivots).toEqual(Array.from({ length: rank }, (_, row) => 3 * row));
  expect(matrix.equals(BitMatrix.fromBits(14_000, columns, expected))).toBe(true);

  const b = a.multiply(random(columns, 2600, 3));
  expectProduct(a, a.solve(b), b);
  expect(a.solve(random(14_000, 2600, 4))).toBeNull();
});

test("the inverse of a matrix of several blocks", () => {
  const a = [1, 2, 3, 4, 5, 6, 7, 8]
    .map((seed) => random(6200, 6200, seed))
    .find((some) => some.rank() === 6200);
  expectProduct(a, a.inverse(), BitMatrix.identity(6200));
});

test("a matrix too large for the cache is multiplied by a vector", () => {
  const a = random(9001, 8001, 1);
  const x = randomWords(8001, 2).map((word) => word & 1);
  expect(a.multiply(x).join()).toBe(combineRows(x, a.transpose()).join());
});
