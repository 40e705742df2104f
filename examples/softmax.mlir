// Online softmax: one pass keeps the running maximum and the sum of exponentials, rescaled as the maximum grows.
func.func @softmax(%scores: memref<?xf16>, %out: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %scores, %c0 : memref<?xf16>
  %lowest = arith.constant -65504.0 : f32
  %zero = arith.constant 0.0 : f32
  %head_size = arith.constant 64.0 : f32
  %temperature = math.sqrt %head_size : f32
  %max, %sum = scf.for %i = %c0 to %n step %c1 iter_args(%old_max = %lowest, %old_sum = %zero) -> (f32, f32) {
    %score = memref.load %scores[%i] : memref<?xf16>
    %wide = arith.extf %score : f16 to f32
    %x = arith.divf %wide, %temperature : f32
    %new_max = arith.maximumf %old_max, %x : f32
    %old_weight = math.exp %old_max fastmath<fast> : f32
    %new_weight = math.exp %new_max fastmath<fast> : f32
    %rescale = arith.divf %old_weight, %new_weight fastmath<fast> : f32
    %shifted = arith.subf %x, %new_max : f32
    %term = math.exp %shifted : f32
    %kept = arith.mulf %old_sum, %rescale fastmath<contract> : f32
    %new_sum = arith.addf %kept, %term fastmath<contract> : f32
    scf.yield %new_max, %new_sum : f32, f32
  }
  scf.for %i = %c0 to %n step %c1 {
    %score = memref.load %scores[%i] : memref<?xf16>
    %wide = arith.extf %score : f16 to f32
    %x = arith.divf %wide, %temperature : f32
    %shifted = arith.subf %x, %max : f32
    %term = math.exp %shifted : f32
    %share = arith.divf %term, %sum : f32
    memref.store %share, %out[%i] : memref<?xf32>
  }
  return
}
