import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Boards } from "./board/boards.tsx";
import { scenesOf } from "./board/scene.ts";
import { DialsView } from "./dials/dials-view.tsx";
import { SwitchEditor } from "./dials/editor.tsx";
import { useAnswerInSight, useKeptFocus } from "./hooks/focus.ts";
import type { PanelProps } from "./hooks/use-session.ts";
import type { Arrival } from "./intake.tsx";
import { adviceFor } from "./model/advice.ts";
import { colorName } from "./model/boards.ts";
import type { SearchProgress } from "./model/progress.ts";
import { report } from "./model/session.ts";
import { isInOrder } from "./model/setup.ts";
import { hasSwitches } from "./model/switches.ts";
import { Dock, Progress } from "./panels/dock.tsx";
import { Button, Select } from "./panels/fields.tsx";
import { Hand } from "./panels/hand.tsx";
import { Nearest, useNearest } from "./panels/nearest.tsx";
import { Settings } from "./panels/settings.tsx";
import { Share } from "./panels/share.tsx";
import { Presets, Toolbar } from "./panels/toolbar.tsx";

interface Props extends PanelProps {
  progress: SearchProgress | undefined;
  onArrival: (arrival: Arrival) => void;
}

export function PlayTab({ progress, onArrival, ...panel }: Props): JSX.Element {
  const { session, act } = panel;
  const { game, help, problem } = session;
  const { setup, board } = game;
  const [witness, setWitness] = useState(0);
  const advice = useMemo(() => adviceFor(session, witness), [session, witness]);
  const { marks, tone, hand } = advice;
  const { nearest, suspects } = useNearest(game, tone === "impossible" && !hand && !isInOrder(setup));
  const dials = hasSwitches(setup) && { ...setup, start: board };
  const scenes = useMemo(() => scenesOf(game, marks, suspects), [game, marks, suspects]);
  useKeptFocus();
  useAnswerInSight(!dials && help === "solution" && marks !== undefined, suspects !== undefined);

  const witnesses = (marks?.kind === "witness" && game.unsolvable?.witnesses) || [];
  const proofs = witnesses.length > 1 && (
    <Select
      label="Show the proof against"
      options={witnesses.map((_, value) => [value, `All ${colorName(value, setup.colors)}`])}
      value={witness % witnesses.length}
      onChange={setWitness}
    />
  );
  return (
    <>
      <Presets {...panel} onPicture={() => onArrival([])} />
      {problem && (
        <div class="problem row">
          <p role="alert">{problem}</p>
          <Button onClick={() => act(report(undefined))}>Dismiss</Button>
        </div>
      )}
      <div class={dials ? "columns stack with-switches" : "columns stack"}>
        <section class="stage card stack" aria-label="Game">
          {!dials && <Toolbar {...panel} />}
          <div class={`trays ${tone}`} data-once={tone === "won" || undefined}>
            {dials ? (
              <DialsView game={game} setup={dials} marks={marks} suspects={suspects} act={act} />
            ) : (
              <Boards {...panel} {...scenes} />
            )}
          </div>
          <Dock {...panel} advice={advice}>
            {proofs}
            {progress && <Progress {...panel} progress={progress} />}
            {nearest && <Nearest {...panel} nearest={nearest} />}
          </Dock>
        </section>
        <div class="side stack">
          {dials ? <SwitchEditor setup={dials} act={act} /> : <Settings {...panel} />}
          {!dials && <Hand {...panel} stage={hand} />}
          <Share game={game} scenes={dials ? undefined : scenes} onPaste={() => onArrival("")} />
        </div>
      </div>
    </>
  );
}
