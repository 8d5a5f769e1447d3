import { spawnSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import {
  bytesOf,
  type Contender,
  DEFAULT_EFFORT,
  type Effort,
  Unavailable,
  wrongAnswer,
} from "./contender.ts";
import { ROOT } from "./root.ts";

/** A rival in bench/rivals/c/, which follows harness.h there. */
export interface Program {
  /** The file's name without its extension, which is `c` unless given. */
  readonly source: string;
  readonly extension?: string;
  /** For the compiler, after the source file. */
  readonly flags: readonly string[];
  /** The command that installs what it needs to build. */
  readonly install: string;
}

/** A program that needs only a compiler, built for this very processor. */
export function plainC(source: string): Program {
  return { source, flags: ["-O3", "-march=native"], install: "apt-get install gcc" };
}

/** The flags that each program was last built with. */
const built = new Map<string, Program["flags"]>();

/** Compiles `program` once a run, so that it is never stale or made for another processor. */
function build({ source, extension = "c", flags, install }: Program): string {
  const path = join(ROOT, "build/bench", source);
  if (built.get(path)?.join(" ") === flags.join(" ")) return path;
  mkdirSync(dirname(path), { recursive: true });
  const command = [join(ROOT, "bench/rivals/c", `${source}.${extension}`), "-o", path, ...flags];
  const { status, stderr } = spawnSync(process.env.CC ?? "cc", command, { encoding: "utf8" });
  if (status !== 0) {
    const reason = stderr?.match(/error: (.*)/)?.[1] ?? "no C compiler";
    throw new Unavailable(`cannot be built (${reason}); try: ${install}`);
  }
  built.set(path, flags);
  return path;
}

export interface NativeJob extends Effort {
  /** The program finds these in `argv`, from `argv[1]` on. */
  args?: readonly (string | number)[];
  /** Joined, these are what `read_input` gives. */
  input: readonly Uint32Array[];
  isRight(answer: Uint32Array): boolean;
}

/** A C program that times itself, so that neither its start nor the pipes count against it. */
export function native(name: string, program: Program, job: NativeJob): Contender {
  const { items, repeats, time, args = [], input, isRight } = { ...DEFAULT_EFFORT, ...job };
  return {
    name,
    sample(): number[] {
      const { status, stdout, stderr } = spawnSync(build(program), args.map(String), {
        input: Buffer.concat(input.map(bytesOf)),
        env: { ...process.env, BENCH_REPEATS: String(repeats), BENCH_TIME: String(time) },
        maxBuffer: 2 ** 30,
      });
      if (status !== 0) throw new Error(`${name} failed: ${stderr}`);
      const samples: number[] = [];
      for (let at = 0; at < stdout.length; ) {
        samples.push(stdout.readDoubleLE(at) / items);
        const answer = new Uint32Array(stdout.readUInt32LE(at + 8));
        at += 12 + stdout.copy(bytesOf(answer), 0, at + 12);
        if (!isRight(answer)) throw wrongAnswer(name);
      }
      // The first run is the warm-up.
      return samples.slice(1);
    },
  };
}
