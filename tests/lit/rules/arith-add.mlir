// Integer addition, subtraction, multiplication and division.
// RUN: pleat-opt %s --canonicalize -o %t && FileCheck %s < %t
// RUN: pleat-opt %t --canonicalize | diff %t -

// CHECK-LABEL: @identities(
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: return %arg0, %arg0, %c0_i8, %arg0, %arg1, %arg1, %c0_i8, %arg0 :
func.func @identities(%x: i8, %y: i8) -> (i8, i8, i8, i8, i8, i8, i8, i8) {
  %c0 = arith.constant 0 : i8
  %c1 = arith.constant 1 : i8
  %0 = arith.addi %x, %c0 : i8
  %1 = arith.subi %x, %y : i8
  %2 = arith.addi %y, %1 : i8
  %3 = arith.subi %x, %x : i8
  %4 = arith.subi %x, %c0 : i8
  %5 = arith.addi %x, %y : i8
  %6 = arith.subi %5, %x : i8
  %7 = arith.subi %x, %1 : i8
  %8 = arith.muli %c0, %x : i8
  %9 = arith.muli %x, %c1 : i8
  return %0, %2, %3, %4, %6, %7, %8, %9 : i8, i8, i8, i8, i8, i8, i8, i8
}

// CHECK-LABEL: @other_operands(
// CHECK-NEXT: %0 = arith.subi %arg0, %arg1 : i8
// CHECK-NEXT: %1 = arith.addi %0, %arg2 : i8
// CHECK-NEXT: %2 = arith.addi %arg0, %arg1 : i8
// CHECK-NEXT: %3 = arith.subi %2, %arg2 : i8
// CHECK-NEXT: %4 = arith.subi %arg2, %0 : i8
// CHECK-NEXT: return %1, %3, %4 :
func.func @other_operands(%x: i8, %y: i8, %z: i8) -> (i8, i8, i8) {
  %0 = arith.subi %x, %y : i8
  %1 = arith.addi %0, %z : i8
  %2 = arith.addi %x, %y : i8
  %3 = arith.subi %2, %z : i8
  %4 = arith.subi %z, %0 : i8
  return %1, %3, %4 : i8, i8, i8
}

// A splat is an identity; a constant whose lanes differ is not, and no constant of dynamic shape is made.
// CHECK-LABEL: @shaped(
// CHECK-NEXT: %cst = arith.constant dense<[1, 2]> : vector<2xi8>
// CHECK-NEXT: %cst_0 = arith.constant dense<0> : tensor<2xindex>
// CHECK-NEXT: %0 = arith.muli %arg0, %cst : vector<2xi8>
// CHECK-NEXT: %1 = arith.subi %arg2, %arg2 : tensor<?xi8>
// CHECK-NEXT: return %arg0, %cst_0, %0, %1 :
func.func @shaped(%v: vector<2xi8>, %t: tensor<2xindex>, %d: tensor<?xi8>) -> (vector<2xi8>, tensor<2xindex>,
    vector<2xi8>, tensor<?xi8>) {
  %c0 = arith.constant dense<0> : vector<2xi8>
  %lanes = arith.constant dense<[1, 2]> : vector<2xi8>
  %0 = arith.addi %v, %c0 : vector<2xi8>
  %1 = arith.subi %t, %t : tensor<2xindex>
  %2 = arith.muli %v, %lanes : vector<2xi8>
  %3 = arith.subi %d, %d : tensor<?xi8>
  return %0, %1, %2, %3 : vector<2xi8>, tensor<2xindex>, vector<2xi8>, tensor<?xi8>
}

