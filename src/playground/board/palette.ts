// The board is a dark tray in either theme, so one palette serves the page, the canvas and saved pictures.

export const TRAY = "#151a28";
export const MARK = "#7df3ff";
export const WITNESS = "#ff9ad0";
export const TRAY_STYLE = { "--tray": TRAY, "--mark": MARK };
const OFF = "#2b3349";
/** All light enough for dark numerals, and far apart in hue. Numerals tell the values that share one. */
const LIT = ["#ffc843", "#7fdc8a", "#ff9576", "#b9a3ff", "#8fc2ff", "#f1f1e6", "#d9e85c", "#f7a8d8"];

export const fillOf = (value: number): string => (value === 0 ? OFF : LIT[(value - 1) % LIT.length]);

export const inkOf = (value: number): string => (value === 0 ? "#b4bdd6" : TRAY);

/** The colour of a mark that counts 2 or more. Steps near the golden angle keep the hues of small counts far apart. */
export function countColor(count: number): string {
  const hue = ((count - 2) * 97) / 253;
  const channel = (third: number): string =>
    Math.round(170 + 85 * Math.cos(2 * Math.PI * (hue - third / 3))).toString(16);
  return `#${[0, 1, 2].map(channel).join("")}`;
}
