// Each of the two rewrites that facts drive can be turned off by the name that --explain gives it.
// RUN: pleat opt %s --int-range-optimizations | FileCheck %s --check-prefixes=CONSTANT,DROPPED
// RUN: pleat opt %s --int-range-optimizations --disable-rule=single_value | FileCheck %s --check-prefixes=COMPARED,DROPPED
// RUN: pleat opt %s --int-range-optimizations --disable-rule=needless_remainder | FileCheck %s --check-prefixes=CONSTANT,KEPT
// RUN: pleat opt %s --simplify | FileCheck %s --check-prefixes=CONSTANT,DROPPED
// RUN: pleat opt %s --simplify --disable-rule=single_value,needless_remainder | FileCheck %s --check-prefixes=COMPARED,KEPT

// CONSTANT: return %true
// COMPARED: %[[LESS:.*]] = arith.cmpi
// COMPARED: return %[[LESS]]
func.func @comparison(%x: i32) -> i1 {
  %c7 = arith.constant 7 : i32
  %c11 = arith.constant 11 : i32
  %small = arith.remui %x, %c7 : i32
  %less = arith.cmpi ult, %small, %c11 : i32
  return %less : i1
}

// DROPPED: %[[SMALL:.*]] = arith.minui
// DROPPED-NEXT: return %[[SMALL]]
// KEPT: arith.minui
// KEPT-NEXT: arith.remui
func.func @remainder(%x: i32) -> i32 {
  %c7 = arith.constant 7 : i32
  %c11 = arith.constant 11 : i32
  %small = arith.minui %x, %c7 : i32
  %same = arith.remui %small, %c11 : i32
  return %same : i32
}
