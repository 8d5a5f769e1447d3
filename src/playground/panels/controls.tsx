import type { JSX } from "preact";
import { isInField, useEvent } from "../hooks/effects.ts";
import { focusBoard } from "../hooks/focus.ts";
import type { PanelProps } from "../hooks/use-session.ts";
import type { Change, Session } from "../model/session.ts";
import { canUndo, redo, restart, step, toggleHelp, undo } from "../model/session.ts";
import { Button } from "./fields.tsx";

/** The key and the icon of each control. An icon is an SVG path on a 24×24 grid. */
const CONTROLS = [
  { name: "Solve", shortcut: "s", icon: "M12 4a8 8 0 1 0 0 16a8 8 0 1 0 0-16M8.5 12.2l2.5 2.5 4.5-5" },
  { name: "Hint", shortcut: "h", icon: "M9 17v-2a6 6 0 1 1 6 0v2zM10 21h4" },
  { name: "Step", shortcut: "n", icon: "M6 6l9 6-9 6zM19 6v12" },
  { name: "Undo", shortcut: "z", icon: "M9 5L4 10l5 5M4 10h11a4.5 4.5 0 0 1 0 9h-2" },
  { name: "Redo", shortcut: "y", icon: "M15 5l5 5-5 5M20 10H9a4.5 4.5 0 0 0 0 9h2" },
  { name: "Restart", shortcut: "r", icon: "M5 4v5h5M5.2 9A7.5 7.5 0 1 1 5 14.5" },
] as const;

/** `change` is false while there is nothing for the control to do. */
type Action = { change: Change | false; pressed?: boolean };

function actionsFor(session: Session): Record<(typeof CONTROLS)[number]["name"], Action> {
  const { game, help, future } = session;
  return {
    Solve: { change: toggleHelp("solution"), pressed: help === "solution" },
    Hint: { change: !game.won && toggleHelp("hint"), pressed: help === "hint" },
    Step: { change: !game.won && step },
    Undo: { change: canUndo(session) && undo },
    Redo: { change: future.length > 0 && redo },
    Restart: { change: game.moves > 0 && restart },
  };
}

export function Controls({ session, act }: PanelProps): JSX.Element {
  const actions = actionsFor(session);
  const controls = CONTROLS.map((control) => ({ ...control, ...actions[control.name] }));

  useEvent("keydown", (event) => {
    if (isInField(event)) return;
    const typed = event.key.toLowerCase();
    const key = typed === "z" && event.shiftKey ? "y" : typed;
    const isBrowsers =
      event.altKey || (event.ctrlKey && key !== "z" && key !== "y") || (event.metaKey && typed !== "z");
    const control = controls.find(({ shortcut }) => shortcut === key);
    if (isBrowsers || !control) return;
    event.preventDefault();
    if (!control.change) return;
    if (control.pressed !== undefined) focusBoard();
    act(control.change);
  });

  return (
    <div class="controls">
      {controls.map(({ name, shortcut, icon, change, pressed }, index) => (
        // A disabled button would drop the keyboard's focus at the last undo or step.
        <Button
          key={name}
          class={index === 0 ? "row primary" : "row"}
          title={`${name} (${shortcut.toUpperCase()})`}
          aria-keyshortcuts={shortcut}
          aria-pressed={pressed}
          aria-disabled={!change}
          onClick={() => change && act(change)}
        >
          <svg viewBox="0 0 24 24" aria-hidden="true">
            <path d={icon} />
          </svg>
          {name}
        </Button>
      ))}
    </div>
  );
}
