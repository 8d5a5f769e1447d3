import type { ComponentChildren, JSX } from "preact";
import type { PanelProps } from "../hooks/use-session.ts";
import type { Advice } from "../model/advice.ts";
import { type SearchProgress, timeLeft } from "../model/progress.ts";
import { stopSearch } from "../model/session.ts";
import { Controls } from "./controls.tsx";
import { Button } from "./fields.tsx";

const SIGNS: Record<Advice["tone"], string> = { plain: "", won: "✓ ", impossible: "✕ " };

interface Props extends PanelProps {
  advice: Advice;
  /** What else stands in the status. */
  children: ComponentChildren;
}

/** Holds the controls and the status in sight. */
export function Dock({ session, act, advice, children }: Props): JSX.Element {
  return (
    <div class="dock stack" ref={publishHeight}>
      <Controls session={session} act={act} />
      <div class={`status stack ${advice.tone}`}>
        <div role="status">
          <strong>
            <span aria-hidden="true">{SIGNS[advice.tone]}</span>
            {advice.title}
          </strong>{" "}
          <p>
            {session.remark && <b>{session.remark} </b>}
            {advice.detail}
          </p>
        </div>
        {advice.list && (
          // biome-ignore lint/a11y/noNoninteractiveTabindex: a long list scrolls, and keys must be able to scroll it
          <ul class="press-list flow" aria-label="What to press" tabIndex={0}>
            {advice.list.map((line) => (
              <li key={line}>{line}</li>
            ))}
          </ul>
        )}
        {children}
      </div>
    </div>
  );
}

export function Progress({ session, act, progress }: PanelProps & { progress: SearchProgress }): JSX.Element {
  const left = timeLeft(progress) ?? (session.game.plan ? undefined : "Searching…");
  return (
    <div class="progress row">
      {left && (
        <progress aria-label="Search for the shortest solution" value={progress.fraction || undefined} />
      )}
      <span>{left ?? "No end to the search is in sight. Stop keeps the best so far."}</span>
      <Button onClick={() => act(stopSearch)}>Stop</Button>
    </div>
  );
}

/** The style sheet learns the dock's height, to keep the page clear of it. */
function publishHeight(dock: HTMLElement | null): () => void {
  const { style } = document.documentElement;
  const observer = new ResizeObserver(() => style.setProperty("--dock", `${dock?.offsetHeight}px`));
  if (dock) observer.observe(dock);
  return () => {
    observer.disconnect();
    style.removeProperty("--dock");
  };
}
