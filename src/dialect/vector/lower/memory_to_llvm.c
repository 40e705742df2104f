// Lowers the accesses of vectors to memory, row by row. LLVM packs the lanes of a vector bit to bit, while an element
// of a memref takes a power of two of bytes; so lanes of any other width are moved as wider integers.
#include "dialect/llvm/descriptor.h"
#include "dialect/vector/lower/rows.h"

static Type stored_type(const Builder *builder, Type row) {
  uint32_t bits = (uint32_t)(8 * llvm_number_bytes(row));
  return !row->lane.width || bits == row->lane.width
             ? row
             : type_with_element(builder->body->context, row, llvm_int_type(builder, bits));
}

static Type bits_type(const Builder *builder, Type row) {
  return type_with_element(builder->body->context, row, llvm_int_type(builder, row->lane.width));
}

static Value to_stored(Builder *builder, Value row) {
  Type type = value_type(builder->body, row), stored = stored_type(builder, type);
  if (stored == type) return row;
  return llvm_resized(builder,
                      type->lane.format ? build_cast(builder, OP_LLVM_BITCAST, row, bits_type(builder, type)) : row,
                      stored, false);
}

static Value from_stored(Builder *builder, Value row, Type type) {
  if (value_type(builder->body, row) == type) return row;
  row = llvm_resized(builder, row, bits_type(builder, type), false);
  return type->lane.format ? build_cast(builder, OP_LLVM_BITCAST, row, type) : row;
}

typedef struct {
  Op op;
  bool is_store;
  int64_t alignment;
  Value address, mask;
  Value lanes; // what is stored, or what a load gives where it is masked off
} RowAccess;

static OpKind intrinsic_for(OpKind kind) {
  switch (kind) {
  case OP_VECTOR_MASKEDLOAD: return OP_LLVM_MASKED_LOAD;
  case OP_VECTOR_MASKEDSTORE: return OP_LLVM_MASKED_STORE;
  case OP_VECTOR_GATHER: return OP_LLVM_MASKED_GATHER;
  case OP_VECTOR_SCATTER: return OP_LLVM_MASKED_SCATTER;
  case OP_VECTOR_EXPANDLOAD: return OP_LLVM_MASKED_EXPANDLOAD;
  default: return OP_LLVM_MASKED_COMPRESSSTORE;
  }
}

// Returns the row if it is loaded.
static Value access_row(Builder *builder, RowAccess access, Type type) {
  Body *body = builder->body;
  Value lanes = access.lanes ? to_stored(builder, access.lanes) : 0;
  if (!access.mask) {
    bool is_nontemporal = attr_int64(op_property(body, access.op, "nontemporal"));
    if (access.is_store) llvm_store(builder, lanes, access.address, access.alignment, is_nontemporal);
    return access.is_store ? 0
                           : from_stored(builder,
                                         llvm_load(builder, stored_type(builder, type), access.address,
                                                   access.alignment, is_nontemporal),
                                         type);
  }
  OpKind kind = intrinsic_for(op_kind(body, access.op));
  ValueList operands =
      access.is_store ? VALUES(lanes, access.address, access.mask) : VALUES(access.address, access.mask, lanes);
  OpParts parts = {.operands = {operands}};
  if (schema_property(schema_of(body->context, kind), SLICE("alignment")))
    parts.properties[0] = NUMBERED("alignment", access.alignment);
  Op built = build_op(builder, kind, &parts);
  return access.is_store ? 0 : from_stored(builder, built, type);
}

// An index of a gather counts the elements of the base in row-major order, whatever its layout.
static Value scattered_addresses(Builder *builder, Value base, ValueList origin, Value distances) {
  Body *body = builder->body;
  Type memref = value_type(body, base), element = converted_type(builder, memref->type);
  Type type = type_with_element(body->context, value_type(body, distances), llvm_target(builder)->index);
  distances = llvm_resized(builder, distances, type, true);
  if (!memref_layout(memref))
    return llvm_offset(builder, element_address(builder, base, origin, false), element, distances, LLVM_MAY_WRAP);
  Value first = llvm_index(builder, 0), position = llvm_integer(builder, type, 0);
  for (uint32_t i = 0; i < origin.count; i++)
    first = llvm_sum(builder, 0, llvm_product(builder, 0, first, descriptor_size(builder, base, i)), origin.items[i]);
  Value rest = llvm_sum(builder, 0, distances, llvm_splat(builder, type, first));
  for (uint32_t i = origin.count; i--;) {
    Value index = rest;
    if (i) { // a lane that is masked off must not divide poison, or by zero
      Value size = descriptor_size(builder, base, i);
      size = llvm_splat(builder, type, build_binary(builder, OP_LLVM_UMAX, 0, size, llvm_index(builder, 1)));
      index = build_binary(builder, OP_LLVM_UREM, 0, rest, size);
      rest = build_binary(builder, OP_LLVM_UDIV, 0, rest, size);
    }
    position =
        llvm_sum(builder, 0, position,
                 llvm_product(builder, 0, index, llvm_splat(builder, type, descriptor_stride(builder, base, i))));
  }
  return llvm_offset(builder, element_address(builder, base, NO_VALUES, false), element, position, LLVM_MAY_WRAP);
}

static ValueList rows_of(Builder *builder, Op op, const char *name) {
  bool has_it = schema_slot(op_schema(builder->body, op), slice_of(name)) != NO_SLOT;
  return has_it ? llvm_leaves(builder, converted(builder, op_named_value(builder->body, op, name))) : NO_VALUES;
}

