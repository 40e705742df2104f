// The bufferization ops, run.

// A tensor keeps its value when the buffer that it came from, or went to, is written.
// RUN: pleat run %s --entry copies | FileCheck %s --check-prefix=COPIES
// COPIES:      [1, 2] : tensor<2xi32>
// COPIES-NEXT: [1, 2] : tensor<2xi32>
// COPIES-NEXT: [9, 2] : tensor<2xi32>
// COPIES-NEXT: [1, 2] : tensor<2xi32>
func.func @copies() -> (tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) {
  %c0 = arith.constant 0 : index
  %nine = arith.constant 9 : i32
  %t = arith.constant dense<[1, 2]> : tensor<2xi32>
  %m = bufferization.to_buffer %t : tensor<2xi32> to memref<2xi32>
  %before = bufferization.to_tensor %m : memref<2xi32> to tensor<2xi32>
  memref.store %nine, %m[%c0] : memref<2xi32>
  %clone = bufferization.clone %m : memref<2xi32> to memref<2xi32>
  memref.dealloc %m : memref<2xi32>
  %after = bufferization.to_tensor %clone : memref<2xi32> to tensor<2xi32>
  %own = bufferization.alloc_tensor() copy(%t) : tensor<2xi32>
  return %t, %before, %after, %own : tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>
}

// RUN: pleat run %s --entry layouts 3 | FileCheck %s --check-prefix=LAYOUTS
// RUN: not pleat run %s --entry layouts 2 2>&1 | FileCheck %s --check-prefix=SHAPES
// LAYOUTS:      {{\[}}[1, 2], [3, 4], [5, 6]] : tensor<3x2xi32>
// LAYOUTS-NEXT: 5 : index
// LAYOUTS-NEXT: 2 : index
// SHAPES: the operands differ in shape
func.func @layouts(%n: index) -> (tensor<3x2xi32>, index, index) {
  %t = arith.constant dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi32>
  %room = bufferization.alloc_tensor(%n) : tensor<?x2xi32>
  %filled = bufferization.materialize_in_destination %t in %room : (tensor<3x2xi32>, tensor<?x2xi32>) -> tensor<?x2xi32>
  %m = bufferization.to_buffer %filled : tensor<?x2xi32> to memref<?x2xi32, strided<[2, ?], offset: 2>>
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %m
      : memref<?x2xi32, strided<[2, ?], offset: 2>> -> memref<i32>, index, index, index, index, index
  %back = bufferization.to_tensor %m : memref<?x2xi32, strided<[2, ?], offset: 2>> to tensor<?x2xi32>
  %out = memref.alloc() : memref<3x2xi32>
  bufferization.materialize_in_destination %back in writable %out : (tensor<?x2xi32>, memref<3x2xi32>) -> ()
  bufferization.dealloc_tensor %filled : tensor<?x2xi32>
  %result = bufferization.to_tensor %out : memref<3x2xi32> to tensor<3x2xi32>
  return %result, %strides#1, %offset : tensor<3x2xi32>, index, index
}

// RUN: not pleat run %s --entry read_only 2>&1 | FileCheck %s --check-prefix=READ-ONLY
// READ-ONLY: the buffer is constant
func.func @read_only() {
  %nine = arith.constant 9 : i32
  %t = arith.constant dense<1> : tensor<i32>
  %m = bufferization.to_buffer %t read_only : tensor<i32> to memref<i32>
  memref.store %nine, %m[] : memref<i32>
  return
}

// The first buffer is retained through a view, and the second is listed twice.
// RUN: pleat run %s --entry ownership true false | FileCheck %s --check-prefix=OWNED
// RUN: pleat run %s --entry ownership false false | FileCheck %s --check-prefix=UNOWNED
// RUN: not pleat run %s --entry ownership true true 2>&1 | FileCheck %s --check-prefix=FREED
// OWNED:        true
// OWNED-NEXT:   false
// UNOWNED-COUNT-2: false
// FREED: [[@LINE+9]]:3: {{.*}}the buffer has been freed
func.func @ownership(%first: i1, %second: i1) -> (i1, i1) {
  %zero = arith.constant 0 : i32
  %a = memref.alloc() : memref<2xi32>
  %b = memref.alloc() : memref<i32>
  %other = memref.alloc() : memref<i32>
  %part = memref.subview %a[1] [1] [1] : memref<2xi32> to memref<i32, strided<[], offset: 1>>
  %owned:2 = bufferization.dealloc (%a, %b, %b : memref<2xi32>, memref<i32>, memref<i32>) if (%first, %second, %second)
      retain (%part, %other : memref<i32, strided<[], offset: 1>>, memref<i32>)
  memref.store %zero, %b[] : memref<i32>
  memref.store %zero, %part[] : memref<i32, strided<[], offset: 1>>
  return %owned#0, %owned#1 : i1, i1
}

// RUN: pleat run %s --entry unranked | FileCheck %s --check-prefix=UNRANKED
// UNRANKED: {{\[}}[1, 2, 3], [4, 5, 6]] : tensor<2x3xi32>
func.func @unranked() -> tensor<2x3xi32> {
  %yes = arith.constant true
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %any = tensor.cast %t : tensor<2x3xi32> to tensor<*xi32>
  %a = bufferization.to_buffer %any : tensor<*xi32> to memref<*xi32>
  %b = bufferization.clone %a : memref<*xi32> to memref<?x3xi32>
  %c = bufferization.clone %b : memref<?x3xi32> to memref<*xi32>
  %back = bufferization.to_tensor %c : memref<*xi32> to tensor<*xi32>
  bufferization.dealloc (%a, %c : memref<*xi32>, memref<*xi32>) if (%yes, %yes)
  %result = tensor.cast %back : tensor<*xi32> to tensor<2x3xi32>
  return %result : tensor<2x3xi32>
}
