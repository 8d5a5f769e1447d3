import { native, type Program } from "../harness/native.ts";
import type { SearchAnswer, SearchJob } from "../harness/search-job.ts";

const PROGRAM: Program = {
  source: "lemon",
  extension: "cpp",
  flags: ["-O3", "-march=native", "-DNDEBUG", "-llemon", "-lstdc++"],
  install: "apt-get install g++ liblemon-dev",
};

/** The buttons of a job that is to turn all lights off by buttons of two lights each; else undefined. */
export function edgesOf({ rule, goal, colors = 2 }: SearchJob): number[][] | undefined {
  if (typeof rule !== "object" || !("buttons" in rule) || goal !== undefined || colors !== 2)
    return undefined;
  const buttons = rule.buttons as number[][];
  return buttons.every((lights) => lights.length === 2) ? buttons : undefined;
}

/** For a job that has `edgesOf`. LEMON has no time limit, and is timed on its second run. */
export function solveByLemon(job: SearchJob): SearchAnswer {
  const board = job.board as number[];
  const costOf = (button: number): number => (job.costs as number[] | undefined)?.[button] ?? 1;
  const edges = (edgesOf(job) as number[][]).flatMap((lights, button) => [...lights, costOf(button)]);
  let presses: number[] = [];
  const [ms] = native("LEMON", PROGRAM, {
    repeats: 1,
    time: 0,
    input: [[board.length], board, edges].map((words) => Uint32Array.from(words)),
    // The race plays the presses.
    isRight(answer: Uint32Array): boolean {
      presses = [...answer];
      return true;
    },
  }).sample() as number[];
  const lowerBound = presses.reduce((sum, times, button) => sum + times * costOf(button), 0);
  return { ms, presses, lowerBound, optimal: true };
}
