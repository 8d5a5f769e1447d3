// Passes over packed boards and their answers, whichever way a batch is solved.
import { item, setItem } from "../common/runs";

/**
 * The bits set in the last word of any of `count` boards of `words` words.
 * @param boards packed boards, followed by 64 zero bytes
 * @param count how many boards
 * @param words the words of a board
 */
export function uniteLastWords(boards: usize, count: u32, words: u32): u32 {
  if (words > 1) {
    let all: u32 = 0;
    for (let last = words - 1; last < count * words; last += words) all |= item(boards, last);
    return all;
  }
  let lanes = i32x4.splat(0);
  for (const end = boards + (count << 2); boards < end; boards += 64) {
    lanes = v128.or(lanes, v128.or(v128.load(boards), v128.load(boards, 16)));
    lanes = v128.or(lanes, v128.or(v128.load(boards, 32), v128.load(boards, 48)));
  }
  const halves = i64x2.extract_lane(lanes, 0) | i64x2.extract_lane(lanes, 1);
  return <u32>(halves | (halves >> 32));
}

/** Adds a packed `target` to each of `count` boards of `words` words. */
export function addTarget(boards: usize, count: u32, words: u32, target: usize): void {
  for (let i: u32 = 0; i < words; i++) {
    const word = item(target, i);
    for (let at = i; word !== 0 && at < count * words; at += words)
      setItem(boards, at, item(boards, at) ^ word);
  }
}

/** Replaces each of `count` answers, of `words` words, by its rival if that has fewer presses, or as few and wins the tie-break. */
export function keepShorter(
  count: u32,
  words: u32,
  counts: usize,
  presses: usize,
  rivalCounts: usize,
  rivals: usize,
): void {
  for (let board: u32 = 0; board < count; board++, presses += 4 * words, rivals += 4 * words) {
    // Read without a sign, -1 is more than any count.
    const kept = item(counts, board);
    const offered = item(rivalCounts, board);
    let wins = offered < kept;
    for (let i: u32 = 0; offered === kept && i < words; i++) {
      const differing = item(presses, i) ^ item(rivals, i);
      wins = (item(presses, i) & differing & (0 - differing)) !== 0;
      if (differing !== 0) break;
    }
    setItem(counts, board, min(kept, offered));
    const winner = select(rivals, presses, wins);
    for (let i: u32 = 0; i < words; i++) setItem(presses, i, item(winner, i));
  }
}
