// Splits a code into its connected components, which share no button and so can be searched apart. In reduced
// echelon form, rows that are linked by shared buttons give the finest such split.
// Cost: one elimination, then a few passes over the basis. They are the connected components of a matroid; see
// `components(Matroid)` in the manual of Macaulay2.
import { bitAt } from "../../algebra/bits.ts";
import { objectiveOf } from "../../algebra/objective.ts";
import type { Vector } from "../../algebra/ring.ts";
import { inSteps, type Work } from "../../base/work.ts";
import { quietBits } from "../system.ts";
import { type Basis, reducedEchelon } from "./binary/echelon.ts";
import { dropNeedless, pickDisjoint } from "./binary/reductions.ts";
import { copyRows, fitsMemory, generatorReader } from "./generators.ts";
import { HowellForm, howellCapacity } from "./modular/howell.ts";
import type { Code, Component, LoadedCode } from "./subproblem.ts";
import { VectorSpace } from "./vectors.ts";

/** With two colours and up to this many generators, weighing every solution is quicker than any preparation. */
export const MAX_ENUMERATED_ROWS = 4;
/** With more colours, the most buttons, and entries of all rows, that are held. */
const MAX_MODULAR_BUTTONS = 2 ** 20;
const MAX_MODULAR_ENTRIES = 2 ** 24;

export interface Split {
  /** Marks the buttons that change nothing, which no shortest solution presses; null if there are none. */
  readonly idle: Vector | null;
  /** Rows that the shortest solution never needs, once it is zero on their pivots. */
  readonly needless: readonly { readonly row: Vector; readonly pivot: number }[];
  /** The hardest comes last. */
  readonly components: readonly Code[];
}

/** The rows of a reduction that is under way. They span the code, with the idle buttons. */
interface Draft {
  readonly idle: Vector | null;
  readonly rows: readonly (Vector | number)[];
}

/** What earlier searches have found; null if the rows are too many to hold. */
const splits = new WeakMap<Code, Split | null>();
const drafts = new WeakMap<Code, Draft>();

/** Whether splitting is worth its cost, and may fit in memory. */
export function isWorthSplitting(code: Code): boolean {
  const { quiet, ring, component } = code;
  if (component) return false;
  if (ring.colors === 2) return quiet.nullity > MAX_ENUMERATED_ROWS && fitsMemory(code);
  // Splitting costs about as much as visiting this many solutions one by one.
  return (
    quiet.buttons <= MAX_MODULAR_BUTTONS && quietBits(quiet) > Math.log2(Math.min(quiet.buttons + 32, 1024))
  );
}

/** The split for the search, which is kept for later ones. Null if it does not fit in memory. */
export function* keptSplit(loaded: LoadedCode): Work<Split | null> {
  if (!splits.has(loaded.code)) splits.set(loaded.code, yield* split(loaded, false));
  return splits.get(loaded.code) ?? null;
}

/** With `keepsTies`, no row is dropped for only leading to solutions that lose the tie-break. */
export function* split(loaded: LoadedCode, keepsTies: boolean): Work<Split | null> {
  const { code, space } = loaded;
  const draft = drafts.get(code) ?? (yield* collectRows(loaded));
  if (!draft) return null;
  const { idle } = draft;
  const isBinary = space.colors === 2;
  const capacity = howellCapacity(draft.rows.length, space.colors);
  const rows = yield* copyRows(space, draft.rows, capacity);
  if (idle) {
    const marks = space.put(idle);
    yield* inSteps(rows.length, space.passNs, (first, count) => {
      for (const row of rows.slice(first, first + count)) space.clearWhere(row, marks);
    });
  }

  // The elimination may outlast the time limit. Its rows are then saved, and the next search passes quickly over those
  // that are already reduced.
  const form = isBinary ? null : new HowellForm(space, rows);
  loaded.save = (): void =>
    void drafts.set(code, { idle, rows: (form?.rows ?? rows).map((row) => space.take(row)) });
  const basis = yield* form ? form.reduce() : reducedEchelon(space, rows);
  const [needed, needless] =
    isBinary && !keepsTies && !code.objective.weights ? yield* dropNeedless(space, basis) : [basis, []];

  const components: Code[] = [];
  const [touched, listEnd] = [space.zero(), space.arena.alloc(4 * space.bytes) + 4 * space.bytes];
  for (const linked of yield* connectedRows(space, needed))
    components.push(codeOfComponent(code, yield* cutOut(space, linked, touched, listEnd)));
  loaded.save = undefined;
  drafts.delete(code);
  // Slices are cut from the hardest component. Among equals that is the last with two colours, and the first with more.
  if (!isBinary) components.reverse();
  const ranked = components.map((each) => ({ each, size: hardness(each) })).sort((a, b) => a.size - b.size);
  return { idle, needless, components: ranked.map(({ each }) => each) };
}

