// A private function need be right only for the calls in its module.
// RUN: split-file %s %t && cd %t
// RUN: not pleat check before.mlir after.mlir | FileCheck %s --implicit-check-not @specialized: --implicit-check-not @narrowed:
// CHECK: @right: proved
// CHECK: @broken: refuted
// CHECK: @wrong: refuted
// CHECK: @uncalled: refuted
// CHECK: @handed_out: refuted

//--- before.mlir
func.func private @specialized(%x: i8) -> i8 { return %x : i8 }
func.func private @narrowed(%x: i8, %unused: i8) -> i8 {
  %r = call @specialized(%x) : (i8) -> i8
  return %r : i8
}
func.func @right(%y: i8) -> i8 {
  %c = arith.constant 5 : i8
  %r = call @narrowed(%c, %y) : (i8, i8) -> i8
  return %r : i8
}
func.func private @broken(%x: i8) -> i8 { return %x : i8 }
func.func @wrong(%y: i8) -> i8 {
  %r = call @broken(%y) : (i8) -> i8
  return %r : i8
}
func.func private @uncalled(%x: i8) -> i8 { return %x : i8 }
func.func private @handed_out(%x: i8) -> i8 { return %x : i8 }
func.func @hands_out() -> ((i8) -> i8) {
  %c = arith.constant 5 : i8
  %r = call @handed_out(%c) : (i8) -> i8
  %f = func.constant @handed_out : (i8) -> i8
  return %f : (i8) -> i8
}

//--- after.mlir
func.func private @specialized(%x: i8) -> i8 { %c = arith.constant 5 : i8 return %c : i8 }
func.func private @narrowed(%x: i8) -> i8 {
  %r = call @specialized(%x) : (i8) -> i8
  return %r : i8
}
func.func @right(%y: i8) -> i8 {
  %c = arith.constant 5 : i8
  %r = call @narrowed(%c) : (i8) -> i8
  return %r : i8
}
func.func private @broken(%x: i8) -> i8 { %c = arith.constant 5 : i8 return %c : i8 }
func.func @wrong(%y: i8) -> i8 {
  %r = call @broken(%y) : (i8) -> i8
  return %r : i8
}
func.func private @uncalled(%x: i8) -> i8 { %c = arith.constant 5 : i8 return %c : i8 }
func.func private @handed_out(%x: i8) -> i8 { %c = arith.constant 5 : i8 return %c : i8 }
func.func @hands_out() -> ((i8) -> i8) {
  %c = arith.constant 5 : i8
  %r = call @handed_out(%c) : (i8) -> i8
  %f = func.constant @handed_out : (i8) -> i8
  return %f : (i8) -> i8
}
