// `!gpu.mma_matrix<16x8xf16, "AOp">`, a matrix that a subgroup holds between its threads, and the ops on it.
// The term's `type` is the element, its data are the two sizes, and its number is its role in `C += A * B`.
#include "dialect/gpu/hooks.h"
#include "ir/term/memref_layout.h"

typedef enum { ROLE_A, ROLE_B, ROLE_C } Role;
enum { ROWS, COLUMNS, RANK };

static const EnumCase roles[] = {{"AOp", ROLE_A}, {"BOp", ROLE_B}, {"COp", ROLE_C}, {NULL, 0}};
static const Enum role = {.name = "gpu.mma_matrix's role", .cases = roles};

static const int64_t *sizes_of(Type matrix) { return matrix->data; }

static bool is_matrix_element(Type type) {
  if (type->kind == TYPE_INTEGER)
    return integer_width(type) == 32 || (integer_width(type) == 8 && !type_is_signless(type));
  if (type->kind != TYPE_FLOAT) return false;
  Slice name = slice_of(type->lane.format->name);
  return slice_is(name, "f16") || slice_is(name, "f32") || slice_is(name, "f64");
}

static Type parse_matrix(Parser *parser, const TermClass *term_class) {
  expect_char(parser, '<');
  Position sizes_at = parser_position(parser);
  SizeList sizes = {0};
  parse_dimensions(parser, &sizes, false, true);
  if (sizes.count != RANK) fail_at(sizes_at, "a !gpu.mma_matrix has two dimensions");
  Position element_at = parser_position(parser);
  Term key = {.kind = TYPE_DIALECT, .term_class = term_class, .data = sizes.items, .size = RANK * sizeof(int64_t)};
  key.type = parse_type(parser);
  if (!is_matrix_element(key.type)) fail_at(element_at, "a !gpu.mma_matrix holds si8, ui8, i32, f16, f32 or f64");
  expect_char(parser, ',');
  if (!at_char(parser, '"')) parse_expected(parser, "\"AOp\", \"BOp\" or \"COp\"");
  key.number = parse_enum_value(parser, &role);
  expect_char(parser, '>');
  return term_intern(parser->context, &key);
}

static void print_matrix(Printer *printer, Type matrix) {
  print_char(printer, '<');
  print_dimensions(printer, sizes_of(matrix), RANK);
  print_char(printer, 'x');
  print_type(printer, matrix->type);
  put_format(printer->out, ", \"%s\">", roles[matrix->number].name);
}

const TermClass gpu_matrix_class = {
    .name = "gpu.mma_matrix", .is_type = true, .parse = parse_matrix, .print = print_matrix};

// Ops

void gpu_verify_matrix_load(Verifier *verifier, const Body *body, Op op) {
  Type memref = value_type(body, op_named_value(body, op, "memref"));
  int64_t rank = type_rank(memref), offset = 0, *strides = ARENA_NEW(verify_arena(verifier), int64_t, (size_t)rank + 1);
  REQUIRE(verifier, memref_strides(memref, strides, &offset) && (rank == 0 || strides[rank - 1] == 1),
          "needs the last stride of %s to be 1", verify_text(verifier, memref));
}

void gpu_verify_matrix_store(Verifier *verifier, const Body *body, Op op) {
  gpu_verify_matrix_load(verifier, body, op);
  REQUIRE(verifier, op_operand_type(body, op, 0)->number == ROLE_C, "can store only a \"COp\" matrix");
}

void gpu_verify_matrix_compute(Verifier *verifier, const Body *body, Op op) {
  Type a = op_operand_type(body, op, 0), b = op_operand_type(body, op, 1), c = op_operand_type(body, op, 2);
  REQUIRE(verifier, a->number == ROLE_A && b->number == ROLE_B && c->number == ROLE_C,
          "needs an \"AOp\", a \"BOp\" and a \"COp\" matrix, in that order");
  REQUIRE(verifier,
          sizes_of(a)[COLUMNS] == sizes_of(b)[ROWS] && sizes_of(a)[ROWS] == sizes_of(c)[ROWS] &&
              sizes_of(b)[COLUMNS] == sizes_of(c)[COLUMNS],
          "needs matrices of MxK, KxN and MxN elements");
}
