// Lowers structured control flow to branches. An op is lowered before those in it, so its regions are still as they
// were.
#include "dialect/cf/cf.h"
#include "dialect/common/lowering.h"
#include "dialect/lowerings.h"
#include "dialect/scf/scf.h"
#include "ir/branch.h"

// The ops after `op` go to a new block, which takes its results if `with_results`.
static Block *continuation_of(Builder *builder, Op op, bool with_results) {
  Body *body = builder->body;
  Block *rest = split_block_after(body, op);
  for (uint32_t i = 0; with_results && i < op_result_count(body, op); i++)
    block_add_argument(body, rest, op_result_type(body, op, i), builder->position);
  return rest;
}

static void build_fork(Builder *builder, Value condition, Target then, Target otherwise) {
  build_branch(builder, OP_CF_COND_BR, VALUES(condition), (Target[]){then, otherwise}, 2, NULL);
}

// Moves a region's blocks before `rest`, with a jump to `target` in place of each yield. Returns its entry.
static Block *unfold(const Builder *builder, Region *region, Block *rest, Block *target) {
  Body *body = builder->body;
  Block *entry = region->first;
  FOR_EACH_BLOCK (block, region) {
    Op yield = block->last;
    if (op_kind(body, yield) != OP_SCF_YIELD) continue;
    Builder at_end = builder_before(body, builder->scratch, yield);
    build_jump(&at_end, OP_CF_BR, target, op_operands(builder, yield));
    op_erase(body, yield);
  }
  region_splice(rest->region, rest, region);
  return entry ? entry : target;
}

// An unsigned loop ends where its counter would wrap.
static Value next_counter(Builder *builder, Op loop, Value counter) {
  Value step = op_operand(builder->body, loop, FOR_STEP), upper = op_operand(builder->body, loop, FOR_UPPER);
  if (!for_is_unsigned(builder->body, loop)) return build_binary(builder, OP_ARITH_ADDI, FLAG_NSW, counter, step);
  Value next = build_binary(builder, OP_ARITH_ADDI, 0, counter, step);
  return build_select(builder, build_compare(builder, CMPI_ULT, next, counter), upper, next);
}

// The loop's block keeps its arguments and becomes the header.
static bool lower_for(Builder *builder, Op loop) {
  if (!may_add_blocks(builder)) return false;
  Body *body = builder->body;
  Block *header = scf_block(body, loop, 0), *rest = continuation_of(builder, loop, false);
  Value counter = header->arguments.items[0];
  Builder at_top = builder_at_start(builder, header);
  Value goes_on = build_compare(&at_top, for_is_unsigned(body, loop) ? CMPI_ULT : CMPI_SLT, counter,
                                op_operand(body, loop, FOR_UPPER));
  Block *inside = split_block_after(body, goes_on);
  at_top = builder_at_end(builder, header);
  build_fork(&at_top, goes_on, (Target){.block = inside}, (Target){.block = rest});

  Op yield = inside->last;
  Builder at_latch = builder_before(body, builder->scratch, yield);
  ValueList passed =
      values_joined(builder, VALUES(next_counter(&at_latch, loop, counter)), op_operands(builder, yield));
  op_set_operands(body, yield, passed.items, passed.count);
  unfold(builder, header->region, rest, header);
  ValueList operands = op_operands(builder, loop);
  build_jump(builder, OP_CF_BR, header,
             values_joined(builder, VALUES(operands.items[FOR_LOWER]), values_from(operands, FOR_FIRST_INIT)));
  return replace_op(body, loop, values_from(header->arguments, 1));
}

static bool lower_while(Builder *builder, Op loop) {
  if (!may_add_blocks(builder)) return false;
  Body *body = builder->body;
  Block *before = scf_block(body, loop, WHILE_BEFORE), *rest = continuation_of(builder, loop, false);
  Op condition = before->last;
  ValueList operands = op_operands(builder, condition), passed = values_from(operands, 1);
  unfold(builder, before->region, rest, NULL);
  Block *after = unfold(builder, op_region(body, loop, WHILE_AFTER), rest, before);
  Builder at_test = builder_before(body, builder->scratch, condition);
  build_fork(&at_test, operands.items[0], (Target){after, passed}, (Target){.block = rest});
  op_erase(body, condition);
  build_jump(builder, OP_CF_BR, before, op_operands(builder, loop));
  return replace_op(body, loop, passed);
}

