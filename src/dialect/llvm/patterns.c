// The folds of the llvm dialect that are not those of a meaning.
#include "dialect/llvm/llvm.h"
#include "ir/edit.h"
#include "ir/term/dense.h"
#include "rewrite/pattern.h"

// Keeps many extractions from one long chain of insertions linear.
enum { MOST_INSERTS_PASSED = 64 };

Member llvm_trace_member(const Body *body, Member member) {
  for (int passed = 0; member.depth && passed < MOST_INSERTS_PASSED; passed++) {
    Op insert = defining_op(body, member.aggregate, OP_LLVM_INSERTVALUE);
    if (!insert) break;
    Attr position = dictionary_entry(op_stored_properties(body, insert), 0).value;
    const int64_t *written = position->data;
    uint32_t length = attr_length(position), common = 0;
    while (common < length && common < member.depth && written[common] == member.path[common]) common++;
    if (common == length)
      member = (Member){op_operand(body, insert, 1), member.path + common, member.depth - common};
    else if (common < member.depth)
      member.aggregate = op_operand(body, insert, 0);
    else
      break;
  }
  return member;
}

static Member member_of(const Body *body, Op extract) {
  Attr position = op_property(body, extract, "position");
  return (Member){op_operand(body, extract, 0), position->data, attr_length(position)};
}

static bool replace_with_member(Builder *builder, Op extract, Member member) {
  if (member.aggregate == extract) return false; // a cycle, in a graph region
  if (!member.depth) return replace_with_value(builder->body, extract, member.aggregate);
  Attr position = attr_integer_array(builder->body->context, 64, member.path, member.depth);
  return REPLACE(builder, extract, OP_LLVM_EXTRACTVALUE, .operands = {VALUES(member.aggregate)},
                 .properties = {PROPERTY("position", position)});
}

static bool extract_inserted_member(Builder *builder, Op extract) {
  Member asked = member_of(builder->body, extract), found = llvm_trace_member(builder->body, asked);
  return found.aggregate != asked.aggregate && replace_with_member(builder, extract, found);
}

static bool extract_twice(Builder *builder, Op extract) {
  Op inner = operand_op(builder->body, extract, 0, OP_LLVM_EXTRACTVALUE);
  if (!inner) return false;
  Member first = member_of(builder->body, inner), second = member_of(builder->body, extract);
  int64_t *path = ARENA_NEW(builder->scratch, int64_t, first.depth + second.depth);
  memcpy(path, first.path, first.depth * sizeof *path);
  memcpy(path + first.depth, second.path, second.depth * sizeof *path);
  return replace_with_member(builder, extract, (Member){first.aggregate, path, first.depth + second.depth});
}

// The constant at a path of one, if it is listed or is the same everywhere; else NULL.
static Attr constant_member(Context *context, Attr whole, Member member, Type type) {
  uint32_t depth = 0;
  while (whole->kind == ATTR_ARRAY && depth < member.depth) whole = whole->children[member.path[depth++]];
  if (whole->kind == ATTR_DIALECT || depth == member.depth) return whole;
  bool fits = whole->kind == ATTR_DENSE && attr_lane(whole) && type_element(type) == whole->type->type;
  return fits ? attr_of_lane(context, type, attr_lane(whole)) : NULL;
}

static bool extract_constant_member(Builder *builder, Op extract) {
  Body *body = builder->body;
  Member member = member_of(body, extract);
  Type type = value_type(body, extract);
  Attr whole = value_constant(body, member.aggregate),
       part = whole ? constant_member(body->context, whole, member, type) : NULL;
  Value constant = part ? build_constant(builder, OP_LLVM_CONSTANT, part, type) : 0;
  return constant && replace_with_value(body, extract, constant);
}

// Of a bitcast or an addrspacecast.
static bool cast_needless(Builder *builder, Op cast) {
  Body *body = builder->body;
  if (op_operand_type(body, cast, 0) == value_type(body, cast))
    return replace_with_value(body, cast, op_operand(body, cast, 0));
  Op inner = operand_op(body, cast, 0, op_kind(body, cast));
  return inner && op_operand(body, inner, 0) != cast && inner != cast &&
         replace_operands(builder, cast, op_operands(builder, inner));
}

static bool compare_with_itself(Builder *builder, Op compare) {
  Body *body = builder->body;
  unsigned predicate = flags_mode(op_flags(body, compare));
  if (predicate > CMPI_NE || op_operand(body, compare, 0) != op_operand(body, compare, 1)) return false;
  Type type = value_type(body, compare);
  Attr truth = attr_of_lane(body->context, type, &(uint64_t){predicate == CMPI_EQ});
  return replace_with_value(body, compare, build_constant(builder, OP_LLVM_CONSTANT, truth, type));
}

// MLIR keeps a constant index in 29 bits.
static bool fold_element_indices(Builder *builder, Op op) {
  enum { LIMIT = 1 << 28 };
  Body *body = builder->body;
  Attr indices = op_property(body, op, "rawConstantIndices");
  int64_t *numbers = ARENA_NEW(builder->scratch, int64_t, attr_length(indices) + 1);
  ValueList operands = VALUES(op_operand(body, op, 0));
  for (uint32_t i = 0, next = 1; i < attr_length(indices); i++) {
    numbers[i] = attr_int64_at(indices, i);
    if (numbers[i] != LLVM_DYNAMIC_INDEX) continue;
    Value index = op_operand(body, op, next++);
    int64_t known = 0;
    if (value_integer(body, index, &known) && known >= -LIMIT && known < LIMIT &&
        !type_is_bool(value_type(body, index)))
      numbers[i] = known;
    else
      VEC_PUSH(builder->scratch, operands, index);
  }
  if (attr_length(indices) == 1 && !numbers[0] && op_operand_type(body, op, 0) == value_type(body, op))
    return replace_with_value(body, op, operands.items[0]);
  if (operands.count == op_operand_count(body, op)) return false;
  Attr folded = attr_integer_array(body->context, 32, numbers, attr_length(indices));
  return REPLACE(builder, op, OP_LLVM_GETELEMENTPTR, .operands = {operands}, .like = op,
                 .properties = {PROPERTY("rawConstantIndices", folded)}, .attributes = op_attributes(body, op));
}

static bool shuffle_sole_lane(Builder *builder, Op shuffle) {
  Body *body = builder->body;
  Type type = value_type(body, shuffle);
  return type == op_operand_type(body, shuffle, 0) && type_element_count(type) == 1 && !type_is_scalable(type) &&
         attr_int64_at(op_property(body, shuffle, "mask"), 0) == 0 &&
         replace_with_value(body, shuffle, op_operand(body, shuffle, 0));
}

const Pattern llvm_patterns[] = {
    PATTERN(OP_LLVM_EXTRACTVALUE, "extractvalue_twice", extract_twice),
    PATTERN(OP_LLVM_EXTRACTVALUE, "extractvalue_of_constant", extract_constant_member),
    PATTERN(OP_LLVM_EXTRACTVALUE, "extractvalue_of_insertvalue", extract_inserted_member, LOOKS_FAR),
    PATTERN(OP_LLVM_BITCAST, "llvm_cast_needless", cast_needless),
    PATTERN(OP_LLVM_ADDRSPACECAST, "llvm_cast_needless", cast_needless),
    PATTERN(OP_LLVM_ICMP, "icmp_with_itself", compare_with_itself),
    PATTERN(OP_LLVM_GETELEMENTPTR, "fold_element_indices", fold_element_indices),
    PATTERN(OP_LLVM_SHUFFLEVECTOR, "shufflevector_sole_lane", shuffle_sole_lane),
    {0},
};
