import { UnitSearch } from "../../../src/solver/search/unit-search.ts";
import { Account, Ledger } from "../../../src/workers/ledger.ts";
import { randomFrom, search, times } from "./codes.ts";

/**
 * Searches as the pool does, but on this thread, with units of any width, and with workers and whole searches that
 * die now and then. Gives the result, the number of units, and every lower bound on the way.
 */
export function searchInUnits(code, starts, seed, slice = [0, 1]) {
  const random = randomFrom(seed);
  const first = search(code, starts, { timeLimit: 0, slice });
  const opened = [];
  function newWorker() {
    opened.push(new UnitSearch(code, starts, slice, opened.length));
    return { search: opened.at(-1), account: new Account() };
  }
  const count = 1 + (seed % 3);
  let [ledger, workers, units] = [new Ledger(code.ring, { slice }, first), times(count, newWorker), 0];
  const bounds = new Set();
  try {
    while (!ledger.isComplete) {
      const index = Math.floor(random() * count);
      const worker = workers[index];
      const luck = opened.length < 8 ? random() : 1;
      if (luck < 0.01) {
        [ledger, workers] = [new Ledger(code.ring, { slice }, first, ledger.state), times(count, newWorker)];
      } else if (luck < 0.03) {
        ledger.release(worker.account);
        workers[index] = newWorker();
      } else if (worker.report) {
        // Reports come late, so that units end out of order.
        const { wanted, end } = worker.report;
        const width = Math.ceil(end * 2 ** (-2 - 6 * random()));
        ledger.record(worker.account, { ...worker.report, wanted: wanted && Math.max(1, width) });
        bounds.add(ledger.best.lowerBound);
        worker.report = undefined;
      } else {
        const turn = ledger.turnFor(worker.account);
        if (turn?.unit) units++;
        worker.report = turn && worker.search.run(turn, random() < 0.2 ? 0 : Infinity);
      }
    }
  } finally {
    for (const each of opened.reverse()) each.close();
  }
  return { result: ledger.best, units, bounds: [...bounds] };
}
