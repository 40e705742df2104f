// The rewrites of scf.execute_region and scf.index_switch, the conditions that stop them, and that a second run changes nothing.
// RUN: pleat-opt %s --canonicalize -o %t
// RUN: FileCheck %s < %t
// RUN: pleat-opt %t --canonicalize | diff %t -

func.func private @use(i32)
func.func private @make() -> i32

// CHECK-LABEL: func.func @straight(
// CHECK-NEXT: %0 = call @make() : () -> i32
// CHECK-NEXT: %1 = scf.execute_region -> i32 no_inline {
// CHECK-NEXT: %2 = func.call @make() : () -> i32
// CHECK-NEXT: scf.yield %2 : i32
// CHECK-NEXT: }
// CHECK-NEXT: return %0, %arg0, %1 : i32, i32, i32
func.func @straight(%x: i32) -> (i32, i32, i32) {
  %a = scf.execute_region -> i32 {
    %m = func.call @make() : () -> i32
    scf.yield %m : i32
  }
  %b:2 = scf.execute_region -> (i32, i32) no_inline {
    %m = func.call @make() : () -> i32
    scf.yield %x, %m : i32, i32
  }
  return %a, %b#0, %b#1 : i32, i32, i32
}

// CHECK-LABEL: func.func @branching(
// CHECK-NEXT: cf.cond_br %arg0, ^bb1, ^bb2
// CHECK-NEXT: ^bb1:  // pred: ^bb0
// CHECK-NEXT: %0 = call @make() : () -> i32
// CHECK-NEXT: cf.br ^bb3(%0 : i32)
// CHECK-NEXT: ^bb2:  // pred: ^bb0
// CHECK-NEXT: call @use(%arg1) : (i32) -> ()
// CHECK-NEXT: cf.br ^bb3(%arg1 : i32)
// CHECK-NEXT: ^bb3(%1: i32):  // 2 preds: ^bb1, ^bb2
// CHECK-NEXT: call @use(%1) : (i32) -> ()
// CHECK-NEXT: cf.cond_br %arg0, ^bb4, ^bb5
// CHECK-NEXT: ^bb4:  // pred: ^bb3
// CHECK-NEXT: call @use(%1) : (i32) -> ()
// CHECK-NEXT: cf.br ^bb5
// CHECK-NEXT: ^bb5:  // 2 preds: ^bb3, ^bb4
// CHECK-NEXT: return %1 : i32
func.func @branching(%c: i1, %x: i32) -> i32 {
  %r = scf.execute_region -> i32 {
    cf.cond_br %c, ^made, ^given
  ^made:
    %m = func.call @make() : () -> i32
    scf.yield %m : i32
  ^given:
    func.call @use(%x) : (i32) -> ()
    scf.yield %x : i32
  }
  func.call @use(%r) : (i32) -> ()
  scf.execute_region {
    cf.cond_br %c, ^used, ^done
  ^used:
    func.call @use(%r) : (i32) -> ()
    cf.br ^done
  ^done:
    scf.yield
  }
  return %r : i32
}

// CHECK-LABEL: func.func @branching_in_one_block(
// CHECK-NEXT: scf.if %arg1 {
// CHECK-NEXT: scf.execute_region {
// CHECK-NEXT: cf.cond_br %arg0, ^bb1, ^bb2
// CHECK-NEXT: ^bb1:  // pred: ^bb0
// CHECK-NEXT: func.call @use(%arg2) : (i32) -> ()
// CHECK-NEXT: scf.yield
// CHECK-NEXT: ^bb2:  // pred: ^bb0
// CHECK-NEXT: scf.yield
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @branching_in_one_block(%c: i1, %d: i1, %x: i32) {
  scf.if %d {
    scf.execute_region {
      cf.cond_br %c, ^used, ^done
    ^used:
      func.call @use(%x) : (i32) -> ()
      scf.yield
    ^done:
      scf.yield
    }
  }
  return
}

// CHECK-LABEL: func.func @switches(
// CHECK-NEXT: %0 = scf.index_switch %arg0 -> i32
// CHECK-NEXT: case 2 {
// CHECK-NEXT: scf.yield %arg1 : i32
// CHECK-NEXT: }
// CHECK-NEXT: default {
// CHECK-NEXT: scf.yield %arg2 : i32
// CHECK-NEXT: }
// CHECK-NEXT: return %arg1, %arg2, %arg1, %0 : i32, i32, i32, i32
func.func @switches(%n: index, %x: i32, %y: i32) -> (i32, i32, i32, i32) {
  %two = arith.constant 2 : index
  %far = arith.constant 4294967298 : index
  %a = scf.index_switch %two -> i32
  case 2 { scf.yield %x : i32 }
  default { scf.yield %y : i32 }
  %b = scf.index_switch %far -> i32
  case 2 { scf.yield %x : i32 }
  default { scf.yield %y : i32 }
  %c:3 = scf.index_switch %n -> i32, i32, i32
  case 2 { scf.yield %x, %x, %y : i32, i32, i32 }
  default { scf.yield %x, %y, %x : i32, i32, i32 }
  return %a, %b, %c#0, %c#1 : i32, i32, i32, i32
}
