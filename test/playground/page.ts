// Opens the playground, as `flipsolve play` serves it, in Chromium.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import axe from "axe-core";
import type { Browser } from "playwright-core";
import { beforeAll, expect, onTestFinished } from "vitest";
import { PRESETS } from "../../src/playground/model/presets.ts";
import { launchChromium, PATIENCE } from "../support/browsers.ts";
import { root } from "../support/project.ts";

export const command = join(root, "dist/cli.js");

/** Starts `flipsolve play` on a free port. */
export async function play() {
  const server = spawn(process.execPath, [command, "play", "--port", "0"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [printed] = await once(server.stdout, "data");
  return { url: /http:\S+/.exec(printed)[0], stop: () => void server.kill() };
}

/** Call it in a suite. What it returns opens a page, whose test fails on any error or any request that leaves. */
export function usePlayground(program) {
  let browser: Browser;
  let server: Awaited<ReturnType<typeof play>>;
  beforeAll(async () => {
    server = await play();
    return server.stop;
  });
  beforeAll(async () => {
    browser = await launchChromium(program);
    return () => browser.close();
  });

  return async (fragment = "", options = {}) => {
    const page = await browser.newPage({
      viewport: { width: 1280, height: 900 },
      reducedMotion: "reduce",
      ...options,
    });
    const faults = [];
    page.setDefaultTimeout(PATIENCE);
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on(
      "request",
      (request) => request.url().replace("blob:", "").startsWith(server.url) || faults.push(request.url()),
    );
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(server.url + fragment);
    return page;
  };
}

/** Clicks a button, after opening the list of further puzzles if it is there. */
export async function click(page, name) {
  if (PRESETS.some((preset) => preset.name === name && preset.about)) await click(page, "More puzzles…");
  await page.getByRole("button", { name, exact: true }).click();
}

/** Waits until the status says `text`. */
export const says = (page, text) => page.getByRole("status").filter({ hasText: text }).waitFor();

/** The board as a screen reader hears it: 0, 1, a value or _ for each cell, run together. */
export async function lights(page, tray = 0) {
  const cells = page.locator(".tray").nth(tray).locator(".cell");
  const labels = await cells.evaluateAll((all) => all.map((cell) => cell.ariaLabel));
  const symbols = { off: 0, lit: 1, hole: "_", "any value": "_" };
  return labels
    .map((label) => /column \d+, (?:value )?([^,]+)/.exec(label)[1])
    .map((word) => symbols[word] ?? word)
    .join("");
}

/** Clicks marked cells until there are none, and returns how many clicks that took. */
export async function clickMarks(page) {
  const marked = page.locator(".cell:has(.mark.press)");
  let clicks = 0;
  for (await marked.first().waitFor(); (await marked.count()) > 0; clicks++) await marked.first().click();
  return clicks;
}

export const link = (size, board, rest = "rule=cross&goal=off") => `#v=1&size=${size}&${rest}&board=${board}`;

export const cell = (page, row, column, tray = 0) => page.locator(`[data-cell="${row},${column}"]`).nth(tray);

/** Zeros and ones with no long runs, so that a link cannot shorten them. */
export const noise = (length) => Array.from({ length }, (_, i) => ((i * i) % 7) % 2).join("");

/** What axe-core finds wrong with the page, or with a part of it. */
export async function violations(page, part = "html") {
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(axe.source);
  const found = await page.evaluate(`axe.run("${part}", { resultTypes: ["violations"], preload: false })`);
  return found.violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

/** Asks for the answer and plays it. */
export async function win(page) {
  await click(page, "Solve");
  await says(page, `Solved in ${await clickMarks(page)} move`);
}

export const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

/** Whether the first match is on the screen from top to bottom, with nothing over it. */
export const isSeen = (page, selector) =>
  page
    .locator(selector)
    .first()
    .evaluate((shown) => {
      const { x, y, width, height } = shown.getBoundingClientRect();
      const isOnTop = (down) => shown.contains(shown.ownerDocument.elementFromPoint(x + width / 2, y + down));
      return isOnTop(2) && isOnTop(height - 2);
    });
