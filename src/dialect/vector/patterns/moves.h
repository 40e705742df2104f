// What the patterns share that rewrite the ops which move lanes: questions about shapes and positions, and builders.
#pragma once
#include "dialect/common/build.h"
#include "dialect/common/index_list.h"
#include "dialect/vector/hooks.h"
#include "rewrite/pattern.h"

// The operands of insert and insert_strided_slice.
enum { INSERTED, INSERT_DEST };
// How many ops an extraction looks through. Longer runs of insertions are for runs.c, which passes over each once.
enum { MOST_STEPS = 256 };

// Shapes

// 0 for a scalar.
static inline int64_t rank_of(Type type) { return type->kind == TYPE_VECTOR ? type_rank(type) : 0; }
static inline bool is_unit_dimension(Type vector, int64_t index) {
  return type_sizes(vector)[index] == 1 && !vector_scalable(vector)[index];
}
// Both have at least `count` dimensions, and agree in that many last ones.
bool same_last_dimensions(Type a, Type b, int64_t count);
// Whatever vscale is.
bool same_lane_count(Type a, Type b);
// How many lanes lie between neighbours along each dimension.
int64_t *lane_strides(const Builder *builder, Type vector);
// The sum of the lane's coordinates in `vector`, each times its stride.
int64_t strided_lane(Type vector, int64_t lane, const int64_t *strides);

// Values

// The operand of a broadcast, or of a shape_cast that only adds leading dimensions; else 0.
Value broadcast_source(const Body *body, Value value);
// The scalar that the value is a broadcast of; else 0.
Value splat_source(const Body *body, Value value);
// Replaces an op whose first operand has the type of its result with that operand.
bool drop_if_same_type(Builder *builder, Op op);
static inline bool replace_with_unary(Builder *builder, Op op, OpKind kind, Value source) {
  return REPLACE(builder, op, kind, .operands = {VALUES(source)});
}
static inline bool replace_with_constant(Builder *builder, Op op, Attr constant) {
  Type type = value_type(builder->body, op);
  return replace_with_value(builder->body, op, build_constant(builder, OP_ARITH_CONSTANT, constant, type));
}
// Its results are the lanes.
Op build_to_elements(Builder *builder, Value vector);

// Positions

typedef struct {
  int64_t *numbers; // DYNAMIC in the place of each value
  Value *values;    // 0 in the place of each number
  uint32_t length;
} LanePosition;

// All zeros.
LanePosition new_position(const Builder *builder, int64_t length);
// Of an extract or insert.
LanePosition op_lane_position(const Builder *builder, Op op);
// No item is a value or poison.
bool position_is_known(LanePosition position);
// Turns the values that are constants within the vector into numbers, and returns whether there were any.
bool fold_position(const Body *body, LanePosition position, Type vector);
// The number of its first lane. It is known.
int64_t position_lane(LanePosition position, Type vector);
ValueList position_operands(const Builder *builder, LanePosition position);
static inline GivenProperty position_property(const Builder *builder, LanePosition position) {
  return PROPERTY("static_position", attr_integer_array(builder->body->context, 64, position.numbers, position.length));
}
// It is known, and leaves at least one dimension.
Value build_subvector(Builder *builder, Value vector, LanePosition position);

// Boxes

// The lanes that an op extracts or inserts, with an offset and a size in each dimension of the whole vector.
typedef struct {
  int64_t *offsets, *sizes;
  int64_t rank;
} LaneBox;

LaneBox position_box(const Builder *builder, LanePosition position, Type vector);
// Of an extract_strided_slice or insert_strided_slice.
LaneBox slice_box(const Builder *builder, Op slice);
// Looks through the insert_strided_slice ops that give `vector`, while they insert `least_rank` dimensions or more, for
// the value that fills the box. If there is one, the offsets become relative to where it was put.
Value inserted_slice_holding(const Builder *builder, Value vector, LaneBox box, int64_t least_rank);
