/** The next of a fixed run of scattered 32-bit numbers, so that a search goes the same way every time. */
export function nextDraw(draw: number): number {
  const a = draw ^ (draw << 13);
  const b = a ^ (a >>> 17);
  return b ^ (b << 5);
}
