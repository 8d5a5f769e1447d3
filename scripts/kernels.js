// Cuts the compiled kernels down to those that a bundle calls, and spells wasm as text that compresses well.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";

const compiled = readFileSync("build/kernels.wasm");
const NAMES = WebAssembly.Module.exports(new WebAssembly.Module(compiled)).map(({ name }) => name);
/** A kernel's name is paid for twice, in the wasm and where it is called, so bundles use these instead. */
const SHORT_NAMES = new Map(NAMES.map((name, i) => [name, `$${i.toString(36)}`]));

/** @param {string | Buffer} data */
const digestOf = (data) => createHash("sha256").update(data).digest("hex").slice(0, 16);
/** The name of the section by which src/wasm/configure.ts knows these kernels. */
export const signature = `flipsolve ${digestOf(compiled)}`;

const CUTS = `build/cuts/${digestOf(compiled)}`;
if (!existsSync(CUTS)) rmSync("build/cuts", { recursive: true, force: true });

/** `source`, with `kernels.name` shortened. A kernel that is reached in another way keeps its name.
 * @param {string} source */
export function withShortNames(source) {
  if (/\bkernels(\?\.)?\[/.test(source))
    throw new Error("found kernels[…], but expected kernels.name: the cut cannot see a computed name");
  return source.replace(/(?<=\bkernels\.)\w+/g, (name) => SHORT_NAMES.get(name) ?? name);
}

/** The kernels of each part, by its name: see src/wasm/parts.ts. */
export const PARTS = new Map(
  readdirSync("assembly/parts").map((file) => {
    const lists = readFileSync(`assembly/parts/${file}`, "utf8").match(/(?<=^export \{)[^}]*/gm);
    return [file.replace(/\.ts$/, ""), lists?.join().match(/\w+/g) ?? []];
  }),
);
const IN_PARTS = new Set([...PARTS.values()].flat());
// With this the type checker refuses a kernel that is called on a module that it has been cut from.
writeFileSync("build/parts.d.ts", `export type InParts = "${[...IN_PARTS].join('" | "')}";\n`);

/** @param {string} name */
const spellingsOf = (name) => [name, SHORT_NAMES.get(name) ?? name];

/** The module with the kernels whose long or short names occur in `code`, or with all; but none of a part.
 * @param {string} [code] */
export function kernelsFor(code) {
  const words = code === undefined ? null : new Set(code.match(/[\w$]+(?=[:,}=])|(?<=\.)[\w$]+/g));
  return cut((name) =>
    IN_PARTS.has(name) ? [] : spellingsOf(name).filter((word) => words?.has(word) ?? true),
  );
}

/** A module of these kernels, which imports its memory. Its text serves src/ and bundles alike, so it has both spellings.
 * @param {string[]} names */
export const partOf = (names) => cut((name) => (names.includes(name) ? spellingsOf(name) : []));

/** The module for `configure`, which says that it needs no part. */
export const wholeModule = () =>
  cut((name) => [...spellingsOf(name), ...(name === "memory" ? ["hasParts"] : [])]);

/** The module in which each export has these names, and nothing else is left than what they need.
 * @param {(name: string) => string[]} spellings @returns {Promise<Buffer>} */
async function cut(spellings) {
  // Binaryen takes a second to load, and most edits change no list of kernels.
  const kept = `${CUTS}/${digestOf(NAMES.flatMap(spellings).join())}.wasm`;
  if (existsSync(kept)) return readFileSync(kept);

  const { default: binaryen } = await import("assemblyscript/binaryen");
  const module = binaryen.readBinary(compiled);
  module.setFeatures(binaryen.Features.All);
  for (const name of NAMES) {
    const { kind, value } = binaryen.getExportInfo(module.getExport(name));
    module.removeExport(name);
    if (name === "memory" && spellings(name).length === 0) module.addMemoryImport(value, "env", "memory");
    for (const word of spellings(name)) {
      if (kind === binaryen.ExternalFunction) module.addFunctionExport(value, word);
      else if (kind === binaryen.ExternalGlobal) module.addGlobalExport(value, word);
      else module.addMemoryExport(value, word);
    }
  }
  module.runPasses(["remove-unused-module-elements", "reorder-functions"]);
  const wasm = Buffer.from(module.emitBinary());
  module.dispose();
  mkdirSync(CUTS, { recursive: true });
  writeFileSync(kept, wasm);
  return wasm;
}

/** `wasm` with an empty section, which engines skip, named by the signature. @param {Buffer} wasm */
export function signed(wasm) {
  return Buffer.concat([
    wasm,
    Buffer.from([0, signature.length + 1, signature.length]),
    Buffer.from(signature),
  ]);
}

/** The text that `decode` in src/wasm/module.ts reads. @param {Buffer} wasm */
export function encode(wasm) {
  return Buffer.from(wasm.map((byte) => byte ^ 0x60)).toString("latin1");
}
