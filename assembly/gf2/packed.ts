// Jobs that cost less than laying a matrix out in strips would, so they work on its packed rows.

/**
 * Copies rows into *runs*: the first word of every row, then the second word of every row, and so on.
 * @param packed the rows
 * @param rows how many
 * @param width the words in each
 * @param runs room for `width` runs
 * @param run the bytes of one, in whole vectors
 */
export function gf2ToRuns(packed: usize, rows: usize, width: usize, runs: usize, run: usize): void {
  for (let row = runs; row < runs + rows * 4; row += 4) {
    for (let at = row; at < runs + width * run; at += run, packed += 4) store<u32>(at, load<u32>(packed));
  }
}

/**
 * Plain Gaussian elimination, four rows to a vector and with no branch on an entry: each row in turn clears the
 * column of its first 1. Returns the rank.
 * @param runs as `gf2ToRuns` writes them
 * @param end where they end
 * @param run the bytes of one
 * @param rows how many rows
 * @param reduce whether to clear the rows above too, which leaves the reduced echelon form with its rows unsorted
 */
export function gf2EliminateRuns(runs: usize, end: usize, run: usize, rows: usize, reduce: bool): usize {
  let rank: usize = 0;
  for (let row: usize = 0; row < rows * 4; row += 4) {
    let keys = runs;
    while (keys < end && !load<u32>(keys + row)) keys += run;
    if (keys === end) continue;
    rank++;
    const word = v128.load32_splat(keys + row);
    const column = v128.and(word, i32x4.neg(word));
    // The run that says which rows change is the last to change.
    for (let words = end; words > keys; ) {
      words -= run;
      const pivot = v128.load32_splat(words + row);
      for (let at: usize = reduce ? 0 : (row + 4) & ~15; at < run; at += 16) {
        const hasColumn = i32x4.eq(v128.and(v128.load(keys + at), column), column);
        v128.store(words + at, v128.xor(v128.load(words + at), v128.and(pivot, hasColumn)));
      }
      // The row has just cleared itself.
      if (reduce) v128.store32_lane(words + row, pivot, 0);
    }
  }
  return rank;
}

/** The column of the first 1 of the row whose first word is at `row`, or -1. */
function leadingColumn(row: usize, end: usize, run: usize): i32 {
  for (let column = 0; row < end; row += run, column += 32) {
    const word = load<i32>(row);
    if (word) return column + ctz(word);
  }
  return -1;
}

/** Packs a row from its word at `row` on, and returns where that ends. */
function packRow(row: usize, end: usize, run: usize, packed: usize): usize {
  for (; row < end; row += run, packed += 4) store<u32>(packed, load<u32>(row));
  return packed;
}

/**
 * Writes the reduced echelon form, and returns the rank.
 * @param runs as `gf2ToRuns` writes them
 * @param end where they end
 * @param run the bytes of one
 * @param rows how many rows
 * @param packed room for the rows that are not zero
 * @param pivots a zeroed word for each column, of which the first become the pivot columns
 */
export function gf2EchelonOfRuns(
  runs: usize,
  end: usize,
  run: usize,
  rows: usize,
  packed: usize,
  pivots: usize,
): usize {
  const rank = gf2EliminateRuns(runs, end, run, rows, true);
  // A counting sort: at first each column's word holds the address of its row.
  for (let row = runs; row < runs + rows * 4; row += 4) {
    const column = leadingColumn(row, end, run);
    if (column >= 0) store<usize>(pivots + column * 4, row);
  }
  for (let column: usize = 0, found: usize = 0; found < rank; column++) {
    const row = load<usize>(pivots + column * 4);
    if (!row) continue;
    packed = packRow(row, end, run, packed);
    store<usize>(pivots + found++ * 4, column);
  }
  return rank;
}

/**
 * Writes the X with A·X = B whose free variables are 0, and returns whether there is one.
 * @param runs those of A
 * @param right those of B, which follow at once
 * @param end where they end
 * @param run the bytes of one
 * @param rows how many rows
 * @param x zeroed room for its packed rows
 */
export function gf2SolveRuns(runs: usize, right: usize, end: usize, run: usize, rows: usize, x: usize): bool {
  let pivots = gf2EliminateRuns(runs, end, run, rows, true);
  const rowBytes = ((end - right) / run) * 4;
  for (let row: usize = 0; row < rows * 4; row += 4) {
    const column = leadingColumn(runs + row, right, run);
    if (column < 0) continue;
    pivots--;
    packRow(right + row, end, run, x + column * rowBytes);
  }
  // Any other pivot lies in B, and its row says that 0 = 1.
  return pivots === 0;
}

/** For each four of up to 128 rows, their 16 sums. The empty sum is never written, and so stays zero. */
const SUMS = memory.data(32 * 256, 16);

/**
 * Writes A·B by the Method of Four Russians, where a row of B fits in one vector.
 * @param a its rows, which B follows at once
 * @param inner how many columns A has, from 1 to 128
 * @param b its rows
 * @param bBytes the length of each, at most 16
 * @param product room for the rows of the product, and 16 bytes more
 */
export function gf2MultiplyNarrow(a: usize, inner: usize, b: usize, bBytes: usize, product: usize): void {
  for (let row: usize = 0; row < inner; row++) {
    const added = v128.load(b + row * bBytes);
    const half: usize = 16 << (row & 3);
    for (let at = (row >> 2) << 8, end = at + half; at < end; at += 16)
      v128.store(at + half, v128.xor(v128.load(at, SUMS), added), SUMS);
  }
  for (; a < b; product += bBytes) {
    let sum = i64x2.splat(0);
    for (let table: usize = 0; table < inner << 6; a += 4) {
      let key = load<u32>(a);
      for (const end = min(table + 2048, inner << 6); table < end; table += 512, key >>= 8) {
        const low = v128.load(table + ((key & 15) << 4), SUMS);
        sum = v128.xor(sum, v128.xor(low, v128.load(table + (key & 240), SUMS + 256)));
      }
    }
    v128.store(product, sum);
  }
}

/**
 * Writes the product of each row with a vector, as a byte.
 * @param packed the rows
 * @param rows how many
 * @param rowBytes the length of each
 * @param vector packed, and followed by 16 zero bytes, which mask what is read of the next row
 * @param products room for a byte a row
 */
export function gf2MultiplyVector(
  packed: usize,
  rows: usize,
  rowBytes: usize,
  vector: usize,
  products: usize,
): void {
  for (const end = products + rows; products < end; products++, packed += rowBytes) {
    let word = load<u64>(packed) & load<u64>(vector);
    if (rowBytes > 8) {
      let sum = i64x2.splat(0);
      for (let at: usize = 0; at < rowBytes; at += 16) {
        sum = v128.xor(sum, v128.and(v128.load(packed + at), v128.load(vector + at)));
      }
      word = i64x2.extract_lane(sum, 0) ^ i64x2.extract_lane(sum, 1);
    }
    store<u8>(products, popcnt(word) & 1);
  }
}
