// Making and comparing the shapes of vectors, and the classes of types that the vector dialect's signatures name.
#include "dialect/vector/hooks.h"

void shape_add(VectorShape *shape, int64_t size, bool scalable) {
  VEC_PUSH(shape->arena, shape->sizes, size);
  VEC_PUSH(shape->arena, shape->scalable, scalable);
}

void shape_add_from(VectorShape *shape, Type vector, int64_t first, int64_t end) {
  for (int64_t i = first; i < end; i++) shape_add(shape, type_sizes(vector)[i], vector_scalable(vector)[i]);
}

Type shape_vector(Context *context, const VectorShape *shape, Type element) {
  return type_vector(context, element, shape->sizes.count, shape->sizes.items, shape->scalable.items);
}

Type shape_vector_or_scalar(Context *context, const VectorShape *shape, Type element) {
  return shape->sizes.count ? shape_vector(context, shape, element) : element;
}

bool same_dimension(Type a, int64_t in_a, Type b, int64_t in_b) {
  return type_sizes(a)[in_a] == type_sizes(b)[in_b] && vector_scalable(a)[in_a] == vector_scalable(b)[in_b];
}

int64_t scalable_count(Type vector) {
  int64_t count = 0;
  for (int64_t i = 0; i < type_rank(vector); i++) count += vector_scalable(vector)[i];
  return count;
}

bool vector_broadcasts_to(Type from, Type to) {
  if (from->kind != TYPE_VECTOR) return true;
  int64_t added = type_rank(to) - type_rank(from);
  bool fits = added >= 0;
  for (int64_t i = 0; fits && i < type_rank(from); i++)
    fits = same_dimension(from, i, to, added + i) || (type_sizes(from)[i] == 1 && !vector_scalable(from)[i]);
  return fits;
}

int64_t minor_bits(Type type) {
  int64_t bits = type->kind == TYPE_COMPLEX ? 2 * (int64_t)type->type->lane.width : type->lane.width;
  if (type->kind != TYPE_VECTOR || type_rank(type) == 0) return bits;
  return __builtin_mul_overflow(bits, type_sizes(type)[type_rank(type) - 1], &bits) ? 0 : bits;
}

void vector_require_type(Verifier *verifier, const char *what, Type given, Type wanted) {
  REQUIRE(verifier, given == wanted, "needs %s of type %s, not %s", what, verify_text(verifier, wanted),
          verify_text(verifier, given));
}

void vector_require_same_element(Verifier *verifier, Type a, Type b) {
  REQUIRE(verifier, type_element(a) == type_element(b), "needs one element type, but has %s and %s",
          verify_text(verifier, a), verify_text(verifier, b));
}

Type vector_parse_type(Parser *parser) {
  Position position = parser_position(parser);
  Type type = parse_type(parser);
  if (type->kind != TYPE_VECTOR) fail_at(position, "expected a vector type");
  return type;
}

static bool has_dimensions(Type type) { return type->kind == TYPE_VECTOR && type_rank(type) > 0; }
static bool is_fixed(Type type) { return type->kind == TYPE_VECTOR && !type_is_scalable(type); }
static bool is_scalable1d(Type type) { return type->kind == TYPE_VECTOR && type_rank(type) == 1 && !is_fixed(type); }

static int64_t last_size(Type vector) { return type_sizes(vector)[type_rank(vector) - 1]; }

static Type with_last_size(Context *context, Type vector, int64_t size) {
  TermDraft draft;
  int64_t *sizes = memcpy(term_draft(&draft, vector->size), vector->data, vector->size);
  sizes[type_rank(vector) - 1] = size;
  Term key = {.kind = TYPE_VECTOR, .type = vector->type, .number = vector->number, .data = sizes, .size = vector->size};
  return term_intern_draft(context, &key, &draft);
}

static Type derive_doubled(Context *context, Type from) {
  if (from->kind != TYPE_VECTOR) return NULL;
  if (type_rank(from) == 0) return type_vector(context, from->type, 1, (const int64_t[]){2}, NULL);
  return last_size(from) <= INT64_MAX / 2 ? with_last_size(context, from, 2 * last_size(from)) : NULL;
}

static Type derive_halved(Context *context, Type from) {
  return has_dimensions(from) && last_size(from) % 2 == 0 ? with_last_size(context, from, last_size(from) / 2) : NULL;
}

const TypeRule vector_type_rules[] = {
    {"nd", "a vector of rank 1 or more", has_dimensions, NULL},
    {"fixed", "a vector of fixed length", is_fixed, NULL},
    {"scalable1d", "a scalable one-dimensional vector", is_scalable1d, NULL},
    {"doubled", "twice the last dimension of", NULL, derive_doubled},
    {"halved", "half the last dimension of", NULL, derive_halved},
    {0},
};
