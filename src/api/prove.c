// Proving the rules of a context.
#include "check/prove/prove.h"
#include "api/checker.h"
#include "rule/loaded_book.h"

typedef struct {
  const pleat_checker *checker;
  const pleat_context *context;
  const char *names;
  pleat_report_listener *listener;
  void *state;
  VEC(Family) families;
} Job;

// A family's members are neighbours in their book.
static void list_families(Arena *arena, Job *job, const LoadedBook *loaded) {
  const RuleBook *book = &loaded->book;
  for (uint32_t i = 0; i < book->rule_count; i++) {
    const Rule *rule = &book->rules[i];
    if (loaded->disabled && loaded->disabled[i]) continue;
    if (i && strcmp(book->text + rule->name, book->text + rule[-1].name) == 0)
      job->families.items[job->families.count - 1].count++;
    else
      VEC_PUSH(arena, job->families, (Family){book, rule, 1});
  }
}

static void show_progress(void *state, uint32_t family) {
  const Job *job = state;
  checker_progress(job->checker, family_name(&job->families.items[family]), family, job->families.count);
}

static bool hand_on(void *state, const Report *report) {
  const Job *job = state;
  fail_if_cancelled(job->checker);
  return job->listener(job->state, report);
}

static void prove_in(Arena *arena, void *argument) {
  Job *job = argument;
  Slice names = slice_of(job->names ? job->names : "");
  const RuleSet *set = rule_set_narrowed(arena, job->context->rules, names, (Slice){0});
  for (const LoadedBook *loaded = set->first; loaded; loaded = loaded->next)
    if (loaded != &set->builtin || loaded == set->first || names.size) list_families(arena, job, loaded);
  if (names.size && !job->families.count)
    fail_at(NO_POSITION, "nothing to prove in '%s': a rewrite that is written in C is no rule", job->names);
  Effort effort = job->checker->effort;
  effort.assumed_away = 0;
  prove_families(arena, &(ProofPlan){.context = set->context,
                                     .families = job->families.items,
                                     .count = job->families.count,
                                     .effort = effort,
                                     .with_solver = job->checker->effort.solver != NULL,
                                     .solver_command = job->checker->solver_command,
                                     .on_waiting = show_progress,
                                     .on_report = hand_on,
                                     .state = job});
  fail_if_cancelled(job->checker);
}

static void prove(void *job) { with_scratch(prove_in, job); }

pleat_error *pleat_prove_rules(pleat_checker *checker, const pleat_context *context, const char *names,
                               pleat_report_listener *listener, void *state) {
  Job job = {.checker = checker, .context = context, .names = names, .listener = listener, .state = state};
  return guarded(prove, &job, NULL);
}
