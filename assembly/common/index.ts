export { addEntries, placeEntry } from "./runs";
export { gf2Transpose, transposeBoard } from "./transpose";
