// The rewrites of scf.if, the conditions that stop them, and that a second run changes nothing.
// RUN: pleat-opt %s --canonicalize -o %t
// RUN: FileCheck %s < %t
// RUN: pleat-opt %t --canonicalize | diff %t -

func.func private @use(i32)
func.func private @flag(i1)
func.func private @make() -> i32

// CHECK-LABEL: func.func @taken_arm(
// CHECK-NEXT: %0 = call @make() : () -> i32
// CHECK-NEXT: return %0 : i32
func.func @taken_arm(%x: i32) -> i32 {
  %true = arith.constant true
  %false = arith.constant false
  scf.if %false {
    func.call @use(%x) : (i32) -> ()
  }
  %r = scf.if %true -> i32 {
    %m = func.call @make() : () -> i32
    scf.yield %m : i32
  } else {
    scf.yield %x : i32
  }
  return %r : i32
}

// CHECK-LABEL: func.func @negated(
// CHECK-NEXT: scf.if %arg0 {
// CHECK-NEXT: func.call @use(%arg2) : (i32) -> ()
// CHECK-NEXT: } else {
// CHECK-NEXT: func.call @use(%arg1) : (i32) -> ()
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @negated(%c: i1, %x: i32, %y: i32) {
  %true = arith.constant true
  %n = arith.xori %c, %true : i1
  scf.if %n {
    func.call @use(%x) : (i32) -> ()
  } else {
    func.call @use(%y) : (i32) -> ()
  }
  return
}

// CHECK-LABEL: func.func @negated_with_empty_else(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %0 = arith.xori %arg0, %true : i1
// CHECK-NEXT: scf.if %0 {
// CHECK-NEXT: func.call @use(%arg1) : (i32) -> ()
// CHECK-NEXT: }
// CHECK-NEXT: call @use(%arg1) : (i32) -> ()
// CHECK-NEXT: scf.if %arg0 {
// CHECK-NEXT: func.call @use(%arg1) : (i32) -> ()
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @negated_with_empty_else(%c: i1, %x: i32) {
  %true = arith.constant true
  %n = arith.xori %c, %true : i1
  scf.if %n {
    func.call @use(%x) : (i32) -> ()
  }
  func.call @use(%x) : (i32) -> ()
  scf.if %c {
    func.call @use(%x) : (i32) -> ()
  } else {
  }
  return
}

