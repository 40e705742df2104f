// Composes reshapes. A grouping is handled as the list of where each group ends, among the dimensions that it merges.
#include "dialect/common/reshapes.h"
#include "ir/term/memref_layout.h"

typedef VEC(uint32_t) Ends;

// Some dimensions of a type, from `first` up to `end`.
typedef struct {
  const int64_t *sizes;
  uint32_t first, end;
} Dimensions;

static OpKind expand_kind(Type type) {
  return type->kind == TYPE_TENSOR ? OP_TENSOR_EXPAND_SHAPE : OP_MEMREF_EXPAND_SHAPE;
}
static OpKind collapse_kind(Type type) {
  return type->kind == TYPE_TENSOR ? OP_TENSOR_COLLAPSE_SHAPE : OP_MEMREF_COLLAPSE_SHAPE;
}
static bool is_expand(const Body *body, Op op) { return op_kind(body, op) == expand_kind(value_type(body, op)); }

// Groups

static Ends ends_of(const Builder *builder, Attr groups) {
  Ends ends = {ARENA_NEW(builder->scratch, uint32_t, groups->count), groups->count, groups->count};
  for (uint32_t i = 0, end = 0; i < ends.count; i++) ends.items[i] = end += groups->children[i]->count;
  return ends;
}

static Ends op_ends(const Builder *builder, Op op) { return ends_of(builder, reshape_groups(builder->body, op)); }

static Attr groups_of(const Builder *builder, Ends ends) {
  Context *context = builder->body->context;
  Attr *groups = ARENA_NEW(builder->scratch, Attr, ends.count);
  for (uint32_t i = 0, first = 0; i < ends.count; first = ends.items[i++]) {
    uint32_t count = ends.items[i] - first;
    Attr *members = ARENA_NEW(builder->scratch, Attr, count);
    for (uint32_t j = 0; j < count; j++) members[j] = attr_integer(context, type_signless(context, 64), first + j);
    groups[i] = attr_array(context, members, count);
  }
  return attr_array(context, groups, ends.count);
}

static Dimensions all_dimensions(Type type) { return (Dimensions){type_sizes(type), 0, (uint32_t)type_rank(type)}; }
static Dimensions group_dimensions(const int64_t *sizes, Ends ends, uint32_t group) {
  return (Dimensions){sizes, group ? ends.items[group - 1] : 0, ends.items[group]};
}

static uint32_t count_sizes(Dimensions dimensions, int64_t size) {
  uint32_t count = 0;
  for (uint32_t i = dimensions.first; i < dimensions.end; i++) count += dimensions.sizes[i] == size;
  return count;
}

static int64_t product_of(Dimensions dimensions) {
  int64_t product = 1;
  for (uint32_t i = dimensions.first; i < dimensions.end; i++) product = size_multiply(product, dimensions.sizes[i]);
  return count_sizes(dimensions, DYNAMIC) ? DYNAMIC : product;
}

// Whether their product tells what each of them is.
static bool product_settles(Dimensions dimensions) {
  return count_sizes(dimensions, DYNAMIC) <= (count_sizes(dimensions, 0) == 0);
}

int64_t *collapsed_numbers(const Builder *builder, Attr groups, const int64_t *sizes) {
  Ends ends = ends_of(builder, groups);
  int64_t *products = ARENA_NEW(builder->scratch, int64_t, ends.count);
  for (uint32_t i = 0; i < ends.count; i++) products[i] = product_of(group_dimensions(sizes, ends, i));
  return products;
}

// Building

// A tensor's type may know a size that its `output_shape` gives as a value, or the reverse.
static bool states_its_sizes(const Builder *builder, Op expand) {
  Type result = value_type(builder->body, expand);
  return type_with_items(builder, result, expanded_items(builder, expand)) == result;
}

IndexItems sizes_expanded_from(const Builder *builder, Op expand, Type source) {
  IndexItems sizes = expanded_items(builder, expand);
  Ends ends = op_ends(builder, expand);
  bool folded = false;
  for (uint32_t i = 0, first = 0; i < ends.count; first = ends.items[i++])
    if (type_sizes(source)[i] != DYNAMIC)
      folded |= fold_items(builder->body, (IndexItems){sizes.items + first, ends.items[i] - first, 0}, NOT_NEGATIVE);
  const int64_t *numbers = items_numbers(builder, sizes);
  for (uint32_t i = 0; i < ends.count; i++)
    folded &= sizes_agree(product_of(group_dimensions(numbers, ends, i)), type_sizes(source)[i]);
  return folded && states_its_sizes(builder, expand) ? sizes : (IndexItems){0};
}

Value build_expand(Builder *builder, Value source, Attr groups, IndexItems sizes, Type result) {
  return BUILD(builder, expand_kind(result), .operands = {VALUES(source), items_values(builder, sizes)},
               .types = TYPES(result),
               .properties = {PROPERTY("reassociation", groups),
                              PROPERTY("static_output_shape", items_attribute(builder, sizes))});
}

