export { uniteLastWords } from "./batch";
export { fillTable, retargetTable, solveByTable } from "./enumeration";
export { byteTablesBytes, fillByteTables, recordWords, solveByBytes } from "./lookup";
export { fillPlaneTables, planeTablesBytes, solveByPlanes } from "./planes";
