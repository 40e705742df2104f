// Each rewrite of spirv fires, and each condition stops it.
// RUN: pleat-opt %s --canonicalize -o %t
// RUN: FileCheck %s < %t
// RUN: pleat-opt %t --canonicalize | diff %t -

// CHECK-LABEL: @identities
// CHECK-NEXT: return %arg0 : i32
func.func @identities(%x: i32) -> i32 {
  %zero = spirv.Constant 0 : i32
  %one = spirv.Constant 1 : i32
  %ones = spirv.Constant -1 : i32
  %0 = spirv.IAdd %zero, %x : i32
  %1 = spirv.IMul %0, %one : i32
  %2 = spirv.SDiv %1, %one : i32
  %3 = spirv.UDiv %2, %one : i32
  %4 = spirv.SNegate %3 : i32
  %5 = spirv.SNegate %4 : i32
  %6 = spirv.Not %5 : i32
  %7 = spirv.Not %6 : i32
  %8 = spirv.BitwiseAnd %7, %7 : i32
  %9 = spirv.BitwiseOr %8, %8 : i32
  %10 = spirv.BitwiseAnd %9, %ones : i32
  %11 = spirv.BitwiseOr %10, %zero : i32
  %12 = spirv.BitwiseXor %11, %zero : i32
  %13 = spirv.ShiftLeftLogical %12, %zero : i32, i32
  %14 = spirv.ShiftRightLogical %13, %zero : i32, i32
  %15 = spirv.ShiftRightArithmetic %14, %zero : i32, i32
  return %15 : i32
}

// CHECK-LABEL: @zeros
// CHECK-NEXT: %[[Z:.*]] = spirv.Constant dense<0> : vector<2xi32>
// CHECK-NEXT: return %[[Z]], %[[Z]], %[[Z]], %[[Z]], %[[Z]], %[[Z]], %[[Z]] :
!v = vector<2xi32>
func.func @zeros(%x: !v) -> (!v, !v, !v, !v, !v, !v, !v) {
  %zero = spirv.Constant dense<0> : !v
  %one = spirv.Constant dense<1> : !v
  %0 = spirv.ISub %x, %x : !v
  %1 = spirv.IMul %x, %zero : !v
  %2 = spirv.SMod %x, %one : !v
  %3 = spirv.SRem %x, %one : !v
  %4 = spirv.UMod %x, %one : !v
  %5 = spirv.BitwiseAnd %x, %zero : !v
  %6 = spirv.BitwiseXor %x, %x : !v
  return %0, %1, %2, %3, %4, %5, %6 : !v, !v, !v, !v, !v, !v, !v
}

// CHECK-LABEL: @all_ones
// CHECK: return %cst-1_i32
func.func @all_ones(%x: i32) -> i32 {
  %ones = spirv.Constant -1 : i32
  %0 = spirv.BitwiseOr %x, %ones : i32
  return %0 : i32
}

// CHECK-LABEL: @signs_of_division
// CHECK: return %cst0_i32, %cst53_i32, %cst-3_i32, %cst76695844_i32, %cst29_i32 :
func.func @signs_of_division() -> (i32, i32, i32, i32, i32) {
  %a = spirv.Constant -3 : i32
  %b = spirv.Constant 56 : i32
  %0 = spirv.SDiv %a, %b : i32
  %1 = spirv.SMod %a, %b : i32
  %2 = spirv.SRem %a, %b : i32
  %3 = spirv.UDiv %a, %b : i32
  %4 = spirv.UMod %a, %b : i32
  return %0, %1, %2, %3, %4 : i32, i32, i32, i32, i32
}

// CHECK-LABEL: @one_undefined_lane
// CHECK: spirv.UDiv
// CHECK-NEXT: spirv.SDiv
// CHECK-NEXT: spirv.SRem
// CHECK-NEXT: spirv.SMod
// CHECK-NEXT: spirv.ShiftLeftLogical
func.func @one_undefined_lane() -> (!v, !v, !v, !v, !v) {
  %a = spirv.Constant dense<[-2147483648, 6]> : !v
  %zero = spirv.Constant dense<[0, 2]> : !v
  %minus = spirv.Constant dense<[-1, 2]> : !v
  %0 = spirv.UDiv %a, %zero : !v
  %1 = spirv.SDiv %a, %minus : !v
  %2 = spirv.SRem %a, %minus : !v
  %3 = spirv.SMod %a, %minus : !v
  %4 = spirv.ShiftLeftLogical %a, %minus : !v, !v
  return %0, %1, %2, %3, %4 : !v, !v, !v, !v, !v
}

