export { LU_PIVOT_BYTES, luBackward, luDecompose, luNegateColumn, luPermute, luSolve } from "./lu";
export { modAdd } from "./rows";
export { fillSmallTable, smallTableBytes, smallTableRoom, solveSmall } from "./small";
