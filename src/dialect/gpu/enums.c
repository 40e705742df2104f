// The enums of the gpu dialect.
#include "dialect/gpu/hooks.h"

#define CASES(...) ((const EnumCase[]){__VA_ARGS__, {NULL, 0}})
#define SPELLED_APART(enum_name, ...)                                                                                  \
  (&(const Enum){.name = (enum_name), .cases = CASES(__VA_ARGS__), .spelled_apart = true})
#define MAPPING(enum_name) (&(const Enum){.name = (enum_name), .cases = mapping_ids})

// `constant` is newer than MLIR 22.
static const EnumCase address_spaces[] = {
    {"global", SPACE_GLOBAL},
    {"workgroup", SPACE_WORKGROUP},
    {"private", SPACE_PRIVATE},
    {"constant", SPACE_CONSTANT},
    {NULL, 0},
};
static const Enum address_space = {.name = "gpu.address_space", .cases = address_spaces};

AddressSpace gpu_address_space(Type memref) {
  Attr space = memref_space(memref);
  return space && space->kind == ATTR_ENUM && space->enumeration == &address_space ? (AddressSpace)space->number : 0;
}

static const EnumCase mapping_ids[] = {
    {"x", 0},
    {"y", 1},
    {"z", 2},
    {"linear_dim_0", 3},
    {"linear_dim_1", 4},
    {"linear_dim_2", 5},
    {"linear_dim_3", 6},
    {"linear_dim_4", 7},
    {"linear_dim_5", 8},
    {"linear_dim_6", 9},
    {"linear_dim_7", 10},
    {"linear_dim_8", 11},
    {"linear_dim_9", 12},
    {NULL, 0},
};

const Enum *const gpu_enums[] = {
    &address_space,
    &(const Enum){.name = "gpu.memory_space", .cases = address_spaces},
    MAPPING("gpu.block"),
    MAPPING("gpu.warpgroup"),
    MAPPING("gpu.warp"),
    MAPPING("gpu.thread"),
    MAPPING("gpu.lane"),
    SPELLED_APART("gpu.dim", {"x", 0}, {"y", 1}, {"z", 2}),
    SPELLED_APART("gpu.shuffle_mode", {"xor", 0}, {"down", 1}, {"up", 2}, {"idx", 3}),
    SPELLED_APART("gpu.broadcast", {"first_active_lane", FROM_FIRST_ACTIVE_LANE},
                  {"specific_lane", FROM_SPECIFIC_LANE}),
    SPELLED_APART("gpu.all_reduce_op", {"add", REDUCE_ADD}, {"mul", REDUCE_MUL}, {"minui", REDUCE_MINUI},
                  {"minsi", REDUCE_MINSI}, {"minnumf", REDUCE_MINNUMF}, {"maxui", REDUCE_MAXUI},
                  {"maxsi", REDUCE_MAXSI}, {"maxnumf", REDUCE_MAXNUMF}, {"and", REDUCE_AND}, {"or", REDUCE_OR},
                  {"xor", REDUCE_XOR}, {"minimumf", REDUCE_MINIMUMF}, {"maximumf", REDUCE_MAXIMUMF}),
    SPELLED_APART("gpu.mma_element_wise", {"addf", 0}, {"mulf", 1}, {"subf", 2}, {"maxf", 3}, {"minf", 4}, {"divf", 5},
                  {"addi", 6}, {"muli", 7}, {"subi", 8}, {"divs", 9}, {"divu", 10}, {"negatef", 11}, {"negates", 12},
                  {"extf", 13}),
    SPELLED_APART("gpu.mat_transpose_mode", {"NON_TRANSPOSE", 0}, {"TRANSPOSE", 1}, {"CONJUGATE_TRANSPOSE", 2}),
    SPELLED_APART("gpu.prune_2to4_spmat_flag", {"NONE", 0}, {"PRUNE_ONLY", 1}, {"PRUNE_AND_CHECK", 2}),
    SPELLED_APART("gpu.spgemm_work_estimation_or_compute_kind", {"WORK_ESTIMATION", 0}, {"COMPUTE", 1}),
    NULL,
};
