// The utilities of mlir-runner print what its libraries do.
// RUN: pleat run %s 2>%t.err | FileCheck %s --match-full-lines --strict-whitespace
// RUN: FileCheck %s --check-prefix=ERRORS --match-full-lines <%t.err

func.func private @printMemrefF32(memref<*xf32>)
func.func private @printMemrefI32(tensor<*xi32>)
func.func private @printMemrefI8(memref<*xi8>) attributes {llvm.emit_c_interface}
func.func private @printMemrefC32(memref<*xcomplex<f32>>)
func.func private @printMemref1dInd(memref<?xindex>) attributes {llvm.emit_c_interface}
func.func private @printMemrefShapeF32(memref<*xf32>) attributes {llvm.emit_c_interface}
func.func private @printMemrefVector4x4xf32(memref<?x?xvector<4x4xf32>>) attributes {llvm.emit_c_interface}
func.func private @verifyMemRefF32(memref<*xf32>, memref<*xf32>) -> i64 attributes {llvm.emit_c_interface}
func.func private @rtclock() -> f64
func.func private @printFlops(f64)

memref.global @cube : memref<2x2x2xf32> = dense<[[[1.0, 2.5], [3.0, 4.0]], [[5.0, 6.0], [7.0, 1.0e20]]]>
memref.global @near : memref<2x2x2xf32> = dense<[[[1.0000005, 2.5], [3.00001, 4.0]], [[5.0, 6.0], [0.0, 1.0e20]]]>
memref.global @word : memref<2xi8> = dense<[104, 105]>
memref.global @pair : memref<complex<f32>> = dense<(1.5, -2.0)>
memref.global @sizes : memref<2xindex> = dense<[3, -1]>

func.func @main() {
  %cube = memref.get_global @cube : memref<2x2x2xf32>
  %any = memref.cast %cube : memref<2x2x2xf32> to memref<*xf32>
  //      CHECK:Unranked Memref base@ = 0x0 rank = 3 offset = 0 sizes = [2, 2, 2] strides = [4, 2, 1] data ={{ }}
  // CHECK-NEXT:{{\[\[\[}}1,    2.5],{{ }}
  // CHECK-NEXT:  [3,    4]],{{ }}
  // CHECK-NEXT: {{\[\[}}5,    6],{{ }}
  // CHECK-NEXT:  [7,    1e+20]]]
  call @printMemrefF32(%any) : (memref<*xf32>) -> ()

  %column = memref.subview %cube[0, 1, 0] [2, 1, 1] [1, 1, 1] : memref<2x2x2xf32> to memref<2xf32, strided<[4], offset: 2>>
  %part = memref.cast %column : memref<2xf32, strided<[4], offset: 2>> to memref<*xf32>
  // CHECK-NEXT:Unranked Memref base@ = 0x0 rank = 1 offset = 2 sizes = [2] strides = [4]
  call @printMemrefShapeF32(%part) : (memref<*xf32>) -> ()

  %tensor = arith.constant dense<[-1, 2]> : tensor<2xi32>
  %hidden = tensor.cast %tensor : tensor<2xi32> to tensor<*xi32>
  // CHECK-NEXT:Unranked Memref base@ = 0x0 rank = 1 offset = 0 sizes = [2] strides = [1] data ={{ }}
  // CHECK-NEXT:[-1,  2]
  call @printMemrefI32(%hidden) : (tensor<*xi32>) -> ()

  %word = memref.get_global @word : memref<2xi8>
  %bytes = memref.cast %word : memref<2xi8> to memref<*xi8>
  //      CHECK:[h,  i]
  call @printMemrefI8(%bytes) : (memref<*xi8>) -> ()

  %pair = memref.get_global @pair : memref<complex<f32>>
  %complex = memref.cast %pair : memref<complex<f32>> to memref<*xcomplex<f32>>
  // CHECK-NEXT:Unranked Memref base@ = 0x0 rank = 0 offset = 0 sizes = [] strides = [] data ={{ }}
  // CHECK-NEXT:[(1.5,-2)]
  call @printMemrefC32(%complex) : (memref<*xcomplex<f32>>) -> ()

  %sizes = memref.get_global @sizes : memref<2xindex>
  %ranked = memref.cast %sizes : memref<2xindex> to memref<?xindex>
  // CHECK-NEXT:Memref base@ = 0x0 rank = 1 offset = 0 sizes = [2] strides = [1] data ={{ }}
  // CHECK-NEXT:[3,  18446744073709551615]
  call @printMemref1dInd(%ranked) : (memref<?xindex>) -> ()

  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %tiles = memref.alloc(%c1, %c1) : memref<?x?xvector<4x4xf32>>
  %tile = arith.constant dense<2.0> : vector<4x4xf32>
  memref.store %tile, %tiles[%c0, %c0] : memref<?x?xvector<4x4xf32>>
  //      CHECK:{{\[\[}}((2, 2, 2, 2),   (2, 2, 2, 2),   (2, 2, 2, 2),  (2, 2, 2, 2))]]
  call @printMemrefVector4x4xf32(%tiles) : (memref<?x?xvector<4x4xf32>>) -> ()

  %near = memref.get_global @near : memref<2x2x2xf32>
  %other = memref.cast %near : memref<2x2x2xf32> to memref<*xf32>
  // CHECK-NEXT:2
  // ERRORS: 3 != 3.00001 offset = 2
  // ERRORS-NEXT: 7 != 0 offset = 6
  %wrong = call @verifyMemRefF32(%any, %other) : (memref<*xf32>, memref<*xf32>) -> i64
  vector.print %wrong : i64

  // ERRORS-NEXT: 2.500000 GFLOPS
  %flops = arith.constant 2.5e9 : f64
  call @printFlops(%flops) : (f64) -> ()

  // CHECK-NEXT:-1
  %unlike = call @verifyMemRefF32(%any, %part) : (memref<*xf32>, memref<*xf32>) -> i64
  vector.print %unlike : i64

  // CHECK-NEXT:1
  %start = call @rtclock() : () -> f64
  %end = call @rtclock() : () -> f64
  %in_order = arith.cmpf ole, %start, %end : f64
  vector.print %in_order : i1
  return
}

// RUN: not pleat run %s --entry freed 2>&1 | FileCheck %s --check-prefix=FREED
// FREED: undefined behaviour in 'func.call': the buffer has been freed
func.func @freed() {
  %buffer = memref.alloc() : memref<2xf32>
  %any = memref.cast %buffer : memref<2xf32> to memref<*xf32>
  memref.dealloc %any : memref<*xf32>
  call @printMemrefF32(%any) : (memref<*xf32>) -> ()
  return
}

// RUN: not pleat run %s --entry mistyped [1] 2>&1 | FileCheck %s --check-prefix=MISTYPED
// MISTYPED: '@printMemrefF64' cannot be run: it has no body
func.func private @printMemrefF64(memref<*xi16>)
func.func @mistyped(%any: memref<*xi16>) {
  call @printMemrefF64(%any) : (memref<*xi16>) -> ()
  return
}
