// A tensor that linalg.fill makes has one value everywhere, so an op that moves its elements is a fill too.
#include "dialect/common/casts.h"
#include "dialect/tensor/patterns/patterns.h"
#include "ir/term/memref_layout.h"

// A bound on the inserts that are looked through to find a fill, which keeps a long chain of them linear.
enum { MOST_INSERTS_PASSED = 64 };

// The value that fills the tensor; 0 if no fill makes it.
static Value filling(const Body *body, Value tensor) {
  Op fill = defining_op(body, tensor, OP_LINALG_FILL);
  return fill && op_operand_type(body, fill, 0) == value_type(body, fill)->type ? op_operand(body, fill, 0) : 0;
}

static Op build_fill(Builder *builder, Value scalar, Value tensor) {
  Op fill = BUILD(builder, OP_LINALG_FILL, .operands = {VALUES(scalar), VALUES(tensor)});
  Type element = value_type(builder->body, scalar);
  Block *block = build_block(builder, op_region(builder->body, fill, 0), TYPES(element, element));
  Builder inside = builder_at_end(builder, block);
  BUILD_VALUE(&inside, OP_LINALG_YIELD, block->arguments.items[0]);
  return fill;
}

static bool replace_with_fill(Builder *builder, Op op, Value scalar, Value tensor) {
  return replace_with_cast(builder, op, build_fill(builder, scalar, tensor));
}

static bool extract_from_fill(Builder *builder, Op extract) {
  Value scalar = filling(builder->body, op_operand(builder->body, extract, 0));
  return scalar && replace_with_value(builder->body, extract, scalar);
}

// Of an op that moves its first operand into its second.
static bool move_of_fill(Builder *builder, Op op) {
  const Body *body = builder->body;
  Value scalar = filling(body, op_operand(body, op, 0)), destination = op_operand(body, op, 1);
  return scalar && value_type(body, scalar) == value_type(body, destination)->type &&
         replace_with_fill(builder, op, scalar, destination);
}

static bool pack_of_fill(Builder *builder, Op pack) {
  const Body *body = builder->body;
  Value padding = op_named_value(body, pack, "padding_value");
  return (!padding || is_same_scalar(body, padding, filling(body, op_operand(body, pack, 0)))) &&
         value_uses(body, op_operand(body, pack, 1)) == 1 && move_of_fill(builder, pack);
}

static bool copy_over_fill(Builder *builder, Op copy) {
  Body *body = builder->body;
  Op fill = operand_op(body, copy, 1, OP_LINALG_FILL);
  if (!fill || op_operand(body, fill, 1) == fill) return false;
  op_set_operand(body, copy, 1, op_operand(body, fill, 1));
  return true;
}

// Of a reshape or a concatenation, whose first `count` operands are its data.
static bool fill_afterwards(Builder *builder, Op op, uint32_t count) {
  const Body *body = builder->body;
  Value scalar = filling(body, op_operand(body, op, 0));
  if (!scalar || value_type(body, scalar) != value_type(body, op)->type) return false;
  ValueList operands = op_operands(builder, op);
  for (uint32_t i = 0; i < count; i++) {
    if (!is_same_scalar(body, scalar, filling(body, operands.items[i]))) return false;
    operands.items[i] = op_operand(body, operands.items[i], 1);
  }
  return replace_with_fill(builder, op, scalar, build_copy(builder, op, operands, op_result_types(builder, op)));
}

static bool reshape_of_fill(Builder *builder, Op op) { return fill_afterwards(builder, op, 1); }

static bool concat_of_fills(Builder *builder, Op op) {
  return fill_afterwards(builder, op, op_operand_count(builder->body, op));
}

static bool pad_of_fill(Builder *builder, Op pad) {
  const Body *body = builder->body;
  Value source = op_operand(body, pad, 0), scalar = filling(body, source);
  if (!scalar || !is_same_scalar(body, scalar, uniform_padding(body, pad))) return false;
  Type type = value_type(body, pad);
  IndexItems low = low_padding(builder, pad), high = high_padding(builder, pad), sizes = {0};
  for (uint32_t i = 0; i < low.count; i++) {
    int64_t added = size_add(item_constant(body, low.items[i]), item_constant(body, high.items[i]));
    if (added < 0 && added != DYNAMIC) return false;
  }
  for (uint32_t i = 0; i < low.count; i++) {
    IndexItem size = item_of_number(type_sizes(type)[i]);
    if (size.number == DYNAMIC) {
      IndexItem unpadded = build_dim(builder, source, i);
      size = build_sum(builder, ITEMS(unpadded, low.items[i], high.items[i]));
    }
    VEC_PUSH(builder->scratch, sizes, size);
  }
  return replace_with_fill(builder, pad, scalar, build_empty_tensor(builder, type, sizes));
}

