// The one-shot driver. The ops are listed before any changes, outer ones first. What a rewrite makes is
// tried next, so an op is lowered all the way before the one that follows it.
#include "rewrite/one_shot.h"

typedef struct {
  const Matcher *matcher;
  const atomic_bool *cancelled;
  OpList ops;
} Sweep;

static void list_ops(Arena *arena, const Body *body, const Region *region, OpList *ops) {
  FOR_EACH_BLOCK (block, region) {
    for (Op op = block->first; op; op = op_next(body, op)) {
      VEC_PUSH(arena, *ops, op);
      for (uint32_t i = 0, count = op_region_count(body, op); i < count; i++)
        if (region_is_open(body, op, op_region(body, op, i))) list_ops(arena, body, op_region(body, op, i), ops);
    }
  }
}

static void rewrite(const Matcher *matcher, Rewriter *rewriter, Op op) {
  if (op_kind(rewriter->body, op) < OP_UNREGISTERED) return;
  matcher_apply(matcher, rewriter, op, RULES_ALL);
  rewriter->environment.counted.count = 0;
  rewriter_clear_scratch(rewriter);
}

static void run_sweep(Rewriter *rewriter, void *argument) {
  const Sweep *sweep = argument;
  for (uint32_t i = 0; i < sweep->ops.count && !atomic_load_explicit(sweep->cancelled, memory_order_relaxed); i++) {
    Op made = rewriter->body->node_count;
    rewrite(sweep->matcher, rewriter, sweep->ops.items[i]);
    for (; made < rewriter->body->node_count; made++) rewrite(sweep->matcher, rewriter, made);
  }
}

OpList one_shot_ops(Arena *scratch, RegionSet set) {
  OpList ops = {0};
  for (uint32_t i = 0; i < set.count; i++) list_ops(scratch, set.body, set.regions[i], &ops);
  return ops;
}

void one_shot_rewrite(const Matcher *matcher, Explainer explainer, const atomic_bool *cancelled, Arena *scratch,
                      Body *body, OpList ops) {
  with_rewriter(body, scratch, explainer, run_sweep, &(Sweep){matcher, cancelled, ops});
}
