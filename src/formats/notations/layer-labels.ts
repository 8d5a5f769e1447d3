// `Layer 1`, `Layer 2`, … between the layers of a board. They go if a size says that it has layers, and they are in order.
import { type Notation, sidesIn } from "./notation.ts";

/** In English or in Chinese, whose numbers may be digits of either width or numerals. */
const LABEL = /^[ \t]*(?:layer ?(\d+)|\u7b2c ?([^\s\u5c42\u5c64]{1,3}) ?[\u5c42\u5c64])[:\uff1a]?[ ,;\t]*$/i;
/** One to ten. */
const NUMERALS = "\u4e00\u4e8c\u4e09\u56db\u4e94\u516d\u4e03\u516b\u4e5d\u5341";

export const layerLabels: Notation = {
  sign: /layer|[\u5c42\u5c64]|^ *\d+ ?[x\xd7] ?\d+ ?[x\xd7]/im,
  rewrite: (lines, context) =>
    lines.map((line) => {
      const sides = sidesIn(line);
      if (sides) [context.hasLayers, context.layer] = [sides.length === 3, undefined];
      const [label, english, chinese] = LABEL.exec(line) ?? [];
      if (!label || !(context.hasLayers || context.shape?.length === 3)) return line;
      const number = NUMERALS.indexOf(chinese) + 1 || Number((english ?? chinese).normalize("NFKC"));
      const { layer = Number.POSITIVE_INFINITY } = context;
      const inOrder = number === layer + 1 || (number <= 1 && layer > number);
      context.layer = inOrder ? number : Number.NaN;
      return inOrder ? "" : line;
    }),
};
