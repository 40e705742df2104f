// How the vector dialect runs. An op that only moves lanes is a copy between two views, and one that combines them is a
// sweep in row-major order. A scalable vector has no place in a frame, so none comes here.
#include "dialect/common/run.h"
#include "dialect/vector/enums.h"
#include "dialect/vector/hooks.h"
#include "ir/schema.h"

static View operand_view(Emitter *emitter, uint32_t index) { return view_of(emitter, emit_operand(emitter, index)); }
static View result_view(Emitter *emitter) { return view_of(emitter, emit_result(emitter, 0)); }

// A view in the shape of `like` that gives the first element of `view` everywhere, until it is given strides.
static View stretched(Emitter *emitter, View view, View like) {
  view = view_with_rank(emitter, view, like.rank);
  view.sizes = like.sizes;
  return view;
}

// Every `step`th lane from `first` on, as one row.
static View flat_lanes(Emitter *emitter, View vector, int64_t first, int64_t step) {
  View row = view_with_rank(emitter, vector, 1);
  row.offset = known_index(first);
  row.sizes[0] = known_index(type_element_count(vector.place.type) / step);
  row.strides[0] = known_index(step);
  return row;
}

// Moving lanes

// Which item of the vector the op's position names; out of range if any part of it is.
static Index item_at_position(Emitter *emitter, const Body *body, Op op, Type vector) {
  IndexList list = op_index_list(body, op, "dynamic_position", "static_position");
  const Index *position = indices_of_list(emitter, body, op, list);
  Index item = known_index(0);
  for (uint32_t i = 0; i < index_list_length(list); i++) {
    Index size = known_index(type_sizes(vector)[i]), at = position[i];
    if (index_is_known(at) && (at.number < 0 || at.number >= size.number)) return known_index(POISON_POSITION);
    item = index_add(emitter, index_multiply(emitter, item, size), at);
    if (index_is_known(at) || index_list_length(list) == 1) continue;
    Algebra *algebra = emitter_algebra(emitter);
    Symbol inside = emit_compare(emitter, CMPI_ULT, at.symbol, index_symbol(emitter, size));
    item = dynamic_index(emit_select(emitter, inside, item.symbol, algebra->constant(algebra, at.symbol.type, NULL)));
  }
  return item;
}

void vector_run_extract(Emitter *emitter, const Body *body, Op op) {
  Place source = emit_operand(emitter, 0);
  emit_pick(emitter, emit_result(emitter, 0), source, item_at_position(emitter, body, op, source.type));
}

void vector_run_insert(Emitter *emitter, const Body *body, Op op) {
  Place result = emit_result(emitter, 0);
  emit_move(emitter, result, emit_operand(emitter, 1));
  emit_put(emitter, result, item_at_position(emitter, body, op, result.type), emit_operand(emitter, 0));
}

void vector_run_to_elements(Emitter *emitter, const Body *body, Op op) {
  for (uint32_t i = 0; i < op_result_count(body, op); i++)
    emit_pick(emitter, emit_result(emitter, i), emit_operand(emitter, 0), known_index(i));
}

void vector_run_broadcast(Emitter *emitter, const Body *body, Op op) {
  View source = view_of_operand(emitter, body, op, "source"), result = result_view(emitter);
  View from = stretched(emitter, source, result);
  uint32_t added = result.rank - source.rank;
  bool repeats_whole = true, leading = true;
  for (uint32_t i = 0; i < source.rank; i++) {
    leading &= source.sizes[i].number == 1;
    repeats_whole &= leading || source.sizes[i].number == result.sizes[added + i].number;
    if (source.sizes[i].number != 1) from.strides[added + i] = source.strides[i];
  }
  if (repeats_whole)
    emit_fill(emitter, result.place, source.place);
  else
    view_copy(emitter, result, from);
}

void vector_run_transpose(Emitter *emitter, const Body *body, Op op) {
  Attr permutation = op_property(body, op, "permutation");
  View source = operand_view(emitter, 0), result = result_view(emitter), from = stretched(emitter, source, result);
  for (uint32_t i = 0; i < result.rank; i++) from.strides[i] = source.strides[attr_int64_at(permutation, i)];
  view_copy(emitter, result, from);
}

