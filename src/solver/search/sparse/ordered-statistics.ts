// Ordered-statistics decoding, for two colours. It takes as its information set the buttons whose values a relaxation
// is surest of, gives them those values, and tries changing up to two. Noise on the ranking gives ever other sets.
// It proves nothing. Cost: one elimination of the quiet patterns for each set.
// See Panteleev and Kalachev, "Degenerate quantum LDPC codes with good finite length performance", on BP+OSD.
import { inSteps, STEP_NS, type Work } from "../../../base/work.ts";
import { copyRows, generatorReader } from "../generators.ts";
import { maxPresses, nextRandom } from "../information-sets.ts";
import { GOLDEN } from "../slices.ts";
import type { Subproblem } from "../subproblem.ts";

/** Past this many bits of quiet patterns, one set takes too long. */
const MAX_BASIS_BITS = 2 ** 24;
/** The most noise on a button's rank, as a share of the mean cost. Each set draws its own amount. */
const MAX_NOISE = 1.5;

/** Tries one information set: by the present ranking, with noise or without, and with up to `depth` changes. */
export type Decoder = (isNoisy: boolean, depth: number) => Work;

/** Roughly what one set takes, or infinity if the quiet patterns are too many. */
export function setNs({ loaded, space }: Subproblem): number {
  const { quiet, maxBasisBits } = loaded.code;
  if (quiet.nullity * space.length > Math.min(MAX_BASIS_BITS, maxBasisBits)) return Number.POSITIVE_INFINITY;
  return space.length * (80 + (quiet.nullity * (4 + space.bytes / 16)) / 4);
}

/** `penalties` is the address of two numbers for each button: what the values 0 and 1 add to a lower bound. */
export function* openDecoder(subproblem: Subproblem, penalties: number, meanCost: number): Work<Decoder> {
  const { loaded, space } = subproblem;
  const { arena, kernels, length, bytes } = space;
  const { nullity } = loaded.code.quiet;
  const read = generatorReader(loaded);
  const generators: number[] = [];
  for (let index = 0; index < nullity; index++) generators.push(yield* read(index));
  // The kernels keep a solution after the rows.
  const rows = yield* copyRows(space, [...generators, subproblem.best]);
  const [presses, cursor] = [space.allocate(), arena.zeroed(kernels.CURSOR_BYTES.value + 8)];
  const trialNs = 4 + bytes / 16;
  // A button's rank, and below it its index, so that one native sort orders them.
  const keys = new Float64Array(length);
  let random = Math.imul(subproblem.seed, GOLDEN) | 1;

  return function* (isNoisy, depth) {
    const sureness = new Float64Array(arena.u8.buffer, penalties, 2 * length).slice();
    const noise = isNoisy ? MAX_NOISE * ((random >>> 0) / 2 ** 32) : 0;
    for (let button = 0; button < length; button++) {
      random = nextRandom(random);
      const rank =
        Math.abs(sureness[2 * button + 1] - sureness[2 * button]) / meanCost +
        (noise * (random >>> 0)) / 2 ** 32;
      keys[button] = Math.floor(1024 * Math.min(rank, 2 ** 16)) * length + button;
    }
    keys.sort().reverse();
    let rank = 0;
    yield* inSteps(length, setNs(subproblem) / length, (first, count) => {
      for (let i = first; i < first + count && rank < nullity; i++) {
        const button = keys[i] % length;
        const isPressed = sureness[2 * button] > sureness[2 * button + 1];
        rank += Number(kernels.pivotOnButton(rows[0], nullity, bytes, rank, button, isPressed));
      }
    });
    subproblem.offer(rows[nullity]);
    for (let tried = 1; tried !== 0; ) {
      tried = kernels.nextCombination(
        rows[0],
        nullity,
        bytes,
        depth,
        maxPresses(subproblem),
        STEP_NS / 4 / trialNs,
        cursor,
        presses,
      );
      if (tried < 0) subproblem.offer(presses);
      yield (Math.abs(tried) + 20) * trialNs + space.costNs;
    }
  };
}
