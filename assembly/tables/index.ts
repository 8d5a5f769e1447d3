export * from "../parts/batches";
export { continueTrellis, stateOf, traceTrellis } from "../search/binary/trellis";
export { fillTable } from "./enumeration";
export { byteTablesBytes, fillByteTables, solveByBytes } from "./lookup";
