// What the files of the vector dialect share: shapes under construction, and the hooks that ops.def names.
#pragma once
#include "dialect/common/rows.h"
#include "dialect/vector/enums.h"

extern const Enum vector_iterator_type;

// shapes.c

// A vector's dimensions, gathered one by one. It starts zeroed but for its arena.
typedef struct {
  Arena *arena;
  SizeList sizes;
  VEC(bool) scalable;
} VectorShape;

void shape_add(VectorShape *shape, int64_t size, bool scalable);
// Adds dimensions first..end of a vector.
void shape_add_from(VectorShape *shape, Type vector, int64_t first, int64_t end);
Type shape_vector(Context *context, const VectorShape *shape, Type element);
// The same, but the element itself if there is no dimension.
Type shape_vector_or_scalar(Context *context, const VectorShape *shape, Type element);
// In size and in whether it scales.
bool same_dimension(Type a, int64_t in_a, Type b, int64_t in_b);
int64_t scalable_count(Type vector);
// Whether the shapes allow it. `from` may be a scalar.
bool vector_broadcasts_to(Type from, Type to);
// The bits in a vector's last dimension, or in a scalar; 0 if that is unknown or overflows.
int64_t minor_bits(Type type);
static inline Type named_type(const Body *body, Op op, const char *name) {
  return value_type(body, op_named_value(body, op, name));
}
// Fails unless `given` is `wanted`. `what` names it: "a result".
void vector_require_type(Verifier *verifier, const char *what, Type given, Type wanted);
void vector_require_same_element(Verifier *verifier, Type a, Type b);
// A type that must be a vector.
Type vector_parse_type(Parser *parser);

extern const TypeRule vector_type_rules[];

typedef void VerifyHook(Verifier *verifier, const Body *body, Op op);
typedef void ParseHook(Parser *parser, OpState *state);
typedef void PrintHook(Printer *printer, const Body *body, Op op);

// lanes.c
VerifyHook vector_verify_broadcast, vector_verify_shape_cast, vector_verify_bitcast, vector_verify_extract,
    vector_verify_insert, vector_verify_from_elements, vector_verify_to_elements, vector_verify_shuffle,
    vector_verify_transpose, vector_verify_extract_slice, vector_verify_insert_slice, vector_verify_scalable_extract,
    vector_verify_scalable_insert;
void vector_infer_element_types(Parser *parser, OpState *state, ParsedPart parts[]);
void vector_infer_shuffled_type(Parser *parser, OpState *state, ParsedPart parts[]);

// reductions.c
VerifyHook vector_verify_reduction, vector_verify_multi_reduction, vector_verify_scan, vector_verify_contract,
    vector_verify_outerproduct;
ParseHook vector_parse_contract, vector_parse_outerproduct;
PrintHook vector_print_contract, vector_print_outerproduct;
// The mask of a verified contraction: one dimension for each iterator.
Type vector_contraction_mask(Arena *arena, const Body *body, Op op);

// mask.c
VerifyHook vector_verify_constant_mask, vector_verify_create_mask, vector_verify_mask;
ParseHook vector_parse_mask;
PrintHook vector_print_mask;
// What a vector.mask yields, if it holds no op and chooses lane by lane between that and its passthru; else 0.
Value vector_selected_value(const Body *body, Op op);

// memory.c
VerifyHook vector_verify_load, vector_verify_store, vector_verify_masked_access, vector_verify_gather,
    vector_verify_scatter, vector_verify_type_cast;
// Fails unless the group `indices` has one operand for each dimension of `base`.
void vector_verify_index_count(Verifier *verifier, const Body *body, Op op, const char *indices);
// Fails unless a write gives a new tensor when `base` is one, and else nothing.
VerifyHook vector_verify_written_result;
// As load and store demand of their memref.
bool vector_has_unit_last_stride(Arena *arena, Type memref);

// transfer.c
VerifyHook vector_verify_transfer_read, vector_verify_transfer_write;
ParseHook vector_parse_transfer_read, vector_parse_transfer_write;
PrintHook vector_print_transfer_read, vector_print_transfer_write;
// The mask of a transfer: the vector's dimensions in memory's order, less those that are broadcast. NULL unless each
// result of the map is 0 or a dimension of its own.
Type vector_transfer_mask(Context *context, Arena *arena, Type vector, Attr map);
// Whether the map's results are its last dimensions, in order.
bool vector_is_minor_identity(Attr map);

RunHook vector_run_extract, vector_run_insert, vector_run_to_elements, vector_run_broadcast, vector_run_transpose,
    vector_run_shuffle, vector_run_interleave, vector_run_deinterleave, vector_run_extract_strided_slice,
    vector_run_insert_strided_slice, vector_run_bitcast, vector_run_step, vector_run_create_mask,
    vector_run_constant_mask, vector_run_reduction, vector_run_multi_reduction, vector_run_outerproduct,
    vector_run_contract, vector_run_load, vector_run_store, vector_run_masked_access, vector_run_transfer,
    vector_run_packed_access, vector_run_gather, vector_run_scatter, vector_run_type_cast, vector_run_scan,
    vector_run_mask, vector_run_print;
