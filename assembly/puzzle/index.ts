export { allowMove, fillDistances, tallyDistances } from "./census";
export { addLines, chaseByHand, flipLists, flipStencil, sumLines } from "./flip";
export { filterLists, invertLists, listLines, listStencil } from "./lists";
export { fillSubsets, solveByVectors, solveByWords } from "./lookup";
export { appendUnplanned, planChase } from "./plan";
export { applyPolynomial, degreeOf, reducePolynomial, rowToPolynomial } from "./polynomial";
export { chaseRows, turnUntilOdd } from "./rows";
export { addRun } from "./runs";
export {
  closeLanes,
  gatherLanes,
  gatherShortfalls,
  openLanes,
  scatterValues,
  sweepLanes,
  sweepValues,
} from "./sweep";
export { fillTable, solveByTable } from "./table";
export { turnBoard } from "./turn";
