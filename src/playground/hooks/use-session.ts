import { useEffect, useLayoutEffect, useReducer, useRef, useState } from "preact/hooks";
import { type Game, startGame } from "../model/game.ts";
import { follow, MAX_LINK_LENGTH, writeLink } from "../model/link.ts";
import { PRESETS } from "../model/presets.ts";
import { type Change, changed, openSession, type Session } from "../model/session.ts";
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

  // A later effect would miss a link that is opened before the first paint.
  useLayoutEffect(() => {
    const onHashChange = (event: HashChangeEvent): void => {
      act(followAddress(event.newURL));
      onLink();
    };
    addEventListener("hashchange", onHashChange);
    return () => removeEventListener("hashchange", onHashChange);
  }, []);

  useEffect(() => {
    if (isAsItCame) return;
    const link = (): void => history.replaceState(null, "", addressOf(game) ?? location.href.split("#")[0]);
    const timer = setTimeout(link, MS_BEFORE_LINKING);
    return () => clearTimeout(timer);
  }, [game.setup, game.pressed, game.par]);

  // Listening for a page's end is costly to begin and to stop, so it is not done afresh for each change.
  const latest = useRef(session);
  latest.current = session;
  const isUntouched = isAsItCame && session.tool === "play" && session.difficulty === "medium";
  useLayoutEffect(() => {
    if (isUntouched) return;
    const listening = new AbortController();
    const { signal } = listening;
    const save = (): boolean => saveGame(latest.current);
    // Phones give no `beforeunload`, and may discard a hidden page without any event.
    document.addEventListener("visibilitychange", save, { signal });
    addEventListener("pagehide", save, { signal });
    const warnIfLost = (event: Event): unknown =>
      save() || addressOf(latest.current.game) || event.preventDefault();
    addEventListener("beforeunload", warnIfLost, { signal });
    return () => listening.abort();
  }, [isUntouched]);

  return [session, act];
}
