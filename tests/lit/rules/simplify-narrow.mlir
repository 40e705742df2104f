// Narrowing under --simplify. A function named for a rule fires it, and one that ends in `stays` does not.
// RUN: pleat-opt %s --simplify -o %t && FileCheck %s < %t
// RUN: pleat-opt %t --simplify | diff %t -

// CHECK-LABEL: @narrow_cmpi(
// CHECK-NEXT: %0 = arith.cmpi ult, %arg0, %arg1 : i8
// CHECK-NEXT: %1 = arith.cmpi ugt, %arg0, %arg1 : i8
// CHECK-NEXT: return %0, %1 : i1, i1
func.func @narrow_cmpi(%x: i8, %y: i8) -> (i1, i1) {
  %0 = arith.extui %x : i8 to i32
  %1 = arith.extui %y : i8 to i32
  %2 = arith.cmpi slt, %0, %1 : i32
  %3 = arith.extsi %x : i8 to i32
  %4 = arith.extsi %y : i8 to i32
  %5 = arith.cmpi ugt, %3, %4 : i32
  return %2, %5 : i1, i1
}

// CHECK-LABEL: @narrow_cmpi_stays(
// CHECK-NEXT: %0 = arith.extui %arg0 : i8 to i32
// CHECK-NEXT: %1 = arith.extsi %arg1 : i8 to i32
// CHECK-NEXT: %2 = arith.cmpi slt, %0, %1 : i32
// CHECK-NEXT: return %2 : i1
func.func @narrow_cmpi_stays(%x: i8, %y: i8) -> i1 {
  %0 = arith.extui %x : i8 to i32
  %1 = arith.extsi %y : i8 to i32
  %2 = arith.cmpi slt, %0, %1 : i32
  return %2 : i1
}

// CHECK-LABEL: @narrow_cmpi_constant(
// CHECK-NEXT: %c-56_i8 = arith.constant -56 : i8
// CHECK-NEXT: %0 = arith.cmpi ult, %arg0, %c-56_i8 : i8
// CHECK-NEXT: return %0 : i1
func.func @narrow_cmpi_constant(%x: i8) -> i1 {
  %0 = arith.extui %x : i8 to i32
  %1 = arith.constant 200 : i32
  %2 = arith.cmpi slt, %0, %1 : i32
  return %2 : i1
}

// CHECK-LABEL: @narrow_cmpi_constant_stays(
// CHECK-NEXT: %c200_i32 = arith.constant 200 : i32
// CHECK-NEXT: %0 = arith.extsi %arg0 : i8 to i32
// CHECK-NEXT: %1 = arith.cmpi ult, %0, %c200_i32 : i32
// CHECK-NEXT: return %1 : i1
func.func @narrow_cmpi_constant_stays(%x: i8) -> i1 {
  %0 = arith.extsi %x : i8 to i32
  %1 = arith.constant 200 : i32
  %2 = arith.cmpi ult, %0, %1 : i32
  return %2 : i1
}

// CHECK-LABEL: @narrow_bitwise_constant(
// CHECK-NEXT: %c-6_i8 = arith.constant -6 : i8
// CHECK-NEXT: %0 = arith.xori %arg0, %c-6_i8 : i8
// CHECK-NEXT: %1 = arith.extsi %0 : i8 to i32
// CHECK-NEXT: return %1 : i32
func.func @narrow_bitwise_constant(%x: i8) -> i32 {
  %0 = arith.extsi %x : i8 to i32
  %1 = arith.constant -6 : i32
  %2 = arith.xori %0, %1 : i32
  return %2 : i32
}

// CHECK-LABEL: @narrow_bitwise_constant_stays(
// CHECK-NEXT: %c300_i32 = arith.constant 300 : i32
// CHECK-NEXT: %0 = arith.extui %arg0 : i8 to i32
// CHECK-NEXT: %1 = arith.xori %0, %c300_i32 : i32
// CHECK-NEXT: return %1 : i32
func.func @narrow_bitwise_constant_stays(%x: i8) -> i32 {
  %0 = arith.extui %x : i8 to i32
  %1 = arith.constant 300 : i32
  %2 = arith.xori %0, %1 : i32
  return %2 : i32
}

