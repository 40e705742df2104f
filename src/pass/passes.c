// The list of passes, in the order that --help shows them.
#include "pass/pass.h"

const Pass *const all_passes[] = {&canonicalize_pass, &cse_pass, &math_simplification_pass, NULL};
