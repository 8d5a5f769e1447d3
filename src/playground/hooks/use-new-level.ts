import { useEffect, useState } from "preact/hooks";
import { boardOf } from "../model/boards.ts";
import { type Game, startGame } from "../model/game.ts";
import type { Difficulty } from "../model/level.ts";
import { writeLink } from "../model/link.ts";
import { messageOf, open, report } from "../model/session.ts";
import { runTask } from "../tasks/run.ts";
import type { Act } from "./use-session.ts";

export interface LevelMaker {
  difficulty: Difficulty;
  setDifficulty: (difficulty: Difficulty) => void;
  busy: boolean;
  /** Starts on a level, or gives up on the one being made. */
  toggle: () => void;
}

export function useNewLevel(game: Game, act: Act): LevelMaker {
  const [difficulty, setDifficulty] = useState<Difficulty>("medium");
  const [busy, setBusy] = useState(false);
  const { setup } = game;

  useEffect(() => {
    if (!busy) return;
    const controller = new AbortController();
    runTask(controller.signal, "level", writeLink(game), difficulty)
      .then(({ values, par }) =>
        open({ ...startGame({ ...setup, start: boardOf(setup.start.shape, values) }), par }),
      )
      .catch((error) => report(messageOf(error)))
      .then((change) => {
        setBusy(false);
        act(change);
      });
    return () => controller.abort();
  }, [busy, setup, difficulty]);

  return { difficulty, setDifficulty, busy, toggle: () => setBusy(!busy) };
}
