// Literals read back as they print.
// RUN: pleat run %s --entry scalars -5 true 0.1 -inf 0x7FC00000 255 -170141183460469231731687303715884105728 \
// RUN:   | FileCheck %s --check-prefix=SCALARS --match-full-lines
// SCALARS: -5 : index
// SCALARS-NEXT: true : i1
// SCALARS-NEXT: 0.1 : f16
// SCALARS-NEXT: -inf : f64
// SCALARS-NEXT: nan : f32
// SCALARS-NEXT: -1 : i8
// SCALARS-NEXT: -170141183460469231731687303715884105728 : i128
// RUN: pleat run %s --entry scalars --bits -- 1 0 1 poison 0x1 0x80 2 | FileCheck %s --check-prefix=BITS
// BITS: false : i1
// BITS-NEXT: 0x3C00 : f16
// BITS-NEXT: poison : f64
// BITS-NEXT: 0x00000001 : f32
// BITS-NEXT: -128 : i8
// RUN: not pleat run %s --entry scalars 1 0 1 1 1 -129 1 2>&1 | FileCheck %s --check-prefix=RANGE
// RANGE: argument 6, of type i8: '-129' is not an integer of 8 bits
// RUN: not pleat run %s --entry scalars 1 0 1e9 1 1 1 1 2>&1 | FileCheck %s --check-prefix=OVERFLOW
// OVERFLOW: '1e9' is not a value of f16
// RUN: not pleat run %s --entry scalars 1 2>&1 | FileCheck %s --check-prefix=ARITY
// ARITY: takes 7 arguments, not 1
// RUN: not pleat run %s --entry scalar 2>&1 | FileCheck %s --check-prefix=TYPO
// TYPO: did you mean 'scalars'?
func.func @scalars(%a: index, %b: i1, %c: f16, %d: f64, %e: f32, %f: i8, %g: i128) -> (index, i1, f16, f64, f32, i8, i128) {
  return %a, %b, %c, %d, %e, %f, %g : index, i1, f16, f64, f32, i8, i128
}

// RUN: pleat run %s --entry shaped "[[1, poison], 7]" "(1, -2.5)" "[[1, 2], [3, 4], [5, 6]]" "[]" \
// RUN:   | FileCheck %s --check-prefix=SHAPED
// SHAPED{LITERAL}: [[1, poison], [7, 7]] : vector<2x2xi8>
// SHAPED-NEXT: (1.0, -2.5) : complex<f32>
// SHAPED-NEXT{LITERAL}: [[1, 2], [3, 4], [5, 6]] : memref<?x2xi8, strided<[5, 2], offset: 3>>
// SHAPED-NEXT: [] : tensor<?xf32>
// RUN: not pleat run %s --entry shaped "[1, 2, 3]" poison "[1]" "[]" 2>&1 | FileCheck %s --check-prefix=LENGTH
// LENGTH: expected 2 items and then ']'
!view = memref<?x2xi8, strided<[5, 2], offset: 3>>
func.func @shaped(%a: vector<2x2xi8>, %b: complex<f32>, %c: !view, %d: tensor<?xf32>)
    -> (vector<2x2xi8>, complex<f32>, !view, tensor<?xf32>) {
  return %a, %b, %c, %d : vector<2x2xi8>, complex<f32>, !view, tensor<?xf32>
}

// RUN: pleat run %s --entry constants --index-width 32 | FileCheck %s --check-prefix=CONSTANTS
// CONSTANTS: [1, -1] : vector<2xindex>
// CONSTANTS-NEXT{LITERAL}: [[0, 9], [0, 0]] : tensor<2x2xi8>
// CONSTANTS-NEXT: (1.0, 2.0) : complex<f32>
// CONSTANTS-NEXT: 32 : index
func.func @constants() -> (vector<2xindex>, tensor<2x2xi8>, complex<f32>, index) {
  %a = arith.constant dense<[4294967297, -1]> : vector<2xindex>
  %b = arith.constant sparse<[[0, 1]], [9]> : tensor<2x2xi8>
  %c = complex.constant [1.0 : f32, 2.0 : f32] : complex<f32>
  %d = index.sizeof
  return %a, %b, %c, %d : vector<2xindex>, tensor<2x2xi8>, complex<f32>, index
}

// Poison stays in its lane, and a select ignores the arm that it does not choose.
// RUN: pleat run %s --entry lanes true "[1, 64]" | FileCheck %s --check-prefix=LANES
// LANES: [2, poison] : vector<2xi8>
func.func @lanes(%c: i1, %v: vector<2xi8>) -> vector<2xi8> {
  %sum = arith.addi %v, %v overflow<nsw> : vector<2xi8>
  %p = ub.poison : vector<2xi8>
  %r = arith.select %c, %sum, %p : vector<2xi8>
  return %r : vector<2xi8>
}
