import type { JSX } from "preact";
import { Board, type Lists, Puzzle, type Rule, type Shape } from "../../index.ts";
import { cellIn, range } from "../model/boards.ts";
import { REACH } from "../model/setup.ts";

const WAYS = [
  ["back", "ahead"],
  ["up", "down"],
  ["left", "right"],
];

/** The cells near a press that the rule reaches, found by pressing the middle of a small board. */
export function offsetsOf(rule: Rule, shape: Shape): Lists {
  const middle = cellIn(shape, REACH);
  const sides = middle.map((reach) => 2 * reach + 1);
  const reached = new Puzzle(sides, { rule }).press(Board.filled(sides, 0), middle);
  return [...reached.cells()].map((cell) => cell.map((at, axis) => at - middle[axis]));
}

function nameOf(offset: readonly number[]): string {
  const ways = WAYS.slice(-offset.length);
  const steps = offset.flatMap((step, axis) =>
    step === 0 ? [] : `${Math.abs(step)} ${ways[axis][Number(step > 0)]}`,
  );
  return steps.length > 0 ? `Reach ${steps.join(", ")}` : "Reach the pressed cell";
}

interface Props {
  offsets: Lists;
  shape: Shape;
  /** Whether `offsets` is all of the rule. If not, a click would cut off the rest, so none is taken. */
  isWhole: boolean;
  onChange: (offsets: Lists) => void;
}

/** Shows what a press reaches, and lets that be redrawn. */
export function RuleEditor({ offsets, shape, isWhole, onChange }: Props): JSX.Element {
  const [layers, rows, columns] = REACH.map((reach) => range(2 * reach + 1).map((at) => at - reach));

  function box(offset: readonly number[]): JSX.Element {
    const others = offsets.filter((each) => String(each) !== String(offset));
    const isReached = others.length < offsets.length;
    return (
      <input
        type="checkbox"
        key={String(offset)}
        class={offset.every((step) => step === 0) ? "middle" : undefined}
        aria-label={nameOf(offset)}
        checked={isReached}
        onChange={() => onChange(isReached ? others : [...offsets, offset])}
      />
    );
  }

  return (
    <fieldset class="rule-editor" disabled={!isWhole}>
      <legend class="note">
        {isWhole
          ? "What a press reaches. Click to draw your own."
          : "A press reaches on to the edges, past this grid. To draw a shorter rule, choose Drawn."}
      </legend>
      {(shape.length === 3 ? layers : [0]).map((layer) => (
        <div key={layer}>
          {rows.flatMap((row) => columns.map((column) => box(cellIn(shape, [layer, row, column]))))}
        </div>
      ))}
    </fieldset>
  );
}