// CHECK-LABEL: @merge_keeps_flags(
// CHECK-NEXT: %c15_i8 = arith.constant 15 : i8
// CHECK-NEXT: %c2_i8 = arith.constant 2 : i8
// CHECK-NEXT: %c8_i8 = arith.constant 8 : i8
// CHECK-NEXT: %0 = arith.addi %arg0, %c8_i8 overflow<nsw, nuw> : i8
// CHECK-NEXT: %1 = arith.addi %arg0, %c2_i8 overflow<nsw, nuw> : i8
// CHECK-NEXT: %2 = arith.subi %c8_i8, %arg0 overflow<nsw, nuw> : i8
// CHECK-NEXT: %3 = arith.subi %c2_i8, %arg0 overflow<nsw, nuw> : i8
// CHECK-NEXT: %4 = arith.subi %arg0, %c8_i8 overflow<nsw, nuw> : i8
// CHECK-NEXT: %5 = arith.subi %c2_i8, %arg0 overflow<nsw, nuw> : i8
// CHECK-NEXT: %6 = arith.subi %c8_i8, %arg0 overflow<nsw, nuw> : i8
// CHECK-NEXT: %7 = arith.addi %arg0, %c2_i8 overflow<nsw, nuw> : i8
// CHECK-NEXT: %8 = arith.muli %arg0, %c15_i8 overflow<nsw, nuw> : i8
// CHECK-NEXT: return %0, %1, %2, %3, %4, %5, %6, %7, %8 :
func.func @merge_keeps_flags(%x: i8) -> (i8, i8, i8, i8, i8, i8, i8, i8, i8) {
  %c3 = arith.constant 3 : i8
  %c5 = arith.constant 5 : i8
  %0 = arith.addi %x, %c3 overflow<nsw, nuw> : i8
  %1 = arith.addi %0, %c5 overflow<nsw, nuw> : i8
  %2 = arith.subi %x, %c3 overflow<nsw, nuw> : i8
  %3 = arith.addi %2, %c5 overflow<nsw, nuw> : i8
  %4 = arith.subi %c3, %x overflow<nsw, nuw> : i8
  %5 = arith.addi %4, %c5 overflow<nsw, nuw> : i8
  %6 = arith.subi %c5, %0 overflow<nsw, nuw> : i8
  %7 = arith.subi %2, %c5 overflow<nsw, nuw> : i8
  %8 = arith.subi %c5, %x overflow<nsw, nuw> : i8
  %9 = arith.subi %8, %c3 overflow<nsw, nuw> : i8
  %10 = arith.subi %c5, %2 overflow<nsw, nuw> : i8
  %11 = arith.subi %c5, %4 overflow<nsw, nuw> : i8
  %12 = arith.muli %x, %c3 overflow<nsw, nuw> : i8
  %13 = arith.muli %12, %c5 overflow<nsw, nuw> : i8
  return %1, %3, %5, %6, %7, %9, %10, %11, %13 : i8, i8, i8, i8, i8, i8, i8, i8, i8
}

// Only a flag of both ops is kept, and a subtraction after an addition keeps none.
// CHECK-LABEL: @merge_needs_both_flags(
// CHECK-NEXT: %c-2_i8 = arith.constant -2 : i8
// CHECK-NEXT: %c15_i8 = arith.constant 15 : i8
// CHECK-NEXT: %c8_i8 = arith.constant 8 : i8
// CHECK-NEXT: %0 = arith.addi %arg0, %c8_i8 : i8
// CHECK-NEXT: %1 = arith.muli %arg0, %c15_i8 : i8
// CHECK-NEXT: %2 = arith.addi %arg0, %c-2_i8 : i8
// CHECK-NEXT: return %0, %1, %2 :
func.func @merge_needs_both_flags(%x: i8) -> (i8, i8, i8) {
  %c3 = arith.constant 3 : i8
  %c5 = arith.constant 5 : i8
  %0 = arith.addi %x, %c3 overflow<nuw> : i8
  %1 = arith.addi %0, %c5 overflow<nsw> : i8
  %2 = arith.muli %x, %c3 overflow<nsw> : i8
  %3 = arith.muli %2, %c5 overflow<nuw> : i8
  %4 = arith.addi %x, %c3 overflow<nsw> : i8
  %5 = arith.subi %4, %c5 overflow<nsw> : i8
  return %1, %3, %5 : i8, i8, i8
}

