/** What a second click would take back: toggles, and all that is marked `data-once`. */
const ONCE = "[data-once], [aria-pressed]";
/** Not every phone counts taps, so two that are this close are taken for a double one. */
const DOUBLE_TAP = { ms: 350, pixels: 12 };

const isDoubleTap = (one: MouseEvent, other: MouseEvent): boolean =>
  other.timeStamp - one.timeStamp < DOUBLE_TAP.ms &&
  Math.hypot(other.clientX - one.clientX, other.clientY - one.clientY) < DOUBLE_TAP.pixels;

const isInPlace = ({ clientX, clientY }: MouseEvent, control: Element | null): boolean =>
  control?.contains(document.elementFromPoint(clientX, clientY)) ?? false;

/**
 * Drops the second click of a double click where the first has changed what it would do: it closed a dialog, zoomed
 * in, won the game or set a toggle. Elsewhere it counts, since a cell may need two presses, and a finger may be quick.
 */
export function guardDoubleClicks(): void {
  let first: { event: MouseEvent; control: Element | null; isOnce: boolean } | undefined;
  let pointer = "";
  function onClick(event: MouseEvent): void {
    // A click that a key or a script made has no count.
    if (event.detail === 0 || !(event.target instanceof Element)) return;
    const control = event.target.closest("button, canvas");
    const isOnce = event.target.closest(ONCE) !== null;
    const isSecond = first && (event.detail > 1 || (pointer === "touch" && isDoubleTap(first.event, event)));
    // Phones count a tap on a neighbour as the second of two. If the first control has stayed, the finger has moved.
    if (!first || !isSecond || (control !== first.control && isInPlace(first.event, first.control))) {
      first = { event, control, isOnce };
    } else if (first.control && (control !== first.control || first.isOnce || isOnce)) {
      event.preventDefault();
      event.stopPropagation();
    }
  }
  document.addEventListener("pointerdown", (event) => (pointer = event.pointerType), true);
  document.addEventListener("click", onClick, true);
}
