import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { MAX_COLORS } from "../../base/limits.ts";
import type { PanelProps } from "../hooks/use-session.ts";
import { fieldsNamedIn, looksStaggered, paste } from "../model/paste.ts";
import { settingsForGrid } from "../model/presets.ts";
import { messageOf } from "../model/session.ts";
import { listOf, namesFor } from "../model/switches.ts";
import { Alert, Button, Check, Field, type Options, Select } from "./fields.tsx";

interface Props extends PanelProps {
  /** What the text area starts with. */
  text: string;
  onClose: () => void;
}

/** Neither is chosen at first, since either would be a guess. */
const either = <Value,>(...options: Options<Value>): Options<Value | undefined> => [
  [undefined, ""],
  ...options,
];
const HEADERS = either([true, "heading"], [false, "data"]);
const FIRST_CELLS = either<0 | 1>([0, "0"], [1, "1"]);

export function PasteDialog({ session, act, text, onClose }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const [problem, setProblem] = useState<string>();
  /** The fields that a refusal has asked for. They stay, as the next refusal may be about something else. */
  const [asked, setAsked] = useState<string[]>([]);
  const [header, setHeader] = useState<boolean>();
  const [from, setFrom] = useState<0 | 1>();
  const [isGraph, setGraph] = useState(false);
  const [written, setWritten] = useState(text);
  const [ticked, setTicked] = useState<boolean>();
  const hexagons = useMemo(() => ticked ?? looksStaggered(written), [ticked, written]);
  const { setup } = session.game;
  const { colors } = /\S\s*[\n/]\s*\S/.test(written) ? settingsForGrid(setup) : setup;
  const names = useMemo(() => namesFor(setup, written), [setup, written]);
  useLayoutEffect(() => dialog.current?.showModal(), []);

  function onSubmit(event: SubmitEvent): void {
    event.preventDefault();
    const form = Object.fromEntries(new FormData(event.target as HTMLFormElement)) as Record<string, string>;
    const numbers = { number: Number(form.number) || undefined, colors: Number(form.colors) };
    const pasted = { ...form, ...numbers, text: written, header, from, hexagons, isGraph };
    const place = (event.submitter as HTMLButtonElement).value as "start" | "goal";
    try {
      // It is worked out here, so that a refusal shows beside the text that can mend it.
      const next = paste(place, pasted)(session);
      act(() => next);
      dialog.current?.close();
    } catch (error) {
      setProblem(messageOf(error));
      setAsked([...asked, ...fieldsNamedIn(messageOf(error))]);
    }
  }

  return (
    <dialog ref={dialog} aria-labelledby="paste-title" onClose={onClose}>
      <form class="stack" onSubmit={onSubmit}>
        <h2 id="paste-title">Paste a board</h2>
        <label class="field">
          Rows of 0 and 1, b and w, # and dots, emoji, CSV, JSON, a level file or a Flip game ID. _ is a hole.
          <textarea
            rows={6}
            spellcheck={false}
            placeholder={"bwwb\nbbwb\nbwwb\nbwww"}
            defaultValue={text}
            onInput={(event) => setWritten(event.currentTarget.value)}
          />
        </label>
        <div class="fields">
          <Field label="Size, if the text hides it" name="size" placeholder="3x7x7" />
          <Field label="Lit symbol, if in doubt" name="on" placeholder="X" />
          <Field
            label="Colours"
            name="colors"
            type="number"
            required
            min={2}
            max={MAX_COLORS}
            defaultValue={colors}
          />
        </div>
        <div class="fields">
          <Field
            label="Symbols, in order"
            name="symbols"
            placeholder="N E S W"
            defaultValue={listOf(names ?? [])}
          />
          <Field label="Puzzle number, if several" name="number" type="number" min={1} />
        </div>
        {asked.length > 0 && (
          <div class="fields">
            {asked.includes("header") && (
              <Select label="First line" options={HEADERS} value={header} onChange={setHeader} />
            )}
            {asked.includes("from") && (
              <Select label="Cells count from" options={FIRST_CELLS} value={from} onChange={setFrom} />
            )}
            {asked.includes("keys") && (
              <Field label="Keys" name="keys" placeholder="board=initialState,colors=stateCount" />
            )}
          </div>
        )}
        <Check label="Hexagons, with rows as they are indented" value={hexagons} onChange={setTicked} />
        <Check label="A graph, with an edge on each line" value={isGraph} onChange={setGraph} />
        <div class="verdict stack">
          <Alert text={problem} />
          <div class="row">
            <button type="submit" class="primary" value="start">
              Use as board
            </button>
            <button type="submit" value="goal">
              Use as goal
            </button>
            <Button onClick={() => dialog.current?.close()}>Cancel</Button>
          </div>
        </div>
      </form>
    </dialog>
  );
}
