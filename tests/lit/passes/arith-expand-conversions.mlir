// Each option of --arith-expand expands the conversions of its own format. tests/unit/expand_test.c checks the values.
// RUN: pleat-opt %s > %t.same
// RUN: pleat-opt %s --arith-expand | diff %t.same -
// RUN: pleat-opt %s --arith-expand="include-bf16 include-f8e8m0 include-f4e2m1 include-f8e5m2 include-f8e4m3fn" > %t
// RUN: FileCheck %s --implicit-check-not='arith.{{extf|truncf|convertf}}' < %t

// DEFINE: %{left} = grep -E 'arith.(ext|trunc|convert)f' | grep -oE 'bf16|f[48]E[0-9A-Z]+' | sort -u | xargs
// RUN: pleat-opt %s --arith-expand=include-bf16 | %{left} | grep -x 'f4E2M1FN f8E4M3FN f8E5M2 f8E8M0FNU'
// RUN: pleat-opt %s --arith-expand=include-f4e2m1 | %{left} | grep -x 'bf16 f8E4M3FN f8E5M2 f8E8M0FNU'
// RUN: pleat-opt %s --arith-expand=include-f8e4m3fn | %{left} | grep -x 'bf16 f4E2M1FN f8E5M2 f8E8M0FNU'
// RUN: pleat-opt %s --arith-expand=include-f8e5m2 | %{left} | grep -x 'bf16 f4E2M1FN f8E4M3FN f8E8M0FNU'
// RUN: pleat-opt %s --arith-expand=include-f8e8m0 | %{left} | grep -x 'bf16 f4E2M1FN f8E4M3FN f8E5M2'

// CHECK-LABEL: @upper_half
// CHECK-NEXT: %0 = arith.bitcast %arg0 : bf16 to i16
// CHECK-NEXT: %1 = arith.extui %0 : i16 to i32
// CHECK-NEXT: %c16_i32 = arith.constant
// CHECK-NEXT: %2 = arith.shli %1, %c16_i32
// CHECK-NEXT: %3 = arith.bitcast %2 : i32 to f32
// CHECK-NEXT: %4 = arith.cmpf une, %3, %3
// CHECK-NEXT: %c32767_i32 = arith.constant
// CHECK-NEXT: %c32704_i16 = arith.constant
// CHECK-NEXT: %c16_i32_0 = arith.constant
// CHECK-NEXT: %c1_i32 = arith.constant
// CHECK-NEXT: %5 = arith.bitcast %3 : f32 to i32
// CHECK-NEXT: %6 = arith.shrui %5, %c16_i32_0
// CHECK-NEXT: %7 = arith.andi %6, %c1_i32
// CHECK-NEXT: %8 = arith.addi %7, %c32767_i32
// CHECK-NEXT: %9 = arith.addi %5, %8
// CHECK-NEXT: %10 = arith.shrui %9, %c16_i32_0
// CHECK-NEXT: %11 = arith.trunci %10 : i32 to i16
// CHECK-NEXT: %12 = arith.select %4, %c32704_i16, %11
// CHECK-NEXT: %13 = arith.bitcast %12 : i16 to bf16
func.func @upper_half(%x: bf16) -> bf16 {
  %wide = arith.extf %x : bf16 to f32
  %r = arith.truncf %wide : f32 to bf16
  return %r : bf16
}

// CHECK-LABEL: @shaped
// CHECK: arith.bitcast {{.*}} : vector<2x[4]xi8> to vector<2x[4]xf8E8M0FNU>
// CHECK: arith.bitcast {{.*}} : tensor<3xi8> to tensor<3xf8E4M3FN>
func.func @shaped(%v: vector<2x[4]xf8E8M0FNU>, %t: tensor<3xf8E5M2>) {
  %wide = arith.extf %v : vector<2x[4]xf8E8M0FNU> to vector<2x[4]xf32>
  %r = arith.truncf %wide toward_zero : vector<2x[4]xf32> to vector<2x[4]xf8E8M0FNU>
  %s = arith.convertf %t upward : tensor<3xf8E5M2> to tensor<3xf8E4M3FN>
  return
}

// Only an exact step goes through f32: f64 is rounded once.
// CHECK-LABEL: @other_widths
// CHECK: arith.extf {{.*}} : f32 to f64
// CHECK-NEXT: arith.bitcast {{.*}} : f64 to i64
// CHECK: arith.extf %arg1 : f16 to f32
func.func @other_widths(%x: f4E2M1FN, %half: f16) {
  %wide = arith.extf %x : f4E2M1FN to f64
  %r = arith.truncf %wide : f64 to f4E2M1FN
  %s = arith.truncf %half : f16 to f4E2M1FN
  return
}
