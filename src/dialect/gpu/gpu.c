// The gpu dialect: its table of rows, and the hooks of the ops that need only a few lines.
#include "dialect/common/shaped.h"
#include "dialect/gpu/hooks.h"
#include "rewrite/pattern.h"

// Kernels

static void name_after_dimension(Printer *printer, const Body *body, Op op, uint32_t index, Buffer *name) {
  (void)printer, (void)index;
  Attr dimension = op_property(body, op, "dimension");
  put_text(name, op_row(body, op)->name + strlen("gpu."));
  put_char(name, '_');
  put_text(name, enum_case_of(dimension->enumeration, dimension->number)->name);
}

// How many there can be of what the op counts or numbers. Only a global id can pass 32 bits.
static int64_t upper_bound(const Body *body, Op op) {
  Attr given = op_property(body, op, "upper_bound");
  if (given && attr_int64(given) > 0) return attr_int64(given);
  return op_kind(body, op) == OP_GPU_GLOBAL_ID ? INT64_MAX : UINT32_MAX;
}

static Facts id_facts(const Body *body, Op op) {
  return facts_of_range(value_type(body, op)->lane, 0, upper_bound(body, op) - 1);
}

static Facts count_facts(const Body *body, Op op) {
  return facts_of_range(value_type(body, op)->lane, 1, upper_bound(body, op));
}

static void verify_dynamic_shared_memory(Verifier *verifier, const Body *body, Op op) {
  Type type = value_type(body, op);
  REQUIRE(verifier, type_rank(type) == 1 && !type_has_static_shape(type) && gpu_address_space(type) == SPACE_WORKGROUP,
          "must give a memref<?xi8, #gpu.address_space<workgroup>>, but gives %s", verify_text(verifier, type));
}

// The host

// Once the host has waited for other work, it sees all that this wrote.
static uint32_t async_effects(const Body *body, Op op) {
  return op_row(body, op)->traits | (gpu_holds_host(body, op) ? READS | WRITES : 0);
}

static Type named_type(const Body *body, Op op, const char *name) {
  return value_type(body, op_named_value(body, op, name));
}

static void verify_memcpy(Verifier *verifier, const Body *body, Op op) {
  verify_compatible(verifier, named_type(body, op, "dst"), named_type(body, op, "src"));
}

static void verify_memset(Verifier *verifier, const Body *body, Op op) {
  verify_same_element(verifier, named_type(body, op, "dst"), named_type(body, op, "value"));
}

// Types

static bool is_unranked_memref(Type type) { return type->kind == TYPE_MEMREF && type_rank(type) == UNRANKED; }
static bool is_matrix(Type type) { return type->kind == TYPE_DIALECT && type->term_class == &gpu_matrix_class; }

static bool is_fixed_vector1d(Type type) {
  return type->kind == TYPE_VECTOR && type_rank(type) == 1 && !type_is_scalable(type);
}

static Type derive_matrix_element(Context *context, Type matrix) {
  (void)context;
  return is_matrix(matrix) ? matrix->type : NULL;
}

static const TypeRule type_rules[] = {
    {"unranked_memref", "an unranked memref", is_unranked_memref, NULL},
    {"fixed_vector1d", "a one-dimensional vector that is not scalable", is_fixed_vector1d, NULL},
    {"matrix", "a !gpu.mma_matrix", is_matrix, NULL},
    {"matrix_element", "the element type of", NULL, derive_matrix_element},
    {0},
};

static const TermClass *const term_classes[] = {
    &gpu_token_class,
    &gpu_matrix_class,
    &(const TermClass){.name = "gpu.sparse.dntensor_handle", .is_type = true},
    &(const TermClass){.name = "gpu.sparse.spmat_handle", .is_type = true},
    &(const TermClass){.name = "gpu.sparse.spgemmop_handle", .is_type = true},
    &gpu_mask_class,
    &gpu_loop_map_class,
    &gpu_kernel_metadata_class,
    &gpu_kernel_table_class,
    &gpu_object_class,
    &gpu_select_object_class,
    NULL,
};

static const Directive directives[] = {
    {"Async", gpu_parse_async_directive, gpu_print_async_directive},
    {"BufferSizes", gpu_parse_buffer_sizes, gpu_print_buffer_sizes},
    {"Handler", gpu_parse_handler, gpu_print_handler},
    {"KernelOperands", gpu_parse_kernel_operands, gpu_print_kernel_operands},
    {"SizeType", gpu_parse_size_type, gpu_print_size_type},
    {"Targets", gpu_parse_targets, gpu_print_targets},
    {"WarpResults", gpu_parse_warp_results, gpu_print_warp_results},
    {0},
};

static const OpRow rows[] = {
#include "dialect/gpu/ops.def"
};

extern const Pattern gpu_patterns[];
static const Pattern *const patterns[] = {gpu_patterns, NULL};

const Dialect gpu_dialect = {.name = "gpu",
                             .rows = rows,
                             .row_count = COUNT_OF(rows),
                             .enums = gpu_enums,
                             .term_classes = term_classes,
                             .type_rules = type_rules,
                             .directives = directives,
                             .patterns = patterns,
                             .verify_attribute = gpu_verify_attribute};
