// Breadth-first search over two-way sliders with end stops. A board is a word with four bits for each slider, of which
// the top one catches a step past either end, so a move is one addition and one test. Its number in the bitmap of seen
// boards moves by a constant too. Input: the sliders (up to 8), their positions (up to 7), the start, the goal's
// position, and a row of steps from -1 to 1 for each button. Answer: the fewest presses or -1, the boards seen,
// and the first move.
#include "harness.h"

typedef struct { uint32_t packed, number; } Board;

int main(void) {
  size_t count;
  int32_t *input = (int32_t *)read_input(&count);
  int sliders = input[0], positions = input[1], *start = input + 2, goal = start[sliders], *steps = start + sliders + 1;
  int moves = 2 * (count - sliders - 3) / sliders;
  while (another_run()) {
    start_clock();
    Board first = {0}, move[64] = {0};
    uint32_t boards = 1, target = 0, guards = 0, headroom = 0;
    for (int i = 0; i < sliders; i++, boards *= positions) {
      first.packed += start[i] << 4 * i, first.number += start[i] * boards, target += goal * boards;
      guards |= 8u << 4 * i, headroom |= (8 - positions) << 4 * i;
      for (int m = 0; m < moves; m++) {
        uint32_t step = steps[m / 2 * sliders + i] * (m & 1 ? -1 : 1);
        move[m].packed += step << 4 * i, move[m].number += step * boards;
      }
    }
    uint64_t *seen = calloc(boards / 64 + 1, sizeof *seen);
    Board *queue = malloc((boards + 1) * sizeof *queue);
    // The way back, which an answer with its presses needs.
    uint8_t *via = malloc(boards);
    uint32_t head = 0, tail = 1;
    int32_t depth = 0;
    queue[0] = first, seen[first.number / 64] |= 1ull << first.number % 64;
    for (; head < tail && !(seen[target / 64] >> target % 64 & 1); depth++) {
      for (uint32_t end = tail; head < end; head++) {
        Board board = queue[head];
        // The new neighbours are sifted with no branch, since they cannot be predicted.
        uint64_t fresh = 0;
        for (int m = 0; m < moves; m++) {
          uint32_t packed = board.packed + move[m].packed;
          uint32_t number = board.number + (move[m].number & -!((packed | (packed + headroom)) & guards));
          fresh |= (~seen[number / 64] >> number % 64 & 1) << m;
        }
        for (; fresh; fresh &= fresh - 1) {
          int m = __builtin_ctzll(fresh);
          Board next = {board.packed + move[m].packed, board.number + move[m].number};
          seen[next.number / 64] |= 1ull << next.number % 64;
          via[next.number] = m, queue[tail++] = next;
        }
      }
    }
    int32_t answer[] = {seen[target / 64] >> target % 64 & 1 ? depth : -1, tail, tail > 1 ? via[queue[1].number] : 0};
    free(seen), free(queue), free(via);
    stop_clock();
    write_answer(answer, 3);
  }
}
