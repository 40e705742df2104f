// The types that others become in the llvm dialect, and the fields of a memref there.
#include "dialect/llvm/descriptor.h"
#include "dialect/memref/layouts.h"

// Types

static Type vector_for(Context *context, const LlvmTarget *target, Type vector) {
  int64_t rank = type_rank(vector);
  Type type = llvm_type_for(context, target, vector->type);
  if (!type) return NULL;
  type = rank ? type_vector(context, type, 1, type_sizes(vector) + rank - 1, vector_scalable(vector) + rank - 1)
              : type_vector(context, type, 1, &(int64_t){1}, NULL);
  for (int64_t i = rank - 1; i-- > 0;) {
    if (vector_scalable(vector)[i]) return NULL;
    type = llvm_array(context, type, type_sizes(vector)[i]);
  }
  return type;
}

typedef struct {
  Type memref;
  bool is_strided;
} LayoutQuestion;

static void ask_of_layout(Arena *scratch, void *argument) {
  LayoutQuestion *question = argument;
  question->is_strided = layout_of(scratch, question->memref).strides != NULL;
}

static Type descriptor_for(Context *context, const LlvmTarget *target, Type memref) {
  Attr space = memref_space(memref);
  if ((space && space->kind != ATTR_INTEGER) || !llvm_type_for(context, target, memref->type)) return NULL;
  if (type_rank(memref) == UNRANKED) return llvm_struct(context, (Type[]){target->index, llvm_pointer(context, 0)}, 2);
  LayoutQuestion question = {memref, true};
  if (memref_layout(memref)) with_scratch(ask_of_layout, &question);
  Type pointer = llvm_pointer(context, space ? attr_int64(space) : 0),
       list = llvm_array(context, target->index, type_rank(memref));
  Type fields[] = {pointer, pointer, target->index, list, list};
  return question.is_strided ? llvm_struct(context, fields, type_rank(memref) ? COUNT_OF(fields) : FIELD_SIZES) : NULL;
}

Type llvm_type_for(Context *context, const void *target, Type type) {
  switch (type->kind) {
  case TYPE_INDEX: return ((const LlvmTarget *)target)->index;
  case TYPE_INTEGER: return integer_width(type) ? type_signless(context, integer_width(type)) : NULL;
  case TYPE_FLOAT: return llvm_has_lanes_of(type) ? type : type_signless(context, type->lane.width);
  case TYPE_VECTOR: return vector_for(context, target, type);
  case TYPE_MEMREF: return descriptor_for(context, target, type);
  case TYPE_FUNCTION: return llvm_pointer(context, 0);
  case TYPE_COMPLEX: {
    Type part = llvm_type_for(context, target, type->type);
    return part ? llvm_struct(context, (Type[]){part, part}, 2) : NULL;
  }
  case TYPE_OPAQUE: return slice_starts_with(term_bytes(type->children[0]), SLICE("llvm.")) ? type : NULL;
  default: return llvm_is_value_type(type) ? type : NULL;
  }
}

// Fields

Value descriptor_pack(Builder *builder, Type memref, Descriptor descriptor) {
  ValueList head = VALUES(descriptor.allocated, descriptor.aligned, descriptor.offset);
  return llvm_from_leaves(builder, converted_type(builder, memref),
                          values_joined(builder, head, values_joined(builder, descriptor.sizes, descriptor.strides)));
}

Descriptor descriptor_of_buffer(Builder *builder, Type memref, Value pointer, ValueList dynamic) {
  uint32_t rank = (uint32_t)type_rank(memref);
  Layout layout = layout_of(builder->scratch, memref);
  Descriptor descriptor = {pointer, pointer, llvm_index(builder, layout.offset), new_value_list(builder, rank),
                           new_value_list(builder, rank)};
  for (uint32_t i = rank; i--;) {
    int64_t size = type_sizes(memref)[i];
    descriptor.sizes.items[i] = size == DYNAMIC ? dynamic.items[--dynamic.count] : llvm_index(builder, size);
    descriptor.strides.items[i] =
        layout.strides[i] == DYNAMIC
            ? llvm_product(builder, 0, descriptor.strides.items[i + 1], descriptor.sizes.items[i + 1])
            : llvm_index(builder, layout.strides[i]);
  }
  return descriptor;
}