// CHECK-LABEL: @narrow_integer_op(
// CHECK-NEXT: %0 = arith.muli %arg0, %arg1 : i8
// CHECK-NEXT: return %0 : i8
func.func @narrow_integer_op(%x: i8, %y: i8) -> i8 {
  %0 = arith.extsi %x : i8 to i32
  %1 = arith.extui %y : i8 to i32
  %2 = arith.muli %0, %1 : i32
  %3 = arith.trunci %2 : i32 to i8
  return %3 : i8
}

// CHECK-LABEL: @narrow_integer_op_stays(
// CHECK-NEXT: %0 = arith.extsi %arg0 : i8 to i32
// CHECK-NEXT: %1 = arith.extui %arg1 : i8 to i32
// CHECK-NEXT: %2 = arith.muli %0, %1 : i32
// CHECK-NEXT: %3 = arith.trunci %2 : i32 to i16
// CHECK-NEXT: return %3 : i16
func.func @narrow_integer_op_stays(%x: i8, %y: i8) -> i16 {
  %0 = arith.extsi %x : i8 to i32
  %1 = arith.extui %y : i8 to i32
  %2 = arith.muli %0, %1 : i32
  %3 = arith.trunci %2 : i32 to i16
  return %3 : i16
}

// CHECK-LABEL: @narrow_integer_op_constant(
// CHECK-NEXT: %c44_i8 = arith.constant 44 : i8
// CHECK-NEXT: %0 = arith.addi %arg0, %c44_i8 : i8
// CHECK-NEXT: return %0 : i8
func.func @narrow_integer_op_constant(%x: i8) -> i8 {
  %0 = arith.extsi %x : i8 to i32
  %1 = arith.constant 300 : i32
  %2 = arith.addi %0, %1 : i32
  %3 = arith.trunci %2 : i32 to i8
  return %3 : i8
}

// CHECK-LABEL: @narrow_integer_op_constant_stays(
// CHECK-NEXT: %c300_i32 = arith.constant 300 : i32
// CHECK-NEXT: %0 = arith.extsi %arg0 : i8 to i32
// CHECK-NEXT: %1 = arith.addi %0, %c300_i32 : i32
// CHECK-NEXT: %2 = arith.trunci %1 : i32 to i8
// CHECK-NEXT: return %2, %1 : i8, i32
func.func @narrow_integer_op_constant_stays(%x: i8) -> (i8, i32) {
  %0 = arith.extsi %x : i8 to i32
  %1 = arith.constant 300 : i32
  %2 = arith.addi %0, %1 : i32
  %3 = arith.trunci %2 : i32 to i8
  return %3, %2 : i8, i32
}

// CHECK-LABEL: @narrow_subi_from_constant(
// CHECK-NEXT: %c44_i8 = arith.constant 44 : i8
// CHECK-NEXT: %0 = arith.subi %c44_i8, %arg0 : i8
// CHECK-NEXT: return %0 : i8
func.func @narrow_subi_from_constant(%x: i8) -> i8 {
  %0 = arith.constant 300 : i32
  %1 = arith.extsi %x : i8 to i32
  %2 = arith.subi %0, %1 : i32
  %3 = arith.trunci %2 : i32 to i8
  return %3 : i8
}

// CHECK-LABEL: @narrow_subi_from_constant_stays(
// CHECK-NEXT: %c300_i32 = arith.constant 300 : i32
// CHECK-NEXT: %0 = arith.extsi %arg0 : i8 to i32
// CHECK-NEXT: %1 = arith.subi %c300_i32, %0 : i32
// CHECK-NEXT: %2 = arith.trunci %1 : i32 to i8
// CHECK-NEXT: return %2, %1 : i8, i32
func.func @narrow_subi_from_constant_stays(%x: i8) -> (i8, i32) {
  %0 = arith.constant 300 : i32
  %1 = arith.extsi %x : i8 to i32
  %2 = arith.subi %0, %1 : i32
  %3 = arith.trunci %2 : i32 to i8
  return %3, %2 : i8, i32
}

