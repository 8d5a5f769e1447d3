export { modRelax, modTally } from "./census";
export {
  modBackward,
  modDecompose,
  modForward,
  modNegateColumn,
  modPermute,
  modPivotPower,
  modRecordBytes,
} from "./lu";
export { extendPatterns, patternTableBytes } from "./patterns";
export { modAdd } from "./rows";
export { fillSmallTable, smallTableBytes, smallTableRoom, solveSmall } from "./small";
