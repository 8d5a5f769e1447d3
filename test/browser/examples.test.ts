// Runs the ```html examples of the README and the manual in Chromium, beside an installed package.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Browser } from "playwright-core";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { launchChromium, PATIENCE, type Site, serveFolder } from "../support/browsers.ts";
import { findProgram } from "../support/outside.ts";
import { blocksOf, fitted, oneLine, pages, promisedLogs } from "../support/pages.ts";
import { installBuilt, scratchFolder } from "../support/project.ts";

const program = findProgram("chromium");
const examples = pages.flatMap((page) => blocksOf(page, "html").map((block) => ({ page, ...block })));

describe.runIf(program)("the HTML example", () => {
  const folder = scratchFolder();
  let browser: Browser;
  let site: Site;

  beforeAll(async () => {
    installBuilt(folder);
    [browser, site] = await Promise.all([launchChromium(program), serveFolder(folder)]);
    return () => Promise.all([browser.close(), site.close()]);
  });

  test.each(examples)("of $page, line $line, does what it shows", async ({ code }) => {
    const page = await browser.newPage();
    onTestFinished(() => page.close());
    const [logs, errors] = [[], []];
    page.on("console", (message) => {
      if (message.type() === "error") errors.push(message.text());
      else logs.push({ line: message.location().lineNumber + 1, text: message.text() });
    });
    page.on("pageerror", (error) => errors.push(error));
    await page.route(
      (url) => url.origin !== site.url,
      (route) => route.abort(),
    );
    writeFileSync(join(folder, "index.html"), code);
    await page.goto(site.url, { timeout: PATIENCE });

    const promises = promisedLogs(code);
    const printedAt = (line) => logs.filter((log) => log.line === line).map((log) => log.text);
    // An example that promises no output has at least to print something, or to put something on the page.
    const hasOutput = async () => logs.length > 0 || page.evaluate("document.body.innerText.trim() !== ''");
    const isDone = () =>
      promises.length > 0 ? promises.every(([line]) => printedAt(line).length > 0) : hasOutput();
    await expect.poll(() => errors.length > 0 || isDone(), { timeout: PATIENCE }).toBe(true);
    expect(errors.map(String)).toEqual([]);
    for (const [line, expected] of promises) {
      expect(fitted(oneLine(printedAt(line).join(" ")), expected)).toBe(expected);
    }
  });
});
