// Solves 512 boards at a time on bit slices, by the lists of program.ts. Where there are quiet patterns, the presses
// of a solution plus pattern p are those of p, plus the Walsh–Hadamard transform at p of the solution's presses in
// each class. That is worked out with one board in each lane.
import { CHASE, MAX_NULLITY, Program, run } from "./program";
import { fromSlots, SLOT, STEP_BOARDS, toSlots } from "./slots";

/** A slot of lanes for each pattern. */
const SCORES = memory.data(SLOT << MAX_NULLITY, 64);
const UNSOLVABLE = memory.data(SLOT, 64);

/** Writes to SCORES the presses in each class, for the boards at one `bit` of each lane. */
function countClasses<T>(self: Program, slots: usize, bit: u32): void {
  const one = v128.splat<T>(<T>1);
  memory.fill(SCORES, 0, SLOT << self.nullity);
  const program = changetype<usize>(self);
  for (let at = program + self.classes, end = program + self.weights; at < end; at += 8) {
    const slot = slots + load<u32>(at);
    const score = SCORES + SLOT * load<u32>(at, 4);
    v128.store(score, v128.add<T>(v128.load(score), v128.and(i32x4.shr_u(v128.load(slot), bit), one)));
    v128.store(
      score,
      v128.add<T>(v128.load(score, 16), v128.and(i32x4.shr_u(v128.load(slot, 16), bit), one)),
      16,
    );
    v128.store(
      score,
      v128.add<T>(v128.load(score, 32), v128.and(i32x4.shr_u(v128.load(slot, 32), bit), one)),
      32,
    );
    v128.store(
      score,
      v128.add<T>(v128.load(score, 48), v128.and(i32x4.shr_u(v128.load(slot, 48), bit), one)),
      48,
    );
  }
}

/** Two levels a pass. Sums may wrap round, since the counts that come of them fit a lane. */
function transform<T>(size: u32): void {
  let gap = SLOT;
  for (; gap << 2 <= size; gap *= 4) {
    for (let at: u32 = 0; at < size; at = (at + 3 * gap + 16) & ~(3 * gap)) {
      const a = v128.load(at, SCORES);
      const b = v128.load(at + gap, SCORES);
      const c = v128.load(at + 2 * gap, SCORES);
      const d = v128.load(at + 3 * gap, SCORES);
      const e = v128.add<T>(a, b);
      const f = v128.sub<T>(a, b);
      const g = v128.add<T>(c, d);
      const h = v128.sub<T>(c, d);
      v128.store(at, v128.add<T>(e, g), SCORES);
      v128.store(at + gap, v128.add<T>(f, h), SCORES);
      v128.store(at + 2 * gap, v128.sub<T>(e, g), SCORES);
      v128.store(at + 3 * gap, v128.sub<T>(f, h), SCORES);
    }
  }
  for (let at: u32 = 0; gap < size && at < gap; at += 16) {
    const a = v128.load(at, SCORES);
    const b = v128.load(at + gap, SCORES);
    v128.store(at, v128.add<T>(a, b), SCORES);
    v128.store(at + gap, v128.sub<T>(a, b), SCORES);
  }
}

/** Sets `bit` of each lane of the choice slots to the first pattern that leaves the fewest presses. */
function pickLightest<T>(self: Program, slots: usize, bit: u32): void {
  const one = v128.splat<T>(<T>1);
  const weights = changetype<usize>(self) + self.weights;
  const end = weights + (4 << self.nullity);
  for (let half: u32 = 0; half < SLOT; half += 32) {
    let fewest = i32x4.splat(-1);
    let otherFewest = fewest;
    let best = i32x4.splat(0);
    let otherBest = best;
    // From the last pattern down, so that the first of equals stays.
    let choice = v128.splat<T>(<T>(((<u32>1) << self.nullity) - 1));
    for (
      let at = end - 4, score = half + (SLOT << self.nullity) - SLOT;
      at >= weights;
      at -= 4, score -= SLOT
    ) {
      const weight = v128.load_splat<T>(at);
      const count = v128.add<T>(v128.load(score, SCORES), weight);
      const otherCount = v128.add<T>(v128.load(score, SCORES + 16), weight);
      fewest = v128.min<T>(fewest, count);
      otherFewest = v128.min<T>(otherFewest, otherCount);
      best = v128.bitselect(choice, best, v128.eq<T>(fewest, count));
      otherBest = v128.bitselect(choice, otherBest, v128.eq<T>(otherFewest, otherCount));
      choice = v128.sub<T>(choice, one);
    }
    for (let i: u32 = 0, slot = slots + self.choiceSlots + half; i < self.nullity; i++, slot += SLOT) {
      v128.store(slot, v128.or(v128.load(slot), i32x4.shl(v128.and(i32x4.shr_u(best, i), one), bit)));
      v128.store(
        slot,
        v128.or(v128.load(slot, 16), i32x4.shl(v128.and(i32x4.shr_u(otherBest, i), one), bit)),
        16,
      );
    }
  }
}

