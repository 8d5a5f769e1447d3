import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { MAX_COLORS } from "../../base/limits.ts";
import type { PanelProps } from "../hooks/use-session.ts";
import { MAX_SIDE, sidesOf } from "../model/boards.ts";
import { chooseDrawnRule, chooseGoal, chooseRule, edit, ownRule, refit } from "../model/session.ts";
import type { Setup } from "../model/setup.ts";
import { GOAL_LABELS, isOwnShapes, isSwitchRule, RULE_LABELS, ruleLabel } from "../model/setup.ts";
import { Card, Check, NumberField, optionsOf, Select } from "./fields.tsx";
import { offsetsOf, RuleEditor } from "./rule-editor.tsx";

const AXES = ["Layers", "Rows", "Columns"];

export function Settings({ session, act }: PanelProps): JSX.Element {
  const { start, rule, wrap, colors, goal, onlyLit = false } = session.game.setup;
  const sides = sidesOf(start.shape);
  const hasArrows = rule === "rows-and-columns";
  const isFixed = hasArrows || rule === "cube" || isOwnShapes(rule) || isSwitchRule(rule);
  const offsets = useMemo(() => offsetsOf(isFixed ? "cross" : rule, start.shape), [rule, start.shape.length]);
  const axes = hasArrows || rule === "hex" ? [1, 2] : rule === "cube" ? [1] : isFixed ? [] : [1, 2, 0];
  const set = (part: Partial<Setup>): void => act(edit((old) => ({ ...old, ...part })));

  function resize(axis: number, side: number): void {
    const shape = rule === "cube" ? [6, side, side] : sides.with(axis, side);
    act(refit({ shape: shape[0] === 1 ? shape.slice(1) : shape }));
  }

  return (
    <Card title="Puzzle">
      <div class="fields">
        {axes.map((axis) => (
          <NumberField
            key={axis}
            label={rule === "cube" ? "Side" : AXES[axis]}
            value={sides[axis]}
            most={MAX_SIDE}
            onChange={(side) => resize(axis, side)}
          />
        ))}
        <NumberField
          label="Colours"
          value={colors}
          least={2}
          most={MAX_COLORS}
          onChange={(count) => act(refit({ colors: count }))}
        />
      </div>
      <div class="fields">
        <Select
          label="Rule"
          options={optionsOf({ ...RULE_LABELS, drawn: ruleLabel(ownRule(session) ?? { offsets }) })}
          value={typeof rule === "string" ? rule : "drawn"}
          onChange={(name) => act(name === "drawn" ? chooseDrawnRule(offsets) : chooseRule(name))}
        />
        <Select
          label="Goal"
          options={optionsOf({ ...GOAL_LABELS, drawn: "Drawn" })}
          value={typeof goal === "string" ? goal : "drawn"}
          onChange={(name) => act(chooseGoal(name))}
        />
      </div>
      {!isFixed && rule !== "hex" && (
        <RuleEditor
          offsets={offsets}
          shape={start.shape}
          isWhole={rule !== "lines"}
          onChange={(drawn) => set({ rule: { offsets: drawn } })}
        />
      )}
      {!isFixed && <Check label="Wrap around the edges" value={wrap} onChange={(wrap) => set({ wrap })} />}
      {!hasArrows && (
        <Check
          label="Only lit cells can be pressed"
          value={onlyLit}
          onChange={(onlyLit) => set({ onlyLit })}
        />
      )}
    </Card>
  );
}
