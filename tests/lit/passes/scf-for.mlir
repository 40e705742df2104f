// The rewrites of scf.for, the conditions that stop them, and that a second run changes nothing.
// RUN: pleat-opt %s --canonicalize -o %t
// RUN: FileCheck %s < %t
// RUN: pleat-opt %t --canonicalize | diff %t -

func.func private @use(i32)
func.func private @make() -> i32

// CHECK-LABEL: func.func @no_trip(
// CHECK-NEXT: return %arg0 : i32
func.func @no_trip(%x: i32) -> i32 {
  %l = arith.constant 5 : i8
  %u = arith.constant -5 : i8
  %s = arith.constant 1 : i8
  %r = scf.for %i = %l to %u step %s iter_args(%a = %x) -> i32 : i8 {
    %t = arith.muli %a, %a : i32
    scf.yield %t : i32
  }
  return %r : i32
}

// CHECK-LABEL: func.func @one_trip(
// CHECK-NEXT: %0 = arith.muli %arg0, %arg0 : i32
// CHECK-NEXT: return %0 : i32
func.func @one_trip(%x: i32) -> i32 {
  %l = arith.constant 1 : i8
  %u = arith.constant 4 : i8
  %s = arith.constant 3 : i8
  %r = scf.for %i = %l to %u step %s iter_args(%a = %x) -> i32 : i8 {
    %t = arith.muli %a, %a : i32
    scf.yield %t : i32
  }
  return %r : i32
}

// CHECK-LABEL: func.func @two_trips(
// CHECK-NEXT: %c1_i8 = arith.constant 1 : i8
// CHECK-NEXT: %c5_i8 = arith.constant 5 : i8
// CHECK-NEXT: %c3_i8 = arith.constant 3 : i8
// CHECK-NEXT: %0 = scf.for %arg1 = %c1_i8 to %c5_i8 step %c3_i8 iter_args(%arg2 = %arg0) -> (i32)  : i8 {
// CHECK-NEXT: %1 = arith.muli %arg2, %arg2 : i32
// CHECK-NEXT: scf.yield %1 : i32
// CHECK-NEXT: }
// CHECK-NEXT: return %0 : i32
func.func @two_trips(%x: i32) -> i32 {
  %l = arith.constant 1 : i8
  %u = arith.constant 5 : i8
  %s = arith.constant 3 : i8
  %r = scf.for %i = %l to %u step %s iter_args(%a = %x) -> i32 : i8 {
    %t = arith.muli %a, %a : i32
    scf.yield %t : i32
  }
  return %r : i32
}

// CHECK-LABEL: func.func @unsigned_two_trips(
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: %c-56_i8 = arith.constant -56 : i8
// CHECK-NEXT: %c100_i8 = arith.constant 100 : i8
// CHECK-NEXT: %0 = scf.for unsigned %arg1 = %c0_i8 to %c-56_i8 step %c100_i8 iter_args(%arg2 = %arg0) -> (i32)  : i8 {
// CHECK-NEXT: %1 = arith.muli %arg2, %arg2 : i32
// CHECK-NEXT: scf.yield %1 : i32
// CHECK-NEXT: }
// CHECK-NEXT: return %0 : i32
func.func @unsigned_two_trips(%x: i32) -> i32 {
  %l = arith.constant 0 : i8
  %u = arith.constant -56 : i8
  %s = arith.constant 100 : i8
  %r = scf.for unsigned %i = %l to %u step %s iter_args(%a = %x) -> i32 : i8 {
    %t = arith.muli %a, %a : i32
    scf.yield %t : i32
  }
  return %r : i32
}

// CHECK-LABEL: func.func @unsigned_large_step(
// CHECK-NEXT: %0 = arith.muli %arg0, %arg0 : i32
// CHECK-NEXT: return %0 : i32
func.func @unsigned_large_step(%x: i32) -> i32 {
  %l = arith.constant 0 : i8
  %u = arith.constant -56 : i8
  %s = arith.constant -6 : i8
  %r = scf.for unsigned %i = %l to %u step %s iter_args(%a = %x) -> i32 : i8 {
    %t = arith.muli %a, %a : i32
    scf.yield %t : i32
  }
  return %r : i32
}