function choose<T>(self: Program, slots: usize): void {
  memory.fill(slots + self.choiceSlots, 0, SLOT * self.nullity);
  // Few random boards are solvable where there are many patterns, so most rounds may have nothing to do.
  let idle = i32x4.splat(-1);
  for (let quarter: u32 = 0; quarter < SLOT; quarter += 16)
    idle = v128.and(idle, v128.load(quarter, UNSOLVABLE));
  for (let bit: u32 = 0; bit < 8 * sizeof<T>(); bit++) {
    if (!v128.any_true(v128.andnot(v128.splat<T>(<T>1), i32x4.shr_u(idle, bit)))) continue;
    countClasses<T>(self, slots, bit);
    transform<T>(SLOT << self.nullity);
    pickLightest<T>(self, slots, bit);
  }
}

/** Marks the boards that have a residual in UNSOLVABLE, and takes away their presses. */
function dropUnsolvable(self: Program, slots: usize): void {
  const end = slots + self.pressSlots + SLOT * self.buttons;
  for (let quarter: u32 = 0; quarter < SLOT; quarter += 16) {
    let any = i32x4.splat(0);
    for (let slot = self.residualSlots; self.hasChecks && slot < self.choiceSlots; slot += SLOT)
      any = v128.or(any, v128.load(slots + slot + quarter));
    v128.store(quarter, any, UNSOLVABLE);
    if (!v128.any_true(any)) continue;
    for (let at = slots + self.pressSlots + quarter; at < end; at += SLOT)
      v128.store(at, v128.andnot(v128.load(at), any));
  }
}

/** Four boards at a time, so that short ones do not spend their time on the loop. */
function countPresses(presses: usize, words: u32, counts: usize): void {
  const stride = 4 * words;
  for (const last = counts + 4 * STEP_BOARDS; counts < last; counts += 16, presses += 4 * stride) {
    let a: u32 = 0;
    let b: u32 = 0;
    let c: u32 = 0;
    let d: u32 = 0;
    let at = presses;
    if (words & 1) {
      a = popcnt(load<u32>(at));
      b = popcnt(load<u32>(at + stride));
      c = popcnt(load<u32>(at + 2 * stride));
      d = popcnt(load<u32>(at + 3 * stride));
      at += 4;
    }
    for (; at < presses + stride; at += 8) {
      a += <u32>popcnt(load<u64>(at));
      b += <u32>popcnt(load<u64>(at + stride));
      c += <u32>popcnt(load<u64>(at + 2 * stride));
      d += <u32>popcnt(load<u64>(at + 3 * stride));
    }
    store<u32>(counts, a);
    store<u32>(counts, b, 4);
    store<u32>(counts, c, 8);
    store<u32>(counts, d, 12);
  }
}

/**
 * Solves boards for all off. It reads and writes whole steps of 512 boards, and 12 bytes more.
 * @param program a compiled one
 * @param slots room for its slots, zeroed before the first call
 * @param boards packed boards
 * @param count how many boards
 * @param counts room for a word a board
 * @param presses room for a solution a board
 */
export function solveBySlices(
  program: usize,
  slots: usize,
  boards: usize,
  count: u32,
  counts: usize,
  presses: usize,
): void {
  const self = changetype<Program>(program);
  const boardWords = (self.cells + 31) >> 5;
  const pressWords = (self.buttons + 31) >> 5;
  for (let done: u32 = 0; done < count; done += STEP_BOARDS, counts += 4 * STEP_BOARDS) {
    toSlots(boards + 4 * boardWords * done, boardWords, slots + SLOT);
    run(program + CHASE, program + self.readPivots, slots);
    run(program + CHASE, program + self.correction, slots);
    // No press is the shortest of all solutions, so it stays through the choice.
    dropUnsolvable(self, slots);
    if (self.nullity > 0) {
      // The tie-break is the order of the choices only from the solution that is zero at the pivots.
      run(program + self.readPivots, program + self.classes, slots);
      if (self.nullity <= 8 && self.weights - self.classes < 8 * 256) choose<u8>(self, slots);
      else choose<u16>(self, slots);
      run(program + self.addPattern, program + self.classes, slots);
    }
    const found = presses + 4 * pressWords * done;
    fromSlots(slots + self.pressSlots, pressWords, found);
    countPresses(found, pressWords, counts);
    for (let i: u32 = 0; self.hasChecks && i < STEP_BOARDS; i++) {
      const mark = (<u32>load<u8>(((i >> 7) << 4) | (i & 15), UNSOLVABLE) >> ((i >> 4) & 7)) & 1;
      store<u32>(counts + 4 * i, load<u32>(counts + 4 * i) | (0 - mark));
    }
  }
}
