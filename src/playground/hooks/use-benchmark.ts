import { useState } from "preact/hooks";
import type { Measurement } from "../../benchmark/measure.ts";
import { WORKLOADS } from "../../benchmark/workloads.ts";
import { messageOf } from "../model/session.ts";
import { runTask } from "../tasks/run.ts";
import { useWork } from "./effects.ts";

export interface Benchmark {
  running: boolean;
  /** For each workload so far, its measurement or why there is none. */
  outcomes: readonly (Measurement | string)[];
  /** Starts afresh, or stops and keeps what has been measured. */
  toggle: () => void;
}

/** It belongs above the tabs, so that a change of tab neither stops a run nor loses its results. */
export function useBenchmark(): Benchmark {
  const [running, setRunning] = useState(false);
  const [outcomes, setOutcomes] = useState<Benchmark["outcomes"]>([]);

  useWork(running, [], async (signal) => {
    for (const index of WORKLOADS.keys()) {
      const outcome = await runTask(signal, "bench", index).catch(messageOf);
      setOutcomes((earlier) => [...earlier, outcome]);
    }
    setRunning(false);
  });

  function toggle(): void {
    if (!running) setOutcomes([]);
    setRunning(!running);
  }

  return { running, outcomes, toggle };
}
