import { buttonCountOf, sizeOf } from "../../display/sizes.ts";
import { quote, shapeName } from "../../display/words.ts";
import { Board } from "../../index.ts";
import { type FlagName, type Flags, PUZZLE_FLAGS, TEXT_FLAGS } from "../flags.ts";
import { GOALS } from "../input/goal.ts";
import { MAX_CELLS_IN_JSON } from "../output/result.ts";
import { flush, print } from "../output/streams.ts";
import { Refusal } from "../refusal.ts";
import { type Design, describe, designOf, holesIn } from "../setup.ts";
import { type Command, Exit } from "./command.ts";

/** These print more than a line, or name the cells of one size. */
const FOR_ONE_SIZE: readonly FlagName[] = [
  "quiet-patterns",
  "chase-table",
  "census",
  "buttons",
  "edges",
  "locked",
];

export const info: Command = {
  name: "info",
  usage: "[JOB] [flags]",
  about: "describe a puzzle: its nullity, and the share of boards that can be solved",
  flags: [
    "size",
    ...PUZZLE_FLAGS,
    ...TEXT_FLAGS,
    "on",
    "symbols",
    "goal",
    "quiet-patterns",
    "chase-table",
    "census",
    "json",
  ],
  operands: 1,
  examples: [
    "flipsolve info --size 5x5 --quiet-patterns --chase-table",
    "flipsolve info --size 4x4 --goal uniform --census",
    "flipsolve info job.json",
    "flipsolve info --size 1..100 --wrap",
  ],
  run,
};

function run(flags: Flags, [path]: readonly string[]): number {
  if (flags.size?.lastSide !== undefined) {
    if (path !== undefined) throw new Refusal("a job has one size, but --size is a range");
    return listSquares(flags, flags.size.shape[0], flags.size.lastSide);
  }
  const described = designOf(flags, path, "info");
  const { puzzle, goal, board } = described;
  const { shape } = puzzle;
  const { colors = 2 } = described.look;
  const holes = new Set(board && holesIn(board));
  if (goal instanceof Board && holesIn(goal).some((cell) => !holes.has(cell))) {
    throw new Refusal("the goal has holes, but info counts boards only for a whole goal");
  }
  if (flags["chase-table"] && goal === "uniform")
    throw new Refusal("a chase needs one target, but --goal uniform has one for each colour");
  const { nullity } = puzzle;
  const solvableShare = shareOf(described, goal === "uniform");
  const chaseTable = flags["chase-table"] && puzzle.chaseTable();
  const census = flags.census && puzzle.census({ goal });
  // A blank board first, so that patterns which are past the limit on cells are refused before any output.
  const patterns = flags["quiet-patterns"] && Board.filled(shape, 0) && puzzle.quietPatterns();

  if (flags.json) {
    if (patterns && nullity * sizeOf(shape) > MAX_CELLS_IN_JSON) {
      throw new Refusal(
        "these quiet patterns are too large for --json; without it they are printed one by one",
      );
    }
    const quietPatterns = patterns && [...patterns];
    print(JSON.stringify({ shape, colors, nullity, solvableShare, quietPatterns, chaseTable, census }));
    return Exit.solved;
  }
  print(`Size: ${shapeName(shape)}\nNullity: ${nullity}`);
  print(`Solvable boards: ${solvableShare}${solvableShare.endsWith("^0") ? " (all)" : ""}`);
  let number = 0;
  for (const pattern of patterns || []) print(`\nQuiet pattern ${++number}\n${pattern}`);
  if (chaseTable) {
    const row = (board: Board): string => board.toString().split("\n").slice(1).join(" ");
    print("\nChase table (last row -> presses in row 1; lines add up):");
    for (const { residual, firstRow } of chaseTable) print(`${row(residual)} -> ${row(firstRow)}`);
    if (chaseTable.length === 0) print("None: a board can be solved only if one chase clears it.");
  }
  if (census) {
    print("\nPresses  Boards");
    for (const [presses, boards] of census.entries()) print(`${`${presses}`.padStart(7)}  ${boards}`);
  }
  return Exit.solved;
}

/** One line for each square, printed as soon as it is known. */
function listSquares(flags: Flags, firstSide: number, lastSide: number): number {
  const { colors = 2, goal = "off" } = flags;
  const misfit = FOR_ONE_SIZE.find((name) => flags[name]);
  if (misfit) throw new Refusal(`--${misfit} needs one size, but --size is a range`);
  if (!GOALS.includes(goal))
    throw new Refusal(`--goal is ${quote(goal)}, but a range of sizes expects off, on or uniform`);
  // A range that ends past a limit is refused at once.
  describe(flags, [lastSide, lastSide]);
  if (goal === "uniform") Board.filled([lastSide, lastSide], 0);
  for (let side = firstSide; side <= lastSide; side++) {
    const described = describe(flags, [side, side]);
    const { shape, nullity } = described.puzzle;
    const solvableShare = shareOf(described, goal === "uniform");
    print(
      flags.json
        ? JSON.stringify({ shape, colors, nullity, solvableShare })
        : `${shapeName(shape)}: nullity ${nullity}, solvable ${solvableShare}`,
    );
    flush();
  }
  return Exit.solved;
}

/** The share of boards that reach a target: colours^buttons ways to press, over the quiet patterns, over colours^cells. */
function shareOf({ puzzle, puzzleOptions, board }: Design, uniform: boolean): string {
  const { colors = 2, rule, locked = [] } = puzzleOptions;
  const cells = sizeOf(puzzle.shape) - (board ? holesIn(board).length : 0);
  const ownButtons = buttonCountOf(rule, puzzle.shape);
  const locks = locked.filter((button) => ownButtons !== undefined || board?.get(button) !== null);
  const buttons = (ownButtons ?? cells) - new Set(locks.map(String)).size;
  if (colors === 2 && !uniform) return `1/2^${puzzle.nullity + cells - buttons}`;
  const filled = (value: number): Board => Board.filled(puzzle.shape, value);
  const base = BigInt(colors);
  let oneIn = colors === 2 ? 2n ** BigInt(puzzle.nullity) : puzzle.countSolutions(filled(0));
  oneIn = buttons < cells ? oneIn * base ** BigInt(cells - buttons) : oneIn / base ** BigInt(buttons - cells);
  if (uniform) {
    // If c is the least colour from 1 that all off can reach, then targets that differ by c have the same boards.
    let classes = 1;
    while (
      classes < colors &&
      (colors % classes !== 0 || !puzzle.solve(filled(classes), { timeLimit: 0 }).solvable)
    )
      classes++;
    oneIn /= BigInt(classes);
  }
  // A number of n bits is from 2^(n - 1) to 2^n, which leaves one power of the base to try.
  const power = Math.ceil((oneIn.toString(2).length - 1) / Math.log2(colors));
  return base ** BigInt(power) === oneIn ? `1/${colors}^${power}` : `1/${oneIn}`;
}
