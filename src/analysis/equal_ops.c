// Compares ops and hashes their regions. The recursion goes only as deep as regions nest.
#include "analysis/equal_ops.h"

// Comparing ops

// Pairs the values defined within one op's regions with those of another's.
typedef struct {
  const Body *body;
  Arena *arena;
  NumberTable partners;
} Pairing;

static Value partner(const Pairing *pairing, Value value) {
  Value paired = pairing->partners.count ? (Value)number_table_get(&pairing->partners, value).number : 0;
  return paired ? paired : value;
}

static void pair(Pairing *pairing, Value a, Value b) {
  number_table_slot(pairing->arena, &pairing->partners, a)->number = b;
}

static bool same_operands(const Pairing *pairing, Op a, Op b) {
  const Body *body = pairing->body;
  uint32_t count = op_operand_count(body, a), same = 0;
  if (count != op_operand_count(body, b)) return false;
  while (same < count && partner(pairing, op_operand(body, a, same)) == op_operand(body, b, same)) same++;
  if (same == count) return true;
  return operands_commute(body, a) && partner(pairing, op_operand(body, a, 0)) == op_operand(body, b, 1) &&
         partner(pairing, op_operand(body, a, 1)) == op_operand(body, b, 0);
}

static Attr unregistered_name(const Body *body, Op op) {
  return op_detail(body, op) ? op_detail(body, op)->name : NULL;
}

static bool same_attributes(const Body *body, Op a, Op b) {
  Attr first = value_constant(body, a), second = value_constant(body, b);
  return (first == second || (first && second && attr_equal(first, second))) &&
         op_flags(body, a) == op_flags(body, b) && op_stored_properties(body, a) == op_stored_properties(body, b) &&
         op_attributes(body, a) == op_attributes(body, b) && unregistered_name(body, a) == unregistered_name(body, b);
}

static bool same_ops(Pairing *pairing, Op a, Op b);

static bool same_blocks(Pairing *pairing, const Block *a, const Block *b) {
  const Body *body = pairing->body;
  if (a->arguments.count != b->arguments.count) return false;
  for (uint32_t i = 0; i < a->arguments.count; i++) {
    if (value_type(body, a->arguments.items[i]) != value_type(body, b->arguments.items[i])) return false;
    pair(pairing, a->arguments.items[i], b->arguments.items[i]);
  }
  Op x = a->first, y = b->first;
  for (; x && y; x = op_next(body, x), y = op_next(body, y)) {
    if (!same_ops(pairing, x, y)) return false;
    for (uint32_t i = 0; i < op_result_count(body, x); i++) pair(pairing, op_result(x, i), op_result(y, i));
  }
  return x == y;
}

static bool is_plain_region(const Body *body, const Region *region) {
  return region->body == body && region->first == region->last;
}

static bool same_regions(Pairing *pairing, const Region *a, const Region *b) {
  if (!is_plain_region(pairing->body, a) || !is_plain_region(pairing->body, b)) return false;
  return a->first && b->first ? same_blocks(pairing, a->first, b->first) : a->first == b->first;
}

static bool same_ops(Pairing *pairing, Op a, Op b) {
  const Body *body = pairing->body;
  uint32_t results = op_result_count(body, a), regions = op_region_count(body, a);
  if (op_kind(body, a) != op_kind(body, b) || results != op_result_count(body, b) ||
      regions != op_region_count(body, b) || !same_operands(pairing, a, b) || !same_attributes(body, a, b))
    return false;
  for (uint32_t i = 0; i < results; i++)
    if (op_result_type(body, a, i) != op_result_type(body, b, i)) return false;
  for (uint32_t i = 0; i < regions; i++)
    if (!same_regions(pairing, op_region(body, a, i), op_region(body, b, i))) return false;
  return true;
}

bool ops_equal(Arena *scratch, const Body *body, Op a, Op b) {
  if (UNLIKELY(op_has(body, a, POSITIONAL)) && op_parent(body, a) != op_parent(body, b)) return false;
  return same_ops(&(Pairing){.body = body, .arena = scratch}, a, b);
}

// Hashing regions

// A value defined inside counts by the order of definition, which `numbers` holds. Returns false if the region is one
// that same_regions does not compare.
static bool hash_region(Arena *arena, const Body *body, const Region *region, NumberTable *numbers, uint64_t *hash) {
  if (!is_plain_region(body, region)) return false;
  if (!region->first) return true;
  for (uint32_t i = 0; i < region->first->arguments.count; i++) {
    uint64_t number = FORWARDED + numbers->count;
    number_table_slot(arena, numbers, region->first->arguments.items[i])->number = number;
  }
  FOR_EACH_OP (op, body, region->first) {
    *hash = hash_mix(*hash, hash_all_but_operands(body, op));
    for (uint32_t i = 0; i < op_operand_count(body, op); i++) {
      uint64_t number = number_table_get(numbers, op_operand(body, op, i)).number;
      *hash += hash_operand(i, operands_commute(body, op), number ? number : op_operand(body, op, i));
    }
    for (uint32_t i = 0; i < op_region_count(body, op); i++)
      if (!hash_region(arena, body, op_region(body, op, i), numbers, hash)) return false;
    for (uint32_t i = 0; i < op_result_count(body, op); i++) {
      uint64_t number = FORWARDED + numbers->count;
      number_table_slot(arena, numbers, op_result(op, i))->number = number;
    }
  }
  return true;
}

bool hash_regions(Arena *scratch, const Body *body, Op op, uint64_t *hash) {
  NumberTable numbers = {0};
  arena_reset(scratch);
  for (uint32_t i = 0; i < op_region_count(body, op); i++)
    if (!hash_region(scratch, body, op_region(body, op, i), &numbers, hash)) return false;
  return true;
}
