// The checks of shapes that memrefs and tensors share. They look at types and properties alone, never at whether an
// operand is constant, so folding cannot make an op invalid.
#include "dialect/common/shaped.h"

void verify_pair(Verifier *verifier, bool condition, const char *what, Type a, Type b) {
  REQUIRE(verifier, condition, "needs %s, but has %s and %s", what, verify_text(verifier, a), verify_text(verifier, b));
}

void verify_same_element(Verifier *verifier, Type a, Type b) {
  verify_pair(verifier, type_element(a) == type_element(b), "one element type", a, b);
}

void verify_compatible(Verifier *verifier, Type a, Type b) {
  verify_same_element(verifier, a, b);
  verify_pair(verifier, type_shapes_compatible(a, b), "shapes that can agree", a, b);
}

void verify_indices_after(Verifier *verifier, const Body *body, Op op, uint32_t shaped) {
  Type type = op_operand_type(body, op, shaped);
  uint32_t count = op_operand_count(body, op) - shaped - 1;
  REQUIRE(verifier, count == type_rank(type), "needs an index for each dimension of %s, but has %u",
          verify_text(verifier, type), count);
}

void verify_dynamic_sizes(Verifier *verifier, Type shaped, uint32_t count) {
  uint32_t dynamic = 0;
  for (int64_t i = 0; i < type_rank(shaped); i++) dynamic += type_sizes(shaped)[i] == DYNAMIC;
  REQUIRE(verifier, count == dynamic, "needs a size for each '?' of %s, but has %u", verify_text(verifier, shaped),
          count);
}

void verify_allocation(Verifier *verifier, const Body *body, Op op) {
  Type type = value_type(body, op);
  verify_dynamic_sizes(verifier, type, op_group(body, op, "dynamicSizes").count);
  uint32_t symbols = op_group(body, op, "symbolOperands").count;
  REQUIRE(verifier, symbols == memref_symbol_count(type),
          "needs a value for each symbol in the layout of %s, but has %u", verify_text(verifier, type), symbols);
}

void verify_block_arguments(Verifier *verifier, const Region *region, int64_t count, Type type) {
  const ValueList *arguments = &region->first->arguments;
  REQUIRE(verifier, arguments->count == count, "needs %lld block argument%s, but has %u", (long long)count,
          count == 1 ? "" : "s", arguments->count);
  for (uint32_t i = 0; i < arguments->count; i++)
    REQUIRE(verifier, value_type(region->body, arguments->items[i]) == type, "block argument #%u must be %s", i,
            verify_text(verifier, type));
}

bool names_a_dimension(const Body *body, Op op) {
  int64_t rank = type_rank(op_operand_type(body, op, 0));
  const uint64_t *index = value_lane(body, op_operand(body, op, 1));
  return index && rank != UNRANKED && *index < (uint64_t)rank;
}

Facts size_facts(const Body *body, Op op) { return facts_of_range(value_type(body, op)->lane, 0, INT64_MAX); }

bool casts_to_unranked(const Body *body, Op op) { return type_rank(value_type(body, op)) == UNRANKED; }

void verify_has_dimensions(Verifier *verifier, const Body *body, Op op) {
  Type source = op_operand_type(body, op, 0);
  REQUIRE(verifier, type_rank(source) != 0, "cannot take %s, which has no dimension", verify_text(verifier, source));
}

void verify_shape_operand(Verifier *verifier, const Body *body, Op op) {
  Type shape = op_operand_type(body, op, 1), result = value_type(body, op);
  verify_same_element(verifier, op_operand_type(body, op, 0), result);
  REQUIRE(verifier, type_rank(shape) == 1, "needs a shape of one dimension, but has %s", verify_text(verifier, shape));
  verify_pair(verifier, type_rank(result) == UNRANKED || type_rank(result) == type_sizes(shape)[0],
              "a shape as long as its result's rank", shape, result);
}

// Slices

SliceLists op_slice_lists(const Body *body, Op op) {
  return (SliceLists){op_index_list(body, op, "offsets", "static_offsets"),
                      op_index_list(body, op, "sizes", "static_sizes"),
                      op_index_list(body, op, "strides", "static_strides")};
}

static void verify_list(Verifier *verifier, IndexList list, int64_t length, const char *what) {
  REQUIRE(verifier, index_list_length(list) == length, "needs %lld %s, but has %u", (long long)length, what,
          index_list_length(list));
  verify_index_list(verifier, list, what);
}