// Whether some dimension is known to keep them apart.
static bool are_disjoint(SliceItems a, SliceItems b) {
  for (uint32_t i = 0; i < a.sizes.count; i++) {
    if (a.offsets.items[i].value || a.sizes.items[i].value || a.strides.items[i].number <= 0 ||
        b.offsets.items[i].value || b.sizes.items[i].value || b.strides.items[i].number <= 0)
      continue;
    int64_t a_start = a.offsets.items[i].number, b_start = b.offsets.items[i].number;
    if (slice_reach(a_start, a.sizes.items[i].number, a.strides.items[i].number) < b_start ||
        slice_reach(b_start, b.sizes.items[i].number, b.strides.items[i].number) < a_start)
      return true;
  }
  return false;
}

// The value that a fill has left in this slice of the tensor; else 0.
static Value filling_of_slice(const Builder *builder, Value tensor, SliceItems slice) {
  const Body *body = builder->body;
  for (uint32_t passed = 0; op_kind(body, tensor) == OP_TENSOR_INSERT_SLICE; passed++) {
    if (passed == MOST_INSERTS_PASSED || !are_disjoint(op_slice_items(builder, tensor), slice)) return 0;
    tensor = op_operand(body, tensor, 1);
  }
  return filling(body, tensor);
}

// The padding is there already.
static bool insert_pad_into_fill(Builder *builder, Op insert) {
  Body *body = builder->body;
  Op pad = operand_op(body, insert, 0, OP_TENSOR_PAD);
  Type whole = value_type(body, insert);
  if (!pad || type_rank(value_type(body, pad)) != type_rank(whole)) return false;
  Value source = op_operand(body, pad, 0), destination = op_operand(body, insert, 1);
  SliceItems slice = op_slice_items(builder, insert), known = op_slice_items(builder, insert);
  if (!items_are_all(body, slice.strides, 1) ||
      !is_same_scalar(body, uniform_padding(body, pad), filling_of_slice(builder, destination, slice)))
    return false;
  IndexItems low = low_padding(builder, pad);
  for (uint32_t i = 0; i < low.count; i++) {
    int64_t offset = size_add(item_constant(body, low.items[i]), item_constant(body, slice.offsets.items[i]));
    if (offset < 0 && offset != DYNAMIC) return false;
    known.offsets.items[i].number = offset;
    known.sizes.items[i].number = type_sizes(value_type(body, source))[i];
  }
  if (!slice_is_in_bounds(known, whole)) return false;
  for (uint32_t i = 0; i < low.count; i++)
    slice.offsets.items[i] = build_sum(builder, ITEMS(low.items[i], slice.offsets.items[i]));
  slice.sizes = build_dims(builder, source);
  return replace_with_op(body, insert,
                         build_slice(builder, OP_TENSOR_INSERT_SLICE, VALUES(source, destination), slice, NULL));
}

const Pattern linalg_fill_patterns[] = {
    PATTERN(OP_TENSOR_EXTRACT, "extract_from_fill", extract_from_fill),
    PATTERN(OP_TENSOR_COLLAPSE_SHAPE, "collapse_of_fill", reshape_of_fill),
    PATTERN(OP_TENSOR_EXPAND_SHAPE, "expand_of_fill", reshape_of_fill),
    PATTERN(OP_TENSOR_CONCAT, "concat_of_fills", concat_of_fills),
    PATTERN(OP_TENSOR_PAD, "pad_of_fill", pad_of_fill),
    PATTERN(OP_TENSOR_INSERT_SLICE, "insert_pad_into_fill", insert_pad_into_fill, LOOKS_FAR),
    PATTERN(OP_LINALG_COPY, "copy_of_fill", move_of_fill),
    PATTERN(OP_LINALG_COPY, "copy_over_fill", copy_over_fill),
    PATTERN(OP_LINALG_TRANSPOSE, "transpose_of_fill", move_of_fill),
    PATTERN(OP_LINALG_PACK, "pack_of_fill", pack_of_fill),
    {0},
};
