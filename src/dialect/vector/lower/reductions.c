// Unrolls the reductions of several dimensions into arithmetic on rows, in the order in which the interpreter takes
// them.
#include "dialect/llvm/build.h"
#include "dialect/vector/lower/rows.h"

// A vector whose dimension i runs along loop `loops[i]`.
typedef struct {
  Value value;
  int64_t *loops;
  uint32_t rank;
} Indexed;

// At each point of the loops, the product of the factors is combined with a lane of the sums.
typedef struct {
  Indexed factors[2], sums, mask; // the second factor and the mask may be absent, and so may the sums' value
  VectorShape space;
  Type type; // of the result
  AtomicKind kind;
  OpFlags flags;
  bool is_fused;
  uint32_t lanes; // the loop that is not unrolled
  Type row;
} Reduction;

static Indexed indexed(const Builder *builder, Value value, uint32_t rank) {
  Indexed operand = {value, ARENA_NEW(builder->scratch, int64_t, rank + 1), rank};
  for (uint32_t i = 0; i < rank; i++) operand.loops[i] = i;
  return operand;
}

static Indexed indexed_by_map(const Builder *builder, Value value, Attr map) {
  Indexed operand = indexed(builder, value, map->count);
  for (uint32_t i = 0; i < map->count; i++) operand.loops[i] = map->children[i]->number;
  return operand;
}

static void move_lanes_last(Builder *builder, Indexed *operand, uint32_t lanes) {
  if (!operand->value) return;
  int64_t *order = indexed(builder, 0, operand->rank).loops;
  for (uint32_t i = 0; i + 1 < operand->rank; i++) {
    if (operand->loops[i] != lanes) continue;
    operand->loops[i] = operand->loops[i + 1], operand->loops[i + 1] = lanes;
    int64_t moved = order[i];
    order[i] = order[i + 1], order[i + 1] = moved;
  }
  operand->value = vector_transposed(builder, operand->value, order);
}

// Sets the position of the operand's row, or of its lane if it has no such rows, and returns its length.
static uint32_t position_at(const Reduction *reduction, const Indexed *operand, const int64_t *point,
                            int64_t *position) {
  uint32_t count = operand->rank - (operand->rank && operand->loops[operand->rank - 1] == reduction->lanes);
  for (uint32_t i = 0; i < count; i++) position[i] = point[operand->loops[i]];
  return count;
}

static Value row_at(Builder *builder, const Reduction *reduction, const Indexed *operand, const int64_t *point) {
  int64_t *position = ARENA_NEW(builder->scratch, int64_t, operand->rank + 1);
  Value part = vector_part(builder, operand->value, position, position_at(reduction, operand, point, position));
  Type element = type_element(value_type(builder->body, part));
  return vector_broadcast(builder, part, type_with_element(builder->body->context, reduction->row, element));
}

static Value converted_to(Builder *builder, Value value, Type element) {
  Type from = value_type(builder->body, value), to = type_with_element(builder->body->context, from, element);
  if (from == to) return value;
  bool widens = from->lane.width < to->lane.width;
  OpKind kind = !to->lane.format     ? widens ? OP_ARITH_EXTSI : OP_ARITH_TRUNCI
                : !from->lane.format ? OP_ARITH_SITOFP
                : widens             ? OP_ARITH_EXTF
                                     : OP_ARITH_TRUNCF;
  return build_cast(builder, kind, value, to);
}

Value neutral_lanes(Builder *builder, AtomicKind kind, Type type) {
  const FloatFormat *format = type->lane.format;
  if (kind != RMW_ADDF || !format->has_negative_zero) return build_identity(builder, kind, type);
  uint64_t words[2];
  lane_set_float_bits(words, format->width, format->sign_bit);
  return lane_constant(builder, type, words);
}

static Value build_reduction(Builder *builder, Op like, Value row, Value sum, Value mask) {
  Body *body = builder->body;
  Type type = value_type(body, row);
  AtomicKind kind = atomic_kind_of((CombiningKind)attr_int64(op_property(body, like, "kind")), type->lane);
  if (mask) row = build_select(builder, mask, row, neutral_lanes(builder, kind, type));
  Op reduced =
      BUILD(builder, OP_VECTOR_REDUCTION, .operands = {VALUES(row), sum ? VALUES(sum) : NO_VALUES}, .like = like);
  if (mask) op_set_flags(body, reduced, op_flags(body, reduced) & (OpFlags) ~(FLAG_NNAN | FLAG_NINF));
  if (!mask || sum || kind != RMW_ADDF) return reduced;
  Value any =
      BUILD(builder, OP_VECTOR_REDUCTION, .operands = {VALUES(mask)}, .properties = {NUMBERED("kind", COMBINE_OR)});
  return build_select(builder, any, reduced, build_identity(builder, kind, type->type));
}

