import { clock } from "../base/clock.ts";
import { FlipError } from "../base/errors.ts";

/** The time limit of a search whose failure is `NOT_FOUND`. */
export class Timer {
  readonly #limit: number;
  readonly #deadline: number;
  readonly #failure: string;

  constructor(limit: number, failure: string) {
    this.#limit = limit;
    this.#deadline = clock.now() + limit;
    this.#failure = failure;
  }

  left(): number {
    return Math.max(0, this.#deadline - clock.now());
  }

  check(): void {
    if (this.left() === 0) throw this.refusal();
  }

  refusal(): FlipError {
    return new FlipError("NOT_FOUND", `${this.#failure} within the time limit of ${this.#limit} ms`);
  }
}
