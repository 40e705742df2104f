// Templates for linalg, on tensors and on memrefs. $b is the destination.
#include "hunt/programs/sketch.h"

// On memrefs there is no result, and the destination is a buffer that the op does not read as well.
static bool give_destination(Sketch *sketch, Step *step, const Shape *shape) {
  Shape destination = shape_as(shape, step->subject->shape.sort);
  if (shape_count(&destination) > MOST_ELEMENTS) return false;
  step->operands[1] = (destination.sort == TENSOR ? draw_like : fresh_like)(sketch, &destination);
  step->result.shape = destination.sort == TENSOR ? destination : (Shape){0};
  return true;
}

// The same, for an op whose operands need not agree on which sizes are static.
static bool give_loose_destination(Sketch *sketch, Step *step, Shape shape) {
  if (odds(sketch, sketch->dynamic_percent)) shape.dynamic = below(sketch, 1 << shape.rank);
  return give_destination(sketch, step, &shape);
}

static bool plan_fill(Sketch *sketch, Step *step) {
  return step->subject->shape.sort == TENSOR || plan_no_result(sketch, step);
}

static bool plan_elementwise(Sketch *sketch, Step *step) {
  step->texts[0] = ONE_OF("add", "sub", "mul");
  return plan_twin(sketch, step) && give_loose_destination(sketch, step, step->subject->shape);
}

static bool plan_permute(Sketch *sketch, Step *step) {
  return plan_transpose(sketch, step) && give_destination(sketch, step, &step->result.shape);
}

// $0 has the new dimensions.
static bool plan_broadcast(Sketch *sketch, Step *step) {
  const Shape *source = &step->subject->shape;
  Shape result = {.sort = source->sort};
  step->texts[0] = "";
  for (uint32_t i = 0; i <= source->rank; i++) {
    if (result.rank + source->rank - i < MOST_RANK && odds(sketch, 40)) {
      step->texts[0] = listed(sketch, step->texts[0], number_text(sketch, result.rank));
      add_dimension(&result, draw_size(sketch), false);
    }
    if (i < source->rank) copy_dimension(&result, source, i);
  }
  return give_destination(sketch, step, &result);
}

// $0 is the dimension that goes.
static bool plan_reduce(Sketch *sketch, Step *step) {
  const Shape *source = &step->subject->shape;
  if (!source->rank) return false;
  Shape result = {.sort = source->sort};
  uint32_t reduced = below(sketch, source->rank);
  for (uint32_t i = 0; i < source->rank; i++)
    if (i != reduced) copy_dimension(&result, source, i);
  step->texts[0] = number_text(sketch, reduced);
  return give_destination(sketch, step, &result);
}

static bool plan_matmul(Sketch *sketch, Step *step) {
  Shape result = step->subject->shape, *right = &step->shapes[0];
  if (result.rank != 2) return false;
  right->sort = result.sort;
  copy_dimension(right, &result, 1);
  add_dimension(right, draw_size(sketch), has_bit(result.dynamic, 1));
  result.sizes[1] = right->sizes[1];
  return give_loose_destination(sketch, step, result);
}

// The loops are the subject's dimensions. $0 has the attributes, and $1 is what the body yields.
static bool plan_generic(Sketch *sketch, Step *step) {
  const Shape *loops = &step->subject->shape;
  Shape result = {.sort = loops->sort};
  step->shapes[0] = result;
  int64_t order[MOST_RANK] = {0, 1, 2, 3};
  if (odds(sketch, 25)) draw_order(sketch, loops->rank, order);
  unsigned reduced = odds(sketch, 30) ? below(sketch, 1 << loops->rank) : 0;
  const char *all = "", *some = "", *kept = "", *iterators = "";
  for (uint32_t i = 0; i < loops->rank; i++) {
    all = listed(sketch, all, TEXT("d%u", i));
    iterators = listed(sketch, iterators, has_bit(reduced, i) ? "\"reduction\"" : "\"parallel\"");
    if (odds(sketch, 80)) {
      some = listed(sketch, some, TEXT("d%u", i));
      copy_dimension(&step->shapes[0], loops, i);
    }
    if (has_bit(reduced, (uint32_t)order[i])) continue;
    kept = listed(sketch, kept, TEXT("d%d", (int)order[i]));
    copy_dimension(&result, loops, (uint32_t)order[i]);
  }
  step->texts[0] = TEXT("{indexing_maps = [%s, %s, %s], iterator_types = [%s]}", map_text(sketch, loops->rank, all),
                        map_text(sketch, loops->rank, some), map_text(sketch, loops->rank, kept), iterators);
  step->texts[1] = reduced ? "%sum" : ONE_OF("%x", "%x", "%y", "%old", "%both", "%both", "%sum");
  return give_loose_destination(sketch, step, result);
}

