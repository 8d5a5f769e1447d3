// `--goal`: a name, a file, or else a board or one value that is typed in place.

import { sizeOf } from "../../display/sizes.ts";
import { nearest } from "../../display/spelling.ts";
import { symbolList, valueOfCell } from "../../display/symbols.ts";
import { quote } from "../../display/words.ts";
import { boardIn } from "../../formats/board-text.ts";
import { FormatError, orError } from "../../formats/error.ts";
import type { Goal, ReadOptions, Shape } from "../../index.ts";
import { fs } from "../builtins.ts";
import type { Flags } from "../flags.ts";
import { naming, Refusal, unknown } from "../refusal.ts";
import { END_KEYS, readFile } from "./file.ts";

export const GOALS = ["off", "on", "uniform"];

/** `written` is what the board's own file says of its text. */
type GoalReader = (shape: Shape, colors?: number, written?: ReadOptions) => Goal | undefined;

/** What `--goal` asks of a board of a given shape. A file is read once. */
export function goalReader(flags: Flags): GoalReader {
  const { goal } = flags;
  if (goal === undefined) return () => undefined;
  const reader =
    (read: (options: ReadOptions & { shape: Shape }) => Goal): GoalReader =>
    (shape, colors = 2, written = {}) => {
      const { on = written.on, symbols = written.symbols } = flags;
      return read({
        shape,
        colors,
        on,
        symbols,
        staggered: flags.rule ? flags.rule === "hex" : written.staggered,
      });
    };
  // One of the user's symbols, such as "on" among "off", "dim" and "on", keeps its own meaning.
  if (GOALS.includes(goal)) return reader((options) => (options.symbols && oneValue(goal, options)) ?? goal);
  if (goal !== "-" && !fs.existsSync(goal)) {
    if (isTypedInPlace(goal, flags))
      return reader((options) => naming("--goal", () => inPlace(goal, options)));
    if (nearest(goal, GOALS)) throw unknown("goal", goal, GOALS);
  }
  const { name, text } = readFile(goal, {
    ask: `Type the goal, a row a line, then ${END_KEYS}.`,
    encoding: flags.encoding,
  });
  return reader((options) => naming(name, () => boardIn(text, options)));
}

/** A file's name has letters that no board has. */
function isTypedInPlace(goal: string, { on, symbols = [on ?? ""] }: Flags): boolean {
  const letters = `bwxo${symbols.join("")}`.toLowerCase();
  const strangers = [...goal.toLowerCase().replaceAll("null", "")].filter(
    (mark) => /\p{L}/u.test(mark) && !letters.includes(mark),
  );
  return strangers.length === 0 || goal.length === 1;
}

function oneValue(text: string, options: ReadOptions): number | undefined {
  const value = orError(() => valueOfCell(text, options));
  return value instanceof FormatError ? undefined : (value ?? undefined);
}

function inPlace(text: string, options: ReadOptions & { shape: Shape }): Goal {
  const { symbols, colors = 2 } = options;
  const value = oneValue(text, options);
  if (value === undefined && text.length === 1) {
    const expected = symbols ? `one of ${symbolList(symbols).join(", ")}` : `a value from 0 to ${colors - 1}`;
    throw new Refusal(`--goal is ${quote(text)}, but expected ${expected}, a board or a file`);
  }
  if (value === undefined) return boardIn(text, options);
  if (!symbols && /^\d\d+$/.test(text) && text.length === sizeOf(options.shape))
    throw new Refusal(`--goal ${text} may be one value or one for each cell; write each cell, with commas`);
  return value;
}
