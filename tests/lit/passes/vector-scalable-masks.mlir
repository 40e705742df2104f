// A scalable dimension is full only if its bound scales too.
// RUN: pleat-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @bounds(
// CHECK: %[[ALL:.*]] = arith.constant dense<true> : vector<[4]xi1>
// CHECK: %[[HALF:.*]] = vector.create_mask %{{.*}} : vector<[8]xi1>
// CHECK: %[[FOUR:.*]] = vector.create_mask %c4 : vector<[4]xi1>
// CHECK: return %[[ALL]], %[[HALF]], %[[FOUR]]
func.func @bounds() -> (vector<[4]xi1>, vector<[8]xi1>, vector<[4]xi1>) {
  %c4 = arith.constant 4 : index
  %scale = vector.vscale
  %n = arith.muli %c4, %scale : index
  %all = vector.create_mask %n : vector<[4]xi1>
  %half = vector.create_mask %n : vector<[8]xi1>
  %four = vector.create_mask %c4 : vector<[4]xi1>
  return %all, %half, %four : vector<[4]xi1>, vector<[8]xi1>, vector<[4]xi1>
}

// CHECK-LABEL: func.func @more_than_one_lane(
// CHECK: vector.reduction
func.func @more_than_one_lane(%v: vector<[1]xi32>) -> i32 {
  %r = vector.reduction <add>, %v : vector<[1]xi32> into i32
  return %r : i32
}
