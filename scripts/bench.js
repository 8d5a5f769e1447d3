// `npm run bench`: builds the library, then bundles and runs bench/main.ts.
import "./ready.js";
import { fileURLToPath } from "node:url";

// Imported only now, since ready.js may have had to install it.
const { build } = await import("esbuild");
const program = new URL("../build/bench/main.js", import.meta.url);

await build({
  entryPoints: [fileURLToPath(new URL("../bench/main.ts", import.meta.url))],
  outfile: fileURLToPath(program),
  bundle: true,
  format: "esm",
  platform: "node",
  // "flipsolve" too stays outside, so that what is measured is dist/ as users get it.
  packages: "external",
  tsconfigRaw: {},
  logLevel: "warning",
});
await import(program.href);
