import { expect, test, vi } from "vitest";
import { findSequence } from "../../src/cli/commands/in-order.ts";
import { onThread } from "../../src/cli/commands/thread.ts";
import { Board, solveInOrder } from "../../src/index.ts";

vi.mock("../../src/cli/commands/thread.ts", () => ({ firstRunOf: () => 200, onThread: vi.fn() }));
vi.mock("../../src/index.ts", async (original) => ({ ...(await original()), solveInOrder: vi.fn() }));

const unproven = (count) => ({ solvable: true, sequence: [], count, optimal: false, lowerBound: 1 });
const setup = { puzzleOptions: {}, options: { timeLimit: 400 }, inOrder: { pressable: "lit" } };
const find = () => findSequence(Board.from("10"), setup, {});

test.each([
  ["a shorter sequence", async (_, take) => void take(unproven(7)), 7],
  ["a longer one", async (_, take) => void take(unproven(11)), 9],
  ["none", () => Promise.reject(new Error("found no sequence")), 9],
])("the best of both runs is kept when the thread finds %s", async (_, thread, count) => {
  solveInOrder.mockReturnValue(unproven(9));
  onThread.mockImplementation(thread);
  expect((await find()).result.count).toBe(count);
});

test("the thread's refusal stands if the first run found nothing", async () => {
  solveInOrder.mockImplementation(() => {
    throw Object.assign(new Error("first run"), { code: "NOT_FOUND" });
  });
  onThread.mockRejectedValue(new Error("found no sequence"));
  await expect(find()).rejects.toThrow("found no sequence");
});
