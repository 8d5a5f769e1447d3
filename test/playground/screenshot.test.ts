import { readFileSync } from "node:fs";
import jpeg from "jpeg-js";
import { PNG } from "pngjs";
import { describe, expect, test } from "vitest";
import { startGame } from "../../src/playground/model/game.ts";
import { PRESETS } from "../../src/playground/model/presets.ts";
import { openSession } from "../../src/playground/model/session.ts";
import {
  confirm,
  doubts,
  onNextGrid,
  question,
  startDraft,
  taken,
  valuesOf,
  withCellStepped,
  withColorCount,
  withFrame,
  withSwatch,
} from "../../src/playground/screenshot/draft.ts";
import { checkPicture } from "../../src/playground/screenshot/file.ts";
import { rectangle, withCorner } from "../../src/playground/screenshot/frame.ts";
import { hasShared, readShared, sharedPath } from "../support/outside.ts";
import { canvas, drawing, KINDS, plainDrawing } from "./drawings.ts";
import { answered } from "./player.ts";
import { BOARDS, screenshot } from "./screenshots.ts";

const text = (values, columns) =>
  values.map((value, i) => `${i > 0 && i % columns === 0 ? "/" : ""}${value ?? "_"}`).join("");
const read = (draft) => text(valuesOf(draft), draft.frame.columns);
const start = (pixels) => startDraft(pixels, { colors: 2 });
const draftOf = (board, fills, hints = { colors: 2 }) => startDraft(plainDrawing([board], fills), hints);
const swatchOf = (draft, value) => draft.swatches.find((swatch) => swatch.value === value);
const [DARK, YELLOW] = [
  [60, 60, 80],
  [255, 200, 60],
];

function truthOf(board) {
  const rows = board.split("/");
  const values = [...rows.join("")].map((symbol) => (symbol === "_" ? null : Number(symbol)));
  return { rows: rows.length, columns: rows[0].length, values, colors: Math.max(...values) + 1 };
}

describe.runIf(hasShared("screenshots"))("pictures from outside", () => {
  test.each([
    ["uneven-light.png", []],
    ["gradient-tiles.png", ["colors"]],
    ["slanted.jpg", []],
    ["discs-and-holes.png", ["frame"]],
    ["hatched-hints.png", ["frame", "value"]],
  ])("%s is read in two colours, with the questions %j", (file, questions) => {
    const { pictures } = readShared("screenshots/boards.json");
    const { board, eitherColourMayBeLit } = pictures.find((picture) => picture.file === file);
    const bytes = readFileSync(sharedPath(`screenshots/${file}`));
    const first = start(file.endsWith(".jpg") ? jpeg.decode(bytes) : PNG.sync.read(bytes));
    if (!eitherColourMayBeLit) expect(read(first)).toBe(board);
    const { draft, asked } = answered(first, truthOf(board));
    expect([read(draft), asked, doubts(draft)]).toEqual([board, questions, []]);
  });
});

