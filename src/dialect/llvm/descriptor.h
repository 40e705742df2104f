// A memref in the llvm dialect, as MLIR lays it out. A ranked one is a struct of the pointer that was allocated, the
// pointer that it counts from, its offset, and an array each of its sizes and strides. An unranked one is its rank and
// a pointer to such a struct. Functions that take a `memref` take the value before its conversion, whose type they use.
#pragma once
#include "dialect/llvm/build.h"

enum { FIELD_ALLOCATED, FIELD_ALIGNED, FIELD_OFFSET, FIELD_SIZES, FIELD_STRIDES };
enum { UNRANKED_RANK, UNRANKED_DESCRIPTOR };

typedef struct {
  Value allocated, aligned, offset;
  ValueList sizes, strides;
} Descriptor;

Value descriptor_pack(Builder *builder, Type memref, Descriptor descriptor);
// That of a buffer of this type, which has no layout or is static, at a pointer. `dynamic` are the converted sizes.
Descriptor descriptor_of_buffer(Builder *builder, Type memref, Value pointer, ValueList dynamic);

// The allocated or the aligned pointer, of an unranked memref too.
Value descriptor_pointer(Builder *builder, Value memref, int64_t field);
Value descriptor_offset(Builder *builder, Value memref);
Value descriptor_size(Builder *builder, Value memref, int64_t dimension);
Value descriptor_stride(Builder *builder, Value memref, int64_t dimension);
// A size of an unranked memref.
Value unranked_size(Builder *builder, Value memref, Value dimension);
// The bytes that the struct behind an unranked descriptor takes.
Value unranked_bytes(Builder *builder, Value descriptor);

// Where an element is, given converted indices. Unless it `is_inside` the buffer, the arithmetic may wrap.
Value element_address(Builder *builder, Value memref, ValueList indices, bool is_inside);
// What an op, which may be 0, promises of its address, or else what its elements have; 0 if that is the loaded type's
// own.
int64_t access_alignment(const Builder *builder, Op op, Type memref, Type loaded);
