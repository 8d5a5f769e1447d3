// Wolf's syndrome trellis, as one table. A *state* is a board that presses can reach, named by the buttons of a basis
// that make it. Buttons are taken from the last to the first, and the table holds the least cost of each state by those
// so far. A button is used only where it is strictly cheaper, so tracing back from the first follows the tie-break.
import { entryAt, placeEntry } from "../../common/runs";
import { Span } from "../../common/span";
import { priceOf } from "../objective";
import { leadingBit } from "./echelon";

const STATES_A_CALL: u32 = 1 << 20;
const BLOCK_BYTES: u32 = 8192;
/** In the place of a button's decisions: it is of the basis. */
const IN_BASIS: u32 = 1;

@unmanaged
export class Trellis {
  /** Quiet patterns in echelon form, the latest pivot first, with `bytes` for each. */
  readonly rows: usize;
  readonly nullity: u32;
  readonly bytes: u32;
  /** A bit for each button that may be pressed. Together they cost less than 2^31. */
  readonly mask: usize;
  readonly objective: usize;
  /** Zeroed, for each bit of a row: the state that the button makes, and the address of its decisions. */
  readonly names: Span<u32>;
  readonly decisionsOf: Span<u32>;
  /** Room for a word a state, and 32 bytes more. */
  readonly costs: Span<u32>;
  /** Room for a bit a state, in whole bytes, for each row. */
  readonly decisions: usize;
  /** How many buttons, rows, buttons of the basis and bytes of decisions have been taken. */
  taken: u32;
  row: u32;
  rank: u32;
  used: u32;
  /** The next state of the button under way. */
  state: u32;
}

/** The state that a vector of `presses` makes. */
export function stateOf(trellis: usize, presses: usize): u32 {
  const self = changetype<Trellis>(trellis);
  let state: u32 = 0;
  for (let at: u32 = 0; at < self.bytes; at += 8) {
    for (let bits = load<u64>(presses + at); bits !== 0; bits &= bits - 1)
      state ^= self.names[8 * at + u32(ctz(bits))];
  }
  return state;
}

/** Allows a button in eight states, and sets a bit of `decisions` wherever it is cheaper. */
function relaxEight(costs: usize, at: u32, jump: u32, lanes: v128, price: v128, decisions: usize): void {
  const low = v128.load(costs + at);
  const high = v128.load(costs + at, 16);
  const viaLow = i32x4.add(i8x16.swizzle(v128.load(costs + (at ^ jump)), lanes), price);
  const viaHigh = i32x4.add(i8x16.swizzle(v128.load(costs + (at ^ jump ^ 16)), lanes), price);
  v128.store(costs + at, i32x4.min_s(low, viaLow));
  v128.store(costs + at, i32x4.min_s(high, viaHigh), 16);
  const cheaper = i16x8.narrow_i32x4_s(i32x4.gt_s(low, viaLow), i32x4.gt_s(high, viaHigh));
  store<u8>(decisions + (at >> 5), i16x8.bitmask(cheaper));
}

/** Allows a button in the states from `from` to `to`. */
function relax(costs: usize, from: u32, to: u32, name: u32, price: v128, decisions: usize): void {
  const lanes = v128.xor(
    i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15),
    i8x16.splat(i8((name & 3) << 2)),
  );
  const jump = (name & ~3) << 2;
  const far = jump & ~(BLOCK_BYTES - 1);
  const bytes = min(BLOCK_BYTES, (to - from) << 2);
  // The two blocks that the button joins are taken together, so that each comes from memory once.
  for (let block = from << 2; block < to << 2; block += BLOCK_BYTES) {
    if ((block ^ far) < block) continue;
    // The jump visits its block in an order that the processor cannot foresee, so that is first read in plain order.
    let touched: u32 = 0;
    for (let at: u32 = 0; at < bytes; at += 64) touched |= load<u32>(costs + (block ^ far) + at);
    store<u8>(decisions + (block >> 5), touched);
    for (let side = block; ; side ^= far) {
      for (let at = side; at < side + bytes; at += 32)
        inline.always(relaxEight(costs, at, jump, lanes, price, decisions));
      if (side === (block ^ far)) break;
    }
  }
}

/** Goes on filling the table for a short while. Returns how many states that took, or -1 once it is whole. */
export function continueTrellis(trellis: usize): i32 {
  const self = changetype<Trellis>(trellis);
  const button: i32 = 8 * self.bytes - 1 - self.taken;
  if (button < 0) return -1;
  const costs = changetype<usize>(self.costs);
  const states: u32 = 1 << self.rank;
  const row = self.rows + self.row * self.bytes;
  const price = u32(priceOf(self.objective, button, entryAt(self.mask, button, 2)));
  const from = self.state;
  let to = min(states, from + STATES_A_CALL);
  self.costs[0] = 0;
  if (self.row < self.nullity && leadingBit(row, 0, self.bytes) === button) {
    const name = stateOf(trellis, row);
    // A button that later ones can stand in for, at no more cost, is cheaper nowhere.
    if (from === 0 && self.costs[name] <= price) to = 0;
    else self.decisionsOf[button] = self.decisions + self.used;
    relax(costs, from, to, name, i32x4.splat(price), self.decisions + self.used);
    self.state = to & (states - 1);
    if (self.state === 0) {
      self.names[button] = name;
      self.used += (to + 7) >> 3;
      self.row++;
    }
  } else if (entryAt(self.mask, button, 2)) {
    for (let at = costs + 4 * from; at < costs + 4 * to; at += 16)
      v128.store(at + 4 * states, i32x4.add(v128.load(at), i32x4.splat(price)));
    self.state = to & (states - 1);
    if (self.state === 0) {
      self.names[button] = states;
      self.decisionsOf[button] = IN_BASIS;
      self.rank++;
    }
  } else to = 0;
  if (self.state === 0) self.taken++;
  return to - from;
}

/** Writes to the zeroed `presses` the cheapest way to make `state`, and of those the first by the tie-break. */
export function traceTrellis(trellis: usize, state: u32, presses: usize): void {
  const self = changetype<Trellis>(trellis);
  for (let button: u32 = 0; state !== 0; button++) {
    const decisions = self.decisionsOf[button];
    if (decisions === 0) continue;
    const name = self.names[button];
    const pressed = decisions === IN_BASIS ? u32((state & name) !== 0) : entryAt(decisions, state, 2);
    placeEntry(presses, button, pressed, 2);
    state ^= name * pressed;
  }
}
