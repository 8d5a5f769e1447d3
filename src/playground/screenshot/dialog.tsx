import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { MAX_COLORS } from "../../base/limits.ts";
import { plural } from "../../display/words.ts";
import { useWork } from "../hooks/effects.ts";
import type { PanelProps } from "../hooks/use-session.ts";
import { sidesOf } from "../model/boards.ts";
import { settingsForGrid } from "../model/presets.ts";
import { messageOf } from "../model/session.ts";
import { GOAL_LABELS, ruleLabel, ruleOn, type Setup } from "../model/setup.ts";
import { Alert, Button, Check, NumberField } from "../panels/fields.tsx";
import type { Swatch } from "./cells.ts";
import type { Draft, Target } from "./draft.ts";
import { confirm, doubts, onNextGrid, startDraft, taken, withColorCount, withFrame } from "./draft.ts";
import { asking, Swatches } from "./fields.tsx";
import { type Picture, picturesOf } from "./file.ts";
import { isSlanted, MAX_COUNT } from "./frame.ts";
import { areAlike } from "./lattice.ts";
import { Overlay } from "./overlay.tsx";

interface Props extends PanelProps {
  files: readonly File[];
  /** What the colours of the last confirmed picture stood for. */
  learned: { current: Swatch[] | undefined };
  onFiles: (files: File[]) => void;
  onClose: () => void;
}

const WELCOME =
  "Paste, drop or choose a screenshot of the board, or one of each layer. It never leaves this page.";

const count = (label: string, value: number, set: (to: number) => void, most = MAX_COUNT): JSX.Element => (
  <NumberField label={label} value={value} least={label === "Colours" ? 2 : 1} most={most} onChange={set} />
);

function summary(draft: Draft, layers: number): string {
  const { frame, grids } = draft;
  const marked = doubts(draft).length;
  const likes = layers === 1 ? grids.filter((grid) => areAlike(grid, frame)).length : 0;
  return [
    grids.length === 0 ? "No grid was found." : `Read as ${plural(frame.rows, "row")} of ${frame.columns}.`,
    marked > 0 ? `Check the ${plural(marked, "cell")} marked “?”.` : "A click changes a cell.",
    likes > 1 ? `There are ${likes} such grids: if they are one board, set Layers.` : "",
  ].join(" ");
}

/** What a picture does not show, and is therefore kept from the puzzle that is open. */
function unread(setup: Setup, { frame: { rows, columns } }: Draft, layers: number): string {
  const rule = ruleLabel(ruleOn(setup, layers > 1 ? [layers, rows, columns] : [rows, columns]));
  const goal = typeof setup.goal === "string" ? GOAL_LABELS[setup.goal] : "Drawn";
  const parts = [rule, setup.wrap && "wrapped", setup.onlyLit && "only lit cells"].filter(Boolean);
  return `Rule: ${parts.join(", ")}. Goal: ${goal}. Change them under Puzzle.`;
}

