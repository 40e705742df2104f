// Float algebra under --simplify. A function named for a rule fires it, and one that ends in `stays` does not.
// RUN: pleat-opt %s --simplify -o %t && FileCheck %s < %t
// RUN: pleat-opt %t --simplify | diff %t -

// CHECK-LABEL: @mulf_minus_one(
// CHECK-NEXT: %0 = arith.negf %arg0 : f32
// CHECK-NEXT: return %0 : f32
func.func @mulf_minus_one(%x: f32) -> f32 {
  %0 = arith.constant -1.0 : f32
  %1 = arith.mulf %x, %0 : f32
  return %1 : f32
}

// CHECK-LABEL: @mulf_minus_one_stays(
// CHECK-NEXT: %cst = arith.constant -2.000000e+00 : f32
// CHECK-NEXT: %0 = arith.mulf %arg0, %cst : f32
// CHECK-NEXT: return %0 : f32
func.func @mulf_minus_one_stays(%x: f32) -> f32 {
  %0 = arith.constant -2.0 : f32
  %1 = arith.mulf %x, %0 : f32
  return %1 : f32
}

// CHECK-LABEL: @subf_negated(
// CHECK-NEXT: %0 = arith.addf %arg0, %arg1 : f32
// CHECK-NEXT: return %0 : f32
func.func @subf_negated(%x: f32, %y: f32) -> f32 {
  %0 = arith.negf %y : f32
  %1 = arith.subf %x, %0 : f32
  return %1 : f32
}

// CHECK-LABEL: @subf_negated_stays(
// CHECK-NEXT: %0 = arith.negf %arg0 : f32
// CHECK-NEXT: %1 = arith.subf %0, %arg1 : f32
// CHECK-NEXT: return %1 : f32
func.func @subf_negated_stays(%x: f32, %y: f32) -> f32 {
  %0 = arith.negf %x : f32
  %1 = arith.subf %0, %y : f32
  return %1 : f32
}

// CHECK-LABEL: @absf_ignores_sign(
// CHECK-NEXT: %0 = math.absf %arg0 : f32
// CHECK-NEXT: %1 = math.absf %arg1 : f32
// CHECK-NEXT: return %0, %1, %0 : f32, f32, f32
func.func @absf_ignores_sign(%x: f32, %y: f32) -> (f32, f32, f32) {
  %0 = arith.negf %x : f32
  %1 = math.absf %0 : f32
  %2 = math.absf %y : f32
  %3 = math.absf %2 : f32
  %4 = math.copysign %x, %y : f32
  %5 = math.absf %4 : f32
  return %1, %3, %5 : f32, f32, f32
}

// CHECK-LABEL: @absf_ignores_sign_stays(
// CHECK-NEXT: %0 = math.absf %arg0 : f32
// CHECK-NEXT: %1 = arith.negf %0 : f32
// CHECK-NEXT: return %1 : f32
func.func @absf_ignores_sign_stays(%x: f32, %y: f32) -> f32 {
  %0 = math.absf %x : f32
  %1 = arith.negf %0 : f32
  return %1 : f32
}

// CHECK-LABEL: @divf_by_power_of_two(
// CHECK-NEXT: %cst = arith.constant 1.250000e-01 : f16
// CHECK-NEXT: %0 = arith.mulf %arg0, %cst : f16
// CHECK-NEXT: return %0 : f16
func.func @divf_by_power_of_two(%x: f16) -> f16 {
  %0 = arith.constant 8.0 : f16
  %1 = arith.divf %x, %0 : f16
  return %1 : f16
}

// CHECK-LABEL: @divf_by_power_of_two_stays_1(
// CHECK-NEXT: %cst = arith.constant 3.000000e+00 : f16
// CHECK-NEXT: %0 = arith.divf %arg0, %cst : f16
// CHECK-NEXT: return %0 : f16
func.func @divf_by_power_of_two_stays_1(%x: f16) -> f16 {
  %0 = arith.constant 3.0 : f16
  %1 = arith.divf %x, %0 : f16
  return %1 : f16
}

