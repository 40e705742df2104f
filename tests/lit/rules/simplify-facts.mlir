// Each rewrite that rests on facts, and beside it a case that its condition stops.
// RUN: pleat-opt %s --simplify | FileCheck %s

// CHECK-LABEL: @comparison(
// CHECK-DAG: %[[FIRES:.*]] = arith.constant true
// CHECK-DAG: %[[STAYS:.*]] = arith.cmpi
// CHECK: return %[[FIRES]], %[[STAYS]] :
func.func @comparison(%a: i32, %b: i32) -> (i1, i1) {
  %c28 = arith.constant 28 : i32
  %low = arith.shrui %a, %c28 : i32
  %c16 = arith.constant 16 : i32
  %c9 = arith.constant 9 : i32
  %fires = arith.cmpi ult, %low, %c16 : i32
  %stays = arith.cmpi ult, %low, %c9 : i32
  return %fires, %stays : i1, i1
}

// CHECK-LABEL: @spirv_comparison(
// CHECK-DAG: %[[FIRES:.*]] = {{.*}}onstant false
// CHECK-DAG: %[[STAYS:.*]] = spirv.UGreaterThan
// CHECK: return %[[FIRES]], %[[STAYS]] :
func.func @spirv_comparison(%a: i32, %b: i32) -> (i1, i1) {
  %c28 = spirv.Constant 28 : i32
  %low = spirv.ShiftRightLogical %a, %c28 : i32, i32
  %c16 = spirv.Constant 16 : i32
  %c9 = spirv.Constant 9 : i32
  %fires = spirv.UGreaterThan %low, %c16 : i32
  %stays = spirv.UGreaterThan %low, %c9 : i32
  return %fires, %stays : i1, i1
}

// CHECK-LABEL: @float_class(
// CHECK-DAG: %[[FIRES:.*]] = arith.constant false
// CHECK-DAG: %[[STAYS:.*]] = math.isnan %arg1
// CHECK: return %[[FIRES]], %[[STAYS]] :
func.func @float_class(%n: i8, %x: f32) -> (i1, i1) {
  %f = arith.uitofp %n : i8 to f32
  %fires = math.isnan %f : f32
  %stays = math.isnan %x : f32
  return %fires, %stays : i1, i1
}

// CHECK-LABEL: @ordered_with_itself(
// CHECK-DAG: %[[FIRES:.*]] = arith.constant true
// CHECK-DAG: %[[STAYS:.*]] = arith.cmpf {{.*}}%arg1
// CHECK: return %[[FIRES]], %[[STAYS]] :
func.func @ordered_with_itself(%n: i8, %x: f32) -> (i1, i1) {
  %f = arith.uitofp %n : i8 to f32
  %fires = arith.cmpf oeq, %f, %f : f32
  %stays = arith.cmpf oeq, %x, %x : f32
  return %fires, %stays : i1, i1
}

// CHECK-LABEL: @mask_keeps_all(
// CHECK-DAG: %[[FIRES:.*]] = arith.shrui %arg0
// CHECK-DAG: %[[STAYS:.*]] = arith.andi
// CHECK: return %[[FIRES]], %[[STAYS]] :
func.func @mask_keeps_all(%a: i32, %b: i32) -> (i32, i32) {
  %c28 = arith.constant 28 : i32
  %low = arith.shrui %a, %c28 : i32
  %c31 = arith.constant 31 : i32
  %c7 = arith.constant 7 : i32
  %fires = arith.andi %low, %c31 : i32
  %stays = arith.andi %low, %c7 : i32
  return %fires, %stays : i32, i32
}

// CHECK-LABEL: @mask_keeps_none(
// CHECK-DAG: %[[FIRES:.*]] = arith.constant 0
// CHECK-DAG: %[[STAYS:.*]] = arith.andi
// CHECK: return %[[FIRES]], %[[STAYS]] :
func.func @mask_keeps_none(%a: i32, %b: i32) -> (i32, i32) {
  %c28 = arith.constant 28 : i32
  %low = arith.shrui %a, %c28 : i32
  %c48 = arith.constant 48 : i32
  %c24 = arith.constant 24 : i32
  %fires = arith.andi %low, %c48 : i32
  %stays = arith.andi %low, %c24 : i32
  return %fires, %stays : i32, i32
}

