// The rewrites of spirv that go beyond one lane: composites, constant pairs, casts that regroup bits, access chains,
// and selections that only store.
#include "dialect/ops.h"
#include "dialect/spirv/pairs.h"
#include "ir/schema.h"
#include "ir/verify/verify.h"
#include "rewrite/fold.h"
#include "rewrite/rewriter.h"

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

// MLIR 22 reads no constant of struct type, so the two halves are inserted into an Undef.
static bool constant_pair(Rewriter *rewriter, Op op) {
  const Body *body = rewriter_body(rewriter);
  Attr operands[] = {value_constant(body, op_operand(body, op, 0)), value_constant(body, op_operand(body, op, 1))};
  Type half = op_operand_type(body, op, 0), whole = value_type(body, op);
  Attr halves[2];
  if (!fold_meaning(body->context, spirv_pair_meaning(op_kind(body, op)), operands, (Type[]){half, half}, halves))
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

static bool join_access_chains(Rewriter *rewriter, Op outer) {
  const Body *body = rewriter_body(rewriter);
  Value inner = op_operand(body, outer, 0);
  if (op_kind(body, inner) != OP_SPIRV_ACCESS_CHAIN) return false;
  Arena *scratch = rewriter_scratch(rewriter);
  ValueList operands = {0};
  for (uint32_t i = 0; i < op_operand_count(body, inner); i++) VEC_PUSH(scratch, operands, op_operand(body, inner, i));
  for (uint32_t i = 1; i < op_operand_count(body, outer); i++) VEC_PUSH(scratch, operands, op_operand(body, outer, i));
  OpSpec spec = op_spec(body, outer, scratch);
  spec.operands = operands.items;
  spec.operand_count = operands.count;
  Value joined = rewriter_create(rewriter, &spec);
  rewriter_replace(rewriter, outer, &joined);
  return true;
}

// The store of an arm that does nothing else and goes on to the merge block, or 0.
static Op lone_store(const Body *body, const Block *arm) {
  Op store = arm->first, branch = arm->last;
  bool is_lone = op_kind(body, store) == OP_SPIRV_STORE && op_next(body, store) == branch && !arm->arguments.count;
  if (!is_lone || op_kind(body, branch) != OP_SPIRV_BRANCH) return 0;
  return op_successor(body, branch, 0) == arm->region->last ? store : 0;
}

static bool stores_alike(const Body *body, Op a, Op b) {
  return op_operand(body, a, 0) == op_operand(body, b, 0) &&
         op_stored_properties(body, a) == op_stored_properties(body, b) &&
         op_attributes(body, a) == op_attributes(body, b);
}

static bool store_selected(Rewriter *rewriter, Op selection) {
  const Body *body = rewriter_body(rewriter);
  const Block *header = op_region(body, selection, 0)->first;
  if (!header || header->arguments.count || op_result_count(body, selection)) return false;
  Op branch = header->first;
  if (op_kind(body, branch) != OP_SPIRV_BRANCH_CONDITIONAL) return false;
  Op first = lone_store(body, op_successor(body, branch, 0)), second = lone_store(body, op_successor(body, branch, 1));
  if (!first || !second || !stores_alike(body, first, second)) return false;
  // Before version 1.4, SPIR-V selects only among scalars and vectors.
  Type type = op_operand_type(body, first, 1);
  if (!type->lane.width) return false;

  Value choices[] = {op_operand(body, branch, 0), op_operand(body, first, 1), op_operand(body, second, 1)};
  OpSpec select = {
      .kind = OP_SPIRV_SELECT, .operand_count = 3, .operands = choices, .result_count = 1, .result_types = &type};
  if (!verify_types(body->context, &select, (Type[]){value_type(body, choices[0]), type, type})) return false;
  Value stored[] = {op_operand(body, first, 0), rewriter_create(rewriter, &select)};
  OpSpec store = op_spec(body, first, rewriter_scratch(rewriter));
  store.operands = stored;
  rewriter_create(rewriter, &store);
  rewriter_erase(rewriter, selection);
  return true;
}

const Pattern spirv_patterns[] = {
    {OP_SPIRV_COMPOSITE_EXTRACT, "spirv_extract_known_member", extract_known_member},
    {OP_SPIRV_IADD_CARRY, "spirv_constant_pair", constant_pair},
    {OP_SPIRV_ISUB_BORROW, "spirv_constant_pair", constant_pair},
    {OP_SPIRV_SMUL_EXTENDED, "spirv_constant_pair", constant_pair},
    {OP_SPIRV_UMUL_EXTENDED, "spirv_constant_pair", constant_pair},
    {OP_SPIRV_BITCAST, "spirv_bitcast_twice", bitcast_twice},
    {OP_SPIRV_ACCESS_CHAIN, "spirv_join_access_chains", join_access_chains},
    {OP_SPIRV_SELECTION, "spirv_store_selected", store_selected},
    {0},
};
