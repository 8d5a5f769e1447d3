export { retargetTable, solveByTable } from "../batches/enumeration";
export { fillPlaneTables, planeTablesBytes, solveByPlanes } from "../batches/planes";
export { compileProgram, programRoom, slotBytes } from "../batches/program";
export { fillAnswers, fillKeyTables, reachableBytes, solveByKeys } from "../batches/reachable";
export { solveBySlices } from "../batches/sliced";
export { addTarget, keepShorter, uniteLastWords } from "../batches/words";
