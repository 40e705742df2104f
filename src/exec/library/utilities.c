// The utilities of mlir-runner that the host carries out: printing and comparing memrefs, and timing. They write what
// its libraries do, except that every buffer is at address 0x0.
#include "exec/array.h"
#include "exec/library/library.h"
#include "exec/runner_text.h"
#include "support/os/clock.h"

typedef struct {
  Arena *arena;
  Machine *machine;
  Site site;
  const Function *callee;
  Places arguments, results;
  Streams streams;
  const char *reason; // why the call is undefined behaviour
} Call;

static const char out_of_bounds[] = "the access is out of bounds";

static uint64_t *words_at(const Call *call, Place place) { return call->site.frame + place.cell; }
static bool is_float(Type type, int format) { return type->kind == TYPE_FLOAT && type->number == format; }
static bool is_i64(Type type) { return type->kind == TYPE_INTEGER && integer_width(type) == 64; }

static void give_result(const Call *call, uint64_t bits, bool is_poison) {
  uint64_t *lane = words_at(call, call->results.items[0]);
  lane[0] = is_poison;
  lane[1] = bits;
}

// Names

static bool take_prefix(Slice *name, const char *prefix) {
  size_t size = strlen(prefix);
  if (!slice_starts_with(*name, slice_of(prefix))) return false;
  *name = (Slice){name->data + size, name->size - size};
  return true;
}

// The type as which a utility with this suffix reads the element; NULL if that is not how it lies in memory.
static Type element_named(Context *context, Slice suffix, Type element) {
  static const struct {
    const char *suffix;
    int format;
    bool is_complex;
  } floats[] = {{"F16", FLOAT_F16, false}, {"BF16", FLOAT_BF16, false}, {"F32", FLOAT_F32, false},
                {"F64", FLOAT_F64, false}, {"C32", FLOAT_F32, true},    {"C64", FLOAT_F64, true}};
  static const char *const integers[] = {[1] = "I8", [2] = "I16", [4] = "I32", [8] = "I64"};
  bool is_complex = element->kind == TYPE_COMPLEX;
  for (size_t i = 0; i < COUNT_OF(floats); i++)
    if (slice_is(suffix, floats[i].suffix) && floats[i].is_complex == is_complex)
      return is_float(is_complex ? element->type : element, floats[i].format) ? element : NULL;
  if (slice_is(suffix, "Vector4x4xf32")) {
    Type vector = type_vector(context, type_float(context, &float_formats[FLOAT_F32]), 2, (int64_t[]){4, 4}, NULL);
    return element == vector ? element : NULL;
  }
  if (element->kind != TYPE_INTEGER && element->kind != TYPE_INDEX) return NULL;
  uint32_t width = element->lane.width, bytes = layout_viewed_bytes(element->lane);
  if (slice_is(suffix, "Ind")) return width == 32 || width == 64 ? type_integer(context, width, UNSIGNED) : NULL;
  if (bytes >= COUNT_OF(integers) || !slice_is(suffix, integers[bytes])) return NULL;
  return type_integer(context, width, width == bytes * 8 ? SIGNED : UNSIGNED);
}

// The same for an argument, which must be a memref or tensor.
static Type element_of_argument(const Call *call, uint32_t index, Slice suffix) {
  Type type = call->arguments.items[index].type;
  if (type->kind != TYPE_MEMREF && type->kind != TYPE_TENSOR) return NULL;
  return element_named(machine_program(call->machine)->context, suffix, type->type);
}

static bool open_argument(Call *call, uint32_t index, bool needs_elements, Array *array) {
  Place place = call->arguments.items[index];
  Presence presence = array_open(call->arena, call->machine, place.type, words_at(call, place), array);
  if (presence == VALUE_POISON) call->reason = "the buffer is poison";
  if (presence == VALUE_FREED && needs_elements) call->reason = "the buffer has been freed";
  return !call->reason;
}

// Printing

static void put_list(Buffer *out, const char *name, const int64_t *items, int64_t count) {
  put_format(out, " %s = [", name);
  for (int64_t i = 0; i < count; i++) {
    if (i) put_text(out, ", ");
    put_signed(out, items[i]);
  }
  put_char(out, ']');
}

static void put_extents(Buffer *out, const Extents *extents) {
  put_format(out, "base@ = 0x0 rank = %lld offset = %lld", (long long)extents->rank, (long long)extents->offset);
  put_list(out, "sizes", extents->sizes, extents->rank);
  put_list(out, "strides", extents->strides, extents->rank);
}

static void put_element(Buffer *out, Type type, const uint64_t *words);