// CHECK-LABEL: @outside_the_normal_form
// CHECK: spirv.ISub
// CHECK-NEXT: spirv.FAdd
// CHECK-NEXT: spirv.ShiftLeftLogical
func.func @outside_the_normal_form(%x: i32) -> (i32, f32, i32) {
  %zero = spirv.Constant 0 : i32
  %one = spirv.Constant 1.0 : f32
  %narrow = spirv.Constant 1 : i16
  %0 = spirv.ISub %x, %zero : i32
  %1 = spirv.FAdd %one, %one : f32
  %2 = spirv.ShiftLeftLogical %zero, %narrow : i32, i16
  return %0, %1, %2 : i32, f32, i32
}

// CHECK-LABEL: @modulo_twice
// CHECK: %[[B:.*]] = spirv.Constant dense<[4, 3]>
// CHECK: %[[INNER:.*]] = spirv.UMod %arg0,
// CHECK-NEXT: spirv.UMod %arg0, %[[B]] :
// CHECK-NEXT: spirv.UMod %[[INNER]],
// CHECK-NEXT: spirv.UMod %[[INNER]],
func.func @modulo_twice(%x: !v) -> (!v, !v, !v) {
  %divides = spirv.Constant dense<[4, 3]> : !v
  %a = spirv.Constant dense<[8, 12]> : !v
  %does_not = spirv.Constant dense<[4, 5]> : !v
  %zero = spirv.Constant dense<[4, 0]> : !v
  %inner = spirv.UMod %x, %a : !v
  %0 = spirv.UMod %inner, %divides : !v
  %1 = spirv.UMod %inner, %does_not : !v
  %2 = spirv.UMod %inner, %zero : !v
  return %0, %1, %2 : !v, !v, !v
}

// CHECK-LABEL: @pairs
// CHECK: spirv.CompositeConstruct %arg0, %cst0_i32 :
// CHECK-NEXT: spirv.CompositeConstruct %arg0, %cst0_i32 :
// CHECK-NEXT: spirv.CompositeConstruct %cst0_i32, %cst0_i32 :
// CHECK-NEXT: spirv.CompositeConstruct %cst0_i32, %cst0_i32 :
// CHECK-NEXT: spirv.CompositeConstruct %arg0, %cst0_i32 :
// CHECK-NEXT: spirv.SMulExtended %arg0, %cst1_i32 :
!pair = !spirv.struct<(i32, i32)>
func.func @pairs(%x: i32) -> (!pair, !pair, !pair, !pair, !pair, !pair) {
  %zero = spirv.Constant 0 : i32
  %one = spirv.Constant 1 : i32
  %0 = spirv.IAddCarry %x, %zero : !pair
  %1 = spirv.ISubBorrow %x, %zero : !pair
  %2 = spirv.SMulExtended %x, %zero : !pair
  %3 = spirv.UMulExtended %x, %zero : !pair
  %4 = spirv.UMulExtended %x, %one : !pair
  %5 = spirv.SMulExtended %x, %one : !pair
  return %0, %1, %2, %3, %4, %5 : !pair, !pair, !pair, !pair, !pair, !pair
}

// CHECK-LABEL: @constant_pairs
// CHECK: %[[U:.*]] = spirv.Undef
// CHECK-NEXT: %[[LOW:.*]] = spirv.CompositeInsert %cst2_i32, %[[U]][0 : i32]
// CHECK-NEXT: spirv.CompositeInsert %cst1_i32, %[[LOW]][1 : i32]
// CHECK: spirv.CompositeInsert %cst8_i32
// CHECK-NEXT: spirv.CompositeInsert %cst1_i32
// CHECK: spirv.CompositeInsert %cst-15_i32
// CHECK-NEXT: spirv.CompositeInsert %cst-1_i32
// CHECK: spirv.CompositeInsert %cst-15_i32
// CHECK-NEXT: spirv.CompositeInsert %cst4_i32
func.func @constant_pairs() -> (!pair, !pair, !pair, !pair) {
  %a = spirv.Constant 5 : i32
  %b = spirv.Constant -3 : i32
  %0 = spirv.IAddCarry %a, %b : !pair
  %1 = spirv.ISubBorrow %a, %b : !pair
  %2 = spirv.SMulExtended %a, %b : !pair
  %3 = spirv.UMulExtended %a, %b : !pair
  return %0, %1, %2, %3 : !pair, !pair, !pair, !pair
}

// CHECK-LABEL: @mask_of_conversion
// CHECK: %[[WIDE:.*]] = spirv.UConvert %arg0
// CHECK-NEXT: %[[KEPT:.*]] = spirv.BitwiseAnd %[[WIDE]], %cst127_i32
// CHECK-NEXT: %[[CUT:.*]] = spirv.UConvert %arg1
// CHECK-NEXT: %[[MASKED:.*]] = spirv.BitwiseAnd %[[CUT]], %cst255_i32
// CHECK-NEXT: return %[[WIDE]], %[[KEPT]], %[[MASKED]]
func.func @mask_of_conversion(%x: i8, %y: i64) -> (i32, i32, i32) {
  %byte = spirv.Constant 255 : i32
  %seven_bits = spirv.Constant 127 : i32
  %wide = spirv.UConvert %x : i8 to i32
  %0 = spirv.BitwiseAnd %wide, %byte : i32
  %1 = spirv.BitwiseAnd %wide, %seven_bits : i32
  %cut = spirv.UConvert %y : i64 to i32
  %2 = spirv.BitwiseAnd %cut, %byte : i32
  return %0, %1, %2 : i32, i32, i32
}

