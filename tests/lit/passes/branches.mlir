// The canonicalizations of cf, and what stops each.
// RUN: pleat-opt %s --allow-unregistered-dialect --canonicalize -o %t
// RUN: FileCheck %s < %t
// RUN: pleat-opt %t --allow-unregistered-dialect --canonicalize | diff %t -

// CHECK-LABEL: @assertions
// CHECK-NOT: "holds"
// CHECK: cf.assert %false, "fails"
// CHECK-NEXT: cf.assert %arg0, "unknown"
func.func @assertions(%c: i1) {
  %true = arith.constant true
  %false = arith.constant false
  cf.assert %true, "holds"
  cf.assert %false, "fails"
  cf.assert %c, "unknown"
  return
}

// CHECK-LABEL: @constant_condition
// CHECK-NEXT: return %arg1
func.func @constant_condition(%x: i32, %y: i32) -> i32 {
  %false = arith.constant false
  cf.cond_br %false, ^end(%x : i32), ^else
^end(%r: i32):
  return %r : i32
^else:
  cf.br ^end(%y : i32)
}

// CHECK-LABEL: @forwarding
// CHECK-NEXT: cf.cond_br %arg0 weights([1, 2]), ^bb2(%arg2, %arg1 : i32, i32), ^bb1
// CHECK: cf.br ^bb2(%arg1, %arg1 : i32, i32)
func.func @forwarding(%c: i1, %x: i32, %y: i32) -> (i32, i32) {
  cf.cond_br %c weights([1, 2]), ^swap(%x, %y : i32, i32), ^work
^work:
  "test.work"() : () -> ()
  cf.br ^swap(%x, %x : i32, i32)
^swap(%a: i32, %b: i32):
  cf.br ^pass(%b, %a : i32, i32)
^pass(%p: i32, %q: i32):
  cf.br ^end(%p, %q : i32, i32)
^end(%r: i32, %s: i32):
  "test.branch"()[^exit] : () -> ()
^exit:
  "test.use"(%r, %s) : (i32, i32) -> ()
  cf.br ^end(%x, %y : i32, i32)
}

// CHECK-LABEL: @argument_used_later
// CHECK: ^bb2(%[[A:.*]]: i32):
// CHECK-NEXT: cf.br ^bb3
// CHECK: "test.use"(%[[A]])
func.func @argument_used_later(%c: i1, %x: i32, %y: i32) {
  cf.cond_br %c, ^join(%x : i32), ^work
^work:
  "test.work"() : () -> ()
  cf.br ^join(%y : i32)
^join(%a: i32):
  cf.br ^loop
^loop:
  "test.use"(%a) : (i32) -> ()
  cf.br ^loop
}

// CHECK-LABEL: @endless_loop
// CHECK-NEXT: cf.cond_br %arg0, ^bb1, ^bb2
// CHECK: cf.br ^bb2
// CHECK: cf.br ^bb1
func.func @endless_loop(%c: i1) {
  cf.cond_br %c, ^a, ^b
^a:
  cf.br ^b
^b:
  cf.br ^a
}

// CHECK-LABEL: @equal_targets
// CHECK-NEXT: %0 = arith.select %arg0, %arg1, %arg2
// CHECK-NEXT: return %0, %arg1
func.func @equal_targets(%c: i1, %x: i32, %y: i32) -> (i32, i32) {
  cf.cond_br %c, ^end(%x, %x : i32, i32), ^end(%y, %x : i32, i32)
^end(%a: i32, %b: i32):
  return %a, %b : i32, i32
}

// CHECK-LABEL: @equal_targets_with_another_predecessor
// CHECK-NEXT: cf.cond_br %arg0, ^bb1(%arg1 : i32), ^bb1(%arg2 : i32)
func.func @equal_targets_with_another_predecessor(%c: i1, %x: i32, %y: i32) {
  cf.cond_br %c, ^loop(%x : i32), ^loop(%y : i32)
^loop(%a: i32):
  %next = "test.next"(%a) : (i32) -> i32
  cf.br ^loop(%next : i32)
}