void vector_run_shuffle(Emitter *emitter, const Body *body, Op op) {
  Attr mask = op_property(body, op, "mask");
  Place first = emit_operand(emitter, 0), result = emit_result(emitter, 0);
  Type type = result.type;
  Type row = type_vector(emitter_context(emitter), type->type, type_rank(type) - 1, type_sizes(type) + 1, NULL);
  int64_t first_rows = first.size / emit_size_of(emitter, row);
  for (uint32_t i = 0; i < attr_length(mask); i++) {
    int64_t at = attr_int64_at(mask, i);
    emit_pick(emitter, emit_item(emitter, result, row, i), at < first_rows ? first : emit_operand(emitter, 1),
              known_index(at < first_rows ? at : at - first_rows));
  }
}

void vector_run_interleave(Emitter *emitter, const Body *body, Op op) {
  for (uint32_t i = 0; i < op_operand_count(body, op); i++)
    view_copy(emitter, flat_lanes(emitter, result_view(emitter), i, 2),
              flat_lanes(emitter, operand_view(emitter, i), 0, 1));
}

void vector_run_deinterleave(Emitter *emitter, const Body *body, Op op) {
  for (uint32_t i = 0; i < op_result_count(body, op); i++)
    view_copy(emitter, flat_lanes(emitter, view_of(emitter, emit_result(emitter, i)), 0, 1),
              flat_lanes(emitter, operand_view(emitter, 0), i, 2));
}

// The lanes of `whole` from the op's offsets on, in the shape of `part`. The op's strides are all 1.
static View strided_slice(Emitter *emitter, const Body *body, Op op, View whole, View part) {
  Attr offsets = op_property(body, op, "offsets");
  Index *origin = new_indices(emitter, whole.rank);
  for (uint32_t i = 0; i < attr_length(offsets); i++) origin[i] = known_index(attr_int64_at(offsets, i));
  return view_window(emitter, whole, origin, part);
}

void vector_run_extract_strided_slice(Emitter *emitter, const Body *body, Op op) {
  View result = result_view(emitter);
  view_copy(emitter, result, strided_slice(emitter, body, op, operand_view(emitter, 0), result));
}

void vector_run_insert_strided_slice(Emitter *emitter, const Body *body, Op op) {
  View part = operand_view(emitter, 0), result = result_view(emitter);
  emit_move(emitter, result.place, emit_operand(emitter, 1));
  view_copy(emitter, strided_slice(emitter, body, op, result, part), part);
}

static LaneType element_lane(Emitter *emitter, View view) {
  return emit_symbol(emitter, emit_item(emitter, view.place, view.element, 0)).type;
}

static Symbol emit_cast(Emitter *emitter, Meaning meaning, LaneType to, Symbol value) {
  if (to.width == value.type.width && to.format == value.type.format) return value;
  return emit_lane_op(emitter, meaning, 0, to, &value, 1);
}

// The lane that holds a bit of a vector, and where in that lane it is.
static Index lane_of_bit(Emitter *emitter, Index bit, uint32_t width, Symbol *shift) {
  if (index_is_known(bit)) {
    *shift = emit_index(emitter, bit.number % width);
    return known_index(bit.number / width);
  }
  *shift = emit_binary(emitter, MEANING_REMU, bit.symbol, emit_index(emitter, width));
  return dynamic_index(emit_binary(emitter, MEANING_DIVU, bit.symbol, emit_index(emitter, width)));
}

