export { allowMove, fillDistances, tallyDistances } from "../binary/census";
export { modRelax, modTally } from "../modular/census";