// CHECK-LABEL: @divf_by_power_of_two_stays_2(
// CHECK-NEXT: %cst = arith.constant 5.960460e-08 : f16
// CHECK-NEXT: %0 = arith.divf %arg0, %cst : f16
// CHECK-NEXT: return %0 : f16
func.func @divf_by_power_of_two_stays_2(%x: f16) -> f16 {
  %0 = arith.constant 0x0001 : f16
  %1 = arith.divf %x, %0 : f16
  return %1 : f16
}

// CHECK-LABEL: @divf_by_constant(
// CHECK-NEXT: %cst = arith.constant 2.000000e-01 : f32
// CHECK-NEXT: %0 = arith.mulf %arg0, %cst fastmath<arcp> : f32
// CHECK-NEXT: return %0 : f32
func.func @divf_by_constant(%x: f32) -> f32 {
  %0 = arith.constant 5.0 : f32
  %1 = arith.divf %x, %0 fastmath<arcp> : f32
  return %1 : f32
}

// CHECK-LABEL: @divf_by_constant_stays_1(
// CHECK-NEXT: %cst = arith.constant 5.000000e+00 : f32
// CHECK-NEXT: %0 = arith.divf %arg0, %cst fastmath<reassoc> : f32
// CHECK-NEXT: return %0 : f32
func.func @divf_by_constant_stays_1(%x: f32) -> f32 {
  %0 = arith.constant 5.0 : f32
  %1 = arith.divf %x, %0 fastmath<reassoc> : f32
  return %1 : f32
}

// CHECK-LABEL: @divf_by_constant_stays_2(
// CHECK-NEXT: %cst = arith.constant 3.000000e+38 : f32
// CHECK-NEXT: %0 = arith.divf %arg0, %cst fastmath<arcp> : f32
// CHECK-NEXT: return %0 : f32
func.func @divf_by_constant_stays_2(%x: f32) -> f32 {
  %0 = arith.constant 3.0e38 : f32
  %1 = arith.divf %x, %0 fastmath<arcp> : f32
  return %1 : f32
}

// CHECK-LABEL: @merge_float_factors(
// CHECK-NEXT: %cst = arith.constant 4.200000e+01 : f32
// CHECK-NEXT: %cst_0 = arith.constant 1.500000e+01 : f32
// CHECK-NEXT: %0 = arith.mulf %arg0, %cst_0 fastmath<reassoc> : f32
// CHECK-NEXT: %1 = arith.divf %cst, %arg0 fastmath<reassoc> : f32
// CHECK-NEXT: return %0, %1 : f32, f32
func.func @merge_float_factors(%x: f32) -> (f32, f32) {
  %0 = arith.constant 3.0 : f32
  %1 = arith.mulf %x, %0 fastmath<reassoc> : f32
  %2 = arith.constant 5.0 : f32
  %3 = arith.mulf %1, %2 fastmath<reassoc> : f32
  %4 = arith.constant 7.0 : f32
  %5 = arith.divf %4, %x fastmath<reassoc> : f32
  %6 = arith.constant 6.0 : f32
  %7 = arith.mulf %5, %6 fastmath<reassoc> : f32
  return %3, %7 : f32, f32
}

// CHECK-LABEL: @merge_float_factors_stays_1(
// CHECK-NEXT: %cst = arith.constant 5.000000e+00 : f32
// CHECK-NEXT: %cst_0 = arith.constant 3.000000e+00 : f32
// CHECK-NEXT: %0 = arith.mulf %arg0, %cst_0 : f32
// CHECK-NEXT: %1 = arith.mulf %0, %cst fastmath<reassoc> : f32
// CHECK-NEXT: return %1 : f32
func.func @merge_float_factors_stays_1(%x: f32) -> f32 {
  %0 = arith.constant 3.0 : f32
  %1 = arith.mulf %x, %0 : f32
  %2 = arith.constant 5.0 : f32
  %3 = arith.mulf %1, %2 fastmath<reassoc> : f32
  return %3 : f32
}

