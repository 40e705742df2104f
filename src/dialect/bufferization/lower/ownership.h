// Freeing buffers whose owner is known only at run time.
#pragma once
#include "dialect/common/lowering.h"

// Does what bufferization.dealloc does, by comparing addresses, and gives its results.
ValueList build_conditional_frees(Builder *builder, ValueList memrefs, ValueList conditions, ValueList retained);

// Memrefs that may share a buffer.
typedef struct AliasClass {
  struct AliasClass *merged_into;
  bool has_owned;    // some buffer in it is the function's to free
  bool escapes;      // it may be in use anywhere, and so is never freed
  bool is_opaque;    // it may be in use until the end of the block
  bool is_shifted;   // a member has another address than its buffer
  bool is_handed_on; // by a terminator or a select
} AliasClass;

typedef struct {
  Arena *arena;
  Body *body;
  const NumberTable *owned; // NULL for whatever an allocation or a call gives
  Type old_signature;       // if not NULL, only the results that are tensors in it go to the caller
  NumberTable classes;
} Aliases;

void find_aliases(Aliases *aliases, const Region *function);
bool is_owned(const Aliases *aliases, Value value);
// The value's class, if it is a memref that the function may have to free; else NULL.
AliasClass *tracked_class(const Aliases *aliases, Value value);
void set_class(Aliases *aliases, Value value, AliasClass *class);

static inline bool is_result_owned(const Aliases *aliases, uint32_t index) {
  return !aliases->old_signature || function_results(aliases->old_signature)[index]->kind == TYPE_TENSOR;
}
// Whether it hands values to its blocks and takes its results from them, as its row says.
static inline bool has_known_flow(const Body *body, Op op) {
  RegionFlow flow = op_row(body, op)->flow;
  return flow == FLOW_CHOICE || flow == FLOW_FOR || flow == FLOW_WHILE || op_kind(body, op) == OP_MEMREF_ALLOCA_SCOPE;
}
