import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Board } from "../../src/index.ts";
import { press, startGame } from "../../src/playground/model/game.ts";
import { readLink, writeLink } from "../../src/playground/model/link.ts";
import { PRESETS } from "../../src/playground/model/presets.ts";

const fixtures = ["playground-links", "playground-links-2", "playground-links-3"].flatMap((name) =>
  JSON.parse(readFileSync(new URL(`../fixtures/${name}.json`, import.meta.url), "utf8")),
);
const plain = (value) => JSON.parse(JSON.stringify(value));

test.each(fixtures)("the stored link $link opens as it always has", ({ link, ...expected }) => {
  const { board, moves, par, setup } = readLink(link);
  const { start, ...rest } = setup;
  expect(plain({ board, moves, par, ...rest })).toEqual(expected);
  expect(writeLink(readLink(link))).toBe(link);
});

test("any board comes back from its link", () => {
  const shapes = fc.array(fc.integer({ min: 1, max: 6 }), { minLength: 2, maxLength: 3 });
  const runs = fc.array(fc.tuple(fc.option(fc.nat(254)), fc.integer({ min: 1, max: 20 })), { minLength: 1 });
  fc.assert(
    fc.property(shapes, fc.constantFrom(2, 3, 11, 255), runs, (shape, colors, drawn) => {
      const cycle = drawn.flatMap(([value, length]) => Array(length).fill(value && value % colors));
      const values = Array.from({ length: shape.reduce((a, b) => a * b) }, (_, i) => cycle[i % cycle.length]);
      const start = Board.from(values, { shape });
      const setup = { start, rule: "cross", wrap: false, colors, goal: start };
      expect(plain(readLink(writeLink(startGame(setup))).setup)).toEqual(plain(setup));
    }),
  );
});

test("a link keeps the score, however often a cell was pressed", () => {
  const cells = fc.array(fc.tuple(fc.nat(1), fc.nat(1)));
  fc.assert(
    fc.property(fc.constantFrom(2, 3), cells, (colors, pressed) => {
      const game = pressed.reduce((game, cell) => press(game, cell), {
        ...startGame({ ...PRESETS[0].setup, colors }),
        par: 7,
      });
      expect(readLink(writeLink(game))).toMatchObject({ moves: pressed.length, par: 7 });
    }),
  );
});

test("a million lit cells make a short link", () => {
  const { setup } = PRESETS.find(({ name }) => name === "A million lights");
  expect(writeLink(startGame(setup))).toBe("v=1&size=1000x1000&rule=cross&goal=off&board=r1000000x1");
});

test("a link that was cut short says so, and is never read as another puzzle", () => {
  for (const { link } of fixtures) {
    for (let length = 1; length < link.length; length++)
      expect(() => readLink(link.slice(0, length))).toThrow(/cut short/);
  }
});

test("a link opens whatever a sentence or an encoder has done to it", () => {
  const encode = encodeURIComponent;
  for (const { link } of fixtures) {
    const endings = [
      ".",
      ")",
      ").",
      ",",
      "%29",
      "%22%3E",
      "。",
      "%E3%80%82",
      "%20",
      "&utm_source=a.b&utm_medium=c",
      "?utm_source=a&b=c",
      ".&fbclid=1",
    ].map((end) => link + end);
    const encoded = [encode(link), encode(encode(link)), encode(`${link}).`), link.replaceAll("&", "&amp;")];
    for (const fragment of [...endings, ...encoded]) expect(writeLink(readLink(fragment))).toBe(link);
  }
});

test("every preset comes back from its link", () => {
  for (const { setup } of PRESETS.filter(({ name }) => name !== "A million lights"))
    expect(plain(readLink(writeLink(startGame(setup))).setup)).toEqual(plain(setup));
});

test.each([
  ["v=2", "v=1", /“turns”/],
  ["size=1x2", "size=2x1", /“size”/],
  ["turns=1.0_1.1", "turns=1.0_1", /“turns”/],
  ["turns=1.0_1.1", "turns=1._1.1", /“turns”/],
  ["goal=off", "goal=off&costs=1", /“costs”/],
  ["goal=off", "goal=off&costs=1.-1", /“costs”/],
  ["goal=off", "goal=off&locked=1", /“locked”/],
  ["goal=off", "goal=off&locked=10&pressed=10", /locked/],
  ["goal=off", "goal=off&names=a+a", /2 different names/],
  ["goal=off", "goal=off&wrap=1", /“wrap”/],
  ["goal=off", "goal=off&stops=1", /“field” is “stops”/],
  ["v=2", "v=3&states=2", /“states”/],
  ["v=2", "v=3&stops=1&pressed=10", /“pressed”/],
  ["v=2", "v=3&now=10", /“now”/],
  ["v=2", "v=3&onlylit=1", /not cells/],
  ["v=2", "v=3&colors=3&states=2.3&now=20", /found 2 in the board, but expected 0 to 1/],
  ["rule=switches", "rule=hex", /“turns” .* none with this rule/],
  ["rule=switches&turns=1.0_1.1", "rule=cube", /six square faces/],
  ["rule=switches&turns=1.0_1.1", "rule=own&reach=0_2", /“reach”/],
])("a link of version 2 with %s turned into %s says what is wrong", (part, replacement, message) => {
  const link = "v=2&size=1x2&rule=switches&turns=1.0_1.1&goal=off&board=01";
  expect(() => readLink(link.replace(part, replacement))).toThrow(message);
});

test.each([
  ["v=1", "v=4", /newer flipsolve/],
  ["size=2x2", "size=0x2", /“size” is “0x2”/],
  ["size=2x2", "size=99999x99999", /more than this page draws/],
  ["rule=cross", "rule=constructor", /“rule” is “constructor”/],
  ["rule=cross", "rule=at3.0", /“rule”/],
  ["rule=cross", "rule=at0.0.0", /“rule”/],
  ["rule=cross", "rule=cross&rule=king", /once each/],
  ["rule=cross", "rule=cross&colours=3", /“colours”/],
  ["rule=cross", "rule=cross&colors=256", /2 to 255/],
  ["rule=cross", "rule=cross&wrap=yes", /0 or 1/],
  ["goal=off&", "", /“goal” is missing/],
  ["goal=off", "goal=of", /“of”, but expected off, on, uniform or 4 cells/],
  ["goal=off", "goal=off&pressed=1110&moves=1", /“moves” is “1”, but expected the 3 of/],
  ["goal=off", "goal=off&moves=3", /multiple of 2/],
  ["goal=off", "goal=off&par=-1", /“par”/],
  ["board=0110", "board=0120", /4 cells with values below 2/],
  ["board=0110", "board=r99999999999x1", /4 cells/],
  ["board=0110", "board=0110z", /4 cells/],
])("a link with %s turned into %s says what is wrong", (part, replacement, message) => {
  expect(() => readLink("v=1&size=2x2&rule=cross&goal=off&board=0110".replace(part, replacement))).toThrow(
    message,
  );
});
