// Verifies and runs linalg.pack and linalg.unpack.
#include "dialect/common/run.h"
#include "dialect/linalg/hooks.h"
#include "dialect/linalg/tiling.h"

Tiling tiling_of(const Body *body, Op op) {
  Attr order = op_property(body, op, "outer_dims_perm");
  return (Tiling){order && attr_length(order) ? order : NULL, op_property(body, op, "inner_dims_pos"),
                  op_index_list(body, op, "inner_tiles", "static_inner_tiles")};
}

// Verifying. A tile size that is an operand is never looked at, so folding cannot make an op invalid.

static void verify_lists(Verifier *verifier, const Body *body, Op op, Tiling tiling, Type plain, Type packed) {
  uint32_t count = index_list_length(tiling.tiles);
  verify_index_list(verifier, tiling.tiles, "tile sizes");
  verify_dimension_list(verifier, body, op, "inner_dims_pos", type_rank(plain));
  verify_dimension_list(verifier, body, op, "outer_dims_perm", type_rank(plain));
  REQUIRE(verifier, !tiling.order || attr_length(tiling.order) == type_rank(plain),
          "needs 'outer_dims_perm' to be a permutation of the dimensions of %s", verify_text(verifier, plain));
  REQUIRE(verifier, attr_length(tiling.tiled) == count, "tiles %u dimensions, but has %u tile sizes",
          attr_length(tiling.tiled), count);
  REQUIRE(verifier, type_rank(packed) == type_rank(plain) + count,
          "needs its packed tensor to have rank %lld, but has %s", (long long)type_rank(plain) + count,
          verify_text(verifier, packed));
}

// `whole_tiles`: no tile may reach past the plain tensor.
static void verify_tiling(Verifier *verifier, const Body *body, Op op, Type plain, Type packed, bool whole_tiles) {
  Tiling tiling = tiling_of(body, op);
  verify_lists(verifier, body, op, tiling, plain, packed);
  uint32_t rank = (uint32_t)type_rank(plain);
  int64_t *tiles = ARENA_NEW(verify_arena(verifier), int64_t, rank); // by plain dimension; 0 if it is not tiled
  for (uint32_t i = 0; i < attr_length(tiling.tiled); i++) {
    int64_t tile = tiles[attr_int64_at(tiling.tiled, i)] = index_list_number(tiling.tiles, i);
    REQUIRE(verifier, tile != 0, "cannot have a tile size of 0");
    REQUIRE(verifier, tile == type_sizes(packed)[rank + i], "needs dimension %u of %s to be tile size #%u", rank + i,
            verify_text(verifier, packed), i);
  }
  for (uint32_t i = 0; i < rank; i++) {
    int64_t dimension = plain_dimension(tiling, i), size = type_sizes(plain)[dimension], outer = type_sizes(packed)[i];
    int64_t tile = tiles[dimension] ? tiles[dimension] : 1, divisor = tile == DYNAMIC ? outer : tile;
    if (size == DYNAMIC) continue;
    REQUIRE(verifier, !whole_tiles || divisor <= 0 || size % divisor == 0,
            "needs a padding value, since its tiles do not divide dimension %lld of %s", (long long)dimension,
            verify_text(verifier, plain));
    int64_t count = tile == DYNAMIC ? DYNAMIC : size / tile + (size % tile != 0);
    REQUIRE(verifier, sizes_agree(count, outer), "needs dimension %u of %s to have size %lld", i,
            verify_text(verifier, packed), (long long)count);
  }
}

void linalg_verify_pack(Verifier *verifier, const Body *body, Op op) {
  bool pads = op_named_value(body, op, "padding_value") != 0;
  verify_tiling(verifier, body, op, op_operand_type(body, op, 0), op_operand_type(body, op, 1), !pads);
}

void linalg_verify_unpack(Verifier *verifier, const Body *body, Op op) {
  verify_tiling(verifier, body, op, op_operand_type(body, op, 1), op_operand_type(body, op, 0), false);
}

// Running

// How far the tiles may reach past the plain tensor.
typedef enum { EXCESS_NONE, EXCESS_UNDER_A_TILE, EXCESS_ANY } Excess;

typedef struct {
  Tiling tiling;
  View plain, packed;
  Index *tiles; // by plain dimension; 1 where it is not tiled
} Relayout;

