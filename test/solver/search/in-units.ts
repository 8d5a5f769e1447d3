import { UnitSearch } from "../../../src/solver/search/unit-search.ts";
import { UnitQueue, WorkerState } from "../../../src/workers/queue.ts";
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
    return { search: opened.at(-1), state: new WorkerState() };
  }
  const count = 1 + (seed % 3);
  let [queue, workers, units] = [new UnitQueue(code.ring, { slice }, first), times(count, newWorker), 0];
  const bounds = new Set();
  try {
    while (!queue.isOver) {
      const index = Math.floor(random() * count);
      const worker = workers[index];
      const luck = opened.length < 8 ? random() : 1;
      if (luck < 0.01) {
        [queue, workers] = [new UnitQueue(code.ring, { slice }, first, queue.state), times(count, newWorker)];
      } else if (luck < 0.03) {
        queue.release(worker.state);
        workers[index] = newWorker();
      } else if (worker.report) {
        // Reports come late, so that units end out of order.
        const { wanted, end } = worker.report;
        const width = Math.ceil(end * 2 ** (-2 - 6 * random()));
        queue.record(worker.state, { ...worker.report, wanted: wanted && Math.max(1, width) });
        bounds.add(queue.best.lowerBound);
        worker.report = undefined;
      } else {
        const turn = queue.turnFor(worker.state);
        if (turn?.unit) units++;
        worker.report = turn && worker.search.run(turn, random() < 0.2 ? 0 : Infinity);
      }
    }
  } finally {
    for (const each of opened.reverse()) each.close();
  }
  return { result: queue.best, units, bounds: [...bounds] };
}
