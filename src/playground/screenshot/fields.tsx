import type { ComponentChildren, JSX } from "preact";
import { plural } from "../../display/words.ts";
import { range, type Value } from "../model/boards.ts";
import { Menu, type Options } from "../panels/fields.tsx";
import type { Swatch } from "./cells.ts";
import { colorsSeen, type Draft, question, swatchesInUse, withColorCount, withSwatch } from "./draft.ts";
import { valueName } from "./overlay.tsx";

const choicesOf = ({ hints: { colors } }: Draft): Options<Value> =>
  [...range(colors), null].map((value) => [value, valueName(value, colors)]);

/** A sample of one colour of the picture. */
function chip({ cells, swatches }: Draft, swatch: Swatch): JSX.Element {
  const index = swatches.indexOf(swatch);
  const label = `colour ${index + 1}, of ${plural(cells.filter((one) => one.swatch === index).length, "cell")}`;
  return <i class="chip" role="img" aria-label={label} style={{ background: `rgb(${swatch.color})` }} />;
}

type Props = { draft: Draft; onChange: (draft: Draft) => void };

/** Each colour of the picture, with what it stands for. */
export function Swatches({ draft, onChange }: Props): JSX.Element {
  return (
    <fieldset class="swatches flow">
      <legend>Which colour is off?</legend>
      {swatchesInUse(draft).map((swatch, index) => (
        <label key={index} for={`swatch-${index}`}>
          {chip(draft, swatch)}
          <Menu
            id={`swatch-${index}`}
            options={choicesOf(draft)}
            value={swatch.value}
            onChange={(value) => onChange(withSwatch(draft, swatch, value))}
          />
        </label>
      ))}
    </fieldset>
  );
}

type Answer = [label: string, outcome: () => Draft];

/** The open question in words, if there is one, and its answers. */
export function asking(draft: Draft): [words?: ComponentChildren, answers?: Answer[]] {
  const [asked, seen, { colors }] = [question(draft), colorsSeen(draft), draft.hints];
  if (asked === undefined) return [];
  if (asked === "frame") {
    const words =
      "Does the grid fit the whole board? If not, drag its corners and set Rows and Columns first.";
    return [words, [["It fits", () => ({ ...draft, frame: { ...draft.frame, isGuess: false } })]]];
  }
  if (asked === "colors") {
    const words = `There seem to be ${seen} colours. How many does one cell go through in your game?`;
    const counts = [...new Set([...range(seen + 1).slice(2), colors])];
    return [words, counts.map((count) => [`${count}`, () => withColorCount(draft, count)])];
  }
  const advice =
    colors > 2
      ? "A press turns off into 1, and 1 into 2."
      : "If the goal is All off, the colour that wins is off.";
  return [
    ["What is ", chip(draft, asked), ` in your game? ${advice}`],
    choicesOf(draft).map(([value, name]) => [name, () => withSwatch(draft, asked, value)]),
  ];
}
