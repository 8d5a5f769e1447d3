// Installs and builds, each only if its inputs have changed. Runs on a fresh clone, so it needs only Node.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));

/** @param {string} path @returns {string | undefined} */
function read(path) {
  return existsSync(join(root, path)) ? readFileSync(join(root, path), "utf8") : undefined;
}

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

/** Runs a program, and stops here if it fails. @param {string} program @param {string[]} args */
function run(program, args = []) {
  // Standard input and output belong to the command that `npm start` goes on to run.
  // On Windows npm is a batch file, which only a shell can start.
  const shell = program !== process.execPath;
  const { status } = spawnSync(program, args, { cwd: root, shell, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

/** Whether npm's own record of node_modules, written as an install ends, has all that the lock file asks for. */
function isInstalled() {
  /** @param {string} path @returns {Record<string, { version: string, optional?: boolean }>} */
  const packages = (path) => JSON.parse(read(path) ?? "{}").packages ?? {};
  const present = packages("node_modules/.package-lock.json");
  return Object.entries(packages("package-lock.json")).every(
    ([path, { version, optional }]) => path === "" || optional || present[path]?.version === version,
  );
}

/** Runs `script` unless `stamp` shows that it has run to its end on these inputs.
 * @param {string} stamp @param {string[]} inputs @param {string[]} script with its arguments */
function refresh(stamp, inputs, ...script) {
  const current = digest(inputs);
  if (read(stamp) === current) return;
  rmSync(join(root, stamp), { force: true });
  run(process.execPath, script);
  writeFileSync(join(root, stamp), current);
}

// Under `prepack`, the flags of the npm command that called us are inherited, and are overruled here.
if (!isInstalled())
  run("npm ci --include=dev --ignore-scripts --no-audit --no-fund --no-dry-run --no-global");
refresh(
  "build/.compiled",
  ["assembly", "asconfig.json", "scripts/records.js", "scripts/inlining.js", "package-lock.json"],
  "node_modules/assemblyscript/bin/asc.js",
  "--transform",
  "./scripts/records.js,./scripts/inlining.js",
);
refresh(
  "dist/.bundled",
  ["src", "scripts", "build/.compiled", "package.json", "tsconfig.json", "tsconfig.types.json"],
  "scripts/bundle.js",
);
