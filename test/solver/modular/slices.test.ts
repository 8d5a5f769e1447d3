// A shard may come upon the shortest solution outside its slice, so answers alone cannot show a gap between slices.
import { expect, test } from "vitest";
import { byteRing } from "../../../src/algebra/ring.ts";
import { finish } from "../../../src/base/work.ts";
import { factorBytes } from "../../../src/solver/modular/factor.ts";
import { findShortest } from "../../../src/solver/search/driver.ts";
import { offerAll } from "../../../src/solver/search/enumeration.ts";
import { generatorReader } from "../../../src/solver/search/generators.ts";
import { codeOf } from "../../../src/solver/search/methods.ts";
import {
  branchAndBound,
  openTree,
  searchTree,
  treeOver,
} from "../../../src/solver/search/modular/branch-and-bound.ts";
import { cutDigits } from "../../../src/solver/search/slices.ts";
import { split } from "../../../src/solver/search/split.ts";
import { LoadedCode, Subproblem } from "../../../src/solver/search/subproblem.ts";
import { ALL } from "../../../src/solver/search/units.ts";
import { withArena } from "../../../src/wasm/arena.ts";
import { buttonsWithin, combine, forSeeds, randomFrom, randomMatrix, tuples } from "./brute.ts";

const ordersOf = (quiet) => Array.from({ length: quiet.nullity }, (_, index) => quiet.order(index));
const wholeCode = (system, k) => codeOf(system, byteRing(k), [system.buttons]);
const hardestComponent = (system, k) =>
  withArena((arena) => finish(split(new LoadedCode(arena, wholeCode(system, k)), true)).components.at(-1));

function walked(code, start, slice) {
  return withArena((arena) => {
    const loaded = new LoadedCode(arena, code);
    const { space } = loaded;
    const [presses, found] = [space.put(start), []];
    const tree = finish(treeOver(loaded, presses));
    finish(openTree(loaded, tree, presses, cutDigits(ordersOf(code.quiet), slice)));
    finish(
      searchTree(
        space,
        tree,
        () => 2 ** 30,
        () => found.push(space.take(presses).join()),
      ),
    );
    return found;
  });
}

function visited(code, start, slice) {
  return withArena((arena) => {
    const loaded = new LoadedCode(arena, code);
    const { space } = loaded;
    const [subproblem, found] = [new Subproblem(loaded, space.put(start), 0, () => Infinity), []];
    subproblem.offer = (presses) => found.push(space.take(presses).join());
    finish(offerAll({ subproblem, slice, report() {} }, generatorReader(loaded), ALL, space.allocate()));
    return found;
  });
}

test.each([
  ["branch and bound", hardestComponent, walked],
  ["enumeration", wholeCode, visited],
])("slices of %s are even, nest, and hold each solution once", (_, codeFor, list) => {
  forSeeds(60, (random) => {
    const k = [3, 4, 6, 8, 9, 12][random(6)];
    const columns = 2 + random(buttonsWithin(7000, k) - 1);
    const code = codeFor(factorBytes(randomMatrix(random, random(2), columns, k), k), k);
    if (!code) return;
    const { quiet } = code;
    const start = randomMatrix(random, 1, quiet.buttons, k).entries;
    const patterns = ordersOf(quiet).map((_, index) => quiet.pattern(index));
    const all = Array.from(tuples(ordersOf(quiet)), (times) =>
      combine([start, ...patterns], [1, ...times], quiet.buttons, k).join(),
    );

    const total = 1 + random(12);
    const slices = Array.from({ length: total }, (_, index) => list(code, start, [index, total]));
    expect(slices.flat().sort().join(" ")).toBe(all.sort().join(" "));
    for (const slice of slices) expect(Math.abs(slice.length - all.length / total)).toBeLessThan(1);
    const index = random(total);
    const thirds = [0, 1, 2].flatMap((third) => list(code, start, [index * 3 + third, total * 3]));
    expect(thirds.sort().join(" ")).toBe(slices[index].sort().join(" "));
    expect(list(code, start, [2 ** 32 - 1, 2 ** 32])).toEqual([expect.toBeOneOf(slices.at(-1))]);
  });
});

// Stored shards rely on the cut. If this fails after a change to the search, raise CUT in src/puzzle/shard.ts.
test("slices are cut as in the release that stored shards came from", async () => {
  const lines = [3, 4, 6, 12].flatMap((k) => {
    const random = randomFrom(k);
    const entries = Uint8Array.from({ length: 10 * 14 }, () => random(k));
    const system = factorBytes({ rows: 10, columns: 14, entries }, k);
    const start = new Uint8Array(14).fill(k - 1);
    const slices = Array.from({ length: 7 }, (_, index) => [index, 7]);
    const component = { ...hardestComponent(system, k), methods: [branchAndBound] };
    const own = start.slice(0, component.quiet.buttons);
    const outside = (k - 1) * (start.length - own.length);
    const bests = slices.map(
      (slice) => outside + findShortest(component, [own], { timeLimit: Infinity, slice }).count,
    );
    const firsts = slices.map((slice) => visited(wholeCode(system, k), start, slice)[0]);
    return [
      `${k} colours, best by branch and bound: ${bests.join(" ")}\n`,
      `${k} colours, first listed: ${firsts.join(" ")}\n`,
    ];
  });
  await expect(lines.join("")).toMatchFileSnapshot("../../fixtures/modular-slices.txt");
});
