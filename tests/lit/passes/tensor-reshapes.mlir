// The rewrites of the reshapes of tensors, and the conditions that stop them.
// RUN: pleat-opt %s --canonicalize -o %t
// RUN: FileCheck %s < %t
// RUN: pleat-opt %t --canonicalize | diff %t -
// RUN: pleat check %s --solver none -- pleat opt --canonicalize

// CHECK-LABEL: func.func @same_type(
// CHECK-NEXT: return %arg0
func.func @same_type(%t: tensor<2x3xi8>) -> tensor<2x3xi8> {
  %e = tensor.expand_shape %t [[0], [1]] output_shape [2, 3] : tensor<2x3xi8> into tensor<2x3xi8>
  %c = tensor.collapse_shape %e [[0], [1]] : tensor<2x3xi8> into tensor<2x3xi8>
  return %c : tensor<2x3xi8>
}

// CHECK-LABEL: func.func @undone(
// CHECK-NEXT: return %arg0
func.func @undone(%t: tensor<?x2xi8>, %n: index) -> tensor<?x2xi8> {
  %c = tensor.collapse_shape %t [[0, 1]] : tensor<?x2xi8> into tensor<?xi8>
  %e = tensor.expand_shape %c [[0, 1]] output_shape [%n, 2] : tensor<?xi8> into tensor<?x2xi8>
  return %e : tensor<?x2xi8>
}

// The new sizes may differ from the old.
// CHECK-LABEL: func.func @not_undone(
// CHECK-NEXT: %collapsed = tensor.collapse_shape %arg0 {{\[\[}}0, 1]] : tensor<?x?xi8> into tensor<?xi8>
// CHECK-NEXT: %expanded = tensor.expand_shape %collapsed {{\[\[}}0, 1]] output_shape [%arg1, %arg2]
// CHECK-NEXT: return %expanded
func.func @not_undone(%t: tensor<?x?xi8>, %m: index, %n: index) -> tensor<?x?xi8> {
  %c = tensor.collapse_shape %t [[0, 1]] : tensor<?x?xi8> into tensor<?xi8>
  %e = tensor.expand_shape %c [[0, 1]] output_shape [%m, %n] : tensor<?xi8> into tensor<?x?xi8>
  return %e : tensor<?x?xi8>
}

// CHECK-LABEL: func.func @like_reshapes(
// CHECK-NEXT: %expanded = tensor.expand_shape %arg0 {{\[\[}}0, 1, 2]] output_shape [2, 3, 2]
// CHECK-NEXT: %collapsed = tensor.collapse_shape %arg1 {{\[\[}}0, 1, 2]] : tensor<2x3x2xi8> into tensor<12xi8>
// CHECK-NEXT: return %expanded, %collapsed
func.func @like_reshapes(%t: tensor<12xi8>, %u: tensor<2x3x2xi8>) -> (tensor<2x3x2xi8>, tensor<12xi8>) {
  %a = tensor.expand_shape %t [[0, 1]] output_shape [6, 2] : tensor<12xi8> into tensor<6x2xi8>
  %b = tensor.expand_shape %a [[0, 1], [2]] output_shape [2, 3, 2] : tensor<6x2xi8> into tensor<2x3x2xi8>
  %c = tensor.collapse_shape %u [[0], [1, 2]] : tensor<2x3x2xi8> into tensor<2x6xi8>
  %d = tensor.collapse_shape %c [[0, 1]] : tensor<2x6xi8> into tensor<12xi8>
  return %b, %d : tensor<2x3x2xi8>, tensor<12xi8>
}

// CHECK-LABEL: func.func @product_of_sizes(
// CHECK-NEXT: %c2 = arith.constant 2 : index
// CHECK-NEXT: %0 = arith.muli %arg1, %arg2 : index
// CHECK-NEXT: %1 = arith.muli %0, %c2 : index
// CHECK-NEXT: %expanded = tensor.expand_shape %arg0 {{\[\[}}0, 1]] output_shape [%1, 3] : tensor<?xi8> into tensor<?x3xi8>
// CHECK-NEXT: return %expanded
func.func @product_of_sizes(%t: tensor<?xi8>, %m: index, %n: index) -> tensor<?x3xi8> {
  %e = tensor.expand_shape %t [[0, 1, 2, 3]] output_shape [%m, 2, %n, 3] : tensor<?xi8> into tensor<?x2x?x3xi8>
  %c = tensor.collapse_shape %e [[0, 1, 2], [3]] : tensor<?x2x?x3xi8> into tensor<?x3xi8>
  return %c : tensor<?x3xi8>
}

