// affine.parallel. One map holds the lower bounds of all its loops and another the upper; each has a tensor of i32 that
// says how many results in a row belong to each loop. The lower bounds' operands come first.
// As in MLIR, a step that is not positive verifies.
#include "dialect/affine/hooks.h"
#include "dialect/common/atomic_kind.h"
#include "ir/term/dense.h"

typedef struct {
  const char *map, *groups, *keyword;
} Bounds;
static const Bounds lower_bounds = {"lowerBoundsMap", "lowerBoundsGroups", "max"};
static const Bounds upper_bounds = {"upperBoundsMap", "upperBoundsGroups", "min"};

static int32_t group_size(Attr groups, uint32_t loop) {
  int32_t size;
  memcpy(&size, dense_element_bytes(groups, loop), sizeof size);
  return size;
}

static Attr groups_attr(Context *context, const int32_t *sizes, uint32_t count) {
  Type type = type_tensor(context, type_signless(context, 32), 1, (int64_t[]){count}, NULL);
  DenseDraft *draft = dense_begin(context, type, count);
  if (count != 0) memcpy(dense_bytes(draft), sizes, count * sizeof *sizes);
  return dense_end(context, draft);
}

// Takes the comma before each item but the first. False at the closing parenthesis, which it takes too.
static bool next_item(Parser *parser, uint32_t items_read) {
  if (items_read == 0) {
    expect_char(parser, '(');
    return !accept_char(parser, ')');
  }
  if (accept_char(parser, ',')) return true;
  expect_char(parser, ')');
  return false;
}

static void parse_bounds(Parser *parser, OpState *state, const Bounds *bounds) {
  InlineMap all = {0};
  VEC(int32_t) sizes = {0};
  while (next_item(parser, sizes.count)) {
    InlineMap group = {0};
    if (accept_keyword(parser, bounds->keyword))
      parse_inline_results(parser, '(', &group);
    else
      parse_inline_result(parser, &group);
    inline_map_append(parser, &all, &group);
    VEC_PUSH(parser->arena, sizes, (int32_t)group.results.count);
  }
  UseList uses = {0};
  set_property(parser, state, bounds->map, inline_map_finish(parser, &all, &uses));
  set_property(parser, state, bounds->groups, groups_attr(parser->context, sizes.items, sizes.count));
  add_operands_of_type(parser, state, &uses, type_index(parser->context));
}

static void push_i64(Parser *parser, TermList *list, int64_t number) {
  VEC_PUSH(parser->arena, *list, attr_integer(parser->context, type_signless(parser->context, 64), number));
}

static Attr parse_steps(Parser *parser, uint32_t loop_count) {
  TermList steps = {0};
  if (accept_keyword(parser, "step")) {
    Position start = parser_position(parser);
    InlineMap written = {0};
    parse_inline_results(parser, '(', &written);
    for (uint32_t i = 0; i < written.results.count; i++) {
      if (written.results.items[i]->kind != AFFINE_CONSTANT) fail_at(start, "each step must be a constant");
      push_i64(parser, &steps, written.results.items[i]->number);
    }
  } else {
    while (steps.count < loop_count) push_i64(parser, &steps, 1);
  }
  return attr_array(parser->context, steps.items, steps.count);
}

static Attr parse_reductions(Parser *parser) {
  TermList kinds = {0};
  if (accept_keyword(parser, "reduce"))
    while (next_item(parser, kinds.count)) push_i64(parser, &kinds, parse_enum_value(parser, &atomic_rmw_kind));
  return attr_array(parser->context, kinds.items, kinds.count);
}

void parse_affine_parallel(Parser *parser, OpState *state) {
  ArgumentList variables = {0};
  while (next_item(parser, variables.count)) {
    Argument variable = parse_argument_name(parser);
    variable.type = type_index(parser->context);
    accept_trailing_location(parser, variable.use.position);
    VEC_PUSH(parser->arena, variables, variable);
  }
  expect_char(parser, '=');
  parse_bounds(parser, state, &lower_bounds);
  expect_keyword(parser, "to");
  parse_bounds(parser, state, &upper_bounds);
  set_property(parser, state, "steps", parse_steps(parser, variables.count));
  set_property(parser, state, "reductions", parse_reductions(parser));
  accept_arrow_types(parser, &state->results);
  add_region(parser, state, parse_region(parser, state, &variables));
  parse_attr_dict(parser, state);
}

// Returns how many operands the bounds have.
static uint32_t print_bounds(Printer *printer, const Body *body, Op op, const Bounds *bounds, uint32_t first) {
  Attr map = op_property(body, op, bounds->map);
  Attr groups = op_property(body, op, bounds->groups);
  print_char(printer, '(');
  for (uint32_t loop = 0, start = 0; start < map->count; loop++) {
    Range results = {start, (uint32_t)group_size(groups, loop)};
    if (loop != 0) print_text(printer, ", ");
    if (results.count > 1) {
      print_text(printer, bounds->keyword);
      print_char(printer, '(');
    }
    print_inline_results(printer, body, op, map, results, first);
    if (results.count > 1) print_char(printer, ')');
    start += results.count;
  }
  print_char(printer, ')');
  return affine_input_count(map);
}

