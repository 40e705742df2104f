// Sums, products and quotients under --simplify. In a function named `_stopped`, a condition holds the rule back.
// RUN: pleat-opt %s --simplify -o %t && FileCheck %s < %t
// RUN: pleat-opt %t --simplify | diff %t -

// CHECK-LABEL: @sum_cancels(
// CHECK-NEXT: return %arg0 : i8
func.func @sum_cancels(%x: i8, %y: i8) -> i8 {
  %0 = spirv.ISub %x, %y : i8
  %1 = spirv.IAdd %0, %y : i8
  return %1 : i8
}

// CHECK-LABEL: @difference_cancels(
// CHECK-NEXT: return %arg0 : i8
func.func @difference_cancels(%x: i8, %y: i8) -> i8 {
  %0 = spirv.IAdd %x, %y : i8
  %1 = spirv.ISub %0, %y : i8
  return %1 : i8
}

// CHECK-LABEL: @difference_cancels_twice(
// CHECK-NEXT: return %arg1 : i8
func.func @difference_cancels_twice(%x: i8, %y: i8) -> i8 {
  %0 = spirv.ISub %x, %y : i8
  %1 = spirv.ISub %x, %0 : i8
  return %1 : i8
}

// CHECK-LABEL: @difference_leaves_negation(
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: %0 = arith.subi %c0_i8, %arg1 : i8
// CHECK-NEXT: return %0 : i8
func.func @difference_leaves_negation(%x: i8, %y: i8) -> i8 {
  %0 = arith.addi %x, %y : i8
  %1 = arith.subi %x, %0 : i8
  return %1 : i8
}

// CHECK-LABEL: @common_term_cancels(
// CHECK-NEXT: %0 = arith.subi %arg1, %arg2 : i8
// CHECK-NEXT: return %0 : i8
func.func @common_term_cancels(%x: i8, %y: i8, %z: i8) -> i8 {
  %0 = arith.addi %x, %y : i8
  %1 = arith.addi %z, %x : i8
  %2 = arith.subi %0, %1 : i8
  return %2 : i8
}

// CHECK-LABEL: @opposite_terms_cancel(
// CHECK-NEXT: %0 = arith.addi %arg1, %arg2 : i8
// CHECK-NEXT: return %0 : i8
func.func @opposite_terms_cancel(%x: i8, %y: i8, %z: i8) -> i8 {
  %0 = arith.addi %x, %y : i8
  %1 = arith.subi %z, %x : i8
  %2 = arith.addi %0, %1 : i8
  return %2 : i8
}

// CHECK-LABEL: @negation_in_sum(
// CHECK-NEXT: %0 = arith.subi %arg0, %arg1 : i8
// CHECK-NEXT: return %0 : i8
func.func @negation_in_sum(%x: i8, %y: i8) -> i8 {
  %0 = arith.constant 0 : i8
  %1 = arith.subi %0, %y : i8
  %2 = arith.addi %x, %1 : i8
  return %2 : i8
}

// CHECK-LABEL: @negation_in_sum_2(
// CHECK-NEXT: %0 = spirv.IAdd %arg0, %arg1 : i8
// CHECK-NEXT: return %0 : i8
func.func @negation_in_sum_2(%x: i8, %y: i8) -> i8 {
  %0 = spirv.SNegate %y : i8
  %1 = spirv.ISub %x, %0 : i8
  return %1 : i8
}

// CHECK-LABEL: @negated_difference(
// CHECK-NEXT: %0 = arith.subi %arg1, %arg0 : i8
// CHECK-NEXT: return %0 : i8
func.func @negated_difference(%x: i8, %y: i8) -> i8 {
  %0 = arith.subi %x, %y : i8
  %1 = arith.constant 0 : i8
  %2 = arith.subi %1, %0 : i8
  return %2 : i8
}

// CHECK-LABEL: @negated_product(
// CHECK-NEXT: %c-3_i8 = arith.constant -3 : i8
// CHECK-NEXT: %0 = arith.muli %arg0, %c-3_i8 : i8
// CHECK-NEXT: return %0 : i8
func.func @negated_product(%x: i8) -> i8 {
  %0 = arith.constant 3 : i8
  %1 = arith.muli %x, %0 : i8
  %2 = arith.constant 0 : i8
  %3 = arith.subi %2, %1 : i8
  return %3 : i8
}

