export { modRelax, modTally } from "./census";
export { modBackward, modDecompose, modForward } from "./lu";
export { modAdd } from "./rows";
export { modShortest } from "./small";
export { modWalk } from "./walk";
