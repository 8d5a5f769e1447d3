import { Board, type BoardLike } from "../../index.ts";
import type { Setup, Switch } from "./setup.ts";
import { hasSwitches, switchOf } from "./switches.ts";

export interface Preset {
  name: string;
  /** What the list of further puzzles says of it. One with nothing has a button on the first screen. */
  about: string;
  /** What this kind of puzzle is called in Chinese. */
  alias?: string;
  setup: Setup;
}

function preset(name: string, about: string, board: BoardLike, rest: Partial<Setup> = {}): Preset {
  const start = Board.from(board, { colors: rest.colors });
  return { name, about, setup: { start, rule: "cross", wrap: false, colors: 2, goal: "off", ...rest } };
}

const HEART = Board.from("0110110/1111111/1111111/1111111/0111110/0011100/0001000");
const LAYERS = [
  "0101110/1110110/0100000/0001000/0000000/0100010/0000111",
  "0000110/0100111/0001010/0011100/0101000/1110000/0100010",
  "0000000/0000010/0000000/0001000/0000000/0100000/0000000",
].map((layer) => Board.from(layer).toArray());

const switchesOf = (...rows: string[]): Switch[] => rows.map((row) => switchOf(row.split(" ").map(Number)));
const SWITCHES = switchesOf("1 1 0 0 0", "1 1 1 0 0", "0 0 1 1 0", "0 0 0 1 1", "1 0 0 0 1");
const SLIDERS = switchesOf("1 0 -1 0", "1 1 0 0", "0 -1 1 1", "0 1 0 1");

/** The first is what the page opens with. */
export const PRESETS: readonly Preset[] = [
  preset("Lights Out", "", "01010/11011/01110/11011/01010"),
  preset("Flip Game", "", "bwwb/bbwb/bwwb/bwww", { goal: "uniform" }),
  preset("Switches and dials", "", [[0, 2, 2, 0, 3]], {
    rule: { switches: SWITCHES, twoWay: false, names: [..."NESW"] },
    colors: 4,
    goal: "uniform",
  }),
  {
    ...preset("Reach a pattern", "Draw a heart", Board.filled([7, 7], 0), { goal: HEART }),
    alias: "黑白迭代",
  },
  { ...preset("3D 7×7×3", "Three layers", LAYERS), alias: "黑白无双" },
  preset("Sliders", "Stops at the ends", [[0, 4, 4, 1]], {
    rule: { switches: SLIDERS, twoWay: true, stops: true, names: [..."12345"] },
    colors: 5,
    goal: Board.filled([1, 4], 2),
  }),
  preset("Three colours", "0, 1, 2 and round again", "12021/20102/01210/20102/12021", { colors: 3 }),
  preset("Eight neighbours", "Flips 3×3", "1001/0110/0110/1000", { rule: "king", goal: "uniform" }),
  preset("Diagonal", "Flips an X", "0011/0000/1000/1001", { rule: "diagonal", goal: "uniform" }),
  preset("Hexagons", "Six neighbours", "__101/_0110/11011/0110_/101__", { rule: "hex" }),
  preset("Cube", "Six faces, unfolded", Board.filled([6, 3, 3], 1), { rule: "cube" }),
  preset("A million lights", "1,000×1,000", Board.filled([1000, 1000], 1)),
  preset("Hard to prove", "Searches until you stop it", Board.filled([79, 79], 1)),
];

/** The settings that a grid from outside takes on. Those of dials mean nothing to it. */
export const settingsForGrid = (setup: Setup): Setup => (hasSwitches(setup) ? PRESETS[0].setup : setup);

/** Whether `setup` is the preset's kind of puzzle, whatever its lights. */
export function isKindOf({ setup: model }: Preset, setup: Setup): boolean {
  if (hasSwitches(model)) return hasSwitches(setup) && !setup.rule.stops === !model.rule.stops;
  const kind = ({ start, rule, wrap, colors, goal, onlyLit }: Setup): string =>
    JSON.stringify([start.shape, rule, wrap, colors, !onlyLit, typeof goal === "string" && goal]);
  return kind(model) === kind(setup);
}