// The indices of a row, which is `point` from the origin in the dimensions before the last.
static ValueList row_origin(Builder *builder, ValueList origin, const int64_t *point, uint32_t outer) {
  ValueList indices = values_joined(builder, origin, NO_VALUES);
  Value *moved = indices.items + indices.count - (outer ? outer + 1 : 0);
  for (uint32_t i = 0; i < outer; i++) moved[i] = llvm_sum(builder, 0, moved[i], llvm_index(builder, point[i]));
  return indices;
}

static bool access_whole_element(Builder *builder, Op op, bool is_store) {
  ValueList operands = op_operands(builder, op);
  return REPLACE(builder, op, is_store ? OP_MEMREF_STORE : OP_MEMREF_LOAD, .operands = {operands}, .like = op);
}

static bool lower_access(Builder *builder, Op op) {
  Body *body = builder->body;
  OpKind kind = op_kind(body, op);
  bool is_store = !op_result_count(body, op), is_scattered = kind == OP_VECTOR_GATHER || kind == OP_VECTOR_SCATTER;
  Value base = op_named_value(body, op, "base");
  Type memref = value_type(body, base), vector = is_store ? named_type(body, op, "valueToStore") : value_type(body, op);
  if (memref->type == vector && (kind == OP_VECTOR_LOAD || kind == OP_VECTOR_STORE))
    return access_whole_element(builder, op, is_store);
  uint32_t outer = type_rank(vector) ? (uint32_t)type_rank(vector) - 1 : 0;
  if (memref->type != vector->type || (!is_scattered && outer && outer >= type_rank(memref))) return false;
  Type type = converted_type(builder, vector);
  ValueList origin = converted_values(builder, op_group_operands(builder, op, is_scattered ? "offsets" : "indices"));
  ValueList masks = rows_of(builder, op, "mask"), lanes = rows_of(builder, op, is_store ? "valueToStore" : "pass_thru");
  ValueList distances = is_scattered ? rows_of(builder, op, "indices") : NO_VALUES,
            rows = new_value_list(builder, llvm_leaf_types(builder, type).count);
  int64_t *point = ARENA_NEW(builder->scratch, int64_t, outer + 1);
  for (uint32_t i = 0; i < rows.count; i++, next_point(point, type_sizes(vector), outer)) {
    // A promise of alignment is about the first row.
    RowAccess access = {op, is_store, access_alignment(builder, i && !is_scattered ? 0 : op, memref, vector),
                        .mask = masks.count ? masks.items[i] : 0, .lanes = lanes.count ? lanes.items[i] : 0};
    access.address = is_scattered ? scattered_addresses(builder, base, origin, distances.items[i])
                                  : element_address(builder, base, row_origin(builder, origin, point, outer), false);
    rows.items[i] = access_row(builder, access, llvm_row_type(type));
  }
  return replace_converted(builder, op, is_store ? NO_VALUES : VALUES(llvm_from_leaves(builder, type, rows)));
}

// What unrolling leaves: a row along the last dimension, whose stride is 1.
static bool lower_row_transfer(Builder *builder, Op op) {
  Body *body = builder->body;
  bool is_store = op_kind(body, op) == OP_VECTOR_TRANSFER_WRITE;
  Value base = op_named_value(body, op, "base"), mask = op_named_value(body, op, "mask"), row = op_operand(body, op, 0);
  Type memref = value_type(body, base), type = value_type(body, is_store ? row : op);
  if (type_rank(type) != 1 || memref->type != type->type ||
      !vector_is_minor_identity(op_property(body, op, "permutation_map")) ||
      !vector_has_unit_last_stride(builder->scratch, memref))
    return false;
  ValueList indices = op_group_operands(builder, op, "indices");
  if (!attr_int64_at(op_property(body, op, "in_bounds"), 0)) {
    Value size = item_value(builder, build_dim(builder, base, indices.count - 1));
    Value room = build_binary(builder, OP_ARITH_SUBI, 0, size, indices.items[indices.count - 1]);
    mask = build_both(builder, mask,
                      build_cast(builder, OP_VECTOR_CREATE_MASK, room,
                                 type_with_element(body->context, type, body->context->bool_type)));
  }
  if (!mask)
    return REPLACE(builder, op, is_store ? OP_VECTOR_STORE : OP_VECTOR_LOAD,
                   .operands = {is_store ? VALUES(row, base) : VALUES(base), indices});
  if (!is_store) row = vector_broadcast(builder, op_named_value(body, op, "padding"), type);
  return REPLACE(builder, op, is_store ? OP_VECTOR_MASKEDSTORE : OP_VECTOR_MASKEDLOAD,
                 .operands = {VALUES(base), indices, VALUES(mask, row)});
}

const Pattern vector_memory_to_llvm[] = {
    PATTERN(OP_VECTOR_LOAD, "vector_access_to_llvm", lower_access),
    PATTERN(OP_VECTOR_STORE, "vector_access_to_llvm", lower_access),
    PATTERN(OP_VECTOR_MASKEDLOAD, "vector_access_to_llvm", lower_access),
    PATTERN(OP_VECTOR_MASKEDSTORE, "vector_access_to_llvm", lower_access),
    PATTERN(OP_VECTOR_EXPANDLOAD, "vector_access_to_llvm", lower_access),
    PATTERN(OP_VECTOR_COMPRESSSTORE, "vector_access_to_llvm", lower_access),
    PATTERN(OP_VECTOR_GATHER, "vector_access_to_llvm", lower_access),
    PATTERN(OP_VECTOR_SCATTER, "vector_access_to_llvm", lower_access),
    PATTERN(OP_VECTOR_TRANSFER_READ, "row_transfer_to_access", lower_row_transfer),
    PATTERN(OP_VECTOR_TRANSFER_WRITE, "row_transfer_to_access", lower_row_transfer),
    {0},
};
