// A poison dividend may be the signed minimum, which cannot be divided by -1.
// RUN: pleat run %s --entry signed -- poison 2 | FileCheck %s --check-prefix=POISON
// RUN: pleat run %s --entry unsigned -- poison -1 | FileCheck %s --check-prefix=POISON
// RUN: not pleat run %s --entry signed -- poison -1 2>&1 | FileCheck %s --check-prefix=UB
// POISON: poison : i8
// UB: is divided by -1
func.func @signed(%a: i8, %b: i8) -> i8 {
  %0 = arith.divsi %a, %b : i8
  return %0 : i8
}
func.func @unsigned(%a: i8, %b: i8) -> i8 {
  %0 = arith.divui %a, %b : i8
  return %0 : i8
}
