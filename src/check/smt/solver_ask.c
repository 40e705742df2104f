// Puts a whole question to the solver, and reads its model back as an input.
#include "check/smt/question.h"
#include "check/smt/solver.h"
#include "exec/layout.h"

typedef struct {
  Solver *solver;
  Arena *arena, scratch;
  const Question *question;
  double seconds;
  const atomic_bool *cancelled;
  Terms terms;
  VEC(Smt) asked;  // the variables that make up an input
  uint64_t *model; // by a term's id
  SolverAnswer answer;
} Asking;

static uint64_t values_size(SmtValues values) { return values.count * layout_size(values.type); }

static void ask_for(Asking *asking, Smt variable) {
  if (variable->words) return;
  VEC_PUSH(&asking->scratch, asking->asked, variable);
}

static void ask_for_values(Asking *asking, SmtValues values) {
  for (uint64_t i = 0, size = values_size(values); i < size; i++) ask_for(asking, values.words[i]);
}

static void ask_for_input(Asking *asking, SmtQuestion *encoded) {
  for (uint32_t i = 0; i < asking->question->before->functions[0]->parameters.count; i++)
    ask_for_values(asking, encoded->arguments[i]);
  for (uint32_t i = 0; i < encoded->after.events.count; i++) {
    SmtEvent *event = &encoded->after.events.items[i];
    Smt happens = smt_variable(&asking->terms, 1);
    happens->fact = smt_equal(&asking->terms, happens, event->happens);
    event->happens = happens;
    ask_for(asking, happens);
    for (uint32_t j = 0; j < event->answers.count; j++) ask_for_values(asking, event->answers.items[j]);
  }
}

static Given given_from(const Asking *asking, Type type, SmtValues values) {
  size_t size = values_size(values);
  uint64_t *words = ARENA_NEW(asking->arena, uint64_t, size);
  for (size_t i = 0; i < size; i++) words[i] = asking->model[values.words[i]->id];
  Given given = {.type = type, .words = words, .size = size, .sizes = layout_is_descriptor(type) ? type_sizes(type) : NULL};
  return given;
}

static Input input_from(const Asking *asking, const SmtQuestion *encoded) {
  Input input = {0};
  Places parameters = asking->question->before->functions[0]->parameters;
  for (uint32_t i = 0; i < parameters.count; i++)
    VEC_PUSH(asking->arena, input.arguments, given_from(asking, parameters.items[i].type, encoded->arguments[i]));
  for (uint32_t i = 0; i < encoded->after.events.count; i++) {
    const SmtEvent *event = &encoded->after.events.items[i];
    for (uint32_t j = 0; asking->model[event->happens->id] && j < event->answers.count; j++)
      VEC_PUSH(asking->arena, input.answers, given_from(asking, event->answers.items[j].type, event->answers.items[j]));
  }
  return input;
}

static void ask(void *argument) {
  Asking *asking = argument;
  solver_begin(asking->solver, &asking->terms, &asking->scratch);
  SmtQuestion encoded = smt_question(&asking->terms, asking->question);
  ask_for_input(asking, &encoded);
  SolverReply reply = solver_decide(asking->solver, &asking->terms, encoded.suspect, asking->asked.items,
                                    asking->asked.count, asking->seconds, asking->cancelled);
  if (reply.outcome == SOLVER_GAVE_UP) fail_at(NO_POSITION, "%s", reply.why);
  asking->answer.outcome = reply.outcome;
  if (reply.outcome == SOLVER_UNSAT) return;
  asking->model = ARENA_NEW(&asking->scratch, uint64_t, asking->terms.all.count);
  for (uint32_t i = 0; i < asking->asked.count; i++) asking->model[asking->asked.items[i]->id] = reply.values[i][0];
  asking->answer.input = input_from(asking, &encoded);
}

SolverAnswer solver_ask(Solver *solver, Arena *arena, const Question *question, double seconds,
                        const atomic_bool *cancelled) {
  Asking asking = {.solver = solver, .arena = arena, .question = question, .seconds = seconds, .cancelled = cancelled};
  Failure failure;
  bool answered = attempt(ask, &asking, &failure);
  arena_free(&asking.scratch);
  if (answered) return asking.answer;
  fail_again_if_fatal(&failure);
  return (SolverAnswer){.outcome = SOLVER_GAVE_UP,
                        .why = arena_copy(arena, failure.message, strlen(failure.message) + 1)};
}
