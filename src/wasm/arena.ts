import { FlipError } from "../base/errors.ts";
import { instantiateKernels, type Kernels, kernelModule, type PartKernels } from "./module.ts";

const PAGE_BYTES = 65536;
/** Blocks start on a cache line and end on one, so a kernel may round its length up to whole vectors. */
const ALIGNMENT = 64;
/** Room for the tables of prepared puzzles, which stay between calls. */
const CACHE_BYTES = 8 << 20;
/** Memory never shrinks, so an instance that has grown past this is dropped when its job ends. */
const KEPT_BYTES = 48 << 20;

const roundUp = (bytes: number): number => Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;

/** Read-only data that is used call after call. Its owner keeps it, since the instance may be dropped. */
export class Resident<Data extends ArrayBufferView = ArrayBufferView> {
  readonly data: Data;
  pointer = 0;
  /** `pointer` holds only while this is the current generation of the cache. */
  generation = -1;

  constructor(data: Data) {
    this.data = data;
  }
}

let generation = 0;

/**
 * The memory of a wasm instance, handed out like a stack: a block lasts until the `withArena`
 * call that made it returns. Growth detaches views, so take a view after the last allocation.
 */
export class Arena {
  readonly kernels: Kernels;
  /** Those of the parts that have been used: see parts.ts. */
  readonly parts = new Map<string, PartKernels>();
  /** All of memory, renewed when it grows. */
  u8 = new Uint8Array(0);
  u32 = new Uint32Array(0);
  readonly #cacheStart: number;
  #cacheTop: number;
  #cacheIsFull = false;
  #top: number;
  /** Memory from here up has never been handed out, so it is still zero. */
  #fresh: number;
  #depth = 0;

  constructor(module: WebAssembly.Module) {
    this.kernels = instantiateKernels(module);
    this.#cacheTop = this.#cacheStart = roundUp(this.kernels.heapStart());
    this.#fresh = this.#top = this.#cacheStart + CACHE_BYTES;
    generation++;
    this.#growTo(this.#top);
  }

  /** A block with arbitrary contents. */
  alloc(bytes: number): number {
    const pointer = this.#top;
    const end = pointer + roundUp(bytes);
    if (end > this.#fresh) {
      this.#growTo(end);
      this.#fresh = end;
    }
    this.#top = end;
    return pointer;
  }

  /** A block of zeros, the padding to its last cache line included. */
  zeroed(bytes: number): number {
    const fresh = this.#fresh;
    const pointer = this.alloc(bytes);
    this.u8.fill(0, pointer, Math.min(this.#top, fresh));
    return pointer;
  }

  /** A block with a copy of `data`, followed by at least 16 zero bytes. */
  put(data: ArrayBufferView): number {
    const pointer = this.alloc(data.byteLength + 16);
    this.write(pointer, data);
    this.u8.fill(0, pointer + data.byteLength, this.#top);
    return pointer;
  }

  write(pointer: number, data: ArrayBufferView): void {
    // Reading `buffer` moves a small array off the JavaScript heap, which costs more than the copy.
    if (data instanceof Uint32Array) this.u32.set(data, pointer / 4);
    else if (data instanceof Uint8Array) this.u8.set(data, pointer);
    else this.u8.set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength), pointer);
  }

  /** A copy of `count` words. */
  takeWords(pointer: number, count: number): Uint32Array {
    return this.u32.slice(pointer / 4, pointer / 4 + count);
  }

  /** A copy of `count` bytes. */
  takeBytes(pointer: number, count: number): Uint8Array {
    return this.u8.slice(pointer, pointer + count);
  }

  /** Where `resident` lies for the rest of this job. It is copied in only if it is not there already. */
  locate(resident: Resident): number {
    return this.cache(resident) ?? this.put(resident.data);
  }

  /** Where `resident` lies in the cache for the rest of this job, or null if there is no room for it. */
  cache(resident: Resident): number | null {
    if (resident.generation === generation) return resident.pointer;
    const bytes = roundUp(resident.data.byteLength);
    if (this.#cacheTop + bytes > this.#cacheStart + CACHE_BYTES) {
      // The job may hold other pointers into the cache, so it is emptied only afterwards.
      this.#cacheIsFull ||= bytes <= CACHE_BYTES;
      return null;
    }
    resident.pointer = this.#cacheTop;
    resident.generation = generation;
    this.#cacheTop += bytes;
    this.write(resident.pointer, resident.data);
    return resident.pointer;
  }

  /**
   * Grows memory at once for blocks of this many bytes, if the host allows. Each growth of a large memory sets off
   * a full garbage collection, which is slow while the caller holds many arrays.
   */
  expect(bytes: number): void {
    try {
      this.#growTo(this.#top + bytes);
    } catch {
      // The job may need less, and `alloc` refuses it if not.
    }
  }

  /** Starts a job, and returns the mark that `leave` needs. */
  enter(): number {
    this.#depth++;
    return this.#top;
  }

  /** Frees what the job allocated. Returns whether the instance is worth keeping. */
  leave(mark: number): boolean {
    this.#top = mark;
    if (--this.#depth > 0) return true;
    if (this.#cacheIsFull) {
      this.#cacheIsFull = false;
      this.#cacheTop = this.#cacheStart;
      generation++;
    }
    return this.#fresh <= KEPT_BYTES;
  }

  #growTo(end: number): void {
    // Kernels may read one vector past their last block.
    const missing = end + ALIGNMENT - this.kernels.memory.buffer.byteLength;
    if (missing <= 0) return;
    try {
      this.kernels.memory.grow(Math.ceil(missing / PAGE_BYTES) + 16);
    } catch {
      throw new FlipError(
        "TOO_LARGE",
        `this job needs ${Math.ceil(end / 2 ** 20)} MiB of WebAssembly memory, more than this host gives`,
      );
    }
    this.u8 = new Uint8Array(this.kernels.memory.buffer);
    this.u32 = new Uint32Array(this.kernels.memory.buffer);
  }
}

let shared: Arena | undefined;

/** Runs `job` with the shared instance, and frees what it allocates. Jobs may nest. */
export function withArena<T>(job: (arena: Arena) => T): T {
  shared ??= new Arena(kernelModule());
  const arena = shared;
  const mark = arena.enter();
  try {
    return job(arena);
  } finally {
    if (!arena.leave(mark)) shared = undefined;
  }
}

/** Begins a job that outlasts this call. Others may run while it is paused, and must end before it is released. */
export function holdArena(): [arena: Arena, release: () => void] {
  shared ??= new Arena(kernelModule());
  const arena = shared;
  const mark = arena.enter();
  const release = (): void => {
    if (!arena.leave(mark)) shared = undefined;
  };
  return [arena, release];
}
