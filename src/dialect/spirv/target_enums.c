// The enums that describe a target: what a device offers, and what a module requires of it.
#include "dialect/spirv/attributes.h"

// clang-format off
static const EnumCase versions[] = {
    {"v1.0", 0}, {"v1.1", 1}, {"v1.2", 2}, {"v1.3", 3}, {"v1.4", 4}, {"v1.5", 5}, {"v1.6", 6}, {NULL, 0},
};

static const EnumCase capabilities[] = {
    {"Matrix", 0}, {"Addresses", 4}, {"Linkage", 5}, {"Kernel", 6}, {"Float16", 9}, {"Float64", 10}, {"Int64", 11},
    {"Groups", 18}, {"Int16", 22}, {"Int8", 39}, {"Sampled1D", 43}, {"SampledBuffer", 46}, {"GroupNonUniform", 61},
    {"ShaderLayer", 69}, {"ShaderViewportIndex", 70}, {"UniformDecoration", 71}, {"SubgroupBallotKHR", 4423},
    {"SubgroupVoteKHR", 4431}, {"StorageBuffer16BitAccess", 4433}, {"StoragePushConstant16", 4435},
    {"StorageInputOutput16", 4436}, {"DeviceGroup", 4437}, {"AtomicStorageOps", 4445},
    {"SampleMaskPostDepthCoverage", 4447}, {"StorageBuffer8BitAccess", 4448}, {"StoragePushConstant8", 4450},
    {"DenormPreserve", 4464}, {"DenormFlushToZero", 4465}, {"SignedZeroInfNanPreserve", 4466},
    {"RoundingModeRTE", 4467}, {"RoundingModeRTZ", 4468}, {"ImageFootprintNV", 5282}, {"FragmentBarycentricKHR", 5284},
    {"MeshShadingEXT", 5283}, {"ComputeDerivativeGroupQuadsNV", 5288}, {"GroupNonUniformPartitionedNV", 5297},
    {"VulkanMemoryModel", 5345}, {"VulkanMemoryModelDeviceScope", 5346}, {"ComputeDerivativeGroupLinearNV", 5350},
    {"BindlessTextureNV", 5390}, {"SubgroupShuffleINTEL", 5568}, {"SubgroupBufferBlockIOINTEL", 5569},
    {"SubgroupImageBlockIOINTEL", 5570}, {"SubgroupImageMediaBlockIOINTEL", 5579}, {"RoundToInfinityINTEL", 5582},
    {"FloatingPointModeINTEL", 5583}, {"FunctionPointersINTEL", 5603}, {"IndirectReferencesINTEL", 5604},
    {"AsmINTEL", 5606}, {"AtomicFloat32MinMaxEXT", 5612}, {"AtomicFloat64MinMaxEXT", 5613},
    {"AtomicFloat16MinMaxEXT", 5616}, {"VectorAnyINTEL", 5619}, {"ExpectAssumeKHR", 5629},
    {"SubgroupAvcMotionEstimationINTEL", 5696}, {"SubgroupAvcMotionEstimationIntraINTEL", 5697},
    {"SubgroupAvcMotionEstimationChromaINTEL", 5698}, {"VariableLengthArrayINTEL", 5817},
    {"FunctionFloatControlINTEL", 5821}, {"FPGAMemoryAttributesINTEL", 5824}, {"ArbitraryPrecisionIntegersINTEL", 5844},
    {"ArbitraryPrecisionFloatingPointINTEL", 5845}, {"UnstructuredLoopControlsINTEL", 5886},
    {"FPGALoopControlsINTEL", 5888}, {"KernelAttributesINTEL", 5892}, {"FPGAKernelAttributesINTEL", 5897},
    {"FPGAMemoryAccessesINTEL", 5898}, {"FPGAClusterAttributesINTEL", 5904}, {"LoopFuseINTEL", 5906},
    {"MemoryAccessAliasingINTEL", 5910}, {"FPGABufferLocationINTEL", 5920}, {"ArbitraryPrecisionFixedPointINTEL", 5922},
    {"USMStorageClassesINTEL", 5935}, {"IOPipesINTEL", 5943}, {"BlockingPipesALTERA", 5945}, {"FPGARegINTEL", 5948},
    {"DotProductInputAll", 6016}, {"DotProductInput4x8BitPacked", 6018}, {"DotProduct", 6019}, {"RayCullMaskKHR", 6020},
    {"CooperativeMatrixKHR", 6022}, {"ReplicatedCompositesEXT", 6024}, {"BitInstructions", 6025},
    {"AtomicFloat32AddEXT", 6033}, {"AtomicFloat64AddEXT", 6034}, {"LongConstantCompositeINTEL", 6089},
    {"OptNoneINTEL", 6094}, {"AtomicFloat16AddEXT", 6095}, {"DebugInfoModuleINTEL", 6114}, {"SplitBarrierINTEL", 6141},
    {"GroupUniformArithmeticKHR", 6400}, {"Shader", 1}, {"Vector16", 7}, {"Float16Buffer", 8}, {"Int64Atomics", 12},
    {"ImageBasic", 13}, {"Pipes", 17}, {"DeviceEnqueue", 19}, {"LiteralSampler", 20}, {"GenericPointer", 38},
    {"Image1D", 44}, {"ImageBuffer", 47}, {"NamedBarrier", 59}, {"GroupNonUniformVote", 62},
    {"GroupNonUniformArithmetic", 63}, {"GroupNonUniformBallot", 64}, {"GroupNonUniformShuffle", 65},
    {"GroupNonUniformShuffleRelative", 66}, {"GroupNonUniformClustered", 67}, {"GroupNonUniformQuad", 68},
    {"StorageUniform16", 4434}, {"UniformAndStorageBuffer8BitAccess", 4449},
    {"UniformTexelBufferArrayDynamicIndexing", 5304}, {"VectorComputeINTEL", 5617}, {"FPFastMathModeINTEL", 5837},
    {"DotProductInput4x8Bit", 6017}, {"GroupNonUniformRotateKHR", 6026}, {"Geometry", 2}, {"Tessellation", 3},
    {"ImageReadWrite", 14}, {"ImageMipmap", 15}, {"AtomicStorage", 21}, {"ImageGatherExtended", 25},
    {"StorageImageMultisample", 27}, {"UniformBufferArrayDynamicIndexing", 28},
    {"SampledImageArrayDynamicIndexing", 29}, {"StorageBufferArrayDynamicIndexing", 30},
    {"StorageImageArrayDynamicIndexing", 31}, {"ClipDistance", 32}, {"CullDistance", 33}, {"SampleRateShading", 35},
    {"SampledRect", 37}, {"InputAttachment", 40}, {"SparseResidency", 41}, {"MinLod", 42}, {"SampledCubeArray", 45},
    {"ImageMSArray", 48}, {"StorageImageExtendedFormats", 49}, {"ImageQuery", 50}, {"DerivativeControl", 51},
    {"InterpolationFunction", 52}, {"TransformFeedback", 53}, {"StorageImageReadWithoutFormat", 55},
    {"StorageImageWriteWithoutFormat", 56}, {"SubgroupDispatch", 58}, {"PipeStorage", 60},
    {"FragmentShadingRateKHR", 4422}, {"DrawParameters", 4427}, {"WorkgroupMemoryExplicitLayoutKHR", 4428},
    {"WorkgroupMemoryExplicitLayout16BitAccessKHR", 4430}, {"MultiView", 4439}, {"VariablePointersStorageBuffer", 4441},
    {"RayQueryProvisionalKHR", 4471}, {"RayQueryKHR", 4472}, {"RayTracingKHR", 4479}, {"Float16ImageAMD", 5008},
    {"ImageGatherBiasLodAMD", 5009}, {"FragmentMaskAMD", 5010}, {"StencilExportEXT", 5013},
    {"ImageReadWriteLodAMD", 5015}, {"Int64ImageEXT", 5016}, {"ShaderClockKHR", 5055},
    {"FragmentFullyCoveredEXT", 5265}, {"FragmentDensityEXT", 5291}, {"ShaderNonUniform", 5301},
    {"RuntimeDescriptorArray", 5302}, {"StorageTexelBufferArrayDynamicIndexing", 5305}, {"RayTracingNV", 5340},
    {"RayTracingMotionBlurNV", 5341}, {"PhysicalStorageBufferAddresses", 5347}, {"RayTracingProvisionalKHR", 5353},
    {"FragmentShaderSampleInterlockEXT", 5363}, {"FragmentShaderShadingRateInterlockEXT", 5372},
    {"ShaderSMBuiltinsNV", 5373}, {"FragmentShaderPixelInterlockEXT", 5378}, {"DemoteToHelperInvocation", 5379},
    {"IntegerFunctions2INTEL", 5584}, {"TessellationPointSize", 23}, {"GeometryPointSize", 24}, {"ImageCubeArray", 34},
    {"ImageRect", 36}, {"GeometryStreams", 54}, {"MultiViewport", 57}, {"TensorsARM", 4174},
    {"StorageTensorArrayDynamicIndexingEXT", 4175}, {"StorageTensorArrayNonUniformIndexingEXT", 4176},
    {"GraphARM", 4191}, {"WorkgroupMemoryExplicitLayout8BitAccessKHR", 4429}, {"VariablePointers", 4442},
    {"RayTraversalPrimitiveCullingKHR", 4478}, {"SampleMaskOverrideCoverageNV", 5249},
    {"GeometryShaderPassthroughNV", 5251}, {"PerViewAttributesNV", 5260}, {"InputAttachmentArrayDynamicIndexing", 5303},
    {"UniformBufferArrayNonUniformIndexing", 5306}, {"SampledImageArrayNonUniformIndexing", 5307},
    {"StorageBufferArrayNonUniformIndexing", 5308}, {"StorageImageArrayNonUniformIndexing", 5309},
    {"InputAttachmentArrayNonUniformIndexing", 5310}, {"UniformTexelBufferArrayNonUniformIndexing", 5311},
    {"StorageTexelBufferArrayNonUniformIndexing", 5312}, {"ShaderViewportIndexLayerEXT", 5254},
    {"ShaderViewportMaskNV", 5255}, {"ShaderStereoViewNV", 5259}, {"Bfloat16ConversionINTEL", 6115},
    {"CacheControlsINTEL", 6441}, {"BFloat16TypeKHR", 5116}, {"BFloat16DotProductKHR", 5117},
    {"BFloat16CooperativeMatrixKHR", 5118}, {"TensorFloat32RoundingINTEL", 6425}, {NULL, 0},
};

