// Edmonds' weighted matching of the terminals, with distances that are found only as regions touch. Every unmatched
// region is the root of an alternating tree, whose outer regions grow while its inner ones shrink, all at one rate.
// See Higgott and Gidney, "Sparse Blossom: correcting a million errors per core second with minimum-weight matching".
import { cancel, exists, nextTimer, none, schedule } from "./queue";
import {
  across,
  boundary,
  Edge,
  farEnd,
  flood,
  levelOf,
  newPath,
  newRegion,
  outermostOf,
  Path,
  Region,
  setSlope,
  tilt,
  Vertex,
  vacant,
  visitArea,
  wake,
} from "./regions";

function joinTree(region: Region, member: Region, slope: i32): void {
  region.tree = member.tree;
  region.before = member;
  region.after = member.after;
  member.after.before = region;
  member.after = region;
  setSlope(region, slope);
}

function leaveTree(region: Region): void {
  region.before.after = region.after;
  region.after.before = region.before;
  cancel(region);
}

/** Matches `outer` along `path`, flips the way from there to the root, and dissolves the tree. */
function augment(outer: Region, path: Path): void {
  let region = outer;
  while (exists(region.matched)) {
    const inner = across(region.matched, region);
    region.matched = path;
    path = inner.matched = inner.entry;
    region = across(path, inner);
  }
  region.matched = path;
  region = outer;
  do {
    setSlope(region, 0);
    region = region.after;
    flood.work++;
  } while (region !== outer);
  flood.trees--;
}

function pathToParent(region: Region): Path {
  return region.group.slope > 0 ? region.matched : region.entry;
}

/** Climbs from both ends in turn, so that the cost is in step with the cycle rather than with the tree. */
function commonAncestor(a: Region, b: Region, path: Path): Region {
  while (!exists(a) || a.visit !== path) {
    let parent = none<Region>();
    if (exists(a)) {
      a.visit = path;
      if (exists(a.matched)) parent = across(pathToParent(a), a);
    }
    a = b;
    b = parent;
  }
  return a;
}

/** Wraps the cycle that `path` closes between two outer regions of one tree. */
function formBlossom(a: Region, b: Region, path: Path): void {
  const base = commonAncestor(a, b, path);
  a.sibling = b;
  a.onward = path;
  for (; b !== base; b = b.sibling) {
    b.onward = pathToParent(b);
    b.sibling = across(b.onward, b);
  }
  while (a !== base) {
    const parent = across(pathToParent(a), a);
    parent.onward = pathToParent(a);
    parent.sibling = a;
    a = parent;
  }
  let largest = base;
  for (let child = base.sibling; child !== base; child = child.sibling)
    if (child.terminals > largest.terminals) largest = child;

  const blossom = newRegion();
  const group = largest.group;
  setSlope(largest, 1);
  group.outermost = blossom;
  blossom.group = group;
  blossom.floor = levelOf(group);
  blossom.child = base;
  blossom.matched = base.matched;
  joinTree(blossom, base, 1);
  for (let child = base; !exists(child.parent); child = child.sibling) {
    leaveTree(child);
    child.parent = blossom;
    blossom.terminals += child.terminals;
    if (child === largest) continue;
    setSlope(child, 1);
    tilt(child.group, 0);
    visitArea(child, group, levelOf(child.group) - blossom.floor);
  }
}

/** Replaces an inner blossom of radius 0 by the even way round its cycle. The other children pair up. */
function expandBlossom(blossom: Region): void {
  const entry = blossom.entry;
  const matched = blossom.matched;
  const above = across(entry, blossom);
  const below = across(matched, blossom);
  for (let child = blossom.child; exists(child.parent); child = child.sibling) {
    if (child.group !== blossom.group) visitArea(child, child.group, blossom.floor - levelOf(child.group));
    child.parent = none<Region>();
    child.group.outermost = child;
    tilt(child.group, -1);
  }
  const top = across(entry, above);
  const bottom = across(matched, below);
  let isDownward = true;
  for (let child = top; child !== bottom; child = child.sibling) isDownward = !isDownward;

  const first = isDownward ? top : bottom;
  const last = isDownward ? bottom : top;
  let back = isDownward ? entry : matched;
  last.onward = isDownward ? matched : entry;
  let child = first;
  for (let slope = -1; ; slope = -slope) {
    const isMatchedOnward = slope < 0 === isDownward;
    child.matched = isMatchedOnward ? child.onward : back;
    child.entry = isMatchedOnward ? back : child.onward;
    joinTree(child, blossom, slope);
    if (child === last) break;
    back = child.onward;
    child = child.sibling;
  }
  for (child = last.sibling; child !== first; child = child.sibling.sibling) {
    child.matched = child.sibling.matched = child.onward;
    setSlope(child, 0);
    setSlope(child.sibling, 0);
  }
  leaveTree(blossom);
  blossom.after = flood.freeRegion;
  flood.freeRegion = blossom;
}

