// Installs and builds, each only if its inputs have changed. Runs on a fresh clone, so it needs only Node.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));

/** @param {string[]} paths @returns {string} a digest of the files at or under `paths` */
function digest(paths) {
  const hash = createHash("sha1");
  /** @param {string} path */
  const add = (path) => {
    const full = join(root, path);
    if (!existsSync(full)) return;
    if (statSync(full).isFile()) hash.update(path).update(readFileSync(full));
    else for (const name of readdirSync(full).sort()) add(join(path, name));
  };
  paths.forEach(add);
  return hash.digest("hex");
}

/** Runs `command` unless `stamp` shows that it has run on these inputs.
 * @param {string} stamp @param {string[]} inputs @param {string} command */
function refresh(stamp, inputs, command) {
  const path = join(root, stamp);
  const current = digest(inputs);
  if (existsSync(path) && readFileSync(path, "utf8") === current) return;
  // Standard input and output belong to the command that `npm start` goes on to run.
  const { status } = spawnSync(command, { cwd: root, shell: true, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
  writeFileSync(path, current);
}

// `prepare` runs at the end of an install, which must not be started again.
const installed =
  process.env.npm_lifecycle_event === "prepare" && existsSync(join(root, "node_modules/esbuild"));
const install = installed ? "node --version" : "npm ci --include=dev --ignore-scripts --no-dry-run";
refresh("node_modules/.installed", ["package-lock.json"], install);
refresh(
  "build/.compiled",
  ["assembly", "asconfig.json", "package-lock.json"],
  "node node_modules/assemblyscript/bin/asc.js",
);
refresh(
  "dist/.bundled",
  ["src", "bench", "scripts", "build/.compiled", "package.json", "tsconfig.types.json"],
  "node scripts/bundle.js",
);
