// The verdicts other than refuted, and their exit statuses.
// RUN: split-file %s %t && cd %t
// RUN: pleat check --solver none before.mlir after.mlir | FileCheck %s --implicit-check-not refuted --implicit-check-not unknown
// CHECK:      @narrow: proved by enumeration
// CHECK-NEXT: @scalable: proved by enumeration
// CHECK-NEXT: @wide: tested on {{[0-9]+}} inputs: {{.*}}solver
// CHECK-NEXT: @quotient: licensed
// CHECK-NEXT:   line {{[0-9]+}}: {{.*}}arcp
// CHECK-NEXT:     worst error found:
// CHECK:      4 functions: 2 proved, 1 licensed, 1 tested
// RUN: sh -c 'pleat check --solver none --require-proof before.mlir after.mlir; test $? = 2'

// RUN: sh -c 'pleat check before.mlir other.mlir; test $? = 1' | FileCheck %s --check-prefix=OTHER
// OTHER:      @narrow: unknown: it has another type in AFTER
// OTHER-NEXT: @scalable: refuted: changed surface: it is public, and AFTER lacks it
// OTHER-NEXT: @wide: refuted: changed surface: line 4 of AFTER does not make it public
// OTHER-NOT:  @dropped

// A slow enumeration gives way to the solver, but is still made without one.
// RUN: sed 's/i64/i11/g' before.mlir | sed -n '/@wide/,/^}/p' > slow_before.mlir
// RUN: sed 's/i64/i11/g' after.mlir > slow_after.mlir
// RUN: pleat check --timeout 100 --solver none slow_before.mlir slow_after.mlir | FileCheck %s --check-prefix=SLOW
// RUN: %if solver %{ pleat check --timeout 100 slow_before.mlir slow_after.mlir | grep 'proved by the solver' %}
// SLOW: @wide: proved by enumeration of 4198401 inputs

// One lane cannot tell whose size a result has.
// RUN: sed 's/xori %%x, %%x/xori %%y, %%y/' sizes.mlir | not pleat check sizes.mlir - | FileCheck %s --check-prefix=SIZES
// SIZES: @sizes: refuted

// RUN: pleat check /dev/null /dev/null | FileCheck %s --check-prefix=NONE
// NONE: 0 functions

//--- before.mlir
func.func @narrow(%x: i8) -> i8 {
  %r = arith.andi %x, %x : i8
  return %r : i8
}
func.func @scalable(%x: vector<[4]xi8>) -> vector<[4]xi8> {
  %r = arith.ori %x, %x : vector<[4]xi8>
  return %r : vector<[4]xi8>
}
func.func @wide(%x: i64, %y: i64) -> i64 {
  %low = arith.minui %x, %y : i64
  %high = arith.maxui %x, %y : i64
  %sum = arith.addi %low, %high : i64
  %r = arith.subi %sum, %y : i64
  return %r : i64
}
func.func @quotient(%x: f32) -> f32 {
  %three = arith.constant 3.0 : f32
  %r = arith.divf %x, %three fastmath<arcp> : f32
  return %r : f32
}
func.func private @dropped() {
  return
}

//--- after.mlir
func.func @narrow(%x: i8) -> i8 {
  return %x : i8
}
func.func @scalable(%x: vector<[4]xi8>) -> vector<[4]xi8> {
  return %x : vector<[4]xi8>
}
func.func @wide(%x: i64, %y: i64) -> i64 {
  return %x : i64
}
func.func @quotient(%x: f32) -> f32 {
  %third = arith.constant 0.333333343 : f32
  %r = arith.mulf %x, %third fastmath<arcp> : f32
  return %r : f32
}

//--- other.mlir
func.func @narrow(%x: i16) -> i16 {
  return %x : i16
}
func.func private @wide(i64, i64) -> i64

//--- sizes.mlir
func.func @sizes(%x: tensor<?xi8>, %y: tensor<?xi8>) -> tensor<?xi8> {
  %r = arith.xori %x, %x : tensor<?xi8>
  return %r : tensor<?xi8>
}
