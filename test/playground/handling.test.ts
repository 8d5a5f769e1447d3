// What the page does with real clicks, drags, keys, reloads and small screens.
import { describe, expect, test } from "vitest";
import { findProgram } from "../support/outside.ts";
import { CLIPBOARD, cell, click, isSeen, lights, link, noise, says, usePlayground } from "./page.ts";

const program = findProgram("chromium");

async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to);
  await page.mouse.up();
}

describe.runIf(program)("handling the playground", () => {
  const open = usePlayground(program);

  test("a double click does one thing, unless it presses a cell twice", async () => {
    const page = await open(link("1x3", "110", "colors=3&rule=cross&goal=off"));
    await cell(page, 0, 0).dblclick();
    await says(page, "Solved in 2 moves");
    await click(page, "Undo");
    await cell(page, 0, 0).dblclick();
    await says(page, "Solved in 2 moves");

    await click(page, "Paste a board…");
    await page.locator("textarea").fill("01000\n".repeat(5));
    await page.getByRole("button", { name: "Use as board" }).dblclick();
    expect(await lights(page)).toBe("01000".repeat(5));
    await page.getByRole("button", { name: "New level" }).dblclick();
    await says(page, "It can be done in");

    await page.evaluate((hash) => location.assign(hash), link("100x100", "r10000x1"));
    await page.getByRole("application").dblclick();
    await page.getByText(/^row 5\d, column 5\d, lit/).waitFor();
    expect(await page.getByRole("status").innerText()).not.toContain("so far");
  });

  test("a quick second click counts on a neighbour, and never wipes a switch", async () => {
    const page = await open(link("1x3", "001", "rule=at0.0&goal=off"));
    for (const clickCount of [1, 2]) {
      await page.mouse.move(...(await middleOf(cell(page, 0, clickCount - 1))));
      await page.mouse.down({ clickCount });
      await page.mouse.up({ clickCount });
    }
    expect(await lights(page)).toBe("111");

    await click(page, "Switches and dials");
    await page.locator(".trial summary").click();
    await page.getByLabel("After, dial 2").press("n");
    await page.getByRole("button", { name: "Set switch" }).dblclick();
    expect((await page.locator(".switches small").allTextContents()).slice(0, 2)).toEqual([
      "turns 2 (+2)",
      "turns 1, 2, 3",
    ]);
  });

  test("a held finger shows what a cell flips, and quick taps on neighbours all count", async () => {
    const own = "#v=2&size=1x3&rule=own&reach=0.2_1_2&goal=on&board=000";
    const page = await open(own, { viewport: { width: 375, height: 553 }, hasTouch: true, isMobile: true });
    const screen = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    const [[left, y], [right]] = [await middleOf(cell(page, 0, 0)), await middleOf(cell(page, 0, 1))];
    await touch("touchStart", { x: left, y });
    await page.locator('.reached[data-cell="0,2"]').waitFor();
    await touch("touchCancel");
    await page.locator(".reached").first().waitFor({ state: "detached" });
    expect(await lights(page)).toBe("000");
    for (const aside of [-5, 5]) await page.touchscreen.tap((left + right) / 2 + aside, y);
    await says(page, "Solved in 2 moves");
  });

  test("a drag paints in Edit and Holes, on buttons and on the canvas", async () => {
    const page = await open(link("2x4", "01000000"));
    await page.getByLabel("Edit", { exact: true }).click();
    await drag(page, await middleOf(cell(page, 0, 0)), await middleOf(cell(page, 0, 3)));
    await page.getByLabel("Holes").click();
    await drag(page, await middleOf(cell(page, 1, 3)), await middleOf(cell(page, 1, 1)));
    await page.mouse.move(...(await middleOf(cell(page, 1, 0))));
    expect(await lights(page)).toBe("11110___");

    await page.evaluate((hash) => location.assign(hash), link("1x21", "r21x0"));
    await page.getByRole("application").waitFor();
    await page.getByLabel("Edit", { exact: true }).click();
    const { x, y, width, height } = await page.getByRole("application").boundingBox();
    await drag(page, [x + 5, y + height / 2], [x + width / 2, y + height / 2]);
    await page.waitForURL((url) => url.hash === link("1x21", "r11x1r10x0"));
  });

  test("a reload keeps the last press, the difficulty, and a game too large for a link", async () => {
    const page = await open(link("2x3", "100000"));
    await page.getByLabel("Difficulty").selectOption("hard");
    for (const tool of ["Edit", "Play"]) await page.getByLabel(tool, { exact: true }).click();
    await page.evaluate("document.querySelector('.cell').click(), setTimeout(() => location.reload())");
    await page.waitForEvent("load");
    expect([await lights(page), await page.getByLabel("Difficulty").inputValue()]).toEqual([
      "010100",
      "hard",
    ]);
    await page.getByLabel("Edit", { exact: true }).click();
    await page.reload();
    await says(page, "Editing the lights");

    await page.evaluate((hash) => location.assign(hash), link("300x300", noise(90_000)));
    for (const key of ["Enter", "Enter"]) await page.getByRole("application").press(key);
    await page.waitForURL((url) => url.hash === "");
    await page.reload();
    await says(page, "1 move so far");
    expect(await page.getByLabel("Rows", { exact: true }).inputValue()).toBe("300");
    await page.evaluate("navigator.clipboard.writeText = () => Promise.reject(new Error('refused')), 0");
    await click(page, "Copy as text");
    expect(await page.getByText("keeps the page from the clipboard").innerText()).not.toContain("link");
  });

  test("a list keeps its letters, Hint and Solve move the cursor, and the focus is never dropped", async () => {
    const page = await open(link("3x3", "000001011"), CLIPBOARD);
    await page.getByLabel("Rule").focus();
    await page.keyboard.press("h");
    await says(page, "flips the hexagon");
    await page.keyboard.press("Control+z");
    await says(page, "flips the cell and those beside");
    await page.getByRole("button", { name: "Guide me" }).press("h");
    await says(page, "Press row 3, column 3");
    await page.keyboard.press("Enter");
    await says(page, "Solved in 1 move");
    await click(page, "Undo");
    for (const key of ["s", "ArrowUp", "ArrowDown", "Enter"]) await page.keyboard.press(key);
    await says(page, "Solved in 1 move");

    await page.getByLabel("Rows", { exact: true }).fill("4");
    await page.keyboard.press("Enter");
    await cell(page, 3, 0).focus();
    await page.keyboard.press("z");
    await cell(page, 3, 0).waitFor({ state: "detached" });
    expect(await page.locator(".cell:focus").count()).toBe(1);

    await page.getByLabel("Rule").selectOption("lines");
    expect(await page.getByLabel("Reach 1 up", { exact: true }).isDisabled()).toBe(true);
    await page.evaluate("navigator.clipboard.writeText('10\\n01')");
    await page.getByLabel("Rule").press("ControlOrMeta+v");
    expect(await page.locator("textarea").inputValue()).toBe("10\n01");
  });

  test.each([
    [375, 553],
    [320, 568],
    [360, 640],
  ])("at %i×%i the status is in view, and the board stays put", async (width, height) => {
    const page = await open("", { viewport: { width, height }, hasTouch: true });
    const tops = new Set();
    for (const tool of ["Edit", "Holes", "Play"]) {
      await page.getByLabel(tool, { exact: true }).click();
      tops.add((await cell(page, 0, 0).boundingBox()).y);
    }
    expect(tops.size).toBe(1);
    expect(await isSeen(page, '[data-cell="4,4"]')).toBe(true);
    const [list, longest] = await page.getByLabel("Difficulty").evaluate((shown) => {
      const free = document.body.appendChild(shown.cloneNode(true));
      Object.assign(free.style, { position: "absolute", font: getComputedStyle(shown).font, padding: 0 });
      return [shown.offsetWidth, free.offsetWidth, free.remove()];
    });
    expect(list).toBeGreaterThanOrEqual(longest);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(width);
    await click(page, "Switches and dials");
    expect(
      await page
        .locator(".dial-table")
        .first()
        .evaluate((shown) => shown.scrollWidth - shown.clientWidth),
    ).toBe(0);
    await click(page, "Reach a pattern");
    expect(await isSeen(page, '.tray + .tray [data-cell="6,3"]')).toBe(true);
    for (const button of ["3D 7×7×3", "Reach a pattern", "Guide me"]) {
      await click(page, button);
      expect(await isSeen(page, "[role=status]"), button).toBe(true);
    }
    await click(page, "Close the chase table");
    expect([await page.locator(".chase-sheet").count(), await isSeen(page, "[role=status]")]).toEqual([
      0,
      true,
    ]);
  });
});
