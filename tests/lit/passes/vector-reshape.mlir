// The rewrites of vector.broadcast, shape_cast, transpose and bitcast, and what stops them.
// RUN: pleat-opt %s --canonicalize | FileCheck %s
// RUN: pleat check %s --solver none -- pleat opt --canonicalize

// CHECK-LABEL: func.func @broadcast_nothing(
// CHECK-NEXT: return %arg0
func.func @broadcast_nothing(%v: vector<2xi8>) -> vector<2xi8> {
  %0 = vector.broadcast %v : vector<2xi8> to vector<2xi8>
  return %0 : vector<2xi8>
}

// CHECK-LABEL: func.func @broadcast_twice(
// CHECK-NEXT: %0 = vector.broadcast %arg0 : i8 to vector<3x2xi8>
// CHECK-NEXT: return %0
func.func @broadcast_twice(%x: i8) -> vector<3x2xi8> {
  %0 = vector.broadcast %x : i8 to vector<2xi8>
  %1 = vector.broadcast %0 : vector<2xi8> to vector<3x2xi8>
  return %1 : vector<3x2xi8>
}

// CHECK-LABEL: func.func @broadcast_of_shape_cast(
// CHECK-NEXT: %0 = vector.broadcast %arg0 : vector<2xi8> to vector<3x2xi8>
// CHECK-NEXT: return %0
func.func @broadcast_of_shape_cast(%v: vector<2xi8>) -> vector<3x2xi8> {
  %0 = vector.shape_cast %v : vector<2xi8> to vector<1x2xi8>
  %1 = vector.broadcast %0 : vector<1x2xi8> to vector<3x2xi8>
  return %1 : vector<3x2xi8>
}

// CHECK-LABEL: func.func @broadcast_of_column_stays(
// CHECK-NEXT: %0 = vector.shape_cast %arg0 : vector<2xi8> to vector<2x1xi8>
// CHECK-NEXT: %1 = vector.broadcast %0 : vector<2x1xi8> to vector<2x2xi8>
// CHECK-NEXT: return %1
func.func @broadcast_of_column_stays(%v: vector<2xi8>) -> vector<2x2xi8> {
  %0 = vector.shape_cast %v : vector<2xi8> to vector<2x1xi8>
  %1 = vector.broadcast %0 : vector<2x1xi8> to vector<2x2xi8>
  return %1 : vector<2x2xi8>
}

// CHECK-LABEL: func.func @shape_cast_and_back(
// CHECK-NEXT: return %arg0
func.func @shape_cast_and_back(%v: vector<4xi8>) -> vector<4xi8> {
  %0 = vector.shape_cast %v : vector<4xi8> to vector<2x2xi8>
  %1 = vector.shape_cast %0 : vector<2x2xi8> to vector<4xi8>
  return %1 : vector<4xi8>
}

// CHECK-LABEL: func.func @shape_cast_of_transpose(
// CHECK-NEXT: %0 = vector.shape_cast %arg0 : vector<1x4xi8> to vector<2x2xi8>
// CHECK-NEXT: return %0
func.func @shape_cast_of_transpose(%v: vector<1x4xi8>) -> vector<2x2xi8> {
  %0 = vector.transpose %v, [1, 0] : vector<1x4xi8> to vector<4x1xi8>
  %1 = vector.shape_cast %0 : vector<4x1xi8> to vector<2x2xi8>
  return %1 : vector<2x2xi8>
}

// CHECK-LABEL: func.func @shape_cast_of_broadcast(
// CHECK-NEXT: %0 = vector.broadcast %arg0 : vector<3xi8> to vector<4x3xi8>
// CHECK-NEXT: return %0
func.func @shape_cast_of_broadcast(%v: vector<3xi8>) -> vector<4x3xi8> {
  %0 = vector.broadcast %v : vector<3xi8> to vector<2x2x3xi8>
  %1 = vector.shape_cast %0 : vector<2x2x3xi8> to vector<4x3xi8>
  return %1 : vector<4x3xi8>
}

// CHECK-LABEL: func.func @other_stride_stays(
// CHECK-NEXT: %0 = vector.broadcast %arg0 : vector<2x1xi8> to vector<2x4xi8>
// CHECK-NEXT: %1 = vector.shape_cast %0 : vector<2x4xi8> to vector<2x2x2xi8>
// CHECK-NEXT: return %1
func.func @other_stride_stays(%v: vector<2x1xi8>) -> vector<2x2x2xi8> {
  %0 = vector.broadcast %v : vector<2x1xi8> to vector<2x4xi8>
  %1 = vector.shape_cast %0 : vector<2x4xi8> to vector<2x2x2xi8>
  return %1 : vector<2x2x2xi8>
}

