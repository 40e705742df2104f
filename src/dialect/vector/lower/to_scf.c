// Unrolls transfers until each moves one row that lies end to end in memory, or else goes lane by lane in a loop.
// Also prints vectors a lane at a time.
#include "dialect/vector/lower/rows.h"

enum { BROADCAST = -1 };

static Type transferred_type(const Body *body, Op op) {
  return op_kind(body, op) == OP_VECTOR_TRANSFER_READ ? value_type(body, op) : op_operand_type(body, op, 0);
}

static int64_t base_dimension(Attr map, uint32_t dimension) {
  return map->children[dimension]->kind == AFFINE_DIMENSION ? map->children[dimension]->number : BROADCAST;
}

// The mask lacks the dimensions that are broadcast, and has the others in the order of the base.
Value mask_in_vector_order(Builder *builder, Op transfer, Value mask) {
  Context *context = builder->body->context;
  Attr map = op_property(builder->body, transfer, "permutation_map");
  Type vector = transferred_type(builder->body, transfer);
  int64_t *order = ARENA_NEW(builder->scratch, int64_t, map->count + 1);
  VectorShape shape = {.arena = builder->scratch};
  for (int64_t along = BROADCAST; along < affine_dimension_count(map); along++)
    for (uint32_t i = 0; i < map->count; i++) {
      if (base_dimension(map, i) != along) continue;
      order[i] = shape.sizes.count;
      shape_add_from(&shape, vector, i, i + 1);
    }
  return vector_transposed(builder, vector_broadcast(builder, mask, shape_vector(context, &shape, context->bool_type)),
                           order);
}

typedef struct {
  Op op;
  Value base, padding, mask; // the padding is 0 for a write, and the mask if there is none
  Attr map, in_bounds;
} Transfer;

// Where a part of the vector lies, and the condition, which may be 0, under which it is there.
typedef struct {
  ValueList indices;
  Value is_inside;
} Spot;

static void step_along(Builder *builder, const Transfer *transfer, Spot *spot, uint32_t dimension, IndexItem distance) {
  int64_t along = base_dimension(transfer->map, dimension);
  if (along == BROADCAST) return;
  spot->indices = values_joined(builder, spot->indices, NO_VALUES);
  Value index = spot->indices.items[along] = index_sum(builder, spot->indices.items[along], distance);
  if (attr_int64_at(transfer->in_bounds, dimension)) return;
  Value size = item_value(builder, build_dim(builder, transfer->base, (uint32_t)along));
  spot->is_inside = build_both(builder, spot->is_inside, build_compare(builder, CMPI_SLT, index, size));
}

// These three move a part of the vector. They are given it if it is written, and return it if it is read.

static Value move_element(Builder *builder, const Transfer *transfer, Spot spot, Value element) {
  if (!transfer->padding) {
    Builder inside = builder_under(builder, spot.is_inside);
    build_store(&inside, element, transfer->base, spot.indices);
    return 0;
  }
  if (!spot.is_inside) return build_load(builder, transfer->base, spot.indices);
  Op choice = build_if(builder, spot.is_inside, TYPES(value_type(builder->body, transfer->padding)));
  for (uint32_t arm = 0; arm < 2; arm++) {
    Builder inside = builder_in(builder, choice, arm);
    build_terminator(&inside, VALUES(arm ? transfer->padding : build_load(&inside, transfer->base, spot.indices)));
  }
  return choice;
}

static Value lane_at(Builder *builder, Value row, Value position) {
  Context *context = builder->body->context;
  return BUILD(builder, OP_VECTOR_EXTRACT, .operands = {VALUES(row, position)},
               .types = TYPES(value_type(builder->body, row)->type),
               .properties = {PROPERTY("static_position", attr_integer_array(context, 64, &(int64_t){DYNAMIC}, 1))});
}

static Value row_length(Builder *builder, Type row) {
  IndexItem scale =
      type_is_scalable(row) ? item_of_value(BUILD(builder, OP_VECTOR_VSCALE, .like = 0)) : item_of_number(1);
  return item_value(builder, item_product(builder, scale, item_of_number(type_sizes(row)[0])));
}

