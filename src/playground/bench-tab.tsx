import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { browserHost, hostLine } from "../benchmark/host.ts";
import type { Measurement, Results } from "../benchmark/measure.ts";
import { ABOUT_TIMES, isTie, type Summary, verdict, withSpread } from "../benchmark/summary.ts";
import { WORKLOADS } from "../benchmark/workloads.ts";
import { plural } from "../display/words.ts";
import { useWork } from "./hooks/effects.ts";
import { messageOf } from "./model/session.ts";
import { Button } from "./panels/fields.tsx";
import { save } from "./save.ts";
import { runTask } from "./tasks/run.ts";

declare const FLIPSOLVE_VERSION: string;

interface Benchmark {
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

const isLoss = ({ speedUp, ours, rival }: Measurement): boolean => speedUp < 1 && !isTie(ours, rival);

function Bars({ result }: { result: Measurement }): JSX.Element {
  const { ours, rival } = result;
  const bar = (name: string, who: string, times: Summary): JSX.Element => (
    <div class={`bar ${who}`}>
      <span>{name}</span>
      <i style={{ "--speed": Math.min(ours.median, rival.median) / times.median }} />
      <span>{withSpread(times)}</span>
    </div>
  );
  return (
    <>
      <strong class={isLoss(result) ? "loss" : undefined}>{verdict(ours, rival)}</strong>
      {bar("flipsolve", "ours", ours)}
      {bar("JavaScript", "rival", rival)}
    </>
  );
}

function score(measurements: readonly Measurement[]): string {
  const losses = measurements.filter(isLoss).length;
  const ties = measurements.filter(({ ours, rival }) => isTie(ours, rival)).length;
  const wins = measurements.length - ties - losses;
  return `flipsolve is faster in ${wins}, about as fast in ${ties} and slower in ${losses} of ${plural(measurements.length, "job")}.`;
}

type Props = Benchmark & { isSearching: boolean };

export function BenchTab({ running, outcomes, toggle, isSearching }: Props): JSX.Element {
  function result(index: number): JSX.Element {
    const outcome = outcomes[index];
    if (typeof outcome === "string") return <p class="problem row">{outcome}</p>;
    if (outcome) return <Bars result={outcome} />;
    return <span class="note">{running && index === outcomes.length ? "Running…" : "Not run yet"}</span>;
  }

  const results: Results = {
    flipsolve: FLIPSOLVE_VERSION,
    host: browserHost(),
    workloads: outcomes.filter((outcome) => typeof outcome !== "string"),
  };
  const json = `${JSON.stringify(results, null, 2)}\n`;
  return (
    <section class="bench card stack" aria-label="Benchmark">
      <div class="toolbar">
        <div>
          <h2>How fast is it in this browser?</h2>
          <p class="note">
            Each job runs on one thread, through the public API and in plain JavaScript on typed arrays.
            Copying is timed, and every answer is compared. A longer bar is faster. {ABOUT_TIMES}
          </p>
          <p class="note">{hostLine(results.flipsolve, results.host)}</p>
        </div>
        <Button data-once class="primary" onClick={toggle}>
          {running ? "Stop" : "Run the benchmark"}
        </Button>
      </div>
      {isSearching && (
        <p class="problem">
          A search is running in the playground. Stop it there, or it will skew these times.
        </p>
      )}
      <ul aria-live="polite">
        {WORKLOADS.map((workload, index) => (
          <li key={workload.name}>
            <div>
              <h3>{workload.job}</h3>
              <p>{workload.use}</p>
              <p class="note">
                Rival: {workload.method}.
                {workload.items > 1 &&
                  ` Times are for each ${workload.job.includes("batch") ? "board" : "call"}.`}
              </p>
            </div>
            {result(index)}
          </li>
        ))}
      </ul>
      {results.workloads.length > 0 && (
        <>
          <div class="toolbar">
            <p>{score(results.workloads)}</p>
            <Button
              onClick={() => save(new Blob([json], { type: "application/json" }), "flipsolve-benchmark.json")}
            >
              Save as JSON
            </Button>
          </div>
          <details>
            <summary>These results as JSON</summary>
            <textarea readOnly rows={10} aria-label="Results as JSON" value={json} />
          </details>
        </>
      )}
    </section>
  );
}
