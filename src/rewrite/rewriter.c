// Carries out the changes that rules and patterns ask for, lists them for the driver, and keeps the rewrite budget.
#include "ir/effects.h"
#include "ir/schema.h"
#include "rewrite/rewriter_state.h"

// Built-in rules spend two or three rewrites on an op at most.
enum { BUDGET_BASE = 10000, BUDGET_PER_NODE = 16 };

typedef struct {
  Rewriter rewriter;
  void (*work)(Rewriter *, void *);
  void *argument;
} Session;

static void run_session(Arena *scratch, void *argument) {
  Session *session = argument;
  session->rewriter.scratch = scratch;
  session->work(&session->rewriter, session->argument);
}

void with_rewriter(Body *body, Arena *arena, Explainer explainer, void (*work)(Rewriter *, void *), void *argument) {
  Session session = {{.body = body, .arena = arena, .explainer = explainer}, work, argument};
  session.rewriter.budget = BUDGET_BASE + (uint64_t)BUDGET_PER_NODE * body->node_count;
  with_scratch(run_session, &session);
}

Body *rewriter_body(const Rewriter *rewriter) { return rewriter->body; }

Arena *rewriter_scratch(Rewriter *rewriter) {
  rewriter->scratch_used = true;
  return rewriter->scratch;
}

const Facts *rewriter_facts(const Rewriter *rewriter, Value value) {
  return rewriter->facts.ask ? rewriter->facts.ask(rewriter->facts.state, value) : NULL;
}

static bool named_earlier(const char *const *names, size_t index) {
  for (size_t i = 0; i < index; i++)
    if (strcmp(names[i], names[index]) == 0) return true;
  return false;
}

static _Noreturn void fail_over_budget(Rewriter *rewriter) {
  VEC(char) names = {0};
  for (size_t i = 0; i < RECENT_REWRITES; i++) {
    if (named_earlier(rewriter->recent, i)) continue;
    for (const char *c = i ? ", " : ""; *c; c++) VEC_PUSH(rewriter->arena, names, *c);
    for (const char *c = rewriter->recent[i]; *c; c++) VEC_PUSH(rewriter->arena, names, *c);
  }
  fail_at(op_position(rewriter->body, rewriter->root),
          "rewriting does not settle within its budget of %llu rewrites; these rules loop: %.*s",
          (unsigned long long)rewriter->budget, (int)names.count, names.items);
}

void rewriter_begin(Rewriter *rewriter, const char *name) {
  rewriter->recent[rewriter->rewrites++ % RECENT_REWRITES] = name;
  if (UNLIKELY(rewriter->rewrites > rewriter->budget)) fail_over_budget(rewriter);
  if (UNLIKELY(rewriter->explainer.report))
    rewriter->explainer.report(rewriter->explainer.state, op_position(rewriter->body, rewriter->root), name);
}

void rewriter_watch_uses(Rewriter *rewriter, Value value) {
  rewriter->has_watched = true;
  VEC_PUSH(rewriter->arena, rewriter->watched, value);
}

bool rewriter_is_out_of_turn(const Rewriter *rewriter) { return rewriter->out_of_turn; }

void rewriter_changed(Rewriter *rewriter, Op op) {
  VEC_PUSH(rewriter->arena, rewriter->touched, op);
  rewriter->changes++;
}

Op rewriter_create(Rewriter *rewriter, const OpSpec *spec) {
  Body *body = rewriter->body;
  Op op = op_create(body, spec);
  body->places[op].position = op_position(body, rewriter->root);
  op_insert(body, op, rewriter->before ? op_block(body, rewriter->before) : rewriter->block, rewriter->before);
  rewriter_changed(rewriter, op);
  return op;
}

OpKind rewriter_constant_kind(const Rewriter *rewriter, OpKind like, Attr value, Type type) {
  const Dialect *dialect = schema_of(rewriter->body->context, like)->dialect;
  return dialect && dialect->constant_kind ? dialect->constant_kind(value, type) : 0;
}

Value rewriter_constant(Rewriter *rewriter, OpKind constant_kind, Attr value, Type type) {
  OpSpec spec = {.kind = constant_kind, .result_count = 1, .result_types = &type, .value = value};
  return rewriter_create(rewriter, &spec);
}

void rewriter_release_operands(Rewriter *rewriter, Op op) {
  const Body *body = rewriter->body;
  const Value *operands = op_stored_operands(body, op);
  for (uint32_t i = 0, count = op_operand_count(body, op); i < count; i++)
    VEC_PUSH(rewriter->arena, rewriter->released, operands[i]);
}

static void release_contents(Rewriter *rewriter, Op op) {
  const Body *body = rewriter->body;
  rewriter_release_operands(rewriter, op);
  for (uint32_t i = 0, count = op_successor_count(body, op); i < count; i++)
    VEC_PUSH(rewriter->arena, rewriter->bypassed, op_successor(body, op, i));
  for (uint32_t i = 0, count = op_region_count(body, op); i < count; i++) {
    const Region *region = op_region(body, op, i);
    if (region->body != body) continue;
    FOR_EACH_NESTED_OP (nested, region) rewriter_release_operands(rewriter, nested);
  }
}

// Most ops are small, and most of their operands are of no interest once they have lost a use.
static inline void erase_small(Rewriter *rewriter, Op op) {
  Body *body = rewriter->body;
  Node *node = &body->nodes[op];
  op_unlink(body, op);
  for (uint32_t i = 0, count = node->form & INLINE_OPERANDS; i < count; i++) {
    Value value = value_resolve(body, node->in[i]);
    if (--body->nodes[value].uses == 0 || rewriter->has_watched) VEC_PUSH(rewriter->arena, rewriter->released, value);
  }
  node->kind = NODE_ERASED;
}

static inline void erase(Rewriter *rewriter, Op op) {
  Body *body = rewriter->body;
  if (op == rewriter->before) {
    rewriter->block = op_block(body, op);
    rewriter->before = op_next(body, op);
  }
  rewriter->changes++;
  Attr constant = value_constant(body, op);
  if (LIKELY(!op_detail(body, op) && !(constant && constant->traits & TERM_LARGE))) {
    erase_small(rewriter, op);
    return;
  }
  release_contents(rewriter, op);
  op_erase(body, op);
}

void rewriter_erase(Rewriter *rewriter, Op op) { erase(rewriter, op); }

void rewriter_replace(Rewriter *rewriter, Op op, const Value *values) {
  Body *body = rewriter->body;
  uint32_t count = op_result_count(body, op);
  // On a cycle in a graph region, an op can simplify to itself.
  for (uint32_t i = 0; i < count; i++)
    if (UNLIKELY(values[i] && value_op(body, value_resolve(body, values[i])) == op)) return;
  for (uint32_t i = 0; i < count; i++)
    if (values[i]) value_replace(body, op_result(op, i), value_resolve(body, values[i]));
  rewriter_erase(rewriter, op);
}

void rewriter_erase_dead(Rewriter *rewriter) {
  const Body *body = rewriter->body;
  uint32_t kept = 0;
  for (uint32_t i = 0; i < rewriter->released.count; i++) {
    Value value = value_resolve(body, rewriter->released.items[i]);
    if (body->nodes[value].kind == NODE_ERASED) continue;
    Op producer = value_uses(body, value) ? 0 : value_op(body, value);
    if (producer && !op_is_erased(body, producer) && op_is_dead(body, producer))
      erase(rewriter, producer);
    else
      rewriter->released.items[kept++] = value;
  }
  rewriter->released.count = kept;
}
