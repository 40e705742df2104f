// The tensor ops give what they give when compiled.
// RUN: pleat run %s | FileCheck %s --match-full-lines

func.func @hidden(%x: index) -> index {
  return %x : index
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %one = call @hidden(%c1) : (index) -> index
  %two = call @hidden(%c2) : (index) -> index
  %three = call @hidden(%c3) : (index) -> index
  %pad = arith.constant -1 : index
  %grid = tensor.generate %two {
  ^bb0(%i: index, %j: index):
    %scaled = arith.muli %i, %c3 : index
    %sum = arith.addi %scaled, %j : index
    tensor.yield %sum : index
  } : tensor<?x3xindex>
  %twos = tensor.splat %two[%two] : tensor<?x3xindex>
  %doubled = arith.muli %grid, %twos : tensor<?x3xindex>
  %changed = tensor.insert %pad into %doubled[%one, %c0] : tensor<?x3xindex>
  %before = tensor.extract %doubled[%one, %c0] : tensor<?x3xindex>
  vector.print %before : index
  %flat = tensor.collapse_shape %changed [[0, 1]] : tensor<?x3xindex> into tensor<?xindex>
  %size = tensor.dim %flat, %c0 : tensor<?xindex>
  vector.print %size : index
  %six = tensor.cast %flat : tensor<?xindex> to tensor<6xindex>
  %a = vector.transfer_read %six[%c0], %pad : tensor<6xindex>, vector<6xindex>
  vector.print %a : vector<6xindex>
  %slice = tensor.extract_slice %six[%one] [%two] [3] : tensor<6xindex> to tensor<?xindex>
  %listed = tensor.from_elements %c1, %c1, %c1, %c3, %c3, %c3 : tensor<2x3xindex>
  %patched = tensor.insert_slice %slice into %listed[0, %one] [%two, 1] [1, 1] : tensor<?xindex> into tensor<2x3xindex>
  %shape = tensor.from_elements %size : tensor<1xindex>
  %row = tensor.reshape %patched(%shape) : (tensor<2x3xindex>, tensor<1xindex>) -> tensor<?xindex>
  %b = vector.transfer_read %row[%c0], %pad : tensor<?xindex>, vector<6xindex>
  vector.print %b : vector<6xindex>
  %tall = tensor.expand_shape %row [[0, 1]] output_shape [%three, 2] : tensor<?xindex> into tensor<?x2xindex>
  %c = tensor.extract %tall[%two, %c0] : tensor<?x2xindex>
  vector.print %c : index
  %padded = tensor.pad %slice low[1] high[%two] {
  ^bb0(%i: index):
    tensor.yield %three : index
  } : tensor<?xindex> to tensor<?xindex>
  %joined = tensor.concat dim(0) %padded, %slice : (tensor<?xindex>, tensor<?xindex>) -> tensor<?xindex>
  %d = vector.transfer_read %joined[%c0], %c0 : tensor<?xindex>, vector<8xindex>
  vector.print %d : vector<8xindex>
  return
}

// CHECK: 6
// CHECK-NEXT: 6
// CHECK-NEXT: ( 0, 2, 4, 18446744073709551615, 8, 10 )
// CHECK-NEXT: ( 1, 2, 1, 3, 8, 3 )
// CHECK-NEXT: 8
// CHECK-NEXT: ( 3, 2, 8, 3, 3, 2, 8, 0 )
