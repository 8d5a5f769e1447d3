import { lastWordMask, nextBit, wordsFor } from "../algebra/bits.ts";
import { badOption, checkLimit, describe, inThisRealm, isTyped } from "../base/checks.ts";
import { FlipError } from "../base/errors.ts";
import { MAX_BATCH_NULLITY } from "../base/limits.ts";
import { shapeName } from "../board/shape.ts";
import { solveBatch } from "../solver/batches/batch.ts";
import { batchFor } from "../solver/batches/choice.ts";
import type { CheckedGoal, Solver } from "../solver/solver.ts";
import { TO_THE_END } from "./inputs.ts";

interface BatchResult {
  counts: Int32Array;
  presses: Uint32Array;
}

/** Room that the caller fills. Node can skip clearing it, which is a sixth of the time of a long Flip Game batch. */
function uncleared<T>(Words: { new (length: number): T; new (buffer: ArrayBuffer): T }, count: number): T {
  try {
    const canSkip = count > 2 ** 10 && count < 2 ** 28 && globalThis.Buffer?.allocUnsafeSlow !== undefined;
    return canSkip ? new Words(globalThis.Buffer.allocUnsafeSlow(4 * count).buffer) : new Words(count);
  } catch {
    throw new FlipError(
      "TOO_LARGE",
      `the answers take ${count} words, more than this host gives; expected a smaller batch`,
    );
  }
}

function overlap(a: ArrayBufferView, b: ArrayBufferView): boolean {
  const end = Math.min(a.byteOffset + a.byteLength, b.byteOffset + b.byteLength);
  return a.buffer === b.buffer && Math.max(a.byteOffset, b.byteOffset) < end;
}

function checkOutput(name: string, array: unknown, kind: "Int32Array" | "Uint32Array", length: number): void {
  const isKind = isTyped(array, kind);
  if (isKind && array.length === length) return;
  const found = isKind ? `has length ${array.length}` : `is ${describe(array)}`;
  throw new FlipError("BAD_OPTION", `into.${name} ${found}, but expected ${kind}(${length})`);
}

/** Refuses `into` unless it has exactly the room for `count` answers, in memory of its own. */
function checkInto(into: BatchResult, boards: Uint32Array, count: number, pressWords: number): void {
  if (typeof into !== "object" || into === null) throw badOption("into", into, "{ counts, presses }");
  const { counts, presses } = into;
  checkOutput("counts", counts, "Int32Array", count);
  checkOutput("presses", presses, "Uint32Array", count * pressWords);
  if (overlap(counts, presses) || overlap(counts, boards) || overlap(presses, boards)) {
    throw new FlipError(
      "BAD_OPTION",
      "two of boards, into.counts and into.presses overlap, but expected separate memory for each",
    );
  }
}

export function solveMany(
  solver: Solver,
  boards: Uint32Array,
  goal: CheckedGoal,
  into: BatchResult | undefined,
): BatchResult {
  const { shape, cells, buttons, colors } = solver.layout;
  if (colors !== 2)
    throw new FlipError(
      "UNSUPPORTED",
      `this puzzle has ${colors} colours, but solveMany takes packed boards of 2; use solve`,
    );
  const boardWords = wordsFor(cells);
  const pressWords = wordsFor(buttons);
  if (!isTyped(boards, "Uint32Array") || boards.length % boardWords !== 0) {
    const found = isTyped(boards, "Uint32Array") ? `${boards.length} words` : describe(boards);
    throw new FlipError(
      "BAD_BOARD",
      `found ${found}, but expected a Uint32Array of boards of ${shapeName(shape)}, each ${boardWords} long`,
    );
  }
  const count = boards.length / boardWords;
  if (into !== undefined) checkInto(into, boards, count, pressWords);
  const boardAt = (i: number): Uint32Array =>
    inThisRealm(boards.subarray(i * boardWords, (i + 1) * boardWords));
  const refuseStrayBits = (): void => {
    for (let i = 0; i < count; i++) {
      if ((boards[(i + 1) * boardWords - 1] & ~lastWordMask(cells)) === 0) continue;
      const found = `board ${i} has bit ${nextBit(boardAt(i), cells)} set`;
      throw new FlipError("BAD_BOARD", `${found}, but expected only bits 0 to ${cells - 1}`);
    }
  };
  const equations = solver.equations(goal);
  const batch = batchFor(equations, count);
  if (batch === null)
    checkLimit(
      equations.system.nullity,
      MAX_BATCH_NULLITY,
      (nullity) => `solveMany would search a puzzle of nullity ${nullity}`,
    );

  const counts = into?.counts ?? uncleared(Int32Array, count);
  const presses = into?.presses ?? uncleared(Uint32Array, count * pressWords);
  const result = into ?? { counts, presses };
  if (batch) {
    const targets = new Uint32Array(goal.targets.length * boardWords);
    for (const [i, target] of goal.targets.entries()) targets.set(solver.spread(target), i * boardWords);
    if (!solveBatch(batch, solver.layout, boards, targets, result)) refuseStrayBits();
    return result;
  }
  refuseStrayBits();
  // With no table, each board's own chase and search outweigh this loop.
  for (let i = 0; i < count; i++) {
    const answer = solver.solve(boardAt(i), goal, TO_THE_END);
    counts[i] = "presses" in answer ? answer.count : -1;
    if ("presses" in answer) presses.set(answer.presses, i * pressWords);
    else presses.fill(0, i * pressWords, (i + 1) * pressWords);
  }
  return result;
}