// CHECK-LABEL: @product_of_negation(
// CHECK-NEXT: %c-3_i8 = arith.constant -3 : i8
// CHECK-NEXT: %0 = arith.muli %arg0, %c-3_i8 : i8
// CHECK-NEXT: return %0 : i8
func.func @product_of_negation(%x: i8) -> i8 {
  %0 = arith.constant 0 : i8
  %1 = arith.subi %0, %x : i8
  %2 = arith.constant 3 : i8
  %3 = arith.muli %1, %2 : i8
  return %3 : i8
}

// CHECK-LABEL: @product_of_negations(
// CHECK-NEXT: %0 = arith.muli %arg0, %arg1 : i8
// CHECK-NEXT: return %0 : i8
func.func @product_of_negations(%x: i8, %y: i8) -> i8 {
  %0 = arith.constant 0 : i8
  %1 = arith.subi %0, %x : i8
  %2 = arith.subi %0, %y : i8
  %3 = arith.muli %1, %2 : i8
  return %3 : i8
}

// CHECK-LABEL: @product_is_negation(
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: %0 = arith.subi %c0_i8, %arg0 : i8
// CHECK-NEXT: return %0 : i8
func.func @product_is_negation(%x: i8) -> i8 {
  %0 = arith.constant -1 : i8
  %1 = arith.muli %x, %0 : i8
  return %1 : i8
}

// CHECK-LABEL: @complement_plus_constant(
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: %0 = arith.subi %c0_i8, %arg0 : i8
// CHECK-NEXT: return %0 : i8
func.func @complement_plus_constant(%x: i8) -> i8 {
  %0 = arith.constant -1 : i8
  %1 = arith.xori %x, %0 : i8
  %2 = arith.constant 1 : i8
  %3 = arith.addi %1, %2 : i8
  return %3 : i8
}

// CHECK-LABEL: @complement_minus_constant(
// CHECK-NEXT: %c-6_i8 = arith.constant -6 : i8
// CHECK-NEXT: %0 = arith.subi %c-6_i8, %arg0 : i8
// CHECK-NEXT: return %0 : i8
func.func @complement_minus_constant(%x: i8) -> i8 {
  %0 = arith.constant -1 : i8
  %1 = arith.xori %x, %0 : i8
  %2 = arith.constant 5 : i8
  %3 = arith.subi %1, %2 : i8
  return %3 : i8
}

// CHECK-LABEL: @constant_minus_complement(
// CHECK-NEXT: %c6_i8 = arith.constant 6 : i8
// CHECK-NEXT: %0 = arith.addi %arg0, %c6_i8 : i8
// CHECK-NEXT: return %0 : i8
func.func @constant_minus_complement(%x: i8) -> i8 {
  %0 = arith.constant -1 : i8
  %1 = arith.xori %x, %0 : i8
  %2 = arith.constant 5 : i8
  %3 = arith.subi %2, %1 : i8
  return %3 : i8
}

// CHECK-LABEL: @complement_of_sum(
// CHECK-NEXT: %c-6_i8 = arith.constant -6 : i8
// CHECK-NEXT: %0 = arith.subi %c-6_i8, %arg0 : i8
// CHECK-NEXT: return %0 : i8
func.func @complement_of_sum(%x: i8) -> i8 {
  %0 = arith.constant 5 : i8
  %1 = arith.addi %x, %0 : i8
  %2 = arith.constant -1 : i8
  %3 = arith.xori %1, %2 : i8
  return %3 : i8
}

// CHECK-LABEL: @complement_of_difference(
// CHECK-NEXT: %c-6_i8 = arith.constant -6 : i8
// CHECK-NEXT: %0 = arith.addi %arg0, %c-6_i8 : i8
// CHECK-NEXT: return %0 : i8
func.func @complement_of_difference(%x: i8) -> i8 {
  %0 = arith.constant 5 : i8
  %1 = arith.subi %0, %x : i8
  %2 = arith.constant -1 : i8
  %3 = arith.xori %1, %2 : i8
  return %3 : i8
}

