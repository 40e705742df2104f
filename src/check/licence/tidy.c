// The flags that license are hidden while the pass runs. An op then gets back those that every op of its kind and
// position had, so none gains a flag from elsewhere.
#include "check/licence/tidy.h"
#include "pass/greedy_pass.h"
#include "pass/pipeline.h"

enum { SEEN = 1 << 16 };

typedef struct {
  Arena *scratch;
  Module *module;
  OpRef function;
  Tidiness tidiness;
  NumberTable hidden; // flags with SEEN, by key
  RuleSet *rules;
  Pipeline canonicalize, cse;
} Tidying;

static uint64_t key_of(const Body *body, Op op) { return (uint64_t)op_position(body, op) << 32 | op_kind(body, op); }

static void hide_flags(Tidying *tidying, Body *body, Op op) {
  TableValue *slot = number_table_slot(tidying->scratch, &tidying->hidden, key_of(body, op));
  OpFlags flags = op_flags(body, op);
  slot->number = (slot->number ? slot->number : FLAGS_LICENSING) & flags;
  slot->number |= SEEN;
  op_set_flags(body, op, flags & (OpFlags)~FLAGS_LICENSING);
}

static void restore_flags(Tidying *tidying, Body *body, Op op) {
  uint64_t hidden = number_table_get(&tidying->hidden, key_of(body, op)).number & FLAGS_LICENSING;
  op_set_flags(body, op, op_flags(body, op) | (OpFlags)hidden);
}

static void visit_ops(Tidying *tidying, void (*visit)(Tidying *, Body *, Op)) {
  Body *table = tidying->function.body;
  FOR_EACH_OP (symbol, table, op_block(table, tidying->function.op))
    for (uint32_t i = 0; i < op_region_count(table, symbol); i++) {
      const Region *region = op_region(table, symbol, i);
      FOR_EACH_NESTED_OP (op, region) visit(tidying, region->body, op);
    }
}

static const void *plan_folds(const PassRun *run, Arena *arena) {
  static const char *const none[] = {NULL}, *const canonical[] = {"canonicalize", NULL};
  static const GreedyRecipe recipe = {.groups = none, .fold_groups = canonical, .folds = &canonical_folds};
  return greedy_plan(arena, run->rules, &recipe);
}

// Control flow goes, but no rule takes one of the ops that a licensed rewrite needed.
static const void *plan_patterns(const PassRun *run, Arena *arena) {
  static const char *const none[] = {NULL};
  static const GreedyRecipe recipe = {.groups = none, .with_patterns = true, .folds = &canonical_folds};
  return greedy_plan(arena, run->rules, &recipe);
}

static void add_own_pass(Pipeline *pipeline, const Pass *pass) {
  VEC_PUSH(&pipeline->arena, pipeline->steps, (Step){.pass = pass});
  VEC_PUSH(&pipeline->arena, pipeline->passes, pass);
}

static void add_tidying_pass(Pipeline *pipeline, Tidiness tidiness) {
  static const Pass folds = {.name = "fold", .prepare = plan_folds, .run_body = greedy_run_plan};
  static const Pass patterns = {.name = "patterns", .prepare = plan_patterns, .run_body = greedy_run_plan};
  if (tidiness == BY_FOLDS || tidiness == BY_PATTERNS)
    add_own_pass(pipeline, tidiness == BY_FOLDS ? &folds : &patterns);
  else
    pipeline_add_pass(pipeline, slice_of(tidiness == BY_SIMPLIFYING ? simplify_pass.name : canonicalize_pass.name), "");
}

static void canonicalize_without_flags(Tidying *tidying) {
  visit_ops(tidying, hide_flags);
  pipeline_run(&tidying->canonicalize, tidying->module, &(PipelineSettings){.rules = tidying->rules});
  visit_ops(tidying, restore_flags);
}

static void tidy(void *argument) {
  Tidying *tidying = argument;
  tidying->rules = rule_set_new(tidying->module->context, &builtin_rules);
  add_tidying_pass(&tidying->canonicalize, tidying->tidiness);
  pipeline_add_pass(&tidying->cse, slice_of(cse_pass.name), "");
  canonicalize_without_flags(tidying);
  // The flags show here, so that ops that differ in them stay apart.
  pipeline_run(&tidying->cse, tidying->module, &(PipelineSettings){.rules = tidying->rules});
  canonicalize_without_flags(tidying);
}

void tidy_exactly(Arena *scratch, Module *module, OpRef function, Tidiness tidiness) {
  Pipeline empty = {.context = module->context};
  Tidying tidying = {.scratch = scratch,
                     .module = module,
                     .function = function,
                     .tidiness = tidiness,
                     .canonicalize = empty,
                     .cse = empty};
  Failure failure;
  bool finished = attempt(tidy, &tidying, &failure);
  if (tidying.rules) rule_set_free(tidying.rules);
  arena_free(&tidying.canonicalize.arena);
  arena_free(&tidying.cse.arena);
  if (!finished) fail_again(&failure);
}
