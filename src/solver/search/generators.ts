// Brings the generators of a code into wasm memory.
import type { Vector } from "../../algebra/ring.ts";
import { inSteps, STEP_NS, type Work } from "../../base/work.ts";
import { vectorBytes } from "../../wasm/vectors.ts";
import type { PatternWriter } from "../system.ts";
import type { Code, Component, LoadedCode } from "./subproblem.ts";
import type { VectorSpace } from "./vectors.ts";

/** Gives the address of a generator, which must not be changed. It is good until the same reader is asked again. */
export type GeneratorReader = (index: number) => Work<number>;

/** Room for one generator, and which one it holds. */
interface Slot {
  readonly address: number;
  index: number;
}

/** The generators that earlier searches have made, in any order. */
const madeEarlier = new WeakMap<Code, Vector[]>();
/** What the readers of one search share. */
const opened = new WeakMap<LoadedCode, { readonly slots: Slot[]; writer?: PatternWriter }>();

/** Whether all generators fit in memory. If not, they are made one at a time and never kept. */
export function fitsMemory({ quiet, ring, maxBasisBits }: Code): boolean {
  return quiet.nullity * quiet.buttons * (ring.colors === 2 ? 1 : 8) <= maxBasisBits;
}

export function generatorReader(loaded: LoadedCode): GeneratorReader {
  const { space, code } = loaded;
  const made = madeEarlier.get(code) ?? [];
  const shared = opened.get(loaded) ?? { slots: [] };
  madeEarlier.set(code, made);
  opened.set(loaded, shared);
  const isKept = fitsMemory(code);
  // If they are not kept, each reader has one slot of its own.
  const slots = isKept ? shared.slots : [];

  function* write(index: number, slot: Slot): Work {
    const { address } = slot;
    if (slot.index === index) return;
    slot.index = -1;
    if (made[index]) space.put(made[index], address);
    else if (code.quiet.patternWriter) {
      shared.writer ??= code.quiet.patternWriter(space.arena);
      space.arena.u8.fill(0, address + vectorBytes(space.length, space.colors), address + space.bytes);
      yield* shared.writer(index, address);
    } else {
      // What such a pattern costs is unknown, so the clock is read between any two.
      yield STEP_NS;
      space.put(code.quiet.pattern(index), address);
    }
    slot.index = index;
    if (!isKept) return;
    made[index] ??= space.take(address);
    yield 100 + 3 * space.passNs;
  }

  return function* (index: number): Work<number> {
    const at = isKept ? index : 0;
    slots[at] ??= { address: space.allocate(), index: -1 };
    // A writer makes one pattern at a time.
    if (slots[at].index !== index) yield* loaded.exclusively(shared, write(index, slots[at]));
    return slots[at].address;
  };
}

/** Copies `rows`, from either side of wasm memory, to one block with room for `capacity`. Returns their addresses. */
export function* copyRows(
  space: VectorSpace,
  rows: readonly (Vector | number)[],
  capacity = rows.length,
): Work<number[]> {
  const block = space.allocate(capacity);
  const copies = rows.map((_, i) => block + i * space.bytes);
  yield* inSteps(rows.length, 50 + 3 * space.passNs, (first, count) => {
    for (let i = first; i < first + count; i++) {
      const row = rows[i];
      if (typeof row === "number") space.copy(row, copies[i]);
      else space.put(row, copies[i]);
    }
  });
  return copies;
}

/** The addresses of a component's rows, which lie one after another and must not be changed. */
export function componentRows({ code, space }: LoadedCode): Work<number[]> {
  return copyRows(space, (code.component as Component).rows);
}