// Little-endian. It moves pieces so short that none straddles two lanes on either side.
void vector_run_bitcast(Emitter *emitter, const Body *body, Op op) {
  View from = flat_lanes(emitter, view_of_operand(emitter, body, op, "source"), 0, 1);
  View to = flat_lanes(emitter, result_view(emitter), 0, 1);
  LaneType from_lane = element_lane(emitter, from), to_lane = element_lane(emitter, to);
  if (from.sizes[0].number * from_lane.width != to.sizes[0].number * to_lane.width)
    emit_refuse(emitter, "its types differ in size at this width of index");
  uint32_t piece = from_lane.width;
  for (uint32_t other = to_lane.width; other != 0;) {
    uint32_t rest = piece % other;
    piece = other;
    other = rest;
  }
  LaneType to_bits = lane_integer(to_lane.width);
  Place gathered = emit_temporary(emitter, type_signless(emitter_context(emitter), to_lane.width));
  Symbol zero = emit_cast(emitter, MEANING_CASTU, to_bits, emit_index(emitter, 0));
  Index pieces = known_index(to_lane.width / piece);
  for (Sweep lanes = sweep_over(emitter, 1, to.sizes); sweep_next(&lanes);) {
    Index start = index_multiply(emitter, lanes.at[0], known_index(to_lane.width));
    emit_set(emitter, gathered, zero);
    for (Sweep sweep = sweep_over(emitter, 1, &pieces); sweep_next(&sweep);) {
      Index within = index_multiply(emitter, sweep.at[0], known_index(piece));
      Symbol shift;
      Index lane = lane_of_bit(emitter, index_add(emitter, start, within), from_lane.width, &shift);
      Symbol bits = emit_cast(emitter, MEANING_BITCAST, lane_integer(from_lane.width), view_get(emitter, from, &lane));
      bits = emit_cast(emitter, MEANING_CASTU, lane_integer(piece), emit_binary(emitter, MEANING_SHRU, bits, shift));
      bits = emit_cast(emitter, MEANING_CASTU, to_bits, bits);
      bits = emit_binary(emitter, MEANING_SHL, bits, index_symbol(emitter, within));
      emit_set(emitter, gathered, emit_binary(emitter, MEANING_OR, emit_symbol(emitter, gathered), bits));
    }
    view_set(emitter, to, lanes.at, emit_cast(emitter, MEANING_BITCAST, to_lane, emit_symbol(emitter, gathered)));
  }
}

// Making lanes

void vector_run_step(Emitter *emitter, const Body *body, Op op) {
  View result = view_of(emitter, emit_place_of(emitter, op_named_value(body, op, "result")));
  for (Sweep sweep = sweep_over(emitter, 1, result.sizes); sweep_next(&sweep);)
    view_set(emitter, result, sweep.at, index_symbol(emitter, sweep.at[0]));
}

// A mask of rank 0 has one bound, as if it had one lane.
static void emit_mask(Emitter *emitter, const Index *bounds) {
  View mask = result_view(emitter);
  if (mask.rank == 0) mask = flat_lanes(emitter, mask, 0, 1);
  for (Sweep sweep = sweep_over(emitter, mask.rank, mask.sizes); sweep_next(&sweep);) {
    Symbol set = {0};
    for (uint32_t i = 0; i < mask.rank; i++) {
      Symbol below =
          emit_compare(emitter, CMPI_SLT, index_symbol(emitter, sweep.at[i]), index_symbol(emitter, bounds[i]));
      set = i ? emit_binary(emitter, MEANING_AND, set, below) : below;
    }
    view_set(emitter, mask, sweep.at, set);
  }
}

void vector_run_create_mask(Emitter *emitter, const Body *body, Op op) {
  emit_mask(emitter, indices_of_group(emitter, body, op, "sizes"));
}

void vector_run_constant_mask(Emitter *emitter, const Body *body, Op op) {
  emit_mask(emitter,
            indices_of_list(emitter, body, op, (IndexList){.numbers = op_property(body, op, "mask_dim_sizes")}));
}

// Arithmetic

static CombiningKind kind_of(const Body *body, Op op) {
  return (CombiningKind)attr_int64(op_property(body, op, "kind"));
}

