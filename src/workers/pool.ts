// The one pool of workers, which all calls share. A worker does one short request at a time: a call's first look, or
// a turn of a long search. It keeps one such search between turns, which is its seat.

import { FlipError } from "../base/errors.ts";
import type { Layout } from "../board/layout.ts";
import type { Answer } from "../solver/solver.ts";
import { kernelModule } from "../wasm/module.ts";
import { Account, type Ledger } from "./ledger.ts";
import type { Assignment, Reply, Request } from "./messages.ts";
import { PreparedPuzzles } from "./prepared.ts";
import {
  backgroundTimer,
  coreCount,
  loadWorkerSource,
  startThread,
  type Thread,
  threadCapacity,
  workerFailure,
} from "./thread.ts";
import { TURN_MS } from "./turns.ts";

/** A worker that has had nothing to do for this long is ended. */
const IDLE_MS = 5000;
/** So is one that is still at work this long after its call has ended, since a first solution cannot pause. */
const GRACE_MS = 500;
/** A call gives up when this many of its workers have died with no unit finished in between. */
const MAX_DEATHS = 3;
/** How long a search keeps its last seat while others wait. It doubles each time, since a new seat starts afresh. */
const FIRST_LEASE_MS = 250;
/** A search that has never had a seat waits no longer than this for the one before it. */
const MAX_FIRST_WAIT_MS = 2000;

interface Client {
  readonly layout: Layout;
  readonly assignment: Assignment;
  /** The host has no room for any worker. */
  onNoRoom(): void;
  onFailure(error: unknown): void;
}

export interface Look extends Client {
  readonly timeLimit: number;
  onAnswer(answer: Answer): void;
}

export interface SharedSearch extends Client {
  readonly ledger: Ledger;
  /** As `Date.now` tells it. */
  readonly deadline: number;
  /** The ledger has a new report. */
  onReport(): void;
}

interface Seat {
  readonly search: SharedSearch;
  readonly account: Account;
  readonly since: number;
  isOpened: boolean;
}

interface Member {
  readonly thread: Thread;
  prepared: PreparedPuzzles;
  hasKernels: boolean;
  /** Whose request it is at work on. */
  busyFor?: Look | SharedSearch;
  seat?: Seat;
  lastTurnAt: number;
  cancelTimer?: () => void;
}

interface Standing {
  deaths: number;
  seats: number;
  /** How many seats it has had in all, and how often it has lost its last one. */
  seatings: number;
  evictions: number;
}

const members = new Set<Member>();
/** Every call that has not ended. */
const clients = new Map<Client, Standing>();
/** Both in the order of waiting. */
const looks = new Set<Look>();
const searches = new Set<SharedSearch>();
let isGrowing = false;

const standingOf = (client: Client): Standing => clients.get(client) as Standing;

/** Queues `client`, and returns the function that ends it. */
export function submit(client: Look | SharedSearch): () => void {
  clients.set(client, { deaths: 0, seats: 0, seatings: 0, evictions: 0 });
  if ("ledger" in client) searches.add(client);
  else looks.add(client);
  dispatch();
  return () => {
    if (withdraw(client)) dispatch();
  };
}

function withdraw(client: Client): boolean {
  if (!clients.has(client)) return false;
  for (const member of members) {
    if (member.seat?.search === client) unseat(member);
    if (member.busyFor === client) retireAfter(member, GRACE_MS);
  }
  looks.delete(client as Look);
  searches.delete(client as SharedSearch);
  return clients.delete(client);
}

function fail(client: Client, error: unknown): void {
  if (withdraw(client)) client.onFailure(error);
}

function dispatch(): void {
  const idle = [...members].filter((member) => !member.busyFor);
  // Work goes first to a worker that has no search to pause, and of those to one that has its puzzle prepared.
  const [next] = looks.size > 0 ? looks : searches;
  const rank = ({ seat, prepared }: Member): number => (seat ? 2 : next && prepared.has(next.layout) ? 0 : 1);
  for (const member of idle.sort((a, b) => rank(a) - rank(b))) {
    if (!giveWork(member) && !member.seat && !member.cancelTimer) retireAfter(member, IDLE_MS);
  }
  for (const { thread } of members) thread.keepAlive(clients.size > 0);
  if (!isGrowing && (looks.size > 0 || neediest())) grow();
}

function giveWork(member: Member): boolean {
  const [look] = looks;
  // Looks come first, but take no more than about half of a seated worker's time.
  const isTurnDue = !look || (member.seat && Date.now() - member.lastTurnAt > TURN_MS);
  if (isTurnDue && giveTurn(member)) return true;
  if (!look) return false;
  looks.delete(look);
  const { assignment, layout, timeLimit } = look;
  const keepsSearch = member.seat?.isOpened ?? false;
  post(member, look, { assignment, puzzles: member.prepared.use(layout), timeLimit, keepsSearch });
  return true;
}

function giveTurn(member: Member): boolean {
  const waiting = neediest();
  if (waiting && waiting !== member.seat?.search && mustYield(member, waiting)) seat(member, waiting);
  if (!member.seat) return false;
  const { search, account, isOpened } = member.seat;
  const { ledger, deadline, assignment, layout } = search;
  const turn = Date.now() < deadline && ledger.turnFor(account);
  if (!turn) return false;
  member.seat.isOpened = true;
  const opens = isOpened
    ? undefined
    : { assignment, puzzles: member.prepared.use(layout), seed: ledger.nextSeed() };
  post(member, search, { opens, turn, deadline });
  return true;
}

