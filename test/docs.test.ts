// Runs the ```js and ```console examples of the README and the manual against the built package,
// and compiles the former as strict TypeScript.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { basename, delimiter, dirname, join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { hasBash } from "./support/outside.ts";
import { blocksOf, fitted, oneLine, pages, promisedLogs } from "./support/pages.ts";
import { installBuilt, offlineEnv, root, scratchFolder } from "./support/project.ts";

const bash = hasBash();
const TIMEOUT = 100_000;
const END_OF_OUTPUT = "\u001e";

/** Loaded before an example: writes each `console.log` as JSON, with the line that called it. */
const RECORDER = `
const { format } = require("node:util");
console.log = (...values) => {
  const line = Number(/example\\.mjs:(\\d+)/.exec(new Error().stack)?.[1]);
  process.stdout.write(JSON.stringify({ line, text: format(...values) }) + "\\n");
};`;

function checkModule(code, folder) {
  writeFileSync(join(folder, "recorder.cjs"), RECORDER);
  writeFileSync(join(folder, "example.mjs"), code);
  const { status, stdout, stderr } = spawnSync(process.execPath, ["-r", "./recorder.cjs", "example.mjs"], {
    cwd: folder,
    env: offlineEnv,
    encoding: "utf8",
    timeout: TIMEOUT,
  });
  expect(status, stderr).toBe(0);
  const logs = (stdout.match(/^\{"line".*$/gm) ?? []).map((log) => JSON.parse(log));
  for (const [line, expected] of promisedLogs(code)) {
    const printed = logs.filter((log) => log.line === line).map((log) => log.text);
    expect(fitted(oneLine(printed.join(" ")), expected), `line ${line} of the example`).toBe(expected);
  }
}

/** The commands of a transcript, each with the output shown below it. `> ` continues a command. */
function stepsOf(transcript) {
  return transcript
    .split(/^\$ /m)
    .slice(1)
    .map((step) => {
      const [typed] = /^.*\n(> .*\n|>\n)*/.exec(step);
      return { command: typed.replace(/\n> ?/g, "\n"), expected: step.slice(typed.length) };
    });
}

function checkTranscript(transcript, folder) {
  const steps = stepsOf(transcript);
  expect(steps, "a console block starts each command with $").not.toEqual([]);
  // One shell runs them all, so that variables and `$?` carry over as they do for a person.
  const mark = `last_status=$?; printf '${END_OF_OUTPUT}'; (exit $last_status)\n`;
  const script = `exec 2>&1\n${steps.map(({ command }) => command + mark).join("")}`;
  const PATH = [join(folder, "node_modules/.bin"), dirname(process.execPath), process.env.PATH].join(
    delimiter,
  );
  const { stdout } = spawnSync("bash", ["-c", script], {
    cwd: folder,
    env: { ...offlineEnv, PATH },
    stdio: ["ignore", "pipe", "pipe"],
    encoding: "utf8",
    timeout: TIMEOUT,
  });
  const outputs = stdout.split(END_OF_OUTPUT);
  expect(outputs.length - 1, `the shell stopped early:\n${stdout}`).toBe(steps.length);
  const trimmed = (text) => text.replace(/[ \t]+$/gm, "").trimEnd();
  steps.forEach(({ command, expected }, index) => {
    expect(fitted(trimmed(outputs[index]), trimmed(expected)), command).toBe(trimmed(expected));
  });
}

/** What `tsc --strict` says about these examples, by name. Each keeps the line numbers of its page. */
function typeErrors(examples, folder) {
  const files = examples.map(({ page, code, line }) => {
    const file = `${basename(page)}-${line}.mts`;
    writeFileSync(join(folder, file), "\n".repeat(line) + code);
    return file;
  });
  const compiler = join(root, "node_modules/typescript/bin/tsc");
  const flags = ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2023"];
  const { status, stdout, stderr } = spawnSync(process.execPath, [compiler, ...flags, ...files], {
    cwd: folder,
    encoding: "utf8",
    timeout: TIMEOUT,
  });
  return status === 0 ? "" : `exit ${status}\n${stdout}${stderr}`;
}

describe("a project with the package installed", () => {
  const folder = scratchFolder();
  beforeAll(() => installBuilt(folder));

  test("compiles every example as strict TypeScript", () => {
    const examples = pages.flatMap((page) => blocksOf(page, "js").map((block) => ({ page, ...block })));
    expect(examples.length).toBeGreaterThan(20);
    expect(typeErrors(examples, folder)).toBe("");
  });

  test("does not compile an example that takes a solution for granted", () => {
    const code = 'import { solve } from "flipsolve";\nsolve("10/01").count;\n';
    expect(typeErrors([{ page: "unchecked", code, line: 0 }], folder)).toContain("'count' does not exist");
  });

  test("prints what the README's table of classic puzzles shows", () => {
    const readme = readFileSync(join(root, "README.md"), "utf8");
    const rows = [...readme.matchAll(/\| `(flipsolve .*)` \| `(.*)` \|/g)];
    expect(rows.length).toBeGreaterThanOrEqual(6);
    for (const [, command, printed] of rows) {
      const words = [
        join(root, "dist/cli.js"),
        ...[...command.matchAll(/"(.*?)"|\S+/g)].map(([word, quoted]) => quoted ?? word).slice(1),
      ];
      const { stdout } = spawnSync(process.execPath, words, {
        cwd: folder,
        env: offlineEnv,
        encoding: "utf8",
      });
      expect(stdout, command).toBe(`${printed}\n`);
    }
  });
});

describe.each(pages)("%s", (page) => {
  const folder = scratchFolder();
  beforeAll(() => installBuilt(folder));

  for (const { language, code, line } of blocksOf(page, "js", "console")) {
    const check = language === "js" ? checkModule : checkTranscript;
    test.runIf(language === "js" || bash)(`the example at line ${line} prints what it shows`, () =>
      check(code, folder),
    );
  }

  test("its links lead to files of the project, and to their headings", () => {
    const proseOf = (path) => readFileSync(path, "utf8").replace(/```[\s\S]*?```/g, "");
    const anchorsOf = (path) =>
      [...proseOf(path).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
        title
          .toLowerCase()
          .replace(/[^\p{L}\d -]/gu, "")
          .replaceAll(" ", "-"),
      );
    const links = proseOf(join(root, page))
      .replace(/`[^`\n]*`/g, "")
      .matchAll(/\]\((?!\w+:)([^)#]*)#?([^)]*)\)/g);
    const dead = [...links].filter(([, file, anchor]) => {
      const target = join(root, dirname(page), file || basename(page));
      return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
    });
    expect(dead.map(([link]) => link)).toEqual([]);
  });
});

describe("the check itself", () => {
  const folder = scratchFolder();

  test("fails an example whose comment is wrong, is never reached, or that throws", () => {
    checkModule('console.log("a");\nfor (const n of [1, 2, 3]) console.log(n); // 1 … 3\n', folder);
    expect(() => checkModule("console.log(1 + 1); // 3\n", folder)).toThrow();
    expect(() => checkModule("if (false) console.log(2); // 2\n", folder)).toThrow();
    expect(() => checkModule("throw 1;\n", folder)).toThrow();
  });

  test.runIf(bash)("fails a transcript whose output differs", () => {
    checkTranscript("$ cat <<END; false\n> a b\n> END\na …\n$ echo $? >&2\n1\n", folder);
    expect(() => checkTranscript("$ echo a\nb\n", folder)).toThrow();
    expect(() => checkTranscript("$ echo a\n", folder)).toThrow();
  });
});
