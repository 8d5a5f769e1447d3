export { FlipError } from "./base/errors.ts";
export { Game, type GameOptions } from "./game/game.ts";
export { configure } from "./wasm/configure.ts";
