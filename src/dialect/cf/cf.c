// The cf dialect: assertions, and branches between the blocks of a region.
#include "dialect/cf/cf.h"
#include "dialect/cf/hooks.h"
#include "dialect/common/rows.h"
#include "ir/term/dense.h"
#include "number/integer/integer.h"
#include "text/parse/number_literal.h"
#include <stdio.h>

enum { DEFAULT_OPERANDS_SLOT = 1, CASE_OPERANDS_SLOT = 2 };

Range br_operands(const Body *body, Op op, uint32_t index) {
  (void)index;
  return all_operands(body, op);
}

Range cond_br_operands(const Body *body, Op op, uint32_t index) { return op_slot(body, op, 1 + index); }

static void verify_cond_br(Verifier *verifier, const Body *body, Op op) {
  Attr weights = op_property(body, op, "branch_weights");
  if (!weights || !attr_length(weights)) return;
  REQUIRE(verifier, attr_length(weights) == 2, "needs 2 branch weights, but has %u", attr_length(weights));
  REQUIRE(verifier, attr_int64_at(weights, 0) || attr_int64_at(weights, 1), "needs a branch weight that is not zero");
}

// The cases of a switch

// spirv.Switch differs from cf.switch in this name alone.
static const char *case_values_name(OpKind kind) { return kind == OP_SPIRV_SWITCH ? "literals" : "case_values"; }
// llvm.switch has its default before the brackets.
static bool has_default_first(OpKind kind) { return kind == OP_LLVM_SWITCH; }

static Attr case_values(const Body *body, Op op) { return op_property(body, op, case_values_name(op_kind(body, op))); }

Attr switch_case_value(const Body *body, Op op, uint32_t index) {
  return dense_element(body->context, case_values(body, op), index);
}

uint32_t switch_successor_for(const Body *body, Op op, Attr flag) {
  Attr values = case_values(body, op);
  size_t size = dense_element_size(flag->type);
  for (uint32_t i = 1; i < op_successor_count(body, op); i++)
    if (memcmp(dense_element_bytes(values, i - 1), attr_lane(flag), size) == 0) return i;
  return 0;
}

Attr switch_case_values(Context *context, const Attr *values, uint32_t count) {
  if (!count) return NULL;
  Type element = values[0]->type;
  size_t size = dense_element_size(element);
  DenseDraft *draft = dense_begin(context, type_vector(context, element, 1, &(int64_t){count}, NULL), count);
  for (uint32_t i = 0; i < count; i++) memcpy(dense_bytes(draft) + i * size, attr_lane(values[i]), size);
  return dense_end(context, draft);
}

// The running sums of the cases' operand counts. They are kept, or asking about every case would take quadratic time.
static const uint32_t *case_starts(const Body *body, Op op) {
  OpDetail *detail = op_detail(body, op);
  if (detail->segment_starts) return detail->segment_starts;
  Attr sizes = op_property(body, op, CASE_SEGMENTS);
  uint32_t *starts = ARENA_NEW(&op_block(body, op)->region->body->arena, uint32_t, attr_length(sizes) + 1);
  starts[0] = op_slot(body, op, CASE_OPERANDS_SLOT).start;
  for (uint32_t i = 0; i < attr_length(sizes); i++) starts[i + 1] = starts[i] + (uint32_t)attr_int64_at(sizes, i);
  return detail->segment_starts = starts;
}

Range switch_operands(const Body *body, Op op, uint32_t index) {
  if (!index) return op_slot(body, op, DEFAULT_OPERANDS_SLOT);
  const uint32_t *starts = case_starts(body, op);
  return (Range){starts[index - 1], starts[index] - starts[index - 1]};
}

void verify_switch(Verifier *verifier, const Body *body, Op op) {
  uint32_t count = op_successor_count(body, op) - 1;
  Attr sizes = op_property(body, op, CASE_SEGMENTS), values = case_values(body, op);
  REQUIRE(verifier, attr_length(sizes) == count, "has %u cases, but '" CASE_SEGMENTS "' has %u sizes", count,
          attr_length(sizes));
  int64_t total = 0;
  for (uint32_t i = 0; i < count; i++) {
    REQUIRE(verifier, attr_int64_at(sizes, i) >= 0, "has a negative size in '" CASE_SEGMENTS "'");
    total += attr_int64_at(sizes, i);
  }
  REQUIRE(verifier, total == op_slot(body, op, CASE_OPERANDS_SLOT).count,
          "has sizes in '" CASE_SEGMENTS "' that do not add up to its cases' operands");
  if (!values && !count) return;
  REQUIRE(verifier, values && values->kind == ATTR_DENSE && type_element_count(values->type) == count,
          "needs a dense '%s' with one value for each of its %u cases", case_values_name(op_kind(body, op)), count);
  Type flag = op_operand_type(body, op, 0);
  REQUIRE(verifier, type_element(values->type) == flag, "has a flag of type %s, but case values of type %s",
          verify_text(verifier, flag), verify_text(verifier, type_element(values->type)));
}

