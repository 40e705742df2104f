// Tells which way a cast of a tensor or memref moves static information, and folds casts into their consumers.
#include "dialect/common/casts.h"
#include "ir/term/memref_layout.h"

typedef bool Relation(int64_t a, int64_t b);

static bool size_refines(int64_t precise, int64_t vague) { return vague == DYNAMIC || vague == precise; }

static bool all_related(Relation *related, const int64_t *a, const int64_t *b, int64_t count) {
  for (int64_t i = 0; i < count; i++)
    if (!related(a[i], b[i])) return false;
  return true;
}

// Each list is the strides and then the offset.
static bool layouts_related(Arena *scratch, Relation *related, Type a, Type b) {
  int64_t rank = type_rank(a);
  int64_t *of_a = ARENA_NEW(scratch, int64_t, rank + 1), *of_b = ARENA_NEW(scratch, int64_t, rank + 1);
  return memref_strides(a, of_a, &of_a[rank]) && memref_strides(b, of_b, &of_b[rank]) &&
         all_related(related, of_a, of_b, rank + 1);
}

bool type_refines(Arena *scratch, Type precise, Type vague) {
  if (precise->kind != vague->kind || precise->type != vague->type || type_rank(precise) == UNRANKED ||
      type_rank(precise) != type_rank(vague) ||
      !all_related(size_refines, type_sizes(precise), type_sizes(vague), type_rank(vague)))
    return false;
  if (precise->kind == TYPE_TENSOR) return tensor_encoding(precise) == tensor_encoding(vague);
  return memref_space(precise) == memref_space(vague) && layouts_related(scratch, size_refines, precise, vague);
}

static bool is_cast(const Body *body, Op op) {
  return op_kind(body, op) == OP_TENSOR_CAST || op_kind(body, op) == OP_MEMREF_CAST;
}

Value before_hiding_cast(const Builder *builder, Value value) {
  const Body *body = builder->body;
  if (!is_cast(body, value)) return 0;
  Value source = op_operand(body, value, 0);
  return source != value && type_refines(builder->scratch, value_type(body, source), value_type(body, value)) ? source
                                                                                                              : 0;
}

bool is_claiming_cast(const Builder *builder, Op op) {
  const Body *body = builder->body;
  return is_cast(body, op) && type_refines(builder->scratch, value_type(body, op), op_operand_type(body, op, 0));
}

bool absorb_hiding_casts(Builder *builder, Op op, Range operands) {
  bool changed = false;
  for (uint32_t i = operands.start; i < operands.start + operands.count; i++) {
    Value source = before_hiding_cast(builder, op_operand(builder->body, op, i));
    if (source) op_set_operand(builder->body, op, i, source);
    changed |= source != 0;
  }
  return changed;
}

bool absorb_memref_casts(Builder *builder, Op op) {
  Body *body = builder->body;
  bool changed = false;
  for (uint32_t i = 0; i < op_operand_count(body, op); i++) {
    Op cast = operand_op(body, op, i, OP_MEMREF_CAST);
    if (!cast || op_operand(body, cast, 0) == cast || type_rank(op_operand_type(body, cast, 0)) == UNRANKED) continue;
    // A memref that is stored in another is data, and must keep its type.
    if (i + 1 < op_operand_count(body, op) && op_operand_type(body, op, i + 1)->kind == TYPE_MEMREF &&
        op_operand_type(body, op, i + 1)->type == value_type(body, cast))
      continue;
    op_set_operand(body, op, i, op_operand(body, cast, 0));
    changed = true;
  }
  return changed;
}

Value build_shape_cast(Builder *builder, Value value, Type type) {
  if (value_type(builder->body, value) == type) return value;
  return build_cast(builder, type->kind == TYPE_TENSOR ? OP_TENSOR_CAST : OP_MEMREF_CAST, value, type);
}

bool types_can_be_cast(Arena *scratch, Type from, Type to) {
  if (from->kind != to->kind || from->type != to->type || !type_shapes_compatible(from, to)) return false;
  if (from->kind == TYPE_TENSOR) return true;
  if (memref_space(from) != memref_space(to)) return false;
  if (type_rank(from) == UNRANKED || type_rank(to) == UNRANKED) return type_rank(from) != type_rank(to);
  return memref_layout(from) == memref_layout(to) || layouts_related(scratch, sizes_agree, from, to);
}
