// Templates for vectors and their masks.
#include "hunt/programs/sketch.h"

static Sort element_sort(const Shape *shape) { return shape->sort == MASK ? BOOLEAN : SCALAR; }

// Masks

static void draw_mask_sizes(Sketch *sketch, const Shape *shape, int64_t *sizes) {
  bool full = odds(sketch, 35), empty = !full && odds(sketch, 20);
  for (uint32_t i = 0; i < shape->rank; i++)
    sizes[i] = full ? shape->sizes[i] : empty ? 0 : 1 + below(sketch, shape->sizes[i]);
}

static bool plan_constant_mask(Sketch *sketch, Step *step) {
  int64_t sizes[MOST_RANK] = {0};
  draw_mask_sizes(sketch, &step->result.shape, sizes);
  step->texts[0] = numbers_text(sketch, sizes, step->result.shape.rank);
  return step->result.shape.rank > 0;
}

static bool plan_create_mask(Sketch *sketch, Step *step) {
  int64_t sizes[MOST_RANK] = {0};
  draw_mask_sizes(sketch, &step->result.shape, sizes);
  step->texts[0] = "";
  for (uint32_t i = 0; i < step->result.shape.rank; i++) {
    Datum *size = odds(sketch, 75) ? index_equal_to(sketch, sizes[i]) : index_below(sketch, MOST_SIZE + 2);
    step->texts[0] = listed(sketch, step->texts[0], use(size));
  }
  return step->result.shape.rank > 0;
}

// The lanes' numbers, of type $1, are compared with $0 by $2.
static bool plan_step(Sketch *sketch, Step *step) {
  step->texts[0] = number_text(sketch, below(sketch, MOST_SIZE + 2));
  step->texts[1] = TEXT("vector<%dxindex>", (int)step->result.shape.sizes[0]);
  step->texts[2] = ONE_OF("ult", "ule", "ugt", "uge", "eq", "ne");
  return step->result.shape.rank == 1;
}

// $b masks the subject.
static bool plan_masked(Sketch *sketch, Step *step) {
  step->shapes[1] = shape_as(&step->subject->shape, MASK);
  return step->subject->shape.rank && plan_twin(sketch, step);
}

// Lanes

// Sets $0 to a position of `count` indices, and returns the shape of what is there.
static Shape draw_position(Sketch *sketch, Step *step, uint32_t count) {
  const Shape *whole = &step->subject->shape;
  int64_t *position = sketch->scope.habits.position;
  bool repeats = odds(sketch, 55);
  step->texts[0] = "";
  for (uint32_t i = 0; i < count; i++) {
    if (!repeats || position[i] >= whole->sizes[i]) position[i] = below(sketch, whole->sizes[i]);
    const char *index = mixed_text(sketch, position[i], odds(sketch, 12));
    step->texts[0] = listed(sketch, step->texts[0], index);
  }
  Shape part = {.sort = count == whole->rank ? element_sort(whole) : whole->sort};
  for (uint32_t i = count; i < whole->rank; i++) copy_dimension(&part, whole, i);
  return part;
}

static uint32_t draw_depth(Sketch *sketch, uint32_t rank) {
  return rank && odds(sketch, 92) ? 1 + below(sketch, rank) : 0;
}

static bool plan_extract(Sketch *sketch, Step *step) {
  step->result.shape = draw_position(sketch, step, draw_depth(sketch, step->subject->shape.rank));
  return true;
}

static bool plan_insert(Sketch *sketch, Step *step) {
  step->shapes[0] = draw_position(sketch, step, draw_depth(sketch, step->subject->shape.rank));
  return true;
}

static bool plan_broadcast(Sketch *sketch, Step *step) {
  const Shape *source = &step->subject->shape;
  Shape result = {.sort = source->sort & (MASK | BOOLEAN) ? MASK : VECTOR};
  for (uint32_t added = below(sketch, 3); added && result.rank + source->rank < 3; added--)
    add_dimension(&result, draw_size(sketch), false);
  for (uint32_t i = 0; i < source->rank; i++)
    add_dimension(&result, source->sizes[i] == 1 ? draw_size(sketch) : source->sizes[i], false);
  step->result.shape = result;
  return true;
}

static bool plan_shape_cast(Sketch *sketch, Step *step) {
  return (odds(sketch, 50) ? plan_collapse : plan_expand)(sketch, step);
}

