// The question "may AFTER replace BEFORE?", asked of two programs, and the forms that its answers take.
//
// AFTER refines BEFORE when, on every input, poison lanes included: UB in BEFORE allows anything; otherwise AFTER has
// no UB, and what it shows is one of the things that BEFORE may show. A run shows its results, the final contents of
// its memref arguments and of the globals, what it prints, and its calls of functions that have no body, in order and
// with their arguments. A poison lane of BEFORE's allows any lane, and any NaN is the same as any other.
#pragma once
#include "exec/program.h"

typedef enum { VERDICT_PROVED, VERDICT_LICENSED, VERDICT_TESTED, VERDICT_REFUTED, VERDICT_UNKNOWN } Verdict;
typedef enum { BY_IDENTITY, BY_ENUMERATION, BY_SOLVER, BY_INSTANCES /* of a rule */ } Proof;

typedef struct {
  const Program *before, *after; // their entries have the same types of parameters and results
  uint64_t never_poison;         // bit i: parameter i stands for a constant
  uint32_t slack;                // ULPs by which finite results may differ, when a plainer counterexample is sought
} Question;

typedef struct Solver Solver;

// How hard to try. Apart from time running out, the answer depends only on these and the question.
typedef struct {
  uint64_t seed;
  uint64_t most_enumerated; // inputs; a larger space is sampled
  uint64_t samples;
  double seconds; // for one question
  uint32_t threads;
  uint32_t index_width;
  Solver *solver;               // NULL for none; it serves one thread at a time
  const atomic_bool *cancelled; // never NULL
} Effort;

// One value that a run is given, laid out as in a frame (program.h); for a descriptor, its
// elements, row-major.
typedef struct {
  Type type; // as it runs
  uint64_t *words;
  size_t size;
  const int64_t *sizes; // of a descriptor; otherwise NULL
} Given;

// All that decides a run.
typedef struct {
  VEC(Given) arguments;
  // What calls of functions without a body give, result after result in the order of the calls. Past the end they
  // give zeros. After a call's results come the new contents of each memref passed to it; past the end it is unchanged.
  VEC(Given) answers;
} Input;

typedef enum { FAULT_WRONG_VALUE, FAULT_NEW_POISON, FAULT_NEW_UB, FAULT_OTHER_EFFECTS } Fault;

// An input on which the interpreter has seen AFTER do what BEFORE cannot.
typedef struct {
  Input input;
  Fault fault;
  const char *where; // "result 1", "argument 0, element 3", "call 2 of @g"
  // For each point at which the run met a choice, the alternative taken; 0 is the interpreter's own.
  VEC(uint8_t) after_choices;
} Counterexample;

// How far a licensed difference was seen to go.
typedef struct {
  const char *ground; // "arcp and reassoc on arith.divf", "math.sinh is a library function"
  Position position;  // of the root, in BEFORE
  double worst_ulps;
  const char *worst_case;          // "at 88.7, 1.0: ..."; NULL if no finite values differed
  VEC(const char *) class_changes; // one example of each kind: "inf / inf, a NaN, became 1.0"
} Licence;

typedef struct {
  Verdict verdict;
  Proof proof;
  uint64_t inputs;         // that were run
  uint64_t defined_inputs; // of those, the ones on which BEFORE returned
  const char *note;        // why it is unknown, or only tested
  Counterexample counterexample;
  VEC(Licence) licences;
} Answer;
