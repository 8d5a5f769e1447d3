// Arithmetic on rows of bytes, each less than the modulus (2 to 255). Rows may start anywhere and have
// any length: the last vector is masked, so up to 15 bytes past the end are read but never changed.

/** For each factor f, 32 bytes: f·i and then f·16·i for i from 0 to 15, reduced by `tabulated`. */
const PRODUCTS = memory.data(255 * 32, 16);
let tabulated: u32 = 0;
/** A long row is added in pieces whose sums fit 32 bits. */
const PIECE: usize = 1 << 23;

/** Sets the modulus of `addRow`. */
export function useModulus(modulus: u32): void {
  if (modulus === tabulated) return;
  tabulated = modulus;
  const wrap = i8x16.splat(modulus as i8);
  for (let i: u32 = 0; i < 16; i++) {
    store<u8>(PRODUCTS + i, i % modulus, 32);
    store<u8>(PRODUCTS + i, (i * 16) % modulus, 48);
  }
  for (let at = PRODUCTS + 64; at < PRODUCTS + modulus * 32; at += 16) {
    v128.store(at, addLanes(v128.load(at - 32), v128.load(PRODUCTS + 32 + ((at - PRODUCTS) & 16)), wrap));
  }
}

/** a + b in each lane, reduced. It subtracts `wrap - b`, since the plain sum may not fit a byte. */
export function addLanes(a: v128, b: v128, wrap: v128): v128 {
  const gap = i8x16.sub(wrap, b);
  return i8x16.add(i8x16.sub(a, gap), v128.andnot(wrap, i8x16.ge_u(a, gap)));
}

/** All ones in the first `count` lanes, for a count up to 16. */
function firstLanes(count: usize): v128 {
  return i8x16.lt_s(i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15), i8x16.splat(count as i8));
}

function sumLanes(lanes: v128): u32 {
  const halves = i32x4.add(lanes, i32x4.shuffle(lanes, lanes, 2, 3, 0, 1));
  return i32x4.extract_lane(halves, 0) + i32x4.extract_lane(halves, 1);
}

/** The sums of each four bytes. */
function widen(bytes: v128): v128 {
  return i32x4.extadd_pairwise_i16x8_s(i16x8.extadd_pairwise_i8x16_u(bytes));
}

/** Adds to a vector the `products` of another's entries, for a modulus up to 16, where no sum overflows. */
function addSmall(target: usize, source: usize, products: v128, wrap: v128): v128 {
  const sum = i8x16.add(v128.load(target), i8x16.swizzle(products, v128.load(source)));
  const reduced = i8x16.min_u(sum, i8x16.sub(sum, wrap));
  v128.store(target, reduced);
  return reduced;
}

/**
 * Adds `times` × `source` to `target`, and returns the unreduced sum of the new entries, modulo 2^32.
 * A product is looked up by its two nibbles, so nothing is divided.
 */
export function addRow(target: usize, source: usize, length: usize, times: u32): u32 {
  const wrap = i8x16.splat(tabulated as i8);
  const low = v128.load(PRODUCTS + times * 32);
  const end = target + length;
  let sums = i32x4.splat(0);
  if (tabulated <= 16) {
    for (; target + 64 <= end; target += 64, source += 64) {
      let four = addSmall(target, source, low, wrap);
      four = i8x16.add(four, addSmall(target + 16, source + 16, low, wrap));
      four = i8x16.add(four, addSmall(target + 32, source + 32, low, wrap));
      four = i8x16.add(four, addSmall(target + 48, source + 48, low, wrap));
      sums = i32x4.add(sums, widen(four));
    }
    for (; target + 16 <= end; target += 16, source += 16) {
      sums = i32x4.add(sums, widen(addSmall(target, source, low, wrap)));
    }
    if (target === end) return sumLanes(sums);
  }
  const high = v128.load(PRODUCTS + times * 32, 16);
  const nibble = i8x16.splat(15);
  for (; target < end; target += 16, source += 16) {
    const old = v128.load(target);
    const entries = v128.load(source);
    const lows = i8x16.swizzle(low, v128.and(entries, nibble));
    const highs = i8x16.swizzle(high, v128.and(i16x8.shr_u(entries, 4), nibble));
    let sum = addLanes(old, addLanes(lows, highs, wrap), wrap);
    if (end - target < 16) {
      const mask = firstLanes(end - target);
      sum = v128.and(sum, mask);
      v128.store(target, v128.or(sum, v128.andnot(old, mask)));
    } else v128.store(target, sum);
    sums = i32x4.add(sums, widen(sum));
  }
  return sumLanes(sums);
}

/** The sum of a row of at most 2^23 entries, unreduced. */
export function weigh(row: usize, length: usize): i32 {
  let sums = i32x4.splat(0);
  for (; length > 16; length -= 16, row += 16) sums = i32x4.add(sums, widen(v128.load(row)));
  return sumLanes(i32x4.add(sums, widen(v128.and(v128.load(row), firstLanes(length)))));
}

/** The dot product of two rows of at most 65,536 entries, unreduced. */
export function dot(a: usize, b: usize, length: usize): u32 {
  let sums = i32x4.splat(0);
  for (let at: usize = 0; at < length; at += 16) {
    let left = v128.load(a + at);
    if (length - at < 16) left = v128.and(left, firstLanes(length - at));
    const right = v128.load(b + at);
    const lows = i32x4.dot_i16x8_s(i16x8.extend_low_i8x16_u(left), i16x8.extend_low_i8x16_u(right));
    const highs = i32x4.dot_i16x8_s(i16x8.extend_high_i8x16_u(left), i16x8.extend_high_i8x16_u(right));
    sums = i32x4.add(sums, i32x4.add(lows, highs));
  }
  return sumLanes(sums);
}

/** `addRow` for any `modulus` and `length`: adds `times` × `source` to `target`, and returns its sum. */
export function modAdd(target: usize, source: usize, length: usize, times: u32, modulus: u32): f64 {
  useModulus(modulus);
  let total: f64 = 0;
  for (let at: usize = 0; at < length; at += PIECE) {
    total += addRow(target + at, source + at, min(length - at, PIECE), times);
  }
  return total;
}
