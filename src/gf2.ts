export { FlipError } from "./base/errors.ts";
export { BitMatrix } from "./gf2/matrix.ts";
export { configure } from "./wasm/configure.ts";
