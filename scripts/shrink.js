// Minifies a file of the library, which shortens every start-up, but keeps the names of its classes and
// functions: they show in users' consoles and stack traces. esbuild cannot do that: its `keepNames` adds calls
// that users' bundlers could not shake out. Terser leaves top-level names alone unless it is told otherwise.
//
// esbuild renames a class that mentions itself in its own body (`_Board`), so the public classes do not.
import { minify } from "terser";

/** Bundlers keep a class that has a computed key, with all that it mentions, unless a call marked as pure makes it.
 * @param {string} module as esbuild prints it */
function withPureClasses(module) {
  return module.replace(/\b(\w+) = class( [\s\S]*?^\})/gm, (whole, name, body) =>
    /^ {2}(get )?\[/m.test(body) ? `${name} = /* @__PURE__ */ (() => class ${name}${body})()` : whole,
  );
}

/** @param {string} module @returns {Promise<string>} */
export async function shrink(module) {
  const { code = "" } = await minify(withPureClasses(module), {
    // esbuild has shortened the syntax already, in a fraction of the time.
    compress: false,
    keep_classnames: true,
    // Lines stay short because Node prints the whole line from which an uncaught error was thrown.
    // One character past ASCII would make the engine hold the whole file at two bytes a character.
    format: { max_line_len: 120, ascii_only: true, comments: false, preserve_annotations: true },
  });
  return code;
}
