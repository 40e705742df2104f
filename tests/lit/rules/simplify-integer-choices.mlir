// Comparisons, select, minimum and maximum under --simplify. In a function named `_stopped`, a condition holds the rule back.
// RUN: pleat-opt %s --simplify -o %t && FileCheck %s < %t
// RUN: pleat-opt %t --simplify | diff %t -

// CHECK-LABEL: @equality_undoes_constant(
// CHECK-NEXT: %c2_i8 = arith.constant 2 : i8
// CHECK-NEXT: %0 = arith.cmpi eq, %arg0, %c2_i8 : i8
// CHECK-NEXT: return %0 : i1
func.func @equality_undoes_constant(%x: i8) -> i1 {
  %0 = arith.constant 3 : i8
  %1 = arith.addi %x, %0 : i8
  %2 = arith.constant 5 : i8
  %3 = arith.cmpi eq, %1, %2 : i8
  return %3 : i1
}

// CHECK-LABEL: @equality_undoes_constant_2(
// CHECK-NEXT: %cst6_i8 = spirv.Constant 6 : i8
// CHECK-NEXT: %0 = spirv.INotEqual %arg0, %cst6_i8 : i8
// CHECK-NEXT: return %0 : i1
func.func @equality_undoes_constant_2(%x: i8) -> i1 {
  %0 = spirv.Constant 3 : i8
  %1 = spirv.BitwiseXor %x, %0 : i8
  %2 = spirv.Constant 5 : i8
  %3 = spirv.INotEqual %1, %2 : i8
  return %3 : i1
}

// CHECK-LABEL: @equality_of_difference(
// CHECK-NEXT: %0 = arith.cmpi ne, %arg0, %arg1 : i8
// CHECK-NEXT: return %0 : i1
func.func @equality_of_difference(%x: i8, %y: i8) -> i1 {
  %0 = arith.subi %x, %y : i8
  %1 = arith.constant 0 : i8
  %2 = arith.cmpi ne, %0, %1 : i8
  return %2 : i1
}

// CHECK-LABEL: @equality_of_difference_stopped(
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: %0 = arith.subi %arg0, %arg1 : i8
// CHECK-NEXT: %1 = arith.cmpi slt, %0, %c0_i8 : i8
// CHECK-NEXT: return %1 : i1
func.func @equality_of_difference_stopped(%x: i8, %y: i8) -> i1 {
  %0 = arith.subi %x, %y : i8
  %1 = arith.constant 0 : i8
  %2 = arith.cmpi slt, %0, %1 : i8
  return %2 : i1
}

// CHECK-LABEL: @equality_with_operand(
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: %0 = arith.cmpi eq, %arg1, %c0_i8 : i8
// CHECK-NEXT: return %0 : i1
func.func @equality_with_operand(%x: i8, %y: i8) -> i1 {
  %0 = arith.addi %x, %y : i8
  %1 = arith.cmpi eq, %0, %x : i8
  return %1 : i1
}

// CHECK-LABEL: @equality_of_like_terms(
// CHECK-NEXT: %0 = arith.cmpi eq, %arg1, %arg2 : i8
// CHECK-NEXT: return %0 : i1
func.func @equality_of_like_terms(%x: i8, %y: i8, %z: i8) -> i1 {
  %0 = arith.xori %x, %y : i8
  %1 = arith.xori %x, %z : i8
  %2 = arith.cmpi eq, %0, %1 : i8
  return %2 : i1
}

// CHECK-LABEL: @compare_complements(
// CHECK-NEXT: %0 = arith.cmpi slt, %arg1, %arg0 : i8
// CHECK-NEXT: return %0 : i1
func.func @compare_complements(%x: i8, %y: i8) -> i1 {
  %0 = arith.constant -1 : i8
  %1 = arith.xori %x, %0 : i8
  %2 = arith.xori %y, %0 : i8
  %3 = arith.cmpi slt, %1, %2 : i8
  return %3 : i1
}

// CHECK-LABEL: @select_shares_operand(
// CHECK-NEXT: %0 = arith.select %arg0, %arg2, %arg3 : i8
// CHECK-NEXT: %1 = arith.addi %arg1, %0 : i8
// CHECK-NEXT: return %1 : i8
func.func @select_shares_operand(%p: i1, %x: i8, %y: i8, %z: i8) -> i8 {
  %0 = arith.addi %x, %y : i8
  %1 = arith.addi %x, %z : i8
  %2 = arith.select %p, %0, %1 : i8
  return %2 : i8
}

