import type { ComponentChildren, JSX } from "preact";
import type { PanelProps } from "../hooks/use-session.ts";
import type { Advice } from "../model/advice.ts";
import { type SearchProgress, timeLeft } from "../model/progress.ts";
import { stopSearch } from "../model/session.ts";
import { Controls } from "./controls.tsx";
import { Button } from "./fields.tsx";
import { Nearest, type Offer } from "./nearest.tsx";

const SIGNS: Record<Advice["tone"], string> = { plain: "", won: "✓ ", impossible: "✕ " };

/** What the play tab gives to each kind of puzzle. */
export interface ColumnProps extends PanelProps {
  progress: SearchProgress | undefined;
  onPaste: () => void;
}

interface Props extends ColumnProps {
  advice: Advice;
  nearest: Offer | undefined;
  toolbar?: ComponentChildren;
  /** What this kind of puzzle adds to the status. */
  details?: ComponentChildren;
  children: ComponentChildren;
}

/** A puzzle of any kind, with the controls and the status under it. */
export function Stage(props: Props): JSX.Element {
  const { session, act, advice, nearest } = props;
  return (
    <section class="card stage" aria-label="Game">
      {props.toolbar}
      <div class={`trays ${advice.tone}`} data-once={advice.tone === "won" || undefined}>
        {props.children}
      </div>
      <div class="dock" ref={publishHeight}>
        <Controls session={session} act={act} />
        <div class={`status ${advice.tone}`}>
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
            <ul class="press-list" aria-label="What to press" tabIndex={0}>
              {advice.list.map((line) => (
                <li key={line}>{line}</li>
              ))}
            </ul>
          )}
          {props.details}
          <Progress {...props} />
          {nearest && <Nearest session={session} act={act} nearest={nearest} />}
        </div>
      </div>
    </section>
  );
}

function Progress({ session, act, progress }: ColumnProps): JSX.Element | null {
  if (!progress) return null;
  const left = timeLeft(progress) ?? (session.game.plan ? undefined : "Searching…");
  return (
    <div class="progress">
      {left && (
        <progress aria-label="Search for the shortest solution" value={progress.fraction || undefined} />
      )}
      <span>{left ?? "No end to the search is in sight. Stop keeps the best so far."}</span>
      <Button onClick={() => act(stopSearch)}>Stop</Button>
    </div>
  );
}

/** The dock holds the controls and the status in sight. The style sheet learns its height, to keep the page clear of it. */
function publishHeight(dock: HTMLElement | null): () => void {
  const { style } = document.documentElement;
  const observer = new ResizeObserver(() => style.setProperty("--dock", `${dock?.offsetHeight}px`));
  if (dock) observer.observe(dock);
  return () => {
    observer.disconnect();
    style.removeProperty("--dock");
  };
}
