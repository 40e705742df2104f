// Prints lanes as literals. A memref shows the elements that it sees, and trusts none of its own lanes to be in bounds.
#include "exec/layout.h"
#include "exec/value_text.h"
#include "number/float/text.h"

typedef struct {
  Buffer *out;
  const Machine *machine;
  ValueStyle style;
  uint64_t lanes_left;
  uint32_t depth;
} Writer;

static void put_bits(Buffer *out, const uint64_t *words, uint32_t width) {
  put_text(out, "0x");
  for (uint32_t digit = (width + 3) / 4; digit-- > 0;)
    put_char(out, "0123456789ABCDEF"[words[digit / 16] >> (digit % 16 * 4) & 15]);
}

void put_lane(Buffer *out, Type type, const uint64_t *lane, bool bits) {
  uint32_t width = type->lane.width;
  if (lane[0]) {
    put_text(out, "poison");
  } else if (type_is_bool(type)) {
    put_text(out, lane[1] ? "true" : "false");
  } else if (!type->lane.format) {
    bool is_signed = type->kind == TYPE_INDEX || integer_signedness(type) != UNSIGNED;
    char *room = buffer_room(out, integer_text_max(width));
    out->size += integer_to_decimal(lane + 1, width, is_signed, room);
  } else if (bits) {
    put_bits(out, lane + 1, width);
  } else {
    char text[FLOAT_TEXT_MAX];
    put_slice(out, (Slice){text, float_print_shortest(type->lane.format, lane_float_bits(lane + 1, width), text)});
  }
}

// Returns false, having said so, if the rest of the list is left out.
static bool begin_item(Writer *writer, int64_t index) {
  if (index) put_text(writer->out, ", ");
  if (writer->lanes_left && writer->depth < MAX_NESTING) return true;
  put_text(writer->out, "...");
  return false;
}

// The elements of a shaped value, in `count` elements at `words`.
typedef struct {
  Type type;
  const uint64_t *descriptor; // NULL if they are in row-major order
  const uint64_t *words;
  uint64_t count;
} Grid;

static int64_t descriptor_lane(const Writer *writer, const uint64_t *descriptor, int64_t lane) {
  return word_signed(descriptor[lane * INDEX_CELLS + 1], machine_program(writer->machine)->mode.index_width);
}

static void write_value(Writer *writer, Type type, const uint64_t *words);

static void write_grid(Writer *writer, const Grid *grid, int64_t dimension, uint64_t element) {
  int64_t rank = type_rank(grid->type);
  if (dimension == rank) {
    if (element < grid->count) {
      write_value(writer, grid->type->type, grid->words + element * layout_size(grid->type->type));
      return;
    }
    put_text(writer->out, "<out of bounds>");
    writer->lanes_left = 0;
    return;
  }
  int64_t length = type_sizes(grid->type)[dimension], stride = 1;
  if (grid->descriptor) {
    length = descriptor_lane(writer, grid->descriptor, DESCRIPTOR_SIZES + dimension);
    stride = descriptor_lane(writer, grid->descriptor, DESCRIPTOR_SIZES + rank + dimension);
  } else {
    element *= (uint64_t)length;
  }
  put_char(writer->out, '[');
  writer->depth++;
  for (int64_t i = 0; i < length && begin_item(writer, i); i++)
    write_grid(writer, grid, dimension + 1, element + (uint64_t)i * (uint64_t)stride);
  writer->depth--;
  put_char(writer->out, ']');
}

static void write_buffer(Writer *writer, Type type, const uint64_t *descriptor) {
  for (uint64_t cell = 0, size = layout_size(type); cell < size; cell += INDEX_CELLS) {
    if (!descriptor[cell]) continue;
    put_text(writer->out, "poison");
    return;
  }
  Grid grid = {.type = type, .descriptor = descriptor};
  uint64_t buffer = (uint64_t)descriptor_lane(writer, descriptor, DESCRIPTOR_BUFFER), each = layout_size(type->type);
  grid.words = machine_buffer(writer->machine, buffer, &grid.count);
  if (each) grid.count = machine_buffer_size(writer->machine, buffer) / each;
  if (grid.words)
    write_grid(writer, &grid, 0, (uint64_t)descriptor_lane(writer, descriptor, DESCRIPTOR_OFFSET));
  else
    put_text(writer->out, "<freed>");
}

static void write_members(Writer *writer, Type type, const uint64_t *words) {
  const char *brackets = type->kind == TYPE_COMPLEX ? "()" : "[]";
  put_char(writer->out, brackets[0]);
  for (int64_t i = 0; i < layout_member_count(type) && begin_item(writer, i); i++) {
    Type member = layout_member(type, (uint64_t)i);
    write_value(writer, member, words);
    words += layout_size(member);
  }
  put_char(writer->out, brackets[1]);
}

static void write_function(Writer *writer, const uint64_t *lane) {
  const Program *program = machine_program(writer->machine);
  if (lane[0] || lane[1] >= program->function_count)
    put_text(writer->out, "poison");
  else
    put_format(writer->out, "@%.*s", SLICE_ARGS(program->functions[lane[1]]->name));
}

static void write_value(Writer *writer, Type type, const uint64_t *words) {
  if (type_is_scalar_number(type)) {
    if (writer->style.integer_bits && type->kind == TYPE_INTEGER && !type_is_bool(type) && !words[0])
      put_bits(writer->out, words + 1, type->lane.width);
    else
      put_lane(writer->out, type, words, writer->style.bits);
    writer->lanes_left -= writer->lanes_left != 0;
  } else if (type->kind == TYPE_FUNCTION) {
    write_function(writer, words);
  } else if (layout_is_descriptor(type)) {
    write_buffer(writer, type, words);
  } else if (type_is_shaped(type)) {
    write_grid(writer, &(Grid){.type = type, .words = words, .count = (uint64_t)type_element_count(type)}, 0, 0);
  } else {
    write_members(writer, type, words);
  }
}

void put_value(Buffer *out, const Machine *machine, Place place, const uint64_t *frame, ValueStyle style) {
  Writer writer = {out, machine, style, style.max_lanes ? style.max_lanes : UINT64_MAX, 0};
  write_value(&writer, place.type, frame + place.cell);
}