// CHECK-LABEL: @difference_is_complement(
// CHECK-NEXT: %c-1_i8 = arith.constant -1 : i8
// CHECK-NEXT: %0 = arith.xori %arg0, %c-1_i8 : i8
// CHECK-NEXT: return %0 : i8
func.func @difference_is_complement(%x: i8) -> i8 {
  %0 = arith.constant -1 : i8
  %1 = arith.subi %0, %x : i8
  return %1 : i8
}

// CHECK-LABEL: @difference_of_complements(
// CHECK-NEXT: %0 = arith.subi %arg1, %arg0 : i8
// CHECK-NEXT: return %0 : i8
func.func @difference_of_complements(%x: i8, %y: i8) -> i8 {
  %0 = arith.constant -1 : i8
  %1 = arith.xori %x, %0 : i8
  %2 = arith.xori %y, %0 : i8
  %3 = arith.subi %1, %2 : i8
  return %3 : i8
}

// CHECK-LABEL: @sum_with_complement(
// CHECK-NEXT: %c-1_i8 = arith.constant -1 : i8
// CHECK-NEXT: return %c-1_i8 : i8
func.func @sum_with_complement(%x: i8) -> i8 {
  %0 = arith.constant -1 : i8
  %1 = arith.xori %x, %0 : i8
  %2 = arith.addi %x, %1 : i8
  return %2 : i8
}

// CHECK-LABEL: @merge_offsets(
// CHECK-NEXT: %cst = arith.constant dense<12> : vector<2xi8>
// CHECK-NEXT: %0 = arith.subi %cst, %arg0 : vector<2xi8>
// CHECK-NEXT: return %0 : vector<2xi8>
func.func @merge_offsets(%v: vector<2xi8>) -> vector<2xi8> {
  %0 = arith.constant dense<3> : vector<2xi8>
  %1 = arith.subi %v, %0 : vector<2xi8>
  %2 = arith.constant dense<9> : vector<2xi8>
  %3 = arith.subi %2, %1 : vector<2xi8>
  return %3 : vector<2xi8>
}

// CHECK-LABEL: @merge_offsets_2(
// CHECK-NEXT: %cst6_i8 = spirv.Constant 6 : i8
// CHECK-NEXT: %0 = spirv.IAdd %arg0, %cst6_i8 : i8
// CHECK-NEXT: return %0 : i8
func.func @merge_offsets_2(%x: i8) -> i8 {
  %0 = spirv.Constant 9 : i8
  %1 = spirv.IAdd %x, %0 : i8
  %2 = spirv.Constant 3 : i8
  %3 = spirv.ISub %1, %2 : i8
  return %3 : i8
}

// CHECK-LABEL: @gather_offsets(
// CHECK-NEXT: %c6_i8 = arith.constant 6 : i8
// CHECK-NEXT: %0 = arith.subi %arg0, %arg1 : i8
// CHECK-NEXT: %1 = arith.addi %0, %c6_i8 : i8
// CHECK-NEXT: return %1 : i8
func.func @gather_offsets(%x: i8, %y: i8) -> i8 {
  %0 = arith.constant 9 : i8
  %1 = arith.addi %x, %0 : i8
  %2 = arith.constant 3 : i8
  %3 = arith.addi %y, %2 : i8
  %4 = arith.subi %1, %3 : i8
  return %4 : i8
}

// CHECK-LABEL: @gather_offsets_stopped(
// CHECK-NEXT: %c3_i8 = arith.constant 3 : i8
// CHECK-NEXT: %c9_i8 = arith.constant 9 : i8
// CHECK-NEXT: %0 = arith.addi %arg0, %c9_i8 : i8
// CHECK-NEXT: %1 = arith.addi %arg1, %c3_i8 : i8
// CHECK-NEXT: %2 = arith.subi %0, %1 : i8
// CHECK-NEXT: return %2, %1 : i8, i8
func.func @gather_offsets_stopped(%x: i8, %y: i8) -> (i8, i8) {
  %0 = arith.constant 9 : i8
  %1 = arith.addi %x, %0 : i8
  %2 = arith.constant 3 : i8
  %3 = arith.addi %y, %2 : i8
  %4 = arith.subi %1, %3 : i8
  return %4, %3 : i8, i8
}

