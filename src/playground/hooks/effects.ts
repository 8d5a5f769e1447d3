// The two kinds of effect that the page has: work that can be called off, and listening to the window.
import { type Inputs, useEffect, useLayoutEffect, useRef } from "preact/hooks";

/** Does `work` while it is wanted, and afresh when `inputs` change. `signal` calls off the work that is out of date. */
export function useWork(isWanted: boolean, inputs: Inputs, work: (signal: AbortSignal) => unknown): void {
  useEffect(() => {
    const controller = new AbortController();
    if (isWanted) work(controller.signal);
    return () => controller.abort();
  }, [isWanted, ...inputs]);
}

type Events = WindowEventMap & DocumentEventMap;

/** Hears an event anywhere on the page, before its target does, for as long as there is a listener. */
export function useEvent<Name extends keyof Events>(
  name: Name,
  listener: ((event: Events[Name]) => unknown) | undefined,
): void {
  // Listening for a page's end is costly to begin and to stop, so it is not done afresh for each drawing.
  const latest = useRef(listener);
  latest.current = listener;
  // A later effect would miss a link that is opened before the first paint.
  useLayoutEffect(() => {
    const hear = (event: Event): unknown => latest.current?.(event as Events[Name]);
    if (listener) addEventListener(name, hear, true);
    return () => removeEventListener(name, hear, true);
  }, [listener === undefined]);
}

/** Whether the event happened in a field or a dialog, which the page leaves to itself. */
export function isInField(event: Event): boolean {
  const fields = ["input:not([type=radio], [type=checkbox])", "textarea", "dialog", "[popover]"];
  // A list takes the letters that are typed in it, but has no use for a paste or for Ctrl+Z.
  if (event instanceof KeyboardEvent && !event.ctrlKey && !event.metaKey) fields.push("select");
  return event.target instanceof Element && event.target.closest(fields.join()) !== null;
}
