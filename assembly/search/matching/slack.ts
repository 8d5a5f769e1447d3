// Complementary slackness. Every least join consists of paths that run straight out of one terminal's regions, cross
// where regions touch, and run straight into another's. So the final regions show which edges a tie may use.
import { exists, none } from "./queue";
import { Edge, flood, Region, Vertex } from "./regions";

/** How far `vertex` lies inside its outermost region. All regions stand still by now. */
function depthOf(vertex: Vertex): i64 {
  return vertex.offset + vertex.group.levelAtZero;
}

/** The summed radii of the blossoms around both terminals. Groups are heavy paths, so the climb is short. */
function sharedDepth(a: Region, b: Region): i64 {
  while (a.group !== b.group) {
    if (a.group.outermost.terminals < b.group.outermost.terminals) a = a.group.outermost.parent;
    else b = b.group.outermost.parent;
  }
  return depthOf(a.group.terminal) - max(a.floor, b.floor);
}

/** Marks the edges that lead straight in from `start`. */
function markInwards(start: Vertex): void {
  if (start.isMarked) return;
  start.isMarked = true;
  start.inner = none<Vertex>();
  for (let stack = start; exists(stack); ) {
    const vertex = stack;
    stack = stack.inner;
    for (let edge = vertex.edges; exists(edge); edge = edge.nextAt(vertex)) {
      const other = edge.across(vertex);
      flood.work++;
      if (depthOf(other) - depthOf(vertex) !== edge.weight) continue;
      edge.isTight = true;
      if (other.isMarked) continue;
      other.isMarked = true;
      other.inner = stack;
      stack = other;
    }
  }
}

/** If regions touch on `edge`, marks it as tight, and all ways from it to a terminal. */
export function markTight(edge: Edge): void {
  const tail = edge.tail;
  const head = edge.head;
  const overlap = depthOf(tail) + depthOf(head) - edge.weight;
  if (overlap < 0) return;
  if (
    edge.weight > 0 &&
    tail.group === head.group &&
    overlap < 2 * sharedDepth(tail.path.from, head.path.from)
  )
    return;
  edge.isTight = true;
  markInwards(tail);
  markInwards(head);
}
