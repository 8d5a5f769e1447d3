import { useLayoutEffect } from "preact/hooks";

/** Listens to the whole page, but leaves to fields and dialogs what happens in them. */
export function usePageEvent<Name extends "keydown" | "paste">(
  name: Name,
  listener: (event: DocumentEventMap[Name]) => void,
): void {
  useLayoutEffect(() => {
    const filtered = (event: DocumentEventMap[Name]): void => {
      const fields = ["input:not([type=radio], [type=checkbox])", "textarea", "dialog", "[popover]"];
      // A list takes the letters that are typed in it, but has no use for a paste or for Ctrl+Z.
      if (event instanceof KeyboardEvent && !event.ctrlKey && !event.metaKey) fields.push("select");
      if (!(event.target instanceof Element && event.target.closest(fields.join()))) listener(event);
    };
    document.addEventListener(name, filtered);
    return () => document.removeEventListener(name, filtered);
  });
}
