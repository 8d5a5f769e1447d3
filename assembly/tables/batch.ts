import { item } from "../common/runs";

/** What the tables of a prepared inverse start with. */
@unmanaged
export class Inverse {
  readonly cells: u32;
  /** How many bits of a record are presses, and how many follow those as the syndrome. */
  readonly buttons: u32;
  readonly checks: u32;
  /** How many quiet generators. */
  readonly nullity: u32;
}
export const HEADER_BYTES: u32 = 64;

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