static Value build_step(Builder *builder, Op op, const Reduction *reduction, const int64_t *point, Value sum) {
  Value term = row_at(builder, reduction, &reduction->factors[0], point);
  Value other = reduction->factors[1].value ? row_at(builder, reduction, &reduction->factors[1], point) : 0;
  Value mask = reduction->mask.value && sum ? row_at(builder, reduction, &reduction->mask, point) : 0;
  bool is_fused = reduction->is_fused && sum;
  if (other && !is_fused)
    term = build_combined(builder, reduction->row->lane.format ? RMW_MULF : RMW_MULI, reduction->flags, term, other);
  if (!sum) return term;
  if (!reduction->sums.rank) return build_reduction(builder, op, term, sum, mask);
  Value next = is_fused ? BUILD_VALUE(builder, OP_VECTOR_FMA, term, other, sum)
                        : build_combined(builder, reduction->kind, reduction->flags, sum, term);
  return mask ? build_select(builder, mask, next, sum) : next;
}

static Value unroll(Builder *builder, Op op, Reduction *reduction) {
  const Indexed *sums = &reduction->sums;
  uint32_t loops = reduction->space.sizes.count;
  int64_t *sizes = reduction->space.sizes.items, *point = ARENA_NEW(builder->scratch, int64_t, loops), steps = 1;
  reduction->lanes = sums->rank ? (uint32_t)sums->loops[sums->rank - 1] : loops - 1;
  reduction->row = type_vector(builder->body->context, type_element(reduction->type), 1, sizes + reduction->lanes,
                               reduction->space.scalable.items + reduction->lanes);
  sizes[reduction->lanes] = 1;
  for (uint32_t i = 0; i < loops; i++) {
    if (reduction->space.scalable.items[i] && i != reduction->lanes) return 0;
    steps = unrolled_count(builder, steps * unrolled_count(builder, sizes[i]));
  }
  move_lanes_last(builder, &reduction->mask, reduction->lanes);
  for (Indexed *factor = reduction->factors; factor < reduction->factors + 2 && factor->value; factor++) {
    factor->value = converted_to(builder, factor->value, reduction->row->type);
    move_lanes_last(builder, factor, reduction->lanes);
  }
  uint32_t outer = sums->rank ? sums->rank - 1 : 0, count = 0;
  ValueList rows = new_value_list(builder, (uint32_t)steps);
  int64_t *position = ARENA_NEW(builder->scratch, int64_t, outer + 1);
  do {
    int64_t row = 0;
    for (uint32_t i = 0; i < outer; i++)
      row = row * type_sizes(reduction->type)[i] + (position[i] = point[sums->loops[i]]);
    Value sum = rows.items[row] || !sums->value ? rows.items[row] : vector_part(builder, sums->value, position, outer);
    rows.items[row] = build_step(builder, op, reduction, point, sum);
  } while (next_point(point, sizes, loops));
  Value result = poison_constant(builder, reduction->type);
  memset(position, 0, outer * sizeof *position);
  do result = vector_with_part(builder, result, position, outer, rows.items[count++]);
  while (next_point(position, type_sizes(reduction->type), outer));
  return result;
}

// The three ops

static void describe_multi_reduction(const Builder *builder, Op op, Reduction *reduction) {
  Type source = op_operand_type(builder->body, op, 0);
  uint32_t rank = (uint32_t)type_rank(source);
  Attr reduced = op_property(builder->body, op, "reduction_dims");
  shape_add_from(&reduction->space, source, 0, rank);
  reduction->factors[0] = indexed(builder, op_operand(builder->body, op, 0), rank);
  reduction->sums = indexed(builder, op_operand(builder->body, op, 1), rank);
  reduction->sums.rank = 0;
  for (uint32_t i = 0; i < rank; i++) {
    bool is_kept = true;
    for (uint32_t j = 0; j < attr_length(reduced); j++) is_kept &= attr_int64_at(reduced, j) != i;
    if (is_kept) reduction->sums.loops[reduction->sums.rank++] = i;
  }
}

static void describe_contraction(const Builder *builder, Op op, Reduction *reduction) {
  const Body *body = builder->body;
  Attr maps = op_property(body, op, "indexing_maps");
  Type space = vector_contraction_mask(builder->scratch, body, op);
  shape_add_from(&reduction->space, space, 0, type_rank(space));
  for (uint32_t i = 0; i < 2; i++)
    reduction->factors[i] = indexed_by_map(builder, op_operand(body, op, i), maps->children[i]);
  reduction->sums = indexed_by_map(builder, op_operand(body, op, 2), maps->children[2]);
  reduction->flags = reduction->kind == RMW_ADDF ? FLAG_CONTRACT : 0;
}

