// Bitwise logic and shifts under --simplify. In a function named `_stopped`, a condition holds the rule back.
// RUN: pleat-opt %s --simplify -o %t && FileCheck %s < %t
// RUN: pleat-opt %t --simplify | diff %t -

// CHECK-LABEL: @bitwise_absorbs(
// CHECK-NEXT: return %arg0 : i8
func.func @bitwise_absorbs(%x: i8, %y: i8) -> i8 {
  %0 = arith.ori %y, %x : i8
  %1 = arith.andi %x, %0 : i8
  return %1 : i8
}

// CHECK-LABEL: @bitwise_absorbs_2(
// CHECK-NEXT: return %arg0 : i8
func.func @bitwise_absorbs_2(%x: i8, %y: i8) -> i8 {
  %0 = spirv.BitwiseAnd %x, %y : i8
  %1 = spirv.BitwiseOr %x, %0 : i8
  return %1 : i8
}

// CHECK-LABEL: @bitwise_absorbs_3(
// CHECK-NEXT: return %arg0 : i1
func.func @bitwise_absorbs_3(%p: i1, %q: i1) -> i1 {
  %0 = spirv.LogicalOr %p, %q : i1
  %1 = spirv.LogicalAnd %p, %0 : i1
  return %1 : i1
}

// CHECK-LABEL: @absorb_complement(
// CHECK-NEXT: %0 = arith.andi %arg0, %arg1 : i8
// CHECK-NEXT: return %0 : i8
func.func @absorb_complement(%x: i8, %y: i8) -> i8 {
  %0 = arith.constant -1 : i8
  %1 = arith.xori %x, %0 : i8
  %2 = arith.ori %1, %y : i8
  %3 = arith.andi %x, %2 : i8
  return %3 : i8
}

// CHECK-LABEL: @meets_complement(
// CHECK-NEXT: %c-1_i8 = arith.constant -1 : i8
// CHECK-NEXT: return %c-1_i8 : i8
func.func @meets_complement(%x: i8, %y: i8) -> i8 {
  %0 = arith.constant -1 : i8
  %1 = arith.xori %x, %0 : i8
  %2 = arith.ori %x, %y : i8
  %3 = arith.ori %1, %2 : i8
  return %3 : i8
}

// CHECK-LABEL: @xor_complement(
// CHECK-NEXT: %cst-1_i8 = spirv.Constant -1 : i8
// CHECK-NEXT: return %cst-1_i8 : i8
func.func @xor_complement(%x: i8) -> i8 {
  %0 = spirv.Not %x : i8
  %1 = spirv.BitwiseXor %x, %0 : i8
  return %1 : i8
}

// CHECK-LABEL: @xor_shared(
// CHECK-NEXT: %0 = arith.xori %arg1, %arg2 : i8
// CHECK-NEXT: return %0 : i8
func.func @xor_shared(%x: i8, %y: i8, %z: i8) -> i8 {
  %0 = arith.xori %x, %y : i8
  %1 = arith.xori %z, %x : i8
  %2 = arith.xori %0, %1 : i8
  return %2 : i8
}

// CHECK-LABEL: @or_over_xor(
// CHECK-NEXT: %0 = arith.ori %arg0, %arg1 : i8
// CHECK-NEXT: return %0 : i8
func.func @or_over_xor(%x: i8, %y: i8) -> i8 {
  %0 = arith.xori %x, %y : i8
  %1 = arith.ori %x, %0 : i8
  return %1 : i8
}

// CHECK-LABEL: @repeated_deeper(
// CHECK-NEXT: %0 = arith.ori %arg0, %arg2 : i8
// CHECK-NEXT: %1 = arith.ori %arg1, %0 : i8
// CHECK-NEXT: return %1 : i8
func.func @repeated_deeper(%x: i8, %y: i8, %z: i8) -> i8 {
  %0 = arith.ori %x, %z : i8
  %1 = arith.ori %y, %0 : i8
  %2 = arith.ori %x, %1 : i8
  return %2 : i8
}

// CHECK-LABEL: @absorb_deeper(
// CHECK-NEXT: return %arg0 : i8
func.func @absorb_deeper(%x: i8, %y: i8, %z: i8) -> i8 {
  %0 = arith.ori %x, %z : i8
  %1 = arith.ori %y, %0 : i8
  %2 = arith.andi %x, %1 : i8
  return %2 : i8
}

// CHECK-LABEL: @xor_cancels_deeper(
// CHECK-NEXT: %0 = arith.xori %arg1, %arg2 : i8
// CHECK-NEXT: return %0 : i8
func.func @xor_cancels_deeper(%x: i8, %y: i8, %z: i8) -> i8 {
  %0 = arith.xori %x, %z : i8
  %1 = arith.xori %y, %0 : i8
  %2 = arith.xori %x, %1 : i8
  return %2 : i8
}

