export { modBackward, modDecompose, modForward } from "./lu";
export { modAdd } from "./rows";
