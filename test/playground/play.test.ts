// The playground, played in a real browser.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { findProgram } from "../support/outside.ts";
import { CLIPBOARD, cell, click, clickMarks, isSeen, lights, link, says, usePlayground } from "./page.ts";

const program = findProgram("chromium");

describe.runIf(program)("the playground", () => {
  const open = usePlayground(program);

  test.each([
    ["Lights Out", /^0{25}$/],
    ["Flip Game", /^(0{16}|1{16})$/],
    ["Reach a pattern", /^0110110 1111111 1111111 1111111 0111110 0011100 0001000$/],
    ["Eight neighbours", /^(0{16}|1{16})$/],
    ["Diagonal", /^(0{16}|1{16})$/],
    ["3D 7×7×3", /^0{147}$/],
    ["Three colours", /^0{25}$/],
  ])("wins %s when the marked cells are clicked", async (preset, goal) => {
    const page = await open();
    await click(page, preset);
    await click(page, "Solve");
    await says(page, "Proven shortest");
    const promised = Number.parseInt(await page.getByRole("status").innerText(), 10);
    expect(await clickMarks(page)).toBe(promised);
    await says(page, `Solved in ${promised} moves`);
    expect(await lights(page)).toMatch(new RegExp(goal.source.replaceAll(" ", "")));
  });

  test("shows numerals, and ×2 on a cell to be pressed twice", async () => {
    const page = await open(link("1x3", "110", "colors=3&rule=cross&goal=off"));
    await click(page, "Solve");
    await says(page, "2 presses to go");
    expect(await page.locator(".cell").allTextContents()).toEqual(["1", "1", "0"]);
    const badge = cell(page, 0, 0).locator(".times");
    expect(await badge.evaluate((shown) => getComputedStyle(shown, "::after").content)).toBe('"×2"');
    expect(await cell(page, 0, 0).getAttribute("aria-label")).toBe("row 1, column 1, value 1, press 2 times");
  });

  test("keeps the marks right after a stray press, and undoes, redoes and restarts", async () => {
    const page = await open(link("3x3", "010111010"));
    await click(page, "Solve");
    await says(page, "1 press to go");
    await cell(page, 0, 0).click();
    await says(page, /2 presses to go\s+Proven/);
    await click(page, "Undo");
    expect(await lights(page)).toBe("010111010");
    await click(page, "Redo");
    expect(await lights(page)).toBe("100011010");
    expect(await clickMarks(page)).toBe(2);
    await says(page, "The fewest possible is 1");
    await click(page, "Restart");
    expect(await lights(page)).toBe("010111010");
  });

  test("is played by keyboard alone", async () => {
    const page = await open(link("3x3", "100011010"));
    await page.getByRole("button", { name: "New level" }).focus();
    for (const key of ["Tab", "ArrowDown", "ArrowRight", "Enter"]) await page.keyboard.press(key);
    expect(await lights(page)).toBe("110100000");
    await page.keyboard.press("h");
    await says(page, "Press row 1, column 1");
    await page.keyboard.press("n");
    await says(page, "Solved in 2 moves");
    await page.keyboard.press("Control+z");
    expect(await lights(page)).toBe("110100000");
    await page.keyboard.press("Control+y");
    await says(page, "Solved in 2 moves");
  });

  test("is played by touch on a phone, where nothing runs off the side", async () => {
    const page = await open(link("3x3", "010111010"), {
      viewport: { width: 340, height: 640 },
      hasTouch: true,
    });
    await cell(page, 1, 1).tap();
    await says(page, "Solved in 1 move");
    for (const view of ["Reach a pattern", "3D 7×7×3", "Hard to prove", "Benchmark"]) {
      await click(page, view);
      expect(await page.evaluate("document.documentElement.scrollWidth"), view).toBe(340);
    }
  });

  test("keeps in sight on a phone the focused cell, the guide's marks and table, and a refusal", async () => {
    const page = await open(link("3x7x7", "r146x01"), { viewport: { width: 360, height: 700 } });
    await page.locator(".cell").first().focus();
    for (const key of ["PageDown", ...Array(6).fill("ArrowDown")]) {
      await page.keyboard.press(key);
      expect(await isSeen(page, ":focus")).toBe(true);
    }
    await click(page, "Guide me");
    await says(page, "Press the top row");
    expect([await isSeen(page, ".cell:has(.mark)"), await isSeen(page, ".used")]).toEqual([true, true]);
    await click(page, "A million lights");
    await page.getByLabel("Layers").fill("5");
    await page.keyboard.press("Enter");
    expect(await isSeen(page, "[role=alert]")).toBe(true);
    expect(await page.getByLabel("Layers").inputValue()).toBe("1");
  });

  test("edits size, lights, holes, rule, wrap and goal, and keeps all in the link", async () => {
    const page = await open(link("2x2", "0000"));
    await page.getByLabel("Columns").fill("3");
    await page.getByLabel("Edit", { exact: true }).click();
    await cell(page, 0, 2).click();
    await page.getByLabel("Holes").click();
    await cell(page, 1, 1).click();
    await page.getByLabel("Rule").selectOption("cross-no-self");
    for (const way of ["up", "down", "right"])
      await page.getByLabel(`Reach 1 ${way}`, { exact: true }).click();
    await page.getByLabel("Wrap").click();
    await page.getByLabel("Goal").selectOption("drawn");
    await cell(page, 1, 0, 1).click();
    await page.getByLabel("Play", { exact: true }).click();
    await cell(page, 1, 0).click();
    await page.waitForURL(
      (url) => url.hash === link("2x3", "0010h0", "rule=at0.-1&wrap=1&goal=000100&pressed=000100"),
    );
    await page.reload();
    await says(page, "1 move so far");
    expect([await lights(page), await lights(page, 1)]).toEqual(["0010_1", "000100"]);
  });

  test("shows the witness of a board that cannot be solved", async () => {
    const page = await open(link("5x5", "1r24x0"));
    await click(page, "Solve");
    await says(page, /cannot be solved.*even/);
    const witness = await page
      .locator(".cell")
      .evaluateAll((all) => all.map((each) => +!!each.querySelector(".witness")));
    // The two quiet patterns of 5×5 that hold the lit corner.
    expect(["1010110101000001010110101", "1101100000110110000011011"]).toContain(witness.join(""));
  });

  test("makes a level that takes as many presses as it says", async () => {
    const page = await open();
    await page.getByLabel("Difficulty").selectOption("easy");
    await click(page, "New level");
    await says(page, "It can be done in 3 moves");
    await click(page, "Solve");
    expect(await clickMarks(page)).toBe(3);
  });

  test("guides a player through the hand method, beside its table", async () => {
    const page = await open(link("5x5", "r20x010001"));
    await click(page, "Guide me");
    await says(page, "Press the top row");
    expect(await page.locator(".chase-table tbody tr").count()).toBe(3);
    expect(await page.locator(".chase-table .used").count()).toBe(1);
    await clickMarks(page);
    expect(await lights(page)).toBe("0".repeat(25));
  });

  test("reads a pasted board, and keeps pasted markup as text", async () => {
    const page = await open();
    await click(page, "Paste a board…");
    await page.locator("textarea").fill("⬛⬜\n<img src=x>");
    await page.getByLabel("Size").fill("<b>2</b>");
    await click(page, "Use as board");
    expect(await page.getByRole("alert").innerText()).toContain("<b>2</b>");
    await page.getByLabel("Size").fill("");
    await click(page, "Use as board");
    expect(await page.getByRole("alert").innerText()).toMatch(/^Line 2/);
    await page.locator("textarea").fill("Level 1\r\n⬛⬜⬛\r\n⬜⬜⬛");
    await click(page, "Use as board");
    expect(await lights(page)).toBe("101001");
  });

  test("explains a broken link, and stays usable", async () => {
    const page = await open(link("5x5", "<img src=x>1"));
    expect(await page.getByRole("alert").innerText()).toMatch(/cannot be opened.*“<img src=x>1”.*25 cells/);
    await click(page, "Solve");
    await says(page, "Proven shortest");
    await click(page, "Benchmark");
    await page.evaluate((hash) => location.assign(hash), link("1x2", "11"));
    await says(page, "Switch every light off");
    expect(await page.getByRole("alert").count()).toBe(0);
    expect(await lights(page)).toBe("11");
  });

  test("shows the progress of a long search, and keeps the best when it is stopped", async () => {
    const page = await open(link("79x79", "r6241x1"));
    await click(page, "Solve");
    await page.getByRole("progressbar").waitFor();
    await says(page, "Not proven shortest");
    const workers = page.workers();
    expect(workers).not.toEqual([]);
    await click(page, "Benchmark");
    await page.getByText("A search is running").waitFor();
    await click(page, "Playground");
    await page.getByRole("progressbar").waitFor();
    expect(page.workers()).toContain(workers[0]);
    await page.setViewportSize({ width: 375, height: 553 });
    expect(await isSeen(page, ".progress button")).toBe(true);
    await page.getByRole("button", { name: "Stop" }).press("Enter");
    await page.locator(".progress").waitFor({ state: "detached" });
    expect(await page.locator(":focus").innerText()).toBe("Solve");
    await says(page, /presses to go\s+Not proven shortest/);
  });

  test("solves a million lights, zooms in to press one, and saves the picture", async () => {
    const page = await open();
    await click(page, "A million lights");
    await click(page, "Solve");
    await says(page, /498,928 presses to go\s+Proven/);
    const [download] = await Promise.all([page.waitForEvent("download"), click(page, "Save PNG")]);
    const cyanPixels = await page.evaluate(
      async (base64) => {
        const image = await globalThis.createImageBitmap(
          new Blob([Uint8Array.from(atob(base64), (c) => c.charCodeAt(0))]),
        );
        const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
        pen.drawImage(image, 0, 0);
        return pen
          .getImageData(0, 0, image.width, image.height)
          .data.filter((byte, i) => i % 4 === 2 && byte === 255).length;
      },
      readFileSync(await download.path(), "base64"),
    );
    expect(cyanPixels).toBe(4 * 498_928);

    await click(page, "First mark");
    await page.getByText(/^row 1, column \d+, lit, press$/).waitFor();
    await page.getByRole("application").press("Enter");
    await says(page, "498,927 presses to go");
    await click(page, "Fit");
    await page.getByRole("application").click();
    await page.getByText(/^row (49|50)\d, column (49|50)\d, lit/).waitFor();
    await page.getByRole("application").click();
    await page.getByText(/^row (49|50)\d, column (49|50)\d, off/).waitFor();
  });

  test("zooms the canvas with the wheel, and drags it without pressing", async () => {
    const page = await open(link("100x100", "r10000x0"));
    const { x, y, width, height } = await page.getByRole("application").boundingBox();
    const [middleX, middleY] = [x + width / 2 + 1, y + height / 2 + 1];
    await page.mouse.move(middleX, middleY);
    await page.mouse.wheel(0, -3000);
    await page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))");
    // At the closest zoom a cell is 72 pixels wide.
    await page.mouse.down();
    await page.mouse.move(middleX - 2 * 72, middleY - 72);
    await page.mouse.up();
    await page.mouse.click(middleX, middleY);
    await page.getByText("row 52, column 53, lit").waitFor();
    await says(page, "1 move so far");
    await click(page, "Fit");
    await click(page, "Hint");
    await page.getByText("row 52, column 53, lit, press").waitFor();
    await page.getByRole("application").click();
    await says(page, "Solved in 2 moves");
  });

  test("copies a link and a board, and takes a paste anywhere on the page", async () => {
    const page = await open(link("2x3", "110001"), CLIPBOARD);
    await click(page, "Copy link");
    await page.getByText("Link copied").waitFor();
    expect(await page.evaluate("navigator.clipboard.readText()")).toBe(page.url());
    await click(page, "Flip Game");
    await page.keyboard.press("ControlOrMeta+v");
    await says(page, "Switch every light off");
    await click(page, "Copy as text");
    await page.getByText("Board copied").waitFor();
    await click(page, "Flip Game");
    await page.keyboard.press("ControlOrMeta+v");
    await click(page, "Use as goal");
    expect(await lights(page, 1)).toBe("110001");
  });

  test("runs the benchmark, in which flipsolve and its rivals agree", async () => {
    const page = await open();
    await click(page, "Benchmark");
    await click(page, "Run the benchmark");
    await page.getByRole("listitem").first().locator("strong").waitFor();
    await click(page, "Playground");
    await click(page, "Benchmark");
    await page.getByRole("listitem").last().locator("strong, .problem").waitFor();
    for (const result of await page.getByRole("listitem").allInnerTexts())
      expect(result).toMatch(/(About as fast|\d× as fast|\d× slower).*s \(\d+%\).*s \(\d+%\)/s);
    await page.getByText("These results as JSON").click();
    const { host, workloads } = JSON.parse(await page.getByLabel("Results as JSON").inputValue());
    expect(host.runtime).toBe(await page.evaluate("navigator.userAgent"));
    expect(workloads).toHaveLength(await page.getByRole("listitem").count());
    const losses = workloads.filter(
      ({ ours, rival }) =>
        ours.median * (1 - ours.spread) > rival.median && ours.median > rival.median * (1 + rival.spread),
    ).length;
    expect(await page.getByRole("listitem").first().innerText()).toContain("for each board");
    expect(await page.locator(".loss", { hasText: "slower" }).count()).toBe(losses);
    await page.getByText(`slower in ${losses} of ${workloads.length} jobs`).waitFor();
    const [download] = await Promise.all([page.waitForEvent("download"), click(page, "Save as JSON")]);
    expect(JSON.parse(readFileSync(await download.path(), "utf8")).workloads).toEqual(workloads);
  });
});