// CHECK-LABEL: @bitwise_pair(
// CHECK-NEXT: %0 = arith.xori %arg0, %arg1 : i8
// CHECK-NEXT: return %0 : i8
func.func @bitwise_pair(%x: i8, %y: i8) -> i8 {
  %0 = arith.andi %x, %y : i8
  %1 = arith.ori %x, %y : i8
  %2 = arith.xori %0, %1 : i8
  return %2 : i8
}

// CHECK-LABEL: @bitwise_pair_nested(
// CHECK-NEXT: %0 = arith.xori %arg0, %arg1 : i8
// CHECK-NEXT: return %0 : i8
func.func @bitwise_pair_nested(%x: i8, %y: i8) -> i8 {
  %0 = arith.xori %x, %y : i8
  %1 = arith.ori %x, %y : i8
  %2 = arith.andi %0, %1 : i8
  return %2 : i8
}

// CHECK-LABEL: @bitwise_pair_disjoint(
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: return %c0_i8 : i8
func.func @bitwise_pair_disjoint(%x: i8, %y: i8) -> i8 {
  %0 = arith.andi %x, %y : i8
  %1 = arith.xori %x, %y : i8
  %2 = arith.andi %0, %1 : i8
  return %2 : i8
}

// CHECK-LABEL: @xor_from_or(
// CHECK-NEXT: %0 = arith.xori %arg0, %arg1 : i8
// CHECK-NEXT: return %0 : i8
func.func @xor_from_or(%x: i8, %y: i8) -> i8 {
  %0 = arith.ori %x, %y : i8
  %1 = arith.andi %x, %y : i8
  %2 = arith.constant -1 : i8
  %3 = arith.xori %1, %2 : i8
  %4 = arith.andi %0, %3 : i8
  return %4 : i8
}

// CHECK-LABEL: @xor_from_halves(
// CHECK-NEXT: %0 = arith.xori %arg0, %arg1 : i8
// CHECK-NEXT: return %0 : i8
func.func @xor_from_halves(%x: i8, %y: i8) -> i8 {
  %0 = arith.constant -1 : i8
  %1 = arith.xori %y, %0 : i8
  %2 = arith.andi %x, %1 : i8
  %3 = arith.xori %x, %0 : i8
  %4 = arith.andi %3, %y : i8
  %5 = arith.ori %2, %4 : i8
  return %5 : i8
}

// CHECK-LABEL: @de_morgan(
// CHECK-NEXT: %c-1_i8 = arith.constant -1 : i8
// CHECK-NEXT: %0 = arith.ori %arg0, %arg1 : i8
// CHECK-NEXT: %1 = arith.xori %0, %c-1_i8 : i8
// CHECK-NEXT: return %1 : i8
func.func @de_morgan(%x: i8, %y: i8) -> i8 {
  %0 = arith.constant -1 : i8
  %1 = arith.xori %x, %0 : i8
  %2 = arith.xori %y, %0 : i8
  %3 = arith.andi %1, %2 : i8
  return %3 : i8
}

// CHECK-LABEL: @de_morgan_2(
// CHECK-NEXT: %0 = spirv.LogicalAnd %arg0, %arg1 : i1
// CHECK-NEXT: %1 = spirv.LogicalNot %0 : i1
// CHECK-NEXT: return %1 : i1
func.func @de_morgan_2(%p: i1, %q: i1) -> i1 {
  %0 = spirv.LogicalNot %p : i1
  %1 = spirv.LogicalNot %q : i1
  %2 = spirv.LogicalOr %0, %1 : i1
  return %2 : i1
}

// CHECK-LABEL: @de_morgan_stopped(
// CHECK-NEXT: %c-1_i8 = arith.constant -1 : i8
// CHECK-NEXT: %0 = arith.xori %arg0, %c-1_i8 : i8
// CHECK-NEXT: %1 = arith.xori %arg1, %c-1_i8 : i8
// CHECK-NEXT: %2 = arith.andi %0, %1 : i8
// CHECK-NEXT: return %2, %0 : i8, i8
func.func @de_morgan_stopped(%x: i8, %y: i8) -> (i8, i8) {
  %0 = arith.constant -1 : i8
  %1 = arith.xori %x, %0 : i8
  %2 = arith.xori %y, %0 : i8
  %3 = arith.andi %1, %2 : i8
  return %3, %1 : i8, i8
}

// CHECK-LABEL: @de_morgan_outside(
// CHECK-NEXT: %c-1_i8 = arith.constant -1 : i8
// CHECK-NEXT: %0 = arith.xori %arg1, %c-1_i8 : i8
// CHECK-NEXT: %1 = arith.ori %arg0, %0 : i8
// CHECK-NEXT: return %1 : i8
func.func @de_morgan_outside(%x: i8, %y: i8) -> i8 {
  %0 = arith.constant -1 : i8
  %1 = arith.xori %x, %0 : i8
  %2 = arith.andi %1, %y : i8
  %3 = arith.xori %2, %0 : i8
  return %3 : i8
}