static Symbol emit_combined(Emitter *emitter, CombiningKind kind, OpFlags flags, Symbol a, Symbol b) {
  static const Meaning meanings[] = {
      [COMBINE_ADD] = MEANING_ADD,           [COMBINE_MUL] = MEANING_MUL,         [COMBINE_MINUI] = MEANING_MINU,
      [COMBINE_MINSI] = MEANING_MINS,        [COMBINE_MAXUI] = MEANING_MAXU,      [COMBINE_MAXSI] = MEANING_MAXS,
      [COMBINE_AND] = MEANING_AND,           [COMBINE_OR] = MEANING_OR,           [COMBINE_XOR] = MEANING_XOR,
      [COMBINE_MINNUMF] = MEANING_MINNUMF,   [COMBINE_MAXNUMF] = MEANING_MAXNUMF, [COMBINE_MINIMUMF] = MEANING_MINIMUMF,
      [COMBINE_MAXIMUMF] = MEANING_MAXIMUMF,
  };
  Meaning meaning = meanings[kind];
  if (kind > COMBINE_MUL && (kind >= COMBINE_MINNUMF) != (a.type.format != NULL))
    emit_refuse(emitter, "its kind does not suit its type");
  if (a.type.format && kind <= COMBINE_MUL) meaning = kind == COMBINE_ADD ? MEANING_ADDF : MEANING_MULF;
  return emit_lane_op(emitter, meaning, flags, a.type, (Symbol[]){a, b}, 2);
}

// Combines each lane of `source` into the lane of `sums` at the same point.
static void accumulate(Emitter *emitter, CombiningKind kind, OpFlags flags, View sums, View source) {
  for (Sweep sweep = sweep_over(emitter, source.rank, source.sizes); sweep_next(&sweep);) {
    Symbol sum = view_get(emitter, sums, sweep.at);
    view_set(emitter, sums, sweep.at, emit_combined(emitter, kind, flags, sum, view_get(emitter, source, sweep.at)));
  }
}

void vector_run_reduction(Emitter *emitter, const Body *body, Op op) {
  View lanes = flat_lanes(emitter, operand_view(emitter, 0), 0, 1), result = result_view(emitter);
  if (op_named_value(body, op, "acc")) {
    emit_move(emitter, result.place, emit_operand(emitter, 1));
  } else {
    emit_pick(emitter, result.place, lanes.place, known_index(0));
    lanes.offset = known_index(1);
    lanes.sizes[0].number--;
  }
  accumulate(emitter, kind_of(body, op), op_flags(body, op) & FLAGS_FAST, stretched(emitter, result, lanes), lanes);
}

void vector_run_multi_reduction(Emitter *emitter, const Body *body, Op op) {
  Attr dimensions = op_property(body, op, "reduction_dims");
  View source = operand_view(emitter, 0), result = result_view(emitter), sums = stretched(emitter, result, source);
  bool *reduced = ARENA_NEW(emitter_arena(emitter), bool, source.rank);
  for (uint32_t i = 0; i < attr_length(dimensions); i++) {
    int64_t dimension = attr_int64_at(dimensions, i);
    if (dimension >= 0 && dimension < source.rank) reduced[dimension] = true;
  }
  for (uint32_t i = 0, kept = 0; i < source.rank; i++)
    if (!reduced[i]) sums.strides[i] = result.strides[kept++];
  emit_move(emitter, result.place, emit_operand(emitter, 1));
  accumulate(emitter, kind_of(body, op), 0, sums, source);
}

void vector_run_outerproduct(Emitter *emitter, const Body *body, Op op) {
  View lhs = operand_view(emitter, 0), rhs = operand_view(emitter, 1), result = result_view(emitter);
  bool accumulates = op_named_value(body, op, "acc") != 0;
  CombiningKind kind = kind_of(body, op);
  for (Sweep sweep = sweep_over(emitter, result.rank, result.sizes); sweep_next(&sweep);) {
    Symbol terms[3] = {view_get(emitter, lhs, sweep.at), view_get(emitter, rhs, sweep.at + 1)}, lane;
    if (accumulates) terms[2] = view_get(emitter, operand_view(emitter, 2), sweep.at);
    if (accumulates && kind == COMBINE_ADD && terms[0].type.format) {
      lane = emit_lane_op(emitter, MEANING_FMA, 0, terms[0].type, terms, 3);
    } else {
      lane = emit_combined(emitter, COMBINE_MUL, 0, terms[0], terms[1]);
      if (accumulates) lane = emit_combined(emitter, kind, 0, lane, terms[2]);
    }
    view_set(emitter, result, sweep.at, lane);
  }
}

