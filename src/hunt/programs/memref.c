// Templates for buffers, their views, and their conversion to and from tensors.
#include "hunt/programs/sketch.h"

// $0 is the name of a new global.
static bool plan_global(Sketch *sketch, Step *step) {
  const Shape *shape = &step->result.shape;
  if (shape->dynamic || shape->strided) return false;
  step->texts[0] = new_global(sketch, shape, odds(sketch, 15));
  return true;
}

// $a has the subject's sizes, and perhaps another type.
static bool plan_same_sizes(Sketch *sketch, Step *step) {
  step->shapes[0] = odds(sketch, 50) ? step->subject->shape : shape_as(&step->subject->shape, MEMREF);
  return true;
}

// $0 is a map.
static bool plan_permuted_view(Sketch *sketch, Step *step) {
  if (!plan_transpose(sketch, step)) return false;
  const char *from = "", *to = "";
  for (uint32_t i = 0; i < step->result.shape.rank; i++) {
    from = listed(sketch, from, TEXT("d%u", i));
    to = listed(sketch, to, TEXT("d%d", (int)step->result.how.order[i]));
  }
  step->texts[0] = TEXT("(%s) -> (%s)", from, to);
  return true;
}

// Another dense view of a dense buffer's first elements. $0 to $2 are the offset, the sizes and the strides.
static bool plan_reinterpret(Sketch *sketch, Step *step) {
  const Shape *source = &step->subject->shape;
  Shape dense = odds(sketch, 50) ? *source : any_shape(sketch, MEMREF), *result = &step->result.shape;
  if (source->strided || shape_count(&dense) > shape_count(source)) return false;
  Shape exact = dense;
  exact.dynamic = 0;
  *result = with_strides(&exact);
  result->dynamic = dense.dynamic;
  bool hidden = draw_dynamic(sketch, MEMREF);
  result->offset = below(sketch, shape_count(source) - shape_count(&dense) + 1);
  step->texts[0] = mixed_text(sketch, result->offset, hidden);
  if (hidden) result->offset = UNKNOWN;
  step->texts[1] = step->texts[2] = "";
  for (uint32_t i = 0; i < dense.rank; i++) {
    hidden = draw_dynamic(sketch, MEMREF);
    step->texts[1] = listed(sketch, step->texts[1], mixed_text(sketch, dense.sizes[i], has_bit(dense.dynamic, i)));
    step->texts[2] = listed(sketch, step->texts[2], mixed_text(sketch, result->strides[i], hidden));
    if (hidden) result->strides[i] = UNKNOWN;
  }
  Shape spelled = with_strides(&dense);
  if (same_shape(result, &spelled)) *result = dense;
  return true;
}

// The subject, put together again from its metadata. $0 counts those, $1 has the indices' types, $2 the three lists.
static bool plan_metadata(Sketch *sketch, Step *step) {
  Shape *result = &step->result.shape;
  *result = with_strides(result);
  const char *name = step->texts[3] = new_name(sketch), *types = "index", *sizes = "", *strides = "";
  bool forgets = odds(sketch, 50);
  if (forgets) result->offset = UNKNOWN, result->dynamic = (1U << result->rank) - 1;
  for (uint32_t i = 0; i < result->rank; i++) {
    if (forgets) result->strides[i] = UNKNOWN;
    types = listed(sketch, types, "index, index");
    sizes = listed(sketch, sizes,
                   has_bit(result->dynamic, i) ? TEXT("%s#%u", name, 2 + i) : number_text(sketch, result->sizes[i]));
    strides = listed(sketch, strides,
                     result->strides[i] == UNKNOWN ? TEXT("%s#%u", name, 2 + result->rank + i)
                                                   : number_text(sketch, result->strides[i]));
  }
  const char *offset = result->offset == UNKNOWN ? TEXT("%s#1", name) : number_text(sketch, result->offset);
  step->texts[0] = number_text(sketch, 2 + 2 * result->rank);
  step->texts[1] = types;
  step->texts[2] = TEXT("offset: [%s], sizes: [%s], strides: [%s]", offset, sizes, strides);
  return true;
}

// $1 is the offset into the bytes.
static bool plan_view(Sketch *sketch, Step *step) {
  step->texts[1] = use(index_equal_to(sketch, 8L * below(sketch, 2)));
  return plan_sizes(sketch, step);
}

// $0 is the subject's type, mostly in another memory space.
static bool plan_space(Sketch *sketch, Step *step) {
  const char *type = shape_text(sketch, &step->subject->shape);
  step->texts[0] = odds(sketch, 25) ? type : TEXT("%.*s, 1>", (int)strlen(type) - 1, type);
  return true;
}