// CHECK-LABEL: @select_shares_operand_stopped(
// CHECK-NEXT: %0 = arith.addi %arg1, %arg2 : i8
// CHECK-NEXT: %1 = arith.addi %arg1, %arg3 : i8
// CHECK-NEXT: %2 = arith.select %arg0, %0, %1 : i8
// CHECK-NEXT: return %2, %0 : i8, i8
func.func @select_shares_operand_stopped(%p: i1, %x: i8, %y: i8, %z: i8) -> (i8, i8) {
  %0 = arith.addi %x, %y : i8
  %1 = arith.addi %x, %z : i8
  %2 = arith.select %p, %0, %1 : i8
  return %2, %0 : i8, i8
}

// CHECK-LABEL: @constant_into_select(
// CHECK-NEXT: %c21_i8 = arith.constant 21 : i8
// CHECK-NEXT: %c35_i8 = arith.constant 35 : i8
// CHECK-NEXT: %0 = arith.select %arg0, %c21_i8, %c35_i8 : i8
// CHECK-NEXT: return %0 : i8
func.func @constant_into_select(%p: i1) -> i8 {
  %0 = arith.constant 3 : i8
  %1 = arith.constant 5 : i8
  %2 = arith.select %p, %0, %1 : i8
  %3 = arith.constant 7 : i8
  %4 = arith.muli %2, %3 : i8
  return %4 : i8
}

// CHECK-LABEL: @constant_into_select_stopped(
// CHECK-NEXT: %c7_i8 = arith.constant 7 : i8
// CHECK-NEXT: %c3_i8 = arith.constant 3 : i8
// CHECK-NEXT: %c5_i8 = arith.constant 5 : i8
// CHECK-NEXT: %0 = arith.select %arg0, %c3_i8, %c5_i8 : i8
// CHECK-NEXT: %1 = arith.muli %0, %c7_i8 : i8
// CHECK-NEXT: return %1, %0 : i8, i8
func.func @constant_into_select_stopped(%p: i1) -> (i8, i8) {
  %0 = arith.constant 3 : i8
  %1 = arith.constant 5 : i8
  %2 = arith.select %p, %0, %1 : i8
  %3 = arith.constant 7 : i8
  %4 = arith.muli %2, %3 : i8
  return %4, %2 : i8, i8
}

// CHECK-LABEL: @extremum_absorbs(
// CHECK-NEXT: return %arg0 : i8
func.func @extremum_absorbs(%x: i8, %y: i8) -> i8 {
  %0 = arith.maxsi %x, %y : i8
  %1 = arith.minsi %x, %0 : i8
  return %1 : i8
}

// CHECK-LABEL: @extremum_absorbs_stopped(
// CHECK-NEXT: %0 = arith.maxui %arg0, %arg1 : i8
// CHECK-NEXT: %1 = arith.minsi %arg0, %0 : i8
// CHECK-NEXT: return %1 : i8
func.func @extremum_absorbs_stopped(%x: i8, %y: i8) -> i8 {
  %0 = arith.maxui %x, %y : i8
  %1 = arith.minsi %x, %0 : i8
  return %1 : i8
}

// CHECK-LABEL: @extremum_repeats(
// CHECK-NEXT: %0 = arith.minui %arg0, %arg1 : i8
// CHECK-NEXT: return %0 : i8
func.func @extremum_repeats(%x: i8, %y: i8) -> i8 {
  %0 = arith.minui %x, %y : i8
  %1 = arith.minui %x, %0 : i8
  return %1 : i8
}

// CHECK-LABEL: @extremum_of_bitwise(
// CHECK-NEXT: return %arg0 : i8
func.func @extremum_of_bitwise(%x: i8, %y: i8) -> i8 {
  %0 = arith.andi %x, %y : i8
  %1 = arith.maxui %x, %0 : i8
  return %1 : i8
}

