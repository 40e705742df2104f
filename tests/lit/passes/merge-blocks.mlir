// What region-simplify=aggressive merges, and what it keeps apart.
// RUN: pleat-opt %s --allow-unregistered-dialect --canonicalize=region-simplify=aggressive -o %t
// RUN: FileCheck %s < %t
// RUN: pleat-opt %t --allow-unregistered-dialect --canonicalize=region-simplify=aggressive | diff %t -
// RUN: pleat-opt %s --allow-unregistered-dialect --canonicalize | FileCheck %s --check-prefix=NORMAL

// NORMAL-LABEL: @differing_operands
// NORMAL-COUNT-2: "test.use"
// CHECK-LABEL: @differing_operands
// CHECK-NEXT: %0 = arith.select %arg0, %arg1, %arg2
// CHECK-NEXT: "test.use"(%0, %0, %arg1)
// CHECK-NEXT: return
func.func @differing_operands(%c: i1, %x: i32, %y: i32) {
  cf.cond_br %c, ^a, ^b
^a:
  "test.use"(%x, %x, %x) : (i32, i32, i32) -> ()
  return
^b:
  "test.use"(%y, %y, %x) : (i32, i32, i32) -> ()
  return
}

// CHECK-LABEL: @predecessor_cannot_pass_operands
// CHECK-COUNT-2: "test.use"
func.func @predecessor_cannot_pass_operands(%x: i32, %y: i32) {
  "test.branch"()[^a, ^b] : () -> ()
^a:
  "test.use"(%x) : (i32) -> ()
  return
^b:
  "test.use"(%y) : (i32) -> ()
  return
}

// CHECK-LABEL: @different_attributes
// CHECK-COUNT-2: "test.work"
func.func @different_attributes(%c: i1) {
  cf.cond_br %c, ^a, ^b
^a:
  "test.work"() {n = 1} : () -> ()
  return
^b:
  "test.work"() {n = 2} : () -> ()
  return
}

// CHECK-LABEL: @value_used_elsewhere
// CHECK-COUNT-2: "test.make"
func.func @value_used_elsewhere() -> i32 {
  cf.br ^a
^a:
  %0 = "test.make"() : () -> i32
  "test.branch"()[^a, ^b, ^end] : () -> ()
^b:
  %1 = "test.make"() : () -> i32
  "test.branch"()[^a, ^b, ^end] : () -> ()
^end:
  return %0 : i32
}

// CHECK-LABEL: @uniform_argument
// CHECK: ^bb2(%0: i32):
// CHECK-NEXT: return %arg1, %0
func.func @uniform_argument(%c: i1, %x: i32, %y: i32) -> (i32, i32) {
  cf.cond_br %c, ^work, ^end(%x, %x : i32, i32)
^work:
  "test.work"() : () -> ()
  cf.br ^end(%x, %y : i32, i32)
^end(%a: i32, %b: i32):
  return %a, %b : i32, i32
}