// CHECK-LABEL: @merge_float_factors_stays_2(
// CHECK-NEXT: %cst = arith.constant 1.000000e+30 : f32
// CHECK-NEXT: %0 = arith.mulf %arg0, %cst fastmath<fast> : f32
// CHECK-NEXT: %1 = arith.mulf %0, %cst fastmath<fast> : f32
// CHECK-NEXT: return %1 : f32
func.func @merge_float_factors_stays_2(%x: f32) -> f32 {
  %0 = arith.constant 1.0e30 : f32
  %1 = arith.mulf %x, %0 fastmath<fast> : f32
  %2 = arith.mulf %1, %0 fastmath<fast> : f32
  return %2 : f32
}

// CHECK-LABEL: @merge_float_terms(
// CHECK-NEXT: %cst = arith.constant 1.300000e+01 : f32
// CHECK-NEXT: %cst_0 = arith.constant -2.000000e+00 : f32
// CHECK-NEXT: %0 = arith.addf %arg0, %cst_0 fastmath<reassoc,nsz> : f32
// CHECK-NEXT: %1 = arith.subf %cst, %arg0 fastmath<reassoc,nsz,arcp,contract,afn> : f32
// CHECK-NEXT: return %0, %1 : f32, f32
func.func @merge_float_terms(%x: f32) -> (f32, f32) {
  %0 = arith.constant 3.0 : f32
  %1 = arith.addf %x, %0 fastmath<reassoc> : f32
  %2 = arith.constant 5.0 : f32
  %3 = arith.subf %1, %2 fastmath<reassoc,nsz> : f32
  %4 = arith.constant 7.0 : f32
  %5 = arith.subf %4, %x fastmath<fast> : f32
  %6 = arith.constant 6.0 : f32
  %7 = arith.addf %5, %6 fastmath<fast> : f32
  return %3, %7 : f32, f32
}

// CHECK-LABEL: @merge_float_terms_stays_1(
// CHECK-NEXT: %cst = arith.constant 5.000000e+00 : f32
// CHECK-NEXT: %cst_0 = arith.constant 3.000000e+00 : f32
// CHECK-NEXT: %0 = arith.addf %arg0, %cst_0 fastmath<reassoc> : f32
// CHECK-NEXT: %1 = arith.addf %0, %cst fastmath<reassoc> : f32
// CHECK-NEXT: return %1 : f32
func.func @merge_float_terms_stays_1(%x: f32) -> f32 {
  %0 = arith.constant 3.0 : f32
  %1 = arith.addf %x, %0 fastmath<reassoc> : f32
  %2 = arith.constant 5.0 : f32
  %3 = arith.addf %1, %2 fastmath<reassoc> : f32
  return %3 : f32
}

// CHECK-LABEL: @merge_float_terms_stays_2(
// CHECK-NEXT: %cst = arith.constant 1.000000e+00 : f32
// CHECK-NEXT: %cst_0 = arith.constant 1.000000e+30 : f32
// CHECK-NEXT: %0 = arith.addf %arg0, %cst_0 fastmath<fast> : f32
// CHECK-NEXT: %1 = arith.addf %0, %cst fastmath<fast> : f32
// CHECK-NEXT: return %1 : f32
func.func @merge_float_terms_stays_2(%x: f32) -> f32 {
  %0 = arith.constant 1.0e30 : f32
  %1 = arith.addf %x, %0 fastmath<fast> : f32
  %2 = arith.constant 1.0 : f32
  %3 = arith.addf %1, %2 fastmath<fast> : f32
  return %3 : f32
}

// CHECK-LABEL: @exp_product(
// CHECK-NEXT: %0 = arith.addf %arg0, %arg1 fastmath<reassoc> : f32
// CHECK-NEXT: %1 = math.exp %0 fastmath<reassoc> : f32
// CHECK-NEXT: return %1 : f32
func.func @exp_product(%x: f32, %y: f32) -> f32 {
  %0 = math.exp %x fastmath<reassoc> : f32
  %1 = math.exp %y fastmath<reassoc> : f32
  %2 = arith.mulf %0, %1 fastmath<reassoc> : f32
  return %2 : f32
}