// CHECK-LABEL: @extremum_of_both(
// CHECK-NEXT: %0 = arith.minsi %arg0, %arg1 : i8
// CHECK-NEXT: return %0 : i8
func.func @extremum_of_both(%x: i8, %y: i8) -> i8 {
  %0 = arith.minsi %x, %y : i8
  %1 = arith.maxsi %x, %y : i8
  %2 = arith.minsi %0, %1 : i8
  return %2 : i8
}

// CHECK-LABEL: @extremum_shares_operand(
// CHECK-NEXT: %0 = arith.minsi %arg0, %arg1 : i8
// CHECK-NEXT: %1 = arith.minsi %0, %arg2 : i8
// CHECK-NEXT: return %1 : i8
func.func @extremum_shares_operand(%x: i8, %y: i8, %z: i8) -> i8 {
  %0 = arith.minsi %x, %y : i8
  %1 = arith.minsi %x, %z : i8
  %2 = arith.minsi %0, %1 : i8
  return %2 : i8
}

// CHECK-LABEL: @extremum_shares_operand_stopped(
// CHECK-NEXT: %0 = arith.minsi %arg0, %arg1 : i8
// CHECK-NEXT: %1 = arith.minsi %arg0, %arg2 : i8
// CHECK-NEXT: %2 = arith.minsi %0, %1 : i8
// CHECK-NEXT: return %2, %0, %1 : i8, i8, i8
func.func @extremum_shares_operand_stopped(%x: i8, %y: i8, %z: i8) -> (i8, i8, i8) {
  %0 = arith.minsi %x, %y : i8
  %1 = arith.minsi %x, %z : i8
  %2 = arith.minsi %0, %1 : i8
  return %2, %0, %1 : i8, i8, i8
}

// CHECK-LABEL: @both_extrema(
// CHECK-NEXT: %0 = arith.addi %arg0, %arg1 : i8
// CHECK-NEXT: return %0 : i8
func.func @both_extrema(%x: i8, %y: i8) -> i8 {
  %0 = arith.minsi %x, %y : i8
  %1 = arith.maxsi %x, %y : i8
  %2 = arith.addi %0, %1 : i8
  return %2 : i8
}

// CHECK-LABEL: @extremum_of_complements(
// CHECK-NEXT: %c-1_i8 = arith.constant -1 : i8
// CHECK-NEXT: %0 = arith.maxsi %arg0, %arg1 : i8
// CHECK-NEXT: %1 = arith.xori %0, %c-1_i8 : i8
// CHECK-NEXT: return %1 : i8
func.func @extremum_of_complements(%x: i8, %y: i8) -> i8 {
  %0 = arith.constant -1 : i8
  %1 = arith.xori %x, %0 : i8
  %2 = arith.xori %y, %0 : i8
  %3 = arith.minsi %1, %2 : i8
  return %3 : i8
}

// CHECK-LABEL: @extremum_of_complements_stopped(
// CHECK-NEXT: %c-1_i8 = arith.constant -1 : i8
// CHECK-NEXT: %0 = arith.xori %arg0, %c-1_i8 : i8
// CHECK-NEXT: %1 = arith.xori %arg1, %c-1_i8 : i8
// CHECK-NEXT: %2 = arith.minsi %0, %1 : i8
// CHECK-NEXT: return %2, %0 : i8, i8
func.func @extremum_of_complements_stopped(%x: i8, %y: i8) -> (i8, i8) {
  %0 = arith.constant -1 : i8
  %1 = arith.xori %x, %0 : i8
  %2 = arith.xori %y, %0 : i8
  %3 = arith.minsi %1, %2 : i8
  return %3, %1 : i8, i8
}

// CHECK-LABEL: @negated_order(
// CHECK-NEXT: %0 = spirv.SGreaterThanEqual %arg0, %arg1 : i8
// CHECK-NEXT: return %0 : i1
func.func @negated_order(%x: i8, %y: i8) -> i1 {
  %0 = spirv.SLessThan %x, %y : i8
  %1 = spirv.LogicalNot %0 : i1
  return %1 : i1
}

// CHECK-LABEL: @select_of_bools(
// CHECK-NEXT: %0 = spirv.LogicalNot %arg0 : i1
// CHECK-NEXT: return %0 : i1
func.func @select_of_bools(%p: i1) -> i1 {
  %0 = spirv.Constant false
  %1 = spirv.Constant true
  %2 = spirv.Select %p, %0, %1 : i1, i1
  return %2 : i1
}

