// Information-set decoding of a component with more than two colours; ../information-sets.ts has the argument and
// the cost. The pivots of any Howell form are an information set.

import type { Work } from "../../../base/work.ts";
import { BranchTree } from "../../../wasm/records.ts";
import { descend } from "../descent.ts";
import { componentRows, copyRows } from "../generators.ts";
import { forecastProofNs, maxPresses, provePresses } from "../information-sets.ts";
import type { LoadedCode, Method, Subproblem } from "../subproblem.ts";
import { searchTree } from "./branch-and-bound.ts";
import { HowellForm, howellCapacity } from "./howell.ts";

/** Each target changes a copy of the rows, so the targets of one goal may copy only this many entries. */
const MAX_COPIED_ENTRIES = 2 ** 27;

const copiedEntries = new WeakMap<LoadedCode, number>();

export const modularInformationSets: Method = (subproblem) => {
  const { loaded, space } = subproblem;
  if (!loaded.code.component || space.colors === 2) return null;
  const forecastNs = (): number => forecastProofNs(subproblem, space.length, 60 + 3 * (space.costNs - 20));
  return { cuts: false, isAnytime: true, forecastNs, search: () => search(subproblem) };
};

function* search(subproblem: Subproblem): Work<boolean> {
  const { loaded, space } = subproblem;
  const { arena, kernels, length, bytes, colors } = space;
  const basis = yield* loaded.prepared(componentRows);
  const size = basis.length;
  const presses = space.copy(subproblem.best);
  while (yield* descend(subproblem, presses, basis, size));

  const copied = (copiedEntries.get(loaded) ?? 0) + size * length;
  copiedEntries.set(loaded, copied);
  if (copied > MAX_COPIED_ENTRIES) return false;
  const capacity = howellCapacity(size, colors);
  const form = new HowellForm(space, yield* copyRows(space, basis, capacity));
  const [order, tree] = [arena.alloc(4 * length), arena.alloc(kernels.treeBytes(capacity))];
  const [used, centre] = [space.allocate(), space.allocate()];
  let seed = subproblem.seed * 1024;

  /** Tries at most `budget` presses on a new set, taken first from the columns whose entry in `keys` is under `below`. */
  function* trySet(budget: number, keys: number, below: number): Work<readonly number[]> {
    // Multiples of an irrational number spread the strides evenly.
    let stride = Math.floor(((++seed * Math.SQRT2) % 1) * length);
    while (kernels.gcd(stride, length) > 1) stride++;
    kernels.orderColumns(order, length, seed % length, stride, keys, below);
    yield 4 * length;
    const { pivots } = yield* form.reduce(length, order);
    arena.write(
      tree,
      BranchTree({
        objective: space.objective,
        rows: form.block,
        bytes,
        depth: pivots.length,
        pivots: form.pivots,
        vector: presses,
        modulus: colors,
        budget,
        leaves: 0,
      }),
    );
    kernels.openTree(tree);
    const offer = (): void => subproblem.offer(presses);
    yield* searchTree(space, tree, () => subproblem.limit(), offer);
    return pivots;
  }

  let budget = 0;
  let firstBudget = 0;
  // The first round tries about as many solutions as cost one change of set; each later one, four times more.
  for (let tries = 1, wanted = 100 + size ** 2 / 2; ; wanted = 4 * tries) {
    while (tries < wanted) tries *= (size + ++budget) / budget;
    firstBudget ||= budget;
    arena.u8.fill(0, used, used + bytes);
    for (let bound = budget + 1; ; bound += budget + 1) {
      const pivots = yield* trySet(budget, used, 1);
      if (pivots.some((column) => space.entry(used, column) > 0)) break;
      for (const column of pivots) arena.u8[used + column] = 1;
      provePresses(subproblem, bound);
      if (bound > maxPresses(subproblem)) return true;
      // With pivots where the best solution has few presses, the solutions tried are its neighbours.
      // Each set that raises the bound is followed by such sets, for about as long as it took itself.
      space.copy(subproblem.best, centre);
      for (let spent = 0; spent < tries; spent += 8 * (100 + size ** 2)) {
        yield* trySet(firstBudget, centre, Math.ceil(colors / 8));
      }
    }
  }
}