Value build_collapse(Builder *builder, Value source, Attr groups, Type result) {
  return BUILD(builder, collapse_kind(result), .operands = {VALUES(source)}, .types = TYPES(result),
               .properties = {PROPERTY("reassociation", groups)});
}

// Reshapes that cancel

static bool expand_restores(const Builder *builder, Op expand, Op collapse) {
  const Body *body = builder->body;
  Type type = value_type(body, expand);
  if (product_settles(all_dimensions(type))) return true;
  if (reshape_groups(body, expand) != reshape_groups(body, collapse)) return false;
  Ends ends = op_ends(builder, expand);
  for (uint32_t i = 0; i < ends.count; i++)
    if (!product_settles(group_dimensions(type_sizes(type), ends, i))) return false;
  return true;
}

bool remove_trivial_reshape(Builder *builder, Op op) {
  Body *body = builder->body;
  Type type = value_type(body, op);
  if (op_operand_type(body, op, 0) == type) return replace_with_value(body, op, op_operand(body, op, 0));
  Op inner = operand_op(body, op, 0, is_expand(body, op) ? collapse_kind(type) : expand_kind(type));
  if (!inner || op_operand_type(body, inner, 0) != type) return false;
  bool restores = is_expand(body, op) ? expand_restores(builder, op, inner)
                                      : product_settles(all_dimensions(type)) ||
                                            reshape_groups(body, op) == reshape_groups(body, inner);
  return restores && replace_with_value(body, op, op_operand(body, inner, 0));
}

// Reshapes that merge

static bool is_plain(Type type) { return type->kind == TYPE_TENSOR || memref_has_identity_layout(type); }

// The reshape of this kind that gives the op's source, if none of their types has a layout; else 0.
static Op plain_reshape_before(const Body *body, Op op, OpKind kind) {
  Op inner = operand_op(body, op, 0, kind);
  return inner && inner != op && op_operand(body, inner, 0) != op && is_plain(op_operand_type(body, inner, 0)) ? inner
                                                                                                               : 0;
}

// Whether the verifier accepts this grouping between the two types.
static bool groups_fit(Ends ends, Type expanded, Type collapsed) {
  for (uint32_t i = 0; i < ends.count; i++)
    if (product_of(group_dimensions(type_sizes(expanded), ends, i)) != type_sizes(collapsed)[i]) return false;
  return ends.count ? ends.items[ends.count - 1] == type_rank(expanded) : type_element_count(expanded) == 1;
}

// With a reshape of the source of `inner`. If that has the lower rank, `op` is an expand_shape.
static bool replace_regrouped(Builder *builder, Op op, Op inner, Ends ends) {
  Body *body = builder->body;
  Value source = op_operand(body, inner, 0);
  Type from = value_type(body, source), to = value_type(body, op);
  bool expands = type_rank(from) < type_rank(to);
  if (ends.count != type_rank(expands ? from : to) || !groups_fit(ends, expands ? to : from, expands ? from : to))
    return false;
  Attr groups = groups_of(builder, ends);
  return replace_with_value(body, op,
                            expands ? build_expand(builder, source, groups, expanded_items(builder, op), to)
                                    : build_collapse(builder, source, groups, to));
}

bool merge_like_reshapes(Builder *builder, Op op) {
  const Body *body = builder->body;
  Op inner = plain_reshape_before(body, op, op_kind(body, op));
  if (!inner) return false;
  Ends fine = op_ends(builder, is_expand(body, op) ? op : inner);
  Ends coarse = op_ends(builder, is_expand(body, op) ? inner : op);
  for (uint32_t i = 0; i < coarse.count; i++) coarse.items[i] = fine.items[coarse.items[i] - 1];
  return replace_regrouped(builder, op, inner, coarse);
}

// Restates `coarse` as a grouping of the groups of `fine`, if each of its groups is made of whole ones.
static bool regroup(Ends coarse, Ends fine) {
  for (uint32_t i = 0, taken = 0; i < coarse.count; i++) {
    while (taken < fine.count && fine.items[taken] <= coarse.items[i]) taken++;
    if (!taken || fine.items[taken - 1] != coarse.items[i]) return false;
    coarse.items[i] = taken;
  }
  return true;
}

static IndexItem build_product(Builder *builder, const IndexItem *factors, uint32_t count) {
  Value product = 0;
  int64_t known = 1;
  for (uint32_t i = 0; i < count; i++) {
    Value factor = factors[i].value;
    if (!factor)
      known = size_multiply(known, factors[i].number);
    else
      product = product ? BUILD_VALUE(builder, OP_ARITH_MULI, product, factor) : factor;
  }
  if (!product) return item_of_number(known);
  if (known == 1) return item_of_value(product);
  Value scale = build_index(builder, known);
  return item_of_value(BUILD_VALUE(builder, OP_ARITH_MULI, product, scale));
}

