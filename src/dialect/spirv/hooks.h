// The hooks that spirv's rows name, by the file that defines them.
#pragma once
#include "dialect/cf/cf.h"
#include "dialect/common/rows.h"
#include "dialect/spirv/types.h"
#include "rule/compile/twin.h"

// arithmetic.c
void spirv_parse_extended(Parser *parser, OpState *state);
void spirv_print_extended(Printer *printer, const Body *body, Op op);
void spirv_verify_extended(Verifier *verifier, const Body *body, Op op);
void spirv_verify_integer_dot(Verifier *verifier, const Body *body, Op op);
void spirv_verify_conversion(Verifier *verifier, const Body *body, Op op);
void spirv_verify_bitcast(Verifier *verifier, const Body *body, Op op);
void spirv_verify_frexp(Verifier *verifier, const Body *body, Op op);

// pointer_casts.c
void spirv_verify_to_generic(Verifier *verifier, const Body *body, Op op);
void spirv_verify_from_generic(Verifier *verifier, const Body *body, Op op);
void spirv_verify_address(Verifier *verifier, const Body *body, Op op);

// group.c
void spirv_verify_semantics(Verifier *verifier, const Body *body, Op op);
void spirv_verify_barrier(Verifier *verifier, const Body *body, Op op);
void spirv_verify_group(Verifier *verifier, const Body *body, Op op);
void spirv_verify_subgroup(Verifier *verifier, const Body *body, Op op);
void spirv_verify_broadcast(Verifier *verifier, const Body *body, Op op);
void spirv_verify_cluster(Verifier *verifier, const Body *body, Op op);
void spirv_verify_reduction(Verifier *verifier, const Body *body, Op op);
void spirv_verify_block_access(Verifier *verifier, const Body *body, Op op);
void spirv_parse_block_write(Parser *parser, OpState *state);
void spirv_print_block_write(Printer *printer, const Body *body, Op op);

// graph.c
void spirv_parse_graph(Parser *parser, OpState *state);
void spirv_print_graph(Printer *printer, const Body *body, Op op);
void spirv_parse_graph_interface(Parser *parser, OpState *state, ParsedPart parts[]);
void spirv_print_graph_interface(Printer *printer, const Body *body, Op op, const PrintedPart parts[]);
void spirv_verify_graph(Verifier *verifier, const Body *body, Op op);
void spirv_verify_in_graph(Verifier *verifier, const Body *body, Op op);
void spirv_verify_graph_outputs(Verifier *verifier, const Body *body, Op op);
void spirv_verify_graph_entry_point(Verifier *verifier, const Body *body, Op op);

// graphics.c
void spirv_parse_image_operands(Parser *parser, OpState *state, ParsedPart parts[]);
void spirv_print_image_operands(Printer *printer, const Body *body, Op op, const PrintedPart parts[]);
void spirv_verify_image_size(Verifier *verifier, const Body *body, Op op);
void spirv_verify_image_read(Verifier *verifier, const Body *body, Op op);
void spirv_verify_image_write(Verifier *verifier, const Body *body, Op op);
void spirv_verify_image_fetch(Verifier *verifier, const Body *body, Op op);
void spirv_verify_image_sample(Verifier *verifier, const Body *body, Op op);
void spirv_verify_image_gather(Verifier *verifier, const Body *body, Op op);
void spirv_verify_mesh_tasks(Verifier *verifier, const Body *body, Op op);

// matrix.c
void spirv_verify_product(Verifier *verifier, const Body *body, Op op);
void spirv_verify_scaling(Verifier *verifier, const Body *body, Op op);
void spirv_verify_transpose(Verifier *verifier, const Body *body, Op op);
void spirv_verify_matrix_length(Verifier *verifier, const Body *body, Op op);
void spirv_verify_matrix_access(Verifier *verifier, const Body *body, Op op);
void spirv_verify_mul_add(Verifier *verifier, const Body *body, Op op);

// module.c
void spirv_verify_in_module(Verifier *verifier, const Body *body, Op op);
void spirv_verify_in_function(Verifier *verifier, const Body *body, Op op);
void spirv_parse_module(Parser *parser, OpState *state);
void spirv_print_module(Printer *printer, const Body *body, Op op);
void spirv_verify_module(Verifier *verifier, const Body *body, Op op);
void spirv_parse_func(Parser *parser, OpState *state);
void spirv_print_func(Printer *printer, const Body *body, Op op);
void spirv_verify_func(Verifier *verifier, const Body *body, Op op);
// As verify_symbol, and fails unless the op is of this kind.
OpRef spirv_verify_symbol_of(Verifier *verifier, Attr reference, OpKind kind);
void spirv_verify_callee(Verifier *verifier, const Body *body, Op op);
void spirv_verify_entry_point(Verifier *verifier, const Body *body, Op op);
void spirv_parse_symbols(Parser *parser, OpState *state, ParsedPart parts[]);
void spirv_parse_more_symbols(Parser *parser, OpState *state, ParsedPart parts[]);
void spirv_parse_more_numbers(Parser *parser, OpState *state, ParsedPart parts[]);
void spirv_print_items(Printer *printer, const Body *body, Op op, const PrintedPart parts[]);
void spirv_print_more_items(Printer *printer, const Body *body, Op op, const PrintedPart parts[]);