// CHECK-LABEL: @merged_constant_overflows_signed(
// CHECK-NEXT: %c-128_i8 = arith.constant -128 : i8
// CHECK-NEXT: %c56_i8 = arith.constant 56 : i8
// CHECK-NEXT: %c-56_i8 = arith.constant -56 : i8
// CHECK-NEXT: %0 = arith.addi %arg0, %c-56_i8 : i8
// CHECK-NEXT: %1 = arith.addi %arg0, %c-56_i8 : i8
// CHECK-NEXT: %2 = arith.subi %c-56_i8, %arg0 : i8
// CHECK-NEXT: %3 = arith.subi %c-56_i8, %arg0 : i8
// CHECK-NEXT: %4 = arith.subi %arg0, %c-56_i8 : i8
// CHECK-NEXT: %5 = arith.subi %c-56_i8, %arg0 : i8
// CHECK-NEXT: %6 = arith.subi %c-56_i8, %arg0 : i8
// CHECK-NEXT: %7 = arith.addi %arg0, %c56_i8 : i8
// CHECK-NEXT: %8 = arith.muli %arg0, %c-128_i8 : i8
// CHECK-NEXT: return %0, %1, %2, %3, %4, %5, %6, %7, %8 :
func.func @merged_constant_overflows_signed(%x: i8) -> (i8, i8, i8, i8, i8, i8, i8, i8, i8) {
  %c100 = arith.constant 100 : i8
  %cm100 = arith.constant -100 : i8
  %c64 = arith.constant 64 : i8
  %c2 = arith.constant 2 : i8
  %0 = arith.addi %x, %c100 overflow<nsw> : i8
  %1 = arith.addi %0, %c100 overflow<nsw> : i8
  %2 = arith.subi %x, %cm100 overflow<nsw> : i8
  %3 = arith.addi %2, %c100 overflow<nsw> : i8
  %4 = arith.subi %c100, %x overflow<nsw> : i8
  %5 = arith.addi %4, %c100 overflow<nsw> : i8
  %6 = arith.addi %x, %cm100 overflow<nsw> : i8
  %7 = arith.subi %c100, %6 overflow<nsw> : i8
  %8 = arith.subi %x, %c100 overflow<nsw> : i8
  %9 = arith.subi %8, %c100 overflow<nsw> : i8
  %10 = arith.subi %4, %cm100 overflow<nsw> : i8
  %11 = arith.subi %c100, %8 overflow<nsw> : i8
  %12 = arith.subi %cm100, %4 overflow<nsw> : i8
  %13 = arith.muli %x, %c64 overflow<nsw> : i8
  %14 = arith.muli %13, %c2 overflow<nsw> : i8
  return %1, %3, %5, %7, %9, %10, %11, %12, %14 : i8, i8, i8, i8, i8, i8, i8, i8, i8
}

// CHECK-LABEL: @merged_constant_overflows_unsigned(
// CHECK-NEXT: %c3_i8 = arith.constant 3 : i8
// CHECK-NEXT: %c-2_i8 = arith.constant -2 : i8
// CHECK-NEXT: %0 = arith.addi %arg0, %c-2_i8 : i8
// CHECK-NEXT: %1 = arith.subi %c3_i8, %arg0 : i8
// CHECK-NEXT: %2 = arith.subi %c3_i8, %arg0 : i8
// CHECK-NEXT: %3 = arith.addi %arg0, %c-2_i8 : i8
// CHECK-NEXT: return %0, %1, %2, %3 :
func.func @merged_constant_overflows_unsigned(%x: i8) -> (i8, i8, i8, i8) {
  %c5 = arith.constant 5 : i8
  %c3 = arith.constant 3 : i8
  %cm2 = arith.constant -2 : i8
  %0 = arith.subi %x, %c5 overflow<nuw> : i8
  %1 = arith.addi %0, %c3 overflow<nuw> : i8
  %2 = arith.subi %cm2, %x overflow<nuw> : i8
  %3 = arith.addi %2, %c5 overflow<nuw> : i8
  %4 = arith.subi %cm2, %0 overflow<nuw> : i8
  %5 = arith.subi %c5, %x overflow<nuw> : i8
  %6 = arith.subi %c3, %5 overflow<nuw> : i8
  return %1, %3, %4, %6 : i8, i8, i8, i8
}

