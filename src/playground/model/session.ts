// All that the play tab knows, and every way in which it changes.
import { Board, type Cell, FlipError, type InOrderResult, type Lists, type Result } from "../../index.ts";
import { firstCell, mapped, resized, stepped } from "./boards.ts";
import { whyNot } from "./buttons.ts";
import { type Fit, type Game, isShortest, owed, press, startGame, withPlanOf, withResult } from "./game.ts";
import { handObstacle, handStage, topRowAfter } from "./hand.ts";
import type { Difficulty } from "./level.ts";
import type { GoalName, RuleName, Setup } from "./setup.ts";
import { clamped, ruleOn, withBoards, withColors, withRule, withShape } from "./setup.ts";
import { hasSwitches, withNames, withSizes, withSwitchCount } from "./switches.ts";

export type Help = "none" | "hint" | "solution" | "hand";
/** What a click on a cell does. */
export type Tool = "play" | "lights" | "holes";

export interface Session {
  game: Game;
  past: readonly Game[];
  future: readonly Game[];
  help: Help;
  /** Help marks cells to press, so it shows only while this is `play`. */
  tool: Tool;
  difficulty: Difficulty;
  /** The puzzle as it was when play last began. In Play, Undo goes back to its start and no further. */
  settled?: Setup;
  /** The setups whose drawn goal, and whose drawn or pasted rule, were put aside for named ones. */
  aside: { goal?: Setup; rule?: Setup };
  /** The puzzle whose search was stopped. It is searched again only when help is asked for anew. */
  stopped?: Setup;
  /** How many presses Step has been asked for, and is waiting on a search to make. */
  stepsOwed: number;
  /** Why the last action was refused, or what else it changed. */
  problem?: string;
  /** What there is to say about the last press. It stands in the status, where it does not move the board. */
  remark?: string;
}

export type Change = (session: Session) => Session;

const MAX_UNDO_STEPS = 500;
const TIME_LIMITS: Record<Help, number> = { none: 0, hand: 0, hint: 1000, solution: Infinity };

export function messageOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  const isTooLarge = error instanceof FlipError && error.code === "TOO_LARGE";
  const text = isTooLarge
    ? `This is too large to work out, so try fewer rows, columns or layers. In detail: ${message}`
    : message.charAt(0).toUpperCase() + message.slice(1);
  return /[.?!]$/.test(text) ? text : `${text}.`;
}

export const openSession = (game: Game): Session => ({
  game,
  past: [],
  future: [],
  help: "none",
  tool: "play",
  difficulty: "medium",
  aside: {},
  stepsOwed: 0,
});

/** Applies `change`. One that is refused leaves all as it was, with the reason. */
export function changed(session: Session, change: Change): Session {
  try {
    let next = change(session);
    if (next.help === "hand" && handObstacle(next.game.setup)) next = { ...next, help: "none" };
    if (hasSwitches(next.game.setup)) next = { ...next, tool: "play" };
    if (next.tool === "play" && session.tool !== "play") next = { ...next, settled: session.game.setup };
    return withStepsMade(next);
  } catch (error) {
    return { ...session, stepsOwed: 0, problem: messageOf(error) };
  }
}

/** Without what the last action left to do or to say. */
const afresh = (old: Session): Session => ({ ...old, stepsOwed: 0, problem: undefined, remark: undefined });

function movedTo(session: Session, game: Game, past: readonly Game[], future: readonly Game[]): Session {
  return { ...afresh(session), game, past, future };
}

function advanced(session: Session, game: Game): Session {
  return movedTo(session, game, [...session.past, session.game].slice(-MAX_UNDO_STEPS), []);
}

export function canUndo({ game, past, tool, settled }: Session): boolean {
  const before = past.at(-1);
  return before !== undefined && (tool !== "play" || before.setup === game.setup || game.setup !== settled);
}

export function undo(session: Session): Session {
  const { game, past, future } = session;
  if (!canUndo(session)) return session;
  return movedTo(session, withPlanOf(game, past[past.length - 1]), past.slice(0, -1), [game, ...future]);
}

export function redo(session: Session): Session {
  const { game, past, future } = session;
  if (future.length === 0) return session;
  return movedTo(session, withPlanOf(game, future[0]), [...past, game], future.slice(1));
}

