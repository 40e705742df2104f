// The rewrites of scf.while, the conditions that stop them, and that a second run changes nothing.
// RUN: pleat-opt %s --canonicalize -o %t
// RUN: FileCheck %s < %t
// RUN: pleat-opt %t --canonicalize | diff %t -

func.func private @use(i32)
func.func private @flag(i1)
func.func private @make() -> i32
func.func private @test() -> i1

// CHECK-LABEL: func.func @condition_in_body(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %0 = scf.while : () -> i1 {
// CHECK-NEXT: %1 = func.call @test() : () -> i1
// CHECK-NEXT: scf.condition(%1) %1 : i1
// CHECK-NEXT: } do {
// CHECK-NEXT: ^bb0(%arg0: i1):
// CHECK-NEXT: func.call @flag(%true) : (i1) -> ()
// CHECK-NEXT: scf.yield
// CHECK-NEXT: }
// CHECK-NEXT: return %0 : i1
func.func @condition_in_body() -> i1 {
  %r = scf.while : () -> i1 {
    %c = func.call @test() : () -> i1
    scf.condition(%c) %c : i1
  } do {
  ^bb0(%a: i1):
    func.call @flag(%a) : (i1) -> ()
    scf.yield
  }
  return %r : i1
}

// CHECK-LABEL: func.func @comparison_in_body(
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %0 = scf.while : () -> i32 {
// CHECK-NEXT: %1 = func.call @make() : () -> i32
// CHECK-NEXT: %2 = arith.cmpi slt, %1, %arg0 : i32
// CHECK-NEXT: scf.condition(%2) %1 : i32
// CHECK-NEXT: } do {
// CHECK-NEXT: ^bb0(%arg1: i32):
// CHECK-NEXT: %1 = arith.cmpi ult, %arg1, %arg0 : i32
// CHECK-NEXT: %2 = arith.cmpi slt, %arg0, %arg1 : i32
// CHECK-NEXT: func.call @flag(%true) : (i1) -> ()
// CHECK-NEXT: func.call @flag(%false) : (i1) -> ()
// CHECK-NEXT: func.call @flag(%1) : (i1) -> ()
// CHECK-NEXT: func.call @flag(%2) : (i1) -> ()
// CHECK-NEXT: scf.yield
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @comparison_in_body(%n: i32) {
  %r = scf.while : () -> i32 {
    %m = func.call @make() : () -> i32
    %c = arith.cmpi slt, %m, %n : i32
    scf.condition(%c) %m : i32
  } do {
  ^bb0(%a: i32):
    %same = arith.cmpi slt, %a, %n : i32
    %inverse = arith.cmpi sge, %a, %n : i32
    %other = arith.cmpi ult, %a, %n : i32
    %swapped = arith.cmpi slt, %n, %a : i32
    func.call @flag(%same) : (i1) -> ()
    func.call @flag(%inverse) : (i1) -> ()
    func.call @flag(%other) : (i1) -> ()
    func.call @flag(%swapped) : (i1) -> ()
    scf.yield
  }
  return
}

// CHECK-LABEL: func.func @permuted(
// CHECK-NEXT: %0:2 = scf.while (%arg2 = %arg0, %arg3 = %arg1) : (i32, i64) -> (i32, i64) {
// CHECK-NEXT: %1 = func.call @test() : () -> i1
// CHECK-NEXT: scf.condition(%1) %arg2, %arg3 : i32, i64
// CHECK-NEXT: } do {
// CHECK-NEXT: ^bb0(%arg2: i32, %arg3: i64):
// CHECK-NEXT: %1 = arith.muli %arg3, %arg3 : i64
// CHECK-NEXT: %2 = arith.addi %arg2, %arg2 : i32
// CHECK-NEXT: scf.yield %2, %1 : i32, i64
// CHECK-NEXT: }
// CHECK-NEXT: return %0#1, %0#0 : i64, i32
func.func @permuted(%x: i32, %y: i64) -> (i64, i32) {
  %r:2 = scf.while (%a = %x, %b = %y) : (i32, i64) -> (i64, i32) {
    %c = func.call @test() : () -> i1
    scf.condition(%c) %b, %a : i64, i32
  } do {
  ^bb0(%p: i64, %q: i32):
    %s = arith.muli %p, %p : i64
    %t = arith.addi %q, %q : i32
    scf.yield %t, %s : i32, i64
  }
  return %r#0, %r#1 : i64, i32
}

// CHECK-LABEL: func.func @passed_values(
// CHECK-NEXT: %0 = scf.while : () -> i32 {
// CHECK-NEXT: %1 = func.call @test() : () -> i1
// CHECK-NEXT: %2 = func.call @make() : () -> i32
// CHECK-NEXT: scf.condition(%1) %2 : i32
// CHECK-NEXT: } do {
// CHECK-NEXT: ^bb0(%arg2: i32):
// CHECK-NEXT: func.call @use(%arg2) : (i32) -> ()
// CHECK-NEXT: scf.yield
// CHECK-NEXT: }
// CHECK-NEXT: return %arg0, %0, %0 : i32, i32, i32
func.func @passed_values(%x: i32, %y: i32) -> (i32, i32, i32) {
  %r:4 = scf.while (%a = %x, %unused = %y) : (i32, i32) -> (i32, i32, i32, i32) {
    %c = func.call @test() : () -> i1
    %m = func.call @make() : () -> i32
    %s = arith.addi %m, %m : i32
    scf.condition(%c) %a, %m, %m, %s : i32, i32, i32, i32
  } do {
  ^bb0(%p: i32, %q: i32, %q2: i32, %dead: i32):
    func.call @use(%q2) : (i32) -> ()
    scf.yield %p, %q : i32, i32
  }
  return %r#0, %r#1, %r#2 : i32, i32, i32
}

// CHECK-LABEL: func.func @trailing_if(
// CHECK-NEXT: %0 = scf.while : () -> i32 {
// CHECK-NEXT: %1 = func.call @make() : () -> i32
// CHECK-NEXT: %2 = func.call @test() : () -> i1
// CHECK-NEXT: scf.condition(%2) %1 : i32
// CHECK-NEXT: } do {
// CHECK-NEXT: ^bb0(%arg1: i32):
// CHECK-NEXT: %1 = arith.muli %arg1, %arg1 : i32
// CHECK-NEXT: func.call @use(%1) : (i32) -> ()
// CHECK-NEXT: scf.yield
// CHECK-NEXT: }
// CHECK-NEXT: return %arg0 : i32
func.func @trailing_if(%y: i32) -> i32 {
  %r = scf.while : () -> i32 {
    %m = func.call @make() : () -> i32
    %c = func.call @test() : () -> i1
    %v = scf.if %c -> i32 {
      %s = arith.muli %m, %m : i32
      scf.yield %s : i32
    } else {
      scf.yield %y : i32
    }
    scf.condition(%c) %v : i32
  } do {
  ^bb0(%a: i32):
    func.call @use(%a) : (i32) -> ()
    scf.yield
  }
  return %r : i32
}

// CHECK-LABEL: func.func @trailing_if_with_else(
// CHECK-NEXT: scf.while : () -> () {
// CHECK-NEXT: %0 = func.call @test() : () -> i1
// CHECK-NEXT: scf.if %0 {
// CHECK-NEXT: %1 = func.call @make() : () -> i32
// CHECK-NEXT: } else {
// CHECK-NEXT: func.call @use(%arg0) : (i32) -> ()
// CHECK-NEXT: }
// CHECK-NEXT: scf.condition(%0)
// CHECK-NEXT: } do {
// CHECK-NEXT: scf.yield
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @trailing_if_with_else(%y: i32) {
  scf.while : () -> () {
    %c = func.call @test() : () -> i1
    scf.if %c {
      %m = func.call @make() : () -> i32
    } else {
      func.call @use(%y) : (i32) -> ()
    }
    scf.condition(%c)
  } do {
    scf.yield
  }
  return
}

// CHECK-LABEL: func.func @trailing_if_passed_twice(
// CHECK-NEXT: %0:2 = scf.while (%arg3 = %arg0, %arg4 = %arg1) : (i32, i32) -> (i32, i32) {
// CHECK-NEXT: %1 = arith.cmpi slt, %arg3, %arg1 : i32
// CHECK-NEXT: scf.condition(%1) %arg3, %arg4 : i32, i32
// CHECK-NEXT: } do {
// CHECK-NEXT: ^bb0(%arg3: i32, %arg4: i32):
// CHECK-NEXT: %1 = arith.muli %arg3, %arg3 : i32
// CHECK-NEXT: %2 = arith.addi %arg4, %1 : i32
// CHECK-NEXT: scf.yield %1, %2 : i32, i32
// CHECK-NEXT: }
// CHECK-NEXT: return %0#1 : i32
func.func @trailing_if_passed_twice(%x: i32, %k: i32, %e: i32) -> i32 {
  %w:3 = scf.while (%i = %x, %sum = %k) : (i32, i32) -> (i32, i32, i32) {
    %go = arith.cmpi slt, %i, %k : i32
    %v = scf.if %go -> i32 {
      %n = arith.muli %i, %i : i32
      scf.yield %n : i32
    } else {
      scf.yield %e : i32
    }
    scf.condition(%go) %v, %v, %sum : i32, i32, i32
  } do {
  ^bb0(%p: i32, %q: i32, %a: i32):
    %s = arith.addi %a, %q : i32
    scf.yield %p, %s : i32, i32
  }
  return %w#2 : i32
}