// CHECK-LABEL: @or_adds_nothing(
// CHECK: %[[SET:.*]] = arith.ori %arg1, %c15
// CHECK: %[[STAYS:.*]] = arith.ori %[[SET]], %{{[0-9]+}}
// CHECK: return %[[SET]], %[[STAYS]] :
func.func @or_adds_nothing(%a: i32, %b: i32) -> (i32, i32) {
  %c15 = arith.constant 15 : i32
  %c27 = arith.constant 27 : i32
  %c28 = arith.constant 28 : i32
  %four_bits = arith.shrui %a, %c28 : i32
  %five_bits = arith.shrui %a, %c27 : i32
  %set = arith.ori %b, %c15 : i32
  %fires = arith.ori %set, %four_bits : i32
  %stays = arith.ori %set, %five_bits : i32
  return %fires, %stays : i32, i32
}

// CHECK-LABEL: @mask_drops_operand(
// CHECK-DAG: %[[FIRES:.*]] = arith.andi %arg1, %c48
// CHECK-DAG: %[[STAYS:.*]] = arith.andi %{{[0-9]+}}, %c24
// CHECK: return %[[FIRES]], %[[STAYS]] :
func.func @mask_drops_operand(%a: i32, %b: i32) -> (i32, i32) {
  %c28 = arith.constant 28 : i32
  %low = arith.shrui %a, %c28 : i32
  %c48 = arith.constant 48 : i32
  %c24 = arith.constant 24 : i32
  %x = arith.xori %b, %low : i32
  %fires = arith.andi %x, %c48 : i32
  %stays = arith.andi %x, %c24 : i32
  return %fires, %stays : i32, i32
}

// CHECK-LABEL: @extremum(
// CHECK-DAG: %[[FIRES:.*]] = arith.shrui %arg0
// CHECK-DAG: %[[STAYS:.*]] = arith.minui
// CHECK: return %[[FIRES]], %[[STAYS]] :
func.func @extremum(%a: i32, %b: i32) -> (i32, i32) {
  %c28 = arith.constant 28 : i32
  %low = arith.shrui %a, %c28 : i32
  %c15 = arith.constant 15 : i32
  %c14 = arith.constant 14 : i32
  %fires = arith.minui %low, %c15 : i32
  %stays = arith.minui %low, %c14 : i32
  return %fires, %stays : i32, i32
}

// CHECK-LABEL: @float_extremum(
// CHECK-DAG: %[[FIRES:.*]] = arith.uitofp
// CHECK-DAG: %[[STAYS:.*]] = arith.maximumf %arg1
// CHECK: return %[[FIRES]], %[[STAYS]] :
func.func @float_extremum(%n: i8, %x: f32) -> (f32, f32) {
  %f = arith.uitofp %n : i8 to f32
  %m = arith.constant -1.0 : f32
  %fires = arith.maximumf %f, %m : f32
  %stays = arith.maximumf %x, %m : f32
  return %fires, %stays : f32, f32
}

// CHECK-LABEL: @absi(
// CHECK-DAG: %[[FIRES:.*]] = arith.shrui %arg0
// CHECK-DAG: %[[STAYS:.*]] = math.absi %arg1
// CHECK: return %[[FIRES]], %[[STAYS]] :
func.func @absi(%a: i32, %b: i32) -> (i32, i32) {
  %c28 = arith.constant 28 : i32
  %low = arith.shrui %a, %c28 : i32
  %fires = math.absi %low : i32
  %stays = math.absi %b : i32
  return %fires, %stays : i32, i32
}

// CHECK-LABEL: @absf(
// CHECK-DAG: %[[FIRES:.*]] = arith.uitofp
// CHECK-DAG: %[[STAYS:.*]] = math.absf %arg1
// CHECK: return %[[FIRES]], %[[STAYS]] :
func.func @absf(%n: i8, %x: f32) -> (f32, f32) {
  %f = arith.uitofp %n : i8 to f32
  %fires = math.absf %f : f32
  %stays = math.absf %x : f32
  return %fires, %stays : f32, f32
}

// CHECK-LABEL: @flush_denormals(
// CHECK-DAG: %[[FIRES:.*]] = arith.uitofp
// CHECK-DAG: %[[STAYS:.*]] = arith.flush_denormals %arg1
// CHECK: return %[[FIRES]], %[[STAYS]] :
func.func @flush_denormals(%n: i8, %x: f32) -> (f32, f32) {
  %f = arith.uitofp %n : i8 to f32
  %fires = arith.flush_denormals %f : f32
  %stays = arith.flush_denormals %x : f32
  return %fires, %stays : f32, f32
}