export function restart(session: Session): Session {
  const { game, past } = session;
  if (game.moves === 0) return session;
  const first = past.findLast(({ setup, moves }) => setup === game.setup && moves === 0);
  return advanced(session, withPlanOf(game, { ...(first ?? startGame(game.setup)), par: game.par }));
}

/** Starts on another puzzle, with no help on show. */
export function open(game: Game): Change {
  return (session) => ({ ...advanced(session, game), help: "none", tool: "play" });
}

const asItStands = ({ setup, board }: Game): Setup => ({ ...setup, start: board });

/** Changes the puzzle. The board as it stands becomes the start. */
export function edit(change: (setup: Setup) => Setup): Change {
  return (session) => advanced(session, startGame(change(asItStands(session.game))));
}

/** Changes the size, colours or rule. A run of such changes starts from one setup, so going back loses nothing. */
export function refit(wanted: Fit): Change {
  return (session) => {
    const { setup: uncut, fit: before } = session.game.uncut ?? { setup: asItStands(session.game) };
    const fit = { ...before, ...wanted };
    let setup = withShape(uncut, fit.shape ?? uncut.start.shape);
    if (fit.sizes && hasSwitches(setup)) setup = withSizes(setup, fit.sizes);
    if (fit.names !== undefined && hasSwitches(setup)) setup = withNames(setup, fit.names, fit.colors);
    if (fit.colors) setup = withColors(setup, fit.colors);
    if (fit.rule) setup = withRule(setup, fit.rule);
    if (fit.switches && hasSwitches(setup)) setup = withSwitchCount(setup, fit.switches);
    return advanced(session, { ...startGame(setup), uncut: { setup: uncut, fit } });
  };
}

/** Presses a cell, or a switch, which a `direction` of -1 presses backwards. */
export function pressCell(cell: Cell, direction = 1): Change {
  return (session) => {
    const { game, help } = session;
    if (cell.length === game.board.shape.length && game.board.get(cell) === null) return session;
    const refusal = whyNot(game.setup, game.board, cell, direction);
    if (refusal) return { ...session, remark: messageOf(refusal) };
    const isGuided = help === "hand" && !game.won;
    const topRow = isGuided ? topRowAfter(game, cell) : undefined;
    const isSlip = isGuided && handStage(game).presses?.get(cell) === 0;
    const hintIsSpent = help === "hint" && direction * owed(game, cell) < 2;
    const next = advanced(session, { ...press(game, cell, direction), topRow });
    const remark = isSlip ? "That cell was not marked, so the marks now make up for it." : undefined;
    return { ...next, help: hintIsSpent ? "none" : help, settled: game.setup, remark };
  };
}

/** Presses one cell of a solution, as soon as one is known. */
export function step(session: Session): Session {
  const { game, stepsOwed } = session;
  const searched = game.plan ? game.searched : 0;
  return { ...session, game: { ...game, searched }, tool: "play", stepsOwed: stepsOwed + 1 };
}

function withStepsMade(session: Session): Session {
  const { game, help, stepsOwed } = session;
  if (stepsOwed === 0) return session;
  const marksAreShown = help === "hand" || (help !== "none" && game.plan);
  if (!marksAreShown && searchWanted(session) > 0) return session;
  const presses = game.won ? undefined : help === "hand" ? handStage(game).presses : game.plan?.presses;
  const cell = presses && firstCell(presses);
  if (!cell)
    return { ...session, stepsOwed: 0, help: help === "none" && game.unsolvable ? "solution" : help };
  const direction = Math.sign(owed(game, cell, presses));
  const next = pressCell(cell, direction)(session);
  return withStepsMade({
    ...next,
    game: { ...next.game, lastStep: { cell, direction } },
    stepsOwed: stepsOwed - 1,
  });
}

export function chooseTool(tool: Tool): Change {
  return (session) => ({ ...afresh(session), tool, help: tool === "play" ? session.help : "none" });
}

