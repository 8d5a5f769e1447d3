// Turns a seed and what is asked for into a stream of random numbers. All of this is part of a stored format.
import type { Vector } from "../algebra/ring.ts";
import { badOption } from "../base/checks.ts";
import type { CheckedGoal, Presser } from "../solver/presser.ts";
import { Random, randomVector, scramble } from "./random.ts";

export type Seed = number | string;

/** Random sets of presses whose effects stand for the rule, in whatever way it was given. */
const PROBES = 8;

const puzzleHashes = new WeakMap<Presser, number>();

export function readSeed(seed: Seed = Math.floor(Math.random() * Number.MAX_SAFE_INTEGER)): Seed {
  if (typeof seed === "string" || (Number.isSafeInteger(seed) && seed >= 0)) return seed;
  throw badOption("seed", seed, `text, or a whole number from 0 to ${Number.MAX_SAFE_INTEGER}`);
}

/** A stream that is unrelated to that of any other seed, puzzle, goal or `request`. */
export function streamFor(seed: Seed, presser: Presser, goal: CheckedGoal, request: string): Random {
  const { holes } = presser.layout;
  const targets = goal.targets.map((target) => presser.spread(target));
  for (const target of targets) if (holes) presser.ring.clear(target, holes);
  const text = `${puzzleHash(presser)} ${request} ${typeof seed} ${seed}`;
  return new Random(hashOf([text, ...targets, goal.free ?? ""]));
}

function puzzleHash(presser: Presser): number {
  const known = puzzleHashes.get(presser);
  if (known !== undefined) return known;
  const { shape, buttons, colors, holes, idle, objective } = presser.layout;
  const random = new Random(0);
  let hash = hashOf([`${shape} ${buttons} ${colors} ${objective.twoWay}`, holes ?? "", idle ?? ""]);
  for (let probe = 0; probe < PROBES; probe++) {
    const presses = randomVector(presser.ring, buttons, random);
    if (idle) presser.ring.clear(presses, idle);
    hash = hashOf([`${hash}`, presser.press(presser.spread(0), presses)]);
  }
  puzzleHashes.set(presser, hash);
  return hash;
}

/** 53 bits. Text counts by its UTF-16 code units. */
function hashOf(parts: readonly (string | Vector)[]): number {
  let low = 1;
  let high = 2;
  for (const part of parts) {
    for (let i = -1; i < part.length; i++) {
      const word = i < 0 ? part.length : typeof part === "string" ? part.charCodeAt(i) : part[i];
      low = scramble((low ^ word) + high);
      high = scramble(high + 0x9e3779b9) ^ low;
    }
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}
