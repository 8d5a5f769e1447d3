// Usage: m4ri OPERATION METHOD ROWS COLUMNS [ROWS COLUMNS], with the packed matrices as input.
// Only the library's call is timed: not the copy that it overwrites, nor any conversion.
#include "harness.h"
#include <m4ri/m4ri.h>
#include <string.h>

static size_t words_for(int bits) { return (bits + 31) / 32; }

// On a little-endian machine M4RI orders the bits of a row as flipsolve does.
static mzd_t *unpack(const uint32_t *words, int rows, int columns) {
  mzd_t *matrix = mzd_init(rows, columns);
  size_t width = words_for(columns);
  for (int row = 0; row < rows; row++) memcpy(mzd_row(matrix, row), words + row * width, width * 4);
  return matrix;
}

static void write_matrix(mzd_t *matrix) {
  size_t width = words_for(matrix->ncols);
  uint32_t *words = malloc(matrix->nrows * width * 4);
  for (int row = 0; row < matrix->nrows; row++) memcpy(words + row * width, mzd_row(matrix, row), width * 4);
  write_answer(words, matrix->nrows * width);
  free(words);
}

static int is(const char *one, const char *other) { return strcmp(one, other) == 0; }

int main(int argc, char **argv) {
  const char *operation = argv[1];
  int pluq = is(argv[2], "pluq");
  size_t count;
  uint32_t *input = read_input(&count);
  mzd_t *given_a = unpack(input, atoi(argv[3]), atoi(argv[4]));
  input += given_a->nrows * words_for(given_a->ncols);
  mzd_t *given_b = argc > 5 ? unpack(input, atoi(argv[5]), atoi(argv[6])) : mzd_init(1, 1);

  while (another_run()) {
    mzd_t *a = mzd_copy(NULL, given_a), *b = mzd_copy(NULL, given_b), *answer = a;
    uint32_t rank = 0;
    start_clock();
    if (is(operation, "rank") || is(operation, "rref")) {
      int full = is(operation, "rref");
      rank = pluq ? mzd_echelonize_pluq(a, full) : mzd_echelonize_m4ri(a, full, 0);
    } else if (is(operation, "multiply")) {
      answer = is(argv[2], "strassen") ? mzd_mul(NULL, a, b, 0) : mzd_mul_m4rm(NULL, a, b, 0);
    } else if (is(operation, "inverse") && !pluq) {
      answer = mzd_inv_m4ri(NULL, a, 0);
    } else {
      // A·X = B; for an inverse, B is the identity.
      mzd_solve_left(a, b, 0, 0);
      answer = b;
    }
    stop_clock();
    if (is(operation, "rank")) write_answer(&rank, 1);
    else write_matrix(answer);
    if (answer != a && answer != b) mzd_free(answer);
    mzd_free(a);
    mzd_free(b);
  }
}