// CHECK-LABEL: @select_repeats_condition(
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: %0 = arith.select %arg0, %arg1, %false : i1
// CHECK-NEXT: return %0 : i1
func.func @select_repeats_condition(%p: i1, %q: i1) -> i1 {
  %0 = arith.select %p, %q, %p : i1
  return %0 : i1
}

// CHECK-LABEL: @select_is_xor(
// CHECK-NEXT: %0 = arith.xori %arg0, %arg1 : i1
// CHECK-NEXT: return %0 : i1
func.func @select_is_xor(%p: i1, %q: i1) -> i1 {
  %0 = arith.constant true
  %1 = arith.xori %q, %0 : i1
  %2 = arith.select %p, %1, %q : i1
  return %2 : i1
}

// CHECK-LABEL: @compare_bool_with_constant(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %0 = arith.xori %arg0, %true : i1
// CHECK-NEXT: return %0 : i1
func.func @compare_bool_with_constant(%p: i1) -> i1 {
  %0 = arith.constant false
  %1 = arith.cmpi eq, %p, %0 : i1
  return %1 : i1
}

// CHECK-LABEL: @compare_extension_of_bool(
// CHECK-NEXT: return %arg0 : i1
func.func @compare_extension_of_bool(%p: i1) -> i1 {
  %0 = arith.extsi %p : i1 to i8
  %1 = arith.constant 0 : i8
  %2 = arith.cmpi slt, %0, %1 : i8
  return %2 : i1
}

// CHECK-LABEL: @compare_select_of_constants(
// CHECK-NEXT: return %arg0 : i1
func.func @compare_select_of_constants(%p: i1) -> i1 {
  %0 = arith.constant 3 : i8
  %1 = arith.constant 9 : i8
  %2 = arith.select %p, %0, %1 : i8
  %3 = arith.constant 5 : i8
  %4 = arith.cmpi ult, %2, %3 : i8
  return %4 : i1
}

// CHECK-LABEL: @compare_complement(
// CHECK-NEXT: %c-6_i8 = arith.constant -6 : i8
// CHECK-NEXT: %0 = arith.cmpi sgt, %arg0, %c-6_i8 : i8
// CHECK-NEXT: return %0 : i1
func.func @compare_complement(%x: i8) -> i1 {
  %0 = arith.constant -1 : i8
  %1 = arith.xori %x, %0 : i8
  %2 = arith.constant 5 : i8
  %3 = arith.cmpi slt, %1, %2 : i8
  return %3 : i1
}

// CHECK-LABEL: @compare_offset(
// CHECK-NEXT: %c6_i8 = arith.constant 6 : i8
// CHECK-NEXT: %0 = arith.cmpi slt, %arg0, %c6_i8 : i8
// CHECK-NEXT: return %0 : i1
func.func @compare_offset(%x: i8) -> i1 {
  %0 = arith.constant 3 : i8
  %1 = arith.addi %x, %0 overflow<nsw> : i8
  %2 = arith.constant 9 : i8
  %3 = arith.cmpi slt, %1, %2 : i8
  return %3 : i1
}

// CHECK-LABEL: @compare_offset_stopped(
// CHECK-NEXT: %c-9_i8 = arith.constant -9 : i8
// CHECK-NEXT: %c3_i8 = arith.constant 3 : i8
// CHECK-NEXT: %0 = arith.addi %arg0, %c3_i8 overflow<nuw> : i8
// CHECK-NEXT: %1 = arith.cmpi slt, %0, %c-9_i8 : i8
// CHECK-NEXT: return %1 : i1
func.func @compare_offset_stopped(%x: i8) -> i1 {
  %0 = arith.constant 3 : i8
  %1 = arith.addi %x, %0 overflow<nuw> : i8
  %2 = arith.constant -9 : i8
  %3 = arith.cmpi slt, %1, %2 : i8
  return %3 : i1
}

