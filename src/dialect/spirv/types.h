// SPIR-V's own types and enums, and which builtin types it admits.
#pragma once
#include "ir/row.h"

// Beside each class, the fields of its terms.
extern const TermClass spirv_array;      // type: element; number: length; data: int64_t stride, 0 for none
extern const TermClass spirv_rtarray;    // as an array, with a length of 0
extern const TermClass spirv_ptr;        // type: pointee; number: storage class
extern const TermClass spirv_matrix;     // type: column; number: how many
extern const TermClass spirv_coopmatrix; // type: element; data: a CoopMatrixShape
extern const TermClass spirv_struct;     // see struct.c

typedef struct {
  int64_t sizes[2], scope, use;
} CoopMatrixShape;

extern const Enum spirv_storage_class, spirv_decoration, spirv_scope, spirv_coop_matrix_use;
extern const Enum *const spirv_enums[];
extern const TermClass *const spirv_term_classes[];
extern const TypeRule spirv_type_rules[];

static inline bool type_is_of(Type type, const TermClass *term_class) {
  return type->kind == TYPE_DIALECT && type->term_class == term_class;
}

// Whether a value of a spirv op may have this type.
bool spirv_admits(Type type);
bool spirv_is_composite(Type type);
// How many members a composite has; -1 if only the running program knows.
int64_t spirv_member_count(Type composite);
Type spirv_member_type(Type composite, int64_t index);

// A type that may stand inside one of the types above.
Type spirv_parse_member_type(Parser *parser);

// Inside its own definition a named struct is written as its name alone, and that term has no members.
static inline uint32_t struct_member_count(Type type) { return type->number < 0 ? 0 : (uint32_t)type->number; }
static inline const Type *struct_members(Type type) { return type->children; }
