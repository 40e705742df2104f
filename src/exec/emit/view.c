// The views of view.h. A view takes from the type whatever that states, so each op that makes a descriptor sees to it
// that the sizes agree with the type.
#include "exec/emit/view.h"
#include "exec/layout.h"
#include "ir/schema.h"

static Place field_place(Emitter *emitter, Place descriptor, uint32_t field) {
  return emit_item(emitter, descriptor, type_index(emitter_context(emitter)), field);
}

static Index field_index(Emitter *emitter, Place descriptor, uint32_t field, int64_t stated) {
  if (stated != DYNAMIC) return known_index(stated);
  return dynamic_index(emit_symbol(emitter, field_place(emitter, descriptor, field)));
}

// Making views

View view_with_rank(Emitter *emitter, View view, uint32_t rank) {
  view.rank = rank;
  view.sizes = new_indices(emitter, rank);
  view.strides = new_indices(emitter, rank);
  return view;
}

View view_reshaped(Emitter *emitter, View view, uint32_t rank, const Index *sizes) {
  view = view_with_rank(emitter, view, rank);
  for (uint32_t i = rank; i-- > 0;) {
    view.sizes[i] = sizes[i];
    view.strides[i] = i + 1 == rank ? known_index(1) : index_multiply(emitter, view.strides[i + 1], sizes[i + 1]);
  }
  return view;
}

static View view_of_descriptor(Emitter *emitter, Place place) {
  Type type = place.type;
  uint32_t rank = (uint32_t)type_rank(type);
  int64_t offset = 0, *strides = ARENA_NEW(emitter_arena(emitter), int64_t, rank + 1);
  if (type->kind == TYPE_TENSOR)
    for (uint32_t i = 0; i < rank; i++) strides[i] = i + 1 == rank ? 1 : DYNAMIC;
  else if (!memref_strides(type, strides, &offset))
    emit_refuse(emitter, "its memref's layout is not strided");
  View view = view_with_rank(emitter, (View){.element = type->type}, rank);
  view.buffer = emit_symbol(emitter, field_place(emitter, place, DESCRIPTOR_BUFFER));
  view.offset = field_index(emitter, place, DESCRIPTOR_OFFSET, offset);
  for (uint32_t i = 0; i < rank; i++) {
    view.sizes[i] = field_index(emitter, place, DESCRIPTOR_SIZES + i, type_sizes(type)[i]);
    view.strides[i] = field_index(emitter, place, DESCRIPTOR_SIZES + rank + i, strides[i]);
  }
  return view;
}

View view_of(Emitter *emitter, Place place) {
  Type type = place.type;
  if (layout_is_descriptor(type)) return view_of_descriptor(emitter, place);
  uint32_t rank = type_is_shaped(type) ? (uint32_t)type_rank(type) : 0;
  Index *sizes = new_indices(emitter, rank);
  for (uint32_t i = 0; i < rank; i++) sizes[i] = known_index(type_sizes(type)[i]);
  return view_reshaped(emitter, (View){.element = type_element(type), .in_frame = true, .place = place}, rank, sizes);
}

View view_of_operand(Emitter *emitter, const Body *body, Op op, const char *name) {
  return view_of(emitter, emit_place_of(emitter, op_named_value(body, op, name)));
}

Index view_position(Emitter *emitter, View view, const Index *point) {
  Index position = view.offset;
  for (uint32_t i = 0; i < view.rank; i++)
    if (point[i].number != 0 && view.strides[i].number != 0)
      position = index_add(emitter, position, index_multiply(emitter, point[i], view.strides[i]));
  return position;
}

View view_window(Emitter *emitter, View view, const Index *origin, View like) {
  view.offset = view_position(emitter, view, origin);
  view.strides += view.rank - like.rank;
  view.rank = like.rank;
  view.sizes = like.sizes;
  return view;
}

View view_allocate(Emitter *emitter, Type element, uint32_t rank, const Index *sizes, Lifetime lifetime) {
  for (uint32_t i = 0; i < rank; i++) index_require(emitter, sizes[i], CMPI_SGE, known_index(0), "a size is negative");
  Index count = index_product(emitter, sizes, rank);
  Place buffer = emit_temporary(emitter, type_index(emitter_context(emitter)));
  emit(emitter, (Instruction){.kind = DO_ALLOC,
                              .lifetime = (uint8_t)lifetime,
                              .size = emit_size_of(emitter, element),
                              .type = element,
                              .in = {index_symbol(emitter, count).id},
                              .out = {buffer.cell}});
  return view_reshaped(emitter, (View){.element = element, .buffer = emit_symbol(emitter, buffer)}, rank, sizes);
}

// Undefined behaviour unless the sizes are those of the type, where it has them.
static void require_sizes(Emitter *emitter, const Index *sizes, Type type) {
  for (int64_t i = 0; i < type_rank(type); i++)
    if (type_sizes(type)[i] != DYNAMIC)
      index_require(emitter, sizes[i], CMPI_EQ, known_index(type_sizes(type)[i]),
                    "a size is not the one in the result's type");
}

void require_same_sizes(Emitter *emitter, View a, View b) {
  for (uint32_t i = 0; i < a.rank; i++)
    index_require(emitter, a.sizes[i], CMPI_EQ, b.sizes[i], "the operands differ in shape");
}

