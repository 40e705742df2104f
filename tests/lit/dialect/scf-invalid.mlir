// What the parser and verifier of scf refuse.
// RUN: pleat-opt %s --split-input-file --verify-diagnostics

func.func @f(%c: i1, %n: index, %x: f32, %t: tensor<4xf32>) {
  // expected-error @below {{needs its yielded values and results to agree in type, but #0 is index and f32}}
  %r = scf.for %i = %n to %n step %n iter_args(%a = %x) -> f32 {
    scf.yield %n : index
  }
  return
}

// -----

func.func @f(%c: i1, %n: index, %x: f32, %t: tensor<4xf32>) {
  // expected-error @below {{the loop carries 1 value, but gives 2 types}}
  %r:2 = scf.for %i = %n to %n step %n iter_args(%a = %x) -> (f32, f32) {
  }
  return
}

// -----

func.func @f(%c: i1, %n: index, %x: f32, %t: tensor<4xf32>) {
  // expected-error @below {{operand #0 must be a signless integer or index, but is f32}}
  scf.for %i = %x to %x step %x : f32 {
  }
  return
}

// -----

func.func @f(%c: i1, %n: index, %x: f32, %t: tensor<4xf32>) {
  // expected-error @below {{needs its block to take an induction variable of type index first}}
  "scf.for"(%n, %n, %n) ({
  ^bb0(%i: i32):
    scf.yield
  }) : (index, index, index) -> ()
  return
}

// -----

func.func @f(%c: i1, %n: index, %x: f32, %t: tensor<4xf32>) {
  // expected-error @below {{needs its block to take an induction variable of type index first}}
  "scf.for"(%n, %n, %n) ({
    scf.yield
  }) : (index, index, index) -> ()
  return
}

// -----

func.func @f(%c: i1, %n: index, %x: f32, %t: tensor<4xf32>) {
  // expected-error @below {{has results, so it needs an 'else'}}
  %r = scf.if %c -> f32 {
    scf.yield %x : f32
  }
  return
}

// -----

func.func @f(%c: i1, %n: index, %x: f32, %t: tensor<4xf32>) {
  // expected-error @below {{needs as many yielded values as results, but has 1 and 0}}
  scf.if %c {
    scf.yield %x : f32
  }
  return
}

// -----

func.func @f(%c: i1, %n: index, %x: f32, %t: tensor<4xf32>) {
  // expected-error @below {{region #0 must be one block with no arguments}}
  "scf.if"(%c) ({
  ^bb0(%i: i32):
    scf.yield
  }, {}) : (i1) -> ()
  return
}

// -----

func.func @f(%c: i1, %n: index, %x: f32, %t: tensor<4xf32>) {
  // expected-error @below {{needs its first region to end with 'scf.condition'}}
  scf.while : () -> () {
    scf.yield
  } do {
    scf.yield
  }
  return
}

// -----

func.func @f(%c: i1, %n: index, %x: f32, %t: tensor<4xf32>) {
  // expected-error @below {{needs its 'do' region to end with 'scf.yield'}}
  scf.while : () -> () {
    scf.condition(%c)
  } do {
    scf.condition(%c)
  }
  return
}

// -----

func.func @f(%c: i1, %n: index, %x: f32, %t: tensor<4xf32>) {
  // expected-error @below {{needs as many values after the condition as results, but has 1 and 0}}
  scf.while : () -> () {
    scf.condition(%c) %x : f32
  } do {
  ^bb0(%a: f32):
    scf.yield
  }
  return
}

// -----

func.func @f(%c: i1, %n: index, %x: f32, %t: tensor<4xf32>) {
  // expected-error @below {{needs its yielded values and carried values to agree in type, but #0 is i1 and f32}}
  scf.while (%a = %x) : (f32) -> () {
    scf.condition(%c)
  } do {
    scf.yield %c : i1
  }
  return
}

// -----

func.func @f(%c: i1, %n: index, %x: f32, %t: tensor<4xf32>) {
  // expected-error @below {{the loop carries 1 value, but gives 0 types}}
  scf.while (%a = %x) :
    () -> () {
    scf.condition(%c)
  } do {
    scf.yield
  }
  return
}

// -----

func.func @f(%c: i1, %n: index, %x: f32, %t: tensor<4xf32>) {
  // expected-error @below {{needs at least one block}}
  "scf.execute_region"() ({}) : () -> ()
  return
}

// -----

func.func @f(%c: i1, %n: index, %x: f32, %t: tensor<4xf32>) {
  // expected-error @below {{needs its yielded values and results to agree in type, but #0 is i1 and f32}}
  %r = scf.execute_region -> f32 {
    scf.yield %c : i1
  }
  return
}

// -----

func.func @f(%c: i1, %n: index, %x: f32, %t: tensor<4xf32>) {
  // expected-error @below {{has the case 0 twice}}
  scf.index_switch %n
  case 0 { scf.yield }
  case 0 { scf.yield }
  default { scf.yield }
  return
}

// -----

func.func @f(%c: i1, %n: index, %x: f32, %t: tensor<4xf32>) {
  // expected-error @below {{needs as many yielded values as results, but has 1 and 0}}
  scf.index_switch %n
  case 0 {
    scf.yield %x : f32
  }
  default { scf.yield }
  return
}

