// Lowers the memref ops that read or make a descriptor, or that access one element.
#include "dialect/llvm/descriptor.h"

static bool replace_with_one(Builder *builder, Op op, Value value) {
  return replace_converted(builder, op, VALUES(value));
}
static bool is_ranked(Type memref) { return type_rank(memref) != UNRANKED; }

// Elements

static Value address_of(Builder *builder, Op op, bool is_inside) {
  ValueList indices = converted_values(builder, op_group_operands(builder, op, "indices"));
  return element_address(builder, op_named_value(builder->body, op, "memref"), indices, is_inside);
}

static bool lower_access(Builder *builder, Op op) {
  Body *body = builder->body;
  bool is_store = op_kind(body, op) == OP_MEMREF_STORE,
       is_nontemporal = attr_int64(op_property(body, op, "nontemporal"));
  Type memref = op_operand_type(body, op, is_store);
  int64_t alignment = access_alignment(builder, op, memref, memref->type);
  Value address = address_of(builder, op, true);
  if (!is_store)
    return replace_with_one(
        builder, op, llvm_load(builder, converted_type(builder, memref->type), address, alignment, is_nontemporal));
  llvm_store(builder, converted_operand(builder, op, 0), address, alignment, is_nontemporal);
  return erase_lowered(builder, op);
}

static bool lower_prefetch(Builder *builder, Op op) {
  Body *body = builder->body;
  BUILD(builder, OP_LLVM_PREFETCH, .operands = {VALUES(address_of(builder, op, false))},
        .properties = {NUMBERED("rw", attr_int64(op_property(body, op, "isWrite"))),
                       PROPERTY("hint", op_property(body, op, "localityHint")),
                       NUMBERED("cache", attr_int64(op_property(body, op, "isDataCache")))});
  return erase_lowered(builder, op);
}

static bool lower_atomic(Builder *builder, Op op) {
  const char *name =
      llvm_atomic_op_for((AtomicKind)attr_int64(op_property(builder->body, op, "kind")), value_type(builder->body, op));
  if (!name) return false;
  Value address = address_of(builder, op, true);
  return REPLACE(builder, op, OP_LLVM_ATOMICRMW, .operands = {VALUES(address, op_operand(builder->body, op, 0))},
                 .properties = {NUMBERED("bin_op", enum_case_named(&llvm_atomic_op, slice_of(name))->value),
                                NUMBERED("ordering", LLVM_ACQ_REL)});
}

// An exchange takes whole bytes of an integer.
static Value to_bits(Builder *builder, Value number, Type bits) {
  Type type = value_type(builder->body, number), same = llvm_int_type(builder, type->lane.width);
  return llvm_resized(builder, type == same ? number : build_cast(builder, OP_ARITH_BITCAST, number, same), bits,
                      false);
}

static Value from_bits(Builder *builder, Value bits, Type type) {
  Value same = llvm_resized(builder, bits, llvm_int_type(builder, type->lane.width), false);
  return value_type(builder->body, same) == type ? same : build_cast(builder, OP_ARITH_BITCAST, same, type);
}

// Tries to exchange the element for what the region makes of it, until no other thread has come between.
static bool lower_generic_atomic(Builder *builder, Op op) {
  Body *body = builder->body;
  Type element = value_type(body, op), bits = llvm_int_type(builder, (uint32_t)(8 * llvm_number_bytes(element)));
  Value address = address_of(builder, op, true);
  Op loop = BUILD(builder, OP_SCF_WHILE, .operands = {VALUES(llvm_load(builder, bits, address, 0, false))},
                  .types = TYPES(bits));
  Builder inside = builder_at_end(builder, build_block(builder, op_region(body, loop, WHILE_BEFORE), TYPES(bits)));
  Value expected = inside.block->arguments.items[0];
  Value wanted =
      inline_block(&inside, entry_of(builder, op, 0), VALUES(from_bits(&inside, expected, element))).items[0];
  Op exchange =
      BUILD(&inside, OP_LLVM_CMPXCHG, .operands = {VALUES(address, expected, to_bits(&inside, wanted, bits))},
            .properties = {NUMBERED("success_ordering", LLVM_ACQ_REL), NUMBERED("failure_ordering", LLVM_MONOTONIC)});
  Value seen = llvm_member(&inside, exchange, 0), succeeded = llvm_member(&inside, exchange, 1);
  BUILD_VALUE(&inside, OP_SCF_CONDITION,
              build_binary(&inside, OP_ARITH_XORI, 0, succeeded, bool_constant(&inside, true)), seen);
  inside = builder_at_end(builder, build_block(builder, op_region(body, loop, WHILE_AFTER), TYPES(bits)));
  BUILD_VALUE(&inside, OP_SCF_YIELD, inside.block->arguments.items[0]);
  return replace_with_value(body, op, from_bits(builder, loop, element));
}

