// vector.mask, scans, and the accesses that go by a mask or by indices give what they give when compiled.
// RUN: pleat run %s | FileCheck %s --match-full-lines

memref.global @table : memref<2x4xi32> = dense<[[10, 11, 12, 13], [14, 15, 16, 17]]>

func.func @reductions() {
  %v = arith.constant dense<[2.0, 3.0, 5.0, 7.0]> : vector<4xf32>
  %some = arith.constant dense<[false, true, false, true]> : vector<4xi1>
  %none = arith.constant dense<false> : vector<4xi1>
  %ten = arith.constant 10.0 : f32
  // CHECK: 20
  %a = vector.mask %some { vector.reduction <add>, %v, %ten : vector<4xf32> into f32 } : vector<4xi1> -> f32
  vector.print %a : f32
  // CHECK-NEXT: 3
  %b = vector.mask %some { vector.reduction <minnumf>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  vector.print %b : f32
  // CHECK-NEXT: 1
  %c = vector.mask %none { vector.reduction <mul>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  vector.print %c : f32

  %m = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi32>
  %acc = arith.constant dense<[100, 200]> : vector<2xi32>
  %mask = arith.constant dense<[[true, false], [true, true]]> : vector<2x2xi1>
  // CHECK-NEXT: ( 101, 207 )
  %d = vector.mask %mask { vector.multi_reduction <add>, %m, %acc [1] : vector<2x2xi32> to vector<2xi32> } : vector<2x2xi1> -> vector<2xi32>
  vector.print %d : vector<2xi32>
  // CHECK-NEXT: ( 200, 1300 )
  %e = vector.mask %mask {
    vector.contract {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
                     iterator_types = ["parallel", "reduction"]} %m, %acc, %acc : vector<2x2xi32>, vector<2xi32> into vector<2xi32>
  } : vector<2x2xi1> -> vector<2xi32>
  vector.print %e : vector<2xi32>
  // CHECK-NEXT: ( ( 10001, 2 ), ( 20003, 40004 ) )
  %f = vector.mask %mask { vector.outerproduct %acc, %acc, %m : vector<2xi32>, vector<2xi32> } : vector<2x2xi1> -> vector<2x2xi32>
  vector.print %f : vector<2x2xi32>
  return
}

func.func @scans() {
  %m = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %rows = arith.constant dense<[10, 20]> : vector<2xi32>
  %columns = arith.constant dense<[7, 8, 9]> : vector<3xi32>
  // CHECK-NEXT: ( ( 10, 11, 13 ), ( 20, 24, 29 ) )
  // CHECK-NEXT: ( 13, 29 )
  %a:2 = vector.scan <add>, %m, %rows {inclusive = false, reduction_dim = 1} : vector<2x3xi32>, vector<2xi32>
  vector.print %a#0 : vector<2x3xi32>
  vector.print %a#1 : vector<2xi32>
  // CHECK-NEXT: ( ( 1, 2, 3 ), ( 4, 10, 18 ) )
  // CHECK-NEXT: ( 4, 10, 18 )
  %b:2 = vector.scan <mul>, %m, %columns {inclusive = true, reduction_dim = 0} : vector<2x3xi32>, vector<3xi32>
  vector.print %b#0 : vector<2x3xi32>
  vector.print %b#1 : vector<3xi32>
  return
}

func.func @accesses() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %table = memref.get_global @table : memref<2x4xi32>
  %mask = arith.constant dense<[true, false, true, true]> : vector<4xi1>
  %all = arith.constant dense<true> : vector<4xi1>
  %other = arith.constant dense<[-1, -2, -3, -4]> : vector<4xi32>
  %indices = arith.constant dense<[-1, 99, 5, 1]> : vector<4xi8>
  %padding = arith.constant 9 : i32
  // CHECK-NEXT: ( 10, -2, 16, 12 )
  %a = vector.gather %table[%c0, %c1][%indices], %mask, %other : memref<2x4xi32>, vector<4xi8>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.print %a : vector<4xi32>
  // CHECK-NEXT: ( 10, 0, 16, 12 )
  %strided = memref.cast %table : memref<2x4xi32> to memref<2x4xi32, strided<[?, 1]>>
  %b = vector.mask %mask {
    vector.gather %strided[%c0, %c1][%indices], %all, %other : memref<2x4xi32, strided<[?, 1]>>, vector<4xi8>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  } : vector<4xi1> -> vector<4xi32>
  vector.print %b : vector<4xi32>
  // CHECK-NEXT: ( 15, -2, 16, 17 )
  %c = vector.expandload %table[%c1, %c1], %mask, %other : memref<2x4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.print %c : vector<4xi32>
  // CHECK-NEXT: ( 11, 9, 13, 9 )
  %d = vector.mask %mask { vector.transfer_read %table[%c0, %c1], %padding : memref<2x4xi32>, vector<4xi32> } : vector<4xi1> -> vector<4xi32>
  vector.print %d : vector<4xi32>

  %whole = vector.type_cast %table : memref<2x4xi32> to memref<vector<2x4xi32>>
  // CHECK-NEXT: ( ( -1, 11, -4, 13 ), ( 14, 15, -3, 17 ) )
  vector.scatter %table[%c0, %c1][%indices], %mask, %other : memref<2x4xi32>, vector<4xi8>, vector<4xi1>, vector<4xi32>
  %e = memref.load %whole[] : memref<vector<2x4xi32>>
  vector.print %e : vector<2x4xi32>
  // CHECK-NEXT: ( ( -1, -1, -3, -4 ), ( 10, 15, 16, 12 ) )
  vector.compressstore %table[%c0, %c1], %mask, %other : memref<2x4xi32>, vector<4xi1>, vector<4xi32>
  vector.mask %mask { vector.transfer_write %a, %table[%c1, %c0] : vector<4xi32>, memref<2x4xi32> } : vector<4xi1>
  %f = memref.load %whole[] : memref<vector<2x4xi32>>
  vector.print %f : vector<2x4xi32>
  return
}

func.func @main() {
  call @reductions() : () -> ()
  call @scans() : () -> ()
  call @accesses() : () -> ()
  return
}

// A lane that is masked off comes from the passthru, and one that is past the end from the padding.
// RUN: pleat run %s --entry passthru '[1, 2]' '[true, false, true, false]' | FileCheck %s --check-prefix=PASSTHRU
// PASSTHRU: [1, 7, 9, 7] : vector<4xi32>
func.func @passthru(%t: tensor<?xi32>, %mask: vector<4xi1>) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %padding = arith.constant 9 : i32
  %other = arith.constant dense<7> : vector<4xi32>
  %v = vector.mask %mask, %other { vector.transfer_read %t[%c0], %padding : tensor<?xi32>, vector<4xi32> } : vector<4xi1> -> vector<4xi32>
  return %v : vector<4xi32>
}