// CHECK-LABEL: func.func @span_overflows(
// CHECK-NEXT: %c-100_i8 = arith.constant -100 : i8
// CHECK-NEXT: %c100_i8 = arith.constant 100 : i8
// CHECK-NEXT: %0 = scf.for %arg1 = %c-100_i8 to %c100_i8 step %c100_i8 iter_args(%arg2 = %arg0) -> (i32)  : i8 {
// CHECK-NEXT: %1 = arith.muli %arg2, %arg2 : i32
// CHECK-NEXT: scf.yield %1 : i32
// CHECK-NEXT: }
// CHECK-NEXT: return %0 : i32
func.func @span_overflows(%x: i32) -> i32 {
  %l = arith.constant -100 : i8
  %u = arith.constant 100 : i8
  %s = arith.constant 100 : i8
  %r = scf.for %i = %l to %u step %s iter_args(%a = %x) -> i32 : i8 {
    %t = arith.muli %a, %a : i32
    scf.yield %t : i32
  }
  return %r : i32
}

// CHECK-LABEL: func.func @step_of_zero(
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: %c1_i8 = arith.constant 1 : i8
// CHECK-NEXT: %0 = scf.for %arg1 = %c0_i8 to %c1_i8 step %c0_i8 iter_args(%arg2 = %arg0) -> (i32)  : i8 {
// CHECK-NEXT: %1 = arith.muli %arg2, %arg2 : i32
// CHECK-NEXT: scf.yield %1 : i32
// CHECK-NEXT: }
// CHECK-NEXT: return %0 : i32
func.func @step_of_zero(%x: i32) -> i32 {
  %l = arith.constant 0 : i8
  %u = arith.constant 1 : i8
  %s = arith.constant 0 : i8
  %r = scf.for %i = %l to %u step %s iter_args(%a = %x) -> i32 : i8 {
    %t = arith.muli %a, %a : i32
    scf.yield %t : i32
  }
  return %r : i32
}

// CHECK-LABEL: func.func @offset_bound(
// CHECK-NEXT: call @use(%arg0) : (i32) -> ()
// CHECK-NEXT: return
func.func @offset_bound(%l: i32) {
  %four = arith.constant 4 : i32
  %u = arith.addi %l, %four overflow<nsw> : i32
  scf.for %i = %l to %u step %four : i32 {
    func.call @use(%i) : (i32) -> ()
  }
  return
}

// CHECK-LABEL: func.func @offset_may_wrap(
// CHECK-NEXT: %c4_i32 = arith.constant 4 : i32
// CHECK-NEXT: %0 = arith.addi %arg0, %c4_i32 : i32
// CHECK-NEXT: scf.for %arg1 = %arg0 to %0 step %c4_i32  : i32 {
// CHECK-NEXT: func.call @use(%arg1) : (i32) -> ()
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @offset_may_wrap(%l: i32) {
  %four = arith.constant 4 : i32
  %u = arith.addi %l, %four : i32
  scf.for %i = %l to %u step %four : i32 {
    func.call @use(%i) : (i32) -> ()
  }
  return
}

// CHECK-LABEL: func.func @empty_loops(
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: %0 = scf.for %arg3 = %c0 to %arg0 step %c1 iter_args(%arg4 = %arg1) -> (i32) {
// CHECK-NEXT: scf.yield %arg2 : i32
// CHECK-NEXT: }
// CHECK-NEXT: return %arg2, %0 : i32, i32
func.func @empty_loops(%n: index, %x: i32, %y: i32) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %runs = scf.for %i = %c0 to %c9 step %c1 iter_args(%a = %x) -> i32 {
    scf.yield %y : i32
  }
  %may_not = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x) -> i32 {
    scf.yield %y : i32
  }
  return %runs, %may_not : i32, i32
}

