// Ordered-statistics decoding, for two colours. It takes as its information set the buttons whose values a relaxation
// finds most reliable, gives them those values, and tries changing up to two. Noise on the ranking gives ever other sets.
// It proves nothing. Cost: one elimination of the quiet patterns for each set.
// See Panteleev and Kalachev, "Degenerate quantum LDPC codes with good finite length performance", on BP+OSD.
import { inSteps, type Work } from "../../../base/work.ts";
import { openSet } from "../binary/information-sets.ts";
import { generatorReader } from "../generators.ts";
import { GOLDEN } from "../slices.ts";
import type { Subproblem } from "../subproblem.ts";

/** Past this many bits of quiet patterns, one set takes too long. */
const MAX_BASIS_BITS = 2 ** 24;
/** The most noise on a button's reliability, as a share of the mean cost. Each set draws its own amount. */
const MAX_NOISE = 1.5;

/** Tries one information set: by the present ranking, with noise or without, and with up to `depth` changes. */
export type Decoder = (isNoisy: boolean, depth: number) => Work;

/** Roughly what one set takes, or infinity if the quiet patterns are too many. */
export function setNs({ loaded, space }: Subproblem): number {
  const { quiet, maxBasisBits } = loaded.code;
  if (quiet.nullity * space.length > Math.min(MAX_BASIS_BITS, maxBasisBits)) return Number.POSITIVE_INFINITY;
  return space.length * (80 + (quiet.nullity * (4 + space.bytes / 16)) / 4);
}

/** `dual` is the address of the relaxation that ranks the buttons. */
export function* openDecoder(subproblem: Subproblem, dual: number, meanCost: number): Work<Decoder> {
  const { loaded, space } = subproblem;
  const { arena, kernels, length, bytes } = space;
  const { nullity } = loaded.code.quiet;
  const read = generatorReader(loaded);
  const generators: number[] = [];
  for (let index = 0; index < nullity; index++) generators.push(yield* read(index));
  const { address, rows, trySums } = yield* openSet(subproblem, generators, 4 + bytes / 16);
  const keys = arena.alloc(8 * length);
  let random = Math.imul(subproblem.seed, GOLDEN) | 1;

  return function* (isNoisy, depth) {
    const noise = isNoisy ? MAX_NOISE * ((random >>> 0) / 2 ** 32) : 0;
    random = kernels.rankButtons(dual, meanCost, noise, random, keys);
    new BigUint64Array(arena.u8.buffer, keys, length).sort();
    let rank = 0;
    yield* inSteps(length, setNs(subproblem) / length, (done, count) => {
      rank = kernels.pivotOnRanked(address, keys + 8 * (length - done), count, rank);
    });
    subproblem.offer(rows[nullity]);
    yield* trySums(depth);
  };
}