// Its input is then the sum with a loop's counter. $2 is the loop, and $3 converts %n.
static bool plan_indexed(Sketch *sketch, Step *step) {
  if (!step->subject->shape.rank) return false;
  step->texts[2] = number_text(sketch, below(sketch, step->subject->shape.rank));
  step->texts[3] = *sketch->element == 'i' ? "%at = arith.index_cast %i : index"
                                           : "%n = arith.index_cast %i : index to i32\n%at = arith.sitofp %n : i32";
  return plan_generic(sketch, step);
}

// $0 says how the tiles lie.
static bool undo_packing(Sketch *sketch, Step *step, bool packs) {
  const Datum *subject = step->subject;
  if (!subject->how.packing || (subject->origin->shape.rank > subject->shape.rank) != packs || odds(sketch, 25))
    return false;
  step->texts[0] = step->result.how.packing = subject->how.packing;
  step->shapes[1] = step->result.shape = subject->origin->shape;
  return true;
}

static bool give_packing(Sketch *sketch, Step *step, uint32_t dimension, int64_t tile, bool dynamic) {
  step->texts[0] = step->result.how.packing =
      TEXT("inner_dims_pos = [%u] inner_tiles = [%s]", dimension, mixed_text(sketch, tile, dynamic));
  step->shapes[1] = step->result.shape;
  return true;
}

static void draw_packing(Sketch *sketch, Step *step) {
  Shape *result = &step->result.shape;
  uint32_t dimension = below(sketch, result->rank);
  int64_t tile = draw_size(sketch);
  result->sizes[dimension] = (result->sizes[dimension] + tile - 1) / tile;
  add_dimension(result, tile, false);
  give_packing(sketch, step, dimension, tile, false);
}

// $1 is the padding, if any.
static bool plan_pack(Sketch *sketch, Step *step) {
  const Shape *source = &step->subject->shape, *result = &step->result.shape;
  if (!source->rank || source->rank == MOST_RANK) return false;
  if (!undo_packing(sketch, step, true)) draw_packing(sketch, step);
  step->texts[1] = "";
  if (shape_count(result) != shape_count(source) || odds(sketch, 25))
    step->texts[1] = TEXT("padding_value(%s : %s)", use(draw_like(sketch, &(Shape){.sort = SCALAR})), sketch->element);
  return true;
}

static bool plan_unpack(Sketch *sketch, Step *step) {
  Shape *result = &step->result.shape;
  if (result->rank < 2) return false;
  if (undo_packing(sketch, step, false)) return true;
  uint32_t dimension = below(sketch, --result->rank);
  bool dynamic = has_bit(result->dynamic, result->rank);
  result->dynamic = (result->dynamic & ~(1U << result->rank)) | (unsigned)dynamic << dimension;
  result->sizes[dimension] *= result->sizes[result->rank];
  return give_packing(sketch, step, dimension, result->sizes[result->rank], dynamic);
}

// $0 is the dimension.
static bool plan_softmax(Sketch *sketch, Step *step) {
  const Shape *shape = &step->subject->shape;
  if (*sketch->element == 'i' || !shape->rank) return false;
  step->texts[0] = number_text(sketch, below(sketch, shape->rank));
  return give_destination(sketch, step, shape);
}

// The subject, with one element more at each end as $A, goes into a filled tensor.
// $0 is what pads, $1 what fills, and $2 the size of $A.
static bool plan_padded_row(Sketch *sketch, Step *step) {
  const Shape *row = &step->subject->shape;
  if (row->rank != 1 || row->dynamic) return false;
  step->shapes[0] = *row;
  step->shapes[0].sizes[0] += 2;
  step->result.shape.sizes[0] += 2 + below(sketch, 3);
  step->texts[0] = use(draw_like(sketch, &(Shape){.sort = SCALAR}));
  step->texts[1] = odds(sketch, 80) ? step->texts[0] : use(draw_like(sketch, &(Shape){.sort = SCALAR}));
  step->texts[2] = number_text(sketch, step->shapes[0].sizes[0]);
  return true;
}

