// Turns each op that makes a tensor out of parts into writes to an empty one, which is what bufferization knows.
#include "dialect/common/casts.h"
#include "dialect/linalg/lower/pointwise.h"
#include "dialect/lowerings.h"

static Value empty_result(Builder *builder, Op op, ValueList dynamic) {
  return BUILD(builder, OP_TENSOR_EMPTY, .operands = {dynamic}, .types = op_result_types(builder, op));
}

static Value build_fill(Builder *builder, Value tensor, Value element) {
  Op fill = build_pointwise(builder, NO_VALUES, VALUES(tensor));
  Builder inside = builder_in(builder, fill, 0);
  build_yield(&inside, VALUES(element));
  return fill;
}

static Value build_insert(Builder *builder, Value element, Value tensor, ValueList indices) {
  return BUILD(builder, OP_TENSOR_INSERT, .operands = {VALUES(element, tensor), indices});
}

static Value build_insert_slice(Builder *builder, Value part, Value whole, IndexItems offsets) {
  SliceItems slice = {offsets, build_dims(builder, part), repeated_items(builder, offsets.count, 1)};
  Type type = value_type(builder->body, whole), part_type = value_type(builder->body, part);
  part = build_shape_cast(builder, part,
                          type_with_sizes(builder->body->context, type, type_rank(type), type_sizes(part_type)));
  return build_slice(builder, OP_TENSOR_INSERT_SLICE, VALUES(part, whole), slice, NULL);
}

static bool lower_splat(Builder *builder, Op op) {
  ValueList operands = op_operands(builder, op);
  return replace_with_value(
      builder->body, op, build_fill(builder, empty_result(builder, op, values_from(operands, 1)), operands.items[0]));
}

static bool lower_from_elements(Builder *builder, Op op) {
  Type type = value_type(builder->body, op);
  ValueList elements = op_operands(builder, op), at = new_value_list(builder, (uint32_t)type_rank(type));
  Value tensor = empty_result(builder, op, NO_VALUES);
  for (uint32_t i = 0; i < elements.count; i++) {
    int64_t rest = i;
    for (uint32_t j = at.count; j--; rest /= type_sizes(type)[j])
      at.items[j] = index_constant(builder, rest % type_sizes(type)[j]);
    tensor = build_insert(builder, elements.items[i], tensor, at);
  }
  return replace_with_value(builder->body, op, tensor);
}

static bool lower_generate(Builder *builder, Op op) {
  Tabulation table = build_tabulation(builder, empty_result(builder, op, op_operands(builder, op)));
  build_yield(&table.inside, inline_block(&table.inside, entry_of(builder, op, 0), table.point));
  return replace_with_value(builder->body, op, table.tensor);
}

// The region runs only for the padding.
static Value pad_by_points(Builder *builder, Op op, Value empty, IndexItems low, IndexItems sizes) {
  Tabulation table = build_tabulation(builder, empty);
  Builder *inside = &table.inside;
  ValueList at = new_value_list(builder, low.count);
  Value is_inside = bool_constant(inside, true);
  for (uint32_t i = 0; i < low.count; i++) {
    at.items[i] = build_binary(inside, OP_ARITH_SUBI, 0, table.point.items[i], item_value(inside, low.items[i]));
    is_inside =
        build_both(inside, is_inside, build_compare(inside, CMPI_ULT, at.items[i], item_value(inside, sizes.items[i])));
  }
  Op choice = build_if(inside, is_inside, TYPES(value_type(builder->body, op)->type));
  Builder source = builder_in(builder, choice, 0), padding = builder_in(builder, choice, 1);
  build_terminator(&source, VALUES(build_extract(&source, op_operand(builder->body, op, 0), at)));
  build_terminator(&padding, inline_block(&padding, entry_of(builder, op, 0), table.point));
  build_yield(inside, VALUES(choice));
  return table.tensor;
}

