// A dense narrowing is canonicalized only if every lane is exact, the last as much as the first.
// RUN: pleat opt --canonicalize %s | FileCheck %s --check-prefixes=CHECK,EXACT
// RUN: pleat opt --simplify %s | FileCheck %s --check-prefixes=CHECK,ROUNDED

// CHECK-LABEL: @exact
// CHECK-NEXT: 1.000000e+00, 1.125000e+00]> : tensor<72xf8E4M3FN>
// CHECK-NEXT: return
func.func @exact() -> tensor<72xf8E4M3FN> {
  %w = arith.constant dense<[1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.125]> : tensor<72xf32>
  %q = arith.truncf %w : tensor<72xf32> to tensor<72xf8E4M3FN>
  return %q : tensor<72xf8E4M3FN>
}

// CHECK-LABEL: @last_lane_rounds
// EXACT: arith.truncf
// ROUNDED-NEXT: 1.000000e+00, 1.250000e+00]> : tensor<72xf8E4M3FN>
// CHECK-NEXT: return
func.func @last_lane_rounds() -> tensor<72xf8E4M3FN> {
  %w = arith.constant dense<[1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.1875]> : tensor<72xf32>
  %q = arith.truncf %w : tensor<72xf32> to tensor<72xf8E4M3FN>
  return %q : tensor<72xf8E4M3FN>
}
