// The contract, written the slow and obvious way. It shares no code with src/.
// A spec is { shape, rule?, wrap?, colors?, locked?, holes? }, with holes as cell indices.
// Boards are flat arrays in index order, with null at holes.

export const sizeOf = (shape) => shape.reduce((size, side) => size * side, 1);
export const indexOf = (shape, cell) => cell.reduce((index, at, axis) => index * shape[axis] + at, 0);

/** Every cell of a shape, in index order. */
export function cellsOf(shape) {
  let cells = [[]];
  for (const side of shape) {
    const longer = [];
    for (const cell of cells) for (let at = 0; at < side; at++) longer.push([...cell, at]);
    cells = longer;
  }
  return cells;
}

function offsetsOf(rule, axes) {
  if (rule.offsets) return rule.offsets;
  const reaches = (offset) => {
    const sizes = offset.map(Math.abs);
    const distance = sizes.reduce((a, b) => a + b);
    if (rule === "cross") return distance <= 1;
    if (rule === "cross-no-self") return distance === 1;
    // Hexagons of width 2 have their centres at x = 2 column + row and y = √3 row.
    if (rule === "hex") return (2 * offset[1] + offset[0]) ** 2 + 3 * offset[0] ** 2 <= 4;
    if (rule === "king") return Math.max(...sizes) <= 1;
    if (rule === "diagonal") return distance === 0 || (axes > 1 && sizes.every((size) => size === 1));
    if (rule === "knight") return distance === 0 || (distance === 3 && sizes.includes(2));
    throw new Error(`no such rule: ${rule}`);
  };
  return cellsOf(Array(axes).fill(5))
    .map((cell) => cell.map((at) => at - 2))
    .filter(reaches);
}

/** The centre of a cell on a cube whose cells are 2 wide: x runs right, y up, and z towards the viewer. */
function onCube([face, row, column], side) {
  const [across, up] = [2 * column + 1 - side, side - 1 - 2 * row];
  return [
    [across, side, -up],
    [-side, up, across],
    [across, up, side],
    [side, up, -across],
    [-across, up, -side],
    [across, -side, up],
  ][face];
}

/** For each button, the cells that it steps, once for each time that they are listed; null if it cannot be pressed. */
export function buttonsOf({ shape, rule = "cross", wrap = false, locked = [], holes = [] }) {
  const cells = cellsOf(shape);
  const isHole = new Set(holes);
  const known = new Map();
  const offsetsFor = (own) => known.get(own) ?? known.set(own, offsetsOf(own, shape.length)).get(own);
  const tiles = rule.tiles && [...[rule.tiles].flat().join("").replaceAll("\n", "")];
  /** The index of the cell at this offset, or null past an edge. */
  const moved = (cell, offset) => {
    let index = 0;
    for (let axis = 0; axis < shape.length; axis++) {
      const side = shape[axis];
      const to = cell[axis] + offset[axis];
      if (!(wrap === true || wrap[axis]) && (to < 0 || to >= side)) return null;
      index = index * side + (((to % side) + side) % side);
    }
    return index;
  };
  const reach = (cell, index) => {
    if (rule.edges) return [index, ...rule.edges.filter((edge) => edge.includes(index)).flat()];
    if (rule === "cube") {
      const centre = onCube(cell, shape[1]);
      const isNear = (other) =>
        countOf(onCube(other, shape[1]).map((at, axis) => (at - centre[axis]) ** 2)) <=
        (other[0] === cell[0] ? 4 : 2);
      return cells.filter(isNear).map((other) => indexOf(shape, other));
    }
    const own = tiles ? rule.legend[tiles[index]] : rule;
    const line = (axis) =>
      axis < 0
        ? [index]
        : Array.from({ length: shape[axis] }, (_, at) => indexOf(shape, cell.with(axis, at)));
    if (own === "lines") return cell.flatMap((_, axis) => line(axis));
    if (own === "row") return line(shape.length - 1);
    if (own === "column") return line(shape.length - 2);
    return offsetsFor(own)
      .map((offset) => moved(cell, offset))
      .filter((to) => to !== null);
  };
  const across = (axis) =>
    Array.from({ length: shape[axis] }, (_, at) => [...cells.keys()].filter((i) => cells[i][axis] === at));
  const listed = rule === "rows-and-columns" ? [...across(0), ...across(1)] : rule.buttons;
  const lists =
    listed ?? cells.map((cell, index) => (isHole.has(index) ? null : [...new Set(reach(cell, index))]));
  const locks = new Set(locked.map((cell) => indexOf(listed ? [lists.length] : shape, cell)));
  return lists.map((list, button) =>
    list === null || locks.has(button) ? null : list.filter((cell) => !isHole.has(cell)),
  );
}

export function applyPresses(spec, board, presses, buttons = buttonsOf(spec)) {
  const after = [...board];
  presses.forEach((times, button) => {
    if (!times) return;
    if (buttons[button] === null) throw new Error(`button ${button} cannot be pressed`);
    for (const cell of buttons[button]) after[cell] = (after[cell] + times) % (spec.colors ?? 2);
  });
  return after;
}

/** The boards that meet a goal, with null where any value will do. */
export function targetsOf(spec, goal = "off") {
  const all = (value) => Array(sizeOf(spec.shape)).fill(value);
  if (goal === "uniform") return Array.from({ length: spec.colors ?? 2 }, (_, color) => all(color));
  return [goal === "off" ? all(0) : goal === "on" ? all(1) : goal];
}

