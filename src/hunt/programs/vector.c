// Templates for vectors, their masks, and their moves to and from tensors and memrefs.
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

// Memory

// Lanes for the last dimensions of the subject, which with `overhang` may reach past their ends.
static Shape draw_extent(Sketch *sketch, const Step *step, uint32_t most_rank, bool overhang) {
  const Shape *memory = &step->subject->shape;
  const Datum *last = step->part ? step->part : recent(sketch, VECTOR);
  if (step->part || (last && overhang && last->shape.rank <= most_rank && odds(sketch, 65))) return last->shape;
  Shape extent = {.sort = VECTOR};
  bool entire = odds(sketch, 45);
  uint32_t rank = entire || !most_rank ? most_rank : 1 + below(sketch, most_rank);
  for (uint32_t i = memory->rank - rank; i < memory->rank; i++)
    add_dimension(&extent, entire ? memory->sizes[i] : 1 + below(sketch, memory->sizes[i] + overhang), false);
  return extent;
}

// $a is the vector, $b its mask, $0 the indices and $1 the attributes.
static bool plan_transfer(Sketch *sketch, Step *step, bool broadcasts) {
  const Shape *memory = &step->subject->shape;
  Shape extent = draw_extent(sketch, step, memory->rank, true), *lanes = &step->shapes[0];
  int64_t order[MOST_RANK] = {0, 1, 2, 3};
  if (!step->part && odds(sketch, 20)) draw_order(sketch, extent.rank, order);
  step->texts[0] = draw_indices(sketch, memory, odds(sketch, 85) ? &extent : NULL);
  const char *in_bounds = "", *results = "";
  *lanes = (Shape){.sort = VECTOR};
  bool promises = odds(sketch, 65);
  for (uint32_t i = 0; i < extent.rank; i++) {
    uint32_t dimension = memory->rank - extent.rank + (uint32_t)order[i];
    copy_dimension(lanes, &extent, (uint32_t)order[i]);
    bool repeated = broadcasts && odds(sketch, 10);
    bool fits = sketch->scope.habits.indices[dimension]->high + lanes->sizes[i] <= memory->sizes[dimension];
    in_bounds = listed(sketch, in_bounds, repeated || (fits && promises) ? "true" : "false");
    results = listed(sketch, results, repeated ? "0" : TEXT("d%u", dimension));
  }
  step->texts[1] = TEXT("{in_bounds = [%s], permutation_map = %s}", in_bounds, map_text(sketch, memory->rank, results));
  step->shapes[1] = shape_as(&extent, MASK);
  step->operands[0] = step->part;
  return extent.rank > 0;
}

static bool plan_read(Sketch *sketch, Step *step) {
  bool planned = plan_transfer(sketch, step, true);
  step->result.shape = step->shapes[0];
  return planned;
}

static bool plan_masked_read(Sketch *sketch, Step *step) {
  bool planned = plan_transfer(sketch, step, false);
  step->result.shape = step->shapes[0];
  return planned;
}

static bool plan_write(Sketch *sketch, Step *step) {
  if (step->subject->shape.sort == VECTOR && !enclose(sketch, step, ARRAY)) return false;
  if (step->subject->shape.sort == MEMREF) plan_no_result(sketch, step);
  return plan_transfer(sketch, step, false);
}

// $a is a row of lanes, $b its mask, $0 the indices, and $1 and $2 the value and type of offsets from those.
static bool plan_row(Sketch *sketch, Step *step) {
  const Shape *memory = &step->subject->shape;
  if (!memory->rank || (memory->strided && memory->strides[memory->rank - 1] != 1)) return false;
  Shape row = step->shapes[0] = step->result.shape = draw_extent(sketch, step, 1, false);
  step->shapes[1] = shape_as(&row, MASK);
  step->texts[0] = draw_indices(sketch, memory, &row);
  bool in_order = odds(sketch, 60);
  step->texts[1] = "";
  for (int64_t i = 0; i < row.sizes[0]; i++)
    step->texts[1] = listed(sketch, step->texts[1], number_text(sketch, in_order ? i : row.sizes[0] - 1 - i));
  step->texts[2] = TEXT("vector<%dxindex>", (int)row.sizes[0]);
  return true;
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
    {ARRAY, plan_masked_read, "$=vector.mask $b { vector.transfer_read $s[$0], $e $1 : $S, $R } : $B -> $R"},
    {ARRAY | VECTOR, plan_write, "$=vector.mask $b { vector.transfer_write $a, $s[$0] $1 : $A, $S } : $B$>"},
    {ARRAY, plan_read, "$=vector.transfer_read $s[$0], $e $1 : $S, $R"},
    {ARRAY | VECTOR, plan_write, "$=vector.transfer_write $a, $s[$0] $1 : $A, $S"},
    {ARRAY, plan_read, "$=vector.transfer_read $s[$0], $e $1 : $S, $R"},
    {ARRAY | VECTOR, plan_write, "$=vector.transfer_write $a, $s[$0] $1 : $A, $S"},
    {ARRAY, plan_masked_read, "$=vector.transfer_read $s[$0], $e, $b $1 : $S, $R"},
    {ARRAY | VECTOR, plan_write, "$=vector.transfer_write $a, $s[$0], $b $1 : $A, $S"},
    {MEMREF, plan_row, "$=vector.load $s[$0] : $S, $R"},
    {MEMREF, plan_row, "vector.store $a, $s[$0] : $S, $A"},
    {MEMREF, plan_row, "$=vector.maskedload $s[$0], $b, $a : $S, $B, $A into $A"},
    {MEMREF, plan_row, "vector.maskedstore $s[$0], $b, $a : $S, $B, $A"},
    {MEMREF, plan_row, "$=vector.expandload $s[$0], $b, $a : $S, $B, $A into $A"},
    {MEMREF, plan_row, "vector.compressstore $s[$0], $b, $a : $S, $B, $A"},
    {MEMREF, plan_row,
     "%at$n = arith.constant dense<[$1]> : $2\n$=vector.gather $s[$0][%at$n], $b, $a : $S, $2, $B, $A into $A"},
    {MEMREF, plan_row,
     "%at$n = arith.constant dense<[$1]> : $2\nvector.scatter $s[$0][%at$n], $b, $a : $S, $2, $B, $A"},
    {0},
};
