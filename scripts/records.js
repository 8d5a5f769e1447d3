// A transform for the AssemblyScript compiler. It writes build/records.js, which src/wasm/records.ts describes.
import { mkdirSync, writeFileSync } from "node:fs";
// @ts-expect-error CommonFlags is declared as a const enum, but the compiler exports it as an object too.
import { Class, CommonFlags, PropertyPrototype } from "assemblyscript";

/** The function that lays out `record`, and its declaration; nothing if TypeScript fills none of its fields.
 * @param {Class} record @returns {{ code: string, declaration: string }[]} */
function describe(record) {
  const words = new Array(Math.ceil(record.nextMemoryOffset / 4)).fill("0");
  const fields = [];
  for (const member of record.members?.values() ?? []) {
    if (!(member instanceof PropertyPrototype && member.isField && member.is(CommonFlags.Readonly))) continue;
    const field = member.instance;
    if (field?.type.byteSize !== 4 || field.type.isFloatValue) {
      throw new Error(
        `${record.name}.${member.name} is readonly, so it must be a 32-bit integer or a pointer`,
      );
    }
    words[field.memoryOffset / 4] = `fields.${member.name}`;
    fields.push(`${member.name}: number`);
  }
  if (fields.length === 0) return [];
  return [
    {
      code: `export const ${record.name} = (fields) => Uint32Array.of(${words.join(", ")});\n`,
      declaration: `export function ${record.name}(fields: { ${fields.join("; ")} }): Uint32Array;\n`,
    },
  ];
}

export default class {
  /** @this {{ program: import("assemblyscript").Program }} */
  afterCompile() {
    const records = [...this.program.instancesByName.values()]
      .filter((element) => element instanceof Class && !element.isDeclaredInLibrary)
      .flatMap((record) => describe(/** @type {Class} */ (record)));
    const names = records.map(({ code }) => code.split(" ")[2]);
    const twice = names.find((name, i) => names.indexOf(name) !== i);
    if (twice) throw new Error(`two records are named ${twice}`);
    mkdirSync("build", { recursive: true });
    writeFileSync("build/records.js", records.map(({ code }) => code).join(""));
    writeFileSync("build/records.d.ts", records.map(({ declaration }) => declaration).join(""));
  }
}
