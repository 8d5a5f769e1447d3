import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { pngOf } from "../board/png.ts";
import type { Scenes } from "../board/scene.ts";
import { addressOf } from "../hooks/use-session.ts";
import type { Game } from "../model/game.ts";
import { boardText } from "../model/switches.ts";
import { save } from "../save.ts";
import { Button, Card } from "./fields.tsx";

async function copy(text: string, what: string, otherwise: string): Promise<string> {
  try {
    await navigator.clipboard.writeText(text);
    return `${what} copied.`;
  } catch {
    return `This browser keeps the page from the clipboard. ${otherwise}`;
  }
}

async function copyLink(game: Game): Promise<string> {
  const address = addressOf(game);
  if (!address) return "This board is too large for a link. Copy its text instead.";
  history.replaceState(null, "", address);
  return copy(address, "Link", "The address bar holds the link.");
}

async function savePicture(scenes: Scenes): Promise<string> {
  const png = await pngOf(scenes);
  if (!png) return "This browser cannot make a picture that large.";
  const download = `flipsolve-${scenes.scene.board.shape.join("x")}.png`;
  save(png, download);
  return `Saved as ${download}.`;
}

interface Props {
  game: Game;
  /** What Save PNG draws, if there is a board to draw. */
  scenes?: Scenes;
  onPaste: () => void;
}

export function Share({ game, scenes, onPaste }: Props): JSX.Element {
  const [outcome, setOutcome] = useState("");
  useEffect(() => setOutcome(""), [game.board]);
  const otherwise = scenes ? "Save PNG still works." : "";
  const copyText = (): Promise<string> => copy(boardText(game.setup, game.board), "Board", otherwise);
  return (
    <Card title="In and out">
      <div class="pairs">
        <Button onClick={onPaste}>Paste a board…</Button>
        <Button onClick={() => copyText().then(setOutcome)}>Copy as text</Button>
        <Button onClick={() => copyLink(game).then(setOutcome)}>Copy link</Button>
        {scenes && <Button onClick={() => savePicture(scenes).then(setOutcome)}>Save PNG</Button>}
      </div>
      <p class="note" aria-live="polite">
        {outcome}
      </p>
    </Card>
  );
}