// CHECK-LABEL: @de_morgan_outside_stopped(
// CHECK-NEXT: %c-1_i8 = arith.constant -1 : i8
// CHECK-NEXT: %0 = arith.xori %arg0, %c-1_i8 : i8
// CHECK-NEXT: %1 = arith.andi %0, %arg1 : i8
// CHECK-NEXT: %2 = arith.xori %1, %c-1_i8 : i8
// CHECK-NEXT: return %2, %0 : i8, i8
func.func @de_morgan_outside_stopped(%x: i8, %y: i8) -> (i8, i8) {
  %0 = arith.constant -1 : i8
  %1 = arith.xori %x, %0 : i8
  %2 = arith.andi %1, %y : i8
  %3 = arith.xori %2, %0 : i8
  return %3, %1 : i8, i8
}

// CHECK-LABEL: @factor_bitwise(
// CHECK-NEXT: %0 = arith.ori %arg1, %arg2 : i8
// CHECK-NEXT: %1 = arith.andi %arg0, %0 : i8
// CHECK-NEXT: return %1 : i8
func.func @factor_bitwise(%x: i8, %y: i8, %z: i8) -> i8 {
  %0 = arith.andi %x, %y : i8
  %1 = arith.andi %x, %z : i8
  %2 = arith.ori %0, %1 : i8
  return %2 : i8
}

// CHECK-LABEL: @factor_bitwise_stopped(
// CHECK-NEXT: %0 = arith.andi %arg0, %arg1 : i8
// CHECK-NEXT: %1 = arith.andi %arg0, %arg2 : i8
// CHECK-NEXT: %2 = arith.ori %0, %1 : i8
// CHECK-NEXT: return %2, %0 : i8, i8
func.func @factor_bitwise_stopped(%x: i8, %y: i8, %z: i8) -> (i8, i8) {
  %0 = arith.andi %x, %y : i8
  %1 = arith.andi %x, %z : i8
  %2 = arith.ori %0, %1 : i8
  return %2, %0 : i8, i8
}

// CHECK-LABEL: @repeated_in_both(
// CHECK-NEXT: %0 = arith.andi %arg0, %arg1 : i8
// CHECK-NEXT: %1 = arith.andi %0, %arg2 : i8
// CHECK-NEXT: return %1 : i8
func.func @repeated_in_both(%x: i8, %y: i8, %z: i8) -> i8 {
  %0 = arith.andi %x, %y : i8
  %1 = arith.andi %x, %z : i8
  %2 = arith.andi %0, %1 : i8
  return %2 : i8
}

// CHECK-LABEL: @repeated_in_both_stopped(
// CHECK-NEXT: %0 = arith.andi %arg0, %arg1 : i8
// CHECK-NEXT: %1 = arith.andi %arg0, %arg2 : i8
// CHECK-NEXT: %2 = arith.andi %0, %1 : i8
// CHECK-NEXT: return %2, %0, %1 : i8, i8, i8
func.func @repeated_in_both_stopped(%x: i8, %y: i8, %z: i8) -> (i8, i8, i8) {
  %0 = arith.andi %x, %y : i8
  %1 = arith.andi %x, %z : i8
  %2 = arith.andi %0, %1 : i8
  return %2, %0, %1 : i8, i8, i8
}

// CHECK-LABEL: @merge_constants(
// CHECK-NEXT: %cst = arith.constant dense<7> : vector<2xi8>
// CHECK-NEXT: %0 = arith.addi %arg0, %cst : vector<2xi8>
// CHECK-NEXT: return %0 : vector<2xi8>
func.func @merge_constants(%v: vector<2xi8>) -> vector<2xi8> {
  %0 = arith.constant dense<3> : vector<2xi8>
  %1 = arith.addi %v, %0 : vector<2xi8>
  %2 = arith.constant dense<4> : vector<2xi8>
  %3 = arith.addi %1, %2 : vector<2xi8>
  return %3 : vector<2xi8>
}

// CHECK-LABEL: @merge_constants_2(
// CHECK-NEXT: %cst15_i8 = spirv.Constant 15 : i8
// CHECK-NEXT: %0 = spirv.IMul %arg0, %cst15_i8 : i8
// CHECK-NEXT: return %0 : i8
func.func @merge_constants_2(%x: i8) -> i8 {
  %0 = spirv.Constant 3 : i8
  %1 = spirv.IMul %x, %0 : i8
  %2 = spirv.Constant 5 : i8
  %3 = spirv.IMul %1, %2 : i8
  return %3 : i8
}

// CHECK-LABEL: @gather_constants(
// CHECK-NEXT: %c7_i8 = arith.constant 7 : i8
// CHECK-NEXT: %0 = arith.addi %arg0, %arg1 : i8
// CHECK-NEXT: %1 = arith.addi %0, %c7_i8 : i8
// CHECK-NEXT: return %1 : i8
func.func @gather_constants(%x: i8, %y: i8) -> i8 {
  %0 = arith.constant 3 : i8
  %1 = arith.addi %x, %0 : i8
  %2 = arith.constant 4 : i8
  %3 = arith.addi %y, %2 : i8
  %4 = arith.addi %1, %3 : i8
  return %4 : i8
}

