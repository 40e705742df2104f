// The vector ops that combine lanes: reductions, scans, contractions and outer products.
#include "dialect/vector/hooks.h"

static void verify_kind(Verifier *verifier, const Body *body, Op op, Type element) {
  Attr kind = op_property(body, op, "kind");
  int64_t value = attr_int64(kind);
  bool fits = value <= COMBINE_MUL || (value >= COMBINE_MINNUMF) == (element->kind == TYPE_FLOAT);
  REQUIRE(verifier, type_is_scalar_number(element) && fits, "cannot combine %s by '%s'", verify_text(verifier, element),
          enum_case_of(kind->enumeration, value)->name);
}

void vector_verify_reduction(Verifier *verifier, const Body *body, Op op) {
  REQUIRE(verifier, type_rank(op_operand_type(body, op, 0)) <= 1, "needs a vector of rank 0 or 1");
  verify_kind(verifier, body, op, value_type(body, op));
}

static void verify_dimension(Verifier *verifier, Type vector, int64_t dimension) {
  REQUIRE(verifier, dimension >= 0 && dimension < type_rank(vector), "reduces dimension %lld, which %s lacks",
          (long long)dimension, verify_text(verifier, vector));
}

void vector_verify_multi_reduction(Verifier *verifier, const Body *body, Op op) {
  if (!verify_is_first_of_prototype(verifier)) return;
  Type source = op_operand_type(body, op, 0);
  Attr dimensions = op_property(body, op, "reduction_dims");
  VectorShape kept = {.arena = verify_arena(verifier)};
  bool *reduced = ARENA_NEW(kept.arena, bool, (size_t)type_rank(source));
  for (uint32_t i = 0; i < attr_length(dimensions); i++) {
    int64_t dimension = attr_int64_at(dimensions, i);
    verify_dimension(verifier, source, dimension);
    reduced[dimension] = true;
  }
  for (int64_t i = 0; i < type_rank(source); i++)
    if (!reduced[i]) shape_add_from(&kept, source, i, i + 1);
  vector_require_type(verifier, "a result", value_type(body, op),
                      shape_vector_or_scalar(body->context, &kept, source->type));
  verify_kind(verifier, body, op, source->type);
}

void vector_verify_scan(Verifier *verifier, const Body *body, Op op) {
  Type source = op_operand_type(body, op, 0);
  int64_t dimension = attr_int64(op_property(body, op, "reduction_dim"));
  verify_dimension(verifier, source, dimension);
  VectorShape kept = {.arena = verify_arena(verifier)};
  shape_add_from(&kept, source, 0, dimension);
  shape_add_from(&kept, source, dimension + 1, type_rank(source));
  vector_require_type(verifier, "an initial value", op_operand_type(body, op, 1),
                      shape_vector(body->context, &kept, source->type));
  verify_kind(verifier, body, op, source->type);
}

// Contractions

// Custom syntax gives the iterator types as strings.
static Attr iterators_from_strings(Parser *parser, const OpState *state, Attr given) {
  if (!given || given->kind != ATTR_ARRAY)
    fail_at(state->position, "'vector.contract' op needs an array as its 'iterator_types'");
  Attr *items = ARENA_NEW(parser->arena, Attr, given->count);
  for (uint32_t i = 0; i < given->count; i++) {
    items[i] = given->children[i];
    if (items[i]->kind != ATTR_STRING) continue;
    const EnumCase *named = enum_case_named(&vector_iterator_type, term_bytes(items[i]));
    if (named) items[i] = attr_enum(parser->context, &vector_iterator_type, named->value);
  }
  return attr_array(parser->context, items, given->count);
}