static bool lower_pad(Builder *builder, Op op) {
  Body *body = builder->body;
  Value source = op_operand(body, op, 0);
  IndexItems low = op_index_items(builder, op, "low", "static_low"),
             padded = op_index_items(builder, op, "high", "static_high");
  IndexItems sizes = build_dims(builder, source);
  bool has_negative = false;
  for (uint32_t i = 0; i < sizes.count; i++) {
    has_negative |=
        (!low.items[i].value && low.items[i].number < 0) || (!padded.items[i].value && padded.items[i].number < 0);
    padded.items[i] = item_sum(builder, item_sum(builder, low.items[i], sizes.items[i]), padded.items[i]);
  }
  Value empty = build_empty_of(builder, value_type(body, op), padded);
  const Block *block = entry_of(builder, op, 0);
  Value padding = op_operand(body, block->last, 0);
  if (has_negative || !block_is_trivial(block) || value_is_argument_of(body, padding, block))
    return replace_with_value(body, op, pad_by_points(builder, op, empty, low, sizes));
  return replace_with_value(body, op, build_insert_slice(builder, source, build_fill(builder, empty, padding), low));
}

static bool lower_concat(Builder *builder, Op op) {
  Body *body = builder->body;
  ValueList parts = op_operands(builder, op);
  uint32_t dimension = (uint32_t)attr_int64(op_property(body, op, "dim"));
  IndexItems sizes = build_dims(builder, parts.items[0]), starts = repeated_items(builder, parts.count, 0),
             offsets = repeated_items(builder, sizes.count, 0);
  for (uint32_t i = 1; i < parts.count; i++) {
    starts.items[i] = sizes.items[dimension];
    sizes.items[dimension] = item_sum(builder, starts.items[i], build_dim(builder, parts.items[i], dimension));
  }
  Value tensor = build_empty_of(builder, value_type(body, op), sizes);
  for (uint32_t i = 0; i < parts.count; i++) {
    offsets.items[dimension] = starts.items[i];
    tensor = build_insert_slice(builder, parts.items[i], tensor, offsets);
  }
  return replace_with_value(body, op, tensor);
}

static bool lower_bitcast(Builder *builder, Op op) {
  Body *body = builder->body;
  Value source = op_operand(body, op, 0);
  Type from = value_type(body, source), to = value_type(body, op);
  if (type_rank(from) == UNRANKED || type_rank(to) == UNRANKED) return false;
  Op generic =
      build_pointwise(builder, VALUES(source), VALUES(build_empty_of(builder, to, build_dims(builder, source))));
  Builder inside = builder_in(builder, generic, 0);
  Value bits = inside.block->arguments.items[0];
  Type steps[] = {type_signless(body->context, to->lane.width), to->type};
  for (uint32_t i = 0; i < COUNT_OF(steps); i++) {
    Type own = value_type(body, bits);
    if (own != steps[i])
      bits = build_cast(
          &inside, own->lane.format || steps[i]->lane.format ? OP_ARITH_BITCAST : OP_BUILTIN_UNREALIZED_CONVERSION_CAST,
          bits, steps[i]);
  }
  build_yield(&inside, VALUES(bits));
  return replace_with_op(body, op, generic);
}

// Gathering and scattering

typedef struct {
  Value coordinates;
  Attr picked;
  uint32_t batch_rank, whole_rank;
} Picking;

static Picking picking_of(const Body *body, Op op, Value whole, const char *picked) {
  Value coordinates = op_named_value(body, op, "indices");
  return (Picking){coordinates, op_property(body, op, picked), (uint32_t)type_rank(value_type(body, coordinates)) - 1,
                   (uint32_t)type_rank(value_type(body, whole))};
}

