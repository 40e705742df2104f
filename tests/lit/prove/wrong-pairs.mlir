// Wrong rewrites that no rule can state, as pairs for `pleat check`.
// RUN: split-file %s %t
// RUN: not pleat check %t/before.mlir %t/after.mlir | FileCheck %s

// CHECK: @extract_past_insert: refuted: wrong value
// CHECK: @join_ifs: refuted: new undefined behaviour

//--- before.mlir
func.func @extract_past_insert(%x: i32, %rows: !spirv.array<1 x !spirv.array<1 x i32>>) -> !spirv.array<1 x i32> {
  %0 = spirv.CompositeInsert %x, %rows[0 : i32, 0 : i32] : i32 into !spirv.array<1 x !spirv.array<1 x i32>>
  %1 = spirv.CompositeExtract %0[0 : i32] : !spirv.array<1 x !spirv.array<1 x i32>>
  return %1 : !spirv.array<1 x i32>
}
func.func @join_ifs(%outer: i1, %inner: i1) {
  scf.if %outer {
    scf.if %inner {
      vector.print %outer : i1
    }
  }
  return
}

//--- after.mlir
func.func @extract_past_insert(%x: i32, %rows: !spirv.array<1 x !spirv.array<1 x i32>>) -> !spirv.array<1 x i32> {
  %0 = spirv.CompositeExtract %rows[0 : i32] : !spirv.array<1 x !spirv.array<1 x i32>>
  return %0 : !spirv.array<1 x i32>
}
func.func @join_ifs(%outer: i1, %inner: i1) {
  %both = arith.andi %outer, %inner : i1
  scf.if %both {
    vector.print %outer : i1
  }
  return
}
