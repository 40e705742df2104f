func.func @halve(%x: vector<4xi32>) -> (vector<4xi32>, vector<4xi32>) {
  %two = arith.constant dense<2> : vector<4xi32>
  %even = arith.divsi %x, %two exact : vector<4xi32>
  %any = arith.divsi %x, %two : vector<4xi32>
  return %even, %any : vector<4xi32>, vector<4xi32>
}
