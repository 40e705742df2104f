// Starts and ends a rewriter, and keeps the budget that stops rules which loop.
#include "rewrite/rewriter.h"
#include "ir/users.h"

// Built-in rules spend two or three rewrites on an op at most.
enum { BUDGET_BASE = 10000, BUDGET_PER_NODE = 16 };

typedef struct {
  Rewriter rewriter;
  void (*work)(Rewriter *, void *);
  void *argument;
} Job;

static void run_job(void *argument) {
  Job *job = argument;
  job->work(&job->rewriter, job->argument);
}

void with_rewriter(Body *body, Arena *arena, Explainer explainer, void (*work)(Rewriter *, void *), void *argument) {
  Job job = {{.body = body, .arena = arena, .explainer = explainer}, work, argument};
  job.rewriter.environment = (MatchEnvironment){.scratch = &job.rewriter.scratch, .arena = arena};
  job.rewriter.budget = BUDGET_BASE + (uint64_t)BUDGET_PER_NODE * body->node_count;
  Failure failure;
  bool done = attempt(run_job, &job, &failure);
  arena_free(&job.rewriter.scratch);
  body->log = NULL;
  body->conversion = NULL;
  drop_users(body);
  if (!done) fail_again(&failure);
}

static bool named_earlier(const char *const *names, size_t index) {
  for (size_t i = 0; i < index; i++)
    if (strcmp(names[i], names[index]) == 0) return true;
  return false;
}

static _Noreturn void fail_over_budget(Rewriter *rewriter, Op op) {
  VEC(char) names = {0};
  for (size_t i = 0; i < RECENT_REWRITES; i++) {
    if (named_earlier(rewriter->recent, i)) continue;
    for (const char *c = i ? ", " : ""; *c; c++) VEC_PUSH(rewriter->arena, names, *c);
    for (const char *c = rewriter->recent[i]; *c; c++) VEC_PUSH(rewriter->arena, names, *c);
  }
  fail_at(op_position(rewriter->body, op),
          "rewriting does not settle within its budget of %llu rewrites; these rules loop: %.*s",
          (unsigned long long)rewriter->budget, (int)names.count, names.items);
}

void rewriter_record(Rewriter *rewriter, Op op, const char *name) {
  rewriter->recent[rewriter->rewrites++ % RECENT_REWRITES] = name;
  if (UNLIKELY(rewriter->rewrites > rewriter->budget)) fail_over_budget(rewriter, op);
  if (UNLIKELY(rewriter->explainer.report))
    rewriter->explainer.report(rewriter->explainer.state, op_position(rewriter->body, op), name);
}
