import { useEffect, useState } from "preact/hooks";
import { TimeLeft } from "../../base/time-left.ts";
import type { SearchProgress } from "../model/progress.ts";
import { found, messageOf, report, type Session, searchWanted, stopSearch } from "../model/session.ts";
import type { Act } from "./use-session.ts";

/** Most searches end sooner than this, and a bar that only flashes is a nuisance. */
const MS_BEFORE_PROGRESS = 250;

/** Runs the search that the session is waiting for, and gives its progress once it has proved to be long. */
export function useSearch(session: Session, act: Act): SearchProgress | undefined {
  const [progress, setProgress] = useState<SearchProgress>();
  const { game } = session;
  const timeLimit = searchWanted(session);

  useEffect(() => {
    if (timeLimit === 0) return;
    const controller = new AbortController();
    const { signal } = controller;
    const start = performance.now();
    let fraction = 0;
    const timeLeft = new TimeLeft();
    const tick = (): void => {
      const seconds = (performance.now() - start) / 1000;
      setProgress({ fraction, seconds, secondsLeft: timeLeft.update(seconds, fraction) });
    };
    const timer = setInterval(tick, MS_BEFORE_PROGRESS);
    game.puzzle
      .solveAsync(game.board, {
        goal: game.setup.goal,
        timeLimit,
        signal,
        onProgress(update) {
          fraction = update.fraction;
          act(found(game, update.best, 0));
        },
      })
      .then(
        (result) => act(found(game, result, timeLimit)),
        (error) => signal.aborted || act((now) => report(messageOf(error))(stopSearch(now))),
      );
    return () => {
      controller.abort();
      clearInterval(timer);
      setProgress(undefined);
    };
  }, [game.board, game.setup, timeLimit]);

  return timeLimit > 0 ? progress : undefined;
}
