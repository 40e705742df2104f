// Templates for the moves of vectors to and from tensors and memrefs.
#include "hunt/programs/sketch.h"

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

// The subject fills a tensor $A, whose first $0 elements go into $b as $C.
static bool plan_trimmed_write(Sketch *sketch, Step *step) {
  const Shape *row = &step->subject->shape;
  if (row->rank != 1) return false;
  step->shapes[0] = step->shapes[1] = step->shapes[2] = step->result.shape = shape_as(row, TENSOR);
  step->shapes[2].sizes[0] = 1 + below(sketch, row->sizes[0]);
  step->texts[0] = number_text(sketch, step->shapes[2].sizes[0]);
  return true;
}

// The subject is written to a tensor $A, and read back in the order that $0 gives.
static bool plan_transposed_read(Sketch *sketch, Step *step) {
  const Shape *matrix = &step->subject->shape;
  if (matrix->rank != 2) return false;
  step->shapes[0] = shape_as(matrix, TENSOR);
  step->result.shape = (Shape){.sort = VECTOR, .rank = 2, .sizes = {matrix->sizes[1], matrix->sizes[0]}};
  step->texts[0] = map_text(sketch, 2, "d1, d0");
  return true;
}

const Template transfer_templates[] = {
    {ARRAY, plan_masked_read, "$=vector.mask $b { vector.transfer_read $s[$0], $e $1 : $S, $R } : $B -> $R"},
    {ARRAY | VECTOR, plan_write, "$=vector.mask $b { vector.transfer_write $a, $s[$0] $1 : $A, $S } : $B$>"},
    {ARRAY, plan_read, "$=vector.transfer_read $s[$0], $e $1 : $S, $R"},
    {ARRAY | VECTOR, plan_write, "$=vector.transfer_write $a, $s[$0] $1 : $A, $S"},
    {ARRAY, plan_read, "$=vector.transfer_read $s[$0], $e $1 : $S, $R"},
    {ARRAY | VECTOR, plan_write, "$=vector.transfer_write $a, $s[$0] $1 : $A, $S"},
    {ARRAY, plan_masked_read, "$=vector.transfer_read $s[$0], $e, $b $1 : $S, $R"},
    {ARRAY | VECTOR, plan_write, "$=vector.transfer_write $a, $s[$0], $b $1 : $A, $S"},
    {VECTOR, plan_transposed_read,
     "%zero$n = arith.constant 0 : index\n"
     "%full$n = vector.transfer_write $s, $a[%zero$n, %zero$n] {in_bounds = [true, true]} : $S, $A\n"
     "$=vector.transfer_read %full$n[%zero$n, %zero$n], $e {in_bounds = [true, true], permutation_map = $0} : $A, $R"},
    {VECTOR, plan_trimmed_write,
     "%zero$n = arith.constant 0 : index\n"
     "%full$n = vector.transfer_write $s, $a[%zero$n] {in_bounds = [true]} : $S, $A\n"
     "%part$n = tensor.extract_slice %full$n[0] [$0] [1] : $A to $C\n"
     "$=tensor.insert_slice %part$n into $b[0] [$0] [1] : $C into $B"},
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
