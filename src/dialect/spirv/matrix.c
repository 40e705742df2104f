// The conditions of spirv's ops on matrices and cooperative matrices.
#include "dialect/spirv/hooks.h"

enum { ACCESS_ALIGNED = 1 << 1, ACCESS_MAKE_AVAILABLE = 1 << 3, ACCESS_MAKE_VISIBLE = 1 << 4 };
enum { USE_A, USE_B, USE_ACCUMULATOR };

typedef struct {
  int64_t rows, columns;
  Type element;
} Layout;

// A vector counts as a column.
static Layout layout_of(Type type) {
  if (type->kind == TYPE_VECTOR) return (Layout){type_sizes(type)[0], 1, type->type};
  return (Layout){type_sizes(type->type)[0], type->number, type->type->type};
}

static Layout transposed(Layout layout) { return (Layout){layout.columns, layout.rows, layout.element}; }

static void verify_layout(Verifier *verifier, Layout result, Layout wanted) {
  REQUIRE(verifier, result.rows == wanted.rows && result.columns == wanted.columns && result.element == wanted.element,
          "must give %lld rows and %lld columns of %s", (long long)wanted.rows, (long long)wanted.columns,
          verify_text(verifier, wanted.element));
}

void spirv_verify_product(Verifier *verifier, const Body *body, Op op) {
  Layout left = layout_of(op_operand_type(body, op, 0)), right = layout_of(op_operand_type(body, op, 1));
  Layout result = layout_of(value_type(body, op));
  if (op_kind(body, op) == OP_SPIRV_VECTOR_TIMES_MATRIX) {
    left = transposed(left);
    result = transposed(result);
  }
  REQUIRE(verifier, left.columns == right.rows, "cannot multiply %lld columns by %lld rows", (long long)left.columns,
          (long long)right.rows);
  REQUIRE(verifier, left.element == right.element, "needs operands of one element type");
  verify_layout(verifier, result, (Layout){left.rows, right.columns, left.element});
}

void spirv_verify_scaling(Verifier *verifier, const Body *body, Op op) {
  Type element = type_element(op_operand_type(body, op, 0)->type);
  REQUIRE(verifier, op_operand_type(body, op, 1) == element, "needs a scalar of type %s",
          verify_text(verifier, element));
}

void spirv_verify_transpose(Verifier *verifier, const Body *body, Op op) {
  verify_layout(verifier, layout_of(value_type(body, op)), transposed(layout_of(op_operand_type(body, op, 0))));
}

// Cooperative matrices

void spirv_verify_matrix_length(Verifier *verifier, const Body *body, Op op) {
  REQUIRE(verifier, type_is_of(op_property(body, op, "cooperative_matrix_type"), &spirv_coopmatrix),
          "needs the type of a cooperative matrix");
}

void spirv_verify_matrix_access(Verifier *verifier, const Body *body, Op op) {
  REQUIRE(verifier, op_operand_type(body, op, 0)->type->kind != TYPE_DIALECT, "needs a pointer to a scalar or vector");
  Attr operand = op_property(body, op, "memory_operand");
  int64_t access = operand ? attr_int64(operand) : 0;
  bool loads = op_result_count(body, op) != 0;
  REQUIRE(verifier, !(access & (loads ? ACCESS_MAKE_AVAILABLE : ACCESS_MAKE_VISIBLE)), "cannot take MakePointer%s",
          loads ? "Available" : "Visible");
  REQUIRE(verifier, !(access & ACCESS_ALIGNED) == !op_property(body, op, "alignment"),
          "takes an alignment if and only if it is Aligned");
}

void spirv_verify_mul_add(Verifier *verifier, const Body *body, Op op) {
  const CoopMatrixShape *shapes[3];
  bool of_integers = true;
  for (uint32_t i = 0; i < COUNT_OF(shapes); i++) {
    Type type = op_operand_type(body, op, i);
    shapes[i] = type->data;
    of_integers &= type->type->kind == TYPE_INTEGER;
  }
  const CoopMatrixShape *a = shapes[0], *b = shapes[1], *c = shapes[2];
  REQUIRE(verifier, a->use == USE_A && b->use == USE_B && c->use == USE_ACCUMULATOR,
          "takes a MatrixA, a MatrixB and a MatrixAcc, in that order");
  REQUIRE(verifier, a->scope == b->scope && a->scope == c->scope, "needs matrices of one scope");
  REQUIRE(verifier, a->sizes[0] == c->sizes[0] && a->sizes[1] == b->sizes[0] && b->sizes[1] == c->sizes[1],
          "needs matrices of M x K, K x N and M x N");
  REQUIRE(verifier, of_integers || !op_property(body, op, "matrix_operands"),
          "takes matrix operands only for matrices of integers");
}
