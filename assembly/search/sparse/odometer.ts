// Steps through the pairs of entries that a join combines. An index is in base `colors`, first axis lowest.
// Each wheel of the odometer stands for one axis, and moves the index into each table as it turns.
import { Span } from "../../common/span";
import { Axes, axesOf, JoinTree, MAX_WIDTH } from "./join-tree";

@unmanaged
class Wheel {
  digit: u32;
  rightStride: u32;
  /** Which axis of the left table it moves, and by how much modulo the colours. */
  leftAxis: u32;
  leftStride: u32;
  leftStep: u32;
}

/** The digits of the left index follow it, and then the wheels: first those of the terms, then those of the join's axes. */
@unmanaged
export class Odometer {
  colors: u32;
  leftIndex: u32;
  rightIndex: u32;
  /** How many wheels step through the terms: the pairs of entries that make up one entry of the join. */
  termWheels: u32;
}

const WHEELS_AT: usize = offsetof<Odometer>() + 4 * (MAX_WIDTH + 1);
export const ODOMETER_BYTES: u32 = WHEELS_AT + 2 * MAX_WIDTH * offsetof<Wheel>();

function leftDigits(self: Odometer): Span<u32> {
  return changetype<Span<u32>>(changetype<usize>(self) + offsetof<Odometer>());
}

function wheelAt(self: Odometer, index: u32): Wheel {
  return changetype<Wheel>(changetype<usize>(self) + WHEELS_AT + index * offsetof<Wheel>());
}

function moveLeft(self: Odometer, wheel: Wheel, step: u32): void {
  const before = leftDigits(self)[wheel.leftAxis];
  const after = before + step >= self.colors ? before + step - self.colors : before + step;
  leftDigits(self)[wheel.leftAxis] = after;
  self.leftIndex += (after - before) * wheel.leftStride;
}

/** Goes one step on with wheels `from` to `to`. Returns true if they have all come back to where they began. */
export function turn(self: Odometer, from: u32, to: u32): bool {
  for (let index = from; index < to; index++) {
    const wheel = wheelAt(self, index);
    const step = wheel.leftStep;
    inline.always(moveLeft(self, wheel, step));
    if (++wheel.digit < self.colors) {
      self.rightIndex += wheel.rightStride;
      return false;
    }
    wheel.digit = 0;
    self.rightIndex -= (self.colors - 1) * wheel.rightStride;
  }
  return true;
}

/** Moves a freshly set odometer to the first term of entry `index` of the join. */
export function seek(self: Odometer, index: u32): void {
  for (let at = self.termWheels; index > 0; at++, index /= self.colors) {
    const wheel = wheelAt(self, at);
    wheel.digit = index % self.colors;
    moveLeft(self, wheel, wheel.digit * wheel.leftStep);
    self.rightIndex += wheel.digit * wheel.rightStride;
  }
}

/** `mark` has the axis's place in the left table in its low byte, and in the right table in the next, each plus 1. */
function setWheel(self: Odometer, tree: JoinTree, index: u32, mark: u32, leftStep: u32): Wheel {
  const wheel = wheelAt(self, index);
  const inRight = (mark >> 8) & 255;
  wheel.digit = 0;
  wheel.leftAxis = mark & 255;
  wheel.leftStep = leftStep;
  wheel.leftStride = wheel.leftAxis === 0 ? 0 : u32(tree.powers[wheel.leftAxis - 1]);
  wheel.rightStride = inRight === 0 ? 0 : u32(tree.powers[inRight - 1]);
  leftDigits(self)[wheel.leftAxis] = 0;
  return wheel;
}

/** Sets the odometer for the table with the axes `joined`, made from those with the axes `left` and `right`. */
export function setOdometer(
  self: Odometer,
  tree: JoinTree,
  joined: Axes,
  width: u32,
  left: Axes,
  leftWidth: u32,
  right: Axes,
  rightWidth: u32,
): void {
  const STAYS_OPEN: u32 = 1 << 16;
  const marks = tree.marks;
  const graph = tree.graph;
  self.colors = graph.colors;
  self.leftIndex = self.rightIndex = self.termWheels = 0;
  for (let i: u32 = 0; i < leftWidth; i++) marks[u32(left[i])] = i + 1;
  for (let i: u32 = 0; i < width; i++) marks[u32(joined[i])] |= STAYS_OPEN;
  for (let i: u32 = 0; i < rightWidth; i++) {
    const vertex = u32(right[i]);
    const mark = marks[vertex] | ((i + 1) << 8);
    marks[vertex] = mark;
    const isLight = vertex >= graph.buttons;
    if ((mark & 255) === 0 || (mark & STAYS_OPEN && !isLight)) continue;
    // A button has the same value on both sides. What a light gains on the right, it needs less of on the left.
    const index = self.termWheels++;
    const step = isLight ? graph.colors - 1 : 1;
    const wheel = inline.always(setWheel(self, tree, index, mark, step));
    if (isLight && !(mark & STAYS_OPEN)) moveLeft(self, wheel, graph.value[vertex]);
  }
  for (let i: u32 = 0; i < width; i++) {
    const vertex = u32(joined[i]);
    const mark = marks[vertex];
    const isSummed = vertex >= graph.buttons && (mark & 255) !== 0;
    const index = self.termWheels + i;
    inline.always(setWheel(self, tree, index, isSummed ? mark & 255 : mark, 1));
  }
  for (let i: u32 = 0; i < leftWidth; i++) marks[u32(left[i])] = 0;
  for (let i: u32 = 0; i < rightWidth; i++) marks[u32(right[i])] = 0;
}

/** The same for a join of the tree as it is stored. */
export function setOdometerFor(self: Odometer, tree: JoinTree, node: u32, left: Axes): void {
  const right = tree.right[node];
  setOdometer(
    self,
    tree,
    axesOf(tree, node),
    tree.width[node],
    left,
    tree.width[tree.left[node]],
    axesOf(tree, right),
    tree.width[right],
  );
}
