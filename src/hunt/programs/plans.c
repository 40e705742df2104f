// The plans that tensors, memrefs and vectors share. Many can undo the op that made their subject.
#include "hunt/programs/sketch.h"

bool plan_no_result(Sketch *sketch, Step *step) {
  (void)sketch;
  step->result.shape = (Shape){0};
  return true;
}

bool plan_literal(Sketch *sketch, Step *step) {
  step->texts[0] = literal_text(sketch, &step->result.shape);
  return !step->result.shape.dynamic && !step->result.shape.strided;
}

bool plan_sizes(Sketch *sketch, Step *step) {
  step->texts[0] = dynamic_sizes(sketch, &step->result.shape);
  return !step->result.shape.strided;
}

bool plan_twin(Sketch *sketch, Step *step) {
  (void)sketch;
  step->shapes[0] = step->subject->shape;
  step->subject->used = true;
  return true;
}

bool plan_elements(Sketch *sketch, Step *step) {
  enum { MOST_LISTED = 8 };
  const Shape *shape = &step->result.shape;
  if (shape->dynamic || shape_count(shape) > MOST_LISTED) return false;
  Datum *element = NULL;
  step->texts[0] = "";
  for (int64_t i = 0; i < shape_count(shape); i++) {
    if (!element || odds(sketch, 60)) element = draw_like(sketch, &(Shape){.sort = SCALAR});
    step->texts[0] = listed(sketch, step->texts[0], use(element));
  }
  return true;
}

static void give_index(Step *step, int64_t value) {
  step->result.shape = (Shape){.sort = INDEX};
  step->result.low = step->result.high = value;
}

bool plan_dim(Sketch *sketch, Step *step) {
  const Shape *shape = &step->subject->shape;
  if (!shape->rank) return false;
  uint32_t dimension = below(sketch, shape->rank);
  if (shape->dynamic && odds(sketch, 60)) dimension = (uint32_t)__builtin_ctz(shape->dynamic);
  step->texts[0] = index_constant(sketch, dimension)->name;
  give_index(step, shape->sizes[dimension]);
  return true;
}

bool plan_rank(Sketch *sketch, Step *step) {
  give_index(step, step->subject->shape.rank);
  return odds(sketch, 25);
}

bool plan_load(Sketch *sketch, Step *step) {
  step->texts[0] = draw_indices(sketch, &step->subject->shape, NULL);
  step->result.shape = (Shape){.sort = SCALAR};
  return true;
}

bool plan_store(Sketch *sketch, Step *step) {
  step->texts[0] = draw_indices(sketch, &step->subject->shape, NULL);
  return true;
}

bool plan_cast(Sketch *sketch, Step *step) {
  Shape *result = &step->result.shape;
  step->result.how.is_cast = true;
  if (step->subject->how.is_cast && odds(sketch, 40)) {
    *result = step->subject->origin->shape;
  } else if (result->sort == MEMREF && odds(sketch, 35)) {
    *result = with_strides(result);
    if (odds(sketch, 70)) result->offset = UNKNOWN;
    for (uint32_t i = 0; i < result->rank; i++)
      if (odds(sketch, 50)) result->strides[i] = UNKNOWN;
  } else {
    unsigned bits = below(sketch, 1 << result->rank);
    result->dynamic = odds(sketch, 65) ? result->dynamic | bits : bits;
  }
  return true;
}

bool plan_bitcast(Sketch *sketch, Step *step) {
  const char *element = sketch->element;
  sketch->element = !strcmp(element, "i8") ? "f8E5M2" : TEXT("%c%s", *element == 'i' ? 'f' : 'i', element + 1);
  step->texts[0] = shape_text(sketch, &step->subject->shape);
  sketch->element = element;
  return true;
}

// Slices

static bool has_room(const Shape *host, const Shape *part) {
  if (host->rank < part->rank) return false;
  for (uint32_t i = 0; i < part->rank; i++)
    if (host->sizes[host->rank - part->rank + i] < part->sizes[i]) return false;
  return true;
}

bool enclose(Sketch *sketch, Step *step, unsigned sorts) {
  Datum *part = step->part = step->subject, *host = part->origin;
  while (host && !(host->shape.sort & sorts && has_room(&host->shape, &part->shape))) host = host->origin;
  if (!host || odds(sketch, 25)) {
    Shape shape = {.sort = sorts == ARRAY ? odds(sketch, 50) ? TENSOR : MEMREF : (Sort)sorts};
    if (part->shape.rank < 3 && odds(sketch, 35)) add_dimension(&shape, draw_size(sketch), false);
    for (uint32_t i = 0; i < part->shape.rank; i++) {
      int64_t size = part->shape.sizes[i] + (odds(sketch, 55) ? 0 : below(sketch, 3));
      add_dimension(&shape, size, draw_dynamic(sketch, shape.sort));
    }
    if (shape_count(&shape) > MOST_ELEMENTS) return false;
    host = draw_like(sketch, &shape);
  }
  step->subject = step->result.origin = host;
  step->result.shape = host->shape;
  return true;
}

