// Each way in which a run stops has its report and its exit status.
// DEFINE: %{run} = sh -c 'pleat run "$@" 2>&1; echo "exit $?"' sh %s --allow-unregistered-dialect --entry

// RUN: %{run} divide -128 -1 | FileCheck %s --check-prefix=DIVIDE
// RUN: %{run} divide 1 poison | FileCheck %s --check-prefix=POISON
// RUN: %{run} divide 7 2 --trace | FileCheck %s --check-prefix=TRACE
func.func @divide(%top: i8, %bottom: i8) -> i8 {
  // TRACE: endings.mlir:[[@LINE-1]]:19: argument: %top = 7 : i8
  // TRACE: endings.mlir:[[@LINE+4]]:8: arith.divsi: %q = 3 : i8
  // DIVIDE: endings.mlir:[[@LINE+3]]:8: error: undefined behaviour in 'arith.divsi': signed division overflows, with %top = -128 : i8, %bottom = -1 : i8
  // DIVIDE: exit 3
  // POISON: the divisor is poison
  %q = arith.divsi %top, %bottom : i8
  // TRACE-NEXT: %pair#0 = 9 : i8
  // TRACE-NEXT: %pair#1 = 0 : i8
  // TRACE: exit 0
  %pair:2 = arith.mului_extended %q, %q : i8
  return %q : i8
}

// RUN: %{run} asserts false | FileCheck %s --check-prefix=ASSERT
// ASSERT: stopped in 'cf.assert': assertion failed: it must hold
// ASSERT: exit 3
func.func @asserts(%c: i1) {
  cf.assert %c, "it must hold"
  return
}

// RUN: %{run} spins true --max-steps 100 | FileCheck %s --check-prefix=STEPS
// STEPS: the limit on steps was reached
// STEPS: exit 4
// RUN: %{run} spins poison | FileCheck %s --check-prefix=BRANCH
// BRANCH: 'cf.cond_br': control flow depends on poison
// BRANCH: exit 3
func.func @spins(%c: i1) {
  cf.br ^top
^top:
  cf.cond_br %c, ^top, ^end
^end:
  return
}

// RUN: %{run} recurs | FileCheck %s --check-prefix=DEPTH
// DEPTH: calls nest deeper than the limit of 1000000
// DEPTH: exit 1
func.func @recurs() {
  call @recurs() : () -> ()
  return
}

// RUN: %{run} huge | FileCheck %s --check-prefix=HUGE
// HUGE: 'arith.constant' cannot be run: the values of its function pass the limit of 128 MiB
// HUGE: exit 1
func.func @huge() {
  %t = arith.constant dense<1> : vector<1000000x1000000xi8>
  return
}

// RUN: %{run} foreign | FileCheck %s --check-prefix=FOREIGN
// FOREIGN: 'my.op' cannot be run
// FOREIGN: exit 1
func.func @foreign() {
  "my.op"() : () -> ()
  return
}

// RUN: %{run} calls_out | FileCheck %s --check-prefix=EXTERNAL
// EXTERNAL: '@elsewhere' cannot be run: it has no body
// EXTERNAL: exit 1
func.func private @elsewhere()
func.func @calls_out() {
  call @elsewhere() : () -> ()
  return
}