// CHECK-LABEL: @gather_constants_stopped(
// CHECK-NEXT: %c4_i8 = arith.constant 4 : i8
// CHECK-NEXT: %c3_i8 = arith.constant 3 : i8
// CHECK-NEXT: %0 = arith.addi %arg0, %c3_i8 : i8
// CHECK-NEXT: %1 = arith.addi %arg1, %c4_i8 : i8
// CHECK-NEXT: %2 = arith.addi %0, %1 : i8
// CHECK-NEXT: return %2, %0 : i8, i8
func.func @gather_constants_stopped(%x: i8, %y: i8) -> (i8, i8) {
  %0 = arith.constant 3 : i8
  %1 = arith.addi %x, %0 : i8
  %2 = arith.constant 4 : i8
  %3 = arith.addi %y, %2 : i8
  %4 = arith.addi %1, %3 : i8
  return %4, %1 : i8, i8
}

// CHECK-LABEL: @mask_hides_sum(
// CHECK-NEXT: %c15_i8 = arith.constant 15 : i8
// CHECK-NEXT: %0 = arith.andi %arg0, %c15_i8 : i8
// CHECK-NEXT: return %0 : i8
func.func @mask_hides_sum(%x: i8) -> i8 {
  %0 = arith.constant 16 : i8
  %1 = arith.addi %x, %0 : i8
  %2 = arith.constant 15 : i8
  %3 = arith.andi %1, %2 : i8
  return %3 : i8
}

// CHECK-LABEL: @mask_hides_sum_stopped(
// CHECK-NEXT: %c15_i8 = arith.constant 15 : i8
// CHECK-NEXT: %c8_i8 = arith.constant 8 : i8
// CHECK-NEXT: %0 = arith.addi %arg0, %c8_i8 : i8
// CHECK-NEXT: %1 = arith.andi %0, %c15_i8 : i8
// CHECK-NEXT: return %1 : i8
func.func @mask_hides_sum_stopped(%x: i8) -> i8 {
  %0 = arith.constant 8 : i8
  %1 = arith.addi %x, %0 : i8
  %2 = arith.constant 15 : i8
  %3 = arith.andi %1, %2 : i8
  return %3 : i8
}

// CHECK-LABEL: @or_hides_constant(
// CHECK-NEXT: %c7_i8 = arith.constant 7 : i8
// CHECK-NEXT: %0 = arith.ori %arg0, %c7_i8 : i8
// CHECK-NEXT: return %0 : i8
func.func @or_hides_constant(%x: i8) -> i8 {
  %0 = arith.constant 3 : i8
  %1 = arith.xori %x, %0 : i8
  %2 = arith.constant 7 : i8
  %3 = arith.ori %1, %2 : i8
  return %3 : i8
}

// CHECK-LABEL: @or_hides_constant_stopped(
// CHECK-NEXT: %c7_i8 = arith.constant 7 : i8
// CHECK-NEXT: %c9_i8 = arith.constant 9 : i8
// CHECK-NEXT: %0 = arith.xori %arg0, %c9_i8 : i8
// CHECK-NEXT: %1 = arith.ori %0, %c7_i8 : i8
// CHECK-NEXT: return %1 : i8
func.func @or_hides_constant_stopped(%x: i8) -> i8 {
  %0 = arith.constant 9 : i8
  %1 = arith.xori %x, %0 : i8
  %2 = arith.constant 7 : i8
  %3 = arith.ori %1, %2 : i8
  return %3 : i8
}

// CHECK-LABEL: @mask_by_flipped_self(
// CHECK-NEXT: %c-6_i8 = arith.constant -6 : i8
// CHECK-NEXT: %0 = arith.andi %arg0, %c-6_i8 : i8
// CHECK-NEXT: return %0 : i8
func.func @mask_by_flipped_self(%x: i8) -> i8 {
  %0 = arith.constant 5 : i8
  %1 = arith.xori %x, %0 : i8
  %2 = arith.andi %x, %1 : i8
  return %2 : i8
}

// CHECK-LABEL: @xor_clears_constant(
// CHECK-NEXT: %c-6_i8 = arith.constant -6 : i8
// CHECK-NEXT: %0 = arith.andi %arg0, %c-6_i8 : i8
// CHECK-NEXT: return %0 : i8
func.func @xor_clears_constant(%x: i8) -> i8 {
  %0 = arith.constant 5 : i8
  %1 = arith.ori %x, %0 : i8
  %2 = arith.xori %1, %0 : i8
  return %2 : i8
}

// CHECK-LABEL: @xor_clears_constant_stopped(
// CHECK-NEXT: %c6_i8 = arith.constant 6 : i8
// CHECK-NEXT: %c5_i8 = arith.constant 5 : i8
// CHECK-NEXT: %0 = arith.ori %arg0, %c5_i8 : i8
// CHECK-NEXT: %1 = arith.xori %0, %c6_i8 : i8
// CHECK-NEXT: return %1 : i8
func.func @xor_clears_constant_stopped(%x: i8) -> i8 {
  %0 = arith.constant 5 : i8
  %1 = arith.ori %x, %0 : i8
  %2 = arith.constant 6 : i8
  %3 = arith.xori %1, %2 : i8
  return %3 : i8
}

