// Evaluates an op by remembering its results, when all that varies from lane to lane fits a key of 16 bits. This serves
// any meaning, in any rounding mode, on any processor. The first lane with each key goes to the kernel, so nothing is
// computed for a value that is absent, and the status is that of the lanes present.
#include "number/cpu.h"
#include "number/lane/bulk.h"

#include <stdlib.h>
#include <string.h>

enum {
  KEY_MAX_BITS = 16,
  KEYS_PER_LANE = 4, // with fewer lanes, too few keys come twice to pay for the table
};

typedef enum {
  KEY_NONE,
  KEY_BYTE,   // one operand of up to 8 bits
  KEY_HALF,   // one operand of up to 16
  KEY_PAIR,   // two operands of up to 8
  KEY_SINGLE, // an f32 on its way to a format of up to 8 bits
} KeyKind;

typedef struct {
  KeyKind kind;
  uint32_t bits, first_bits;
  const uint8_t *first, *second;
} Keys;

static Keys keys_of(const Map *map) {
  const LaneOp *op = map->op;
  if (op->meaning == MEANING_CONVERTF && op->operands[0].format == &float_formats[FLOAT_F32] &&
      op->results[0].width <= 8 && map->operands[0].stride)
    return (Keys){KEY_SINGLE, KEY_MAX_BITS, .first = map->operands[0].data};
  Keys keys = {.kind = KEY_NONE};
  for (unsigned i = 0; i < meaning_info[op->meaning].operand_count; i++) {
    LaneSpan span = map->operands[i];
    uint32_t width = op->operands[i].width;
    if (!span.stride) continue;
    if (keys.kind == KEY_NONE && width <= KEY_MAX_BITS)
      keys = (Keys){width <= 8 ? KEY_BYTE : KEY_HALF, width, width, span.data, NULL};
    else if (keys.kind == KEY_BYTE && width <= 8)
      keys = (Keys){KEY_PAIR, keys.bits + width, keys.bits, keys.first, span.data};
    else
      return (Keys){.kind = KEY_NONE};
  }
  return keys;
}

// Bits above the key's may be set.
SPECIALIZED uint32_t key_at(KeyKind kind, Keys keys, size_t lane) {
  uint16_t half = 0;
  uint32_t single = 0;
  switch (kind) {
  case KEY_BYTE: return keys.first[lane];
  case KEY_HALF: memcpy(&half, keys.first + lane * sizeof half, sizeof half); return half;
  case KEY_PAIR:
    return (keys.first[lane] & ((1U << keys.first_bits) - 1)) | (uint32_t)keys.second[lane] << keys.first_bits;
  default:
    // The top half, rounded to odd, is finer by two bits or more than any such format, so it decides how the whole
    // rounds and whether it was exact.
    memcpy(&single, keys.first + lane * sizeof single, sizeof single);
    return single >> 16 | ((uint16_t)single != 0);
  }
}

// The table is a flag for each key, and then a result of `size` bytes for each.
SPECIALIZED LaneStatus look_up(KeyKind kind, size_t size, const Map *map, Keys keys, uint8_t *table, size_t count) {
  size_t mask = ((size_t)1 << keys.bits) - 1;
  uint8_t *known = table + mask + 1;
  uint8_t *out = map->results[0];
  LaneStatus status = 0;
  for (size_t lane = 0; lane < count; lane++) {
    size_t key = key_at(kind, keys, lane) & mask;
    if (__builtin_expect(table[key], 1)) {
      memcpy(out + lane * size, known + key * size, size);
      continue;
    }
    status |= map_by_kernel(map, lane, lane + 1);
    if (status & LANE_NO_VALUE) break;
    memcpy(known + key * size, out + lane * size, size);
    table[key] = true;
  }
  return status;
}

SPECIALIZED LaneStatus look_up_sized(KeyKind kind, const Map *map, Keys keys, uint8_t *table, size_t count) {
  size_t size = lane_bytes(map->op->results[0].width);
  switch (size) {
  case 1: return look_up(kind, 1, map, keys, table, count);
  case 2: return look_up(kind, 2, map, keys, table, count);
  case 4: return look_up(kind, 4, map, keys, table, count);
  default: return look_up(kind, size, map, keys, table, count);
  }
}

static LaneStatus look_up_all(const Map *map, Keys keys, uint8_t *table, size_t count) {
  switch (keys.kind) {
  case KEY_BYTE: return look_up_sized(KEY_BYTE, map, keys, table, count);
  case KEY_HALF: return look_up_sized(KEY_HALF, map, keys, table, count);
  case KEY_PAIR: return look_up_sized(KEY_PAIR, map, keys, table, count);
  default: return look_up(KEY_SINGLE, 1, map, keys, table, count);
  }
}

bool map_by_table(const Map *map, size_t count, LaneStatus *status) {
  size_t size = lane_bytes(map->op->results[0].width);
  if (count < BULK_LANES || meaning_info[map->op->meaning].result_count != 1 || size > BULK_MAX_BYTES) return false;
  Keys keys = keys_of(map);
  size_t key_count = (size_t)1 << keys.bits;
  if (keys.kind == KEY_NONE || count < key_count / KEYS_PER_LANE) return false;
  uint8_t *table = malloc(key_count * (1 + size));
  if (!table) return false;
  memset(table, false, key_count);
  *status = look_up_all(map, keys, table, count);
  free(table);
  return true;
}
