import type { JSX } from "preact";
import { geometryOf } from "../../display/geometry.ts";
import { sizeOf } from "../../display/sizes.ts";
import { Board, type Cell } from "../../index.ts";
import type { PanelProps } from "../hooks/use-session.ts";
import { afterPress, whyNot } from "../model/buttons.ts";
import { spread, type Tool, touch } from "../model/session.ts";
import { useTrayPainting } from "./brush.ts";
import { CanvasView } from "./canvas-view.tsx";
import { GridView } from "./grid-view.tsx";
import { markColor } from "./painter.ts";
import { TRAY_STYLE } from "./palette.ts";
import { arrowAt, type Scenes, type ViewProps, withArrows } from "./scene.ts";

/** Past these, buttons would be too small to hit or too many to redraw at once. */
const MAX_GRID_SIDE = 20;
const MAX_GRID_CELLS = 1000;

const GOAL_CAPTIONS: Record<Tool, string> = {
  play: "Goal: choose Edit to change it",
  lights: "Goal: click or drag to draw",
  holes: "Goal: a hole takes any value",
};

function Tray(props: ViewProps & { caption?: string }): JSX.Element {
  const { board, rule } = props.scene;
  const across = rule === "hex" || rule === "cube" ? geometryOf(board.shape, rule).width : 0;
  const isSmall = Math.max(across, ...board.shape) <= MAX_GRID_SIDE && sizeOf(board.shape) <= MAX_GRID_CELLS;
  const View = isSmall ? GridView : CanvasView;
  const style = { ...TRAY_STYLE, "--mark": markColor(props.scene, 1) };
  const painting = useTrayPainting(props);
  return (
    <div class={props.onSpread ? "tray painting" : "tray"} {...painting} style={style}>
      {props.caption && <p>{props.caption}</p>}
      {/* A cursor means nothing on a board of another shape, so the view starts afresh. */}
      <View key={String(board.shape)} {...props} />
    </div>
  );
}

/** The board, and its goal if that is drawn. */
export function Boards({ session: { game, tool }, act, scene, goal }: PanelProps & Scenes): JSX.Element {
  const { board, setup, puzzle } = game;
  const isPlay = tool === "play";
  const isCell = (cell: Cell): boolean => cell.every((at, axis) => at < board.shape[axis]);
  const buttonAt = (cell: Cell): Cell => arrowAt(scene, cell)?.button ?? cell;
  function reach(cell: Cell): Board {
    const [blank, button] = [Board.filled(board.shape, 0), buttonAt(cell)];
    const reached = whyNot(setup, board, button, 1) ? blank : afterPress(setup, puzzle, blank, button);
    return withArrows({ board: reached, colors: setup.colors, rule: setup.rule }).board;
  }
  function onTouch(cell: Cell): void {
    if (isCell(cell) || (isPlay && arrowAt(scene, cell))) act(touch("start", buttonAt(cell)));
  }
  const spreadOn = (place: "start" | "goal"): ViewProps["onSpread"] =>
    isPlay ? undefined : (from, cells) => isCell(from) && act(spread(place, from, cells.filter(isCell)));
  const onBoard = { onTouch, onSpread: spreadOn("start"), reach: isPlay ? reach : undefined };
  const onGoal = { onTouch: (cell: Cell) => act(touch("goal", cell)), onSpread: spreadOn("goal") };
  return (
    <>
      <Tray scene={scene} label="Board" {...onBoard} />
      {goal && <Tray scene={goal} label="Goal pattern" caption={GOAL_CAPTIONS[tool]} {...onGoal} />}
    </>
  );
}
