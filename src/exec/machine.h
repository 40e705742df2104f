// Runs a Program. A machine belongs to one thread, and is made once and run many times: a run allocates only for
// buffers and for calls deeper than before.
#pragma once
#include "exec/program.h"

typedef struct Machine Machine;

// Past one of these a run ends with RAN_OUT_OF_ROOM. A lane of up to 64 bits takes two words.
enum { MAX_CALL_DEPTH = 1000000, MAX_STACK_WORDS = 1 << 26, MAX_BUFFER_WORDS = 1 << 27 };

typedef enum { RAN_TO_RETURN, RAN_INTO_UB, RAN_OUT_OF_STEPS, RAN_OUT_OF_ROOM } Ending;

// Where a run is, or where it stopped.
typedef struct {
  const Function *function;
  const Instruction *instruction;
  uint64_t *frame;
} Site;

// Each hook is optional.
typedef struct {
  void *state;
  uint64_t max_steps;           // a step is a jump back or a call; 0 for no limit
  const atomic_bool *cancelled; // once it is set, a run soon ends as though it were out of steps
  double deadline;              // likewise for a long run, once seconds_now() is past it; 0 for none
  Buffer *printed;              // takes what DO_PRINT writes
  void (*note)(void *state, Site site);
  // Called after a lane whose result MLIR leaves open, with one allowed result written; it may write another.
  // That is when the kernel says LANE_CHOICE and, under `open_nans`, when arithmetic gives a NaN.
  void (*choose)(void *state, const LaneOp *op, const uint64_t *const operands[], uint64_t *const results[]);
  bool open_nans;
  // Carries out a call of a function that has no body, and returns NULL, or why the call is undefined behaviour.
  // Without it, such a call fails as machine_refuse_call does.
  const char *(*call_external)(void *state, Machine *machine, Site site, const Function *callee);
} MachineHooks;

Machine *machine_new(const Program *program, MachineHooks hooks);
void machine_free(Machine *machine);
const Program *machine_program(const Machine *machine);

// Frees the last run's buffers and restores the globals. Then write the arguments into the entry's frame, at its
// parameters' places, and run. The results are read from that frame too.
void machine_reset(Machine *machine);
uint64_t *machine_frame(Machine *machine);
Ending machine_run(Machine *machine);
// After a run that did not return. `reason` completes "undefined behaviour: " or names the limit.
Site machine_site(const Machine *machine);
const char *machine_reason(const Machine *machine);

// Buffers, for arguments and results. Allocating fails past the limit. The contents are NULL if there is no such
// buffer, or no longer, or if DO_VIEW made it.
uint64_t machine_allocate(Machine *machine, Type element, uint64_t count);
uint64_t *machine_buffer(const Machine *machine, uint64_t buffer, uint64_t *element_count);
bool machine_buffer_is_live(const Machine *machine, uint64_t buffer);
// Loads or stores element `index` of any buffer, where each has `size` words. Returns false if that would be undefined.
bool machine_access(const Machine *machine, uint64_t buffer, uint64_t index, uint32_t size, uint64_t *words,
                    bool is_store);

// Fails at the site, a call, saying that the callee has no body.
_Noreturn void machine_refuse_call(Site site, const Function *callee);