void vector_parse_contract(Parser *parser, OpState *state) {
  Attr traits = parse_attribute(parser, NULL);
  if (traits->kind != ATTR_DICTIONARY) fail_at(state->position, "'vector.contract' op needs a dictionary first");
  UseList uses = {0};
  parse_uses(parser, &uses);
  parse_attr_dict(parser, state);
  for (uint32_t i = 0; i < state->attributes.count; i++) {
    Slice name = term_bytes(state->attributes.items[i].name);
    if (dictionary_get(traits, name))
      fail_at(state->position, "'vector.contract' op has the attribute '%.*s' twice", SLICE_ARGS(name));
  }
  for (uint32_t i = 0; i < dictionary_size(traits); i++) add_attribute(parser, state, dictionary_entry(traits, i));
  Attr iterators = given_property(parser, state, "iterator_types");
  replace_property(state, "iterator_types", iterators_from_strings(parser, state, iterators));

  Type types[3];
  expect_char(parser, ':');
  types[0] = parse_type(parser);
  expect_char(parser, ',');
  types[1] = parse_type(parser);
  expect_keyword(parser, "into");
  types[2] = parse_type(parser);
  add_operands(parser, state, &uses, types, COUNT_OF(types));
  add_result(parser, state, types[2]);
}

void vector_print_contract(Printer *printer, const Body *body, Op op) {
  print_text(printer, " {indexing_maps = ");
  print_attribute(printer, op_property(body, op, "indexing_maps"), TYPE_SHOWN);
  print_text(printer, ", iterator_types = [");
  Attr iterators = op_property(body, op, "iterator_types");
  for (uint32_t i = 0; i < iterators->count; i++) {
    if (i) print_text(printer, ", ");
    print_string(printer, slice_of(enum_case_of(&vector_iterator_type, attr_int64(iterators->children[i]))->name));
  }
  print_text(printer, "], kind = ");
  print_attribute(printer, op_property(body, op, "kind"), TYPE_SHOWN);
  print_text(printer, "} ");
  print_operands(printer, body, op, all_operands(body, op));
  print_attr_dict(printer, body, op, "indexing_maps iterator_types kind");
  print_text(printer, " : ");
  print_operand_types(printer, body, op, (Range){0, 2});
  print_text(printer, " into ");
  print_type(printer, value_type(body, op));
}

enum { IN_LHS = 1, IN_RHS = 2, CONTRACTION_OPERANDS = 3 };

// What the operands say of one iterator.
typedef struct {
  int64_t size;
  unsigned users; // a bit for each operand
} Iterator;

static void verify_indexing_map(Verifier *verifier, Attr map, Type type, uint32_t operand, Iterator *iterators,
                                uint32_t count) {
  int64_t rank = type->kind == TYPE_VECTOR ? type_rank(type) : 0;
  REQUIRE(verifier, affine_dimension_count(map) == count && !affine_symbol_count(map) && map->count == rank,
          "needs indexing map %u to have %u dimensions, no symbol and %lld results", operand, count, (long long)rank);
  for (uint32_t i = 0; i < map->count; i++) {
    AffineExpr result = map->children[i];
    REQUIRE(verifier, result->kind == AFFINE_DIMENSION && !(iterators[result->number].users >> operand & 1),
            "needs distinct dimensions as the results of indexing map %u", operand);
    Iterator *iterator = &iterators[result->number];
    REQUIRE(verifier, !iterator->users || iterator->size == type_sizes(type)[i], "has two sizes for iterator %lld",
            (long long)result->number);
    *iterator = (Iterator){type_sizes(type)[i], iterator->users | 1U << operand};
  }
}

static void verify_iterators(Verifier *verifier, Attr kinds, const Iterator *iterators, Type result) {
  uint32_t contracted = 0;
  for (uint32_t i = 0; i < kinds->count; i++) {
    Attr kind = kinds->children[i];
    unsigned users = iterators[i].users;
    REQUIRE(verifier, kind->kind == ATTR_ENUM && kind->enumeration == &vector_iterator_type,
            "needs \"parallel\" or \"reduction\" as an iterator type, not %s", verify_text(verifier, kind));
    REQUIRE(verifier, users & (IN_LHS | IN_RHS), "has iterator %u in neither factor", i);
    contracted += attr_int64(kind) == ITERATOR_REDUCTION && (users & IN_LHS) && (users & IN_RHS);
  }
  REQUIRE(verifier, contracted, "needs a reduction over a dimension of both factors");
  REQUIRE(verifier, contracted < kinds->count || result->kind != TYPE_VECTOR,
          "contracts every dimension, and so needs a scalar result");
}

