// The parts of the parsing kit (parse/op.h) that read lists of values and types, and give them to an op.
#include "text/parse/op_scope.h"

// Takes a comma if a value follows it.
static bool accept_comma_before_use(Parser *parser) {
  const char *comma = parser->at;
  if (accept_char(parser, ',') && at_use(parser)) return true;
  parser->at = comma;
  return false;
}

void parse_uses(Parser *parser, UseList *uses) {
  if (!at_use(parser)) return;
  do VEC_PUSH(parser->arena, *uses, parse_use(parser));
  while (accept_comma_before_use(parser));
}

void parse_uses_in(Parser *parser, char open, UseList *uses) {
  static const char pairs[] = "()[]{}<>";
  expect_char(parser, open);
  parse_uses(parser, uses);
  expect_char(parser, strchr(pairs, open)[1]);
}

bool accept_arrow_types(Parser *parser, TermList *types) {
  if (!accept_symbol(parser, "->")) return false;
  parse_function_results(parser, types);
  return true;
}

bool results_are_named(const Parser *parser) { return parser->ops->level->result_names.count != 0; }

void add_operand(Parser *parser, OpState *state, Use use, Type type) {
  VEC_PUSH(parser->arena, state->operands, resolve_use(parser, state, use, type));
}

void add_operands_of_type(Parser *parser, OpState *state, const UseList *uses, Type type) {
  for (uint32_t i = 0; i < uses->count; i++) add_operand(parser, state, uses->items[i], type);
}

void add_operands(Parser *parser, OpState *state, const UseList *uses, const Type *types, uint32_t type_count) {
  if (uses->count != type_count)
    fail_at(uses->count ? uses->items[0].position : state->position, "the number of operands is %u, but of types %u",
            uses->count, type_count);
  for (uint32_t i = 0; i < type_count; i++) add_operand(parser, state, uses->items[i], types[i]);
}

void add_results(Parser *parser, OpState *state, const Type *types, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) add_result(parser, state, types[i]);
}

uint32_t parse_successor_and_operands(Parser *parser, OpState *state) {
  VEC_PUSH(parser->arena, state->successors, parse_successor(parser));
  if (!accept_char(parser, '(')) return 0;
  UseList uses = {0};
  TermList types = {0};
  parse_uses(parser, &uses);
  if (uses.count != 0) {
    expect_char(parser, ':');
    parse_type_list(parser, &types);
  }
  expect_char(parser, ')');
  add_operands(parser, state, &uses, types.items, types.count);
  return uses.count;
}

Argument parse_argument_name(Parser *parser) { return (Argument){.use = parse_value_name(parser)}; }

Argument parse_argument(Parser *parser, bool allow_attributes) {
  Argument argument = parse_argument_name(parser);
  expect_char(parser, ':');
  argument.type = parse_type(parser);
  if (allow_attributes && at_char(parser, '{')) argument.attributes = parse_dictionary(parser);
  accept_trailing_location(parser, argument.use.position);
  return argument;
}

void parse_assignments(Parser *parser, ArgumentList *arguments, UseList *values) {
  expect_char(parser, '(');
  if (accept_char(parser, ')')) return;
  do {
    VEC_PUSH(parser->arena, *arguments, parse_argument_name(parser));
    expect_char(parser, '=');
    VEC_PUSH(parser->arena, *values, parse_use(parser));
  } while (accept_char(parser, ','));
  expect_char(parser, ')');
}
