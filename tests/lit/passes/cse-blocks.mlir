// CSE across blocks and regions, and both passes on values that use themselves.
// RUN: pleat-opt %s --allow-unregistered-dialect --cse | FileCheck %s
// RUN: pleat-opt %s --allow-unregistered-dialect --canonicalize=region-simplify=aggressive --cse | FileCheck %s --check-prefix=BOTH

// CHECK-LABEL: @dominance
// CHECK-NEXT: %[[A:.*]] = arith.addi
// CHECK: %[[B:.*]] = arith.muli
// CHECK: scf.if
// CHECK-NEXT: "test.use"(%[[A]], %[[B]])
// CHECK: %[[C:.*]] = arith.muli
// CHECK-NEXT: return %[[C]]
func.func @dominance(%c: i1, %x: i32) -> i32 {
  %0 = arith.addi %x, %x : i32
  cf.cond_br %c, ^then, ^join
^then:
  %1 = arith.muli %0, %x : i32
  "test.use"(%1) : (i32) -> ()
  scf.if %c {
    %2 = arith.addi %x, %x : i32
    %3 = arith.muli %2, %x : i32
    "test.use"(%2, %3) : (i32, i32) -> ()
  }
  cf.br ^join
^join:
  %4 = arith.muli %0, %x : i32
  return %4 : i32
}

// CHECK-LABEL: @unreachable_cycle
// CHECK: arith.addi
// BOTH-LABEL: @unreachable_cycle
// BOTH-NEXT: return %arg0
// BOTH-NEXT: }
func.func @unreachable_cycle(%x: i32) -> i32 {
  return %x : i32
^a:
  %0 = arith.addi %1, %x : i32
  cf.br ^b
^b:
  %1 = arith.subi %0, %x : i32
  cf.br ^a
}

// CHECK-LABEL: "test.graph"
// CHECK: "test.use"
// BOTH-LABEL: "test.graph"
// BOTH: "test.use"
"test.graph"() ({
  %0 = arith.addi %1, %2 : i32
  %1 = arith.subi %0, %2 : i32
  %2 = arith.xori %2, %2 : i32
  %3 = arith.addi %1, %2 : i32
  "test.use"(%0, %3) : (i32, i32) -> ()
}) : () -> ()

// Nests of one size are told apart by what is innermost, and one in a closed scope hides none of them.
// CHECK-LABEL: @nests_of_one_size
// CHECK: "test.use"
// CHECK: %[[A:.*]] = scf.execute_region
// CHECK: arith.addi
// CHECK: %[[B:.*]] = scf.execute_region
// CHECK: arith.muli
// CHECK-NOT: scf.execute_region
// CHECK: return %[[A]], %[[B]], %[[A]], %[[B]]
func.func @nests_of_one_size(%c: i1, %x: i32) -> (i32, i32, i32, i32) {
  scf.if %c {
    %r = scf.execute_region -> i32 { %s = arith.addi %x, %x : i32  scf.yield %s : i32 }
    "test.use"(%r) : (i32) -> ()
  }
  %0 = scf.execute_region -> i32 { %s = arith.addi %x, %x : i32  scf.yield %s : i32 }
  %1 = scf.execute_region -> i32 { %s = arith.muli %x, %x : i32  scf.yield %s : i32 }
  %2 = scf.execute_region -> i32 { %s = arith.addi %x, %x : i32  scf.yield %s : i32 }
  %3 = scf.execute_region -> i32 { %s = arith.muli %x, %x : i32  scf.yield %s : i32 }
  return %0, %1, %2, %3 : i32, i32, i32, i32
}