// As in MLIR, any number of 64 bits is taken, and cut to the flag's width.
static Attr parse_case_value(Parser *parser, Type type) {
  if (!at_number(parser)) parse_fail(parser, "expected the value of a case");
  NumberLiteral literal = scan_number(parser);
  uint32_t width = integer_width(type), read_width = width < 64 ? 64 : width;
  uint64_t *words = ARENA_NEW(parser->arena, uint64_t, integer_words(read_width));
  if (!literal_magnitude(&literal, read_width, words))
    fail_at(literal.position, "the value of a case must be an integer of at most %u bits", read_width);
  if (literal.negative) integer_negate(words, read_width);
  integer_resize(words, width, words, read_width, false);
  return attr_of_lane(parser->context, type, words);
}

void parse_switch(Parser *parser, OpState *state) {
  Use flag = parse_use(parser);
  expect_char(parser, ':');
  Position type_at = parser_position(parser);
  Type type = parse_type(parser);
  if (type->kind != TYPE_INTEGER) fail_at(type_at, "the flag of a switch must be an integer");
  add_operand(parser, state, flag, type);
  expect_char(parser, ',');
  bool is_default_first = has_default_first(state->kind);
  if (!is_default_first) {
    expect_char(parser, '[');
    expect_keyword(parser, "default");
    expect_char(parser, ':');
  }
  int64_t segments[] = {1, parse_successor_and_operands(parser, state), 0};
  TermList values = {0};
  SizeList sizes = {0};
  if (is_default_first) expect_char(parser, '[');
  for (bool more = is_default_first ? !at_char(parser, ']') : accept_char(parser, ','); more;
       more = accept_char(parser, ',')) {
    VEC_PUSH(parser->arena, values, parse_case_value(parser, type));
    expect_char(parser, ':');
    VEC_PUSH(parser->arena, sizes, parse_successor_and_operands(parser, state));
    segments[CASE_OPERANDS_SLOT] += sizes.items[sizes.count - 1];
  }
  expect_char(parser, ']');
  parse_attr_dict(parser, state);
  if (values.count)
    set_property(parser, state, case_values_name(state->kind),
                 switch_case_values(parser->context, values.items, values.count));
  set_property(parser, state, CASE_SEGMENTS, attr_integer_array(parser->context, 32, sizes.items, sizes.count));
  set_segment_sizes(parser, state, segments);
}

// MLIR prints a case as unsigned, but for llvm.switch, and reads it as a signed number of 64 bits. False if no such
// number stands for it.
static bool case_number(const Body *body, Op op, uint32_t index, int64_t *number) {
  Attr value = switch_case_value(body, op, index);
  uint32_t width = integer_width(value->type);
  return integer_to_int64(attr_lane(value), width, width >= 64 || has_default_first(op_kind(body, op)), number);
}

// MLIR takes no `%name#1` among the default's operands.
bool switch_fits_syntax(const Body *body, Op op) {
  Range operands = switch_operands(body, op, 0);
  for (uint32_t i = 0; i < operands.count; i++)
    if (value_has_siblings(body, op_operand(body, op, operands.start + i))) return false;
  for (uint32_t i = 1; i < op_successor_count(body, op); i++)
    if (!case_number(body, op, i - 1, &(int64_t){0})) return false;
  return true;
}

void print_switch(Printer *printer, const Body *body, Op op) {
  uint32_t count = op_successor_count(body, op);
  print_char(printer, ' ');
  print_operand(printer, body, op, 0);
  print_text(printer, " : ");
  print_type(printer, op_operand_type(body, op, 0));
  print_text(printer, ", ");
  uint32_t first = has_default_first(op_kind(body, op));
  if (first) print_successor_and_operands(printer, body, op, 0, switch_operands(body, op, 0));
  print_text(printer, first ? " [" : "[");
  for (uint32_t i = first; i < count; i++) {
    if (i > first) print_char(printer, ',');
    print_newline(printer);
    print_text(printer, i ? "  " : "  default");
    int64_t number = 0;
    if (i && case_number(body, op, i - 1, &number)) print_int64(printer, number);
    print_text(printer, ": ");
    print_successor_and_operands(printer, body, op, i, switch_operands(body, op, i));
  }
  if (first || count > 1) print_newline(printer);
  print_char(printer, ']');
  char elided[64];
  (void)snprintf(elided, sizeof elided, "%s " CASE_SEGMENTS, case_values_name(op_kind(body, op)));
  print_attr_dict(printer, body, op, elided);
}

static bool is_integer(Type type) { return type->kind == TYPE_INTEGER; }

static const TypeRule type_rules[] = {{"cf.flag", "an integer", is_integer, NULL}, {0}};

static const OpRow rows[] = {
#include "dialect/cf/ops.def"
};

extern const Pattern cf_patterns[];
static const Pattern *const patterns[] = {cf_patterns, NULL};

const Dialect cf_dialect = {.name = "cf",
                            .rows = rows,
                            .row_count = COUNT_OF(rows),
                            .complete = true,
                            .type_rules = type_rules,
                            .patterns = patterns};
