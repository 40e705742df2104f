// The order in which a verdict is sought.
#include "check/check.h"
#include "check/one_lane.h"
#include "check/refine.h"
#include "ir/schema.h"

typedef struct {
  Arena *arena;
  OpRef before, after;
  const Effort *effort;
  RunMode mode;
  const char *side; // with which the reason for a failure begins
  Answer answer;
} Check;

static void run_both(void *argument) {
  Check *check = argument;
  Question question = {0};
  check->side = "in BEFORE, ";
  question.before = program_prepare(check->arena, check->before, check->mode);
  check->side = "in AFTER, ";
  question.after = program_prepare(check->arena, check->after, check->mode);
  check->side = "";
  check->answer = refine(check->arena, &question, check->effort);
}

static Answer unknown_because(const char *reason) { return (Answer){.verdict = VERDICT_UNKNOWN, .note = reason}; }

static Type type_of(OpRef function) { return op_property(function.body, function.op, "function_type"); }

Answer check_function(Arena *arena, Identities *known, OpRef before, OpRef after, const Effort *effort, RunMode *mode) {
  *mode = (RunMode){.index_width = effort->index_width};
  if (!after.op) return unknown_because("AFTER has no such function");
  if (is_identical(known, before, after)) return (Answer){.verdict = VERDICT_PROVED, .proof = BY_IDENTITY};
  if (type_of(before) != type_of(after)) return unknown_because("it has another type in AFTER");
  if (!op_region(after.body, after.op, 0)->first) return unknown_because("it has no body in AFTER");
  mode->one_lane = one_lane_suffices(arena, before, after);
  Check check = {.arena = arena, .before = before, .after = after, .effort = effort, .mode = *mode};
  Failure failure;
  if (attempt(run_both, &check, &failure)) return check.answer;
  fail_again_if_fatal(&failure);
  return unknown_because(arena_format(arena, "%s%s", check.side, failure.message));
}
