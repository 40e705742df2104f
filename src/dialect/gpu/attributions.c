// The attributions of gpu.func and gpu.launch: `workgroup(%a : type) private(%b : type)`.
#include "dialect/gpu/hooks.h"

typedef struct {
  const char *keyword;
  const char *property; // that holds a dictionary for each, if the op's row has it
  AddressSpace space;
} AttributionKind;

static const AttributionKind kinds[] = {{"workgroup", "workgroup_attrib_attrs", SPACE_WORKGROUP},
                                        {"private", "private_attrib_attrs", SPACE_PRIVATE}};

// Reading

static uint32_t parse_kind(Parser *parser, OpState *state, const AttributionKind *kind, ArgumentList *arguments) {
  if (!accept_keyword(parser, kind->keyword)) return 0;
  expect_char(parser, '(');
  if (accept_char(parser, ')')) return 0;
  bool takes_attributes = schema_property(state->schema, slice_of(kind->property)) != NULL;
  uint32_t first = arguments->count;
  do VEC_PUSH(parser->arena, *arguments, parse_argument(parser, takes_attributes));
  while (accept_char(parser, ','));
  expect_char(parser, ')');
  set_argument_attributes(parser, state, kind->property, arguments->items + first, arguments->count - first);
  return arguments->count - first;
}

uint32_t gpu_parse_attributions(Parser *parser, OpState *state, ArgumentList *arguments) {
  uint32_t shared = parse_kind(parser, state, &kinds[0], arguments);
  parse_kind(parser, state, &kinds[1], arguments);
  return shared;
}

void gpu_imply_attribute(Parser *parser, OpState *state, const char *name, Attr value) {
  Attr key = attr_string(parser->context, slice_of(name));
  for (uint32_t i = 0; i < state->attributes.count; i++)
    if (state->attributes.items[i].name == key)
      fail_at(state->position, "'%s' op has the attribute '%s', which its syntax gives already",
              state->schema->row->name, name);
  add_attribute(parser, state, (NamedAttr){key, value});
}

void gpu_imply_shared_count(Parser *parser, OpState *state, uint32_t count) {
  Attr value = attr_integer(parser->context, type_signless(parser->context, 64), count);
  gpu_imply_attribute(parser, state, SHARED_COUNT, value);
}

// Writing and checking

static const Block *entry_of(const Body *body, Op op) { return op_region(body, op, 0)->first; }
static Attr shared_count(const Body *body, Op op) {
  return dictionary_get(op_attributes(body, op), SLICE(SHARED_COUNT));
}

// Among the entry block's arguments.
static Range range_of(const Body *body, Op op, uint32_t first, const AttributionKind *kind) {
  uint32_t shared = shared_count(body, op) ? (uint32_t)attr_int64(shared_count(body, op)) : 0;
  if (kind->space == SPACE_WORKGROUP) return (Range){first, shared};
  return (Range){first + shared, entry_of(body, op)->arguments.count - first - shared};
}

static void print_kind(Printer *printer, const Body *body, Op op, uint32_t first, const AttributionKind *kind) {
  const Block *entry = entry_of(body, op);
  Range range = range_of(body, op, first, kind);
  Attr dictionaries = op_property(body, op, kind->property);
  if (!range.count) return;
  put_format(printer->out, " %s(", kind->keyword);
  for (uint32_t i = 0; i < range.count; i++) {
    Value argument = entry->arguments.items[range.start + i];
    if (i != 0) print_text(printer, ", ");
    print_definition(printer, entry->region->body, argument);
    print_text(printer, " : ");
    print_type_with_attributes(printer, value_type(entry->region->body, argument),
                               dictionaries && i < dictionaries->count ? dictionaries->children[i] : NULL);
  }
  print_char(printer, ')');
}

void gpu_print_attributions(Printer *printer, const Body *body, Op op, uint32_t first) {
  for (size_t i = 0; i < COUNT_OF(kinds); i++) print_kind(printer, body, op, first, &kinds[i]);
}

static void verify_kind(Verifier *verifier, const Body *body, Op op, uint32_t first, const AttributionKind *kind) {
  const Block *entry = entry_of(body, op);
  Range range = range_of(body, op, first, kind);
  Attr dictionaries = op_property(body, op, kind->property);
  REQUIRE(verifier, !dictionaries || dictionaries->count <= range.count,
          "has more dictionaries in '%s' than it has such attributions", kind->property);
  for (uint32_t i = 0; i < range.count; i++) {
    Type type = value_type(entry->region->body, entry->arguments.items[range.start + i]);
    REQUIRE(verifier, type_is_ranked_memref(type), "needs each attribution to be a ranked memref, but has %s",
            verify_text(verifier, type));
    REQUIRE(verifier, !gpu_address_space(type) || gpu_address_space(type) == kind->space,
            "has the %s attribution %s, which is in another address space", kind->keyword, verify_text(verifier, type));
  }
}

void gpu_verify_attributions(Verifier *verifier, const Body *body, Op op, uint32_t first) {
  Attr shared = shared_count(body, op);
  uint32_t count = entry_of(body, op)->arguments.count - first;
  REQUIRE(verifier, !shared || (shared->kind == ATTR_INTEGER && (uint64_t)attr_int64(shared) <= count),
          "needs '" SHARED_COUNT "' to be at most %u, the number of its attributions", count);
  for (size_t i = 0; i < COUNT_OF(kinds); i++) verify_kind(verifier, body, op, first, &kinds[i]);
}
