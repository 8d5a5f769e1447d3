import type { ComponentChildren, JSX } from "preact";
import type { SearchProgress } from "../hooks/use-search.ts";
import { type Advice, counted } from "../model/advice.ts";

const SIGNS: Record<Advice["tone"], string> = { plain: "", won: "✓ ", impossible: "✕ " };
const UNITS: [seconds: number, name: string][] = [
  [86_400, "day"],
  [3600, "hour"],
  [60, "minute"],
  [1, "second"],
];
const SECONDS_IN_A_YEAR = 31_557_600;

function timeLeft({ fraction, seconds }: SearchProgress): string {
  if (fraction === 0 || seconds < 1) return "Searching…";
  const left = (seconds * (1 - fraction)) / fraction;
  if (left > SECONDS_IN_A_YEAR) return "A proof would take years";
  const [length, unit] = UNITS.find(([each]) => left >= 2 * each) ?? [1, "second"];
  return `About ${counted(Math.ceil(left / length), unit, `${unit}s`)} left`;
}

export function Progress({
  progress,
  onStop,
}: {
  progress: SearchProgress;
  onStop: () => void;
}): JSX.Element {
  return (
    <div class="progress">
      <progress aria-label="Search for the shortest solution" value={progress.fraction || undefined} />
      <span>{timeLeft(progress)}</span>
      <button type="button" onClick={onStop}>
        Stop
      </button>
    </div>
  );
}

export function Status({ advice, children }: { advice: Advice; children: ComponentChildren }): JSX.Element {
  return (
    <div class={`status ${advice.tone}`}>
      <div role="status">
        <strong>
          <span aria-hidden="true">{SIGNS[advice.tone]}</span>
          {advice.title}
        </strong>{" "}
        <p>{advice.detail}</p>
      </div>
      {children}
    </div>
  );
}
