// The bufferization dialect: its ops' checks and effects, and the attributes that it puts on other dialects' ops.
#include "dialect/bufferization/hooks.h"
#include "dialect/common/shaped.h"
#include "rewrite/pattern.h"

// Ops

static void verify_alloc_tensor(Verifier *verifier, const Body *body, Op op) {
  uint32_t sizes = op_group(body, op, "dynamic_sizes").count;
  if (op_named_value(body, op, "copy"))
    REQUIRE(verifier, sizes == 0, "takes its sizes from 'copy', so it can have no others");
  else
    verify_dynamic_sizes(verifier, value_type(body, op), sizes);
}

static void verify_materialize(Verifier *verifier, const Body *body, Op op) {
  Type source = op_operand_type(body, op, 0), dest = op_operand_type(body, op, 1);
  verify_compatible(verifier, source, dest);
  verify_pair(verifier, type_rank(source) == type_rank(dest), "one rank", source, dest);
  if (dest->kind == TYPE_MEMREF)
    REQUIRE(verifier, op_property(body, op, "writable"), "writes into a memref, so it must say 'writable'");
  else
    REQUIRE(verifier, !op_property(body, op, "writable") && !op_property(body, op, "restrict"),
            "can say 'writable' and 'restrict' only of a memref");
}

static void verify_conversion(Verifier *verifier, const Body *body, Op op) {
  Type from = op_operand_type(body, op, 0), to = value_type(body, op);
  verify_same_element(verifier, from, to);
  bool alike = type_rank(from) == type_rank(to);
  for (int64_t i = 0; alike && i < type_rank(from); i++) alike = type_sizes(from)[i] == type_sizes(to)[i];
  verify_pair(verifier, alike, "one shape", from, to);
}

// A write through one buffer must not show in another that was made from the same tensor.
static uint32_t to_buffer_effects(const Body *body, Op op) {
  return op_property(body, op, "read_only") ? PURE : ALLOCATES;
}

static void verify_dealloc(Verifier *verifier, const Body *body, Op op) {
  REQUIRE(verifier, op_group(body, op, "conditions").count == op_group(body, op, "memrefs").count,
          "needs a condition for each memref that it frees");
}

static Type derive_condition(Context *context, Type memref) {
  (void)memref;
  return context->bool_type;
}

// Attributes

static bool may_allocate_or_free(const Body *body, Op op) {
  if (op_kind(body, op) == OP_UNREGISTERED || op_has(body, op, ALLOCATES)) return true;
  const Schema *schema = op_schema(body, op);
  for (uint32_t i = 0; i < schema->operand_slots; i++)
    if (schema->slots[i].access & MEMORY_FREE) return true;
  return false;
}

static void verify_attribute(Verifier *verifier, const Body *body, Op op, NamedAttr attribute) {
  Slice name = term_bytes(attribute.name);
  REQUIRE(verifier, slice_is(name, "bufferization.manual_deallocation"),
          "has the attribute '%.*s', which bufferization does not define for an op", SLICE_ARGS(name));
  REQUIRE(verifier, may_allocate_or_free(body, op), "neither allocates nor frees, so it cannot have '%.*s'",
          SLICE_ARGS(name));
}

static bool is_access(Attr value) {
  if (value->kind != ATTR_STRING) return false;
  Slice text = term_bytes(value);
  return slice_is(text, "none") || slice_is(text, "read") || slice_is(text, "write") || slice_is(text, "read-write");
}

// Another dialect may have layouts of its own.
static bool is_layout(Attr value) {
  return value->kind == ATTR_AFFINE_MAP || value->kind == ATTR_STRIDED || value->kind == ATTR_OPAQUE;
}

static void verify_argument_attribute(Verifier *verifier, const Body *body, Op function, NamedAttr attribute) {
  Slice name = term_bytes(attribute.name);
  Attr value = attribute.value;
  if (slice_is(name, "bufferization.writable")) {
    REQUIRE(verifier, value->kind == ATTR_INTEGER && type_is_bool(value->type), "needs '%.*s' to be true or false",
            SLICE_ARGS(name));
    REQUIRE(verifier, op_region(body, function, 0)->first, "has no body, so it cannot have '%.*s'", SLICE_ARGS(name));
  } else if (slice_is(name, "bufferization.access")) {
    REQUIRE(verifier, is_access(value), "needs '%.*s' to be \"none\", \"read\", \"write\" or \"read-write\"",
            SLICE_ARGS(name));
  } else if (slice_is(name, "bufferization.buffer_layout")) {
    REQUIRE(verifier, is_layout(value), "needs '%.*s' to be a memref's layout", SLICE_ARGS(name));
  } else {
    verify_fail(verifier, "has the attribute '%.*s', which bufferization does not define for an argument",
                SLICE_ARGS(name));
  }
}

static const TypeRule type_rules[] = {{"condition", "i1 for", NULL, derive_condition}, {0}};

extern const Pattern bufferization_patterns[];
static const Pattern *const patterns[] = {bufferization_patterns, NULL};

static const OpRow rows[] = {
#include "dialect/bufferization/ops.def"
};

const Dialect bufferization_dialect = {.name = "bufferization",
                                       .rows = rows,
                                       .row_count = COUNT_OF(rows),
                                       .type_rules = type_rules,
                                       .patterns = patterns,
                                       .verify_attribute = verify_attribute,
                                       .verify_argument_attribute = verify_argument_attribute};
