// The hooks that spirv's rows name, by the file that defines them.
#pragma once
#include "dialect/rows.h"
#include "dialect/spirv/types.h"

// arithmetic.c
void spirv_parse_extended(Parser *parser, OpState *state);
void spirv_print_extended(Printer *printer, const Body *body, Op op);
void spirv_verify_extended(Verifier *verifier, const Body *body, Op op);
void spirv_verify_integer_dot(Verifier *verifier, const Body *body, Op op);
void spirv_verify_conversion(Verifier *verifier, const Body *body, Op op);
void spirv_verify_bitcast(Verifier *verifier, const Body *body, Op op);

// module.c
void spirv_verify_in_module(Verifier *verifier, const Body *body, Op op);
void spirv_verify_in_function(Verifier *verifier, const Body *body, Op op);
void spirv_parse_module(Parser *parser, OpState *state);
void spirv_print_module(Printer *printer, const Body *body, Op op);
void spirv_verify_module(Verifier *verifier, const Body *body, Op op);
void spirv_parse_func(Parser *parser, OpState *state);
void spirv_print_func(Printer *printer, const Body *body, Op op);
void spirv_verify_func(Verifier *verifier, const Body *body, Op op);
void spirv_verify_return(Verifier *verifier, const Body *body, Op op);

// constant.c
void spirv_parse_constant(Parser *parser, OpState *state);
void spirv_print_constant(Printer *printer, const Body *body, Op op);
void spirv_verify_constant(Verifier *verifier, const Body *body, Op op);
void spirv_name_constant(Printer *printer, const Body *body, Op op, uint32_t index, Buffer *name);
OpKind spirv_constant_kind(Attr value, Type type);

// composite.c
void spirv_verify_construct(Verifier *verifier, const Body *body, Op op);
void spirv_parse_extract(Parser *parser, OpState *state);
void spirv_print_access(Printer *printer, const Body *body, Op op);
void spirv_verify_extract(Verifier *verifier, const Body *body, Op op);
bool spirv_evaluate_extract(Context *context, const Body *body, Op op, const Attr *operands, Attr *results);
void spirv_parse_insert(Parser *parser, OpState *state);
void spirv_print_insert(Printer *printer, const Body *body, Op op);
void spirv_verify_insert(Verifier *verifier, const Body *body, Op op);
void spirv_verify_shuffle(Verifier *verifier, const Body *body, Op op);
