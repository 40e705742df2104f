// The rewrites of reductions and contractions.
// RUN: pleat-opt %s --canonicalize | FileCheck %s
// RUN: pleat check %s --solver none -- pleat opt --canonicalize

// CHECK-LABEL: func.func @single_lane(
// CHECK-NEXT: %0 = vector.extract %arg0[0]
// CHECK-NEXT: %1 = arith.mulf %0, %arg1 fastmath<nnan> : f32
// CHECK-NEXT: return %1
func.func @single_lane(%v: vector<1xf32>, %acc: f32) -> f32 {
  %r = vector.reduction <mul>, %v, %acc fastmath<nnan> : vector<1xf32> into f32
  return %r : f32
}

// With its lane masked off, it gives the identity.
// CHECK-LABEL: func.func @masked_without_accumulator(
// CHECK-NEXT: vector.mask
func.func @masked_without_accumulator(%v: vector<1xi8>, %m: vector<1xi1>) -> i8 {
  %r = vector.mask %m { vector.reduction <add>, %v : vector<1xi8> into i8 } : vector<1xi1> -> i8
  return %r : i8
}

// A lane that is masked off keeps the accumulator.
// CHECK-LABEL: func.func @unit_dimensions(
// CHECK-NEXT: %0 = vector.shape_cast %arg2
// CHECK-NEXT: %1 = vector.shape_cast %arg0
// CHECK-NEXT: %2 = arith.maxsi %arg1, %1
// CHECK-NEXT: %3 = arith.select %0, %2, %arg1
func.func @unit_dimensions(%v: vector<2x1xi8>, %acc: vector<2xi8>, %m: vector<2x1xi1>) -> vector<2xi8> {
  %r = vector.mask %m { vector.multi_reduction <maxsi>, %v, %acc [1] : vector<2x1xi8> to vector<2xi8> } : vector<2x1xi1> -> vector<2xi8>
  return %r : vector<2xi8>
}

// CHECK-LABEL: func.func @no_dimension_and_a_long_one(
// CHECK-NEXT: arith.addi %arg1, %arg0
// CHECK-NEXT: vector.multi_reduction
func.func @no_dimension_and_a_long_one(%v: vector<2xi8>, %acc: vector<2xi8>, %x: i8) -> i8 {
  %a = vector.multi_reduction <add>, %v, %acc [] : vector<2xi8> to vector<2xi8>
  %b = vector.multi_reduction <add>, %a, %x [0] : vector<2xi8> to i8
  return %b : i8
}

#dot = {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]}

// CHECK-LABEL: func.func @contract_then_add(
// CHECK-NEXT: %0 = vector.contract {{.*}} %arg0, %arg1, %arg2
// CHECK-NEXT: return %0
func.func @contract_then_add(%a: vector<2xi8>, %b: vector<2xi8>, %c: i8) -> i8 {
  %zero = arith.constant 0 : i8
  %dot = vector.contract #dot %a, %b, %zero : vector<2xi8>, vector<2xi8> into i8
  %r = arith.addi %c, %dot : i8
  return %r : i8
}

// CHECK-LABEL: func.func @only_a_licensed_float_sum(
// CHECK: %0 = vector.contract {{.*}} %arg0, %arg0, %cst
// CHECK-NEXT: %1 = arith.addf %0, %arg2 : f32
// CHECK-NEXT: %2 = vector.contract {{.*}} %arg1, %arg1, %arg2
// CHECK-NEXT: return %1, %2
func.func @only_a_licensed_float_sum(%a: vector<2xf32>, %b: vector<2xf32>, %c: f32) -> (f32, f32) {
  %zero = arith.constant 0.0 : f32
  %x = vector.contract #dot %a, %a, %zero : vector<2xf32>, vector<2xf32> into f32
  %strict = arith.addf %x, %c : f32
  %y = vector.contract #dot %b, %b, %zero : vector<2xf32>, vector<2xf32> into f32
  %free = arith.addf %y, %c fastmath<reassoc,nsz> : f32
  return %strict, %free : f32, f32
}
