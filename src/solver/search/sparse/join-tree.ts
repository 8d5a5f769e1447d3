// Plans and fills the tables of one Tanner graph at a time. tree-decomposition.ts describes the method.

import { inSteps, STEP_NS, type Work } from "../../../base/work.ts";
import { withArena } from "../../../wasm/arena.ts";
import type { Kernels } from "../../../wasm/module.ts";
import { Contraction, GreedyOrder, Traceback, JoinTree as TreeRecord } from "../../../wasm/records.ts";
import type { ListedMatrix } from "../../lists.ts";
import type { LoadedCode } from "../subproblem.ts";
import { TannerGraph } from "./tanner-graph.ts";

/** What looking at one edge takes in the greedy order, and what trying one rotation takes. */
const EDGE_NS = 40;
export const ROTATION_NS = 75;
/** Each run of annealing cools from here to 0. */
const START_TEMPERATURE = 0.5;
/** A traceback that runs out of room takes as long as filling the tables several times, so each waits longer. */
const FIRST_HELD_BUTTONS = 32;

export class JoinTree extends TannerGraph {
  /** The address of the tree; see assembly/search/sparse/join-tree.ts. */
  readonly tree: number;
  readonly #kernels: Kernels;
  readonly #elimination: number;
  readonly #contraction: number;
  #traceback = 0;
  #tables = { address: 0, bytes: 0 };

  constructor(loaded: LoadedCode, matrix: ListedMatrix, maxPairs?: number) {
    super(loaded, matrix, maxPairs);
    const { space } = loaded;
    const { kernels } = space;
    this.#kernels = kernels;
    this.tree = space.putCarved(TreeRecord({ graph: this.address }), kernels.carveTree);
    this.#elimination = space.putCarved(GreedyOrder({ tree: this.tree }), kernels.carveElimination);
    this.#contraction = space.putCarved(Contraction({ tree: this.tree }), kernels.carveContraction);
  }

  get joins(): number {
    return this.#kernels.joinCount(this.tree);
  }

  /** What filling the tables is expected to take. */
  get forecastNs(): number {
    return this.#kernels.treeForecastNs(this.tree);
  }

  /** The entries that filling the tables needs room for. */
  get entries(): number {
    return this.#kernels.treeEntries(this.tree) + this.#kernels.largestTable(this.tree);
  }

