# How a release build optimizes each source, so that the static program stays under 3 MB without being slower.
# Profile before moving a file: -O2 for all of them costs 7% more instructions.

set(size_options -ffunction-sections -fdata-sections)
if(CMAKE_C_COMPILER_ID STREQUAL GNU)
  list(APPEND size_options -fno-align-functions -fno-align-jumps) # loops are still aligned
endif()
foreach(objects pleat_base_objects pleat_upper_objects)
  target_compile_options(${objects} PRIVATE "$<$<CONFIG:Release>:${size_options}>")
endforeach()

# pleat_optimize(LEVEL PATTERN...): patterns are under src/ and reach into folders. A later call overrides an earlier.
function(pleat_optimize level)
  list(TRANSFORM ARGN PREPEND src/)
  file(GLOB_RECURSE sources ${ARGN})
  set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:${level}>)
endfunction()

# What runs rarely. Sources that no pattern names have -O3.
pleat_optimize(-Os api/*.c check/*.c cli/*.c dialect/*.c eval/*.c pass/*.c rewrite/rule_*.c
  ir/affine.c ir/clone.c number/formula*.c number/float_m*.c rewrite/fold_formula.c rewrite/merge_blocks.c
  text/aliases.c text/resources.c text/*_affine.c text/*_attr.c text/*_dialect_term.c text/*_location.c)

# What runs often, but gains little from more inlining.
pleat_optimize(-O2 check/search/inputs.c check/search/sample.c ir/constraint.c ir/slots.c ir/symbols.c ir/verify_row.c
  number/float_text.c number/lane_wide.c pass/patterns/scf_values.c rewrite/regions.c rewrite/rule_known.c
  text/*_format.c text/*_operands.c text/*_properties.c text/*_type.c text/parse_op.c text/parse_region.c text/syntax.c)

# The inner loops within the folders of the first list.
pleat_optimize(-O3 check/search/batch.c check/search/compare.c check/search/runner.c check/search/trial.c
  dialect/arith.c dialect/rows.c dialect/spirv/constant.c eval/machine.c
  pass/canonical*.c pass/cse.c pass/equal_ops.c pass/*fact*.c pass/known_values.c pass/lookalikes.c
  rewrite/rule_build.c rewrite/rule_eval.c rewrite/rule_functions.c rewrite/rule_match.c)
