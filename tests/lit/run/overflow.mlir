// Signed overflow in an affine op or a loop's counter is undefined behaviour.
// DEFINE: %{run} = pleat run %s --index-width 32 --entry
// DEFINE: %{overflows} = 2>&1 | FileCheck %s --check-prefix=OVERFLOW
// OVERFLOW: undefined behaviour in '{{.*}}': {{.*}} overflows

// RUN: %{run} applies 536870911 1 | FileCheck %s --check-prefix=FITS
// RUN: not %{run} applies 536870912 1 %{overflows}
// RUN: not %{run} applies -- 1 -1 2>&1 | FileCheck %s --check-prefix=DIVISOR
// FITS: 2147483644 : index
// DIVISOR: a divisor is not positive
func.func @applies(%i: index, %n: index) -> index {
  %r = affine.apply affine_map<(d)[s] -> ((d * 4) floordiv s)>(%i)[%n]
  return %r : index
}

// RUN: %{run} linear 32767 65536
// RUN: not %{run} linear 32768 65536 %{overflows}
func.func @linear(%i: index, %n: index) -> index {
  %r = affine.linearize_index [%i, %i] by (%n) : index
  return %r : index
}

// RUN: not %{run} basis 65536 %{overflows}
func.func @basis(%n: index) -> index {
  %r:3 = affine.delinearize_index %n into (%n, %n) : index, index, index
  return %r#0 : index
}

// RUN: %{run} counts 120 127 7 | FileCheck %s --check-prefix=COUNTED
// RUN: not %{run} counts 120 127 8 %{overflows}
// COUNTED: 120 : i8
// COUNTED-NEXT: 126 : i8
func.func @counts(%low: i8, %high: i8, %step: i8) -> (i8, i8) {
  %one = arith.constant 1 : i8
  %r = scf.for %i = %low to %high step %step iter_args(%last = %low) -> i8 : i8 {
    scf.yield %i : i8
  }
  %s = scf.for %i = %low to %high step %one iter_args(%last = %low) -> i8 : i8 {
    scf.yield %i : i8
  }
  return %r, %s : i8, i8
}

// An unsigned loop ends.
// RUN: %{run} unsigned_counts 0 255 200 | FileCheck %s --check-prefix=UNSIGNED
// UNSIGNED: -56 : i8
func.func @unsigned_counts(%low: i8, %high: i8, %step: i8) -> i8 {
  %r = scf.for unsigned %i = %low to %high step %step iter_args(%last = %low) -> i8 : i8 {
    scf.yield %i : i8
  }
  return %r : i8
}

// RUN: not %{run} steps 2147483647 %{overflows}
func.func @steps(%n: index) {
  affine.for %i = 0 to %n step 1073741824 {
  }
  return
}
