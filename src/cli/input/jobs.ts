// Reads the files that the command is given, with its flags as what is known of them.

import { shapeName } from "../../display/words.ts";
import { FormatError } from "../../formats/error.ts";
import type { Batch, Given, Job } from "../../formats/format.ts";
import { inputOf } from "../../formats/input.ts";
import { itemsIn, jobsIn } from "../../formats/table.ts";
import { choicesOf, type Flags } from "../flags.ts";
import { inFile, Refusal } from "../refusal.ts";
import { END_KEYS, openSource, readFile } from "./file.ts";

const ask = `Type the board, a row a line, then ${END_KEYS}.`;

/** The one job in a file. With `blank`, only its puzzle is wanted, so a JSON job needs no board. */
export function readJob(path: string | undefined, flags: Flags, blank = false): Job {
  const file = readFile(path, { ask, encoding: flags.encoding });
  const [job, second] = jobsIn(file.text, { ...givenBy(flags), blank });
  if (job instanceof FormatError) throw refusalOf(file.name, job, flags);
  const advice = blank ? ", but expected one" : "; solve them with --each";
  if (second !== undefined) throw new Refusal(`${file.name}: found several puzzles${advice}`);
  return job;
}

/**
 * A job for each board of a file, or the refusal of that board, as soon as it has come. Plain boards come in batches.
 * A refusal of the whole file is thrown.
 */
export function* readJobs(path: string | undefined, flags: Flags): Iterable<Job | Batch | Refusal> {
  const { name, more } = openSource(path, { ask, encoding: flags.encoding });
  for (const item of itemsIn(inputOf(more), { ...givenBy(flags), each: true, batches: true })) {
    if (item instanceof FormatError && item.isFinal) throw refusalOf(name, item, flags);
    yield item instanceof FormatError ? refusalOf(name, item, flags) : item;
  }
}

function givenBy(flags: Flags): Given {
  const { size, on, colors, symbols, rule, buttons, edges } = flags;
  const shapeless = buttons !== undefined || edges !== undefined;
  const staggered = rule === undefined && !shapeless ? undefined : rule === "hex";
  // With a graph, `--header` is about its file.
  const choices = edges === undefined ? choicesOf(flags) : { keys: flags.keys, from: flags.from };
  return { shape: size?.shape, on, colors, symbols, staggered, shapeless, defaultColors: 2, ...choices };
}

function refusalOf(name: string, error: FormatError, { size }: Flags): Refusal {
  // A bare `--size 5` is a line of five cells, but may have been meant as a square.
  if (size?.bare && error.message.includes(shapeName(size.shape))) {
    error.message += `; for a square write --size ${size.shape[0]}x${size.shape[0]}`;
  }
  return inFile(name, error);
}
