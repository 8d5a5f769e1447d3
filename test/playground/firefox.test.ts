// The parts of the playground that lean most on the browser, in a second one.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { launchFirefox, PATIENCE } from "../support/browsers.ts";
import { findProgram } from "../support/outside.ts";
import { scratchFolder } from "../support/project.ts";
import { link, noise, play } from "./page.ts";
import { BOARDS, pathOf } from "./screenshots.ts";

const program = findProgram("firefox-esr");
const downloads = scratchFolder();

test.runIf(program)("Firefox opens a long link, takes a paste, and saves and reads a picture", async () => {
  const server = await play();
  onTestFinished(server.stop);
  const browser = await launchFirefox(program, {
    "browser.download.folderList": 2,
    "browser.download.dir": downloads,
    "browser.download.alwaysOpenPanel": false,
  });
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE);
  const shown = (text) => page.waitForSelector(`::-p-text(${text})`);
  const click = async (name) => (await shown(name)).click();

  const cells = noise(240 * 240);
  await page.goto(server.url + link("240x240", cells));
  await click("Copy as text");
  await shown("Board copied");
  await click("Flip Game");
  await page.focus("select");
  await page.keyboard.down("Control");
  await page.keyboard.press("v");
  await page.keyboard.up("Control");
  const pasted = await (await page.waitForSelector("textarea")).evaluate((area) => area.value);
  expect(pasted.replace(/^\d+x\d+|\s/g, "")).toBe(cells);
  await click("Use as board");
  await page.waitForFunction("location.hash.includes('goal=uniform') && location.hash.length > 50000");

  await click("Save PNG");
  const file = join(downloads, "flipsolve-240x240.png");
  const header = () => (existsSync(file) ? readFileSync(file).subarray(0, 24) : Buffer.alloc(0));
  await expect.poll(() => header().length, { timeout: PATIENCE }).toBe(24);
  expect([header().toString("latin1", 1, 4), header().readUInt32BE(16)]).toEqual(["PNG", 240 * 8]);

  await click("From a picture");
  await (await page.waitForSelector("input[type=file]")).uploadFile(pathOf("flip-3x3"));
  await (await page.waitForSelector(".question + .flow button")).click();
  await click("Use as board");
  await page.waitForFunction(`location.hash.endsWith("board=${BOARDS["flip-3x3"].replaceAll("/", "")}")`);
});