// The rows of a vector are set apart by more spaces than its numbers are.
static void put_vector(Buffer *out, Type type, const uint64_t *words) {
  size_t rows = (size_t)type_sizes(type)[0], columns = (size_t)type_sizes(type)[1];
  put_char(out, '(');
  for (size_t row = 0; row < rows; row++) {
    put_text(out, row == 0 ? "(" : row + 1 < rows ? ",   (" : ",  (");
    for (size_t column = 0; column < columns; column++) {
      if (column) put_text(out, ", ");
      put_element(out, type->type, words + (row * columns + column) * layout_size(type->type));
    }
    put_char(out, ')');
  }
  put_char(out, ')');
}

// A byte is written as a character.
static void put_element(Buffer *out, Type type, const uint64_t *words) {
  if (type->kind == TYPE_COMPLEX) {
    put_char(out, '(');
    put_element(out, type->type, words);
    put_char(out, ',');
    put_element(out, type->type, words + layout_size(type->type));
    put_char(out, ')');
  } else if (type->kind == TYPE_VECTOR) {
    put_vector(out, type, words);
  } else if (type->lane.width <= 8 && !(words[0] & TAG_POISON)) {
    put_char(out, (char)words[1]);
  } else {
    put_as_runner(out, type, words);
  }
}

typedef struct {
  Buffer *out;
  Array array;
  Type shown_as;
  uint64_t *element; // room for one
} Printing;

// Returns false at an element that lies outside the buffer. The rank is limited, and with it the recursion.
static bool put_elements(const Printing *printing, int64_t dimension, uint64_t position) {
  const Extents *extents = &printing->array.extents;
  Buffer *out = printing->out;
  if (dimension == extents->rank) {
    if (!array_read(&printing->array, position, printing->element)) return false;
    put_element(out, printing->shown_as, printing->element);
    return true;
  }
  put_char(out, '[');
  for (int64_t i = 0; i < extents->sizes[dimension]; i++, position += (uint64_t)extents->strides[dimension]) {
    if (i) put_format(out, ", %s%*s", dimension + 1 < extents->rank ? "\n" : "", (int)dimension + 1, "");
    if (!put_elements(printing, dimension + 1, position)) return false;
  }
  put_char(out, ']');
  return true;
}

// The rank that the rest of a name begins with, or UNRANKED.
static int64_t take_rank(Slice *suffix) {
  static const char *const ranks[] = {"0d", "1d", "2d", "3d", "4d"};
  for (size_t rank = 0; rank < COUNT_OF(ranks); rank++)
    if (take_prefix(suffix, ranks[rank])) return (int64_t)rank;
  return slice_starts_with(*suffix, SLICE("Vector")) ? 2 : UNRANKED;
}

static bool print_memref(Call *call, Slice suffix) {
  if (call->arguments.count != 1 || call->results.count) return false;
  bool only_shape = take_prefix(&suffix, "Shape");
  int64_t rank = take_rank(&suffix);
  Printing printing = {.out = call->streams.out, .shown_as = element_of_argument(call, 0, suffix)};
  if (!printing.shown_as || type_rank(call->arguments.items[0].type) != rank) return false;
  if (!open_argument(call, 0, !only_shape, &printing.array) || !printing.out) return true;
  const Extents *extents = &printing.array.extents;
  put_text(printing.out, rank == UNRANKED ? "Unranked Memref " : "Memref ");
  put_extents(printing.out, extents);
  if (!only_shape) {
    printing.element = ARENA_NEW(call->arena, uint64_t, printing.array.element_size);
    put_text(printing.out, extents->rank ? " data = \n" : " data = \n[");
    if (!put_elements(&printing, 0, (uint64_t)extents->offset)) call->reason = out_of_bounds;
    if (!extents->rank) put_char(printing.out, ']');
  }
  put_char(printing.out, '\n');
  return true;
}

// Comparing

static uint64_t float_step(Meaning meaning, OpFlags flags, LaneType type, uint64_t a, uint64_t b) {
  uint64_t result = 0;
  LaneOp op = {meaning, flags, {type, type}, {meaning == MEANING_CMPF ? lane_integer(1) : type}};
  lane_eval(&op, (const uint64_t *[]){&a, &b}, (uint64_t *[]){&result});
  return result;
}

// Both are finite, and the relative error is at most 1e-6 in f32, or 1e-12 in f64.
static bool is_near(LaneType type, uint64_t actual, uint64_t expected) {
  if (!float_is_finite(type.format, actual) || !float_is_finite(type.format, expected)) return false;
  uint64_t tolerance = type.width == 32 ? 0x358637BD : 0x3D719799812DEA11;
  uint64_t error = (uint64_t)float_abs(type.format, float_step(MEANING_SUBF, 0, type, actual, expected));
  uint64_t bound = float_step(MEANING_MULF, 0, type, tolerance, (uint64_t)float_abs(type.format, expected));
  return float_step(MEANING_CMPF, flags_with_mode(0, CMPF_OLE), type, error, bound);
}