// CHECK-LABEL: @compare_offset_stopped_3(
// CHECK-NEXT: %c9_i8 = arith.constant 9 : i8
// CHECK-NEXT: %c3_i8 = arith.constant 3 : i8
// CHECK-NEXT: %0 = arith.addi %arg0, %c3_i8 : i8
// CHECK-NEXT: %1 = arith.cmpi slt, %0, %c9_i8 : i8
// CHECK-NEXT: return %1 : i1
func.func @compare_offset_stopped_3(%x: i8) -> i1 {
  %0 = arith.constant 3 : i8
  %1 = arith.addi %x, %0 : i8
  %2 = arith.constant 9 : i8
  %3 = arith.cmpi slt, %1, %2 : i8
  return %3 : i1
}

// CHECK-LABEL: @compare_exact_difference(
// CHECK-NEXT: %0 = arith.cmpi slt, %arg0, %arg1 : i8
// CHECK-NEXT: return %0 : i1
func.func @compare_exact_difference(%x: i8, %y: i8) -> i1 {
  %0 = arith.subi %x, %y overflow<nsw> : i8
  %1 = arith.constant 0 : i8
  %2 = arith.cmpi slt, %0, %1 : i8
  return %2 : i1
}

// CHECK-LABEL: @compare_exact_difference_stopped(
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: %0 = arith.subi %arg0, %arg1 : i8
// CHECK-NEXT: %1 = arith.cmpi slt, %0, %c0_i8 : i8
// CHECK-NEXT: return %1 : i1
func.func @compare_exact_difference_stopped(%x: i8, %y: i8) -> i1 {
  %0 = arith.subi %x, %y : i8
  %1 = arith.constant 0 : i8
  %2 = arith.cmpi slt, %0, %1 : i8
  return %2 : i1
}

// CHECK-LABEL: @compare_exact_sum(
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: %0 = arith.cmpi sgt, %arg1, %c0_i8 : i8
// CHECK-NEXT: return %0 : i1
func.func @compare_exact_sum(%x: i8, %y: i8) -> i1 {
  %0 = arith.addi %x, %y overflow<nsw> : i8
  %1 = arith.cmpi sgt, %0, %x : i8
  return %1 : i1
}

// CHECK-LABEL: @compare_exact_sum_stopped(
// CHECK-NEXT: %0 = arith.addi %arg0, %arg1 overflow<nuw> : i8
// CHECK-NEXT: %1 = arith.cmpi sgt, %0, %arg0 : i8
// CHECK-NEXT: return %1 : i1
func.func @compare_exact_sum_stopped(%x: i8, %y: i8) -> i1 {
  %0 = arith.addi %x, %y overflow<nuw> : i8
  %1 = arith.cmpi sgt, %0, %x : i8
  return %1 : i1
}

// CHECK-LABEL: @compare_with_bound(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: return %true : i1
func.func @compare_with_bound(%x: i8, %y: i8) -> i1 {
  %0 = arith.minsi %x, %y : i8
  %1 = arith.cmpi sle, %0, %x : i8
  return %1 : i1
}

// CHECK-LABEL: @compare_with_bound_stopped(
// CHECK-NEXT: %0 = arith.minsi %arg0, %arg1 : i8
// CHECK-NEXT: %1 = arith.cmpi slt, %0, %arg0 : i8
// CHECK-NEXT: return %1 : i1
func.func @compare_with_bound_stopped(%x: i8, %y: i8) -> i1 {
  %0 = arith.minsi %x, %y : i8
  %1 = arith.cmpi slt, %0, %x : i8
  return %1 : i1
}

// CHECK-LABEL: @compare_with_bound_stopped_3(
// CHECK-NEXT: %0 = arith.minsi %arg0, %arg1 : i8
// CHECK-NEXT: %1 = arith.cmpi ule, %0, %arg0 : i8
// CHECK-NEXT: return %1 : i1
func.func @compare_with_bound_stopped_3(%x: i8, %y: i8) -> i1 {
  %0 = arith.minsi %x, %y : i8
  %1 = arith.cmpi ule, %0, %x : i8
  return %1 : i1
}

// CHECK-LABEL: @merge_comparisons(
// CHECK-NEXT: %0 = arith.cmpi sle, %arg0, %arg1 : i8
// CHECK-NEXT: return %0 : i1
func.func @merge_comparisons(%x: i8, %y: i8) -> i1 {
  %0 = arith.cmpi slt, %x, %y : i8
  %1 = arith.cmpi eq, %y, %x : i8
  %2 = arith.ori %0, %1 : i1
  return %2 : i1
}

