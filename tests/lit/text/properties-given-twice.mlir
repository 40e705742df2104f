// A property may be given twice only with the same value, wherever the two stand.
// RUN: pleat-opt --split-input-file --verify-diagnostics %s | FileCheck %s

// CHECK: arith.cmpi ne
// CHECK: memref.alloc(%arg1) : memref<?xf32>
// CHECK: llvm.mlir.global external @g() {addr_space = 3 : i32}
func.func @agree(%a: i32, %n: index) {
  %0 = arith.cmpi ne, %a, %a {predicate = 1 : i64} : i32
  %1 = memref.alloc(%n) {operandSegmentSizes = array<i32: 1, 0>} : memref<?xf32>
  return
}
llvm.mlir.global external @g() {addr_space = 3 : i32} : i32

// -----

func.func @dictionary_last() {
  // expected-error @+1 {{'affine.for' op is given two different values for 'step'}}
  affine.for %i = 0 to 10 step 2 {
  } {step = 3 : index}
  return
}

// -----

// expected-error @+1 {{'arith.constant' op is given two different values for 'value'}}
%0 = arith.constant {value = 2 : i32} 1 : i32

// -----

func.func @flags(%a: i32) {
  // expected-error @+1 {{'arith.addi' op is given two different values for 'overflowFlags'}}
  %0 = arith.addi %a, %a overflow<nsw> {overflowFlags = #arith.overflow<nuw>} : i32
  return
}

// -----

func.func @generic(%a: i32) {
  // expected-error @+1 {{'arith.cmpi' op is given two different values for 'predicate'}}
  %0 = "arith.cmpi"(%a, %a) <{predicate = 0}> {predicate = 1} : (i32, i32) -> i1
  return
}

// -----

// expected-error @+1 {{'func.func' op is given two different values for 'function_type'}}
func.func private @signature(i32) attributes {function_type = (i64) -> ()}