// -----

func.func @f(%c: i1, %n: index, %x: f32, %t: tensor<4xf32>) {
  // expected-error @below {{needs a region for each case, but has 0 for 1}}
  "scf.index_switch"(%n) <{cases = array<i64: 1>}> ({
    scf.yield
  }) : (index) -> ()
  return
}

// -----

func.func @f(%c: i1, %n: index, %x: f32, %t: tensor<4xf32>) {
  // expected-error @below {{needs region #0 to end with 'scf.yield'}}
  "scf.index_switch"(%n) <{cases = array<i64>}> ({
    func.return
  }) : (index) -> ()
  return
}

// -----

func.func @f(%c: i1, %n: index, %x: f32, %t: tensor<4xf32>) {
  %z = arith.constant 0 : index
  // expected-error @below {{needs step #0 to be positive}}
  scf.parallel (%i) = (%n) to (%n) step (%z) {
  }
  return
}

// -----

func.func @f(%c: i1, %n: index, %x: f32, %t: tensor<4xf32>) {
  // expected-error @below {{expected as many upper bounds as induction variables}}
  scf.parallel (%i) = (%n) to (%n, %n) step (%n) {
  }
  return
}

// -----

func.func @f(%c: i1, %n: index, %x: f32, %t: tensor<4xf32>) {
  // expected-error @below {{needs region #0 to end with 'scf.reduce'}}
  scf.parallel (%i) = (%n) to (%n) step (%n) {
    scf.yield
  }
  return
}

// -----

func.func @f(%c: i1, %n: index, %x: f32, %t: tensor<4xf32>) {
  // expected-error @below {{needs as many reductions as results, but has 0 and 1}}
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
  }
  return
}

// -----

func.func @f(%c: i1, %n: index, %x: f32, %t: tensor<4xf32>) {
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
    // expected-error @below {{operand #0 must be f32, as the loop's result is}}
    scf.reduce(%i : index) {
    ^bb0(%a: index, %b: index):
      scf.reduce.return %a : index
    }
  }
  return
}

// -----

func.func @f(%c: i1, %n: index, %x: f32, %t: tensor<4xf32>) {
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^bb0(%a: f32, %b: f32):
      // expected-error @below {{must return f32, as its region takes}}
      scf.reduce.return %i : index
    }
  }
  return
}

// -----

func.func @f(%c: i1, %n: index, %x: f32, %t: tensor<4xf32>) {
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
    // expected-error @below {{region #0 must take two arguments of type f32}}
    scf.reduce(%x : f32) {
    ^bb0(%a: f32):
      scf.reduce.return %a : f32
    }
  }
  return
}

// -----

func.func @f(%c: i1, %n: index, %x: f32, %t: tensor<4xf32>) {
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
    // expected-error @below {{region #0 must have exactly one block}}
    scf.reduce(%x : f32) {
    }
  }
  return
}

// -----

func.func @f(%c: i1, %n: index, %x: f32, %t: tensor<4xf32>) {
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {
    // expected-error @below {{a block is empty, and needs at least a terminator}}
    scf.reduce(%x : f32) {
    ^bb0(%a: f32, %b: f32):
    }
  }
  return
}

// -----

func.func @f(%c: i1, %n: index, %x: f32, %t: tensor<4xf32>) {
  // expected-error @below {{needs as many reductions as results, but has 1 and 0}}
  scf.parallel (%i) = (%n) to (%n) step (%n) {
    scf.reduce(%x : f32) {
    ^bb0(%a: f32, %b: f32):
      scf.reduce.return %a : f32
    }
  }
  return
}

// -----

func.func @f(%c: i1, %n: index, %x: f32, %t: tensor<4xf32>) {
  // expected-error @below {{needs its block to take 1 arguments, not 2}}
  scf.forall (%i, %j) in (4) {
  }
  return
}

// -----

func.func @f(%c: i1, %n: index, %x: f32, %t: tensor<4xf32>) {
  scf.forall (%i) in (4) {
    // expected-error @below {{may hold only ops that combine results in parallel, not 'arith.addf'}}
    scf.forall.in_parallel {
      %s = arith.addf %x, %x : f32
    }
  }
  return
}

// -----

func.func @f(%c: i1, %n: index, %x: f32, %t: tensor<4xf32>) {
  %r = scf.forall (%i) in (4) shared_outs(%o = %t) -> tensor<4xf32> {
    scf.forall.in_parallel {
      // expected-error @below {{must insert into one of the loop's 'shared_outs'}}
      tensor.parallel_insert_slice %t into %t[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
    }
  }
  return
}

// -----

func.func @f(%c: i1, %n: index, %x: f32, %t: tensor<4xf32>) {
  // expected-error @below {{the loop carries 1 value, but gives 2 types}}
  %r:2 = scf.forall (%i) in (4) shared_outs(%o = %t) -> (tensor<4xf32>, tensor<4xf32>) {
  }
  return
}

// -----

func.func @f(%c: i1, %n: index, %x: f32, %t: tensor<4xf32>) {
  scf.if %c {
    // expected-error @below {{must stand directly in one of: scf.while}}
    scf.condition(%c)
  }
  return
}
