import { useEffect, useReducer, useState } from "preact/hooks";
import { type Game, startGame } from "../model/game.ts";
import { follow, MAX_LINK_LENGTH, writeLink } from "../model/link.ts";
import { PRESETS } from "../model/presets.ts";
import { type Change, changed, openSession, type Session } from "../model/session.ts";
import { useEvent } from "./effects.ts";
import { resume, type Saved, saveGame, takeSavedGame } from "./saved-game.ts";

export type Act = (change: Change) => void;

export interface PanelProps {
  session: Session;
  act: Act;
}

/** Safari refuses more than three changes of address a second. */
const MS_BEFORE_LINKING = 350;

const followAddress = (address: string): Change => follow(new URL(address).hash.slice(1));

/** The address of this page with `game` in it, unless that would be too long. */
export function addressOf(game: Game): string | undefined {
  const fragment = writeLink(game);
  return fragment.length > MAX_LINK_LENGTH ? undefined : new URL(`#${fragment}`, location.href).href;
}

function firstSession(saved: Saved | undefined): Session {
  const blank = openSession(startGame(PRESETS[0].setup));
  return { ...changed(blank, saved ? resume(saved) : followAddress(location.href)), past: [] };
}

/** The state of play, kept in step with the address both ways. `onLink` hears of each link that is opened. */
export function useSession(onLink: () => void): [Session, Act] {
  const [saved] = useState(takeSavedGame);
  const [session, act] = useReducer(changed, saved, firstSession);
  const { game, past, future } = session;
  // The address stays as it came until something is done, so that a broken link can still be mended.
  const isAsItCame = !saved && past.length + future.length === 0;

  useEvent("hashchange", (event) => {
    act(followAddress(event.newURL));
    onLink();
  });

  useEffect(() => {
    if (isAsItCame) return;
    const link = (): void => history.replaceState(null, "", addressOf(game) ?? location.href.split("#")[0]);
    const timer = setTimeout(link, MS_BEFORE_LINKING);
    return () => clearTimeout(timer);
  }, [game.setup, game.pressed, game.par]);

  const isUntouched = isAsItCame && session.tool === "play" && session.difficulty === "medium";
  const save = isUntouched ? undefined : (): boolean => saveGame(session);
  // Phones give no `beforeunload`, and may discard a hidden page without any event.
  useEvent("visibilitychange", save);
  useEvent("pagehide", save);
  useEvent("beforeunload", save && ((event) => save() || addressOf(game) || event.preventDefault()));

  return [session, act];
}
