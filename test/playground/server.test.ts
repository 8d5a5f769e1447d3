import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { root } from "../support/project.ts";
import { command, play } from "./page.ts";

const folder = join(root, "dist/playground");
let address: URL;

beforeAll(async () => {
  const server = await play();
  address = new URL(server.url);
  return server.stop;
});

/** Unlike `fetch`, this sends the path as it is written. */
const statusOf = (path, method = "GET") =>
  new Promise((resolve, reject) => {
    const { hostname, port } = address;
    request({ hostname, port, path, method }, (reply) => resolve(reply.resume().statusCode))
      .on("error", reject)
      .end();
  });

test("flipsolve play serves every file of the playground, under the policy that the manual gives", async () => {
  expect(address.hostname).toBe("127.0.0.1");
  const manual = readFileSync(join(root, "docs/playground.md"), "utf8");
  for (const name of readdirSync(folder)) {
    const reply = await fetch(new URL(name, address));
    expect(await reply.text()).toBe(readFileSync(join(folder, name), "utf8"));
    expect(manual).toContain(`\n${reply.headers.get("content-security-policy")}\n`);
  }
});

test.runIf(process.platform === "linux")("it listens on 127.0.0.1 alone", () => {
  const port = Number(address.port).toString(16).toUpperCase().padStart(4, "0");
  expect(readFileSync("/proc/net/tcp", "utf8")).toContain(` 0100007F:${port} 00000000:0000 0A `);
});

test("it serves nothing else, and carries on after a bad request", async () => {
  for (const path of ["/../cli.js", "/%2e%2e/cli.js", "/cli.js", "/%", "//", "/constructor"]) {
    expect(await statusOf(path), path).toBe(404);
  }
  expect(await statusOf("/", "POST")).toBe(405);
  expect(await statusOf("/?from=a-link", "HEAD")).toBe(200);
});

test("it explains a port in use", () => {
  const second = spawnSync(process.execPath, [command, "play", "--port", address.port], { encoding: "utf8" });
  expect(second).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringMatching(/^flipsolve: port \d+ is in use.*--port 0\n$/),
  });
});
