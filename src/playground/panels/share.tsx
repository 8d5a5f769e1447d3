import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { pngOf } from "../board/png.ts";
import type { Scene } from "../board/scene.ts";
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

async function savePicture(scene: Scene, goal?: Scene): Promise<string> {
  const png = await pngOf(scene, goal);
  if (!png) return "This browser cannot make a picture that large.";
  const download = `flipsolve-${scene.board.shape.join("x")}.png`;
  save(png, download);
  return `Saved as ${download}.`;
}

interface Props {
  game: Game;
  /** What Save PNG draws, if there is a board to draw. */
  scene?: Scene;
  goal?: Scene;
  onPaste: () => void;
}

export function Share({ game, scene, goal, onPaste }: Props): JSX.Element {
  const [outcome, setOutcome] = useState("");
  useEffect(() => setOutcome(""), [game.board]);
  const button = (name: string, action: () => Promise<string>): JSX.Element => (
    <Button onClick={() => action().then(setOutcome)}>{name}</Button>
  );
  const otherwise = scene ? "Save PNG still works." : "";

  return (
    <Card title="In and out">
      <div class="buttons pairs">
        <Button onClick={onPaste}>Paste a board…</Button>
        {button("Copy as text", () => copy(boardText(game.setup, game.board), "Board", otherwise))}
        {button("Copy link", () => copyLink(game))}
        {scene && button("Save PNG", () => savePicture(scene, goal))}
      </div>
      <p class="note" aria-live="polite">
        {outcome}
      </p>
    </Card>
  );
}
