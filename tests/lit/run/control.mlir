// Carried values change all at once.
// RUN: pleat run %s --entry swap 100 127 9 | FileCheck %s --check-prefix=SWAP
// SWAP: 9 : i8
// SWAP-NEXT: 100 : i8
func.func @swap(%low: i8, %high: i8, %step: i8) -> (i8, i8) {
  %r:2 = scf.for %i = %low to %high step %step iter_args(%a = %low, %b = %step) -> (i8, i8) : i8 {
    scf.yield %b, %a : i8, i8
  }
  return %r#0, %r#1 : i8, i8
}

// RUN: pleat run %s --entry gcd 84 36 | FileCheck %s --check-prefix=GCD
// GCD: 12 : i32
func.func @gcd(%x: i32, %y: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %r:2 = scf.while (%a = %x, %b = %y) : (i32, i32) -> (i32, i32) {
    %more = arith.cmpi ne, %b, %zero : i32
    scf.condition(%more) %a, %b : i32, i32
  } do {
  ^bb0(%a: i32, %b: i32):
    %rest = arith.remui %a, %b : i32
    scf.yield %b, %rest : i32, i32
  }
  return %r#0 : i32
}

// RUN: pleat run %s --entry fibonacci 20 | FileCheck %s --check-prefix=FIBONACCI
// FIBONACCI: 6765 : i32
func.func @fibonacci(%n: i32) -> i32 {
  cf.switch %n : i32, [default: ^recur, 0: ^done(%n : i32), 1: ^done(%n : i32)]
^done(%r: i32):
  return %r : i32
^recur:
  %one = arith.constant 1 : i32
  %self = func.constant @fibonacci : (i32) -> i32
  %m = arith.subi %n, %one : i32
  %k = arith.subi %m, %one : i32
  %a = call @fibonacci(%m) : (i32) -> i32
  %b = call_indirect %self(%k) : (i32) -> i32
  %sum = arith.addi %a, %b : i32
  cf.br ^done(%sum : i32)
}

// RUN: pleat run %s --entry products 4 | FileCheck %s --check-prefix=PRODUCTS
// PRODUCTS: 36 : index
func.func @products(%n: index) -> index {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %r = scf.parallel (%i, %j) = (%zero, %one) to (%n, %n) step (%one, %one) init (%zero) -> index {
    %p = arith.muli %i, %j : index
    scf.reduce(%p : index) {
    ^bb0(%a: index, %b: index):
      %sum = arith.addi %a, %b : index
      scf.reduce.return %sum : index
    }
  }
  return %r : index
}

// RUN: pleat run %s --entry prints 0.1 | FileCheck %s --check-prefix=PRINTS
// PRINTS: 0.1, 0.1, 0.1,
func.func private @printF32(f32)
func.func private @printComma()
func.func @prints(%x: f32) {
  scf.forall (%i) in (3) {
    func.call @printF32(%x) : (f32) -> ()
    func.call @printComma() : () -> ()
  }
  return
}

// RUN: pleat run %s --entry shader 1 | FileCheck %s --check-prefix=SHADER
// SHADER: [0, 1, 0] : !spirv.array<3 x i32>
// RUN: not pleat run %s --entry shader 3 2>&1 | FileCheck %s --check-prefix=BOUNDS
// BOUNDS: undefined behaviour in 'spirv.Store': the index is out of bounds
spirv.module Logical GLSL450 {
  spirv.func @shader(%i: i32) -> !spirv.array<3 x i32> "None" {
    %zeros = spirv.Constant dense<0> : tensor<3xi32> : !spirv.array<3 x i32>
    %v = spirv.Variable init(%zeros) : !spirv.ptr<!spirv.array<3 x i32>, Function>
    %yes = spirv.Constant true
    spirv.mlir.selection {
      spirv.BranchConditional %yes, ^then, ^merge
    ^then:
      %p = spirv.AccessChain %v[%i] : !spirv.ptr<!spirv.array<3 x i32>, Function>, i32 -> !spirv.ptr<i32, Function>
      spirv.Store "Function" %p, %i : i32
      spirv.Branch ^merge
    ^merge:
      spirv.mlir.merge
    }
    %r = spirv.Load "Function" %v : !spirv.array<3 x i32>
    spirv.ReturnValue %r : !spirv.array<3 x i32>
  }
}
