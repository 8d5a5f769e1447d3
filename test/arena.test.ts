import { expect, test } from "vitest";
import { Resident, withArena } from "../src/wasm/arena.ts";

test("a zeroed block is zero where an earlier job left data", () => {
  withArena((arena) => arena.put(new Uint8Array(1000).fill(7)));
  expect(withArena((arena) => arena.takeBytes(arena.zeroed(2000), 2000))).toEqual(new Uint8Array(2000));
});

test("the memory of a big job is given back, and resident data outlives that", () => {
  const resident = new Resident(Uint32Array.of(1, 2, 3));
  withArena((arena) => [arena.locate(resident), arena.alloc(200 << 20)]);
  withArena((arena) => {
    expect(arena.u8.length).toBeLessThan(16 << 20);
    expect([...arena.takeWords(arena.locate(resident), 3)]).toEqual([1, 2, 3]);
  });
});

test("resident data stays right when there is more of it than room", () => {
  const residents = [1, 2, 3, 4, 5].map((value) => new Resident(new Uint8Array(3 << 20).fill(value)));
  for (let round = 0; round < 3; round++) {
    const firsts = withArena((arena) =>
      residents.map((each) => arena.locate(each)).map((at) => arena.u8[at]),
    );
    expect(firsts).toEqual([1, 2, 3, 4, 5]);
    expect(withArena((arena) => arena.takeBytes(arena.locate(residents[4]), 1)[0])).toBe(5);
  }
});

test("a job past 4 GiB is refused and the next one runs", () => {
  expect(() => withArena((arena) => arena.alloc(2 ** 32))).toThrow(
    expect.objectContaining({ code: "TOO_LARGE" }),
  );
  expect(withArena((arena) => arena.takeBytes(arena.put(Uint8Array.of(9)), 1)[0])).toBe(9);
});
