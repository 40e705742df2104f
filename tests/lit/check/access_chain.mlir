// An index out of range is UB where the pointer is accessed, whether or not it is a constant. So folding the index, or
// hoisting the chain, adds none.
// RUN: pleat check --solver none %s -- pleat opt --canonicalize | FileCheck %s
// CHECK: @last: proved
// CHECK: @inner: proved

// RUN: pleat run %s --entry inner false | FileCheck %s --check-prefix=SPARED
// SPARED: false
// RUN: not pleat run %s --entry inner true 2>&1 | FileCheck %s --check-prefix=STORED
// STORED: undefined behaviour in 'spirv.Store': the index is out of bounds

!row = !spirv.array<4 x i1>
!table = !spirv.array<2 x !row>

spirv.func @last(%stores: i1) -> i1 "None" {
  %row = spirv.Variable : !spirv.ptr<!row, Function>
  %three = spirv.Constant 3 : i32
  %six = spirv.IAdd %three, %three : i32
  %p = spirv.AccessChain %row[%six] : !spirv.ptr<!row, Function>, i32 -> !spirv.ptr<i1, Function>
  scf.if %stores {
    spirv.Store "Function" %p, %stores : i1
  }
  spirv.ReturnValue %stores : i1
}

spirv.func @inner(%stores: i1) -> i1 "None" {
  %table = spirv.Variable : !spirv.ptr<!table, Function>
  %three = spirv.Constant 3 : i32
  %row = spirv.AccessChain %table[%three] : !spirv.ptr<!table, Function>, i32 -> !spirv.ptr<!row, Function>
  %p = spirv.AccessChain %row[%three] : !spirv.ptr<!row, Function>, i32 -> !spirv.ptr<i1, Function>
  scf.if %stores {
    spirv.Store "Function" %p, %stores : i1
  }
  spirv.ReturnValue %stores : i1
}
