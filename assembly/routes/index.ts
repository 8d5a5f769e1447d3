export { eliminationWork, logEnd, openColumns, startElimination, sweepPivots } from "./markowitz/eliminate";
export { gatherListed, replayBackwards, replayForwards, scatterListed } from "./markowitz/log";
export { extendPool, loadLines, openMatrix } from "./markowitz/matrix";
export {
  blockColumns,
  blockEntries,
  blockRows,
  listMarked,
  nextBlock,
  takeBlock,
} from "./markowitz/remainder";
export { compileLanes, continueLanes } from "./peel/lanes";
export { appendUnplanned, planChase } from "./peel/plan";
export { gatherResiduals, scatterValues, substitute } from "./peel/substitute";
export { changeBasis, divideRows } from "./polynomial/diagonal";
export {
  applyPolynomial,
  degreeOf,
  fibonacciRoot,
  reducePolynomial,
  rowToPolynomial,
  taylorShift,
} from "./polynomial/polynomial";
export { chaseRows, multiplyByPower, multiplyUntilOdd } from "./polynomial/rows";
export { chaseStencil, placeFreeButtons, stencilResiduals } from "./stencil/chase";
export { chaseLanes, startLanes } from "./stencil/lanes";
export { listFreeButtons } from "./stencil/plan";
export { recurRows } from "./stencil/recurrence";
export { viewRows } from "./stencil/view";
