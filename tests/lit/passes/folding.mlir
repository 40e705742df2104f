// Constant evaluation, and the limits that MLIR's normal form puts on it.
// RUN: pleat-opt %s --canonicalize -o %t
// RUN: FileCheck %s < %t
// RUN: pleat-opt %t --canonicalize | diff %t -

// CHECK-LABEL: @flags_are_ignored
// CHECK-NEXT: arith.constant -56 : i8
// CHECK-NEXT: return
func.func @flags_are_ignored() -> i8 {
  %a = arith.constant 100 : i8
  %0 = arith.addi %a, %a overflow<nsw> : i8
  return %0 : i8
}

// CHECK-LABEL: @huge_splat
// CHECK-NEXT: arith.constant dense<9> : tensor<1000000x1000000xi32>
// CHECK-NEXT: return
func.func @huge_splat() -> tensor<1000000x1000000xi32> {
  %a = arith.constant dense<3> : tensor<1000000x1000000xi32>
  %0 = arith.muli %a, %a : tensor<1000000x1000000xi32>
  return %0 : tensor<1000000x1000000xi32>
}

// CHECK-LABEL: @dense
// CHECK-DAG: %[[SUM:.*]] = arith.constant dense<[101, 44]>
// CHECK-DAG: %[[CARRY:.*]] = arith.constant dense<[false, true]>
// CHECK-DAG: %[[CHOSEN:.*]] = arith.constant dense<[100, -56]>
// CHECK: return %[[SUM]], %[[CARRY]], %[[CHOSEN]]
func.func @dense() -> (vector<2xi8>, vector<2xi1>, vector<2xi8>) {
  %a = arith.constant dense<[1, 200]> : vector<2xi8>
  %b = arith.constant dense<100> : vector<2xi8>
  %sum, %carry = arith.addui_extended %a, %b : vector<2xi8>, vector<2xi1>
  %0 = arith.select %carry, %a, %b : vector<2xi1>, vector<2xi8>
  return %sum, %carry, %0 : vector<2xi8>, vector<2xi1>, vector<2xi8>
}

// CHECK-LABEL: @first_lane_undefined
// CHECK: arith.floordivsi
// CHECK-NEXT: arith.shli
func.func @first_lane_undefined() -> (vector<2xi8>, vector<2xi8>) {
  %a = arith.constant dense<[9, 4]> : vector<2xi8>
  %b = arith.constant dense<[0, 2]> : vector<2xi8>
  %0 = arith.floordivsi %a, %b : vector<2xi8>
  %1 = arith.shli %b, %a : vector<2xi8>
  return %0, %1 : vector<2xi8>, vector<2xi8>
}

// CHECK-LABEL: @width_limit
// CHECK-DAG: arith.constant 9 : i65536
// CHECK-DAG: arith.muli %{{.*}} : i65537
func.func @width_limit() -> (i65536, i65537) {
  %a = arith.constant 3 : i65536
  %b = arith.constant 3 : i65537
  %0 = arith.muli %a, %a : i65536
  %1 = arith.muli %b, %b : i65537
  return %0, %1 : i65536, i65537
}

// CHECK-LABEL: @poison
// CHECK-DAG: %[[P:.*]] = ub.poison : i32
// CHECK-DAG: %[[F:.*]] = ub.poison : f16
// CHECK: %[[SHIFT:.*]] = arith.shli
// CHECK-NEXT: return %[[P]], %[[F]], %[[SHIFT]]
func.func @poison(%x: i32) -> (i32, f16, i32) {
  %p = ub.poison : i32
  %0 = arith.subi %p, %x : i32
  %1 = arith.sitofp %0 : i32 to f16
  %2 = math.sin %1 : f16
  %3 = arith.shli %p, %x : i32
  return %0, %2, %3 : i32, f16, i32
}

// CHECK-LABEL: @within_the_limits
// CHECK-DAG: %[[HALF:.*]] = arith.constant 2.500000e-01 : f16
// CHECK-DAG: %[[ROOT:.*]] = arith.constant 5.000000e-01 : f32
// CHECK-DAG: %[[LOG:.*]] = arith.constant 0xFF800000 : f32
// CHECK: return %[[HALF]], %[[ROOT]], %[[LOG]], %true, %false
func.func @within_the_limits() -> (f16, f32, f32, i1, i1) {
  %quarter = arith.constant 0.25 : f32
  %minus_one = arith.constant -1.0 : f32
  %0 = arith.truncf %quarter : f32 to f16
  %1 = math.sqrt %quarter : f32
  %2 = math.log1p %minus_one : f32
  %3 = arith.cmpf olt, %minus_one, %quarter : f32
  %4 = math.isnan %quarter : f32
  return %0, %1, %2, %3, %4 : f16, f32, f32, i1, i1
}

// CHECK-LABEL: @past_the_limits
// CHECK: arith.truncf
// CHECK-NEXT: math.exp
// CHECK-NEXT: math.sqrt
// CHECK-NEXT: math.log1p
// CHECK-NEXT: arith.cmpf
// CHECK-NEXT: math.isnan
// CHECK-NEXT: math.fma
func.func @past_the_limits() -> (f16, f16, f32, vector<2xf32>, vector<2xi1>, vector<2xi1>, f32) {
  %tenth = arith.constant 0.1 : f32
  %half = arith.constant 0.5 : f16
  %minus_zero = arith.constant -0.0 : f32
  %lanes = arith.constant dense<[-1.5, 1.0]> : vector<2xf32>
  %0 = arith.truncf %tenth : f32 to f16
  %1 = math.exp %half : f16
  %2 = math.sqrt %minus_zero : f32
  %3 = math.log1p %lanes : vector<2xf32>
  %4 = arith.cmpf olt, %lanes, %lanes : vector<2xf32>
  %5 = math.isnan %lanes : vector<2xf32>
  %6 = math.fma %tenth, %tenth, %tenth : f32
  return %0, %1, %2, %3, %4, %5, %6 : f16, f16, f32, vector<2xf32>, vector<2xi1>, vector<2xi1>, f32
}

// CHECK-LABEL: func.func @signalling_nan_loses
// CHECK-NEXT: arith.constant 2.0{{.*}} : f32
// CHECK-NEXT: return
func.func @signalling_nan_loses() -> f32 {
  %signalling = arith.constant 0x7F800001 : f32
  %one = arith.constant 1.0 : f32
  %two = arith.constant 2.0 : f32
  %quiet = arith.mulf %signalling, %one : f32
  %greater = arith.maxnumf %quiet, %two : f32
  return %greater : f32
}
