// What presses cost. A kernel takes the address of an objective, or 0 for the plain sum of the values.
import { Span } from "../common/span";
import { weigh } from "../modular/rows";

/** `weigh` sums in 32 bits, so a longer vector is taken in pieces. */
const PIECE_BYTES: usize = 1 << 23;

@unmanaged
class Prices {
  /** A weight for each entry, or none if this is 0. A negative one is paid once, for any value but 0. */
  readonly weights: Span<f64>;
  /** The number of colours if a button turns either way, or else 0. */
  readonly twoWayColors: u32;
}

function weightOf(objective: usize, index: u32): f64 {
  if (objective === 0) return 1;
  const weights = changetype<Prices>(objective).weights;
  return changetype<usize>(weights) === 0 ? 1 : weights[index];
}

/** How many presses `value` counts as at entry `index`. */
export function pressesOf(objective: usize, index: u32, value: u32): u32 {
  if (objective === 0) return value;
  const colors = changetype<Prices>(objective).twoWayColors;
  return weightOf(objective, index) < 0 ? min(value, 1) : colors === 0 ? value : min(value, colors - value);
}

export function priceOf(objective: usize, index: u32, value: u32): f64 {
  return abs(weightOf(objective, index)) * f64(pressesOf(objective, index, value));
}

/** The cost of bytes `from` to `to` of a vector of bytes, fewer than 2^23 of them if it is plain. */
export function costOfRange(objective: usize, vector: usize, from: u32, to: u32): i64 {
  if (objective === 0) return weigh(vector + from, to - from);
  let sum: f64 = 0;
  for (let index = from; index < to; index++) {
    const value = load<u8>(vector + index);
    if (value !== 0) sum += inline.always(priceOf(objective, index, value));
  }
  return i64(sum);
}

/** The cost of a vector of `bytes` bytes, a multiple of 16: packed bits with two colours, or a byte an entry. */
export function costOfVector(objective: usize, vector: usize, bytes: usize, colors: u32): f64 {
  let sum: i64 = 0;
  if (colors !== 2) {
    for (let at: usize = 0; at < bytes; at += PIECE_BYTES)
      sum += costOfRange(objective, vector, at, min(bytes, at + PIECE_BYTES));
  } else if (objective === 0) {
    for (let at = vector; at < vector + bytes; at += 16)
      sum += popcnt(load<u64>(at)) + popcnt(load<u64>(at, 8));
  } else {
    for (let at: usize = 0; at < bytes; at += 8) {
      for (let bits = load<u64>(vector + at); bits !== 0; bits &= bits - 1) {
        sum += i64(abs(weightOf(objective, (at << 3) + u32(ctz(bits)))));
      }
    }
  }
  return f64(sum);
}
