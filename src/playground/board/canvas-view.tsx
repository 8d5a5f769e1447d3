import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { geometryOf } from "../../display/geometry.ts";
import type { Cell } from "../../index.ts";
import { firstCell } from "../model/boards.ts";
import { Button } from "../panels/fields.tsx";
import { useBrush } from "./brush.ts";
import { useGestures } from "./gestures.ts";
import { DETAIL_SCALE, type Frame, painterOf } from "./painter.ts";
import { describeCell, moved, type ViewProps } from "./scene.ts";

const MAX_SCALE = 72;
/** Pixels per cell when the view closes in on one cell. */
const CLOSE_SCALE = 24;

/** Keeps a picture of `length` pixels over the whole of `room`, or in its middle if it is smaller. */
const held = (at: number, length: number, room: number): number =>
  length <= room ? (room - length) / 2 : Math.max(room - length, Math.min(0, at));

/** A large board, on a canvas that can be dragged and zoomed. */
export function CanvasView({ scene, label, onTouch, onSpread }: ViewProps): JSX.Element {
  const { board, colors, marks, rule, suspects } = scene;
  const geometry = geometryOf(board.shape, rule);
  const paint = useMemo(() => painterOf(scene), [board, colors, marks?.board, rule, suspects]);
  const canvas = useRef<HTMLCanvasElement>(null);
  const [[width, height], setSize] = useState([1, 1]);
  const [wanted, setWanted] = useState<Frame>({ x: 0, y: 0, scale: 0 });
  const [cursor, setCursor] = useState<Cell>();

  const fitting = Math.min(width / geometry.width, height / geometry.height, MAX_SCALE);
  const limited = (scale: number): number => Math.max(fitting, Math.min(MAX_SCALE, scale));
  function settled({ x, y, scale: asked }: Frame): Frame {
    const scale = limited(asked);
    return { x: held(x, geometry.width * scale, width), y: held(y, geometry.height * scale, height), scale };
  }
  const frame = settled(wanted);
  const reframe = (change: (frame: Frame) => Frame): void => setWanted((old) => change(settled(old)));

  function zoom(factor: number, atX = width / 2, atY = height / 2): void {
    reframe(({ x, y, scale }) => {
      const ratio = limited(scale * factor) / scale;
      return { x: atX - (atX - x) * ratio, y: atY - (atY - y) * ratio, scale: scale * ratio };
    });
  }

  /** Puts the cursor on `cell`, and closes in on it unless it can be seen well already. */
  function visit(cell: Cell): void {
    setCursor(cell);
    reframe((old) => {
      const [column, row] = geometry.pointOf(cell);
      const [left, top] = [old.x + column * old.scale, old.y + row * old.scale];
      const isSeen = left >= 0 && top >= 0 && left + old.scale <= width && top + old.scale <= height;
      if (isSeen && old.scale >= DETAIL_SCALE) return old;
      const scale = limited(Math.max(old.scale, CLOSE_SCALE));
      return { x: width / 2 - (column + 0.5) * scale, y: height / 2 - (row + 0.5) * scale, scale };
    });
  }

  const isFar = frame.scale < DETAIL_SCALE;
  const cellAt = (x: number, y: number): Cell | undefined =>
    geometry.cellAt((x - frame.x) / frame.scale, (y - frame.y) / frame.scale);
  const gestures = useGestures({
    brush: useBrush({ onTouch, onSpread: isFar ? undefined : onSpread }, cellAt),
    zoom,
    pan: (dx, dy) => reframe(({ x, y, scale }) => ({ x: x + dx, y: y + dy, scale })),
    tap(x, y) {
      const cell = cellAt(x, y);
      if (!cell) return;
      // From afar nobody can aim at one cell.
      if (isFar) return visit(cell);
      setCursor(cell);
      onTouch(cell);
    },
  });

  function onKeyDown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const here = cursor ?? board.shape.map(() => 0);
    const target = moved(scene, here, event.key);
    const factor = { "+": 2, "=": 2, "-": 0.5, 0: 0 }[event.key];
    if (target) visit(cursor ? target : here);
    else if (factor !== undefined) zoom(factor);
    else if (event.key === "Enter" || event.key === " ") (cursor ? onTouch : visit)(here);
    else return;
    event.preventDefault();
  }

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width > 0) setSize([contentRect.width, contentRect.height]);
    });
    observer.observe(canvas.current as Element);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    const pen = canvas.current?.getContext("2d");
    if (!pen) return;
    pen.canvas.width = Math.round(width * devicePixelRatio);
    pen.canvas.height = Math.round(height * devicePixelRatio);
    pen.scale(devicePixelRatio, devicePixelRatio);
    paint(pen, frame, width, height);
    if (!cursor || frame.scale < DETAIL_SCALE) return;
    const [column, row] = geometry.pointOf(cursor);
    pen.strokeStyle = "white";
    pen.lineWidth = 2;
    pen.strokeRect(frame.x + column * frame.scale, frame.y + row * frame.scale, frame.scale, frame.scale);
  }, [paint, frame.x, frame.y, frame.scale, width, height, cursor]);

  // One mark among a million cells cannot be seen from afar.
  useLayoutEffect(() => {
    if (!marks?.focus) return;
    visit(marks.focus);
    canvas.current?.scrollIntoView({ block: "nearest" });
  }, [String(marks?.focus)]);

  const firstMark = marks && firstCell(marks.board);
  return (
    <div class="canvas-view">
      {/* biome-ignore lint/a11y/noInteractiveElementToNoninteractiveRole: the role hands the keys to the board */}
      <canvas
        ref={canvas}
        role="application"
        tabIndex={0}
        data-once={isFar || undefined}
        aria-label={`${label}, ${board.shape.join(" by ")}. Arrow keys move, Enter presses, plus and minus zoom.`}
        onKeyDown={onKeyDown}
        {...gestures}
      />
      <div class="zoom row flow">
        <p aria-live="polite">
          {cursor
            ? describeCell(scene, cursor)
            : `${onSpread && !isFar ? "Shift-drag" : "Drag"} to move, scroll or pinch to zoom`}
        </p>
        {firstMark && <Button onClick={() => visit(firstMark)}>First mark</Button>}
        <Button aria-label="Zoom out" onClick={() => zoom(0.5)}>
          −
        </Button>
        <Button aria-label="Zoom in" onClick={() => zoom(2)}>
          +
        </Button>
        <Button onClick={() => zoom(0)}>Fit</Button>
      </div>
    </div>
  );
}