// CHECK-LABEL: @sum_of_bitwise(
// CHECK-NEXT: %0 = arith.addi %arg0, %arg1 : i8
// CHECK-NEXT: return %0 : i8
func.func @sum_of_bitwise(%x: i8, %y: i8) -> i8 {
  %0 = arith.andi %x, %y : i8
  %1 = arith.ori %x, %y : i8
  %2 = arith.addi %0, %1 : i8
  return %2 : i8
}

// CHECK-LABEL: @difference_of_bitwise(
// CHECK-NEXT: %0 = arith.xori %arg0, %arg1 : i8
// CHECK-NEXT: return %0 : i8
func.func @difference_of_bitwise(%x: i8, %y: i8) -> i8 {
  %0 = arith.ori %x, %y : i8
  %1 = arith.andi %x, %y : i8
  %2 = arith.subi %0, %1 : i8
  return %2 : i8
}

// CHECK-LABEL: @difference_clears_bits(
// CHECK-NEXT: %c-8_i8 = arith.constant -8 : i8
// CHECK-NEXT: %0 = arith.andi %arg0, %c-8_i8 : i8
// CHECK-NEXT: return %0 : i8
func.func @difference_clears_bits(%x: i8) -> i8 {
  %0 = arith.constant 7 : i8
  %1 = arith.andi %x, %0 : i8
  %2 = arith.subi %x, %1 : i8
  return %2 : i8
}

// CHECK-LABEL: @factor_product(
// CHECK-NEXT: %0 = arith.addi %arg1, %arg2 : i8
// CHECK-NEXT: %1 = arith.muli %arg0, %0 : i8
// CHECK-NEXT: return %1 : i8
func.func @factor_product(%x: i8, %y: i8, %z: i8) -> i8 {
  %0 = arith.muli %x, %y : i8
  %1 = arith.muli %z, %x : i8
  %2 = arith.addi %0, %1 : i8
  return %2 : i8
}

// CHECK-LABEL: @factor_product_stopped(
// CHECK-NEXT: %0 = arith.muli %arg0, %arg1 : i8
// CHECK-NEXT: %1 = arith.muli %arg2, %arg0 : i8
// CHECK-NEXT: %2 = arith.addi %0, %1 : i8
// CHECK-NEXT: return %2, %0 : i8, i8
func.func @factor_product_stopped(%x: i8, %y: i8, %z: i8) -> (i8, i8) {
  %0 = arith.muli %x, %y : i8
  %1 = arith.muli %z, %x : i8
  %2 = arith.addi %0, %1 : i8
  return %2, %0 : i8, i8
}

// CHECK-LABEL: @factor_sum_of_shifts(
// CHECK-NEXT: %0 = arith.subi %arg0, %arg1 : i8
// CHECK-NEXT: %1 = arith.shli %0, %arg2 : i8
// CHECK-NEXT: return %1 : i8
func.func @factor_sum_of_shifts(%x: i8, %y: i8, %z: i8) -> i8 {
  %0 = arith.shli %x, %z : i8
  %1 = arith.shli %y, %z : i8
  %2 = arith.subi %0, %1 : i8
  return %2 : i8
}

// CHECK-LABEL: @factor_sum_of_shifts_stopped(
// CHECK-NEXT: %0 = arith.shli %arg0, %arg2 : i8
// CHECK-NEXT: %1 = arith.shli %arg1, %arg2 : i8
// CHECK-NEXT: %2 = arith.subi %0, %1 : i8
// CHECK-NEXT: return %2, %1 : i8, i8
func.func @factor_sum_of_shifts_stopped(%x: i8, %y: i8, %z: i8) -> (i8, i8) {
  %0 = arith.shli %x, %z : i8
  %1 = arith.shli %y, %z : i8
  %2 = arith.subi %0, %1 : i8
  return %2, %1 : i8, i8
}

// CHECK-LABEL: @one_more_multiple(
// CHECK-NEXT: %c6_i8 = arith.constant 6 : i8
// CHECK-NEXT: %0 = arith.muli %arg0, %c6_i8 : i8
// CHECK-NEXT: return %0 : i8
func.func @one_more_multiple(%x: i8) -> i8 {
  %0 = arith.constant 5 : i8
  %1 = arith.muli %x, %0 : i8
  %2 = arith.addi %1, %x : i8
  return %2 : i8
}

