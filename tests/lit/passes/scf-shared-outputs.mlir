// The shared outputs of scf.forall.
// RUN: pleat-opt %s --canonicalize --mlir-print-local-scope -o %t
// RUN: FileCheck %s < %t
// RUN: pleat-opt %t --canonicalize --mlir-print-local-scope | diff %t -
// RUN: pleat check %s %t --solver none --timeout 0.05

// Each insertion keeps its own output.
// CHECK-LABEL: func.func @casts(
// CHECK: shared_outs(%arg3 = %arg1, %arg4 = %arg1) -> (tensor<2xi8>, tensor<2xi8>)
// CHECK: into %arg4[%arg2]
// CHECK: into %arg3[%1]
// CHECK: return %cast, %cast_0
func.func @casts(%part: tensor<1xi8>, %whole: tensor<2xi8>) -> (tensor<?xi8>, tensor<?xi8>) {
  %init = tensor.cast %whole : tensor<2xi8> to tensor<?xi8>
  %0:2 = scf.forall (%i) in (2) shared_outs(%a = %init, %b = %init) -> (tensor<?xi8>, tensor<?xi8>) {
    %j = affine.apply affine_map<(d0) -> (1 - d0)>(%i)
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %b[%i] [1] [1] : tensor<1xi8> into tensor<?xi8>
      tensor.parallel_insert_slice %part into %a[%j] [1] [1] : tensor<1xi8> into tensor<?xi8>
    }
  }
  return %0#0, %0#1 : tensor<?xi8>, tensor<?xi8>
}

// CHECK-LABEL: func.func @idle(
// CHECK: shared_outs(%arg3 = %arg1) -> (tensor<2xi8>)
// CHECK: tensor.extract_slice %arg0[%arg2]
// CHECK: return %0, %arg0
func.func @idle(%x: tensor<2xi8>, %y: tensor<2xi8>) -> (tensor<2xi8>, tensor<2xi8>) {
  %0:3 = scf.forall (%i) in (2) shared_outs(%unused = %x, %b = %y, %untouched = %x)
      -> (tensor<2xi8>, tensor<2xi8>, tensor<2xi8>) {
    %1 = tensor.extract_slice %unused[%i] [1] [1] : tensor<2xi8> to tensor<1xi8>
    %2 = arith.addi %1, %1 : tensor<1xi8>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %2 into %unused[%i] [1] [1] : tensor<1xi8> into tensor<2xi8>
      tensor.parallel_insert_slice %2 into %b[%i] [1] [1] : tensor<1xi8> into tensor<2xi8>
    }
  }
  return %0#1, %0#2 : tensor<2xi8>, tensor<2xi8>
}

// CHECK-LABEL: func.func @read_by_another_iteration(
// CHECK: %0:2 = scf.forall
func.func @read_by_another_iteration(%x: tensor<2xi8>) -> tensor<2xi8> {
  %0:2 = scf.forall (%i) in (2) shared_outs(%a = %x, %b = %x) -> (tensor<2xi8>, tensor<2xi8>) {
    %1 = tensor.extract_slice %a[0] [1] [1] : tensor<2xi8> to tensor<1xi8>
    %2 = arith.addi %1, %1 : tensor<1xi8>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %2 into %a[%i] [1] [1] : tensor<1xi8> into tensor<2xi8>
      tensor.parallel_insert_slice %2 into %b[%i] [1] [1] : tensor<1xi8> into tensor<2xi8>
    }
  }
  return %0#1 : tensor<2xi8>
}

// CHECK-LABEL: func.func @size(
// CHECK-NOT: scf.forall
// CHECK: tensor.dim %arg1, %c0
func.func @size(%part: tensor<1xi8>, %whole: tensor<?xi8>) -> index {
  %zero = arith.constant 0 : index
  %0 = scf.forall (%i) in (2) shared_outs(%a = %whole) -> tensor<?xi8> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %a[%i] [1] [1] : tensor<1xi8> into tensor<?xi8>
    }
  }
  %1 = tensor.dim %0, %zero : tensor<?xi8>
  return %1 : index
}
