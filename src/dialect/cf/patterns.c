// Simplifies the branches of cf. A pattern reads only the blocks next to its branch, or shortens the path that it has
// followed, so that all of them together take time in step with the region. They leave the blocks of a RIGID op alone.
#include "dialect/cf/cf.h"
#include "dialect/common/build.h"
#include "ir/branch.h"
#include "ir/users.h"
#include "rewrite/pattern.h"

// The integer attribute that a branch's condition or flag is, or NULL.
static Attr known_selector(const Body *body, Op op) {
  Attr constant = value_constant(body, op_operand(body, op, 0));
  return constant && constant->kind == ATTR_INTEGER ? constant : NULL;
}

static bool same_target(const Target *a, const Target *b) {
  return a->block == b->block && values_equal(a->operands, b->operands);
}

static bool is_alone(const Body *body, const Block *block, OpKind kind) {
  return block->first == block->last && op_kind(body, block->last) == kind;
}

static bool is_rigid(const Body *body, Op op) {
  const Region *region = op_block(body, op)->region;
  return op_has(region->owner_body, region->owner, RIGID);
}

static bool replace_branch(Builder *builder, Op op, OpKind kind, const Target *targets, uint32_t count,
                           Attr properties) {
  Body *body = builder->body;
  if (is_rigid(body, op)) return false;
  build_branch(builder, kind, kind == OP_CF_BR ? NO_VALUES : VALUES(op_operand(body, op, 0)), targets, count,
               properties);
  return replace_op(body, op, NO_VALUES);
}

static bool take_successor(Builder *builder, Op op, uint32_t index) {
  Target target = branch_target(builder->scratch, builder->body, op, index);
  return replace_branch(builder, op, OP_CF_BR, &target, 1, NULL);
}

// The branch that alone leads to the block of `op`, if it is of the same kind and on the same value; else 0.
static Op deciding_branch(const Body *body, Op op) {
  const Block *block = op_block(body, op);
  if (block->uses != 1) return 0;
  Op earlier = block->sole_branch;
  bool decides = op_kind(body, earlier) == op_kind(body, op) && op_operand(body, earlier, 0) == op_operand(body, op, 0);
  return decides && earlier != op ? earlier : 0;
}

static bool erase_true_assertion(Builder *builder, Op op) {
  return value_is_integer(builder->body, op_operand(builder->body, op, 0), 1) &&
         replace_op(builder->body, op, NO_VALUES);
}

// Blocks that only forward

// Whether the block is one cf.br, and its arguments are used nowhere else.
static bool only_forwards(const Body *body, const Block *block) {
  if (!is_alone(body, block, OP_CF_BR)) return false;
  uint64_t other_uses = 0;
  for (uint32_t i = 0; i < block->arguments.count; i++) other_uses += value_uses(body, block->arguments.items[i]);
  for (uint32_t i = 0; other_uses && i < op_operand_count(body, block->last); i++)
    other_uses -= value_is_argument_of(body, op_operand(body, block->last, i), block);
  return !other_uses;
}

// MLIR leaves the way into an endless loop of cf.br as it is. Looking only so far keeps the time linear.
static bool nears_endless_loop(const Body *body, const Block *block) {
  enum { LOOK_AHEAD = 32 };
  const Block *seen = block;
  for (uint32_t step = 1; step <= LOOK_AHEAD && op_kind(body, block->last) == OP_CF_BR; step++) {
    block = op_successor(body, block->last, 0);
    if (block == seen) return true;
    if (!(step & (step - 1))) seen = block;
  }
  return false;
}

static bool is_skippable(const Body *body, const Block *block) {
  return only_forwards(body, block) && !nears_endless_loop(body, block);
}

// Where control goes on from a target that only forwards.
static Target target_after(Arena *scratch, const Body *body, const Target *target) {
  Target next = branch_target(scratch, body, target->block->last, 0);
  for (uint32_t i = 0; i < next.operands.count; i++) {
    Value *operand = &next.operands.items[i];
    if (value_is_argument_of(body, *operand, target->block))
      *operand = target->operands.items[value_index(body, *operand)];
  }
  return next;
}

// Makes each of a run of forwarding blocks branch straight to the end of the run, or to the last block of its loop.
static void shorten_run(Arena *scratch, Body *body, Block *first) {
  BlockList run = {0};
  NumberTable seen = {0};
  for (Block *block = first; only_forwards(body, block); block = op_successor(body, block->last, 0)) {
    if (number_table_slot(scratch, &seen, block->last)->number++) {
      if (run.count) run.count--;
      break;
    }
    VEC_PUSH(scratch, run, block);
  }
  for (uint32_t i = run.count; i-- > 1;) {
    Op branch = run.items[i - 1]->last;
    Target target = branch_target(scratch, body, branch, 0);
    target = target_after(scratch, body, &target);
    branch_set_targets(scratch, body, branch, &target);
  }
}

