// Lowers linalg on memrefs to loops, and named ops to linalg.generic.
#include "dialect/affine/lower/expand.h"
#include "dialect/linalg/structured.h"
#include "dialect/lowerings.h"

static bool row_is_structured(const OpRow *row) { return row->structure != NULL; }

static bool generalize(Builder *builder, Op op) {
  Body *body = builder->body;
  if (op_kind(body, op) == OP_LINALG_GENERIC) return false;
  Structured view = structured_view(builder->scratch, body, op);
  ValueList operands = op_operands(builder, op);
  return REPLACE(builder, op, OP_LINALG_GENERIC,
                 .operands = {values_in(operands, view.inputs), values_in(operands, view.outputs)},
                 .properties = {PROPERTY("indexing_maps", view.maps), PROPERTY("iterator_types", view.iterators)},
                 .regions = REGIONS(op_region(body, op, 0)));
}

const Pattern linalg_generalizations[] = {FAMILY_PATTERN(row_is_structured, "generalize_named_op", generalize), {0}};

// Loops

static bool is_on_buffers(const Body *body, Op op) {
  for (uint32_t i = 0; i < op_operand_count(body, op); i++) {
    Type type = op_operand_type(body, op, i);
    if (type->kind == TYPE_TENSOR || (type->kind == TYPE_MEMREF && type_rank(type) == UNRANKED)) return false;
  }
  return true;
}

// A size is an affine symbol only at the top of a function.
static bool may_be_affine(const Builder *builder, IndexItems sizes) {
  return builder->block->region->owner_body != builder->body || !items_values(builder, sizes).count;
}

static Builder build_affine_nest(Builder *builder, IndexItems sizes, ValueList *counters) {
  Context *context = builder->body->context;
  Attr zero = affine_map(context, 0, 0, (AffineExpr[]){affine_constant(context, 0)}, 1);
  Builder inside = *builder;
  *counters = new_value_list(builder, sizes.count);
  for (uint32_t i = 0; i < sizes.count; i++) {
    IndexItem size = sizes.items[i];
    AffineExpr bound = size.value ? affine_symbol(context, 0) : affine_constant(context, size.number);
    Op loop = BUILD(&inside, OP_AFFINE_FOR, .operands = {NO_VALUES, size.value ? VALUES(size.value) : NO_VALUES},
                    .properties = {PROPERTY("lowerBoundMap", zero),
                                   PROPERTY("upperBoundMap", affine_map(context, 0, size.value != 0, &bound, 1)),
                                   NUMBERED("step", 1)});
    inside =
        builder_at_end(builder, build_block(builder, op_region(builder->body, loop, 0), TYPES(context->index_type)));
    inside.before = build_terminator(&inside, NO_VALUES);
    counters->items[i] = inside.block->arguments.items[0];
  }
  return inside;
}

typedef struct {
  Builder inside;
  ValueList counters;
  bool is_affine;
} Point;

// Loads an operand's element, or with a `value` stores it.
static Value access_element(Point *point, Value memref, Attr map, Value value) {
  Builder *builder = &point->inside;
  ValueList indices = point->is_affine ? point->counters : expand_affine_map(builder, map, point->counters);
  OpKind kind = point->is_affine ? value ? OP_AFFINE_STORE : OP_AFFINE_LOAD : value ? OP_MEMREF_STORE : OP_MEMREF_LOAD;
  OpParts parts = {.operands = {value ? VALUES(value, memref) : VALUES(memref), indices}};
  if (point->is_affine) parts.properties[0] = PROPERTY("map", map);
  return build_op(builder, kind, &parts);
}

static void replace_indices(Body *body, const Region *region, ValueList counters) {
  for (Op op = region_first_op(region); op;) {
    Op next = op_is_structured(body, op) ? region_walk_past(region, op) : region_walk_next(region, op);
    if (op_kind(body, op) == OP_LINALG_INDEX)
      replace_with_value(body, op, counters.items[attr_int64(op_property(body, op, "dim"))]);
    op = next;
  }
}

