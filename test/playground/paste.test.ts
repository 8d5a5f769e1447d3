import { expect, test } from "vitest";
import { startGame } from "../../src/playground/model/game.ts";
import { linkIn, paste } from "../../src/playground/model/paste.ts";
import { PRESETS } from "../../src/playground/model/presets.ts";
import { openSession } from "../../src/playground/model/session.ts";

function pasted(text, { place = "start", preset = "Lights Out", ...fields } = {}) {
  const session = openSession(startGame(PRESETS.find(({ name }) => name === preset).setup));
  return paste(place, { text, size: "", on: "", colors: 2, ...fields })(session);
}

test("a pasted board brings its own size", () => {
  expect(pasted("101").game.board.toArray()).toEqual([[1, 0, 1]]);
  expect(pasted("OXXO", { size: "2 × 2", on: "X" }).game.board.values()).toEqual([0, 1, 1, 0]);
  expect(() => pasted("OX\nXO")).toThrow(/line 1, column 1: .* with the Lit symbol field/);
  expect(() => pasted("1001", { size: "big" })).toThrow(/such as 5x5/);
});

test("only the Colours field changes the colours", () => {
  const text = "1 0 1\n0 1 7\n1 1 1";
  expect(() => pasted(text)).toThrow(/line 2, column 5: found 7.* the Colours field to 8/);
  const { board, setup } = pasted(text, { colors: 9 }).game;
  expect([board.get([1, 2]), setup.colors]).toEqual([7, 9]);
});

test("a paste says so when the board or goal that stays is refitted", () => {
  const square = "00000/00000/00000/00000/11111";
  expect(pasted("10/01", { place: "goal" }).problem).toMatch(/board was resized from 5×5 to 2×2/);
  expect(pasted("10/01", { preset: "Reach a pattern" }).problem).toMatch(/goal was resized from 7×7 to 2×2/);
  expect(pasted(square, { place: "goal", preset: "Three colours" }).problem).toMatch(/to 2 colours/);
  expect(pasted(square, { place: "goal" }).problem).toBeUndefined();
  expect(pasted("10/01").problem).toBeUndefined();
});

test("a pasted link is opened, and a board of # is not taken for one", () => {
  const fragment = "v=1&size=1x2&rule=king&goal=on&board=10";
  for (const text of [fragment, `#${fragment}`, ` https://example.org/play/#${fragment}\n`])
    expect(pasted(text).game.setup).toMatchObject({ rule: "king", goal: "on" });
  expect(() => pasted("#v=1&size=0")).toThrow(/link cannot be opened/);
  expect(linkIn("#.#/.#.")).toBeUndefined();
});