static void verify_not_negative(Verifier *verifier, IndexList list, const char *what) {
  for (uint32_t i = 0; i < index_list_length(list); i++) {
    int64_t number = index_list_number(list, i);
    REQUIRE(verifier, number >= 0 || number == DYNAMIC, "cannot have the negative %s %lld", what, (long long)number);
  }
}

void verify_slice_lists(Verifier *verifier, SliceLists lists, int64_t offset_count, int64_t rank) {
  verify_list(verifier, lists.offsets, offset_count, "offsets");
  verify_list(verifier, lists.sizes, rank, "sizes");
  verify_list(verifier, lists.strides, rank, "strides");
  verify_not_negative(verifier, lists.offsets, "offset");
  verify_not_negative(verifier, lists.sizes, "size");
}

static void verify_in_bounds(Verifier *verifier, SliceLists lists, Type whole, uint32_t dimension) {
  int64_t extent = type_sizes(whole)[dimension];
  int64_t reach = slice_reach(index_list_number(lists.offsets, dimension), index_list_number(lists.sizes, dimension),
                              index_list_number(lists.strides, dimension));
  int64_t first = index_list_number(lists.offsets, dimension);
  REQUIRE(verifier, extent == DYNAMIC || reach < extent, "reaches index %lld in dimension %u of %s",
          (long long)(first < extent ? reach : first), dimension, verify_text(verifier, whole));
}

void verify_slice(Verifier *verifier, SliceLists lists, Type whole, Type part) {
  verify_slice_lists(verifier, lists, type_rank(whole), type_rank(whole));
  verify_same_element(verifier, whole, part);
  int64_t kept = 0;
  bool fits = true;
  for (uint32_t i = 0; i < type_rank(whole); i++) {
    int64_t size = index_list_number(lists.sizes, i);
    if (kept < type_rank(part) && type_sizes(part)[kept] == size)
      kept++;
    else
      fits &= size == 1;
    verify_in_bounds(verifier, lists, whole, i);
  }
  REQUIRE(verifier, fits && kept == type_rank(part), "has sizes that do not give %s, even with those of 1 left out",
          verify_text(verifier, part));
}

// Reshapes

// The group must name the dimensions from `first` on. Returns their product.
static int64_t verify_group(Verifier *verifier, Attr group, Type expanded, int64_t first) {
  REQUIRE(verifier, group->kind == ATTR_ARRAY, "needs groups that are arrays, but has %s",
          verify_text(verifier, group));
  int64_t product = 1;
  bool dynamic = false;
  for (uint32_t i = 0; i < group->count; i++) {
    Attr item = group->children[i];
    REQUIRE(verifier,
            item->kind == ATTR_INTEGER && type_is_signless(item->type) && integer_width(item->type) == 64 &&
                attr_int64(item) == first + i && first + i < type_rank(expanded),
            "needs groups that list the dimensions of %s in order, but has %s", verify_text(verifier, expanded),
            verify_text(verifier, group));
    dynamic |= type_sizes(expanded)[first + i] == DYNAMIC;
    product = size_multiply(product, type_sizes(expanded)[first + i]);
  }
  return dynamic ? DYNAMIC : product;
}

void verify_reassociation(Verifier *verifier, const Body *body, Op op, Type expanded, Type collapsed) {
  Attr groups = op_property(body, op, "reassociation");
  verify_same_element(verifier, expanded, collapsed);
  REQUIRE(verifier, groups->count == type_rank(collapsed), "needs a group for each dimension of %s, but has %u",
          verify_text(verifier, collapsed), groups->count);
  int64_t grouped = 0;
  for (uint32_t i = 0; i < groups->count; i++) {
    Attr group = groups->children[i];
    REQUIRE(verifier, verify_group(verifier, group, expanded, grouped) == type_sizes(collapsed)[i],
            "needs dimension %u of %s to be the product of the dimensions %s of %s", i,
            verify_text(verifier, collapsed), verify_text(verifier, group), verify_text(verifier, expanded));
    REQUIRE(verifier, group->count != 0, "cannot have an empty group");
    grouped += group->count;
  }
  REQUIRE(verifier, groups->count == 0 || grouped == type_rank(expanded),
          "leaves dimension %lld of %s out of its groups", (long long)grouped, verify_text(verifier, expanded));
}

IndexList verify_output_shape(Verifier *verifier, const Body *body, Op op) {
  IndexList shape = op_index_list(body, op, "output_shape", "static_output_shape");
  verify_list(verifier, shape, type_rank(value_type(body, op)), "output sizes");
  return shape;
}
