// The built package in real browsers.
import { createServer } from "vite";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { launchChromium, launchFirefox, PATIENCE, type Site, serveFolder } from "../support/browsers.ts";
import { findProgram } from "../support/outside.ts";
import { scratchFolder } from "../support/project.ts";
import { buildSite, EXPECTED, viteSettings } from "./site.ts";

const STRICT =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; connect-src 'self'";
const folder = scratchFolder();
let site: Site;
let warnings: unknown[];

beforeAll(async () => {
  warnings = await buildSite(folder);
  site = await serveFolder(folder);
  return site.close;
});

test("Vite and esbuild bundle it with no plugin and no warning", () => {
  expect(warnings).toEqual([]);
});

for (const [name, program, launch] of [
  ["Chromium", findProgram("chromium"), launchChromium],
  ["Firefox", findProgram("firefox-esr"), launchFirefox],
]) {
  describe.runIf(program)(name, () => {
    let browser: Awaited<ReturnType<typeof launch>>;
    beforeAll(async () => {
      browser = await launch(program);
    });
    afterAll(() => browser?.close());

    async function visit(address, policy) {
      const page = await browser.newPage();
      onTestFinished(() => page.close());
      const query = policy ? `?policy=${encodeURIComponent(policy)}` : "";
      await page.goto(new URL(address + query, site.url).href, { timeout: PATIENCE });
      return page;
    }
    const outcomeOf = async (address, policy) =>
      (await visit(address, policy)).evaluate("globalThis.outcome");

    test.each([
      ["a plain module script", "/plain/"],
      ["an esbuild bundle", "/esbuild/"],
      ["a Vite build", "/vite/"],
    ])("solves from %s", async (_, address) => {
      expect(await outcomeOf(address)).toEqual(EXPECTED);
    });

    test("solves in a Web Worker", async () => {
      expect(await outcomeOf("/lone-worker/")).toBe(EXPECTED.count);
    });

    // In a worker of Firefox, `new Worker` sometimes never returns, whatever the script. The manual says so.
    if (name !== "Firefox") {
      test("starts its workers from a Web Worker", async () => {
        expect(await outcomeOf("/worker/")).toEqual(EXPECTED);
      });
    }

    test("solves from Vite's development server", async () => {
      const server = await createServer({
        ...viteSettings(folder, warnings),
        server: { host: "127.0.0.1", port: 0 },
      });
      onTestFinished(() => server.close());
      await server.listen();
      expect(await outcomeOf(server.resolvedUrls.local[0])).toEqual(EXPECTED);
      expect(warnings).toEqual([]);
    });

    test.each([
      ["copied by hand", "/strict/"],
      ["placed by Vite", "/vite/strict.html"],
    ])("solves under a strict content policy, with the files for configure %s", async (_, address) => {
      expect(await outcomeOf(address, STRICT)).toEqual({ ...EXPECTED, workers: "http:" });
    });

    test.each([
      ["compiling", "script-src 'self'", /'wasm-unsafe-eval'/],
      ["blob: workers", STRICT, /workerUrl/],
    ])("says what to do under a policy that forbids %s", async (_, policy, advice) => {
      const refusal = { name: "FlipError", code: "UNSUPPORTED", message: expect.stringMatching(advice) };
      expect(await outcomeOf("/refused/", policy)).toEqual(refusal);
    });

    test.each([
      ["runs from a plain static host, under any path", undefined, "8 presses to go"],
      ["says why it cannot run where compiling is forbidden", "script-src 'self'", "forbids compiling"],
    ])("the playground %s", async (_, policy, words) => {
      const page = await visit("/node_modules/flipsolve/dist/playground/", policy);
      await page.keyboard.press("s");
      await expect
        .poll(() => page.evaluate("document.body.innerText"), { timeout: PATIENCE })
        .toContain(words);
    });

    test("keeps the main thread free during solveAsync, and obeys an abort", async () => {
      expect(await outcomeOf("/endless/")).toBe("enough");
    });
  });
}
