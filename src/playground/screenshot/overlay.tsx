import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { fillOf, inkOf } from "../board/palette.ts";
import { range, type Value } from "../model/boards.ts";
import { type Draft, doubts, valuesOf, withCellStepped, withFrame } from "./draft.ts";
import { type Frame, projection, withCorner } from "./frame.ts";
import { clamp, type Pixels, type Point } from "./pixels.ts";

interface Props {
  draft: Draft;
  isZoomed: boolean;
  isSlanted: boolean;
  onChange: (draft: Draft) => void;
}

/** The part of the picture that is on show, in its pixels. */
type Crop = [left: number, top: number, width: number, height: number];

const CORNERS = ["Top left", "Top right", "Bottom right", "Bottom left"];
const ARROWS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"];
const PIXELS_WITH_SHIFT = 10;

export function valueName(value: Value, colors: number): string {
  if (value === null) return "hole";
  return value === 0 ? "off" : colors > 2 ? `value ${value}` : "lit";
}

/** The frame, with room around it for a row or a column that was missed. */
function around({ corners, rows, columns }: Frame, pixels: Pixels): Crop {
  const [[left, width], [top, height]] = [pixels.width, pixels.height].map((side, axis) => {
    const places = corners.map((corner) => corner[axis]);
    const [first, last] = [Math.min(...places), Math.max(...places)];
    const margin = (last - first) * Math.max(0.1, 1 / [columns, rows][axis]);
    const start = Math.floor(clamp(first - margin, 0, side - 1));
    return [start, Math.ceil(clamp(last + margin, start + 1, side)) - start];
  });
  return [left, top, width, height];
}

function onArrow(event: KeyboardEvent, move: (right: number, down: number) => void): void {
  const arrow = ARROWS.indexOf(event.key);
  if (arrow < 0) return;
  event.preventDefault();
  move([-1, 1, 0, 0][arrow], [0, 0, -1, 1][arrow]);
}

/** The picture with its reading on top: a button for each cell and a handle for each corner. */
export function Overlay({ draft, isZoomed, isSlanted, onChange }: Props): JSX.Element {
  const { pixels, frame } = draft;
  const { rows, columns, corners } = frame;
  const canvas = useRef<HTMLCanvasElement>(null);
  const [cursor, setCursor] = useState(0);
  // It does not follow the frame, or the picture would slide under a corner that is being dragged.
  const crop = useMemo<Crop>(
    () => (isZoomed ? around(frame, pixels) : [0, 0, pixels.width, pixels.height]),
    [pixels, draft.grid, isZoomed],
  );
  const [left, top, width, height] = crop;
  useLayoutEffect(() => {
    const image = new ImageData(Uint8ClampedArray.from(pixels.data), pixels.width);
    canvas.current?.getContext("2d")?.putImageData(image, -left, -top);
  }, [crop]);

  const inCrop = ([x, y]: Point): Point => [clamp(x, left, left + width), clamp(y, top, top + height)];
  function placed(point: Point): { left: string; top: string } {
    const [x, y] = inCrop(point);
    return { left: `${(100 * (x - left)) / width}%`, top: `${(100 * (y - top)) / height}%` };
  }
  const moveCorner = (corner: number, to: Point): void =>
    onChange(withFrame(draft, withCorner(frame, corner, inCrop(to), isSlanted)));

  function dragCorner(event: PointerEvent, corner: number): void {
    if (!canvas.current || !(event.currentTarget as Element).hasPointerCapture(event.pointerId)) return;
    const shown = canvas.current.getBoundingClientRect();
    const scale = width / shown.width;
    moveCorner(corner, [left + (event.clientX - shown.x) * scale, top + (event.clientY - shown.y) * scale]);
  }

  function nudgeCorner(event: KeyboardEvent, corner: number): void {
    const [[x, y], step] = [corners[corner], event.shiftKey ? PIXELS_WITH_SHIFT : 1];
    onArrow(event, (right, down) => moveCorner(corner, [x + right * step, y + down * step]));
  }

  function focusCell(column: number, row: number): void {
    const target = clamp(row, 0, rows - 1) * columns + clamp(column, 0, columns - 1);
    canvas.current?.parentElement?.querySelectorAll<HTMLElement>(".read-cell")[target].focus();
  }

  const project = projection(frame);
  const doubtful = new Set(doubts(draft));
  function cellButton(value: Value, cell: number): JSX.Element {
    const [row, column] = [Math.floor(cell / columns), cell % columns];
    const inDoubt = doubtful.has(cell);
    return (
      <button
        type="button"
        key={cell}
        class={`read-cell${inDoubt ? " doubtful" : ""}`}
        style={{ ...placed(project(column, row)), "--fill": fillOf(value ?? 0), "--ink": inkOf(value ?? 0) }}
        data-value={`${value ?? "×"}${inDoubt ? "?" : ""}`}
        aria-label={`Row ${row + 1}, column ${column + 1}, ${valueName(value, draft.hints.colors)}${inDoubt ? ", doubtful" : ""}`}
        tabIndex={cell === Math.min(cursor, rows * columns - 1) ? 0 : -1}
        onFocus={() => setCursor(cell)}
        onKeyDown={(event) => onArrow(event, (right, down) => focusCell(column + right, row + down))}
        onClick={() => onChange(withCellStepped(draft, cell))}
      />
    );
  }

  const [[x, y], ...next] = [project(0, 0), project(1, 0), project(0, 1)];
  const cellSide = Math.min(...next.map((point) => Math.hypot(point[0] - x, point[1] - y)));
  const lines = [
    ...range(rows + 1).map((i) => `M${project(-0.5, i - 0.5)}L${project(columns - 0.5, i - 0.5)}`),
    ...range(columns + 1).map((i) => `M${project(i - 0.5, -0.5)}L${project(i - 0.5, rows - 0.5)}`),
  ].join("");
  return (
    <div class="reading" style={{ "--aspect": width / height, "--side": cellSide / width }}>
      <canvas ref={canvas} width={width} height={height} role="img" aria-label="Your picture" />
      <svg viewBox={crop.join(" ")} aria-hidden="true">
        <path d={lines} />
        <path d={lines} />
      </svg>
      {valuesOf(draft).map(cellButton)}
      {CORNERS.map((name, corner) => (
        <button
          type="button"
          key={name}
          class="corner"
          style={placed(corners[corner])}
          aria-label={`${name} corner: drag it, or use the arrow keys`}
          onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
          onPointerMove={(event) => dragCorner(event, corner)}
          onKeyDown={(event) => nudgeCorner(event, corner)}
        />
      ))}
    </div>
  );
}
