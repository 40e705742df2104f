// Choosing the canonicalizer's rules, and merging equal ops between its iterations.
// RUN: pleat-opt %s --canonicalize | FileCheck %s --check-prefixes=APART,MERGED
// RUN: pleat-opt %s --canonicalize=cse-between-iterations | FileCheck %s --check-prefix=CSE
// RUN: pleat-opt %s --canonicalize=disable-patterns=assert_true,br_merge_successor | FileCheck %s --check-prefixes=ASSERT,BRANCH
// RUN: pleat-opt %s --canonicalize=enable-patterns=br_merge_successor | FileCheck %s --check-prefixes=ASSERT,MERGED
// RUN: pleat-opt %s --canonicalize=disable-patterns=br_merge_successor --canonicalize | FileCheck %s --check-prefix=MERGED
// RUN: not pleat-opt %s --canonicalize=enable-patterns=assert_ture 2>&1 | FileCheck %s --check-prefix=TYPO

// APART: arith.subi
// ASSERT: cf.assert
// MERGED-NOT: cf.br
// MERGED: return
// BRANCH: cf.br
// CSE: return %c0_i32
// TYPO: error: {{.*}}'assert_true'
func.func @f(%x: i32, %y: i32) -> i32 {
  %true = arith.constant true
  cf.assert %true, "holds"
  %0 = arith.muli %x, %y : i32
  %1 = arith.muli %x, %y : i32
  %2 = arith.subi %0, %1 : i32
  cf.br ^end
^end:
  return %2 : i32
}
