// Each form of linalg's custom syntax, as written and through generic form.
// RUN: pleat-opt %s --mlir-print-local-scope | FileCheck %s
// RUN: pleat-opt %s --mlir-print-op-generic | pleat-opt --mlir-print-local-scope | FileCheck %s

!m = tensor<2x2xf32>
!v = tensor<2xf32>
#id = affine_map<(i) -> (i)>
#traits = {indexing_maps = [#id, #id, #id], iterator_types = ["parallel"], doc = "sum", library_call = "f"}

// CHECK-LABEL: @generic
func.func @generic(%v: !v, %b: memref<?xindex>) {
  // CHECK-NEXT: %0:2 = linalg.generic {doc = "sum", indexing_maps = [{{.*}}], iterator_types = ["parallel"], library_call = "f"}
  // CHECK-SAME: ins(%arg0 : tensor<2xf32>) outs(%arg0, %arg0 : tensor<2xf32>, tensor<2xf32>) attrs = {tag} {
  // CHECK-NEXT: ^bb0(%in: f32, %out: f32, %out_0: f32):
  // CHECK-NEXT:   linalg.yield %in, %out {last} : f32, f32
  // CHECK-NEXT: } -> (tensor<2xf32>, tensor<2xf32>)
  %r:2 = linalg.generic #traits ins(%v : !v) outs(%v, %v : !v, !v) attrs = {tag} {
  ^bb0(%x: f32, %y: f32, %z: f32):
    linalg.yield %x, %y {last} : f32, f32
  } -> (!v, !v)
  // CHECK-NEXT: linalg.generic {indexing_maps = [affine_map<(d0) -> (d0)>], iterator_types = ["reduction"]} outs(
  // CHECK-NEXT: ^bb0(%out: index):
  // CHECK-NEXT:   %1 = linalg.index 0 : index
  linalg.generic {indexing_maps = [#id], iterator_types = ["reduction"]} outs(%b : memref<?xindex>) {
  ^bb0(%x: index):
    %i = linalg.index 0 : index
    linalg.yield %i : index
  }
  return
}

#mk = affine_map<(m, n, k) -> (m, k)>
#km = affine_map<(m, n, k) -> (k, m)>
#kn = affine_map<(m, n, k) -> (k, n)>
#mn = affine_map<(m, n, k) -> (m, n)>