void vector_verify_contract(Verifier *verifier, const Body *body, Op op) {
  Type lhs = op_operand_type(body, op, 0), result = value_type(body, op);
  vector_require_same_element(verifier, lhs, op_operand_type(body, op, 1));
  REQUIRE(verifier, lhs->type->kind != TYPE_INTEGER || type_is_signless(lhs->type), "needs signless integers");
  Attr maps = op_property(body, op, "indexing_maps"), kinds = op_property(body, op, "iterator_types");
  REQUIRE(verifier, maps->count == CONTRACTION_OPERANDS, "needs an indexing map for each of its three operands");
  Iterator *iterators = ARENA_NEW(verify_arena(verifier), Iterator, kinds->count);
  for (uint32_t i = 0; i < CONTRACTION_OPERANDS; i++)
    verify_indexing_map(verifier, maps->children[i], op_operand_type(body, op, i), i, iterators, kinds->count);
  verify_iterators(verifier, kinds, iterators, result);
  verify_kind(verifier, body, op, result->kind == TYPE_VECTOR ? result->type : result);
}

Type vector_contraction_mask(Arena *arena, const Body *body, Op op) {
  Attr maps = op_property(body, op, "indexing_maps");
  uint32_t rank = affine_dimension_count(maps->children[0]);
  int64_t *sizes = ARENA_NEW(arena, int64_t, rank);
  bool *scalable = ARENA_NEW(arena, bool, rank);
  for (uint32_t factor = 0; factor < 2; factor++) {
    Type type = op_operand_type(body, op, factor);
    for (uint32_t i = 0; i < type_rank(type); i++) {
      int64_t iterator = maps->children[factor]->children[i]->number;
      sizes[iterator] = type_sizes(type)[i];
      scalable[iterator] = vector_scalable(type)[i];
    }
  }
  return type_vector(body->context, body->context->bool_type, rank, sizes, scalable);
}

// Outer products

// `lhs` is a vector.
static Type outer_product_type(Context *context, Arena *arena, Type lhs, Type rhs) {
  VectorShape shape = {.arena = arena};
  shape_add_from(&shape, lhs, 0, type_rank(lhs));
  if (rhs->kind == TYPE_VECTOR) shape_add_from(&shape, rhs, 0, type_rank(rhs));
  return shape_vector(context, &shape, lhs->type);
}

void vector_parse_outerproduct(Parser *parser, OpState *state) {
  UseList uses = {0};
  parse_uses(parser, &uses);
  parse_attr_dict(parser, state);
  Type types[3];
  expect_char(parser, ':');
  types[0] = vector_parse_type(parser);
  expect_char(parser, ',');
  types[1] = parse_type(parser);
  types[2] = outer_product_type(parser->context, parser->arena, types[0], types[1]);
  add_operands(parser, state, &uses, types, uses.count > 2 ? 3 : 2);
  add_result(parser, state, types[2]);
}

// As in mlir-opt, attributes show only after an accumulator, and then the kind shows even if it is the default.
void vector_print_outerproduct(Printer *printer, const Body *body, Op op) {
  print_char(printer, ' ');
  print_operands(printer, body, op, all_operands(body, op));
  if (op_named_value(body, op, "acc")) {
    Attr all = dictionary_with(body->context, op_attributes(body, op), SLICE("kind"), op_property(body, op, "kind"));
    print_char(printer, ' ');
    print_attribute(printer, all, TYPE_SHOWN);
  }
  print_text(printer, " : ");
  print_operand_types(printer, body, op, (Range){0, 2});
}

void vector_verify_outerproduct(Verifier *verifier, const Body *body, Op op) {
  Type lhs = op_operand_type(body, op, 0), rhs = op_operand_type(body, op, 1);
  if (rhs->kind == TYPE_VECTOR) {
    REQUIRE(verifier, type_rank(rhs) == 1, "needs a scalar or a one-dimensional vector as its second operand");
    REQUIRE(verifier, !type_is_scalable(lhs) || type_is_scalable(rhs), "cannot have only its first operand scalable");
    vector_require_same_element(verifier, lhs, rhs);
  } else {
    vector_require_type(verifier, "a vector, or a factor", rhs, lhs->type);
  }
  vector_require_type(verifier, "a result", value_type(body, op),
                      outer_product_type(body->context, verify_arena(verifier), lhs, rhs));
  verify_kind(verifier, body, op, lhs->type);
}
