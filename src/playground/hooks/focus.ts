// Keeps the keyboard's focus and the player's eye on the board.
import { useEffect, useLayoutEffect } from "preact/hooks";

/** Gives the keyboard's focus to the board, at its cursor, or to the switches. */
export function focusBoard(): void {
  document
    .querySelector<HTMLElement>('.trays [tabindex="0"], .switches button')
    ?.focus({ preventScroll: true });
}

/** When a drawing of the page removes what had the focus, that goes to the new board, or else to Solve. */
export function useKeptFocus(): void {
  const focused = document.activeElement;
  const wasOnBoard = Boolean(focused?.closest(".trays"));
  useLayoutEffect(() => {
    if (!focused || focused.isConnected || document.activeElement !== document.body) return;
    if (wasOnBoard) focusBoard();
    else document.querySelector<HTMLElement>(".controls .primary")?.focus({ preventScroll: true });
  });
}

/** On a small screen, scrolls to the marks of Solve as they appear, and then to the first cell to check. */
export function useAnswerInSight(isShown: boolean, hasSuspects: boolean): void {
  useEffect(() => {
    // The answer also changes with each setting, and the page must then stay under the player's hand.
    if (!isShown || document.activeElement?.closest(".side")) return;
    const tray = document.querySelector(".tray");
    for (const shown of [tray, tray?.querySelector(".cell:has(.suspect)")])
      shown?.scrollIntoView({ block: "nearest" });
  }, [isShown, hasSuspects]);
}
