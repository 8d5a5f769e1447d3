// A radix heap of timers. Time never runs backwards, so a timer is filed by the highest bit in which it differs from
// the present. Timers that are due together go off in the order in which they were set.
// See Ahuja, Mehlhorn, Orlin and Tarjan, "Faster algorithms for the shortest path problem", 1990.

export function exists<T>(record: T): bool {
  return changetype<usize>(record) !== 0;
}

export function none<T>(): T {
  return changetype<T>(0);
}

/** Record number `index` of those from `first` on. */
export function at<T>(first: usize, index: u32): T {
  return changetype<T>(first + index * offsetof<T>());
}

@unmanaged
export class Timer {
  time: i64;
  /** Its neighbours in the ring of its bucket. `later` is none unless it is set. */
  later: Timer;
  earlier: Timer;
}

export const BUCKETS: u32 = 64;

@unmanaged
export class Queue {
  now: i64;
  /** A bit for each bucket that may hold a timer. */
  used: u64;
  buckets: usize;
}

export function clearQueue(queue: Queue): void {
  queue.now = 0;
  queue.used = 0;
  for (let index: u32 = 0; index < BUCKETS; index++) {
    const head = at<Timer>(queue.buckets, index);
    head.later = head.earlier = head;
  }
}

function file(queue: Queue, timer: Timer): void {
  const index = 64 - clz(timer.time ^ queue.now);
  const head = at<Timer>(queue.buckets, u32(index));
  queue.used |= u64(1) << index;
  timer.later = head;
  timer.earlier = head.earlier;
  head.earlier.later = timer;
  head.earlier = timer;
}

export function cancel(timer: Timer): void {
  if (!exists(timer.later)) return;
  timer.later.earlier = timer.earlier;
  timer.earlier.later = timer.later;
  timer.later = none<Timer>();
}

/** Has `timer` go off at `time`, unless it is set to do so sooner. */
export function schedule(queue: Queue, timer: Timer, time: i64): void {
  if (exists(timer.later) && timer.time <= time) return;
  cancel(timer);
  timer.time = time;
  file(queue, timer);
}

/** Takes out the first timer, and moves the present on to it. There must be one. */
export function nextTimer(queue: Queue): Timer {
  const due = at<Timer>(queue.buckets, 0);
  while (due.later === due) {
    const index = ctz(queue.used & ~1);
    const head = at<Timer>(queue.buckets, u32(index));
    queue.used ^= u64(1) << index;
    let timer = head.later;
    if (timer === head) continue;
    queue.now = timer.time;
    for (let each = timer; each !== head; each = each.later) queue.now = min(queue.now, each.time);
    head.later = head.earlier = head;
    while (timer !== head) {
      const later = timer.later;
      file(queue, timer);
      timer = later;
    }
  }
  const first = due.later;
  cancel(first);
  return first;
}
