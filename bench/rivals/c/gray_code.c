// The usual search for the fewest presses: every sum of the quiet patterns in Gray-code order, with one XOR and
// one 64-bit popcount a word. WORDS is fixed when it is built, so that the compiler can unroll and vectorise.
// The input is a solution and then the patterns, each of WORDS 64-bit words; the answer is the fewest presses.
#include <string.h>

#include "harness.h"

static uint32_t fewest_presses(const uint64_t (*vectors)[WORDS], int patterns) {
  _Alignas(64) uint64_t presses[WORDS];
  memcpy(presses, vectors[0], sizeof presses);
  uint32_t fewest = 0;
  for (int i = 0; i < WORDS; i++) fewest += __builtin_popcountll(presses[i]);
  for (uint64_t step = 1; step < 1ull << patterns; step++) {
    const uint64_t *pattern = vectors[1 + __builtin_ctzll(step)];
    uint32_t count = 0;
#ifdef __AVX2__
    // Left to itself the compiler XORs vectors and then extracts each word, which is slower than reloading it.
    for (int i = 0; i < WORDS; i++) presses[i] ^= pattern[i];
    __asm__ volatile("" : : "r"(presses) : "memory");
#pragma GCC unroll 64
    for (int i = 0; i < WORDS; i++) count += __builtin_popcountll(presses[i]);
#else
#pragma GCC unroll 64
    for (int i = 0; i < WORDS; i++) count += __builtin_popcountll(presses[i] ^= pattern[i]);
#endif
    if (count < fewest) fewest = count;
  }
  return fewest;
}

int main(void) {
  size_t count;
  const uint64_t (*vectors)[WORDS] = (const void *)read_input(&count);
  while (another_run()) {
    start_clock();
    uint32_t fewest = fewest_presses(vectors, count / 2 / WORDS - 1);
    stop_clock();
    write_answer(&fewest, 1);
  }
}
