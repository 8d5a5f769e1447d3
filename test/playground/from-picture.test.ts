import { readFileSync } from "node:fs";
import { PNG } from "pngjs";
import { describe, expect, test } from "vitest";
import { findProgram } from "../support/outside.ts";
import { plainDrawing } from "./drawings.ts";
import { CLIPBOARD, click, isSeen, lights, link, usePlayground, violations, win } from "./page.ts";
import { BOARDS, pathOf } from "./screenshots.ts";

const program = findProgram("chromium");
const pngOf = (...boards) => PNG.sync.write(plainDrawing(boards));
const tells = (page, text) => page.getByRole("dialog").getByText(text).waitFor();

/** Pastes or drops files, which are given as bytes by name. */
const bringAll = (page, way, files) =>
  page.evaluate(
    ([way, files]) => {
      const { DataTransfer, ClipboardEvent, DragEvent, document } = globalThis;
      const transfer = new DataTransfer();
      for (const [name, bytes] of files) {
        const type = name.endsWith(".png") ? "image/png" : "";
        transfer.items.add(new File([Uint8Array.from(bytes)], name, { type }));
      }
      const options = { bubbles: true, cancelable: true, clipboardData: transfer, dataTransfer: transfer };
      document.activeElement.dispatchEvent(new (way === "paste" ? ClipboardEvent : DragEvent)(way, options));
    },
    [way, Object.entries(files).map(([name, bytes]) => [name, [...bytes]])],
  );
const bring = (page, way, bytes) => bringAll(page, way, { "shot.png": bytes });

const audit = async (page) => expect(await violations(page, "dialog")).toEqual([]);

