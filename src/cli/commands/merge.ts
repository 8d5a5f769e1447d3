import { plural } from "../../display/words.ts";
import { resultsIn, twoWayColorsIn } from "../../formats/results.ts";
import { Board, Puzzle, type Result, type Solved } from "../../index.ts";
import { atMostOne, type Flags } from "../flags.ts";
import { readFile } from "../input/file.ts";
import { checkWritable, writeImage } from "../output/image.ts";
import { printResult, warnIfUnproven } from "../output/result.ts";
import { complain } from "../output/streams.ts";
import { naming, Refusal } from "../refusal.ts";
import { type Command, Exit } from "./command.ts";

const MAX_NAMED = 20;

interface Saved {
  /** The file, with the line if it is not the first. */
  readonly place: string;
  readonly result: Result;
}

export const merge: Command = {
  name: "merge",
  usage: "FILE... [flags]",
  about: "join the --json results of all the shards of one search",
  flags: ["colors", "rule", "count", "json", "image"],
  operands: Number.POSITIVE_INFINITY,
  examples: [
    "flipsolve --size 30x30 --fill 1 --shard 0/2 --json > 0.json",
    "flipsolve --size 30x30 --fill 1 --shard 1/2 --json > 1.json",
    "flipsolve merge 0.json 1.json",
  ],
  run,
};

function run(flags: Flags, paths: readonly string[]): number {
  atMostOne(flags, "count", "json");
  if (paths.length === 0) throw new Refusal("merge needs the files of the shards, or - for standard input");
  if (flags.image !== undefined) checkWritable(flags.image);
  const saved = paths.flatMap(readResults);
  checkOneJob(saved);
  const [{ result: first }] = saved;
  const result = first.solvable ? bestOf(saved) : first;

  // A result does not hold its board, so it is drawn on an empty one.
  const marks = result.solvable ? result.presses : result.witnesses[0];
  const values = marks?.values() ?? [0];
  const most = values.reduce<number>((high, value) => Math.max(high, value ?? 0), 1);
  const twoWayColors = first.solvable ? twoWayColorsIn(first.shard?.id) : undefined;
  const { rule, colors = twoWayColors ?? most + 1 } = flags;
  if (most >= colors)
    throw new Refusal(`these results hold the value ${most}, which needs --colors ${most + 1} or more`);
  const board = Board.from(
    values.map((value) => value && 0),
    { shape: marks?.shape ?? [1] },
  );
  // The library refuses a rule that is not for this shape.
  if (rule === "hex" || rule === "cube") new Puzzle(board, { rule });
  const look = { colors: twoWayColors, rule, twoWay: twoWayColors !== undefined };
  printResult(result, { board, look }, flags);
  const unfinished = saved.filter((each) => each.result.solvable && !each.result.shard?.complete);
  const advice = `not searched to the end: ${listed(unfinished.map(({ place }) => place))}`;
  warnIfUnproven(result, advice);
  if (result.solvable && result.optimal && !result.canonical && !flags.count)
    complain(`the tie-break is not settled; ${advice}`);
  if (flags.image !== undefined && result.solvable)
    writeImage(flags.image, result.presses, { ...look, colors });
  return result.solvable ? Exit.solved : Exit.unsolvable;
}

function readResults(path: string): Saved[] {
  const { name, text } = readFile(path);
  const results = naming(name, () => resultsIn(text));
  return results.map(({ result, line }) => ({ result, place: line ? `${name}:${line}` : name }));
}

/** What all results of one job have in common. Every shard of an unsolvable board gives the same proof. */
function jobOf(result: Result): string {
  if (!result.solvable) return JSON.stringify(result);
  return JSON.stringify([result.shard?.id, result.shard?.total, result.presses.shape, "cost" in result]);
}

/** Refuses the results that are not of the job that most are of. */
function checkOneJob(saved: readonly Saved[]): void {
  const jobs = new Map<string, string[]>();
  for (const { place, result } of saved) {
    const job = jobOf(result);
    if (!jobs.get(job)?.push(place)) jobs.set(job, [place]);
  }
  const [ours, ...others] = [...jobs.values()].sort((a, b) => b.length - a.length);
  const foreign = others.flat();
  if (foreign.length === 0) return;
  const why = `another board, other flags or another release than ${ours[0]}`;
  throw new Refusal(
    `${listed(foreign)}: foreign, from ${why}; run every shard of a job with one release and the same flags`,
  );
}

function bestOf(saved: readonly Saved[]): Solved {
  const results = saved.map(({ result }) => result as Required<Solved>);
  const { total } = results[0].shard;
  const places = new Map<number, string>();
  results.forEach(({ shard: { index } }, i) => {
    const twin = places.get(index);
    if (twin !== undefined)
      throw new Refusal(`duplicate shard ${index}/${total}, in ${twin} and in ${saved[i].place}`);
    places.set(index, saved[i].place);
  });
  const missing: string[] = [];
  for (let index = 0; index < total && missing.length < MAX_NAMED; index++) {
    if (!places.has(index)) missing.push(`${index}/${total}`);
  }
  const absent = total - places.size;
  if (absent > 0) throw new Refusal(`missing ${plural(absent, "shard")}: ${listed(missing, absent)}`);

  const canonical = results.every(({ shard }) => shard.complete) || results.some((each) => each.canonical);
  const least = ({ cost, count }: Solved): number => cost ?? count;
  const { shard: _, ...best } = results.reduce((a, b) =>
    (least(b) - least(a) || comparePresses(b.presses, a.presses)) < 0 ? b : a,
  );
  // Each shard's bound holds for the whole puzzle.
  const bound = results.reduce((most, { lowerBound }) => Math.max(most, lowerBound), 0);
  const optimal = canonical || bound >= least(best);
  return { ...best, optimal, canonical, lowerBound: optimal ? least(best) : bound };
}

/** The tie-break: negative if `a` has fewer presses on the first cell where the two differ. */
function comparePresses(a: Board, b: Board): number {
  const [ours, theirs] = [a.values(), b.values()];
  const index = ours.findIndex((times, i) => times !== theirs[i]);
  return (ours[index] ?? 0) - (theirs[index] ?? 0);
}

function listed(names: readonly string[], count = names.length): string {
  return names.slice(0, MAX_NAMED).join(", ") + (count > MAX_NAMED ? ` and ${count - MAX_NAMED} more` : "");
}
