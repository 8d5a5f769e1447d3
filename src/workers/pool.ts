// The one pool of workers, which all calls share. A worker does one short request at a time: a whole solve with a short
// time limit, or a turn of a long search. Between turns it keeps that search open, on a lease.

import { FlipError } from "../base/errors.ts";
import type { Layout } from "../board/layout.ts";
import type { Answer } from "../solver/solver.ts";
import { kernelModule } from "../wasm/module.ts";
import { type Assignment, adoptArrays, type Reply, type Request, TURN_MS } from "./messages.ts";
import { keyOf, type PreparedPuzzles, usePuzzle } from "./prepared.ts";
import { type UnitQueue, WorkerState } from "./queue.ts";
import {
  backgroundTimer,
  coreCount,
  loadWorkerSource,
  startThread,
  type Thread,
  threadCapacity,
  workerFailure,
} from "./thread.ts";

/** A worker that has had nothing to do for this long is ended. */
const IDLE_MS = 5000;
/** So is one that is still at work this long after its call has ended, since a first solution cannot pause. */
const GRACE_MS = 500;
/** A call gives up when this many of its workers have died with no unit finished in between. */
const MAX_DEATHS = 3;
/** How long a search keeps its last worker while others wait. It doubles each time, since a new worker starts afresh. */
const FIRST_LEASE_MS = 250;
/** A search that has never had a worker waits no longer than this for the one before it. */
const MAX_FIRST_WAIT_MS = 2000;
/** Workers stop this long before the time is up, so that their last reports are in time. */
const LAST_REPORT_MS = 5;
/** The longest delay that a timer takes. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

interface SolveOrder {
  readonly layout: Layout;
  readonly assignment: Assignment;
  readonly signal: AbortSignal | undefined;
}

interface SearchOrder extends SolveOrder {
  readonly queue: UnitQueue;
  /** As `Date.now` tells it. */
  readonly deadline: number;
  onReport(): void;
}

interface Job extends SolveOrder {
  resolve(answer: Answer | undefined): void;
  reject(error: unknown): void;
  onAbort(): void;
  timer?: ReturnType<typeof setTimeout>;
  deaths: number;
  /** How many workers it has now, and how often it has lost its last one. */
  leases: number;
  evictions: number;
}

type Search = Job & SearchOrder;

interface Worker {
  readonly thread: Thread;
  readonly prepared: PreparedPuzzles;
  hasKernels: boolean;
  /** Whose request it is at work on. */
  busyFor?: Job;
  lease?: { readonly search: Search; readonly state: WorkerState; readonly since: number; isOpened: boolean };
  lastTurnAt: number;
  cancelTimer?: () => void;
}

const workers = new Set<Worker>();
/** Every job that has not ended, and in the order of waiting, the solves that have no worker and the searches. */
const jobs = new Set<Job>();
const solves = new Set<Job>();
const searches = new Set<Search>();
let isGrowing = false;

export const hasWorkers = (): boolean => workers.size > 0 || hasRoom();

/** Queues a solve or a search. It gives undefined if the host turns out to have no room for a worker. */
export function submit(order: SolveOrder | SearchOrder): Promise<Answer | undefined> {
  return new Promise((resolve, reject) => {
    function onAbort(): void {
      end(job)?.reject(order.signal?.reason);
      dispatch();
    }
    const job = { ...order, resolve, reject, onAbort, deaths: 0, leases: 0, evictions: 0 };
    job.signal?.addEventListener("abort", onAbort);
    jobs.add(job);
    if ("queue" in job) {
      searches.add(job);
      // Workers may be slow to start or busy with other calls, so it is this timer that keeps the limit.
      endAfter(job, job.deadline - Date.now());
    } else solves.add(job);
    dispatch();
  });
}

function endAfter(search: Search, milliseconds: number): void {
  function onTime(): void {
    if (milliseconds > LONGEST_TIMER_MS) endAfter(search, milliseconds - LONGEST_TIMER_MS);
    else end(search)?.resolve(search.queue.best);
    dispatch();
  }
  search.timer = setTimeout(onTime, Math.min(milliseconds, LONGEST_TIMER_MS));
}

