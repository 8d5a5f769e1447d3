export { FlipError, type FlipErrorCode } from "./base/errors.ts";
export type { Cell, Rule, Shape } from "./board/types.ts";
export { Game, type GameOptions } from "./game/game.ts";
export { configure } from "./wasm/configure.ts";
