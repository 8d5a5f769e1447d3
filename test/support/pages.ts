import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./project.ts";

const docs = existsSync(join(root, "docs")) ? readdirSync(join(root, "docs")) : [];

/** The README and every page of the manual, as paths from the top of the checkout. */
export const pages = ["README.md", ...docs.map((name) => `docs/${name}`)].filter(
  (page) => page.endsWith(".md") && existsSync(join(root, page)),
);

/** The fenced blocks of a page that are in one of `languages`, each with the line of its fence. */
export function blocksOf(page, ...languages) {
  const text = readFileSync(join(root, page), "utf8").replaceAll("\r\n", "\n");
  return [...text.matchAll(/^( *)```(\w*)\n([\s\S]*?)^\1```$/gm)]
    .map(({ 1: indent, 2: language, 3: code, index }) => ({
      language,
      code: code.replace(new RegExp(`^${indent}`, "gm"), ""),
      line: text.slice(0, index).split("\n").length,
    }))
    .filter(({ language }) => languages.includes(language));
}

/** `expected` if `actual` fits it, with `…` standing for anything; else `actual`, for the test to show. */
export function fitted(actual, expected) {
  const parts = expected.split("…").map((part) => part.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  return new RegExp(`^${parts.join("[^]*")}$`).test(actual) ? expected : actual;
}

/** What the `console.log(…); // text` lines of `code` promise: `[line from 1, text]`. */
export function promisedLogs(code) {
  return code.split("\n").flatMap((text, index) => {
    const promise = /console\.log\(.*\); \/\/ (.*)$/.exec(text);
    return promise ? [[index + 1, oneLine(promise[1])]] : [];
  });
}

/** A comment has one line, so output is compared with every run of white space as one space. */
export const oneLine = (text) => text.trim().replace(/\s+/g, " ");

/** The files that a page links to, as paths from its folder. */
export function linksOf(page) {
  const prose = readFileSync(join(root, page), "utf8").replace(/```[\s\S]*?```|`[^`\n]*`/g, "");
  return [...prose.matchAll(/\]\((?!\w+:)([^)#]+)[^)]*\)/g)].map((link) => link[1]);
}