// CHECK-LABEL: @one_more_multiple_stopped(
// CHECK-NEXT: %c5_i8 = arith.constant 5 : i8
// CHECK-NEXT: %0 = arith.muli %arg0, %c5_i8 : i8
// CHECK-NEXT: %1 = arith.addi %0, %arg0 : i8
// CHECK-NEXT: return %1, %0 : i8, i8
func.func @one_more_multiple_stopped(%x: i8) -> (i8, i8) {
  %0 = arith.constant 5 : i8
  %1 = arith.muli %x, %0 : i8
  %2 = arith.addi %1, %x : i8
  return %2, %1 : i8, i8
}

// CHECK-LABEL: @product_of_shift(
// CHECK-NEXT: %c12_i8 = arith.constant 12 : i8
// CHECK-NEXT: %0 = arith.muli %arg0, %c12_i8 : i8
// CHECK-NEXT: return %0 : i8
func.func @product_of_shift(%x: i8) -> i8 {
  %0 = arith.constant 2 : i8
  %1 = arith.shli %x, %0 : i8
  %2 = arith.constant 3 : i8
  %3 = arith.muli %1, %2 : i8
  return %3 : i8
}

// CHECK-LABEL: @shift_of_product(
// CHECK-NEXT: %c12_i8 = arith.constant 12 : i8
// CHECK-NEXT: %0 = arith.muli %arg0, %c12_i8 : i8
// CHECK-NEXT: return %0 : i8
func.func @shift_of_product(%x: i8) -> i8 {
  %0 = arith.constant 3 : i8
  %1 = arith.muli %x, %0 : i8
  %2 = arith.constant 2 : i8
  %3 = arith.shli %1, %2 : i8
  return %3 : i8
}

// CHECK-LABEL: @product_of_double(
// CHECK-NEXT: %c6_i8 = arith.constant 6 : i8
// CHECK-NEXT: %0 = arith.muli %arg0, %c6_i8 : i8
// CHECK-NEXT: return %0 : i8
func.func @product_of_double(%x: i8) -> i8 {
  %0 = arith.addi %x, %x : i8
  %1 = arith.constant 3 : i8
  %2 = arith.muli %0, %1 : i8
  return %2 : i8
}

// CHECK-LABEL: @sum_of_multiples(
// CHECK-NEXT: %c3_i8 = arith.constant 3 : i8
// CHECK-NEXT: %0 = arith.muli %arg0, %c3_i8 : i8
// CHECK-NEXT: return %0 : i8
func.func @sum_of_multiples(%x: i8) -> i8 {
  %0 = arith.addi %x, %x : i8
  %1 = arith.addi %0, %x : i8
  return %1 : i8
}

// CHECK-LABEL: @sum_of_multiples_stopped(
// CHECK-NEXT: %0 = arith.addi %arg0, %arg0 : i8
// CHECK-NEXT: %1 = arith.addi %0, %arg0 : i8
// CHECK-NEXT: return %1, %0 : i8, i8
func.func @sum_of_multiples_stopped(%x: i8) -> (i8, i8) {
  %0 = arith.addi %x, %x : i8
  %1 = arith.addi %0, %x : i8
  return %1, %0 : i8, i8
}

// CHECK-LABEL: @product_is_shift(
// CHECK-NEXT: %0 = arith.shli %arg0, %arg1 : i8
// CHECK-NEXT: return %0 : i8
func.func @product_is_shift(%x: i8, %y: i8) -> i8 {
  %0 = arith.constant 1 : i8
  %1 = arith.shli %0, %y : i8
  %2 = arith.muli %x, %1 : i8
  return %2 : i8
}

// CHECK-LABEL: @quotient_twice(
// CHECK-NEXT: %c15_i8 = arith.constant 15 : i8
// CHECK-NEXT: %0 = arith.divui %arg0, %c15_i8 : i8
// CHECK-NEXT: return %0 : i8
func.func @quotient_twice(%x: i8) -> i8 {
  %0 = arith.constant 3 : i8
  %1 = arith.divui %x, %0 : i8
  %2 = arith.constant 5 : i8
  %3 = arith.divui %1, %2 : i8
  return %3 : i8
}

