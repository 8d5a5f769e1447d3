// A vector holds packed bits when there are two colours, and a byte an entry when there are more.
// A run is a stretch of one that starts at any entry. Bit runs read up to 17 bytes past their end.

export function entryAt(vector: usize, index: u32, colors: u32): u32 {
  if (colors !== 2) return load<u8>(vector + index);
  return (<u32>load<u8>(vector + (index >> 3)) >> (index & 7)) & 1;
}

/**
 * Sets an entry that is still zero.
 * @param vector where the entry lies
 * @param index which entry
 * @param value less than `colors`
 * @param colors the number of colours; with 2, vectors are packed bits
 */
export function placeEntry(vector: usize, index: u32, value: u32, colors: u32): void {
  if (colors !== 2) store<u8>(vector + index, value);
  else store<u8>(vector + (index >> 3), <u32>load<u8>(vector + (index >> 3)) | (value << (index & 7)));
}

/** The `count` bits from bit `at` on. One unaligned load always holds 56. */
export function fewBits(source: usize, at: u32, count: u32): u64 {
  return (load<u64>(source + (at >> 3)) >> (at & 7)) & (((<u64>1) << count) - 1);
}

export function xorFewBits(target: usize, at: u32, bits: u64): void {
  store<u64>(target + (at >> 3), load<u64>(target + (at >> 3)) ^ (bits << (at & 7)));
}

/** The 128 bits that start `shift` (0 to 7) bits into the byte at `pointer`. */
export function shiftedVector(pointer: usize, shift: u32): v128 {
  return v128.or(i64x2.shr_u(v128.load(pointer), shift), i64x2.shl(v128.load(pointer, 1), 8 - shift));
}

export function xorBits(target: usize, to: u32, source: usize, from: u32, length: u32): void {
  // The target is always written in whole aligned words, which a later run can read back without a stall.
  for (const end = to + length; to < end; ) {
    const into = target + ((to >> 6) << 3);
    const outOf = source + (from >> 3);
    let taken = min<u32>(end - to, 64 - (to & 63));
    if (taken === 64 && end - to >= 128) {
      taken = (end - to) & ~127;
      for (let at: usize = 0; at < taken >> 3; at += 16) {
        v128.store(
          into + at,
          v128.xor(v128.load(into + at), inline.always(shiftedVector(outOf + at, from & 7))),
        );
      }
    } else {
      const bits = (load<u64>(outOf) >> (from & 7)) | (load<u64>(outOf, 1) << (8 - (from & 7)));
      store<u64>(into, load<u64>(into) ^ ((bits & (u64.MAX_VALUE >> (64 - taken))) << (to & 63)));
    }
    to += taken;
    from += taken;
  }
}

/**
 * Adds `times` × a run of `source` to a run of `target`.
 * @param target the vector added to
 * @param to its first entry
 * @param source the vector added
 * @param from its first entry
 * @param length in entries
 * @param times less than `colors`
 * @param colors the number of colours; with 2, vectors are packed bits
 */
export function addRun(
  target: usize,
  to: u32,
  source: usize,
  from: u32,
  length: u32,
  times: u32,
  colors: u32,
): void {
  if (times === 0) return;
  if (colors === 2) {
    xorBits(target, to, source, from, length);
    return;
  }
  let i: u32 = 0;
  if (times === 1 || times === colors - 1) {
    const modulus = i8x16.splat(<i8>colors);
    for (; i + 16 <= length; i += 16) {
      // Adding is subtracting the complement, and a subtraction needs no ninth bit with up to 255 colours.
      const entries = v128.load(source + from + i);
      const subtrahend = times === 1 ? i8x16.sub(modulus, entries) : entries;
      const old = v128.load(target + to + i);
      const borrow = v128.and(i8x16.lt_u(old, subtrahend), modulus);
      v128.store(target + to + i, i8x16.add(i8x16.sub(old, subtrahend), borrow));
    }
  }
  for (; i < length; i++) {
    store<u8>(
      target + to + i,
      (<u32>load<u8>(target + to + i) + times * load<u8>(source + from + i)) % colors,
    );
  }
}

/** Adds `times` × `count` entries of `source`, from `first` on, to the same entries of `target`. */
export function addEntries(
  target: usize,
  source: usize,
  first: u32,
  count: u32,
  times: u32,
  colors: u32,
): void {
  addRun(target, first, source, first, count, times, colors);
}

/** The sum of a run, modulo `colors`. */
export function sumRun(source: usize, from: u32, length: u32, colors: u32): u32 {
  let sum: u64 = 0;
  if (colors === 2) {
    for (let at: u32 = 0; at < length; at += 56) sum ^= fewBits(source, from + at, min<u32>(56, length - at));
    return <u32>popcnt(sum) & 1;
  }
  for (let i: u32 = 0; i < length; i++) sum += load<u8>(source + from + i);
  return <u32>(sum % colors);
}

/** Entry `index` of an array of 32-bit numbers. */
export function item(array: usize, index: u32): u32 {
  return load<u32>(array + (index << 2));
}

export function setItem(array: usize, index: u32, value: u32): void {
  store<u32>(array + (index << 2), value);
}
