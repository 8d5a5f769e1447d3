import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Board, type Cell } from "../index.ts";
import { BoardView } from "./board/board-view.tsx";
import { arrowAt, type ViewProps, withArrows } from "./board/scene.ts";
import { DialsView } from "./dials/dials-view.tsx";
import { SwitchEditor } from "./dials/editor.tsx";
import { useAnswerInSight, useKeptFocus } from "./hooks/focus.ts";
import type { Arrival } from "./intake.tsx";
import { adviceFor } from "./model/advice.ts";
import { colorName, range } from "./model/boards.ts";
import { afterPress, whyNot } from "./model/buttons.ts";
import { report, spread, type Tool, touch } from "./model/session.ts";
import { isInOrder } from "./model/setup.ts";
import { hasSwitches, type SwitchSetup } from "./model/switches.ts";
import { Button, Select } from "./panels/fields.tsx";
import { Hand } from "./panels/hand.tsx";
import { useNearest } from "./panels/nearest.tsx";
import { Settings } from "./panels/settings.tsx";
import { Share } from "./panels/share.tsx";
import { type ColumnProps, Stage } from "./panels/stage.tsx";
import { Presets, Toolbar } from "./panels/toolbar.tsx";

const GOAL_CAPTIONS: Record<Tool, string> = {
  play: "Goal: choose Edit to change it",
  lights: "Goal: click or drag to draw",
  holes: "Goal: a hole takes any value",
};

interface Props extends Omit<ColumnProps, "onPaste"> {
  onArrival: (arrival: Arrival) => void;
}

export function PlayTab(props: Props): JSX.Element {
  const { session, act, onArrival } = props;
  const onPaste = (): void => onArrival("");
  const { game, problem } = session;
  useKeptFocus();
  return (
    <>
      <Presets session={session} act={act} onPicture={() => onArrival([])} />
      {problem && (
        <div class="problem">
          <p role="alert">{problem}</p>
          <Button onClick={() => act(report(undefined))}>Dismiss</Button>
        </div>
      )}
      {hasSwitches(game.setup) ? (
        <SwitchColumns {...props} setup={game.setup} onPaste={onPaste} />
      ) : (
        <BoardColumns {...props} onPaste={onPaste} />
      )}
    </>
  );
}

function SwitchColumns(props: ColumnProps & { setup: SwitchSetup }): JSX.Element {
  const { session, act, setup, onPaste } = props;
  const { game } = session;
  const advice = adviceFor(session, 0);
  const { nearest, suspects } = useNearest(game, advice.tone === "impossible" && !isInOrder(setup));
  return (
    <div class="columns with-switches">
      <Stage {...props} advice={advice} nearest={nearest}>
        <DialsView game={game} setup={setup} marks={advice.marks} suspects={suspects} act={act} />
      </Stage>
      <div class="side">
        <SwitchEditor setup={{ ...setup, start: game.board }} act={act} />
        <Share game={game} onPaste={onPaste} />
      </div>
    </div>
  );
}

function BoardColumns(props: ColumnProps): JSX.Element {
  const { session, act, onPaste } = props;
  const { game, tool } = session;
  const { colors, goal, rule } = game.setup;
  const [witness, setWitness] = useState(0);
  const advice = useMemo(() => adviceFor(session, witness), [session, witness]);
  const { nearest, suspects } = useNearest(game, advice.marks?.kind === "witness");
  useAnswerInSight(session.help === "solution" && advice.marks !== undefined, suspects !== undefined);
  const { board } = game;
  const scene = useMemo(
    () => withArrows({ board, colors, rule, marks: advice.marks, suspects }),
    [board, advice, suspects],
  );
  const isCell = (cell: Cell): boolean => cell.every((at, axis) => at < board.shape[axis]);
  const buttonAt = (cell: Cell): Cell => arrowAt(scene, cell)?.button ?? cell;
  // Of the rule, a goal shows only how the cells lie.
  const layout = rule === "hex" || rule === "cube" ? rule : undefined;
  const goalScene =
    typeof goal === "string" ? undefined : { board: goal, colors, rule: layout, gap: "any value" };
  const witnesses = advice.marks?.kind === "witness" ? (game.unsolvable?.witnesses.length ?? 0) : 0;
  const reach = (cell: Cell): Board => {
    const [blank, button] = [Board.filled(board.shape, 0), buttonAt(cell)];
    const reached = whyNot(game.setup, board, button, 1)
      ? blank
      : afterPress(game.setup, game.puzzle, blank, button);
    return withArrows({ board: reached, colors, rule }).board;
  };
  function onTouch(cell: Cell): void {
    if (isCell(cell) || (tool === "play" && arrowAt(scene, cell))) act(touch("start", buttonAt(cell)));
  }
  const spreadOn = (place: "start" | "goal"): ViewProps["onSpread"] =>
    tool === "play"
      ? undefined
      : (from, cells) => isCell(from) && act(spread(place, from, cells.filter(isCell)));
  const proofs = witnesses > 1 && (
    <Select
      label="Show the proof against"
      options={range(witnesses).map((value) => [value, `All ${colorName(value, colors)}`])}
      value={witness % witnesses}
      onChange={setWitness}
    />
  );

  return (
    <div class="columns">
      <Stage {...props} advice={advice} nearest={nearest} toolbar={<Toolbar {...props} />} details={proofs}>
        <BoardView
          scene={scene}
          label="Board"
          onTouch={onTouch}
          onSpread={spreadOn("start")}
          reach={tool === "play" ? reach : undefined}
        />
        {goalScene && (
          <BoardView
            scene={goalScene}
            label="Goal pattern"
            caption={GOAL_CAPTIONS[tool]}
            onTouch={(cell) => act(touch("goal", cell))}
            onSpread={spreadOn("goal")}
          />
        )}
      </Stage>
      <div class="side">
        <Settings session={session} act={act} />
        <Hand session={session} act={act} stage={advice.hand} />
        <Share game={game} scene={scene} goal={goalScene} onPaste={onPaste} />
      </div>
    </div>
  );
}