static Type pointer_type(const Builder *builder, Value memref) {
  Attr space = memref_space(value_type(builder->body, memref));
  return llvm_pointer(builder->body->context, space ? attr_int64(space) : 0);
}

// The pointers come first, and then indices alone.
static Value unranked_field(Builder *builder, Value memref, int64_t pointers) {
  Value fields = llvm_member(builder, converted(builder, memref), UNRANKED_DESCRIPTOR);
  return llvm_offset(builder, fields, pointer_type(builder, memref), llvm_index(builder, pointers), LLVM_INBOUNDS);
}

Value descriptor_pointer(Builder *builder, Value memref, int64_t field) {
  if (type_rank(value_type(builder->body, memref)) != UNRANKED)
    return llvm_member(builder, converted(builder, memref), field);
  return llvm_load(builder, pointer_type(builder, memref), unranked_field(builder, memref, field), 0, false);
}

Value unranked_size(Builder *builder, Value memref, Value dimension) {
  Type index = llvm_target(builder)->index;
  Value offset = unranked_field(builder, memref, FIELD_OFFSET),
        place = llvm_sum(builder, 0, dimension, llvm_index(builder, 1));
  return llvm_load(builder, index, llvm_offset(builder, offset, index, place, LLVM_INBOUNDS), 0, false);
}

Value unranked_bytes(Builder *builder, Value descriptor) {
  Value index_bytes = llvm_size_of(builder, llvm_target(builder)->index), two = llvm_index(builder, 2);
  Value lists = llvm_product(builder, 0, llvm_member(builder, descriptor, UNRANKED_RANK), index_bytes);
  Value doubled =
      llvm_product(builder, 0, llvm_sum(builder, 0, lists, llvm_size_of(builder, llvm_plain_pointer(builder))), two);
  return llvm_sum(builder, 0, doubled, index_bytes);
}

static Value stated_or_field(Builder *builder, Value memref, int64_t stated, int64_t field, int64_t dimension) {
  if (stated != DYNAMIC) return llvm_index(builder, stated);
  return llvm_member_at(
      builder, (Member){converted(builder, memref), (int64_t[]){field, dimension}, field == FIELD_OFFSET ? 1 : 2});
}

static Layout layout_of_value(const Builder *builder, Value memref) {
  return layout_of(builder->scratch, value_type(builder->body, memref));
}

Value descriptor_offset(Builder *builder, Value memref) {
  return stated_or_field(builder, memref, layout_of_value(builder, memref).offset, FIELD_OFFSET, 0);
}

Value descriptor_size(Builder *builder, Value memref, int64_t dimension) {
  return stated_or_field(builder, memref, type_sizes(value_type(builder->body, memref))[dimension], FIELD_SIZES,
                         dimension);
}

Value descriptor_stride(Builder *builder, Value memref, int64_t dimension) {
  return stated_or_field(builder, memref, layout_of_value(builder, memref).strides[dimension], FIELD_STRIDES,
                         dimension);
}

Value element_address(Builder *builder, Value memref, ValueList indices, bool is_inside) {
  Layout layout = layout_of_value(builder, memref);
  OpFlags flags = is_inside ? FLAG_NSW : 0;
  Value position = stated_or_field(builder, memref, layout.offset, FIELD_OFFSET, 0);
  for (uint32_t i = 0; i < indices.count; i++) {
    Value stride = stated_or_field(builder, memref, layout.strides[i], FIELD_STRIDES, i);
    position = llvm_sum(builder, flags, position, llvm_product(builder, flags, indices.items[i], stride));
  }
  Type element = converted_type(builder, value_type(builder->body, memref)->type);
  return llvm_offset(builder, descriptor_pointer(builder, memref, FIELD_ALIGNED), element, position,
                     is_inside ? LLVM_INBOUNDS : LLVM_MAY_WRAP);
}

// A vector is aligned only as its lanes are, since vector.type_cast makes vectors of any buffer.
int64_t access_alignment(const Builder *builder, Op op, Type memref, Type loaded) {
  Attr promised = !op ? NULL : op_property(builder->body, op, "alignment");
  if (promised) return attr_int64(promised);
  if (loaded->kind != TYPE_VECTOR) return 0;
  int64_t bytes = llvm_number_bytes(converted_type(builder, type_element(memref->type)));
  return bytes < 8 ? bytes : 8;
}