// RUN: pleat run %s --entry scatter '[0, 0, 0]' '[2, 2, 0]' '[true, false, true]' | FileCheck %s --check-prefix=SCATTER
// RUN: not pleat run %s --entry scatter '[0, 0, 0]' '[2, 2, 0]' true 2>&1 | FileCheck %s --check-prefix=TWICE
// RUN: not pleat run %s --entry scatter '[0, 0, 0]' '[2, 3, 0]' true 2>&1 | FileCheck %s --check-prefix=OUTSIDE
// SCATTER: [3, 0, 1] : tensor<?xi32>
// SCATTER-NEXT: [0, 0, 0] : tensor<?xi32>
// TWICE: undefined behaviour in 'vector.scatter': two lanes have the same index
// OUTSIDE: undefined behaviour in 'vector.scatter': an index is out of bounds
func.func @scatter(%t: tensor<?xi32>, %indices: vector<3xindex>, %mask: vector<3xi1>) -> (tensor<?xi32>, tensor<?xi32>) {
  %c0 = arith.constant 0 : index
  %v = arith.constant dense<[1, 2, 3]> : vector<3xi32>
  %u = vector.scatter %t[%c0][%indices], %mask, %v : tensor<?xi32>, vector<3xindex>, vector<3xi1>, vector<3xi32> -> tensor<?xi32>
  return %u, %t : tensor<?xi32>, tensor<?xi32>
}

// RUN: pleat run %s --entry of_vectors '[[1, 2], [3, 4]]' | FileCheck %s --check-prefix=VECTORS
// VECTORS: {{\[}}[3, 4], [8, 9]] : vector<2x2xi32>
func.func @of_vectors(%m: memref<2xvector<2xi32>>) -> vector<2x2xi32> {
  %c1 = arith.constant 1 : index
  %padding = arith.constant dense<[8, 9]> : vector<2xi32>
  %v = vector.transfer_read %m[%c1], %padding : memref<2xvector<2xi32>>, vector<2x2xi32>
  return %v : vector<2x2xi32>
}
