// Builds the arithmetic and the structured control flow that lowerings are made of.
#include "dialect/common/lowering.h"
#include "dialect/common/run.h"

Value build_lanes(Builder *builder, OpKind kind, OpFlags flags, Type type, ValueList operands) {
  return build_spec(builder, &(OpSpec){.kind = kind,
                                       .flags = flags,
                                       .operand_count = operands.count,
                                       .operands = operands.items,
                                       .result_count = 1,
                                       .result_types = &type});
}

Value build_compare(Builder *builder, IntPredicate predicate, Value a, Value b) {
  Context *context = builder->body->context;
  Type type = type_with_element(context, value_type(builder->body, a), context->bool_type);
  return build_lanes(builder, OP_ARITH_CMPI, flags_with_mode(0, predicate), type, VALUES(a, b));
}

Value build_both(Builder *builder, Value a, Value b) {
  return a && b ? build_binary(builder, OP_ARITH_ANDI, 0, a, b) : a | b;
}

static Value constant_of(Builder *builder, OpKind kind, Type type, Attr value) {
  return shared_constant(builder, &(OpSpec){.kind = kind, .result_count = 1, .result_types = &type, .value = value});
}

Value lane_constant(Builder *builder, Type type, const uint64_t *words) {
  return constant_of(builder, OP_ARITH_CONSTANT, type, attr_of_lane(builder->body->context, type, words));
}

Value integer_constant(Builder *builder, Type type, int64_t number) {
  Attr scalar = attr_integer(builder->body->context, type_element(type), number);
  return scalar->type == type ? constant_of(builder, OP_ARITH_CONSTANT, type, scalar)
                              : lane_constant(builder, type, scalar->data);
}

Value poison_constant(Builder *builder, Type type) {
  return constant_of(builder, OP_UB_POISON, type, attr_poison(builder->body->context));
}

Value build_combined(Builder *builder, AtomicKind kind, OpFlags flags, Value old, Value given) {
  static const OpKind kinds[] = {
      [RMW_ADDF] = OP_ARITH_ADDF,         [RMW_ADDI] = OP_ARITH_ADDI,         [RMW_ANDI] = OP_ARITH_ANDI,
      [RMW_MAXIMUMF] = OP_ARITH_MAXIMUMF, [RMW_MAXNUMF] = OP_ARITH_MAXNUMF,   [RMW_MAXS] = OP_ARITH_MAXSI,
      [RMW_MAXU] = OP_ARITH_MAXUI,        [RMW_MINIMUMF] = OP_ARITH_MINIMUMF, [RMW_MINNUMF] = OP_ARITH_MINNUMF,
      [RMW_MINS] = OP_ARITH_MINSI,        [RMW_MINU] = OP_ARITH_MINUI,        [RMW_MULF] = OP_ARITH_MULF,
      [RMW_MULI] = OP_ARITH_MULI,         [RMW_ORI] = OP_ARITH_ORI,           [RMW_XORI] = OP_ARITH_XORI};
  if (kind == RMW_ASSIGN) return given;
  return build_binary(builder, kinds[kind], atomic_kind_is_float(kind) ? flags : 0, old, given);
}

Value build_identity(Builder *builder, AtomicKind kind, Type type) {
  if (kind == RMW_ASSIGN) return poison_constant(builder, type);
  LaneType lane = type->lane;
  uint64_t *words = ARENA_NEW(builder->scratch, uint64_t, integer_words(lane.width) + 1);
  if (lane.format) {
    lane_set_float_bits(words, lane.width, float_identity(lane.format, kind));
    return lane_constant(builder, type, words);
  }
  uint64_t small = kind == RMW_MINS || kind == RMW_ANDI || kind == RMW_MINU ? UINT64_MAX : kind == RMW_MULI;
  integer_resize(words, lane.width, &small, 64, true);
  if (kind == RMW_MAXS || kind == RMW_MINS) words[(lane.width - 1) / 64] ^= (uint64_t)1 << (lane.width - 1) % 64;
  return lane_constant(builder, type, words);
}

// Indices

Value item_value(Builder *builder, IndexItem item) {
  return item.value ? item.value : index_constant(builder, item.number);
}