static bool skip_forwarding_blocks(Builder *builder, Op op) {
  Body *body = builder->body;
  uint32_t count = op_successor_count(body, op), first = 0;
  while (first < count && !is_skippable(body, op_successor(body, op, first))) first++;
  if (first == count || is_rigid(body, op)) return false;
  Arena *scratch = builder->scratch;
  Target *targets = branch_targets(scratch, body, op);
  for (uint32_t i = first; i < count; i++) {
    if (!is_skippable(body, targets[i].block)) continue;
    shorten_run(scratch, body, targets[i].block);
    targets[i] = target_after(scratch, body, &targets[i]);
  }
  return replace_branch(builder, op, op_kind(body, op), targets, count, op_stored_properties(body, op));
}

// cf.br

static bool merge_sole_successor(Builder *builder, Op op) {
  Body *body = builder->body;
  Block *block = op_block(body, op), *next = op_successor(body, op, 0);
  if (next->uses != 1 || next == block || is_rigid(body, op)) return false;
  for (uint32_t i = 0; i < next->arguments.count; i++)
    value_replace(body, next->arguments.items[i], op_operand(body, op, i));
  op_erase(body, op);
  block_absorb(body, block, next);
  return true;
}

// cf.cond_br

static bool take_constant_condition(Builder *builder, Op op) {
  Attr condition = known_selector(builder->body, op);
  return condition && take_successor(builder, op, !attr_int64(condition));
}

static bool select_for_equal_targets(Builder *builder, Op op) {
  const Body *body = builder->body;
  if (op_successor(body, op, 0) != op_successor(body, op, 1) || is_rigid(body, op)) return false;
  Target *targets = branch_targets(builder->scratch, body, op);
  if (!same_target(&targets[0], &targets[1]) && targets[0].block->uses != 2) return false;
  for (uint32_t i = 0; i < targets[0].operands.count; i++) {
    Value *then = &targets[0].operands.items[i], otherwise = targets[1].operands.items[i];
    if (*then != otherwise) *then = BUILD_VALUE(builder, OP_ARITH_SELECT, op_operand(body, op, 0), *then, otherwise);
  }
  return replace_branch(builder, op, OP_CF_BR, targets, 1, NULL);
}

static bool take_decided_condition(Builder *builder, Op op) {
  const Body *body = builder->body;
  return deciding_branch(body, op) && take_successor(builder, op, op_block(body, op)->sole_successor);
}

static bool use_constant_in(Builder *builder, const Block *block, Value condition, bool truth) {
  Body *body = builder->body;
  UseSiteList uses = value_uses_in(builder->scratch, body, condition, block);
  Value constant = 0;
  for (uint32_t i = 0; i < uses.count; i++) {
    if (op_block(body, uses.items[i].user) != block) continue;
    if (!constant) constant = build_bool(builder, truth);
    op_set_operand(body, uses.items[i].user, uses.items[i].index, constant);
  }
  return constant != 0;
}

static bool use_condition_in_targets(Builder *builder, Op op) {
  const Body *body = builder->body;
  Value condition = op_operand(body, op, 0);
  if (value_uses(body, condition) == 1 || value_constant(body, condition) || is_rigid(body, op)) return false;
  bool changed = false;
  for (uint32_t i = 0; i < 2; i++) {
    const Block *target = op_successor(body, op, i);
    if (target->uses == 1) changed |= use_constant_in(builder, target, condition, i == 0);
  }
  return changed;
}

static bool avoid_unreachable_target(Builder *builder, Op op) {
  const Body *body = builder->body;
  for (uint32_t i = 0; i < 2; i++)
    if (is_alone(body, op_successor(body, op, i), OP_UB_UNREACHABLE)) return take_successor(builder, op, 1 - i);
  return false;
}

// cf.switch

// Leaves out the cases whose successors are marked.
static bool drop_cases(Builder *builder, Op op, const bool *dropped) {
  const Body *body = builder->body;
  Arena *scratch = builder->scratch;
  uint32_t count = op_successor_count(body, op), kept = 0;
  if (!memchr(dropped, true, count)) return false;
  Target *targets = branch_targets(scratch, body, op);
  Attr *values = ARENA_NEW(scratch, Attr, count);
  for (uint32_t i = 1; i < count; i++) {
    if (dropped[i]) continue;
    values[kept++] = switch_case_value(body, op, i - 1);
    targets[kept] = targets[i];
  }
  Attr properties =
      dictionary_with(body->context, NULL, SLICE("case_values"), switch_case_values(body->context, values, kept));
  return replace_branch(builder, op, OP_CF_SWITCH, targets, kept + 1, properties);
}

