// Why a board has no solution, in words that a player can check by counting.
import { grouped } from "../../display/words.ts";
import type { Board } from "../../index.ts";
import type { Game } from "./game.ts";

/** The sum of the values, each taken as often as its weight says. */
function weightedSum(witness: Board, valueAt: (index: number) => number): number {
  return witness.values().reduce<number>((sum, weight, i) => (weight ? sum + weight * valueAt(i) : sum), 0);
}

/** For one wrong cell, for several, and for what they can never all do. */
const PARITY_WORDS = {
  0: ["is lit", "are lit", "be off"],
  1: ["is off", "are off", "be lit"],
  drawn: ["differs from the goal", "differ from the goal", "match it"],
};

/** `witness` proves that the board cannot reach `target`: one value for all cells, or a drawn goal. */
export function proofInWords(
  { board, setup: { colors } }: Game,
  witness: Board,
  target: number | Board,
): string {
  const values = board.values();
  const goal = typeof target === "number" ? undefined : target.values();
  const wantedAt = (i: number): number => (goal ? (goal[i] ?? 0) : (target as number));
  if (colors > 2) {
    const [now, wanted] = [(i: number) => values[i] ?? 0, wantedAt].map(
      (valueAt) => weightedSum(witness, valueAt) % colors,
    );
    return (
      `Add up the marked cells, each as many times as its mark says, and divide by ${colors}. No press changes ` +
      `the remainder. It is ${now} and would have to be ${wanted}, so they can never all ${goal ? "match the goal" : `be ${target}`}.`
    );
  }
  const wrong = weightedSum(witness, (i) => Number(values[i] !== wantedAt(i)));
  const [one, many, end] = PARITY_WORDS[goal ? "drawn" : (target as 0 | 1)];
  const count = wrong === 1 ? `One of them ${one}` : `${grouped(wrong)} of them ${many}, an odd number`;
  return `Every press flips an even number of the marked cells. ${count}, so they can never all ${end}.`;
}
