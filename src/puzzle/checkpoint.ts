// The text of a checkpoint. It is a stored format: test/fixtures/ has a sample of each version, and all must open.
// Version 1 is one line of JSON. `presses` is the bytes of the vector in hex, and `check` a digest of all the rest.
import type { Vector } from "../algebra/ring.ts";
import { asciiText } from "../base/ascii.ts";
import { badOption } from "../base/checks.ts";
import { FlipError } from "../base/errors.ts";
import type { Layout } from "../board/layout.ts";
import { LINE_VERSION, TICKS } from "../solver/search/units.ts";
import type { Candidate } from "../solver/system.ts";
import type { SearchState } from "../workers/queue.ts";
import { cutOf, digest } from "./shard.ts";
import type { SolveRequest } from "./solve.ts";

const FORMAT = "flipsolve checkpoint";
const VERSION = 1;
/** `done` and `end` mean nothing under another cut. Release 0.1 wrote "2.2" on rectangles for what is "3.2". */
const lineOf = (layout: Layout): string => `${cutOf(layout)}.${LINE_VERSION}`;
const HEX_DIGITS = "0123456789abcdef";

interface Stored extends Omit<SearchState, "best">, Omit<Candidate, "presses"> {
  readonly format: string;
  readonly version: number;
  readonly job: string;
  readonly shard: readonly number[];
  readonly cut: string;
  readonly presses: string;
}

const bytesOf = ({ buffer, byteOffset, byteLength }: Vector): Uint8Array =>
  new Uint8Array(buffer, byteOffset, byteLength);

function hexOf(bytes: Uint8Array): string {
  const text = new Uint8Array(2 * bytes.length);
  for (let i = 0; i < text.length; i++)
    text[i] = HEX_DIGITS.charCodeAt((bytes[i >> 1] >> (i & 1 ? 0 : 4)) & 15);
  return asciiText(text);
}

function readHex(text: string, bytes: Uint8Array): void {
  const digit = (at: number): number => (text.charCodeAt(at) & 15) + 9 * (text.charCodeAt(at) >> 6);
  for (let i = 0; i < bytes.length; i++) bytes[i] = 16 * digit(2 * i) + digit(2 * i + 1);
}

function checkOf(stored: Stored): string {
  const text = JSON.stringify(stored);
  const codes = new Uint16Array(text.length);
  for (let i = 0; i < codes.length; i++) codes[i] = text.charCodeAt(i);
  return digest([codes]);
}

function refusal(found: string, expected: string): FlipError {
  return new FlipError("BAD_OPTION", `resume is ${found}, but expected ${expected}`);
}

function parse(text: string): Partial<Stored> & { check?: string } {
  try {
    return Object(JSON.parse(text));
  } catch {
    return {};
  }
}

/** `job` is the `jobId` of the request. */
export function writeCheckpoint(
  { solver, search }: SolveRequest,
  job: string,
  { best, ...state }: SearchState,
): string {
  const found = { count: best.count, cost: best.cost, ...state, presses: hexOf(bytesOf(best.presses)) };
  const stored: Stored = {
    format: FORMAT,
    version: VERSION,
    job,
    shard: search.slice,
    cut: lineOf(solver.layout),
    ...found,
  };
  return JSON.stringify({ ...stored, check: checkOf(stored) });
}

export function readCheckpoint({ solver, search }: SolveRequest, job: string, text: unknown): SearchState {
  if (typeof text !== "string") throw badOption("resume", text, "the text of a checkpoint");
  const { check, ...fields } = parse(text);
  const version = Number(fields.version);
  if (fields.format === FORMAT && version > VERSION)
    throw refusal(`a checkpoint of version ${version}`, `version ${VERSION}; upgrade flipsolve`);
  const stored = fields as Stored;
  if (stored.format !== FORMAT || check !== checkOf(stored))
    throw refusal("damaged or no checkpoint", "the whole text of a checkpoint");
  if (stored.job !== job)
    throw refusal("a checkpoint of another job", "one of the same board, goal and puzzle options");
  const [theirs, ours] = [stored.shard, search.slice].map(([index, total]) =>
    total === 1 ? "the whole search" : `shard ${index}/${total}`,
  );
  if (theirs !== ours) throw refusal(`a checkpoint of ${theirs}`, `one of ${ours}`);

  const presses = solver.ring.filled(solver.layout.buttons, 0);
  readHex(stored.presses, bytesOf(presses));
  const { count, cost, lowerBound, done, end, seeds = 0 } = stored;
  const state = { best: { presses, count, cost }, lowerBound, done, end, seeds };
  return stored.cut.replace(/^2\./, "3.") === lineOf(solver.layout)
    ? state
    : { ...state, done: [], end: TICKS };
}
