// The spirv ops that address, read and write memory. An access is written with its pointer's storage class and pointee
// apart, as in `spirv.Load "Function" %p ["Aligned", 4] : f32`.
#include "dialect/spirv/attributes.h"
#include "dialect/spirv/hooks.h"

// The names of the two properties that describe one access.
typedef struct {
  const char *mask, *alignment;
} Access;
static const Access main_access = {"memory_access", "alignment"};
static const Access source_access = {"source_memory_access", "source_alignment"};
#define ACCESS_PROPERTIES "memory_access alignment"

static bool has_bit(Attr mask, int64_t bits) { return mask && mask->number & bits; }

// Reading

typedef struct {
  int64_t storage_class;
  Use use;
} Pointer;

static Pointer parse_pointer(Parser *parser) {
  int64_t storage_class = parse_enum_value(parser, &spirv_storage_class);
  return (Pointer){storage_class, parse_use(parser)};
}

static void add_pointer(Parser *parser, OpState *state, Pointer pointer, Type pointee) {
  Term key = {.kind = TYPE_DIALECT, .term_class = &spirv_ptr, .type = pointee, .number = pointer.storage_class};
  add_operand(parser, state, pointer.use, term_intern(parser->context, &key));
}

static void accept_access(Parser *parser, OpState *state, Access access) {
  if (!accept_char(parser, '[')) return;
  parse_property(parser, state, access.mask, STYLE_QUOTED);
  if (has_bit(given_property(parser, state, access.mask), ACCESS_ALIGNED)) {
    expect_char(parser, ',');
    parse_property(parser, state, access.alignment, STYLE_SHORT);
  }
  expect_char(parser, ']');
}

// MLIR has the attributes before the type for some of these ops and after it for others.
static Type parse_pointee(Parser *parser, OpState *state) {
  bool attributes_first = at_char(parser, '{');
  parse_attr_dict(parser, state);
  expect_char(parser, ':');
  Type type = parse_type(parser);
  if (!attributes_first) parse_attr_dict(parser, state);
  return type;
}

void spirv_parse_load(Parser *parser, OpState *state) {
  Pointer pointer = parse_pointer(parser);
  accept_access(parser, state, main_access);
  Type type = parse_pointee(parser, state);
  add_pointer(parser, state, pointer, type);
  add_result(parser, state, type);
}

void spirv_parse_store(Parser *parser, OpState *state) {
  Pointer pointer = parse_pointer(parser);
  expect_char(parser, ',');
  Use value = parse_use(parser);
  accept_access(parser, state, main_access);
  Type type = parse_pointee(parser, state);
  add_pointer(parser, state, pointer, type);
  add_operand(parser, state, value, type);
}

void spirv_parse_copy(Parser *parser, OpState *state) {
  Pointer target = parse_pointer(parser);
  expect_char(parser, ',');
  Pointer source = parse_pointer(parser);
  accept_access(parser, state, main_access);
  if (accept_char(parser, ',')) accept_access(parser, state, source_access);
  Type type = parse_pointee(parser, state);
  add_pointer(parser, state, target, type);
  add_pointer(parser, state, source, type);
}

// Writing

static void print_pointer(Printer *printer, const Body *body, Op op, uint32_t index) {
  print_text(printer, " \"");
  print_enum_value(printer, &spirv_storage_class, op_operand_type(body, op, index)->number);
  print_text(printer, "\" ");
  print_operand(printer, body, op, index);
}

static void print_access(Printer *printer, const Body *body, Op op, Access access) {
  if (!op_property(body, op, access.mask)) return;
  print_text(printer, " [");
  print_property(printer, body, op, access.mask, STYLE_QUOTED);
  if (op_property(body, op, access.alignment)) {
    print_text(printer, ", ");
    print_property(printer, body, op, access.alignment, STYLE_SHORT);
  }
  print_char(printer, ']');
}

static void print_pointee(Printer *printer, const Body *body, Op op) {
  print_text(printer, " : ");
  print_type(printer, op_operand_type(body, op, 0)->type);
}

void spirv_print_load(Printer *printer, const Body *body, Op op) {
  print_pointer(printer, body, op, 0);
  print_access(printer, body, op, main_access);
  print_attr_dict(printer, body, op, ACCESS_PROPERTIES);
  print_pointee(printer, body, op);
}

