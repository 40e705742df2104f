// SPIR-V's enums, with the numbers that its specification gives them.
#include "dialect/spirv/attributes.h"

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

static const EnumCase addressing_models[] = {
    {"Logical", 0}, {"Physical32", 1}, {"Physical64", 2}, {"PhysicalStorageBuffer64", 5348}, {NULL, 0},
};

static const EnumCase memory_models[] = {
    {"Simple", 0}, {"GLSL450", 1}, {"OpenCL", 2}, {"Vulkan", 3}, {NULL, 0},
};

static const EnumCase execution_models[] = {
    {"Vertex", 0}, {"TessellationControl", 1}, {"TessellationEvaluation", 2}, {"Geometry", 3}, {"Fragment", 4},
    {"GLCompute", 5}, {"Kernel", 6}, {"RayGenerationKHR", 5313}, {"IntersectionKHR", 5314}, {"AnyHitKHR", 5315},
    {"ClosestHitKHR", 5316}, {"MissKHR", 5317}, {"CallableKHR", 5318}, {"TaskEXT", 5364}, {"MeshEXT", 5365}, {NULL, 0},
};

static const EnumCase execution_modes[] = {
    {"Invocations", 0}, {"SpacingEqual", 1}, {"SpacingFractionalEven", 2}, {"SpacingFractionalOdd", 3},
    {"VertexOrderCw", 4}, {"VertexOrderCcw", 5}, {"PixelCenterInteger", 6}, {"OriginUpperLeft", 7},
    {"OriginLowerLeft", 8}, {"EarlyFragmentTests", 9}, {"PointMode", 10}, {"Xfb", 11}, {"DepthReplacing", 12},
    {"DepthGreater", 14}, {"DepthLess", 15}, {"DepthUnchanged", 16}, {"LocalSize", 17}, {"LocalSizeHint", 18},
    {"InputPoints", 19}, {"InputLines", 20}, {"InputLinesAdjacency", 21}, {"Triangles", 22},
    {"InputTrianglesAdjacency", 23}, {"Quads", 24}, {"Isolines", 25}, {"OutputVertices", 26}, {"OutputPoints", 27},
    {"OutputLineStrip", 28}, {"OutputTriangleStrip", 29}, {"VecTypeHint", 30}, {"ContractionOff", 31},
    {"Initializer", 33}, {"Finalizer", 34}, {"SubgroupSize", 35}, {"SubgroupsPerWorkgroup", 36},
    {"SubgroupsPerWorkgroupId", 37}, {"LocalSizeId", 38}, {"LocalSizeHintId", 39},
    {"SubgroupUniformControlFlowKHR", 4421}, {"PostDepthCoverage", 4446}, {"DenormPreserve", 4459},
    {"DenormFlushToZero", 4460}, {"SignedZeroInfNanPreserve", 4461}, {"RoundingModeRTE", 4462},
    {"RoundingModeRTZ", 4463}, {"EarlyAndLateFragmentTestsAMD", 5017}, {"StencilRefReplacingEXT", 5027},
    {"StencilRefUnchangedFrontAMD", 5079}, {"StencilRefGreaterFrontAMD", 5080}, {"StencilRefLessFrontAMD", 5081},
    {"StencilRefUnchangedBackAMD", 5082}, {"StencilRefGreaterBackAMD", 5083}, {"StencilRefLessBackAMD", 5084},
    {"OutputLinesEXT", 5269}, {"OutputPrimitivesEXT", 5270}, {"DerivativeGroupQuadsNV", 5289},
    {"DerivativeGroupLinearNV", 5290}, {"OutputTrianglesEXT", 5298}, {"PixelInterlockOrderedEXT", 5366},
    {"PixelInterlockUnorderedEXT", 5367}, {"SampleInterlockOrderedEXT", 5368}, {"SampleInterlockUnorderedEXT", 5369},
    {"ShadingRateInterlockOrderedEXT", 5370}, {"ShadingRateInterlockUnorderedEXT", 5371},
    {"SharedLocalMemorySizeINTEL", 5618}, {"RoundingModeRTPINTEL", 5620}, {"RoundingModeRTNINTEL", 5621},
    {"FloatingPointModeALTINTEL", 5622}, {"FloatingPointModeIEEEINTEL", 5623}, {"MaxWorkgroupSizeINTEL", 5893},
    {"MaxWorkDimINTEL", 5894}, {"NoGlobalOffsetINTEL", 5895}, {"NumSIMDWorkitemsINTEL", 5896},
    {"SchedulerTargetFmaxMhzINTEL", 5903}, {"StreamingInterfaceINTEL", 6154}, {"NamedBarrierCountINTEL", 6417},
    {NULL, 0},
};