// An operand of a contraction as a view with a dimension for each iterator. Records the sizes that it knows.
static View by_iterators(Emitter *emitter, View operand, Attr map, View space) {
  View view = stretched(emitter, operand, space);
  for (uint32_t i = 0; i < operand.rank; i++) {
    space.sizes[map->children[i]->number] = operand.sizes[i];
    view.strides[map->children[i]->number] = operand.strides[i];
  }
  return view;
}

static Symbol emit_promoted(Emitter *emitter, Symbol factor, LaneType to) {
  if (factor.type.format && !to.format) emit_refuse(emitter, "it sums floats in an integer");
  Meaning from_integer = to.format ? MEANING_SITOFP : MEANING_CASTS;
  return emit_cast(emitter, factor.type.format ? MEANING_CONVERTF : from_integer, to, factor);
}

void vector_run_contract(Emitter *emitter, const Body *body, Op op) {
  const Attr *maps = op_property(body, op, "indexing_maps")->children;
  View space = view_with_rank(emitter, (View){0}, op_property(body, op, "iterator_types")->count);
  View lhs = by_iterators(emitter, operand_view(emitter, 0), maps[0], space);
  View rhs = by_iterators(emitter, operand_view(emitter, 1), maps[1], space);
  View sums = by_iterators(emitter, result_view(emitter), maps[2], space);
  emit_move(emitter, sums.place, emit_operand(emitter, 2));
  for (Sweep sweep = sweep_over(emitter, space.rank, space.sizes); sweep_next(&sweep);) {
    Symbol sum = view_get(emitter, sums, sweep.at);
    Symbol a = emit_promoted(emitter, view_get(emitter, lhs, sweep.at), sum.type);
    Symbol b = emit_promoted(emitter, view_get(emitter, rhs, sweep.at), sum.type);
    Symbol product = emit_combined(emitter, COMBINE_MUL, 0, a, b);
    view_set(emitter, sums, sweep.at, emit_combined(emitter, kind_of(body, op), 0, sum, product));
  }
}

// Memory

void vector_run_load(Emitter *emitter, const Body *body, Op op) {
  View base = view_of_operand(emitter, body, op, "base");
  view_move(emitter, base, indices_of_group(emitter, body, op, "indices"), emit_result(emitter, 0), false);
}

void vector_run_store(Emitter *emitter, const Body *body, Op op) {
  View base = view_of_operand(emitter, body, op, "base");
  view_move(emitter, base, indices_of_group(emitter, body, op, "indices"), emit_operand(emitter, 0), true);
}

enum { BROADCAST_DIMENSION = -1 };

// An access that may leave lanes out. Only the lanes that take part must be within the base.
typedef struct {
  View base, lanes, mask; // the mask has the shape of the lanes, or no element type if there is none
  const Index *origin;
  int64_t *along; // for each dimension of the lanes, that of the base
  Attr in_bounds; // of a transfer: where it is false, the lanes past the end are left out
  bool is_store;
} Access;

static Access access_of(Emitter *emitter, const Body *body, Op op, bool is_store) {
  Access access = {.base = view_of_operand(emitter, body, op, "base"),
                   .lanes = is_store ? view_of_operand(emitter, body, op, "valueToStore") : result_view(emitter),
                   .origin = indices_of_group(emitter, body, op, "indices"),
                   .is_store = is_store};
  if (access.base.element != access.lanes.element) emit_refuse(emitter, "the elements of its base are vectors");
  if (op_named_value(body, op, "mask")) access.mask = view_of_operand(emitter, body, op, "mask");
  access.along = ARENA_NEW(emitter_arena(emitter), int64_t, access.lanes.rank + 1);
  return access;
}

