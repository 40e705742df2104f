// Finds a solver, puts an encoded question to it, and reads its model back as an input. Whatever goes wrong on the way
// fails (failure.h), and the message becomes the reason for giving up.
#include "check/smt/solver.h"
#include "check/smt/question.h"
#include "check/smt/solver_process.h"
#include "exec/layout.h"
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

struct Solver {
  Arena arena;
  SolverProcess process;
  Buffer request;
  bool at_fault;
};

// Finding it

// `argument` makes it read SMT-LIB from its standard input.
static const struct {
  const char *name, *argument;
} known_solvers[] = {{"z3", "-in"}, {"cvc5", "--lang=smt2"}, {"bitwuzla", NULL}};

static char *copy_text(Arena *arena, const char *text) { return arena_copy(arena, text, strlen(text) + 1); }

static bool is_program(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

static char *find_program(Arena *arena, char *name) {
  if (strchr(name, '/')) return is_program(name) ? name : NULL;
  const char *folders = getenv("PATH");
  char *rest = copy_text(arena, folders ? folders : "/usr/local/bin:/usr/bin:/bin");
  for (const char *folder; (folder = strsep(&rest, ":"));) {
    char *path = arena_alloc(arena, strlen(folder) + strlen(name) + sizeof "./");
    stpcpy(stpcpy(stpcpy(path, *folder ? folder : "."), "/"), name);
    if (is_program(path)) return path;
  }
  return NULL;
}

static char **command_words(Arena *arena, const char *command) {
  char **words = ARENA_NEW(arena, char *, strlen(command) / 2 + 3), *rest = copy_text(arena, command);
  size_t count = 0;
  for (char *word; (word = strsep(&rest, " "));)
    if (*word) words[count++] = word;
  if (!count || !(words[0] = find_program(arena, words[0]))) return NULL;
  for (size_t i = 0; i < COUNT_OF(known_solvers); i++)
    if (known_solvers[i].argument && strcmp(strrchr(words[0], '/') + 1, known_solvers[i].name) == 0)
      words[count] = copy_text(arena, known_solvers[i].argument);
  return words;
}

typedef struct {
  Solver *solver;
  const char *command;
} Lookup;

static void find_solver(void *argument) {
  const Lookup *lookup = argument;
  Arena *arena = &lookup->solver->arena;
  char **words = lookup->command ? command_words(arena, lookup->command) : NULL;
  for (size_t i = 0; !lookup->command && !words && i < COUNT_OF(known_solvers); i++)
    words = command_words(arena, known_solvers[i].name);
  lookup->solver->process.arguments = words;
}

Solver *solver_new(const char *command) {
  Solver *solver = memory_zeroed(sizeof *solver);
  Failure failure;
  bool searched = attempt(find_solver, &(Lookup){solver, command}, &failure);
  if (solver->process.arguments) return solver;
  solver_free(solver);
  if (!searched) fail_again(&failure);
  return NULL;
}

void solver_free(Solver *solver) {
  if (!solver) return;
  solver_stop(&solver->process);
  buffer_free(&solver->process.reply);
  buffer_free(&solver->request);
  arena_free(&solver->arena);
  free(solver);
}

// Talking to it

bool solver_take_fault(Solver *solver) {
  bool at_fault = solver->at_fault;
  solver->at_fault = false;
  return at_fault;
}

typedef struct {
  Solver *solver;
  Arena *arena, scratch;
  const Question *question;
  double seconds, deadline;
  const atomic_bool *cancelled;
  Terms terms;
  VEC(Smt) asked;  // the variables that make up an input
  uint64_t *model; // by a term's id
  SolverAnswer answer;
} Asking;

static const char *reply_to_request(Asking *asking, bool stands_alone) {
  SolverProcess *process = &asking->solver->process;
  Slice request = buffer_slice(&asking->solver->request);
  bool was_running = process->pid;
  Exchange outcome = solver_exchange(process, request, asking->deadline, asking->cancelled);
  // A process from an earlier question may have ended with the thread that started it.
  if (outcome == EXCHANGE_DIED && was_running && stands_alone)
    outcome = solver_exchange(process, request, asking->deadline, asking->cancelled);
  asking->solver->at_fault |=
      outcome == EXCHANGE_NOT_STARTED || outcome == EXCHANGE_DIED || outcome == EXCHANGE_ENDLESS;
  switch (outcome) {
  case EXCHANGE_DONE: break;
  case EXCHANGE_NOT_STARTED: fail_at(NO_POSITION, "the solver could not be started");
  case EXCHANGE_TIMED_OUT: fail_at(NO_POSITION, "the solver timed out after %.3g s", asking->seconds);
  case EXCHANGE_CANCELLED: fail_at(NO_POSITION, "the solver was cancelled");
  case EXCHANGE_DIED: fail_at(NO_POSITION, "the solver died before it answered, perhaps for lack of memory");
  case EXCHANGE_ENDLESS: fail_at(NO_POSITION, "the solver's answer does not end");
  }
  const char *reply = buffer_text(&process->reply);
  return reply + strspn(reply, " \t\r\n");
}

static bool reply_is(const char *reply, const char *word) {
  size_t length = strlen(word);
  return strncmp(reply, word, length) == 0 && !reply[length + strspn(reply + length, " \t\r\n")];
}

static _Noreturn void reject_reply(Asking *asking, const char *reply) {
  asking->solver->at_fault |= !reply_is(reply, "unknown");
  solver_stop(&asking->solver->process);
  int length = 0;
  while (length < 200 && reply[length] >= ' ' && reply[length] <= '~') length++;
  fail_at(NO_POSITION, "the solver answered '%.*s'", length, reply);
}

// Reading the model

static uint64_t values_size(SmtValues values) { return values.count * layout_size(values.type); }

static void ask_for(Asking *asking, Smt variable) {
  if (variable->words) return;
  variable->needed = true;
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

// The values come in the order asked, each as #b..., #x... or (_ bvN W).
static void read_model(Asking *asking) {
  asking->model = ARENA_NEW(&asking->scratch, uint64_t, asking->terms.all.count);
  if (!asking->asked.count) return;
  Buffer *request = &asking->solver->request;
  request->size = 0;
  put_text(request, "(get-value (");
  for (uint32_t i = 0; i < asking->asked.count; i++) put_format(request, " t%u", asking->asked.items[i]->id);
  put_text(request, "))\n");
  const char *reply = reply_to_request(asking, false), *at = reply;
  for (uint32_t i = 0; i < asking->asked.count; i++) {
    at += strcspn(at, "#_");
    int base = !strncmp(at, "#b", 2) ? 2 : !strncmp(at, "#x", 2) ? 16 : !strncmp(at, "_ bv", 4) ? 10 : 0;
    if (!base) reject_reply(asking, reply);
    char *end;
    Smt variable = asking->asked.items[i];
    asking->model[variable->id] = strtoull(at + (base == 10 ? 4 : 2), &end, base) & word_mask(variable->sort.width);
    at = end;
  }
}

static Given given_from(const Asking *asking, Type type, SmtValues values) {
  size_t size = values_size(values);
  uint64_t *words = ARENA_NEW(asking->arena, uint64_t, size);
  for (size_t i = 0; i < size; i++) words[i] = asking->model[values.words[i]->id];
  return (Given){
      .type = type, .words = words, .size = size, .sizes = layout_is_descriptor(type) ? type_sizes(type) : NULL};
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
  smt_begin(&asking->terms, &asking->scratch);
  SmtQuestion encoded = smt_question(&asking->terms, asking->question);
  if (encoded.suspect != asking->terms.no) {
    ask_for_input(asking, &encoded);
    Buffer *request = &asking->solver->request;
    request->size = 0;
    put_text(request, "(reset)\n");
    smt_write_script(&asking->terms, encoded.suspect, request);
    const char *reply = reply_to_request(asking, true);
    if (reply_is(reply, "sat")) {
      read_model(asking);
      asking->answer = (SolverAnswer){.outcome = SOLVER_SUSPECTS, .input = input_from(asking, &encoded)};
      return;
    }
    if (!reply_is(reply, "unsat")) reject_reply(asking, reply);
  }
  asking->answer.outcome = SOLVER_PROVED;
}

SolverAnswer solver_ask(Solver *solver, Arena *arena, const Question *question, double seconds,
                        const atomic_bool *cancelled) {
  Asking asking = {.solver = solver,
                   .arena = arena,
                   .question = question,
                   .seconds = seconds,
                   .deadline = seconds_now() + seconds,
                   .cancelled = cancelled};
  Failure failure;
  bool answered = attempt(ask, &asking, &failure);
  arena_free(&asking.scratch);
  if (answered) return asking.answer;
  solver_stop(&solver->process); // or its answer to this question would be taken for that to the next
  fail_again_if_fatal(&failure);
  return (SolverAnswer){.outcome = SOLVER_GAVE_UP, .why = copy_text(arena, failure.message)};
}
