// Simplifies linalg.pack and linalg.unpack: cancels one against the other, and makes their sizes static.
#include "dialect/common/casts.h"
#include "dialect/linalg/tiling.h"
#include "dialect/tensor/patterns/patterns.h"
#include "ir/term/memref_layout.h"
#include "ir/users.h"

typedef struct {
  Tiling tiling;
  uint32_t rank;           // of the plain tensor
  int64_t *plain, *packed; // sizes, which may be changed
  int64_t *tiles;          // by plain dimension; 0 where it is not tiled
} Layout;

static uint32_t plain_operand(const Body *body, Op op) { return op_kind(body, op) == OP_LINALG_UNPACK; }
static Value padding_value(const Body *body, Op op) {
  return op_kind(body, op) == OP_LINALG_PACK ? op_named_value(body, op, "padding_value") : 0;
}
static IndexItems tile_sizes(const Builder *builder, Op op) {
  return op_index_items(builder, op, "inner_tiles", "static_inner_tiles");
}

static int64_t *copy_of_sizes(const Builder *builder, Value tensor) {
  Type type = value_type(builder->body, tensor);
  int64_t *sizes = ARENA_NEW(builder->scratch, int64_t, type_rank(type));
  for (int64_t i = 0; i < type_rank(type); i++) sizes[i] = type_sizes(type)[i];
  return sizes;
}

// That of the op if it had these operands.
static Layout layout_of(const Builder *builder, Op op, ValueList operands) {
  const Body *body = builder->body;
  Value plain = operands.items[plain_operand(body, op)], packed = operands.items[!plain_operand(body, op)];
  uint32_t rank = (uint32_t)type_rank(value_type(body, plain));
  Layout layout = {tiling_of(body, op), rank, copy_of_sizes(builder, plain), copy_of_sizes(builder, packed),
                   ARENA_NEW(builder->scratch, int64_t, rank)};
  for (uint32_t i = 0; i < attr_length(layout.tiling.tiled); i++)
    layout.tiles[attr_int64_at(layout.tiling.tiled, i)] = layout.packed[rank + i];
  return layout;
}

// Whether the verifier would accept the sizes. `whole_tiles`: no tile may reach past the plain tensor.
static bool layout_fits(Layout layout, bool whole_tiles) {
  for (uint32_t i = 0; i < attr_length(layout.tiling.tiled); i++)
    if (layout.packed[layout.rank + i] == 0) return false;
  for (uint32_t i = 0; i < layout.rank; i++) {
    int64_t dimension = plain_dimension(layout.tiling, i), size = layout.plain[dimension], outer = layout.packed[i];
    int64_t tile = layout.tiles[dimension] ? layout.tiles[dimension] : 1, divisor = tile == DYNAMIC ? outer : tile;
    if (size == DYNAMIC) continue;
    if (whole_tiles && divisor > 0 && size % divisor) return false;
    if (tile != DYNAMIC && !sizes_agree(size / tile + (size % tile != 0), outer)) return false;
  }
  return true;
}

// A copy of the op with another source and destination. A tile size that the packed type has becomes a number.
static Op build_relayout(Builder *builder, Op op, Value source, Value destination) {
  const Body *body = builder->body;
  Type packed = value_type(body, plain_operand(body, op) ? source : destination);
  IndexItems tiles = tile_sizes(builder, op);
  for (uint32_t i = 0; i < tiles.count; i++) {
    int64_t size = type_sizes(packed)[type_rank(packed) - tiles.count + i];
    if (size != DYNAMIC) tiles.items[i] = item_of_number(size);
  }
  OpParts parts = op_parts(builder, op);
  parts.operands[0] = VALUES(source);
  parts.operands[1] = VALUES(destination);
  parts.operands[op_schema(body, op)->operand_slots - 1] = items_values(builder, tiles);
  parts.properties[0] = PROPERTY("static_inner_tiles", items_attribute(builder, tiles));
  parts.types = TYPES(value_type(body, destination));
  return build_op(builder, op_kind(body, op), &parts);
}

static bool absorb_casts(Builder *builder, Op op) {
  const Body *body = builder->body;
  ValueList operands = op_operands(builder, op);
  return unhide_tensors(builder, values_in(operands, (Range){0, 2})) &&
         layout_fits(layout_of(builder, op, operands), !plain_operand(body, op) && !padding_value(body, op)) &&
         replace_with_cast(builder, op, build_relayout(builder, op, operands.items[0], operands.items[1]));
}

static Value cast_to_sizes(Builder *builder, Value tensor, const int64_t *sizes) {
  Type type = value_type(builder->body, tensor);
  return build_shape_cast(builder, tensor, type_with_sizes(builder->body->context, type, type_rank(type), sizes));
}

// A dimension that is not tiled has one size on both sides.
static bool infer_untiled_sizes(Builder *builder, Op op) {
  ValueList operands = op_operands(builder, op);
  Layout layout = layout_of(builder, op, operands);
  bool changed = false, unpacks = plain_operand(builder->body, op);
  for (uint32_t i = 0; i < layout.rank; i++) {
    int64_t dimension = plain_dimension(layout.tiling, i), *plain = &layout.plain[dimension],
            *packed = &layout.packed[i];
    if (layout.tiles[dimension] || (*plain == DYNAMIC) == (*packed == DYNAMIC)) continue;
    *plain = *packed = *plain == DYNAMIC ? *packed : *plain;
    changed = true;
  }
  if (!changed) return false;
  Value source = cast_to_sizes(builder, operands.items[0], unpacks ? layout.packed : layout.plain);
  Value destination = cast_to_sizes(builder, operands.items[1], unpacks ? layout.plain : layout.packed);
  return replace_with_cast(builder, op, build_relayout(builder, op, source, destination));
}

