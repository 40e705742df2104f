// The hunt: generated functions go through an optimizer, and what goes wrong is shrunk, confirmed and grouped.
#pragma once
#include "check/question.h"
#include "pleat.h"

// `effort` is spent on confirming a finding, without its solver; the search spends far less. Being cancelled is no
// failure. `totals` is kept up to date throughout.
void hunt(const pleat_hunt_options *options, const Effort *effort, pleat_hunt_totals *totals);
