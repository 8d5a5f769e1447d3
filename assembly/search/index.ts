export { gatherColumns, mergeColumns } from "./columns";
export { descendByRows, nextCombination, pivotRow } from "./information";
export { crossLines, weighLines } from "./lines";
export { addMagnitudes, collectScores, peakScore, scoreColumns } from "./transform";