// Sets $0 to offsets at which the sizes fit, and $2 to `count` strides.
static void place_slice(Sketch *sketch, Step *step, const int64_t *sizes, uint32_t rank, uint32_t count) {
  int64_t *offsets = sketch->scope.habits.position;
  bool repeats = odds(sketch, 55);
  for (uint32_t i = 0; i < rank; i++) {
    int64_t room = step->subject->shape.sizes[i] - sizes[i] + 1;
    if (!repeats || offsets[i] >= room) offsets[i] = below(sketch, room);
  }
  step->texts[0] = numbers_text(sketch, offsets, rank);
  step->texts[2] = numbers_text(sketch, (int64_t[MOST_RANK]){1, 1, 1, 1}, count);
}

// $1 has the sizes.
static bool plan_extract_slice(Sketch *sketch, Step *step) {
  Shape *result = &step->result.shape;
  if (!result->rank) return false;
  uint32_t count = 1 + below(sketch, result->rank);
  for (uint32_t i = 0; i < count; i++) result->sizes[i] = 1 + below(sketch, result->sizes[i]);
  step->texts[1] = numbers_text(sketch, result->sizes, count);
  place_slice(sketch, step, result->sizes, count, count);
  return true;
}

static bool plan_insert_strided(Sketch *sketch, Step *step) {
  if (!step->subject->shape.rank || !enclose(sketch, step, step->subject->shape.sort)) return false;
  const Shape *part = &step->part->shape, *whole = &step->subject->shape;
  int64_t sizes[MOST_RANK] = {1, 1, 1, 1};
  memcpy(sizes + whole->rank - part->rank, part->sizes, part->rank * sizeof *sizes);
  place_slice(sketch, step, sizes, whole->rank, part->rank);
  step->operands[0] = step->part;
  return true;
}

// $0 picks from both operands: a run, an interleaving or anything.
static bool plan_shuffle(Sketch *sketch, Step *step) {
  Shape *result = &step->result.shape;
  if (!result->rank) return false;
  int64_t size = result->sizes[0], first = size * below(sketch, 2);
  uint32_t style = below(sketch, 3);
  result->sizes[0] = style == 0 ? size : style == 1 ? 2 * size : draw_size(sketch);
  step->texts[0] = "";
  for (int64_t i = 0; i < result->sizes[0]; i++) {
    int64_t lane = style == 0 ? first + i : style == 1 ? i / 2 + i % 2 * size : below(sketch, 2 * size);
    step->texts[0] = listed(sketch, step->texts[0], number_text(sketch, lane));
  }
  return plan_twin(sketch, step);
}

static bool plan_interleave(Sketch *sketch, Step *step) {
  Shape *result = &step->result.shape;
  if (!result->rank) return false;
  result->sizes[result->rank - 1] *= 2;
  return plan_twin(sketch, step);
}

// Takes the subject apart and puts it together again. $0 counts the elements, and $1 lists those that are taken.
static bool plan_rebuild(Sketch *sketch, Step *step) {
  int64_t count = shape_count(&step->subject->shape);
  bool in_order = odds(sketch, 70);
  step->texts[0] = number_text(sketch, count);
  step->texts[1] = "";
  step->texts[2] = new_name(sketch);
  for (int64_t i = 0; i < count; i++)
    step->texts[1] =
        listed(sketch, step->texts[1], TEXT("%s#%u", step->texts[2], in_order ? (uint32_t)i : below(sketch, count)));
  return count <= 2L * MOST_SIZE;
}

// $0 extracts each element in turn, and $1 lists them.
static bool plan_regather(Sketch *sketch, Step *step) {
  const Shape *source = &step->subject->shape;
  if (shape_count(source) > 2L * MOST_SIZE) return false;
  step->result.shape = (Shape){.sort = VECTOR, .rank = 1, .sizes = {shape_count(source)}};
  step->texts[0] = step->texts[1] = "";
  for (int64_t i = 0; i < shape_count(source); i++) {
    int64_t position[MOST_RANK] = {0}, rest = i;
    for (uint32_t j = source->rank; j--; rest /= source->sizes[j]) position[j] = rest % source->sizes[j];
    const char *name = new_name(sketch);
    step->texts[0] = TEXT("%s%s = vector.extract %s[%s] : %s from %s\n", step->texts[0], name, use(step->subject),
                          numbers_text(sketch, position, source->rank), sketch->element, shape_text(sketch, source));
    step->texts[1] = listed(sketch, step->texts[1], name);
  }
  return true;
}

