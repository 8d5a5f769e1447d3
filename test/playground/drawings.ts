// Seeded drawings of boards as games show them, each with the board that it shows and its true frame.
import jpeg from "jpeg-js";

function randomFrom(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

const rgb = (hex) => [16, 8, 0].map((shift) => (hex >> shift) & 255);

/** The background, then off, then the lit colours. */
const THEMES = [
  [0x10131c, 0x333a50, 0xffd040, 0x50d070, 0xf06060],
  [0x000000, 0x303030, 0xffffff, 0x4080ff, 0xff4040],
  [0xf4f4f0, 0xb8bcc0, 0xffb400, 0x2090e0, 0xd03070],
  [0x203020, 0x105018, 0x50ff60, 0xf0e040, 0x40c0ff],
  [0x707078, 0x402030, 0xff4070, 0x40e080, 0xffe060],
  [0xffffff, 0x404448, 0xffd800, 0x00b060, 0xe02020],
  [0x3a2a1c, 0x6a5a48, 0x60e0ff, 0xff9020, 0xc060ff],
  [0x183060, 0x081020, 0xf0f0c0, 0xff7030, 0x30e0a0],
].map((theme) => theme.map(rgb));

export function canvas(width, height, background) {
  const data = new Uint8ClampedArray(4 * width * height);
  new Uint32Array(data.buffer).fill(new Uint32Array(Uint8Array.of(...background, 255).buffer)[0]);
  /** A rounded box about (x, y). `blur` softens its edge, and `shine` brightens its middle. */
  function box(x, y, wide, high, color, { radius = 0, blur = 1, opacity = 1, shine = 0 } = {}) {
    const [left, right] = [
      Math.max(0, Math.floor(x - wide / 2 - blur)),
      Math.min(width, x + wide / 2 + blur),
    ];
    const [top, bottom] = [
      Math.max(0, Math.floor(y - high / 2 - blur)),
      Math.min(height, y + high / 2 + blur),
    ];
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column++) {
        const across = Math.abs(column + 0.5 - x);
        const down = Math.abs(row + 0.5 - y);
        const dx = across - wide / 2 + radius;
        const dy = down - high / 2 + radius;
        const outside = (dx > 0 && dy > 0 ? Math.sqrt(dx * dx + dy * dy) : Math.max(dx, dy)) - radius;
        const cover = opacity * Math.max(0, Math.min(1, 0.5 - outside / blur));
        const light = 1 + shine * (0.5 - (4 * (across * across + down * down)) / (wide * high));
        for (let channel = 0, at = 4 * (row * width + column); channel < 3; channel++, at++) {
          data[at] += cover * (color[channel] * light - data[at]);
        }
      }
    }
  }
  return { pixels: { width, height, data }, box };
}

/** `hasGradient` runs the lit colour of a two-colour game into another across the board. */
export function drawing(seed, { hasGradient = false } = {}) {
  const random = randomFrom(seed);
  const between = (least, most) => least + random() * (most - least);
  const whole = (least, most) => Math.floor(between(least, most + 1));
  const anyColor = () => rgb(whole(0, 0xffffff));

  const rows = whole(3, 9);
  const columns = random() < 0.6 ? rows : whole(3, 9);
  const colors = random() < 0.75 || hasGradient ? 2 : whole(3, 4);
  const [background, ...fills] = THEMES[whole(0, THEMES.length - 1)];
  const shape = ["round", "rounded", "square", "ruled"][whole(0, 3)];
  const step = between(20, 380 / Math.max(rows, columns, 6));
  const stepY = shape !== "round" && random() < 0.2 ? step * between(0.75, 1) : step;
  const gap = shape === "ruled" ? between(1, 2.5) : step * between(0.06, 0.3);
  const glow = shape !== "ruled" && random() < 0.5 ? between(0.3, 0.7) : 0;
  const shine = random() < 0.4 ? between(0.1, 0.35) : 0;
  const hasEmblems = random() < 0.3;
  const quality = random() < 0.6 ? whole(40, 90) : undefined;

  const values = Array.from({ length: rows * columns }, () => whole(0, colors - 1));

  if (shape !== "ruled" && random() < 0.25) {
    for (let holes = whole(1, values.length / 7); holes > 0; holes--)
      values[whole(0, values.length - 1)] = null;
  }
  // Every colour shows at least once.
  for (let value = 0; value < colors; value++) values[columns + value] = value;

  const [left, top] = [between(25, 140), between(45, 110)];
  const [right, bottom] = [left + columns * step, top + rows * stepY];
  const [width, height] = [Math.ceil(right + between(25, 140)), Math.ceil(bottom + between(45, 90))];
  const { pixels, box } = canvas(width, height, random() < 0.5 ? background : anyColor());

  // Clutter: stray shapes, then the board's panel, a row of buttons and a line of lettering.
  for (let shapes = whole(3, 25); shapes > 0; shapes--) {
    const [wide, high] = [between(8, 90), between(8, 90)];
    const radius = (random() * Math.min(wide, high)) / 2;
    box(between(0, width), between(0, height), wide, high, anyColor(), { radius });
  }
  const margin = step * between(0.3, 0.6);
  const [middleX, middleY] = [(left + right) / 2, (top + bottom) / 2];
  box(middleX, middleY, right - left + 2 * margin, bottom - top + 2 * margin, background, { radius: 8 });
  const [buttonSide, buttonColor] = [between(16, 32), anyColor()];
  for (let button = whole(2, 6); button > 0; button--) {
    box(button * buttonSide * 1.4, height - 20, buttonSide, buttonSide, buttonColor, { radius: 4 });
  }
  for (let x = between(5, 60), ink = anyColor(); x < 0.8 * width; x += between(5, 13)) {
    box(x, 16, between(2, 8), between(8, 14), ink, { radius: 1 });
  }

  if (shape === "ruled") box(middleX, middleY, right - left + gap, bottom - top + gap, [128, 128, 128]);
  const [wide, high] = [step - gap, stepY - gap];
  const radius = high * ({ round: 0.5, rounded: 0.2 }[shape] ?? 0);
  const cells = values
    .map((value, i) => [
      value,
      left + ((i % columns) + 0.5) * step,
      top + (Math.floor(i / columns) + 0.5) * stepY,
    ])
    .filter(([value]) => value !== null);
  const fill = (value, x, y) => {
    const along = hasGradient && value ? (x - left + y - top) / (right - left + bottom - top) : 0;
    return fills[value].map((channel, i) => channel + along * (fills[2 + (seed % 2)][i] - channel));
  };
  for (const [value, x, y] of cells) box(x, y, wide, high, fill(value, x, y), { radius, shine });
  for (const [value, x, y] of cells) {
    if (value && glow) box(x, y, wide, high, fill(value, x, y), { radius, blur: step * 0.6, opacity: glow });
    if (hasEmblems) box(x, y, wide * 0.15, high * 0.35, value ? [30, 30, 30] : [200, 200, 200]);
  }

  const corners = [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ];
  return {
    pixels: quality ? jpeg.decode(jpeg.encode(pixels, quality).data, { useTArray: true }) : pixels,
    frame: { corners, rows, columns },
    /** The frame as a hand would set it, with each corner up to a tenth of a cell out. */
    roughFrame: {
      corners: corners.map((xy) => xy.map((at) => at + stepY * between(-0.1, 0.1))),
      rows,
      columns,
    },
    values,
    style: { shape, colors, glow, shine, quality, hasEmblems, step, gap, background },
  };
}

