// Connected components of a basis, by union–find: two rows are linked if some button is in both.
import { item, setItem } from "../common/runs";

/** Rows are compared a cache line at a time. */
const LINE_BYTES: usize = 64;
/** For each bit of a line: whether an earlier row has it, and which. */
const SEEN = memory.data(64, 16);
const OWNERS = memory.data(64 * 8 * 4, 16);

/** The row that stands for the component of `row`. `parents` has a word for each row, at first its own number. */
export function rootOf(parents: usize, row: u32): u32 {
  while (item(parents, row) !== row) {
    setItem(parents, row, item(parents, item(parents, row)));
    row = item(parents, row);
  }
  return row;
}

/** A bit for each entry of the word at `pointer` that is not zero. */
function supportAt(pointer: usize, colors: u32): u32 {
  const word = load<u32>(pointer);
  return colors === 2 ? word : (((word & 0x7f7f7f7f) + 0x7f7f7f7f) | word) & 0x80808080;
}

/** Unites the rows that share a button in bytes `from` to `to`. `rows` holds the addresses of `count` rows. */
export function linkRows(rows: usize, count: u32, from: usize, to: usize, colors: u32, parents: usize): void {
  for (let line = from; line < to; line += LINE_BYTES) {
    memory.fill(SEEN, 0, LINE_BYTES);
    const bytes = min(LINE_BYTES, to - line);
    for (let row: u32 = 0; row < count; row++) {
      for (let at: usize = 0; at < bytes; at += 4) {
        const support = inline.always(supportAt(item(rows, row) + line + at, colors));
        if (support === 0) continue;
        const seen = load<u32>(SEEN + at);
        const owners = OWNERS + (at << 5);
        for (let met = support & seen; met !== 0; ) {
          const owner = item(owners, ctz(met));
          setItem(parents, rootOf(parents, row), rootOf(parents, owner));
          met &= ~supportAt(item(rows, owner) + line + at, colors);
        }
        for (let fresh = support & ~seen; fresh !== 0; fresh &= fresh - 1) setItem(owners, ctz(fresh), row);
        store<u32>(SEEN + at, seen | support);
      }
    }
  }
}

/**
 * Marks the entries of `row` in `touched`, and lists the units (words or bytes) in which it was the first, in rising
 * order. The list ends at `list`, and its start is returned.
 */
export function touchUnits(row: usize, touched: usize, bytes: usize, colors: u32, list: usize): usize {
  const zero = i8x16.splat(0);
  for (let at = bytes; at > 0; ) {
    at -= 16;
    const entries = v128.load(row + at);
    const before = v128.load(touched + at);
    v128.store(touched + at, v128.or(before, entries));
    let fresh =
      colors === 2
        ? i32x4.bitmask(v128.and(i32x4.ne(entries, zero), i32x4.eq(before, zero)))
        : i8x16.bitmask(v128.and(i8x16.ne(entries, zero), i8x16.eq(before, zero)));
    for (; fresh !== 0; fresh ^= 0x80000000 >>> clz(fresh)) {
      list -= 4;
      store<u32>(list, (colors === 2 ? at >> 2 : at) + 31 - clz(fresh));
    }
  }
  return list;
}

/** Moves the words of `touched` that are not zero to `words`, leaving zeros, and lists their numbers in `places`. */
export function listWords(touched: usize, bytes: u32, places: usize, words: usize): void {
  for (let word: u32 = 0, count: u32 = 0; word < bytes >> 2; word++) {
    if (item(touched, word) === 0) continue;
    setItem(places, count, word);
    setItem(words, count++, item(touched, word));
    setItem(touched, word, 0);
  }
}
