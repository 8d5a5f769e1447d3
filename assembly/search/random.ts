// Xorshift. Whoever draws keeps the state, so that a search goes the same way every time.
export function nextRandom(state: u32): u32 {
  state ^= state << 13;
  state ^= state >> 17;
  return state ^ (state << 5);
}

/** The number below `bound` that a state stands for. */
export function below(state: u32, bound: u32): u32 {
  return u32((u64(state) * bound) >> 32);
}
