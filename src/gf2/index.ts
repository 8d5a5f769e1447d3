export { configure } from "../configure.ts";
export { FlipError } from "../errors.ts";
export { BitMatrix } from "./matrix.ts";