// Queries

static bool lower_dim(Builder *builder, Op op) {
  Body *body = builder->body;
  Value memref = op_operand(body, op, 0), asked = converted_operand(builder, op, 1), size = 0;
  if (!is_ranked(value_type(body, memref))) return replace_with_one(builder, op, unranked_size(builder, memref, asked));
  int64_t rank = type_rank(value_type(body, memref)), known = -1;
  if (value_integer(body, asked, &known) && known >= 0 && known < rank)
    return replace_with_one(builder, op, descriptor_size(builder, memref, known));
  for (int64_t i = 0; i < rank; i++) {
    Value own = descriptor_size(builder, memref, i);
    size = i ? llvm_select(builder, llvm_compare(builder, CMPI_EQ, asked, llvm_index(builder, i)), own, size) : own;
  }
  return replace_with_one(builder, op, size);
}

static bool lower_rank(Builder *builder, Op op) {
  Type type = op_operand_type(builder->body, op, 0);
  return replace_with_one(builder, op,
                          is_ranked(type) ? llvm_index(builder, type_rank(type))
                                          : llvm_member(builder, converted_operand(builder, op, 0), UNRANKED_RANK));
}

static bool lower_aligned_pointer(Builder *builder, Op op) {
  Value pointer = descriptor_pointer(builder, op_operand(builder->body, op, 0), FIELD_ALIGNED);
  return replace_with_one(builder, op, build_cast(builder, OP_LLVM_PTRTOINT, pointer, llvm_target(builder)->index));
}

// Views

// The buffer under the op's first operand, from its start.
static Descriptor same_buffer(Builder *builder, Op op) {
  Value source = op_operand(builder->body, op, 0), allocated = descriptor_pointer(builder, source, FIELD_ALLOCATED);
  Value aligned = descriptor_pointer(builder, source, FIELD_ALIGNED);
  return (Descriptor){.allocated = allocated, .aligned = aligned, .offset = llvm_index(builder, 0)};
}

static bool replace_with_descriptor(Builder *builder, Op op, Descriptor descriptor) {
  return replace_with_one(builder, op, descriptor_pack(builder, value_type(builder->body, op), descriptor));
}

static bool lower_metadata(Builder *builder, Op op) {
  Value source = op_operand(builder->body, op, 0);
  int64_t rank = type_rank(value_type(builder->body, source));
  ValueList results = op_results(builder, op);
  results.items[0] = descriptor_pack(builder, value_type(builder->body, op), same_buffer(builder, op));
  results.items[1] = descriptor_offset(builder, source);
  for (int64_t i = 0; i < rank; i++) {
    results.items[2 + i] = descriptor_size(builder, source, i);
    results.items[2 + rank + i] = descriptor_stride(builder, source, i);
  }
  return replace_converted(builder, op, results);
}

static ValueList converted_items(Builder *builder, IndexItems items) {
  ValueList values = new_value_list(builder, items.count);
  for (uint32_t i = 0; i < items.count; i++)
    values.items[i] =
        items.items[i].value ? converted(builder, items.items[i].value) : llvm_index(builder, items.items[i].number);
  return values;
}

