// A poison base may be zero, which has no negative power.
// RUN: pleat run %s -- poison 2 | FileCheck %s --check-prefix=POISON
// RUN: pleat run %s -- 2 poison | FileCheck %s --check-prefix=POISON
// RUN: not pleat run %s -- poison -2 2>&1 | FileCheck %s --check-prefix=UB
// RUN: not pleat run %s -- 0 -2 2>&1 | FileCheck %s --check-prefix=UB
// RUN: not pleat run %s -- 0 poison 2>&1 | FileCheck %s --check-prefix=EXPONENT
// EXPONENT: to a poison power
// POISON: poison : i32
// UB: to a negative power
func.func @power(%base: i32, %exponent: i32) -> i32 {
  %0 = math.ipowi %base, %exponent : i32
  return %0 : i32
}