static int64_t window_reach(const Window *window, uint32_t i) { return (window->sizes[i] - 1) * window->steps[i]; }

static bool window_fits(const Window *window, const Shape *shape) {
  if (window->rank != shape->rank) return false;
  for (uint32_t i = 0; i < shape->rank; i++)
    if (window->starts[i]->high + window_reach(window, i) >= shape->sizes[i]) return false;
  return true;
}

static Shape window_shape(const Window *window, const Shape *whole) {
  Shape part = {.sort = whole->sort, .strided = whole->sort == MEMREF}, laid_out = with_strides(whole);
  part.offset = laid_out.offset;
  for (uint32_t i = 0; i < window->rank; i++) {
    int64_t stride = laid_out.strides[i];
    int64_t skipped = known_product(stride, has_bit(window->dynamic_starts, i) ? UNKNOWN : window->starts[i]->low);
    part.offset = skipped == UNKNOWN || part.offset == UNKNOWN ? UNKNOWN : part.offset + skipped;
    if (has_bit(window->dropped, i)) continue;
    part.strides[part.rank] = known_product(stride, has_bit(window->dynamic_steps, i) ? UNKNOWN : window->steps[i]);
    add_dimension(&part, window->sizes[i], has_bit(window->dynamic_sizes, i));
  }
  return part;
}

// Sets the sizes: those of the part if there is one.
static Window size_window(Sketch *sketch, const Shape *whole, const Shape *part) {
  Window window = {.rank = whole->rank};
  bool entire = odds(sketch, 20), reduces = odds(sketch, 35);
  for (uint32_t i = 0, leading = part ? whole->rank - part->rank : 0; i < whole->rank; i++) {
    bool dynamic = false, dropped = i < leading;
    window.sizes[i] = 1;
    if (!part) {
      window.sizes[i] = entire || odds(sketch, 30) ? whole->sizes[i] : 1 + below(sketch, whole->sizes[i]);
      dynamic = entire ? has_bit(whole->dynamic, i) : draw_dynamic(sketch, whole->sort);
      dropped = reduces && !dynamic && window.sizes[i] == 1;
    } else if (!dropped) {
      window.sizes[i] = part->sizes[i - leading];
      dynamic = has_bit(part->dynamic, i - leading);
    }
    window.dynamic_sizes |= (unsigned)dynamic << i;
    window.dropped |= (unsigned)dropped << i;
    if (dynamic) window.size_values[i] = index_equal_to(sketch, window.sizes[i]);
  }
  return window;
}

static void place_window(Sketch *sketch, Window *window, const Shape *whole) {
  for (uint32_t i = 0; i < whole->rank; i++) {
    window->steps[i] = odds(sketch, 15) && 2 * (window->sizes[i] - 1) < whole->sizes[i] ? 2 : 1;
    window->dynamic_steps |= (unsigned)odds(sketch, sketch->dynamic_percent / 4) << i;
    int64_t room = whole->sizes[i] - window_reach(window, i);
    bool dynamic = odds(sketch, 10 + sketch->dynamic_percent);
    window->dynamic_starts |= (unsigned)dynamic << i;
    window->starts[i] = dynamic ? index_below(sketch, room) : ARENA_NEW(sketch->arena, Datum, 1);
    if (!dynamic) window->starts[i]->low = window->starts[i]->high = odds(sketch, 40) ? 0 : below(sketch, room);
  }
}

static const char *window_text(Sketch *sketch, const Window *window) {
  const char *starts = "", *sizes = "", *steps = "";
  for (uint32_t i = 0; i < window->rank; i++) {
    Datum *start = window->starts[i], *size = window->size_values[i];
    starts = listed(sketch, starts, start->name ? use(start) : number_text(sketch, start->low));
    sizes = listed(sketch, sizes, size ? use(size) : number_text(sketch, window->sizes[i]));
    steps = listed(sketch, steps, mixed_text(sketch, window->steps[i], has_bit(window->dynamic_steps, i)));
  }
  return TEXT("[%s] [%s] [%s]", starts, sizes, steps);
}

// Sets $0, and returns the window's shape.
static Shape draw_window(Sketch *sketch, Step *step) {
  const Shape *whole = &step->subject->shape, *part = step->part ? &step->part->shape : NULL;
  Window *window = &sketch->scope.habits.window;
  bool repeats = window_fits(window, whole) && odds(sketch, 65);
  Shape shape = repeats ? window_shape(window, whole) : (Shape){0};
  if (!repeats || (part && !same_shape(&shape, part))) {
    *window = size_window(sketch, whole, part);
    place_window(sketch, window, whole);
  }
  step->texts[0] = window_text(sketch, window);
  return window_shape(window, whole);
}

bool plan_slice(Sketch *sketch, Step *step) {
  if (!step->subject->shape.rank) return false;
  step->result.shape = draw_window(sketch, step);
  return true;
}

