/** The fields of a link. Each refusal follows “This link cannot be opened:”. */
export class Fields extends URLSearchParams {
  /** The text of a field, which must have `form`. */
  read(key: string, form: RegExp, expected: string, otherwise?: string): string {
    const text = this.get(key) ?? otherwise ?? null;
    if (text === null || !form.test(text)) throw this.wrong(key, expected);
    return text;
  }

  flag(key: string): boolean {
    return this.read(key, /^[01]$/, "0 or 1", "0") === "1";
  }

  wrong(key: string, expected: string, found = this.get(key)): Error {
    const shown = found && found.length > 24 ? `${found.slice(0, 24)}…` : found;
    return new Error(
      `its “${key}” is ${shown === null ? "missing" : `“${shown}”`}, but expected ${expected}`,
    );
  }
}