static bool lower_reinterpret_cast(Builder *builder, Op op) {
  SliceItems lists = op_slice_items(builder, op);
  Descriptor descriptor = same_buffer(builder, op);
  descriptor.offset = converted_items(builder, lists.offsets).items[0];
  descriptor.sizes = converted_items(builder, lists.sizes);
  descriptor.strides = converted_items(builder, lists.strides);
  return replace_with_descriptor(builder, op, descriptor);
}

static bool lower_view(Builder *builder, Op op) {
  Descriptor bytes = same_buffer(builder, op);
  Value start =
      llvm_offset(builder, bytes.aligned, llvm_int_type(builder, 8), converted_operand(builder, op, 1), LLVM_MAY_WRAP);
  Descriptor view = descriptor_of_buffer(builder, value_type(builder->body, op), start,
                                         converted_values(builder, op_group_operands(builder, op, "sizes")));
  view.allocated = bytes.allocated;
  return replace_with_descriptor(builder, op, view);
}

// LLVM pads a row whose bytes are no power of two, and packs lanes that are no whole bytes.
static bool lower_type_cast(Builder *builder, Op op) {
  Type type = value_type(builder->body, op), row = llvm_row_type(converted_type(builder, type->type));
  int64_t length = type_sizes(row)[0];
  bool is_one_row = !type_rank(type) && type_rank(type->type) == 1;
  if (8 * llvm_number_bytes(row) != row->lane.width || (length & (length - 1) && !is_one_row)) return false;
  Descriptor source = same_buffer(builder, op), view = descriptor_of_buffer(builder, type, source.aligned, NO_VALUES);
  view.allocated = source.allocated;
  return replace_with_descriptor(builder, op, view);
}

static bool lower_cast(Builder *builder, Op op) {
  Type from = op_operand_type(builder->body, op, 0), to = value_type(builder->body, op),
       pointer = llvm_plain_pointer(builder);
  Value source = converted_operand(builder, op, 0);
  if (is_ranked(from) == is_ranked(to)) return replace_with_one(builder, op, source);
  if (is_ranked(to))
    return replace_with_one(
        builder, op,
        llvm_load(builder, converted_type(builder, to), llvm_member(builder, source, UNRANKED_DESCRIPTOR), 0, false));
  Value slot = llvm_alloca(builder, converted_type(builder, from), llvm_index(builder, 1), pointer, 0);
  llvm_store(builder, source, slot, 0, false);
  return replace_with_one(
      builder, op,
      llvm_from_leaves(builder, converted_type(builder, to), VALUES(llvm_index(builder, type_rank(from)), slot)));
}

// Stores the sizes that a memref lists, and after them the strides with which those lie end to end.
static void store_packed_shape(Builder *builder, Value shape, Value rank, Value sizes) {
  Type index = llvm_target(builder)->index;
  Value zero = llvm_index(builder, 0), one = llvm_index(builder, 1);
  Builder inside = builder_in(builder, build_for(builder, zero, rank, one, VALUES(one)), 0);
  Value passed = llvm_sum(&inside, 0, inside.block->arguments.items[0], one), stride = inside.block->arguments.items[1];
  Value dimension = build_binary(&inside, OP_LLVM_SUB, 0, rank, passed);
  Value address = element_address(&inside, shape, VALUES(dimension), true);
  Value listed = llvm_load(&inside, converted_type(builder, value_type(builder->body, shape)->type), address, 0, false);
  Value size = llvm_resized(&inside, listed, index, true),
        place = llvm_offset(&inside, sizes, index, dimension, LLVM_INBOUNDS);
  llvm_store(&inside, size, place, 0, false);
  llvm_store(&inside, stride, llvm_offset(&inside, place, index, rank, LLVM_INBOUNDS), 0, false);
  build_terminator(&inside, VALUES(llvm_product(&inside, 0, stride, size)));
}

