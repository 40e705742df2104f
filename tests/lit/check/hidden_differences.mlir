// Differences that show only on an empty tensor, on poison, or in the order of effects.
// RUN: split-file %s %t && cd %t
// RUN: not pleat check --solver none before.mlir after.mlir | FileCheck %s
// CHECK: @empty: refuted: wrong value in result 1
// CHECK: @poison_divisor: refuted
// CHECK: @poison_dividend: refuted
// CHECK: @order: refuted: {{.*}}printed text

//--- before.mlir
func.func @empty(%t: tensor<?xi4>, %x: i4) -> (tensor<?xi4>, i4) {
  %z = arith.subi %t, %t : tensor<?xi4>
  %q = arith.divui %t, %z : tensor<?xi4>
  return %q, %x : tensor<?xi4>, i4
}
func.func @poison_divisor(%x: f32) -> f32 {
  %e = math.exp %x fastmath<afn> : f32
  return %e : f32
}
func.func @poison_dividend(%x: f32) -> f32 {
  %e = math.exp %x fastmath<afn> : f32
  return %e : f32
}
func.func private @g()
func.func @order() {
  vector.print str "a"
  call @g() : () -> ()
  return
}

//--- after.mlir
func.func @empty(%t: tensor<?xi4>, %x: i4) -> (tensor<?xi4>, i4) {
  %y = arith.addi %x, %x : i4
  return %t, %y : tensor<?xi4>, i4
}
func.func @poison_divisor(%x: f32) -> f32 {
  %one = arith.constant 1 : i32
  %k = arith.constant 1065353216 : i32
  %b = arith.bitcast %x : f32 to i32
  %o = arith.ori %b, %one : i32
  %q = arith.divui %k, %o : i32
  %e = arith.bitcast %q : i32 to f32
  return %e : f32
}
func.func @poison_dividend(%x: f32) -> f32 {
  %minus = arith.constant -1 : i32
  %k = arith.constant 1 : i32
  %b = arith.bitcast %x : f32 to i32
  %o = arith.ori %b, %k : i32
  %q = arith.divsi %o, %minus : i32
  %e = arith.bitcast %q : i32 to f32
  return %e : f32
}
func.func private @g()
func.func @order() {
  call @g() : () -> ()
  vector.print str "a"
  return
}
