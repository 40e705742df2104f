// Lowers the memref ops that make, copy and free whole buffers.
#include "dialect/llvm/descriptor.h"
#include "dialect/memref/lower/views.h"
#include "ir/term/dense.h"

// Allocation

// What is asked for, or else what vectors need; 0 if the allocator's own will do.
static int64_t buffer_alignment(const Builder *builder, Op op, Type element) {
  Attr asked = op_property(builder->body, op, "alignment");
  if (asked) return attr_int64(asked);
  Type row = llvm_row_type(element);
  int64_t bytes = row->kind == TYPE_VECTOR ? llvm_number_bytes(row) : 0;
  while (bytes && bytes < llvm_number_bytes(row) * type_sizes(row)[0] && bytes < 64) bytes *= 2;
  return bytes;
}

static Value element_count(Builder *builder, ValueList sizes) {
  Value count = llvm_index(builder, 1);
  for (uint32_t i = 0; i < sizes.count; i++) count = llvm_product(builder, 0, count, sizes.items[i]);
  return count;
}

static Value in_space(Builder *builder, Value pointer, Type type) {
  return value_type(builder->body, pointer) == type ? pointer
                                                    : build_cast(builder, OP_LLVM_ADDRSPACECAST, pointer, type);
}

// What must be added to a number to make it a multiple of a power of two.
static Value padding_to(Builder *builder, Value number, int64_t alignment) {
  Value negated = build_binary(builder, OP_LLVM_SUB, 0, llvm_index(builder, 0), number);
  return build_binary(builder, OP_LLVM_AND, 0, negated, llvm_index(builder, alignment - 1));
}

// The aligned pointer is an offset from the other, so that LLVM knows which allocation it points into.
static void allocate_on_heap(Builder *builder, Descriptor *descriptor, Value bytes, int64_t alignment, Type pointer) {
  enum { MALLOC_ALIGNMENT = 16 };
  Type plain = llvm_plain_pointer(builder);
  if (llvm_target(builder)->has_aligned_alloc) {
    if (alignment < MALLOC_ALIGNMENT) alignment = MALLOC_ALIGNMENT;
    bytes = llvm_sum(builder, 0, bytes, padding_to(builder, bytes, alignment));
    Value start = llvm_call_library(builder, "aligned_alloc", plain, VALUES(llvm_index(builder, alignment), bytes));
    descriptor->allocated = descriptor->aligned = in_space(builder, start, pointer);
    return;
  }
  Value start =
      llvm_call_library(builder, "malloc", plain, VALUES(llvm_sum(builder, 0, bytes, llvm_index(builder, alignment))));
  descriptor->allocated = descriptor->aligned = in_space(builder, start, pointer);
  if (!alignment) return;
  Value padding =
      padding_to(builder, build_cast(builder, OP_LLVM_PTRTOINT, start, llvm_target(builder)->index), alignment);
  descriptor->aligned = llvm_offset(builder, descriptor->allocated, llvm_int_type(builder, 8), padding, LLVM_INBOUNDS);
}

// One with a layout is a view of a buffer that has none, in which its symbols play no part.
static bool allocate_with_layout(Builder *builder, Op op) {
  Body *body = builder->body;
  Attr alignment = op_property(body, op, "alignment");
  IndexItems sizes = shape_items(builder, value_type(body, op), op_group_operands(builder, op, "dynamicSizes"));
  Value view = build_buffer(builder, value_type(body, op), sizes, alignment ? attr_int64(alignment) : 0);
  if (op_kind(body, op) == OP_MEMREF_ALLOCA) {
    Op alloc = op_operand(body, view, 0);
    Builder at_alloc = builder_before(body, builder->scratch, alloc);
    OpParts parts = op_parts(builder, alloc);
    replace_with_new(&at_alloc, alloc, OP_MEMREF_ALLOCA, &parts);
  }
  return replace_with_value(body, op, view);
}

static bool lower_allocation(Builder *builder, Op op) {
  Type type = value_type(builder->body, op), element = converted_type(builder, type->type);
  if (memref_layout(type)) return allocate_with_layout(builder, op);
  Type pointer = llvm_member_type(converted_type(builder, type), FIELD_ALIGNED);
  Descriptor descriptor = descriptor_of_buffer(builder, type, 0, converted_values(builder, op_operands(builder, op)));
  Value count = element_count(builder, descriptor.sizes);
  int64_t alignment = buffer_alignment(builder, op, element);
  if (op_kind(builder->body, op) == OP_MEMREF_ALLOCA)
    descriptor.allocated = descriptor.aligned = llvm_alloca(builder, element, count, pointer, alignment);
  else
    allocate_on_heap(builder, &descriptor, llvm_product(builder, 0, count, llvm_size_of(builder, element)), alignment,
                     pointer);
  return replace_converted(builder, op, VALUES(descriptor_pack(builder, type, descriptor)));
}

