import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { boardOf, type Value } from "../model/boards.ts";
import { asSteps, effectOf, type SwitchSetup, withSwitch } from "../model/switches.ts";
import { Button, Select } from "../panels/fields.tsx";
import { DialTable, StateRow } from "./dial-rows.tsx";

interface Props {
  setup: SwitchSetup;
  onEdit: (change: (setup: SwitchSetup) => SwitchSetup) => void;
}

/** Learns a switch from the dials before and after one press. Each trial starts where the last one ended. */
export function Trial({ setup, onEdit }: Props): JSX.Element {
  const { start, rule } = setup;
  const [chosen, setChosen] = useState(0);
  const [before, setBefore] = useState<Value[]>();
  const [after, setAfter] = useState<Value[]>();
  const [learnt, setLearnt] = useState("");
  const index = Math.min(chosen, rule.switches.length - 1);
  const from = before ?? start.values();
  const to = after ?? from;
  const hasTurned = String(from) !== String(to);

  function learn(): void {
    const turns = asSteps(
      setup,
      to.map((value, dial) => Number(value) - Number(from[dial])),
    );
    // The press was made in the player's game, so its dials now stand as they did after it.
    onEdit((old) => ({ ...withSwitch(old, index, { turns }), start: boardOf(start.shape, to) }));
    setLearnt(`Switch ${index + 1} ${effectOf(setup, turns)}.`);
    setChosen((index + 1) % rule.switches.length);
    setBefore(undefined);
    setAfter(undefined);
  }

  return (
    <details class="trial">
      <summary>Before and after: work out what a switch turns</summary>
      <p class="note">Press a switch once in your game, and enter the dials. “After” then becomes “Now”.</p>
      <DialTable label="Before and after a press" dials={from.length}>
        <StateRow label="Before" setup={setup} values={from} onChange={setBefore} />
        <StateRow label="After" setup={setup} values={to} onChange={setAfter} />
      </DialTable>
      <div class="fields">
        <Select
          label="Switch pressed"
          options={rule.switches.map((_, i) => [i, `Switch ${i + 1}`])}
          value={index}
          onChange={setChosen}
        />
        <Button class="primary" aria-disabled={!hasTurned} onClick={() => hasTurned && learn()}>
          Set switch {index + 1}
        </Button>
      </div>
      <p class="note" aria-live="polite">
        {learnt}
      </p>
    </details>
  );
}