// CHECK-LABEL: @exp_product_stays_1(
// CHECK-NEXT: %0 = math.exp %arg0 fastmath<reassoc> : f32
// CHECK-NEXT: %1 = math.exp %arg1 fastmath<reassoc> : f32
// CHECK-NEXT: %2 = arith.mulf %0, %1 : f32
// CHECK-NEXT: return %2 : f32
func.func @exp_product_stays_1(%x: f32, %y: f32) -> f32 {
  %0 = math.exp %x fastmath<reassoc> : f32
  %1 = math.exp %y fastmath<reassoc> : f32
  %2 = arith.mulf %0, %1 : f32
  return %2 : f32
}

// CHECK-LABEL: @exp_product_stays_2(
// CHECK-NEXT: %0 = math.exp %arg0 fastmath<reassoc> : f32
// CHECK-NEXT: %1 = math.exp %arg1 fastmath<reassoc> : f32
// CHECK-NEXT: %2 = arith.mulf %0, %1 fastmath<reassoc> : f32
// CHECK-NEXT: return %2, %0 : f32, f32
func.func @exp_product_stays_2(%x: f32, %y: f32) -> (f32, f32) {
  %0 = math.exp %x fastmath<reassoc> : f32
  %1 = math.exp %y fastmath<reassoc> : f32
  %2 = arith.mulf %0, %1 fastmath<reassoc> : f32
  return %2, %0 : f32, f32
}

// CHECK-LABEL: @log_of_exp(
// CHECK-NEXT: return %arg0 : f32
func.func @log_of_exp(%x: f32) -> f32 {
  %0 = math.exp %x fastmath<reassoc> : f32
  %1 = math.log %0 fastmath<reassoc> : f32
  return %1 : f32
}

// CHECK-LABEL: @log_of_exp_stays(
// CHECK-NEXT: %0 = math.exp %arg0 : f32
// CHECK-NEXT: %1 = math.log %0 fastmath<reassoc> : f32
// CHECK-NEXT: %2 = math.exp2 %arg0 fastmath<fast> : f32
// CHECK-NEXT: %3 = math.log %2 fastmath<fast> : f32
// CHECK-NEXT: return %1, %3 : f32, f32
func.func @log_of_exp_stays(%x: f32) -> (f32, f32) {
  %0 = math.exp %x : f32
  %1 = math.log %0 fastmath<reassoc> : f32
  %2 = math.exp2 %x fastmath<fast> : f32
  %3 = math.log %2 fastmath<fast> : f32
  return %1, %3 : f32, f32
}

// CHECK-LABEL: @exp_of_log(
// CHECK-NEXT: return %arg0 : f32
func.func @exp_of_log(%x: f32) -> f32 {
  %0 = math.log2 %x fastmath<reassoc> : f32
  %1 = math.exp2 %0 fastmath<fast> : f32
  return %1 : f32
}

// CHECK-LABEL: @exp_of_log_stays(
// CHECK-NEXT: %0 = math.log2 %arg0 fastmath<reassoc> : f32
// CHECK-NEXT: %1 = math.exp2 %0 fastmath<reassoc> : f32
// CHECK-NEXT: return %1 : f32
func.func @exp_of_log_stays(%x: f32) -> f32 {
  %0 = math.log2 %x fastmath<reassoc> : f32
  %1 = math.exp2 %0 fastmath<reassoc> : f32
  return %1 : f32
}

// CHECK-LABEL: @sqrt_squared(
// CHECK-NEXT: return %arg0 : f32
func.func @sqrt_squared(%x: f32) -> f32 {
  %0 = math.sqrt %x fastmath<reassoc> : f32
  %1 = arith.mulf %0, %0 fastmath<fast> : f32
  return %1 : f32
}

// CHECK-LABEL: @sqrt_squared_stays(
// CHECK-NEXT: %0 = math.sqrt %arg0 fastmath<reassoc> : f32
// CHECK-NEXT: %1 = arith.mulf %0, %0 fastmath<reassoc> : f32
// CHECK-NEXT: return %1 : f32
func.func @sqrt_squared_stays(%x: f32) -> f32 {
  %0 = math.sqrt %x fastmath<reassoc> : f32
  %1 = arith.mulf %0, %0 fastmath<reassoc> : f32
  return %1 : f32
}

