// Lets a `dim` ask the first of a chain of tensors and memrefs that all have the same sizes.
#include "dialect/tensor/patterns/patterns.h"
#include "ir/users.h"

// An earlier tensor or memref that has the same sizes; else 0.
static Value same_sized(const Body *body, Value shaped) {
  Op op = value_op(body, shaped);
  switch (op_kind(body, op)) {
  case OP_TENSOR_CAST:
  case OP_BUFFERIZATION_TO_TENSOR:
  case OP_BUFFERIZATION_TO_BUFFER: return op_operand(body, op, 0);
  case OP_BUFFERIZATION_ALLOC_TENSOR: return op_named_value(body, op, "copy");
  case OP_SCF_FORALL: return op_operand(body, op, op_group(body, op, "inits").start + value_index(body, shaped));
  default: return value_type(body, shaped)->kind == TYPE_TENSOR ? destination_of(body, shaped) : 0;
  }
}

static bool is_dim(OpKind kind) { return kind == OP_TENSOR_DIM || kind == OP_MEMREF_DIM; }

static void ask_instead(const Builder *builder, Op dim, Value shaped) {
  Body *body = builder->body;
  OpKind kind = value_type(body, shaped)->kind == TYPE_TENSOR ? OP_TENSOR_DIM : OP_MEMREF_DIM;
  if (kind == op_kind(body, dim)) {
    op_set_operand(body, dim, 0, shaped);
    return;
  }
  Builder there = builder_before(body, builder->scratch, dim);
  REPLACE(&there, dim, kind, .operands = {VALUES(shaped, op_operand(body, dim, 1))});
}

// -1 unless it is a constant.
static int64_t asked_dimension(const Body *body, Op dim) {
  int64_t dimension;
  return value_integer(body, op_operand(body, dim, 1), &dimension) ? dimension : -1;
}

static bool states_size(Type type, int64_t dimension) {
  return dimension >= 0 && dimension < type_rank(type) && type_sizes(type)[dimension] != DYNAMIC;
}

// Whether no earlier operand of the user is the same value.
static bool is_first_use(const Body *body, UseCursor use, Value value) {
  for (uint32_t i = 0; i < use.index; i++)
    if (op_operand(body, use.user, i) == value) return false;
  return true;
}

// Lets every like `dim` of `start`, and of the later values of its sizes, ask `origin`.
static void redirect_dims(const Builder *builder, Value start, int64_t dimension, Value origin) {
  Body *body = builder->body;
  OpList dims = {0};
  for (ValueList pending = VALUES(start); pending.count;) {
    Value shaped = pending.items[--pending.count];
    FOR_EACH_USE (use, body, shaped) {
      if (is_dim(op_kind(body, use.user)) && asked_dimension(body, use.user) == dimension)
        VEC_PUSH(builder->scratch, dims, use.user);
      for (Value later = use.user; later < use.user + op_result_count(body, use.user); later++) {
        Type type = value_type(body, later);
        if (type_is_shaped(type) && same_sized(body, later) == shaped && type_rank(type) &&
            !states_size(type, dimension) && is_first_use(body, use, shaped))
          VEC_PUSH(builder->scratch, pending, later);
      }
    }
  }
  for (uint32_t i = 0; i < dims.count; i++) ask_instead(builder, dims.items[i], origin);
}

// Goes back to the first such value, or to one whose type has the size. A graph region may have a cycle of them.
// After a long way it serves the rest of the chain too, so that a `dim` at every link takes linear time.
bool dim_of_same_sized(Builder *builder, Op dim) {
  enum { LONG_WAY = 32 };
  Body *body = builder->body;
  Value start = op_operand(body, dim, 0), shaped = start, marked = start;
  int64_t dimension = asked_dimension(body, dim);
  uint32_t steps = 1;
  for (;; steps++) {
    Value earlier = same_sized(body, shaped);
    if (earlier == marked) return false;
    if (!earlier || type_rank(value_type(body, earlier)) == 0) break;
    shaped = earlier;
    if (states_size(value_type(body, shaped), dimension)) break;
    if (!(steps & (steps - 1))) marked = shaped;
  }
  if (shaped == start) return false;
  ask_instead(builder, dim, shaped);
  if (steps > LONG_WAY) redirect_dims(builder, start, dimension, shaped);
  return true;
}