// $0 is a run of insertions into a row, as long as unrolling leaves them, and extractions from along it. $1 is the
// last.
static bool plan_long_run(Sketch *sketch, Step *step) {
  enum { LINKS = 300 };
  const Shape *row = &step->subject->shape;
  if (row->rank != 1 || row->sizes[0] < 2 || !odds(sketch, 15)) return false;
  Shape piece = {.sort = odds(sketch, 50) ? SCALAR : VECTOR, .sizes = {1}};
  piece.rank = piece.sort == VECTOR;
  const char *whole = shape_text(sketch, row), *part = shape_text(sketch, &piece);
  const char *latest = use(step->subject), *item = use(draw_like(sketch, &piece));
  step->texts[0] = "";
  for (int i = 0; i < LINKS; i++) {
    uint32_t to = below(sketch, row->sizes[0] - 1), from = below(sketch, row->sizes[0]);
    const char *link = new_name(sketch), *taken = new_name(sketch);
    const char *insertion = piece.rank
                                ? TEXT("insert_strided_slice %s, %s {offsets = [%u], strides = [1]}", item, latest, to)
                                : TEXT("insert %s, %s[%u]", item, latest, to);
    const char *extraction =
        piece.rank ? TEXT("extract_strided_slice %s {offsets = [%u], sizes = [1], strides = [1]} : %s to %s", link,
                          from, whole, part)
                   : TEXT("extract %s[%u] : %s from %s", link, from, part, whole);
    step->texts[0] = TEXT("%s%s = vector.%s : %s into %s\n%s = vector.%s\n", step->texts[0], link, insertion, part,
                          whole, taken, extraction);
    latest = link, item = taken;
  }
  step->texts[1] = latest;
  return true;
}

// $A has all the subject's lanes in its one row.
static bool plan_leading_one(Sketch *sketch, Step *step) {
  const Shape *source = &step->subject->shape;
  step->shapes[0] = (Shape){.sort = VECTOR, .rank = 2, .sizes = {1, shape_count(source)}};
  step->result.shape = (Shape){.sort = VECTOR, .rank = 1, .sizes = {shape_count(source)}};
  (void)sketch;
  return source->rank > 1;
}

// $0 is one element, which goes into the subject's first row or lane as $A.
static bool plan_splat_pair(Sketch *sketch, Step *step) {
  const Shape *whole = &step->subject->shape;
  step->shapes[0] = (Shape){.sort = VECTOR};
  for (uint32_t i = 1; i < whole->rank; i++) copy_dimension(&step->shapes[0], whole, i);
  step->texts[0] = use(draw_like(sketch, &(Shape){.sort = SCALAR}));
  return whole->rank > 1;
}

// $0 is a constant of type $1: a splat of the subject's bits in lanes of half the width.
static bool plan_narrow_splat(Sketch *sketch, Step *step) {
  static const char *const halves[][2] = {{"i16", "i8"}, {"i32", "i16"}, {"i64", "i32"}, {"f32", "f16"}};
  const char *element = sketch->element;
  Shape narrow = step->result.shape;
  for (size_t i = 0; i < COUNT_OF(halves) && narrow.rank; i++) {
    if (strcmp(element, halves[i][0]) != 0) continue;
    narrow.sizes[narrow.rank - 1] *= 2;
    sketch->element = halves[i][1];
    step->texts[0] = literal_text(sketch, &(Shape){.sort = SCALAR});
    step->texts[1] = shape_text(sketch, &narrow);
    sketch->element = element;
    return true;
  }
  return false;
}

// Reductions

static const char *combining_kind(Sketch *sketch) {
  return *sketch->element == 'i' ? ONE_OF("add", "mul", "maxsi", "xor") : ONE_OF("add", "mul", "maximumf");
}

static bool plan_reduction(Sketch *sketch, Step *step) {
  step->texts[0] = combining_kind(sketch);
  step->result.shape = (Shape){.sort = SCALAR};
  step->shapes[1] = shape_as(&step->subject->shape, MASK);
  return step->subject->shape.rank == 1;
}

// $1 has the dimensions that go, and $a is the accumulator.
static bool plan_multi_reduction(Sketch *sketch, Step *step) {
  const Shape *source = &step->subject->shape;
  Shape result = {.sort = VECTOR};
  plan_reduction(sketch, step);
  step->texts[1] = "";
  for (uint32_t i = 0; i < source->rank; i++) {
    if (odds(sketch, source->sizes[i] == 1 ? 75 : 35))
      step->texts[1] = listed(sketch, step->texts[1], number_text(sketch, i));
    else
      copy_dimension(&result, source, i);
  }
  if (!result.rank) result.sort = SCALAR;
  step->shapes[0] = step->result.shape = result;
  return source->rank > 0;
}

// A matrix times the vector $a, added to $b. $0 is a zero.
static bool plan_contract(Sketch *sketch, Step *step) {
  step->texts[0] = *sketch->element == 'i' ? "0" : "0.0";
  const Shape *matrix = &step->subject->shape;
  step->shapes[0] = (Shape){.sort = VECTOR, .rank = 1, .sizes = {matrix->sizes[1]}};
  step->shapes[1] = step->result.shape = (Shape){.sort = VECTOR, .rank = 1, .sizes = {matrix->sizes[0]}};
  return matrix->rank == 2;
}