// If %n is 0, twice %m may overflow.
// CHECK-LABEL: func.func @product_that_may_overflow(
// CHECK-NEXT: %expanded = tensor.expand_shape %arg0 {{\[\[}}0, 1, 2]] output_shape [%arg1, 2, %arg2]
// CHECK-NEXT: %collapsed = tensor.collapse_shape %expanded {{\[\[}}0, 1], [2]] : tensor<?x2x?xi8> into tensor<?x?xi8>
// CHECK-NEXT: return %collapsed
func.func @product_that_may_overflow(%t: tensor<?xi8>, %m: index, %n: index) -> tensor<?x?xi8> {
  %e = tensor.expand_shape %t [[0, 1, 2]] output_shape [%m, 2, %n] : tensor<?xi8> into tensor<?x2x?xi8>
  %c = tensor.collapse_shape %e [[0, 1], [2]] : tensor<?x2x?xi8> into tensor<?x?xi8>
  return %c : tensor<?x?xi8>
}

// CHECK-LABEL: func.func @groups_that_cross(
// CHECK-NEXT: %expanded = tensor.expand_shape %arg0 {{\[\[}}0, 1], [2]] output_shape [2, 2, 3]
// CHECK-NEXT: %collapsed = tensor.collapse_shape %expanded {{\[\[}}0], [1, 2]] : tensor<2x2x3xi8> into tensor<2x6xi8>
// CHECK-NEXT: return %collapsed
func.func @groups_that_cross(%t: tensor<4x3xi8>) -> tensor<2x6xi8> {
  %e = tensor.expand_shape %t [[0, 1], [2]] output_shape [2, 2, 3] : tensor<4x3xi8> into tensor<2x2x3xi8>
  %c = tensor.collapse_shape %e [[0], [1, 2]] : tensor<2x2x3xi8> into tensor<2x6xi8>
  return %c : tensor<2x6xi8>
}

// CHECK-LABEL: func.func @expand_of_collapse(
// CHECK-NEXT: %collapsed = tensor.collapse_shape %arg0 {{\[\[}}0], [1, 2], [3, 4]]
// CHECK-NEXT: return %collapsed
func.func @expand_of_collapse(%t: tensor<2x?x3x1x2xi8>, %n: index) -> tensor<2x?x2xi8> {
  %c = tensor.collapse_shape %t [[0, 1, 2, 3, 4]] : tensor<2x?x3x1x2xi8> into tensor<?xi8>
  %e = tensor.expand_shape %c [[0, 1, 2]] output_shape [2, %n, 2] : tensor<?xi8> into tensor<2x?x2xi8>
  return %e : tensor<2x?x2xi8>
}

// CHECK-LABEL: func.func @sizes_that_cross(
// CHECK-NEXT: %collapsed = tensor.collapse_shape %arg0 {{\[\[}}0, 1, 2]] : tensor<2x3x2xi8> into tensor<12xi8>
// CHECK-NEXT: %expanded = tensor.expand_shape %collapsed {{\[\[}}0, 1]] output_shape [3, 4]
// CHECK-NEXT: return %expanded
func.func @sizes_that_cross(%t: tensor<2x3x2xi8>) -> tensor<3x4xi8> {
  %c = tensor.collapse_shape %t [[0, 1, 2]] : tensor<2x3x2xi8> into tensor<12xi8>
  %e = tensor.expand_shape %c [[0, 1]] output_shape [3, 4] : tensor<12xi8> into tensor<3x4xi8>
  return %e : tensor<3x4xi8>
}

// CHECK-LABEL: func.func @through_rank_zero(
// CHECK-NEXT: %collapsed = tensor.collapse_shape %arg0 {{\[\[}}0], [1, 2]] : tensor<1x1x1xi8> into tensor<1x1xi8>
// CHECK-NEXT: return %collapsed
func.func @through_rank_zero(%t: tensor<1x1x1xi8>) -> tensor<1x1xi8> {
  %c = tensor.collapse_shape %t [] : tensor<1x1x1xi8> into tensor<i8>
  %e = tensor.expand_shape %c [] output_shape [1, 1] : tensor<i8> into tensor<1x1xi8>
  return %e : tensor<1x1xi8>
}

// CHECK-LABEL: func.func @casts(
// CHECK-NEXT: %collapsed = tensor.collapse_shape %arg0 {{\[\[}}0, 1]] : tensor<2x4xi8> into tensor<8xi8>
// CHECK-NEXT: %cast = tensor.cast %collapsed : tensor<8xi8> to tensor<?xi8>
// CHECK-NEXT: %expanded = tensor.expand_shape %arg0 {{\[\[}}0], [1, 2]] output_shape [2, 2, 2]
// CHECK-NEXT: %cast_0 = tensor.cast %expanded : tensor<2x2x2xi8> to tensor<?x?x2xi8>
// CHECK-NEXT: return %cast, %cast_0
func.func @casts(%t: tensor<2x4xi8>) -> (tensor<?xi8>, tensor<?x?x2xi8>) {
  %c2 = arith.constant 2 : index
  %v = tensor.cast %t : tensor<2x4xi8> to tensor<?x?xi8>
  %c = tensor.collapse_shape %v [[0, 1]] : tensor<?x?xi8> into tensor<?xi8>
  %e = tensor.expand_shape %v [[0], [1, 2]] output_shape [%c2, %c2, 2] : tensor<?x?xi8> into tensor<?x?x2xi8>
  return %c, %e : tensor<?xi8>, tensor<?x?x2xi8>
}

