// Writes dist/types/: the declarations that the public names lead to, and no others.
// The compiler writes a file for each module, and its checker then says which declaration each name refers to.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { isIdentifier, isSourceFile } from "typescript/ast/is";
import { API, SymbolFlags } from "typescript/sync";

/** @import { Node } from "typescript/ast" */
/** @import { Program, Symbol as TypeScriptSymbol } from "typescript/sync" */

const ENTRY_POINTS = { index: "build/types/index.d.ts", gf2: "build/types/gf2.d.ts" };

/** Only the DOM's types declare WebAssembly, and a project for Node may well leave those out. */
const MODULE_TYPE = "declare global {\n    namespace WebAssembly {\n        interface Module {}\n    }\n}\n";

/** Adds the top-level statements that declare `symbol`, and those of all that they mention, to `kept`.
 * @param {Map<string, Node[]>} kept @param {Program} program @param {TypeScriptSymbol} symbol */
function keep(kept, program, symbol) {
  const { checker } = program.getProject();
  const target = symbol.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
  const { name } = symbol;
  if (checker.isUnknownSymbol(target)) throw new Error(`the public types need ${name}, which is internal`);
  if (target.name !== name) throw new Error(`the public types call ${target.name} by another name, ${name}`);
  const statements = target.declarations
    .flatMap((handle) => handle.resolve() ?? [])
    .map((node) => (target.flags & SymbolFlags.BlockScopedVariable ? node.parent.parent : node))
    .filter((node) => node.parent && isSourceFile(node.parent));
  if (statements.length === 0 || kept.get(name)?.[0] === statements[0]) return;
  if (kept.has(name)) throw new Error(`two public types are called ${name}`);
  kept.set(name, statements);

  /** @param {Node} node */
  const visit = (node) => {
    const mentioned = isIdentifier(node) ? checker.getSymbolAtLocation(node) : undefined;
    // The standard library is not loaded, so its names have no declarations here.
    if (mentioned?.declarations.length) keep(kept, program, mentioned);
    node.forEachChild(visit);
  };
  statements.forEach(visit);
}

export function writeDeclarations() {
  execFileSync(process.execPath, ["node_modules/typescript/bin/tsc", "-p", "tsconfig.types.json"], {
    stdio: "inherit",
  });
  mkdirSync("dist/types");
  const compiler = new API();
  try {
    const roots = Object.values(ENTRY_POINTS).map((path) => resolve(path));
    const program = compiler.createProgram(roots, { noLib: true, types: [] });
    const { checker } = program.getProject();
    /** @type {Map<string, Node[]>} Both entry points draw on one file, so that they share one FlipError. */
    const kept = new Map();
    for (const [entry, path] of Object.entries(ENTRY_POINTS)) {
      const file = program.getSourceFile(resolve(path));
      const module = file && checker.getSymbolAtLocation(file);
      if (!module) throw new Error(`the compiler wrote no module ${path}`);
      const symbols = checker.getExportsOfModule(module);
      for (const symbol of symbols) keep(kept, program, symbol);
      const names = symbols.map(({ name }) => name).sort();
      writeFileSync(`dist/types/${entry}.d.ts`, `export { ${names.join(", ")} } from "./shared.js";\n`);
    }
    // A statement's full text starts with its doc comment.
    const texts = [...kept.values()].flat().map((statement) => statement.getFullText().trim());
    writeFileSync("dist/types/shared.d.ts", [...texts, MODULE_TYPE].join("\n"));
  } finally {
    compiler.close();
  }
}