// Integer attributes are interned, so a case is known by its address.
static uint64_t case_key(const Body *body, Op op, uint32_t successor) {
  return (uintptr_t)switch_case_value(body, op, successor - 1);
}

static bool take_only_default(Builder *builder, Op op) {
  return op_successor_count(builder->body, op) == 1 && take_successor(builder, op, 0);
}

// Of cases with one value the first is taken, so dropping it must not uncover a later one.
static bool drop_cases_like_default(Builder *builder, Op op) {
  const Body *body = builder->body;
  Arena *scratch = builder->scratch;
  uint32_t count = op_successor_count(body, op);
  const Target *targets = branch_targets(scratch, body, op);
  bool *dropped = ARENA_NEW(scratch, bool, count);
  NumberTable like_default = {0}; // by case: whether the first with its value is
  enum { UNSEEN, LIKE, UNLIKE };
  for (uint32_t i = 1; i < count; i++) {
    bool like = same_target(&targets[0], &targets[i]);
    TableValue *first = number_table_slot(scratch, &like_default, case_key(body, op, i));
    if (first->number == UNSEEN) first->number = like ? LIKE : UNLIKE;
    dropped[i] = like || first->number == LIKE;
  }
  return drop_cases(builder, op, dropped);
}

static bool take_constant_flag(Builder *builder, Op op) {
  const Body *body = builder->body;
  Attr flag = known_selector(body, op);
  return flag && take_successor(builder, op, switch_successor_for(body, op, flag));
}

static bool take_decided_case(Builder *builder, Op op) {
  const Body *body = builder->body;
  Op earlier = deciding_branch(body, op);
  uint32_t edge = op_block(body, op)->sole_successor;
  if (!earlier || !edge) return false;
  return take_successor(builder, op, switch_successor_for(body, op, switch_case_value(body, earlier, edge - 1)));
}

static bool drop_excluded_cases(Builder *builder, Op op) {
  const Body *body = builder->body;
  Op earlier = deciding_branch(body, op);
  if (!earlier || op_block(body, op)->sole_successor) return false;
  Arena *scratch = builder->scratch;
  NumberTable excluded = {0};
  for (uint32_t i = 1; i < op_successor_count(body, earlier); i++)
    number_table_slot(scratch, &excluded, case_key(body, earlier, i))->number = 1;
  bool *dropped = ARENA_NEW(scratch, bool, op_successor_count(body, op));
  for (uint32_t i = 1; i < op_successor_count(body, op); i++)
    dropped[i] = number_table_get(&excluded, case_key(body, op, i)).number != 0;
  return drop_cases(builder, op, dropped);
}

const Pattern cf_patterns[] = {
    PATTERN(OP_CF_ASSERT, "assert_true", erase_true_assertion),
    PATTERN(OP_CF_BR, "br_merge_successor", merge_sole_successor),
    PATTERN(OP_CF_BR, "br_skip_forwarding", skip_forwarding_blocks),
    PATTERN(OP_CF_COND_BR, "cond_br_constant", take_constant_condition),
    PATTERN(OP_CF_COND_BR, "cond_br_skip_forwarding", skip_forwarding_blocks),
    PATTERN(OP_CF_COND_BR, "cond_br_equal_targets", select_for_equal_targets),
    PATTERN(OP_CF_COND_BR, "cond_br_decided", take_decided_condition),
    PATTERN(OP_CF_COND_BR, "cond_br_known_in_targets", use_condition_in_targets),
    PATTERN(OP_CF_COND_BR, "cond_br_unreachable_target", avoid_unreachable_target),
    PATTERN(OP_CF_SWITCH, "switch_only_default", take_only_default),
    PATTERN(OP_CF_SWITCH, "switch_cases_like_default", drop_cases_like_default),
    PATTERN(OP_CF_SWITCH, "switch_constant", take_constant_flag),
    PATTERN(OP_CF_SWITCH, "switch_skip_forwarding", skip_forwarding_blocks),
    PATTERN(OP_CF_SWITCH, "switch_decided", take_decided_case),
    PATTERN(OP_CF_SWITCH, "switch_excluded_cases", drop_excluded_cases),
    {0},
};
