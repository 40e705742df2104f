// Templates for tensors.
#include "hunt/programs/sketch.h"

static const char *index_arguments(Sketch *sketch, uint32_t rank) {
  const char *list = "";
  for (uint32_t i = 0; i < rank; i++) list = listed(sketch, list, TEXT("%%i%u: index", i));
  return list;
}

// $1 has the region's arguments, and $2 makes an element of the first.
static bool plan_generate(Sketch *sketch, Step *step) {
  step->texts[1] = index_arguments(sketch, step->result.shape.rank);
  step->texts[2] = *sketch->element == 'i' ? "%x = arith.index_cast %i0 : index"
                                           : "%n = arith.index_cast %i0 : index to i32\n%x = arith.sitofp %n : i32";
  return step->result.shape.rank && plan_sizes(sketch, step);
}

static bool plan_splat(Sketch *sketch, Step *step) {
  plan_sizes(sketch, step);
  if (step->result.shape.dynamic) step->texts[0] = TEXT("[%s]", step->texts[0]);
  return true;
}

// $0 and $1 are the amounts, and $2 has the region's arguments.
static bool plan_pad(Sketch *sketch, Step *step) {
  Shape *result = &step->result.shape;
  uint32_t percent = 30 * below(sketch, 3);
  for (int side = 0; side < 2; side++) {
    step->texts[side] = "";
    for (uint32_t i = 0; i < result->rank; i++) {
      int64_t amount = odds(sketch, percent) ? 1 + below(sketch, 2) : 0;
      bool dynamic = odds(sketch, sketch->dynamic_percent / 2);
      step->texts[side] = listed(sketch, step->texts[side], mixed_text(sketch, amount, dynamic));
      result->sizes[i] += amount;
      result->dynamic |= (unsigned)dynamic << i;
    }
  }
  step->texts[2] = index_arguments(sketch, result->rank);
  step->texts[3] = odds(sketch, 10) ? "nofold" : "";
  return result->rank > 0;
}

// The same, but the pad gives $A, which hides sizes that a cast then claims.
static bool plan_claimed_pad(Sketch *sketch, Step *step) {
  bool planned = plan_pad(sketch, step);
  step->shapes[0] = step->result.shape;
  step->result.shape.dynamic = 0;
  return planned && step->shapes[0].dynamic;
}

// A matrix is cut and padded in one dimension and then in the other, as tiling does. $0 and $1 are the slices, $2 and
// $3 the amounts of padding, and $4 is what pads. $A to $C are the types on the way.
static bool plan_padded_tile(Sketch *sketch, Step *step) {
  Shape shape = step->subject->shape;
  if (shape.rank != 2 || shape.dynamic) return false;
  for (uint32_t i = 0; i < 2; i++) {
    int64_t sizes[2] = {shape.sizes[0], shape.sizes[1]}, starts[2] = {0}, added[2] = {0};
    starts[i] = below(sketch, shape.sizes[i]);
    sizes[i] = shape.sizes[i] = 1 + below(sketch, shape.sizes[i] - starts[i]);
    step->texts[i] = TEXT("[%s] [%s] [1, 1]", numbers_text(sketch, starts, 2), numbers_text(sketch, sizes, 2));
    step->shapes[i ? 2 : 0] = shape;
    shape.sizes[i] += added[i] = 1 + below(sketch, 2);
    step->texts[2 + i] = numbers_text(sketch, added, 2);
    *(i ? &step->result.shape : &step->shapes[1]) = shape;
  }
  step->texts[4] = literal_text(sketch, &(Shape){.sort = SCALAR});
  return true;
}

