export { anneal, restoreOrder } from "./annealing";
export {
  BRANCHING_CUT_LEVELS,
  carveBranching,
  continueBranching,
  costSpacing,
  openBranching,
  startBranching,
} from "./branching";
export {
  carveContraction,
  continueContraction,
  leastCost,
  MAX_NARROW_COST,
  openContraction,
} from "./contraction";
export { carveDepthFirst, continueDepthFirst } from "./depth-first";
export { carveDual, dualBound, fixByPenalties, openDual, rankButtons, sweepDual } from "./dual";
export {
  carveElimination,
  continueElimination,
  openElimination,
  queueVertices,
} from "./elimination-order";
export {
  carveTree,
  chooseCondition,
  clearAxes,
  condition,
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
  graphEdges,
  graphVertices,
  growWindow,
  holdButton,
  indifferentButtons,
  isFreeButton,
  listTile,
  propagate,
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
} from "./traceback";