static bool lower_dealloc(Builder *builder, Op op) {
  Value pointer = descriptor_pointer(builder, op_operand(builder->body, op, 0), FIELD_ALLOCATED);
  llvm_call_library(builder, "free", NULL, VALUES(in_space(builder, pointer, llvm_plain_pointer(builder))));
  return erase_lowered(builder, op);
}

static bool lower_scope(Builder *builder, Op op) {
  Value saved = BUILD(builder, OP_LLVM_STACKSAVE, .types = TYPES(llvm_plain_pointer(builder)));
  ValueList results = inline_block(builder, entry_of(builder, op, 0), NO_VALUES);
  BUILD_VALUE(builder, OP_LLVM_STACKRESTORE, saved);
  return replace_op(builder->body, op, results);
}

// Its region may have only one block, so it cannot wait for the lowering of memref.
static bool lower_scope_with_regions(Builder *builder, Op op) {
  FOR_EACH_OP (inner, builder->body, entry_of(builder, op, 0))
    if (op_region_count(builder->body, inner)) return lower_scope(builder, op);
  return false;
}

const Pattern scopes_around_branches[] = {PATTERN(OP_MEMREF_ALLOCA_SCOPE, "scope_to_llvm", lower_scope_with_regions),
                                          {0}};

// Copies

static bool is_dense(const Builder *builder, Type memref) {
  int64_t rank = type_rank(memref), last = rank;
  while (last > 0 && type_sizes(memref)[last - 1] == 1) last--;
  return dimensions_are_contiguous(builder->scratch, memref, (Range){0, (uint32_t)rank}) &&
         (!last || layout_of(builder->scratch, memref).strides[last - 1] == 1);
}

// One of unknown rank takes the type of the other.
static Value with_rank_of(Builder *builder, Value memref, Type other) {
  Context *context = builder->body->context;
  Type type = value_type(builder->body, memref);
  if (type_rank(type) != UNRANKED) return memref;
  Type ranked = type_memref(context, type->type, type_rank(other), type_sizes(other), NULL, memref_space(type));
  return build_cast(builder, OP_MEMREF_CAST, memref, open_type(builder, ranked));
}

static Value count_elements(Builder *builder, Value unranked, Value rank) {
  Value zero = llvm_index(builder, 0), one = llvm_index(builder, 1);
  Op loop = build_for(builder, zero, rank, one, VALUES(one));
  Builder inside = builder_in(builder, loop, 0);
  const Value *arguments = inside.block->arguments.items;
  build_terminator(&inside,
                   VALUES(llvm_product(&inside, 0, arguments[1], unranked_size(&inside, unranked, arguments[0]))));
  return loop;
}

// The elements are numbered with the first dimension running fastest. The descriptor has its offset just before its
// sizes, and its strides just after them.
static Value numbered_element(Builder *builder, Value unranked, Value rank, Value number) {
  Value zero = llvm_index(builder, 0), one = llvm_index(builder, 1),
        offset = unranked_size(builder, unranked, llvm_index(builder, -1));
  Op loop = build_for(builder, zero, rank, one, VALUES(offset, number));
  Builder inside = builder_in(builder, loop, 0);
  const Value *arguments = inside.block->arguments.items;
  Value size = unranked_size(&inside, unranked, arguments[0]);
  Value stride = unranked_size(&inside, unranked, llvm_sum(&inside, 0, arguments[0], rank));
  Value position =
      llvm_sum(&inside, 0, arguments[1],
               llvm_product(&inside, 0, build_binary(&inside, OP_LLVM_UREM, 0, arguments[2], size), stride));
  build_terminator(&inside, VALUES(position, build_binary(&inside, OP_LLVM_UDIV, 0, arguments[2], size)));
  Type element = converted_type(builder, value_type(builder->body, unranked)->type);
  return llvm_offset(builder, descriptor_pointer(builder, unranked, FIELD_ALIGNED), element, loop, LLVM_INBOUNDS);
}

