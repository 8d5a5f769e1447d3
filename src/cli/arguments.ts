import { nearest } from "../display/spelling.ts";
import { plural, quote } from "../display/words.ts";
import { fs, util } from "./builtins.ts";
import type { Command } from "./commands/command.ts";
import { atMostOne, FLAGS, type FlagName, type Flags } from "./flags.ts";
import { note } from "./output/streams.ts";
import { Refusal, unknown } from "./refusal.ts";

export interface Arguments {
  readonly command: Command;
  /** Whether the command was named, rather than taken by default. */
  readonly named: boolean;
  readonly flags: Flags;
  readonly operands: readonly string[];
}

const SHORT_NAMES: Record<string, string> = { "-h": "help", "-v": "version", "-V": "version" };

export function readArguments(words: string[], commands: readonly Command[]): Arguments {
  // Not strict, so that refusals are in this command's words, with suggestions.
  const { tokens, positionals } = util.parseArgs({
    args: words,
    strict: false,
    tokens: true,
    options: Object.fromEntries(
      Object.entries(FLAGS).map(([name, flag]) => [name, { type: flag.value ? "string" : "boolean" }]),
    ),
  });
  const wantsHelp = positionals[0] === "help";
  const [first, ...rest] = positionals.slice(wantsHelp ? 1 : 0);
  const named = commands.find(({ name }) => name === first);
  if (named === undefined && first !== undefined) {
    const names = [...commands.map(({ name }) => name), "help"];
    const slip = /^\w+$/.test(first) && !fs.existsSync(first) && nearest(first, names) !== undefined;
    if (slip || wantsHelp) throw unknown("command", first, names);
  }
  const command = named ?? commands[0];
  const operands = named !== undefined || wantsHelp ? rest : positionals;

  const flags: Record<string, unknown> = wantsHelp ? { help: true } : {};
  const options = tokens.filter((token) => token.kind === "option");
  // Other flags may be written in the symbols.
  for (const token of options.sort((a, b) => +(b.name === "symbols") - +(a.name === "symbols"))) {
    const name = flagNamed(SHORT_NAMES[token.rawName] ?? token.name, words[token.index], command, commands);
    flags[name] = flagValue(name, token.value, token.inlineValue === true, flags);
    if (name !== "colors" || !(flags.sizes || token.value?.includes(","))) continue;
    if (command.name !== "solve") throw new Refusal(`--colors is a list, which only solve takes`);
    flags.sizes = token.value?.includes(",") ? token.value.split(",").map(Number) : undefined;
  }
  if (operands.length > command.operands) {
    const usage = `flipsolve ${command.name} ${command.usage}`;
    throw new Refusal(`found the extra word ${quote(operands[command.operands])}, but expected ${usage}`);
  }
  confirmSize(flags, command);
  atMostOne(flags, "buttons", "edges");
  atMostOne(flags, "rule", flags.edges !== undefined && flags.rule !== "cross-no-self" ? "edges" : "buttons");
  return { command, named: named !== undefined, flags: withColors(flags), operands };
}

/** `--symbols` says how many colours there are. */
function withColors(flags: Flags): Flags {
  const { symbols, colors } = flags;
  if (symbols === undefined) return flags;
  atMostOne(flags, "symbols", "on");
  if (colors === undefined || colors === symbols.length) return { ...flags, colors: symbols.length };
  throw new Refusal(`--colors is ${colors}, but --symbols lists ${symbols.length}`);
}

function flagNamed(name: string, typed: string, command: Command, commands: readonly Command[]): FlagName {
  const known: FlagName[] = [...command.flags, "help", "version"];
  const flag = known.find((each) => each === name);
  if (flag !== undefined) return flag;
  const owner = commands.find(({ flags }) => flags.some((each) => each === name));
  if (owner !== undefined) throw new Refusal(`--${name} is a flag of ${owner.name}, not of ${command.name}`);
  throw unknown(
    "flag",
    typed.split("=")[0],
    known.map((each) => `--${each}`),
  );
}

function flagValue(name: FlagName, text: string | undefined, inline: boolean, { symbols }: Flags): unknown {
  const flag = FLAGS[name];
  if (flag.value === undefined) {
    if (text !== undefined) throw new Refusal(`--${name} takes no value, but found ${quote(text)}`);
  } else if (text === undefined || (!inline && text.startsWith("--"))) {
    throw new Refusal(`--${name} needs a value: ${flag.about}`);
  }
  return flag.read(text ?? "", `--${name}`, symbols);
}

/** Three sides are easily given in another order, and no board shows the mistake. */
function confirmSize({ size, rule }: Flags, { name }: Command): void {
  if (size?.lastSide !== undefined && name !== "info")
    throw new Refusal(`--size is a range, which only info takes; ${name} expects one size, such as 5x5`);
  if (size?.shape.length !== 3) return;
  const [layers, rows, columns] = size.shape;
  note(
    `${plural(layers, rule === "cube" ? "face" : "layer")}, ${plural(rows, "row")}, ${plural(columns, "column")}`,
  );
}
