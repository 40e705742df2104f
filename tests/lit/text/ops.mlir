// The names of values and blocks, and the two forms of an op. What is printed reads back as itself.
// RUN: pleat-opt --allow-unregistered-dialect %s -o %t && FileCheck --match-full-lines %s < %t
// RUN: pleat-opt --allow-unregistered-dialect --mlir-print-op-generic %s -o %t.generic
// RUN: FileCheck --check-prefix=GENERIC %s < %t.generic
// RUN: pleat-opt --allow-unregistered-dialect %t | diff %t -
// RUN: pleat-opt --allow-unregistered-dialect %t.generic | diff %t -

// A region's own values are named before those of the regions inside it, and siblings reuse names.
// CHECK:      func.func @scopes(%arg0: i32) {
// CHECK-NEXT:   %c0_i32 = arith.constant 0 : i32
// CHECK-NEXT:   "x.two"() ({
// CHECK-NEXT:   ^bb0(%arg1: i32):
// CHECK-NEXT:     %c0_i32_1 = arith.constant 0 : i32
// CHECK-NEXT:     %c1_i32 = arith.constant 1 : i32
// CHECK-NEXT:     %1 = arith.addi %arg1, %c0_i32 : i32
// CHECK-NEXT:   }, {
// CHECK-NEXT:     %c1_i32 = arith.constant 1 : i32
// CHECK-NEXT:     %1 = arith.addi %arg0, %c1_i32 : i32
// CHECK-NEXT:   }, {
// CHECK-NEXT:   }) : () -> ()
// CHECK-NEXT:   %c0_i32_0 = arith.constant 0 : i32
// CHECK-NEXT:   %0 = arith.addi %arg0, %c0_i32_0 : i32
// CHECK-NEXT:   %c-1234567890123_i64 = arith.constant -1234567890123 : i64
// CHECK-NEXT:   return
func.func @scopes(%x: i32) {
  %7 = arith.constant 0 : i32
  "x.two"() ({
  ^entry(%y: i32):
    %a = arith.constant 0 : i32
    %b = arith.constant 1 : i32
    %c = arith.addi %y, %7 : i32
  }, {
    %a = arith.constant 1 : i32
    %c = arith.addi %x, %a : i32
  }, {}) : () -> ()
  %07 = arith.constant 0 : i32
  %99999999999 = arith.addi %x, %07 : i32
  %a = arith.constant -1234567890123 : i64
  return
}

// CHECK:      func.func @blocks() {
// CHECK-NEXT:   "x.br"()[^bb2, ^bb2] : () -> ()
// CHECK-NEXT: ^bb1(%0: i1):  // pred: ^bb2
// CHECK-NEXT:   "x.br"(%1#2, %1#0)[^bb2] : (f32, i1) -> ()
// CHECK-NEXT: ^bb2:  // 3 preds: ^bb0, ^bb0, ^bb1
// CHECK-NEXT:   %1:3 = "x.three"() : () -> (i1, i8, f32)
// CHECK-NEXT:   "x.br"()[^bb1] : () -> ()
// CHECK-NEXT: ^bb3:  // no predecessors
func.func @blocks() {
  "x.br"()[^define, ^define] : () -> ()
^use(%unused: i1):
  "x.br"(%pair#1, %one)[^define] : (f32, i1) -> ()
^define:
  %one, %pair:2 = "x.three"() : () -> (i1, i8, f32)
  "x.br"()[^use] : () -> ()
^dead:
  return
}

// In generic form, numbers run through the module from its last function.
// CHECK:      func.func private @properties(%arg0: i32 {x.a}) -> (i32 {x.b = 1 : i64}) attributes {x.c} {
// CHECK-NEXT:   %0 = arith.addi %arg0, %arg0 overflow<nsw> {z} : i32
// CHECK-NEXT:   %1 = arith.muli %0, %0 : i32
// CHECK-NEXT:   %sum, %overflow = arith.addui_extended %0, %1 : i32, i1
// CHECK-NEXT:   "x.any"() <[1, 2]> {a = 1 : i64} : () -> ()
// GENERIC:      "func.func"() <{arg_attrs = [{x.a}], function_type = (i32) -> i32, res_attrs = [{x.b = 1 : i64}], sym_name = "properties", sym_visibility = "private"}> ({
// GENERIC-NEXT: ^bb0(%arg0: i32):
// GENERIC-NEXT:   %0 = "arith.addi"(%arg0, %arg0) <{overflowFlags = #arith.overflow<nsw>}> {z} : (i32, i32) -> i32
// GENERIC-NEXT:   %1 = "arith.muli"(%0, %0) <{overflowFlags = #arith.overflow<none>}> : (i32, i32) -> i32
// GENERIC-NEXT:   %2:2 = "arith.addui_extended"(%0, %1) : (i32, i32) -> (i32, i1)
func private @properties(%x: i32 {x.a}) -> (i32 {x.b = 1}) attributes {x.c} {
  %0 = "arith.addi"(%x, %x) {z, overflowFlags = #arith.overflow<nsw>} : (i32, i32) -> i32
  %1 = "arith.muli"(%0, %0) : (i32, i32) -> i32
  %2:2 = arith.addui_extended %0, %1 : i32, i1
  "x.any"() <[1, 2]> {a = 1} : () -> ()
  func.return %2#0 : i32
}