// CHECK-LABEL: func.func @cast_of_unknown_factors(
// CHECK-NEXT: %cast = tensor.cast %arg0 : tensor<2x4xi8> to tensor<2x?xi8>
// CHECK-NEXT: %expanded = tensor.expand_shape %cast {{\[\[}}0], [1, 2]] output_shape [2, %arg1, 2]
// CHECK-NEXT: %cast_0 = tensor.cast %expanded : tensor<2x?x2xi8> to tensor<?x?x2xi8>
// CHECK-NEXT: return %cast_0
func.func @cast_of_unknown_factors(%t: tensor<2x4xi8>, %n: index) -> tensor<?x?x2xi8> {
  %c2 = arith.constant 2 : index
  %v = tensor.cast %t : tensor<2x4xi8> to tensor<?x?xi8>
  %e = tensor.expand_shape %v [[0], [1, 2]] output_shape [%c2, %n, 2] : tensor<?x?xi8> into tensor<?x?x2xi8>
  return %e : tensor<?x?x2xi8>
}

// CHECK-LABEL: func.func @listed_elements(
// CHECK-NEXT: %cst = arith.constant dense<{{\[\[}}1, 2]]> : tensor<1x2xi8>
// CHECK-NEXT: %splat = tensor.splat %arg0 : tensor<2x2xi8>
// CHECK-NEXT: %from_elements = tensor.from_elements %arg0, %arg1 : tensor<2xi8>
// CHECK-NEXT: return %splat, %from_elements, %cst
func.func @listed_elements(%x: i8, %y: i8) -> (tensor<2x2xi8>, tensor<2xi8>, tensor<1x2xi8>) {
  %s = tensor.splat %x : tensor<4xi8>
  %a = tensor.expand_shape %s [[0, 1]] output_shape [2, 2] : tensor<4xi8> into tensor<2x2xi8>
  %f = tensor.from_elements %x, %y : tensor<2x1xi8>
  %b = tensor.collapse_shape %f [[0, 1]] : tensor<2x1xi8> into tensor<2xi8>
  %k = arith.constant dense<[1, 2]> : tensor<2xi8>
  %c = tensor.expand_shape %k [[0, 1]] output_shape [1, 2] : tensor<2xi8> into tensor<1x2xi8>
  return %a, %b, %c : tensor<2x2xi8>, tensor<2xi8>, tensor<1x2xi8>
}

// CHECK-LABEL: func.func @reshape_constant(
// CHECK-NEXT: %cst = arith.constant dense<{{\[\[}}1, 2], [3, 4]]> : tensor<2x2xi8>
// CHECK-NEXT: %cst_0 = arith.constant dense<7> : tensor<4xi8>
// CHECK-NEXT: %reshape = tensor.reshape %cst(%arg0) : (tensor<2x2xi8>, tensor<1xindex>) -> tensor<4xi8>
// CHECK-NEXT: return %cst_0, %reshape
func.func @reshape_constant(%shape: tensor<1xindex>) -> (tensor<4xi8>, tensor<4xi8>) {
  %k = arith.constant dense<7> : tensor<2x2xi8>
  %l = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>
  %r = tensor.reshape %k(%shape) : (tensor<2x2xi8>, tensor<1xindex>) -> tensor<4xi8>
  %s = tensor.reshape %l(%shape) : (tensor<2x2xi8>, tensor<1xindex>) -> tensor<4xi8>
  return %r, %s : tensor<4xi8>, tensor<4xi8>
}

// CHECK-LABEL: func.func @reshape_back(
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: %dim = tensor.dim %arg0, %c0 : tensor<?x?xi8>
// CHECK-NEXT: %dim_0 = tensor.dim %arg0, %c1 : tensor<?x?xi8>
// CHECK-NEXT: %from_elements = tensor.from_elements %dim_0, %dim : tensor<2xindex>
// CHECK-NEXT: %reshape = tensor.reshape %arg0(%from_elements) : (tensor<?x?xi8>, tensor<2xindex>) -> tensor<?x?xi8>
// CHECK-NEXT: return %arg0, %reshape
func.func @reshape_back(%t: tensor<?x?xi8>, %flat: tensor<1xindex>) -> (tensor<?x?xi8>, tensor<?x?xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %t, %c0 : tensor<?x?xi8>
  %n = tensor.dim %t, %c1 : tensor<?x?xi8>
  %own = tensor.from_elements %m, %n : tensor<2xindex>
  %swapped = tensor.from_elements %n, %m : tensor<2xindex>
  %f = tensor.reshape %t(%flat) : (tensor<?x?xi8>, tensor<1xindex>) -> tensor<?xi8>
  %a = tensor.reshape %f(%own) : (tensor<?xi8>, tensor<2xindex>) -> tensor<?x?xi8>
  %b = tensor.reshape %f(%swapped) : (tensor<?xi8>, tensor<2xindex>) -> tensor<?x?xi8>
  return %a, %b : tensor<?x?xi8>, tensor<?x?xi8>
}