// CHECK-LABEL: func.func @condition_in_arms(
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: scf.if %arg0 {
// CHECK-NEXT: func.call @flag(%true) : (i1) -> ()
// CHECK-NEXT: } else {
// CHECK-NEXT: func.call @flag(%false) : (i1) -> ()
// CHECK-NEXT: }
// CHECK-NEXT: call @flag(%arg0) : (i1) -> ()
// CHECK-NEXT: return
func.func @condition_in_arms(%c: i1) {
  scf.if %c {
    func.call @flag(%c) : (i1) -> ()
  } else {
    func.call @flag(%c) : (i1) -> ()
  }
  func.call @flag(%c) : (i1) -> ()
  return
}

// CHECK-LABEL: func.func @outer_yields(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %0 = arith.select %arg0, %arg1, %arg2 : i32
// CHECK-NEXT: %1 = arith.xori %arg0, %true : i1
// CHECK-NEXT: %2 = scf.if %arg0 -> (i32) {
// CHECK-NEXT: %3 = func.call @make() : () -> i32
// CHECK-NEXT: scf.yield %3 : i32
// CHECK-NEXT: } else {
// CHECK-NEXT: scf.yield %arg1 : i32
// CHECK-NEXT: }
// CHECK-NEXT: return %0, %2, %arg2, %arg0, %1 : i32, i32, i32, i1, i1
func.func @outer_yields(%c: i1, %x: i32, %y: i32) -> (i32, i32, i32, i1, i1) {
  %true = arith.constant true
  %false = arith.constant false
  %r:5 = scf.if %c -> (i32, i32, i32, i1, i1) {
    %m = func.call @make() : () -> i32
    scf.yield %x, %m, %y, %true, %false : i32, i32, i32, i1, i1
  } else {
    scf.yield %y, %x, %y, %false, %true : i32, i32, i32, i1, i1
  }
  return %r#0, %r#1, %r#2, %r#3, %r#4 : i32, i32, i32, i1, i1
}

// CHECK-LABEL: func.func @arms_fold_to_constants(
// CHECK-NEXT: %c4_i32 = arith.constant 4 : i32
// CHECK-NEXT: %c2_i32 = arith.constant 2 : i32
// CHECK-NEXT: %0 = arith.select %arg0, %c4_i32, %c2_i32 : i32
// CHECK-NEXT: return %0 : i32
func.func @arms_fold_to_constants(%c: i1) -> i32 {
  %two = arith.constant 2 : i32
  %r = scf.if %c -> i32 {
    %s = arith.muli %two, %two : i32
    scf.yield %s : i32
  } else {
    scf.yield %two : i32
  }
  return %r : i32
}

// CHECK-LABEL: func.func @unused_and_repeated(
// CHECK-NEXT: %0 = scf.if %arg0 -> (i32) {
// CHECK-NEXT: %1 = func.call @make() : () -> i32
// CHECK-NEXT: scf.yield %1 : i32
// CHECK-NEXT: } else {
// CHECK-NEXT: scf.yield %arg1 : i32
// CHECK-NEXT: } {kept}
// CHECK-NEXT: return %0, %0 : i32, i32
func.func @unused_and_repeated(%c: i1, %x: i32) -> (i32, i32) {
  %r:3 = scf.if %c -> (i32, i32, i32) {
    %m = func.call @make() : () -> i32
    %s = arith.addi %m, %x : i32
    scf.yield %m, %s, %m : i32, i32, i32
  } else {
    scf.yield %x, %x, %x : i32, i32, i32
  } {kept}
  return %r#0, %r#2 : i32, i32
}

// CHECK-LABEL: func.func @adjacent(
// CHECK-NEXT: %0:2 = scf.if %arg0 -> (i32, i32) {
// CHECK-NEXT: %1 = func.call @make() : () -> i32
// CHECK-NEXT: %2 = arith.muli %1, %1 : i32
// CHECK-NEXT: scf.yield %1, %2 : i32, i32
// CHECK-NEXT: } else {
// CHECK-NEXT: func.call @use(%arg2) : (i32) -> ()
// CHECK-NEXT: %1 = arith.addi %arg2, %arg2 : i32
// CHECK-NEXT: scf.yield %arg2, %1 : i32, i32
// CHECK-NEXT: }
// CHECK-NEXT: scf.if %arg1 {
// CHECK-NEXT: func.call @use(%0#1) : (i32) -> ()
// CHECK-NEXT: }
// CHECK-NEXT: return %0#0, %0#1 : i32, i32
func.func @adjacent(%c: i1, %d: i1, %x: i32) -> (i32, i32) {
  %true = arith.constant true
  %n = arith.xori %c, %true : i1
  %a = scf.if %c -> i32 {
    %m = func.call @make() : () -> i32
    scf.yield %m : i32
  } else {
    scf.yield %x : i32
  }
  scf.if %n {
    func.call @use(%a) : (i32) -> ()
  }
  %b = scf.if %c -> i32 {
    %s = arith.muli %a, %a : i32
    scf.yield %s : i32
  } else {
    %s = arith.addi %a, %a : i32
    scf.yield %s : i32
  }
  scf.if %d {
    func.call @use(%b) : (i32) -> ()
  }
  return %a, %b : i32, i32
}

// CHECK-LABEL: func.func @nested_on_one_value(
// CHECK-NEXT: %c3_i32 = arith.constant 3 : i32
// CHECK-NEXT: %c9_i32 = arith.constant 9 : i32
// CHECK-NEXT: %0 = arith.cmpi sgt, %arg0, %c3_i32 : i32
// CHECK-NEXT: %1 = arith.cmpi slt, %arg0, %c9_i32 : i32
// CHECK-NEXT: %2 = arith.andi %0, %1 : i1
// CHECK-NEXT: %3 = arith.select %0, %arg0, %arg1 : i32
// CHECK-NEXT: %4 = scf.if %2 -> (i32) {
// CHECK-NEXT: %5 = func.call @make() : () -> i32
// CHECK-NEXT: scf.yield %5 : i32
// CHECK-NEXT: } else {
// CHECK-NEXT: scf.yield %arg1 : i32
// CHECK-NEXT: }
// CHECK-NEXT: return %4, %3 : i32, i32
func.func @nested_on_one_value(%x: i32, %y: i32) -> (i32, i32) {
  %low = arith.constant 3 : i32
  %high = arith.constant 9 : i32
  %above = arith.cmpi sgt, %x, %low : i32
  %below = arith.cmpi slt, %x, %high : i32
  %r:2 = scf.if %above -> (i32, i32) {
    %i = scf.if %below -> i32 {
      %m = func.call @make() : () -> i32
      scf.yield %m : i32
    } else {
      scf.yield %y : i32
    }
    scf.yield %i, %x : i32, i32
  } else {
    scf.yield %y, %y : i32, i32
  }
  return %r#0, %r#1 : i32, i32
}

// CHECK-LABEL: func.func @nested_else_arms_differ(
// CHECK-NEXT: %0 = arith.cmpi sgt, %arg0, %arg1 : i32
// CHECK-NEXT: %1 = arith.cmpi ult, %arg0, %arg1 : i32
// CHECK-NEXT: %2 = scf.if %0 -> (i32) {
// CHECK-NEXT: %3 = scf.if %1 -> (i32) {
// CHECK-NEXT: %4 = func.call @make() : () -> i32
// CHECK-NEXT: scf.yield %4 : i32
// CHECK-NEXT: } else {
// CHECK-NEXT: scf.yield %arg0 : i32
// CHECK-NEXT: }
// CHECK-NEXT: scf.yield %3 : i32
// CHECK-NEXT: } else {
// CHECK-NEXT: scf.yield %arg1 : i32
// CHECK-NEXT: }
// CHECK-NEXT: return %2 : i32
func.func @nested_else_arms_differ(%x: i32, %y: i32) -> i32 {
  %above = arith.cmpi sgt, %x, %y : i32
  %below = arith.cmpi ult, %x, %y : i32
  %r = scf.if %above -> i32 {
    %i = scf.if %below -> i32 {
      %m = func.call @make() : () -> i32
      scf.yield %m : i32
    } else {
      scf.yield %x : i32
    }
    scf.yield %i : i32
  } else {
    scf.yield %y : i32
  }
  return %r : i32
}

// CHECK-LABEL: func.func @nested_may_be_poison(
// CHECK-NEXT: %0 = arith.addi %arg0, %arg1 overflow<nsw> : i32
// CHECK-NEXT: %1 = arith.cmpi slt, %arg0, %arg1 : i32
// CHECK-NEXT: %2 = arith.cmpi ult, %0, %arg1 : i32
// CHECK-NEXT: scf.if %1 {
// CHECK-NEXT: scf.if %2 {
// CHECK-NEXT: func.call @use(%arg0) : (i32) -> ()
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @nested_may_be_poison(%x: i32, %y: i32) {
  %sum = arith.addi %x, %y overflow<nsw> : i32
  %outer = arith.cmpi slt, %x, %y : i32
  %inner = arith.cmpi ult, %sum, %y : i32
  scf.if %outer {
    scf.if %inner {
      func.call @use(%x) : (i32) -> ()
    }
  }
  return
}
