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
interface Shelf {
  readonly loaded: LoadedCode;
  readonly made: Vector[];
  /** A slot for each generator; null if they are not kept, and each reader has one slot of its own. */
  readonly slots: Slot[] | null;
  writer?: PatternWriter;
}
const shelves = new WeakMap<LoadedCode, Shelf>();

/** Whether all generators fit in memory. If not, they are made one at a time and never kept. */
export function fitsMemory({ quiet, ring, maxBasisBits }: Code): boolean {
  return quiet.nullity * quiet.buttons * (ring.colors === 2 ? 1 : 8) <= maxBasisBits;
}

export function generatorReader(loaded: LoadedCode): GeneratorReader {
  const made = madeEarlier.get(loaded.code) ?? [];
  const shelf = shelves.get(loaded) ?? { loaded, made, slots: fitsMemory(loaded.code) ? [] : null };
  madeEarlier.set(loaded.code, made);
  shelves.set(loaded, shelf);
  const slots = shelf.slots ?? [];
  return (index) => read(shelf, index, slots, shelf.slots ? index : 0);
}

function* read(shelf: Shelf, index: number, slots: Slot[], at: number): Work<number> {
  slots[at] ??= { address: shelf.loaded.space.allocate(), index: -1 };
  // A writer makes one pattern at a time.
  if (slots[at].index !== index) yield* shelf.loaded.exclusively(shelf, write(shelf, index, slots[at]));
  return slots[at].address;
}

function* write(shelf: Shelf, index: number, slot: Slot): Work {
  const { space, code } = shelf.loaded;
  const { address } = slot;
  if (slot.index === index) return;
  slot.index = -1;
  if (shelf.made[index]) space.put(shelf.made[index], address);
  else if (code.quiet.patternWriter) {
    shelf.writer ??= code.quiet.patternWriter(space.arena);
    space.arena.u8.fill(0, address + vectorBytes(space.length, space.colors), address + space.bytes);
    yield* shelf.writer(index, address);
  } else {
    // What such a pattern costs is unknown, so the clock is read between any two.
    yield STEP_NS;
    space.put(code.quiet.pattern(index), address);
  }
  slot.index = index;
  if (!shelf.slots) return;
  shelf.made[index] ??= space.take(address);
  yield 100 + 3 * space.passNs;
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
