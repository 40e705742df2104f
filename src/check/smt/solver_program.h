// A solver's program, and marks for what it has been seen to get right.
#pragma once
#include "support/memory.h"

typedef struct {
  char **arguments; // a path first, and room for one more before the closing NULL
  size_t count;     // 0 if there is no such program
  uint64_t identity;
} SolverProgram;

// `command` is as for solver_new.
SolverProgram solver_program_find(Arena *arena, const char *command);
// The marks are shared by all threads, and by all who found the same program.
uint16_t solver_program_marks(const SolverProgram *program);
void solver_program_mark(const SolverProgram *program, uint16_t marks);