static Op build_loop_over(Builder *builder, Value length, ValueList carried) {
  Value zero = index_constant(builder, 0);
  return build_for(builder, zero, length, index_constant(builder, 1), carried);
}

static Value move_lanes(Builder *builder, const Transfer *transfer, Spot spot, Type type, Value mask, Value row) {
  Context *context = builder->body->context;
  uint32_t last = transfer->map->count - 1;
  if (!row && !mask && base_dimension(transfer->map, last) == BROADCAST)
    return vector_broadcast(builder, move_element(builder, transfer, spot, 0), type);
  Value length = row_length(builder, type);
  Op loop = build_loop_over(builder, length, row ? NO_VALUES : VALUES(poison_constant(builder, type)));
  Builder inside = builder_in(builder, loop, 0);
  const Value *arguments = inside.block->arguments.items;
  step_along(&inside, transfer, &spot, last, item_of_value(arguments[0]));
  if (mask) spot.is_inside = build_both(&inside, spot.is_inside, lane_at(&inside, mask, arguments[0]));
  Value lane = move_element(&inside, transfer, spot, row ? lane_at(&inside, row, arguments[0]) : 0);
  if (!row)
    lane = BUILD(&inside, OP_VECTOR_INSERT, .operands = {VALUES(lane, arguments[1], arguments[0])},
                 .properties = {PROPERTY("static_position", attr_integer_array(context, 64, &(int64_t){DYNAMIC}, 1))});
  build_terminator(&inside, row ? NO_VALUES : VALUES(lane));
  return loop;
}

// A row that is not there is masked off.
static Value move_row(Builder *builder, const Transfer *transfer, Spot spot, Type type, Value mask, Value row) {
  Context *context = builder->body->context;
  uint32_t last = transfer->map->count - 1;
  if (spot.is_inside)
    mask = build_both(builder, mask,
                      vector_broadcast(builder, spot.is_inside, type_with_element(context, type, context->bool_type)));
  ValueList masks = mask ? VALUES(mask) : NO_VALUES;
  OpParts parts = {.properties = {PROPERTY("permutation_map", affine_map(context, spot.indices.count, 0,
                                                                         transfer->map->children + last, 1)),
                                  PROPERTY("in_bounds", attr_array(context, transfer->in_bounds->children + last, 1))}};
  Value base = transfer->base, padding = transfer->padding;
  ValueList lists[][4] = {{{&base, 1, 1}, spot.indices, {&padding, 1, 1}, masks},
                          {{&row, 1, 1}, {&base, 1, 1}, spot.indices, masks}};
  memcpy(parts.operands, lists[row != 0], sizeof lists[0]);
  parts.types = (TypeList){&type, !row, 1};
  return build_op(builder, op_kind(builder->body, transfer->op), &parts);
}

