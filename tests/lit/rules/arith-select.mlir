// Integer comparisons and select.
// RUN: pleat-opt %s --canonicalize -o %t && FileCheck %s < %t
// RUN: pleat-opt %t --canonicalize | diff %t -

// CHECK-LABEL: @compare_self(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: %cst = arith.constant dense<true> : vector<2xi1>
// CHECK-NEXT: return %true, %false, %cst :
func.func @compare_self(%x: i8, %v: vector<2xi8>) -> (i1, i1, vector<2xi1>) {
  %0 = arith.cmpi sle, %x, %x : i8
  %1 = arith.cmpi ne, %x, %x : i8
  %2 = arith.cmpi uge, %v, %v : vector<2xi8>
  return %0, %1, %2 : i1, i1, vector<2xi1>
}

// CHECK-LABEL: @compare_booleans(
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: %c0_i32 = arith.constant 0 : i32
// CHECK-NEXT: %0 = arith.cmpi eq, %arg0, %false : i1
// CHECK-NEXT: %1 = arith.extui %arg1 : i8 to i32
// CHECK-NEXT: %2 = arith.cmpi ne, %1, %c0_i32 : i32
// CHECK-NEXT: return %arg0, %arg0, %arg0, %arg0, %0, %2 :
func.func @compare_booleans(%p: i1, %x: i8) -> (i1, i1, i1, i1, i1, i1) {
  %c0 = arith.constant 0 : i8
  %false = arith.constant false
  %true = arith.constant true
  %c0_i32 = arith.constant 0 : i32
  %0 = arith.extui %p : i1 to i8
  %1 = arith.cmpi ne, %0, %c0 : i8
  %2 = arith.extsi %p : i1 to i8
  %3 = arith.cmpi ne, %2, %c0 : i8
  %4 = arith.cmpi ne, %p, %false : i1
  %5 = arith.cmpi eq, %p, %true : i1
  %6 = arith.cmpi eq, %p, %false : i1
  %7 = arith.extui %x : i8 to i32
  %8 = arith.cmpi ne, %7, %c0_i32 : i32
  return %1, %3, %4, %5, %6, %8 : i1, i1, i1, i1, i1, i1
}

// CHECK-LABEL: @constant_moves_right(
// CHECK-NEXT: %c5_i8 = arith.constant 5 : i8
// CHECK-NEXT: %cst = arith.constant dense<[1, 2]> : vector<2xi8>
// CHECK-NEXT: %0 = arith.cmpi sgt, %arg0, %c5_i8 : i8
// CHECK-NEXT: %1 = arith.cmpi uge, %arg1, %cst : vector<2xi8>
// CHECK-NEXT: return %0, %1 :
func.func @constant_moves_right(%x: i8, %v: vector<2xi8>) -> (i1, vector<2xi1>) {
  %c5 = arith.constant 5 : i8
  %lanes = arith.constant dense<[1, 2]> : vector<2xi8>
  %0 = arith.cmpi slt, %c5, %x : i8
  %1 = arith.cmpi ule, %lanes, %v : vector<2xi8>
  return %0, %1 : i1, vector<2xi1>
}

// CHECK-LABEL: @compare_before_extension(
// CHECK-NEXT: %0 = arith.extsi %arg0 : i8 to i32
// CHECK-NEXT: %1 = arith.cmpi eq, %arg0, %arg1 : i8
// CHECK-NEXT: %2 = arith.extui %arg0 : i8 to i32
// CHECK-NEXT: %3 = arith.extui %arg1 : i8 to i32
// CHECK-NEXT: %4 = arith.cmpi ne, %arg0, %arg1 : i8
// CHECK-NEXT: %5 = arith.cmpi slt, %2, %3 : i32
// CHECK-NEXT: %6 = arith.cmpi eq, %0, %3 : i32
// CHECK-NEXT: %7 = arith.extsi %arg2 : i4 to i32
// CHECK-NEXT: %8 = arith.cmpi eq, %0, %7 : i32
// CHECK-NEXT: return %1, %4, %5, %6, %8 :
func.func @compare_before_extension(%x: i8, %y: i8, %z: i4) -> (i1, i1, i1, i1, i1) {
  %0 = arith.extsi %x : i8 to i32
  %1 = arith.extsi %y : i8 to i32
  %2 = arith.cmpi eq, %0, %1 : i32
  %3 = arith.extui %x : i8 to i32
  %4 = arith.extui %y : i8 to i32
  %5 = arith.cmpi ne, %3, %4 : i32
  %6 = arith.cmpi slt, %3, %4 : i32
  %7 = arith.cmpi eq, %0, %4 : i32
  %8 = arith.extsi %z : i4 to i32
  %9 = arith.cmpi eq, %0, %8 : i32
  return %2, %5, %6, %7, %9 : i1, i1, i1, i1, i1
}

