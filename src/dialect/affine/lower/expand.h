// Affine expressions as arith ops.
#pragma once
#include "dialect/common/lowering.h"
#include "ir/term/affine_algebra.h"

// A value for each result of a map, or each constraint of a set. `inputs` are its dimensions and then its symbols.
ValueList expand_affine_map(Builder *builder, Attr map, ValueList inputs);
