// The syntax of cf, which reads back from both forms.
// RUN: pleat-opt %s -o %t
// RUN: FileCheck %s < %t
// RUN: pleat-opt %t --mlir-print-op-generic | pleat-opt | diff %t -

// CHECK-LABEL: @branches
// CHECK-NEXT: cf.assert %arg0, "must hold"
// CHECK-NEXT: cf.cond_br %arg0 weights([9, 1]), ^bb1(%arg1 : i8), ^bb2 {note}
// CHECK: cf.br ^bb2
// CHECK: cf.cond_br %arg0, ^bb2, ^bb1(%arg1 : i8)
func.func @branches(%c: i1, %x: i8) {
  cf.assert %c, "must hold"
  cf.cond_br %c weights([9, 1]), ^a(%x : i8), ^b {note}
^a(%y: i8):
  cf.br ^b
^b:
  cf.cond_br %c, ^b, ^a(%x : i8)
}

// CHECK-LABEL: @switches
// CHECK-NEXT: cf.switch %arg0 : i8, [
// CHECK-NEXT:   default: ^bb1(%arg0 : i8),
// CHECK-NEXT:   16: ^bb2,
// CHECK-NEXT:   255: ^bb1(%arg0 : i8)
// CHECK-NEXT: ] {note}
// CHECK: default: ^bb2]
// CHECK: -1: ^bb2,
// CHECK-NEXT: 9223372036854775807: ^bb2
func.func @switches(%x: i8, %wide: i128) {
  cf.switch %x : i8, [default: ^a(%x : i8), 0x10: ^b, -1: ^a(%x : i8)] {note}
^a(%y: i8):
  cf.switch %y : i8, [default: ^b]
^b:
  cf.switch %wide : i128, [default: ^b, -1: ^b, 9223372036854775807: ^b]
}