static bool lower_transfer(Builder *builder, Op op) {
  Body *body = builder->body;
  bool is_read = op_kind(body, op) == OP_VECTOR_TRANSFER_READ;
  Transfer transfer = {op,
                       op_named_value(body, op, "base"),
                       is_read ? op_named_value(body, op, "padding") : 0,
                       op_named_value(body, op, "mask"),
                       op_property(body, op, "permutation_map"),
                       op_property(body, op, "in_bounds")};
  Type memref = value_type(body, transfer.base), vector = transferred_type(body, op);
  uint32_t rank = transfer.map->count;
  bool by_elements = !rank || memref->type->kind == TYPE_VECTOR;
  uint32_t unrolled = rank - !by_elements;
  if (memref->kind != TYPE_MEMREF || type_element(memref->type) != vector->type ||
      !vector_can_unroll(vector, unrolled) || (by_elements && rank_of(memref->type) + rank != type_rank(vector)) ||
      (by_elements && !same_last_dimensions(memref->type, vector, rank_of(memref->type))))
    return false;
  bool is_row = !by_elements && base_dimension(transfer.map, unrolled) == type_rank(memref) - 1 &&
                vector_has_unit_last_stride(builder->scratch, memref);
  if (is_row && rank == 1) return false;
  if (transfer.mask && rank) transfer.mask = mask_in_vector_order(builder, op, transfer.mask);
  unrolled_count(builder, type_element_count(vector) / (by_elements ? 1 : type_sizes(vector)[unrolled]));

  Value whole = is_read ? poison_constant(builder, vector) : op_operand(body, op, 0);
  int64_t *point = ARENA_NEW(builder->scratch, int64_t, unrolled + 1);
  do {
    Spot spot = {op_group_operands(builder, op, "indices"), 0};
    for (uint32_t i = 0; i < unrolled; i++) step_along(builder, &transfer, &spot, i, item_of_number(point[i]));
    Value part = is_read ? 0 : vector_part(builder, whole, point, unrolled);
    Value mask = transfer.mask ? vector_part(builder, transfer.mask, point,
                                             rank ? unrolled : (uint32_t)type_rank(value_type(body, transfer.mask)))
                               : 0;
    if (by_elements) spot.is_inside = build_both(builder, spot.is_inside, mask);
    part = by_elements
               ? move_element(builder, &transfer, spot, part)
               : (is_row ? move_row : move_lanes)(builder, &transfer, spot,
                                                  vector_row_type(body->context, vector, vector->type), mask, part);
    if (is_read) whole = vector_with_part(builder, whole, point, unrolled, part);
  } while (next_point(point, type_sizes(vector), unrolled));
  return replace_op(body, op, is_read ? VALUES(whole) : NO_VALUES);
}

// Printing

static void print_mark(Builder *builder, Value lane, Punctuation mark) {
  BUILD(builder, OP_VECTOR_PRINT, .operands = {lane ? VALUES(lane) : NO_VALUES},
        .properties = {NUMBERED("punctuation", mark)});
}

static void print_row(Builder *builder, Value row) {
  Op loop = build_loop_over(builder, row_length(builder, value_type(builder->body, row)), NO_VALUES);
  Builder inside = builder_in(builder, loop, 0);
  Value counter = inside.block->arguments.items[0];
  Builder between = builder_under(&inside, build_compare(&inside, CMPI_NE, counter, index_constant(&inside, 0)));
  print_mark(&between, 0, PUNCTUATION_COMMA);
  print_mark(&inside, lane_at(&inside, row, counter), PUNCTUATION_NONE);
  build_terminator(&inside, NO_VALUES);
}

static void print_in_brackets(Builder *builder, Value vector) {
  Type type = value_type(builder->body, vector);
  print_mark(builder, 0, PUNCTUATION_OPEN);
  if (!type_rank(type)) print_mark(builder, vector_part(builder, vector, NULL, 0), PUNCTUATION_NONE);
  if (type_rank(type) == 1) print_row(builder, vector);
  for (int64_t i = 0; type_rank(type) > 1 && i < type_sizes(type)[0]; i++) {
    if (i) print_mark(builder, 0, PUNCTUATION_COMMA);
    print_in_brackets(builder, vector_part(builder, vector, &i, 1));
  }
  print_mark(builder, 0, PUNCTUATION_CLOSE);
}

static bool lower_print(Builder *builder, Op op) {
  Body *body = builder->body;
  Type type = op_operand_count(body, op) ? op_operand_type(body, op, 0) : NULL;
  if (!type || type->kind != TYPE_VECTOR || !vector_can_unroll(type, type_rank(type) - 1)) return false;
  if (type_rank(type)) unrolled_count(builder, type_element_count(type) / type_sizes(type)[type_rank(type) - 1]);
  print_in_brackets(builder, op_operand(body, op, 0));
  return REPLACE(builder, op, OP_VECTOR_PRINT, .like = op);
}

const Pattern vector_to_scf[] = {
    PATTERN(OP_VECTOR_TRANSFER_READ, "unroll_transfer", lower_transfer),
    PATTERN(OP_VECTOR_TRANSFER_WRITE, "unroll_transfer", lower_transfer),
    PATTERN(OP_VECTOR_PRINT, "print_lane_by_lane", lower_print),
    {0},
};
