// Tells the formats of a file apart.
import { Board, FlipError, type Goal, type ReadOptions, type Shape } from "../../index.ts";
import { fs } from "../builtins.ts";
import type { Flags } from "../flags.ts";
import { inFile, naming, nearest, Refusal, unknown } from "../refusal.ts";
import { isMachine, readMachine } from "./advent.ts";
import { type File, readFile } from "./file.ts";
import { type Job, numberedLines } from "./job.ts";
import { isJobLine, readJsonJob } from "./json.ts";
import { readPack } from "./pack.ts";
import { withoutSpreadsheetMarks } from "./spreadsheet.ts";
import { isGameId, readGameId } from "./tatham.ts";

const GOALS = ["off", "on", "uniform"];
const PROMPT = { ask: "Type the board, a row a line, then Ctrl-D." };

type LineReader = (place: string, line: string, given: ReadOptions) => Job;

/** The one job in a file. */
export function readJob(path: string | undefined, flags: Flags): Job {
  const file = readFile(path, PROMPT);
  const [job, second] = jobsIn(file, flags, false);
  if (job instanceof Refusal) throw job;
  if (second !== undefined) throw new Refusal(`${file.name}: found several puzzles; solve them with --each`);
  return job;
}

/** A job for each board of a file, or the refusal of that board. */
export function readJobs(path: string | undefined, flags: Flags): Iterable<Job | Refusal> {
  return jobsIn(readFile(path, PROMPT), flags, true);
}

/** What `--goal` asks of a board of a given shape. A file is read once. */
export function goalReader(flags: Flags): (shape: Shape, colors?: number) => Goal | undefined {
  const { goal, on } = flags;
  if (goal === undefined || GOALS.includes(goal)) return () => goal;
  if (goal !== "-" && !fs.existsSync(goal) && nearest(goal, GOALS)) throw unknown("goal", goal, GOALS);
  const { name, text } = readFile(goal, { ask: "Type the goal, a row a line, then Ctrl-D." });
  const rows = withoutSpreadsheetMarks(text);
  return (shape, colors = 2) => naming(name, () => Board.from(rows, { shape, on, colors }));
}

function* jobsIn(file: File, flags: Flags, each: boolean): Iterable<Job | Refusal> {
  const { name } = file;
  // The fences of a code block come along when a board is copied from a forum.
  const text = file.text.includes("```") ? file.text.replace(/^```\w*$/gm, "") : file.text;
  const given = { shape: flags.size?.shape, on: flags.on, colors: flags.colors };
  const start = text.trimStart();
  const readLine = lineReaderFor(start);
  if (readLine !== undefined) {
    for (const [line, number] of numberedLines(text))
      yield attempt(`${name}:${number}`, (place) => readLine(place, line, given));
  } else if (start[0] === "{") {
    yield attempt(name, () => readJsonJob(name, text, given));
  } else {
    const rows = withoutSpreadsheetMarks(text);
    const reading = { ...given, colors: given.colors ?? 2 };
    const options = {};
    const solid = !/_|\uff3f|null/i.test(rows);
    const boards = each ? readPack(name, rows, reading) : [naming(name, () => Board.from(rows, reading))];
    for (const board of boards) yield board instanceof Refusal ? board : { board, options, solid };
  }
}

/** The reader of a format that has a puzzle on each line. */
function lineReaderFor(text: string): LineReader | undefined {
  if (isJobLine(text)) return readJsonJob;
  if (isMachine(text)) return readMachine;
  return isGameId(text) ? readGameId : undefined;
}

function attempt(place: string, read: (place: string) => Job): Job | Refusal {
  try {
    return read(place);
  } catch (error) {
    if (error instanceof FlipError) return inFile(place, error);
    if (error instanceof Refusal) return error;
    throw error;
  }
}