/** The generators, but for those of a single press: a goal that cares about few cells leaves thousands. */
function* collectRows(loaded: LoadedCode): Work<Draft | null> {
  const { code, space } = loaded;
  const read = generatorReader(loaded);
  const idle = space.zero();
  const rows: number[] = [];
  for (let index = 0; index < code.quiet.nullity; index++) {
    const pattern = yield* read(index);
    if (space.weigh(pattern) === 1 && space.cost(pattern) > 0) space.add(idle, pattern);
    else if (space.colors > 2 && (rows.length + 1) * space.length > MAX_MODULAR_ENTRIES) return null;
    else rows.push(fitsMemory(code) ? pattern : space.copy(pattern));
    yield 2 * space.passNs;
  }
  return { rows, idle: rows.length < code.quiet.nullity ? space.take(idle) : null };
}

/** The classes of rows that are linked by shared buttons. */
function* connectedRows(space: VectorSpace, { rows }: Basis): Work<Iterable<number[]>> {
  const { kernels, bytes, colors } = space;
  const list = space.putList(rows);
  const parents = space.putList([...rows.keys()]);
  yield* inSteps(Math.ceil(bytes / 64), 50 + 100 * rows.length, (first, count) =>
    kernels.linkRows(list, rows.length, 64 * first, Math.min(bytes, 64 * (first + count)), colors, parents),
  );
  const classes = new Map<number, number[]>();
  for (const [i, row] of rows.entries()) {
    const root = kernels.rootOf(parents, i);
    if (!classes.get(root)?.push(row)) classes.set(root, [row]);
  }
  return classes.values();
}

/**
 * Cuts `linked` rows down to the words that they touch. With more colours it is to their buttons, sorted by the last row
 * that touches them: a row's pivot is the first of those, so the tie-break is the same in either order.
 * `touched` is zero in those words or buttons, and before `listEnd` there is room to list them.
 */
function* cutOut(whole: VectorSpace, linked: number[], touched: number, listEnd: number): Work<Component> {
  const { arena, kernels, bytes, colors } = whole;
  const isBinary = colors === 2;
  let list = listEnd;
  const rowStarts: number[] = [];
  for (const row of linked.toReversed()) {
    list = kernels.touchUnits(row, touched, bytes, colors, list) >>> 0;
    rowStarts.push(list);
    yield 3 * whole.passNs;
  }
  rowStarts.reverse();
  const units = (listEnd - list) / 4;
  const space = new VectorSpace(arena, isBinary ? 32 * units : units, colors);
  const [mask, own] = [space.zero(), space.zero()];
  if (isBinary) kernels.listWords(touched, bytes, list, mask);

  const [rows, pivots, weights]: [Vector[], number[], number[]] = [[], [], []];
  for (const row of linked) {
    kernels.gatherUnits(own, row, list, units, mask, colors);
    rows.push(space.take(own));
    pivots.push(isBinary ? kernels.leadingBit(own, 0, space.bytes) : (rowStarts[pivots.length] - list) / 4);
    weights.push(space.weigh(own));
    yield 200 + 10 * space.passNs;
  }
  const disjointRows = isBinary ? yield* pickDisjoint(space, rows, weights) : [];
  const places = arena.takeWords(list, units);
  return { rows, pivots, places, mask: arena.takeWords(mask, isBinary ? units : 0), disjointRows };
}

function codeOfComponent(whole: Code, component: Component): Code {
  const { rows, pivots, places, mask } = component;
  const { colors } = whole.ring;
  const quiet = {
    buttons: colors === 2 ? 32 * places.length : places.length,
    nullity: rows.length,
    // In a Howell form this many times a row is not zero but a sum of later rows.
    order: (index: number): number => (colors === 2 ? 2 : colors / rows[index][pivots[index]]),
    pattern: (index: number): Vector => rows[index].slice(),
  };
  const { weights, twoWay } = whole.objective;
  const code = { ...whole, quiet, component, checks: undefined };
  if (!weights) return code;
  const own = Float64Array.from({ length: quiet.buttons }, (_, i) => {
    if (colors > 2) return weights[places[i]];
    return bitAt(mask, i) === 1 ? weights[32 * places[i >>> 5] + (i & 31)] : Number.MAX_SAFE_INTEGER;
  });
  return { ...code, objective: objectiveOf(own, twoWay) };
}

/** How many solutions have to be tried. Only exact arithmetic may decide this, since all shards must agree. */
function hardness({ quiet, component }: Code): number {
  const tried = quiet.nullity - (component?.disjointRows.length ?? 0);
  let count = 1;
  for (let index = 0; index < tried && count < 2 ** 1000; index++) count *= quiet.order(index);
  return count + (count < 2 ** 1000 ? 0 : tried * 2 ** 960);
}
