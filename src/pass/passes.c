// The list of passes, in the order that --help shows them.
#include "pass/known_values.h"
#include "pass/pass.h"
#include "rewrite/greedy.h"

const Pass *const all_passes[] = {&canonicalize_pass,
                                  &cse_pass,
                                  &simplify_pass,
                                  &math_simplification_pass,
                                  &spirv_gl_pass,
                                  &arith_expand_pass,
                                  &inline_pass,
                                  &licm_pass,
                                  &sccp_pass,
                                  &int_range_pass,
                                  &symbol_dce_pass,
                                  &arith_to_apfloat_pass,
                                  &math_to_apfloat_pass,
                                  NULL};

void declare_pass_patterns(RuleSet *rules) {
  declare_known_rewrites(rules);
  greedy_declare_names(rules);
}