/** Takes `job` out of the pool, and returns it to be settled, unless it has ended before. */
function end(job: Job): Job | undefined {
  if (!jobs.delete(job)) return undefined;
  solves.delete(job);
  searches.delete(job as Search);
  clearTimeout(job.timer);
  job.signal?.removeEventListener("abort", job.onAbort);
  for (const worker of workers) {
    if (worker.lease?.search === job) endLease(worker);
    if (worker.busyFor === job) retireAfter(worker, GRACE_MS);
  }
  return job;
}

function dispatch(): void {
  const idle = [...workers].filter((worker) => !worker.busyFor);
  // Work goes first to a worker that has no search to pause, and of those to one that has its puzzle prepared.
  const [next] = solves.size > 0 ? solves : searches;
  const rank = ({ lease, prepared }: Worker): number =>
    lease ? 2 : next && prepared.has(keyOf(next.layout)) ? 0 : 1;
  for (const worker of idle.sort((a, b) => rank(a) - rank(b))) {
    if (!giveWork(worker) && !worker.lease && !worker.cancelTimer) retireAfter(worker, IDLE_MS);
  }
  for (const { thread } of workers) thread[jobs.size > 0 ? "ref" : "unref"]?.();
  if (!isGrowing && (solves.size > 0 || neediest())) grow();
}

function giveWork(worker: Worker): boolean {
  const [job] = solves;
  // Solves come first, but take no more than about half of a leased worker's time.
  const isTurnDue = !job || (worker.lease && Date.now() - worker.lastTurnAt > TURN_MS);
  if (isTurnDue && giveTurn(worker)) return true;
  if (!job) return false;
  solves.delete(job);
  const keepsSearch = worker.lease?.isOpened ?? false;
  post(worker, job, {
    assignment: job.assignment,
    puzzles: usePuzzle(worker.prepared, job.layout),
    keepsSearch,
  });
  return true;
}

const hasTime = ({ deadline }: Search): boolean => Date.now() < deadline - LAST_REPORT_MS;

function giveTurn(worker: Worker): boolean {
  const waiting = neediest();
  if (waiting && waiting !== worker.lease?.search && mustYield(worker, waiting)) leaseTo(worker, waiting);
  if (!worker.lease) return false;
  const { search, state, isOpened } = worker.lease;
  const { queue, deadline, assignment, layout } = search;
  const turn = hasTime(search) && queue.turnFor(state);
  if (!turn) return false;
  worker.lease.isOpened = true;
  const opens = isOpened
    ? undefined
    : { assignment, puzzles: usePuzzle(worker.prepared, layout), seed: queue.nextSeed() };
  post(worker, search, { opens, turn, deadline: deadline - LAST_REPORT_MS });
  return true;
}

/** Of the searches that could use another worker, the first with the fewest. */
function neediest(): Search | undefined {
  let found: Search | undefined;
  for (const search of searches) {
    const { leases, queue } = search;
    if (leases < Math.min(queue.workers, found?.leases ?? Infinity) && hasTime(search) && queue.firstFree())
      found = search;
  }
  return found;
}

/** Whether a worker has to leave its search for `waiting`. */
function mustYield({ lease }: Worker, waiting: Search): boolean {
  if (!lease || (lease.state.wanted > 0 && !lease.search.queue.firstFree())) return true;
  if (hasRoom() || [...workers].some((worker) => !worker.lease && !worker.busyFor)) return false;
  if (lease.search.leases > waiting.leases + 1) return true;
  if (waiting.leases > 0 || [...searches].some(({ leases }) => leases > 1)) return false;
  const leaseMs = FIRST_LEASE_MS * 2 ** lease.search.evictions;
  return Date.now() - lease.since >= (waiting.evictions > 0 ? leaseMs : Math.min(leaseMs, MAX_FIRST_WAIT_MS));
}