describe("the reader", () => {
  test.each(Object.entries(BOARDS))("reads the screenshot %s with no correction", (name, board) => {
    const { draft, asked } = answered(start(screenshot(name)), truthOf(board));
    expect([read(draft), doubts(draft)]).toEqual([board, []]);
    // Flip is black and white, so only the player can say which is lit.
    if (name.startsWith("flip")) expect(asked).toEqual(["value"]);
    if (["page-light", "page-dark"].includes(name)) expect(asked).toEqual([]);
  });

  // FLIPSOLVE_DRAWINGS=100 gives the figures in docs/playground.md. The reader was never tuned on these seeds.
  const count = Number(process.env.FLIPSOLVE_DRAWINGS ?? 10);
  test.each(Object.keys(KINDS))(
    "reads drawings with %s right, or questions them",
    { timeout: 3000 * count },
    (kind) => {
      const outcomes = { right: [], questioned: [], wrong: [] };
      let unasked = 0;
      const first = 700_000 + 10_000 * Object.keys(KINDS).indexOf(kind);
      for (let seed = first; seed < first + count; seed++) {
        const { pixels, frame, values, style } = KINDS[kind](seed);
        const { outcome, asked } = answered(start(pixels), { ...frame, values, colors: style.colors });
        outcomes[outcome].push(seed);
        if (outcome === "right" && asked.length === 0) unasked++;
      }
      if (process.env.FLIPSOLVE_DRAWINGS)
        console.log(kind, { ...outcomes, right: outcomes.right.length, unasked });
      expect(outcomes.wrong).toEqual([]);
      expect(outcomes.right.length).toBeGreaterThanOrEqual(0.9 * count);
      // Questions are no way round reading. Only a gradient nearly always looks like more colours.
      if (kind !== "a gradient") expect(unasked).toBeGreaterThanOrEqual(0.2 * count);
    },
  );

  test.each([1, 2, 3, 4, 5, 6])("reads drawing %i from corners that are set roughly", (seed) => {
    const { pixels, roughFrame, values, style } = drawing(seed);
    const draft = withFrame(start(pixels), roughFrame);
    expect(answered(draft, { ...roughFrame, values, colors: style.colors }).outcome).toBe("right");
  });

  test("reads a board in perspective from its four corners", () => {
    const board = "10010/01101/11000/00111/10101";
    const flat = plainDrawing([board]);
    const { pixels } = canvas(240, 240, [15, 15, 20]);
    const seen = (x, y) => [x, y].map((at) => at / (1 + x / 400 + y / 900));
    for (let pixel = 0; pixel < 240 * 240; pixel++) {
      const [x, y] = seen(pixel % 240, Math.floor(pixel / 240)).map(Math.floor);
      pixels.data.set(flat.data.subarray(4 * pixel, 4 * pixel + 4), 4 * (240 * y + x));
    }
    const corners = rectangle(45, 45, 195, 195).map(([x, y]) => seen(x, y));
    expect(read(withFrame(start(pixels), { corners, rows: 5, columns: 5 }))).toBe(board);
  });

  test("questions a grid that lacks a column, whose cells a scratch has cut in two", () => {
    const { pixels, box } = canvas(280, 200, [15, 15, 20]);
    for (const [cell, symbol] of [..."100101111101"].entries())
      box(60 + 50 * (cell % 4), 50 + 50 * Math.floor(cell / 4), 40, 40, [DARK, YELLOW][symbol]);
    box(210, 100, 5, 140, [0, 0, 0]);
    const draft = start(pixels);
    expect([read(draft), question(draft)]).toEqual(["100/011/110", "frame"]);
  });

  test.each(["10_10/01_01/11_10/00_01", "101/010/___/110/011", "1_011/0_101/1_110"])(
    "questions a part of %s, which a line of holes cuts off from the rest",
    (board) => expect(question(draftOf(board))).toBe("frame"),
  );

  test("questions a grid that takes in a row of buttons, or has every other row of a staggered board", () => {
    const buttons = draftOf("1001/0110/1100/xxxx", { 0: DARK, 1: YELLOW, x: [140, 110, 240] });
    expect(question(buttons)).toBe("frame");
    const { pixels, box } = canvas(280, 260, [15, 15, 20]);
    for (const [cell, symbol] of [..."10010111110100101101"].entries()) {
      const row = Math.floor(cell / 4);
      box(60 + 44 * (cell % 4) + 22 * (row % 2), 50 + 38 * row, 36, 36, [DARK, YELLOW][symbol], {
        radius: 18,
      });
    }
    expect(question(start(pixels))).toBe("frame");
  });

  test("reads lamps by their bulbs, though their rims tell a hole more clearly", () => {
    const { pixels, box } = canvas(200, 200, [235, 235, 240]);
    for (const [cell, symbol] of [..."01_101001"].entries()) {
      if (symbol === "_") continue;
      const [x, y] = [60 + 40 * (cell % 3), 60 + 40 * Math.floor(cell / 3)];
      box(x, y, 37, 37, [40, 40, 40]);
      box(
        x,
        y,
        22,
        22,
        [
          [150 + 2 * cell, 150, 150],
          [150, 60, 220],
        ][symbol],
        { radius: 11 },
      );
    }
    expect(read(start(pixels))).toBe("01_/101/001");
  });

  test("reads cells around solid marks that hide their faces", () => {
    const { pixels, box } = canvas(240, 240, [255, 255, 255]);
    for (const [cell, symbol] of [..."1001011011000101"].entries()) {
      const [x, y] = [60 + 40 * (cell % 4), 60 + 40 * Math.floor(cell / 4)];
      box(x, y, 36, 36, [DARK, YELLOW][symbol]);
      if (cell % 3 === 0) box(x, y, 23, 23, [0, 90, 255]);
    }
    expect(answered(start(pixels), truthOf("1001/0110/1100/0101")).outcome).toBe("right");
  });

  test.each([1, 3, 200])("finds no grid in a blank picture %i pixels wide", (side) => {
    const draft = start(canvas(side, side, [9, 9, 9]).pixels);
    expect([draft.grids, question(draft)]).toEqual([[], "frame"]);
  });

  test("asks about a cell between two colours, and about a board of one colour", () => {
    const between = withColorCount(
      draftOf("1010/0x01/1100/0011", { 0: DARK, 1: YELLOW, x: [180, 150, 70] }),
      2,
    );
    expect([doubts(between), doubts(withCellStepped(between, 5))]).toEqual([[5], []]);
    const plain = draftOf("111/111/111");
    expect([doubts(plain).length, doubts(withSwatch(plain, question(plain), 0))]).toEqual([9, []]);
  });

  test("reads the puzzle's number of colours, and asks where the picture has more or fewer", () => {
    const more = draftOf("102/021/210");
    expect([read(more), question(more)]).toEqual(["101/011/110", "colors"]);
    expect(question(withColorCount(more, 2))).toBeUndefined();
    expect(question(draftOf("100/011/110", undefined, { colors: 3 }))).toBe("colors");
  });

  test.each(["102/021/210", "201/012/120", "012/120/201"])(
    "asks the order of three colours, as in %s",
    (board) => {
      const pixels = plainDrawing([board.replaceAll(/\d/g, (value) => (Number(value) + 1) % 3)]);
      const { draft, asked } = answered(startDraft(pixels, { colors: 3 }), truthOf(board));
      expect([read(draft), asked]).toEqual([board, ["value", "value"]]);
    },
  );

  test("doubts an empty outline beside a dull colour, until the player says what it is", () => {
    const { pixels, box } = canvas(200, 200, [15, 15, 20]);
    for (const [cell, symbol] of [..."1_0011_10"].entries()) {
      const [x, y] = [60 + 40 * (cell % 3), 60 + 40 * Math.floor(cell / 3)];
      box(x, y, 34, 34, [140, 140, 140]);
      box(x, y, 30, 30, { 0: DARK, 1: YELLOW, _: [15, 15, 20] }[symbol]);
    }
    const draft = start(pixels);
    expect([read(draft), doubts(draft)]).toEqual(["1_0/011/_10", [1, 6]]);
    expect(question(withSwatch(draft, question(draft), null))).toBeUndefined();
    expect(read(answered(draft, truthOf("201/122/021")).draft)).toBe("201/122/021");
  });
});

