import { expect, onTestFinished, test } from "vitest";
import { eliminate } from "../oracle.ts";
import { launchChromium, PATIENCE, serveFolder } from "../support/browsers.ts";
import { findProgram } from "../support/outside.ts";
import { installBuilt, scratchFolder } from "../support/project.ts";

const program = findProgram("chromium");
const folder = scratchFolder();

test.runIf(program)(
  "the web game has a level a day, and its hints win it at par, or after a slip",
  async () => {
    installBuilt(folder);
    const [browser, site] = await Promise.all([launchChromium(program), serveFolder(folder)]);
    onTestFinished(() => Promise.all([browser.close(), site.close()]));
    const page = await browser.newPage();
    page.setDefaultTimeout(PATIENCE);
    const [errors, scripts] = [[], new Set()];
    page.on("pageerror", (error) => errors.push(error));
    page.on(
      "request",
      (request) => request.url().endsWith(".js") && scripts.add(request.url().split("/").at(-1)),
    );

    const lights = () =>
      page.$$eval("#lights button", (all) => all.map((light) => +(light.ariaPressed === "true")));
    const pressesLeft = async () => eliminate({ shape: [5, 5] }, await lights()).shortest;
    async function levelOf(day) {
      await page.clock.setFixedTime(day);
      await page.goto(`${site.url}/examples/web-game.html`);
      return lights();
    }
    async function followHints(count) {
      for (let i = 0; i < count; i++) {
        await page.click("#hint");
        await page.click("#lights .hint");
      }
      return page.textContent("#status");
    }

    const level = await levelOf("2027-01-01T01:00Z");
    expect(await levelOf("2027-01-02T01:00Z")).not.toEqual(level);
    expect(await levelOf("2027-01-01T23:00Z")).toEqual(level);
    expect((await pressesLeft()).filter(Boolean).length).toBe(8);
    expect(await followHints(8)).toBe("Solved in 8 presses. Par is 8.");
    expect(await lights()).toEqual(Array(25).fill(0));

    await page.click("#restart");
    await page.click(`#lights button >> nth=${(await pressesLeft()).indexOf(0)}`);
    const left = (await pressesLeft()).filter(Boolean).length;
    expect(await followHints(left)).toBe(`Solved in ${left + 1} presses. Par is 8.`);
    expect([errors, [...scripts]]).toEqual([[], ["small.js", "common.js"]]);
  },
);
