import type { JSX } from "preact";
import { MAX_COLORS } from "../../base/limits.ts";
import type { Act } from "../hooks/use-session.ts";
import { boardOf, range } from "../model/boards.ts";
import type { Fit } from "../model/game.ts";
import { chooseGoal, edit, refit } from "../model/session.ts";
import { isInOrder, MAX_DIALS, type Switch, statesOf } from "../model/setup.ts";
import {
  asSteps,
  listOf,
  MAX_COST,
  namesIn,
  type SwitchSetup,
  signed,
  stateName,
  withoutTurns,
  withRuleParts,
  withSwitch,
} from "../model/switches.ts";
import { Button, Card, Check, Field, NumberField, optionsOf, Select } from "../panels/fields.tsx";
import { DialTable, StateRow } from "./dial-rows.tsx";
import { Trial } from "./trial.tsx";

/** A dial may be given this many states, or as many as the largest has. */
const MIN_SIZES_OFFERED = 12;

/** `setup` starts with the dials as they stand. */
export function SwitchEditor({ setup, act }: { setup: SwitchSetup; act: Act }): JSX.Element {
  const { start, rule, colors, goal } = setup;
  const dials = start.shape[1];
  const takesCosts = !isInOrder(setup);
  const sizes = range(Math.max(colors, MIN_SIZES_OFFERED) + 1).slice(2);
  const change = (how: (old: SwitchSetup) => SwitchSetup): void =>
    act(edit((old) => how(old as SwitchSetup)));
  const row = (label: string, place: "start" | "goal", board: typeof start): JSX.Element => (
    <StateRow
      label={label}
      setup={setup}
      values={board.values()}
      allowsAny={place === "goal"}
      onChange={(values) => change((old) => ({ ...old, [place]: boardOf(start.shape, values) }))}
    />
  );
  const check = (label: string, part: "twoWay" | "stops"): JSX.Element => (
    <Check
      label={label}
      value={!!rule[part]}
      onChange={(is) => change((old) => withRuleParts(old, { [part]: is }))}
    />
  );
  const fit = (wanted: Fit): void => act(refit(wanted));
  const rename = (names: string): void => fit({ names, colors: namesIn(names).length || colors });

  function switchRow({ turns, cost, locked }: Switch, i: number): JSX.Element {
    const name = `Switch ${i + 1}`;
    const set = (parts: Partial<Switch>): void => change((old) => withSwitch(old, i, parts));
    const tick = (label: string, checked: boolean, parts: Partial<Switch>, text = ""): JSX.Element => (
      <td>
        <label class="row">
          <input type="checkbox" aria-label={label} checked={checked} onChange={() => set(parts)} />
          {text}
        </label>
      </td>
    );
    return (
      <tr key={i}>
        <th scope="row">{name}</th>
        {asSteps(setup, turns).map((steps, dial) => {
          const odd = steps === 0 || steps === 1 ? "" : signed(steps);
          const next = steps === 0 ? 1 : steps === 1 && rule.stops ? -1 : 0;
          const label = `${name} turns dial ${dial + 1}${odd && ` by ${odd}`}`;
          return tick(label, steps !== 0, { turns: turns.with(dial, next) }, odd);
        })}
        {takesCosts && (
          <td class="cost">
            <NumberField
              label={`Cost of switch ${i + 1}`}
              value={cost}
              least={0}
              most={MAX_COST}
              onChange={(value) => set({ cost: value })}
            />
          </td>
        )}
        {tick(`${name} is locked`, locked, { locked: !locked })}
      </tr>
    );
  }

  return (
    <Card title="Your puzzle">
      <div class="fields">
        <NumberField label="Dials" value={dials} most={MAX_DIALS} onChange={(n) => fit({ shape: [1, n] })} />
        <NumberField
          label="States"
          value={colors}
          least={2}
          most={MAX_COLORS}
          onChange={(n) => fit({ colors: n })}
        />
        <NumberField
          label="Switches"
          value={rule.switches.length}
          most={MAX_DIALS}
          onChange={(n) => fit({ switches: n })}
        />
      </div>
      <div class="fields">
        <Field
          label="State names, in turning order"
          key={String(rule.names)}
          defaultValue={rule.names && listOf(rule.names)}
          placeholder={range(colors).join(" ")}
          onChange={({ currentTarget: { value } }) => rename(value)}
        />
        <Select
          label="Goal"
          options={optionsOf({
            uniform: "All alike",
            off: `All at ${stateName(setup, 0)}`,
            on: `All at ${stateName(setup, 1)}`,
            drawn: "Dial by dial",
          })}
          value={typeof goal === "string" ? goal : "drawn"}
          onChange={(name) => act(chooseGoal(name))}
        />
      </div>
      <p class="note">
        Set the dials as they are now, and tick those that each switch turns.
        {rule.stops && " Click a tick again for a step back."}
      </p>
      <DialTable label="Dials and switches" dials={dials} more={takesCosts ? ["Cost", "Locked"] : ["Locked"]}>
        <StateRow
          label="States"
          setup={setup}
          values={range(dials).map((dial) => statesOf(setup, dial))}
          choices={sizes.map((size) => [size, `${size}`])}
          onChange={(each) => fit({ sizes: each.map(Number), colors: undefined })}
        />
        {row("Now", "start", start)}
        {typeof goal !== "string" && row("Goal", "goal", goal)}
        {rule.switches.map(switchRow)}
      </DialTable>
      <div class="toolbar">
        {check("Switches turn both ways", "twoWay")}
        {check("Stops at the ends", "stops")}
        <Button onClick={() => change(withoutTurns)}>Clear ticks</Button>
      </div>
      <Trial key={`${dials} ${colors} ${rule.sizes}`} setup={setup} onEdit={change} />
    </Card>
  );
}
