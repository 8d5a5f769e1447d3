import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Board } from "../../index.ts";
import { useWork } from "../hooks/effects.ts";
import type { PanelProps } from "../hooks/use-session.ts";
import { mapped } from "../model/boards.ts";
import { startGame } from "../model/game.ts";
import type { Difficulty } from "../model/level.ts";
import { writeLink } from "../model/link.ts";
import { isKindOf, PRESETS, type Preset } from "../model/presets.ts";
import { chooseTool, edit, fillHoles, messageOf, open, report } from "../model/session.ts";
import { runTask } from "../tasks/run.ts";
import { Segments } from "./fields.tsx";

export function Presets({ session, act, onPicture }: PanelProps & { onPicture: () => void }): JSX.Element {
  const isCurrent = (preset: Preset): boolean => isKindOf(preset, session.game.setup);
  const button = (preset: Preset): JSX.Element => (
    <button
      type="button"
      key={preset.name}
      popovertarget={preset.about ? "more-puzzles" : undefined}
      aria-current={isCurrent(preset)}
      onClick={() => act(open(startGame(preset.setup)))}
    >
      {preset.name}
    </button>
  );
  const more = PRESETS.filter(({ about }) => about);
  return (
    <nav class="presets" aria-label="Ways to start">
      {PRESETS.filter(({ about }) => !about).map(button)}
      <button type="button" popovertarget="more-puzzles" aria-current={more.some(isCurrent)}>
        More puzzles…
      </button>
      <ul id="more-puzzles" popover="auto" aria-label="More puzzles">
        {more.map((preset) => (
          <li key={preset.name}>
            {button(preset)}
            <span class="note">
              {preset.about} <span lang="zh">{preset.alias}</span>
            </span>
          </li>
        ))}
      </ul>
      <button type="button" class="from-outside" onClick={onPicture}>
        From a picture…
      </button>
    </nav>
  );
}

function NewLevel({ session, act }: PanelProps): JSX.Element {
  const { game, difficulty } = session;
  const [busy, setBusy] = useState(false);
  useWork(busy, [game.setup, difficulty], async (signal) => {
    try {
      const { board, par } = await runTask(signal, "level", writeLink(game), difficulty);
      act(open({ ...startGame({ ...game.setup, start: Board.from(board) }), par }));
    } catch (error) {
      act(report(messageOf(error)));
    }
    setBusy(false);
  });
  return (
    <div class="buttons">
      <select
        aria-label="Difficulty"
        value={session.difficulty}
        onChange={({ currentTarget: { value } }) =>
          act((old) => ({ ...old, difficulty: value as Difficulty }))
        }
      >
        <option value="easy">Easy</option>
        <option value="medium">Medium</option>
        <option value="hard">Hard</option>
        <option value="any">Any</option>
      </select>
      <button type="button" class="new-level" data-once onClick={() => setBusy(!busy)}>
        {busy ? "Cancel" : "New level"}
      </button>
    </div>
  );
}

function Fills({ session: { tool }, act }: PanelProps): JSX.Element {
  const fill = (name: string, change: (value: number | null) => number | null): JSX.Element => (
    <button type="button" onClick={() => act(edit((old) => ({ ...old, start: mapped(old.start, change) })))}>
      {name}
    </button>
  );
  if (tool === "holes") {
    return (
      <button type="button" onClick={() => act(fillHoles)}>
        Fill all holes
      </button>
    );
  }
  return (
    <div class="buttons">
      {fill("Clear", (value) => (value === null ? null : 0))}
      {fill("Light all", (value) => (value === null ? null : 1))}
    </div>
  );
}

export function Toolbar(props: PanelProps): JSX.Element {
  const { session, act } = props;
  return (
    <div class="toolbar">
      <Segments
        label="What a click does"
        options={{ play: "Play", lights: "Edit", holes: "Holes" }}
        value={session.tool}
        onChange={(tool) => act(chooseTool(tool))}
      />
      {session.tool === "play" ? <NewLevel {...props} /> : <Fills {...props} />}
    </div>
  );
}