static bool copy_unranked(Builder *builder, Op op) {
  Value source = op_operand(builder->body, op, 0),
        rank = llvm_member(builder, converted(builder, source), UNRANKED_RANK);
  Value count = count_elements(builder, source, rank), zero = llvm_index(builder, 0), one = llvm_index(builder, 1);
  Value bytes = llvm_size_of(builder, converted_type(builder, value_type(builder->body, source)->type));
  Builder inside = builder_in(builder, build_for(builder, zero, count, one, NO_VALUES), 0);
  Value from = numbered_element(&inside, source, rank, inside.block->arguments.items[0]);
  llvm_memcpy(&inside,
              numbered_element(&inside, op_operand(builder->body, op, 1), rank, inside.block->arguments.items[0]), from,
              bytes);
  build_terminator(&inside, NO_VALUES);
  return erase_lowered(builder, op);
}

static bool lower_copy(Builder *builder, Op op) {
  Body *body = builder->body;
  Type from = op_operand_type(body, op, 0), to = op_operand_type(body, op, 1);
  if (type_rank(from) == UNRANKED && type_rank(to) == UNRANKED) return copy_unranked(builder, op);
  Value source = with_rank_of(builder, op_operand(body, op, 0), to),
        target = with_rank_of(builder, op_operand(body, op, 1), from);
  if (!is_dense(builder, value_type(body, source)) || !is_dense(builder, value_type(body, target))) {
    ValueList at;
    Builder inside = build_nest(builder, build_dims(builder, type_has_static_shape(to) ? target : source), &at);
    build_store(&inside, build_load(&inside, source, at), target, at);
    return erase_lowered(builder, op);
  }
  Value bytes = llvm_size_of(builder, converted_type(builder, from->type));
  for (int64_t i = 0; i < type_rank(value_type(body, source)); i++)
    bytes = llvm_product(builder, 0, bytes, descriptor_size(builder, source, i));
  Value start = element_address(builder, source, NO_VALUES, false);
  llvm_memcpy(builder, element_address(builder, target, NO_VALUES, false), start, bytes);
  return erase_lowered(builder, op);
}

// Globals

static void initialize_with_zeros(const Builder *builder, Op global, Type type) {
  Builder inside = builder_at_end(builder, build_block(builder, op_region(builder->body, global, 0), NO_TYPES));
  BUILD_VALUE(&inside, OP_LLVM_RETURN, llvm_zero(&inside, type));
}

static bool lower_global(Builder *builder, Op op) {
  Body *body = builder->body;
  Context *context = body->context;
  Type memref = op_property(body, op, "type");
  if (!converted_type(builder, memref) || memref_layout(memref)) return false;
  Type type = converted_type(builder, memref->type);
  for (int64_t i = type_rank(memref); i--;) type = llvm_array(context, type, type_sizes(memref)[i]);
  Attr value = op_property(body, op, "initial_value"), space = memref_space(memref);
  bool is_unwritten = value && value->kind == ATTR_UNIT,
       is_private = value && !slice_is(op_symbol_visibility(body, op), "public");
  if (value && !is_unwritten && type_is_scalar_number(type))
    value = llvm_retyped(context, dense_element(context, llvm_spelled_out(body->module, value, builder->position), 0),
                         type);
  Op global = BUILD(builder, OP_LLVM_GLOBAL, .like = op,
                    .properties = {PROPERTY("global_type", type), PROPERTY("value", is_unwritten ? NULL : value),
                                   NUMBERED("linkage", is_private ? LLVM_PRIVATE : LLVM_EXTERNAL),
                                   NUMBERED("addr_space", space ? attr_int64(space) : 0)});
  if (is_unwritten) initialize_with_zeros(builder, global, type);
  return erase_lowered(builder, op);
}

static bool lower_get_global(Builder *builder, Op op) {
  Type type = value_type(builder->body, op);
  if (memref_layout(type)) return false;
  Value address = llvm_address_of(builder, op_property(builder->body, op, "name"),
                                  llvm_member_type(converted_type(builder, type), FIELD_ALIGNED));
  return replace_converted(
      builder, op, VALUES(descriptor_pack(builder, type, descriptor_of_buffer(builder, type, address, NO_VALUES))));
}

const Pattern memref_buffers_to_llvm[] = {
    PATTERN(OP_MEMREF_ALLOC, "allocation_to_llvm", lower_allocation),
    PATTERN(OP_MEMREF_ALLOCA, "allocation_to_llvm", lower_allocation),
    PATTERN(OP_MEMREF_DEALLOC, "dealloc_to_llvm", lower_dealloc),
    PATTERN(OP_MEMREF_ALLOCA_SCOPE, "scope_to_llvm", lower_scope),
    PATTERN(OP_MEMREF_COPY, "copy_to_llvm", lower_copy),
    PATTERN(OP_MEMREF_GLOBAL, "global_to_llvm", lower_global),
    PATTERN(OP_MEMREF_GET_GLOBAL, "get_global_to_llvm", lower_get_global),
    {0},
};
