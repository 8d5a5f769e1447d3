import type { Shape } from "../../board/types.ts";
import { bitRing, type Vector } from "../../board/vector.ts";
import type { QuietSpace } from "../system.ts";
import type { Explorer, Headway } from "./explorer.ts";

/** The search with two colours. `shape` is that of a press pattern. */
export function bitExplorer(quiet: QuietSpace, _shape: Shape): Explorer {
  const basis: Vector[] = [];

  /** Every solution in Gray-code order, in one reused vector. */
  function* walk(start: Vector): Generator<Vector, void> {
    const presses = start.slice();
    yield presses;
    for (let step = 1; step < 2 ** quiet.nullity; step++) {
      let index = 0;
      while (step % 2 ** (index + 1) === 0) index++;
      basis[index] ??= quiet.pattern(index);
      bitRing.addMultiple(presses, basis[index], 1);
      yield presses;
    }
  }

  return {
    *search(_arena, start, best): Generator<Headway, void> {
      const stride = Math.ceil(2 ** 16 / (start.length + 1));
      let step = 0;
      for (const presses of walk(start)) {
        if (bitRing.weight(presses) <= best.count) best.offer(presses.slice());
        if (++step % stride === 0) yield { fraction: step / 2 ** quiet.nullity, lowerBound: 0 };
      }
    },
    *ties(start, count): Generator<Vector, void> {
      for (const presses of walk(start)) if (bitRing.weight(presses) === count) yield presses.slice();
    },
  };
}