// CHECK-LABEL: @shift_twice(
// CHECK-NEXT: %c5_i8 = arith.constant 5 : i8
// CHECK-NEXT: %0 = arith.shli %arg0, %c5_i8 : i8
// CHECK-NEXT: return %0 : i8
func.func @shift_twice(%x: i8) -> i8 {
  %0 = arith.constant 2 : i8
  %1 = arith.shli %x, %0 : i8
  %2 = arith.constant 3 : i8
  %3 = arith.shli %1, %2 : i8
  return %3 : i8
}

// CHECK-LABEL: @shift_twice_2(
// CHECK-NEXT: %cst5_i8 = spirv.Constant 5 : i8
// CHECK-NEXT: %0 = spirv.ShiftLeftLogical %arg0, %cst5_i8 : i8, i8
// CHECK-NEXT: return %0 : i8
func.func @shift_twice_2(%x: i8) -> i8 {
  %0 = spirv.Constant 2 : i8
  %1 = spirv.ShiftLeftLogical %x, %0 : i8, i8
  %2 = spirv.Constant 3 : i8
  %3 = spirv.ShiftLeftLogical %1, %2 : i8, i8
  return %3 : i8
}

// CHECK-LABEL: @signed_shift_twice(
// CHECK-NEXT: %c7_i8 = arith.constant 7 : i8
// CHECK-NEXT: %0 = arith.shrsi %arg0, %c7_i8 : i8
// CHECK-NEXT: return %0 : i8
func.func @signed_shift_twice(%x: i8) -> i8 {
  %0 = arith.constant 5 : i8
  %1 = arith.shrsi %x, %0 : i8
  %2 = arith.constant 6 : i8
  %3 = arith.shrsi %1, %2 : i8
  return %3 : i8
}

// CHECK-LABEL: @shift_there_and_back(
// CHECK-NEXT: %c31_i8 = arith.constant 31 : i8
// CHECK-NEXT: %0 = arith.andi %arg0, %c31_i8 : i8
// CHECK-NEXT: return %0 : i8
func.func @shift_there_and_back(%x: i8) -> i8 {
  %0 = arith.constant 3 : i8
  %1 = arith.shli %x, %0 : i8
  %2 = arith.shrui %1, %0 : i8
  return %2 : i8
}

// CHECK-LABEL: @shift_there_and_back_stopped(
// CHECK-NEXT: %c3_i8 = arith.constant 3 : i8
// CHECK-NEXT: %0 = arith.shli %arg0, %c3_i8 : i8
// CHECK-NEXT: %1 = arith.shrsi %0, %c3_i8 : i8
// CHECK-NEXT: return %1 : i8
func.func @shift_there_and_back_stopped(%x: i8) -> i8 {
  %0 = arith.constant 3 : i8
  %1 = arith.shli %x, %0 : i8
  %2 = arith.shrsi %1, %0 : i8
  return %2 : i8
}

// CHECK-LABEL: @sign_of_signed_shift(
// CHECK-NEXT: %c7_i8 = arith.constant 7 : i8
// CHECK-NEXT: %0 = arith.shrui %arg0, %c7_i8 : i8
// CHECK-NEXT: return %0 : i8
func.func @sign_of_signed_shift(%x: i8, %y: i8) -> i8 {
  %0 = arith.shrsi %x, %y : i8
  %1 = arith.constant 7 : i8
  %2 = arith.shrui %0, %1 : i8
  return %2 : i8
}

// CHECK-LABEL: @sign_of_signed_shift_stopped(
// CHECK-NEXT: %c6_i8 = arith.constant 6 : i8
// CHECK-NEXT: %0 = arith.shrsi %arg0, %arg1 : i8
// CHECK-NEXT: %1 = arith.shrui %0, %c6_i8 : i8
// CHECK-NEXT: return %1 : i8
func.func @sign_of_signed_shift_stopped(%x: i8, %y: i8) -> i8 {
  %0 = arith.shrsi %x, %y : i8
  %1 = arith.constant 6 : i8
  %2 = arith.shrui %0, %1 : i8
  return %2 : i8
}

// CHECK-LABEL: @shift_of_sign(
// CHECK-NEXT: %c7_i8 = arith.constant 7 : i8
// CHECK-NEXT: %0 = arith.shrsi %arg0, %c7_i8 : i8
// CHECK-NEXT: return %0 : i8
func.func @shift_of_sign(%x: i8, %y: i8) -> i8 {
  %0 = arith.constant 7 : i8
  %1 = arith.shrsi %x, %0 : i8
  %2 = arith.shrsi %1, %y : i8
  return %2 : i8
}

