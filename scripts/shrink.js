// Minifies a file of the library, which shortens every start-up, but keeps the names of its classes and
// functions: they show in users' consoles and stack traces. esbuild's own `keepNames` adds calls that
// users' bundlers could not shake out.
import { transformSync } from "esbuild";

const IMPORTS_AND_EXPORTS = /^(?:import|export) \{[^}]*\}.*;$/gm;
/** How esbuild writes a class that mentions itself. */
const RENAMED_CLASS = /^var (\w+) = class _\1\b/gm;

/** @param {string} module as esbuild writes it when it does not minify @returns {string} */
export function shrink(module) {
  const links = module.match(IMPORTS_AND_EXPORTS) ?? [];
  const classes = [...module.matchAll(RENAMED_CLASS)].map(([, name]) => name);
  // Without imports and exports it passes for a script, whose top-level names are left alone.
  const script = module
    .replace(IMPORTS_AND_EXPORTS, "")
    .replace(RENAMED_CLASS, "var $1 = class")
    .replace(/\b_(\w+)/g, (renamed, name) => (classes.includes(name) ? name : renamed));
  // Lines stay short because Node prints the whole line from which an uncaught error was thrown.
  const { code } = transformSync(script, { minify: true, target: "es2022", lineLimit: 120 });
  return `${links.map((link) => link.replace(/\s+/g, " ")).join("\n")}\n${code}`;
}
