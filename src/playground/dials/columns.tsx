import type { JSX } from "preact";
import { useNearest } from "../hooks/use-nearest.ts";
import { isInOrder } from "../model/setup.ts";
import type { SwitchSetup } from "../model/switches.ts";
import { Share } from "../panels/share.tsx";
import { type ColumnProps, Stage } from "../panels/stage.tsx";
import { switchAdvice } from "./advice.ts";
import { DialsView } from "./dials-view.tsx";
import { SwitchEditor } from "./editor.tsx";

/** What the play tab shows for switches and dials, in the place of a board and its settings. */
export function SwitchColumns(props: ColumnProps & { setup: SwitchSetup }): JSX.Element {
  const { session, act, setup, onPaste } = props;
  const { game } = session;
  const advice = switchAdvice(session, setup);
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
