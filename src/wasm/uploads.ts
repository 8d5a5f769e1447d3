import { itemsPerStep, type Work } from "../base/work.ts";
import type { Arena, Resident } from "./arena.ts";

/** The time to write a byte of memory that the host has yet to map. */
const FRESH_BYTE_NS = 1;

/** Like the arena's `put` and `locate`, for work that must pause: room is taken at once, and filled by `copy`. */
export class Uploads {
  readonly #arena: Arena;
  readonly #pending: { pointer: number; rest: Uint8Array }[] = [];

  constructor(arena: Arena) {
    this.#arena = arena;
  }

  put({ buffer, byteOffset, byteLength }: ArrayBufferView): number {
    const pointer = this.#arena.alloc(byteLength);
    this.#pending.push({ pointer, rest: new Uint8Array(buffer, byteOffset, byteLength) });
    return pointer;
  }

  locate(resident: Resident): number {
    return this.#arena.cache(resident) ?? this.put(resident.data);
  }

  /** Copies what is still missing. If it is dropped, the next call carries on. */
  *copy(): Work {
    for (const upload of this.#pending) {
      while (upload.rest.length > 0) {
        const piece = upload.rest.subarray(0, itemsPerStep(FRESH_BYTE_NS));
        this.#arena.write(upload.pointer, piece);
        upload.pointer += piece.length;
        upload.rest = upload.rest.subarray(piece.length);
        yield piece.length * FRESH_BYTE_NS;
      }
    }
  }
}