/** A drawn goal is the one that was put aside, or else blank, and comes with the tool that draws it. */
export function chooseGoal(name: GoalName | "drawn"): Change {
  return (session) => {
    const { start, goal } = session.game.setup;
    const aside = typeof goal === "string" ? session.aside : { ...session.aside, goal: session.game.setup };
    if (name !== "drawn") return edit((setup) => ({ ...setup, goal: name }))({ ...session, aside });
    const drawn = aside.goal ? resized(aside.goal.goal as Board, start.shape) : Board.filled(start.shape, 0);
    const next = edit((setup) => clamped({ ...setup, goal: drawn }))(session);
    return hasSwitches(next.game.setup) ? next : chooseTool("lights")(next);
  };
}

/** Sets a named rule, and puts a drawn or pasted one aside. */
export function chooseRule(rule: RuleName): Change {
  return (session) => {
    const { setup } = session.game;
    const aside = typeof setup.rule === "string" ? session.aside : { ...session.aside, rule: setup };
    return refit({ rule })({ ...session, aside });
  };
}

/** The drawn or pasted rule that is set, or that was put aside and still fits. */
export function ownRule({ game: { setup, uncut }, aside }: Session): Setup["rule"] | undefined {
  if (typeof setup.rule !== "string") return setup.rule;
  const rule = aside.rule && ruleOn(aside.rule, uncut?.fit.shape ?? (uncut?.setup ?? setup).start.shape);
  return typeof rule === "object" ? rule : undefined;
}

/** Takes up the rule that was put aside, or else `offsets`. */
export function chooseDrawnRule(offsets: Lists): Change {
  return (session) => refit({ rule: ownRule(session) ?? { offsets } })(session);
}

export const fillHoles: Change = edit((setup) =>
  withBoards(setup, (board) => mapped(board, (value) => value ?? 0)),
);

/** A click on a cell of the board or of a drawn goal. In play, a stray one on the goal does nothing. */
export function touch(place: "start" | "goal", cell: Cell): Change {
  return (session) => {
    if (session.tool === "play") return place === "start" ? pressCell(cell)(session) : session;
    return edit((setup) => {
      const board = setup[place] as Board;
      const isHole = board.get(cell) === null;
      const holed = session.tool === "holes" && board.with(cell, isHole ? 0 : null);
      return { ...setup, [place]: holed || stepped(board, cell, 1, setup.colors) };
    })(session);
  };
}

/** A drag that began by touching `from` makes `cells` like it. Undo takes back the touch and the drag as one. */
export function spread(place: "start" | "goal", from: Cell, cells: readonly Cell[]): Change {
  return (session) => {
    const { game, tool, past } = session;
    const before = game.setup[place];
    if (tool === "play" || typeof before === "string") return session;
    const value = before.get(from);
    const takesPaint = (old: number | null): boolean =>
      tool === "holes" ? (old === null) !== (value === null) : old !== null && old !== value;
    const painted = cells.reduce(
      (board, cell) => (takesPaint(board.get(cell)) ? board.with(cell, value) : board),
      before,
    );
    if (painted === before) return session;
    return movedTo(session, startGame({ ...game.setup, [place]: painted }), past, []);
  };
}

/** Asks for help, or puts it away if it is showing. Asking again takes up a search that was stopped. */
export function toggleHelp(help: Help): Change {
  return (session) => ({
    ...afresh(session),
    game: { ...session.game, searched: 0 },
    help: session.help === help ? "none" : help,
    tool: "play",
    stopped: undefined,
  });
}

/** The time limit of the search that the help on show, or Step, is waiting for, or 0. */
export function searchWanted({ game, help, stepsOwed, stopped }: Session): number {
  if (game.won || game.unsolvable || (game.plan && (isShortest(game.plan) || stopped === game.setup)))
    return 0;
  const limit = TIME_LIMITS[help === "none" && stepsOwed > 0 ? "hint" : help];
  return game.searched < limit ? limit : 0;
}

/** Takes in a result for `asked`, unless the player has moved on. `searched` is 0 while the search runs. */
export function found(asked: Game, result: Result | InOrderResult, searched: number): Change {
  return (session) => {
    const { game } = session;
    if (game.board !== asked.board || game.setup !== asked.setup) return session;
    return { ...session, game: { ...withResult(game, result), searched: Math.max(searched, game.searched) } };
  };
}

export function stopSearch(session: Session): Session {
  const { game, help } = session;
  return { ...session, stopped: game.setup, help: game.plan ? help : "none", stepsOwed: 0 };
}

export function report(problem: string | undefined): Change {
  return (session) => ({ ...session, problem });
}
