import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Board } from "../../index.ts";
import { useWork } from "../hooks/effects.ts";
import type { PanelProps } from "../hooks/use-session.ts";
import { mapped } from "../model/boards.ts";
import { startGame } from "../model/game.ts";
import { writeLink } from "../model/link.ts";
import { isKindOf, PRESETS, type Preset } from "../model/presets.ts";
import { chooseTool, edit, fillHoles, messageOf, open, report } from "../model/session.ts";
import { runTask } from "../tasks/run.ts";
import { Button, Menu, optionsOf, Segments } from "./fields.tsx";

export function Presets({ session, act, onPicture }: PanelProps & { onPicture: () => void }): JSX.Element {
  const isCurrent = (preset: Preset): boolean => isKindOf(preset, session.game.setup);
  const button = (preset: Preset): JSX.Element => (
    <Button
      key={preset.name}
      popovertarget={preset.about ? "more-puzzles" : undefined}
      aria-current={isCurrent(preset)}
      onClick={() => act(open(startGame(preset.setup)))}
    >
      {preset.name}
    </Button>
  );
  const more = PRESETS.filter(({ about }) => about);
  return (
    <nav class="presets flow" aria-label="Ways to start">
      {PRESETS.filter(({ about }) => !about).map(button)}
      <Button popovertarget="more-puzzles" aria-current={more.some(isCurrent)}>
        More puzzles…
      </Button>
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
      <Button class="from-outside" onClick={onPicture}>
        From a picture…
      </Button>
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
    <div class="row">
      <Menu
        aria-label="Difficulty"
        options={optionsOf({ easy: "Easy", medium: "Medium", hard: "Hard", any: "Any" })}
        value={difficulty}
        onChange={(chosen) => act((old) => ({ ...old, difficulty: chosen }))}
      />
      <Button class="new-level" data-once onClick={() => setBusy(!busy)}>
        {busy ? "Cancel" : "New level"}
      </Button>
    </div>
  );
}

function Fills({ session: { tool }, act }: PanelProps): JSX.Element {
  if (tool === "holes") return <Button onClick={() => act(fillHoles)}>Fill all holes</Button>;
  const fill = (value: number): void =>
    act(edit((old) => ({ ...old, start: mapped(old.start, (was) => (was === null ? null : value)) })));
  return (
    <div class="row">
      <Button onClick={() => fill(0)}>Clear</Button>
      <Button onClick={() => fill(1)}>Light all</Button>
    </div>
  );
}

export function Toolbar(props: PanelProps): JSX.Element {
  const { session, act } = props;
  return (
    <div class="toolbar">
      <Segments
        label="What a click does"
        options={optionsOf({ play: "Play", lights: "Edit", holes: "Holes" })}
        value={session.tool}
        onChange={(tool) => act(chooseTool(tool))}
      />
      {session.tool === "play" ? <NewLevel {...props} /> : <Fills {...props} />}
    </div>
  );
}
