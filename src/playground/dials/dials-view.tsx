import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Cell } from "../../index.ts";
import { fillOf, inkOf, TRAY_STYLE } from "../board/palette.ts";
import type { Act } from "../hooks/use-session.ts";
import type { Marks } from "../model/advice.ts";
import { type Game, owed } from "../model/game.ts";
import { pressCell } from "../model/session.ts";
import { type Switch, statesOf } from "../model/setup.ts";
import { effectOf, hasCosts, type SwitchSetup, stateName } from "../model/switches.ts";
import { Button } from "../panels/fields.tsx";

interface Props {
  game: Game;
  setup: SwitchSetup;
  marks?: Marks;
  suspects?: readonly Cell[];
  act: Act;
}

/** The dials as they stand, and under them the switches to press. */
export function DialsView({ game, setup, marks, suspects, act }: Props): JSX.Element {
  const { rule, colors, goal } = setup;
  const list = useRef<HTMLUListElement>(null);
  useLayoutEffect(() => {
    if (marks?.focus && list.current?.contains(document.activeElement))
      list.current.querySelector<HTMLElement>(".owed")?.focus();
  }, [String(marks?.focus)]);

  function dial(value: number | null, i: number): JSX.Element {
    const wanted = typeof goal === "string" ? null : goal.get([0, i]);
    const name = value === null ? "–" : stateName(setup, value);
    const style = {
      "--fill": fillOf(value ?? 0),
      "--ink": inkOf(value ?? 0),
      "--share": (value ?? 0) / (statesOf(setup, i) - Number(rule.stops ?? 0)),
    };
    return (
      <li key={i}>
        Dial {i + 1}
        <span class={`dial${rule.stops ? " slider" : ""}${name.length > 3 ? " wordy" : ""}`} style={style}>
          {name}
          {suspects?.some(([, column]) => column === i) && <span class="suspect" />}
        </span>
        {wanted !== null && `goal ${stateName(setup, wanted)}`}
      </li>
    );
  }

  function buttons(each: Switch, i: number): JSX.Element {
    const due = marks ? owed(game, [i], marks.board) : 0;
    const button = (direction: number, content: JSX.Element): JSX.Element => (
      <Button
        class={due * direction > 0 ? "owed" : undefined}
        aria-disabled={each.locked}
        onClick={() => act(pressCell([i], direction))}
      >
        {content}
        {due * direction > 0 && <span class="count"> ×{Math.abs(due)}</span>}
      </Button>
    );
    const facts = each.locked
      ? "locked"
      : effectOf(setup, each.turns) + (hasCosts(setup) ? `; costs ${each.cost}` : "");
    const forwards = (
      <>
        <b>Switch {i + 1}</b> <small>{facts}</small>
      </>
    );
    const backwards = (
      <>
        <span aria-hidden="true">↺</span>
        <span class="unseen">Switch {i + 1} backwards</span>
      </>
    );
    return (
      <li key={i}>
        {button(1, forwards)}
        {rule.twoWay && (colors > 2 || rule.stops) && !each.locked && button(-1, backwards)}
      </li>
    );
  }

  return (
    <div class="tray" style={TRAY_STYLE}>
      <ul class="dials flow" aria-label="The dials now">
        {game.board.values().map(dial)}
      </ul>
      <ul class="switches flow" aria-label="Switches to press" ref={list}>
        {rule.switches.map(buttons)}
      </ul>
    </div>
  );
}