// The place in the whole tensor of an element of the slices.
static ValueList picked_point(Builder *builder, Picking picking, ValueList point) {
  Type index = builder->body->context->index_type;
  ValueList at = new_value_list(builder, picking.whole_rank), batch = values_in(point, (Range){0, picking.batch_rank});
  for (uint32_t i = 0; i < attr_length(picking.picked); i++) {
    Value coordinate =
        build_extract(builder, picking.coordinates, values_joined(builder, batch, VALUES(index_constant(builder, i))));
    at.items[attr_int64_at(picking.picked, i)] = value_type(builder->body, coordinate) == index
                                                     ? coordinate
                                                     : build_cast(builder, OP_ARITH_INDEX_CAST, coordinate, index);
  }
  for (uint32_t i = 0, next = batch.count; point.items && i < at.count; i++)
    if (!at.items[i]) at.items[i] = point.items[point.count - batch.count == at.count ? batch.count + i : next++];
  return at;
}

static bool lower_gather(Builder *builder, Op op) {
  Body *body = builder->body;
  Value source = op_operand(body, op, 0);
  Picking picking = picking_of(body, op, source, "gather_dims");
  IndexItems sizes = build_dims(builder, picking.coordinates), whole = build_dims(builder, source);
  bool keeps_picked = type_rank(value_type(body, op)) == picking.batch_rank + whole.count;
  sizes.count--;
  for (uint32_t i = 0, next = 0; i < whole.count; i++) {
    bool is_picked = next < attr_length(picking.picked) && attr_int64_at(picking.picked, next) == i;
    next += is_picked;
    if (!is_picked || keeps_picked) VEC_PUSH(builder->scratch, sizes, is_picked ? item_of_number(1) : whole.items[i]);
  }
  Tabulation table = build_tabulation(builder, build_empty_of(builder, value_type(body, op), sizes));
  build_yield(&table.inside,
              VALUES(build_extract(&table.inside, source, picked_point(&table.inside, picking, table.point))));
  return replace_with_value(body, op, table.tensor);
}

// The loops over the dimensions of the source from point.count on.
static Value scatter_from(Builder *builder, Op op, Value whole, ValueList point) {
  Value source = op_operand(builder->body, op, 0);
  if (point.count == type_rank(value_type(builder->body, source))) {
    ValueList at = picked_point(builder, picking_of(builder->body, op, whole, "scatter_dims"), point);
    return build_insert(builder, build_extract(builder, source, point), whole, at);
  }
  Value size = item_value(builder, build_dim(builder, source, point.count)), zero = index_constant(builder, 0),
        one = index_constant(builder, 1);
  Op loop = build_for(builder, zero, size, one, VALUES(whole));
  Builder inside = builder_in(builder, loop, 0);
  const Value *arguments = inside.block->arguments.items;
  build_terminator(
      &inside, VALUES(scatter_from(&inside, op, arguments[1], values_joined(builder, point, VALUES(arguments[0])))));
  return loop;
}

static bool lower_scatter(Builder *builder, Op op) {
  Value whole = op_operand(builder->body, op, 1);
  return value_type(builder->body, whole) == value_type(builder->body, op) &&
         replace_with_value(builder->body, op, scatter_from(builder, op, whole, NO_VALUES));
}

const Pattern tensor_decompositions[] = {
    PATTERN(OP_TENSOR_SPLAT, "splat_to_generic", lower_splat),
    PATTERN(OP_TENSOR_FROM_ELEMENTS, "from_elements_to_inserts", lower_from_elements),
    PATTERN(OP_TENSOR_GENERATE, "generate_to_generic", lower_generate),
    PATTERN(OP_TENSOR_PAD, "pad_to_generic", lower_pad),
    PATTERN(OP_TENSOR_CONCAT, "concat_to_inserts", lower_concat),
    PATTERN(OP_TENSOR_BITCAST, "bitcast_to_generic", lower_bitcast),
    PATTERN(OP_TENSOR_GATHER, "gather_to_generic", lower_gather),
    PATTERN(OP_TENSOR_SCATTER, "scatter_to_loops", lower_scatter),
    {0},
};
