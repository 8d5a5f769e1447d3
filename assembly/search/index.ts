export { COLUMN_BYTES, gatherColumns, mergeColumns, sumMagnitudes } from "./binary/columns";
export {
  clearPivots,
  firstSharedBit,
  hashWithout,
  insertRow,
  leadingBit,
  PIVOT_SLOT_BYTES,
} from "./binary/echelon";
export { mapButtons, permuteBits, sortByParity } from "./binary/geometry";
export { nextCombination, pivotOnRanked, pivotRow, rankButtons } from "./binary/information-sets";
export {
  costToMend,
  crossLines,
  flipHeavyLines,
  gatherLineColumns,
  mendParity,
  weighLines,
} from "./binary/lines";
export { addToShortlist, openShortlist, shortlistBytes, sortShortlist } from "./binary/shortlist";
export { continueTrellis, stateOf, traceTrellis } from "./binary/trellis";
export { collectScores, scoreBlocks } from "./binary/walsh-hadamard";
export { linkRows, listWords, rootOf, touchUnits } from "./components";
export { linkLights, markGraphs } from "./matching/graph-part";
export {
  addEdges,
  carveJoin,
  continueJoin,
  givePaths,
  joinBound,
  joinWork,
} from "./matching/t-join";
export {
  boundLevel,
  digitAt,
  openTree,
  searchTree,
  TREE_FINISHED,
  TREE_FOUND,
  treeBytes,
} from "./modular/branch-and-bound";
export { continueHowell, gcd, HOWELL_BYTES, howellRows, openHowell, orderColumns } from "./modular/howell";
export { boundClasses, classifyColumns, PARALLEL_COLUMN_BYTES } from "./modular/parallel-columns";
export { costOfVector } from "./objective";
export * from "./sparse/index";
export {
  addBestMultiple,
  addVector,
  clearWhere,
  compareVectors,
  copyVector,
  gatherUnits,
  hammingDistance,
  scatterUnits,
  weighVector,
} from "./vectors";