// CHECK-LABEL: @quotient_is_shift(
// CHECK-NEXT: %0 = arith.shrui %arg0, %arg1 : i8
// CHECK-NEXT: return %0 : i8
func.func @quotient_is_shift(%x: i8, %y: i8) -> i8 {
  %0 = arith.constant 1 : i8
  %1 = arith.shli %0, %y : i8
  %2 = arith.divui %x, %1 : i8
  return %2 : i8
}

// CHECK-LABEL: @remainder_from_quotient(
// CHECK-NEXT: %0 = arith.remsi %arg0, %arg1 : i8
// CHECK-NEXT: return %0 : i8
func.func @remainder_from_quotient(%x: i8, %y: i8) -> i8 {
  %0 = arith.divsi %x, %y : i8
  %1 = arith.muli %0, %y : i8
  %2 = arith.subi %x, %1 : i8
  return %2 : i8
}

// CHECK-LABEL: @remainder_from_quotient_stopped(
// CHECK-NEXT: %0 = arith.divsi %arg0, %arg1 : i8
// CHECK-NEXT: %1 = arith.muli %0, %arg1 : i8
// CHECK-NEXT: %2 = arith.subi %arg0, %1 : i8
// CHECK-NEXT: return %2, %0 : i8, i8
func.func @remainder_from_quotient_stopped(%x: i8, %y: i8) -> (i8, i8) {
  %0 = arith.divsi %x, %y : i8
  %1 = arith.muli %0, %y : i8
  %2 = arith.subi %x, %1 : i8
  return %2, %0 : i8, i8
}

// CHECK-LABEL: @remainder_twice(
// CHECK-NEXT: %0 = arith.remsi %arg0, %arg1 : i8
// CHECK-NEXT: return %0 : i8
func.func @remainder_twice(%x: i8, %y: i8) -> i8 {
  %0 = arith.remsi %x, %y : i8
  %1 = arith.remsi %0, %y : i8
  return %1 : i8
}

// CHECK-LABEL: @quotient_is_negation(
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: %0 = arith.subi %c0_i8, %arg0 : i8
// CHECK-NEXT: return %0 : i8
func.func @quotient_is_negation(%x: i8) -> i8 {
  %0 = arith.constant -1 : i8
  %1 = arith.divsi %x, %0 : i8
  return %1 : i8
}

// CHECK-LABEL: @signed_quotient_twice(
// CHECK-NEXT: %c-15_i8 = arith.constant -15 : i8
// CHECK-NEXT: %0 = arith.divsi %arg0, %c-15_i8 : i8
// CHECK-NEXT: return %0 : i8
func.func @signed_quotient_twice(%x: i8) -> i8 {
  %0 = arith.constant 3 : i8
  %1 = arith.divsi %x, %0 : i8
  %2 = arith.constant -5 : i8
  %3 = arith.divsi %1, %2 : i8
  return %3 : i8
}

// CHECK-LABEL: @signed_quotient_twice_stopped(
// CHECK-NEXT: %c64_i8 = arith.constant 64 : i8
// CHECK-NEXT: %c2_i8 = arith.constant 2 : i8
// CHECK-NEXT: %0 = arith.divsi %arg0, %c2_i8 : i8
// CHECK-NEXT: %1 = arith.divsi %0, %c64_i8 : i8
// CHECK-NEXT: return %1 : i8
func.func @signed_quotient_twice_stopped(%x: i8) -> i8 {
  %0 = arith.constant 2 : i8
  %1 = arith.divsi %x, %0 : i8
  %2 = arith.constant 64 : i8
  %3 = arith.divsi %1, %2 : i8
  return %3 : i8
}

// CHECK-LABEL: @division_by_zero(
// CHECK-NEXT: %0 = ub.poison : i8
// CHECK-NEXT: return %0 : i8
func.func @division_by_zero(%x: i8) -> i8 {
  %0 = arith.constant 0 : i8
  %1 = arith.divui %x, %0 : i8
  return %1 : i8
}

