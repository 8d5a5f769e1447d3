export { type Configuration, configure } from "./configure.ts";
export { FlipError, type FlipErrorCode } from "./errors.ts";
