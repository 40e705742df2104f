// Has something for each lowering. It prints 7, 30, 6, 5, 2, 9, 1 and 4.
func.func private @double(%t: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %sum = arith.addf %t, %t : tensor<2x2xf32>
  return %sum : tensor<2x2xf32>
}

func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %a = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %empty = tensor.empty() : tensor<2x2xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<2x2xf32>) -> tensor<2x2xf32>
  %square = linalg.matmul ins(%a, %a : tensor<2x2xf32>, tensor<2x2xf32>) outs(%zeros : tensor<2x2xf32>) -> tensor<2x2xf32>
  %twice = call @double(%square) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %seven = tensor.extract %square[%c0, %c0] : tensor<2x2xf32>
  vector.print %seven : f32
  %row = tensor.extract_slice %twice[1, 0] [1, 2] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %thirty = tensor.extract %row[%c0] : tensor<2xf32>
  vector.print %thirty : f32

  %buffer = memref.alloc() : memref<2x2xf32>
  %lanes = vector.transfer_read %a[%c0, %c0], %zero : tensor<2x2xf32>, vector<2x2xf32>
  vector.transfer_write %lanes, %buffer[%c0, %c0] : vector<2x2xf32>, memref<2x2xf32>
  %copy = bufferization.clone %buffer : memref<2x2xf32> to memref<2x2xf32>
  %six = affine.for %i = 0 to 2 iter_args(%total = %zero) -> f32 {
    %x = affine.load %copy[%i, 1] : memref<2x2xf32>
    %next = arith.addf %total, %x : f32
    affine.yield %next : f32
  }
  vector.print %six : f32

  %three = memref.load %buffer[%c1, %c0] : memref<2x2xf32>
  %four = memref.load %buffer[%c1, %c1] : memref<2x2xf32>
  %z = complex.create %three, %four : complex<f32>
  %five = complex.abs %z : complex<f32>
  vector.print %five : f32
  %two = math.sqrt %four : f32
  vector.print %two : f32

  %mask = vector.create_mask %c1 : vector<2xi1>
  %pair = vector.load %buffer[%c1, %c0] : memref<2x2xf32>, vector<2xf32>
  %nine = vector.mask %mask { vector.reduction <add>, %pair, %six : vector<2xf32> into f32 } : vector<2xi1> -> f32
  vector.print %nine : f32
  %one = math.erf %nine : f32
  vector.print %one : f32
  %c2 = index.add %c1, %c1
  %c4 = index.mul %c2, %c2
  %unused = ub.poison : i32
  vector.print %c4 : index
  %status = arith.constant 0 : i32
  return %status : i32
}