// The subject is flattened as $A, and expanded again with one more dimension. $0 and $1 list the dimensions of both,
// and $2 has the new sizes.
static bool plan_regroup(Sketch *sketch, Step *step) {
  Shape *result = &step->result.shape;
  if (result->rank < 2 || result->rank == MOST_RANK || result->dynamic) return false;
  step->shapes[0] = (Shape){.sort = TENSOR, .rank = 1, .sizes = {shape_count(result)}};
  step->texts[0] = numbers_text(sketch, (int64_t[]){0, 1, 2, 3}, result->rank);
  int64_t *last = &result->sizes[result->rank - 1], factor = *last % 2 ? 1 : 2;
  *last /= factor;
  add_dimension(result, factor, false);
  step->texts[1] = numbers_text(sketch, (int64_t[]){0, 1, 2, 3}, result->rank);
  step->texts[2] = numbers_text(sketch, result->sizes, result->rank);
  return true;
}

// $0 is the dimension.
static bool plan_concat(Sketch *sketch, Step *step) {
  Shape *result = &step->result.shape, *other = &step->shapes[0];
  if (!result->rank) return false;
  uint32_t dimension = below(sketch, result->rank);
  *other = *result;
  if (odds(sketch, 40)) other->sizes[dimension] = draw_size(sketch);
  if (odds(sketch, sketch->dynamic_percent)) other->dynamic = below(sketch, 1 << other->rank);
  result->sizes[dimension] += other->sizes[dimension];
  result->dynamic |= other->dynamic & 1U << dimension;
  step->texts[0] = number_text(sketch, dimension);
  return true;
}

static bool plan_lone_concat(Sketch *sketch, Step *step) { return step->subject->shape.rank && odds(sketch, 30); }

// A constant that is zero but for its first element. $0 is the position of that, and $1 its value.
static bool plan_sparse(Sketch *sketch, Step *step) {
  const Shape *shape = &step->result.shape;
  step->texts[0] = numbers_text(sketch, (int64_t[MOST_RANK]){0}, shape->rank);
  step->texts[1] = literal_text(sketch, &(Shape){.sort = SCALAR});
  return shape->rank && !shape->dynamic;
}

// An element of the subject, by way of indices. $1 is the type of those.
static bool plan_index_cast(Sketch *sketch, Step *step) {
  const char *element = sketch->element;
  sketch->element = "index";
  step->texts[1] = shape_text(sketch, &step->subject->shape);
  sketch->element = element;
  return *element == 'i' && plan_load(sketch, step);
}

static bool plan_row(Sketch *sketch, Step *step) {
  (void)sketch;
  return step->subject->shape.rank == 1;
}

// These are rare, since a function that keeps one cannot be run.
static bool plan_conversion(Sketch *sketch, Step *step) {
  step->texts[0] = shape_text(sketch, &step->subject->shape);
  return odds(sketch, 20) && (odds(sketch, 50) || plan_bitcast(sketch, step));
}

static bool plan_gather(Sketch *sketch, Step *step) {
  step->texts[0] = number_text(sketch, below(sketch, step->subject->shape.sizes[0] + !step->subject->shape.rank));
  step->result.shape = (Shape){.sort = TENSOR, .rank = 2, .sizes = {2, 1}};
  return plan_row(sketch, step);
}