// Maps are shown unless they are the op's own.
// CHECK-LABEL: @named
func.func @named(%m: !m, %v: !v, %x: f32, %b: memref<?x?x?xf32>) {
  // CHECK-NEXT: linalg.fill {tag} ins(%arg2 : f32) outs(%arg1 : tensor<2xf32>) -> tensor<2xf32>
  %0 = linalg.fill ins(%x : f32) outs(%v : !v) {tag} -> !v
  // CHECK-NEXT: linalg.matmul ins(
  %1 = linalg.matmul indexing_maps = [#mk, #kn, #mn] ins(%m, %m : !m, !m) outs(%m : !m) -> !m
  // CHECK-NEXT: linalg.matmul indexing_maps = [affine_map<(d0, d1, d2) -> (d2, d0)>, {{.*}}] {cast = #linalg.type_fn<cast_signed>} ins(
  %2 = linalg.matmul indexing_maps = [#km, #kn, #mn] {cast = #linalg.type_fn<cast_signed>}
       ins(%m, %m : !m, !m) outs(%m : !m) -> !m
  // CHECK-NEXT: linalg.contract indexing_maps = [{{.*}}] ins(
  %3 = linalg.contract indexing_maps = [#mk, #kn, #mn] ins(%m, %m : !m, !m) outs(%m : !m) -> !m
  // CHECK-NEXT: linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(
  %4 = linalg.elementwise kind=#linalg.elementwise_kind<exp> indexing_maps = [#id, #id] ins(%v : !v) outs(%v : !v) -> !v
  // CHECK-NEXT: linalg.conv_1d_nwc_wcf {strides = dense<2> : vector<1xi64>} ins({{.*}}) outs(%arg3 : memref<?x?x?xf32>){{$}}
  linalg.conv_1d_nwc_wcf {strides = dense<2> : vector<1xi64>}
    ins(%b, %b : memref<?x?x?xf32>, memref<?x?x?xf32>) outs(%b : memref<?x?x?xf32>)
  // CHECK-NEXT: %transposed = linalg.transpose ins(%arg0 : tensor<2x2xf32>) outs(%arg0 : tensor<2x2xf32>) permutation = [1, 0]
  %5 = linalg.transpose ins(%m : !m) outs(%m : !m) permutation = [1, 0]
  // CHECK-NEXT: %broadcasted = linalg.broadcast ins(%arg1 : tensor<2xf32>) outs(%arg0 : tensor<2x2xf32>) dimensions = [1] {tag}
  %6 = linalg.broadcast ins(%v : !v) outs(%m : !m) dimensions = [1] {tag}
  return
}

// A body prints short only if that would read back as the same.
// CHECK-LABEL: @payloads
func.func @payloads(%m: !m, %v: !v, %i: memref<2xi8>) {
  // CHECK-NEXT: %mapped = linalg.map { arith.addf {fastmath = #arith.fastmath<nnan>} } ins(%arg1, %arg1 :
  %0 = linalg.map {arith.addf {fastmath = #arith.fastmath<nnan>}} ins(%v, %v : !v, !v) outs(%v : !v)
  // CHECK-NEXT: %reduced = linalg.reduce { arith.subf } ins({{.*}}) dimensions = [1]
  %1 = linalg.reduce ins(%m : !m) outs(%v : !v) dimensions = [1] (%x: f32, %total: f32) {
    %d = arith.subf %total, %x : f32
    linalg.yield %d : f32
  }
  // CHECK-NEXT: %reduced_0 = linalg.reduce ins({{.*}}) dimensions = [1]
  // CHECK-NEXT:   (%in: f32, %init: f32) {
  // CHECK-NEXT:     arith.subf %in, %init
  %2 = linalg.reduce ins(%m : !m) outs(%v : !v) dimensions = [1] (%x: f32, %total: f32) {
    %d = arith.subf %x, %total : f32
    linalg.yield %d : f32
  }
  // CHECK: linalg.map ins(%arg2, %arg2 :
  // CHECK-NEXT: (%in: i8, %in_1: i8, %init: i8) {
  linalg.map ins(%i, %i : memref<2xi8>, memref<2xi8>) outs(%i : memref<2xi8>) (%x: i8, %y: i8, %old: i8) {
    %low, %high = arith.mulsi_extended %x, %y : i8
    linalg.yield %low : i8
  }
  return
}

// CHECK-LABEL: @no_custom_form
func.func @no_custom_form(%b: memref<2xf32>) {
  // CHECK-NEXT: "linalg.exp"(%arg0, %arg0)
  // CHECK: math.log
  "linalg.exp"(%b, %b) <{operandSegmentSizes = array<i32: 1, 1>}> ({
  ^bb0(%x: f32, %old: f32):
    %y = math.log %x : f32
    linalg.yield %y : f32
  }) : (memref<2xf32>, memref<2xf32>) -> ()
  // CHECK: "linalg.generic"()
  "linalg.generic"() <{indexing_maps = [], iterator_types = [], operandSegmentSizes = array<i32: 0, 0>}> ({
    linalg.yield
  }) : () -> ()
  return
}

!any4 = tensor<?x?x?x?xf32>
!tiles = tensor<6x6x?x?x?x?xf32>

// CHECK-LABEL: @unstructured
func.func @unstructured(%m: !m, %p: tensor<2x?x?xf32>, %x: f32, %n: index, %f: tensor<2x3x3x5xf32>, %a: !any4, %t: !tiles) {
  // CHECK-NEXT: linalg.softmax dimension(1) ins(%arg0 : tensor<2x2xf32>) outs(%arg0 : tensor<2x2xf32>) -> tensor<2x2xf32>
  %0 = linalg.softmax dimension(1) ins(%m : !m) outs(%m : !m) -> !m
  // CHECK-NEXT: %pack = linalg.pack %arg0 padding_value(%arg2 : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0] inner_tiles = [%arg3] into %arg1 :
  %1 = linalg.pack %m padding_value(%x : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0] inner_tiles = [%n]
       into %p : !m -> tensor<2x?x?xf32>
  // CHECK-NEXT: %unpack = linalg.unpack %arg1 inner_dims_pos = [1] inner_tiles = [%arg3] into %arg0 : tensor<2x?x?xf32> -> tensor<2x2xf32>
  %2 = linalg.unpack %p outer_dims_perm = [] inner_dims_pos = [1] inner_tiles = [%n] into %m : tensor<2x?x?xf32> -> !m
  // CHECK-NEXT: linalg.winograd_filter_transform fmr(F_2_3) ins(
  %3 = linalg.winograd_filter_transform fmr(F_2_3) ins(%f : tensor<2x3x3x5xf32>) outs(%a : !any4) -> !any4
  // CHECK-NEXT: linalg.winograd_input_transform fmr(F_4_3) ins(
  %4 = linalg.winograd_input_transform fmr(F_4_3) ins(%a : !any4) outs(%t : !tiles) -> !tiles
  // CHECK-NEXT: linalg.winograd_output_transform fmr(F_2_5) ins(
  %5 = linalg.winograd_output_transform fmr(F_2_5) ins(%t : !tiles) outs(%a : !any4) -> !any4
  return
}
