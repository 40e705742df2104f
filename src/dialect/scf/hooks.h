// What the two source files of the scf dialect share.
#pragma once
#include "dialect/common/rows.h"
#include "dialect/scf/scf.h"

#define DECLARE_HOOKS(name)                                                                                            \
  void parse_##name(Parser *parser, OpState *state);                                                                   \
  void print_##name(Printer *printer, const Body *body, Op op);                                                        \
  void verify_##name(Verifier *verifier, const Body *body, Op op);
DECLARE_HOOKS(scf_parallel)
DECLARE_HOOKS(scf_reduce)
DECLARE_HOOKS(scf_forall)
DECLARE_HOOKS(scf_in_parallel)
#undef DECLARE_HOOKS

// Values that control flow passes from one place to another. `what` names them in a message.
typedef struct {
  const char *what;
  const Value *values; // or NULL for the results from `first_result` on
  Value first_result;
  uint32_t count;
} Passed;

// These leave out the first `skipped`, which must exist.
static inline Passed passed_operands(const char *what, const Body *body, Op op, uint32_t skipped) {
  return (Passed){what, op_stored_operands(body, op) + skipped, 0, op_operand_count(body, op) - skipped};
}
static inline Passed passed_arguments(const char *what, const Block *block, uint32_t skipped) {
  uint32_t count = block->arguments.count - skipped;
  return (Passed){what, count ? block->arguments.items + skipped : NULL, 0, count};
}
static inline Passed passed_results(const Body *body, Op op) {
  return (Passed){"results", NULL, op, op_result_count(body, op)};
}
// Fails unless the two agree in number and types.
void verify_passed(Verifier *verifier, const Body *body, Passed from, Passed to);

// Gives the last arguments, one for each of `values`, these types, and adds the values as operands.
void add_carried_operands(Parser *parser, OpState *state, ArgumentList *arguments, const UseList *values,
                          const Type *types, uint32_t type_count);
// ` -> (types)`, with the brackets even for one; nothing if the op has no result.
void print_bracketed_results(Printer *printer, const Body *body, Op op);
// A space and the region. Its terminator is left out if the op has no result.
void print_yielding_region(Printer *printer, const Body *body, Op op, uint32_t index);

RunHook scf_run_if, scf_run_index_switch, scf_run_for, scf_run_while, scf_run_parallel, scf_run_reduce, scf_run_forall;
