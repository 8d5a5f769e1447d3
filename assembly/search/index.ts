export { COLUMN_BYTES, gatherColumns, mergeColumns, sumMagnitudes, writeChoice } from "./binary/columns";
export {
  clearPivots,
  firstSharedBit,
  hashWithout,
  insertRow,
  leadingBit,
  PIVOT_SLOT_BYTES,
} from "./binary/echelon";
export {
  imageOfCoset,
  isLowestCoset,
  mapButtons,
  mapCosets,
  permuteBits,
  sortByParity,
} from "./binary/geometry";
export { nextCombination, pivotOnRanked, pivotRow } from "./binary/information-sets";
export {
  chooseFlips,
  costToMend,
  crossLines,
  flipHeavyLines,
  gatherLineColumns,
  guessFlips,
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
  carveLeaves,
  carveLevels,
  digitAt,
  openTree,
  searchTree,
  TREE_FINISHED,
  TREE_FOUND,
} from "./modular/branch-and-bound";
export { continueHowell, HOWELL_BYTES, howellRows, openHowell, orderColumns } from "./modular/howell";
export { boundClasses, carveClasses, classifyColumns } from "./modular/parallel-columns";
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
