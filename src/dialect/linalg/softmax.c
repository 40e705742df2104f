// linalg.softmax: along one dimension, exp(x - max) / sum(exp(x - max)).
#include "dialect/common/run.h"
#include "dialect/linalg/hooks.h"

void linalg_verify_softmax(Verifier *verifier, const Body *body, Op op) {
  Type input = op_operand_type(body, op, 0), output = op_operand_type(body, op, 1);
  verify_same_element(verifier, input, output);
  bool agree = type_rank(input) == type_rank(output);
  for (int64_t i = 0; agree && i < type_rank(input); i++)
    agree = sizes_agree(type_sizes(input)[i], type_sizes(output)[i]);
  verify_pair(verifier, agree, "shapes that can agree", input, output);
  int64_t dimension = attr_int64(op_property(body, op, "dimension"));
  REQUIRE(verifier, dimension >= 0 && dimension < type_rank(input), "names dimension %lld, which %s lacks",
          (long long)dimension, verify_text(verifier, input));
}

// The elements along one dimension, from a point.
static View line_from(Emitter *emitter, View view, const Index *point, int64_t dimension) {
  view.offset = view_position(emitter, view, point);
  view.rank = 1;
  view.sizes += dimension;
  view.strides += dimension;
  return view;
}

static Place accumulator(Emitter *emitter, Type type, FloatBits start) {
  uint64_t words[2] = {0}; // no float is wider
  lane_set_float_bits(words, type->lane.width, start);
  Place place = emit_temporary(emitter, type);
  emit_move(emitter, place, emit_constant(emitter, type, attr_of_lane(emitter_context(emitter), type, words)));
  return place;
}

static void accumulate(Emitter *emitter, Place total, AtomicKind kind, Symbol value) {
  emit_set(emitter, total, emit_atomic_kind(emitter, kind, OPEN_ORDER, emit_symbol(emitter, total), value));
}

static void emit_softmax_of_line(Emitter *emitter, View output, View input) {
  const FloatFormat *format = input.element->lane.format;
  Place greatest = accumulator(emitter, input.element, float_largest(format, true));
  Place sum = accumulator(emitter, input.element, float_zero(format, false));
  for (Sweep sweep = sweep_in_loops(emitter, 1, input.sizes); sweep_next(&sweep);)
    accumulate(emitter, greatest, RMW_MAXNUMF, view_get(emitter, input, sweep.at));
  for (Sweep sweep = sweep_in_loops(emitter, 1, input.sizes); sweep_next(&sweep);) {
    Symbol shifted =
        emit_binary(emitter, MEANING_SUBF, view_get(emitter, input, sweep.at), emit_symbol(emitter, greatest));
    Symbol power = emit_lane_op(emitter, MEANING_EXP, 0, shifted.type, &shifted, 1);
    view_set(emitter, output, sweep.at, power);
    accumulate(emitter, sum, RMW_ADDF, power);
  }
  for (Sweep sweep = sweep_in_loops(emitter, 1, input.sizes); sweep_next(&sweep);) {
    Symbol power = view_get(emitter, output, sweep.at);
    view_set(emitter, output, sweep.at, emit_binary(emitter, MEANING_DIVF, power, emit_symbol(emitter, sum)));
  }
}

void linalg_run_softmax(Emitter *emitter, const Body *body, Op op) {
  View input = view_of_operand(emitter, body, op, "input"), output = view_of_operand(emitter, body, op, "output");
  if (input.element->kind != TYPE_FLOAT) emit_refuse(emitter, "its elements are not floats");
  require_same_sizes(emitter, input, output);
  if (op_result_count(body, op)) output = view_new_tensor(emitter, emit_result(emitter, 0), output.sizes);
  int64_t dimension = attr_int64(op_property(body, op, "dimension"));
  Index *lines = arena_copy(emitter_arena(emitter), input.sizes, input.rank * sizeof(Index));
  lines[dimension] = known_index(1);
  for (Sweep sweep = sweep_in_loops(emitter, input.rank, lines); sweep_next(&sweep);) {
    View to = line_from(emitter, output, sweep.at, dimension);
    emit_softmax_of_line(emitter, to, line_from(emitter, input, sweep.at, dimension));
  }
}
