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

// $0 has the new sizes, and $1 counts them.
static bool plan_reshape(Sketch *sketch, Step *step) {
  Shape *result = &step->result.shape;
  if (odds(sketch, 60) && !(odds(sketch, 50) ? plan_collapse : plan_expand)(sketch, step)) return false;
  step->result.how = (Derivation){0};
  Shape all = *result;
  all.dynamic = (1U << all.rank) - 1;
  step->texts[0] = dynamic_sizes(sketch, &all);
  step->texts[1] = number_text(sketch, all.rank);
  return all.rank > 0;
}

const Template tensor_templates[] = {
    {SOURCE | TENSOR, plan_sizes, "$=tensor.empty($0) : $R"},
    {SOURCE | TENSOR, plan_splat, "$=tensor.splat $e$0 : $R"},
    {SOURCE | TENSOR, plan_elements, "$=tensor.from_elements $0 : $R"},
    {SOURCE | TENSOR, plan_generate, "$=tensor.generate $0 {\n^bb0($1):\n$2 to $E\ntensor.yield %x : $E\n} : $R"},
    {TENSOR, plan_store, "$=tensor.insert $e into $s[$0] : $S"},
    {TENSOR, plan_load, "$=tensor.extract $s[$0] : $S"},
    {TENSOR, plan_cast, "$=tensor.cast $s : $S to $R"},
    {TENSOR, plan_insert_slice, "$=tensor.insert_slice $a into $s$0 : $A into $S"},
    {TENSOR, plan_slice, "$=tensor.extract_slice $s$0 : $S to $R"},
    {TENSOR, plan_insert_slice, "$=tensor.insert_slice $a into $s$0 : $A into $S"},
    {TENSOR, plan_pad, "$=tensor.pad $s $3 low[$0] high[$1] {\n^bb0($2):\ntensor.yield $e : $E\n} : $S to $R"},
    {TENSOR, plan_slice, "$=tensor.extract_slice $s$0 : $S to $R"},
    {TENSOR, plan_dim, "$=tensor.dim $s, $0 : $S"},
    {TENSOR, plan_cast, "$=tensor.cast $s : $S to $R"},
    {TENSOR, plan_collapse, "$=tensor.collapse_shape $s [$0] : $S into $R"},
    {TENSOR, plan_expand, "$=tensor.expand_shape $s [$0] output_shape [$1] : $S into $R"},
    {TENSOR, plan_reshape,
     "%sizes$n = tensor.from_elements $0 : tensor<$1xindex>\n"
     "$=tensor.reshape $s(%sizes$n) : ($S, tensor<$1xindex>) -> $R"},
    {TENSOR, plan_load, "$=tensor.extract $s[$0] : $S"},
    {TENSOR, plan_concat, "$=tensor.concat dim($0) $s, $a : ($S, $A) -> $R"},
    {TENSOR, plan_lone_concat, "$=tensor.concat dim(0) $s : ($S) -> $S"},
    {TENSOR, plan_rank, "$=tensor.rank $s : $S"},
    {0},
};
