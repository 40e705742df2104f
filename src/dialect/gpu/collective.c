// The ops through which a kernel's threads hand values to each other.
#include "dialect/common/shaped.h"
#include "dialect/gpu/hooks.h"

static void verify_power_of_two(Verifier *verifier, const Body *body, Op op, const char *name) {
  uint32_t number = (uint32_t)attr_int64(op_property(body, op, name));
  REQUIRE(verifier, number && !(number & (number - 1)), "needs '%s' to be a power of two, but it is %u", name, number);
}

void gpu_verify_rotate(Verifier *verifier, const Body *body, Op op) {
  verify_power_of_two(verifier, body, op, "width");
  int64_t offset = attr_int64(op_property(body, op, "offset"));
  REQUIRE(verifier, offset >= 0 && offset < (uint32_t)attr_int64(op_property(body, op, "width")),
          "needs an offset that is not negative, and is less than its width");
}

void gpu_verify_broadcast(Verifier *verifier, const Body *body, Op op) {
  bool is_specific = op_property(body, op, "broadcast_type")->number == FROM_SPECIFIC_LANE;
  REQUIRE(verifier, is_specific == (op_named_value(body, op, "lane") != 0),
          "takes a lane exactly when it says 'specific_lane'");
}

// Reductions

static bool reduction_suits(Reduction reduction, Type element) {
  switch (reduction) {
  case REDUCE_ADD:
  case REDUCE_MUL: return true;
  case REDUCE_MINNUMF:
  case REDUCE_MAXNUMF:
  case REDUCE_MINIMUMF:
  case REDUCE_MAXIMUMF: return element->kind == TYPE_FLOAT;
  default: return element->kind == TYPE_INTEGER;
  }
}

static void verify_reduction(Verifier *verifier, Attr reduction, Type type) {
  REQUIRE(verifier, reduction_suits((Reduction)reduction->number, type_element(type)), "cannot reduce %s by '%s'",
          verify_text(verifier, type), enum_case_of(reduction->enumeration, reduction->number)->name);
}

void gpu_verify_subgroup_reduce(Verifier *verifier, const Body *body, Op op) {
  verify_reduction(verifier, op_property(body, op, "op"), value_type(body, op));
  verify_power_of_two(verifier, body, op, "cluster_stride");
  if (op_property(body, op, "cluster_size"))
    verify_power_of_two(verifier, body, op, "cluster_size");
  else
    REQUIRE(verifier, attr_int64(op_property(body, op, "cluster_stride")) == 1, "has a cluster's stride but no size");
}

static void verify_combiner(Verifier *verifier, const Region *region, Type type) {
  const Body *body = region->body;
  verify_block_arguments(verifier, region, 2, type);
  bool yields = false;
  FOR_EACH_BLOCK (block, region) {
    if (op_kind(body, block->last) != OP_GPU_YIELD) continue;
    yields = true;
    REQUIRE(verifier, op_operand_count(body, block->last) == 1 && op_operand_type(body, block->last, 0) == type,
            "needs its body to yield one %s", verify_text(verifier, type));
  }
  REQUIRE(verifier, yields, "needs a 'gpu.yield' in its body");
}

void gpu_verify_all_reduce(Verifier *verifier, const Body *body, Op op) {
  const Region *region = op_region(body, op, 0);
  Attr reduction = op_property(body, op, "op");
  REQUIRE(verifier, !reduction != !region->first, "needs either a kind of reduction or a body, and not both");
  if (reduction)
    verify_reduction(verifier, reduction, value_type(body, op));
  else
    verify_combiner(verifier, region, value_type(body, op));
}

// gpu.warp_execute_on_lane_0

void gpu_parse_warp_results(Parser *parser, OpState *state, ParsedPart parts[]) {
  (void)state;
  accept_arrow_types(parser, parts[0].types);
}

void gpu_print_warp_results(Printer *printer, const Body *body, Op op, const PrintedPart parts[]) {
  if (!parts[0].range.count) return;
  print_text(printer, " -> (");
  print_result_types(printer, body, op, parts[0].range);
  print_char(printer, ')');
}

// MLIR takes no `%name#1` for the lane.
bool gpu_warp_fits_syntax(const Body *body, Op op) { return !value_has_siblings(body, op_operand(body, op, 0)); }

// Whether `whole` is `warp_size` vectors like `part` side by side.
static bool is_shared_out(Type whole, Type part, int64_t warp_size) {
  if (whole->kind != TYPE_VECTOR || part->kind != TYPE_VECTOR) return false;
  if (whole->type != part->type || type_rank(whole) != type_rank(part)) return false;
  int64_t parts = 1;
  for (int64_t i = 0; i < type_rank(whole); i++) {
    int64_t size = type_sizes(whole)[i], share = type_sizes(part)[i];
    if (size % share || __builtin_mul_overflow(parts, size / share, &parts)) return false;
  }
  return parts == warp_size;
}

static void verify_distribution(Verifier *verifier, Type whole, Type part, int64_t warp_size) {
  REQUIRE(verifier, whole == part || is_shared_out(whole, part, warp_size),
          "cannot share %s out as one %s for each of %lld lanes", verify_text(verifier, whole),
          verify_text(verifier, part), (long long)warp_size);
}

void gpu_verify_warp(Verifier *verifier, const Body *body, Op op) {
  const Block *block = op_region(body, op, 0)->first;
  Range operands = op_group(body, op, "args");
  int64_t warp_size = attr_int64(op_property(body, op, "warp_size"));
  REQUIRE(verifier, block->arguments.count == operands.count, "needs a block argument for each of its 'args'");
  REQUIRE(verifier, op_operand_count(body, block->last) == op_result_count(body, op),
          "needs its body to yield a value for each result");
  for (uint32_t i = 0; i < operands.count; i++)
    verify_distribution(verifier, value_type(body, block->arguments.items[i]),
                        op_operand_type(body, op, operands.start + i), warp_size);
  for (uint32_t i = 0; i < op_result_count(body, op); i++)
    verify_distribution(verifier, op_operand_type(body, block->last, i), op_result_type(body, op, i), warp_size);
}
