import type { JSX } from "preact";
import { geometryOf } from "../../display/geometry.ts";
import { sizeOf } from "../../display/sizes.ts";
import { useTrayPainting } from "./brush.ts";
import { CanvasView } from "./canvas-view.tsx";
import { GridView } from "./grid-view.tsx";
import { TRAY_STYLE } from "./palette.ts";
import type { ViewProps } from "./scene.ts";

/** Past these, buttons would be too small to hit or too many to redraw at once. */
const MAX_GRID_SIDE = 20;
const MAX_GRID_CELLS = 1000;

export function BoardView(props: ViewProps & { caption?: string }): JSX.Element {
  const { board, rule } = props.scene;
  const across = rule === "hex" || rule === "cube" ? geometryOf(board.shape, rule).width : 0;
  const isSmall = Math.max(across, ...board.shape) <= MAX_GRID_SIDE && sizeOf(board.shape) <= MAX_GRID_CELLS;
  const View = isSmall ? GridView : CanvasView;
  const painting = useTrayPainting(props);
  return (
    <div class={props.onSpread ? "tray painting" : "tray"} {...painting} style={TRAY_STYLE}>
      {props.caption && <p class="caption">{props.caption}</p>}
      {/* A cursor means nothing on a board of another shape, so the view starts afresh. */}
      <View key={String(board.shape)} {...props} />
    </div>
  );
}
