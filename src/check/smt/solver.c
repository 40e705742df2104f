// Finds a solver, puts an encoded question to it, and reads its model back. Whatever goes wrong on the way
// fails (failure.h), and the message becomes the reason for giving up.
#include "check/smt/solver.h"
#include "check/smt/solver_process.h"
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
  Terms *terms;
  Smt goal;
  const Smt *asked;
  uint32_t count;
  double seconds, deadline;
  const atomic_bool *cancelled;
  SolverReply reply;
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

// Reads #b... or #x... of this width, and returns its end; NULL if there is none.
static const char *read_value(const char *at, uint32_t width, uint64_t *words) {
  at = strchr(at, '#');
  if (!at || (at[1] != 'b' && at[1] != 'x')) return NULL;
  uint32_t step = at[1] == 'b' ? 1 : 4;
  at += 2;
  if (strspn(at, step == 1 ? "01" : "0123456789abcdefABCDEF") * step != width) return NULL;
  for (uint32_t low = width; low; at++) {
    low -= step;
    words[low / 64] |= (uint64_t)(*at <= '9' ? *at - '0' : (*at | ' ') - 'a' + 10) << low % 64;
  }
  return at;
}

static const uint64_t **read_model(Asking *asking) {
  Arena *arena = asking->terms->arena;
  const uint64_t **values = ARENA_NEW(arena, const uint64_t *, asking->count);
  Buffer *request = &asking->solver->request;
  request->size = 0;
  for (uint32_t i = 0; i < asking->count; i++) {
    values[i] = asking->asked[i]->words;
    if (!values[i]) put_format(request, "%s t%u", request->size ? "" : "(get-value (", asking->asked[i]->id);
  }
  if (!request->size) return values;
  put_text(request, "))\n");
  const char *reply = reply_to_request(asking, false), *at = reply;
  for (uint32_t i = 0; i < asking->count; i++) {
    if (values[i]) continue;
    uint32_t width = asking->asked[i]->sort.width;
    uint64_t *words = ARENA_NEW(arena, uint64_t, integer_words(width));
    at = read_value(at, width, words);
    if (!at) reject_reply(asking, reply);
    values[i] = words;
  }
  return values;
}

static void decide(void *argument) {
  Asking *asking = argument;
  Buffer *request = &asking->solver->request;
  request->size = 0;
  put_text(request, "(reset)\n");
  smt_write_script(asking->terms, asking->goal, asking->asked, asking->count, request);
  const char *reply = reply_to_request(asking, true);
  if (reply_is(reply, "sat"))
    asking->reply = (SolverReply){.outcome = SOLVER_SAT, .values = read_model(asking)};
  else if (!reply_is(reply, "unsat"))
    reject_reply(asking, reply);
}

void solver_begin(Solver *solver, Terms *terms, Arena *arena) {
  (void)solver;
  smt_begin(terms, arena);
}

SolverReply solver_decide(Solver *solver, Terms *terms, Smt goal, const Smt *asked, uint32_t count, double seconds,
                          const atomic_bool *cancelled) {
  Asking asking = {
      solver, terms, goal, asked, count, seconds, seconds_now() + seconds, cancelled, {SOLVER_UNSAT, 0, 0}};
  Failure failure;
  if (goal == terms->no || attempt(decide, &asking, &failure)) return asking.reply;
  solver_stop(&solver->process); // or its answer to this question would be taken for that to the next
  fail_again_if_fatal(&failure);
  return (SolverReply){.outcome = SOLVER_GAVE_UP, .why = copy_text(terms->arena, failure.message)};
}
