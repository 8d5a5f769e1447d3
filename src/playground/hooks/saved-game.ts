// The game across a reload. The address cannot be relied on: it lags behind the last press, and a large game has none.
import { Board } from "../../index.ts";
import { startGame } from "../model/game.ts";
import { follow, readLink, writeLink } from "../model/link.ts";
import type { Change, Session } from "../model/session.ts";

const KEY = "flipsolve";

export interface Saved extends Pick<Session, "difficulty" | "tool"> {
  /** The fragment that the address had when the page was left. */
  hash: string;
  link: string;
  /** A link for each setup that was put aside. */
  aside?: Record<string, string>;
}

export function savedOf({ game, difficulty, tool, aside }: Session, hash: string): Saved {
  const links = Object.entries(aside).map(([part, setup]) => [
    part,
    writeLink(startGame({ ...setup, start: Board.filled(setup.start.shape, 0) })),
  ]);
  return { hash, link: writeLink(game), difficulty, tool, aside: Object.fromEntries(links) };
}

export function resume({ link, difficulty, tool = "play", aside = {} }: Saved): Change {
  return (session) => {
    const setups = Object.entries(aside).map(([part, text]) => [part, readLink(text).setup]);
    return { ...follow(link)(session), difficulty, tool, aside: Object.fromEntries(setups) };
  };
}

/** Keeps the game for this tab, and says whether the browser had room for it. */
export function saveGame(session: Session): boolean {
  try {
    sessionStorage.removeItem(KEY);
    sessionStorage.setItem(KEY, JSON.stringify(savedOf(session, location.hash)));
    return true;
  } catch {
    return false;
  }
}

/** The game that this tab was left with, unless it has come back for another. It is given only once. */
export function takeSavedGame(): Saved | undefined {
  try {
    const saved: Saved | null = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
    sessionStorage.removeItem(KEY);
    const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    return saved && (arrival?.type === "reload" || saved.hash === location.hash) ? saved : undefined;
  } catch {
    return undefined;
  }
}