// CHECK-LABEL: func.func @transpose_and_back(
// CHECK-NEXT: return %arg0
func.func @transpose_and_back(%v: vector<2x3x4xi8>) -> vector<2x3x4xi8> {
  %0 = vector.transpose %v, [1, 2, 0] : vector<2x3x4xi8> to vector<3x4x2xi8>
  %1 = vector.transpose %0, [2, 0, 1] : vector<3x4x2xi8> to vector<2x3x4xi8>
  return %1 : vector<2x3x4xi8>
}

// CHECK-LABEL: func.func @transpose_of_shape_cast(
// CHECK-NEXT: %0 = vector.shape_cast %arg0 : vector<4xi8> to vector<4x1xi8>
// CHECK-NEXT: return %0
func.func @transpose_of_shape_cast(%v: vector<4xi8>) -> vector<4x1xi8> {
  %0 = vector.shape_cast %v : vector<4xi8> to vector<1x4xi8>
  %1 = vector.transpose %0, [1, 0] : vector<1x4xi8> to vector<4x1xi8>
  return %1 : vector<4x1xi8>
}

// CHECK-LABEL: func.func @transposed_square_stays(
// CHECK-NEXT: %0 = vector.shape_cast %arg0 : vector<4xi8> to vector<2x2xi8>
// CHECK-NEXT: %1 = vector.transpose %0, [1, 0] : vector<2x2xi8> to vector<2x2xi8>
// CHECK-NEXT: return %1
func.func @transposed_square_stays(%v: vector<4xi8>) -> vector<2x2xi8> {
  %0 = vector.shape_cast %v : vector<4xi8> to vector<2x2xi8>
  %1 = vector.transpose %0, [1, 0] : vector<2x2xi8> to vector<2x2xi8>
  return %1 : vector<2x2xi8>
}

// CHECK-LABEL: func.func @transpose_of_from_elements(
// CHECK-NEXT: %0 = vector.from_elements %arg0, %arg0, %arg1, %arg0 : vector<2x2xi8>
// CHECK-NEXT: return %0
func.func @transpose_of_from_elements(%x: i8, %y: i8) -> vector<2x2xi8> {
  %0 = vector.from_elements %x, %y, %x, %x : vector<2x2xi8>
  %1 = vector.transpose %0, [1, 0] : vector<2x2xi8> to vector<2x2xi8>
  return %1 : vector<2x2xi8>
}

// CHECK-LABEL: func.func @transpose_of_broadcast(
// CHECK-NEXT: %0 = vector.broadcast %arg0 : vector<2xi8> to vector<4x3x2xi8>
// CHECK-NEXT: return %0
func.func @transpose_of_broadcast(%v: vector<2xi8>) -> vector<4x3x2xi8> {
  %0 = vector.broadcast %v : vector<2xi8> to vector<3x4x2xi8>
  %1 = vector.transpose %0, [1, 0, 2] : vector<3x4x2xi8> to vector<4x3x2xi8>
  return %1 : vector<4x3x2xi8>
}

// CHECK-LABEL: func.func @transposed_rows_stay(
// CHECK-NEXT: %0 = vector.broadcast %arg0 : vector<2xi8> to vector<2x2xi8>
// CHECK-NEXT: %1 = vector.transpose %0, [1, 0] : vector<2x2xi8> to vector<2x2xi8>
// CHECK-NEXT: return %1
func.func @transposed_rows_stay(%v: vector<2xi8>) -> vector<2x2xi8> {
  %0 = vector.broadcast %v : vector<2xi8> to vector<2x2xi8>
  %1 = vector.transpose %0, [1, 0] : vector<2x2xi8> to vector<2x2xi8>
  return %1 : vector<2x2xi8>
}

// CHECK-LABEL: func.func @bitcast_and_back(
// CHECK-NEXT: return %arg0
func.func @bitcast_and_back(%v: vector<2xi8>) -> vector<2xi8> {
  %0 = vector.bitcast %v : vector<2xi8> to vector<1xi16>
  %1 = vector.bitcast %0 : vector<1xi16> to vector<2xi8>
  return %1 : vector<2xi8>
}

// CHECK-LABEL: func.func @bitcast_of_splat(
// CHECK-NEXT: %cst = arith.constant dense<-32383> : vector<2xi16>
// CHECK-NEXT: return %cst
func.func @bitcast_of_splat() -> vector<2xi16> {
  %0 = arith.constant dense<-127> : vector<4xi8>
  %1 = vector.bitcast %0 : vector<4xi8> to vector<2xi16>
  return %1 : vector<2xi16>
}
