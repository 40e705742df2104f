// A function of libm means its math op, if the module only declares it, and with its own type.
// RUN: pleat run %s --entry declared 2.0 9.0 | FileCheck %s
// CHECK: 1.4142135 : f32
// CHECK-NEXT: 387420489.0 : f64
// CHECK-NEXT: 9.0 : f64
func.func private @sqrtf(f32) -> f32
func.func private @pow(f64, f64) -> f64
func.func private @exp(%x: f64) -> f64 {
  return %x : f64
}
func.func @declared(%x: f32, %y: f64) -> (f32, f64, f64) {
  %a = call @sqrtf(%x) : (f32) -> f32
  %b = call @pow(%y, %y) : (f64, f64) -> f64
  %c = call @exp(%y) : (f64) -> f64
  return %a, %b, %c : f32, f64, f64
}

// RUN: not pleat run %s --entry mistyped 2.0 2>&1 | FileCheck %s --check-prefix=MISTYPED
// MISTYPED: '@erf' cannot be run: it has no body
func.func private @erf(f32) -> f32
func.func @mistyped(%x: f32) -> f32 {
  %a = call @erf(%x) : (f32) -> f32
  return %a : f32
}