static void print_steps(Printer *printer, Attr steps) {
  bool all_one = true;
  for (uint32_t i = 0; i < steps->count; i++) all_one &= attr_int64_at(steps, i) == 1;
  if (all_one) return;
  for (uint32_t i = 0; i < steps->count; i++) {
    print_text(printer, i == 0 ? " step (" : ", ");
    print_int64(printer, attr_int64_at(steps, i));
  }
  print_char(printer, ')');
}

static void print_reductions(Printer *printer, const Body *body, Op op) {
  Attr kinds = op_property(body, op, "reductions");
  if (kinds->count == 0) return;
  for (uint32_t i = 0; i < kinds->count; i++) {
    print_text(printer, i == 0 ? " reduce (" : ", ");
    print_string(printer, slice_of(enum_case_of(&atomic_rmw_kind, attr_int64_at(kinds, i))->name));
  }
  print_char(printer, ')');
  print_loop_results(printer, body, op);
}

void print_affine_parallel(Printer *printer, const Body *body, Op op) {
  const ValueList *variables = &op_region(body, op, 0)->first->arguments;
  print_text(printer, " (");
  for (uint32_t i = 0; i < variables->count; i++) {
    if (i != 0) print_text(printer, ", ");
    print_definition(printer, body, variables->items[i]);
  }
  print_text(printer, ") = ");
  uint32_t lower_count = print_bounds(printer, body, op, &lower_bounds, 0);
  print_text(printer, " to ");
  print_bounds(printer, body, op, &upper_bounds, lower_count);
  print_steps(printer, op_property(body, op, "steps"));
  print_reductions(printer, body, op);
  print_loop_body(printer, body, op);
  print_attr_dict(printer, body, op,
                  "lowerBoundsMap lowerBoundsGroups upperBoundsMap upperBoundsGroups steps reductions");
}

// Returns how many operands the bounds need.
static uint32_t verify_bounds(Verifier *verifier, const Body *body, Op op, const Bounds *bounds, uint32_t loop_count) {
  Attr map = op_property(body, op, bounds->map);
  Attr groups = op_property(body, op, bounds->groups);
  REQUIRE(verifier, groups->kind == ATTR_DENSE && type_element(groups->type) == type_signless(body->context, 32),
          "attribute '%s' must be a dense tensor of i32", bounds->groups);
  REQUIRE(verifier, type_element_count(groups->type) == loop_count,
          "needs a lower bound, an upper bound and a step for each of its loops");
  int64_t total = 0;
  for (uint32_t loop = 0; loop < loop_count; loop++) {
    REQUIRE(verifier, group_size(groups, loop) > 0, "needs at least one expression in each bound");
    total += group_size(groups, loop);
  }
  REQUIRE(verifier, total == map->count, "has %u results in '%s', but '%s' adds up to %lld", map->count, bounds->map,
          bounds->groups, (long long)total);
  return affine_input_count(map);
}

static void verify_reductions(Verifier *verifier, const Body *body, Op op) {
  Attr kinds = op_property(body, op, "reductions");
  REQUIRE(verifier, kinds->count == op_result_count(body, op), "needs one reduction for each result");
  for (uint32_t i = 0; i < kinds->count; i++) {
    const EnumCase *kind = enum_case_of(&atomic_rmw_kind, attr_int64_at(kinds, i));
    REQUIRE(verifier, kind, "reduction #%u is of no known kind", i);
    Type type = op_result_type(body, op, i);
    TermKind wanted = atomic_kind_is_float((AtomicKind)kind->value) ? TYPE_FLOAT : TYPE_INTEGER;
    REQUIRE(verifier, kind->value == RMW_ASSIGN || type->kind == wanted, "cannot reduce %s with \"%s\"",
            verify_text(verifier, type), kind->name);
  }
}

void verify_affine_parallel(Verifier *verifier, const Body *body, Op op) {
  Attr steps = op_property(body, op, "steps");
  uint32_t needed = verify_bounds(verifier, body, op, &lower_bounds, steps->count);
  needed += verify_bounds(verifier, body, op, &upper_bounds, steps->count);
  REQUIRE(verifier, op_operand_count(body, op) == needed, "needs %u operands for its bounds, but has %u", needed,
          op_operand_count(body, op));
  verify_affine_block(verifier, op_region(body, op, 0)->first, steps->count, 0);
  verify_reductions(verifier, body, op);
}

void visit_parallel_bounds(const Body *body, Op op, InlineMapVisitor *visit, void *state) {
  const Bounds *both[] = {&lower_bounds, &upper_bounds};
  uint32_t first_operand = 0;
  for (size_t i = 0; i < COUNT_OF(both); i++) {
    Attr map = op_property(body, op, both[i]->map);
    Attr groups = op_property(body, op, both[i]->groups);
    for (uint32_t loop = 0, start = 0; start < map->count; loop++) {
      Range results = {start, (uint32_t)group_size(groups, loop)};
      visit(state, map, results, first_operand);
      start += results.count;
    }
    first_operand += affine_input_count(map);
  }
}
