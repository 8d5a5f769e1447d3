// A player who knows the board in a picture, and answers the reader's questions but looks at nothing else.
import {
  doubts,
  question,
  valuesOf,
  withColorCount,
  withSwatch,
} from "../../src/playground/screenshot/draft.ts";

/** The outcome is "right", "questioned" where all that is wrong is marked or asked about, or "wrong". */
export function answered(start, { rows, columns, values, colors }) {
  const asked = [];
  let draft = start;
  const fits = draft.frame.rows === rows && draft.frame.columns === columns;
  if (!fits) return { draft, asked, outcome: question(draft) === "frame" ? "questioned" : "wrong" };
  for (let next = question(draft); next !== undefined; next = question(draft)) {
    asked.push(typeof next === "object" ? "value" : next);
    if (next === "frame") draft = { ...draft, frame: { ...draft.frame, isGuess: false } };
    else if (next === "colors") draft = withColorCount(draft, colors);
    else
      draft = withSwatch(
        draft,
        next,
        values[draft.cells.findIndex(({ swatch }) => draft.swatches[swatch] === next)],
      );
  }
  const wrong = valuesOf(draft).flatMap((value, cell) => (value === values[cell] ? [] : [cell]));
  const isSilent = draft.hints.colors !== colors || wrong.some((cell) => !doubts(draft).includes(cell));
  return { draft, asked, outcome: isSilent ? "wrong" : wrong.length > 0 ? "questioned" : "right" };
}
