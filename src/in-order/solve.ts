// Plans the searches of assembly/in-order/: a beam for what is large, and breadth-first search for what can be numbered.
import inOrderPart from "../../build/parts/in-order.js";
import { checkLimit, checkOptionNames } from "../base/checks.ts";
import { clock } from "../base/clock.ts";
import { FlipError } from "../base/errors.ts";
import { MAX_IN_ORDER_BOARDS, MAX_SEQUENCE } from "../base/limits.ts";
import { type BoardLike, READ_OPTIONS } from "../board/board.ts";
import { cellAt, sizeOf } from "../board/shape.ts";
import { readTimeLimit } from "../puzzle/inputs.ts";
import { type Arena, withArena } from "../wasm/arena.ts";
import { partKernels } from "../wasm/parts.ts";
import { Beam, BreadthFirst, Sequencing } from "../wasm/records.ts";
import { PRESSABLE, type Problem, readProblem } from "./problem.ts";
import { putRelaxation } from "./relaxation.ts";
import type { InOrderOptions, InOrderResult } from "./types.ts";

const OPTIONS = ["rule", "wrap", "colors", "locked", "twoWay", "stops", "pressable", "goal", "timeLimit"];

/** Up to so many boards times buttons, visiting them all is quick enough to need no beam before it. */
const MAX_DIRECT_MOVES = 2 ** 24;
/** Most searches end within the first memory, which stays with the instance for the next call. */
const FIRST_BEAM_BYTES = 16 << 20;
const LAST_BEAM_BYTES = 192 << 20;
const SLICE_NS = 2e6;
/** How a slice ends, as in assembly/in-order/sequencing.ts. */
const PAUSED = 0;
const PROVEN = 1;
const FULL = 2;

const NO_SEQUENCE = "No sequence of allowed presses reaches the goal.";

/** The fewest presses, in order, for puzzles with end stops, dials of different sizes, or only some cells to press. */
export function solveInOrder(board: BoardLike, options?: InOrderOptions): InOrderResult {
  checkOptionNames(options, [...READ_OPTIONS, ...OPTIONS]);
  const timeLimit = readTimeLimit(options?.timeLimit);
  const deadline = clock.now() + timeLimit;
  const problem = readProblem(board, options ?? {});
  return withArena((arena) => {
    const kernels = partKernels(arena, inOrderPart);
    const sequence = arena.alloc(4 * MAX_SEQUENCE);
    const job = putJob(arena, problem, sequence);
    const ending = search(arena, problem, job, deadline);
    const [count, lowerBound] = [kernels.sequenceLength(job), kernels.sequenceBound(job)];
    if (count < 0 && ending === PROVEN) return { solvable: false, reason: NO_SEQUENCE };
    const limit = ending === FULL ? "the limit on memory" : "`timeLimit`";
    if (count < 0)
      throw new FlipError("NOT_FOUND", `found no sequence, nor that none exists, within ${limit}`);
    checkLimit(count, MAX_SEQUENCE, (amount) => `the sequence has ${amount} presses`);
    kernels.joinRuns(job, arena.alloc(problem.sizes.length));
    const presses = Array.from(arena.takeWords(sequence, count), (move) => ({
      button: cellAt(problem.layout.buttonShape, problem.live[move >> 1]),
      back: (move & 1) === 1,
    }));
    return { solvable: true, sequence: presses, count, optimal: ending === PROVEN, lowerBound };
  });
}

/** The clock only ever cuts this short, so a proven sequence is the same on every machine. */
function search(arena: Arena, problem: Problem, job: number, deadline: number): number {
  const kernels = partKernels(arena, inOrderPart);
  const run = (advance: (state: number, nanoseconds: number) => number, state: number): number => {
    for (;;) {
      const ending = advance(state, SLICE_NS);
      clock.charge(SLICE_NS);
      if (ending !== PAUSED || clock.now() >= deadline) return ending;
    }
  };
  // With alternating presses, a board counts once for each kind of press that may come next.
  const boards = sizeOf(problem.sizes) * (problem.pressable === "alternating" ? 2 : 1);
  const moves = boards * Math.max(1, problem.live.length);
  if (moves > MAX_DIRECT_MOVES) {
    const beam = arena.put(Beam({ job, relaxation: putRelaxation(arena, problem) }));
    const runBeam = (bytes: number): number => {
      kernels.openBeam(beam, arena.alloc(bytes), bytes);
      return run(kernels.advanceBeam, beam);
    };
    // The beam gets a part of the time that visiting every board would take.
    const ending = runBeam(Math.min(Math.ceil(moves / 16), FIRST_BEAM_BYTES));
    if (ending !== FULL) return ending;
    if (boards > MAX_IN_ORDER_BOARDS) return runBeam(LAST_BEAM_BYTES);
  }
  const state = arena.put(BreadthFirst({ job }));
  kernels.openBreadthFirst(state, arena.zeroed(kernels.openBreadthFirst(state, 0)));
  return run(kernels.advanceBreadthFirst, state);
}

function putJob(arena: Arena, problem: Problem, sequence: number): number {
  const { sizes, start, targets, live, steps, stops, twoWay, pressable } = problem;
  return arena.put(
    Sequencing({
      cells: sizes.length,
      buttons: live.length,
      twoWay: Number(twoWay),
      stops: Number(stops),
      pressable: PRESSABLE.indexOf(pressable),
      sizes: arena.put(Uint8Array.from(sizes)),
      start: arena.put(start),
      steps: arena.put(Int32Array.from(steps.flat())),
      cellOf: arena.put(live),
      targets: arena.put(Uint8Array.from(targets.flat())),
      targetCount: targets.length,
      board: arena.alloc(sizes.length),
      sequence,
      room: MAX_SEQUENCE,
    }),
  );
}
