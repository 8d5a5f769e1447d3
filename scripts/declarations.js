// Writes dist/types/: the compiler's declarations of the entries, and of the modules that those mention.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** @param {string[]} entries their names in src/ */
export function writeDeclarations(entries) {
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "tsconfig.types.json"], {
    stdio: "inherit",
  });
  const modules = new Set(entries);
  for (const module of modules) {
    const text = readFileSync(`build/types/${module}.d.ts`, "utf8").replace(/"(\..*)\.ts"/g, (_, path) => {
      modules.add(join(dirname(module), path));
      return `"${path}.js"`;
    });
    mkdirSync(dirname(`dist/types/${module}`), { recursive: true });
    writeFileSync(`dist/types/${module}.d.ts`, text);
  }
}