// One with a ranked result is expanded instead.
static bool lower_reshape(Builder *builder, Op op) {
  enum { ALIGNMENT = 8 };
  Type type = value_type(builder->body, op), pointer = llvm_plain_pointer(builder);
  if (is_ranked(type) || !may_add_blocks(builder)) return false;
  Value source = op_operand(builder->body, op, 0), shape = op_operand(builder->body, op, 1),
        rank = descriptor_size(builder, shape, 0);
  Value descriptor =
      llvm_from_leaves(builder, converted_type(builder, type), VALUES(rank, llvm_poison(builder, pointer)));
  Value fields =
            llvm_alloca(builder, llvm_int_type(builder, 8), unranked_bytes(builder, descriptor), pointer, ALIGNMENT),
        next = fields;
  for (int64_t field = FIELD_ALLOCATED; field <= FIELD_OFFSET; field++) {
    Value value = field == FIELD_OFFSET ? llvm_index(builder, 0) : descriptor_pointer(builder, source, field);
    llvm_store(builder, value, next, 0, false);
    next = llvm_offset(builder, next, value_type(builder->body, value), llvm_index(builder, 1), LLVM_INBOUNDS);
  }
  store_packed_shape(builder, shape, rank, next);
  return replace_with_one(builder, op,
                          llvm_with_member(builder, (Member){descriptor, &(int64_t){UNRANKED_DESCRIPTOR}, 1}, fields));
}

static bool lower_space_cast(Builder *builder, Op op) {
  if (!is_ranked(value_type(builder->body, op))) return false;
  Type type = converted_type(builder, value_type(builder->body, op)), pointer = llvm_member_type(type, FIELD_ALIGNED);
  ValueList fields = llvm_leaves(builder, converted_operand(builder, op, 0));
  for (uint32_t i = FIELD_ALLOCATED; i <= FIELD_ALIGNED; i++)
    if (value_type(builder->body, fields.items[i]) != pointer)
      fields.items[i] = build_cast(builder, OP_LLVM_ADDRSPACECAST, fields.items[i], pointer);
  return replace_with_one(builder, op, llvm_from_leaves(builder, type, fields));
}

static bool drop_promise(Builder *builder, Op op) {
  return replace_converted(builder, op, converted_values(builder, op_operands(builder, op)));
}

const Pattern memref_to_llvm[] = {
    PATTERN(OP_MEMREF_LOAD, "access_to_llvm", lower_access),
    PATTERN(OP_MEMREF_STORE, "access_to_llvm", lower_access),
    PATTERN(OP_MEMREF_PREFETCH, "prefetch_to_llvm", lower_prefetch),
    PATTERN(OP_MEMREF_ATOMIC_RMW, "atomic_to_llvm", lower_atomic),
    PATTERN(OP_MEMREF_GENERIC_ATOMIC_RMW, "atomic_to_exchanges", lower_generic_atomic),
    PATTERN(OP_MEMREF_DIM, "dim_to_llvm", lower_dim),
    PATTERN(OP_MEMREF_RANK, "rank_to_llvm", lower_rank),
    PATTERN(OP_MEMREF_EXTRACT_ALIGNED_POINTER_AS_INDEX, "aligned_pointer_to_llvm", lower_aligned_pointer),
    PATTERN(OP_MEMREF_EXTRACT_STRIDED_METADATA, "metadata_to_llvm", lower_metadata),
    PATTERN(OP_MEMREF_REINTERPRET_CAST, "reinterpret_cast_to_llvm", lower_reinterpret_cast),
    PATTERN(OP_MEMREF_VIEW, "view_to_llvm", lower_view),
    PATTERN(OP_VECTOR_TYPE_CAST, "type_cast_to_llvm", lower_type_cast),
    PATTERN(OP_MEMREF_CAST, "memref_cast_to_llvm", lower_cast),
    PATTERN(OP_MEMREF_RESHAPE, "unranked_reshape_to_llvm", lower_reshape),
    PATTERN(OP_MEMREF_MEMORY_SPACE_CAST, "space_cast_to_llvm", lower_space_cast),
    PATTERN(OP_MEMREF_ASSUME_ALIGNMENT, "drop_promise", drop_promise),
    PATTERN(OP_MEMREF_DISTINCT_OBJECTS, "drop_promise", drop_promise),
    {0},
};
