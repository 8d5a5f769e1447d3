import { useEffect, useState } from "preact/hooks";
import type { Cell } from "../../index.ts";
import type { Game } from "../model/game.ts";
import { writeLink } from "../model/link.ts";
import type { Correction } from "../model/nearest.ts";
import { runTask } from "../tasks/run.ts";

export interface Offer {
  /** An error says why none was found. */
  nearest?: Correction | Error;
  suspects?: readonly Cell[];
}

/** While `wanted`, looks for the least change that makes the board solvable. */
export function useNearest(game: Game, wanted: boolean): Offer {
  const [known, setKnown] = useState<Pick<Game, "board" | "setup"> & { outcome: Correction | Error }>();
  const { board, setup } = game;
  const outcome = known?.board === board && known.setup === setup ? known.outcome : undefined;
  useEffect(() => {
    if (!wanted || outcome) return;
    const controller = new AbortController();
    runTask(controller.signal, "nearest", writeLink(game))
      .catch((error: Error) => error)
      .then((found) => setKnown({ board, setup, outcome: found }));
    return () => controller.abort();
  }, [board, setup, wanted]);
  const nearest = wanted ? outcome : undefined;
  return { nearest, suspects: nearest instanceof Error ? undefined : nearest?.suspects };
}
