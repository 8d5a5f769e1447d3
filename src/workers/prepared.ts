// Which puzzles a worker keeps prepared. The pool decides, so that it knows when a layout has to be sent.
import { pairsOf } from "../algebra/incidence.ts";
import { isPlain } from "../algebra/objective.ts";
import type { Layout } from "../board/layout.ts";
import type { Puzzles } from "./messages.ts";

const MAX_PUZZLES = 8;
/** The pairs of all puzzles but the latest, which may have any size. */
const MAX_OLDER_PAIRS = 2 ** 24;

const serials = new WeakMap<Layout, string>();
let lastSerial = 0;

/** The bulk of each puzzle by its key, with the latest last. */
export type PreparedPuzzles = Map<string, number>;

/** What a worker's copy of a puzzle grows with. */
export const bulkOf = (layout: Layout): number => Math.max(pairsOf(layout.incidence), layout.cells);

/** Layouts of a plain rule are known by their description, so that one-off calls find them prepared too. */
export function keyOf(layout: Layout): string {
  const { plainRule, shape, colors, objective } = layout;
  if (plainRule !== null && isPlain(objective)) return `${shape} ${colors} ${plainRule}`;
  const key = serials.get(layout) ?? String(++lastSerial);
  serials.set(layout, key);
  return key;
}

/** Makes `layout` the latest, and gives what the worker has to be told. */
export function usePuzzle(prepared: PreparedPuzzles, layout: Layout): Puzzles {
  const key = keyOf(layout);
  const isNew = !prepared.delete(key);
  let pairs = 0;
  for (const [age, [older, bulk]] of [...prepared].reverse().entries()) {
    pairs += bulk;
    if (pairs > MAX_OLDER_PAIRS || age + 1 >= MAX_PUZZLES) prepared.delete(older);
  }
  prepared.set(key, bulkOf(layout));
  return { keys: [...prepared.keys()].reverse(), layout: isNew ? layout : undefined };
}