// CHECK-LABEL: @narrow_select(
// CHECK-NEXT: %0 = arith.select %arg0, %arg1, %arg2 : i8
// CHECK-NEXT: %1 = arith.extsi %0 : i8 to i32
// CHECK-NEXT: return %1 : i32
func.func @narrow_select(%p: i1, %x: i8, %y: i8) -> i32 {
  %0 = arith.extsi %x : i8 to i32
  %1 = arith.extsi %y : i8 to i32
  %2 = arith.select %p, %0, %1 : i32
  return %2 : i32
}

// CHECK-LABEL: @narrow_select_stays(
// CHECK-NEXT: %0 = arith.extsi %arg1 : i8 to i32
// CHECK-NEXT: %1 = arith.extui %arg2 : i8 to i32
// CHECK-NEXT: %2 = arith.select %arg0, %0, %1 : i32
// CHECK-NEXT: return %2 : i32
func.func @narrow_select_stays(%p: i1, %x: i8, %y: i8) -> i32 {
  %0 = arith.extsi %x : i8 to i32
  %1 = arith.extui %y : i8 to i32
  %2 = arith.select %p, %0, %1 : i32
  return %2 : i32
}

// CHECK-LABEL: @narrow_select_constant(
// CHECK-NEXT: %cst = arith.constant 5.000000e-01 : f16
// CHECK-NEXT: %0 = arith.select %arg0, %cst, %arg1 : f16
// CHECK-NEXT: %1 = arith.extf %0 : f16 to f32
// CHECK-NEXT: return %1 : f32
func.func @narrow_select_constant(%p: i1, %x: f16) -> f32 {
  %0 = arith.constant 0.5 : f32
  %1 = arith.extf %x : f16 to f32
  %2 = arith.select %p, %0, %1 : f32
  return %2 : f32
}

// CHECK-LABEL: @narrow_select_constant_stays(
// CHECK-NEXT: %cst = arith.constant 1.000000e-01 : f32
// CHECK-NEXT: %0 = arith.extf %arg1 : f16 to f32
// CHECK-NEXT: %1 = arith.select %arg0, %cst, %0 : f32
// CHECK-NEXT: return %1 : f32
func.func @narrow_select_constant_stays(%p: i1, %x: f16) -> f32 {
  %0 = arith.constant 0.1 : f32
  %1 = arith.extf %x : f16 to f32
  %2 = arith.select %p, %0, %1 : f32
  return %2 : f32
}

// CHECK-LABEL: @narrow_cmpf(
// CHECK-NEXT: %0 = arith.cmpf olt, %arg0, %arg1 : f16
// CHECK-NEXT: return %0 : i1
func.func @narrow_cmpf(%x: f16, %y: f16, %a: bf16) -> i1 {
  %0 = arith.extf %x : f16 to f32
  %1 = arith.extf %y : f16 to f32
  %2 = arith.cmpf olt, %0, %1 : f32
  return %2 : i1
}

// CHECK-LABEL: @narrow_cmpf_stays(
// CHECK-NEXT: %0 = arith.extf %arg0 : f16 to f32
// CHECK-NEXT: %1 = arith.extf %arg2 : bf16 to f32
// CHECK-NEXT: %2 = arith.cmpf olt, %0, %1 : f32
// CHECK-NEXT: return %2 : i1
func.func @narrow_cmpf_stays(%x: f16, %y: f16, %a: bf16) -> i1 {
  %0 = arith.extf %x : f16 to f32
  %1 = arith.extf %a : bf16 to f32
  %2 = arith.cmpf olt, %0, %1 : f32
  return %2 : i1
}

