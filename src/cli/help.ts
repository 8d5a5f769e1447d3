import type { Command } from "./commands/command.ts";
import { FLAGS, type FlagName, RULES } from "./flags.ts";

const WIDTH = 80;

/** The help of `command`. With `all` the commands, it is the help of the whole program. */
export function helpFor(command: Command, all: readonly Command[]): string {
  const whole = all.length > 0;
  const flags: FlagName[] = whole ? [...command.flags, "help", "version"] : [...command.flags, "help"];
  const sections = [
    `Usage: flipsolve ${whole ? "[COMMAND]" : command.name} ${command.usage}`,
    whole
      ? "The fewest presses for any Flip Game or Lights Out puzzle, or a proof that\nthere are none. With no command, it solves FILE or standard input."
      : `${command.about[0].toUpperCase()}${command.about.slice(1)}.`,
    whole &&
      table(
        "Commands (each has its own --help):",
        all.map(({ name, about }) => [name, about]),
      ),
    table(
      whole ? `Flags of ${command.name}:` : "Flags:",
      flags.map((name) => [`--${name} ${FLAGS[name].value ?? ""}`, FLAGS[name].about]),
    ),
    flags.includes("rule") && table("Rules, and what a press reaches:", Object.entries(RULES)),
    ["Examples:", ...command.examples].join("\n  "),
    whole && "Exit status: 0 solved, 1 some board has no solution, 2 bad input or usage.",
  ];
  return sections.filter(Boolean).join("\n\n");
}

function table(heading: string, rows: [string, string][]): string {
  const indent = Math.max(...rows.map(([term]) => term.length)) + 4;
  const fitting = new RegExp(`\\S.{0,${WIDTH - indent - 1}}(?= |$)`, "g");
  const lines = rows.map(
    ([term, about]) => `  ${term}`.padEnd(indent) + about.match(fitting)?.join("\n".padEnd(indent + 1)),
  );
  return [heading, ...lines].join("\n");
}
