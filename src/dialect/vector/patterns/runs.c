// Forwards the values that a long run of insertions puts in a vector to the ops that extract them, in one pass.
// The links of a run insert tiles of one shape, and an extraction within a tile is given the link that last filled it.
#include "dialect/vector/patterns/moves.h"
#include "ir/users.h"
#include "support/table.h"

// Its rank is 0 if the op is no extraction or insertion, or if its position is not known.
static LaneBox moved_box(const Builder *builder, Op op, Type vector) {
  OpKind kind = op_kind(builder->body, op);
  if (kind == OP_VECTOR_EXTRACT_STRIDED_SLICE || kind == OP_VECTOR_INSERT_STRIDED_SLICE) return slice_box(builder, op);
  if (kind != OP_VECTOR_EXTRACT && kind != OP_VECTOR_INSERT) return (LaneBox){0};
  LanePosition position = op_lane_position(builder, op);
  return position_is_known(position) ? position_box(builder, position, vector) : (LaneBox){0};
}

// The first lane of the tile that holds all that the op moves; -1 if no one tile does.
static int64_t tile_of(const Builder *builder, Op op, Type vector, LaneBox tile) {
  LaneBox box = moved_box(builder, op, vector);
  int64_t lane = box.rank ? 0 : -1;
  for (int64_t i = 0; i < box.rank; i++) {
    int64_t inside = box.offsets[i] % tile.sizes[i];
    if (inside + box.sizes[i] > tile.sizes[i]) return -1;
    lane = lane * type_sizes(vector)[i] + box.offsets[i] - inside;
  }
  return lane;
}

// The one op that inserts the same type into the result of `link`, in the same way; else 0.
static Op next_link(Body *body, Op link) {
  Op next = 0;
  FOR_EACH_USE (use, body, link) {
    if (use.index != INSERT_DEST || op_kind(body, use.user) != op_kind(body, link)) continue;
    if (next) return 0;
    next = use.user;
  }
  return next && op_operand_type(body, next, INSERTED) == op_operand_type(body, link, INSERTED) ? next : 0;
}

// Gives each extraction from `link` an earlier link that has the same lanes for it.
static bool forward_to_users(const Builder *builder, Op link, LaneBox tile, const NumberTable *fillers, Value start) {
  Body *body = builder->body;
  bool changed = false;
  FOR_EACH_USE (use, body, link) {
    OpKind kind = op_kind(body, use.user);
    if (kind != OP_VECTOR_EXTRACT && kind != OP_VECTOR_EXTRACT_STRIDED_SLICE) continue;
    int64_t lane = tile_of(builder, use.user, value_type(body, link), tile);
    if (lane < 0) continue;
    Value filler = (Value)number_table_get(fillers, (uint64_t)lane + 1).number;
    if (filler == link) continue;
    op_set_operand(body, use.user, 0, filler ? filler : start);
    changed = true;
  }
  return changed;
}

static bool forward_inserted_tiles(Builder *builder, Op last) {
  Body *body = builder->body;
  Type vector = value_type(body, last);
  if (next_link(body, last) || type_element_count(vector) > INT32_MAX) return false;
  OpList run = {0};
  for (Op link = last; link;) {
    VEC_PUSH(builder->scratch, run, link);
    Op earlier = operand_op(body, link, INSERT_DEST, op_kind(body, last));
    link = earlier && next_link(body, earlier) == link ? earlier : 0;
  }
  LaneBox tile = moved_box(builder, last, vector);
  if (run.count < MOST_STEPS / 2 || !tile.rank) return false;
  NumberTable fillers = {0};
  Value start = op_operand(body, run.items[run.count - 1], INSERT_DEST);
  if (start == last) return false; // a cycle, in a graph region
  bool changed = false;
  for (uint32_t i = run.count; i-- > 0;) {
    Op link = run.items[i];
    int64_t lane = tile_of(builder, link, vector, tile);
    if (lane < 0) {
      // It may have changed any tile.
      fillers = (NumberTable){0};
      start = link;
      continue;
    }
    number_table_slot(builder->scratch, &fillers, (uint64_t)lane + 1)->number = link;
    changed |= forward_to_users(builder, link, tile, &fillers, start);
  }
  return changed;
}

const Pattern vector_run_patterns[] = {
    PATTERN(OP_VECTOR_INSERT, "forward_inserted_items", forward_inserted_tiles, LOOKS_FAR | COVERS_RUN),
    PATTERN(OP_VECTOR_INSERT_STRIDED_SLICE, "forward_inserted_tiles", forward_inserted_tiles, LOOKS_FAR | COVERS_RUN),
    {0},
};
