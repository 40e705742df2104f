// The indexing maps and loop kinds of structured ops, from a row's indexing or from an op's ranks and properties.
#include "dialect/linalg/definition.h"
#include "ir/term/dense.h"

// From a row's indexing

typedef struct {
  Context *context;
  Slice loops;
  const char *at;
  Attr strides, dilations; // NULL for all 1
  uint32_t window_count;
} IndexingReader;

static AffineExpr read_loop(IndexingReader *reader) {
  const char *letter = memchr(reader->loops.data, *reader->at++, reader->loops.size);
  ENSURE(letter);
  return affine_dimension(reader->context, (uint32_t)(letter - reader->loops.data));
}

static AffineExpr read_scaled_loop(IndexingReader *reader, Attr factors) {
  Context *context = reader->context;
  AffineExpr loop = read_loop(reader);
  if (!factors) return loop;
  int64_t factor = attr_int64(dense_element(context, factors, reader->window_count));
  return affine_binary(context, AFFINE_MUL, loop, affine_constant(context, factor));
}

static AffineExpr read_subscript(IndexingReader *reader) {
  if (*reader->at != '[') return read_loop(reader);
  reader->at++;
  AffineExpr origin = read_scaled_loop(reader, reader->strides), offset = read_scaled_loop(reader, reader->dilations);
  reader->at++;
  reader->window_count++;
  return affine_binary(reader->context, AFFINE_ADD, origin, offset);
}

static Attr read_maps(IndexingReader *reader, const char *indexing) {
  enum { MOST_OPERANDS = 8, MOST_SUBSCRIPTS = 8 };
  Attr maps[MOST_OPERANDS];
  uint32_t count = 0;
  reader->loops = (Slice){indexing, strcspn(indexing, ":")};
  for (reader->at = indexing + reader->loops.size; *reader->at;) {
    AffineExpr subscripts[MOST_SUBSCRIPTS];
    uint32_t rank = 0;
    reader->at += strspn(reader->at, ":,-> ");
    if (*reader->at == '_') reader->at++;
    while (rank < MOST_SUBSCRIPTS && !strchr(", ", *reader->at)) subscripts[rank++] = read_subscript(reader);
    ENSURE(count < MOST_OPERANDS);
    maps[count++] = affine_map(reader->context, (uint32_t)reader->loops.size, 0, subscripts, rank);
  }
  return attr_array(reader->context, maps, count);
}

// A loop is parallel if it is a subscript of the last operand.
static Attr iterators_of(Arena *scratch, Context *context, Attr maps) {
  Attr output = maps->children[maps->count - 1];
  uint32_t count = affine_dimension_count(output);
  Attr *kinds = ARENA_NEW(scratch, Attr, count), parallel = attr_enum(context, &linalg_iterator_type, LOOP_PARALLEL);
  for (uint32_t i = 0; i < output->count; i++) kinds[output->children[i]->number] = parallel;
  for (uint32_t i = 0; i < count; i++)
    if (!kinds[i]) kinds[i] = attr_enum(context, &linalg_iterator_type, LOOP_REDUCTION);
  return attr_array(context, kinds, count);
}

void compile_indexing(Arena *arena, Context *context, const char *indexing, CompiledStructure *compiled) {
  IndexingReader reader = {.context = context};
  compiled->maps = read_maps(&reader, indexing);
  compiled->iterators = iterators_of(arena, context, compiled->maps);
  compiled->window_count = reader.window_count;
}

// From ranks and properties

static Attr identity_map(Arena *scratch, Context *context, uint32_t rank) {
  AffineExpr *subscripts = ARENA_NEW(scratch, AffineExpr, rank);
  for (uint32_t i = 0; i < rank; i++) subscripts[i] = affine_dimension(context, i);
  return affine_map(context, rank, 0, subscripts, rank);
}

// `dropped` lists dimensions of the identity map, in any order.
static Attr map_without(Arena *scratch, Context *context, Attr identity, Attr dropped) {
  AffineExpr *subscripts = arena_copy(scratch, identity->children, identity->count * sizeof(AffineExpr));
  for (uint32_t i = 0; i < attr_length(dropped); i++) subscripts[attr_int64_at(dropped, i)] = NULL;
  uint32_t count = 0;
  for (uint32_t i = 0; i < identity->count; i++)
    if (subscripts[i]) subscripts[count++] = subscripts[i];
  return affine_map(context, identity->count, 0, subscripts, count);
}

// `count` maps, of which the first half are `input`.
static Attr halved_maps(Arena *scratch, Context *context, Attr input, Attr output, uint32_t count) {
  Attr *maps = ARENA_NEW(scratch, Attr, count);
  for (uint32_t i = 0; i < count; i++) maps[i] = i < count / 2 ? input : output;
  return attr_array(context, maps, count);
}

