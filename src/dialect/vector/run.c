// How the vector ops run that move or make lanes. Most are a copy between two views. A scalable vector has no place in
// a frame, so none comes here.
#include "dialect/vector/run.h"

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