// CHECK-LABEL: @truncation_undone(
// CHECK-DAG: %[[FIRES:.*]] = arith.shrui %arg0
// CHECK-DAG: %[[STAYS:.*]] = arith.extsi
// CHECK: return %[[FIRES]], %[[STAYS]] :
func.func @truncation_undone(%a: i32, %b: i32) -> (i32, i32) {
  %c28 = arith.constant 28 : i32
  %low = arith.shrui %a, %c28 : i32
  %p = arith.trunci %low : i32 to i8
  %q = arith.trunci %b : i32 to i8
  %fires = arith.extsi %p : i8 to i32
  %stays = arith.extsi %q : i8 to i32
  return %fires, %stays : i32, i32
}

// CHECK-LABEL: @truncation_shortened(
// CHECK-DAG: %[[FIRES:.*]] = arith.trunci %{{[0-9]+}} : i32 to i16
// CHECK-DAG: %[[STAYS:.*]] = arith.extsi
// CHECK: return %[[FIRES]], %[[STAYS]] :
func.func @truncation_shortened(%a: i32, %b: i32) -> (i16, i16) {
  %c28 = arith.constant 28 : i32
  %low = arith.shrui %a, %c28 : i32
  %p = arith.trunci %low : i32 to i8
  %q = arith.trunci %b : i32 to i8
  %fires = arith.extsi %p : i8 to i16
  %stays = arith.extsi %q : i8 to i16
  return %fires, %stays : i16, i16
}

// CHECK-LABEL: @float_round_trip(
// CHECK-DAG: %[[FIRES:.*]] = arith.shrui %arg0
// CHECK-DAG: %[[STAYS:.*]] = arith.fptosi
// CHECK: return %[[FIRES]], %[[STAYS]] :
func.func @float_round_trip(%a: i32, %b: i32) -> (i32, i32) {
  %c28 = arith.constant 28 : i32
  %low = arith.shrui %a, %c28 : i32
  %p = arith.sitofp %low : i32 to f32
  %q = arith.sitofp %b : i32 to f32
  %fires = arith.fptosi %p : f32 to i32
  %stays = arith.fptosi %q : f32 to i32
  return %fires, %stays : i32, i32
}

// CHECK-LABEL: @spirv_float_round_trip(
// CHECK-DAG: %[[FIRES:.*]] = spirv.ShiftRightLogical %arg0
// CHECK-DAG: %[[STAYS:.*]] = spirv.ConvertFToS
// CHECK: return %[[FIRES]], %[[STAYS]] :
func.func @spirv_float_round_trip(%a: i32, %b: i32) -> (i32, i32) {
  %c28 = spirv.Constant 28 : i32
  %low = spirv.ShiftRightLogical %a, %c28 : i32, i32
  %p = spirv.ConvertSToF %low : i32 to f32
  %q = spirv.ConvertSToF %b : i32 to f32
  %fires = spirv.ConvertFToS %p : f32 to i32
  %stays = spirv.ConvertFToS %q : f32 to i32
  return %fires, %stays : i32, i32
}

// CHECK-LABEL: @small_remainder(
// CHECK-DAG: %[[FIRES:.*]] = spirv.ShiftRightLogical %arg0
// CHECK-DAG: %[[STAYS:.*]] = spirv.UMod
// CHECK: return %[[FIRES]], %[[STAYS]] :
func.func @small_remainder(%a: i32, %b: i32) -> (i32, i32) {
  %c28 = spirv.Constant 28 : i32
  %low = spirv.ShiftRightLogical %a, %c28 : i32, i32
  %c17 = spirv.Constant 17 : i32
  %c15 = spirv.Constant 15 : i32
  %fires = spirv.UMod %low, %c17 : i32
  %stays = spirv.UMod %low, %c15 : i32
  return %fires, %stays : i32, i32
}

// CHECK-LABEL: @small_quotient(
// CHECK-DAG: %[[FIRES:.*]] = arith.constant 0
// CHECK-DAG: %[[STAYS:.*]] = arith.divui
// CHECK: return %[[FIRES]], %[[STAYS]] :
func.func @small_quotient(%a: i32, %b: i32) -> (i32, i32) {
  %c28 = arith.constant 28 : i32
  %low = arith.shrui %a, %c28 : i32
  %c17 = arith.constant 17 : i32
  %c15 = arith.constant 15 : i32
  %fires = arith.divui %low, %c17 : i32
  %stays = arith.divui %low, %c15 : i32
  return %fires, %stays : i32, i32
}

