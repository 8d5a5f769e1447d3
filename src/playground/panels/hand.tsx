import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Board } from "../../index.ts";
import type { PanelProps } from "../hooks/use-session.ts";
import type { Game } from "../model/game.ts";
import { chaseTableOf, type HandStage, handObstacle } from "../model/hand.ts";
import { toggleHelp } from "../model/session.ts";
import { Button, Card } from "./fields.tsx";

const stepsOf = (hasTable: boolean): [HandStage["name"], string][] => [
  ["chase", "Chase: row by row, press under each wrong cell."],
  ["top", hasTable ? "Look up the last row, and press the top row." : "Press the top row as marked."],
  ["finish", "Chase down once more."],
];

/** A row of cells as dots, a line to a layer. */
function Strip({ row }: { row: Board }): JSX.Element {
  const values = row.values();
  return (
    <span class="strip" role="img" aria-label={values.join(" ")} style={{ "--columns": row.shape.at(-1) }}>
      {values.map((value, index) => (
        <i key={index} class={value ? "lit" : undefined} />
      ))}
    </span>
  );
}

function ChaseTable({ game, used = [] }: { game: Game; used?: number[] }): JSX.Element | null {
  const table = useMemo(() => chaseTableOf(game), [game.puzzle]);
  const sheet = useRef<HTMLElement>(null);
  const [isClosed, setClosed] = useState(false);
  useLayoutEffect(() => {
    const line = sheet.current?.querySelector<HTMLElement>(".used");
    if (!line || !sheet.current) return;
    // Only the sheet may scroll: the page has to stay on the marks.
    sheet.current.scrollTop = line.offsetTop + line.offsetHeight - sheet.current.clientHeight / 2;
  }, [String(used), isClosed]);
  if (table.length === 0) return null;
  if (isClosed) return <Button onClick={() => setClosed(false)}>Show the chase table</Button>;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: on a narrow screen it scrolls, which the keys must be able to do
    <section class="chase-sheet" ref={sheet} aria-label="Chase table" tabIndex={0}>
      <Button class="close" aria-label="Close the chase table" onClick={() => setClosed(true)}>
        ✕
      </Button>
      <table class="chase-table">
        <caption class="note">
          Add up the lines that make the wrong cells of your last row. A cell that comes twice cancels.
        </caption>
        <thead>
          <tr>
            <th>Last row</th>
            <th>Top row</th>
            <th>Use</th>
          </tr>
        </thead>
        <tbody>
          {table.map(({ residual, firstRow }, index) => (
            <tr key={index} class={used.includes(index) ? "used" : undefined}>
              <td>
                <Strip row={residual} />
              </td>
              <td>
                <Strip row={firstRow} />
              </td>
              <td>{used.includes(index) && "✓"}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

interface Props extends PanelProps {
  stage: HandStage | undefined;
}

export function Hand({ session: { game, help }, act, stage }: Props): JSX.Element {
  const obstacle = useMemo(() => handObstacle(game.setup), [game.setup]);
  if (obstacle) {
    return (
      <Card title="By hand">
        <p class="note">The method that people use by hand needs {obstacle}.</p>
      </Card>
    );
  }
  return (
    <Card title="By hand">
      <ol class="steps">
        {stepsOf(game.setup.colors === 2).map(([name, text]) => (
          <li key={name} aria-current={name === stage?.name ? "step" : undefined}>
            {text}
          </li>
        ))}
      </ol>
      <Button aria-pressed={help === "hand"} onClick={() => act(toggleHelp("hand"))}>
        Guide me
      </Button>
      {help === "hand" && <ChaseTable game={game} used={stage?.lines} />}
    </Card>
  );
}