uint32_t unrolled_count(const Builder *builder, int64_t count) {
  enum { MOST_UNROLLED = 1 << 16 };
  if (count > MOST_UNROLLED)
    fail_as(FAILURE_OVER_LIMIT, builder->position, "lowering this op would write out more than %d rows or lanes",
            MOST_UNROLLED);
  return (uint32_t)count;
}

ValueList new_value_list(const Builder *builder, uint32_t count) {
  return (ValueList){ARENA_NEW(builder->scratch, Value, count), count, count};
}

ValueList item_values(Builder *builder, IndexItems items) {
  ValueList values = new_value_list(builder, items.count);
  for (uint32_t i = 0; i < items.count; i++) values.items[i] = item_value(builder, items.items[i]);
  return values;
}

static IndexItem item_op(Builder *builder, OpKind kind, IndexItem a, IndexItem b) {
  Value left = item_value(builder, a), right = item_value(builder, b);
  return item_of_value(build_binary(builder, kind, 0, left, right));
}

IndexItem item_sum(Builder *builder, IndexItem a, IndexItem b) {
  int64_t x = item_constant(builder->body, a), y = item_constant(builder->body, b);
  if (size_add(x, y) != DYNAMIC) return item_of_number(size_add(x, y));
  return !x ? b : !y ? a : item_op(builder, OP_ARITH_ADDI, a, b);
}

IndexItem item_product(Builder *builder, IndexItem a, IndexItem b) {
  int64_t x = item_constant(builder->body, a), y = item_constant(builder->body, b);
  if (size_multiply(x, y) != DYNAMIC) return item_of_number(size_multiply(x, y));
  return x == 1 ? b : y == 1 ? a : item_op(builder, OP_ARITH_MULI, a, b);
}

IndexItems repeated_items(const Builder *builder, uint32_t count, int64_t number) {
  IndexItems items = {ARENA_NEW(builder->scratch, IndexItem, count), count, count};
  for (uint32_t i = 0; i < count; i++) items.items[i] = item_of_number(number);
  return items;
}

IndexItems packed_strides(Builder *builder, IndexItems sizes) {
  IndexItems strides = repeated_items(builder, sizes.count, 1);
  for (uint32_t i = sizes.count; i-- > 1;)
    strides.items[i - 1] = item_product(builder, strides.items[i], sizes.items[i]);
  return strides;
}

// Control

Op build_for(Builder *builder, Value lower, Value upper, Value step, ValueList carried) {
  Op loop = BUILD(builder, OP_SCF_FOR, .operands = {VALUES(lower, upper, step), carried},
                  .types = values_types(builder, carried));
  build_block(builder, op_region(builder->body, loop, 0),
              values_types(builder, values_joined(builder, VALUES(lower), carried)));
  return loop;
}

Op build_if(Builder *builder, Value condition, TypeList results) {
  Op choice = BUILD(builder, OP_SCF_IF, .operands = {VALUES(condition)}, .types = results);
  for (uint32_t i = 0; i < (results.count ? 2 : 1); i++)
    build_block(builder, op_region(builder->body, choice, i), NO_TYPES);
  return choice;
}

static Builder before_new_terminator(const Builder *outer, Op op) {
  Builder inside = builder_in(outer, op, 0);
  inside.before = build_terminator(&inside, NO_VALUES);
  return inside;
}

Builder builder_under(Builder *builder, Value condition) {
  return condition ? before_new_terminator(builder, build_if(builder, condition, NO_TYPES)) : *builder;
}

Builder build_nest(Builder *builder, IndexItems sizes, ValueList *counters) {
  Builder inside = *builder;
  ValueList uppers = item_values(builder, sizes);
  *counters = new_value_list(builder, sizes.count);
  for (uint32_t i = 0; i < sizes.count; i++) {
    Value zero = index_constant(builder, 0), one = index_constant(builder, 1);
    inside = before_new_terminator(builder, build_for(&inside, zero, uppers.items[i], one, NO_VALUES));
    counters->items[i] = inside.block->arguments.items[0];
  }
  return inside;
}
