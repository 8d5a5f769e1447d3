// The parts of a table that has a column for each dial.
import type { ComponentChildren, JSX } from "preact";
import { range, type Value } from "../model/boards.ts";
import { statesOf } from "../model/setup.ts";
import { type SwitchSetup, stateName } from "../model/switches.ts";

interface TableProps {
  label: string;
  dials: number;
  /** The headings of further columns. */
  more?: readonly string[];
  children: ComponentChildren;
}

export function DialTable({ label, dials, more = [], children }: TableProps): JSX.Element {
  return (
    <div class="dial-table">
      <table aria-label={label}>
        <thead>
          <tr>
            <th scope="row">Dial</th>
            {[...range(dials).map((dial) => dial + 1), ...more].map((name) => (
              <th scope="col" key={name}>
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}

interface RowProps {
  label: string;
  setup: SwitchSetup;
  values: readonly Value[];
  /** Whether a dial may be left open. */
  allowsAny?: boolean;
  /** The values to choose from and their names, where those are not the states of each dial. */
  choices?: [value: number, name: string][];
  onChange: (values: Value[]) => void;
}

export function StateRow({ label, setup, values, allowsAny, choices, onChange }: RowProps): JSX.Element {
  const choicesFor = (dial: number): [number, string][] =>
    choices ?? range(statesOf(setup, dial)).map((state) => [state, stateName(setup, state)]);
  return (
    <tr>
      <th scope="row">{label}</th>
      {values.map((value, dial) => (
        <td key={dial}>
          <select
            aria-label={`${label}, dial ${dial + 1}`}
            value={value ?? "any"}
            onChange={({ currentTarget }) =>
              onChange(values.with(dial, currentTarget.value === "any" ? null : Number(currentTarget.value)))
            }
          >
            {choicesFor(dial).map(([state, name]) => (
              <option key={state} value={state}>
                {name}
              </option>
            ))}
            {(allowsAny || value === null) && <option value="any">any</option>}
          </select>
        </td>
      ))}
    </tr>
  );
}
