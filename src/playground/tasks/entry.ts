// The page's own worker: calls that have no asynchronous form run here, so that they cannot freeze the page.
import { type Measurement, measure } from "../../benchmark/measure.ts";
import { WORKLOADS } from "../../benchmark/workloads.ts";
import type { InOrderResult } from "../../index.ts";
import type { Value } from "../model/boards.ts";
import { sequenceFor } from "../model/in-order.ts";
import { type Difficulty, newLevel } from "../model/level.ts";
import { readLink } from "../model/link.ts";
import { type Correction, nearestSolvable } from "../model/nearest.ts";
import { messageOf } from "../model/session.ts";

const tasks = {
  level(link: string, difficulty: Difficulty): { values: Value[]; par?: number } {
    const { board, par } = newLevel(readLink(link), difficulty);
    return { values: board.values(), par };
  },
  sequence(link: string, timeLimit: number): InOrderResult | undefined {
    const { setup, board } = readLink(link);
    return sequenceFor(setup, board, timeLimit);
  },
  nearest: (link: string): Correction => nearestSolvable(readLink(link)),
  bench: (workload: number): Promise<Measurement> => measure(WORKLOADS[workload]),
};

export type Tasks = typeof tasks;

self.onmessage = async ({
  data: [name, ...args],
}: MessageEvent<[keyof Tasks, ...never[]]>): Promise<void> => {
  try {
    self.postMessage({ value: await Reflect.apply(tasks[name], undefined, args) });
  } catch (error) {
    self.postMessage({ refusal: messageOf(error) });
  }
};
