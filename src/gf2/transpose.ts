export { transposeBits } from "../wasm/dense.ts";
