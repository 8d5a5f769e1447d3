// A small puzzle with more colours and few quiet patterns. The Howell form is the echelon form that works modulo
// any number: reducing a board by it gives one solution, which is then compared with each other one.
// Cost: one elimination, then at most `cells` row additions, and one count for each quiet pattern, a board.
// See the manual of PARI/GP on `matimagemod`.

import { finish } from "../../../base/work.ts";
import { withArena } from "../../../wasm/arena.ts";
import { copyRows } from "../../search/generators.ts";
import { HowellForm, howellCapacity } from "../../search/modular/howell.ts";
import { tabulateSums } from "../../search/modular/pattern-table.ts";
import { VectorSpace } from "../../search/vectors.ts";
import type { LookupTable, Matrix, System } from "../../system.ts";
import { padded, smallSolver } from "./modular-lookup-kernels.ts";

/** Row b of `effects` is what a press of button b adds; a button whose row is zero stays unpressed. */
export function modularLookupTable(system: System, effects: Matrix, colors: number): LookupTable {
  const { rows: buttons, columns: cells, entries } = effects;
  const given = Array.from({ length: buttons }, (_, button) => {
    const row = new Uint8Array(padded(cells) + buttons);
    row.set(entries.subarray(button * cells, (button + 1) * cells));
    row[padded(cells) + button] = colors - 1;
    return row;
  });
  const orders = Array.from({ length: system.nullity }, (_, index) => system.order(index));

  return withArena((arena) => {
    const space = new VectorSpace(arena, padded(cells) + padded(buttons), colors);
    const copies = finish(copyRows(space, given, howellCapacity(buttons, colors)));
    const { rows, pivots } = finish(new HowellForm(space, copies).reduce(cells));
    const presses = new VectorSpace(arena, buttons, colors);
    const patterns = tabulateSums(
      presses,
      orders.map((_, index) => presses.put(system.pattern(index))),
      orders,
    );
    const rowBytes = rows.length * space.bytes;
    const table = new Uint8Array(rowBytes + patterns.tableBytes + rows.length);
    table.set(arena.takeBytes(copies[0] ?? 0, rowBytes));
    table.set(arena.takeBytes(patterns.table, patterns.tableBytes), rowBytes);
    table.set(pivots, rowBytes + patterns.tableBytes);
    return { shortest: smallSolver(table, rows.length, patterns.groups, [cells, buttons], colors) };
  });
}
