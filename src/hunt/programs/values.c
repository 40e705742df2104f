// Finds or makes the operands of a program's ops. What is recent is preferred, since rewrites match chains.
#include "hunt/programs/sketch.h"

void write_line(Sketch *sketch, const char *line) { sketch->scope.text = TEXT("%s%s\n", sketch->scope.text, line); }

const char *new_name(Sketch *sketch) { return TEXT("%%v%u", sketch->names++); }

Datum *define(Sketch *sketch, Datum datum) {
  if (!datum.name) datum.name = new_name(sketch);
  datum.depth = datum.is_argument ? 0 : sketch->scope.depth;
  if (!datum.depth) datum.role = AFFINE_SYMBOL;
  Datum *copy = arena_copy(sketch->arena, &datum, sizeof datum);
  VEC_PUSH(sketch->arena, sketch->scope.visible, copy);
  return copy;
}

const char *use(Datum *datum) {
  datum->used = true;
  return datum->name;
}

Datum *new_argument(Sketch *sketch, const Shape *shape) {
  Datum *argument = define(sketch, (Datum){.shape = *shape, .is_argument = true, .high = INT32_MAX});
  VEC_PUSH(sketch->arena, sketch->scope.arguments, argument);
  return argument;
}

Datum *recent(Sketch *sketch, unsigned sorts) {
  Datum *found = NULL;
  for (uint32_t i = sketch->scope.visible.count; i--;) {
    if (!(sketch->scope.visible.items[i]->shape.sort & sorts)) continue;
    found = sketch->scope.visible.items[i];
    if (odds(sketch, 70)) break;
  }
  return found;
}

Datum *latest_like(Sketch *sketch, const Shape *shape) {
  for (uint32_t i = sketch->scope.visible.count; i--;)
    if (same_shape(&sketch->scope.visible.items[i]->shape, shape)) return sketch->scope.visible.items[i];
  return NULL;
}

Datum *fresh_like(Sketch *sketch, const Shape *shape) {
  if (shape->sort == INDEX) return index_below(sketch, 2L * MOST_SIZE);
  Datum *made = odds(sketch, shape->sort == MASK ? 90 : 50) ? draw_source(sketch, shape) : NULL;
  return made ? made : new_argument(sketch, shape);
}

Datum *draw_like(Sketch *sketch, const Shape *shape) {
  for (uint32_t i = sketch->scope.visible.count; i--;) {
    Datum *datum = sketch->scope.visible.items[i];
    if (same_shape(&datum->shape, shape) && odds(sketch, datum->used ? 55 : 90)) return datum;
  }
  return fresh_like(sketch, shape);
}

// Indices

static Datum *write_index(Sketch *sketch, const char *op, int64_t low, int64_t high) {
  Datum *index = define(sketch, (Datum){.shape.sort = INDEX, .used = true, .low = low, .high = high});
  write_line(sketch, TEXT("%s = %s : index", index->name, op));
  return index;
}

Datum *index_constant(Sketch *sketch, int64_t value) {
  Datum *index = write_index(sketch, TEXT("arith.constant %lld", (long long)value), value, value);
  index->role = AFFINE_SYMBOL;
  return index;
}

static const char *any_index(Sketch *sketch) {
  for (uint32_t i = 0; i < sketch->scope.arguments.count; i++)
    if (sketch->scope.arguments.items[i]->shape.sort == INDEX) return sketch->scope.arguments.items[i]->name;
  return use(new_argument(sketch, &(Shape){.sort = INDEX}));
}

static Datum *recent_index(Sketch *sketch, int64_t low, int64_t high) {
  for (uint32_t i = sketch->scope.visible.count; i--;) {
    Datum *datum = sketch->scope.visible.items[i];
    if (datum->shape.sort != INDEX || datum->low < low || datum->high > high) continue;
    if (odds(sketch, !datum->used ? 90 : datum->low < datum->high || low == high ? 55 : 15)) return datum;
  }
  return NULL;
}

Datum *index_equal_to(Sketch *sketch, int64_t value) {
  Datum *index = recent_index(sketch, value, value);
  if (index) return index;
  index = index_constant(sketch, value);
  if (odds(sketch, sketch->constant_percent)) return index;
  Datum *at_least = write_index(sketch, TEXT("arith.maxui %s, %s", any_index(sketch), index->name), value, INT32_MAX);
  return write_index(sketch, TEXT("arith.minui %s, %s", at_least->name, index->name), value, value);
}

Datum *index_below(Sketch *sketch, int64_t bound) {
  Datum *index = recent_index(sketch, 0, bound - 1);
  if (index) return index;
  if (bound == 1 || odds(sketch, sketch->constant_percent))
    return index_constant(sketch, odds(sketch, 35) ? 0 : below(sketch, bound));
  const char *any = any_index(sketch);
  return write_index(sketch, TEXT("arith.remui %s, %s", any, index_constant(sketch, bound)->name), 0, bound - 1);
}

const char *mixed_text(Sketch *sketch, int64_t value, bool dynamic) {
  return dynamic ? use(index_equal_to(sketch, value)) : number_text(sketch, value);
}

const char *dynamic_sizes(Sketch *sketch, const Shape *shape) {
  const char *list = "";
  for (uint32_t i = 0; i < shape->rank; i++)
    if (has_bit(shape->dynamic, i)) list = listed(sketch, list, mixed_text(sketch, shape->sizes[i], true));
  return list;
}

const char *draw_indices(Sketch *sketch, const Shape *shape, const Shape *extent) {
  const char *list = "";
  bool repeats = odds(sketch, 70);
  for (uint32_t i = 0, leading = shape->rank - (extent ? extent->rank : 0); i < shape->rank; i++) {
    int64_t room = shape->sizes[i] - (extent && i >= leading ? extent->sizes[i - leading] - 1 : 0);
    Datum **index = &sketch->scope.habits.indices[i];
    if (room < 1) room = 1;
    if (!repeats || !*index || (*index)->high >= room) *index = index_below(sketch, room);
    list = listed(sketch, list, use(*index));
  }
  return list;
}

// Constants

static const char *element_literal(Sketch *sketch, const Shape *shape) {
  if (shape->sort & (BOOLEAN | MASK)) return ONE_OF("true", "false");
  const char *number = ONE_OF("0", "0", "1", "1", "-1", "2", "3", "7");
  return *sketch->element == 'i' ? number : TEXT("%s.0", number);
}

static const char *nested_literal(Sketch *sketch, const Shape *shape, uint32_t dimension) {
  if (dimension == shape->rank) return element_literal(sketch, shape);
  const char *list = "";
  for (int64_t i = 0; i < shape->sizes[dimension]; i++)
    list = listed(sketch, list, nested_literal(sketch, shape, dimension + 1));
  return TEXT("[%s]", list);
}

const char *literal_text(Sketch *sketch, const Shape *shape) {
  if (!(shape->sort & (LANES | ARRAY))) return element_literal(sketch, shape);
  return TEXT("dense<%s>", nested_literal(sketch, shape, odds(sketch, 55) ? shape->rank : 0));
}

const char *new_global(Sketch *sketch, const Shape *shape, bool is_constant) {
  const char *name = TEXT("@f%llu_%u", (unsigned long long)sketch->number, sketch->names++);
  sketch->symbols = TEXT("%smemref.global \"private\" %s%s : %s = %s\n", sketch->symbols,
                         is_constant ? "constant " : "", name, shape_text(sketch, shape), literal_text(sketch, shape));
  return name;
}
