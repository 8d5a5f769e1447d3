// The one list of the search's methods. Each is tried on the whole puzzle and on each of its components.
import { FEWEST_PRESSES } from "../../algebra/objective.ts";
import type { Ring } from "../../algebra/ring.ts";
import type { Shape } from "../../board/types.ts";
import type { QuietSpace } from "../system.ts";
import { binaryInformationSets } from "./binary/information-sets.ts";
import { transformSearch } from "./binary/transform-search.ts";
import { syndromeTrellis } from "./binary/trellis.ts";
import { byComponents } from "./components.ts";
import { enumeration } from "./enumeration.ts";
import { branchAndBound } from "./modular/branch-and-bound.ts";
import { modularInformationSets } from "./modular/information-sets.ts";
import { branching } from "./sparse/branching.ts";
import { linearRelaxation } from "./sparse/linear-relaxation.ts";
import { matching } from "./sparse/matching.ts";
import { isSparse } from "./sparse/tanner-graph.ts";
import { tileBound } from "./sparse/tile-bound.ts";
import { treeDecomposition } from "./sparse/tree-decomposition.ts";
import { windows } from "./sparse/windows.ts";
import type { Code, Method } from "./subproblem.ts";

const MEMORY = {
  /** 64 MiB. A search holds three or four copies of a basis. */
  maxBasisBits: 2 ** 29,
  /** 256 MiB. A quarter as many are held if they take 8 bytes each. */
  maxTableEntries: 2 ** 27,
};

const METHODS: readonly Method[] = [
  // These run beside the method that cuts.
  matching,
  treeDecomposition,
  branching,
  linearRelaxation,
  windows,
  tileBound,
  syndromeTrellis,
  binaryInformationSets,
  modularInformationSets,
  // These cut slices, so only the first that suits is used. A change to which that is needs a new shard cut.
  byComponents,
  transformSearch,
  branchAndBound,
  enumeration,
];

interface CodeOptions extends Partial<Pick<Code, "objective" | "checks">> {
  /** A route's own method, which knows the structure of its patterns. It comes before all others. */
  readonly ownMethod?: Method;
}

export function codeOf(quiet: QuietSpace, ring: Ring, shape: Shape, options: CodeOptions = {}): Code {
  const { objective = FEWEST_PRESSES, ownMethod } = options;
  const checks = options.checks && isSparse(options.checks, quiet) ? options.checks : undefined;
  const methods = ownMethod ? [ownMethod, ...METHODS] : METHODS;
  return { quiet, ring, shape, objective, checks, methods, ...MEMORY };
}
