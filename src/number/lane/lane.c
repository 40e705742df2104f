// Picks the kernel for an op, and moves lanes between words and packed bytes.
#include "number/lane/kernels.h"

#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "packed elements are copied to and from words as they are");

#define INTEGER_INFO(NAME, text, operands, results, traits) [MEANING_##NAME] = {text, operands, results, traits},
#define FLOAT_INFO(NAME, text, operands, results, traits)                                                              \
  INTEGER_INFO(NAME, text, operands, results, ON_FLOATS | (traits))
#define EXTENDED_INFO(NAME, text, operands, results, traits)                                                           \
  FLOAT_INFO(NAME, text, operands, results, EXTENDED | (traits))
const MeaningInfo meaning_info[MEANING_COUNT] = {[MEANING_NONE] = {"none", 0, 0, 0},
                                                 INTEGER_MEANINGS(INTEGER_INFO) FLOAT_MEANINGS(FLOAT_INFO)
                                                     EXTENDED_MEANINGS(EXTENDED_INFO)};

// The greatest width less one, so that a width of 0 wraps round and counts as too wide.
static uint32_t highest_bit(const LaneType *types, unsigned count, uint32_t highest) {
  for (unsigned i = 0; i < count; i++)
    if (types[i].width - 1 > highest) highest = types[i].width - 1;
  return highest;
}

LaneKernel *lane_kernel(const LaneOp *op) {
  const MeaningInfo *info = &meaning_info[op->meaning];
  uint32_t highest = highest_bit(op->results, info->result_count, highest_bit(op->operands, info->operand_count, 0));
  if (op->meaning == MEANING_NONE || highest >= LANE_MAX_BITS) return NULL;
  if (meaning_has(op->meaning, EXTENDED)) return lane_extended_kernel;
  LaneKernel *narrow = lane_narrow_kernel(op->meaning);
  if (!narrow) return highest < 64 ? lane_word_float_kernel(op) : lane_float_kernel;
  return highest < 64 ? narrow : lane_wide_kernel;
}

LaneStatus lane_eval(const LaneOp *op, const uint64_t *const operands[], uint64_t *const results[]) {
  LaneKernel *kernel = lane_kernel(op);
  return kernel ? kernel(op, operands, results) : LANE_UNSUPPORTED;
}

// The common sizes become single moves.
static inline void copy_element(void *to, const void *from, size_t size) {
  switch (size) {
  case 1: memcpy(to, from, 1); break;
  case 2: memcpy(to, from, 2); break;
  case 4: memcpy(to, from, 4); break;
  case 8: memcpy(to, from, 8); break;
  default: memcpy(to, from, size); break;
  }
}

// Assembled in a register: reading a word just after a narrower store to it would stall.
static inline uint64_t load_word(const uint8_t *bytes, size_t size) {
  uint16_t half = 0;
  uint32_t single = 0;
  uint64_t word = 0;
  switch (size) {
  case 1: return bytes[0];
  case 2: memcpy(&half, bytes, 2); return half;
  case 4: memcpy(&single, bytes, 4); return single;
  case 8: memcpy(&word, bytes, 8); return word;
  default:
    for (size_t i = 0; i < size; i++) word |= (uint64_t)bytes[i] << (8 * i);
    return word;
  }
}

void lane_load(uint64_t *words, const uint8_t *bytes, uint32_t width) {
  size_t top = integer_words(width) - 1;
  uint32_t top_width = width - (uint32_t)top * 64;
  if (top) memcpy(words, bytes, top * 8);
  words[top] = load_word(bytes + top * 8, lane_bytes(top_width)) & word_mask(top_width);
}

void lane_store(uint8_t *bytes, const uint64_t *words, uint32_t width) {
  copy_element(bytes, words, lane_bytes(width));
}