static void emit_lane_access(Emitter *emitter, const Access *access, const Index *lane) {
  Label skip = emit_new_label(emitter);
  if (access->mask.element) emit_jump_unless(emitter, view_get(emitter, access->mask, lane), skip);
  Index *point = new_indices(emitter, access->base.rank);
  memcpy(point, access->origin, access->base.rank * sizeof *point);
  for (uint32_t i = 0; i < access->lanes.rank; i++) {
    int64_t along = access->along[i];
    if (along == BROADCAST_DIMENSION) continue;
    point[along] = index_add(emitter, point[along], lane[i]);
    if (!access->in_bounds || attr_int64_at(access->in_bounds, i)) continue;
    Symbol size = index_symbol(emitter, access->base.sizes[along]);
    emit_jump_unless(emitter, emit_compare(emitter, CMPI_SLT, index_symbol(emitter, point[along]), size), skip);
  }
  view_require_inside(emitter, access->base, point);
  if (access->is_store)
    view_set(emitter, access->base, point, view_get(emitter, access->lanes, lane));
  else
    view_set(emitter, access->lanes, lane, view_get(emitter, access->base, point));
  emit_label(emitter, skip);
}

static void emit_access(Emitter *emitter, const Access *access) {
  for (Sweep sweep = sweep_over(emitter, access->lanes.rank, access->lanes.sizes); sweep_next(&sweep);)
    emit_lane_access(emitter, access, sweep.at);
}

void vector_run_masked_access(Emitter *emitter, const Body *body, Op op) {
  Access access = access_of(emitter, body, op, op_kind(body, op) == OP_VECTOR_MASKEDSTORE);
  if (access.lanes.rank > access.base.rank) emit_refuse(emitter, "its vector has more dimensions than its memref");
  for (uint32_t i = 0; i < access.lanes.rank; i++) access.along[i] = access.base.rank - access.lanes.rank + i;
  if (!access.is_store) emit_move(emitter, access.lanes.place, view_of_operand(emitter, body, op, "pass_thru").place);
  emit_access(emitter, &access);
}

// A transfer's mask has the dimensions of the base that the vector runs along, in the base's order.
static View mask_by_lanes(Emitter *emitter, const Access *access) {
  View mask = stretched(emitter, access->mask, access->lanes);
  uint32_t *lane_dimension = ARENA_NEW(emitter_arena(emitter), uint32_t, access->base.rank + 1); // plus one
  for (uint32_t i = 0; i < mask.rank; i++)
    if (access->along[i] != BROADCAST_DIMENSION) lane_dimension[access->along[i]] = i + 1;
  for (uint32_t i = 0, next = 0; i < access->base.rank; i++)
    if (lane_dimension[i]) mask.strides[lane_dimension[i] - 1] = access->mask.strides[next++];
  return mask;
}

void vector_run_transfer(Emitter *emitter, const Body *body, Op op) {
  Access access = access_of(emitter, body, op, op_kind(body, op) == OP_VECTOR_TRANSFER_WRITE);
  Attr map = op_property(body, op, "permutation_map");
  access.in_bounds = op_property(body, op, "in_bounds");
  for (uint32_t i = 0; i < access.lanes.rank; i++)
    access.along[i] = map->children[i]->kind == AFFINE_DIMENSION ? map->children[i]->number : BROADCAST_DIMENSION;
  if (access.mask.element) access.mask = mask_by_lanes(emitter, &access);
  if (!access.is_store) {
    emit_fill(emitter, access.lanes.place, view_of_operand(emitter, body, op, "padding").place);
  } else if (op_result_count(body, op) != 0) {
    View written = view_new_tensor(emitter, emit_result(emitter, 0), access.base.sizes);
    view_copy(emitter, written, access.base);
    access.base = written;
  }
  emit_access(emitter, &access);
}

void vector_run_print(Emitter *emitter, const Body *body, Op op) {
  static const char *const marks[] = {[PUNCTUATION_NONE] = "",
                                      [PUNCTUATION_NEWLINE] = "\n",
                                      [PUNCTUATION_COMMA] = ", ",
                                      [PUNCTUATION_OPEN] = "( ",
                                      [PUNCTUATION_CLOSE] = " )"};
  Attr literal = op_property(body, op, "stringLiteral");
  Instruction print = {.kind = DO_PRINT};
  print.text = literal ? term_bytes(literal) : slice_of(marks[attr_int64(op_property(body, op, "punctuation"))]);
  if (op_operand_count(body, op) != 0) {
    Place source = emit_operand(emitter, 0);
    print.type = source.type;
    print.size = source.size;
    print.in[0] = source.cell;
  }
  emit(emitter, print);
}
