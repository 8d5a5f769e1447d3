export { reducedEchelon } from "../wasm/dense.ts";
