import { expect, test } from "vitest";
import { FLAGS } from "../../src/cli/flags.ts";
import { setupsFor } from "../../src/cli/setup.ts";
import { Board } from "../../src/index.ts";

const shard = FLAGS.shard.read("0/2", "--shard");

test.each([
  ["a whole search stops after 10 s", {}, {}, 10_000],
  ["--shard has no time limit", { shard }, {}, Infinity],
  ["nor has a shard of a JSON job", {}, { shard }, Infinity],
  ["--shard obeys --time-limit", { shard, "time-limit": 3000 }, {}, 3000],
  ["--shard obeys the limit of a JSON job", { shard }, { timeLimit: 50 }, 50],
])("%s", (_, flags, options, timeLimit) => {
  expect(setupsFor(flags)({ board: Board.filled([5, 5], 1), options }).options.timeLimit).toBe(timeLimit);
});
