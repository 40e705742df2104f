// A counterexample names the assumption that leaves it out, and a proof those that it rests on.
// RUN: split-file %s %t && cd %t
// RUN: not pleat check before.mlir after.mlir | FileCheck %s
// CHECK:      @branches: refuted: new undefined behaviour
// CHECK-NEXT:   needs poison from the caller, which --assume no-poison leaves out
// CHECK:      @same: proved by identity{{$}}
// RUN: pleat check --assume no-poison,no-alias --require-proof before.mlir after.mlir | FileCheck %s --check-prefix=ASSUMED
// ASSUMED:      @branches: proved {{.*}}, assuming no-alias and no-poison{{$}}
// ASSUMED-NEXT: @same: proved by identity{{$}}
// RUN: not pleat check --json before.mlir after.mlir | FileCheck %s --check-prefix=NEEDS
// NEEDS:      "left_out_by": [
// NEEDS-NEXT:   "no-poison"
// RUN: pleat check --json --assume no-poison before.mlir after.mlir | FileCheck %s --check-prefix=RESTS
// RESTS:      "assumptions": [
// RESTS-NEXT:   "no-poison"
// RUN: not pleat check --assume no-poison,no-bugs before.mlir after.mlir 2>&1 | FileCheck %s --check-prefix=BAD
// BAD: error: --assume takes no-alias, no-poison and any-nan, not 'no-bugs'

// A proof that rests on no defined input says so, and is not enough for --require-proof.
// RUN: pleat check undefined.mlir -- sed s/divui/remui/ | FileCheck %s --check-prefix=VACUOUS
// VACUOUS: @f: proved {{.*}} (BEFORE returned on no input tried)
// RUN: sh -c 'pleat check --require-proof undefined.mlir -- sed s/divui/remui/; test $? = 2'

//--- before.mlir
func.func @branches(%c: i1, %x: i2, %y: i2) -> i2 {
  %r = arith.select %c, %x, %y : i2
  return %r : i2
}
func.func @same() { return }

//--- after.mlir
func.func @branches(%c: i1, %x: i2, %y: i2) -> i2 {
  %r = scf.if %c -> i2 { scf.yield %x : i2 } else { scf.yield %y : i2 }
  return %r : i2
}
func.func @same() { return }

//--- undefined.mlir
func.func @f(%x: i4) -> i4 {
  %zero = arith.constant 0 : i4
  %r = arith.divui %x, %zero : i4
  return %r : i4
}
