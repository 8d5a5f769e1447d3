import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** A button that may vanish while it has the keyboard's focus, which then goes to Solve and is not lost. */
export function FleetingButton({
  onClick,
  children,
}: {
  onClick: () => void;
  children: string;
}): JSX.Element {
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    const shown = button.current;
    return () => {
      if (shown !== document.activeElement) return;
      document.querySelector<HTMLElement>(".controls .primary")?.focus({ preventScroll: true });
    };
  }, []);
  return (
    <button type="button" ref={button} onClick={onClick}>
      {children}
    </button>
  );
}