bool plan_insert_slice(Sketch *sketch, Step *step) {
  if ((odds(sketch, 55) && !enclose(sketch, step, TENSOR)) || !step->subject->shape.rank) return false;
  step->shapes[0] = draw_window(sketch, step);
  step->operands[0] = step->part;
  return true;
}

// Reshapes

static bool undo_reshape(Sketch *sketch, Step *step, bool expands) {
  const Datum *subject = step->subject;
  if (!subject->how.groups || subject->origin->shape.rank == subject->shape.rank ||
      (subject->origin->shape.rank > subject->shape.rank) != expands || odds(sketch, 45))
    return false;
  step->result.shape = subject->origin->shape;
  step->texts[0] = step->result.how.groups = subject->how.groups;
  return true;
}

static void draw_collapse(Sketch *sketch, Step *step) {
  const Shape *source = &step->subject->shape;
  Shape result = {.sort = source->sort};
  const char *groups = "";
  bool vanishes = shape_count(source) == 1 && !source->dynamic && odds(sketch, 40);
  for (uint32_t i = 0; i < source->rank && !vanishes;) {
    const char *group = "";
    int64_t size = 1;
    bool dynamic = false;
    do {
      group = listed(sketch, group, number_text(sketch, i));
      size *= source->sizes[i];
      dynamic |= has_bit(source->dynamic, i);
    } while (++i < source->rank && odds(sketch, 50));
    add_dimension(&result, size, dynamic);
    groups = listed(sketch, groups, TEXT("[%s]", group));
  }
  step->result.shape = result;
  step->texts[0] = step->result.how.groups = groups;
}

// One that changes nothing is rare.
static bool keeps_reshape(Sketch *sketch, const Step *step, int tries) {
  return step->result.shape.rank != step->subject->shape.rank || (!tries && odds(sketch, 10));
}

bool plan_collapse(Sketch *sketch, Step *step) {
  if (step->subject->shape.strided || !step->subject->shape.rank) return false;
  if (undo_reshape(sketch, step, false)) return true;
  for (int tries = 0; tries < 3; tries++) {
    draw_collapse(sketch, step);
    if (keeps_reshape(sketch, step, tries)) return true;
  }
  return false;
}

static void draw_expansion(Sketch *sketch, Step *step) {
  const Shape *source = &step->subject->shape;
  Shape result = {.sort = source->sort};
  const char *groups = "";
  for (uint32_t i = 0; i < source->rank; i++) {
    int64_t size = source->sizes[i], factor = 1 + below(sketch, size);
    while (size % factor) factor--;
    bool splits = result.rank + source->rank - i < MOST_RANK && odds(sketch, 65);
    unsigned dynamic = !has_bit(source->dynamic, i) ? 0 : splits ? 1 + below(sketch, 3) : 1;
    uint32_t first = result.rank;
    add_dimension(&result, splits ? factor : size, dynamic & 1);
    if (splits) add_dimension(&result, size / factor, dynamic & 2);
    groups = listed(sketch, groups, splits ? TEXT("[%u, %u]", first, first + 1) : TEXT("[%u]", first));
  }
  if (!source->rank) add_dimension(&result, 1, false);
  step->result.shape = result;
  step->texts[0] = step->result.how.groups = groups;
}

bool plan_expand(Sketch *sketch, Step *step) {
  if (step->subject->shape.strided) return false;
  if (!undo_reshape(sketch, step, true)) draw_expansion(sketch, step);
  const Shape *result = &step->result.shape;
  step->texts[1] = "";
  for (uint32_t i = 0; i < result->rank; i++)
    step->texts[1] = listed(sketch, step->texts[1], mixed_text(sketch, result->sizes[i], has_bit(result->dynamic, i)));
  return keeps_reshape(sketch, step, 0);
}

bool plan_sizes_of_reshape(Sketch *sketch, Step *step) {
  Shape *result = &step->result.shape;
  if (odds(sketch, 60) && !(odds(sketch, 50) ? plan_collapse : plan_expand)(sketch, step)) return false;
  step->result.how = (Derivation){0};
  Shape all = *result;
  all.dynamic = (1U << all.rank) - 1;
  step->texts[0] = dynamic_sizes(sketch, &all);
  step->texts[1] = number_text(sketch, all.rank);
  return all.rank > 0 && !result->strided;
}

bool plan_transpose(Sketch *sketch, Step *step) {
  const Datum *subject = step->subject;
  Shape source = subject->shape.sort == MEMREF ? with_strides(&subject->shape) : subject->shape;
  int64_t *order = step->result.how.order;
  step->result.how.is_permuted = true;
  draw_order(sketch, source.rank, order);
  if (subject->how.is_permuted && odds(sketch, 50))
    for (uint32_t i = 0; i < source.rank; i++) order[subject->how.order[i]] = i;
  step->result.shape = (Shape){.sort = source.sort, .strided = source.strided, .offset = source.offset};
  for (uint32_t i = 0; i < source.rank; i++) copy_dimension(&step->result.shape, &source, (uint32_t)order[i]);
  step->texts[0] = numbers_text(sketch, order, source.rank);
  return source.rank > 0;
}
