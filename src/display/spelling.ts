import { quote } from "./words.ts";

/** The message for a word that is not among `known`. It suggests the nearest, or else lists them all. */
export function unknownWord(kind: string, word: string, known: readonly string[]): string {
  const near = nearest(word, known);
  const advice = near === undefined ? `expected one of ${known.join(", ")}` : `did you mean ${near}?`;
  return `unknown ${kind} ${quote(word)}; ${advice}`;
}

/** The name that `word` is most likely a slip for, or the start of. */
export function nearest(word: string, known: readonly string[]): string | undefined {
  const typed = word.slice(0, 40).toLowerCase();
  const letters = typed.replace(/^-+/, "").length;
  const [best] = known
    .map((name) => ({ name, slips: slipsBetween(typed, name.toLowerCase()) }))
    .sort((a, b) => a.slips - b.slips);
  if (best.slips <= (letters > 4 ? 2 : 1)) return best.name;
  return letters > 2 ? known.find((name) => name.startsWith(typed)) : undefined;
}

/** The fewest letters to add, drop, change or swap with a neighbour. */
export function slipsBetween(a: string, b: string): number {
  const table = Array.from({ length: a.length + 1 }, (_, i) => [i]);
  for (let j = 1; j <= b.length; j++) {
    table[0][j] = j;
    for (let i = 1; i <= a.length; i++) {
      const changed = table[i - 1][j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1);
      const swapped = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? table[i - 2][j - 2] + 1 : changed;
      table[i][j] = Math.min(table[i - 1][j] + 1, table[i][j - 1] + 1, changed, swapped);
    }
  }
  return table[a.length][b.length];
}
