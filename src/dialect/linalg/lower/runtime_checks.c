// The run-time checks of linalg's structured ops on buffers, and of its packing. Each fails only where its op would be
// undefined.
#include "dialect/common/runtime_checks.h"
#include "dialect/affine/lower/expand.h"
#include "dialect/linalg/structured.h"
#include "dialect/linalg/tiling.h"

// Structured ops

// Whether it never falls as a counter rises, so that it is least at the first point and greatest at the last.
static bool is_monotonic(AffineExpr expr) {
  if (!affine_is_binary(expr)) return true;
  AffineExpr right = affine_right(expr);
  bool keeps_order = expr->kind == AFFINE_ADD
                         ? is_monotonic(right)
                         : expr->kind != AFFINE_MOD && right->kind == AFFINE_CONSTANT && right->number > 0;
  return keeps_order && is_monotonic(affine_left(expr));
}

static void check_point(CheckSite *site, Attr map, IndexItems sizes, ValueList point, Value is_empty) {
  ValueList subscripts = expand_affine_map(&site->builder, map, point);
  for (uint32_t i = 0; i < map->count; i++)
    if (map->children[i]->kind != AFFINE_DIMENSION)
      assert_unless(site, is_empty, is_inside(&site->builder, subscripts.items[i], sizes.items[i]),
                    "has an operand that is too small");
}

static void check_corners(CheckSite *site, Attr map, IndexItems sizes, IndexItems loops) {
  Builder *builder = &site->builder;
  Value is_empty = build_bool(builder, false);
  ValueList first = new_value_list(builder, loops.count), last = new_value_list(builder, loops.count);
  for (uint32_t i = 0; i < loops.count; i++) {
    Value is_zero = compare_items(builder, CMPI_EQ, loops.items[i], item_of_number(0));
    is_empty = build_binary(builder, OP_ARITH_ORI, 0, is_empty, is_zero);
    first.items[i] = build_index(builder, 0);
    Value end = item_value(builder, item_sum(builder, loops.items[i], item_of_number(-1)));
    last.items[i] = build_select(builder, is_zero, first.items[i], end);
  }
  check_point(site, map, sizes, first, is_empty);
  check_point(site, map, sizes, last, is_empty);
}

static void check_every_point(const CheckSite *site, Attr map, IndexItems sizes, IndexItems loops) {
  CheckSite inside = *site;
  ValueList point;
  inside.builder = build_nest(&inside.builder, loops, &point);
  check_point(&inside, map, sizes, point, bool_constant(&inside.builder, false));
}

static bool is_dynamic_buffer(Type type) { return type_is_ranked_memref(type) && !type_has_static_shape(type); }

static void check_structured(CheckSite *site) {
  Builder *builder = &site->builder;
  const Body *body = builder->body;
  if (!op_has_type(body, site->op, is_dynamic_buffer) || op_has_type(body, site->op, type_is_tensor)) return;
  Structured view = structured_view(builder->scratch, body, site->op);
  const OperandDimension *bounds = structured_loop_bounds(builder->scratch, view);
  IndexItems *sizes = ARENA_NEW(builder->scratch, IndexItems, view.maps->count);
  for (uint32_t i = 0; i < view.maps->count; i++)
    if (type_is_ranked_memref(op_operand_type(body, site->op, i)))
      sizes[i] = build_dims(builder, op_operand(body, site->op, i));
  IndexItems loops = repeated_items(builder, structured_loop_count(view), 0);
  for (uint32_t i = 0; i < loops.count; i++) loops.items[i] = sizes[bounds[i].operand].items[bounds[i].dimension];
  for (uint32_t operand = 0; operand < view.maps->count; operand++) {
    Attr map = view.maps->children[operand];
    bool has_others = false, are_monotonic = true;
    for (uint32_t i = 0; i < sizes[operand].count; i++) {
      has_others |= map->children[i]->kind != AFFINE_DIMENSION;
      are_monotonic &= is_monotonic(map->children[i]);
      if (map->children[i]->kind == AFFINE_DIMENSION)
        assert_equal(site, sizes[operand].items[i], loops.items[map->children[i]->number],
                     "has operands whose sizes differ");
    }
    if (!are_monotonic)
      check_every_point(site, map, sizes[operand], loops);
    else if (has_others)
      check_corners(site, map, sizes[operand], loops);
  }
}

// Packing

#define TILES_DO_NOT_FIT "has tiles that do not fit the unpacked tensor"

static void check_tiles(CheckSite *site, bool packs) {
  Builder *builder = &site->builder;
  const Body *body = builder->body;
  Tiling tiling = tiling_of(body, site->op);
  IndexItems plain = build_dims(builder, op_operand(body, site->op, !packs)),
             packed = build_dims(builder, op_operand(body, site->op, packs));
  IndexItems given = op_index_items(builder, site->op, "inner_tiles", "static_inner_tiles"),
             tiles = repeated_items(builder, plain.count, 0);
  for (uint32_t i = 0; i < given.count; i++) {
    assert_that(site, compare_items(builder, CMPI_SGT, given.items[i], item_of_number(0)),
                "has a tile size that is not positive");
    assert_equal(site, given.items[i], packed.items[plain.count + i], TILES_DO_NOT_FIT);
    tiles.items[attr_int64_at(tiling.tiled, i)] = given.items[i];
  }
  bool may_exceed = !packs || op_named_value(body, site->op, "padding_value");
  for (uint32_t i = 0; i < plain.count; i++) {
    IndexItem size = plain.items[plain_dimension(tiling, i)], tile = tiles.items[plain_dimension(tiling, i)];
    bool is_tiled = tile.value || tile.number;
    IndexItem covered = is_tiled ? item_product(builder, packed.items[i], tile) : packed.items[i];
    assert_that(site, compare_items(builder, is_tiled && may_exceed ? CMPI_SGE : CMPI_EQ, covered, size),
                TILES_DO_NOT_FIT);
    if (packs && is_tiled && may_exceed)
      assert_that(site, compare_items(builder, CMPI_SLT, covered, item_sum(builder, size, tile)), TILES_DO_NOT_FIT);
  }
}

void check_linalg_op(CheckSite *site) {
  OpKind kind = op_kind(site->builder.body, site->op);
  if (kind == OP_LINALG_SOFTMAX)
    assert_same_shape(site);
  else if (kind == OP_LINALG_PACK || kind == OP_LINALG_UNPACK)
    check_tiles(site, kind == OP_LINALG_PACK);
  else if (op_is_structured(site->builder.body, site->op))
    check_structured(site);
}