// CHECK-LABEL: @small_signed_remainder(
// CHECK-DAG: %[[FIRES:.*]] = spirv.ShiftRightArithmetic
// CHECK-DAG: %[[STAYS:.*]] = spirv.SRem
// CHECK: return %[[FIRES]], %[[STAYS]] :
func.func @small_signed_remainder(%a: i32, %b: i32) -> (i32, i32) {
  %c28 = spirv.Constant 28 : i32
  %s = spirv.ShiftRightArithmetic %a, %c28 : i32, i32
  %c9 = spirv.Constant 9 : i32
  %c8 = spirv.Constant 8 : i32
  %fires = spirv.SRem %s, %c9 : i32
  %stays = spirv.SRem %s, %c8 : i32
  return %fires, %stays : i32, i32
}

// CHECK-LABEL: @multiple(
// CHECK-DAG: %[[FIRES:.*]] = arith.constant 0
// CHECK-DAG: %[[STAYS:.*]] = arith.remsi
// CHECK: return %[[FIRES]], %[[STAYS]] :
func.func @multiple(%a: i32, %b: i32) -> (i32, i32) {
  %c3 = arith.constant 3 : i32
  %s = arith.shli %a, %c3 : i32
  %c8 = arith.constant 8 : i32
  %c16 = arith.constant 16 : i32
  %fires = arith.remsi %s, %c8 : i32
  %stays = arith.remsi %s, %c16 : i32
  return %fires, %stays : i32, i32
}

// CHECK-LABEL: @unsigned_division(
// CHECK-DAG: %[[FIRES:.*]] = arith.shrui %arg0, %c3
// CHECK-DAG: %[[STAYS:.*]] = arith.divui
// CHECK: return %[[FIRES]], %[[STAYS]] :
func.func @unsigned_division(%a: i32, %b: i32) -> (i32, i32) {
  %c8 = arith.constant 8 : i32
  %c9 = arith.constant 9 : i32
  %fires = arith.divui %a, %c8 : i32
  %stays = arith.divui %a, %c9 : i32
  return %fires, %stays : i32, i32
}

// CHECK-LABEL: @floor_division(
// CHECK-DAG: %[[FIRES:.*]] = arith.shrsi %arg0, %c3
// CHECK-DAG: %[[STAYS:.*]] = arith.floordivsi
// CHECK: return %[[FIRES]], %[[STAYS]] :
func.func @floor_division(%a: i32, %b: i32) -> (i32, i32) {
  %c8 = arith.constant 8 : i32
  %min = arith.constant -2147483648 : i32
  %fires = arith.floordivsi %a, %c8 : i32
  %stays = arith.floordivsi %a, %min : i32
  return %fires, %stays : i32, i32
}

// CHECK-LABEL: @exact_division(
// CHECK-DAG: %[[FIRES:.*]] = arith.shrsi %{{[0-9]+}}, %c2
// CHECK-DAG: %[[STAYS:.*]] = arith.divsi
// CHECK: return %[[FIRES]], %[[STAYS]] :
func.func @exact_division(%a: i32, %b: i32) -> (i32, i32) {
  %m = arith.constant -8 : i32
  %s = arith.andi %a, %m : i32
  %c4 = arith.constant 4 : i32
  %c16 = arith.constant 16 : i32
  %fires = arith.divsi %s, %c4 : i32
  %stays = arith.divsi %s, %c16 : i32
  return %fires, %stays : i32, i32
}

// CHECK-LABEL: @remainder(
// CHECK-DAG: %[[FIRES:.*]] = arith.andi %arg0, %c7
// CHECK-DAG: %[[STAYS:.*]] = arith.remui
// CHECK: return %[[FIRES]], %[[STAYS]] :
func.func @remainder(%a: i32, %b: i32) -> (i32, i32) {
  %c8 = arith.constant 8 : i32
  %c9 = arith.constant 9 : i32
  %fires = arith.remui %a, %c8 : i32
  %stays = arith.remui %a, %c9 : i32
  return %fires, %stays : i32, i32
}

// CHECK-LABEL: @unsigned_op(
// CHECK-DAG: %[[FIRES:.*]] = arith.divui
// CHECK-DAG: %[[STAYS:.*]] = arith.divsi %arg1
// CHECK: return %[[FIRES]], %[[STAYS]] :
func.func @unsigned_op(%a: i32, %b: i32) -> (i32, i32) {
  %c28 = arith.constant 28 : i32
  %low = arith.shrui %a, %c28 : i32
  %c3 = arith.constant 3 : i32
  %fires = arith.divsi %low, %c3 : i32
  %stays = arith.divsi %b, %c3 : i32
  return %fires, %stays : i32, i32
}