export function PictureDialog({ session, act, files, learned, onFiles, onClose }: Props): JSX.Element {
  const setup = settingsForGrid(session.game.setup);
  const dialog = useRef<HTMLDialogElement>(null);
  const chooser = useRef<HTMLInputElement>(null);
  const [draft, setDraft] = useState<Draft>();
  /** The picture on show, and those that wait for the next layers. */
  const [queue, setQueue] = useState<Picture[]>([]);
  const [chosen, setTarget] = useState<Target>();
  // Until the player says, a grid of another size than the board's is not taken for one of its layers.
  const [usualLayers, ...usualSides] = sidesOf(setup.start.shape);
  const isUsual = `${usualSides}` === `${[draft?.frame.rows, draft?.frame.columns]}`;
  const target = chosen ?? { place: "start", layer: 0, layers: isUsual ? usualLayers : 1 };
  const [isZoomed, setZoomed] = useState(true);
  const [isFree, setFree] = useState(false);
  const [news, setNews] = useState("");
  const [problem, setProblem] = useState<string>();
  const { layer, layers } = target;
  useLayoutEffect(() => dialog.current?.showModal(), []);
  // An answer removes its own button.
  useLayoutEffect(() => {
    if (document.activeElement === document.body)
      dialog.current?.querySelector<HTMLElement>(".verdict button")?.focus({ preventScroll: true });
  }, [draft]);

  function revise(next: Draft, report = ""): void {
    setDraft(next);
    setNews(report);
    setProblem(undefined);
  }

  function show(pictures: Picture[], before: Draft | undefined): void {
    const usual = { colors: setup.colors, last: learned.current };
    const next = startDraft(pictures[0], before?.earlier.length ? before.hints : usual, before?.earlier);
    revise(next);
    setQueue(pictures);
    setZoomed(next.grids.length > 0);
    setFree(isSlanted(next.frame));
  }

  useWork(files.length > 0, [files], async (signal) => {
    setNews("Reading the picture…");
    try {
      const pictures = await picturesOf(files).finally(() => signal.aborted || setNews(""));
      if (signal.aborted) return;
      show(pictures, draft);
      if (files.length > 1) setTarget({ ...target, layers: Math.max(layer && layers, layer + files.length) });
    } catch (error) {
      if (!signal.aborted) setProblem(messageOf(error));
    }
  });

  /** The next layer is the next picture, or else this one's next grid if that is alike. */
  function goOn(used: Draft, place: Target["place"]): void {
    setTarget({ place, layer: layer + 1, layers });
    const [following, done] = [used.grids[used.grid + 1], `Layer ${layer + 1} is in.`];
    if (queue.length > 1) show(queue.slice(1), used);
    else if (following && areAlike(following, used.frame))
      revise(onNextGrid(used), `${done} This grid follows.`);
    else revise(used, `${done} Bring the next picture, or move the corners.`);
  }

  function use(checked: Draft, place: Target["place"]): void {
    try {
      const [next, used] = [confirm(checked, { ...target, place })(session), taken(checked, layer)];
      act(() => next);
      learned.current = used.swatches;
      if (layer + 1 < layers) goOn(used, place);
      else dialog.current?.close();
    } catch (error) {
      setProblem(messageOf(error));
    }
  }

  function onChosen({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    if (input.files?.length) onFiles([...input.files]);
    input.value = "";
  }

  const button = (label: string, onClick: () => void, isPrimary = false): JSX.Element => (
    <Button key={label} data-once class={isPrimary ? "primary" : undefined} onClick={onClick}>
      {label}
    </Button>
  );
  /** The layers of one board all go to one place. */
  function takers(shown: Draft): JSX.Element[] {
    const places = shown.earlier.length > 0 ? [target.place] : (["start", "goal"] as const);
    const label = (place: string): string =>
      `Use as ${place === "goal" ? place : "board"}${layers > 1 ? ` layer ${layer + 1}` : ""}`;
    return places.map((place) => button(label(place), () => use(shown, place), place === target.place));
  }

  const mending = (shown: Draft, { frame, hints, grids, grid } = shown): JSX.Element => (
    <div class="mending stack">
      <div class="fields">
        {count("Rows", frame.rows, (rows) => revise(withFrame(shown, { ...frame, rows })))}
        {count("Columns", frame.columns, (columns) => revise(withFrame(shown, { ...frame, columns })))}
        {count("Colours", hints.colors, (to) => revise(withColorCount(shown, to)), MAX_COLORS)}
      </div>
      <div class="fields">
        {count("Layers", layers, (to) =>
          setTarget({ ...target, layers: to, layer: Math.min(layer, to - 1) }),
        )}
        {layers > 1 &&
          count("This layer", layer + 1, (to) => setTarget({ ...target, layer: to - 1 }), layers)}
      </div>
      <Check label="Zoom to the grid" value={isZoomed} onChange={setZoomed} />
      <Check label="Move each corner alone" value={isFree} onChange={setFree} />
      {grids.length > 1 && (
        <Button onClick={() => revise(onNextGrid(shown))}>
          Next grid ({grid + 1} of {grids.length})
        </Button>
      )}
    </div>
  );

  const [question, answers] = draft ? asking(draft) : [];
  const source = files.length > 1 ? `${queue[0]?.name}: ` : "";
  return (
    <dialog ref={dialog} class="from-picture" aria-labelledby="picture-title" onClose={onClose}>
      <div class="toolbar">
        <h2 id="picture-title">From a picture</h2>
        {button("Choose a picture…", () => chooser.current?.click(), !draft)}
        <input ref={chooser} type="file" accept="image/*" multiple hidden onChange={onChosen} />
      </div>
      <p class="summary" aria-live="polite">
        {news || (draft ? source + summary(draft, layers) : WELCOME)}
      </p>
      {draft && (
        <div class="review">
          <Overlay draft={draft} isZoomed={isZoomed} isSlanted={isFree} onChange={revise} />
          <Swatches draft={draft} onChange={revise} />
          {mending(draft)}
        </div>
      )}
      <div class="verdict stack">
        <p class={question ? "question" : "note"} aria-live="polite">
          {question ?? (draft && unread(setup, draft, layers))}
        </p>
        <Alert text={problem} />
        <div class="flow">
          {answers?.map(([label, outcome]) => button(label, () => revise(outcome()))) ??
            (draft && takers(draft))}
          {button(layer > 0 ? "Close" : "Cancel", () => dialog.current?.close())}
        </div>
      </div>
    </dialog>
  );
}
