import type { JSX } from "preact";
import type { PanelProps } from "../hooks/use-session.ts";
import { type Correction, choiceWords, correctionWords, repaired } from "../model/nearest.ts";
import { edit } from "../model/session.ts";

/** Offers the nearest boards that can be solved. */
export function Nearest({
  session,
  act,
  nearest,
}: PanelProps & { nearest: Correction | Error }): JSX.Element {
  if (nearest instanceof Error) return <p>No cell to check was found. {nearest.message}</p>;
  const { setup } = session.game;
  const { repairs, size } = nearest;
  return (
    <div class="nearest">
      <p aria-live="polite">{correctionWords(setup, nearest)}</p>
      {repairs.map((repair) => (
        <button
          key={choiceWords(setup, repair)}
          type="button"
          onClick={() => act(edit((old) => ({ ...old, start: repaired(old.start, repair) })))}
        >
          {repairs.length > 1 ? choiceWords(setup, repair) : size === 1 ? "Change it" : "Change them"}
        </button>
      ))}
    </div>
  );
}