void view_describe(Emitter *emitter, Place descriptor, View view) {
  require_sizes(emitter, view.sizes, descriptor.type);
  emit_set(emitter, field_place(emitter, descriptor, DESCRIPTOR_BUFFER), view.buffer);
  emit_set(emitter, field_place(emitter, descriptor, DESCRIPTOR_OFFSET), index_symbol(emitter, view.offset));
  for (uint32_t i = 0; i < view.rank; i++) {
    emit_set(emitter, field_place(emitter, descriptor, DESCRIPTOR_SIZES + i), index_symbol(emitter, view.sizes[i]));
    emit_set(emitter, field_place(emitter, descriptor, DESCRIPTOR_SIZES + view.rank + i),
             index_symbol(emitter, view.strides[i]));
  }
}

View view_new_tensor(Emitter *emitter, Place result, const Index *sizes) {
  if (!layout_is_descriptor(result.type)) {
    if (type_is_shaped(result.type)) require_sizes(emitter, sizes, result.type);
    return view_of(emitter, result);
  }
  View view = view_allocate(emitter, result.type->type, (uint32_t)type_rank(result.type), sizes, UNTIL_EXIT);
  view_describe(emitter, result, view);
  return view;
}

// Elements

void view_require_inside(Emitter *emitter, View view, const Index *point) {
  for (uint32_t i = 0; i < view.rank; i++)
    index_require(emitter, point[i], CMPI_ULT, view.sizes[i], "an index is out of bounds");
}

// Loads or stores as many elements of a buffer as `cells` holds.
static void emit_access(Emitter *emitter, InstructionKind kind, View view, Index position, Place cells) {
  if (cells.size == 0) return;
  uint32_t size = emit_size_of(emitter, view.element);
  Instruction access = {.kind = (uint8_t)kind,
                        .count = cells.size / size,
                        .size = size,
                        .type = view.element,
                        .in = {view.buffer.id, index_symbol(emitter, position).id}};
  *(kind == DO_LOAD ? &access.out[0] : &access.in[2]) = cells.cell;
  emit(emitter, access);
}

void view_read(Emitter *emitter, View view, const Index *point, Place to) {
  Index position = view_position(emitter, view, point);
  if (view.in_frame)
    emit_pick(emitter, to, view.place, position);
  else
    emit_access(emitter, DO_LOAD, view, position, to);
}

void view_write(Emitter *emitter, View view, const Index *point, Place from) {
  Index position = view_position(emitter, view, point);
  if (view.in_frame)
    emit_put(emitter, view.place, position, from);
  else
    emit_access(emitter, DO_STORE, view, position, from);
}

Symbol view_get(Emitter *emitter, View view, const Index *point) {
  Place element = emit_temporary(emitter, view.element);
  view_read(emitter, view, point, element);
  return emit_symbol(emitter, element);
}

void view_set(Emitter *emitter, View view, const Index *point, Symbol value) {
  view_write(emitter, view, point, (Place){view.element, value.id, lane_cells(value.type)});
}

// How many elements the view has, if they are known to lie side by side in order; else -1.
static int64_t run_length(View view) {
  int64_t length = 1;
  for (uint32_t i = view.rank; i-- > 0;) {
    if (view.sizes[i].number < 0 || (view.sizes[i].number != 1 && view.strides[i].number != length)) return -1;
    if (__builtin_mul_overflow(length, view.sizes[i].number, &length)) return -1;
  }
  return length;
}

// Finds the cells of a view that is a known run of the frame.
static bool find_cells(Emitter *emitter, View view, Place *cells) {
  int64_t length = run_length(view), first = view.offset.number;
  uint32_t size = emit_size_of(emitter, view.element);
  if (!view.in_frame || length < 0 || first < 0 || length > view.place.size / size - first) return false;
  Type type = type_tensor(emitter_context(emitter), view.element, 1, &length, NULL);
  *cells = (Place){type, view.place.cell + (uint32_t)first * size, (uint32_t)length * size};
  return true;
}

void view_copy(Emitter *emitter, View to, View from) {
  Place to_cells = {0}, from_cells = {0};
  bool to_run = find_cells(emitter, to, &to_cells), from_run = find_cells(emitter, from, &from_cells);
  if (to_run && from_run && to_cells.size == from_cells.size) {
    emit_move(emitter, to_cells, from_cells);
  } else if (to_run && !from.in_frame && run_length(from) >= 0) {
    emit_access(emitter, DO_LOAD, from, from.offset, to_cells);
  } else if (from_run && !to.in_frame && run_length(to) >= 0) {
    emit_access(emitter, DO_STORE, to, to.offset, from_cells);
  } else {
    Place element = emit_temporary(emitter, to.element);
    for (Sweep sweep = sweep_over(emitter, to.rank, to.sizes); sweep_next(&sweep);) {
      view_read(emitter, from, sweep.at, element);
      view_write(emitter, to, sweep.at, element);
    }
  }
}

void view_move(Emitter *emitter, View view, const Index *origin, Place value, bool is_store) {
  view_require_inside(emitter, view, origin);
  if (view.element == value.type) {
    (is_store ? view_write : view_read)(emitter, view, origin, value);
    return;
  }
  View lanes = view_of(emitter, value);
  if (lanes.rank > view.rank) emit_refuse(emitter, "its vector has more dimensions than its memref");
  uint32_t outer = view.rank - lanes.rank;
  for (uint32_t i = 0; i < lanes.rank; i++)
    index_require(emitter, index_add(emitter, origin[outer + i], lanes.sizes[i]), CMPI_ULE, view.sizes[outer + i],
                  "the vector ends out of bounds");
  View part = view_window(emitter, view, origin, lanes);
  view_copy(emitter, is_store ? part : lanes, is_store ? lanes : part);
}