void spirv_print_store(Printer *printer, const Body *body, Op op) {
  print_pointer(printer, body, op, 0);
  print_text(printer, ", ");
  print_operand(printer, body, op, 1);
  print_access(printer, body, op, main_access);
  print_pointee(printer, body, op);
  print_attr_dict(printer, body, op, ACCESS_PROPERTIES);
}

// The odd spaces and comma are MLIR's. A lone access describes both pointers, and is written for each. The attributes
// go where MLIR can read them, which is not where it writes them.
void spirv_print_copy(Printer *printer, const Body *body, Op op) {
  print_char(printer, ' ');
  print_pointer(printer, body, op, 0);
  print_text(printer, ", ");
  print_pointer(printer, body, op, 1);
  print_access(printer, body, op, main_access);
  print_text(printer, ", ");
  print_access(printer, body, op, op_property(body, op, source_access.mask) ? source_access : main_access);
  print_pointee(printer, body, op);
  print_attr_dict(printer, body, op, ACCESS_PROPERTIES " source_memory_access source_alignment");
}

// Verifying

static void verify_access(Verifier *verifier, const Body *body, Op op, Access access) {
  Attr alignment = op_property(body, op, access.alignment);
  REQUIRE(verifier, has_bit(op_property(body, op, access.mask), ACCESS_ALIGNED) == (alignment != NULL),
          "needs '%s' when '%s' is Aligned, and only then", access.alignment, access.mask);
  int64_t bytes = alignment ? attr_int64(alignment) : 1;
  REQUIRE(verifier, bytes > 0 && !(bytes & (bytes - 1)), "needs '%s' to be a power of two", access.alignment);
}

static void verify_transfer(Verifier *verifier, const Body *body, Op op, Type moved) {
  Type pointee = op_operand_type(body, op, 0)->type;
  REQUIRE(verifier, spirv_same_type(pointee, moved), "moves %s through a pointer to %s", verify_text(verifier, moved),
          verify_text(verifier, pointee));
  verify_access(verifier, body, op, main_access);
}

void spirv_verify_load(Verifier *verifier, const Body *body, Op op) {
  verify_transfer(verifier, body, op, value_type(body, op));
}

void spirv_verify_store(Verifier *verifier, const Body *body, Op op) {
  verify_transfer(verifier, body, op, op_operand_type(body, op, 1));
}

void spirv_verify_copy(Verifier *verifier, const Body *body, Op op) {
  verify_transfer(verifier, body, op, op_operand_type(body, op, 1)->type);
  verify_access(verifier, body, op, source_access);
}

static Type indexed_member(Verifier *verifier, const Body *body, Type type, Value index) {
  REQUIRE(verifier, spirv_is_composite(type), "cannot index into %s", verify_text(verifier, type));
  if (!type_is_of(type, &spirv_struct)) return spirv_member_type(type, 0);
  REQUIRE(verifier, op_kind(body, index) == OP_SPIRV_CONSTANT && value_constant(body, index)->kind == ATTR_INTEGER,
          "needs a spirv.Constant to index into a struct");
  int64_t member = attr_int64(value_constant(body, index));
  REQUIRE(verifier, member >= 0 && member < spirv_member_count(type), "asks for member %lld, which %s lacks",
          (long long)member, verify_text(verifier, type));
  return spirv_member_type(type, member);
}

void spirv_verify_access_chain(Verifier *verifier, const Body *body, Op op) {
  REQUIRE(verifier, op_operand_count(body, op) > 1, "needs at least one index");
  Type base = op_operand_type(body, op, 0), member = base->type, result = value_type(body, op);
  for (uint32_t i = op_group(body, op, "indices").start; i < op_operand_count(body, op); i++)
    member = indexed_member(verifier, body, member, op_operand(body, op, i));
  REQUIRE(verifier, spirv_same_type(member, result->type), "leads to %s, but its result points to %s",
          verify_text(verifier, member), verify_text(verifier, result->type));
  REQUIRE(verifier, base->number == result->number, "cannot change the storage class");
}

// Memory that others can write may be decorated Volatile where it is declared, which a load does not show.
uint32_t spirv_load_effects(const Body *body, Op op) {
  if (has_bit(op_property(body, op, main_access.mask), ACCESS_VOLATILE | ACCESS_MAKE_VISIBLE)) return READS | WRITES;
  switch (op_operand_type(body, op, 0)->number) {
  case STORAGE_FUNCTION:
  case STORAGE_PRIVATE:
  case STORAGE_PUSH_CONSTANT: return READS;
  default: return READS | WRITES;
  }
}