Attr identity_maps(Arena *scratch, Context *context, uint32_t rank, uint32_t count) {
  Attr identity = identity_map(scratch, context, rank);
  return halved_maps(scratch, context, identity, identity, count);
}

static uint32_t last_rank(const Body *body, Op op) {
  return operand_rank(op_operand_type(body, op, op_operand_count(body, op) - 1));
}

Attr elementwise_maps(Arena *scratch, const Body *body, Op op) {
  return identity_maps(scratch, body->context, last_rank(body, op), op_operand_count(body, op));
}

Attr pointwise_maps(Arena *scratch, const Body *body, Op op) {
  Context *context = body->context;
  uint32_t count = op_operand_count(body, op), rank = last_rank(body, op);
  Attr *maps = ARENA_NEW(scratch, Attr, count), identity = identity_map(scratch, context, rank);
  for (uint32_t i = 0; i < count; i++)
    maps[i] = operand_rank(op_operand_type(body, op, i)) ? identity : affine_map(context, rank, 0, NULL, 0);
  return attr_array(context, maps, count);
}

Attr reduce_maps(Arena *scratch, const Body *body, Op op) {
  Attr input = identity_map(scratch, body->context, operand_rank(op_operand_type(body, op, 0)));
  Attr output = map_without(scratch, body->context, input, op_property(body, op, "dimensions"));
  return halved_maps(scratch, body->context, input, output, op_operand_count(body, op));
}

Attr broadcast_maps(Arena *scratch, const Body *body, Op op) {
  Attr output = identity_map(scratch, body->context, last_rank(body, op));
  Attr input = map_without(scratch, body->context, output, op_property(body, op, "dimensions"));
  return attr_array(body->context, (Attr[]){input, output}, 2);
}

Attr transpose_maps(Arena *scratch, const Body *body, Op op) {
  uint32_t rank = last_rank(body, op);
  Attr output = identity_map(scratch, body->context, rank), permutation = op_property(body, op, "permutation");
  AffineExpr *subscripts = ARENA_NEW(scratch, AffineExpr, rank);
  for (uint32_t i = 0; i < rank; i++) subscripts[attr_int64_at(permutation, i)] = output->children[i];
  return attr_array(body->context, (Attr[]){affine_map(body->context, rank, 0, subscripts, rank), output}, 2);
}

// The view

Attr own_maps(Arena *scratch, const Body *body, Op op) {
  const Structure *structure = op_row(body, op)->structure;
  if (!structure->indexing) return structure->maps ? structure->maps(scratch, body, op) : NULL;
  Attr properties = op_stored_properties(body, op);
  IndexingReader reader = {.context = body->context,
                           .strides = dictionary_get(properties, SLICE("strides")),
                           .dilations = dictionary_get(properties, SLICE("dilations"))};
  if (reader.strides || reader.dilations) return read_maps(&reader, structure->indexing);
  return compiled_structure(body->context, op_kind(body, op))->maps;
}

Structured structured_view(Arena *scratch, const Body *body, Op op) {
  Attr properties = op_stored_properties(body, op), own = own_maps(scratch, body, op);
  Attr stated = dictionary_get(properties, SLICE("indexing_maps"));
  Structured view = {.inputs = op_slot(body, op, 0),
                     .maps = stated ? stated : own,
                     .iterators = dictionary_get(properties, SLICE("iterator_types")),
                     .region = op_region(body, op, 0)};
  view.outputs = (Range){view.inputs.count, op_operand_count(body, op) - view.inputs.count};
  ENSURE(view.maps);
  if (!view.iterators) view.iterators = compiled_structure(body->context, op_kind(body, op))->iterators;
  if (!view.iterators) view.iterators = iterators_of(scratch, body->context, own ? own : stated);
  return view;
}

const OperandDimension *structured_loop_bounds(Arena *scratch, Structured view) {
  OperandDimension *bounds = ARENA_NEW(scratch, OperandDimension, structured_loop_count(view));
  for (uint32_t operand = 0; operand < view.maps->count; operand++) {
    Attr map = view.maps->children[operand];
    for (uint32_t i = 0; i < map->count; i++) {
      AffineExpr subscript = map->children[i];
      if (subscript->kind == AFFINE_DIMENSION && !bounds[subscript->number].found)
        bounds[subscript->number] = (OperandDimension){true, operand, i};
    }
  }
  return bounds;
}

bool is_projected_permutation(Arena *scratch, Attr map) {
  bool *seen = ARENA_NEW(scratch, bool, affine_dimension_count(map));
  for (uint32_t i = 0; i < map->count; i++) {
    if (map->children[i]->kind != AFFINE_DIMENSION || seen[map->children[i]->number]) return false;
    seen[map->children[i]->number] = true;
  }
  return true;
}
