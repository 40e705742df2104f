// Prints as mlir-runner does: floats as C's %g, index and i1 as unsigned, and each dimension between "( " and " )".
#include "exec/runner_text.h"
#include "exec/layout.h"

static void put_float(Buffer *out, const FloatFormat *format, FloatBits bits) {
  if (float_is_nan(format, bits)) {
    put_text(out, format->has_negative_zero && bits & format->sign_bit ? "-nan" : "nan");
    return;
  }
  put_format(out, "%g", float_to_double(format, bits));
}

static void put_lane(Buffer *out, Type type, const uint64_t *lane) {
  uint32_t width = type->lane.width;
  if (lane[0] & TAG_POISON) {
    put_text(out, "poison");
  } else if (type->lane.format) {
    put_float(out, type->lane.format, lane_float_bits(lane + 1, width));
  } else {
    bool is_signed = type->kind == TYPE_INTEGER && integer_signedness(type) != UNSIGNED && width > 1;
    char *room = buffer_room(out, integer_text_max(width));
    out->size += integer_to_decimal(lane + 1, width, is_signed, room);
  }
}

// How many dimensions begin at this element. With the count of elements, how many end.
static size_t edges_at(Type vector, uint64_t element) {
  size_t rank = (size_t)type_rank(vector), edges = 0;
  if (!rank) return 1;
  for (; edges < rank && element % (uint64_t)type_sizes(vector)[rank - 1 - edges] == 0; edges++)
    element /= (uint64_t)type_sizes(vector)[rank - 1 - edges];
  return edges;
}

void put_as_runner(Buffer *out, Type type, const uint64_t *words) {
  if (!type->lane.width || layout_is_descriptor(type))
    fail_as(FAILURE_UNSUPPORTED, NO_POSITION, "only numbers and vectors can be printed");
  if (!type_is_shaped(type)) {
    put_lane(out, type, words);
    return;
  }
  for (uint64_t i = 0, count = (uint64_t)type_element_count(type); i < count; i++) {
    if (i) put_text(out, ", ");
    for (size_t edges = edges_at(type, i); edges; edges--) put_text(out, "( ");
    put_lane(out, type->type, words + i * lane_cells(type->lane));
    for (size_t edges = edges_at(type, i + 1); edges; edges--) put_text(out, " )");
  }
}