// CHECK-LABEL: @shift_of_sign_stopped(
// CHECK-NEXT: %c6_i8 = arith.constant 6 : i8
// CHECK-NEXT: %0 = arith.shrsi %arg0, %c6_i8 : i8
// CHECK-NEXT: %1 = arith.shrsi %0, %arg1 : i8
// CHECK-NEXT: return %1 : i8
func.func @shift_of_sign_stopped(%x: i8, %y: i8) -> i8 {
  %0 = arith.constant 6 : i8
  %1 = arith.shrsi %x, %0 : i8
  %2 = arith.shrsi %1, %y : i8
  return %2 : i8
}

// CHECK-LABEL: @factor_shift(
// CHECK-NEXT: %0 = arith.xori %arg0, %arg1 : i8
// CHECK-NEXT: %1 = arith.shli %0, %arg2 : i8
// CHECK-NEXT: return %1 : i8
func.func @factor_shift(%x: i8, %y: i8, %z: i8) -> i8 {
  %0 = arith.shli %x, %z : i8
  %1 = arith.shli %y, %z : i8
  %2 = arith.xori %0, %1 : i8
  return %2 : i8
}

// CHECK-LABEL: @factor_shift_stopped(
// CHECK-NEXT: %0 = arith.shli %arg0, %arg2 : i8
// CHECK-NEXT: %1 = arith.shli %arg1, %arg2 : i8
// CHECK-NEXT: %2 = arith.xori %0, %1 : i8
// CHECK-NEXT: return %2, %0 : i8, i8
func.func @factor_shift_stopped(%x: i8, %y: i8, %z: i8) -> (i8, i8) {
  %0 = arith.shli %x, %z : i8
  %1 = arith.shli %y, %z : i8
  %2 = arith.xori %0, %1 : i8
  return %2, %0 : i8, i8
}

// CHECK-LABEL: @shift_of_shifted_constant(
// CHECK-NEXT: %c12_i8 = arith.constant 12 : i8
// CHECK-NEXT: %0 = arith.shli %c12_i8, %arg0 : i8
// CHECK-NEXT: return %0 : i8
func.func @shift_of_shifted_constant(%x: i8) -> i8 {
  %0 = arith.constant 3 : i8
  %1 = arith.shli %0, %x : i8
  %2 = arith.constant 2 : i8
  %3 = arith.shli %1, %2 : i8
  return %3 : i8
}

// CHECK-LABEL: @complement_around_shift(
// CHECK-NEXT: %0 = arith.shrsi %arg0, %arg1 : i8
// CHECK-NEXT: return %0 : i8
func.func @complement_around_shift(%x: i8, %y: i8) -> i8 {
  %0 = arith.constant -1 : i8
  %1 = arith.xori %x, %0 : i8
  %2 = arith.shrsi %1, %y : i8
  %3 = arith.xori %2, %0 : i8
  return %3 : i8
}

// CHECK-LABEL: @shift_undone(
// CHECK-NEXT: return %arg0 : i8
func.func @shift_undone(%x: i8, %y: i8) -> i8 {
  %0 = arith.shli %x, %y overflow<nuw> : i8
  %1 = arith.shrui %0, %y : i8
  return %1 : i8
}

// CHECK-LABEL: @shift_undone_stopped(
// CHECK-NEXT: %0 = arith.shli %arg0, %arg1 overflow<nsw> : i8
// CHECK-NEXT: %1 = arith.shrui %0, %arg1 : i8
// CHECK-NEXT: return %1 : i8
func.func @shift_undone_stopped(%x: i8, %y: i8) -> i8 {
  %0 = arith.shli %x, %y overflow<nsw> : i8
  %1 = arith.shrui %0, %y : i8
  return %1 : i8
}

// CHECK-LABEL: @shift_partly_undone(
// CHECK-NEXT: %c2_i8 = arith.constant 2 : i8
// CHECK-NEXT: %0 = arith.shli %arg0, %c2_i8 overflow<nsw> : i8
// CHECK-NEXT: return %0 : i8
func.func @shift_partly_undone(%x: i8) -> i8 {
  %0 = arith.constant 3 : i8
  %1 = arith.shli %x, %0 overflow<nsw> : i8
  %2 = arith.constant 1 : i8
  %3 = arith.shrsi %1, %2 : i8
  return %3 : i8
}

// CHECK-LABEL: @shift_partly_undone_stopped(
// CHECK-NEXT: %c1_i8 = arith.constant 1 : i8
// CHECK-NEXT: %c3_i8 = arith.constant 3 : i8
// CHECK-NEXT: %0 = arith.shli %arg0, %c3_i8 : i8
// CHECK-NEXT: %1 = arith.shrsi %0, %c1_i8 : i8
// CHECK-NEXT: return %1 : i8
func.func @shift_partly_undone_stopped(%x: i8) -> i8 {
  %0 = arith.constant 3 : i8
  %1 = arith.shli %x, %0 : i8
  %2 = arith.constant 1 : i8
  %3 = arith.shrsi %1, %2 : i8
  return %3 : i8
}

