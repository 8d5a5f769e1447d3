import type { ComponentChildren, JSX } from "preact";
import { useId, useRef } from "preact/hooks";

interface FieldProps<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
}

type ChoiceProps<Key extends string> = FieldProps<Key> & { options: Record<Key, string> };

/** A few choices, all on show. */
export function Segments<Key extends string>(props: ChoiceProps<Key>): JSX.Element {
  const { label, options, value, onChange } = props;
  const name = useId();
  return (
    <fieldset class="segments">
      <legend class="unseen">{label}</legend>
      {(Object.keys(options) as Key[]).map((key) => (
        <label key={key}>
          <input type="radio" name={name} checked={key === value} onChange={() => onChange(key)} />
          <span>{options[key]}</span>
        </label>
      ))}
    </fieldset>
  );
}

export function Select<Key extends string>(props: ChoiceProps<Key>): JSX.Element {
  const { label, options, value, onChange } = props;
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value as Key)}>
        {(Object.keys(options) as Key[]).map((key) => (
          <option key={key} value={key}>
            {options[key]}
          </option>
        ))}
      </select>
    </div>
  );
}

type NumberProps = FieldProps<number> & { least?: number; most: number };

export function NumberField({ label, value, least = 1, most, onChange }: NumberProps): JSX.Element {
  const isTyping = useRef(false);
  function commit(input: HTMLInputElement): void {
    if (!input.reportValidity()) return;
    isTyping.current = false;
    if (input.valueAsNumber !== value) onChange(input.valueAsNumber);
  }
  // Each drawing of the page takes back a refused number, but leaves one that is still being typed.
  function show(input: HTMLInputElement | null): void {
    if (input && !(isTyping.current && input === document.activeElement)) input.valueAsNumber = value;
  }
  return (
    <label class="field">
      {label}
      <input
        type="number"
        required
        min={least}
        max={most}
        ref={show}
        onInput={() => {
          isTyping.current = true;
        }}
        onChange={(event) => commit(event.currentTarget)}
        onBlur={(event) => show(event.currentTarget)}
      />
    </label>
  );
}

export function Check({ label, value, onChange }: FieldProps<boolean>): JSX.Element {
  return (
    <label class="check">
      <input type="checkbox" checked={value} onChange={() => onChange(!value)} />
      {label}
    </label>
  );
}

export function Card({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <section class="card" aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}