// CHECK-LABEL: @decided(
// CHECK-NEXT: %0 = ub.poison : i1
// CHECK-NEXT: %1 = arith.select %0, %arg1, %arg2 : f32
// CHECK-NEXT: return %arg1, %arg1, %arg2, %arg2, %arg1, %1 :
func.func @decided(%p: i1, %x: f32, %y: f32) -> (f32, f32, f32, f32, f32, f32) {
  %true = arith.constant true
  %false = arith.constant false
  %poison = ub.poison : f32
  %poison_i1 = ub.poison : i1
  %0 = arith.select %p, %x, %x : f32
  %1 = arith.select %true, %x, %y : f32
  %2 = arith.select %false, %x, %y : f32
  %3 = arith.select %p, %poison, %y : f32
  %4 = arith.select %p, %x, %poison : f32
  %5 = arith.select %poison_i1, %x, %y : f32
  return %0, %1, %2, %3, %4, %5 : f32, f32, f32, f32, f32, f32
}

// CHECK-LABEL: @of_equals(
// CHECK-NEXT: %0 = arith.cmpi eq, %arg0, %arg1 : i8
// CHECK-NEXT: %1 = arith.select %0, %arg0, %arg2 : i8
// CHECK-NEXT: return %arg1, %arg0, %1 :
func.func @of_equals(%x: i8, %y: i8, %z: i8) -> (i8, i8, i8) {
  %0 = arith.cmpi eq, %x, %y : i8
  %1 = arith.select %0, %x, %y : i8
  %2 = arith.cmpi ne, %y, %x : i8
  %3 = arith.select %2, %x, %y : i8
  %4 = arith.select %0, %x, %z : i8
  return %1, %3, %4 : i8, i8, i8
}

// CHECK-LABEL: @nested(
// CHECK-NEXT: %0 = arith.select %arg0, %arg2, %arg3 : i8
// CHECK-NEXT: %1 = arith.select %arg0, %arg2, %arg4 : i8
// CHECK-NEXT: %2 = arith.select %arg0, %arg4, %arg3 : i8
// CHECK-NEXT: %3 = arith.select %arg1, %0, %arg4 : i8
// CHECK-NEXT: return %1, %2, %3 :
func.func @nested(%p: i1, %q: i1, %x: i8, %y: i8, %z: i8) -> (i8, i8, i8) {
  %0 = arith.select %p, %x, %y : i8
  %1 = arith.select %p, %0, %z : i8
  %2 = arith.select %p, %z, %0 : i8
  %3 = arith.select %q, %0, %z : i8
  return %1, %2, %3 : i8, i8, i8
}

// CHECK-LABEL: @negated_condition(
// CHECK-NEXT: %cst = arith.constant dense<true> : vector<2xi1>
// CHECK-NEXT: %0 = arith.select %arg0, %arg2, %arg1 : i8
// CHECK-NEXT: %1 = arith.xori %arg3, %cst : vector<2xi1>
// CHECK-NEXT: %2 = arith.select %1, %arg4, %arg5 : vector<2xi1>, vector<2xi8>
// CHECK-NEXT: return %0, %2 :
func.func @negated_condition(%p: i1, %x: i8, %y: i8, %m: vector<2xi1>, %v: vector<2xi8>, %w: vector<2xi8>) -> (i8,
    vector<2xi8>) {
  %true = arith.constant true
  %true_vi1 = arith.constant dense<true> : vector<2xi1>
  %0 = arith.xori %p, %true : i1
  %1 = arith.select %0, %x, %y : i8
  %2 = arith.xori %m, %true_vi1 : vector<2xi1>
  %3 = arith.select %2, %v, %w : vector<2xi1>, vector<2xi8>
  return %1, %3 : i8, vector<2xi8>
}

// CHECK-LABEL: @of_booleans(
// CHECK-NEXT: %cst = arith.constant dense<true> : vector<2xi1>
// CHECK-NEXT: %cst_0 = arith.constant dense<false> : vector<2xi1>
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %0 = arith.xori %arg0, %true : i1
// CHECK-NEXT: %1 = arith.select %arg1, %cst, %cst_0 : vector<2xi1>, vector<2xi1>
// CHECK-NEXT: %2 = arith.select %arg1, %cst_0, %cst : vector<2xi1>, vector<2xi1>
// CHECK-NEXT: return %arg0, %0, %1, %2 :
func.func @of_booleans(%p: i1, %m: vector<2xi1>) -> (i1, i1, vector<2xi1>, vector<2xi1>) {
  %true = arith.constant true
  %false = arith.constant false
  %true_vi1 = arith.constant dense<true> : vector<2xi1>
  %false_vi1 = arith.constant dense<false> : vector<2xi1>
  %0 = arith.select %p, %true, %false : i1
  %1 = arith.select %p, %false, %true : i1
  %2 = arith.select %m, %true_vi1, %false_vi1 : vector<2xi1>, vector<2xi1>
  %3 = arith.select %m, %false_vi1, %true_vi1 : vector<2xi1>, vector<2xi1>
  return %0, %1, %2, %3 : i1, i1, vector<2xi1>, vector<2xi1>
}

