import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Cell } from "../../index.ts";
import { useWork } from "../hooks/effects.ts";
import type { PanelProps } from "../hooks/use-session.ts";
import type { Game } from "../model/game.ts";
import { writeLink } from "../model/link.ts";
import { type Correction, choiceWords, correctionWords, repaired } from "../model/nearest.ts";
import { edit } from "../model/session.ts";
import { runTask } from "../tasks/run.ts";
import { Button } from "./fields.tsx";

/** An error says why no correction was found. */
export type Offer = Correction | Error;

/** While `wanted`, looks for the least change that makes the board solvable. */
export function useNearest(game: Game, wanted: boolean): { nearest?: Offer; suspects?: readonly Cell[] } {
  const [known, setKnown] = useState<Pick<Game, "board" | "setup"> & { offer: Offer }>();
  const { board, setup } = game;
  const nearest = wanted && known?.board === board && known.setup === setup ? known.offer : undefined;
  useWork(wanted && !nearest, [board, setup], async (signal) => {
    const offer = await runTask(signal, "nearest", writeLink(game)).catch((error: Error) => error);
    setKnown({ board, setup, offer });
  });
  return { nearest, suspects: nearest instanceof Error ? undefined : nearest?.suspects };
}

/** Offers the nearest boards that can be solved. */
export function Nearest({ session, act, nearest }: PanelProps & { nearest: Offer }): JSX.Element {
  if (nearest instanceof Error) return <p>No cell to check was found. {nearest.message}</p>;
  const { setup } = session.game;
  const { repairs, size } = nearest;
  return (
    <div class="nearest row flow">
      <p aria-live="polite">{correctionWords(setup, nearest)}</p>
      {repairs.map((repair) => (
        <Button
          key={choiceWords(setup, repair)}
          onClick={() => act(edit((old) => ({ ...old, start: repaired(old.start, repair) })))}
        >
          {repairs.length > 1 ? choiceWords(setup, repair) : size === 1 ? "Change it" : "Change them"}
        </Button>
      ))}
    </div>
  );
}
