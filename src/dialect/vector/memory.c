// The vector ops that load and store, other than transfers. Each calls its memref or tensor `base`.
#include "dialect/vector/hooks.h"
#include "ir/term/memref_layout.h"

// A tensor is a value, so reading one or making a changed one touches no memory.
void vector_verify_index_count(Verifier *verifier, const Body *body, Op op, const char *indices) {
  Type base = named_type(body, op, "base");
  uint32_t count = op_group(body, op, indices).count;
  REQUIRE(verifier, count == type_rank(base), "has %u indices for %s", count, verify_text(verifier, base));
}

void vector_verify_written_result(Verifier *verifier, const Body *body, Op op) {
  Type base = named_type(body, op, "base");
  REQUIRE(verifier, op_result_count(body, op) == (base->kind == TYPE_TENSOR),
          "must have a result exactly when it writes to a tensor");
  if (base->kind == TYPE_TENSOR) vector_require_type(verifier, "a result", value_type(body, op), base);
}

static void verify_alignment(Verifier *verifier, const Body *body, Op op) {
  Attr given = op_property(body, op, "alignment");
  int64_t alignment = given ? attr_int64(given) : 1;
  REQUIRE(verifier, alignment > 0 && (alignment & (alignment - 1)) == 0, "needs a power of two as its alignment");
}

// NULL if its layout has none.
static const int64_t *strides_of(Arena *arena, Type memref, int64_t *offset) {
  int64_t *strides = ARENA_NEW(arena, int64_t, (size_t)type_rank(memref) + 1);
  return memref_strides(memref, strides, offset) ? strides : NULL;
}

bool vector_has_unit_last_stride(Arena *arena, Type memref) {
  if (!memref_layout(memref) || type_rank(memref) == 0) return true;
  int64_t offset = 0;
  const int64_t *strides = strides_of(arena, memref, &offset);
  return strides && strides[type_rank(memref) - 1] == 1;
}

static void verify_plain_access(Verifier *verifier, const Body *body, Op op, Type vector) {
  Type base = named_type(body, op, "base");
  verify_alignment(verifier, body, op);
  REQUIRE(verifier,
          (type_element_count(vector) == 1 && !type_is_scalable(vector)) ||
              vector_has_unit_last_stride(verify_arena(verifier), base),
          "needs a memref whose last stride is 1");
  if (base->type->kind == TYPE_VECTOR) {
    vector_require_type(verifier, "a value", vector, base->type);
  } else {
    vector_require_same_element(verifier, base, vector);
    REQUIRE(verifier, type_rank(vector) <= type_rank(base), "has more dimensions in its vector than in its memref");
  }
  vector_verify_index_count(verifier, body, op, "indices");
}

void vector_verify_load(Verifier *verifier, const Body *body, Op op) {
  verify_plain_access(verifier, body, op, value_type(body, op));
}

void vector_verify_store(Verifier *verifier, const Body *body, Op op) {
  verify_plain_access(verifier, body, op, op_operand_type(body, op, 0));
}

// Of an op that has a mask: the value to store, or the pass-through, which has the result's type.
static Type moved_type(const Body *body, Op op) { return op_operand_type(body, op, op_operand_count(body, op) - 1); }

static void verify_lanewise_access(Verifier *verifier, const Body *body, Op op, const char *indices) {
  verify_alignment(verifier, body, op);
  vector_require_same_element(verifier, named_type(body, op, "base"), moved_type(body, op));
  vector_verify_index_count(verifier, body, op, indices);
}

void vector_verify_masked_access(Verifier *verifier, const Body *body, Op op) {
  verify_lanewise_access(verifier, body, op, "indices");
}

void vector_verify_gather(Verifier *verifier, const Body *body, Op op) {
  verify_lanewise_access(verifier, body, op, "offsets");
  vector_require_type(verifier, "a mask", named_type(body, op, "mask"),
                      type_with_element(body->context, moved_type(body, op), body->context->bool_type));
}

void vector_verify_scatter(Verifier *verifier, const Body *body, Op op) {
  vector_verify_gather(verifier, body, op);
  vector_verify_written_result(verifier, body, op);
}

// A memref's dimensions and then those of its vectors, as one memref of scalars.
static Type flattened(Verifier *verifier, Context *context, Type memref) {
  VectorShape shape = {.arena = verify_arena(verifier)};
  for (int64_t i = 0; i < type_rank(memref); i++) shape_add(&shape, type_sizes(memref)[i], false);
  if (memref->type->kind == TYPE_VECTOR) shape_add_from(&shape, memref->type, 0, type_rank(memref->type));
  return type_memref(context, type_element(memref->type), shape.sizes.count, shape.sizes.items, NULL,
                     memref_space(memref));
}

// Whether its elements lie in row-major order from offset 0. Its shape is static.
static bool is_packed(Verifier *verifier, Type memref) {
  if (!memref_layout(memref)) return true;
  int64_t offset = 0;
  const int64_t *strides = strides_of(verify_arena(verifier), memref, &offset);
  if (!strides || offset != 0) return false;
  uint64_t stride = 1;
  for (int64_t i = type_rank(memref); i-- > 0; stride *= (uint64_t)type_sizes(memref)[i])
    if ((uint64_t)strides[i] != stride) return false;
  return true;
}

void vector_verify_type_cast(Verifier *verifier, const Body *body, Op op) {
  Type from = op_operand_type(body, op, 0), to = value_type(body, op);
  REQUIRE(verifier, type_has_static_shape(from), "needs a memref of static shape");
  REQUIRE(verifier, flattened(verifier, body->context, from) == flattened(verifier, body->context, to),
          "needs the same scalars, shape and memory space in %s as in %s", verify_text(verifier, to),
          verify_text(verifier, from));
  REQUIRE(verifier, is_packed(verifier, from) && is_packed(verifier, to), "needs memrefs with the identity layout");
}
