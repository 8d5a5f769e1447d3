// Standard output and error. Pipes and files are written directly: Node's streams cost start-up time,
// and would pile up output that a slow reader has not taken.
import { printable } from "../../display/words.ts";
import { fs } from "../builtins.ts";
import { Exit } from "../commands/command.ts";
import { fileTrouble } from "../refusal.ts";

const BUFFER_SIZE = 1 << 16;

let pending = "";
const terminals: boolean[] = [];

const ignore = (): void => {};

export function isTerminal(descriptor: number): boolean {
  terminals[descriptor] ??=
    fs.fstatSync(descriptor).isCharacterDevice() && process.getBuiltinModule("node:tty").isatty(descriptor);
  return terminals[descriptor];
}

/** Queues a line for standard output. */
export function print(line = ""): void {
  pending += `${line}\n`;
  if (pending.length >= BUFFER_SIZE || isTerminal(1)) flush();
}

export function flush(): void {
  const text = pending;
  pending = "";
  if (text !== "") write(1, text);
}

/** Writes to standard error, after whatever is queued for standard output. */
export function writeError(text: string): void {
  flush();
  write(2, text);
}

/** A line on standard error. It may quote the user's text, so control characters are escaped. */
export function note(line: string): void {
  writeError(`${printable(line)}\n`);
}

export function complain(message: string): void {
  note(`flipsolve: ${message}`);
}

/** Repeats a read or a write that a non-blocking pipe turns away. */
export function patiently(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
  }
}

function write(descriptor: 1 | 2, text: string): void {
  if (isTerminal(descriptor)) {
    // Only the stream speaks the encoding of a Windows console.
    const stream = descriptor === 1 ? process.stdout : process.stderr;
    // A terminal that has hung up takes no more text, and SIGHUP decides how the command ends.
    // Workers add listeners of their own, so a count cannot tell whether this one is there.
    stream.off("error", ignore).on("error", ignore).write(text);
    return;
  }
  const bytes = Buffer.from(text);
  try {
    for (let done = 0; done < bytes.length; ) done += patiently(() => fs.writeSync(descriptor, bytes, done));
  } catch (error) {
    const { code = "" } = error as NodeJS.ErrnoException;
    const hasHungUp = code === "EIO" && fs.fstatSync(descriptor).isCharacterDevice();
    if (descriptor === 2 || hasHungUp) return;
    // The reader has all that it wants.
    if (/^(EPIPE|ECONNRESET)$/.test(code)) process.exit();
    complain(fileTrouble("standard output", error).message);
    process.exit(Exit.refused);
  }
}