  #measureLeaves(): Work {
    this.#kernels.clearAxes(this.tree);
    return inSteps(this.edges, 20, (first, count) =>
      this.#kernels.measureLeaves(this.tree, first, first + count),
    );
  }

  /** Makes a tree greedily. `growth` is from 0 to 4; see elimination-order.ts. Returns false if it is too wide. */
  *planGreedily(growth: number, seed: number): Work<boolean> {
    const kernels = this.#kernels;
    yield* this.#measureLeaves();
    kernels.openElimination(this.#elimination, growth, seed);
    yield* inSteps(this.vertices, 30, (first, count) =>
      kernels.queueVertices(this.#elimination, first, first + count),
    );
    for (;;) {
      const edges = kernels.continueElimination(this.#elimination, STEP_NS / 2 / EDGE_NS);
      if (edges <= 0) return edges === 0;
      yield edges * EDGE_NS;
    }
  }

  /** Works out the axes and the forecast of the present tree afresh. Returns false if it is too wide. */
  *measure(): Work<boolean> {
    yield* this.#measureLeaves();
    let fits = true;
    yield* inSteps(this.joins, 60, (first, count) => {
      fits &&= this.#kernels.measureJoins(this.tree, first, first + count);
    });
    return fits;
  }

  /** Tries `sweeps` rotations at each join. Returns false if the tree has become too wide. */
  *anneal(sweeps: number, seed: number): Work<boolean> {
    let random = Math.imul(seed, 0x2c1b3c6d) | 1;
    for (let sweep = 1; sweep <= sweeps; sweep++) {
      const temperature = START_TEMPERATURE * (1 - sweep / sweeps) ** 2;
      yield* inSteps(this.joins, ROTATION_NS, (first, count) => {
        random = this.#kernels.anneal(this.tree, first, first + count, temperature, random);
      });
    }
    this.#kernels.restoreOrder(this.tree);
    return yield* this.measure();
  }

  /** The shape of the tree, for `restore` to bring back to the same graph. */
  save(): Uint32Array {
    return withArena((arena) => {
      const plan = arena.alloc(12 * this.joins + 4);
      this.#kernels.savePlan(this.tree, plan);
      return arena.takeWords(plan, 3 * this.joins + 1);
    });
  }

  restore(plan: Uint32Array): void {
    withArena((arena) => this.#kernels.restorePlan(this.tree, arena.put(plan), (plan.length - 1) / 3));
  }

  /** Fills the tables, and returns the least cost of the graph's buttons, or infinity if that is above `limit`. */
  *contract(limit: number): Work<number> {
    const kernels = this.#kernels;
    const isWide = limit > kernels.MAX_NARROW_COST.value;
    const entryBytes = isWide ? 8 : 2;
    const bytes = entryBytes * this.entries + 64;
    // An outgrown block is not given back, so each is at least twice the last.
    if (bytes > this.#tables.bytes) {
      const grown = Math.max(bytes, Math.min(2 * this.#tables.bytes, 2 ** 26));
      this.#tables = { address: this.loaded.space.arena.alloc(grown), bytes: grown };
    }
    const largestBytes = entryBytes * kernels.largestTable(this.tree);
    kernels.openContraction(this.#contraction, this.#tables.address, largestBytes, isWide, limit);
    for (let workNs = 1; workNs > 0; ) {
      workNs = kernels.continueContraction(this.#contraction, STEP_NS / 2);
      yield workNs;
    }
    return kernels.leastCost(this.#contraction);
  }

  /**
   * Finds the cheapest solutions in filled tables: all of them, or with a `seed` above 0 a random one.
   * Returns the address of the traceback, or 0 if they take too much room.
   */
  *traceBack(seed = 0): Work<number> {
    const kernels = this.#kernels;
    // One solution takes two entries for each node of the tree, and the rest is room for ties.
    const capacity = 4 * this.maxEdges + Math.min(2 ** 21, 512 * this.maxEdges + 2 ** 16);
    const record = Traceback({ contraction: this.#contraction, capacity });
    this.#traceback ||= this.loaded.space.putCarved(record, kernels.carveTraceback);
    kernels.openTraceback(this.#traceback, seed && Math.imul(seed, 0x2c1b3c6d) | 1);
    for (;;) {
      const workNs = kernels.continueTraceback(this.#traceback, STEP_NS / 2);
      if (workNs <= 0) return workNs === 0 ? this.#traceback : 0;
      yield workNs;
    }
  }

  /**
   * Holds one button after another at the least value that still gives the least `cost`, until the ties that are left
   * fit in a traceback. Each value that it tries fills the tables anew.
   */
  *thinTies(cost: number): Work {
    const kernels = this.#kernels;
    for (let button = 0, held = 0, retry = 0; button < this.buttons; button++) {
      if (!kernels.isFreeButton(this.address, button)) continue;
      if (held++ === retry) {
        if ((yield* this.traceBack()) !== 0) return;
        retry = 2 * retry + FIRST_HELD_BUTTONS;
      }
      let value = 0;
      do {
        kernels.holdButton(this.address, button, value++);
        yield* this.measure();
      } while ((yield* this.contract(cost)) > cost);
    }
  }

  /**
   * Writes a cheapest solution from filled tables into the vector `presses`, and returns whether it is the winner of
   * the tie-break. It is a random one with a `seed` above 0, or if the ties take too much room.
   */
  *writeSolution(presses: number, seed = 0): Work<boolean> {
    const isWinner = seed === 0 && (yield* this.traceBack()) !== 0;
    if (!isWinner) yield* this.traceBack(seed || 1);
    yield* inSteps(this.buttons, 100, (first, count) =>
      this.#kernels.breakTies(this.#traceback, first, first + count),
    );
    yield* inSteps(this.buttons, 5, (first, count) =>
      this.#kernels.writeValues(this.address, first, first + count, presses),
    );
    return isWinner;
  }
}