describe("mending a reading", () => {
  test("another off colour swaps the values, and outlasts a move of the corners", () => {
    let draft = withCellStepped(draftOf("100/011/110"), 1);
    expect(read(draft)).toBe("110/011/110");
    draft = withSwatch(draft, swatchOf(draft, 1), 0);
    expect(read(draft)).toBe("001/100/001");
    expect(read(withFrame(draft, withCorner(draft.frame, 0, [43, 47], false)))).toBe("001/100/001");
  });

  test("a colour that is called a hole is no longer counted", () => {
    const draft = draftOf("102/021/210");
    const green = draft.swatches[draft.cells[2].swatch];
    const holed = withSwatch(draft, green, null);
    expect([read(holed), question(holed)]).toEqual(["10_/0_1/_10", undefined]);
  });

  test("the number of colours tells faint ones apart", () => {
    const draft = draftOf("102/021/210", { 0: DARK, 1: YELLOW, 2: [255, 220, 60] });
    expect([read(draft), read(withColorCount(draft, 3))]).toEqual(["101/011/110", "102/021/210"]);
  });

  test("a corner takes its sides along unless the frame is slanted, and cannot fold it", () => {
    const frame = { corners: rectangle(0, 0, 10, 10), rows: 2, columns: 2 };
    expect(withCorner(frame, 1, [12, 3], false).corners).toEqual(rectangle(0, 3, 12, 10));
    expect(withCorner(frame, 1, [12, 3], true).corners).toEqual(frame.corners.with(1, [12, 3]));
    expect(withCorner(frame, 0, [11, 0], false)).toBe(frame);
    expect(withCorner(frame, 0, [11, 11], false)).toBe(frame);
    expect(withCorner(frame, 0, [8, 8], true)).toBe(frame);
  });

  test("the last board's colours settle nothing in the next, but cast doubt where they differ", () => {
    const first = draftOf("100/011/110");
    const after = ({ swatches }) => draftOf("110/011/010", undefined, { colors: 2, last: swatches });
    expect(question(after(first))).toBeUndefined();
    const doubted = after(withSwatch(first, swatchOf(first, 1), 0));
    expect(question(withColorCount(doubted, 2))).toMatchObject({ isGuess: true });
    const { draft, asked } = answered(doubted, truthOf("001/100/101"));
    expect([read(draft), asked]).toEqual(["001/100/101", ["value"]]);
  });
});

