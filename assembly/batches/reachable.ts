// A table of the shortest solution of every board that presses can reach. Tables for each byte of a board give its
// *key*: its state in the trellis, followed by its syndrome, which is zero if it is reachable.
import { entryAt, item, setItem } from "../common/runs";
import { stateOf, traceTrellis } from "../search/binary/trellis";
import { HEADER_BYTES, Inverse } from "../tables/lookup";

/** The four tables for one word of the board and one of the key. */
const WORD_TABLES: u32 = 4 * 256 * 4;

function keyWords(self: Inverse): u32 {
  return max<u32>(1, (self.rank + self.checks + 31) >> 5);
}

function answersAt(self: Inverse): u32 {
  return HEADER_BYTES + keyWords(self) * ((self.cells + 31) >> 5) * WORD_TABLES;
}

/** The size of the tables of an `Inverse`. */
export function reachableBytes(inverse: usize): usize {
  const self = changetype<Inverse>(inverse);
  return answersAt(self) + ((((self.buttons + 31) >> 5) * 4) << self.rank);
}

/**
 * @param tables an `Inverse`, at the start of zeroed room for `reachableBytes`
 * @param ofCells its records, for each cell
 * @param trellis a whole one, of its quiet patterns, with rows as long as the records
 */
export function fillKeyTables(tables: usize, ofCells: usize, trellis: usize): void {
  const self = changetype<Inverse>(tables);
  const boardWords = (self.cells + 31) >> 5;
  for (let cell: u32 = 0; cell < self.cells; cell++) {
    const record = ofCells + cell * self.recordBytes;
    const own: u32 = 1 << (cell & 7);
    for (let word: u32 = 0; word < keyWords(self); word++) {
      let key = word === 0 ? stateOf(trellis, record) : 0;
      for (let bit = max(32 * word, self.rank); bit < min(32 * word + 32, self.rank + self.checks); bit++)
        key |= entryAt(record, self.buttons + bit - self.rank, 2) << (bit & 31);
      const table = tables + HEADER_BYTES + word * boardWords * WORD_TABLES + (cell >> 3) * 1024;
      for (let i: u32 = 0; i < own; i++) setItem(table, own + i, item(table, i) ^ key);
    }
  }
}

/** Writes to the same `tables` the solutions of `count` states, from `first` on. */
export function fillAnswers(tables: usize, trellis: usize, first: u32, count: u32): void {
  const self = changetype<Inverse>(tables);
  const pressBytes = ((self.buttons + 31) >> 5) * 4;
  for (let state = first; state < first + count; state++)
    traceTrellis(trellis, state, tables + answersAt(self) + state * pressBytes);
}

function keyOf(table: usize, board: usize, boardWords: u32): u32 {
  let key: u32 = 0;
  for (let i: u32 = 0; i < boardWords; i++, board += 4, table += WORD_TABLES) {
    key ^= load<u32>(table + ((<u32>load<u8>(board)) << 2));
    key ^= load<u32>(table + ((<u32>load<u8>(board, 1)) << 2), 1024);
    key ^= load<u32>(table + ((<u32>load<u8>(board, 2)) << 2), 2048);
    key ^= load<u32>(table + ((<u32>load<u8>(board, 3)) << 2), 3072);
  }
  return key;
}

/** Solves boards for all off. It takes what `solveByBytes` does. */
export function solveByKeys(tables: usize, boards: usize, count: u32, counts: usize, presses: usize): void {
  const self = changetype<Inverse>(tables);
  const boardWords = (self.cells + 31) >> 5;
  const pressWords = (self.buttons + 31) >> 5;
  const words = keyWords(self);
  const rank = self.rank;
  const keys = tables + HEADER_BYTES;
  const answers = tables + answersAt(self);
  // The keys wait in `counts`, so that the loop which misses the cache is short. An unsolvable board has -1.
  if (boardWords === 1) {
    for (let at: u32 = 0; at < 4 * count; at += 4) {
      const key = inline.always(keyOf(keys, boards + at, 1));
      store<u32>(counts + at, key | -i32(key >> rank !== 0));
    }
  } else {
    for (let i: u32 = 0; i < count; i++, boards += 4 * boardWords) {
      const key = keyOf(keys, boards, boardWords);
      let syndrome = key >> rank;
      for (let word: u32 = 1; word < words; word++)
        syndrome |= keyOf(keys + word * boardWords * WORD_TABLES, boards, boardWords);
      setItem(counts, i, key | -i32(syndrome !== 0));
    }
  }
  if (pressWords === 1) inline.always(copyAnswers(answers, 1, count, counts, presses));
  else copyAnswers(answers, pressWords, count, counts, presses);
}

function copyAnswers(answers: usize, words: u32, count: u32, counts: usize, presses: usize): void {
  for (const end = counts + 4 * count; counts < end; counts += 4, presses += 4 * words) {
    const key = load<i32>(counts);
    // State 0 has no press.
    const answer = answers + 4 * words * (key & ~(key >> 31));
    let weight: i32 = 0;
    for (let i: u32 = 0; i < words; i++) {
      const word = item(answer, i);
      weight += popcnt(word);
      setItem(presses, i, word);
    }
    store<i32>(counts, weight | (key >> 31));
  }
}
