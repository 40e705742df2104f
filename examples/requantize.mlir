// Moves uint8 activations to a coarser int8 scale: a fixed-point multiply, a rounding division, and a clamp.
func.func @requantize(%input: vector<16xi8>) -> vector<16xi8> {
  %multiplier = arith.constant dense<77> : vector<16xi32>
  %half = arith.constant dense<128> : vector<16xi32>
  %scale = arith.constant dense<256> : vector<16xi32>
  %byte = arith.constant dense<255> : vector<16xi32>
  %low = arith.constant dense<-128> : vector<16xi32>
  %high = arith.constant dense<127> : vector<16xi32>
  %wide = arith.extui %input : vector<16xi8> to vector<16xi32>
  %masked = arith.andi %wide, %byte : vector<16xi32>
  %product = arith.muli %masked, %multiplier : vector<16xi32>
  %rounded = arith.addi %product, %half : vector<16xi32>
  %scaled = arith.divsi %rounded, %scale : vector<16xi32>
  %above = arith.maxsi %scaled, %low : vector<16xi32>
  %clamped = arith.minsi %above, %high : vector<16xi32>
  %output = arith.trunci %clamped : vector<16xi32> to vector<16xi8>
  return %output : vector<16xi8>
}