// CHECK-LABEL: @remainder_of_multiple(
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: return %c0_i8 : i8
func.func @remainder_of_multiple(%x: i8, %y: i8) -> i8 {
  %0 = arith.muli %x, %y overflow<nuw> : i8
  %1 = arith.remui %0, %y : i8
  return %1 : i8
}

// CHECK-LABEL: @remainder_of_multiple_stopped(
// CHECK-NEXT: %0 = arith.muli %arg0, %arg1 overflow<nsw> : i8
// CHECK-NEXT: %1 = arith.remui %0, %arg1 : i8
// CHECK-NEXT: return %1 : i8
func.func @remainder_of_multiple_stopped(%x: i8, %y: i8) -> i8 {
  %0 = arith.muli %x, %y overflow<nsw> : i8
  %1 = arith.remui %0, %y : i8
  return %1 : i8
}

// CHECK-LABEL: @quotient_of_multiple(
// CHECK-NEXT: %c5_i8 = arith.constant 5 : i8
// CHECK-NEXT: %0 = arith.muli %arg0, %c5_i8 overflow<nsw> : i8
// CHECK-NEXT: return %0 : i8
func.func @quotient_of_multiple(%x: i8) -> i8 {
  %0 = arith.constant 15 : i8
  %1 = arith.muli %x, %0 overflow<nsw> : i8
  %2 = arith.constant 3 : i8
  %3 = arith.divsi %1, %2 : i8
  return %3 : i8
}

// CHECK-LABEL: @quotient_of_multiple_stopped(
// CHECK-NEXT: %c3_i8 = arith.constant 3 : i8
// CHECK-NEXT: %c15_i8 = arith.constant 15 : i8
// CHECK-NEXT: %0 = arith.muli %arg0, %c15_i8 : i8
// CHECK-NEXT: %1 = arith.divsi %0, %c3_i8 : i8
// CHECK-NEXT: return %1 : i8
func.func @quotient_of_multiple_stopped(%x: i8) -> i8 {
  %0 = arith.constant 15 : i8
  %1 = arith.muli %x, %0 : i8
  %2 = arith.constant 3 : i8
  %3 = arith.divsi %1, %2 : i8
  return %3 : i8
}

// CHECK-LABEL: @quotient_of_multiple_stopped_3(
// CHECK-NEXT: %c3_i8 = arith.constant 3 : i8
// CHECK-NEXT: %c14_i8 = arith.constant 14 : i8
// CHECK-NEXT: %0 = arith.muli %arg0, %c14_i8 overflow<nsw> : i8
// CHECK-NEXT: %1 = arith.divsi %0, %c3_i8 : i8
// CHECK-NEXT: return %1 : i8
func.func @quotient_of_multiple_stopped_3(%x: i8) -> i8 {
  %0 = arith.constant 14 : i8
  %1 = arith.muli %x, %0 overflow<nsw> : i8
  %2 = arith.constant 3 : i8
  %3 = arith.divsi %1, %2 : i8
  return %3 : i8
}

// CHECK-LABEL: @product_undoes_quotient(
// CHECK-NEXT: return %arg0 : i8
func.func @product_undoes_quotient(%x: i8, %y: i8) -> i8 {
  %0 = arith.divsi %x, %y exact : i8
  %1 = arith.muli %0, %y : i8
  return %1 : i8
}

// CHECK-LABEL: @product_undoes_quotient_stopped(
// CHECK-NEXT: %0 = arith.divsi %arg0, %arg1 : i8
// CHECK-NEXT: %1 = arith.muli %0, %arg1 : i8
// CHECK-NEXT: return %1 : i8
func.func @product_undoes_quotient_stopped(%x: i8, %y: i8) -> i8 {
  %0 = arith.divsi %x, %y : i8
  %1 = arith.muli %0, %y : i8
  return %1 : i8
}

// CHECK-LABEL: @negated_bool(
// CHECK-NEXT: %0 = arith.extsi %arg0 : i1 to i8
// CHECK-NEXT: return %0 : i8
func.func @negated_bool(%p: i1) -> i8 {
  %0 = arith.extui %p : i1 to i8
  %1 = arith.constant 0 : i8
  %2 = arith.subi %1, %0 : i8
  return %2 : i8
}
