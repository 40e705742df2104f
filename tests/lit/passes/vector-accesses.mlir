// The rewrites of the vector ops that load and store, other than transfers.
// RUN: pleat-opt %s --canonicalize | FileCheck %s
// RUN: pleat check %s --solver none -- pleat opt --canonicalize

// CHECK-LABEL: func.func @all_lanes(
// CHECK-NEXT: %0 = vector.load %arg0[%arg1]
// CHECK-NEXT: vector.store %arg2, %arg0[%arg1]
// CHECK-NEXT: %1 = vector.load
// CHECK-NEXT: vector.store %0
// CHECK-NEXT: return %1
func.func @all_lanes(%b: memref<8xi32>, %i: index, %v: vector<4xi32>) -> vector<4xi32> {
  %m = arith.constant dense<true> : vector<4xi1>
  %x = vector.maskedload %b[%i], %m, %v : memref<8xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.compressstore %b[%i], %m, %v : memref<8xi32>, vector<4xi1>, vector<4xi32>
  %y = vector.expandload %b[%i], %m, %x : memref<8xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.maskedstore %b[%i], %m, %x : memref<8xi32>, vector<4xi1>, vector<4xi32>
  return %y : vector<4xi32>
}

// CHECK-LABEL: func.func @no_lanes(
// CHECK-NEXT: return %arg2
func.func @no_lanes(%b: memref<8xi32>, %i: index, %v: vector<4xi32>, %at: vector<4xindex>) -> vector<4xi32> {
  %m = arith.constant dense<false> : vector<4xi1>
  %x = vector.maskedload %b[%i], %m, %v : memref<8xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.compressstore %b[%i], %m, %v : memref<8xi32>, vector<4xi1>, vector<4xi32>
  %y = vector.expandload %b[%i], %m, %x : memref<8xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.maskedstore %b[%i], %m, %x : memref<8xi32>, vector<4xi1>, vector<4xi32>
  %z = vector.gather %b[%i] [%at], %m, %y : memref<8xi32>, vector<4xindex>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.scatter %b[%i] [%at], %m, %v : memref<8xi32>, vector<4xindex>, vector<4xi1>, vector<4xi32>
  return %z : vector<4xi32>
}

// CHECK-LABEL: func.func @consecutive(
// CHECK-NEXT: vector.maskedload %arg0[%arg1], %arg3, %arg2
// CHECK-NEXT: vector.maskedstore %arg0[%arg1], %arg3, %arg2
func.func @consecutive(%b: memref<8xi32>, %i: index, %v: vector<4xi32>, %m: vector<4xi1>) -> vector<4xi32> {
  %at = vector.step : vector<4xindex>
  %z = vector.gather %b[%i] [%at], %m, %v : memref<8xi32>, vector<4xindex>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.scatter %b[%i] [%at], %m, %v : memref<8xi32>, vector<4xindex>, vector<4xi1>, vector<4xi32>
  return %z : vector<4xi32>
}

// CHECK-LABEL: func.func @not_consecutive(
// CHECK: vector.gather
// CHECK: vector.scatter
func.func @not_consecutive(%b: memref<8xi32>, %i: index, %v: vector<4xi32>, %m: vector<4xi1>) -> vector<4xi32> {
  %at = arith.constant dense<[0, 1, 3, 2]> : vector<4xindex>
  %z = vector.gather %b[%i] [%at], %m, %v : memref<8xi32>, vector<4xindex>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.scatter %b[%i] [%at], %m, %v : memref<8xi32>, vector<4xindex>, vector<4xi1>, vector<4xi32>
  return %z : vector<4xi32>
}

// CHECK-LABEL: func.func @casts(
// CHECK-NOT: memref<?xi32>
// CHECK: return
func.func @casts(%b: memref<8xi32>, %i: index, %v: vector<4xi32>, %m: vector<4xi1>) -> vector<4xi32> {
  %c = memref.cast %b : memref<8xi32> to memref<?xi32>
  %x = vector.load %c[%i] : memref<?xi32>, vector<4xi32>
  vector.maskedstore %c[%i], %m, %v : memref<?xi32>, vector<4xi1>, vector<4xi32>
  %y = vector.maskedload %c[%i], %m, %x : memref<?xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.store %x, %c[%i] : memref<?xi32>, vector<4xi32>
  return %y : vector<4xi32>
}

// A plain load needs a last stride of 1.
// CHECK-LABEL: func.func @unknown_stride(
// CHECK: vector.maskedload
// CHECK: memref.cast
func.func @unknown_stride(%b: memref<8xi32, strided<[?]>>, %i: index, %v: vector<4xi32>) -> vector<4xi32> {
  %m = arith.constant dense<true> : vector<4xi1>
  %x = vector.maskedload %b[%i], %m, %v : memref<8xi32, strided<[?]>>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  %c = memref.cast %b : memref<8xi32, strided<[?]>> to memref<8xi32, strided<[1]>>
  vector.store %v, %c[%i] : memref<8xi32, strided<[1]>>, vector<4xi32>
  return %x : vector<4xi32>
}
