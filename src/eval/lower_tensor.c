// Lowers the tensor dialect. A tensor of dynamic shape gets a new buffer, written only by the op that makes it, so
// casts and reshapes may share one.
#include "eval/lowerings.h"
#include "eval/view.h"
#include "ir/schema.h"

static View new_result(Emitter *emitter, const Index *sizes) {
  return view_new_tensor(emitter, emit_result(emitter, 0), sizes);
}

static View copy_to_result(Emitter *emitter, View source) {
  View result = new_result(emitter, source.sizes);
  view_copy(emitter, result, source);
  return result;
}

// Making a tensor

static void lower_empty(Emitter *emitter, const Body *body, Op op) {
  View result = new_result(emitter, sizes_from_operands(emitter, body, op, 0));
  if (result.in_frame) emit_poison(emitter, result.place);
}

static void lower_splat(Emitter *emitter, const Body *body, Op op) {
  View result = new_result(emitter, sizes_from_operands(emitter, body, op, 1));
  if (result.in_frame) {
    emit_fill(emitter, result.place, emit_operand(emitter, 0));
    return;
  }
  for (Sweep sweep = sweep_over(emitter, result.rank, result.sizes); sweep_next(&sweep);)
    view_write(emitter, result, sweep.at, emit_operand(emitter, 0));
}

// Writes what the region yields for a point.
static void generate_element(Emitter *emitter, const Region *region, View result, const Index *point) {
  for (uint32_t i = 0; i < result.rank; i++)
    emit_set(emitter, emit_place_of(emitter, region->first->arguments.items[i]), index_symbol(emitter, point[i]));
  Place element = emit_temporary(emitter, result.element);
  emit_region(emitter, region, &element, 1);
  view_write(emitter, result, point, element);
}

static void lower_generate(Emitter *emitter, const Body *body, Op op) {
  View result = new_result(emitter, sizes_from_operands(emitter, body, op, 0));
  for (Sweep sweep = sweep_in_loops(emitter, result.rank, result.sizes); sweep_next(&sweep);)
    generate_element(emitter, op_region(body, op, 0), result, sweep.at);
}

static void lower_pad(Emitter *emitter, const Body *body, Op op) {
  View source = view_of_operand(emitter, body, op, "source");
  const Index *low = indices_of_list(emitter, body, op, op_index_list(body, op, "low", "static_low"));
  const Index *high = indices_of_list(emitter, body, op, op_index_list(body, op, "high", "static_high"));
  Index *sizes = new_indices(emitter, source.rank);
  for (uint32_t i = 0; i < source.rank; i++) {
    index_require(emitter, low[i], CMPI_SGE, known_index(0), "the padding is negative");
    index_require(emitter, high[i], CMPI_SGE, known_index(0), "the padding is negative");
    sizes[i] = index_add(emitter, index_add(emitter, low[i], source.sizes[i]), high[i]);
  }
  View result = new_result(emitter, sizes);
  for (Sweep sweep = sweep_in_loops(emitter, result.rank, result.sizes); sweep_next(&sweep);) {
    Label outside = emit_new_label(emitter), done = emit_new_label(emitter);
    for (uint32_t i = 0; i < source.rank; i++) {
      Symbol at = emit_binary(emitter, MEANING_SUB, sweep.at[i].symbol, index_symbol(emitter, low[i]));
      emit_jump_unless(emitter, emit_compare(emitter, CMPI_ULT, at, index_symbol(emitter, source.sizes[i])), outside);
    }
    emit_jump(emitter, done);
    emit_label(emitter, outside);
    generate_element(emitter, op_region(body, op, 0), result, sweep.at);
    emit_label(emitter, done);
  }
  view_copy(emitter, view_window(emitter, result, low, source), source);
}

static void lower_concat(Emitter *emitter, const Body *body, Op op) {
  int64_t along = attr_int64(op_property(body, op, "dim"));
  View whole = view_of(emitter, emit_operand(emitter, 0));
  for (uint32_t i = 1; i < op_operand_count(body, op); i++) {
    View part = view_of(emitter, emit_operand(emitter, i));
    whole.sizes[along] = index_add(emitter, whole.sizes[along], part.sizes[along]);
    for (uint32_t d = 0; d < whole.rank; d++)
      if (d != along) index_require(emitter, whole.sizes[d], CMPI_EQ, part.sizes[d], "the operands differ in shape");
  }
  View result = new_result(emitter, whole.sizes);
  Index *origin = new_indices(emitter, result.rank);
  for (uint32_t i = 0; i < op_operand_count(body, op); i++) {
    View part = view_of(emitter, emit_operand(emitter, i));
    view_copy(emitter, view_window(emitter, result, origin, part), part);
    origin[along] = index_add(emitter, origin[along], part.sizes[along]);
  }
}

// Elements and slices

static void lower_extract(Emitter *emitter, const Body *body, Op op) {
  View source = view_of_operand(emitter, body, op, "tensor");
  const Index *point = indices_of_group(emitter, body, op, "indices");
  view_require_inside(emitter, source, point);
  view_read(emitter, source, point, emit_result(emitter, 0));
}

static void lower_insert(Emitter *emitter, const Body *body, Op op) {
  View dest = view_of_operand(emitter, body, op, "dest");
  const Index *point = indices_of_group(emitter, body, op, "indices");
  view_require_inside(emitter, dest, point);
  view_write(emitter, copy_to_result(emitter, dest), point, emit_operand(emitter, 0));
}

