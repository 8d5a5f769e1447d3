import { sizeOf } from "../../display/sizes.ts";
import { plural, withOptionNames } from "../../display/words.ts";
import { graphIn } from "../../formats/edges.ts";
import { FormatError, orError } from "../../formats/error.ts";
import type { Choices, Job } from "../../formats/format.ts";
import { readKeyNames } from "../../formats/level-keys.ts";
import { jobsIn } from "../../formats/table.ts";
import { Board } from "../../index.ts";
import { checkFits } from "./boards.ts";
import { startGame } from "./game.ts";
import { setupOf } from "./job.ts";
import { follow, unwrapped } from "./link.ts";
import { settingsForGrid } from "./presets.ts";
import { type Change, messageOf, open } from "./session.ts";
import { type Setup, withBoard, withColors, withRule } from "./setup.ts";
import { namesIn, unspaced } from "./switches.ts";

/** What a person typed in the paste dialog. */
export interface Pasted extends Omit<Choices, "keys"> {
  text: string;
  /** Such as `5x5`, for text that does not show its shape. */
  size?: string;
  /** The symbol that means lit. */
  on?: string;
  colors: number;
  /** How the values are written, in order. It sets the colours. */
  symbols?: string;
  /** A level file's own keys, as `board=initialState`. */
  keys?: string;
  /** Whether the rows are typed as hexagons, if the person has said. */
  hexagons?: boolean;
  /** Whether the text is the edge list of a graph. */
  isGraph?: boolean;
  /** Which puzzle of several, counted from 1. */
  number?: number;
}

/** The library names its options and methods in its advice; these are what the page has in their place. */
const PAGE_WORDS = new Map([
  ["shape", "the Size field"],
  ["on", "the Lit symbol field"],
  ["colors", "the Colours field"],
  ["symbols", "the Symbols field"],
  ["staggered", "the Hexagons box"],
  ["header", "the First line field"],
  ["from", "the Cells count from field"],
  ["keys", "the Keys field"],
  ["encoding", "your editor, and copy the text again"],
  ["Board.parseAll", "the Puzzle number field"],
]);

/** The fields that a refusal names, of those that the dialog shows only when they are needed. */
export const fieldsNamedIn = (message: string): string[] =>
  ["header", "from", "keys"].filter((option) => message.includes(PAGE_WORDS.get(option) as string));

/** Whether a text starts with rows that are indented as hexagons are. */
export function looksStaggered(text: string): boolean {
  const [job] = jobsIn(text.slice(0, 4096), { defaultColors: 2, each: true });
  return job instanceof FormatError && job.message.includes("`staggered`");
}

function numbered(jobs: Iterable<Job | FormatError>, number: number): Job | FormatError {
  let count = 0;
  for (const job of jobs) if (++count === number || (job instanceof FormatError && job.isFinal)) return job;
  throw new Error(`found ${plural(count, "puzzle")}, so there is no number ${number}`);
}

/** An edge list has no lights of its own, so every cell starts lit. */
function graphJob(text: string, choices: Choices): Job {
  const { edges, cells, notice } = graphIn(text, choices);
  checkFits([1, cells]);
  return {
    board: Board.filled([cells], 1),
    options: { rule: { edges } },
    notice: notice?.replace("its", "the"),
  };
}

function readPasted(pasted: Pasted, names?: readonly string[]): Job {
  const { size = "", on, colors, hexagons, isGraph, number, header, from, keys } = pasted;
  const text = unspaced(pasted.text, names ?? []);
  const symbols = names?.map((name) => unspaced(name, names));
  if (size.trim() && !/^\d+([x×]\d+){1,2}$/i.test(size.replaceAll(" ", ""))) {
    throw new Error(`the size is “${size}”, but expected one such as 5x5 or 3x7x7`);
  }
  const shape = size.trim() ? size.split(/[x×]/i).map(Number) : undefined;
  const jobs = isGraph
    ? [orError(() => graphJob(text, { header, from }))]
    : jobsIn(text, {
        shape,
        on: on?.trim() || undefined,
        symbols,
        colors: symbols?.length,
        defaultColors: colors,
        staggered: hexagons,
        header,
        from,
        keys: keys?.trim() ? readKeyNames(keys) : undefined,
        each: number !== undefined,
      });
  const [job, second] = number === undefined ? jobs : [numbered(jobs, number)];
  if (job instanceof FormatError) {
    const place = job.line ? `line ${job.line}${job.column ? `, column ${job.column}` : ""}: ` : "";
    throw new Error(place + withOptionNames(job.message, PAGE_WORDS));
  }
  if (second !== undefined)
    throw new Error("found several puzzles, but expected one; choose it in the Puzzle number field");
  return job;
}

/** The fragment of `text`, if that is a link to a playground, wherever it is hosted. */
export function linkIn(text: string): string | undefined {
  const fragment = /^(?:[^\s#]*?(?:#|%23))?(v(?:=|%(?:25)*3D)\d\S*)$/i.exec(text.trim())?.[1];
  return fragment && unwrapped(fragment);
}

/** Says what a paste has changed besides the board or goal that it brought. */
function refittings(before: Setup, setup: Setup, place: "start" | "goal"): string[] {
  const changes = setup.rule === "cross" && before.rule !== "cross" ? ["the rule was changed to Cross"] : [];
  const [name, was, is] =
    place === "goal" ? ["board", before.start, setup.start] : ["goal", before.goal, setup.goal];
  if (typeof was === "string" || typeof is === "string" || was.equals(is)) return changes;
  const [from, to] = [was, is].map(({ shape }) => shape.join("×"));
  if (from === to) return [...changes, `the ${name} was cut down to ${setup.colors} colours`];
  return [
    ...changes,
    `the ${name} was ${place === "goal" ? "cleared and " : ""}resized from ${from} to ${to}`,
  ];
}

/** Takes in a board, a whole puzzle or a link. Where the board or goal that stays has to be refitted, it says so. */
export function paste(place: "start" | "goal", pasted: Pasted): Change {
  const link = linkIn(pasted.text);
  if (link) return follow(link);
  return (session) => {
    const symbols = pasted.symbols?.trim() ? namesIn(pasted.symbols) : undefined;
    const job = readPasted(
      { ...pasted, hexagons: session.game.setup.rule === "hex" || pasted.hexagons },
      symbols,
    );
    const colors = job.options?.colors ?? symbols?.length ?? pasted.colors;
    const notice = job.notice && messageOf(withOptionNames(job.notice, PAGE_WORDS));
    if (job.options && place === "start") {
      const rule = job.options.rule ?? (pasted.hexagons ? "hex" : undefined);
      const game = startGame(setupOf({ ...job, options: { ...job.options, rule } }, colors));
      return { ...open(game)(session), problem: notice };
    }
    const standing = { ...session.game.setup, start: session.game.board };
    const isRow = job.board.shape.at(-1) === sizeOf(job.board.shape);
    const before = isRow ? standing : settingsForGrid(standing);
    const placed = withBoard(withColors(before, colors), place, job.board);
    const setup = pasted.hexagons && placed.start.shape.length === 2 ? withRule(placed, "hex") : placed;
    const next = open(startGame(setup))(session);
    const changes = refittings(standing, setup, place).join(", and ");
    const refitted = changes && `To fit what you brought in, ${changes}. Undo takes that back.`;
    return { ...next, problem: [notice, refitted].filter(Boolean).join(" ") || undefined };
  };
}
