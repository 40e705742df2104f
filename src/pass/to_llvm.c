// The passes that lower to the llvm dialect. Each takes the ops of its own dialects, and then sees whatever it has made
// of them all the way down.
#include "ir/data_layout.h"
#include "pass/conversion_pass.h"

#define ARITH_GROUPS "arith_to_llvm", "expand", "expand_min_max_f", "expand_flush_denormals"
#define MEMREF_TABLES memref_to_llvm, memref_buffers_to_llvm, views_to_reinterpret_casts, memref_expansions
#define VECTOR_TABLES                                                                                                  \
  vector_to_llvm, vector_moves_to_llvm, vector_memory_to_llvm, mask_lowerings, vector_to_scf, vector_reductions
#define OTHER_TABLES                                                                                                   \
  arith_to_llvm, math_to_llvm, index_to_llvm, complex_to_llvm, complex_to_standard, ub_to_llvm, cf_to_llvm, func_to_llvm
#define ALL_GROUPS GROUPS(ARITH_GROUPS, "math_to_llvm", "index_to_llvm")

static const Lowerings whole_way = {TABLES(OTHER_TABLES, MEMREF_TABLES, VECTOR_TABLES, scf_to_cf, affine_to_standard),
                                    ALL_GROUPS};

enum { INDEX_BITS, BARE_POINTERS, ALIGNED_ALLOC, REASSOCIATES };
static const PassOption options[] = {
    {"index-bitwidth", OPTION_INTEGER, "0", "The width of index; with 0, that of the data layout", NULL},
    {"use-bare-ptr-memref-call-conv", OPTION_BOOL, "false", "Pass a memref of static shape as a pointer alone", NULL},
    {"use-aligned-alloc", OPTION_BOOL, "false", "Allocate with aligned_alloc", NULL},
    {"reassociate-fp-reductions", OPTION_BOOL, "false", "Let LLVM sum the lanes of a vector in any order", NULL},
    {"force-32bit-vector-indices", OPTION_BOOL, "false", "Has no effect: masks are right at every index", NULL},
};

static void run_to_llvm(PassRun *run, Body *body, Region *const *regions, uint32_t region_count) {
  const OptionValue *given = run->options;
  OpRef owner = {regions[0]->owner_body, regions[0]->owner};
  int64_t width = given[INDEX_BITS].number ? given[INDEX_BITS].number : index_widths_in(regions[0]).wide;
  if (width < 8 || width > 64) fail_at(op_position(owner.body, owner.op), "index must have from 8 to 64 bits");
  LlvmTarget target = {type_signless(run->context, (uint32_t)width), given[BARE_POINTERS].number,
                       given[ALIGNED_ALLOC].number, given[REASSOCIATES].number};
  ConversionJob job = conversion_job(run, &target);
  convert(&job, run->scratch, (RegionSet){body, regions, region_count});
}

#define TO_LLVM(...)                                                                                                   \
  OPTIONS(options), .prepare = prepare_conversion, .run_body = run_to_llvm, .conversion = &(const ConversionRecipe) {  \
    .made = &whole_way, .convert_type = llvm_type_for, __VA_ARGS__                                                     \
  }

const Pass to_llvm_pass = {"convert-to-llvm", "ConvertToLLVMPass",
                           .summary =
                               "Lower arith, math, index, complex, ub, cf, func, memref and vector to the llvm dialect",
                           TO_LLVM(.given = {TABLES(OTHER_TABLES, MEMREF_TABLES, VECTOR_TABLES), ALL_GROUPS},
                                   .enter = convert_function_entry)};
const Pass arith_to_llvm_pass = {"convert-arith-to-llvm", "ArithToLLVMConversionPass", .summary = "The same for arith",
                                 TO_LLVM(.given = {TABLES(arith_to_llvm), GROUPS(ARITH_GROUPS)})};
const Pass math_to_llvm_pass = {"convert-math-to-llvm", "ConvertMathToLLVMPass", .summary = "The same for math",
                                TO_LLVM(.given = {TABLES(math_to_llvm), GROUPS("math_to_llvm")})};
const Pass index_to_llvm_pass = {"convert-index-to-llvm", "ConvertIndexToLLVMPass", .summary = "The same for index",
                                 TO_LLVM(.given = {TABLES(index_to_llvm), GROUPS("index_to_llvm")})};
const Pass complex_to_llvm_pass = {"convert-complex-to-llvm", "ConvertComplexToLLVMPass",
                                   .summary = "The same for complex",
                                   TO_LLVM(.given = {.tables = TABLES(complex_to_llvm, complex_to_standard)})};
const Pass ub_to_llvm_pass = {"convert-ub-to-llvm", "UBToLLVMConversionPass", .summary = "The same for ub",
                              TO_LLVM(.given = {.tables = TABLES(ub_to_llvm)})};
const Pass cf_to_llvm_pass = {"convert-cf-to-llvm", "ConvertControlFlowToLLVMPass", .summary = "The same for cf",
                              TO_LLVM(.given = {.tables = TABLES(cf_to_llvm)})};
const Pass func_to_llvm_pass = {"convert-func-to-llvm", "ConvertFuncToLLVMPass", .summary = "The same for func",
                                TO_LLVM(.given = {.tables = TABLES(func_to_llvm)}, .enter = convert_function_entry)};
const Pass vector_to_llvm_pass = {"convert-vector-to-llvm", "ConvertVectorToLLVMPass", .summary = "The same for vector",
                                  TO_LLVM(.given = {.tables = TABLES(VECTOR_TABLES)})};
const Pass memref_to_llvm_pass = {"finalize-memref-to-llvm", "FinalizeMemRefToLLVMConversionPass",
                                  .summary = "The same for memref",
                                  TO_LLVM(.given = {.tables = TABLES(MEMREF_TABLES)})};

static void request_wrappers(PassRun *run, OpRef op) {
  (void)run;
  request_c_interfaces(op);
}

const Pass c_wrappers_pass = {"llvm-request-c-wrappers", "LLVMRequestCWrappersPass",
                              .summary = "Ask for a C interface, _mlir_ciface_NAME, to each function",
                              .run_op = request_wrappers};

const Pass reconcile_casts_pass = {"reconcile-unrealized-casts", "ReconcileUnrealizedCastsPass",
                                   .summary = "Remove the casts between lowerings that cancel",
                                   CONVERSION(cast_reconciliations)};

// A location is kept by the position of its op, so this takes a walk of the positions alone.
static void strip_locations(PassRun *run, Body *body, Region *const *regions, uint32_t region_count) {
  (void)run, (void)region_count;
  regions[0]->owner_body->places[regions[0]->owner].position = NO_POSITION;
  for (uint32_t i = 0; i < body->node_count; i++) body->places[i].position = NO_POSITION;
}

const Pass strip_debuginfo_pass = {"strip-debuginfo", "StripDebugInfo", .summary = "Make every location unknown",
                                   .run_body = strip_locations};
