// The enums of images, groups, atomics and cooperative matrices, with the numbers that SPIR-V gives them.
#include "dialect/spirv/types.h"

// clang-format off
static const EnumCase dim_cases[] = {
    {"Dim1D", 0}, {"Dim2D", 1}, {"Dim3D", 2}, {"Cube", 3}, {"Rect", 4}, {"Buffer", 5}, {"SubpassData", 6}, {NULL, 0},
};

static const EnumCase image_depth_cases[] = {
    {"NoDepth", 0}, {"IsDepth", 1}, {"DepthUnknown", 2}, {NULL, 0},
};

static const EnumCase image_arrayed_cases[] = {
    {"NonArrayed", 0}, {"Arrayed", 1}, {NULL, 0},
};

static const EnumCase image_sampling_cases[] = {
    {"SingleSampled", 0}, {"MultiSampled", 1}, {NULL, 0},
};

static const EnumCase image_sampler_use_cases[] = {
    {"SamplerUnknown", 0}, {"NeedSampler", 1}, {"NoSampler", 2}, {NULL, 0},
};

static const EnumCase image_format_cases[] = {
    {"Unknown", 0}, {"Rgba32f", 1}, {"Rgba16f", 2}, {"R32f", 3}, {"Rgba8", 4}, {"Rgba8Snorm", 5}, {"Rg32f", 6},
    {"Rg16f", 7}, {"R11fG11fB10f", 8}, {"R16f", 9}, {"Rgba16", 10}, {"Rgb10A2", 11}, {"Rg16", 12}, {"Rg8", 13},
    {"R16", 14}, {"R8", 15}, {"Rgba16Snorm", 16}, {"Rg16Snorm", 17}, {"Rg8Snorm", 18}, {"R16Snorm", 19},
    {"R8Snorm", 20}, {"Rgba32i", 21}, {"Rgba16i", 22}, {"Rgba8i", 23}, {"R32i", 24}, {"Rg32i", 25}, {"Rg16i", 26},
    {"Rg8i", 27}, {"R16i", 28}, {"R8i", 29}, {"Rgba32ui", 30}, {"Rgba16ui", 31}, {"Rgba8ui", 32}, {"R32ui", 33},
    {"Rgb10a2ui", 34}, {"Rg32ui", 35}, {"Rg16ui", 36}, {"Rg8ui", 37}, {"R16ui", 38}, {"R8ui", 39}, {"R64ui", 40},
    {"R64i", 41}, {NULL, 0},
};

static const EnumCase image_operands_cases[] = {
    {"None", 0}, {"Bias", 1 << 0}, {"Lod", 1 << 1}, {"Grad", 1 << 2}, {"ConstOffset", 1 << 3}, {"Offset", 1 << 4},
    {"ConstOffsets", 1 << 5}, {"Sample", 1 << 6}, {"MinLod", 1 << 7}, {"MakeTexelAvailable", 1 << 8},
    {"MakeTexelVisible", 1 << 9}, {"NonPrivateTexel", 1 << 10}, {"VolatileTexel", 1 << 11}, {"SignExtend", 1 << 12},
    {"Offsets", 1 << 16}, {"ZeroExtend", 1 << 13}, {"Nontemporal", 1 << 14}, {NULL, 0},
};

static const EnumCase group_operation_cases[] = {
    {"Reduce", 0}, {"InclusiveScan", 1}, {"ExclusiveScan", 2}, {"ClusteredReduce", 3}, {"PartitionedReduceNV", 6},
    {"PartitionedInclusiveScanNV", 7}, {"PartitionedExclusiveScanNV", 8}, {NULL, 0},
};

static const EnumCase memory_semantics_cases[] = {
    {"None", 0}, {"Acquire", 1 << 1}, {"Release", 1 << 2}, {"AcquireRelease", 1 << 3},
    {"SequentiallyConsistent", 1 << 4}, {"UniformMemory", 1 << 6}, {"SubgroupMemory", 1 << 7},
    {"WorkgroupMemory", 1 << 8}, {"CrossWorkgroupMemory", 1 << 9}, {"AtomicCounterMemory", 1 << 10},
    {"ImageMemory", 1 << 11}, {"OutputMemory", 1 << 12}, {"MakeAvailable", 1 << 13}, {"MakeVisible", 1 << 14},
    {"Volatile", 1 << 15}, {NULL, 0},
};

static const EnumCase coop_matrix_layout_cases[] = {
    {"RowMajor", 0}, {"ColumnMajor", 1}, {NULL, 0},
};

static const EnumCase coop_matrix_operands_cases[] = {
    {"None", 0}, {"ASigned", 1 << 0}, {"BSigned", 1 << 1}, {"CSigned", 1 << 2}, {"ResultSigned", 1 << 3},
    {"AccSat", 1 << 4}, {NULL, 0},
};
// clang-format on

const Enum spirv_dim = {.name = "spirv.dim", .cases = dim_cases};
const Enum spirv_image_depth = {.name = "spirv.image_depth_info", .cases = image_depth_cases};
const Enum spirv_image_arrayed = {.name = "spirv.image_arrayed_info", .cases = image_arrayed_cases};
const Enum spirv_image_sampling = {.name = "spirv.image_sampling_info", .cases = image_sampling_cases};
const Enum spirv_image_sampler_use = {.name = "spirv.image_sampler_use_info", .cases = image_sampler_use_cases};
const Enum spirv_image_format = {.name = "spirv.image_format", .cases = image_format_cases};
const Enum spirv_image_operands = {.name = "spirv.image_operands", .cases = image_operands_cases, .separator = "|"};
const Enum spirv_group_operation = {.name = "spirv.group_operation", .cases = group_operation_cases};
const Enum spirv_memory_semantics = {
    .name = "spirv.memory_semantics", .cases = memory_semantics_cases, .separator = "|"};
const Enum spirv_coop_matrix_layout = {.name = "spirv.coop_matrix_layout_khr", .cases = coop_matrix_layout_cases};
const Enum spirv_coop_matrix_operands = {
    .name = "spirv.cooperative_matrix_operands_khr", .cases = coop_matrix_operands_cases, .separator = "|"};
