/** Red, green, blue and alpha for each pixel, row by row, as in `ImageData`. Alpha is ignored. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8ClampedArray | Uint8Array;
}

/** Red, green and blue, from 0 to 255. */
export type Rgb = readonly [number, number, number];
export type Point = readonly [x: number, y: number];

export const clamp = (value: number, least: number, most: number): number =>
  Math.max(least, Math.min(most, value));

export const distance = (a: Rgb, b: Rgb): number =>
  Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2);

export const mean = (numbers: readonly number[]): number => numbers.reduce((a, b) => a + b) / numbers.length;

export const median = (numbers: readonly number[]): number =>
  Float32Array.from(numbers).sort()[numbers.length >> 1];

export const byChannel = (value: (channel: number) => number): Rgb => [value(0), value(1), value(2)];

export const medianColor = (colors: readonly Rgb[]): Rgb =>
  byChannel((channel) => median(colors.map((color) => color[channel])));

/** A point outside the picture has the colour of the nearest pixel. */
export function colorAt({ width, height, data }: Pixels, [x, y]: Point): Rgb {
  const at = 4 * (clamp(Math.floor(y), 0, height - 1) * width + clamp(Math.floor(x), 0, width - 1));
  return [data[at], data[at + 1], data[at + 2]];
}

/** Half as wide and high. Each pixel is the mean of four, which smooths noise and texture away. */
export function halved({ width, height, data }: Pixels): Pixels {
  const [columns, rows, stride] = [width >> 1, height >> 1, 4 * width];
  const half = new Uint8Array(4 * columns * rows);
  for (let y = 0, to = 0; y < rows; y++) {
    for (let x = 0; x < columns; x++) {
      for (let at = 2 * y * stride + 8 * x, end = at + 4; at < end; at++) {
        half[to++] = (data[at] + data[at + 4] + data[at + stride] + data[at + stride + 4]) >> 2;
      }
    }
  }
  return { width: columns, height: rows, data: half };
}