describe.runIf(program)("from a picture", () => {
  const open = usePlayground(program);

  test("a chosen screenshot of Flip is played to a win", async () => {
    const page = await open();
    await click(page, "From a picture…");
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), click(page, "Choose a picture…")]);
    await chooser.setFiles(pathOf("flip-3x3"));
    await tells(page, "Read as 3 rows of 3");
    await tells(page, "in your game?");
    expect(await page.getByRole("button", { name: "Use as" }).count()).toBe(0);
    await audit(page);
    await click(page, "off");
    // The answer leaves the focus on the next step.
    await page.locator("button:focus", { hasText: "Use as board" }).press("Enter");
    expect(await lights(page)).toBe(BOARDS["flip-3x3"].replaceAll("/", ""));
    await win(page);

    // Another game may have the same black and white the other way round.
    await page.getByLabel("Only lit cells can be pressed").check();
    await bring(page, "drop", readFileSync(pathOf("flip-3x3")));
    await tells(page, "in your game?");
    await click(page, "lit");
    await tells(page, "Rule: Cross, only lit cells.");
    await click(page, "Use as board");
    expect(await lights(page)).toBe(BOARDS["flip-3x3"].replace(/./g, (bit) => ({ 0: 1, 1: 0 })[bit] ?? ""));
  });

  test.each([
    ["light", ["Switches and dials", "Paste a board…"]],
    ["dark", ["3D 7×7×3", "Benchmark"]],
  ])("a screenshot of this page, %s, is pasted over %j and won", async (colorScheme, buttons) => {
    const board = "1100_010001000111_0010000";
    const page = await open(link("5x5", board.replaceAll("_", "h")), { colorScheme, ...CLIPBOARD });
    await page.locator(".cell").first().waitFor();
    await page.evaluate(`navigator.clipboard.write([new ClipboardItem({
      "image/png": new Blob([Uint8Array.from(atob("${(await page.screenshot()).toString("base64")}"), (c) => c.charCodeAt(0))], { type: "image/png" }),
    })])`);
    for (const button of buttons) await click(page, button);
    await page.keyboard.press("ControlOrMeta+v");
    await tells(page, "Read as 5 rows of 5");
    // The page's own buttons may line up beside the board.
    if (await page.getByRole("button", { name: "It fits" }).isVisible()) await click(page, "It fits");
    await tells(page, "Rule: Cross. Goal: All off.");
    await click(page, "Use as board");
    expect(await lights(page)).toBe(board);
    await win(page);
    expect(await lights(page)).toBe(board.replaceAll("1", "0"));
  });

  test("on a phone, a bad file is refused, and a reading is mended and made the goal", async () => {
    const page = await open("", { viewport: { width: 375, height: 553 }, colorScheme: "dark" });
    await bring(page, "drop", readFileSync(pathOf("flip-3x3")).subarray(0, 40));
    await tells(page, '"shot.png" is not a picture');
    await bring(page, "paste", pngOf("1001/0210/1100"));
    await tells(page, "There seem to be 3 colours");
    await audit(page);
    // `click` would first scroll the dialog, as a finger does not.
    const answer = await page.getByRole("button", { name: "2", exact: true }).boundingBox();
    await page.mouse.click(answer.x + 9, answer.y + 9);
    await tells(page, "Check the 1 cell marked");
    for (const part of [".summary", ".reading", ".swatches", ".verdict"])
      expect(await isSeen(page, part), part).toBe(true);
    await audit(page);

    const corner = page.getByRole("button", { name: "Bottom right corner" });
    const cell = await page.locator(".read-cell").first().boundingBox();
    await corner.hover();
    const { x, y, width, height } = await corner.boundingBox();
    await page.mouse.down();
    await page.mouse.move(x + width / 2 - cell.width, y + height / 2);
    await page.mouse.up();
    await page.getByRole("dialog").getByLabel("Columns").fill("3");
    await page.keyboard.press("Enter");
    await click(page, "hole");
    await click(page, "Row 1, column 2, off");
    await click(page, "Row 1, column 2, lit");
    await click(page, "Row 1, column 2, hole");
    await page.locator(".swatches select:has(option:nth-child(2):checked)").selectOption("off");
    await click(page, "Use as goal");
    expect(await lights(page, 1)).toBe("0111_0001");
    await win(page);
  });

  test("takes layers from one picture and from the next", async () => {
    const page = await open();
    await bring(page, "paste", pngOf("110/100/000", "100/000/001"));
    await tells(page, "There are 2 such grids");
    await page.getByRole("dialog").getByLabel("Layers").fill("3");
    await page.keyboard.press("Enter");
    await click(page, "Use as board layer 1");
    await click(page, "Use as board layer 2");
    await tells(page, "Layer 2 is in. Bring the next picture");
    await bring(page, "drop", pngOf("000/001/011"));
    await tells(page, "Read as");
    await click(page, "Use as board layer 3");
    expect(await lights(page)).toBe("110100000100000001000001011");
    await win(page);
  });

  test("pictures that are dropped at once are the layers, and a colour means the same in all", async () => {
    const page = await open();
    await bringAll(page, "drop", { "1.png": pngOf("110/100/000"), "2.png": Buffer.from("no picture") });
    await tells(page, '"2.png" is not a picture');
    await bringAll(page, "drop", {
      "layer 10.png": pngOf("111/110/100"),
      "layer 8.png": pngOf("001/011/111"),
      "layer 9.png": pngOf("011/111/110"),
    });
    await tells(page, "layer 8.png: Read as 3 rows of 3");
    await click(page, "Use as board layer 1");
    await tells(page, "layer 9.png");
    await audit(page);
    await click(page, "Use as board layer 2");
    await page.locator(".swatches select:has(option:nth-child(2):checked)").selectOption("off");
    await click(page, "Use as board layer 3");
    expect(await lights(page)).toBe("110100000100000001000001011");
    await win(page);
  });

  test("asks about the grid, the number of colours and their order, and the game is won", async () => {
    const page = await open();
    await bring(page, "drop", pngOf("010/100/011/222"));
    await tells(page, "Does the grid fit the whole board?");
    await audit(page);
    await click(page, "It fits");
    await click(page, "3");
    await tells(page, "Check the 5 cells marked");
    await click(page, "off");
    await tells(page, "Check the 4 cells marked");
    await click(page, "value 2");
    await click(page, "Use as board");
    expect(await lights(page)).toBe("020200022111");
    await win(page);
  });

  test("a dropped text file goes to Paste, whatever its byte-order mark", async () => {
    const page = await open();
    await bringAll(page, "drop", { "board.bin": Buffer.of(1, 0, 2, 0) });
    await tells(page, '"board.bin" is not a picture');
    await bringAll(page, "drop", { "old.txt": Buffer.from("11\n11") });
    await tells(page, "Paste a board");
    await bringAll(page, "drop", { "board.txt": Buffer.from("\ufeff110\r\n100\r\n001\r\n", "utf16le") });
    await expect.poll(() => page.locator("textarea").inputValue()).toBe("110\n100\n001\n");
    await audit(page);
    await click(page, "Use as board");
    expect(await lights(page)).toBe("110100001");
    await win(page);
  });
});