export function meetsGoal(spec, board, goal) {
  return targetsOf(spec, goal).some((target) =>
    board.every((value, i) => value === null || target[i] === null || value === target[i]),
  );
}

export const countOf = (presses) => presses.reduce((sum, times) => sum + times, 0);

/** Fewer presses first, and then the contract's tie-break. */
export function byShortest(a, b) {
  const first = a.findIndex((times, i) => times !== b[i]);
  return countOf(a) - countOf(b) || (first < 0 ? 0 : a[first] - b[first]);
}

/** Every solution, shortest first, by trying every press vector. Holes count as unpressed. */
export function allSolutions(spec, board, goal) {
  const buttons = buttonsOf(spec);
  return cellsOf(buttons.map((list) => (list === null ? 1 : (spec.colors ?? 2))))
    .filter((presses) => meetsGoal(spec, applyPresses(spec, board, presses, buttons), goal))
    .sort(byShortest);
}

/** Whether `witness` proves that no presses take `board` to `target`. */
export function isWitness(spec, board, target, witness, buttons = buttonsOf(spec)) {
  const colors = spec.colors ?? 2;
  if (
    witness.some((weight, i) => (weight === null) !== (board[i] === null) || (weight && target[i] === null))
  )
    return false;
  const unmoved = buttons.every(
    (list) => list === null || countOf(list.map((cell) => witness[cell])) % colors === 0,
  );
  return (
    unmoved && countOf(witness.map((weight, i) => weight * (colors + target[i] - board[i]))) % colors !== 0
  );
}

/**
 * Two colours, by textbook elimination of the whole system: the nullity, whether there is a solution, and
 * the shortest one if there are few enough to try.
 */
export function eliminate(spec, board, goal, buttons = buttonsOf(spec)) {
  const targets = targetsOf(spec, goal);
  const bits = (cells) =>
    cells.reduce((sum, cell) => (targets[0][cell] === null ? sum : sum ^ (1n << BigInt(cell))), 0n);
  const pivots = new Map();
  // A Map hashes only the low bits of a bigint. The first million powers of 2 all differ modulo this prime.
  const lowest = (effect) => (effect & -effect) % 1_000_003n;
  const reduce = ({ effect, presses }) => {
    for (let pivot = pivots.get(lowest(effect)); pivot; pivot = pivots.get(lowest(effect))) {
      effect ^= pivot.effect;
      presses ^= pivot.presses;
    }
    return { effect, presses };
  };
  const quiet = [];
  buttons.forEach((list, button) => {
    if (list === null) return;
    const row = reduce({ effect: bits(list), presses: 1n << BigInt(button) });
    if (row.effect === 0n) quiet.push(row.presses);
    else pivots.set(lowest(row.effect), row);
  });
  const starts = targets
    .map((target) => bits([...board.keys()].filter((i) => board[i] !== null && board[i] !== target[i])))
    .map((effect) => reduce({ effect, presses: 0n }))
    .filter(({ effect }) => effect === 0n)
    .map(({ presses }) => presses);
  const solutions =
    quiet.length > 8
      ? []
      : quiet.reduce((all, pattern) => all.flatMap((each) => [each, each ^ pattern]), starts);
  const spelled = solutions.map((presses) =>
    [...presses.toString(2).padStart(buttons.length, "0")].reverse().map(Number),
  );
  return { nullity: quiet.length, solvable: starts.length > 0, shortest: spelled.sort(byShortest)[0] };
}

/** How many presses a solution counts as, and what it costs, under a spec's `twoWay` and flat `costs`. */
export function priceOf({ colors = 2, twoWay, costs }, presses) {
  const turns = presses.map((value) => (twoWay ? Math.min(value, colors - value) : value));
  return { count: countOf(turns), cost: countOf(turns.map((times, i) => times * (costs?.[i] ?? 1))) };
}

/** Lower cost first, and then the contract's tie-break. */
export const byCheapest = (spec) => (a, b) =>
  priceOf(spec, a).cost - priceOf(spec, b).cost || a.reduce((order, times, i) => order || times - b[i], 0);

/** The cheapest solutions, the winner of the tie-break first. */
export function cheapestSolutions(spec, board, goal) {
  const all = allSolutions(spec, board, goal).sort(byCheapest(spec));
  return all.filter((presses) => priceOf(spec, presses).cost === priceOf(spec, all[0]).cost);
}

/** The presses that leave the fewest cells wrong, then cost least, by trying every press vector; and those cells. */
export function nearestSolution(spec, board, goal) {
  const buttons = buttonsOf(spec);
  const tries = cellsOf(buttons.map((list) => (list === null ? 1 : (spec.colors ?? 2)))).map((presses) => {
    const after = applyPresses(spec, board, presses, buttons);
    const wrongs = targetsOf(spec, goal).map((target) =>
      after.map((value, i) => (value === null ? null : Number(target[i] !== null && value !== target[i]))),
    );
    const left = Math.min(...wrongs.map(countOf));
    return { presses, left, wrongs: wrongs.filter((wrong) => countOf(wrong) === left) };
  });
  return tries.reduce((a, b) => ((a.left - b.left || byCheapest(spec)(a.presses, b.presses)) <= 0 ? a : b));
}
