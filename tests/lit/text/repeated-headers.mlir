// The first line of a loop is read once for each skeleton. Each later loop keeps what is its own.
// RUN: pleat opt %s --split-input-file --verify-diagnostics --mlir-print-debuginfo --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @own_names_and_attributes
// CHECK: scf.for %arg3 = %arg0 to %arg1 step %arg2 {
// CHECK: scf.for %arg3 = %arg1 to %arg2 step %arg0 {
// CHECK: } {unroll} loc("second")
// CHECK: scf.for unsigned %arg3 = %arg0 to %arg1 step %arg2 {
// CHECK: scf.for %arg3 = %arg0 to %arg0 step %arg2 {
func.func @own_names_and_attributes(%a: index, %b: index, %c: index) {
  scf.for %i = %a to %b step %c {
    vector.print %i : index
  }
  scf.for %j = %b to %c step %a {
    vector.print %j : index
  } {unroll} loc("second")
  scf.for %i = %a to %b step %c {
    vector.print %i : index
  } {unsignedCmp}
  scf.for %i = %a to %a step %c {
    vector.print %i : index
  }
  return
}

// CHECK-LABEL: @carried_values
// CHECK: %0 = affine.for %arg1 loc({{.*}}:[[#@LINE+7]]:19) = 0 to 8 step 2 iter_args(%arg2 = %arg0) -> (f32) {
// CHECK: %1 = affine.for %arg1 loc({{.*}}:[[#@LINE+9]]:19) = 0 to 8 step 2 iter_args(%arg2 = %0) -> (f32) {
// CHECK-NEXT: math.exp %arg2
// CHECK: %2 = affine.for {{.*}} = 0 to 8 step 2 iter_args(%arg2 = %1) -> (f32) {
// CHECK: } {tag}
// CHECK-NEXT: return %2
func.func @carried_values(%x: f32) -> f32 {
  %0 = affine.for %i = 0 to 8 step 2 iter_args(%a = %x) -> f32 {
    %r = math.sin %a : f32  affine.yield %r : f32
  }
  %1 = affine.for %j = 0 to 8 step 2 iter_args(%b = %0) -> f32 {
    %r = math.exp %b : f32  affine.yield %r : f32
  }
  %2 = affine.for %j = 0 to 8 step 2 iter_args(%b = %1) -> f32 {
    %r = math.cos %b : f32  affine.yield %r : f32
  } {step = 2 : index, tag}
  return %2 : f32
}

// -----

func.func @other_step() {
  affine.for %i = 0 to 8 step 2 {
  }
  // expected-error @+1 {{two different values for 'step'}}
  affine.for %i = 0 to 8 step 2 {
  } {step = 4 : index}
  return
}

// -----

func.func @other_type(%a: index, %b: index, %c: index, %d: i32) {
  scf.for %i = %a to %b step %c {
    vector.print %i : index
  }
  // expected-error @+1 {{'%d' has type index here, but i32 earlier}}
  scf.for %i = %a to %d step %c {
    vector.print %i : index
  }
  return
}

// -----

func.func @counter_defined_twice(%a: index, %b: index, %c: index) {
  scf.for %i = %a to %b step %c {
    // expected-error @+1 {{'%i' is already defined}}
    scf.for %i = %a to %b step %c {
      vector.print %i : index
    }
  }
  return
}
