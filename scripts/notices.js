// Gathers the licence notices of the packages whose code ends up in dist/.
import { readdirSync, readFileSync } from "node:fs";

/** The loader is published from the compiler's repository, and only the compiler's package has their licence. */
const LICENSED_WITH = new Map([["@assemblyscript/loader", "assemblyscript"]]);

/** @param {string} name @returns {string} */
function licenceOf(name) {
  const folder = `node_modules/${name}`;
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  if (files.length === 0) throw new Error(`${name} is bundled, but has no licence file`);
  return files.map((file) => readFileSync(`${folder}/${file}`, "utf8").trim()).join("\n\n");
}

/** @param {string} name @returns {string} */
function titleOf(name) {
  const { version, license } = JSON.parse(readFileSync(`node_modules/${name}/package.json`, "utf8"));
  return `${name} ${version} (${license})`;
}

/** @param {string[]} inputs the files that went into some bundles @returns {string} their packages' notices */
export function noticesFor(inputs) {
  // The kernels are compiled with AssemblyScript's standard library.
  const names = new Set(["assemblyscript"]);
  for (const input of inputs) {
    const name = /node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(input)?.[1];
    if (name) names.add(name);
  }
  /** @type {Map<string, string[]>} */
  const titles = new Map();
  for (const name of [...names].sort()) {
    const licence = licenceOf(LICENSED_WITH.get(name) ?? name);
    titles.set(licence, [...(titles.get(licence) ?? []), titleOf(name)]);
  }
  const rule = "=".repeat(80);
  const sections = [...titles].map(
    ([licence, each]) => `${rule}\n${each.join("\n")}\n${rule}\n\n${licence}\n`,
  );
  return ["flipsolve includes code from these packages.\n", ...sections].join("\n");
}
