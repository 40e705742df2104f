// Builds the llvm dialect's constants, arithmetic and aggregates.
#include "dialect/llvm/build.h"
#include "ir/term/dense.h"

// Constants

static Value constant_of(Builder *builder, OpKind kind, Type type, Attr value) {
  return shared_constant(builder, &(OpSpec){.kind = kind, .result_count = 1, .result_types = &type, .value = value});
}

Value llvm_constant(Builder *builder, Type type, Attr value) {
  return constant_of(builder, OP_LLVM_CONSTANT, type, llvm_retyped(builder->body->context, value, type));
}

Value llvm_integer(Builder *builder, Type type, int64_t number) {
  return llvm_constant(builder, type, attr_integer(builder->body->context, type_element(type), number));
}

Value llvm_poison(Builder *builder, Type type) {
  return constant_of(builder, OP_LLVM_POISON, type, attr_poison(builder->body->context));
}

Value llvm_zero(Builder *builder, Type type) {
  return constant_of(builder, OP_LLVM_ZERO, type, term_bare(builder->body->context, &llvm_zero_class));
}

// Integers

static Value fold_or_build(Builder *builder, OpKind kind, OpFlags flags, Value a, Value b) {
  const Body *body = builder->body;
  int64_t x = 0, y = 0, neutral = kind == OP_LLVM_MUL;
  bool knows_a = value_integer(body, a, &x), knows_b = value_integer(body, b, &y);
  if (knows_a && knows_b)
    return llvm_integer(builder, value_type(body, a),
                        (int64_t)(neutral ? (uint64_t)x * (uint64_t)y : (uint64_t)x + (uint64_t)y));
  if (knows_a && (x == neutral || !x)) return x == neutral ? b : a;
  if (knows_b && (y == neutral || !y)) return y == neutral ? a : b;
  return build_binary(builder, kind, flags, a, b);
}

Value llvm_sum(Builder *builder, OpFlags flags, Value a, Value b) {
  return fold_or_build(builder, OP_LLVM_ADD, flags, a, b);
}
Value llvm_product(Builder *builder, OpFlags flags, Value a, Value b) {
  return fold_or_build(builder, OP_LLVM_MUL, flags, a, b);
}

Value llvm_compare(Builder *builder, IntPredicate predicate, Value a, Value b) {
  Context *context = builder->body->context;
  Type type = type_with_element(context, value_type(builder->body, a), context->bool_type);
  return build_lanes(builder, OP_LLVM_ICMP, flags_with_mode(0, predicate), type, VALUES(a, b));
}

Value llvm_select(Builder *builder, Value condition, Value a, Value b) {
  return build_lanes(builder, OP_LLVM_SELECT, 0, value_type(builder->body, a), VALUES(condition, a, b));
}

Value llvm_resized(Builder *builder, Value value, Type type, bool is_signed) {
  uint32_t width = value_type(builder->body, value)->lane.width;
  if (width == type->lane.width) return value;
  return build_lanes(builder,
                     width > type->lane.width ? OP_LLVM_TRUNC
                     : is_signed              ? OP_LLVM_SEXT
                                              : OP_LLVM_ZEXT,
                     0, type, VALUES(value));
}

// Aggregates

static Op build_at_position(Builder *builder, OpKind kind, Member member, ValueList operands, Type type) {
  Context *context = builder->body->context;
  NamedAttr position = {schema_of(context, kind)->properties[0].name_attr,
                        attr_integer_array(context, 64, member.path, member.depth)};
  return build_spec(builder, &(OpSpec){.kind = kind,
                                       .operand_count = operands.count,
                                       .operands = operands.items,
                                       .result_count = 1,
                                       .result_types = &type,
                                       .properties = attr_dictionary(context, &position, 1)});
}

Value llvm_member_at(Builder *builder, Member member) {
  member = llvm_trace_member(builder->body, member);
  Type type = value_type(builder->body, member.aggregate);
  for (uint32_t i = 0; i < member.depth; i++) type = llvm_member_type(type, member.path[i]);
  if (!member.depth) return member.aggregate;
  if (op_kind(builder->body, member.aggregate) == OP_LLVM_POISON) return llvm_poison(builder, type);
  return build_at_position(builder, OP_LLVM_EXTRACTVALUE, member, VALUES(member.aggregate), type);
}

Value llvm_with_member(Builder *builder, Member member, Value value) {
  if (!member.depth) return value;
  return build_at_position(builder, OP_LLVM_INSERTVALUE, member, VALUES(member.aggregate, value),
                           value_type(builder->body, member.aggregate));
}

typedef struct {
  Type type;
  const int64_t *path;
  uint32_t depth;
} Leaf;
typedef VEC(Leaf) LeafList;

static void list_leaves(const Builder *builder, Leaf at, LeafList *leaves) {
  if (at.type->kind != TYPE_DIALECT || llvm_is_pointer(at.type)) {
    unrolled_count(builder, leaves->count);
    VEC_PUSH(builder->scratch, *leaves, at);
    return;
  }
  for (int64_t i = 0; llvm_member_type(at.type, i); i++) {
    int64_t *path = ARENA_NEW(builder->scratch, int64_t, at.depth + 1);
    for (uint32_t level = 0; level < at.depth; level++) path[level] = at.path[level];
    path[at.depth] = i;
    list_leaves(builder, (Leaf){llvm_member_type(at.type, i), path, at.depth + 1}, leaves);
  }
}

