// The rewrites of spirv that go beyond one lane: composites, constant pairs, and casts that regroup bits.
#include "dialect/ops.h"
#include "ir/schema.h"
#include "pass/patterns/patterns.h"
#include "rewrite/fold.h"

// Keeps many extractions from one long chain of insertions linear.
enum { MAX_INSERTS_PASSED = 1024 };

// Whether one path of indices leads into the other, or they are equal.
static bool paths_overlap(Attr a, Attr b) {
  for (uint32_t i = 0; i < attr_length(a) && i < attr_length(b); i++)
    if (attr_int64_at(a, i) != attr_int64_at(b, i)) return false;
  return true;
}

// The operand of a CompositeConstruct that is the whole member at `path`, or 0.
static Value constituent(const Body *body, Op construct, Attr path) {
  uint32_t count = op_operand_count(body, construct);
  Type type = value_type(body, construct);
  if (attr_length(path) != 1 || (type->kind == TYPE_VECTOR && type_element_count(type) != count)) return 0;
  uint64_t index = (uint64_t)attr_int64_at(path, 0);
  return index < count ? op_operand(body, construct, (uint32_t)index) : 0;
}

static Value known_member(const Body *body, Value composite, Attr path) {
  for (int passed = 0; op_kind(body, composite) == OP_SPIRV_COMPOSITE_INSERT; passed++) {
    Attr written = op_property(body, composite, "indices");
    if (paths_overlap(written, path))
      return attr_length(written) == attr_length(path) ? op_operand(body, composite, 0) : 0;
    if (passed == MAX_INSERTS_PASSED) return 0;
    composite = op_operand(body, composite, 1);
  }
  return op_kind(body, composite) == OP_SPIRV_COMPOSITE_CONSTRUCT ? constituent(body, composite, path) : 0;
}

static bool extract_known_member(Rewriter *rewriter, Op extract) {
  const Body *body = rewriter_body(rewriter);
  Value member = known_member(body, op_operand(body, extract, 0), op_property(body, extract, "indices"));
  if (!member || member == extract || value_type(body, member) != value_type(body, extract)) return false;
  rewriter_replace(rewriter, extract, &member);
  return true;
}

static Value insert_member(Rewriter *rewriter, Value member, Value composite, int64_t index) {
  const Body *body = rewriter_body(rewriter);
  Context *context = body->context;
  Attr step = attr_integer(context, type_signless(context, 32), index);
  Type type = value_type(body, composite);
  OpSpec spec = {.kind = OP_SPIRV_COMPOSITE_INSERT,
                 .operand_count = 2,
                 .operands = (Value[]){member, composite},
                 .result_count = 1,
                 .result_types = &type,
                 .properties = dictionary_with(context, NULL, SLICE("indices"), attr_array(context, &step, 1))};
  return rewriter_create(rewriter, &spec);
}

static Meaning pair_meaning(OpKind kind) {
  switch (kind) {
  case OP_SPIRV_IADD_CARRY: return MEANING_ADD_CARRY;
  case OP_SPIRV_ISUB_BORROW: return MEANING_SUB_BORROW;
  case OP_SPIRV_SMUL_EXTENDED: return MEANING_MULS_EXTENDED;
  default: return MEANING_MULU_EXTENDED;
  }
}

// MLIR 22 reads no constant of struct type, so the two halves are inserted into an Undef.
static bool constant_pair(Rewriter *rewriter, Op op) {
  const Body *body = rewriter_body(rewriter);
  Attr operands[] = {value_constant(body, op_operand(body, op, 0)), value_constant(body, op_operand(body, op, 1))};
  Type half = op_operand_type(body, op, 0), whole = value_type(body, op);
  Attr halves[2];
  if (!fold_meaning(body->context, pair_meaning(op_kind(body, op)), operands, (Type[]){half, half}, halves))
    return false;
  Value low = rewriter_constant(rewriter, OP_SPIRV_CONSTANT, halves[0], half);
  Value high = rewriter_constant(rewriter, OP_SPIRV_CONSTANT, halves[1], half);
  Value pair = rewriter_create(rewriter, &(OpSpec){.kind = OP_SPIRV_UNDEF, .result_count = 1, .result_types = &whole});
  pair = insert_member(rewriter, high, insert_member(rewriter, low, pair, 0), 1);
  rewriter_replace(rewriter, op, &pair);
  return true;
}

static bool bitcast_twice(Rewriter *rewriter, Op cast) {
  Body *body = rewriter_body(rewriter);
  Value inner = op_operand(body, cast, 0);
  if (op_kind(body, inner) != OP_SPIRV_BITCAST) return false;
  Value result = op_operand(body, inner, 0);
  if (result == cast) return false;
  if (value_type(body, result) != value_type(body, cast)) {
    OpSpec spec = op_spec(body, cast, rewriter_scratch(rewriter));
    spec.operands = &result;
    result = rewriter_create(rewriter, &spec);
  }
  rewriter_replace(rewriter, cast, &result);
  return true;
}

const Pattern spirv_patterns[] = {
    {OP_SPIRV_COMPOSITE_EXTRACT, "spirv_extract_known_member", extract_known_member},
    {OP_SPIRV_IADD_CARRY, "spirv_constant_pair", constant_pair},
    {OP_SPIRV_ISUB_BORROW, "spirv_constant_pair", constant_pair},
    {OP_SPIRV_SMUL_EXTENDED, "spirv_constant_pair", constant_pair},
    {OP_SPIRV_UMUL_EXTENDED, "spirv_constant_pair", constant_pair},
    {OP_SPIRV_BITCAST, "spirv_bitcast_twice", bitcast_twice},
    {0},
};
