import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { hasShared, sharedPath } from "../support/outside.ts";
import { workbench } from "./run.ts";

const { output, refusal } = workbench();

test.skipIf(!hasShared("cases/raw")).each([
  ["poj1753", "poj-1753"],
  ["poj1753", "timus-1060"],
  ["poj3279", "poj-3279"],
  ["poj1222", "poj-1222"],
  ["poj1222", "poj-1222-sample"],
  ["uva10309", "uva-10309"],
])("%s answers %s byte for byte", (judge, name) => {
  const read = (ending) => readFileSync(sharedPath(`cases/raw/${name}.${ending}`), "utf8");
  expect(output(`judge ${judge}`, read("in"))).toBe(read("out").replace(/ *\r?\n/g, "\n"));
});

test("any white space may part the input, and no solution is still exit 0", () => {
  expect(output("judge poj1753", " b w w b\r\n\r\nbbwb\tbwwbbwww")).toBe("4\n");
  expect(output("judge poj3279", "1\n2 1\n0")).toBe("IMPOSSIBLE\n");
  expect(output("judge uva10309", "")).toBe("");
  expect(output("judge poj3279", "1 2 1 1")).toBe("0 1\n");
  expect(output("judge uva10309", `corner OO${"#".repeat(8)}O${"#".repeat(89)}`)).toBe("corner 1\n");
});

test.each([
  ["poj1753", "bwwb\nbbxb", 'stdin:2:3: found "xb", but expected "w" or "b"'],
  ["poj1753", "b".repeat(17), "expected the end of the input"],
  ["poj3279", "2 2 1 1 1", "found the end of the input"],
  ["poj3279", "99999 99999", "from 1 to 30"],
  ["poj1735", "", "did you mean poj1753?"],
  ["", "", "needs a name"],
])("judge %s refuses %j", (judge, input, message) => {
  expect(refusal(`judge ${judge}`, input)).toContain(message);
});
