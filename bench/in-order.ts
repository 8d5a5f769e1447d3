import { Board, type FlipError, type InOrderResult, Puzzle, solveInOrder } from "flipsolve";
import { inProcess, inRounds, wrongAnswer } from "./harness/contender.ts";
import { peakMemory } from "./harness/memory.ts";
import { native, plainC } from "./harness/native.ts";
import type { Report, Workload } from "./harness/report.ts";

/**
 * Two-way sliders in an odd ring, each button moving two neighbours. The sum of the positions keeps its parity, and the
 * goal's differs, so there is no solution and about half of all boards are reached.
 */
function ring(sliders: number, positions: number): { start: number[]; goal: number; matrix: number[][] } {
  const cells = Array.from({ length: sliders }, (_, cell) => cell);
  const goal = positions >> 1;
  return {
    start: cells.map((cell) => (cell === 0 ? goal - 1 : goal)),
    goal,
    matrix: cells.map((button) =>
      cells.map((cell) => Number(cell === button || cell === (button + 1) % sliders)),
    ),
  };
}

function solveRing(sliders: number, colors: number): InOrderResult {
  const { start, goal, matrix } = ring(sliders, colors);
  return solveInOrder(start, {
    rule: { matrix },
    colors,
    goal,
    stops: true,
    twoWay: true,
    timeLimit: Infinity,
  });
}

async function raceSliders(report: Report): Promise<void> {
  const job = "7 sliders of 7, with no solution";
  const { start, goal, matrix } = ring(7, 7);
  const input = [Uint32Array.of(7, 7, ...start, goal, ...matrix.flat())];
  const effort = { repeats: 3, time: 100 };
  const [ours, rival] = await inRounds(
    [
      inProcess(
        "solveInOrder",
        () => solveRing(7, 7),
        ({ solvable }) => !solvable,
        effort,
      ),
      native("the same search in C", plainC("sliders"), {
        input,
        isRight: ([count, seen]) => (count | 0) === -1 && seen > 0.49 * 7 ** 7,
        ...effort,
      }),
    ],
    3,
  );
  report.cost(await report.time(job, ours), await report.time(job, rival));
}

/** Solves seeded boards with the default time limit, and plays each sequence. A board with none ends the run. */
function litOnly(report: Report, side: number, boards: number): void {
  const puzzle = new Puzzle([side, side]);
  let [proven, slowest] = [0, 0];
  for (let seed = 0; seed < boards; seed++) {
    let board = puzzle.generate({ seed });
    const began = performance.now();
    const result = solveInOrder(board, { pressable: "lit" });
    slowest = Math.max(slowest, performance.now() - began);
    if (!result.solvable) throw wrongAnswer("solveInOrder");
    for (const { button } of result.sequence) {
      if (board.get(button) !== 1) throw wrongAnswer("solveInOrder");
      board = puzzle.press(board, button);
    }
    if (!board.equals(Board.filled(board.shape, 0))) throw wrongAnswer("solveInOrder");
    proven += Number(result.optimal);
  }
  const job = `${side}×${side}, only lit cells, ${boards} boards`;
  report.figure(job, (100 * proven) / boards, "% proven");
  report.figure(job, slowest, "ms for the slowest");
}

const PROBES: Record<string, () => boolean> = {
  // One button reaches a ninth of the boards, spread over all of their memory, and never turns the first dial.
  "memory, 4 dials with 130 million boards": () =>
    !solveInOrder([1, 0, 0, 0], {
      rule: { buttons: [[1, 2, 3]] },
      colors: [9, 251, 241, 239],
      timeLimit: Infinity,
    }).solvable,
  "memory, slow: 11 sliders, past the limit"(): boolean {
    try {
      return !solveRing(11, 7).solvable;
    } catch (error) {
      return (error as FlipError).code === "NOT_FOUND";
    }
  },
  "memory, slow: 9 sliders of 8, 2^27 boards": () => !solveRing(9, 8).solvable,
};

export const inOrder: Workload = {
  name: "in-order",
  about: "solveInOrder on sliders against C, on the lit-only game, and its memory",
  probes: PROBES,

  async run(report: Report): Promise<void> {
    if (report.wants("race")) await raceSliders(report);
    for (const [side, boards] of [
      [5, 1000],
      [6, 100],
      [7, 50],
    ])
      if (report.wants("lit cells")) litOnly(report, side, boards);
    for (const probe of Object.keys(PROBES).filter((name) => report.wants(name, /^(?!.*slow)/)))
      report.figure(probe, peakMemory(inOrder, probe).total / 1e6, "MB at the peak");
  },
};
