import { existsSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { chromium } from "playwright-core";
import puppeteer from "puppeteer-core";
import { isHidden } from "./outside.ts";

/** How long a test waits for a page. It is long, so that a loaded machine is only slow. */
export const PATIENCE = 60_000;

/**
 * The headless shell is the same engine without the browser's own windows, which cost more than the tests do.
 * `FLIPSOLVE_WITHOUT=chromium-headless-shell` runs the browser itself.
 */
export function launchChromium(program) {
  const shell = `${program}-headless-shell`;
  const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"];
  return chromium.launch({
    executablePath: existsSync(shell) && !isHidden("chromium-headless-shell") ? shell : program,
    args,
    timeout: 2 * PATIENCE,
  });
}

export function launchFirefox(executablePath, preferences = {}) {
  const extraPrefsFirefox = {
    // Firefox has no flag against calling home. With no names resolved, it still reaches 127.0.0.1.
    "network.dns.disabled": true,
    "network.proxy.type": 0,
    // All pages share one process, rather than starting a few each.
    "fission.autostart": false,
    "dom.ipc.processCount": 1,
    "dom.ipc.keepProcessesAlive.web": 1,
    "dom.ipc.processPrelaunch.enabled": false,
    // Its own window is drawn in software, so it should stay still.
    "browser.newtab.preload": false,
    "browser.newtabpage.enabled": false,
    "browser.pagethumbnails.capturing_disabled": true,
    "ui.prefersReducedMotion": 1,
    "layout.frame_rate": 10,
    ...preferences,
  };
  return puppeteer.launch({ browser: "firefox", executablePath, extraPrefsFirefox, timeout: 2 * PATIENCE });
}

const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export type Site = { url: string; close: () => void };

/** Serves `folder` as a plain static host would. A page asked for with `?policy=…` gets that content policy. */
export async function serveFolder(folder) {
  const server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url, "http://127.0.0.1");
    const path = join(folder, pathname.replace(/\/$/, "/index.html"));
    if (pathname === "/favicon.ico") return response.writeHead(204).end();
    if (!existsSync(path) || !statSync(path).isFile()) return response.writeHead(404).end();
    if (searchParams.has("policy")) response.setHeader("content-security-policy", searchParams.get("policy"));
    response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "text/plain" }).end(readFileSync(path));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    close: () => server.close().closeAllConnections(),
  };
}