static void describe_outer_product(const Builder *builder, Op op, Reduction *reduction) {
  const Body *body = builder->body;
  uint32_t rank = (uint32_t)type_rank(reduction->type);
  shape_add_from(&reduction->space, reduction->type, 0, rank);
  reduction->factors[0] = indexed(builder, op_operand(body, op, 0), 1);
  reduction->factors[1] = indexed(builder, op_operand(body, op, 1), rank - 1);
  reduction->factors[1].loops[0] = 1;
  reduction->sums = indexed(builder, op_named_value(body, op, "acc"), rank);
  reduction->is_fused = reduction->kind == RMW_ADDF;
}

Value unroll_reduction(Builder *builder, Op op, Value mask) {
  const Body *body = builder->body;
  OpKind kind = op_kind(body, op);
  if (kind == OP_VECTOR_REDUCTION)
    return build_reduction(builder, op, op_operand(body, op, 0), op_named_value(body, op, "acc"), mask);
  Reduction reduction = {.space.arena = builder->scratch, .type = value_type(body, op)};
  reduction.kind = atomic_kind_of((CombiningKind)attr_int64(op_property(body, op, "kind")), reduction.type->lane);
  (kind == OP_VECTOR_CONTRACT       ? describe_contraction
   : kind == OP_VECTOR_OUTERPRODUCT ? describe_outer_product
                                    : describe_multi_reduction)(builder, op, &reduction);
  reduction.mask = indexed(builder, mask, reduction.space.sizes.count);
  return unroll(builder, op, &reduction);
}

static bool lower_reduction(Builder *builder, Op op) {
  Value result = unroll_reduction(builder, op, 0);
  return result && replace_with_value(builder->body, op, result);
}

// LLVM reduces only the floats that it has.
static bool reduce_lane_by_lane(Builder *builder, Op op) {
  Body *body = builder->body;
  Value row = op_operand(body, op, 0), sum = op_named_value(body, op, "acc");
  Type type = value_type(body, row);
  if (llvm_has_lanes_of(type) || type_is_scalable(type)) return false;
  AtomicKind kind = atomic_kind_of((CombiningKind)attr_int64(op_property(body, op, "kind")), type->lane);
  for (int64_t i = 0; i < unrolled_count(builder, type_element_count(type)); i++) {
    Value lane = vector_part(builder, row, &i, (uint32_t)type_rank(type));
    sum = sum ? build_combined(builder, kind, op_flags(body, op), sum, lane) : lane;
  }
  return replace_with_value(body, op, sum);
}

// With its dimension first, each step is a part of the vector.
static bool lower_scan(Builder *builder, Op op) {
  Body *body = builder->body;
  Type type = value_type(body, op);
  int64_t along = attr_int64(op_property(body, op, "reduction_dim")), rank = type_rank(type);
  if (!vector_can_unroll(type, rank - 1) || vector_scalable(type)[along]) return false;
  int64_t *order = ARENA_NEW(builder->scratch, int64_t, 2 * rank), *back = order + rank;
  for (int64_t i = 0; i < rank; i++) back[order[i] = i ? i - (i <= along) : along] = i;
  AtomicKind kind = atomic_kind_of((CombiningKind)attr_int64(op_property(body, op, "kind")), type->lane);
  bool is_inclusive = attr_int64(op_property(body, op, "inclusive"));
  Value source = vector_transposed(builder, op_operand(body, op, 0), order), result = source;
  Value sum = is_inclusive ? vector_part(builder, source, &(int64_t){0}, 1)
                           : vector_part(builder, op_operand(body, op, 1), NULL, 0);
  for (int64_t i = 0; i < unrolled_count(builder, type_sizes(type)[along]); i++) {
    if (i) sum = build_combined(builder, kind, 0, sum, vector_part(builder, source, &(int64_t){i - !is_inclusive}, 1));
    result = vector_with_part(builder, result, &i, 1, sum);
  }
  result = vector_transposed(builder, result, back);
  return replace_op(body, op, VALUES(result, vector_broadcast(builder, sum, op_result_type(body, op, 1))));
}

const Pattern vector_reductions[] = {
    PATTERN(OP_VECTOR_MULTI_REDUCTION, "unroll_reduction", lower_reduction),
    PATTERN(OP_VECTOR_CONTRACT, "unroll_reduction", lower_reduction),
    PATTERN(OP_VECTOR_OUTERPRODUCT, "unroll_reduction", lower_reduction),
    PATTERN(OP_VECTOR_REDUCTION, "reduce_lane_by_lane", reduce_lane_by_lane),
    PATTERN(OP_VECTOR_SCAN, "unroll_scan", lower_scan),
    {0},
};
