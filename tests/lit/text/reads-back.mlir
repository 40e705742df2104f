// An op whose custom form would not read back, or would lose something, prints in generic form.
// RUN: pleat opt %s --mlir-print-op-generic > %t
// RUN: pleat opt %s | pleat opt --mlir-print-op-generic | diff %t -
// RUN: pleat opt %s | FileCheck %s

func.func private @pair() -> (index, index)

// CHECK-LABEL: @before_a_result
// CHECK-NEXT: "vector.print"()
// CHECK-NEXT: arith.addi
// CHECK-NEXT: {{^ *}}vector.print{{$}}
func.func @before_a_result(%a: i32) -> i32 {
  vector.print punctuation <newline>
  %b = arith.addi %a, %a : i32
  vector.print punctuation <newline>
  return %b : i32
}

// CHECK-LABEL: @cases
// CHECK: -3: ^bb1
// CHECK: 253: ^bb2
// CHECK: -1: ^bb3
// CHECK: "cf.switch"(%arg2)
func.func @cases(%long: i64, %byte: i8, %wide: i128) {
  cf.switch %long : i64, [default: ^byte, -3: ^byte]
^byte:
  cf.switch %byte : i8, [default: ^small, -3: ^small]
^small:
  cf.switch %wide : i128, [default: ^large, -1: ^large]
^large:
  cf.switch %wide : i128, [default: ^out, 9223372036854775808: ^out]
^out:
  return
}

// CHECK-LABEL: @one_of_several_results
// CHECK: "affine.load"(
// CHECK: "gpu.warp_execute_on_lane_0"(
// CHECK: "cf.switch"(
func.func @one_of_several_results(%m: memref<4x4xf32>, %k: i32) {
  %r:2 = call @pair() : () -> (index, index)
  %x = affine.load %m[%r#0, %r#1] : memref<4x4xf32>
  gpu.warp_execute_on_lane_0(%r#1)[32] {}
  cf.switch %k : i32, [default: ^out(%r#1 : index)]
^out(%i: index):
  return
}

// CHECK-LABEL: @terminators
// CHECK: scf.yield {my.note}
// CHECK: affine.yield {my.note}
// CHECK: "scf.reduce"() {my.note}
// CHECK: scf.forall.in_parallel
// CHECK: "vector.mask"(
func.func @terminators(%n: index, %v: vector<4xf32>, %mask: vector<4xi1>) {
  scf.for %i = %n to %n step %n {
    scf.yield {my.note}
  }
  affine.for %i = 0 to 4 {
    affine.yield {my.note}
  }
  scf.parallel (%i) = (%n) to (%n) step (%n) {
    "scf.reduce"() {my.note} : () -> ()
  }
  scf.forall (%i) in (4) {
    scf.forall.in_parallel {} {my.note}
  }
  %sum = vector.mask %mask {
    %r = vector.reduction <add>, %v : vector<4xf32> into f32
    vector.yield {my.note} %r : f32
  } : vector<4xi1> -> f32
  return
}

// CHECK-LABEL: @no_place_for_attributes
// CHECK-COUNT-2: "vector.outerproduct"(
// CHECK: "memref.prefetch"(
// CHECK: "affine.dma_wait"(
// CHECK: "spirv.Constant"(
// CHECK: "spirv.CompositeExtract"(
func.func @no_place_for_attributes(%v: vector<4xf32>, %m: memref<i32>, %n: index) {
  %a = "vector.outerproduct"(%v, %v) {my.note} : (vector<4xf32>, vector<4xf32>) -> vector<4x4xf32>
  %b = "vector.outerproduct"(%v, %v) <{kind = #vector.kind<mul>}> : (vector<4xf32>, vector<4xf32>) -> vector<4x4xf32>
  memref.prefetch %m[], read, locality<2>, data {my.note} : memref<i32>
  "affine.dma_wait"(%m, %n) {tag_map = affine_map<() -> ()>, my.note} : (memref<i32>, index) -> ()
  %c = "spirv.Constant"() <{value = 1 : i32}> {my.note} : () -> i32
  %d = "spirv.CompositeExtract"(%v) <{indices = [1 : i32]}> {my.note} : (vector<4xf32>) -> f32
  return
}

// CHECK: spirv.SpecConstant @plain spec_id(1) = 8 : i32
// CHECK: "spirv.SpecConstant"()
spirv.module Logical GLSL450 {
  spirv.SpecConstant @plain spec_id(1) = 8 : i32
  "spirv.SpecConstant"() <{default_value = 8 : i32, sym_name = "tile"}> {my.note} : () -> ()
}
