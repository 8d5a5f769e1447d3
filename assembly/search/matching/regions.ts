// The dual of a least T-join, drawn on the graph itself. Each terminal, a vertex of T, lies in a region: a ball whose
// radius is its dual variable. A blossom is a region around an odd cycle of regions that touch. Regions never overlap,
// so their radii add up to a lower bound.
import { at, exists, none, Queue, schedule, Timer } from "./queue";

/** A button. One of a single light has the boundary as its `head`. */
@unmanaged
export class Edge {
  /** Even, so that two regions that grow towards each other meet at a whole time. */
  weight: i64;
  tail: Vertex;
  head: Vertex;
  nextAtTail: Edge;
  nextAtHead: Edge;
  button: u32;
  /** Whether it is in the join that is being found. */
  isChosen: bool;
  /** Whether it may be in a join of the same weight. */
  isTight: bool;
  /** Whether it is in the join that the round began with. */
  isPressed: bool;
  /** Whether this round leaves it unsettled. Until it is weighed: whether it closes a cycle with later edges. */
  isOpen: bool;

  across(end: Vertex): Vertex {
    return select<Vertex>(this.head, this.tail, this.tail === end);
  }

  nextAt(end: Vertex): Edge {
    return select<Edge>(this.nextAtTail, this.nextAtHead, this.tail === end);
  }
}

/** A light. Its timer goes off when one of its edges may have become tight. */
@unmanaged
export class Vertex extends Timer {
  /** How far its region reaches past it, less the level of its group. */
  offset: i64;
  group: Region;
  edges: Edge;
  /** How its region came here from a terminal. */
  path: Path;
  /** The vertex that the same region took before it. */
  inner: Vertex;
  /** Towards the vertex that stands for its component, which holds `isGrounded` and `ranked`. */
  root: Vertex;
  isGrounded: bool;
  ranked: u8;
  isOdd: bool;
  isMarked: bool;
}

/** A shortest path from a terminal: one or two older paths and perhaps an edge. It outlasts the regions that made it. */
@unmanaged
export class Path {
  from: Region;
  /** None if it ends at no terminal. */
  to: Region;
  left: Path;
  right: Path;
  edge: Edge;
  /** 1 if the join takes it an odd number of times. */
  parity: u32;
}

/** A terminal's region or a blossom. Its timer goes off when it may have shrunk past a vertex, or to nothing. */
@unmanaged
export class Region extends Timer {
  // The vertices of an outermost region form a group, whose level rises and falls with the radius. A blossom takes over
  // the group of its largest child, so only the others' vertices are relabelled. A terminal's region holds the group's data.
  levelAtZero: i64;
  slope: i32;
  outermost: Region;

  /** The level at which its radius is 0. */
  floor: i64;
  group: Region;
  terminals: u32;
  terminal: Vertex;
  /** The last vertex that it took itself. */
  rim: Vertex;

  parent: Region;
  child: Region;
  /** The next in its parent's cycle, and the path there. */
  sibling: Region;
  onward: Path;

  /** The path to its mate; none for the root of an alternating tree. */
  matched: Path;
  /** While it shrinks, the path to its parent in the tree. */
  entry: Path;
  /** Names its tree, whose regions form a ring. */
  tree: Region;
  before: Region;
  after: Region;
  /** The last path whose ends were searched from here for their common ancestor. */
  visit: Path;
}

/** Vertex 0 is the boundary, which takes either parity, and region 0 is its own. Region 1 stands for no region. */
@unmanaged
export class Flood extends Queue {
  vertices: usize;
  regions: usize;
  regionCount: u32;
  freeRegion: Region;
  paths: usize;
  pathCount: u32;
  trees: u32;
  /** Vertices and edges visited since the last pause. */
  work: u32;
}

/** The flood that the running kernel works on. */
export let flood = none<Flood>();

export function enter(own: Flood): void {
  flood = own;
  own.work = 0;
}

export function boundary(): Region {
  return at<Region>(flood.regions, 0);
}

export function vacant(): Region {
  return at<Region>(flood.regions, 1);
}

export function newPath(from: Region, to: Region, left: Path, right: Path, edge: Edge): Path {
  const path = at<Path>(flood.paths, flood.pathCount++);
  path.from = from;
  path.to = to;
  path.left = left;
  path.right = right;
  path.edge = edge;
  path.parity = 0;
  return path;
}

export function newRegion(): Region {
  let region = flood.freeRegion;
  if (exists(region)) flood.freeRegion = region.after;
  else region = at<Region>(flood.regions, flood.regionCount++);
  memory.fill(changetype<usize>(region), 0, offsetof<Region>());
  region.before = region.after = region;
  return region;
}

/** A region of radius 0 that stands still. */
export function surround(terminal: Vertex): Region {
  const region = newRegion();
  terminal.group = region.group = region.outermost = region.tree = region;
  terminal.path = newPath(region, none<Region>(), none<Path>(), none<Path>(), none<Edge>());
  region.terminal = region.rim = terminal;
  region.terminals = 1;
  return region;
}

export function levelOf(group: Region): i64 {
  return group.levelAtZero + group.slope * flood.now;
}

export function wake(timer: Timer): void {
  schedule(flood, timer, flood.now);
}

/** Moves all vertices within `region` to `group`, or wakes them if they are in it already. */
export function visitArea(region: Region, group: Region, shift: i64): void {
  for (let part = region; ; ) {
    for (let vertex = part.rim; exists(vertex); vertex = vertex.inner) {
      if (vertex.group === group) wake(vertex);
      vertex.group = group;
      vertex.offset += shift;
      flood.work++;
    }
    if (exists(part.child)) {
      part = part.child;
      continue;
    }
    while (part !== region && part.sibling === part.parent.child) part = part.parent;
    if (part === region) return;
    part = part.sibling;
  }
}

/** Changes the rate at which the level of `group` moves, and wakes nothing. */
export function tilt(group: Region, slope: i32): void {
  group.levelAtZero += (group.slope - slope) * flood.now;
  group.slope = slope;
}

/** Has an outermost region grow (1), stand still (0) or shrink (−1). Timers that now come too soon do no harm. */
export function setSlope(region: Region, slope: i32): void {
  if (slope > region.group.slope) visitArea(region, region.group, 0);
  if (slope < 0) wake(region);
  tilt(region.group, slope);
}

export function outermostOf(terminal: Region): Region {
  return terminal.terminal.group.outermost;
}

/** The end of `path` that lies outside the outermost `region`. */
export function farEnd(path: Path, region: Region): Region {
  return outermostOf(path.from) === region ? path.to : path.from;
}

export function across(path: Path, region: Region): Region {
  return outermostOf(farEnd(path, region));
}
