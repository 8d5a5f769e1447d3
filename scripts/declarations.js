// Writes dist/types/: the declarations that the public entry points lead to, and no others.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const RELATIVE_IMPORT = /(?<=from "|import\(")(\.[^"]*)\.ts(?=")/g;

/** Only the DOM's types declare WebAssembly, and a project for Node may well leave those out. */
const MODULE_TYPE = "declare global {\n    namespace WebAssembly {\n        interface Module {}\n    }\n}\n";

export function writeDeclarations() {
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "tsconfig.types.json"], {
    stdio: "inherit",
  });
  const reached = new Set(["index", join("gf2", "index")]);
  for (const name of reached) {
    const text = readFileSync(`build/types/${name}.d.ts`, "utf8");
    for (const [, target] of text.matchAll(RELATIVE_IMPORT)) reached.add(join(dirname(name), target));
    const globals = text.includes("WebAssembly.Module") ? MODULE_TYPE : "";
    mkdirSync(dirname(`dist/types/${name}`), { recursive: true });
    writeFileSync(`dist/types/${name}.d.ts`, text.replace(RELATIVE_IMPORT, "$1.js") + globals);
  }
}
