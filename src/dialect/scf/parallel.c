// The loops of the scf dialect whose iterations may run in any order, and the terminators that combine their results.
#include "dialect/common/index_list.h"
#include "dialect/scf/hooks.h"
#include "support/specialized.h"

const char *const forall_static_bounds[LOOP_BOUNDS] = {"staticLowerBound", "staticUpperBound", "staticStep"};
static const char *const bound_words[LOOP_BOUNDS] = {"=", "to", "step"};
static const char *const bound_nouns[LOOP_BOUNDS] = {"lower bounds", "upper bounds", "steps"};

static void parse_induction_variables(Parser *parser, ArgumentList *arguments) {
  expect_char(parser, '(');
  if (accept_char(parser, ')')) return;
  do {
    Argument variable = parse_argument_name(parser);
    variable.type = type_index(parser->context);
    accept_trailing_location(parser, variable.use.position);
    VEC_PUSH(parser->arena, *arguments, variable);
  } while (accept_char(parser, ','));
  expect_char(parser, ')');
}

static void print_induction_variables(Printer *printer, const Body *body, Op op) {
  print_text(printer, " (");
  for (uint32_t i = 0, rank = loop_rank(body, op); i < rank; i++) {
    if (i != 0) print_text(printer, ", ");
    print_definition(printer, body, scf_block(body, op, 0)->arguments.items[i]);
  }
  print_char(printer, ')');
}

static void verify_induction_variables(Verifier *verifier, const Body *body, Op op, uint32_t rank, uint32_t others) {
  const ValueList *arguments = &scf_block(body, op, 0)->arguments;
  REQUIRE(verifier, arguments->count == rank + others, "needs its block to take %u arguments, not %u", rank + others,
          arguments->count);
  for (uint32_t i = 0; i < rank; i++)
    REQUIRE(verifier, value_type(body, arguments->items[i])->kind == TYPE_INDEX,
            "needs induction variable #%u to be an index", i);
}

static void expect_bound_word(Parser *parser, uint32_t bound) {
  if (bound == LOOP_LOWER)
    expect_char(parser, '=');
  else
    expect_keyword(parser, bound_words[bound]);
}

static void print_word(Printer *printer, const char *word) {
  print_char(printer, ' ');
  print_text(printer, word);
  print_char(printer, ' ');
}

// scf.parallel

void parse_scf_parallel(Parser *parser, OpState *state) {
  ArgumentList arguments = {0};
  parse_induction_variables(parser, &arguments);
  for (uint32_t bound = 0; bound < LOOP_BOUNDS; bound++) {
    expect_bound_word(parser, bound);
    Position position = parser_position(parser);
    UseList uses = {0};
    parse_uses_in(parser, '(', &uses);
    if (uses.count != arguments.count)
      fail_at(position, "expected as many %s as induction variables", bound_nouns[bound]);
    add_operands_of_type(parser, state, &uses, type_index(parser->context));
  }
  UseList inits = {0};
  if (accept_keyword(parser, "init")) parse_uses_in(parser, '(', &inits);
  accept_arrow_types(parser, &state->results);
  add_region(parser, state, parse_region(parser, state, &arguments));
  set_segment_sizes(parser, state, (int64_t[]){arguments.count, arguments.count, arguments.count, inits.count});
  parse_attr_dict(parser, state);
  if (inits.count != state->results.count)
    fail_at(state->position, "the loop needs as many initial values as results, but has %u and %u", inits.count,
            state->results.count);
  add_operands(parser, state, &inits, state->results.items, state->results.count);
}

static void print_operand_slot(Printer *printer, const Body *body, Op op, const char *word, uint32_t slot) {
  print_word(printer, word);
  print_char(printer, '(');
  print_operands(printer, body, op, op_slot(body, op, slot));
  print_char(printer, ')');
}

