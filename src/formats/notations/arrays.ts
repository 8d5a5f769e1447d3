// An array in a program: `board = np.array([[1., 0.]], dtype=float32)`, or in braces, as C, Java, Lua and Mathematica
// write it: `int board[2][2] = {{1, 0}, {0, 1}};`.
import { blanks, type Notation } from "./notation.ts";

/** What stands before an array's first bracket. In braces, that may be on the next line. */
const DECLARATION = /^[^={}\n]*=(?:[^={}\n]*(?=\n?[ \t]*\{)|[ \t]*(?=\[|[\w.]*array\(\[))/gm;

export const arrays: Notation = {
  sign: /[={]|array\(|\d\.0*[\s,;\]]/,
  rewrite(lines) {
    let text = lines.join("\n");
    if (!/[[{]/.test(text) || /"\s*:|\{\s*\w+ ?:/.test(text)) return lines;
    text = text.replace(/(?<=^|[[\]{},;=])[ \t]*\/\/.*/gm, "").replace(DECLARATION, blanks);
    const bare = text.replace(/^[ \t]*(\w+\.)?array\((?=\[)/gm, blanks);
    if (bare !== text) text = bare.replace(/(?<=\])(,\s*dtype=[\w.]+)?\)/g, (end) => end.replace(/./g, " "));
    text = text.replaceAll("{", "[").replaceAll("}", "]");
    // A space in place of the point would part `1.1` or `1.x`, so only the end of a number goes.
    return text.replace(/\[[^[\]]*\]/g, (row) => row.replace(/(?<=\d)\.0*(?=[\s,;\]])/g, blanks)).split("\n");
  },
};
