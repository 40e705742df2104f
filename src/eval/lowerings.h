// The dialects' tables of lowerings, which prepare.c lists, and the lowerings that several tables share.
#pragma once
#include "dialect/ops.h"
#include "eval/emit.h"

extern const OpLowering func_lowerings[];
extern const OpLowering cf_lowerings[];
extern const OpLowering scf_lowerings[];
extern const OpLowering spirv_composite_lowerings[];
extern const OpLowering spirv_control_lowerings[];
extern const OpLowering vector_lowerings[];
extern const OpLowering memref_lowerings[];
extern const OpLowering tensor_lowerings[];
extern const OpLowering affine_lowerings[];

void lower_call(Emitter *emitter, const Body *body, Op op);
void lower_return(Emitter *emitter, const Body *body, Op op);
void lower_branch(Emitter *emitter, const Body *body, Op op);
void lower_conditional_branch(Emitter *emitter, const Body *body, Op op);
// `values` is the dense constant of the cases; NULL if there are none.
void lower_switch_on(Emitter *emitter, const Body *body, Op op, Attr values);
void lower_unreachable(Emitter *emitter, const Body *body, Op op);
// An op that runs its one region once, and gives what that yields.
void lower_region_once(Emitter *emitter, const Body *body, Op op);
// An elementwise op on tensors of dynamic shape.
void lower_dynamic_elementwise(Emitter *emitter, const Body *body, Op op);

// Of a spirv composite: where a member is, and UB unless a signed index names one.
Place spirv_member_place(Emitter *emitter, Place whole, uint64_t index);
void spirv_assume_in_bounds(Emitter *emitter, Place array, Symbol index);

// Lowers a call of a declared function if that is one of the software-float runtime's, and says whether it did.
bool lower_runtime_call(Emitter *emitter, const Body *body, Op op, Slice callee);