static bool drop_needless_padding(Builder *builder, Op pack) {
  const Body *body = builder->body;
  if (!padding_value(body, pack) || !type_has_static_shape(value_type(body, pack))) return false;
  Layout layout = layout_of(builder, pack, op_operands(builder, pack));
  for (uint32_t i = 0; i < layout.rank; i++)
    if (layout.tiles[i] && layout.plain[i] == DYNAMIC) return false;
  if (!layout_fits(layout, true)) return false;
  OpParts parts = op_parts(builder, pack);
  parts.operands[2] = NO_VALUES;
  return replace_with_new(builder, pack, OP_LINALG_PACK, &parts);
}

static bool tile_alike(const Builder *builder, Op a, Op b) {
  const Body *body = builder->body;
  Tiling of_a = tiling_of(body, a), of_b = tiling_of(body, b);
  if (of_a.tiled != of_b.tiled || !items_equal(body, tile_sizes(builder, a), tile_sizes(builder, b))) return false;
  for (uint32_t i = 0; i < type_rank(op_operand_type(body, a, plain_operand(body, a))); i++)
    if (plain_dimension(of_a, i) != plain_dimension(of_b, i)) return false;
  return true;
}

// Whether the op's result has the sizes of `origin` in each tiled dimension, given that the types are equal. An unpack
// may drop any part of its source, so a `?` need not be the same on both.
static bool restores_sizes(const Builder *builder, Op op, Value origin) {
  const Body *body = builder->body;
  if (op_operand(body, op, 1) == origin) return true;
  Layout layout = layout_of(builder, op, op_operands(builder, op));
  for (uint32_t i = 0; i < layout.rank; i++) {
    int64_t dimension = plain_dimension(layout.tiling, i);
    if (layout.tiles[dimension] && (plain_operand(body, op) ? layout.plain[dimension] : layout.packed[i]) == DYNAMIC)
      return false;
  }
  return true;
}

static bool cancel_inverse(Builder *builder, Op op) {
  Body *body = builder->body;
  Op first = operand_op(body, op, 0, plain_operand(body, op) ? OP_LINALG_PACK : OP_LINALG_UNPACK);
  if (!first || padding_value(body, op) || padding_value(body, first)) return false;
  Value origin = op_operand(body, first, 0);
  return value_type(body, origin) == value_type(body, op) && tile_alike(builder, first, op) &&
         restores_sizes(builder, op, origin) && replace_with_value(body, op, origin);
}

static bool pack_of_splat(Builder *builder, Op pack) {
  const Body *body = builder->body;
  Value padding = padding_value(body, pack);
  const uint64_t *lane = value_lane(body, op_operand(body, pack, 0));
  return lane &&
         (!padding || value_constant(body, padding) == attr_of_lane(body->context, value_type(body, padding), lane)) &&
         rearrange_splat(builder, pack);
}

// An unpack writes all of its destination, so only the sizes of that matter.
static bool unpack_over_update(Builder *builder, Op unpack) {
  Body *body = builder->body;
  Value destination = op_operand(body, unpack, 1), earlier = destination_of(body, destination);
  if (!earlier || earlier == destination || value_type(body, earlier) != value_type(body, destination)) return false;
  op_set_operand(body, unpack, 1, earlier);
  return true;
}

// A slice that cuts off less than a tile at the end of tiled dimensions.
static bool slice_into_unpack(Builder *builder, Op unpack) {
  Body *body = builder->body;
  Op extract = defining_op(body, value_sole_user(body, unpack), OP_TENSOR_EXTRACT_SLICE);
  if (!extract || op_operand_count(body, extract) != 1) return false;
  Type type = value_type(body, extract);
  SliceItems slice = op_slice_items(builder, extract);
  if (type_rank(type) != slice.sizes.count || !items_are_all(body, slice.offsets, 0) ||
      !items_are_all(body, slice.strides, 1))
    return false;
  Value source = op_operand(body, unpack, 0);
  Layout layout = layout_of(builder, unpack, VALUES(source, extract));
  for (uint32_t i = 0; i < layout.rank; i++)
    if (layout.packed[i] == DYNAMIC || layout.tiles[i] == DYNAMIC) return false;
  if (!layout_fits(layout, false) || !surely_follows(body, unpack, extract)) return false;
  Value destination = build_slice(builder, OP_TENSOR_EXTRACT_SLICE, VALUES(op_operand(body, unpack, 1)), slice, type);
  replace_with_op(body, extract, build_relayout(builder, unpack, source, destination));
  op_erase(body, unpack);
  return true;
}

const Pattern linalg_pack_patterns[] = {
    PATTERN(OP_LINALG_PACK, "pack_of_splat", pack_of_splat),
    PATTERN(OP_LINALG_PACK, "pack_of_cast", absorb_casts),
    PATTERN(OP_LINALG_PACK, "pack_of_unpack", cancel_inverse),
    PATTERN(OP_LINALG_PACK, "drop_needless_padding", drop_needless_padding),
    PATTERN(OP_LINALG_PACK, "infer_pack_sizes", infer_untiled_sizes),
    PATTERN(OP_LINALG_UNPACK, "unpack_of_splat", rearrange_splat),
    PATTERN(OP_LINALG_UNPACK, "unpack_of_cast", absorb_casts),
    PATTERN(OP_LINALG_UNPACK, "unpack_of_pack", cancel_inverse),
    PATTERN(OP_LINALG_UNPACK, "unpack_over_update", unpack_over_update),
    PATTERN(OP_LINALG_UNPACK, "slice_into_unpack", slice_into_unpack),
    PATTERN(OP_LINALG_UNPACK, "infer_unpack_sizes", infer_untiled_sizes),
    {0},
};
