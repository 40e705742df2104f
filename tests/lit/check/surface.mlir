// What other modules rely on must stay, and no promise may be added.
// RUN: split-file %s %t && cd %t
// RUN: not pleat check before.mlir after.mlir | FileCheck %s
// CHECK:      @data: refuted: changed surface: line 1 of AFTER changes its data
// CHECK-NEXT: @shape: refuted: changed surface: line 2 of AFTER changes its type
// CHECK-NEXT: @frozen: refuted: changed surface: line 3 of AFTER makes it constant
// CHECK-NEXT: @lost: refuted: changed surface: it is public, and AFTER lacks it
// CHECK-NEXT: @state: refuted: changed surface: line 5 of AFTER changes its data
// CHECK-NEXT: @gone: refuted: changed surface: it is public, and AFTER lacks it
// CHECK-NEXT: @hidden: refuted: changed surface: line 6 of AFTER does not make it public
// CHECK-NEXT: @wrapped: refuted: changed surface: line 7 of AFTER drops llvm.emit_c_interface
// CHECK-NEXT: @extended: refuted: changed surface: line 8 of AFTER drops llvm.signext on result 0
// CHECK-NEXT: @promises: refuted: changed surface: line 9 of AFTER adds the promise llvm.noalias on argument 0
// CHECK-NEXT: @aligned: refuted: changed surface: line 10 of AFTER changes the promise llvm.align on argument 0
// CHECK-NEXT: @modest: proved
// CHECK-NEXT: @calls: refuted: changed surface: line 12 of AFTER adds llvm.emit_c_interface, in the declaration of @far
// CHECK-NEXT: @tells: refuted: changed surface: line 15 of AFTER adds the promise llvm.noundef on argument 0, in a call
// CHECK-NEXT: @bumps:
// RUN: not pleat check --json before.mlir after.mlir | FileCheck %s --check-prefix=JSON
// JSON: "fault": "changed surface",
// JSON: "where": "line 1 of AFTER changes its data"
// RUN: pleat check before.mlir before.mlir | FileCheck %s --check-prefix=SAME
// SAME: 10 functions: 10 proved{{$}}

//--- before.mlir
memref.global constant @data : memref<2xi32> = dense<[1, 2]>
memref.global @shape : memref<2xi32> = dense<0>
memref.global @frozen : memref<i32> = dense<0>
memref.global @respelled : memref<2xi32> = sparse<[[1]], [7]>
memref.global @lost : memref<i32> = dense<0>
memref.global "private" @unused : memref<i32> = dense<0>
memref.global "private" @state : memref<i1> = dense<false>
func.func @gone() { return }
func.func @hidden() { return }
func.func @wrapped() attributes {llvm.emit_c_interface} { return }
func.func @extended(%x: i8) -> (i8 {llvm.signext}) { return %x : i8 }
func.func @promises(%m: memref<i8>) { return }
func.func @aligned(%m: memref<i8> {llvm.align = 8}) { return }
func.func @modest(%m: memref<i8> {llvm.align = 8, llvm.noalias}) attributes {note} { return }
func.func private @far()
func.func @calls() { call @far() : () -> () return }
func.func private @near(i1)
func.func @tells(%x: i1) { call @near(%x) : (i1) -> () return }
func.func @bumps(%x: i1) {
  %m = memref.get_global @state : memref<i1>
  memref.store %x, %m[] : memref<i1>
  return
}

//--- after.mlir
memref.global constant @data : memref<2xi32> = dense<[1, 3]>
memref.global @shape : memref<3xi32> = dense<0>
memref.global constant @frozen : memref<i32> = dense<0>
memref.global @respelled : memref<2xi32> = dense<[0, 7]> {alignment = 64}
memref.global "private" @state : memref<i1> = dense<true>
func.func private @hidden() { return }
func.func @wrapped() { return }
func.func @extended(%x: i8) -> (i8 {llvm.zeroext}) { return %x : i8 }
func.func @promises(%m: memref<i8> {llvm.noalias}) { return }
func.func @aligned(%m: memref<i8> {llvm.align = 16}) { return }
func.func @modest(%m: memref<i8> {llvm.align = 4}) attributes {llvm.emit_c_interface} { return }
func.func private @far() attributes {llvm.emit_c_interface}
func.func @calls() { call @far() : () -> () return }
func.func private @near(i1)
func.func @tells(%x: i1) { call @near(%x) {arg_attrs = [{llvm.noundef}]} : (i1) -> () return }
func.func @bumps(%x: i1) {
  %m = memref.get_global @state : memref<i1>
  memref.store %x, %m[] : memref<i1>
  return
}