void print_scf_parallel(Printer *printer, const Body *body, Op op) {
  print_induction_variables(printer, body, op);
  for (uint32_t bound = 0; bound < LOOP_BOUNDS; bound++)
    print_operand_slot(printer, body, op, bound_words[bound], bound);
  if (op_result_count(body, op)) print_operand_slot(printer, body, op, "init", LOOP_INITS);
  print_arrow_results(printer, body, op);
  print_char(printer, ' ');
  print_region(printer, op_region(body, op, 0), REGION_TERMINATORS);
  print_attr_dict(printer, body, op, "");
}

void verify_scf_parallel(Verifier *verifier, const Body *body, Op op) {
  Range steps = op_slot(body, op, LOOP_STEP);
  REQUIRE(verifier, steps.count, "needs at least one dimension");
  REQUIRE(verifier,
          op_slot(body, op, LOOP_LOWER).count == steps.count && op_slot(body, op, LOOP_UPPER).count == steps.count,
          "needs as many lower and upper bounds as steps");
  for (uint32_t i = 0; i < steps.count; i++) {
    Attr step = value_constant(body, op_operand(body, op, steps.start + i));
    REQUIRE(verifier, !step || step->kind != ATTR_INTEGER || attr_int64(step) > 0, "needs step #%u to be positive", i);
  }
  verify_induction_variables(verifier, body, op, steps.count, 0);
  verify_passed(verifier, body, passed_operands("initial values", body, op, steps.start + steps.count),
                passed_results(body, op));
  Op reduce = scf_terminator(body, op, 0);
  uint32_t count = op_result_count(body, op);
  REQUIRE(verifier, op_operand_count(body, reduce) == count, "needs as many reductions as results, but has %u and %u",
          op_operand_count(body, reduce), count);
  for (uint32_t i = 0; i < count; i++)
    if (op_operand_type(body, reduce, i) != op_result_type(body, op, i))
      fail_at(op_position(body, reduce), "'scf.reduce' op operand #%u must be %s, as the loop's result is", i,
              verify_text(verifier, op_result_type(body, op, i)));
}

// scf.reduce

void parse_scf_reduce(Parser *parser, OpState *state) {
  if (accept_char(parser, '(')) {
    UseList uses = {0};
    TermList types = {0};
    parse_uses(parser, &uses);
    expect_char(parser, ':');
    parse_type_list(parser, &types);
    expect_char(parser, ')');
    add_operands(parser, state, &uses, types.items, types.count);
  }
  if (at_char(parser, '{')) {
    do add_region(parser, state, parse_region(parser, state, NULL));
    while (accept_char(parser, ','));
  }
  parse_attr_dict(parser, state);
}

void print_scf_reduce(Printer *printer, const Body *body, Op op) {
  if (op_operand_count(body, op)) {
    print_char(printer, '(');
    print_operands(printer, body, op, all_operands(body, op));
    print_text(printer, " : ");
    print_operand_types(printer, body, op, all_operands(body, op));
    print_char(printer, ')');
  }
  print_char(printer, ' ');
  for (uint32_t i = 0; i < op_region_count(body, op); i++) {
    if (i != 0) print_text(printer, ", ");
    print_region(printer, op_region(body, op, i), REGION_ENTRY_ARGUMENTS | REGION_TERMINATORS);
  }
  print_attr_dict(printer, body, op, "");
}

void verify_scf_reduce(Verifier *verifier, const Body *body, Op op) {
  uint32_t count = op_operand_count(body, op);
  REQUIRE(verifier, op_region_count(body, op) == count, "needs a region for each operand, but has %u for %u",
          op_region_count(body, op), count);
  for (uint32_t i = 0; i < count; i++) {
    const Block *block = scf_block(body, op, i);
    Type type = op_operand_type(body, op, i);
    REQUIRE(verifier, block && !block->next, "region #%u must have exactly one block", i);
    REQUIRE(verifier,
            block->arguments.count == 2 && value_type(body, block->arguments.items[0]) == type &&
                value_type(body, block->arguments.items[1]) == type,
            "region #%u must take two arguments of type %s", i, verify_text(verifier, type));
    REQUIRE(verifier, op_kind(body, block->last) == OP_SCF_REDUCE_RETURN,
            "region #%u must end with 'scf.reduce.return'", i);
    if (op_operand_type(body, block->last, 0) != type)
      fail_at(op_position(body, block->last), "'scf.reduce.return' op must return %s, as its region takes",
              verify_text(verifier, type));
  }
}

