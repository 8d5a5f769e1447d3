import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { FACES, geometryOf } from "../../display/geometry.ts";
import type { Cell } from "../../index.ts";
import { cellIn, range, sidesOf } from "../model/boards.ts";
import { fillOf, inkOf } from "./palette.ts";
import {
  arrowAt,
  describeCell,
  digitsOf,
  isSuspect,
  moved,
  type Scene,
  showsLock,
  type ViewProps,
} from "./scene.ts";

function Face({ scene, cell }: { scene: Scene; cell: Cell }): JSX.Element {
  const { board, colors, marks } = scene;
  const value = board.get(cell);
  const mark = marks?.board.get(cell) ?? 0;
  const text = arrowAt(scene, cell)?.sign ?? (colors > 2 && `${value}`);
  return (
    <>
      {value !== null && (text ? <span class="numeral">{text}</span> : <span class="bulb" />)}
      {mark > 0 && <span class={`mark ${marks?.kind}`} />}
      {mark > 1 && <span class="times" data-times={mark} />}
      {showsLock(scene, cell) && <span class="lock" />}
      {isSuspect(scene, cell) && <span class="suspect" />}
    </>
  );
}

/** A small board, as real buttons. It is one stop for the Tab key, and the arrows move within it. */
export function GridView({ scene, label, onTouch, reach }: ViewProps): JSX.Element {
  const { board, colors, rule, marks } = scene;
  const [layers, rows, columns] = sidesOf(board.shape);
  const { width, height } = rule === "hex" ? geometryOf(board.shape, rule) : { width: columns, height: rows };
  const layerName = (layer: number): string =>
    rule === "cube" ? `${FACES[layer].name} face` : `layer ${layer + 1}`;
  const [cursor, setCursor] = useState<Cell>(board.shape.map(() => 0));
  const [pointed, setPointed] = useState<Cell>();
  const root = useRef<HTMLDivElement>(null);
  const reached = useMemo(
    () => (pointed && board.get(pointed) !== null ? reach?.(pointed) : undefined),
    [pointed, board, reach],
  );

  const buttonAt = (cell: Cell): HTMLElement | null | undefined =>
    root.current?.querySelector<HTMLElement>(`[data-cell="${cell}"]`);
  useLayoutEffect(() => {
    if (!marks?.focus) return;
    const marked = buttonAt(marks.focus);
    setCursor(marks.focus);
    if (root.current?.contains(document.activeElement)) marked?.focus({ preventScroll: true });
    marked?.scrollIntoView({ block: "nearest" });
  }, [String(marks?.focus)]);

  function onKeyDown(event: KeyboardEvent): void {
    const target = moved(scene, cursor, event.key);
    if (!target || event.altKey || event.metaKey) return;
    event.preventDefault();
    buttonAt(target)?.focus();
  }

  function button(cell: Cell): JSX.Element {
    const value = board.get(cell);
    const state = arrowAt(scene, cell) ? "arrow" : value === null ? "hole" : value > 0 ? "lit" : "off";
    return (
      <button
        type="button"
        class={`cell ${state}${reached?.get(cell) ? " reached" : ""}`}
        style={{ "--fill": fillOf(value ?? 0), "--ink": inkOf(value ?? 0) }}
        data-cell={String(cell)}
        aria-label={describeCell(scene, cell)}
        tabIndex={String(cell) === String(cursor) ? 0 : -1}
        onClick={() => onTouch(cell)}
        onFocus={() => setCursor(cell)}
        onKeyDown={onKeyDown}
        onPointerEnter={() => setPointed(cell)}
        onPointerLeave={() => setPointed(undefined)}
      >
        <Face scene={scene} cell={cell} />
      </button>
    );
  }

  return (
    <div
      class="layers flow"
      data-digits={digitsOf(colors)}
      ref={root}
      style={{ "--layers": layers, "--rows": height, "--columns": width, "--last-row": rows - 1 }}
      data-layout={typeof rule === "string" ? rule : undefined}
    >
      {range(layers).map((layer) => (
        <table
          // biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: the role hands the arrow keys to the board
          role="grid"
          key={layer}
          aria-label={layers > 1 ? `${label}, ${layerName(layer)}` : label}
          style={{
            gridArea: rule === "cube" ? `${FACES[layer].row + 1} / ${FACES[layer].column + 1}` : "auto",
          }}
        >
          {layers > 1 && <caption>{rule === "cube" ? FACES[layer].name : layerName(layer)}</caption>}
          <tbody>
            {range(rows).map((row) => (
              <tr key={row} style={{ "--row": row }}>
                {range(columns).map((column) => (
                  <td key={column}>{button(cellIn(board.shape, [layer, row, column]))}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      ))}
    </div>
  );
}
