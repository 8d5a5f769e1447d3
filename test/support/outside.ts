import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** Whether something that a test needs is there. CI insists on it; elsewhere its absence is announced. */
function available(present, what) {
  if (present) return true;
  if (process.env.FLIPSOLVE_REQUIRE_ALL) throw new Error(`${what} is required and was not found`);
  process.stderr.write(`SKIPPED: ${what} was not found, so the tests that need it do not run\n`);
  return false;
}

/** A path in the folder of outside data that lies beside the checkout. */
export const sharedPath = (name) => fileURLToPath(new URL(`../../../shared/${name}`, import.meta.url));
export const hasShared = (name) => available(existsSync(sharedPath(name)), `../shared/${name}`);
export const readShared = (name) => JSON.parse(readFileSync(sharedPath(name), "utf8"));

/** The full path of a program on PATH, or undefined. */
export function findProgram(name) {
  const path = spawnSync("sh", ["-c", 'command -v "$0"', name], { encoding: "utf8" }).stdout?.trim();
  return available(path, `the program ${name}`) ? path : undefined;
}