// CHECK-LABEL: @merge_is_for_scalars(
// CHECK-NEXT: %c8 = arith.constant 8 : index
// CHECK-NEXT: %cst = arith.constant dense<3> : vector<2xi8>
// CHECK-NEXT: %cst_0 = arith.constant dense<5> : vector<2xi8>
// CHECK-NEXT: %0 = arith.addi %arg0, %cst : vector<2xi8>
// CHECK-NEXT: %1 = arith.addi %0, %cst_0 : vector<2xi8>
// CHECK-NEXT: %2 = arith.subi %arg0, %cst : vector<2xi8>
// CHECK-NEXT: %3 = arith.subi %cst_0, %2 : vector<2xi8>
// CHECK-NEXT: %4 = arith.muli %arg0, %cst : vector<2xi8>
// CHECK-NEXT: %5 = arith.muli %4, %cst_0 : vector<2xi8>
// CHECK-NEXT: %6 = arith.addi %arg1, %c8 : index
// CHECK-NEXT: return %1, %3, %5, %6 :
func.func @merge_is_for_scalars(%v: vector<2xi8>, %i: index) -> (vector<2xi8>, vector<2xi8>, vector<2xi8>, index) {
  %c3 = arith.constant dense<3> : vector<2xi8>
  %c5 = arith.constant dense<5> : vector<2xi8>
  %c3_index = arith.constant 3 : index
  %c5_index = arith.constant 5 : index
  %0 = arith.addi %v, %c3 : vector<2xi8>
  %1 = arith.addi %0, %c5 : vector<2xi8>
  %2 = arith.subi %v, %c3 : vector<2xi8>
  %3 = arith.subi %c5, %2 : vector<2xi8>
  %4 = arith.muli %v, %c3 : vector<2xi8>
  %5 = arith.muli %4, %c5 : vector<2xi8>
  %6 = arith.addi %i, %c3_index : index
  %7 = arith.addi %6, %c5_index : index
  return %1, %3, %5, %7 : vector<2xi8>, vector<2xi8>, vector<2xi8>, index
}

// CHECK-LABEL: @negation(
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: %c-2_i8 = arith.constant -2 : i8
// CHECK-NEXT: %0 = arith.subi %arg0, %arg1 : i8
// CHECK-NEXT: %1 = arith.subi %arg1, %arg0 : i8
// CHECK-NEXT: %2 = arith.subi %c0_i8, %arg1 overflow<nsw> : i8
// CHECK-NEXT: %3 = arith.muli %arg1, %c-2_i8 : i8
// CHECK-NEXT: %4 = arith.addi %arg0, %3 : i8
// CHECK-NEXT: return %0, %1, %2, %4 :
func.func @negation(%x: i8, %y: i8) -> (i8, i8, i8, i8) {
  %cm1 = arith.constant -1 : i8
  %cm2 = arith.constant -2 : i8
  %0 = arith.muli %y, %cm1 : i8
  %1 = arith.addi %x, %0 overflow<nsw> : i8
  %2 = arith.muli %x, %cm1 : i8
  %3 = arith.addi %2, %y : i8
  %4 = arith.subi %x, %y overflow<nsw> : i8
  %5 = arith.subi %4, %x overflow<nsw, nuw> : i8
  %6 = arith.muli %y, %cm2 : i8
  %7 = arith.addi %x, %6 : i8
  return %1, %3, %5, %7 : i8, i8, i8, i8
}

// CHECK-LABEL: @division_identities(
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: %c1_i8 = arith.constant 1 : i8
// CHECK-NEXT: return %arg0, %arg0, %c0_i8, %c0_i8, %c1_i8, %c1_i8, %c0_i8, %c0_i8 :
func.func @division_identities(%x: i8) -> (i8, i8, i8, i8, i8, i8, i8, i8) {
  %c1 = arith.constant 1 : i8
  %c0 = arith.constant 0 : i8
  %0 = arith.divui %x, %c1 : i8
  %1 = arith.floordivsi %x, %c1 : i8
  %2 = arith.ceildivsi %c0, %x : i8
  %3 = arith.remui %c0, %x : i8
  %4 = arith.ceildivui %x, %x : i8
  %5 = arith.divsi %x, %x : i8
  %6 = arith.remsi %x, %c1 : i8
  %7 = arith.remui %x, %x : i8
  return %0, %1, %2, %3, %4, %5, %6, %7 : i8, i8, i8, i8, i8, i8, i8, i8
}