// CHECK-LABEL: @sqrt_of_square(
// CHECK-NEXT: %0 = math.absf %arg0 : f32
// CHECK-NEXT: return %0 : f32
func.func @sqrt_of_square(%x: f32) -> f32 {
  %0 = arith.mulf %x, %x fastmath<reassoc> : f32
  %1 = math.sqrt %0 fastmath<reassoc> : f32
  return %1 : f32
}

// CHECK-LABEL: @sqrt_of_square_stays(
// CHECK-NEXT: %0 = arith.mulf %arg0, %arg0 fastmath<reassoc> : f32
// CHECK-NEXT: %1 = math.sqrt %0 : f32
// CHECK-NEXT: return %1 : f32
func.func @sqrt_of_square_stays(%x: f32) -> f32 {
  %0 = arith.mulf %x, %x fastmath<reassoc> : f32
  %1 = math.sqrt %0 : f32
  return %1 : f32
}

// CHECK-LABEL: @sqrt_product(
// CHECK-NEXT: %0 = arith.mulf %arg0, %arg1 fastmath<reassoc> : f32
// CHECK-NEXT: %1 = math.sqrt %0 fastmath<reassoc> : f32
// CHECK-NEXT: return %1 : f32
func.func @sqrt_product(%x: f32, %y: f32) -> f32 {
  %0 = math.sqrt %x fastmath<reassoc> : f32
  %1 = math.sqrt %y fastmath<reassoc> : f32
  %2 = arith.mulf %0, %1 fastmath<reassoc,nnan> : f32
  return %2 : f32
}

// CHECK-LABEL: @sqrt_product_stays(
// CHECK-NEXT: %0 = math.sqrt %arg0 fastmath<reassoc> : f32
// CHECK-NEXT: %1 = math.sqrt %arg1 fastmath<reassoc> : f32
// CHECK-NEXT: %2 = arith.mulf %0, %1 fastmath<reassoc> : f32
// CHECK-NEXT: return %2 : f32
func.func @sqrt_product_stays(%x: f32, %y: f32) -> f32 {
  %0 = math.sqrt %x fastmath<reassoc> : f32
  %1 = math.sqrt %y fastmath<reassoc> : f32
  %2 = arith.mulf %0, %1 fastmath<reassoc> : f32
  return %2 : f32
}

// CHECK-LABEL: @divf_by_sqrt(
// CHECK-NEXT: %0 = math.rsqrt %arg1 fastmath<afn> : f32
// CHECK-NEXT: %1 = arith.mulf %arg0, %0 fastmath<reassoc,arcp,contract,afn> : f32
// CHECK-NEXT: return %1 : f32
func.func @divf_by_sqrt(%x: f32, %y: f32) -> f32 {
  %0 = math.sqrt %y fastmath<afn> : f32
  %1 = arith.divf %x, %0 fastmath<fast> : f32
  return %1 : f32
}

// CHECK-LABEL: @divf_by_sqrt_stays(
// CHECK-NEXT: %0 = math.sqrt %arg1 : f32
// CHECK-NEXT: %1 = arith.divf %arg0, %0 fastmath<fast> : f32
// CHECK-NEXT: return %1 : f32
func.func @divf_by_sqrt_stays(%x: f32, %y: f32) -> f32 {
  %0 = math.sqrt %y : f32
  %1 = arith.divf %x, %0 fastmath<fast> : f32
  return %1 : f32
}

// CHECK-LABEL: @fuse_multiply_add(
// CHECK-NEXT: %0 = math.fma %arg0, %arg1, %arg2 fastmath<contract> : f32
// CHECK-NEXT: return %0 : f32
func.func @fuse_multiply_add(%x: f32, %y: f32, %z: f32) -> f32 {
  %0 = arith.mulf %x, %y fastmath<contract> : f32
  %1 = arith.addf %z, %0 fastmath<contract> : f32
  return %1 : f32
}

