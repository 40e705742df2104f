// The `verify` hooks of the memref ops that give another view of the same memory.
#pragma once
#include "dialect/common/shaped.h"

void verify_memref_cast(Verifier *verifier, const Body *body, Op op);
void verify_memory_space_cast(Verifier *verifier, const Body *body, Op op);
void verify_reinterpret_cast(Verifier *verifier, const Body *body, Op op);
void verify_subview(Verifier *verifier, const Body *body, Op op);
void verify_view(Verifier *verifier, const Body *body, Op op);
void verify_memref_transpose(Verifier *verifier, const Body *body, Op op);
void verify_memref_reshape(Verifier *verifier, const Body *body, Op op);
void verify_memref_expand_shape(Verifier *verifier, const Body *body, Op op);
void verify_memref_collapse_shape(Verifier *verifier, const Body *body, Op op);
void verify_strided_metadata(Verifier *verifier, const Body *body, Op op);

// Both have the identity layout, and they are in one memory space.
void verify_plain_pair(Verifier *verifier, Type a, Type b);
