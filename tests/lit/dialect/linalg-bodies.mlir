// The generic form of a named op shows the body and the maps that its row gives it.
// RUN: pleat-opt %s --mlir-print-op-generic --mlir-print-local-scope | FileCheck %s

!bits = memref<?xi1>
!bytes = memref<?x?xi8>
!floats = memref<?x?xf32>
!complexes = memref<?x?xcomplex<f64>>
!image = memref<?x?x?xi8>

func.func @f(%bits: !bits, %bit: memref<i1>, %bytes: !bytes, %floats: !floats, %complexes: !complexes, %image: !image,
             %window: memref<3xi8>) {
  // CHECK: "linalg.matmul"{{.*}} <{cast = #linalg.type_fn<cast_unsigned>, indexing_maps = [affine_map<(d0, d1, d2) -> (d0, d2)>,
  // CHECK-NEXT: ^bb0(%[[A:.*]]: i8, %[[B:.*]]: f32, %[[OUT:.*]]: f32):
  // CHECK-NEXT: %[[CAST:.*]] = "arith.uitofp"(%[[A]])
  // CHECK-NEXT: %[[PRODUCT:.*]] = "arith.mulf"(%[[CAST]], %[[B]])
  // CHECK-NEXT: %[[SUM:.*]] = "arith.addf"(%[[OUT]], %[[PRODUCT]])
  // CHECK-NEXT: "linalg.yield"(%[[SUM]])
  // CHECK-NEXT: }) : (
  linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%bytes, %floats : !bytes, !floats) outs(%floats : !floats)

  // CHECK-LABEL: "linalg.dot"
  // CHECK: "arith.andi"
  // CHECK-NEXT: "arith.ori"
  // CHECK: {linalg.memoized_indexing_maps = [affine_map<(d0) -> (d0)>, affine_map<(d0) -> (d0)>, affine_map<(d0) -> ()>]}
  linalg.dot ins(%bits, %bits : !bits, !bits) outs(%bit : memref<i1>)

  // CHECK-LABEL: "linalg.copy"
  // CHECK: "arith.extf"
  // CHECK-NEXT: value = 0.000000e+00 : f64
  // CHECK-NEXT: "complex.create"
  linalg.copy ins(%floats : !floats) outs(%complexes : !complexes)

  // CHECK-LABEL: "linalg.reciprocal"
  // CHECK: %[[ONE:.*]] = "arith.constant"() <{value = 1.000000e+00 : f32}>
  // CHECK-NEXT: "arith.divf"(%[[ONE]],
  linalg.reciprocal ins(%floats : !floats) outs(%floats : !floats)

  // CHECK-LABEL: "linalg.pooling_nwc_min_unsigned"
  // CHECK: "arith.minui"
  // CHECK: linalg.memoized_indexing_maps = [affine_map<(d0, d1, d2, d3) -> (d0, d1 * 2 + d3 * 5, d2)>,
  linalg.pooling_nwc_min_unsigned {strides = dense<2> : vector<1xi64>, dilations = dense<5> : vector<1xi64>}
    ins(%image, %window : !image, memref<3xi8>) outs(%image : !image)
  return
}