// scf.forall

// Returns how many of the bounds are values.
static int64_t parse_forall_bounds(Parser *parser, OpState *state, uint32_t bound) {
  UseList uses = {0};
  set_property(parser, state, forall_static_bounds[bound], parse_index_list(parser, '(', &uses));
  add_operands_of_type(parser, state, &uses, type_index(parser->context));
  return uses.count;
}

static void set_uniform_bounds(Parser *parser, OpState *state, uint32_t bound, uint32_t rank, int64_t number) {
  int64_t *numbers = ARENA_NEW(parser->arena, int64_t, rank);
  for (uint32_t i = 0; i < rank; i++) numbers[i] = number;
  set_property(parser, state, forall_static_bounds[bound], attr_integer_array(parser->context, 64, numbers, rank));
}

// It needs a region of its own.
OWN_FRAME void complete_implied_terminator(Parser *parser, OpState *state, Region *region) {
  Op last = region->last->last;
  if (op_kind(region->body, last) != OP_SCF_FORALL_IN_PARALLEL || op_region_count(region->body, last) ||
      op_position(region->body, last) != state->position)
    return;
  Region *inner = empty_region(parser, state);
  ensure_terminator(state, inner, 0);
  op_erase(region->body, last);
  OpSpec spec = {.kind = OP_SCF_FORALL_IN_PARALLEL, .position = state->position, .region_count = 1, .regions = &inner};
  op_insert(region->body, op_create(region->body, &spec), region->last, 0);
}

void parse_scf_forall(Parser *parser, OpState *state) {
  ArgumentList arguments = {0};
  parse_induction_variables(parser, &arguments);
  int64_t sizes[LOOP_INITS + 1] = {0};
  if (accept_keyword(parser, "in")) {
    sizes[LOOP_UPPER] = parse_forall_bounds(parser, state, LOOP_UPPER);
    uint32_t rank = attr_length(given_property(parser, state, forall_static_bounds[LOOP_UPPER]));
    set_uniform_bounds(parser, state, LOOP_LOWER, rank, 0);
    set_uniform_bounds(parser, state, LOOP_STEP, rank, 1);
  } else {
    for (uint32_t bound = 0; bound < LOOP_BOUNDS; bound++) {
      expect_bound_word(parser, bound);
      sizes[bound] = parse_forall_bounds(parser, state, bound);
    }
  }
  UseList inits = {0};
  if (accept_keyword(parser, "shared_outs")) {
    parse_assignments(parser, &arguments, &inits);
    accept_arrow_types(parser, &state->results);
    add_carried_operands(parser, state, &arguments, &inits, state->results.items, state->results.count);
  }
  sizes[LOOP_INITS] = inits.count;
  set_segment_sizes(parser, state, sizes);

  Region *region = parse_region(parser, state, &arguments);
  complete_implied_terminator(parser, state, region);
  add_region(parser, state, region);
  parse_attr_dict(parser, state);
}

static IndexList forall_bounds(const Body *body, Op op, uint32_t bound) {
  return (IndexList){op_property(body, op, forall_static_bounds[bound]), op_slot(body, op, bound)};
}

static void print_forall_bounds(Printer *printer, const Body *body, Op op, const char *word, uint32_t bound) {
  print_word(printer, word);
  print_index_list(printer, body, op, '(', forall_bounds(body, op, bound));
}