// CHECK-LABEL: @merge_comparisons_stopped(
// CHECK-NEXT: %0 = arith.cmpi slt, %arg0, %arg1 : i8
// CHECK-NEXT: %1 = arith.cmpi ugt, %arg0, %arg1 : i8
// CHECK-NEXT: %2 = arith.ori %0, %1 : i1
// CHECK-NEXT: return %2 : i1
func.func @merge_comparisons_stopped(%x: i8, %y: i8) -> i1 {
  %0 = arith.cmpi slt, %x, %y : i8
  %1 = arith.cmpi ugt, %x, %y : i8
  %2 = arith.ori %0, %1 : i1
  return %2 : i1
}

// CHECK-LABEL: @merge_bounds(
// CHECK-NEXT: %c3_i8 = arith.constant 3 : i8
// CHECK-NEXT: %0 = arith.cmpi slt, %arg0, %c3_i8 : i8
// CHECK-NEXT: return %0 : i1
func.func @merge_bounds(%x: i8) -> i1 {
  %0 = arith.constant 3 : i8
  %1 = arith.cmpi slt, %x, %0 : i8
  %2 = arith.constant 9 : i8
  %3 = arith.cmpi slt, %x, %2 : i8
  %4 = arith.andi %1, %3 : i1
  return %4 : i1
}

// CHECK-LABEL: @merge_bounds_stopped(
// CHECK-NEXT: %c3_i8 = arith.constant 3 : i8
// CHECK-NEXT: %c9_i8 = arith.constant 9 : i8
// CHECK-NEXT: %0 = arith.cmpi slt, %arg0, %c9_i8 : i8
// CHECK-NEXT: %1 = arith.cmpi sgt, %arg0, %c3_i8 : i8
// CHECK-NEXT: %2 = arith.andi %0, %1 : i1
// CHECK-NEXT: return %2 : i1
func.func @merge_bounds_stopped(%x: i8) -> i1 {
  %0 = arith.constant 9 : i8
  %1 = arith.cmpi slt, %x, %0 : i8
  %2 = arith.constant 3 : i8
  %3 = arith.cmpi sgt, %x, %2 : i8
  %4 = arith.andi %1, %3 : i1
  return %4 : i1
}

// CHECK-LABEL: @equality_decides_comparison(
// CHECK-NEXT: %c3_i8 = arith.constant 3 : i8
// CHECK-NEXT: %0 = arith.cmpi eq, %arg0, %c3_i8 : i8
// CHECK-NEXT: return %0 : i1
func.func @equality_decides_comparison(%x: i8) -> i1 {
  %0 = arith.constant 3 : i8
  %1 = arith.cmpi eq, %x, %0 : i8
  %2 = arith.constant 9 : i8
  %3 = arith.cmpi slt, %x, %2 : i8
  %4 = arith.andi %1, %3 : i1
  return %4 : i1
}

// CHECK-LABEL: @merge_zero_tests(
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: %0 = arith.ori %arg0, %arg1 : i8
// CHECK-NEXT: %1 = arith.cmpi eq, %0, %c0_i8 : i8
// CHECK-NEXT: return %1 : i1
func.func @merge_zero_tests(%x: i8, %y: i8) -> i1 {
  %0 = arith.constant 0 : i8
  %1 = arith.cmpi eq, %x, %0 : i8
  %2 = arith.cmpi eq, %y, %0 : i8
  %3 = arith.andi %1, %2 : i1
  return %3 : i1
}

// CHECK-LABEL: @merge_zero_tests_stopped(
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: %0 = arith.cmpi eq, %arg0, %c0_i8 : i8
// CHECK-NEXT: %1 = arith.cmpi eq, %arg1, %c0_i8 : i8
// CHECK-NEXT: %2 = arith.andi %0, %1 : i1
// CHECK-NEXT: return %2, %0 : i1, i1
func.func @merge_zero_tests_stopped(%x: i8, %y: i8) -> (i1, i1) {
  %0 = arith.constant 0 : i8
  %1 = arith.cmpi eq, %x, %0 : i8
  %2 = arith.cmpi eq, %y, %0 : i8
  %3 = arith.andi %1, %2 : i1
  return %3, %1 : i1, i1
}