function leaseTo(worker: Worker, search: Search): void {
  const left = worker.lease?.search;
  endLease(worker);
  if (left?.leases === 0) {
    left.evictions++;
    searches.delete(left);
    searches.add(left);
  }
  search.leases++;
  worker.lease = { search, state: new WorkerState(), since: Date.now(), isOpened: false };
}

function endLease(worker: Worker): void {
  if (!worker.lease) return;
  const { search, state } = worker.lease;
  search.queue.release(state);
  search.leases--;
  worker.lease = undefined;
}

function post(worker: Worker, job: Job, request: Request): void {
  retireAfter(worker, undefined);
  try {
    worker.thread.postMessage(worker.hasKernels ? request : { ...request, module: kernelModule() });
    worker.hasKernels = true;
    worker.busyFor = job;
  } catch (error) {
    retire(worker);
    end(job)?.reject(error);
  }
}

function onReply(worker: Worker, reply: Reply): void {
  const job = worker.busyFor;
  if (!job) return;
  worker.busyFor = undefined;
  retireAfter(worker, undefined);
  adoptArrays(reply);
  if ("failure" in reply) {
    const { code, failure } = reply;
    // It may have failed before it had taken in the puzzle.
    worker.prepared.clear();
    if (!code) retire(worker);
    end(job)?.reject(code ? new FlipError(code, failure) : workerFailure(`failed (${failure})`));
  } else if ("answer" in reply) end(job)?.resolve(reply.answer);
  else if (worker.lease?.search === job) {
    const { search, state } = worker.lease;
    if (state.unit && reply.report.wanted > 0) search.deaths = 0;
    worker.lastTurnAt = Date.now();
    search.queue.record(state, reply.report);
    try {
      if (search.queue.isOver) end(search)?.resolve(search.queue.best);
      else search.onReport();
    } catch (error) {
      end(search)?.reject(error);
    }
  }
  dispatch();
}

/** The work of a worker that dies goes to another. */
function onDeath(worker: Worker, error: Error): void {
  if (!workers.has(worker)) return;
  const job = worker.busyFor;
  retire(worker);
  if (job && ++job.deaths >= MAX_DEATHS) end(job)?.reject(error);
  else if (job && jobs.has(job) && !("queue" in job)) solves.add(job);
  dispatch();
}

/** Ends a worker wherever it is. What it may still send is ignored. */
function retire(worker: Worker): void {
  retireAfter(worker, undefined);
  endLease(worker);
  workers.delete(worker);
  worker.busyFor = undefined;
  worker.thread.terminate();
}

/** Replaces any earlier such plan. With no time, it only cancels that. */
function retireAfter(worker: Worker, milliseconds: number | undefined): void {
  function onTime(): void {
    retire(worker);
    dispatch();
  }
  worker.cancelTimer?.();
  worker.cancelTimer = milliseconds === undefined ? undefined : backgroundTimer(onTime, milliseconds);
}

function hasRoom(): boolean {
  const most = [...searches].reduce((most, { queue }) => Math.max(most, queue.workers), coreCount());
  return workers.size < most && threadCapacity() > 0;
}

/** Starts one worker a turn of the event loop: that takes milliseconds, and an abort must get in between. */
async function grow(): Promise<void> {
  if (!hasRoom()) {
    if (workers.size === 0) for (const job of jobs) end(job)?.resolve(undefined);
    return;
  }
  isGrowing = true;
  try {
    const source = await loadWorkerSource();
    if (solves.size === 0 && !neediest()) return;
    const thread = startThread(
      source,
      (reply) => onReply(worker, reply),
      (error) => onDeath(worker, error),
    );
    const worker: Worker = { thread, prepared: new Map(), hasKernels: false, lastTurnAt: 0 };
    workers.add(worker);
    dispatch();
  } catch (error) {
    // Searches that have a worker can do without another.
    for (const search of searches) search.queue.workers = search.leases;
    for (const job of [...solves, ...searches]) if (job.leases === 0) end(job)?.reject(error);
  } finally {
    setTimeout(() => {
      isGrowing = false;
      dispatch();
    });
  }
}
