// Compiled code on libpleat_apfloat prints what the interpreter prints.
// REQUIRES: mlir-runner
// RUN: pleat opt %s --convert-arith-to-apfloat --convert-math-to-apfloat \
// RUN:   | %{mlir-opt} --convert-scf-to-cf --convert-vector-to-llvm --convert-to-llvm --reconcile-unrealized-casts \
// RUN:   | %{mlir-runner} --entry-point-result=void \
// RUN:       --shared-libs=%{build}/libpleat_apfloat.so,%{mlir-libs}/libmlir_c_runner_utils.so > %t.native
// RUN: pleat run %s > %t.interpreted
// RUN: diff %t.native %t.interpreted
// RUN: pleat opt %s --convert-arith-to-apfloat --convert-math-to-apfloat | pleat run - | diff %t.native -
// RUN: FileCheck %s --match-full-lines < %t.native

func.func @flush(%x: f8E4M3FN) {
  %flushed = arith.flush_denormals %x : f8E4M3FN
  vector.print %flushed : f8E4M3FN
  return
}

func.func @arithmetic(%x: f8E4M3FN, %y: f8E4M3FN) {
  %remainder = arith.remf %x, %y : f8E4M3FN
  vector.print %remainder : f8E4M3FN
  %down = arith.divf %x, %y downward : f8E4M3FN
  vector.print %down : f8E4M3FN
  %up = arith.divf %x, %y upward : f8E4M3FN
  vector.print %up : f8E4M3FN
  %whole = arith.fptosi %up : f8E4M3FN to i32
  vector.print %whole : i32
  %narrow = arith.truncf %x upward : f8E4M3FN to f4E2M1FN
  vector.print %narrow : f4E2M1FN
  %fused = math.fma %x, %y, %x : f8E4M3FN
  vector.print %fused : f8E4M3FN
  return
}

// Each predicate as a digit of one number.
func.func @compare(%x: f8E4M3FN, %y: f8E4M3FN) {
  %0 = arith.cmpf oeq, %x, %y : f8E4M3FN
  %1 = arith.cmpf ogt, %x, %y : f8E4M3FN
  %2 = arith.cmpf oge, %x, %y : f8E4M3FN
  %3 = arith.cmpf olt, %x, %y : f8E4M3FN
  %4 = arith.cmpf ole, %x, %y : f8E4M3FN
  %5 = arith.cmpf one, %x, %y : f8E4M3FN
  %6 = arith.cmpf ord, %x, %y : f8E4M3FN
  %7 = arith.cmpf ueq, %x, %y : f8E4M3FN
  %8 = arith.cmpf ugt, %x, %y : f8E4M3FN
  %9 = arith.cmpf uge, %x, %y : f8E4M3FN
  %10 = arith.cmpf ult, %x, %y : f8E4M3FN
  %11 = arith.cmpf ule, %x, %y : f8E4M3FN
  %12 = arith.cmpf une, %x, %y : f8E4M3FN
  %13 = arith.cmpf uno, %x, %y : f8E4M3FN
  %14 = arith.cmpf true, %x, %y : f8E4M3FN
  %15 = arith.cmpf false, %x, %y : f8E4M3FN
  %all = vector.from_elements %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15 : vector<16xi1>
  %digits = vector.bitcast %all : vector<16xi1> to vector<1xi16>
  %number = vector.extract %digits[0] : i16 from vector<1xi16>
  vector.print %number : i16
  return
}

func.func @main() {
  %denormal = arith.constant -0.005859375 : f8E4M3FN
  %normal = arith.constant 0.015625 : f8E4M3FN
  // CHECK: -0
  call @flush(%denormal) : (f8E4M3FN) -> ()
  // CHECK-NEXT: 0.015625
  call @flush(%normal) : (f8E4M3FN) -> ()

  %five = arith.constant 5.0 : f8E4M3FN
  %three = arith.constant 3.0 : f8E4M3FN
  // CHECK-NEXT: 2
  // CHECK-NEXT: 1.625
  // CHECK-NEXT: 1.75
  // CHECK-NEXT: 1
  // CHECK-NEXT: 6
  // CHECK-NEXT: 20
  call @arithmetic(%five, %three) : (f8E4M3FN, f8E4M3FN) -> ()

  %nan = arith.constant 0x7F : f8E4M3FN
  // CHECK-NEXT: 23672
  call @compare(%three, %five) : (f8E4M3FN, f8E4M3FN) -> ()
  // CHECK-NEXT: 19157
  call @compare(%five, %five) : (f8E4M3FN, f8E4M3FN) -> ()
  // CHECK-NEXT: 21350
  call @compare(%five, %three) : (f8E4M3FN, f8E4M3FN) -> ()
  // CHECK-NEXT: 32640
  call @compare(%five, %nan) : (f8E4M3FN, f8E4M3FN) -> ()
  return
}
