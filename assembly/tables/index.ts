export { fillTable } from "./enumeration";
export { byteTablesBytes, fillByteTables, solveByBytes } from "./lookup";
