// From a path or standard input to text.
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { MAX_TEXT } from "../../base/limits.ts";
import { fs } from "../builtins.ts";
import { flush, isTerminal, note, patiently } from "../output/streams.ts";
import { fileTrouble, Refusal } from "../refusal.ts";

/** All that a pipe holds. */
const CHUNK = 1 << 16;
/** The keys that end typed input. */
export const END_KEYS = process.platform === "win32" ? "Ctrl-Z and Enter" : "Ctrl-D";

export interface File {
  readonly name: string;
  readonly text: string;
}

export interface FileOptions {
  /** Of a file with no byte-order mark. */
  readonly encoding?: string;
  /** What to tell a person who is typing the input, and how to know that they have finished. */
  readonly ask?: string;
  isComplete?(text: string): boolean;
}

/** An open file, or standard input. */
export interface Source {
  readonly name: string;
  /** In bytes, or 0 if that is not known beforehand. */
  readonly size: number;
  /** Waits for more text, and gives undefined at the end. */
  more(): string | undefined;
}

const isTyped = (path: string): boolean => path === "-" && isTerminal(0);

/** The file is closed when its end is read. */
export function openSource(path = "-", { encoding, ask }: FileOptions = {}): Source {
  const name = path === "-" ? "stdin" : path;
  if (isTyped(path)) note(ask ?? `Type the input, then ${END_KEYS}.`);
  const naming = <Value>(use: () => Value): Value => {
    try {
      return use();
    } catch (error) {
      throw fileTrouble(name, error);
    }
  };
  const descriptor = path === "-" ? 0 : naming(() => fs.openSync(path, "r"));
  const buffer = Buffer.allocUnsafe(CHUNK);
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let hasEnded = false;

  const more = (): string | undefined => {
    if (hasEnded) return undefined;
    // Whoever writes the input may be waiting for the answers so far.
    flush();
    const length = naming(() => patiently(() => readSome(descriptor, buffer)));
    const bytes = buffer.subarray(0, length);
    const isFirst = decoder === undefined;
    decoder ??= new TextDecoder(getBOMEncoding(bytes) ?? encoding);
    hasEnded = length === 0;
    if (hasEnded && descriptor !== 0) fs.closeSync(descriptor);
    // UTF-8 that ends in ASCII leaves no character unfinished, and is decoded several times faster as a whole.
    const stream = !hasEnded && (decoder.encoding !== "utf-8" || buffer[length - 1] > 127);
    const text = decoder.decode(bytes, { stream });
    if (isFirst && text.includes("\0"))
      throw new Refusal(
        `${name}: found binary data, but expected text; for UTF-16, give --encoding utf-16le`,
      );
    // Ctrl-Z ends a DOS file.
    return text.endsWith("\x1a") ? text.slice(0, -1) : text;
  };
  return { name, size: naming(() => fs.fstatSync(descriptor).size), more };
}

export function readFile(path = "-", options: FileOptions = {}): File {
  const { name, size, more } = openSource(path, options);
  let text = "";
  while (Math.max(size, text.length) <= MAX_TEXT) {
    const chunk = more();
    text += chunk ?? "";
    if (chunk === undefined || (isTyped(path) && options.isComplete?.(text))) return { name, text };
  }
  throw new Refusal(`${name}: is too large; the limit is ${MAX_TEXT / 2 ** 20} MiB`);
}

function readSome(descriptor: number, buffer: Buffer): number {
  try {
    return fs.readSync(descriptor, buffer);
  } catch (error) {
    // How Windows ends a pipe.
    if ((error as NodeJS.ErrnoException).code === "EOF") return 0;
    throw error;
  }
}
