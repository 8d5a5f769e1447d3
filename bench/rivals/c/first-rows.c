// The usual contest answer to 5×5 Lights Out: try all 32 ways to press the first row, each of which forces
// the other rows. Input: packed boards. Answer: the fewest presses of each, or -1.
#include "harness.h"

enum { SIDE = 5, ROW = (1 << SIDE) - 1, NONE = SIDE * SIDE + 1 };

static int fewest_presses(uint32_t board) {
  int best = NONE;
  for (uint32_t first = 0; first <= ROW; first++) {
    uint32_t above = 0, presses = first;
    int count = 0;
    for (int row = 0; row < SIDE; row++) {
      count += __builtin_popcount(presses);
      uint32_t still_lit = (board >> row * SIDE ^ above ^ presses ^ presses << 1 ^ presses >> 1) & ROW;
      above = presses;
      presses = still_lit;
    }
    if (presses == 0 && count < best) best = count;
  }
  return best == NONE ? -1 : best;
}

int main(void) { answer_each(fewest_presses); }
