// Information-set decoding of a component with more than two colours; ../information-sets.ts has the argument and
// the cost. The pivots of any Howell form are an information set.

import type { Work } from "../../../base/work.ts";
import { BranchTree } from "../../../wasm/records.ts";
import { descend } from "../descent.ts";
import { componentRows, copyRows } from "../generators.ts";
import { forecastProofNs, maxPresses, provePresses } from "../information-sets.ts";
import type { Assignment, LoadedCode, Method } from "../subproblem.ts";
import { searchTree } from "./branch-and-bound.ts";
import { HowellForm, howellCapacity } from "./howell.ts";

/** Each target changes a copy of the rows, so the targets of one goal may copy only this many entries. */
const MAX_COPIED_ENTRIES = 2 ** 27;

const copiedEntries = new WeakMap<LoadedCode, number>();

export const modularInformationSets: Method = (subproblem) => {
  const { loaded, space } = subproblem;
  if (!loaded.code.component || space.colors === 2) return null;
  const forecastNs = (): number => forecastProofNs(subproblem, space.length, 60 + 3 * (space.costNs - 20));
  return { isAnytime: true, forecastNs, search };
};

function* search({ subproblem }: Assignment): Work<boolean> {
  const { loaded, space } = subproblem;
  const { arena, kernels, objective, length, bytes, colors: modulus } = space;
  const basis = yield* loaded.prepared(componentRows);
  const size = basis.length;
  const vector = space.copy(subproblem.best);
  while (yield* descend(subproblem, vector, basis, size));

  const copied = (copiedEntries.get(loaded) ?? 0) + size * length;
  copiedEntries.set(loaded, copied);
  if (copied > MAX_COPIED_ENTRIES) return false;
  const capacity = howellCapacity(size, modulus);
  const form = new HowellForm(space, yield* copyRows(space, basis, capacity));
  const { block: rows, pivots } = form;
  const record = BranchTree({ objective, rows, bytes, capacity, pivots, vector, modulus, leaves: 0 });
  const tree = space.putCarved(record, kernels.carveLevels);
  const [order, used, centre] = [arena.alloc(4 * length), space.allocate(), space.allocate()];
  let seed = subproblem.seed * 1024;

  /** Tries at most `budget` presses on a new set, taken first from the columns whose entry in `keys` is under `below`. */
  function* trySet(budget: number, keys: number, below: number): Work<readonly number[]> {
    kernels.orderColumns(order, length, ++seed, keys, below);
    yield 4 * length;
    const set = (yield* form.reduce(length, order)).pivots;
    kernels.openTree(tree, set.length, budget);
    const offer = (): void => subproblem.offer(vector);
    yield* searchTree(space, tree, () => subproblem.limit(), offer);
    return set;
  }

  let budget = 0;
  let firstBudget = 0;
  // The first round tries about as many solutions as cost one change of set; each later one, four times more.
  for (let tries = 1, wanted = 100 + size ** 2 / 2; ; wanted = 4 * tries) {
    while (tries < wanted) tries *= (size + ++budget) / budget;
    firstBudget ||= budget;
    arena.u8.fill(0, used, used + bytes);
    for (let bound = budget + 1; ; bound += budget + 1) {
      const set = yield* trySet(budget, used, 1);
      if (set.some((column) => space.entry(used, column) > 0)) break;
      for (const column of set) arena.u8[used + column] = 1;
      provePresses(subproblem, bound);
      if (bound > maxPresses(subproblem)) return true;
      // With pivots where the best solution has few presses, the solutions tried are its neighbours.
      // Each set that raises the bound is followed by such sets, for about as long as it took itself.
      space.copy(subproblem.best, centre);
      for (let spent = 0; spent < tries; spent += 8 * (100 + size ** 2)) {
        yield* trySet(firstBudget, centre, Math.ceil(modulus / 8));
      }
    }
  }
}
