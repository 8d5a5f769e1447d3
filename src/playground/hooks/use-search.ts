import { useState } from "preact/hooks";
import { TimeLeft } from "../../base/time-left.ts";
import type { InOrderResult } from "../../index.ts";
import { writeLink } from "../model/link.ts";
import type { SearchProgress } from "../model/progress.ts";
import { found, messageOf, report, type Session, searchWanted, stopSearch } from "../model/session.ts";
import { isInOrder } from "../model/setup.ts";
import { runTask } from "../tasks/run.ts";
import { useWork } from "./effects.ts";
import type { Act } from "./use-session.ts";

/** Most searches end sooner than this, and a bar that only flashes is a nuisance. */
const MS_BEFORE_PROGRESS = 250;
const MS_FOR_FIRST_SEQUENCE = 1000;

/** Runs the search that the session is waiting for, and gives its progress once it has proved to be long. */
export function useSearch(session: Session, act: Act): SearchProgress | undefined {
  const [progress, setProgress] = useState<SearchProgress>();
  const { game } = session;
  const timeLimit = searchWanted(session);

  useWork(timeLimit > 0, [game.board, game.setup, timeLimit], (signal) => {
    const start = performance.now();
    let fraction = 0;
    const timeLeft = new TimeLeft();
    const tick = (): void => {
      const seconds = (performance.now() - start) / 1000;
      setProgress({ fraction, seconds, secondsLeft: timeLeft.update(seconds, fraction) });
    };
    const timer = setInterval(tick, MS_BEFORE_PROGRESS);
    signal.addEventListener("abort", () => {
      clearInterval(timer);
      setProgress(undefined);
    });
    // The search for a sequence reports nothing until it ends, so short ones come first and give Stop something to keep.
    async function inOrder(limit: number): Promise<InOrderResult> {
      const result = await runTask(signal, "sequence", writeLink(game), limit);
      if (result && (!result.solvable || result.optimal || limit >= timeLimit)) return result;
      if (result) act(found(game, result, 0));
      return inOrder(limit === MS_FOR_FIRST_SEQUENCE ? 10 * limit : Infinity);
    }
    const search = isInOrder(game.setup)
      ? inOrder(MS_FOR_FIRST_SEQUENCE)
      : game.puzzle.solveAsync(game.board, {
          goal: game.setup.goal,
          timeLimit,
          signal,
          onProgress(update) {
            fraction = update.fraction;
            act(found(game, update.best, 0));
          },
        });
    search.then(
      (result) => act(found(game, result, timeLimit)),
      (error) => signal.aborted || act((now) => report(messageOf(error))(stopSearch(now))),
    );
  });

  return timeLimit > 0 ? progress : undefined;
}