// The subject's rows of $0 elements are unpacked as $A, of which the first $1 are kept.
static bool plan_trimmed_rows(Sketch *sketch, Step *step) {
  const Shape *tiles = &step->subject->shape;
  if (tiles->rank != 2 || tiles->dynamic) return false;
  step->shapes[0] = step->result.shape = (Shape){.sort = TENSOR, .rank = 1, .sizes = {shape_count(tiles)}};
  step->result.shape.sizes[0] -= below(sketch, tiles->sizes[1] + 1);
  step->texts[0] = number_text(sketch, tiles->sizes[1]);
  step->texts[1] = number_text(sketch, step->result.shape.sizes[0]);
  return step->result.shape.sizes[0] > 0;
}

const Template linalg_templates[] = {
    {SOURCE | TENSOR, plan_sizes, "%empty$n = tensor.empty($0) : $R\n$=linalg.fill ins($e : $E) outs(%empty$n : $R)$>"},
    {TENSOR, plan_pack, "$=linalg.pack $s $1 $0 into $b : $S -> $R"},
    {TENSOR, plan_unpack, "$=linalg.unpack $s $0 into $b : $S -> $R"},
    {TENSOR, plan_unpack, "$=linalg.unpack $s $0 into $b : $S -> $R"},
    {ARRAY, plan_fill, "$=linalg.fill ins($e : $E) outs($s : $S)$>"},
    {ARRAY, plan_elementwise, "$=linalg.copy ins($s : $S) outs($b : $B)$>"},
    {ARRAY, plan_permute, "$=linalg.transpose ins($s : $S) outs($b : $B) permutation = [$0]"},
    {ARRAY, plan_broadcast, "$=linalg.broadcast ins($s : $S) outs($b : $B) dimensions = [$0]"},
    {ARRAY, plan_generic,
     "$=linalg.generic $0 ins($s, $a : $S, $A) outs($b : $B) {\n^bb0(%x: $E, %y: $E, %old: $E):\n"
     "%both = $+ %x, %y : $E\n%sum = $+ %old, %both : $E\nlinalg.yield $1 : $E\n}$>"},
    {ARRAY, plan_generic,
     "$=linalg.generic $0 ins($s, $a : $S, $A) outs($b : $B) {\n^bb0(%x: $E, %y: $E, %old: $E):\n"
     "linalg.yield %x : $E\n}$>"},
    {ARRAY, plan_indexed,
     "$=linalg.generic $0 ins($s, $a : $S, $A) outs($b : $B) {\n^bb0(%x: $E, %y: $E, %old: $E):\n"
     "%i = linalg.index $2 : index\n$3 to $E\n%sum = $+ %x, %at : $E\nlinalg.yield %sum : $E\n}$>"},
    {ARRAY, plan_elementwise, "$=linalg.$0 ins($s, $a : $S, $S) outs($b : $B)$>"},
    {ARRAY, plan_reduce, "$=linalg.reduce { $+ } ins($s : $S) outs($b : $B) dimensions = [$0]"},
    {ARRAY, plan_matmul, "$=linalg.matmul ins($s, $a : $S, $A) outs($b : $B)$>"},
    {ARRAY, plan_softmax, "$=linalg.softmax dimension($0) ins($s : $S) outs($b : $B)$>"},
    {SCALAR, NULL, "%none$n = memref.alloc() : memref<0x$E>\nlinalg.fill ins($s : $E) outs(%none$n : memref<0x$E>)"},
    {TENSOR, plan_padded_row,
     "%padded$n = tensor.pad $s low[1] high[1] {\n^bb0(%i: index):\ntensor.yield $0 : $E\n} : $S to $A\n"
     "%empty$n = tensor.empty() : $R\n%filled$n = linalg.fill ins($1 : $E) outs(%empty$n : $R)$>\n"
     "$=tensor.insert_slice %padded$n into %filled$n[0] [$2] [1] : $A into $R"},
    {TENSOR, plan_trimmed_rows,
     "%flat$n = linalg.unpack $s inner_dims_pos = [0] inner_tiles = [$0] into $a : $S -> $A\n"
     "$=tensor.extract_slice %flat$n[0] [$1] [1] : $A to $R"},
    {0},
};