// CHECK-LABEL: @select_decides_extremum(
// CHECK-NEXT: %0 = arith.cmpi sge, %arg1, %arg0 : i8
// CHECK-NEXT: %1 = arith.select %0, %arg0, %arg2 : i8
// CHECK-NEXT: return %1 : i8
func.func @select_decides_extremum(%x: i8, %y: i8, %z: i8) -> i8 {
  %0 = arith.cmpi sge, %y, %x : i8
  %1 = arith.minsi %x, %y : i8
  %2 = arith.select %0, %1, %z : i8
  return %2 : i8
}

// CHECK-LABEL: @select_decides_extremum_2(
// CHECK-NEXT: %0 = arith.cmpi ult, %arg0, %arg1 : i8
// CHECK-NEXT: %1 = arith.select %0, %arg2, %arg0 : i8
// CHECK-NEXT: return %1 : i8
func.func @select_decides_extremum_2(%x: i8, %y: i8, %z: i8) -> i8 {
  %0 = arith.cmpi ult, %x, %y : i8
  %1 = arith.maxui %x, %y : i8
  %2 = arith.select %0, %z, %1 : i8
  return %2 : i8
}

// CHECK-LABEL: @select_decides_extremum_stopped(
// CHECK-NEXT: %0 = arith.cmpi ult, %arg0, %arg1 : i8
// CHECK-NEXT: %1 = arith.minsi %arg0, %arg1 : i8
// CHECK-NEXT: %2 = arith.select %0, %1, %arg2 : i8
// CHECK-NEXT: return %2 : i8
func.func @select_decides_extremum_stopped(%x: i8, %y: i8, %z: i8) -> i8 {
  %0 = arith.cmpi ult, %x, %y : i8
  %1 = arith.minsi %x, %y : i8
  %2 = arith.select %0, %1, %z : i8
  return %2 : i8
}

// CHECK-LABEL: @select_is_sign_extension(
// CHECK-NEXT: %0 = arith.extsi %arg0 : i1 to i8
// CHECK-NEXT: return %0 : i8
func.func @select_is_sign_extension(%p: i1) -> i8 {
  %0 = arith.constant -1 : i8
  %1 = arith.constant 0 : i8
  %2 = arith.select %p, %0, %1 : i8
  return %2 : i8
}

// CHECK-LABEL: @cast_into_select(
// CHECK-NEXT: %c3_i16 = arith.constant 3 : i16
// CHECK-NEXT: %c-5_i16 = arith.constant -5 : i16
// CHECK-NEXT: %0 = arith.select %arg0, %c3_i16, %c-5_i16 : i16
// CHECK-NEXT: return %0 : i16
func.func @cast_into_select(%p: i1) -> i16 {
  %0 = arith.constant 3 : i8
  %1 = arith.constant -5 : i8
  %2 = arith.select %p, %0, %1 : i8
  %3 = arith.extsi %2 : i8 to i16
  return %3 : i16
}

// CHECK-LABEL: @cast_into_select_stopped(
// CHECK-NEXT: %c3_i8 = arith.constant 3 : i8
// CHECK-NEXT: %c-5_i8 = arith.constant -5 : i8
// CHECK-NEXT: %0 = arith.select %arg0, %c3_i8, %c-5_i8 : i8
// CHECK-NEXT: %1 = arith.extsi %0 : i8 to i16
// CHECK-NEXT: return %1, %0 : i16, i8
func.func @cast_into_select_stopped(%p: i1) -> (i16, i8) {
  %0 = arith.constant 3 : i8
  %1 = arith.constant -5 : i8
  %2 = arith.select %p, %0, %1 : i8
  %3 = arith.extsi %2 : i8 to i16
  return %3, %2 : i16, i8
}

// CHECK-LABEL: @extended_bool_is_select(
// CHECK-NEXT: %c9_i8 = arith.constant 9 : i8
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: %0 = arith.select %arg0, %c9_i8, %c0_i8 : i8
// CHECK-NEXT: return %0 : i8
func.func @extended_bool_is_select(%p: i1) -> i8 {
  %0 = arith.extui %p : i1 to i8
  %1 = arith.constant 9 : i8
  %2 = arith.muli %0, %1 : i8
  return %2 : i8
}

