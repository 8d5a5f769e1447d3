// How the search shares out its time. None of these changes a proven answer, a slice or a checkpoint.

/** On a huge board one step is long, so none is begun that looks set to pass the time limit by more than this. */
export const OVERRUN_MS = 20;

/** A turn of a task with a full share. It is also every method's head start, enough to prove a few presses. */
export const TURN_NS = 1e5;
/** A method that will finish within this is over before any other could help. */
export const SHORT_NS = 3e5;
/** One that needs more than this, about twelve days, will outlast the user. */
export const HOPELESS_NS = 1e15;
/** A method that gives good answers early has a full share until it has had this much of the time that a proof needs. */
export const ANYTIME_SHARE = 1 / 24;
/** Unless it was the last to improve the incumbent or the bound, such a method has only this share. */
export const RUNNER_UP_SHARE = 1 / 3;
/** A proof that needs more than this will miss the default time limit, so on a sparse puzzle a better answer comes first. */
export const FAR_NS = 1e9;
/** The method that last found one then leads, for at most this much of the time that the proof needs. */
export const FINDER_SHARE = 1 / 8;
/** It drops back once it has run this many times as long as it had when it found that answer, and soon after, all is as usual. */
export const PATIENCE = 2;
/** Meanwhile the others have this share, which is enough to take the lead. */
export const BYSTANDER_SHARE = 1 / 8;
/** The share of a method that looks set to lose: just enough to correct a wrong forecast. */
export const MIN_SHARE = 1 / 32;
/** Tables take a sparse puzzle's components apart too, so splitting goes first only where it is this much quicker. */
export const SPARSE_HANDICAP = 8;

/** A worker's unit: long enough that its message costs little, and short enough that none waits long for the last. */
export const UNIT_NS = 4e7;
/** A unit is at most this many times as wide as the forecast asks, in case those before it were empty by chance. */
export const MAX_STRETCH = 10;
/** Where pruning is uneven, a unit that takes this many times as long as it should is given back, to be cut finer. */
export const MAX_OVERRUN = 25;