static const EnumCase built_ins[] = {
    {"Position", 0}, {"PointSize", 1}, {"ClipDistance", 3}, {"CullDistance", 4}, {"VertexId", 5}, {"InstanceId", 6},
    {"PrimitiveId", 7}, {"InvocationId", 8}, {"Layer", 9}, {"ViewportIndex", 10}, {"TessLevelOuter", 11},
    {"TessLevelInner", 12}, {"TessCoord", 13}, {"PatchVertices", 14}, {"FragCoord", 15}, {"PointCoord", 16},
    {"FrontFacing", 17}, {"SampleId", 18}, {"SamplePosition", 19}, {"SampleMask", 20}, {"FragDepth", 22},
    {"HelperInvocation", 23}, {"NumWorkgroups", 24}, {"WorkgroupSize", 25}, {"WorkgroupId", 26},
    {"LocalInvocationId", 27}, {"GlobalInvocationId", 28}, {"LocalInvocationIndex", 29}, {"WorkDim", 30},
    {"GlobalSize", 31}, {"EnqueuedWorkgroupSize", 32}, {"GlobalOffset", 33}, {"GlobalLinearId", 34},
    {"SubgroupSize", 36}, {"SubgroupMaxSize", 37}, {"NumSubgroups", 38}, {"NumEnqueuedSubgroups", 39},
    {"SubgroupId", 40}, {"SubgroupLocalInvocationId", 41}, {"VertexIndex", 42}, {"InstanceIndex", 43},
    {"SubgroupEqMask", 4416}, {"SubgroupGeMask", 4417}, {"SubgroupGtMask", 4418}, {"SubgroupLeMask", 4419},
    {"SubgroupLtMask", 4420}, {"BaseVertex", 4424}, {"BaseInstance", 4425}, {"DrawIndex", 4426},
    {"PrimitiveShadingRateKHR", 4432}, {"DeviceIndex", 4438}, {"ViewIndex", 4440}, {"ShadingRateKHR", 4444},
    {"BaryCoordNoPerspAMD", 4992}, {"BaryCoordNoPerspCentroidAMD", 4993}, {"BaryCoordNoPerspSampleAMD", 4994},
    {"BaryCoordSmoothAMD", 4995}, {"BaryCoordSmoothCentroidAMD", 4996}, {"BaryCoordSmoothSampleAMD", 4997},
    {"BaryCoordPullModelAMD", 4998}, {"FragStencilRefEXT", 5014}, {"ViewportMaskNV", 5253},
    {"SecondaryPositionNV", 5257}, {"SecondaryViewportMaskNV", 5258}, {"PositionPerViewNV", 5261},
    {"ViewportMaskPerViewNV", 5262}, {"FullyCoveredEXT", 5264}, {"BaryCoordKHR", 5286}, {"BaryCoordNoPerspKHR", 5287},
    {"FragSizeEXT", 5292}, {"FragInvocationCountEXT", 5293}, {"PrimitivePointIndicesEXT", 5294},
    {"PrimitiveLineIndicesEXT", 5295}, {"PrimitiveTriangleIndicesEXT", 5296}, {"CullPrimitiveEXT", 5299},
    {"LaunchIdKHR", 5319}, {"LaunchSizeKHR", 5320}, {"WorldRayOriginKHR", 5321}, {"WorldRayDirectionKHR", 5322},
    {"ObjectRayOriginKHR", 5323}, {"ObjectRayDirectionKHR", 5324}, {"RayTminKHR", 5325}, {"RayTmaxKHR", 5326},
    {"InstanceCustomIndexKHR", 5327}, {"ObjectToWorldKHR", 5330}, {"WorldToObjectKHR", 5331}, {"HitTNV", 5332},
    {"HitKindKHR", 5333}, {"CurrentRayTimeNV", 5334}, {"IncomingRayFlagsKHR", 5351}, {"RayGeometryIndexKHR", 5352},
    {"WarpsPerSMNV", 5374}, {"SMCountNV", 5375}, {"WarpIDNV", 5376}, {"SMIDNV", 5377}, {"CullMaskKHR", 6021}, {NULL, 0},
};

static const EnumCase function_controls[] = {
    {"None", 0}, {"Inline", 1 << 0}, {"DontInline", 1 << 1}, {"Pure", 1 << 2}, {"Const", 1 << 3},
    {"OptNoneINTEL", 1 << 16}, {NULL, 0},
};

static const EnumCase selection_controls[] = {
    {"None", 0}, {"Flatten", 1 << 0}, {"DontFlatten", 1 << 1}, {NULL, 0},
};

