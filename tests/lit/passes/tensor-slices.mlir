// The rewrites of extract_slice, insert_slice and parallel_insert_slice, and the conditions that stop them.
// RUN: pleat-opt %s --canonicalize -o %t
// RUN: FileCheck %s < %t
// RUN: pleat-opt %t --canonicalize | diff %t -
// RUN: pleat check %s --solver none -- pleat opt --canonicalize

// CHECK-LABEL: func.func @whole(
// CHECK-NEXT: return %arg0
func.func @whole(%t: tensor<2x3xi8>, %d: tensor<2x3xi8>) -> tensor<2x3xi8> {
  %s = tensor.extract_slice %t[0, 0] [2, 3] [1, 1] : tensor<2x3xi8> to tensor<2x3xi8>
  %r = tensor.insert_slice %s into %d[0, 0] [2, 3] [1, 1] : tensor<2x3xi8> into tensor<2x3xi8>
  return %r : tensor<2x3xi8>
}

// The size may be less than the whole.
// CHECK-LABEL: func.func @dynamic_prefix(
// CHECK-NEXT: %extracted_slice = tensor.extract_slice %arg0[0] [%arg1] [1] : tensor<?xi8> to tensor<?xi8>
// CHECK-NEXT: return %extracted_slice
func.func @dynamic_prefix(%t: tensor<?xi8>, %n: index) -> tensor<?xi8> {
  %s = tensor.extract_slice %t[0] [%n] [1] : tensor<?xi8> to tensor<?xi8>
  return %s : tensor<?xi8>
}

// CHECK-LABEL: func.func @constants_and_cast(
// CHECK-NEXT: %extracted_slice = tensor.extract_slice %arg0[1, %arg1, 0] [2, 1, 1] [2, 1, 1]
// CHECK-NEXT: %cast = tensor.cast %extracted_slice : tensor<2x1xi8> to tensor<?x?xi8>
// CHECK-NEXT: return %cast
func.func @constants_and_cast(%t: tensor<4x4x4xi8>, %i: index) -> tensor<?x?xi8> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %v = tensor.cast %t : tensor<4x4x4xi8> to tensor<?x?x?xi8>
  %s = tensor.extract_slice %v[%c1, %i, 0] [%c2, 1, %c1] [%c2, 1, 1] : tensor<?x?x?xi8> to tensor<?x?xi8>
  return %s : tensor<?x?xi8>
}

// As numbers, these would not verify.
// CHECK-LABEL: func.func @out_of_bounds(
// CHECK-NEXT: %c5 = arith.constant 5 : index
// CHECK-NEXT: %c-1 = arith.constant -1 : index
// CHECK-NEXT: %extracted_slice = tensor.extract_slice %arg0[0] [%c5] [1] : tensor<4xi8> to tensor<?xi8>
// CHECK-NEXT: %extracted_slice_0 = tensor.extract_slice %arg0[0] [%c-1] [1] : tensor<4xi8> to tensor<?xi8>
// CHECK-NEXT: %cast = tensor.cast %arg0 : tensor<4xi8> to tensor<?xi8>
// CHECK-NEXT: %extracted_slice_1 = tensor.extract_slice %cast[0] [5] [1] : tensor<?xi8> to tensor<5xi8>
// CHECK-NEXT: return %extracted_slice, %extracted_slice_0, %extracted_slice_1
func.func @out_of_bounds(%t: tensor<4xi8>) -> (tensor<?xi8>, tensor<?xi8>, tensor<5xi8>) {
  %c5 = arith.constant 5 : index
  %m1 = arith.constant -1 : index
  %a = tensor.extract_slice %t[0] [%c5] [1] : tensor<4xi8> to tensor<?xi8>
  %b = tensor.extract_slice %t[0] [%m1] [1] : tensor<4xi8> to tensor<?xi8>
  %v = tensor.cast %t : tensor<4xi8> to tensor<?xi8>
  %c = tensor.extract_slice %v[0] [5] [1] : tensor<?xi8> to tensor<5xi8>
  return %a, %b, %c : tensor<?xi8>, tensor<?xi8>, tensor<5xi8>
}

// CHECK-LABEL: func.func @zero_stride(
// CHECK-NEXT: %extracted_slice = tensor.extract_slice %arg0[1] [1] [0] : tensor<4xi8> to tensor<1xi8>
// CHECK-NEXT: return %extracted_slice
func.func @zero_stride(%t: tensor<4xi8>) -> tensor<1xi8> {
  %c0 = arith.constant 0 : index
  %a = tensor.extract_slice %t[1] [1] [%c0] : tensor<4xi8> to tensor<1xi8>
  return %a : tensor<1xi8>
}

// CHECK-LABEL: func.func @splat(
// CHECK-NEXT: %cst = arith.constant dense<7> : tensor<2xi8>
// CHECK-NEXT: return %cst
func.func @splat() -> tensor<2xi8> {
  %t = arith.constant dense<7> : tensor<4xi8>
  %s = tensor.extract_slice %t[1] [2] [1] : tensor<4xi8> to tensor<2xi8>
  return %s : tensor<2xi8>
}