describe("confirming", () => {
  const opened = openSession(startGame(PRESETS[0].setup));
  const flat = { layer: 0, layers: 1 };

  test("sets the board with its holes and colours, or the goal", () => {
    const { game } = confirm(answered(draftOf("_021/1202/0110"), truthOf("_021/1202/0110")).draft, {
      ...flat,
      place: "start",
    })(opened);
    expect([text(game.board.values(), 4), game.setup.colors]).toEqual(["_021/1202/0110", 3]);
    const next = confirm(draftOf("100/011/110"), { ...flat, place: "goal" })(opened);
    expect(text(next.game.setup.goal.values(), 3)).toBe("100/011/110");
    expect(next.problem).toMatch(/resized from 5×5 to 3×3/);
  });

  test("a colour has one meaning in all layers, even if that is changed at the last", () => {
    const top = withCellStepped(draftOf("100/011/110"), 1);
    const session = confirm(top, { place: "start", layer: 0, layers: 2 })(opened);
    const { hints, earlier } = taken(top, 0);
    const bottom = startDraft(plainDrawing(["111/111/111"]), hints, earlier);
    expect([read(bottom), question(bottom)]).toEqual(["111/111/111", undefined]);
    const swapped = withSwatch(bottom, swatchOf(bottom, 1), 0);
    const { game } = confirm(swapped, { place: "start", layer: 1, layers: 2 })(session);
    expect(text(game.board.values(), 3)).toBe("001/100/001/000/000/000");
    // A colour that a later layer brings is asked about, even where the number of colours is given.
    const other = withColorCount(startDraft(plainDrawing(["020/202/000"]), hints, earlier), 2);
    expect(doubts(other)).toEqual([1, 3, 5]);
  });

  test.each(["start", "goal"])(
    "builds the %s from layers side by side, and refuses one of another size",
    (place) => {
      const layers = ["100/011/110", "000/000/000", "111/010/001"];
      let [draft, session] = [start(plainDrawing(layers)), opened];
      for (const layer of layers.keys()) {
        session = confirm(draft, { place, layer, layers: 3 })(session);
        draft = onNextGrid(taken(draft, layer));
      }
      const built = session.game.setup[place];
      expect([built.shape, text(built.values(), 3)]).toEqual([[3, 3, 3], layers.join("/")]);
      expect(() => confirm(draftOf("1001/0110"), { place, layer: 1, layers: 3 })(session)).toThrow(
        "this layer is 2×4, but the others are 3×3",
      );
    },
  );
});

test("refuses a file that is no picture, or is huge, before it is unpacked", async () => {
  const png = PNG.sync.write(canvas(4, 4, [0, 0, 0]).pixels);
  const check = (content) => checkPicture(new File([content], "shot.png"));
  await expect(check(png)).resolves.toBeUndefined();
  for (const content of ["", "0101", png.subarray(0, 12), '<svg width="9" height="9"></svg>']) {
    await expect(check(content)).rejects.toThrow('"shot.png" is not a picture');
  }
  await expect(check(new Uint8Array(30_000_001))).rejects.toThrow("31 MB, but the page takes up to 30 MB");
  for (const offset of [16, 20]) png.writeUInt32BE(30_000, offset);
  await expect(check(png)).rejects.toThrow("30000×30000 pixels");
});