// CHECK-LABEL: @compare_self
// CHECK: return %true, %true, %true, %false, %false, %false :
func.func @compare_self(%x: i32, %p: i1) -> (i1, i1, i1, i1, i1, i1) {
  %0 = spirv.IEqual %x, %x : i32
  %1 = spirv.ULessThanEqual %x, %x : i32
  %2 = spirv.LogicalEqual %p, %p : i1
  %3 = spirv.INotEqual %x, %x : i32
  %4 = spirv.SGreaterThan %x, %x : i32
  %5 = spirv.LogicalNotEqual %p, %p : i1
  return %0, %1, %2, %3, %4, %5 : i1, i1, i1, i1, i1, i1
}

// CHECK-LABEL: @logic
// CHECK: %[[NE:.*]] = spirv.INotEqual %arg1, %arg2
// CHECK-NEXT: return %arg0, %false, %true, %[[NE]] :
func.func @logic(%p: i1, %x: i32, %y: i32) -> (i1, i1, i1, i1) {
  %true = spirv.Constant true
  %false = spirv.Constant false
  %0 = spirv.LogicalAnd %p, %true : i1
  %1 = spirv.LogicalOr %0, %false : i1
  %2 = spirv.LogicalNotEqual %1, %false : i1
  %3 = spirv.LogicalNot %2 : i1
  %4 = spirv.LogicalNot %3 : i1
  %5 = spirv.LogicalAnd %p, %false : i1
  %6 = spirv.LogicalOr %p, %true : i1
  %7 = spirv.IEqual %x, %y : i32
  %8 = spirv.LogicalNot %7 : i1
  return %4, %5, %6, %8 : i1, i1, i1, i1
}

// CHECK-LABEL: @select
// CHECK-NEXT: %[[MIXED:.*]] = spirv.Constant dense<[1, 4]>
// CHECK-NEXT: return %arg1, %arg1, %arg2, %[[MIXED]] :
func.func @select(%p: i1, %x: !v, %y: !v) -> (!v, !v, !v, !v) {
  %true = spirv.Constant true
  %false = spirv.Constant dense<false> : vector<2xi1>
  %mask = spirv.Constant dense<[true, false]> : vector<2xi1>
  %a = spirv.Constant dense<[1, 2]> : !v
  %b = spirv.Constant dense<4> : !v
  %0 = spirv.Select %p, %x, %x : i1, !v
  %1 = spirv.Select %true, %x, %y : i1, !v
  %2 = spirv.Select %false, %x, %y : vector<2xi1>, !v
  %3 = spirv.Select %mask, %a, %b : vector<2xi1>, !v
  return %0, %1, %2, %3 : !v, !v, !v, !v
}

// CHECK-LABEL: @bitcasts
// CHECK-NEXT: %[[F:.*]] = spirv.Bitcast %arg0 : i64 to f64
// CHECK-NEXT: return %arg0, %[[F]]
func.func @bitcasts(%x: i64) -> (i64, f64) {
  %halves = spirv.Bitcast %x : i64 to !v
  %0 = spirv.Bitcast %halves : !v to i64
  %1 = spirv.Bitcast %halves : !v to f64
  return %0, %1 : i64, f64
}

// CHECK-LABEL: @extract
// CHECK: %[[ROW:.*]] = spirv.CompositeExtract %{{.*}}[0 : i32]
// CHECK-NEXT: return %arg2, %arg1, %[[ROW]]
!rows = !spirv.array<2 x vector<2xi32>>
func.func @extract(%first: !v, %second: !v, %x: i32) -> (i32, !v, !v) {
  %rows = spirv.CompositeConstruct %first, %second : (!v, !v) -> !rows
  %changed = spirv.CompositeInsert %x, %rows[0 : i32, 0 : i32] : i32 into !rows
  %0 = spirv.CompositeExtract %changed[0 : i32, 0 : i32] : !rows
  %1 = spirv.CompositeExtract %changed[1 : i32] : !rows
  %2 = spirv.CompositeExtract %changed[0 : i32] : !rows
  return %0, %1, %2 : i32, !v, !v
}

// CHECK-LABEL: @extract_from_subvectors
// CHECK: spirv.CompositeExtract
func.func @extract_from_subvectors(%pair: !v, %x: i32) -> i32 {
  %three = spirv.CompositeConstruct %pair, %x : (!v, i32) -> vector<3xi32>
  %0 = spirv.CompositeExtract %three[1 : i32] : vector<3xi32>
  return %0 : i32
}