// CHECK-LABEL: func.func @cancel(
// CHECK-NEXT: %inserted_slice = tensor.insert_slice %arg2 into %arg0[%arg3] [2] [1] : tensor<2xi8> into tensor<4xi8>
// CHECK-NEXT: return %inserted_slice, %arg2, %arg0
func.func @cancel(%t: tensor<4xi8>, %a: tensor<2xi8>, %b: tensor<2xi8>, %i: index) -> (tensor<4xi8>, tensor<2xi8>, tensor<4xi8>) {
  %x = tensor.insert_slice %a into %t[%i] [2] [1] : tensor<2xi8> into tensor<4xi8>
  %y = tensor.insert_slice %b into %x[%i] [2] [1] : tensor<2xi8> into tensor<4xi8>
  %e = tensor.extract_slice %y[%i] [2] [1] : tensor<4xi8> to tensor<2xi8>
  %own = tensor.extract_slice %t[%i] [2] [1] : tensor<4xi8> to tensor<2xi8>
  %z = tensor.insert_slice %own into %t[%i] [2] [1] : tensor<2xi8> into tensor<4xi8>
  return %y, %e, %z : tensor<4xi8>, tensor<2xi8>, tensor<4xi8>
}

// CHECK-LABEL: func.func @other_slice(
// CHECK-NEXT: %inserted_slice = tensor.insert_slice %arg1 into %arg0[0] [2] [1] : tensor<2xi8> into tensor<4xi8>
// CHECK-NEXT: %extracted_slice = tensor.extract_slice %inserted_slice[0] [2] [2] : tensor<4xi8> to tensor<2xi8>
// CHECK-NEXT: return %extracted_slice
func.func @other_slice(%t: tensor<4xi8>, %a: tensor<2xi8>) -> tensor<2xi8> {
  %x = tensor.insert_slice %a into %t[0] [2] [1] : tensor<2xi8> into tensor<4xi8>
  %e = tensor.extract_slice %x[0] [2] [2] : tensor<4xi8> to tensor<2xi8>
  return %e : tensor<2xi8>
}

// CHECK-LABEL: func.func @empty(
// CHECK-NEXT: return %arg0
func.func @empty(%t: tensor<4xi8>, %a: tensor<0xi8>) -> tensor<4xi8> {
  %x = tensor.insert_slice %a into %t[1] [0] [1] : tensor<0xi8> into tensor<4xi8>
  return %x : tensor<4xi8>
}

// The dimension that is dropped stays the third.
// CHECK-LABEL: func.func @dropped_unit(
// CHECK-NEXT: %cast = tensor.cast %arg0 : tensor<1x?x?xi8> to tensor<1x3x2xi8>
// CHECK-NEXT: %inserted_slice = tensor.insert_slice %cast into %arg1[0, 0, 0, 0] [1, 3, 1, 2] [1, 1, 1, 1]
// CHECK-NEXT: return %inserted_slice
func.func @dropped_unit(%a: tensor<1x?x?xi8>, %t: tensor<1x4x1x4xi8>) -> tensor<1x4x1x4xi8> {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %x = tensor.insert_slice %a into %t[0, 0, 0, 0] [1, %c3, 1, %c2] [1, 1, 1, 1] : tensor<1x?x?xi8> into tensor<1x4x1x4xi8>
  return %x : tensor<1x4x1x4xi8>
}

// CHECK-LABEL: func.func @insert_casts(
// CHECK-NEXT: %inserted_slice = tensor.insert_slice %arg0 into %arg1[1, 1] [1, 2] [1, 1]
// CHECK-NEXT: %cast = tensor.cast %inserted_slice : tensor<4x4xi8> to tensor<?x?xi8>
// CHECK-NEXT: return %cast
func.func @insert_casts(%a: tensor<2xi8>, %t: tensor<4x4xi8>, %n: index) -> tensor<?x?xi8> {
  %s = tensor.cast %a : tensor<2xi8> to tensor<?xi8>
  %d = tensor.cast %t : tensor<4x4xi8> to tensor<?x?xi8>
  %x = tensor.insert_slice %s into %d[1, 1] [1, %n] [1, 1] : tensor<?xi8> into tensor<?x?xi8>
  return %x : tensor<?x?xi8>
}

// CHECK-LABEL: func.func @parallel(
// CHECK-NEXT: %0:2 = scf.forall (%arg4) in (4) shared_outs(%arg5 = %arg2, %arg6 = %arg2) -> (tensor<4xi8>, tensor<4xi8>) {
// CHECK-NEXT: %cast = tensor.cast %arg0 : tensor<?xi8> to tensor<1xi8>
// CHECK-NEXT: scf.forall.in_parallel {
// CHECK-NEXT: tensor.parallel_insert_slice %cast into %arg5[%arg4] [1] [1] : tensor<1xi8> into tensor<4xi8>
// CHECK-NEXT: tensor.parallel_insert_slice %arg1 into %arg6[%arg4] [1] [1] : tensor<1xi8> into tensor<4xi8>
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: return %0#0, %0#1
func.func @parallel(%a: tensor<?xi8>, %b: tensor<1xi8>, %t: tensor<4xi8>, %n: index) -> (tensor<4xi8>, tensor<4xi8>) {
  %c1 = arith.constant 1 : index
  %v = tensor.cast %b : tensor<1xi8> to tensor<?xi8>
  %r:2 = scf.forall (%i) in (4) shared_outs(%o = %t, %p = %t) -> (tensor<4xi8>, tensor<4xi8>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %a into %o[%i] [%c1] [1] : tensor<?xi8> into tensor<4xi8>
      tensor.parallel_insert_slice %v into %p[%i] [%n] [1] : tensor<?xi8> into tensor<4xi8>
    }
  }
  return %r#0, %r#1 : tensor<4xi8>, tensor<4xi8>
}
