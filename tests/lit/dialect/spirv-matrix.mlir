// Matrices and ARM tensors. The text below is what is printed, also by way of the generic form.
// RUN: grep -v '^//' %s > %t
// RUN: pleat-opt %s | diff %t -
// RUN: pleat-opt %s --mlir-print-op-generic | pleat-opt | diff %t -
module {
  func.func @matrices(%arg0: f32, %arg1: i32, %arg2: vector<2xf32>, %arg3: vector<3xf32>, %arg4: !spirv.ptr<i32, Workgroup>, %arg5: !spirv.matrix<3 x vector<2xf32>>, %arg6: !spirv.matrix<2 x vector<3xf32>>, %arg7: !spirv.coopmatrix<8x16xi8, Subgroup, MatrixA>, %arg8: !spirv.coopmatrix<16x4xi8, Subgroup, MatrixB>, %arg9: !spirv.coopmatrix<8x4xi32, Subgroup, MatrixAcc>, %arg10: !spirv.coopmatrix<8x8xf32, Subgroup, MatrixA>) {
    %0 = spirv.MatrixTimesMatrix %arg5, %arg6 : !spirv.matrix<3 x vector<2xf32>>, !spirv.matrix<2 x vector<3xf32>> -> !spirv.matrix<2 x vector<2xf32>>
    %1 = spirv.MatrixTimesVector %arg5, %arg3 : !spirv.matrix<3 x vector<2xf32>>, vector<3xf32> -> vector<2xf32>
    %2 = spirv.VectorTimesMatrix %arg2, %arg5 : vector<2xf32>, !spirv.matrix<3 x vector<2xf32>> -> vector<3xf32>
    %3 = spirv.MatrixTimesScalar %arg5, %arg0 : !spirv.matrix<3 x vector<2xf32>>, f32
    %4 = spirv.MatrixTimesScalar %arg10, %arg0 : !spirv.coopmatrix<8x8xf32, Subgroup, MatrixA>, f32
    %5 = spirv.Transpose %arg5 : !spirv.matrix<3 x vector<2xf32>> -> !spirv.matrix<2 x vector<3xf32>>
    %6 = spirv.KHR.CooperativeMatrixLength : !spirv.coopmatrix<8x16xi8, Subgroup, MatrixA>
    %7 = spirv.KHR.CooperativeMatrixLoad %arg4, %arg1, <RowMajor> : !spirv.ptr<i32, Workgroup>, i32 -> !spirv.coopmatrix<8x16xi8, Subgroup, MatrixA>
    %8 = spirv.KHR.CooperativeMatrixLoad %arg4, %arg1, <ColumnMajor>, <Volatile|Aligned>, 16 : !spirv.ptr<i32, Workgroup>, i32 -> !spirv.coopmatrix<8x16xi8, Subgroup, MatrixA>
    spirv.KHR.CooperativeMatrixStore %arg4, %arg7, %arg1, <RowMajor>, <Volatile> : !spirv.ptr<i32, Workgroup>, !spirv.coopmatrix<8x16xi8, Subgroup, MatrixA>, i32
    %9 = spirv.KHR.CooperativeMatrixMulAdd %arg7, %arg8, %arg9 : !spirv.coopmatrix<8x16xi8, Subgroup, MatrixA>, !spirv.coopmatrix<16x4xi8, Subgroup, MatrixB> -> !spirv.coopmatrix<8x4xi32, Subgroup, MatrixAcc>
    %10 = spirv.KHR.CooperativeMatrixMulAdd %arg7, %arg8, %arg9, <ASigned|AccSat> : !spirv.coopmatrix<8x16xi8, Subgroup, MatrixA>, !spirv.coopmatrix<16x4xi8, Subgroup, MatrixB> -> !spirv.coopmatrix<8x4xi32, Subgroup, MatrixAcc>
    %cst = spirv.Constant dense<1.500000e+00> : !spirv.coopmatrix<8x8xf32, Subgroup, MatrixA>
    %cst_0 = spirv.Constant dense<[[1, 2, 3], [4, 5, 6]]> : !spirv.arm.tensor<2x3xi32>
    %11 = spirv.Undef : !spirv.arm.tensor<*xf16>
    %12 = spirv.Undef : !spirv.arm.tensor<?x?xi1>
    return
  }
}

