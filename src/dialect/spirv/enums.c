// SPIR-V's enums, with the numbers that its specification gives them.
#include "dialect/spirv/types.h"

// clang-format off
static const EnumCase storage_classes[] = {
    {"UniformConstant", 0}, {"Input", 1}, {"Uniform", 2}, {"Output", 3}, {"Workgroup", 4}, {"CrossWorkgroup", 5},
    {"Private", 6}, {"Function", 7}, {"Generic", 8}, {"PushConstant", 9}, {"AtomicCounter", 10}, {"Image", 11},
    {"StorageBuffer", 12}, {"CallableDataKHR", 5328}, {"IncomingCallableDataKHR", 5329}, {"RayPayloadKHR", 5338},
    {"HitAttributeKHR", 5339}, {"IncomingRayPayloadKHR", 5342}, {"ShaderRecordBufferKHR", 5343},
    {"PhysicalStorageBuffer", 5349}, {"TaskPayloadWorkgroupEXT", 5402}, {"CodeSectionINTEL", 5605},
    {"DeviceOnlyINTEL", 5936}, {"HostOnlyINTEL", 5937}, {NULL, 0},
};

static const EnumCase decorations[] = {
    {"RelaxedPrecision", 0}, {"SpecId", 1}, {"Block", 2}, {"BufferBlock", 3}, {"RowMajor", 4}, {"ColMajor", 5},
    {"ArrayStride", 6}, {"MatrixStride", 7}, {"GLSLShared", 8}, {"GLSLPacked", 9}, {"CPacked", 10}, {"BuiltIn", 11},
    {"NoPerspective", 13}, {"Flat", 14}, {"Patch", 15}, {"Centroid", 16}, {"Sample", 17}, {"Invariant", 18},
    {"Restrict", 19}, {"Aliased", 20}, {"Volatile", 21}, {"Constant", 22}, {"Coherent", 23}, {"NonWritable", 24},
    {"NonReadable", 25}, {"Uniform", 26}, {"UniformId", 27}, {"SaturatedConversion", 28}, {"Stream", 29},
    {"Location", 30}, {"Component", 31}, {"Index", 32}, {"Binding", 33}, {"DescriptorSet", 34}, {"Offset", 35},
    {"XfbBuffer", 36}, {"XfbStride", 37}, {"FuncParamAttr", 38}, {"FPRoundingMode", 39}, {"FPFastMathMode", 40},
    {"LinkageAttributes", 41}, {"NoContraction", 42}, {"InputAttachmentIndex", 43}, {"Alignment", 44},
    {"MaxByteOffset", 45}, {"AlignmentId", 46}, {"MaxByteOffsetId", 47}, {"NoSignedWrap", 4469},
    {"NoUnsignedWrap", 4470}, {"ExplicitInterpAMD", 4999}, {"OverrideCoverageNV", 5248}, {"PassthroughNV", 5250},
    {"ViewportRelativeNV", 5252}, {"SecondaryViewportRelativeNV", 5256}, {"PerPrimitiveEXT", 5271},
    {"PerVertexKHR", 5285}, {"NonUniform", 5300}, {"RestrictPointer", 5355}, {"AliasedPointer", 5356},
    {"BindlessSamplerNV", 5398}, {"BindlessImageNV", 5399}, {"BoundSamplerNV", 5400}, {"BoundImageNV", 5401},
    {"SIMTCallINTEL", 5599}, {"ReferencedIndirectlyINTEL", 5602}, {"ClobberINTEL", 5607},
    {"SideEffectsINTEL", 5608}, {"VectorComputeVariableINTEL", 5624}, {"FuncParamIOKindINTEL", 5625},
    {"VectorComputeFunctionINTEL", 5626}, {"StackCallINTEL", 5627}, {"GlobalVariableOffsetINTEL", 5628},
    {"CounterBuffer", 5634}, {"UserSemantic", 5635}, {"UserTypeGOOGLE", 5636}, {"FunctionRoundingModeINTEL", 5822},
    {"FunctionDenormModeINTEL", 5823}, {"RegisterINTEL", 5825}, {"MemoryINTEL", 5826}, {"NumbanksINTEL", 5827},
    {"BankwidthINTEL", 5828}, {"MaxPrivateCopiesINTEL", 5829}, {"SinglepumpINTEL", 5830}, {"DoublepumpINTEL", 5831},
    {"MaxReplicatesINTEL", 5832}, {"SimpleDualPortINTEL", 5833}, {"MergeINTEL", 5834}, {"BankBitsINTEL", 5835},
    {"ForcePow2DepthINTEL", 5836}, {"BurstCoalesceINTEL", 5899}, {"CacheSizeINTEL", 5900},
    {"DontStaticallyCoalesceINTEL", 5901}, {"PrefetchINTEL", 5902}, {"StallEnableINTEL", 5905},
    {"FuseLoopsInFunctionINTEL", 5907}, {"AliasScopeINTEL", 5914}, {"NoAliasINTEL", 5915},
    {"BufferLocationINTEL", 5921}, {"IOPipeStorageINTEL", 5944}, {"FunctionFloatingPointModeINTEL", 6080},
    {"SingleElementVectorINTEL", 6085}, {"VectorComputeCallableFunctionINTEL", 6087}, {"MediaBlockIOINTEL", 6140},
    {"CacheControlLoadINTEL", 6442}, {"CacheControlStoreINTEL", 6443}, {NULL, 0},
};

static const EnumCase scopes[] = {
    {"CrossDevice", 0}, {"Device", 1}, {"Workgroup", 2}, {"Subgroup", 3}, {"Invocation", 4}, {"QueueFamily", 5},
    {"ShaderCallKHR", 6}, {NULL, 0},
};

static const EnumCase coop_matrix_uses[] = {
    {"MatrixA", 0}, {"MatrixB", 1}, {"MatrixAcc", 2}, {NULL, 0},
};

static const EnumCase rounding_modes[] = {
    {"RTE", 0}, {"RTZ", 1}, {"RTP", 2}, {"RTN", 3}, {NULL, 0},
};

static const EnumCase packed_formats[] = {
    {"PackedVectorFormat4x8Bit", 0}, {NULL, 0},
};

static const EnumCase fastmath_modes[] = {
    {"None", 0}, {"NotNaN", 1 << 0}, {"NotInf", 1 << 1}, {"NSZ", 1 << 2}, {"AllowRecip", 1 << 3}, {"Fast", 1 << 4},
    {"AllowContractFastINTEL", 1 << 16}, {"AllowReassocINTEL", 1 << 17}, {NULL, 0},
};
// clang-format on

const Enum spirv_storage_class = {.name = "spirv.storage_class", .cases = storage_classes};
const Enum spirv_decoration = {.name = "spirv.decoration", .cases = decorations};
const Enum spirv_scope = {.name = "spirv.scope", .cases = scopes};
const Enum spirv_coop_matrix_use = {.name = "spirv.coop_matrix_use_khr", .cases = coop_matrix_uses};

const Enum *const spirv_enums[] = {
    &spirv_storage_class,
    &spirv_decoration,
    &spirv_scope,
    &spirv_coop_matrix_use,
    &(const Enum){.name = "spirv.fp_rounding_mode", .cases = rounding_modes},
    &(const Enum){.name = "spirv.packed_vector_format", .cases = packed_formats},
    &(const Enum){.name = "spirv.fastmath_mode", .cases = fastmath_modes, .separator = "|"},
    NULL,
};