/** `path` has become tight, from a region that grows to one that does not shrink. */
function collide(path: Path): void {
  const outer = outermostOf(path.from);
  const other = outermostOf(path.to);
  if (other.group.slope > 0) {
    if (other.tree === outer.tree) {
      formBlossom(outer, other, path);
      return;
    }
    augment(other, path);
  } else if (other !== boundary()) {
    const mate = across(other.matched, other);
    if (mate !== boundary()) {
      other.entry = path;
      joinTree(other, outer, -1);
      joinTree(mate, outer, 1);
      return;
    }
    other.matched = path;
  }
  augment(outer, path);
}

/** `edge` has become tight, from a vertex whose region grows. */
function cross(edge: Edge, from: Vertex, to: Vertex): void {
  const path = newPath(from.path.from, none<Region>(), from.path, none<Path>(), edge);
  if (to.group !== vacant()) {
    path.to = to.path.from;
    path.right = to.path;
    collide(path);
    return;
  }
  const region = from.group.outermost;
  to.group = from.group;
  to.offset = -levelOf(from.group);
  to.path = path;
  to.inner = region.rim;
  region.rim = to;
  wake(to);
}

/** Crosses the edges of `vertex` that are tight now, and sets its timer for the next. */
function scan(vertex: Vertex): void {
  let soonest = i64.MAX_VALUE;
  for (let edge = vertex.edges; exists(edge); edge = edge.nextAt(vertex)) {
    const other = edge.across(vertex);
    const group = vertex.group;
    const rate = group.slope + other.group.slope;
    if (rate > 0 && group !== other.group) {
      const gap = edge.weight - vertex.offset - group.levelAtZero - other.offset - other.group.levelAtZero;
      const time = gap >> (rate - 1);
      const grows = group.slope > 0;
      if (time > flood.now) soonest = min(soonest, time);
      else cross(edge, grows ? vertex : other, grows ? other : vertex);
    }
    flood.work++;
  }
  if (soonest !== i64.MAX_VALUE) schedule(flood, vertex, soonest);
}

/** Has an inner region give up the vertices that it no longer reaches, and makes way once its radius is 0. */
function shrink(region: Region): void {
  if (region.group.slope >= 0) return;
  const level = levelOf(region.group);
  let rim = region.rim;
  for (; rim !== region.terminal && rim.offset + level === 0; rim = rim.inner) {
    rim.group = vacant();
    rim.offset = 0;
    wake(rim);
  }
  region.rim = rim;
  const left = exists(rim) ? rim.offset + level : level - region.floor;
  if (left > 0) schedule(flood, region, flood.now + left);
  else if (exists(region.child)) expandBlossom(region);
  else {
    // Its parent and its child now touch at its terminal.
    const entry = region.entry;
    const matched = region.matched;
    collide(newPath(farEnd(entry, region), farEnd(matched, region), entry, matched, none<Edge>()));
  }
}

/** Handles the next event, which makes at most one path for each edge. There must be a tree left. */
export function advance(): void {
  const timer = nextTimer(flood);
  if (changetype<usize>(timer) < flood.regions) scan(changetype<Vertex>(timer));
  else shrink(changetype<Region>(timer));
}

/**
 * Once no tree is left: if the path to the mate of its outermost region ends at `terminal`, takes that path, and those
 * that match all other terminals within.
 */
export function takeMatched(terminal: Region): void {
  const matched = outermostOf(terminal).matched;
  if (matched.from !== terminal && matched.to !== terminal) return;
  matched.parity = 1;
  // A stack of terminals that are matched. In each blossom around one, the other children pair up along the cycle.
  terminal.after = none<Region>();
  for (let stack = terminal; exists(stack); ) {
    let part = stack;
    stack = stack.after;
    for (; exists(part.parent) && exists(part.parent.child); part = part.parent) {
      part.parent.child = none<Region>();
      for (let child = part.sibling; child !== part; child = child.sibling.sibling) {
        const path = child.onward;
        path.parity = 1;
        path.to.after = stack;
        path.from.after = path.to;
        stack = path.from;
        flood.work++;
      }
    }
  }
}

/** Hands a path that is taken on to its parts. These are older, so one pass from the newest path settles every edge. */
export function unfold(path: Path): void {
  if (path.parity === 0) return;
  if (exists(path.left)) path.left.parity ^= 1;
  if (exists(path.right)) path.right.parity ^= 1;
  if (exists(path.edge)) path.edge.isChosen = !path.edge.isChosen;
}
