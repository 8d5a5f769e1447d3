// Users rely on these, so they may only ever be raised. docs/limits.md lists them.

export const MAX_CELLS = 2 ** 27;
/** A side of a puzzle that has too many cells for a board, but a formula for its nullity. */
export const MAX_SIDE = 1_000_000;
/** Cells of a board that is written out as arrays or JSON. */
export const MAX_LISTED_CELLS = 2 ** 24;
/** Button–cell pairs of a puzzle that has no route of its own. */
export const MAX_PAIRS = 2 ** 26;
/** Button–cell pairs, cells or buttons, and working memory of Markowitz elimination. */
export const MAX_MARKOWITZ_PAIRS = 2 ** 25;
export const MAX_MARKOWITZ_SIDE = 2 ** 24 - 1;
export const MAX_MARKOWITZ_BYTES = 2 ** 30;
/** Entries of a dense matrix over GF(2): 32,768². */
export const MAX_BIT_ENTRIES = 2 ** 30;
/** Rows, or columns, of a `BitMatrix`. A row takes a whole word however short it is. */
export const MAX_MATRIX_SIDE = 2 ** 26;
/** Entries of a dense matrix with more than two colours: 4,096². */
export const MAX_BYTE_ENTRIES = 2 ** 24;
export const MAX_CENSUS_BOARDS = 2 ** 28;
export const MAX_BATCH_NULLITY = 20;
/** Solutions that a call with no time limit may have to compare. */
export const MAX_CANDIDATES = 2 ** 32;
/** Levels of one pack, and their cells in all. */
export const MAX_LEVELS = 2 ** 20;
export const MAX_LEVEL_CELLS = 2 ** 28;
export const MAX_COLORS = 255;
/** What one press of a button may cost. */
export const MAX_COST = 1_000_000;
/** Cells, or buttons, of an unsolvable board whose nearest solvable one is looked for. */
export const MAX_NEAREST_CELLS = 2 ** 20;
/** For `solveInOrder`: cells, or buttons; boards that it can all visit; and presses of a sequence. */
export const MAX_IN_ORDER_CELLS = 256;
export const MAX_IN_ORDER_BOARDS = 2 ** 27;
export const MAX_SEQUENCE = 100_000;
/** Characters of a file that is read as a whole: room for the largest board, with a separator after each cell. */
export const MAX_TEXT = 2 ** 28 + 2 ** 24;
/** Parsed JSON takes many times the memory of its text. This holds the 2^24 cells that JSON may have. */
export const MAX_JSON_LENGTH = 2 ** 27;