// CHECK-LABEL: @narrow_cmpf_constant(
// CHECK-NEXT: %cst = arith.constant 5.000000e-01 : f16
// CHECK-NEXT: %0 = arith.cmpf olt, %arg0, %cst : f16
// CHECK-NEXT: return %0 : i1
func.func @narrow_cmpf_constant(%x: f16) -> i1 {
  %0 = arith.extf %x : f16 to f32
  %1 = arith.constant 0.5 : f32
  %2 = arith.cmpf olt, %0, %1 : f32
  return %2 : i1
}

// CHECK-LABEL: @narrow_cmpf_constant_stays(
// CHECK-NEXT: %cst = arith.constant 1.000000e-01 : f32
// CHECK-NEXT: %0 = arith.extf %arg0 : f16 to f32
// CHECK-NEXT: %1 = arith.cmpf olt, %0, %cst : f32
// CHECK-NEXT: return %1 : i1
func.func @narrow_cmpf_constant_stays(%x: f16) -> i1 {
  %0 = arith.extf %x : f16 to f32
  %1 = arith.constant 0.1 : f32
  %2 = arith.cmpf olt, %0, %1 : f32
  return %2 : i1
}

// CHECK-LABEL: @narrow_sign_op(
// CHECK-NEXT: %0 = arith.negf %arg0 : f16
// CHECK-NEXT: %1 = arith.extf %0 : f16 to f32
// CHECK-NEXT: return %1 : f32
func.func @narrow_sign_op(%x: f16, %y: f8E4M3FNUZ) -> f32 {
  %0 = arith.extf %x : f16 to f32
  %1 = arith.negf %0 : f32
  return %1 : f32
}

// CHECK-LABEL: @narrow_sign_op_stays(
// CHECK-NEXT: %0 = arith.extf %arg1 : f8E4M3FNUZ to f32
// CHECK-NEXT: %1 = arith.negf %0 : f32
// CHECK-NEXT: return %1 : f32
func.func @narrow_sign_op_stays(%x: f16, %y: f8E4M3FNUZ) -> f32 {
  %0 = arith.extf %y : f8E4M3FNUZ to f32
  %1 = arith.negf %0 : f32
  return %1 : f32
}

// CHECK-LABEL: @narrow_truncated_sign_op(
// CHECK-NEXT: %0 = arith.extf %arg0 : f16 to f32
// CHECK-NEXT: %1 = math.absf %arg0 : f16
// CHECK-NEXT: return %1, %0 : f16, f32
func.func @narrow_truncated_sign_op(%x: f16, %y: f8E4M3FNUZ) -> (f16, f32) {
  %0 = arith.extf %x : f16 to f32
  %1 = math.absf %0 : f32
  %2 = arith.truncf %1 : f32 to f16
  return %2, %0 : f16, f32
}

// CHECK-LABEL: @narrow_truncated_sign_op_stays(
// CHECK-NEXT: %0 = arith.extf %arg1 : f8E4M3FNUZ to f32
// CHECK-NEXT: %1 = arith.negf %0 : f32
// CHECK-NEXT: %2 = arith.truncf %1 : f32 to f8E4M3FNUZ
// CHECK-NEXT: return %2 : f8E4M3FNUZ
func.func @narrow_truncated_sign_op_stays(%x: f16, %y: f8E4M3FNUZ) -> f8E4M3FNUZ {
  %0 = arith.extf %y : f8E4M3FNUZ to f32
  %1 = arith.negf %0 : f32
  %2 = arith.truncf %1 : f32 to f8E4M3FNUZ
  return %2 : f8E4M3FNUZ
}

// CHECK-LABEL: @narrow_float_op(
// CHECK-NEXT: %0 = arith.mulf %arg0, %arg1 : bf16
// CHECK-NEXT: return %0 : bf16
func.func @narrow_float_op(%x: bf16, %y: bf16, %a: f64, %b: f64) -> bf16 {
  %0 = arith.extf %x : bf16 to f32
  %1 = arith.extf %y : bf16 to f32
  %2 = arith.mulf %0, %1 fastmath<ninf> : f32
  %3 = arith.truncf %2 : f32 to bf16
  return %3 : bf16
}

