// A large tensor lives in a buffer, which an insertion takes over if nothing else can see it.

// Copying the tensor for each row would take over a thousand times as many steps.
// RUN: pleat run %s --entry rows --max-steps 100000 | FileCheck %s --check-prefix=ROWS
// ROWS: 999 : index
// ROWS-NEXT: 0 : index
func.func @put_row(%t: tensor<1000x256xindex>, %i: index) -> tensor<1000x256xindex> {
  %row = tensor.splat %i : tensor<256xindex>
  %u = tensor.insert_slice %row into %t[%i, 0] [1, 256] [1, 1] : tensor<256xindex> into tensor<1000x256xindex>
  return %u : tensor<1000x256xindex>
}
func.func @rows() -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %last = arith.constant 999 : index
  %end = arith.constant 1000 : index
  %zeros = arith.constant dense<0> : tensor<1000x256xindex>
  %filled = scf.for %i = %c0 to %end step %c1 iter_args(%t = %zeros) -> tensor<1000x256xindex> {
    %odd = arith.index_cast %i : index to i1
    %u = scf.if %odd -> tensor<1000x256xindex> {
      %put = func.call @put_row(%t, %i) : (tensor<1000x256xindex>, index) -> tensor<1000x256xindex>
      scf.yield %put : tensor<1000x256xindex>
    } else {
      scf.yield %t : tensor<1000x256xindex>
    }
    scf.yield %u : tensor<1000x256xindex>
  }
  %shared = scf.forall (%i) in (1000) shared_outs(%t = %filled) -> tensor<1000x256xindex> {
    %one = tensor.from_elements %i : tensor<1xindex>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %one into %t[%i, 0] [1, 1] [1, 1] : tensor<1xindex> into tensor<1000x256xindex>
    }
  }
  %x = tensor.extract %shared[%last, %c1] : tensor<1000x256xindex>
  %y = tensor.extract %zeros[%last, %c1] : tensor<1000x256xindex>
  return %x, %y : index, index
}

// Whatever still sees the buffer keeps its value: the operand itself, a cast, a choice, and a second argument.
// RUN: pleat run %s --entry sharing 1 | FileCheck %s --check-prefix=SHARING
// SHARING-COUNT-5: 1 : i32
// SHARING-NOT: i32
func.func @put(%t: tensor<300xi32>) -> tensor<300xi32> {
  %c0 = arith.constant 0 : index
  %wrong = arith.constant -7 : i32
  %u = tensor.insert %wrong into %t[%c0] : tensor<300xi32>
  return %u : tensor<300xi32>
}
func.func @put_and_get(%t: tensor<300xi32>, %other: tensor<300xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %u = call @put(%t) : (tensor<300xi32>) -> tensor<300xi32>
  %x = tensor.extract %other[%c0] : tensor<300xi32>
  return %x : i32
}
func.func @sharing(%x: i32) -> (i32, i32, i32, i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %true = arith.constant true
  %a = tensor.splat %x : tensor<300xi32>
  %a1 = call @put(%a) : (tensor<300xi32>) -> tensor<300xi32>
  %from_operand = tensor.extract %a[%c0] : tensor<300xi32>

  %b = tensor.splat %x : tensor<300xi32>
  %cast = tensor.cast %b : tensor<300xi32> to tensor<?xi32>
  %b1 = call @put(%b) : (tensor<300xi32>) -> tensor<300xi32>
  %from_cast = tensor.extract %cast[%c0] : tensor<?xi32>

  %c = tensor.splat %x : tensor<300xi32>
  %chosen = arith.select %true, %c, %a1 : tensor<300xi32>
  %chosen1 = call @put(%chosen) : (tensor<300xi32>) -> tensor<300xi32>
  %from_choice = tensor.extract %c[%c0] : tensor<300xi32>

  %d = tensor.splat %x : tensor<300xi32>
  %from_argument = call @put_and_get(%d, %d) : (tensor<300xi32>, tensor<300xi32>) -> i32

  // The last use in the text comes round again.
  %e = tensor.splat %x : tensor<300xi32>
  %from_loop = scf.for %i = %c0 to %c2 step %c1 iter_args(%seen = %x) -> i32 {
    %first = tensor.extract %e[%c0] : tensor<300xi32>
    %e1 = func.call @put(%e) : (tensor<300xi32>) -> tensor<300xi32>
    scf.yield %first : i32
  }
  return %from_operand, %from_cast, %from_choice, %from_argument, %from_loop : i32, i32, i32, i32, i32
}

// These tensors come to more than the limit on buffers, but only a few are in use at once.
// RUN: pleat run %s --entry many | FileCheck %s --check-prefix=MANY
// MANY: 20 : i32
func.func @many() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c20 = arith.constant 20 : index
  %last = arith.constant 1000 : index
  %ones = arith.constant dense<1> : tensor<1001xi32>
  %zeros = arith.constant dense<0> : tensor<1001xi32>
  %sum = scf.for %i = %c0 to %c20 step %c1 iter_args(%t = %zeros) -> tensor<1001xi32> {
    %u = arith.addi %t, %ones : tensor<1001xi32>
    %unused = tensor.empty() : tensor<4000000xi32>
    scf.yield %u : tensor<1001xi32>
  }
  %x = tensor.extract %sum[%last] : tensor<1001xi32>
  return %x : i32
}

// Poison is lane by lane, as in a small tensor.
// RUN: pleat run %s --entry poison poison | FileCheck %s --check-prefix=POISON
// POISON: poison : i32
// POISON-NEXT: -7 : i32
func.func @poison(%condition: i1) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %ones = arith.constant dense<1> : tensor<300xi32>
  %chosen = arith.select %condition, %ones, %ones : tensor<300xi32>
  %x = tensor.extract %chosen[%c0] : tensor<300xi32>
  %poison = ub.poison : tensor<300xi32>
  %put = call @put(%poison) : (tensor<300xi32>) -> tensor<300xi32>
  %y = tensor.extract %put[%c0] : tensor<300xi32>
  return %x, %y : i32, i32
}