static const EnumCase extensions[] = {
    {"SPV_KHR_16bit_storage", 0}, {"SPV_KHR_8bit_storage", 1}, {"SPV_KHR_device_group", 2},
    {"SPV_KHR_float_controls", 3}, {"SPV_KHR_physical_storage_buffer", 4}, {"SPV_KHR_multiview", 5},
    {"SPV_KHR_no_integer_wrap_decoration", 6}, {"SPV_KHR_post_depth_coverage", 7},
    {"SPV_KHR_shader_atomic_counter_ops", 8}, {"SPV_KHR_shader_ballot", 9}, {"SPV_KHR_shader_clock", 10},
    {"SPV_KHR_shader_draw_parameters", 11}, {"SPV_KHR_storage_buffer_storage_class", 12}, {"SPV_KHR_subgroup_vote", 13},
    {"SPV_KHR_variable_pointers", 14}, {"SPV_KHR_vulkan_memory_model", 15}, {"SPV_KHR_expect_assume", 16},
    {"SPV_KHR_integer_dot_product", 17}, {"SPV_KHR_bit_instructions", 18}, {"SPV_KHR_fragment_shading_rate", 19},
    {"SPV_KHR_workgroup_memory_explicit_layout", 20}, {"SPV_KHR_ray_query", 21}, {"SPV_KHR_ray_tracing", 22},
    {"SPV_KHR_subgroup_uniform_control_flow", 23}, {"SPV_KHR_linkonce_odr", 24},
    {"SPV_KHR_fragment_shader_barycentric", 25}, {"SPV_KHR_ray_cull_mask", 26},
    {"SPV_KHR_uniform_group_instructions", 27}, {"SPV_KHR_subgroup_rotate", 28}, {"SPV_KHR_non_semantic_info", 29},
    {"SPV_KHR_terminate_invocation", 30}, {"SPV_KHR_cooperative_matrix", 31}, {"SPV_KHR_bfloat16", 32},
    {"SPV_EXT_demote_to_helper_invocation", 1000}, {"SPV_EXT_descriptor_indexing", 1001},
    {"SPV_EXT_fragment_fully_covered", 1002}, {"SPV_EXT_fragment_invocation_density", 1003},
    {"SPV_EXT_fragment_shader_interlock", 1004}, {"SPV_EXT_physical_storage_buffer", 1005},
    {"SPV_EXT_shader_stencil_export", 1006}, {"SPV_EXT_shader_viewport_index_layer", 1007},
    {"SPV_EXT_shader_atomic_float_add", 1008}, {"SPV_EXT_shader_atomic_float_min_max", 1009},
    {"SPV_EXT_shader_image_int64", 1010}, {"SPV_EXT_shader_atomic_float16_add", 1011}, {"SPV_EXT_mesh_shader", 1012},
    {"SPV_EXT_replicated_composites", 1013}, {"SPV_ARM_tensors", 6000}, {"SPV_ARM_graph", 6001},
    {"SPV_AMD_gpu_shader_half_float_fetch", 2000}, {"SPV_AMD_shader_ballot", 2001},
    {"SPV_AMD_shader_explicit_vertex_parameter", 2002}, {"SPV_AMD_shader_fragment_mask", 2003},
    {"SPV_AMD_shader_image_load_store_lod", 2004}, {"SPV_AMD_texture_gather_bias_lod", 2005},
    {"SPV_AMD_shader_early_and_late_fragment_tests", 2006}, {"SPV_GOOGLE_decorate_string", 3000},
    {"SPV_GOOGLE_hlsl_functionality1", 3001}, {"SPV_GOOGLE_user_type", 3002},
    {"SPV_INTEL_device_side_avc_motion_estimation", 4000}, {"SPV_INTEL_media_block_io", 4001},
    {"SPV_INTEL_shader_integer_functions2", 4002}, {"SPV_INTEL_subgroups", 4003}, {"SPV_INTEL_vector_compute", 4007},
    {"SPV_INTEL_float_controls2", 4004}, {"SPV_INTEL_function_pointers", 4005}, {"SPV_INTEL_inline_assembly", 4006},
    {"SPV_INTEL_variable_length_array", 4008}, {"SPV_INTEL_fpga_memory_attributes", 4009},
    {"SPV_INTEL_unstructured_loop_controls", 4012}, {"SPV_INTEL_fpga_loop_controls", 4013},
    {"SPV_INTEL_arbitrary_precision_integers", 4010}, {"SPV_INTEL_arbitrary_precision_floating_point", 4011},
    {"SPV_INTEL_kernel_attributes", 4014}, {"SPV_INTEL_fpga_memory_accesses", 4015},
    {"SPV_INTEL_fpga_cluster_attributes", 4016}, {"SPV_INTEL_loop_fuse", 4017},
    {"SPV_INTEL_fpga_buffer_location", 4018}, {"SPV_INTEL_arbitrary_precision_fixed_point", 4019},
    {"SPV_INTEL_usm_storage_classes", 4020}, {"SPV_INTEL_io_pipes", 4021}, {"SPV_ALTERA_blocking_pipes", 4022},
    {"SPV_INTEL_fpga_reg", 4023}, {"SPV_INTEL_long_constant_composite", 4024}, {"SPV_INTEL_optnone", 4025},
    {"SPV_INTEL_debug_module", 4026}, {"SPV_INTEL_fp_fast_math_mode", 4027}, {"SPV_INTEL_memory_access_aliasing", 4028},
    {"SPV_INTEL_split_barrier", 4029}, {"SPV_INTEL_bfloat16_conversion", 4031}, {"SPV_INTEL_cache_controls", 4032},
    {"SPV_INTEL_tensor_float32_conversion", 4033}, {"SPV_NV_compute_shader_derivatives", 5000},
    {"SPV_NV_cooperative_matrix", 5001}, {"SPV_NV_fragment_shader_barycentric", 5002},
    {"SPV_NV_geometry_shader_passthrough", 5003}, {"SPV_NV_ray_tracing", 5005},
    {"SPV_NV_sample_mask_override_coverage", 5006}, {"SPV_NV_shader_image_footprint", 5007},
    {"SPV_NV_shader_sm_builtins", 5008}, {"SPV_NV_shader_subgroup_partitioned", 5009}, {"SPV_NV_shading_rate", 5010},
    {"SPV_NV_stereo_view_rendering", 5011}, {"SPV_NV_viewport_array2", 5012}, {"SPV_NV_bindless_texture", 5013},
    {"SPV_NV_ray_tracing_motion_blur", 5014}, {"SPV_NVX_multiview_per_view_attributes", 5015}, {NULL, 0},
};

