// `--stops`, `--pressable` and a list of `--colors`.
import { type Board, type FlipError, type InOrderResult, solveInOrder } from "../../index.ts";
import type { Flags } from "../flags.ts";
import { flush } from "../output/streams.ts";
import { Refusal } from "../refusal.ts";
import type { Setup } from "../setup.ts";
import { firstRunOf, onThread } from "./thread.ts";

type Outcome = { result?: InOrderResult; stoppedBy?: NodeJS.Signals };

/** A signal gives the sequence of the first run, if that found one. */
export async function findSequence(board: Board, setup: Setup, flags: Flags): Promise<Outcome> {
  const { costs, ...puzzleOptions } = setup.puzzleOptions;
  const { goal, timeLimit, shard } = setup.options;
  const { checkpoint, image, workers } = flags;
  const others = { costs, nearest: setup.nearest || undefined, shard, checkpoint, image, workers };
  const [name] = Object.entries(others).find(([, value]) => value !== undefined) ?? [];
  if (name) throw new Refusal(`--${name} cannot be used with --stops, --pressable or a list of --colors`);
  const options = { ...puzzleOptions, ...setup.inOrder, goal };
  const spent = firstRunOf(timeLimit);
  let result: InOrderResult | undefined;
  flush();
  try {
    result = solveInOrder(board, { ...options, timeLimit: spent });
    if (!result.solvable || result.optimal || spent === timeLimit) return { result };
  } catch (error) {
    if ((error as FlipError).code !== "NOT_FOUND" || spent === timeLimit) throw error;
  }
  const inOrder = { ...options, timeLimit: timeLimit - spent };
  // The thread starts afresh, and on a busy machine may not get as far.
  const stoppedBy = await onThread<InOrderResult>({ board, inOrder }, (found) => {
    if (!found.solvable || !result?.solvable || found.count <= result.count) result = found;
  }).catch((error) => (result ? undefined : Promise.reject(error)));
  return { result, stoppedBy };
}