static void lower_extract_slice(Emitter *emitter, const Body *body, Op op) {
  View source = view_of_operand(emitter, body, op, "source");
  copy_to_result(emitter, view_slice(emitter, source, body, op, value_type(body, op)));
}

static void insert_slice(Emitter *emitter, const Body *body, Op op, Place result) {
  View source = view_of_operand(emitter, body, op, "source"), dest = view_of_operand(emitter, body, op, "dest");
  View whole = view_new_tensor(emitter, result, dest.sizes);
  view_copy(emitter, whole, dest);
  View slice = view_slice(emitter, whole, body, op, op_operand_type(body, op, 0));
  require_same_sizes(emitter, slice, source);
  view_copy(emitter, slice, source);
}

static void lower_insert_slice(Emitter *emitter, const Body *body, Op op) {
  insert_slice(emitter, body, op, emit_result(emitter, 0));
}

// The destination is a shared output of the scf.forall, and takes the new tensor.
static void lower_parallel_insert_slice(Emitter *emitter, const Body *body, Op op) {
  Place shared = emit_operand(emitter, 1), updated = emit_temporary(emitter, shared.type);
  insert_slice(emitter, body, op, updated);
  emit_move(emitter, shared, updated);
}

// Shapes

typedef Index *NewSizes(Emitter *emitter, const Body *body, Op op, View source);

static void lower_with_sizes(Emitter *emitter, const Body *body, Op op, NewSizes *new_sizes) {
  Place result = emit_result(emitter, 0);
  View view = view_of(emitter, emit_operand(emitter, 0));
  if (new_sizes)
    view = view_reshaped(emitter, view, (uint32_t)type_rank(result.type), new_sizes(emitter, body, op, view));
  if (view.in_frame || type_has_static_shape(result.type))
    copy_to_result(emitter, view);
  else
    view_describe(emitter, result, view);
}

static void lower_cast(Emitter *emitter, const Body *body, Op op) { lower_with_sizes(emitter, body, op, NULL); }

static void lower_reshape(Emitter *emitter, const Body *body, Op op) {
  lower_with_sizes(emitter, body, op, reshaped_sizes);
}

static void lower_expand_shape(Emitter *emitter, const Body *body, Op op) {
  lower_with_sizes(emitter, body, op, expanded_sizes);
}

static void lower_collapse_shape(Emitter *emitter, const Body *body, Op op) {
  lower_with_sizes(emitter, body, op, collapsed_sizes);
}

static void lower_bitcast(Emitter *emitter, const Body *body, Op op) {
  View source = view_of_operand(emitter, body, op, "source"), result = new_result(emitter, source.sizes);
  for (Sweep sweep = sweep_over(emitter, result.rank, result.sizes); sweep_next(&sweep);) {
    Symbol bits = view_get(emitter, source, sweep.at);
    view_set(emitter, result, sweep.at, emit_lane_op(emitter, MEANING_BITCAST, 0, result.element->lane, &bits, 1));
  }
}

// Elementwise ops of any dialect

void lower_dynamic_elementwise(Emitter *emitter, const Body *body, Op op) {
  uint32_t inputs = op_operand_count(body, op), total = inputs + op_result_count(body, op);
  View *views = ARENA_NEW(emitter_arena(emitter), View, total);
  Place *elements = ARENA_NEW(emitter_arena(emitter), Place, total);
  for (uint32_t i = 0; i < inputs; i++) {
    views[i] = view_of(emitter, emit_operand(emitter, i));
    if (i != 0) require_same_sizes(emitter, views[i], views[0]);
  }
  View shape = views[0];
  for (uint32_t i = inputs; i < total; i++)
    views[i] = view_new_tensor(emitter, emit_result(emitter, i - inputs), shape.sizes);
  for (uint32_t i = 0; i < total; i++) elements[i] = emit_temporary(emitter, views[i].element);
  for (Sweep sweep = sweep_over(emitter, shape.rank, shape.sizes); sweep_next(&sweep);) {
    for (uint32_t i = 0; i < inputs; i++) view_read(emitter, views[i], sweep.at, elements[i]);
    emit_lanes(emitter, elements, elements + inputs);
    for (uint32_t i = inputs; i < total; i++) view_write(emitter, views[i], sweep.at, elements[i]);
  }
}

const OpLowering tensor_lowerings[] = {
    {OP_TENSOR_EMPTY, lower_empty},
    {OP_TENSOR_SPLAT, lower_splat},
    {OP_TENSOR_FROM_ELEMENTS, lower_from_elements},
    {OP_TENSOR_GENERATE, lower_generate},
    {OP_TENSOR_PAD, lower_pad},
    {OP_TENSOR_CONCAT, lower_concat},
    {OP_TENSOR_EXTRACT, lower_extract},
    {OP_TENSOR_INSERT, lower_insert},
    {OP_TENSOR_EXTRACT_SLICE, lower_extract_slice},
    {OP_TENSOR_INSERT_SLICE, lower_insert_slice},
    {OP_TENSOR_PARALLEL_INSERT_SLICE, lower_parallel_insert_slice},
    {OP_TENSOR_DIM, lower_dim},
    {OP_TENSOR_RANK, lower_rank},
    {OP_TENSOR_CAST, lower_cast},
    {OP_TENSOR_BITCAST, lower_bitcast},
    {OP_TENSOR_RESHAPE, lower_reshape},
    {OP_TENSOR_EXPAND_SHAPE, lower_expand_shape},
    {OP_TENSOR_COLLAPSE_SHAPE, lower_collapse_shape},
    {0},
};