#define MATVEC                                                                                                         \
  "vector.contract {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, "                        \
  "affine_map<(i, k) -> (i)>], iterator_types = [\"parallel\", \"reduction\"]}"

const Template vector_templates[] = {
    {SOURCE | MASK, plan_constant_mask, "$=vector.constant_mask [$0] : $R"},
    {SOURCE | MASK, plan_create_mask, "$=vector.create_mask $0 : $R"},
    {SOURCE | MASK, plan_create_mask, "$=vector.create_mask $0 : $R"},
    {SOURCE | MASK, plan_step,
     "%step$n = vector.step : $1\n%limit$n = arith.constant dense<$0> : $1\n$=arith.cmpi $2, %step$n, %limit$n : $1"},
    {SOURCE | LANES, NULL, "$=vector.broadcast $e : $E to $R"},
    {SOURCE | VECTOR, plan_elements, "$=vector.from_elements $0 : $R"},
    {SOURCE | VECTOR, plan_narrow_splat,
     "%narrow$n = arith.constant dense<$0> : $1\n$=vector.bitcast %narrow$n : $1 to $R"},
    {SOURCE | VECTOR, NULL, "$=ub.poison : $R"},
    {LANES, plan_insert_strided, "$=vector.insert_strided_slice $a, $s {offsets = [$0], strides = [$2]} : $A into $S"},
    {LANES, plan_extract_slice,
     "$=vector.extract_strided_slice $s {offsets = [$0], sizes = [$1], strides = [$2]} : $S to $R"},
    {LANES, plan_insert, "$=vector.insert $a, $s[$0] : $A into $S"},
    {LANES, plan_extract, "$=vector.extract $s[$0] : $R from $S"},
    {LANES | SCALAR, plan_broadcast, "$=vector.broadcast $s : $S to $R"},
    {LANES, plan_transpose, "$=vector.transpose $s, [$0] : $S to $R"},
    {LANES, plan_shape_cast, "$=vector.shape_cast $s : $S to $R"},
    {LANES | SCALAR, plan_broadcast, "$=vector.broadcast $s : $S to $R"},
    {LANES, plan_transpose, "$=vector.transpose $s, [$0] : $S to $R"},
    {LANES, plan_shape_cast, "$=vector.shape_cast $s : $S to $R"},
    {LANES, plan_extract, "$=vector.extract $s[$0] : $R from $S"},
    {LANES, plan_insert, "$=vector.insert $a, $s[$0] : $A into $S"},
    {VECTOR, plan_long_run, "$0$=$+ $1, $s : $S"},
    {VECTOR, plan_leading_one, "%row$n = vector.shape_cast $s : $S to $A\n$=vector.extract %row$n[0] : $R from $A"},
    {VECTOR, plan_splat_pair,
     "%part$n = vector.broadcast $0 : $E to $A\n%whole$n = vector.broadcast $0 : $E to $S\n"
     "$=vector.insert %part$n, %whole$n[0] : $A into $S"},
    {VECTOR, plan_shuffle, "$=vector.shuffle $s, $a [$0] : $S, $S"},
    {VECTOR, plan_rebuild, "$2:$0 = vector.to_elements $s : $S\n$=vector.from_elements $1 : $S"},
    {VECTOR, plan_interleave, "$=vector.interleave $s, $a : $S -> $R"},
    {VECTOR, plan_bitcast, "%bits$n = vector.bitcast $s : $S to $0\n$=vector.bitcast %bits$n : $0 to $S"},
    {VECTOR, plan_regather, "$0$=vector.from_elements $1 : $R"},
    {VECTOR, plan_masked, "$=arith.select $b, $s, $a : $B, $S"},
    {VECTOR, plan_masked, "$=vector.mask $b, $a { vector.yield $s : $S } : $B -> $S"},
    {VECTOR, plan_reduction, "$=vector.reduction <$0>, $s : $S into $E"},
    {VECTOR, plan_reduction, "$=vector.mask $b { vector.reduction <$0>, $s, $e : $S into $E } : $B -> $E"},
    {VECTOR, plan_multi_reduction, "$=vector.multi_reduction <$0>, $s, $a [$1] : $S to $R"},
    {VECTOR, plan_multi_reduction,
     "$=vector.mask $b { vector.multi_reduction <$0>, $s, $a [$1] : $S to $R } : $B -> $R"},
    {VECTOR, plan_contract, "$=" MATVEC " $s, $a, $b : $S, $A into $R"},
    {VECTOR, plan_contract,
     "%zero$n = arith.constant dense<$0> : $R\n%product$n = " MATVEC " $s, $a, %zero$n : $S, $A into $R\n"
     "$=$+ %product$n, $b : $R"},
    {0},
};
