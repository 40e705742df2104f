// The operators and functions of expressions. Each rule applies only if all that it claims is true.
// RUN: rm -rf %t && split-file %s %t
// RUN: pleat opt --canonicalize --rules %t/test.rules %t/input.mlir | FileCheck %s

//--- test.rules
def twice(n) = n + n

rule numbers: math.atan2(x, 0) => x
  if 1 + 2 * 3 == 7 and -7 / 2 == -3 and -7 % 2 == -1 and 1 << 4 >> 2 == 4 and ~0 == -1
  if 6 & 3 | 8 ^ 1 == 0xB and min(1, 2) < max(1, 2) and abs(-3) >= 3 and abs(3) <= 3 and 2 > 1
  if not defined(1 / 0) and not defined(1 << 63) and not defined(9223372036854775807 + 1)

rule logic: math.atan2(x, 1) => x
  if (true or 1 / 0 == 0) and not (false and 1 / 0 == 0) and true != false
  if 3 in {1, 3} and not 2 in {1, 3} and (if 1 > 2 then 1 / 0 else 5) == 5
  if twice(twice(3)) == 12 and twice(1.5:f16) == 3.0

rule integer_lanes: math.atan2(x, 2) => x
  if 200:i8 + 100 == 44 and 3:i8 * -1 == 253 and -(1:i8) == umax(i8) and 1:i8 << 7 == smin(i8)
  if ~smin(i300) == smax(i300) and low_bits(299, i300) == smax(i300) and low_bits(0, i8) == 0
  if not defined(256:i8) and not defined(-129:i8) and not defined(1:i8 << 8) and not defined(low_bits(9, i8))
  if slt(-1:i8, 0) and ugt(-1:i8, 0) and sle(1:i8, 1) and uge(1:i8, 1) and not sgt(1:i8, 1) and not ult(1:i8, 1)
  if sint(255:i8) == -1 and uint(-1:i8) == 255 and not defined(uint(-1:i64))
  if sext(-1:i8, i200) == -1 and zext(-1:i8, i16) == 255 and zext(0x1FF:i16, i8) == 255
  if is_power_of_two(128:i8) and not is_power_of_two(0:i8) and is_negative(128:i8)

rule overflow: math.atan2(x, 3) => x
  if sadd_overflows(127:i8, 1) and not uadd_overflows(127:i8, 1) and uadd_overflows(255:i8, 1)
  if ssub_overflows(-128:i8, 1) and usub_overflows(0:i8, 1) and not ssub_overflows(0:i8, 1)
  if smul_overflows(64:i8, 2) and not umul_overflows(64:i8, 2) and umul_overflows(smax(i99), 3)

rule float_lanes: math.atan2(x, 4) => x
  if 1.0:f32 / 4 == 0.25 and 0.0:f32 != -0.0 and 0.0:f32 <= -0.0 and is_negative(-0.0:f32)
  if not defined(0.1:f32) and not defined(inf:f8E4M3FN) and not defined(-0.0:f8E5M2FNUZ) and not defined(17:f8E5M2)
  if exponent(0.75:f16) == -1 and not defined(exponent(0.0:f16)) and largest(f16) == 65504 and -inf:f80 < 1.0e+300
  if bitcast(smallest_normal(f16)):i16 == 0x400

rule ops: math.atan2(x, 5) => x
  if divsi(-7:i8, 2) == -3 and not defined(divsi(1:i8, 0)) and not defined(addi[nsw](127:i8, 1))
  if mului_extended(16:i8, 48).1 == 3 and cmpi<ult>(1:i8, 2) and spirv.SLessThan(-1:i8, 0)
  if fptosi(2.5:f32):i8 == 2 and not defined(fptosi(200.0:f32):i8) and not defined(bitcast(1.0:f32):i16)
  if truncf[upward](1.1:f64):f8E5M2 == 1.25 and isnan(0.0:f32 / 0.0) and select(false, 1:i8, 2) == 2

rule types: math.atan2(x, 6) => x
  if width(i7) == 7 and width(index) == 64 and type(x) == f32 and int(8) == i8 and part(complex(f16)) == f16
  if precision(f16) == 11 and fraction_width(f80) == 64 and bias(f16) == 15
  if min_exponent(f16) == -14 and max_exponent(f8E4M3FN) == 8
  if sign_mask(f16) == 0x8000 and exponent_mask(f16) == 0x7C00 and fraction_mask(f16) == 0x3FF
  if is_integer(i1) and not is_integer(index) and is_index(index) and is_float(x) and is_complex(complex(x))
  if has_nan(f8E4M3FN) and not has_infinity(f8E4M3FN) and not has_negative_zero(f8E5M2FNUZ)
  if not has_zero(f8E8M0FNU) and not has_sign(f8E8M0FNU) and not has_denormals(f8E8M0FNU) and has_denormals(f16)
  if embeds(f16, f32) and not embeds(f16, bf16) and covers(f16, f32) and not covers(f8E8M0FNU, f16) and is_scalar(x)

rule predicates: math.atan2(x, 7) => x
  if swap(slt) == sgt and swap(ne) == ne and swap(oge) == ole and negate(ule) == ugt and negate(olt) == uge
  if signed(oge) == sge and unsigned(slt) == ult and signed(une) == ne and not defined(signed(ord))
  if is_signed(sle) and is_unsigned(ule) and not is_signed(eq) and not is_unsigned(eq)
  if when_less(ne) and not when_equal(ne) and when_greater(oge) and when_unordered(ueq) and not when_unordered(one)

rule index_widths: math.atan2(x, 8) => x
  if portable(index.add(0xFFFFFFFF:index, 1)) == 0x100000000 and portable(smax(i8)) == 127
  if not defined(portable(index.maxs(0x80000000:index, 1))) and not defined(portable(width(index)))

rule a_false_claim: math.atan2(x, 9) => x
  if 1 + 1 == 3

//--- input.mlir
// CHECK-LABEL: @claims
// CHECK-NEXT: %cst = arith.constant 9.000000e+00
// CHECK-NEXT: %0 = math.atan2 %arg0, %cst
// CHECK-NEXT: return %0
func.func @claims(%v0: f32) -> f32 {
  %c0 = arith.constant 0.0 : f32
  %v1 = math.atan2 %v0, %c0 : f32
  %c1 = arith.constant 1.0 : f32
  %v2 = math.atan2 %v1, %c1 : f32
  %c2 = arith.constant 2.0 : f32
  %v3 = math.atan2 %v2, %c2 : f32
  %c3 = arith.constant 3.0 : f32
  %v4 = math.atan2 %v3, %c3 : f32
  %c4 = arith.constant 4.0 : f32
  %v5 = math.atan2 %v4, %c4 : f32
  %c5 = arith.constant 5.0 : f32
  %v6 = math.atan2 %v5, %c5 : f32
  %c6 = arith.constant 6.0 : f32
  %v7 = math.atan2 %v6, %c6 : f32
  %c7 = arith.constant 7.0 : f32
  %v8 = math.atan2 %v7, %c7 : f32
  %c8 = arith.constant 8.0 : f32
  %v9 = math.atan2 %v8, %c8 : f32
  %c9 = arith.constant 9.0 : f32
  %v10 = math.atan2 %v9, %c9 : f32
  return %v10 : f32
}