// CHECK-LABEL: func.func @carried_values(
// CHECK-NEXT: %0 = scf.for %arg5 = %arg0 to %arg1 step %arg2 iter_args(%arg6 = %arg4) -> (i32) {
// CHECK-NEXT: %1 = func.call @make() : () -> i32
// CHECK-NEXT: %2 = arith.addi %arg6, %arg6 : i32
// CHECK-NEXT: scf.yield %2 : i32
// CHECK-NEXT: } {kept}
// CHECK-NEXT: return %arg3, %arg3, %0, %0 : i32, i32, i32, i32
func.func @carried_values(%l: index, %u: index, %s: index, %x: i32, %y: i32) -> (i32, i32, i32, i32) {
  %r:5 = scf.for %i = %l to %u step %s iter_args(%a = %x, %b = %x, %c = %y, %d = %y, %e = %x) -> (i32, i32, i32, i32, i32) {
    %m = func.call @make() : () -> i32
    %t = arith.addi %c, %d : i32
    scf.yield %b, %a, %t, %t, %m : i32, i32, i32, i32, i32
  } {kept}
  return %r#0, %r#1, %r#2, %r#3 : i32, i32, i32, i32
}

// CHECK-LABEL: func.func @swapped_values_stay(
// CHECK-NEXT: %0:2 = scf.for %arg5 = %arg0 to %arg1 step %arg2 iter_args(%arg6 = %arg3, %arg7 = %arg4) -> (i32, i32) {
// CHECK-NEXT: scf.yield %arg7, %arg6 : i32, i32
// CHECK-NEXT: }
// CHECK-NEXT: return %0#0 : i32
func.func @swapped_values_stay(%l: index, %u: index, %s: index, %x: i32, %y: i32) -> i32 {
  %r:2 = scf.for %i = %l to %u step %s iter_args(%a = %x, %b = %y) -> (i32, i32) {
    scf.yield %b, %a : i32, i32
  }
  return %r#0 : i32
}
func.func private @grow(tensor<?xf32>) -> tensor<?xf32>
func.func private @fixed(tensor<?xf32>) -> tensor<4xf32>

// CHECK-LABEL: func.func @tensor_keeps_size(
// CHECK-NEXT: %0 = scf.for %arg4 = %arg0 to %arg1 step %arg2 iter_args(%arg5 = %arg3) -> (tensor<4xf32>) {
// CHECK-NEXT: %cast_0 = tensor.cast %arg5 : tensor<4xf32> to tensor<?xf32>
// CHECK-NEXT: %1 = func.call @fixed(%cast_0) : (tensor<?xf32>) -> tensor<4xf32>
// CHECK-NEXT: scf.yield %1 : tensor<4xf32>
// CHECK-NEXT: }
// CHECK-NEXT: %cast = tensor.cast %0 : tensor<4xf32> to tensor<?xf32>
// CHECK-NEXT: return %cast : tensor<?xf32>
func.func @tensor_keeps_size(%l: index, %u: index, %s: index, %t: tensor<4xf32>) -> tensor<?xf32> {
  %c = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %r = scf.for %i = %l to %u step %s iter_args(%a = %c) -> tensor<?xf32> {
    %f = func.call @fixed(%a) : (tensor<?xf32>) -> tensor<4xf32>
    %n = tensor.cast %f : tensor<4xf32> to tensor<?xf32>
    scf.yield %n : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}

// CHECK-LABEL: func.func @tensor_may_grow(
// CHECK-NEXT: %cast = tensor.cast %arg3 : tensor<4xf32> to tensor<?xf32>
// CHECK-NEXT: %0 = scf.for %arg4 = %arg0 to %arg1 step %arg2 iter_args(%arg5 = %cast) -> (tensor<?xf32>) {
// CHECK-NEXT: %1 = func.call @grow(%arg5) : (tensor<?xf32>) -> tensor<?xf32>
// CHECK-NEXT: scf.yield %1 : tensor<?xf32>
// CHECK-NEXT: }
// CHECK-NEXT: return %0 : tensor<?xf32>
func.func @tensor_may_grow(%l: index, %u: index, %s: index, %t: tensor<4xf32>) -> tensor<?xf32> {
  %c = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %r = scf.for %i = %l to %u step %s iter_args(%a = %c) -> tensor<?xf32> {
    %n = func.call @grow(%a) : (tensor<?xf32>) -> tensor<?xf32>
    scf.yield %n : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}
