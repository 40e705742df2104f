// The types of the llvm dialect, and the fields of a Term that each uses.
//
//   !llvm.ptr      number: its address space
//   !llvm.array    type: the element; number: how many
//   !llvm.struct   children: the members; number: a set of StructTrait; data: its name, if it is STRUCT_NAMED
//   !llvm.func     as a builtin function type, with no result for void; data: one byte if it is variadic
#pragma once
#include "ir/context.h"

typedef enum { STRUCT_PACKED = 1, STRUCT_NAMED = 2, STRUCT_OPAQUE = 4 } StructTrait;

extern const TermClass llvm_pointer_class, llvm_array_class, llvm_struct_class, llvm_function_class, llvm_void_class;

static inline bool llvm_type_is(Type type, const TermClass *term_class) {
  return type->kind == TYPE_DIALECT && type->term_class == term_class;
}
static inline bool llvm_is_pointer(Type type) { return llvm_type_is(type, &llvm_pointer_class); }
static inline bool llvm_is_variadic(Type function) { return function->size != 0; }

Type llvm_pointer(Context *context, int64_t address_space);
Type llvm_array(Context *context, Type element, int64_t count);
Type llvm_struct(Context *context, const Type *members, uint32_t count);
// From a builtin function type with at most one result.
Type llvm_function(Context *context, Type signature, bool is_variadic);

// LLVM's name for the format, such as "half"; NULL if it has no such type.
const char *llvm_float_name(const FloatFormat *format);
// Whether a value in the llvm dialect may have this type.
bool llvm_is_value_type(Type type);
// The type of a member of a struct or array; NULL if there is no such member.
Type llvm_member_type(Type aggregate, int64_t index);
// The same at the end of a path, which is a dense array.
Type llvm_type_at(Type aggregate, Attr path);