static void require_cover(Emitter *emitter, Index size, Index count, Index tile, Excess excess) {
  static const char reason[] = "the tiles do not fit the unpacked tensor";
  Index covered = index_multiply(emitter, count, tile);
  index_require(emitter, covered, excess == EXCESS_NONE ? CMPI_EQ : CMPI_SGE, size, reason);
  if (excess == EXCESS_UNDER_A_TILE) index_require(emitter, covered, CMPI_SLT, index_add(emitter, size, tile), reason);
}

static Relayout checked_relayout(Emitter *emitter, const Body *body, Op op, View plain, View packed, Excess excess) {
  if (plain.element != packed.element) emit_refuse(emitter, "its tensors differ in their elements");
  Tiling tiling = tiling_of(body, op);
  const Index *given = indices_of_list(emitter, body, op, tiling.tiles);
  Index *tiles = new_indices(emitter, plain.rank);
  for (uint32_t i = 0; i < attr_length(tiling.tiled); i++) {
    index_require(emitter, given[i], CMPI_SGT, known_index(0), "a tile size is not positive");
    index_require(emitter, given[i], CMPI_EQ, packed.sizes[plain.rank + i],
                  "a tile size is not that of the packed tensor");
    tiles[attr_int64_at(tiling.tiled, i)] = packed.sizes[plain.rank + i];
  }
  for (uint32_t i = 0; i < plain.rank; i++) {
    int64_t dimension = plain_dimension(tiling, i);
    bool is_tiled = tiles[dimension].number != 0;
    if (!is_tiled) tiles[dimension] = known_index(1);
    require_cover(emitter, plain.sizes[dimension], packed.sizes[i], tiles[dimension], is_tiled ? excess : EXCESS_NONE);
  }
  return (Relayout){tiling, plain, packed, tiles};
}

// The plain point for a packed one. Goes to `outside` if that is padding.
static const Index *plain_point(Emitter *emitter, const Relayout *relayout, const Index *packed, Label outside) {
  uint32_t rank = relayout->plain.rank;
  Index *point = new_indices(emitter, rank);
  for (uint32_t i = 0; i < rank; i++) {
    int64_t dimension = plain_dimension(relayout->tiling, i);
    point[dimension] = index_multiply(emitter, packed[i], relayout->tiles[dimension]);
  }
  for (uint32_t i = 0; i < attr_length(relayout->tiling.tiled); i++) {
    int64_t dimension = attr_int64_at(relayout->tiling.tiled, i);
    point[dimension] = index_add(emitter, point[dimension], packed[rank + i]);
    Symbol at = index_symbol(emitter, point[dimension]), size = index_symbol(emitter, relayout->plain.sizes[dimension]);
    emit_jump_unless(emitter, emit_compare(emitter, CMPI_SLT, at, size), outside);
  }
  return point;
}

static View new_result(Emitter *emitter, const Body *body, Op op) {
  return view_new_tensor(emitter, emit_result(emitter, 0), view_of_operand(emitter, body, op, "dest").sizes);
}

void linalg_run_pack(Emitter *emitter, const Body *body, Op op) {
  Value padding = op_named_value(body, op, "padding_value");
  View plain = view_of_operand(emitter, body, op, "source"), packed = new_result(emitter, body, op);
  Relayout relayout = checked_relayout(emitter, body, op, plain, packed, padding ? EXCESS_UNDER_A_TILE : EXCESS_NONE);
  Place element = emit_temporary(emitter, plain.element);
  for (Sweep sweep = sweep_in_loops(emitter, packed.rank, packed.sizes); sweep_next(&sweep);) {
    Label outside = emit_new_label(emitter);
    if (padding) emit_move(emitter, element, emit_place_of(emitter, padding));
    view_read(emitter, plain, plain_point(emitter, &relayout, sweep.at, outside), element);
    emit_label(emitter, outside);
    view_write(emitter, packed, sweep.at, element);
  }
}

void linalg_run_unpack(Emitter *emitter, const Body *body, Op op) {
  View packed = view_of_operand(emitter, body, op, "source"), plain = new_result(emitter, body, op);
  Relayout relayout = checked_relayout(emitter, body, op, plain, packed, EXCESS_ANY);
  Place element = emit_temporary(emitter, plain.element);
  for (Sweep sweep = sweep_in_loops(emitter, packed.rank, packed.sizes); sweep_next(&sweep);) {
    Label outside = emit_new_label(emitter);
    const Index *point = plain_point(emitter, &relayout, sweep.at, outside);
    view_read(emitter, packed, sweep.at, element);
    view_write(emitter, plain, point, element);
    emit_label(emitter, outside);
  }
}