// CHECK-LABEL: @fuse_multiply_add_stays_1(
// CHECK-NEXT: %0 = arith.mulf %arg0, %arg1 : f32
// CHECK-NEXT: %1 = arith.addf %0, %arg2 fastmath<contract> : f32
// CHECK-NEXT: return %1 : f32
func.func @fuse_multiply_add_stays_1(%x: f32, %y: f32, %z: f32) -> f32 {
  %0 = arith.mulf %x, %y : f32
  %1 = arith.addf %0, %z fastmath<contract> : f32
  return %1 : f32
}

// CHECK-LABEL: @fuse_multiply_add_stays_2(
// CHECK-NEXT: %0 = arith.mulf %arg0, %arg1 fastmath<contract> : f32
// CHECK-NEXT: %1 = arith.addf %0, %arg2 fastmath<contract> : f32
// CHECK-NEXT: return %1, %0 : f32, f32
func.func @fuse_multiply_add_stays_2(%x: f32, %y: f32, %z: f32) -> (f32, f32) {
  %0 = arith.mulf %x, %y fastmath<contract> : f32
  %1 = arith.addf %0, %z fastmath<contract> : f32
  return %1, %0 : f32, f32
}

// CHECK-LABEL: @fuse_multiply_subtract(
// CHECK-NEXT: %cst = arith.constant -5.000000e+00 : f32
// CHECK-NEXT: %cst_0 = arith.constant -3.000000e+00 : f32
// CHECK-NEXT: %0 = math.fma %arg0, %arg1, %cst_0 fastmath<contract> : f32
// CHECK-NEXT: %1 = math.fma %arg0, %cst, %arg1 fastmath<contract> : f32
// CHECK-NEXT: return %0, %1 : f32, f32
func.func @fuse_multiply_subtract(%x: f32, %y: f32) -> (f32, f32) {
  %0 = arith.mulf %x, %y fastmath<contract> : f32
  %1 = arith.constant 3.0 : f32
  %2 = arith.subf %0, %1 fastmath<contract> : f32
  %3 = arith.constant 5.0 : f32
  %4 = arith.mulf %x, %3 fastmath<contract> : f32
  %5 = arith.subf %y, %4 fastmath<contract> : f32
  return %2, %5 : f32, f32
}

// CHECK-LABEL: @fuse_multiply_subtract_stays(
// CHECK-NEXT: %cst = arith.constant 3.000000e+00 : f32
// CHECK-NEXT: %0 = arith.mulf %arg0, %arg1 fastmath<contract> : f32
// CHECK-NEXT: %1 = arith.subf %0, %cst : f32
// CHECK-NEXT: return %1 : f32
func.func @fuse_multiply_subtract_stays(%x: f32, %y: f32) -> f32 {
  %0 = arith.mulf %x, %y fastmath<contract> : f32
  %1 = arith.constant 3.0 : f32
  %2 = arith.subf %0, %1 : f32
  return %2 : f32
}

// CHECK-LABEL: @cmpf_nan(
// CHECK-NEXT: %cst = arith.constant dense<true> : vector<4xi1>
// CHECK-NEXT: return %cst : vector<4xi1>
func.func @cmpf_nan(%x: vector<4xf32>) -> vector<4xi1> {
  %0 = arith.constant dense<0x7FC00000> : vector<4xf32>
  %1 = arith.cmpf ult, %x, %0 : vector<4xf32>
  return %1 : vector<4xi1>
}

// CHECK-LABEL: @cmpf_nan_stays(
// CHECK-NEXT: %cst = arith.constant dense<1.000000e+00> : vector<4xf32>
// CHECK-NEXT: %0 = arith.cmpf ult, %arg0, %cst : vector<4xf32>
// CHECK-NEXT: return %0 : vector<4xi1>
func.func @cmpf_nan_stays(%x: vector<4xf32>) -> vector<4xi1> {
  %0 = arith.constant dense<1.0> : vector<4xf32>
  %1 = arith.cmpf ult, %x, %0 : vector<4xf32>
  return %1 : vector<4xi1>
}

