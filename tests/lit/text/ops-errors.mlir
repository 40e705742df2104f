// Faults in names, blocks and the forms of an op, each reported on its own line.
// RUN: pleat-opt --allow-unregistered-dialect --split-input-file --verify-diagnostics %s

func.func @f(%x: i32) {
// expected-error @+1 {{'%x' is already defined}}
  %x = arith.constant 1 : i32
  return
}

// -----

func.func @f(%x: i32) {
// expected-error @+1 {{'%x' has type i64 here, but i32 earlier}}
  %0 = arith.addi %x, %x : i64
  return
}

// -----

"x.use"(%0) : (i32) -> ()
// expected-error @+1 {{'%0' has type f32 here, but i32 earlier}}
%0 = "x.make"() : () -> f32

// -----

"x.region"() ({ %0 = "x.make"() : () -> i32 }) : () -> ()
// expected-error @+1 {{'%0' is used but not defined}}
"x.use"(%0) : (i32) -> ()

// -----

%0:2 = "x.make"() : () -> (i1, i1)
// expected-error @+1 {{'%0' has no result #2}}
"x.use"(%0#2) : (i1) -> ()

// -----

%0 = arith.constant 1 : i32
func.func @f() -> i32 {
// expected-error @+1 {{'%0' is defined outside the function}}
  return %0 : i32
}

// -----

// expected-error @+1 {{the number of results is 1, but the names before '=' stand for 2}}
%0, %1 = arith.constant 1 : i32

// -----

// expected-error @+1 {{the number of operands is 0, but of types 1}}
"x.use"() : (i32) -> ()

// -----

func.func @f() {
// expected-error @+1 {{block '^missing' is not defined}}
  "x.br"()[^missing] : () -> ()
}

// -----

func.func @f() {
^a:
  return
// expected-error @+1 {{block '^a' is already defined}}
^a:
  return
}

// -----

func.func @f(%x: i32) {
// expected-error @+1 {{the entry block takes no label}}
^entry:
  return
}

// -----

// expected-error @+1 {{either every argument has a name, or none has}}
func.func @f(%x: i32, i32)

// -----

// expected-error @+1 {{a function's body cannot be empty}}
func.func @f() {}

// -----

// expected-error @+1 {{did you mean 'arith.constant'?}}
%0 = arith.constnat 1 : i32

// -----

// expected-error @+1 {{mlir-opt --mlir-print-op-generic}}
nvvm.barrier0

// -----

func.func @f(%x: i32) {
// expected-error @+1 {{needs the property 'predicate'}}
  %0 = "arith.cmpi"(%x, %x) : (i32, i32) -> i1
  return
}

// -----

func.func @f(%x: i32) {
// expected-error @+1 {{property 'overflowFlags' must be arith.overflow}}
  %0 = arith.addi %x, %x {overflowFlags = 3} : i32
  return
}

// -----

// expected-error @+1 {{unknown op 'func.teleport_far_away'; its dialect has no such op}}
"func.teleport_far_away"() : () -> ()
