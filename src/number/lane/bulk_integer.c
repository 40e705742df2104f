// Bulk loops for the integer ops that are defined everywhere, at the widths that C has. A step has a fixed length and
// works on local copies, so that the compiler turns it into vector code.
#include "number/lane/bulk.h"

#include <string.h>

// Each row gives a lane of the result from the unsigned lanes x and y.
#define BULK_OPS(X, bits)                                                                                              \
  X(bits, ADD, (x + y))                                                                                                \
  X(bits, SUB, (x - y))                                                                                                \
  X(bits, MUL, (1U * x * y))                                                                                           \
  X(bits, AND, (x & y))                                                                                                \
  X(bits, OR, (x | y))                                                                                                 \
  X(bits, XOR, (x ^ y))                                                                                                \
  X(bits, MAXU, (x > y ? x : y))                                                                                       \
  X(bits, MINU, (x < y ? x : y))                                                                                       \
  X(bits, MAXS, ((int##bits##_t)x > (int##bits##_t)y ? x : y))                                                         \
  X(bits, MINS, ((int##bits##_t)x < (int##bits##_t)y ? x : y))

#define LOOP(bits, NAME, lane)                                                                                         \
  static size_t loop_##NAME##_##bits(Bulk *bulk, size_t begin) {                                                       \
    const Bulk run = *bulk;                                                                                            \
    for (; begin + BULK_LANES <= run.count; begin += BULK_LANES) {                                                     \
      uint##bits##_t a[BULK_LANES];                                                                                    \
      uint##bits##_t b[BULK_LANES];                                                                                    \
      memcpy(a, run.a.data + begin * run.a.stride, sizeof a);                                                          \
      memcpy(b, run.b.data + begin * run.b.stride, sizeof b);                                                          \
      for (size_t i = 0; i < BULK_LANES; i++) {                                                                        \
        uint##bits##_t x = a[i];                                                                                       \
        uint##bits##_t y = b[i];                                                                                       \
        a[i] = (uint##bits##_t)(lane);                                                                                 \
      }                                                                                                                \
      memcpy(run.result + begin * sizeof *a, a, sizeof a);                                                             \
    }                                                                                                                  \
    return begin;                                                                                                      \
  }

#define CASE(bits, NAME, lane)                                                                                         \
  case MEANING_##NAME:                                                                                                 \
    return loop_##NAME##_##bits;

#define LOOPS(bits)                                                                                                    \
  BULK_OPS(LOOP, bits)                                                                                                 \
  static BulkLoop *loop_for_##bits(Meaning meaning) {                                                                  \
    switch (meaning) {                                                                                                 \
      BULK_OPS(CASE, bits)                                                                                             \
    default: return NULL;                                                                                              \
    }                                                                                                                  \
  }

LOOPS(8)
LOOPS(16)
LOOPS(32)
LOOPS(64)

BulkLoop *bulk_integer_loop(const LaneOp *op) {
  switch (op->operands[0].width) {
  case 8: return loop_for_8(op->meaning);
  case 16: return loop_for_16(op->meaning);
  case 32: return loop_for_32(op->meaning);
  case 64: return loop_for_64(op->meaning);
  default: return NULL;
  }
}