// $2 stores the new sizes in the buffer named $3.
static bool plan_reshape(Sketch *sketch, Step *step) {
  if (!plan_sizes_of_reshape(sketch, step)) return false;
  const Shape *result = &step->result.shape;
  step->texts[2] = "";
  step->texts[3] = new_name(sketch);
  for (uint32_t i = 0; i < result->rank; i++) {
    const char *size = mixed_text(sketch, result->sizes[i], true);
    step->texts[2] = TEXT("%smemref.store %s, %s[%s] : memref<%uxindex>\n", step->texts[2], size, step->texts[3],
                          index_constant(sketch, i)->name, result->rank);
  }
  return true;
}

static bool plan_update(Sketch *sketch, Step *step) {
  step->texts[1] = *sketch->element == 'i' ? ONE_OF("addi", "maxs", "assign") : ONE_OF("addf", "assign");
  return plan_load(sketch, step);
}

static bool plan_scratch(Sketch *sketch, Step *step) {
  step->shapes[0] = shape_as(&step->subject->shape, MEMREF);
  step->texts[1] = dynamic_sizes(sketch, &step->shapes[0]);
  return plan_load(sketch, step);
}

// These are rare, since a function that keeps one cannot be run.
static bool plan_dma(Sketch *sketch, Step *step) {
  return odds(sketch, 20) && !step->subject->shape.strided && plan_store(sketch, step);
}

const Template memref_templates[] = {
    {SOURCE | MEMREF, plan_sizes, "$=memref.alloc($0) : $R"},
    {SOURCE | MEMREF, plan_sizes, "$=memref.alloca($0) : $R"},
    {SOURCE | MEMREF, plan_global, "$=memref.get_global $0 : $R"},
    {SOURCE | MEMREF, plan_view,
     "%bytes$n = memref.alloc() : memref<520xi8>\n$=memref.view %bytes$n[$1][$0] : memref<520xi8> to $R"},
    {SOURCE | MEMREF, plan_view,
     "%bytes$n = memref.alloc() : memref<520xi8>\n%zero$n = arith.constant 0 : index\n"
     "%all$n = memref.view %bytes$n[%zero$n][] : memref<520xi8> to memref<520xi8>\n"
     "%vague$n = memref.cast %all$n : memref<520xi8> to memref<?xi8>\n"
     "$=memref.view %vague$n[$1][$0] : memref<?xi8> to $R"},
    {MEMREF, plan_store, "memref.prefetch $s[$0], read, locality<3>, data : $S"},
    {MEMREF, plan_load, "$=memref.load $s[$0] : $S"},
    {MEMREF, plan_store, "memref.store $e, $s[$0] : $S"},
    {MEMREF, plan_same_sizes, "memref.copy $s, $a : $S to $A"},
    {MEMREF, plan_same_sizes, "memref.copy $a, $s : $A to $S"},
    {MEMREF, plan_cast, "$=memref.cast $s : $S to $R"},
    {MEMREF, plan_slice, "$=memref.subview $s$0 : $S to $R"},
    {MEMREF, plan_dim, "$=memref.dim $s, $0 : $S"},
    {MEMREF, plan_reshape,
     "$3 = memref.alloca() : memref<$1xindex>\n$2$=memref.reshape $s($3) : ($S, memref<$1xindex>) -> $R"},
    {MEMREF, plan_expand, "$=memref.expand_shape $s [$0] output_shape [$1] : $S into $R"},
    {MEMREF, plan_collapse, "$=memref.collapse_shape $s [$0] : $S into $R"},
    {MEMREF, plan_collapse, "$=memref.collapse_shape $s [$0] : $S into $R"},
    {MEMREF, plan_expand, "$=memref.expand_shape $s [$0] output_shape [$1] : $S into $R"},
    {MEMREF, plan_cast, "$=memref.cast $s : $S to $R"},
    {MEMREF, plan_reinterpret, "$=memref.reinterpret_cast $s to offset: [$0], sizes: [$1], strides: [$2] : $S to $R"},
    {MEMREF, plan_metadata,
     "$3:$0 = memref.extract_strided_metadata $s : $S -> memref<$E>, $1\n"
     "$=memref.reinterpret_cast $3#0 to $2 : memref<$E> to $R"},
    {MEMREF, plan_slice, "$=memref.subview $s$0 : $S to $R"},
    {MEMREF, plan_permuted_view, "$=memref.transpose $s $0 : $S to $R"},
    {MEMREF, plan_space,
     "%far$n = memref.memory_space_cast $s : $S to $0\n$=memref.memory_space_cast %far$n : $0 to $S"},
    {MEMREF, plan_rank, "$=memref.rank $s : $S"},
    {MEMREF, NULL, "$=memref.assume_alignment $s, 1 : $S"},
    {MEMREF, plan_update, "$=memref.atomic_rmw $1 $e, $s[$0] : ($E, $S) -> $E"},
    {MEMREF, plan_scratch,
     "%copy$n = memref.alloc($1) : $A\nmemref.copy $s, %copy$n : $S to $A\n$=memref.load %copy$n[$0] : $A\n"
     "memref.dealloc %copy$n : $A"},
    {MEMREF, plan_scratch,
     "%dead$n = memref.alloc($1) : $A\nmemref.store $e, %dead$n[$0] : $A\nmemref.dealloc %dead$n : $A"},
    {MEMREF, plan_dma,
     "%zero$n = arith.constant 0 : index\n%one$n = arith.constant 1 : index\n"
     "%near$n = memref.alloc() : memref<1x$E, 1>\n%exact$n = memref.alloc() : memref<1xi32>\n"
     "%tag$n = memref.cast %exact$n : memref<1xi32> to memref<?xi32>\n"
     "memref.dma_start $s[$0], %near$n[%zero$n], %one$n, %tag$n[%zero$n] : $S, memref<1x$E, 1>, memref<?xi32>\n"
     "memref.dma_wait %tag$n[%zero$n], %one$n : memref<?xi32>"},
    {SCALAR, NULL, "$=memref.alloca_scope -> $S {\n$*memref.alloca_scope.return $y : $S\n}"},
    {MEMREF, plan_store, "memref.store $e, $s[$0] : $S"},
    {0},
};