static const EnumCase loop_controls[] = {
    {"None", 0}, {"Unroll", 1 << 0}, {"DontUnroll", 1 << 1}, {"DependencyInfinite", 1 << 2},
    {"DependencyLength", 1 << 3}, {"MinIterations", 1 << 4}, {"MaxIterations", 1 << 5}, {"IterationMultiple", 1 << 6},
    {"PeelCount", 1 << 7}, {"PartialCount", 1 << 8}, {"InitiationIntervalINTEL", 1 << 16},
    {"LoopCoalesceINTEL", 1 << 20}, {"MaxConcurrencyINTEL", 1 << 17}, {"MaxInterleavingINTEL", 1 << 21},
    {"DependencyArrayINTEL", 1 << 18}, {"SpeculatedIterationsINTEL", 1 << 22}, {"PipelineEnableINTEL", 1 << 19},
    {"NoFusionINTEL", 1 << 23}, {NULL, 0},
};

static const EnumCase memory_accesses[] = {
    {"None", 0}, {"Volatile", 1 << 0}, {"Aligned", 1 << 1}, {"Nontemporal", 1 << 2}, {"MakePointerAvailable", 1 << 3},
    {"MakePointerVisible", 1 << 4}, {"NonPrivatePointer", 1 << 5}, {"AliasScopeINTELMask", 1 << 16},
    {"NoAliasINTELMask", 1 << 17}, {NULL, 0},
};

static const EnumCase linkage_types[] = {
    {"Export", 0}, {"Import", 1}, {"LinkOnceODR", 2}, {NULL, 0},
};

static const EnumCase load_cache_controls[] = {
    {"Uncached", 0}, {"Cached", 1}, {"Streaming", 2}, {"InvalidateAfterR", 3}, {"ConstCached", 4}, {NULL, 0},
};

static const EnumCase store_cache_controls[] = {
    {"Uncached", 0}, {"WriteThrough", 1}, {"WriteBack", 2}, {"Streaming", 3}, {NULL, 0},
};
// clang-format on

const Enum spirv_storage_class = {.name = "spirv.storage_class", .cases = storage_classes};
const Enum spirv_decoration = {.name = "spirv.decoration", .cases = decorations};
const Enum spirv_scope = {.name = "spirv.scope", .cases = scopes};
const Enum spirv_coop_matrix_use = {.name = "spirv.coop_matrix_use_khr", .cases = coop_matrix_uses};
const Enum spirv_memory_access = {.name = "spirv.memory_access", .cases = memory_accesses, .separator = "|"};
const Enum spirv_linkage_type = {.name = "spirv.linkage_type", .cases = linkage_types};
const Enum spirv_load_cache_control = {.name = "spirv.load_cache_control", .cases = load_cache_controls};
const Enum spirv_store_cache_control = {.name = "spirv.store_cache_control", .cases = store_cache_controls};

const Enum *const spirv_enums[] = {
    &spirv_dim,
    &spirv_image_depth,
    &spirv_image_arrayed,
    &spirv_image_sampling,
    &spirv_image_sampler_use,
    &spirv_image_format,
    &spirv_image_operands,
    &spirv_group_operation,
    &spirv_memory_semantics,
    &spirv_coop_matrix_layout,
    &spirv_coop_matrix_operands,
    &spirv_storage_class,
    &spirv_decoration,
    &spirv_scope,
    &spirv_coop_matrix_use,
    &(const Enum){.name = "spirv.fp_rounding_mode", .cases = rounding_modes},
    &(const Enum){.name = "spirv.packed_vector_format", .cases = packed_formats},
    &(const Enum){.name = "spirv.fastmath_mode", .cases = fastmath_modes, .separator = "|"},
    &(const Enum){.name = "spirv.addressing_model", .cases = addressing_models},
    &(const Enum){.name = "spirv.memory_model", .cases = memory_models},
    &(const Enum){.name = "spirv.execution_model", .cases = execution_models},
    &(const Enum){.name = "spirv.execution_mode", .cases = execution_modes},
    &(const Enum){.name = "spirv.built_in", .cases = built_ins},
    &(const Enum){.name = "spirv.function_control", .cases = function_controls, .separator = "|"},
    &(const Enum){.name = "spirv.selection_control", .cases = selection_controls, .separator = "|"},
    &(const Enum){.name = "spirv.loop_control", .cases = loop_controls, .separator = "|"},
    &spirv_memory_access,
    &spirv_linkage_type,
    &spirv_load_cache_control,
    &spirv_store_cache_control,
    &spirv_version,
    &spirv_capability,
    &spirv_ext,
    &spirv_client_api,
    &spirv_vendor,
    &spirv_device_type,
    NULL,
};