static LeafList leaves_of(const Builder *builder, Type type) {
  LeafList leaves = {0};
  list_leaves(builder, (Leaf){.type = type}, &leaves);
  return leaves;
}

TypeList llvm_leaf_types(const Builder *builder, Type type) {
  LeafList leaves = leaves_of(builder, type);
  TypeList types = {ARENA_NEW(builder->scratch, Type, leaves.count), leaves.count, leaves.count};
  for (uint32_t i = 0; i < leaves.count; i++) types.items[i] = leaves.items[i].type;
  return types;
}

ValueList llvm_leaves(Builder *builder, Value aggregate) {
  LeafList leaves = leaves_of(builder, value_type(builder->body, aggregate));
  ValueList values = new_value_list(builder, leaves.count);
  for (uint32_t i = 0; i < leaves.count; i++)
    values.items[i] = llvm_member_at(builder, (Member){aggregate, leaves.items[i].path, leaves.items[i].depth});
  return values;
}

Value llvm_from_leaves(Builder *builder, Type type, ValueList values) {
  LeafList leaves = leaves_of(builder, type);
  ENSURE(leaves.count == values.count);
  Value aggregate = leaves.count == 1 && !leaves.items[0].depth ? 0 : llvm_poison(builder, type);
  for (uint32_t i = 0; i < leaves.count; i++)
    aggregate =
        llvm_with_member(builder, (Member){aggregate, leaves.items[i].path, leaves.items[i].depth}, values.items[i]);
  return aggregate;
}

Type llvm_row_type(Type type) {
  while (llvm_type_is(type, &llvm_array_class)) type = type->type;
  return type;
}

bool llvm_replace_by_rows(Builder *builder, Op op, RowLowering *lower) {
  ValueList operands = converted_values(builder, op_operands(builder, op)), results = op_results(builder, op);
  TypeList types = op_result_types(builder, op), row_types = op_result_types(builder, op);
  for (uint32_t i = 0; i < types.count; i++)
    row_types.items[i] = llvm_row_type(types.items[i] = converted_type(builder, types.items[i]));
  if (row_types.items[0] == types.items[0]) {
    lower(builder, op, operands, types, results.items);
    return replace_converted(builder, op, results);
  }
  LeafList rows = leaves_of(builder, types.items[0]);
  for (uint32_t i = 0; i < results.count; i++) results.items[i] = llvm_poison(builder, types.items[i]);
  ValueList in = new_value_list(builder, operands.count), out = new_value_list(builder, results.count);
  for (const Leaf *row = rows.items; row < rows.items + rows.count; row++) {
    for (uint32_t i = 0; i < in.count; i++) {
      bool has_rows = llvm_type_is(value_type(builder->body, operands.items[i]), &llvm_array_class);
      in.items[i] = llvm_member_at(builder, (Member){operands.items[i], row->path, has_rows ? row->depth : 0});
    }
    lower(builder, op, in, row_types, out.items);
    for (uint32_t i = 0; i < out.count; i++)
      results.items[i] = llvm_with_member(builder, (Member){results.items[i], row->path, row->depth}, out.items[i]);
  }
  return replace_converted(builder, op, results);
}

// Vectors

Value llvm_lane(Builder *builder, Value vector, Value position) {
  return build_lanes(builder, OP_LLVM_EXTRACTELEMENT, 0, value_type(builder->body, vector)->type,
                     VALUES(vector, position));
}

Value llvm_with_lane(Builder *builder, Value vector, Value position, Value lane) {
  return build_lanes(builder, OP_LLVM_INSERTELEMENT, 0, value_type(builder->body, vector),
                     VALUES(vector, lane, position));
}

Value llvm_shuffle(Builder *builder, Value a, Value b, const int64_t *lanes, uint32_t count) {
  Context *context = builder->body->context;
  Type given = value_type(builder->body, a),
       type = type_vector(context, given->type, 1, &(int64_t){count}, vector_scalable(given));
  return BUILD(builder, OP_LLVM_SHUFFLEVECTOR, .operands = {VALUES(a, b)}, .types = TYPES(type),
               .properties = {PROPERTY("mask", attr_integer_array(context, 32, lanes, count))});
}

Value llvm_splat(Builder *builder, Type vector, Value scalar) {
  if (value_lane(builder->body, scalar)) return llvm_constant(builder, vector, value_constant(builder->body, scalar));
  Value poison = llvm_poison(builder, vector), first = llvm_with_lane(builder, poison, llvm_index(builder, 0), scalar);
  uint32_t count = unrolled_count(builder, type_sizes(vector)[0]);
  if (count == 1 && !type_is_scalable(vector)) return first;
  return llvm_shuffle(builder, first, poison, ARENA_NEW(builder->scratch, int64_t, count), count);
}

Value llvm_step(Builder *builder, Type vector) {
  if (type_is_scalable(vector)) return BUILD(builder, OP_LLVM_STEPVECTOR, .types = TYPES(vector));
  Context *context = builder->body->context;
  uint32_t count = unrolled_count(builder, type_sizes(vector)[0]), width = vector->lane.width;
  DenseDraft *draft = dense_begin(context, vector, count);
  for (uint64_t i = 0; i < count; i++) lane_store(dense_bytes(draft) + i * lane_bytes(width), &i, width);
  return llvm_constant(builder, vector, dense_end(context, draft));
}
