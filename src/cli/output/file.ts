// The files of `--image` and `--checkpoint`. Each is replaced whole or not at all.
import type { Stats } from "node:fs";
import { fs } from "../builtins.ts";

/** Throws if `replaceFile` could not write `path`, so that this is known before a long search. */
export function checkReplaceable(path: string): void {
  const old = statusOf(path);
  if (old) {
    if (!old.isFile()) throw new Error("is not a regular file");
    const isSame = ({ dev, ino }: Stats): boolean => dev === old.dev && ino === old.ino;
    // What is printed would go to the file that was replaced, and be lost.
    if (isSame(fs.fstatSync(1))) throw new Error("is also where the answer is printed");
    fs.accessSync(path, fs.constants.W_OK);
  }
  const draft = draftBeside(followLinks(path));
  fs.writeFileSync(draft, "", { flag: "wx" });
  fs.unlinkSync(draft);
}

/** Writes a new file and renames it over `path`. Links stay links, and the file keeps its mode. */
export function replaceFile(path: string, content: string | Uint8Array): void {
  const old = statusOf(path);
  const target = followLinks(path);
  const draft = draftBeside(target);
  try {
    fs.writeFileSync(draft, content, { flag: "wx", mode: old?.mode, flush: true });
    if (old) copyAccess(old, draft);
    fs.renameSync(draft, target);
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

export function statusOf(path: string): Stats | undefined {
  return fs.statSync(path, { throwIfNoEntry: false });
}

function copyAccess({ uid, gid, mode }: Stats, path: string): void {
  try {
    // Only root may give a file away.
    fs.chownSync(path, process.getuid?.() === 0 ? uid : -1, gid);
    fs.chmodSync(path, mode);
  } catch {
    // Some file systems have neither owners nor modes. The file was made with the old mode, less the umask.
  }
}

/** Unlike `realpath`, this follows a link to a file that is not there yet. `statusOf` has refused a loop. */
function followLinks(path: string): string {
  if (!fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) return path;
  const target = fs.readlinkSync(path);
  return followLinks(
    process.getBuiltinModule("node:path").isAbsolute(target) ? target : beside(path, target),
  );
}

function draftBeside(path: string): string {
  return beside(path, `.flipsolve-${crypto.randomUUID()}.tmp`);
}

/** Not `join`, which would cancel a `..` against a folder that may be a link. */
function beside(path: string, name: string): string {
  return `${process.getBuiltinModule("node:path").dirname(path)}/${name}`;
}