// CHECK-LABEL: @of_one_and_zero(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %cst = arith.constant dense<1> : vector<2xi8>
// CHECK-NEXT: %cst_0 = arith.constant dense<0> : vector<2xi8>
// CHECK-NEXT: %0 = arith.extui %arg0 : i1 to i8
// CHECK-NEXT: %1 = arith.xori %arg0, %true : i1
// CHECK-NEXT: %2 = arith.extui %1 : i1 to i8
// CHECK-NEXT: %3 = arith.select %arg0, %c1, %c0 : index
// CHECK-NEXT: %4 = arith.select %arg0, %c0, %c1 : index
// CHECK-NEXT: %5 = arith.select %arg1, %cst, %cst_0 : vector<2xi1>, vector<2xi8>
// CHECK-NEXT: %6 = arith.select %arg1, %cst_0, %cst : vector<2xi1>, vector<2xi8>
// CHECK-NEXT: return %0, %2, %3, %4, %5, %6 :
func.func @of_one_and_zero(%p: i1, %m: vector<2xi1>) -> (i8, i8, index, index, vector<2xi8>, vector<2xi8>) {
  %c1 = arith.constant 1 : i8
  %c0 = arith.constant 0 : i8
  %c1_index = arith.constant 1 : index
  %c0_index = arith.constant 0 : index
  %c1_vi8 = arith.constant dense<1> : vector<2xi8>
  %c0_vi8 = arith.constant dense<0> : vector<2xi8>
  %0 = arith.select %p, %c1, %c0 : i8
  %1 = arith.select %p, %c0, %c1 : i8
  %2 = arith.select %p, %c1_index, %c0_index : index
  %3 = arith.select %p, %c0_index, %c1_index : index
  %4 = arith.select %m, %c1_vi8, %c0_vi8 : vector<2xi1>, vector<2xi8>
  %5 = arith.select %m, %c0_vi8, %c1_vi8 : vector<2xi1>, vector<2xi8>
  return %0, %1, %2, %3, %4, %5 : i8, i8, index, index, vector<2xi8>, vector<2xi8>
}

// CHECK-LABEL: @extremum(
// CHECK-NEXT: %0 = arith.cmpi slt, %arg0, %arg1 : i8
// CHECK-NEXT: %1 = arith.minsi %arg0, %arg1 : i8
// CHECK-NEXT: %2 = arith.maxsi %arg0, %arg1 : i8
// CHECK-NEXT: %3 = arith.minui %arg0, %arg1 : i8
// CHECK-NEXT: %4 = arith.maxui %arg0, %arg1 : i8
// CHECK-NEXT: %5 = arith.select %0, %arg0, %arg2 : i8
// CHECK-NEXT: return %1, %2, %3, %4, %5 :
func.func @extremum(%x: i8, %y: i8, %z: i8) -> (i8, i8, i8, i8, i8) {
  %0 = arith.cmpi slt, %x, %y : i8
  %1 = arith.select %0, %x, %y : i8
  %2 = arith.cmpi sge, %x, %y : i8
  %3 = arith.select %2, %x, %y : i8
  %4 = arith.cmpi ule, %x, %y : i8
  %5 = arith.select %4, %x, %y : i8
  %6 = arith.cmpi ugt, %x, %y : i8
  %7 = arith.select %6, %x, %y : i8
  %8 = arith.select %0, %x, %z : i8
  return %1, %3, %5, %7, %8 : i8, i8, i8, i8, i8
}

// CHECK-LABEL: @extremum_swapped(
// CHECK-NEXT: %0 = arith.maxsi %arg0, %arg1 : i8
// CHECK-NEXT: %1 = arith.minsi %arg0, %arg1 : i8
// CHECK-NEXT: %2 = arith.maxui %arg0, %arg1 : i8
// CHECK-NEXT: %3 = arith.minui %arg0, %arg1 : i8
// CHECK-NEXT: return %0, %1, %2, %3 :
func.func @extremum_swapped(%x: i8, %y: i8) -> (i8, i8, i8, i8) {
  %0 = arith.cmpi sle, %x, %y : i8
  %1 = arith.select %0, %y, %x : i8
  %2 = arith.cmpi sgt, %x, %y : i8
  %3 = arith.select %2, %y, %x : i8
  %4 = arith.cmpi ult, %x, %y : i8
  %5 = arith.select %4, %y, %x : i8
  %6 = arith.cmpi uge, %x, %y : i8
  %7 = arith.select %6, %y, %x : i8
  return %1, %3, %5, %7 : i8, i8, i8, i8
}
