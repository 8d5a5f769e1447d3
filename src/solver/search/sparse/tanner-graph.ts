// The methods in this folder work on a puzzle's own equations, and never write out a quiet pattern. So their cost
// does not depend on the nullity, but on how the buttons and lights are linked: on the Tanner graph.

import { pairsOf } from "../../../algebra/incidence.ts";
import { inSteps, type Work } from "../../../base/work.ts";
import { DepthFirst, TannerGraph as GraphRecord } from "../../../wasm/records.ts";
import { type ListedMatrix, listMatrix } from "../../lists.ts";
import { type QuietSpace, quietBits } from "../../system.ts";
import type { LoadedCode, ParityChecks } from "../subproblem.ts";

/** The most button–cell pairs. A whole search takes about 300 bytes for each. */
export const MAX_SPARSE_PAIRS = 2 ** 22;
/** Up to 2^12 solutions are compared sooner than a graph is built. */
const MAX_COMPARED_BITS = 12;

/** Whether the methods of this folder may pay. */
export function isSparse({ incidence, ignored, idle }: ParityChecks, quiet: QuietSpace): boolean {
  if (incidence.kind === "lines" || pairsOf(incidence) > MAX_SPARSE_PAIRS || quiet.buttons > MAX_SPARSE_PAIRS)
    return false;
  if (quiet.nullity <= MAX_COMPARED_BITS && quietBits(quiet) <= MAX_COMPARED_BITS) return false;
  if (incidence.kind === "csr" || ignored || idle) return true;
  // A whole grid needs tables over two of its cross-sections, which only pays against a higher nullity.
  const [, ...section] = incidence.sides.toSorted((a, b) => b - a);
  return quiet.nullity > 2 * section[0] * section[1];
}

export function listedMatrix({ code, space }: LoadedCode): Work<ListedMatrix> {
  const { incidence, cells, ignored, idle } = code.checks as ParityChecks;
  return listMatrix(space.arena, incidence, [cells, space.length], ignored, idle);
}

/** Which buttons a graph is of, and how their lights are read. */
export interface Selection {
  /** The address of a solution. Buttons outside the graph keep their values in it. */
  readonly reference: number;
  /** The address of a list of buttons, and their number; all buttons if left out. */
  readonly buttons?: readonly [list: number, count: number];
  /** Whether a light that other buttons reach too may take any value, which gives a lower bound. */
  readonly dropsBoundary?: boolean;
  /** Fixes some buttons of the graph at the given address, before the rest are propagated. */
  readonly fix?: (graph: number) => void;
}

/** Room in wasm memory for one Tanner graph at a time; see assembly/search/sparse/tanner-graph.ts. */
export class TannerGraph {
  readonly address: number;
  readonly loaded: LoadedCode;
  readonly maxEdges: number;
  buttons = 0;

  /** `maxPairs` limits the button–cell pairs, and the buttons, of a graph that is not of the whole puzzle. */
  constructor(
    loaded: LoadedCode,
    { buttons, cells, pairs }: ListedMatrix,
    maxPairs = Number.POSITIVE_INFINITY,
  ) {
    const { kernels, colors, objective } = loaded.space;
    this.loaded = loaded;
    this.maxEdges = Math.min(pairs, maxPairs);
    const record = GraphRecord({
      colors,
      objective,
      buttonStarts: buttons.starts,
      buttonItems: buttons.items,
      lightStarts: cells.starts,
      lightItems: cells.items,
      lights: cells.total,
      // Conditioning adds a few vertices.
      maxVertices: Math.min(buttons.total, maxPairs) + Math.min(cells.total, this.maxEdges) + 64,
      maxEdges: this.maxEdges,
    });
    this.address = loaded.space.putCarved(record, kernels.carveGraph);
  }

  get vertices(): number {
    return this.loaded.space.kernels.graphVertices(this.address);
  }

  get edges(): number {
    return this.loaded.space.kernels.graphEdges(this.address);
  }

  /** Makes this a graph of the whole puzzle whose neighbours lie close in memory, which pays once it outgrows the cache. */
  orderDepthFirst({ buttons, pairs }: ListedMatrix): Work {
    const { space } = this.loaded;
    const { kernels } = space;
    const walk = space.putCarved(
      DepthFirst({ graph: this.address, buttons: buttons.total }),
      kernels.carveDepthFirst,
    );
    return inSteps(buttons.total, 20 + (40 * pairs) / buttons.total, (first, count) =>
      kernels.continueDepthFirst(walk, first, first + count),
    );
  }

  /** Builds the graph, and fixes every button that is the last of some light. */
  *build({ reference, buttons, dropsBoundary = false, fix }: Selection): Work {
    const { kernels, length } = this.loaded.space;
    const [list, total] = buttons ?? [0, length];
    const buttonNs = 20 + 40 * (buttons ? 5 : this.maxEdges / total);
    this.buttons = total;
    kernels.clearGraph(this.address, total);
    yield* inSteps(total, buttonNs, (first, count) =>
      kernels.addButtons(this.address, list, first, first + count, reference),
    );
    fix?.(this.address);
    yield* inSteps(this.vertices, 30, (first, count) =>
      kernels.propagate(this.address, first, count, dropsBoundary),
    );
  }
}
