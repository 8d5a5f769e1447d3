// Brings equal moves together where the order allows, since "2 back ×3" is easier to follow than three scattered presses.
import { Span } from "../common/span";
import { ANY, Sequencing } from "./sequencing";

/** How far ahead an equal move is looked for. */
const REACH: u32 = 64;

/** Moves the press at `from` to `to`, and those between by one place. */
function shift(sequence: Span<u32>, from: u32, to: u32): void {
  const move = sequence[from];
  for (; from > to; from--) sequence[from] = sequence[from - 1];
  for (; from < to; from++) sequence[from] = sequence[from + 1];
  sequence[to] = move;
}

/** Whether the presses from `first` to `last` are allowed, starting from `job.board`. */
function isPlayable(job: Sequencing, first: u32, last: u32, trial: Span<u8>): bool {
  job.copyBoard(trial, job.board);
  for (let depth = first; depth <= last; depth++) {
    const move = job.sequence[depth];
    if (job.pressable !== ANY && !job.admits(trial[job.cellOf[move >> 1]], depth)) return false;
    if (!job.turn(trial, move)) return false;
  }
  return true;
}

/** `trial` is room for a board. The same presses in another order end at the same board, so only they are replayed. */
export function joinRuns(state: usize, trial: usize): void {
  const job = changetype<Sequencing>(state);
  const sequence = job.sequence;
  const count = job.count;
  job.copyBoard(job.board, job.start);
  for (let depth: u32 = 1; depth < count; depth++) {
    const move = sequence[depth - 1];
    job.turn(job.board, move);
    const end = min(count, depth + REACH);
    let equal = depth;
    while (equal < end && sequence[equal] !== move) equal++;
    if (equal === depth || equal === end) continue;
    shift(sequence, equal, depth);
    if (!isPlayable(job, depth, equal, changetype<Span<u8>>(trial))) shift(sequence, depth, equal);
  }
}
