// Writes dist/types/: the declarations that the public names lead to, and no others.
// The compiler writes a file per module, with each statement starting at the margin; that is all the parsing here.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path/posix";

const STATEMENT = /^(\/\*\*(?:(?!\*\/)[\s\S])*\*\/\n)?(\w.*\n(?:[ }\]].*\n)*)/gm;
const DECLARATION = /^(?:export )?(?:declare )?(?:abstract )?(?:class|function|interface|type|const) (\w+)/;
const NAME_LIST = /^(?:import|export) (?:type )?\{(.*)\} from "(.*)\.ts"/;

/** Only the DOM's types declare WebAssembly, and a project for Node may well leave those out. */
const MODULE_TYPE = "declare global {\n    namespace WebAssembly {\n        interface Module {}\n    }\n}\n";

/** What a module declares, and where it takes other names from. @param {string} module */
function namesOf(module) {
  /** @type {Map<string, { text?: string, code?: string, from?: string }>} */
  const names = new Map();
  for (const [, comment = "", code] of readFileSync(`build/types/${module}.d.ts`, "utf8").matchAll(
    STATEMENT,
  )) {
    const [, list, from] = NAME_LIST.exec(code) ?? [];
    const [, name] = DECLARATION.exec(code) ?? [];
    for (const each of list?.match(/\w+(?=,| $)/g) ?? [])
      names.set(each, { from: join(dirname(module), from) });
    if (name) names.set(name, { text: comment + code.replace(/^(export )?/, "export "), code });
  }
  return names;
}

/** Adds the declaration of `name`, and of all that it mentions, to `kept`.
 * @param {Map<string, string>} kept @param {string} module @param {string} name */
function keep(kept, module, name) {
  const names = namesOf(module);
  const { text, code, from } = names.get(name) ?? {};
  if (from) return keep(kept, from, name);
  if (!text || !code) throw new Error(`the public types need ${name}, which ${module}.ts does not declare`);
  if (kept.get(name) === text) return;
  if (kept.has(name)) throw new Error(`two public types are called ${name}`);
  kept.set(name, text);
  for (const word of new Set(code.replace(/\/\*\*[\s\S]*?\*\//g, "").match(/\b[A-Z]\w*/g))) {
    if (names.has(word)) keep(kept, module, word);
  }
}

export function writeDeclarations() {
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "tsconfig.types.json"], {
    stdio: "inherit",
  });
  mkdirSync("dist/types");
  /** @type {Map<string, string>} Both entry points draw on one file, so that they share one FlipError. */
  const kept = new Map();
  for (const [entry, module] of Object.entries({ index: "index", gf2: "gf2/index" })) {
    const names = [...namesOf(module).keys()];
    for (const name of names) keep(kept, module, name);
    writeFileSync(`dist/types/${entry}.d.ts`, `export { ${names.join(", ")} } from "./shared.js";\n`);
  }
  writeFileSync("dist/types/shared.d.ts", [...kept.values(), MODULE_TYPE].join(""));
}
