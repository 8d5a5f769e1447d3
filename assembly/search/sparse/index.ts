export { anneal, restoreOrder } from "./annealing";
export {
  CONTRACTION_BYTES,
  carveContraction,
  continueContraction,
  leastCost,
  MAX_NARROW_COST,
  openContraction,
} from "./contraction";
export { carveDepthFirst, continueDepthFirst, DEPTH_FIRST_BYTES } from "./depth-first";
export { dualBound, fixByPenalties, openDual, sweepDual } from "./dual";
export {
  carveElimination,
  continueElimination,
  ELIMINATION_BYTES,
  openElimination,
  queueVertices,
} from "./elimination-order";
export {
  carveTree,
  chooseCondition,
  clearAxes,
  condition,
  JOIN_TREE_BYTES,
  joinCount,
  largestNode,
  largestTable,
  measureJoins,
  measureLeaves,
  restorePlan,
  savePlan,
  treeEntries,
  treeForecastNs,
} from "./join-tree";
export {
  addButtons,
  carveGraph,
  clearGraph,
  costOfButtons,
  describePuzzle,
  graphEdges,
  graphVertices,
  growWindow,
  holdButton,
  indifferentButtons,
  isFreeButton,
  propagate,
  TANNER_GRAPH_BYTES,
  writeValues,
} from "./tanner-graph";
export {
  breakTies,
  carveTraceback,
  continueTraceback,
  derivationCount,
  derivationResults,
  derivationUses,
  openTraceback,
  TRACEBACK_BYTES,
} from "./traceback";