// CHECK-LABEL: @cmpf_integer(
// CHECK-NEXT: %cst = arith.constant dense<2> : vector<4xi32>
// CHECK-NEXT: %0 = arith.cmpi sle, %arg0, %cst : vector<4xi32>
// CHECK-NEXT: return %0 : vector<4xi1>
func.func @cmpf_integer(%x: vector<4xi32>) -> vector<4xi1> {
  %0 = arith.sitofp %x : vector<4xi32> to vector<4xf32>
  %1 = arith.constant dense<2.5> : vector<4xf32>
  %2 = arith.cmpf olt, %0, %1 : vector<4xf32>
  return %2 : vector<4xi1>
}

// CHECK-LABEL: @cmpf_integer_stays(
// CHECK-NEXT: %cst = arith.constant dense<1.000000e+09> : vector<4xf32>
// CHECK-NEXT: %0 = arith.sitofp %arg0 : vector<4xi32> to vector<4xf32>
// CHECK-NEXT: %1 = arith.cmpf oeq, %0, %cst : vector<4xf32>
// CHECK-NEXT: return %1 : vector<4xi1>
func.func @cmpf_integer_stays(%x: vector<4xi32>) -> vector<4xi1> {
  %0 = arith.sitofp %x : vector<4xi32> to vector<4xf32>
  %1 = arith.constant dense<1.0e9> : vector<4xf32>
  %2 = arith.cmpf oeq, %0, %1 : vector<4xf32>
  return %2 : vector<4xi1>
}

// CHECK-LABEL: @cmpf_integer_decided(
// CHECK-NEXT: %cst = arith.constant dense<true> : vector<4xi1>
// CHECK-NEXT: return %cst : vector<4xi1>
func.func @cmpf_integer_decided(%x: vector<4xi8>) -> vector<4xi1> {
  %0 = arith.uitofp %x : vector<4xi8> to vector<4xf32>
  %1 = arith.constant dense<300.0> : vector<4xf32>
  %2 = arith.cmpf olt, %0, %1 : vector<4xf32>
  return %2 : vector<4xi1>
}

// CHECK-LABEL: @powf_square(
// CHECK-NEXT: %0 = arith.mulf %arg0, %arg0 : f32
// CHECK-NEXT: return %0 : f32
func.func @powf_square(%x: f32) -> f32 {
  %0 = arith.constant 2.0 : f32
  %1 = math.powf %x, %0 : f32
  return %1 : f32
}

// CHECK-LABEL: @powf_square_stays(
// CHECK-NEXT: %cst = arith.constant -1.000000e+00 : f32
// CHECK-NEXT: %cst_0 = arith.constant 3.000000e+00 : f32
// CHECK-NEXT: %0 = math.powf %arg0, %cst_0 : f32
// CHECK-NEXT: %1 = math.powf %arg0, %cst : f32
// CHECK-NEXT: return %0, %1 : f32, f32
func.func @powf_square_stays(%x: f32) -> (f32, f32) {
  %0 = arith.constant 3.0 : f32
  %1 = math.powf %x, %0 : f32
  %2 = arith.constant -1.0 : f32
  %3 = math.powf %x, %2 : f32
  return %1, %3 : f32, f32
}

// A flag on the product alone does not reach into the ops that give its operands.
// CHECK-LABEL: @functions_without_flags(
// CHECK-COUNT-2: math.exp %arg
// CHECK-NEXT: arith.mulf
// CHECK-COUNT-2: math.sqrt %arg
// CHECK-COUNT-2: arith.mulf
func.func @functions_without_flags(%x: f32, %y: f32) -> (f32, f32, f32) {
  %0 = math.exp %x : f32
  %1 = math.exp %y : f32
  %2 = arith.mulf %0, %1 fastmath<fast> : f32
  %3 = math.sqrt %x : f32
  %4 = math.sqrt %y : f32
  %5 = arith.mulf %3, %4 fastmath<fast> : f32
  %6 = arith.mulf %3, %3 fastmath<fast> : f32
  return %2, %5, %6 : f32, f32, f32
}