static const EnumCase client_apis[] = {
    {"Metal", 0}, {"OpenCL", 1}, {"Vulkan", 2}, {"WebGPU", 3}, {"Unknown", UINT32_MAX}, {NULL, 0},
};

static const EnumCase vendors[] = {
    {"AMD", 0}, {"Apple", 1}, {"ARM", 2}, {"Broadcom", 3}, {"Imagination", 4}, {"Intel", 5}, {"NVIDIA", 6},
    {"Qualcomm", 7}, {"SwiftShader", 8}, {"Unknown", UINT32_MAX}, {NULL, 0},
};

static const EnumCase device_types[] = {
    {"Other", 3}, {"IntegratedGPU", 2}, {"DiscreteGPU", 1}, {"CPU", 0}, {"Unknown", UINT32_MAX}, {NULL, 0},
};
// clang-format on

const Enum spirv_version = {.name = "spirv.version", .cases = versions};
const Enum spirv_capability = {.name = "spirv.capability", .cases = capabilities};
const Enum spirv_ext = {.name = "spirv.ext", .cases = extensions};
const Enum spirv_client_api = {.name = "spirv.client_api", .cases = client_apis};
const Enum spirv_vendor = {.name = "spirv.vendor", .cases = vendors};
const Enum spirv_device_type = {.name = "spirv.device_type", .cases = device_types};
