import { existsSync, readFileSync, statSync } from "node:fs";
import { delimiter, resolve } from "node:path";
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

/** `FLIPSOLVE_WITHOUT=chromium,firefox-esr` runs the suite as on a machine that lacks those programs. */
export const isHidden = (name) => (process.env.FLIPSOLVE_WITHOUT ?? "").split(",").includes(name);

/** The full path of a program on PATH, or undefined. On Windows a batch file does not count: it needs a shell. */
export function findProgram(name) {
  const file = process.platform === "win32" ? `${name}.exe` : name;
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  const path = folders
    .map((folder) => resolve(folder, file))
    .find((each) => existsSync(each) && statSync(each).isFile());
  return available(path && !isHidden(name), `the program ${name}`) ? path : undefined;
}

/** Whether scripts for a Unix shell can run. A bash on Windows sees other paths than Node does. */
export const hasBash = () =>
  available(process.platform !== "win32", "a Unix shell") && findProgram("bash") !== undefined;