/** A drawing under a lamp: dimmer by up to 55% away from a point, which may lie outside the picture. */
export function unevenlyLit(seed) {
  const drawn = drawing(seed);
  const random = randomFrom(-seed);
  const { width, height, data } = drawn.pixels;
  const [lampX, lampY, fall] = [1.6 * random() - 0.3, 1.6 * random() - 0.3, 0.25 + 0.3 * random()];
  for (let pixel = 0; pixel < width * height; pixel++) {
    const away = Math.hypot((pixel % width) / width - lampX, pixel / width / height - lampY);
    for (let at = 4 * pixel; at < 4 * pixel + 3; at++) data[at] *= 1 - fall * Math.min(1, away);
  }
  return drawn;
}

/** A drawing as a camera sees it: turned by up to 10°, and with one side up to a third shorter than the other. */
export function slanted(seed) {
  const drawn = drawing(seed);
  const random = randomFrom(-seed);
  const [turn, tiltX, tiltY] = [0.175, 0.1, 0.28].map((most) => most * (2 * random() - 1));
  const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
  const from = drawn.pixels;
  const [width, height] = [from.width, from.height].map((side) => Math.round(1.35 * side));
  const { pixels } = canvas(width, height, [120, 90, 60]);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const [u, v] = [(pixel % width) - width / 2, Math.floor(pixel / width) - height / 2];
    const depth = 1 + (tiltX * u) / from.width + (tiltY * v) / from.height;
    const x = (cos * u - sin * v) / depth + from.width / 2;
    const y = (sin * u + cos * v) / depth + from.height / 2;
    if (x < 0 || y < 0 || x >= from.width - 1 || y >= from.height - 1) continue;
    for (let channel = 0; channel < 3; channel++) {
      const at = 4 * (Math.floor(y) * from.width + Math.floor(x)) + channel;
      const upper = from.data[at] * (1 - (x % 1)) + from.data[at + 4] * (x % 1);
      const lower =
        from.data[at + 4 * from.width] * (1 - (x % 1)) + from.data[at + 4 * from.width + 4] * (x % 1);
      pixels.data[4 * pixel + channel] = upper * (1 - (y % 1)) + lower * (y % 1);
    }
  }
  return { ...drawn, pixels };
}

export const KINDS = {
  "even light": drawing,
  "uneven light": unevenlyLit,
  "a gradient": (seed) => drawing(seed, { hasGradient: true }),
  "a slant": slanted,
};

/** Boards of one size side by side, in cells of 30 pixels. `fills` has a colour for each symbol that is drawn. */
export function plainDrawing(boards, fills = { 0: [60, 60, 80], 1: [255, 200, 60], 2: [60, 220, 120] }) {
  const grids = boards.map((board) => board.split("/"));
  const [rows, columns] = [grids[0].length, grids[0][0].length];
  const { pixels, box } = canvas(grids.length * (30 * columns + 45) + 45, 30 * rows + 90, [15, 15, 20]);
  for (const [layer, grid] of grids.entries()) {
    for (const [cell, symbol] of [...grid.join("")].entries()) {
      const x = 60 + layer * (30 * columns + 45) + 30 * (cell % columns);
      if (fills[symbol]) box(x, 60 + 30 * Math.floor(cell / columns), 26, 26, fills[symbol]);
    }
  }
  return pixels;
}
