import type { ButtonHTMLAttributes, ComponentChildren, InputHTMLAttributes, JSX } from "preact";
import { useId, useRef } from "preact/hooks";

interface FieldProps<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
}

export type Options<Value> = readonly (readonly [value: Value, name: string])[];

/** `Object.entries`, with the type of the keys. */
export const optionsOf = <Key extends string>(names: Record<Key, string>): Options<Key> =>
  Object.entries(names) as [Key, string][];

type ChoiceProps<Value> = FieldProps<NoInfer<Value>> & { options: Options<Value> };

export function Button(props: ButtonHTMLAttributes<HTMLButtonElement>): JSX.Element {
  return <button type="button" {...props} />;
}

/** A few choices, all on show. */
export function Segments<Value>({ label, options, value, onChange }: ChoiceProps<Value>): JSX.Element {
  const group = useId();
  return (
    <fieldset class="segments">
      <legend class="unseen">{label}</legend>
      {options.map(([option, name]) => (
        <label key={name}>
          <input type="radio" name={group} checked={option === value} onChange={() => onChange(option)} />
          <span>{name}</span>
        </label>
      ))}
    </fieldset>
  );
}

type MenuProps<Value> = Omit<ChoiceProps<Value>, "label"> & { id?: string; "aria-label"?: string };

/** A list to choose from, for a place where its name is not on show. */
export function Menu<Value>({ options, value, onChange, ...naming }: MenuProps<Value>): JSX.Element {
  const choose = (list: HTMLSelectElement): void => onChange(options[list.selectedIndex][0]);
  return (
    <select {...naming} value={`${value}`} onChange={(event) => choose(event.currentTarget)}>
      {options.map(([option, name]) => (
        <option key={`${option}`} value={`${option}`}>
          {name}
        </option>
      ))}
    </select>
  );
}

export function Select<Value>({ label, ...menu }: ChoiceProps<Value>): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <Menu id={id} {...menu} />
    </div>
  );
}

type InputProps = InputHTMLAttributes<HTMLInputElement> & { label: string };

export function Field({ label, ...input }: InputProps): JSX.Element {
  return (
    <label class="field">
      {label}
      <input autocomplete="off" {...input} />
    </label>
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
    <Field
      label={label}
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
  );
}

export function Check({ label, value, onChange }: FieldProps<boolean>): JSX.Element {
  return (
    <label class="row">
      <input type="checkbox" checked={value} onChange={() => onChange(!value)} />
      {label}
    </label>
  );
}

export function Alert({ text }: { text: string | undefined }): JSX.Element | null {
  if (!text) return null;
  return (
    <p class="problem" role="alert">
      {text}
    </p>
  );
}

export function Card({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <section class="card stack" aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}
