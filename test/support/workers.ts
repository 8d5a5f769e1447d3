import { Worker } from "node:worker_threads";
import { onTestFinished, vi } from "vitest";
import { clock } from "../../src/base/clock.ts";

/** Ends this thread's first look after one step, so that on any machine the rest is left to workers. */
export function hurry() {
  let now = 0;
  vi.spyOn(clock, "now").mockImplementation(() => (now += 1000));
}

/** A set that gains each worker that the running test gives work, once that worker has replied. */
export function watchWorkers() {
  const heard = new Set();
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (...values) {
    this.prependOnceListener("message", () => heard.add(this));
    return postMessage.apply(this, values);
  };
  onTestFinished(() => {
    Worker.prototype.postMessage = postMessage;
  });
  return heard;
}
