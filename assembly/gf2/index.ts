export {
  gf2ClearRecords,
  gf2Eliminate,
  gf2IsConsistent,
  gf2Reduce,
  gf2ReducePanel,
  gf2RepeatOn,
} from "./eliminate";
export { gf2Multiply } from "./multiply";
export {
  gf2EchelonOfRuns,
  gf2EliminateRuns,
  gf2MultiplyNarrow,
  gf2MultiplyVector,
  gf2SolveRuns,
  gf2ToRuns,
} from "./packed";
export { gf2LayOut, gf2Pivots, gf2PutRows, gf2TakeRows } from "./strips";
export { gf2Solve } from "./substitute";
