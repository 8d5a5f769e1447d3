import { instantiateSync } from "@assemblyscript/loader";
import type { instantiate } from "../../build/kernels.js";
import inlined from "../../build/kernels-text.js";
import { FlipError } from "../base/errors.ts";
import { settings } from "./configure.ts";

/** What assembly/index.ts exports, with the types that the compiler wrote for it. */
export type Kernels = Awaited<ReturnType<typeof instantiate>>;

/**
 * A number is a character from `#` to `~`, plus 92 after a space or 184 after `!`. The first 256 list the bytes, the
 * commonest first, and the rest are places in that list. Unlike base64 or hex, this compresses as well as the bytes do.
 */
function decode(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length);
  let length = 0;
  for (let i = 0; i < text.length; length++) {
    let code = text.charCodeAt(i++);
    if (code < 35) code = 92 * (code - 31) + text.charCodeAt(i++);
    bytes[length] = length < 256 ? code - 35 : bytes[code - 35];
  }
  return bytes.subarray(256, length);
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

function compile(text: string): WebAssembly.Module {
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

/** Gives the module from `configure`, which has all kernels; or else the one in `text`, compiled on first use. */
export function lazyModule(text: string): () => WebAssembly.Module {
  let compiled: WebAssembly.Module | undefined;
  return () => {
    if (settings.module) return settings.module;
    compiled ??= compile(text);
    return compiled;
  };
}

/** In each entry of the package, scripts/bundle.js cuts this down to the kernels that the entry calls. */
export const kernelModule: () => WebAssembly.Module = /* @__PURE__ */ lazyModule(inlined);

export function instantiateKernels(module: WebAssembly.Module): Kernels {
  try {
    // The loader's own exports wrap each call to pass optional arguments, which no kernel has.
    return instantiateSync(module, {}).instance.exports as unknown as Kernels;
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
