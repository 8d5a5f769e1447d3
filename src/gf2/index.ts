export { configure } from "../configure.ts";
export { FlipError } from "../errors.ts";