// CHECK-LABEL: @unsigned_comparison(
// CHECK-DAG: %[[FIRES:.*]] = arith.cmpi ult
// CHECK-DAG: %[[STAYS:.*]] = arith.cmpi slt, %arg1
// CHECK: return %[[FIRES]], %[[STAYS]] :
func.func @unsigned_comparison(%a: i32, %b: i32) -> (i1, i1) {
  %c28 = arith.constant 28 : i32
  %low = arith.shrui %a, %c28 : i32
  %c3 = arith.constant 3 : i32
  %fires = arith.cmpi slt, %low, %c3 : i32
  %stays = arith.cmpi slt, %b, %c3 : i32
  return %fires, %stays : i1, i1
}

// CHECK-LABEL: @unsigned_shift(
// CHECK-DAG: %[[FIRES:.*]] = arith.shrui %{{[0-9]+}}, %arg1
// CHECK-DAG: %[[STAYS:.*]] = arith.shrsi %arg0
// CHECK: return %[[FIRES]], %[[STAYS]] :
func.func @unsigned_shift(%a: i32, %b: i32) -> (i32, i32) {
  %c28 = arith.constant 28 : i32
  %low = arith.shrui %a, %c28 : i32
  %fires = arith.shrsi %low, %b : i32
  %stays = arith.shrsi %a, %b : i32
  return %fires, %stays : i32, i32
}

// CHECK-LABEL: @unsigned_conversion(
// CHECK-DAG: %[[FIRES:.*]] = arith.extui
// CHECK-DAG: %[[STAYS:.*]] = arith.extsi %arg1
// CHECK: return %[[FIRES]], %[[STAYS]] :
func.func @unsigned_conversion(%a: i32, %b: i32) -> (i64, i64) {
  %c28 = arith.constant 28 : i32
  %low = arith.shrui %a, %c28 : i32
  %fires = arith.extsi %low : i32 to i64
  %stays = arith.extsi %b : i32 to i64
  return %fires, %stays : i64, i64
}

// CHECK-LABEL: @bitwise_before_extension(
// CHECK-DAG: arith.xori {{.*}} : i32
// CHECK-DAG: %[[STAYS:.*]] = arith.xori {{.*}} : i64
// CHECK: return %{{[0-9]+}}, %[[STAYS]] :
func.func @bitwise_before_extension(%a: i32, %b: i32) -> (i64, i64) {
  %c28 = arith.constant 28 : i32
  %low = arith.shrui %a, %c28 : i32
  %p = arith.extui %low : i32 to i64
  %q = arith.extui %a : i32 to i64
  %s = arith.extsi %b : i32 to i64
  %fires = arith.xori %p, %s : i64
  %stays = arith.xori %q, %s : i64
  return %fires, %stays : i64, i64
}

// CHECK-LABEL: @comparison_before_extension(
// CHECK-DAG: %[[FIRES:.*]] = arith.cmpi eq, {{.*}} : i32
// CHECK-DAG: %[[STAYS:.*]] = arith.cmpi eq, {{.*}} : i64
// CHECK: return %[[FIRES]], %[[STAYS]] :
func.func @comparison_before_extension(%a: i32, %b: i32) -> (i1, i1) {
  %c28 = arith.constant 28 : i32
  %low = arith.shrui %a, %c28 : i32
  %p = arith.extui %low : i32 to i64
  %q = arith.extui %a : i32 to i64
  %s = arith.extsi %b : i32 to i64
  %fires = arith.cmpi eq, %p, %s : i64
  %stays = arith.cmpi eq, %q, %s : i64
  return %fires, %stays : i1, i1
}

// CHECK-LABEL: @narrow_extremum(
// CHECK-DAG: %[[FIRES:.*]] = arith.minsi {{.*}} : i32
// CHECK-DAG: %[[STAYS:.*]] = arith.trunci
// CHECK: return %[[FIRES]], %[[STAYS]] :
func.func @narrow_extremum(%a: i32, %b: i32) -> (i32, i32) {
  %c28 = arith.constant 28 : i32
  %low = arith.shrui %a, %c28 : i32
  %p = arith.extui %low : i32 to i64
  %q = arith.extui %a : i32 to i64
  %s = arith.extsi %b : i32 to i64
  %m = arith.minsi %p, %s : i64
  %n = arith.minsi %q, %s : i64
  %fires = arith.trunci %m : i64 to i32
  %stays = arith.trunci %n : i64 to i32
  return %fires, %stays : i32, i32
}

// CHECK-LABEL: @shared_divisor(
// CHECK: arith.shrui
func.func @shared_divisor(%a: i32, %b: i32) -> (i32, i32) {
  %c8 = arith.constant 8 : i32
  %q = arith.divui %a, %c8 : i32
  return %q, %c8 : i32, i32
}