// Beside a size that may be 0, a product of the others may overflow. A collapse is then poison, and an expand
// undefined.
static bool may_overflow(Type result, Ends split, Ends merged) {
  for (uint32_t i = 0; i < split.count; i++) {
    Dimensions group = group_dimensions(type_sizes(result), split, i);
    if (product_settles(group)) continue;
    for (uint32_t j = group.first; j < group.end; j++) {
      Dimensions factors = group_dimensions(NULL, merged, j);
      if (group.sizes[j] == DYNAMIC && factors.end - factors.first > 1) return true;
    }
  }
  return false;
}

bool merge_collapse_of_expand(Builder *builder, Op collapse) {
  Body *body = builder->body;
  Type to = value_type(body, collapse);
  Op expand = plain_reshape_before(body, collapse, expand_kind(to));
  if (!expand) return false;
  Value source = op_operand(body, expand, 0);
  Type from = value_type(body, source);
  Ends split = op_ends(builder, expand), merged = op_ends(builder, collapse);
  if (type_rank(from) > type_rank(to))
    return regroup(merged, split) && replace_regrouped(builder, collapse, expand, merged);
  if (!regroup(split, merged) || !groups_fit(split, to, from)) return false;
  if (type_rank(from) == type_rank(to)) return replace_with_cast(builder, collapse, source);
  if (!states_its_sizes(builder, expand) || may_overflow(to, split, merged)) return false;
  IndexItems factors = expanded_items(builder, expand), sizes = {0};
  for (uint32_t i = 0, first = 0; i < merged.count; first = merged.items[i++]) {
    IndexItem size = build_product(builder, factors.items + first, merged.items[i] - first);
    VEC_PUSH(builder->scratch, sizes, size);
  }
  return replace_with_value(body, collapse, build_expand(builder, source, groups_of(builder, split), sizes, to));
}

// Gives each size of `few` the first of `many` that multiply to it, and returns the first that is left over, or
// UINT32_MAX if they do not. Every size is static.
static uint32_t match_products(const Builder *builder, Dimensions many, Dimensions few, Ends *ends) {
  for (uint32_t i = few.first; i < few.end; i++) {
    int64_t product = 1;
    do {
      if (many.first >= many.end) return UINT32_MAX;
      product = size_multiply(product, many.sizes[many.first++]);
    } while (product != few.sizes[i]);
    VEC_PUSH(builder->scratch, *ends, many.first);
  }
  return many.first;
}

// Where the static sizes at the end of `many` begin that multiply to `product`, with as many of size 1 as there are.
static uint32_t start_of_tail(Dimensions many, int64_t product) {
  uint32_t start = many.end;
  for (int64_t taken = 1; start > many.first && many.sizes[start - 1] != DYNAMIC; start--) {
    if (taken == product && many.sizes[start - 1] != 1) break;
    taken = size_multiply(taken, many.sizes[start - 1]);
  }
  return start;
}

// Appends a grouping of `many` into `few`, which have one product. A dynamic size takes what the static ones leave.
static bool match_dimensions(const Builder *builder, Dimensions many, Dimensions few, Ends *ends) {
  if (!product_settles(few)) return false;
  Dimensions head = {few.sizes, few.first, few.first};
  while (head.end < few.end && few.sizes[head.end] != DYNAMIC) head.end++;
  many.first = match_products(builder, many, head, ends);
  if (many.first == UINT32_MAX) return false;
  if (head.end < few.end) {
    Dimensions tail = {few.sizes, head.end + 1, few.end};
    uint32_t start = start_of_tail(many, product_of(tail));
    if (start == many.first) return false;
    VEC_PUSH(builder->scratch, *ends, start);
    many.first = start;
    if (match_products(builder, many, tail, ends) == UINT32_MAX) return false;
  }
  ENSURE(ends->items);
  ends->items[ends->count - 1] = many.end;
  return true;
}

bool merge_expand_of_collapse(Builder *builder, Op expand) {
  const Body *body = builder->body;
  Type to = value_type(body, expand);
  Op collapse = plain_reshape_before(body, expand, collapse_kind(to));
  if (!collapse) return false;
  Type from = op_operand_type(body, collapse, 0);
  if (type_rank(from) == type_rank(to)) return false;
  bool expands = type_rank(from) < type_rank(to);
  Type many = expands ? to : from, few = expands ? from : to;
  Ends of_many = op_ends(builder, expands ? expand : collapse), of_few = op_ends(builder, expands ? collapse : expand);
  Ends ends = {0};
  if (!of_many.count && type_rank(few) && !match_dimensions(builder, all_dimensions(many), all_dimensions(few), &ends))
    return false;
  for (uint32_t i = 0; i < of_many.count; i++)
    if (!match_dimensions(builder, group_dimensions(type_sizes(many), of_many, i),
                          group_dimensions(type_sizes(few), of_few, i), &ends))
      return false;
  return replace_regrouped(builder, expand, collapse, ends);
}