// CHECK-LABEL: @shift_too_far(
// CHECK-NEXT: %0 = ub.poison : i8
// CHECK-NEXT: return %0 : i8
func.func @shift_too_far(%x: i8) -> i8 {
  %0 = arith.constant 8 : i8
  %1 = arith.shrsi %x, %0 : i8
  return %1 : i8
}

// CHECK-LABEL: @shift_too_far_stopped(
// CHECK-NEXT: %c7_i8 = arith.constant 7 : i8
// CHECK-NEXT: %0 = arith.shrsi %arg0, %c7_i8 : i8
// CHECK-NEXT: return %0 : i8
func.func @shift_too_far_stopped(%x: i8) -> i8 {
  %0 = arith.constant 7 : i8
  %1 = arith.shrsi %x, %0 : i8
  return %1 : i8
}

// CHECK-LABEL: @poison_spreads(
// CHECK-NEXT: %0 = ub.poison : i8
// CHECK-NEXT: return %0 : i8
func.func @poison_spreads(%x: i8, %y: i8) -> i8 {
  %0 = arith.constant 8 : i8
  %1 = arith.shrsi %x, %0 : i8
  %2 = arith.addi %1, %y : i8
  return %2 : i8
}

// CHECK-LABEL: @extension_restores(
// CHECK-NEXT: return %arg0 : i8
func.func @extension_restores(%x: i8) -> i8 {
  %0 = arith.trunci %x overflow<nsw> : i8 to i4
  %1 = arith.extsi %0 : i4 to i8
  return %1 : i8
}

// CHECK-LABEL: @extension_restores_stopped(
// CHECK-NEXT: %0 = arith.trunci %arg0 overflow<nuw> : i8 to i4
// CHECK-NEXT: %1 = arith.extsi %0 : i4 to i8
// CHECK-NEXT: return %1 : i8
func.func @extension_restores_stopped(%x: i8) -> i8 {
  %0 = arith.trunci %x overflow<nuw> : i8 to i4
  %1 = arith.extsi %0 : i4 to i8
  return %1 : i8
}

// CHECK-LABEL: @extension_is_mask(
// CHECK-NEXT: %c15_i8 = arith.constant 15 : i8
// CHECK-NEXT: %0 = arith.andi %arg0, %c15_i8 : i8
// CHECK-NEXT: return %0 : i8
func.func @extension_is_mask(%x: i8) -> i8 {
  %0 = arith.trunci %x : i8 to i4
  %1 = arith.extui %0 : i4 to i8
  return %1 : i8
}

// CHECK-LABEL: @extension_is_mask_stopped(
// CHECK-NEXT: %0 = arith.trunci %arg0 : i8 to i4
// CHECK-NEXT: %1 = arith.extui %0 : i4 to i8
// CHECK-NEXT: return %1, %0 : i8, i4
func.func @extension_is_mask_stopped(%x: i8) -> (i8, i4) {
  %0 = arith.trunci %x : i8 to i4
  %1 = arith.extui %0 : i4 to i8
  return %1, %0 : i8, i4
}

// CHECK-LABEL: @truncation_meets_extension(
// CHECK-NEXT: %0 = arith.trunci %arg0 : i16 to i8
// CHECK-NEXT: %1 = arith.subi %arg1, %0 : i8
// CHECK-NEXT: return %1 : i8
func.func @truncation_meets_extension(%w: i16, %x: i8) -> i8 {
  %0 = arith.extui %x : i8 to i16
  %1 = arith.subi %0, %w : i16
  %2 = arith.trunci %1 : i16 to i8
  return %2 : i8
}

// CHECK-LABEL: @truncation_meets_extension_stopped(
// CHECK-NEXT: %0 = arith.extui %arg1 : i8 to i16
// CHECK-NEXT: %1 = arith.subi %0, %arg0 : i16
// CHECK-NEXT: %2 = arith.trunci %1 : i16 to i8
// CHECK-NEXT: return %2, %1 : i8, i16
func.func @truncation_meets_extension_stopped(%w: i16, %x: i8) -> (i8, i16) {
  %0 = arith.extui %x : i8 to i16
  %1 = arith.subi %0, %w : i16
  %2 = arith.trunci %1 : i16 to i8
  return %2, %1 : i8, i16
}

// CHECK-LABEL: @bool_arithmetic(
// CHECK-NEXT: %0 = arith.xori %arg0, %arg1 : i1
// CHECK-NEXT: return %0 : i1
func.func @bool_arithmetic(%p: i1, %q: i1) -> i1 {
  %0 = arith.addi %p, %q : i1
  return %0 : i1
}

// CHECK-LABEL: @bool_arithmetic_2(
// CHECK-NEXT: %0 = arith.andi %arg0, %arg1 : i1
// CHECK-NEXT: return %0 : i1
func.func @bool_arithmetic_2(%p: i1, %q: i1) -> i1 {
  %0 = arith.maxsi %p, %q : i1
  return %0 : i1
}