// CHECK-LABEL: @narrow_float_op_stays(
// CHECK-NEXT: %0 = arith.extf %arg2 : f64 to f80
// CHECK-NEXT: %1 = arith.extf %arg3 : f64 to f80
// CHECK-NEXT: %2 = arith.addf %0, %1 : f80
// CHECK-NEXT: %3 = arith.truncf %2 : f80 to f64
// CHECK-NEXT: return %3 : f64
func.func @narrow_float_op_stays(%x: bf16, %y: bf16, %a: f64, %b: f64) -> f64 {
  %0 = arith.extf %a : f64 to f80
  %1 = arith.extf %b : f64 to f80
  %2 = arith.addf %0, %1 : f80
  %3 = arith.truncf %2 : f80 to f64
  return %3 : f64
}

// CHECK-LABEL: @narrow_float_op_constant(
// CHECK-NEXT: %cst = arith.constant 3.000000e+00 : f16
// CHECK-NEXT: %0 = arith.divf %cst, %arg0 : f16
// CHECK-NEXT: return %0 : f16
func.func @narrow_float_op_constant(%x: f16) -> f16 {
  %0 = arith.constant 3.0 : f32
  %1 = arith.extf %x : f16 to f32
  %2 = arith.divf %0, %1 : f32
  %3 = arith.truncf %2 : f32 to f16
  return %3 : f16
}

// CHECK-LABEL: @narrow_float_op_constant_stays(
// CHECK-NEXT: %cst = arith.constant 1.000000e-01 : f32
// CHECK-NEXT: %0 = arith.extf %arg0 : f16 to f32
// CHECK-NEXT: %1 = arith.addf %0, %cst : f32
// CHECK-NEXT: %2 = arith.truncf %1 : f32 to f16
// CHECK-NEXT: return %2 : f16
func.func @narrow_float_op_constant_stays(%x: f16) -> f16 {
  %0 = arith.extf %x : f16 to f32
  %1 = arith.constant 0.1 : f32
  %2 = arith.addf %0, %1 : f32
  %3 = arith.truncf %2 : f32 to f16
  return %3 : f16
}

// CHECK-LABEL: @narrow_sqrt(
// CHECK-NEXT: %0 = math.sqrt %arg0 : f32
// CHECK-NEXT: return %0 : f32
func.func @narrow_sqrt(%x: f32, %y: f64) -> f32 {
  %0 = arith.extf %x : f32 to f64
  %1 = math.sqrt %0 : f64
  %2 = arith.truncf %1 : f64 to f32
  return %2 : f32
}

// CHECK-LABEL: @narrow_sqrt_stays(
// CHECK-NEXT: %0 = arith.extf %arg1 : f64 to f80
// CHECK-NEXT: %1 = math.sqrt %0 : f80
// CHECK-NEXT: %2 = arith.truncf %1 : f80 to f64
// CHECK-NEXT: return %2 : f64
func.func @narrow_sqrt_stays(%x: f32, %y: f64) -> f64 {
  %0 = arith.extf %y : f64 to f80
  %1 = math.sqrt %0 : f80
  %2 = arith.truncf %1 : f80 to f64
  return %2 : f64
}

// An extension may give a NaN either sign, so absf moves before it only where there is no NaN.
// CHECK-LABEL: @absf_of_extension(
// CHECK-NEXT: %0 = arith.extf %arg0 : f16 to f32
// CHECK-NEXT: %1 = math.absf %0 : f32
// CHECK-NEXT: %2 = math.absf %arg1 fastmath<nnan> : f16
// CHECK-NEXT: %3 = arith.extf %2 : f16 to f32
func.func @absf_of_extension(%x: f16, %y: f16) -> (f32, f32) {
  %0 = arith.extf %x : f16 to f32
  %1 = math.absf %0 : f32
  %2 = arith.extf %y : f16 to f32
  %3 = math.absf %2 fastmath<nnan> : f32
  return %1, %3 : f32, f32
}