// control.c
void spirv_verify_return(Verifier *verifier, const Body *body, Op op);
void spirv_verify_unreachable(Verifier *verifier, const Body *body, Op op);
Range spirv_branch_operands(const Body *body, Op op, uint32_t index);
void spirv_parse_conditional(Parser *parser, OpState *state);
void spirv_print_conditional(Printer *printer, const Body *body, Op op);
void spirv_verify_conditional(Verifier *verifier, const Body *body, Op op);
void spirv_verify_switch(Verifier *verifier, const Body *body, Op op);
void spirv_verify_selection(Verifier *verifier, const Body *body, Op op);
void spirv_verify_loop(Verifier *verifier, const Body *body, Op op);

// memory.c
void spirv_parse_load(Parser *parser, OpState *state);
void spirv_parse_store(Parser *parser, OpState *state);
void spirv_parse_copy(Parser *parser, OpState *state);
void spirv_print_load(Printer *printer, const Body *body, Op op);
void spirv_print_store(Printer *printer, const Body *body, Op op);
void spirv_print_copy(Printer *printer, const Body *body, Op op);
void spirv_verify_load(Verifier *verifier, const Body *body, Op op);
void spirv_verify_store(Verifier *verifier, const Body *body, Op op);
void spirv_verify_copy(Verifier *verifier, const Body *body, Op op);
void spirv_verify_access_chain(Verifier *verifier, const Body *body, Op op);
uint32_t spirv_load_effects(const Body *body, Op op);

// variable.c
void spirv_parse_variable(Parser *parser, OpState *state);
void spirv_print_variable(Printer *printer, const Body *body, Op op);
void spirv_verify_variable(Verifier *verifier, const Body *body, Op op);
void spirv_parse_global(Parser *parser, OpState *state);
void spirv_print_global(Printer *printer, const Body *body, Op op);
void spirv_verify_global(Verifier *verifier, const Body *body, Op op);
void spirv_verify_initializer(Verifier *verifier, const Body *body, Op op);
void spirv_verify_address_of(Verifier *verifier, const Body *body, Op op);
void spirv_name_address(Printer *printer, const Body *body, Op op, uint32_t index, Buffer *name);

// specialization.c
void spirv_parse_spec_constant(Parser *parser, OpState *state);
void spirv_print_spec_constant(Printer *printer, const Body *body, Op op);
bool spirv_spec_constant_fits_syntax(const Body *body, Op op);
void spirv_verify_spec_constant(Verifier *verifier, const Body *body, Op op);
// The type of the specialization constant that a reference names; NULL where it need not resolve, and does not.
Type spirv_verify_spec_symbol(Verifier *verifier, Attr reference);
void spirv_verify_reference_of(Verifier *verifier, const Body *body, Op op);
void spirv_verify_spec_composite(Verifier *verifier, const Body *body, Op op);
void spirv_verify_constituents(Verifier *verifier, const Body *body, Op op);
void spirv_verify_replicated_constituent(Verifier *verifier, const Body *body, Op op);
void spirv_parse_spec_operation(Parser *parser, OpState *state);
void spirv_print_spec_operation(Printer *printer, const Body *body, Op op);
void spirv_verify_spec_operation(Verifier *verifier, const Body *body, Op op);

// constant.c
void spirv_parse_constant(Parser *parser, OpState *state);
void spirv_print_constant(Printer *printer, const Body *body, Op op);
void spirv_verify_constant(Verifier *verifier, const Body *body, Op op);
void spirv_verify_replicate(Verifier *verifier, const Body *body, Op op);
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

RunHook spirv_run_assume, spirv_run_switch, spirv_run_variable, spirv_run_access_chain, spirv_run_load, spirv_run_store,
    spirv_run_copy, spirv_run_undef, spirv_run_extract, spirv_run_insert, spirv_run_dynamic_extract,
    spirv_run_dynamic_insert, spirv_run_shuffle, spirv_run_transpose;

extern const Twin spirv_twins[];