// Cases are compared in 64 bits, so that no index is taken for one that it only ends like.
static void build_switch(Builder *builder, Op op, const Target *targets, uint32_t count) {
  Context *context = builder->body->context;
  Type wide = type_signless(context, 64);
  Attr *cases = ARENA_NEW(builder->scratch, Attr, count);
  for (uint32_t i = 0; i + 1 < count; i++)
    cases[i] = attr_integer(context, wide, attr_int64_at(op_property(builder->body, op, "cases"), i));
  Value flag = build_cast(builder, OP_ARITH_INDEX_CAST, op_operand(builder->body, op, 0), wide);
  build_branch(builder, OP_CF_SWITCH, VALUES(flag), targets, count,
               dictionary_with(context, NULL, SLICE("case_values"), switch_case_values(context, cases, count - 1)));
}

// Of scf.if, scf.index_switch and scf.execute_region.
static bool lower_choice(Builder *builder, Op op) {
  if (!may_add_blocks(builder)) return false;
  Body *body = builder->body;
  Block *rest = continuation_of(builder, op, true);
  uint32_t count = op_region_count(body, op);
  Target *targets = ARENA_NEW(builder->scratch, Target, count);
  for (uint32_t i = 0; i < count; i++) targets[i].block = unfold(builder, op_region(body, op, i), rest, rest);
  if (op_kind(body, op) == OP_SCF_IF)
    build_fork(builder, op_operand(body, op, 0), targets[IF_THEN], targets[IF_ELSE]);
  else if (op_kind(body, op) == OP_SCF_INDEX_SWITCH)
    build_switch(builder, op, targets, count);
  else
    build_jump(builder, OP_CF_BR, targets[0].block, NO_VALUES);
  return replace_op(body, op, rest->arguments);
}

// Parallel loops run in order

static Value parallel_bound(Builder *builder, Op loop, uint32_t bound, uint32_t dimension) {
  static const char *const groups[LOOP_BOUNDS] = {"lower", "upper", "step"};
  if (op_kind(builder->body, loop) == OP_SCF_PARALLEL)
    return op_group_operands(builder, loop, groups[bound]).items[dimension];
  return item_value(builder,
                    op_index_items(builder, loop, groups[bound], forall_static_bounds[bound]).items[dimension]);
}

// Builds the loops from one dimension inward, and returns what they give.
static ValueList build_sequence(Builder *builder, Op loop, ValueList counters, ValueList carried) {
  Body *body = builder->body;
  if (counters.count == loop_rank(body, loop)) {
    Op end = scf_terminator(body, loop, 0);
    ValueList given = inline_block(builder, scf_block(body, loop, 0), counters);
    for (uint32_t i = 0; i < carried.count; i++)
      given.items[i] =
          inline_block(builder, scf_block(body, end, i), VALUES(carried.items[i], given.items[i])).items[0];
    return given;
  }
  Value bounds[LOOP_BOUNDS];
  for (uint32_t i = 0; i < LOOP_BOUNDS; i++) bounds[i] = parallel_bound(builder, loop, i, counters.count);
  Op next = build_for(builder, bounds[LOOP_LOWER], bounds[LOOP_UPPER], bounds[LOOP_STEP], carried);
  Builder inside = builder_in(builder, next, 0);
  ValueList arguments = inside.block->arguments;
  build_terminator(&inside, build_sequence(&inside, loop, values_joined(builder, counters, VALUES(arguments.items[0])),
                                           values_from(arguments, 1)));
  return op_results(builder, next);
}

static bool lower_parallel(Builder *builder, Op loop) {
  if (op_kind(builder->body, loop) == OP_SCF_FORALL && op_result_count(builder->body, loop)) return false;
  return replace_op(builder->body, loop,
                    build_sequence(builder, loop, NO_VALUES, op_group_operands(builder, loop, "inits")));
}

const Pattern scf_to_cf[] = {
    PATTERN(OP_SCF_FOR, "for_to_branches", lower_for),
    PATTERN(OP_SCF_WHILE, "while_to_branches", lower_while),
    PATTERN(OP_SCF_IF, "choice_to_branches", lower_choice),
    PATTERN(OP_SCF_INDEX_SWITCH, "choice_to_branches", lower_choice),
    PATTERN(OP_SCF_EXECUTE_REGION, "choice_to_branches", lower_choice),
    PATTERN(OP_SCF_PARALLEL, "parallel_to_for", lower_parallel),
    PATTERN(OP_SCF_FORALL, "parallel_to_for", lower_parallel),
    {0},
};
