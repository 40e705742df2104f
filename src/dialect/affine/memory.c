// The affine ops that touch memory. Each access has a map with one result for each dimension of its memref.
#include "dialect/affine/hooks.h"

static void verify_subscript_count(Verifier *verifier, Attr map, Type memref) {
  REQUIRE(verifier, map->count == type_rank(memref), "needs one subscript for each dimension of %s, but has %u",
          verify_text(verifier, memref), map->count);
}

void verify_affine_access(Verifier *verifier, const Body *body, Op op) {
  if (!verify_is_first_of_prototype(verifier)) return;
  Attr map = op_property(body, op, "map");
  Range indices = op_group(body, op, "indices");
  verify_subscript_count(verifier, map, op_operand_type(body, op, indices.start - 1));
  verify_input_count(verifier, map, indices.count, "subscripts");
}

void verify_affine_vector_access(Verifier *verifier, const Body *body, Op op) {
  Type vector = value_type(body, op_named_value(body, op, "value"));
  Type memref = value_type(body, op_named_value(body, op, "memref"));
  verify_affine_access(verifier, body, op);
  REQUIRE(verifier, type_rank(vector) != 0, "needs a vector of at least one dimension");
  REQUIRE(verifier, type_element(vector) == type_element(memref), "needs the same element type in %s and %s",
          verify_text(verifier, vector), verify_text(verifier, memref));
}

void verify_affine_prefetch(Verifier *verifier, const Body *body, Op op) {
  int64_t locality = attr_int64(op_property(body, op, "localityHint"));
  verify_affine_access(verifier, body, op);
  REQUIRE(verifier, locality >= 0 && locality <= 3, "needs a locality from 0 to 3");
}

void visit_subscripts(const Body *body, Op op, InlineMapVisitor *visit, void *state) {
  Attr map = op_property(body, op, "map");
  visit(state, map, (Range){0, map->count}, op_operand_count(body, op) - affine_input_count(map));
}

// Transfers. Their operands are a memref and the inputs of its map for each access, and then the number of elements.
// affine.dma_start may add a stride and the number of elements in each.

static const char *const access_maps[] = {"src_map", "dst_map", "tag_map"};
enum { ACCESS_COUNT = COUNT_OF(access_maps) };

// A wait has only the tag.
static uint32_t first_access(OpKind kind) { return kind == OP_AFFINE_DMA_WAIT ? ACCESS_COUNT - 1 : 0; }

uint32_t dma_access_count(OpKind kind) { return ACCESS_COUNT - first_access(kind); }

static Attr access_map(const Body *body, Op op, uint32_t access) {
  return dictionary_get(op_attributes(body, op), slice_of(access_maps[access]));
}

void parse_affine_dma(Parser *parser, OpState *state) {
  Use memrefs[ACCESS_COUNT] = {0};
  UseList indices[ACCESS_COUNT] = {0}, sizes = {0};
  uint32_t first = first_access(state->kind);
  for (uint32_t access = first; access < ACCESS_COUNT; access++) {
    memrefs[access] = parse_use(parser);
    NamedAttr map = {attr_string(parser->context, slice_of(access_maps[access])),
                     parse_subscripts(parser, &indices[access])};
    VEC_PUSH(parser->arena, state->attributes, map);
    expect_char(parser, ',');
  }
  parse_uses(parser, &sizes);
  for (uint32_t access = first; access < ACCESS_COUNT; access++) {
    expect_char(parser, access == first ? ':' : ',');
    add_operand(parser, state, memrefs[access], parse_type(parser));
    add_operands_of_type(parser, state, &indices[access], type_index(parser->context));
  }
  add_operands_of_type(parser, state, &sizes, type_index(parser->context));
}

void print_affine_dma(Printer *printer, const Body *body, Op op) {
  Type memrefs[ACCESS_COUNT];
  uint32_t count = 0, next = 0;
  print_char(printer, ' ');
  for (uint32_t access = first_access(op_kind(body, op)); access < ACCESS_COUNT; access++) {
    Attr map = access_map(body, op, access);
    memrefs[count++] = op_operand_type(body, op, next);
    print_operand(printer, body, op, next);
    print_subscripts(printer, body, op, map, next + 1);
    print_text(printer, ", ");
    next += 1 + affine_input_count(map);
  }
  print_operands(printer, body, op, (Range){next, op_operand_count(body, op) - next});
  print_text(printer, " : ");
  print_type_list(printer, memrefs, count);
}

static void verify_indices(Verifier *verifier, const Body *body, Op op, Range operands) {
  for (uint32_t i = operands.start; i < operands.start + operands.count; i++)
    REQUIRE(verifier, op_operand_type(body, op, i)->kind == TYPE_INDEX, "operand #%u must be index, but is %s", i,
            verify_text(verifier, op_operand_type(body, op, i)));
}

void verify_affine_dma(Verifier *verifier, const Body *body, Op op) {
  uint32_t count = op_operand_count(body, op), next = 0;
  for (uint32_t access = first_access(op_kind(body, op)); access < ACCESS_COUNT; access++) {
    Attr map = access_map(body, op, access);
    REQUIRE(verifier, map && map->kind == ATTR_AFFINE_MAP, "needs an affine map as its attribute '%s'",
            access_maps[access]);
    REQUIRE(verifier, count - next > affine_input_count(map), "has too few operands for '%s'", access_maps[access]);
    Type memref = op_operand_type(body, op, next);
    REQUIRE(verifier, type_is_ranked_memref(memref), "operand #%u must be a ranked memref, but is %s", next,
            verify_text(verifier, memref));
    verify_indices(verifier, body, op, (Range){next + 1, affine_input_count(map)});
    next += 1 + affine_input_count(map);
  }
  bool may_stride = op_kind(body, op) == OP_AFFINE_DMA_START;
  REQUIRE(verifier, count - next == 1 || (may_stride && count - next == 3), "must end with the number of elements%s",
          may_stride ? ", and then perhaps a stride and the number of elements in each" : "");
  verify_indices(verifier, body, op, (Range){next, count - next});
}

void visit_dma_subscripts(const Body *body, Op op, InlineMapVisitor *visit, void *state) {
  uint32_t next = 0;
  for (uint32_t access = first_access(op_kind(body, op)); access < ACCESS_COUNT; access++) {
    Attr map = access_map(body, op, access);
    visit(state, map, (Range){0, map->count}, next + 1);
    next += 1 + affine_input_count(map);
  }
}
