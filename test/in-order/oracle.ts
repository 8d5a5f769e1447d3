// Plain breadth-first search and replay over arrays, sharing nothing with src/ or assembly/.
// A puzzle is { start, sizes, steps, stops, twoWay, pressable, locked, isGoal }, with null at the holes of `start`.

/** The board after a press, or null if that press is not allowed as number `depth`. */
export function play({ sizes, steps, stops, twoWay, pressable, locked = [] }, board, button, back, depth) {
  if (locked.includes(button) || (back && !twoWay)) return null;
  const mustBeLit = pressable === "lit" || depth % 2 === 0;
  if (pressable !== "any" && board[button] > 0 !== mustBeLit) return null;
  const next = board.map((value, cell) =>
    value === null ? null : value + (back ? -1 : 1) * steps[button][cell],
  );
  if (stops) return next.every((value, cell) => value >= 0 && value < sizes[cell]) ? next : null;
  return next.map((value, cell) =>
    value === null ? null : ((value % sizes[cell]) + sizes[cell]) % sizes[cell],
  );
}

/** The fewest presses, or null. */
export function fewest(puzzle) {
  const keyOf = (board, depth) => `${board} ${puzzle.pressable === "alternating" ? depth % 2 : 0}`;
  const seen = new Set([keyOf(puzzle.start, 0)]);
  for (let layer = [puzzle.start], depth = 0; layer.length > 0; depth++) {
    if (layer.some(puzzle.isGoal)) return depth;
    layer = layer.flatMap((board) =>
      puzzle.steps
        .flatMap((_, button) => [false, true].map((back) => play(puzzle, board, button, back, depth)))
        .filter((next) => next && !seen.has(keyOf(next, depth + 1)) && seen.add(keyOf(next, depth + 1))),
    );
  }
  return null;
}

/** Whether every press of `sequence` is allowed, and the last reaches the goal. */
export function reachesGoal(puzzle, sequence, columns) {
  const end = sequence.reduce((board, { button, back }, depth) => {
    const index = button.length === 1 ? button[0] : button[0] * columns + button[1];
    return board && play(puzzle, board, index, back, depth);
  }, puzzle.start);
  return end !== null && puzzle.isGoal(end);
}

/** The steps of the buttons of a grid on which a press reaches the cells at these distances. */
export function gridSteps(rows, columns, reaches = (down, across) => Math.abs(down) + Math.abs(across) <= 1) {
  const cells = Array.from({ length: rows * columns }, (_, i) => [Math.floor(i / columns), i % columns]);
  return cells.map(([row, column]) => cells.map(([r, c]) => Number(reaches(r - row, c - column))));
}
