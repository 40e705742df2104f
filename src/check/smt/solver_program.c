// Looks for a solver's program. What it has got right is kept for the whole process, so that threads share it.
#include "check/smt/solver_program.h"
#include "support/table.h"
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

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

// A program or a script that has been replaced is another one.
static uint64_t with_word(uint64_t hash, const char *word) {
  struct stat status;
  if (stat(word, &status) == 0)
    hash = hash_mix(hash_mix(hash_mix(hash, status.st_ino), (uint64_t)status.st_mtime), (uint64_t)status.st_size);
  do hash = hash_mix(hash, (unsigned char)*word);
  while (*word++);
  return hash;
}

static SolverProgram program_of(Arena *arena, const char *command) {
  SolverProgram program = {.arguments = ARENA_NEW(arena, char *, strlen(command) / 2 + 3)};
  char *rest = copy_text(arena, command);
  for (char *word; (word = strsep(&rest, " "));)
    if (*word) program.arguments[program.count++] = word;
  if (!program.count || !(program.arguments[0] = find_program(arena, program.arguments[0]))) return (SolverProgram){0};
  for (size_t i = 0; i < program.count; i++) program.identity = with_word(program.identity, program.arguments[i]);
  return program;
}

SolverProgram solver_program_find(Arena *arena, const char *command) {
  if (command) return program_of(arena, command);
  static const char *const usual[] = {"z3", "cvc5", "bitwuzla"};
  SolverProgram program = {0};
  for (size_t i = 0; !program.count && i < COUNT_OF(usual); i++) program = program_of(arena, usual[i]);
  return program;
}

// An entry is an identity with marks in place of its low 16 bits. One that is lost to a race is only earned again.
static _Atomic uint64_t records[16];

uint16_t solver_program_marks(const SolverProgram *program) {
  uint64_t record = atomic_load(&records[program->identity % COUNT_OF(records)]);
  return (record ^ program->identity) >> 16 ? 0 : (uint16_t)record;
}

void solver_program_mark(const SolverProgram *program, uint16_t marks) {
  atomic_store(&records[program->identity % COUNT_OF(records)],
               program->identity >> 16 << 16 | solver_program_marks(program) | marks);
}
