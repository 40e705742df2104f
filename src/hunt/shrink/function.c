// Makes every edit on a copy of its own, keeps the results that verify and are smaller, and sorts them by size.
#include "hunt/shrink/function.h"
#include "hunt/shrink/constant.h"
#include "hunt/shrink/edit.h"
#include "ir/verify/verify.h"
#include "text/print/op.h"
#include "text/print/term.h"
#include <stdlib.h>

// Reading

typedef struct {
  LoneFunction function;
  Slice text;
  FunctionWork *work;
  void *argument;
} Reading;

static void read_and_work(void *argument) {
  Reading *reading = argument;
  LoneFunction *function = &reading->function;
  char *padded = arena_zeroed(function->arena, reading->text.size + SOURCE_PADDING);
  if (reading->text.size) memcpy(padded, reading->text.data, reading->text.size);
  Module *module = module_new(function->context, &(Source){"function", padded, .size = reading->text.size});
  function->module = module;
  parse_module(module);
  verify_module(module, write_term);
  const Region *top = op_region(module->root, module_op(module), 0);
  function->outer = top->body;
  function->op = region_first_op(top);
  if (!function->op || op_next(top->body, function->op) || !op_has(top->body, function->op, FUNCTION))
    fail_at(NO_POSITION, "expected one function and nothing else");
  function->region = op_region(top->body, function->op, 0);
  function->body = function->region->body;
  bool straight = function->region->first && function->region->first == function->region->last;
  FOR_EACH_NESTED_OP (op, function->region) straight &= !op_block(function->body, op)->next;
  if (!straight) fail_at(NO_POSITION, "expected a function whose regions have one block each");
  reading->work(function, reading->argument);
}

bool attempt_on_function(Context *context, Slice text, FunctionWork *work, void *argument, Failure *failure) {
  Arena scratch = {0};
  Reading reading = {{.context = context, .arena = &scratch}, text, work, argument};
  bool done = attempt(read_and_work, &reading, failure);
  if (reading.function.module) module_free(reading.function.module);
  arena_free(&scratch);
  if (!done) fail_again_if_fatal(failure);
  return done;
}

OpList function_ops(const LoneFunction *function) {
  OpList ops = {0};
  FOR_EACH_NESTED_OP (op, function->region) VEC_PUSH(function->arena, ops, op);
  return ops;
}

// Measuring

// Compared in this order. A loop that cannot advance is another fault than the one being shrunk, so that comes first.
enum { STALLED_LOOPS, OPS, PASSED_VALUES, CONSTANTS, ODD_TYPES, FLAGS, ODD_CONSTANTS, ARGUMENTS, SIZE_PARTS };
typedef struct {
  uint64_t parts[SIZE_PARTS];
} Size;

static int compare_sizes(const Size *a, const Size *b) {
  for (int i = 0; i < SIZE_PARTS; i++)
    if (a->parts[i] != b->parts[i]) return a->parts[i] < b->parts[i] ? -1 : 1;
  return 0;
}

static bool is_stalled_loop(const Body *body, Op op) {
  Counter counter;
  if (op_row(body, op)->flow != FLOW_FOR || !op_row(body, op)->counter(body, op, 0, &counter)) return false;
  Attr step = value_constant(body, counter.bounds[LOOP_STEP].value);
  return step && step->kind == ATTR_INTEGER && attr_int64(step) <= 0;
}

static Size size_of(const LoneFunction *function) {
  const Body *body = function->body;
  Size size = {.parts[ARGUMENTS] = function->region->first->arguments.count};
  FOR_EACH_NESTED_OP (op, function->region) {
    Attr constant = value_constant(body, op);
    OpFlags flags = op_flags(body, op);
    size.parts[STALLED_LOOPS] += is_stalled_loop(body, op);
    size.parts[constant ? CONSTANTS : OPS]++;
    size.parts[FLAGS] += (uint64_t)__builtin_popcount(flags);
    if (constant) size.parts[ODD_CONSTANTS] += constant_oddity(function->context, constant);
    if (op_has(body, op, TERMINATOR)) size.parts[PASSED_VALUES] += op_operand_count(body, op);
    for (uint32_t i = 0; i < op_operand_count(body, op); i++)
      size.parts[ODD_TYPES] += type_oddity(op_operand_type(body, op, i));
  }
  return size;
}

// Candidates

typedef struct {
  Size size;
  const char *text; // from the signature on
} Candidate;

typedef struct {
  Arena *arena;
  Size size; // of the original
  EditList edits;
  uint32_t current;
  Buffer text;
  NameTable seen;
  VEC(Candidate) candidates;
  Context *context;
  Slice original;
  const char *prefix;
  FunctionTexts named;
} Shrinker;

static void plan(LoneFunction *function, void *argument) {
  Shrinker *shrinker = argument;
  shrinker->size = size_of(function);
  list_edits(function, shrinker->arena, &shrinker->edits);
}

static void try_edit(LoneFunction *function, void *argument) {
  Shrinker *shrinker = argument;
  make_edit(function, &shrinker->edits.items[shrinker->current]);
  verify_module(function->module, write_term);
  Size size = size_of(function);
  if (compare_sizes(&size, &shrinker->size) >= 0) return;
  shrinker->text.size = 0;
  print_isolated_op(function->outer, function->op, &DEFAULT_PRINT_OPTIONS, &shrinker->text);
  const char *text = strchr(buffer_keep(&shrinker->text, shrinker->arena), '(');
  if (!name_table_slot(shrinker->arena, &shrinker->seen, slice_of(text))->number++)
    VEC_PUSH(shrinker->arena, shrinker->candidates, (Candidate){size, text});
}

static int compare_candidates(const void *first, const void *second) {
  const Candidate *a = first, *b = second;
  int order = compare_sizes(&a->size, &b->size);
  return order ? order : strcmp(a->text, b->text);
}

static void find_candidates(void *argument) {
  Shrinker *shrinker = argument;
  Failure failure;
  if (!attempt_on_function(shrinker->context, shrinker->original, plan, shrinker, &failure)) fail_again(&failure);
  // An edit that fails has made an invalid function, which is no candidate.
  for (; shrinker->current < shrinker->edits.count; shrinker->current++)
    attempt_on_function(shrinker->context, shrinker->original, try_edit, shrinker, &failure);
  if (!shrinker->candidates.count) return;
  qsort(shrinker->candidates.items, shrinker->candidates.count, sizeof(Candidate), compare_candidates);
  for (uint32_t i = 0; i < shrinker->candidates.count; i++) {
    shrinker->text.size = 0;
    put_format(&shrinker->text, "func.func @%s%u%s\n", shrinker->prefix, i, shrinker->candidates.items[i].text);
    VEC_PUSH(shrinker->arena, shrinker->named, buffer_keep(&shrinker->text, shrinker->arena));
  }
}

FunctionTexts shrink_function(Context *context, Arena *arena, Slice function, const char *prefix) {
  Shrinker shrinker = {.arena = arena, .context = context, .original = function, .prefix = prefix};
  Failure failure;
  bool done = attempt(find_candidates, &shrinker, &failure);
  buffer_free(&shrinker.text);
  if (!done) fail_again(&failure);
  return shrinker.named;
}
