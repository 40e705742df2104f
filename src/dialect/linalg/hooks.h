// The hooks of linalg's rows that linalg.c does not define.
#pragma once
#include "dialect/common/rows.h"

typedef void ParseHook(Parser *parser, OpState *state);
typedef void PrintHook(Printer *printer, const Body *body, Op op);
typedef void VerifyHook(Verifier *verifier, const Body *body, Op op);

// syntax.c. A move is a transpose or a broadcast.
ParseHook linalg_parse_generic, linalg_parse_named, linalg_parse_with_payload, linalg_parse_move;
PrintHook linalg_print_generic, linalg_print_named, linalg_print_with_payload, linalg_print_with_list;

// verify_structured.c
VerifyHook linalg_verify_structured, linalg_verify_iterator_types, linalg_verify_yield, linalg_verify_index,
    linalg_verify_map, linalg_verify_reduce, linalg_verify_transpose, linalg_verify_broadcast, linalg_verify_fill,
    linalg_verify_fixed_maps, linalg_verify_has_output;
// Fails unless the property lists distinct dimensions below `rank`. Returns whether each is listed.
const bool *verify_dimension_list(Verifier *verifier, const Body *body, Op op, const char *name, int64_t rank);

// verify_contraction.c
VerifyHook linalg_verify_contraction, linalg_verify_matmul_maps, linalg_verify_contract_maps;

// pack.c, softmax.c and winograd.c
VerifyHook linalg_verify_pack, linalg_verify_unpack, linalg_verify_softmax, linalg_verify_winograd_filter,
    linalg_verify_winograd_input, linalg_verify_winograd_output;
RunHook linalg_run_pack, linalg_run_unpack, linalg_run_softmax;
extern const Enum linalg_winograd_fmr;

// run.c
RunHook linalg_run_structured, linalg_run_index;
