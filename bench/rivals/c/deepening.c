// The usual contest answer to the 4×4 Flip Game: try every set of 0 presses, then of 1, 2, … on an array of
// cells, until the board is all one colour. Input: packed boards. Answer: the fewest presses of each, or -1.
#include "harness.h"

// With a border, so that a press needs no bounds checks.
static char cells[6][6];

static void press(int button) {
  int row = button / 4 + 1, column = button % 4 + 1;
  cells[row][column] ^= 1;
  cells[row - 1][column] ^= 1;
  cells[row + 1][column] ^= 1;
  cells[row][column - 1] ^= 1;
  cells[row][column + 1] ^= 1;
}

static int is_uniform(void) {
  for (int row = 1; row <= 4; row++)
    for (int column = 1; column <= 4; column++)
      if (cells[row][column] != cells[1][1]) return 0;
  return 1;
}

/** Whether exactly `left` more presses, from button `first` on, finish the board. */
static int finishes(int first, int left) {
  if (left == 0) return is_uniform();
  for (int button = first; button + left <= 16; button++) {
    press(button);
    if (finishes(button + 1, left - 1)) return 1;
    press(button);
  }
  return 0;
}

static int fewest_presses(uint32_t board) {
  for (int cell = 0; cell < 16; cell++) cells[cell / 4 + 1][cell % 4 + 1] = board >> cell & 1;
  for (int depth = 0; depth <= 16; depth++)
    if (finishes(0, depth)) return depth;
  return -1;
}

int main(void) { answer_each(fewest_presses); }
