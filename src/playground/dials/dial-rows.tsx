// The parts of a table that has a column for each dial.

import type { ComponentChildren, JSX } from "preact";
import { range, type Value } from "../model/boards.ts";
import { statesOf } from "../model/setup.ts";
import { type SwitchSetup, stateName } from "../model/switches.ts";
import { Menu, type Options } from "../panels/fields.tsx";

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
  choices?: Options<Value>;
  onChange: (values: Value[]) => void;
}

export function StateRow({ label, setup, values, allowsAny, choices, onChange }: RowProps): JSX.Element {
  function optionsFor(dial: number): Options<Value> {
    const states: Options<Value> = range(statesOf(setup, dial)).map((at) => [at, stateName(setup, at)]);
    return choices ?? (allowsAny || values[dial] === null ? [...states, [null, "any"]] : states);
  }
  return (
    <tr>
      <th scope="row">{label}</th>
      {values.map((value, dial) => (
        <td key={dial}>
          <Menu
            aria-label={`${label}, dial ${dial + 1}`}
            options={optionsFor(dial)}
            value={value}
            onChange={(chosen) => onChange(values.with(dial, chosen))}
          />
        </td>
      ))}
    </tr>
  );
}
