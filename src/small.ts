export { FlipError } from "./base/errors.ts";
export { Game } from "./game/game.ts";
export { configure } from "./wasm/configure.ts";
