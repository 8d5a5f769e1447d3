import { FlipError } from "../../index.ts";
import { fs } from "../builtins.ts";
import { fileTrouble, Refusal } from "../refusal.ts";
import { checkReplaceable, replaceFile } from "./file.ts";
import { complain } from "./streams.ts";

const SAVE_EVERY_MS = 1000;
/** A huge board's checkpoint takes a while to write, which may take up this share of the time. */
const MAX_SAVING_SHARE = 1 / 10;

/** The file of `--checkpoint`. Whenever the command is killed, it holds one whole checkpoint or does not exist. */
export class CheckpointFile {
  /** What it held at the start. */
  readonly resume: string | undefined;
  readonly #path: string;
  #unsaved: { readonly checkpoint: string } | undefined;
  #dueAt = 0;
  #hasFailed = false;

  /** Refuses a path that cannot be read or written, before a long search rather than during it. */
  constructor(path: string) {
    this.#path = path;
    try {
      checkReplaceable(path);
      // An empty file, as mktemp makes, holds nothing to lose.
      this.resume = (fs.existsSync(path) && fs.readFileSync(path, "utf8")) || undefined;
    } catch (error) {
      throw fileTrouble(path, error);
    }
  }

  /** `error`, with this file's name if it is the library's refusal of what the file held. */
  naming(error: unknown): unknown {
    if (!(error instanceof FlipError && error.message.startsWith("resume "))) return error;
    return new Refusal(`${this.#path}: ${error.message.slice("resume ".length)}`);
  }

  update(progress: { readonly checkpoint: string }): void {
    this.#unsaved = progress;
    if (performance.now() >= this.#dueAt) this.save();
  }

  /** A failure, such as a full disk, leaves the last checkpoint as it is and does not stop the search. */
  save(): void {
    if (!this.#unsaved) return;
    const began = performance.now();
    try {
      replaceFile(this.#path, `${this.#unsaved.checkpoint}\n`);
      this.#unsaved = undefined;
      this.#hasFailed = false;
    } catch (error) {
      if (!this.#hasFailed)
        complain(`the checkpoint was not saved: ${fileTrouble(this.#path, error).message}`);
      this.#hasFailed = true;
    }
    this.#dueAt = began + Math.max(SAVE_EVERY_MS, (performance.now() - began) / MAX_SAVING_SHARE);
  }
}
