// Evaluates an op over whole dense constants: by a bulk loop if there is one, else by a table if only a small operand
// varies, else by a kernel call for each lane. All three give the same bits.
#include "number/cpu.h"
#include "number/lanes_bulk.h"

#include <string.h>

enum {
  TABLE_MAX_BITS = 8,
  TABLE_SIZE = 1 << TABLE_MAX_BITS,
  TABLE_MIN_LANES = 2 * TABLE_SIZE, // with fewer, filling the table costs more than it saves
};

typedef struct {
  const LaneOp *op;
  LaneKernel *kernel;
  const LaneSpan *operands;
  uint8_t *const *results;
} Map;

static LaneStatus map_by_kernel(const Map *map, size_t begin, size_t end) {
  const LaneOp *op = map->op;
  const MeaningInfo info = meaning_info[op->meaning];
  uint64_t in[LANE_MAX_OPERANDS][LANE_MAX_WORDS];
  uint64_t out[LANE_MAX_RESULTS][LANE_MAX_WORDS];
  const uint64_t *const operands[LANE_MAX_OPERANDS] = {in[0], in[1], in[2], in[3]};
  uint64_t *const results[LANE_MAX_RESULTS] = {out[0], out[1]};
  LaneStatus status = 0;
  for (size_t lane = begin; lane < end && !(status & LANE_NO_VALUE); lane++) {
    for (unsigned i = 0; i < info.operand_count; i++) {
      LaneSpan span = map->operands[i];
      if (span.stride || lane == begin) lane_load(in[i], span.data + lane * span.stride, op->operands[i].width);
    }
    status |= map->kernel(op, operands, results);
    for (unsigned i = 0; i < info.result_count; i++)
      lane_store(map->results[i] + lane * lane_bytes(op->results[i].width), out[i], op->results[i].width);
  }
  return status;
}

static LaneSpan repeat_if_splat(LaneSpan span, uint32_t width, uint8_t copies[BULK_LANES * BULK_MAX_BYTES]) {
  if (span.stride) return span;
  for (size_t i = 0; i < BULK_LANES; i++) memcpy(copies + i * lane_bytes(width), span.data, lane_bytes(width));
  return (LaneSpan){copies, 0};
}

static LaneStatus map_by_loop(const Map *map, BulkLoop *loop, size_t count) {
  const LaneOp *op = map->op;
  unsigned last = meaning_info[op->meaning].operand_count - 1U;
  uint8_t copies[2][BULK_LANES * BULK_MAX_BYTES];
  Bulk bulk = {.op = op,
               .a = repeat_if_splat(map->operands[0], op->operands[0].width, copies[0]),
               .b = repeat_if_splat(map->operands[last], op->operands[last].width, copies[1]),
               .result = map->results[0],
               .count = count};
  for (size_t done = 0; done < count;) {
    size_t stop = loop(&bulk, done);
    done = count - stop < BULK_LANES ? count : stop + BULK_LANES;
    bulk.status |= map_by_kernel(map, stop, done);
  }
  return bulk.status;
}

// The only operand that varies, if a table of results can be indexed by it; else -1.
static int table_operand(const Map *map) {
  const LaneOp *op = map->op;
  const MeaningInfo *info = &meaning_info[op->meaning];
  if (info->result_count != 1 || op->results[0].width > 64) return -1;
  int varying = -1;
  for (int i = 0; i < info->operand_count; i++) {
    if (map->operands[i].stride == 0) continue;
    if (varying >= 0 || op->operands[i].width > TABLE_MAX_BITS) return -1;
    varying = i;
  }
  return varying;
}

typedef struct {
  uint64_t results[TABLE_SIZE]; // each starts with a packed element
  LaneStatus statuses[TABLE_SIZE];
} LookupTable;

static void fill_table(LookupTable *table, const Map *map, int varying) {
  LaneSpan operands[LANE_MAX_OPERANDS] = {0};
  memcpy(operands, map->operands, meaning_info[map->op->meaning].operand_count * sizeof *operands);
  for (unsigned key = 0; key < TABLE_SIZE; key++) {
    uint8_t element = (uint8_t)key;
    uint8_t *const results[LANE_MAX_RESULTS] = {(uint8_t *)&table->results[key]};
    operands[varying] = (LaneSpan){&element, 0};
    table->statuses[key] = map_by_kernel(&(Map){map->op, map->kernel, operands, results}, 0, 1);
  }
}

SPECIALIZED LaneStatus look_up(const LookupTable *table, const uint8_t *keys, size_t count, uint8_t *out, size_t size) {
  LaneStatus status = 0;
  for (size_t i = 0; i < count; i++) {
    uint8_t key = keys[i];
    status |= table->statuses[key];
    memcpy(out + i * size, &table->results[key], size);
  }
  return status;
}

static LaneStatus map_by_table(const Map *map, int varying, size_t count) {
  LookupTable table;
  fill_table(&table, map, varying);
  const uint8_t *keys = map->operands[varying].data;
  size_t size = lane_bytes(map->op->results[0].width);
  switch (size) {
  case 1: return look_up(&table, keys, count, map->results[0], 1);
  case 2: return look_up(&table, keys, count, map->results[0], 2);
  case 4: return look_up(&table, keys, count, map->results[0], 4);
  case 8: return look_up(&table, keys, count, map->results[0], 8);
  default: return look_up(&table, keys, count, map->results[0], size);
  }
}

LaneStatus lanes_map(const LaneOp *op, size_t count, const LaneSpan operands[], uint8_t *const results[]) {
  Map map = {op, lane_kernel(op), operands, results};
  if (!map.kernel) return LANE_UNSUPPORTED;
  if (count >= BULK_LANES) {
    BulkLoop *loop = op->operands[0].format ? bulk_float_loop(op) : bulk_integer_loop(op);
    if (loop) return map_by_loop(&map, loop, count);
  }
  int varying = count >= TABLE_MIN_LANES ? table_operand(&map) : -1;
  return varying >= 0 ? map_by_table(&map, varying, count) : map_by_kernel(&map, 0, count);
}
