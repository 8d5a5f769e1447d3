// Dragging over cells, in Edit and Holes.

import type { HTMLAttributes } from "preact";
import { useRef } from "preact/hooks";
import type { Point } from "../../display/geometry.ts";
import type { Cell } from "../../index.ts";
import type { ViewProps } from "./scene.ts";

export interface Brush {
  /** Begins a stroke, if a cell is there. Nothing changes until the stroke reaches a second cell. */
  down: (...at: Point) => void;
  move: (...at: Point) => void;
  lift: () => void;
  isDown: () => boolean;
  /** Whether the last stroke changed cells, so that the click at its end must not. */
  hasPainted: () => boolean;
}

/** A fast drag reports points far apart, so the line between them is sampled this many pixels at a time. */
const SAMPLE_PIXELS = 4;

export function useBrush(
  { onTouch, onSpread }: Pick<ViewProps, "onTouch" | "onSpread">,
  cellAt: (...at: Point) => Cell | undefined,
): Brush {
  const stroke = useRef<{ from: Cell; at: Point }>(undefined);
  const painted = useRef(false);
  return {
    down(...at) {
      const from = onSpread && cellAt(...at);
      stroke.current = from && { from, at };
      painted.current = false;
    },
    move(x, y) {
      if (!stroke.current) return;
      const { from, at } = stroke.current;
      stroke.current.at = [x, y];
      const samples = Math.ceil(Math.hypot(x - at[0], y - at[1]) / SAMPLE_PIXELS);
      const cells = new Map<string, Cell>();
      for (let i = 1; i <= samples; i++) {
        const cell = cellAt(at[0] + ((x - at[0]) * i) / samples, at[1] + ((y - at[1]) * i) / samples);
        if (cell && String(cell) !== String(from)) cells.set(String(cell), cell);
      }
      if (cells.size === 0) return;
      if (!painted.current) onTouch(from);
      painted.current = true;
      onSpread?.(from, [...cells.values()]);
    },
    lift() {
      stroke.current = undefined;
    },
    isDown: () => stroke.current !== undefined,
    hasPainted: () => painted.current,
  };
}

/** Painting for a tray whose cells are elements, each with its place in `data-cell`. */
export function useTrayPainting(props: ViewProps): HTMLAttributes<HTMLDivElement> {
  const ref = useRef<HTMLDivElement>(null);
  const brush = useBrush(props, (x, y) => {
    const button = document.elementFromPoint(x, y)?.closest<HTMLElement>("[data-cell]");
    return button && ref.current?.contains(button) ? button.dataset.cell?.split(",").map(Number) : undefined;
  });
  return {
    ref,
    onPointerDown(event) {
      if (!event.isPrimary || event.button !== 0) return brush.lift();
      brush.down(event.clientX, event.clientY);
      // The pointer may be let go anywhere on the page.
      for (const end of ["pointerup", "pointercancel"]) addEventListener(end, brush.lift, { once: true });
    },
    onPointerMove: (event) => brush.move(event.clientX, event.clientY),
    onClickCapture(event) {
      if (brush.hasPainted() && event.detail > 0) event.stopPropagation();
    },
  };
}
