// The page's own worker: calls that have no asynchronous form run here, so that they cannot freeze the page.
import { type Measurement, measure } from "../../benchmark/measure.ts";
import { WORKLOADS } from "../../benchmark/workloads.ts";
import type { InOrderResult } from "../../index.ts";
import { sequenceFor } from "../model/in-order.ts";
import { type Difficulty, type Level, newLevel } from "../model/level.ts";
import { readLink } from "../model/link.ts";
import { type Correction, nearestSolvable } from "../model/nearest.ts";
import { messageOf } from "../model/session.ts";

/** A board in a result arrives as a clone, which `Board.from` reads. */
const tasks = {
  level: (link: string, difficulty: Difficulty): Level => newLevel(readLink(link), difficulty),
  sequence(link: string, timeLimit: number): InOrderResult | undefined {
    const { setup, board } = readLink(link);
    return sequenceFor(setup, board, timeLimit);
  },
  nearest: (link: string): Correction => nearestSolvable(readLink(link)),
  bench: (workload: number): Promise<Measurement> => measure(WORKLOADS[workload]),
};

export type Tasks = typeof tasks;

self.onmessage = async ({ data }: MessageEvent<[keyof Tasks, ...never[]]>): Promise<void> => {
  const [name, ...args] = data;
  try {
    self.postMessage({ value: await Reflect.apply(tasks[name], undefined, args) });
  } catch (error) {
    self.postMessage({ refusal: messageOf(error) });
  }
};
