import type { JSX } from "preact";
import { MAX_COLORS } from "../../base/limits.ts";
import { plural } from "../../formats/words.ts";
import { range } from "../model/boards.ts";
import { NumberField } from "../panels/fields.tsx";
import { type Draft, withColorCount, withFrame, withSwatch } from "./draft.ts";
import { MAX_COUNT } from "./frame.ts";
import { valueName } from "./overlay.tsx";

interface Props {
  draft: Draft;
  colors: number;
  onChange: (draft: Draft) => void;
}

export function Counts({ draft, colors, onChange }: Props): JSX.Element {
  const { frame } = draft;
  const count = (label: string, key: "rows" | "columns"): JSX.Element => (
    <NumberField
      label={label}
      value={frame[key]}
      least={1}
      most={MAX_COUNT}
      onChange={(value) => onChange(withFrame(draft, { ...frame, [key]: value }))}
    />
  );
  return (
    <div class="fields">
      {count("Rows", "rows")}
      {count("Columns", "columns")}
      <NumberField
        label="Colours"
        value={colors}
        least={2}
        most={MAX_COLORS}
        onChange={(value) => onChange(withColorCount(draft, value))}
      />
    </div>
  );
}

/** A sample of one colour of the picture. */
export function Chip({ draft: { reading }, swatch }: { draft: Draft; swatch: number }): JSX.Element {
  const cells = reading.cells.filter((cell) => cell.swatch === swatch).length;
  return (
    <i
      class="chip"
      role="img"
      aria-label={`colour ${swatch + 1}, of ${plural(cells, "cell")}`}
      style={{ background: `rgb(${reading.swatches[swatch].color.map(Math.round)})` }}
    />
  );
}

/** Each colour of the picture, with what it stands for. */
export function Swatches({ draft, colors, onChange }: Props): JSX.Element {
  const { swatches } = draft.reading;
  const choices = [...range(draft.hints.colors ?? Math.max(colors, swatches.length)), null];
  return (
    <fieldset class="swatches">
      <legend>Which colour is off?</legend>
      {swatches.map(({ value }, index) => (
        <label key={index}>
          <Chip draft={draft} swatch={index} />
          <select
            value={choices.indexOf(value)}
            onChange={(event) =>
              onChange(withSwatch(draft, index, choices[event.currentTarget.selectedIndex]))
            }
          >
            {choices.map((choice, option) => (
              <option key={option} value={option}>
                {valueName(choice, (choice ?? 0) > 1 ? Infinity : colors)}
              </option>
            ))}
          </select>
        </label>
      ))}
      <p class="note">
        A picture cannot tell, so check. With the goal All off, it is the colour that wins.
        {colors > 2 && " Number the others in the order in which a press steps through them."}
      </p>
    </fieldset>
  );
}