// CHECK-LABEL: @extended_bool_is_select_stopped(
// CHECK-NEXT: %c9_i8 = arith.constant 9 : i8
// CHECK-NEXT: %0 = arith.extui %arg0 : i1 to i8
// CHECK-NEXT: %1 = arith.muli %0, %c9_i8 : i8
// CHECK-NEXT: return %1, %0 : i8, i8
func.func @extended_bool_is_select_stopped(%p: i1) -> (i8, i8) {
  %0 = arith.extui %p : i1 to i8
  %1 = arith.constant 9 : i8
  %2 = arith.muli %0, %1 : i8
  return %2, %0 : i8, i8
}

// CHECK-LABEL: @select_knows_condition(
// CHECK-NEXT: %c1_i8 = arith.constant 1 : i8
// CHECK-NEXT: %0 = arith.select %arg0, %c1_i8, %arg1 : i8
// CHECK-NEXT: return %0 : i8
func.func @select_knows_condition(%p: i1, %y: i8) -> i8 {
  %0 = arith.extui %p : i1 to i8
  %1 = arith.select %p, %0, %y : i8
  return %1 : i8
}

// CHECK-LABEL: @extended_sign_test(
// CHECK-NEXT: %c7_i8 = arith.constant 7 : i8
// CHECK-NEXT: %0 = arith.shrsi %arg0, %c7_i8 : i8
// CHECK-NEXT: return %0 : i8
func.func @extended_sign_test(%x: i8) -> i8 {
  %0 = arith.constant 0 : i8
  %1 = arith.cmpi slt, %x, %0 : i8
  %2 = arith.extsi %1 : i1 to i8
  return %2 : i8
}

// CHECK-LABEL: @extended_sign_test_stopped(
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: %0 = arith.cmpi slt, %arg0, %c0_i8 : i8
// CHECK-NEXT: %1 = arith.extsi %0 : i1 to i8
// CHECK-NEXT: return %1, %0 : i8, i1
func.func @extended_sign_test_stopped(%x: i8) -> (i8, i1) {
  %0 = arith.constant 0 : i8
  %1 = arith.cmpi slt, %x, %0 : i8
  %2 = arith.extsi %1 : i1 to i8
  return %2, %1 : i8, i1
}

// CHECK-LABEL: @sign_test_as_bit(
// CHECK-NEXT: %c7_i8 = arith.constant 7 : i8
// CHECK-NEXT: %0 = arith.shrui %arg0, %c7_i8 : i8
// CHECK-NEXT: return %0 : i8
func.func @sign_test_as_bit(%x: i8) -> i8 {
  %0 = arith.constant 0 : i8
  %1 = arith.cmpi slt, %x, %0 : i8
  %2 = arith.extui %1 : i1 to i8
  return %2 : i8
}

// CHECK-LABEL: @sign_test_as_bit_stopped(
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: %0 = arith.cmpi slt, %arg0, %c0_i8 : i8
// CHECK-NEXT: %1 = arith.extui %0 : i1 to i8
// CHECK-NEXT: return %1, %0 : i8, i1
func.func @sign_test_as_bit_stopped(%x: i8) -> (i8, i1) {
  %0 = arith.constant 0 : i8
  %1 = arith.cmpi slt, %x, %0 : i8
  %2 = arith.extui %1 : i1 to i8
  return %2, %1 : i8, i1
}

// CHECK-LABEL: @select_is_magnitude(
// CHECK-NEXT: %0 = math.absi %arg0 : i8
// CHECK-NEXT: return %0 : i8
func.func @select_is_magnitude(%x: i8) -> i8 {
  %0 = arith.constant 0 : i8
  %1 = arith.cmpi slt, %x, %0 : i8
  %2 = arith.subi %0, %x : i8
  %3 = arith.select %1, %2, %x : i8
  return %3 : i8
}

// CHECK-LABEL: @magnitude_ignores_sign(
// CHECK-NEXT: %0 = math.absi %arg0 : i8
// CHECK-NEXT: return %0 : i8
func.func @magnitude_ignores_sign(%x: i8) -> i8 {
  %0 = arith.constant 0 : i8
  %1 = arith.subi %0, %x : i8
  %2 = math.absi %1 : i8
  return %2 : i8
}
