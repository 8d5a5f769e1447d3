import { FlipError } from "./errors.ts";
import { MAX_COLORS } from "./limits.ts";

const LONGEST_QUOTE = 40;

/** The name of a built-in's class, such as "URL". Unlike `instanceof`, it holds for objects of any realm. */
export function kindOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice(8, -1);
}

/** Text in which whatever a terminal would obey or hide is escaped, as JSON escapes it. */
export function printable(text: string): string {
  if (!/[^ -~]/.test(text)) return text;
  const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return text.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (hidden) => hidden.split("").map(escaped).join(""));
}

/** A user's value as a message quotes it: short, on one line, with control characters escaped. */
export function describe(value: unknown, depth = 0): string {
  if (typeof value === "string") {
    return printable(
      JSON.stringify(value.length > LONGEST_QUOTE ? `${value.slice(0, LONGEST_QUOTE)}…` : value),
    );
  }
  if (Array.isArray(value)) {
    if (depth > 1 || value.length > 6) return `an array of ${value.length}`;
    return `[${Array.from(value, (item) => describe(item, depth + 1)).join(", ")}]`;
  }
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function" || typeof value === "symbol") return `a ${typeof value}`;
  if (typeof value !== "object" || value === null) return String(value);
  const kind = kindOf(value);
  return kind === "Object" ? "an object" : `${/^[AEIO]/.test(kind) ? "an" : "a"} ${kind}`;
}

export function badOption(name: string, found: unknown, expected: string): FlipError {
  return new FlipError("BAD_OPTION", `${name} is ${describe(found)}, but expected ${expected}`);
}

/** Refuses options that are not an object, and any option whose name is not in `known`, or the project's own `internal`. */
export function checkOptionNames(options: unknown, known: readonly string[], internal?: string): void {
  if (options === undefined) return;
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw badOption("options", options, "an object");
  }
  for (const name in options) {
    if (!known.includes(name) && name !== internal) {
      if (name === "stops" || name === "pressable")
        throw new FlipError("BAD_OPTION", `found the option "${name}", which only solveInOrder takes`);
      throw new FlipError(
        "BAD_OPTION",
        `unknown option ${describe(name)}; expected one of ${known.join(", ")}`,
      );
    }
  }
}

export function checkInteger(name: string, value: unknown, least: number, most: number): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= least && value <= most) return value;
  throw badOption(name, value, `a whole number from ${least} to ${most}`);
}

export function checkBoolean(name: string, value: unknown, byDefault = false): boolean {
  if (value === undefined || typeof value === "boolean") return value ?? byDefault;
  throw badOption(name, value, "true or false");
}

export function checkColors(colors: unknown): number {
  if (Array.isArray(colors)) throw badOption("colors", colors, "one number; only solveInOrder takes a list");
  return checkInteger("colors", colors, 2, MAX_COLORS);
}

/** Refuses `amount` past `limit`. `found` words the amount: `(n) => \`the board has ${n} cells\``. */
export function checkLimit(amount: number, limit: number, found: (amount: string) => string): void {
  if (amount <= limit) return;
  const grouped = (count: number): string => count.toLocaleString("en-US");
  throw new FlipError("TOO_LARGE", `${found(grouped(amount))}, but the limit is ${grouped(limit)}`);
}

/** Not `instanceof`, which fails for arrays from another frame or a test runner's sandbox. */
export function isTyped<Name extends "Uint8Array" | "Uint32Array" | "Int32Array">(
  value: unknown,
  name: Name,
): value is InstanceType<(typeof globalThis)[Name]> {
  return ArrayBuffer.isView(value) && (value as Uint8Array)[Symbol.toStringTag] === name;
}

/** A view of `array` in this realm's class. Arrays from outside pass through it, so that `instanceof` holds inside. */
export function inThisRealm<T extends Uint8Array | Uint32Array>(array: T): T {
  const Kind = array.BYTES_PER_ELEMENT === 1 ? Uint8Array : Uint32Array;
  return array instanceof Kind
    ? array
    : (new Kind(array.buffer as ArrayBuffer, array.byteOffset, array.length) as T);
}
