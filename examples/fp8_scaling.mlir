// A block of f32 weights is scaled so that its largest is f8E4M3FN's, and quantized.
func.func @quantized_weights() -> vector<4xf8E4M3FN> {
  %weights = arith.constant dense<[0.31, -1.75, 0.02, 0.9]> : vector<4xf32>
  %block_max = arith.constant dense<1.75> : vector<4xf32>
  %format_max = arith.constant dense<448.0> : vector<4xf32>
  %scale = arith.divf %format_max, %block_max : vector<4xf32>
  %scaled = arith.mulf %weights, %scale : vector<4xf32>
  %quantized = arith.truncf %scaled : vector<4xf32> to vector<4xf8E4M3FN>
  return %quantized : vector<4xf8E4M3FN>
}

// The way back, with the magnitudes that the next block's scale is chosen from.
func.func @dequantize(%block: vector<4xf8E4M3FN>) -> (vector<4xf32>, vector<4xf8E4M3FN>) {
  %scale = arith.constant dense<256.0> : vector<4xf32>
  %wide = arith.extf %block : vector<4xf8E4M3FN> to vector<4xf32>
  %values = arith.divf %wide, %scale : vector<4xf32>
  %magnitude = math.absf %wide : vector<4xf32>
  %narrow = arith.truncf %magnitude : vector<4xf32> to vector<4xf8E4M3FN>
  return %values, %narrow : vector<4xf32>, vector<4xf8E4M3FN>
}