const Template tensor_templates[] = {
    {SOURCE | TENSOR, plan_sizes, "$=tensor.empty($0) : $R"},
    {SOURCE | TENSOR, plan_splat, "$=tensor.splat $e$0 : $R"},
    {SOURCE | TENSOR, plan_elements, "$=tensor.from_elements $0 : $R"},
    {SOURCE | TENSOR, plan_generate, "$=tensor.generate $0 {\n^bb0($1):\n$2 to $E\ntensor.yield %x : $E\n} : $R"},
    {SOURCE | TENSOR, plan_sparse, "$=arith.constant sparse<[[$0]], [$1]> : $R"},
    {TENSOR, plan_store, "$=tensor.insert $e into $s[$0] : $S"},
    {TENSOR, plan_load, "$=tensor.extract $s[$0] : $S"},
    {TENSOR, plan_cast, "$=tensor.cast $s : $S to $R"},
    {TENSOR, plan_insert_slice, "$=tensor.insert_slice $a into $s$0 : $A into $S"},
    {TENSOR, plan_slice, "$=tensor.extract_slice $s$0 : $S to $R"},
    {TENSOR, plan_insert_slice, "$=tensor.insert_slice $a into $s$0 : $A into $S"},
    {TENSOR, plan_pad, "$=tensor.pad $s $3 low[$0] high[$1] {\n^bb0($2):\ntensor.yield $e : $E\n} : $S to $R"},
    {TENSOR, plan_slice, "$=tensor.extract_slice $s$0 : $S to $R"},
    {TENSOR, plan_claimed_pad,
     "%vague$n = tensor.pad $s low[$0] high[$1] {\n^bb0($2):\ntensor.yield $e : $E\n} : $S to $A\n"
     "$=tensor.cast %vague$n : $A to $R"},
    {TENSOR, plan_padded_tile,
     "%fill$n = arith.constant $4 : $E\n%rows$n = tensor.extract_slice $s$0 : $S to $A\n"
     "%tall$n = tensor.pad %rows$n low[0, 0] high[$2] {\n^bb0(%i: index, %j: index):\ntensor.yield %fill$n : $E\n"
     "} : $A to $B\n%tile$n = tensor.extract_slice %tall$n$1 : $B to $C\n"
     "$=tensor.pad %tile$n low[0, 0] high[$3] {\n^bb0(%i: index, %j: index):\ntensor.yield %fill$n : $E\n} : $C to $R"},
    {TENSOR, plan_dim, "$=tensor.dim $s, $0 : $S"},
    {TENSOR, plan_cast, "$=tensor.cast $s : $S to $R"},
    {TENSOR, plan_regroup,
     "%flat$n = tensor.collapse_shape $s [[$0]] : $S into $A\n"
     "$=tensor.expand_shape %flat$n [[$1]] output_shape [$2] : $A into $R"},
    {TENSOR, plan_expand, "$=tensor.expand_shape $s [$0] output_shape [$1] : $S into $R"},
    {TENSOR, plan_collapse, "$=tensor.collapse_shape $s [$0] : $S into $R"},
    {TENSOR, plan_collapse, "$=tensor.collapse_shape $s [$0] : $S into $R"},
    {TENSOR, plan_expand, "$=tensor.expand_shape $s [$0] output_shape [$1] : $S into $R"},
    {TENSOR, plan_sizes_of_reshape,
     "%sizes$n = tensor.from_elements $0 : tensor<$1xindex>\n"
     "$=tensor.reshape $s(%sizes$n) : ($S, tensor<$1xindex>) -> $R"},
    {TENSOR, plan_load, "$=tensor.extract $s[$0] : $S"},
    {TENSOR, plan_dim, "$=tensor.dim $s, $0 : $S"},
    {TENSOR, plan_concat, "$=tensor.concat dim($0) $s, $a : ($S, $A) -> $R"},
    {TENSOR, plan_lone_concat, "$=tensor.concat dim(0) $s : ($S) -> $S"},
    {TENSOR, plan_rank, "$=tensor.rank $s : $S"},
    {TENSOR, plan_bitcast, "%bits$n = tensor.bitcast $s : $S to $0\n$=tensor.bitcast %bits$n : $0 to $S"},
    {TENSOR, plan_index_cast,
     "%wide$n = arith.index_cast $s : $S to $1\n%one$n = tensor.extract %wide$n[$0] : $1\n"
     "$=arith.index_cast %one$n : index to $E"},
    {TENSOR, plan_row,
     "%none$n = tensor.empty() : tensor<0x$E>\n"
     "$=tensor.insert_slice %none$n into $s[0] [0] [1] : tensor<0x$E> into $S"},
    {TENSOR, plan_gather,
     "%at$n = arith.constant dense<[[$0], [0]]> : tensor<2x1xindex>\n"
     "$=tensor.gather $s[%at$n] gather_dims([0]) : ($S, tensor<2x1xindex>) -> $R"},
    {TENSOR, plan_conversion,
     "%far$n = builtin.unrealized_conversion_cast $s : $S to $0\n"
     "$=builtin.unrealized_conversion_cast %far$n : $0 to $S"},
    {0},
};
