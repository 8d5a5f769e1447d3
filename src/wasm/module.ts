import { instantiateSync } from "@assemblyscript/loader";
import type { instantiate } from "../../build/kernels.js";
import inlined from "../../build/kernels-text.js";
import type { InParts } from "../../build/parts.js";
import { FlipError } from "../base/errors.ts";
import { settings } from "./configure.ts";

/** What assembly/index.ts exports, with the types that the compiler wrote for it. */
type Exports = Awaited<ReturnType<typeof instantiate>>;
export type Kernels = Omit<Exports, InParts>;
export type PartKernels = Pick<Exports, InParts>;

/** Each byte is a character, XOR 0x60, which makes the commonest ones printable. That compresses better than hex or base64. */
function decode(text: string): Uint8Array<ArrayBuffer> {
  const words = new Int32Array((text.length + 3) >> 2);
  const bytes = new Uint8Array(words.buffer, 0, text.length);
  // Node's own decoder takes a twentieth of the time of a loop that has yet to be optimised.
  if (globalThis.Buffer) bytes.set(globalThis.Buffer.from(text, "latin1"));
  else for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Uint8Array(words.map((word) => word ^ 0x60606060).buffer, 0, text.length);
}

function unsupported(message: string, cause?: unknown): FlipError {
  return Object.assign(new FlipError("UNSUPPORTED", message), { cause });
}

/** Not `instanceof`: a sandbox may be lent the `WebAssembly` of another realm, with that realm's errors. */
function isNamed(error: unknown, name: string): boolean {
  return (error as Error | undefined)?.name === name;
}

function forbidden(cause: unknown): FlipError {
  return unsupported(
    "this host forbids compiling WebAssembly. In a page, add 'wasm-unsafe-eval' to script-src in the " +
      "content policy; elsewhere, have the host load flipsolve/kernels.wasm and pass it to configure({ module })",
    cause,
  );
}

export function compile(text: string): WebAssembly.Module {
  if (typeof WebAssembly === "undefined") {
    throw unsupported(
      "this host has no WebAssembly, which flipsolve needs. Leave the mode that turns it off, " +
        "such as node --jitless or a browser's lockdown mode",
    );
  }
  const bytes = decode(text);
  try {
    return new WebAssembly.Module(bytes);
  } catch (cause) {
    if (isNamed(cause, "RangeError") && "document" in globalThis) {
      throw unsupported(
        "this browser compiles only 4 KB of WebAssembly at once in a page. Use Chrome 115 or later, " +
          "or call flipsolve from a Web Worker",
        cause,
      );
    }
    // A host that merely forbids compiling still finds the bytes valid.
    if (WebAssembly.validate(bytes)) throw forbidden(cause);
    throw unsupported(
      "this host has no WebAssembly SIMD, which flipsolve needs. Use Node 20, Chrome 115, Firefox 115, " +
        "Safari 17.2 or later, on a processor with SSE4.1 or NEON",
      cause,
    );
  }
}

let compiled: WebAssembly.Module | undefined;

/** The module from `configure`; or else the kernels that this entry of the package calls, compiled on first use. */
export function kernelModule(): WebAssembly.Module {
  if (settings.module) return settings.module;
  compiled ??= compile(inlined);
  return compiled;
}

/** Only a part takes a `memory`. */
export function instantiateKernels(module: WebAssembly.Module, memory?: WebAssembly.Memory): Exports {
  try {
    // The loader's own exports wrap each call to pass optional arguments, which no kernel has.
    return instantiateSync(module, { env: { memory } }).instance.exports as unknown as Exports;
  } catch (cause) {
    if (isNamed(cause, "RangeError")) {
      throw unsupported(
        "this host has no address space for WebAssembly memory. Under a cap such as ulimit -v, " +
          "start Node with --disable-wasm-trap-handler",
        cause,
      );
    }
    // A content policy also stops a module that was compiled elsewhere.
    throw isNamed(cause, "CompileError") ? forbidden(cause) : cause;
  }
}