// CHECK-LABEL: @bool_inequality(
// CHECK-NEXT: %0 = arith.xori %arg0, %arg1 : i1
// CHECK-NEXT: return %0 : i1
func.func @bool_inequality(%p: i1, %q: i1) -> i1 {
  %0 = arith.cmpi ne, %p, %q : i1
  return %0 : i1
}

// CHECK-LABEL: @bool_unchanged(
// CHECK-NEXT: return %arg0 : i1
func.func @bool_unchanged(%p: i1, %q: i1) -> i1 {
  %0 = arith.shli %p, %q : i1
  return %0 : i1
}

// CHECK-LABEL: @spirv_xor_is_not(
// CHECK-NEXT: %0 = spirv.Not %arg0 : i8
// CHECK-NEXT: return %0 : i8
func.func @spirv_xor_is_not(%x: i8) -> i8 {
  %0 = spirv.Constant -1 : i8
  %1 = spirv.BitwiseXor %x, %0 : i8
  return %1 : i8
}

// CHECK-LABEL: @spirv_unequal_is_not(
// CHECK-NEXT: %0 = spirv.LogicalNot %arg0 : i1
// CHECK-NEXT: return %0 : i1
func.func @spirv_unequal_is_not(%p: i1) -> i1 {
  %0 = spirv.Constant true
  %1 = spirv.LogicalNotEqual %p, %0 : i1
  return %1 : i1
}

// CHECK-LABEL: @spirv_equal_to_true(
// CHECK-NEXT: return %arg0 : i1
func.func @spirv_equal_to_true(%p: i1) -> i1 {
  %0 = spirv.Constant true
  %1 = spirv.LogicalEqual %p, %0 : i1
  return %1 : i1
}

// CHECK-LABEL: @spirv_subtract_is_negate(
// CHECK-NEXT: %0 = spirv.SNegate %arg0 : i8
// CHECK-NEXT: return %0 : i8
func.func @spirv_subtract_is_negate(%x: i8) -> i8 {
  %0 = spirv.Constant 0 : i8
  %1 = spirv.ISub %0, %x : i8
  return %1 : i8
}

// CHECK-LABEL: @spirv_not_of_xor(
// CHECK-NEXT: %cst-6_i8 = spirv.Constant -6 : i8
// CHECK-NEXT: %0 = spirv.BitwiseXor %arg0, %cst-6_i8 : i8
// CHECK-NEXT: return %0 : i8
func.func @spirv_not_of_xor(%x: i8) -> i8 {
  %0 = spirv.Constant 5 : i8
  %1 = spirv.BitwiseXor %x, %0 : i8
  %2 = spirv.Not %1 : i8
  return %2 : i8
}

// CHECK-LABEL: @spirv_xor_of_not(
// CHECK-NEXT: %cst-6_i8 = spirv.Constant -6 : i8
// CHECK-NEXT: %0 = spirv.BitwiseXor %arg0, %cst-6_i8 : i8
// CHECK-NEXT: return %0 : i8
func.func @spirv_xor_of_not(%x: i8) -> i8 {
  %0 = spirv.Not %x : i8
  %1 = spirv.Constant 5 : i8
  %2 = spirv.BitwiseXor %0, %1 : i8
  return %2 : i8
}

// CHECK-LABEL: @spirv_xor_undoes_xor(
// CHECK-NEXT: return %arg0 : i8
func.func @spirv_xor_undoes_xor(%x: i8, %y: i8) -> i8 {
  %0 = spirv.BitwiseXor %x, %y : i8
  %1 = spirv.BitwiseXor %0, %y : i8
  return %1 : i8
}

// CHECK-LABEL: @spirv_logical_self(
// CHECK-NEXT: return %arg0 : i1
func.func @spirv_logical_self(%p: i1) -> i1 {
  %0 = spirv.LogicalAnd %p, %p : i1
  return %0 : i1
}

// CHECK-LABEL: @spirv_repeated_operand(
// CHECK-NEXT: %0 = spirv.BitwiseOr %arg0, %arg1 : i8
// CHECK-NEXT: return %0 : i8
func.func @spirv_repeated_operand(%x: i8, %y: i8) -> i8 {
  %0 = spirv.BitwiseOr %x, %y : i8
  %1 = spirv.BitwiseOr %x, %0 : i8
  return %1 : i8
}

// CHECK-LABEL: @spirv_complement(
// CHECK-NEXT: %cst0_i8 = spirv.Constant 0 : i8
// CHECK-NEXT: return %cst0_i8 : i8
func.func @spirv_complement(%x: i8) -> i8 {
  %0 = spirv.Not %x : i8
  %1 = spirv.BitwiseAnd %x, %0 : i8
  return %1 : i8
}

// CHECK-LABEL: @spirv_select_not(
// CHECK-NEXT: %0 = spirv.Select %arg0, %arg2, %arg1 : i1, i8
// CHECK-NEXT: return %0 : i8
func.func @spirv_select_not(%p: i1, %x: i8, %y: i8) -> i8 {
  %0 = spirv.LogicalNot %p : i1
  %1 = spirv.Select %0, %x, %y : i1, i8
  return %1 : i8
}