/** Of the searches that could use another worker, the first with the fewest. */
function neediest(): SharedSearch | undefined {
  let found: SharedSearch | undefined;
  for (const search of searches) {
    const { seats } = standingOf(search);
    if (seats >= search.ledger.workers || (found && seats >= standingOf(found).seats)) continue;
    if (Date.now() < search.deadline && search.ledger.hasFreeUnits()) found = search;
  }
  return found;
}

function mustYield({ seat }: Member, waiting: SharedSearch): boolean {
  if (!seat || (seat.account.wanted > 0 && !seat.search.ledger.hasFreeUnits())) return true;
  if (hasRoom() || [...members].some((member) => !member.seat && !member.busyFor)) return false;
  const [holder, rival] = [standingOf(seat.search), standingOf(waiting)];
  if (holder.seats > rival.seats + 1) return true;
  if (rival.seats > 0 || [...searches].some((search) => standingOf(search).seats > 1)) return false;
  const leaseMs = FIRST_LEASE_MS * 2 ** holder.evictions;
  return Date.now() - seat.since >= (rival.seatings > 0 ? leaseMs : Math.min(leaseMs, MAX_FIRST_WAIT_MS));
}

function seat(member: Member, search: SharedSearch): void {
  const left = member.seat?.search;
  unseat(member);
  if (left && standingOf(left).seats === 0) {
    standingOf(left).evictions++;
    searches.delete(left);
    searches.add(left);
  }
  standingOf(search).seats++;
  standingOf(search).seatings++;
  member.seat = { search, account: new Account(), since: Date.now(), isOpened: false };
}

function unseat(member: Member): void {
  if (!member.seat) return;
  const { search, account } = member.seat;
  search.ledger.release(account);
  standingOf(search).seats--;
  member.seat = undefined;
}

function post(member: Member, client: Look | SharedSearch, request: Request): void {
  cancelRetirement(member);
  try {
    member.thread.post(member.hasKernels ? request : { ...request, module: kernelModule() });
    member.hasKernels = true;
    member.busyFor = client;
  } catch (error) {
    retire(member);
    fail(client, error);
  }
}

function onReply(member: Member, reply: Reply): void {
  const client = member.busyFor;
  if (!client) return;
  member.busyFor = undefined;
  cancelRetirement(member);
  if ("failure" in reply) {
    // It may have failed before it had taken in the puzzle.
    member.prepared = new PreparedPuzzles();
    if (!reply.code) retire(member);
    fail(
      client,
      reply.code ? new FlipError(reply.code, reply.failure) : workerFailure(`failed (${reply.failure})`),
    );
  } else if ("answer" in reply) {
    if (withdraw(client)) (client as Look).onAnswer(reply.answer);
  } else if (member.seat?.search === client) {
    const { search, account } = member.seat;
    if (account.unit && reply.report.wanted > 0) standingOf(search).deaths = 0;
    member.lastTurnAt = Date.now();
    search.ledger.record(account, reply.report);
    search.onReport();
  }
  dispatch();
}

/** The work of a worker that dies goes to another. */
function onDeath(member: Member, error: Error): void {
  const client = member.busyFor;
  retire(member);
  if (client && clients.has(client)) {
    if (++standingOf(client).deaths >= MAX_DEATHS) fail(client, error);
    else if ("timeLimit" in client) looks.add(client);
  }
  dispatch();
}

function retire(member: Member): void {
  cancelRetirement(member);
  unseat(member);
  members.delete(member);
  member.thread.stop();
}

function retireAfter(member: Member, milliseconds: number): void {
  cancelRetirement(member);
  member.cancelTimer = backgroundTimer(() => {
    retire(member);
    dispatch();
  }, milliseconds);
}

function cancelRetirement(member: Member): void {
  member.cancelTimer?.();
  member.cancelTimer = undefined;
}

function hasRoom(): boolean {
  const most = [...searches].reduce((most, { ledger }) => Math.max(most, ledger.workers), coreCount());
  return members.size < most && threadCapacity() > 0;
}

/** Starts one worker a turn of the event loop: that takes milliseconds, and an abort must get in between. */
function grow(): void {
  if (!hasRoom()) {
    if (members.size === 0) for (const client of [...clients.keys()]) if (withdraw(client)) client.onNoRoom();
    return;
  }
  isGrowing = true;
  loadWorkerSource()
    .then((source) => {
      if (looks.size === 0 && !neediest()) return;
      const thread = startThread(
        source,
        (reply) => onReply(member, reply),
        (error) => onDeath(member, error),
      );
      const member: Member = { thread, prepared: new PreparedPuzzles(), hasKernels: false, lastTurnAt: 0 };
      members.add(member);
      dispatch();
    })
    .catch((error) => {
      // Calls that have a worker can do without another.
      const served = new Set([...members].flatMap(({ busyFor, seat }) => [busyFor, seat?.search]));
      for (const search of searches) if (served.has(search)) search.ledger.workers = standingOf(search).seats;
      for (const client of [...looks, ...searches]) if (!served.has(client)) fail(client, error);
    })
    .finally(() => {
      setTimeout(() => {
        isGrowing = false;
        dispatch();
      });
    });
}