static bool plan_other_side(Sketch *sketch, Step *step) {
  (void)sketch;
  step->result.shape = shape_as(&step->subject->shape, step->subject->shape.sort == TENSOR ? MEMREF : TENSOR);
  return true;
}

// $0 is the subject as a tensor.
static bool plan_round_trip(Sketch *sketch, Step *step) {
  Shape tensor = shape_as(&step->subject->shape, TENSOR);
  step->texts[0] = shape_text(sketch, &tensor);
  return true;
}

static bool plan_tensor_dim(Sketch *sketch, Step *step) {
  step->shapes[0] = shape_as(&step->subject->shape, TENSOR);
  return plan_dim(sketch, step);
}

static bool plan_clone(Sketch *sketch, Step *step) { return !step->subject->shape.strided && plan_load(sketch, step); }

static bool plan_condition(Sketch *sketch, Step *step) {
  (void)sketch;
  step->result.shape = (Shape){.sort = BOOLEAN};
  return true;
}

const Template bufferization_templates[] = {
    {SOURCE | TENSOR, plan_sizes, "$=bufferization.alloc_tensor($0) : $R"},
    {MEMREF, plan_round_trip,
     "%value$n = bufferization.to_tensor $s : $S to $0\n$=bufferization.to_buffer %value$n read_only : $0 to $S"},
    {MEMREF, plan_other_side, "$=bufferization.to_tensor $s : $S to $R"},
    {TENSOR, plan_other_side, "$=bufferization.to_buffer $s read_only : $S to $R"},
    {MEMREF, plan_dim, "$=memref.dim $s, $0 : $S"},
    {MEMREF, plan_tensor_dim, "%value$n = bufferization.to_tensor $s : $S to $A\n$=tensor.dim %value$n, $0 : $A"},
    {TENSOR, NULL, "$=bufferization.alloc_tensor() copy($s) : $S"},
    {TENSOR, plan_twin, "$=bufferization.materialize_in_destination $s in $a : ($S, $S) -> $S"},
    {MEMREF, NULL, "$=bufferization.clone $s : $S to $S"},
    {MEMREF, plan_clone,
     "%copy$n = bufferization.clone $s : $S to $S\n$=memref.load %copy$n[$0] : $S\nmemref.dealloc %copy$n : $S"},
    {MEMREF, plan_clone,
     "%copy$n = bufferization.clone $s : $S to $S\n$=memref.load %copy$n[$0] : $S\n"
     "%owned$n = bufferization.dealloc (%copy$n : $S) if ($?) retain ($s : $S)"},
    {MEMREF, plan_scratch,
     "%new$n = memref.alloc($1) : $A\n"
     "%owned$n:2 = bufferization.dealloc (%new$n, %new$n : $A, $A) if ($?, $?) retain ($s, $s : $S, $S)"},
    {MEMREF, plan_scratch, "%new$n = memref.alloc($1) : $A\nbufferization.dealloc (%new$n : $A) if ($?)"},
    {SCALAR, NULL,
     "%new$n = memref.alloc() : memref<$E>\nmemref.store $s, %new$n[] : memref<$E>\n"
     "$=memref.load %new$n[] : memref<$E>\n"
     "%base$n:2 = memref.extract_strided_metadata %new$n : memref<$E> -> memref<$E>, index\n"
     "bufferization.dealloc (%base$n#0 : memref<$E>) if ($?)"},
    {MEMREF, plan_condition, "$=bufferization.dealloc retain ($s : $S)"},
    {0},
};