// Whether each of these bounds is `number`, written as such or given by a constant.
static bool forall_bounds_are(const Body *body, Op op, uint32_t bound, int64_t number) {
  for (IndexCursor cursor = {.list = forall_bounds(body, op, bound)};
       cursor.items_read < index_list_length(cursor.list);) {
    IndexItem item = index_list_next(body, op, &cursor);
    Attr constant = item.value ? value_constant(body, item.value) : NULL;
    if ((constant && constant->kind == ATTR_INTEGER ? attr_int64(constant) : item.number) != number) return false;
  }
  return true;
}

void print_scf_forall(Printer *printer, const Body *body, Op op) {
  print_induction_variables(printer, body, op);
  if (forall_bounds_are(body, op, LOOP_LOWER, 0) && forall_bounds_are(body, op, LOOP_STEP, 1))
    print_forall_bounds(printer, body, op, "in", LOOP_UPPER);
  else
    for (uint32_t bound = 0; bound < LOOP_BOUNDS; bound++)
      print_forall_bounds(printer, body, op, bound_words[bound], bound);
  if (op_result_count(body, op)) {
    print_text(printer, " shared_outs");
    print_assignments(printer, body, op, op_slot(body, op, LOOP_INITS), scf_block(body, op, 0), loop_rank(body, op));
    print_bracketed_results(printer, body, op);
  }
  print_yielding_region(printer, body, op, 0);
  print_attr_dict(printer, body, op, "staticLowerBound staticUpperBound staticStep");
}

static bool combines_in_parallel(const Body *body, Op op) {
  return slice_is(op_name(body, op), "tensor.parallel_insert_slice");
}

static void verify_destinations(const Body *body, Op forall) {
  const Block *block = scf_block(body, forall, 0);
  FOR_EACH_OP (insert, body, scf_block(body, block->last, 0)) {
    if (op_kind(body, insert) == OP_UNREGISTERED) continue;
    Value destination = op_operand(body, insert, 1);
    if (value_op(body, destination) || value_block(body, destination) != block)
      fail_at(op_position(body, insert), "'%.*s' op must insert into one of the loop's 'shared_outs'",
              SLICE_ARGS(op_name(body, insert)));
  }
}

void verify_scf_forall(Verifier *verifier, const Body *body, Op op) {
  uint32_t rank = attr_length(op_property(body, op, forall_static_bounds[LOOP_LOWER]));
  for (uint32_t bound = 0; bound < LOOP_BOUNDS; bound++) {
    IndexList list = forall_bounds(body, op, bound);
    REQUIRE(verifier, index_list_length(list) == rank, "needs as many %s as dimensions", bound_nouns[bound]);
    verify_index_list(verifier, list, bound_nouns[bound]);
  }
  Passed results = passed_results(body, op);
  verify_passed(verifier, body, passed_operands("shared outputs", body, op, op_slot(body, op, LOOP_INITS).start),
                results);
  verify_induction_variables(verifier, body, op, rank, results.count);
  verify_passed(verifier, body, passed_arguments("shared arguments", scf_block(body, op, 0), rank), results);
  Attr mapping = op_property(body, op, "mapping");
  // It may also hold a mask, which only the dialect of its entries can tell from a dimension.
  REQUIRE(verifier, !mapping || !mapping->count || mapping->count == rank || mapping->count == rank + 1,
          "needs its mapping to have an entry for each dimension");
  verify_destinations(body, op);
}

// scf.forall.in_parallel

void parse_scf_in_parallel(Parser *parser, OpState *state) {
  add_region(parser, state, parse_region(parser, state, NULL));
  parse_attr_dict(parser, state);
}

void print_scf_in_parallel(Printer *printer, const Body *body, Op op) {
  print_char(printer, ' ');
  print_region(printer, op_region(body, op, 0), 0);
  print_attr_dict(printer, body, op, "");
}

void verify_scf_in_parallel(Verifier *verifier, const Body *body, Op op) {
  FOR_EACH_OP (inner, body, scf_block(body, op, 0))
    REQUIRE(verifier, op_kind(body, inner) == OP_UNREGISTERED || combines_in_parallel(body, inner),
            "may hold only ops that combine results in parallel, not '%.*s'", SLICE_ARGS(op_name(body, inner)));
}
