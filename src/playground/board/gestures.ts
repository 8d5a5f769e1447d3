import type { DOMAttributes } from "preact";
import { useRef } from "preact/hooks";
import type { Brush } from "./brush.ts";

/** Points are in pixels from the corner of the element. */
interface Gestures {
  pan: (dx: number, dy: number) => void;
  zoom: (factor: number, x: number, y: number) => void;
  tap: (x: number, y: number) => void;
  /** Where it takes up a drag, that paints. Two fingers, or Shift with the mouse, still pan. */
  brush: Brush;
}

/** A finger that moves less than this many pixels has tapped. */
const TAP_SLACK = 6;
const ZOOM_PER_WHEEL_PIXEL = 0.003;
const PIXELS_PER_WHEEL_LINE = 30;

/** Turns the mouse and fingers into dragging, pinching and tapping. */
export function useGestures({ pan, zoom, tap, brush }: Gestures): DOMAttributes<HTMLCanvasElement> {
  const fingers = useRef(new Map<number, [x: number, y: number]>()).current;
  const travel = useRef(0);
  /** A stroke that never leaves its cell is a tap, however far it wanders. */
  const isStroke = useRef(false);
  function lift({ pointerId }: PointerEvent): void {
    fingers.delete(pointerId);
    isStroke.current = brush.isDown();
    brush.lift();
  }
  return {
    onPointerDown(event) {
      if (event.button !== 0) return;
      (event.target as Element).setPointerCapture(event.pointerId);
      travel.current = fingers.size === 0 ? 0 : Infinity;
      fingers.set(event.pointerId, [event.offsetX, event.offsetY]);
      brush.down(event.offsetX, event.offsetY);
      if (fingers.size > 1 || event.shiftKey) brush.lift();
    },
    onPointerMove({ pointerId, offsetX: x, offsetY: y }) {
      const before = fingers.get(pointerId);
      if (!before) return;
      const other = [...fingers.values()].find((finger) => finger !== before);
      fingers.set(pointerId, [x, y]);
      travel.current += Math.hypot(x - before[0], y - before[1]);
      if (other) {
        const spread = ([fromX, fromY]: number[]): number =>
          1 + Math.hypot(fromX - other[0], fromY - other[1]);
        zoom(spread([x, y]) / spread(before), ...other);
      } else if (travel.current > TAP_SLACK && !brush.isDown()) pan(x - before[0], y - before[1]);
      else brush.move(x, y);
    },
    onPointerUp: lift,
    onPointerCancel: lift,
    onClick(event) {
      if (!brush.hasPainted() && (isStroke.current || travel.current <= TAP_SLACK))
        tap(event.offsetX, event.offsetY);
    },
    onWheel(event) {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_WHEEL_LINE);
      zoom(Math.exp(-pixels * ZOOM_PER_WHEEL_PIXEL), event.offsetX, event.offsetY);
    },
  };
}