static bool elements_agree(Type type, const uint64_t *actual, const uint64_t *expected) {
  if (type->kind == TYPE_COMPLEX) {
    OpFlags equal = flags_with_mode(0, CMPF_OEQ);
    return float_step(MEANING_CMPF, equal, type->type->lane, actual[1], expected[1]) &&
           float_step(MEANING_CMPF, equal, type->type->lane, actual[3], expected[3]);
  }
  return type->lane.format && type->lane.width >= 32 ? is_near(type->lane, actual[1], expected[1])
                                                     : actual[1] == expected[1];
}

static bool same_extents(const Extents *a, const Extents *b) {
  size_t size = (size_t)a->rank * sizeof *a->sizes;
  return a->rank == b->rank && a->offset == b->offset && memcmp(a->sizes, b->sizes, size) == 0 &&
         memcmp(a->strides, b->strides, size) == 0;
}

static void put_mismatch(Buffer *out, Type type, const uint64_t *actual, const uint64_t *expected, uint64_t position) {
  put_element(out, type, actual);
  put_text(out, " != ");
  put_element(out, type, expected);
  put_format(out, " offset = %lld\n", (long long)position);
}

static void count_mismatches(Call *call, Type type, const Array *actual, const Array *expected) {
  enum { MOST_SHOWN = 10, MOST_WORDS = 4 };
  uint64_t count = 0, has_poison = 0;
  for (uint64_t i = 0; i < actual->count; i++) {
    uint64_t position = array_position(actual, i), got[MOST_WORDS] = {0}, wanted[MOST_WORDS] = {0};
    if (!array_read(actual, position, got) || !array_read(expected, position, wanted)) {
      call->reason = out_of_bounds;
      return;
    }
    has_poison |= (got[0] | got[2] | wanted[0] | wanted[2]) & TAG_POISON;
    if (!elements_agree(type, got, wanted) && ++count <= MOST_SHOWN && call->streams.errors)
      put_mismatch(call->streams.errors, type, got, wanted, position);
  }
  give_result(call, count, has_poison);
}

// Gives the number of elements that differ, or -1 if the layouts do.
static bool verify_memrefs(Call *call, Slice suffix) {
  if (call->arguments.count != 2 || call->results.count != 1 || !is_i64(call->results.items[0].type)) return false;
  Type type = element_of_argument(call, 0, suffix);
  if (!type || type->kind == TYPE_VECTOR || type != element_of_argument(call, 1, suffix)) return false;
  Array actual, expected;
  if (!open_argument(call, 0, true, &actual) || !open_argument(call, 1, true, &expected)) return true;
  if (same_extents(&actual.extents, &expected.extents)) {
    count_mismatches(call, type, &actual, &expected);
    return true;
  }
  give_result(call, UINT64_MAX, false);
  if (call->streams.errors) {
    put_extents(call->streams.errors, &actual.extents);
    put_extents(call->streams.errors, &expected.extents);
  }
  return true;
}

// Timing

static bool read_clock(const Call *call, bool in_nanoseconds) {
  if (call->arguments.count || call->results.count != 1) return false;
  Type type = call->results.items[0].type;
  if (in_nanoseconds ? !is_i64(type) : !is_float(type, FLOAT_F64)) return false;
  double seconds = seconds_now();
  uint64_t bits = (uint64_t)(seconds * 1e9);
  if (!in_nanoseconds) memcpy(&bits, &seconds, sizeof bits);
  give_result(call, bits, false);
  return true;
}

static bool print_flops(const Call *call) {
  if (call->arguments.count != 1 || call->results.count || !is_float(call->arguments.items[0].type, FLOAT_F64))
    return false;
  const uint64_t *lane = words_at(call, call->arguments.items[0]);
  Buffer *out = call->streams.errors;
  bool is_poison = lane[0] & TAG_POISON;
  if (out && is_poison) put_text(out, "poison GFLOPS\n");
  if (out && !is_poison) put_format(out, "%f GFLOPS\n", float_to_double(&float_formats[FLOAT_F64], lane[1]) / 1e9);
  return true;
}

// Returns false unless the callee has the name and the type of a utility.
static bool call_by_name(Call *call) {
  Slice name = call->callee->name;
  take_prefix(&name, "_mlir_ciface_");
  if (take_prefix(&name, "printMemref")) return print_memref(call, name);
  if (take_prefix(&name, "verifyMemRef")) return verify_memrefs(call, name);
  if (slice_is(name, "rtclock")) return read_clock(call, false);
  if (slice_is(name, "nanoTime")) return read_clock(call, true);
  return slice_is(name, "printFlops") && print_flops(call);
}

static void carry_out(Arena *scratch, void *argument) {
  Call *call = argument;
  call->arena = scratch;
  if (!call->callee->op.op || !call_by_name(call)) machine_refuse_call(call->site, call->callee);
}

const char *call_utility(Machine *machine, Site site, const Function *callee, Streams streams) {
  const CallSite *places = site.instruction->call;
  Call call = {NULL, machine, site, callee, places->arguments, places->results, streams, NULL};
  with_scratch(carry_out, &call);
  return call.reason;
}