// CHECK-LABEL: @zero_by_zero(
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: %0 = arith.divui %c0_i8, %c0_i8 : i8
// CHECK-NEXT: %1 = arith.remsi %c0_i8, %c0_i8 : i8
// CHECK-NEXT: return %0, %1 :
func.func @zero_by_zero() -> (i8, i8) {
  %c0 = arith.constant 0 : i8
  %0 = arith.divui %c0, %c0 : i8
  %1 = arith.remsi %c0, %c0 : i8
  return %0, %1 : i8, i8
}

// CHECK-LABEL: @division_undoes_exact_product(
// CHECK-NEXT: %0 = arith.muli %arg0, %arg1 overflow<nuw> : i8
// CHECK-NEXT: %1 = arith.muli %arg0, %arg1 overflow<nsw> : i8
// CHECK-NEXT: %2 = arith.divsi %0, %arg1 : i8
// CHECK-NEXT: %3 = arith.divui %1, %arg1 : i8
// CHECK-NEXT: return %arg0, %arg1, %2, %3 :
func.func @division_undoes_exact_product(%x: i8, %y: i8) -> (i8, i8, i8, i8) {
  %0 = arith.muli %x, %y overflow<nuw> : i8
  %1 = arith.divui %0, %y : i8
  %2 = arith.muli %x, %y overflow<nsw> : i8
  %3 = arith.divsi %2, %x : i8
  %4 = arith.divsi %0, %y : i8
  %5 = arith.divui %2, %y : i8
  return %1, %3, %4, %5 : i8, i8, i8, i8
}

// CHECK-LABEL: @extended_identities(
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: return %arg0, %false, %c0_i8, %false, %c0_i8, %arg0, %c0_i8 :
func.func @extended_identities(%x: i8) -> (i8, i1, i8, i1, i8, i8, i8) {
  %c0 = arith.constant 0 : i8
  %c1 = arith.constant 1 : i8
  %0:2 = arith.addui_extended %x, %c0 : i8, i1
  %1:2 = arith.subui_extended %x, %x : i8, i1
  %2:2 = arith.mulsi_extended %x, %c0 : i8
  %3:2 = arith.mului_extended %x, %c1 : i8
  return %0#0, %0#1, %1#0, %1#1, %2#1, %3#0, %3#1 : i8, i1, i8, i1, i8, i8, i8
}

// CHECK-LABEL: @second_result_unused(
// CHECK-NEXT: %0 = arith.addi %arg0, %arg1 : i8
// CHECK-NEXT: %1 = arith.subi %arg0, %arg1 : i8
// CHECK-NEXT: %2 = arith.muli %arg0, %arg1 : i8
// CHECK-NEXT: %3 = arith.muli %arg0, %arg1 : i8
// CHECK-NEXT: %low, %high = arith.mului_extended %arg0, %arg2 : i8
// CHECK-NEXT: return %0, %1, %2, %3, %high :
func.func @second_result_unused(%x: i8, %y: i8, %z: i8) -> (i8, i8, i8, i8, i8) {
  %0:2 = arith.addui_extended %x, %y : i8, i1
  %1:2 = arith.subui_extended %x, %y : i8, i1
  %2:2 = arith.mulsi_extended %x, %y : i8
  %3:2 = arith.mului_extended %x, %y : i8
  %4:2 = arith.mului_extended %x, %z : i8
  return %0#0, %1#0, %2#0, %3#0, %4#1 : i8, i8, i8, i8, i8
}

// CHECK-LABEL: @signed_product_by_one(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: %0 = arith.cmpi slt, %arg0, %c0_i8 : i8
// CHECK-NEXT: %1 = arith.extsi %0 : i1 to i8
// CHECK-NEXT: %low, %high = arith.mulsi_extended %arg1, %true : i1
// CHECK-NEXT: return %1, %high :
func.func @signed_product_by_one(%x: i8, %p: i1) -> (i8, i1) {
  %c1 = arith.constant 1 : i8
  %true = arith.constant true
  %0:2 = arith.mulsi_extended %x, %c1 : i8
  %1:2 = arith.mulsi_extended %p, %true : i1
  return %0#1, %1#1 : i8, i1
}
