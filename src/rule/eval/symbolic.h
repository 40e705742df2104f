// The symbolic forms of the rule language's functions, each named after the evaluation that it mirrors, and the
// variants that both read.
#pragma once
#include "rule/eval/eval.h"

// A relation is the set of cases in which it holds. These are also the bits of a float predicate's truth table.
enum { LESS = 1, EQUAL = 2, GREATER = 4, UNORDERED = 8, ORDERED = LESS | EQUAL | GREATER, AS_SIGNED = 16 };

// An operator's meaning on integers and on floats.
#define ON(integers, floats) (MEANING_##integers | MEANING_##floats << 8)
static inline Meaning operator_meaning(int variant, LaneType lane) {
  return (Meaning)(lane.format ? variant >> 8 : variant & 0xFF);
}

SymbolicForm symbolic_compare_numbers, symbolic_number_binary, symbolic_number_unary, symbolic_boolean_not,
    symbolic_lane_operator, symbolic_overflows, symbolic_lanes_equal, symbolic_compare_integers,
    symbolic_compare_floats, symbolic_lane_to_number, symbolic_resize, symbolic_is_power_of_two, symbolic_is_negative,
    symbolic_is_denormal, symbolic_exponent, symbolic_low_bits;

// EXPR_TO_LANE of a number, and result `result` of an EXPR_OP.
Guarded symbolic_to_lane(Algebra *m, Symbol value, LaneType lane);
Guarded symbolic_op(Algebra *m, LaneOp op, const Symbol *operands, uint32_t result);