static bool lower_structured(Builder *builder, Op op) {
  Body *body = builder->body;
  if (!is_on_buffers(body, op)) return false;
  Structured view = structured_view(builder->scratch, body, op);
  ValueList operands = op_operands(builder, op), elements = op_operands(builder, op);
  const OperandDimension *bounds = structured_loop_bounds(builder->scratch, view);
  IndexItems sizes = repeated_items(builder, structured_loop_count(view), 0);
  for (uint32_t i = 0; i < sizes.count; i++)
    sizes.items[i] = build_dim(builder, operands.items[bounds[i].operand], bounds[i].dimension);
  Point point = {.is_affine =
                     ((const LoopSettings *)conversion_settings(builder))->affine && may_be_affine(builder, sizes)};
  point.inside = (point.is_affine ? build_affine_nest : build_nest)(builder, sizes, &point.counters);

  const Block *block = view.region->first;
  for (uint32_t i = 0; i < block->arguments.count; i++)
    if (value_type(body, operands.items[i])->kind == TYPE_MEMREF && value_uses(body, block->arguments.items[i]))
      elements.items[i] = access_element(&point, operands.items[i], view.maps->children[i], 0);
  replace_indices(body, view.region, point.counters);
  ValueList yielded = inline_block(&point.inside, block, values_in(elements, (Range){0, block->arguments.count}));
  for (uint32_t i = 0, output = view.outputs.start; i < yielded.count; i++, output++)
    access_element(&point, operands.items[output], view.maps->children[output], yielded.items[i]);
  return erase_lowered(builder, op);
}

// Softmax

typedef struct {
  Value input, output, size;
  ValueList at;
  uint32_t dimension;
} Row;

typedef enum { FIND_GREATEST, SUM_EXPONENTIALS, DIVIDE } SoftmaxStage;

// `known` is what the stage before has found.
static Value build_stage(Builder *builder, Row *row, SoftmaxStage stage, Value known) {
  AtomicKind kind = stage == FIND_GREATEST ? RMW_MAXNUMF : RMW_ADDF;
  Type element = value_type(builder->body, row->input)->type;
  Value zero = index_constant(builder, 0), one = index_constant(builder, 1);
  Op loop = build_for(builder, zero, row->size, one,
                      stage == DIVIDE ? NO_VALUES : VALUES(build_identity(builder, kind, element)));
  Builder inside = builder_in(builder, loop, 0);
  const Value *arguments = inside.block->arguments.items;
  row->at.items[row->dimension] = arguments[0];
  Value x = build_load(&inside, stage == DIVIDE ? row->output : row->input, row->at);
  if (stage == SUM_EXPONENTIALS)
    x = BUILD_VALUE(&inside, OP_MATH_EXP, build_binary(&inside, OP_ARITH_SUBF, 0, x, known));
  if (stage == DIVIDE) x = build_binary(&inside, OP_ARITH_DIVF, 0, x, known);
  if (stage != FIND_GREATEST) build_store(&inside, x, row->output, row->at);
  build_terminator(&inside, stage == DIVIDE ? NO_VALUES : VALUES(build_combined(&inside, kind, 0, arguments[1], x)));
  return loop;
}

static bool lower_softmax(Builder *builder, Op op) {
  Body *body = builder->body;
  Type type = op_operand_type(body, op, 0);
  if (!is_on_buffers(body, op) || type->kind != TYPE_MEMREF || type->type->kind != TYPE_FLOAT) return false;
  Row row = {op_operand(body, op, 0), op_operand(body, op, 1),
             .dimension = (uint32_t)attr_int64(op_property(body, op, "dimension"))};
  IndexItems sizes = build_dims(builder, row.input);
  row.size = item_value(builder, sizes.items[row.dimension]);
  sizes.items[row.dimension] = item_of_number(1);
  Builder inside = build_nest(builder, sizes, &row.at);
  Value known = 0;
  for (SoftmaxStage stage = FIND_GREATEST; stage <= DIVIDE; stage++) known = build_stage(&inside, &row, stage, known);
  return erase_lowered(builder, op);
}

const Pattern linalg_to_loops[] = {
    FAMILY_PATTERN(row_is_structured, "structured_op_to_loops", lower_structured),
    PATTERN(OP_LINALG_SOFTMAX, "softmax_to_loops", lower_softmax),
    {0},
};
