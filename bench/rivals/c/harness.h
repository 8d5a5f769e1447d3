// What every C rival shares with bench/harness/native.ts. A rival is written as
//
//   size_t count;
//   uint32_t *input = read_input(&count);
//   while (another_run()) {
//     start_clock();
//     ...
//     stop_clock();
//     write_answer(answer, words);
//   }
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static double started_ms, last_ms, total_ms;
static int runs;

static inline double now_ms(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

/** All of standard input, as words. */
static inline uint32_t *read_input(size_t *count) {
  uint32_t *words = NULL;
  *count = 0;
  for (size_t room = 1024; !feof(stdin); room *= 2) {
    words = (uint32_t *)realloc(words, room * sizeof *words);
    *count += fread(words + *count, sizeof *words, room - *count, stdin);
  }
  return words;
}

/** True for one warm-up, then until both the repeats and the time that were asked for are done. */
static inline int another_run(void) {
  return runs <= atoi(getenv("BENCH_REPEATS")) || total_ms < atof(getenv("BENCH_TIME"));
}

static inline void start_clock(void) { started_ms = now_ms(); }

static inline void stop_clock(void) {
  last_ms = now_ms() - started_ms;
  if (runs++ > 0) total_ms += last_ms;
}

/** Ends a run: its milliseconds, the number of words, and the words. */
static inline void write_answer(const void *words, uint32_t count) {
  fwrite(&last_ms, sizeof last_ms, 1, stdout);
  fwrite(&count, sizeof count, 1, stdout);
  fwrite(words, sizeof(uint32_t), count, stdout);
}

/** The whole of a rival that turns each word of its input into one number. */
static inline void answer_each(int (*answer)(uint32_t)) {
  size_t count;
  uint32_t *input = read_input(&count);
  int32_t *answers = (int32_t *)malloc(count * sizeof *answers);
  while (another_run()) {
    start_clock();
    for (size_t i = 0; i < count; i++) answers[i] = answer(input[i]);
    stop_clock();
    write_answer(answers, count);
  }
}
