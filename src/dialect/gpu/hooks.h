// What the files of the gpu dialect give its rows, and each other.
#pragma once
#include "dialect/common/rows.h"

typedef void VerifyHook(Verifier *verifier, const Body *body, Op op);
typedef void ParseDirective(Parser *parser, OpState *state, ParsedPart parts[]);
typedef void PrintDirective(Printer *printer, const Body *body, Op op, const PrintedPart parts[]);

// enums.c

typedef enum { SPACE_GLOBAL = 1, SPACE_WORKGROUP, SPACE_PRIVATE, SPACE_CONSTANT } AddressSpace;
typedef enum {
  REDUCE_ADD,
  REDUCE_MUL,
  REDUCE_MINUI,
  REDUCE_MINSI,
  REDUCE_MINNUMF,
  REDUCE_MAXUI,
  REDUCE_MAXSI,
  REDUCE_MAXNUMF,
  REDUCE_AND,
  REDUCE_OR,
  REDUCE_XOR,
  REDUCE_MINIMUMF,
  REDUCE_MAXIMUMF,
} Reduction;
enum { FROM_FIRST_ACTIVE_LANE, FROM_SPECIFIC_LANE };

extern const Enum *const gpu_enums[];
// 0 unless the memref's memory space is a #gpu.address_space.
AddressSpace gpu_address_space(Type memref);

// attributes.c

extern const TermClass gpu_mask_class, gpu_loop_map_class, gpu_kernel_metadata_class, gpu_kernel_table_class,
    gpu_object_class, gpu_select_object_class;
// Whether it can name a machine to compile for.
bool gpu_is_target(Attr attr);

// async.c

extern const TermClass gpu_token_class;
// `async [%dependencies]`, of which either part may be left out. Returns whether the op gives a token.
bool gpu_parse_async(Parser *parser, const OpState *state, UseList *dependencies);
bool gpu_gives_token(const Body *body, Op op);
// Whether it waits for tokens and gives none, and so holds the host until their work is done.
bool gpu_holds_host(const Body *body, Op op);
void gpu_print_async(Printer *printer, const Body *body, Op op);
ParseDirective gpu_parse_async_directive, gpu_parse_buffer_sizes;
PrintDirective gpu_print_async_directive, gpu_print_buffer_sizes;
VerifyHook gpu_verify_buffer_sizes;
void gpu_name_buffer_sizes(Printer *printer, const Body *body, Op op, uint32_t index, Buffer *name);

// attributions.c. Attributions are the buffers that a kernel's entry block takes after its other arguments: first those
// that its workgroup shares, then those private to each thread.

// Appends them to `arguments`, and returns how many the workgroup shares.
uint32_t gpu_parse_attributions(Parser *parser, OpState *state, ArgumentList *arguments);
// Adds an attribute that the op's syntax implies. Call it after the op's dictionary has been read.
void gpu_imply_attribute(Parser *parser, OpState *state, const char *name, Attr value);
void gpu_imply_shared_count(Parser *parser, OpState *state, uint32_t count);
// `first` is the number of the other arguments, which the entry block has.
void gpu_print_attributions(Printer *printer, const Body *body, Op op, uint32_t first);
void gpu_verify_attributions(Verifier *verifier, const Body *body, Op op, uint32_t first);
#define SHARED_COUNT "workgroup_attributions"

// module.c

ParseDirective gpu_parse_targets, gpu_parse_handler;
PrintDirective gpu_print_targets, gpu_print_handler;
void gpu_parse_func(Parser *parser, OpState *state);
void gpu_print_func(Printer *printer, const Body *body, Op op);
VerifyHook gpu_verify_module, gpu_verify_binary, gpu_verify_func;
bool gpu_is_kernel(const Body *body, Op function);
void gpu_verify_attribute(Verifier *verifier, const Body *body, Op op, NamedAttr attribute);
#define CONTAINER_MODULE "gpu.container_module"

// launch.c

void gpu_parse_launch(Parser *parser, OpState *state);
void gpu_print_launch(Printer *printer, const Body *body, Op op);
ParseDirective gpu_parse_size_type, gpu_parse_kernel_operands;
PrintDirective gpu_print_size_type, gpu_print_kernel_operands;
bool gpu_launch_fits_syntax(const Body *body, Op op);
bool gpu_launch_func_fits_syntax(const Body *body, Op op);
VerifyHook gpu_verify_launch, gpu_verify_launch_func, gpu_verify_kernel;

// collective.c

ParseDirective gpu_parse_warp_results;
PrintDirective gpu_print_warp_results;
bool gpu_warp_fits_syntax(const Body *body, Op op);
VerifyHook gpu_verify_rotate, gpu_verify_broadcast, gpu_verify_subgroup_reduce, gpu_verify_all_reduce, gpu_verify_warp;

// matrix.c

extern const TermClass gpu_matrix_class;
VerifyHook gpu_verify_matrix_load, gpu_verify_matrix_store, gpu_verify_matrix_compute;