// CHECK-LABEL: @known_condition
// CHECK: cf.cond_br %arg0, ^bb1, ^bb2
// CHECK: "test.then"(%true)
// CHECK-NEXT: cf.br ^bb2
// CHECK: "test.join"(%arg0)
// CHECK-NOT: test.never
func.func @known_condition(%c: i1) {
  cf.cond_br %c, ^then, ^join
^then:
  "test.then"(%c) : (i1) -> ()
  cf.cond_br %c, ^join, ^never
^join:
  "test.join"(%c) : (i1) -> ()
  return
^never:
  "test.never"() : () -> ()
  return
}

// CHECK-LABEL: @unreachable_target
// CHECK-NEXT: cf.cond_br %arg1, ^bb1, ^bb2
// CHECK: "test.abort"
func.func @unreachable_target(%c: i1, %d: i1) {
  cf.cond_br %c, ^never, ^next
^never:
  ub.unreachable
^next:
  cf.cond_br %d, ^abort, ^end
^abort:
  "test.abort"() : () -> ()
  ub.unreachable
^end:
  return
}

// CHECK-LABEL: @constant_flags
// CHECK-NEXT: return %arg1
func.func @constant_flags(%x: i32, %y: i32) -> i32 {
  %k = arith.constant -1 : i8
  cf.switch %k : i8, [default: ^end(%x : i32), 255: ^next]
^next:
  cf.switch %k : i8, [default: ^last, 3: ^end(%x : i32)]
^last:
  cf.switch %x : i32, [default: ^end(%y : i32)]
^end(%r: i32):
  return %r : i32
}

// The second case 1 is never taken, and must not be once the first has gone.
// CHECK-LABEL: @cases_like_default
// CHECK: default: ^bb1(%arg0 : i32),
// CHECK-NEXT: 2: ^bb1(%arg1 : i32)
// CHECK-NEXT: ]
func.func @cases_like_default(%x: i32, %y: i32) -> i32 {
  cf.switch %x : i32, [default: ^end(%x : i32), 1: ^end(%x : i32), 1: ^end(%y : i32), 2: ^pass, 3: ^end(%x : i32)]
^pass:
  cf.br ^end(%y : i32)
^end(%r: i32):
  return %r : i32
}

// CHECK-LABEL: @known_flag
// CHECK: default: ^bb1,
// CHECK-NEXT: 1: ^bb2(%arg1 : i32)
// CHECK: default: ^bb2(%arg0 : i32),
// CHECK-NEXT: 2: ^bb2(%arg2 : i32)
// CHECK-NEXT: ]
func.func @known_flag(%x: i32, %y: i32, %z: i32) -> i32 {
  cf.switch %x : i32, [default: ^other, 1: ^one]
^other:
  cf.switch %x : i32, [default: ^end(%x : i32), 1: ^end(%y : i32), 2: ^end(%z : i32)]
^one:
  cf.switch %x : i32, [default: ^end(%z : i32), 1: ^end(%y : i32)]
^end(%r: i32):
  return %r : i32
}

// CHECK-LABEL: @dead_arguments
// CHECK-NOT: arith.addi
// CHECK: default: ^bb1(%arg0 : i32),
// CHECK-NEXT: 1: ^bb2,
// CHECK-NEXT: 2: ^bb1(%arg1 : i32)
func.func @dead_arguments(%x: i32, %y: i32) {
  cf.br ^loop(%x, %y : i32, i32)
^loop(%dead: i32, %live: i32):
  %sum = arith.addi %dead, %x : i32
  cf.switch %live : i32, [default: ^loop(%sum, %x : i32, i32), 1: ^end(%sum : i32), 2: ^loop(%x, %y : i32, i32)]
^end(%unused: i32):
  return
}

// Folding the first branch strands a loop whose values then feed themselves.
// CHECK-LABEL: @stranded_cycle
// CHECK-NEXT: return %arg0
func.func @stranded_cycle(%x: i32) -> i32 {
  %true = arith.constant true
  %zero = arith.constant 0 : i32
  cf.cond_br %true, ^end, ^a(%x : i32)
^a(%p: i32):
  %q = arith.addi %p, %zero : i32
  "test.use"(%q) : (i32) -> ()
  cf.br ^b(%q : i32)
^b(%r: i32):
  %s = arith.xori %r, %x : i32
  cf.br ^a(%s : i32)
^end:
  return %x : i32
}
