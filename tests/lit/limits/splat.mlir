// A splat is never expanded, whatever its shape.
// DEFINE: %{capped} = %S/Inputs/capped 128
// RUN: %{capped} %S/Inputs/every-pass %s
// RUN: %{capped} pleat opt %s --canonicalize --mlir-print-elementsattrs-with-hex-if-larger=0 | FileCheck %s
// CHECK: dense<9> : tensor<1000000x1000000xi32>
// CHECK: dense<9> : tensor<4611686018427387904x4611686018427387904xi32>
// CHECK: vector.insert
// CHECK: tensor.insert
// CHECK: vector.broadcast

// The interpreter holds every lane, so it refuses at once. Elementwise functions are checked on one lane.
// RUN: not %{capped} pleat run %s 2>&1 | grep 'pass the limit of 128 MiB'
// RUN: not %{capped} pleat run %s --entry huge 2>&1 | grep 'passes the limit of 1 GiB'
// RUN: not %{capped} pleat check %s -- pleat opt --canonicalize --arith-expand | FileCheck %s --check-prefix=VERDICT
// VERDICT: @main: unknown: {{.*}} pass the limit of 128 MiB
// VERDICT: @lanes: proved by enumeration
// VERDICT: @huge: proved by enumeration

!tensor = tensor<1000000x1000000xi32>
!vector = vector<1000000x1000000xi32>
!huge = tensor<4611686018427387904x4611686018427387904xi32>

func.func @main() -> (!tensor, tensor<1000000x1000000xf32>, vector<1000000x1000000xi1>, i32) {
  %a = arith.constant dense<3> : !tensor
  %b = arith.muli %a, %a : !tensor
  %c = arith.sitofp %b : !tensor to tensor<1000000x1000000xf32>
  %d = math.sqrt %c : tensor<1000000x1000000xf32>
  %v = arith.constant dense<3> : !vector
  %w = arith.cmpi eq, %v, %v : !vector
  %e = vector.extract %v[5, 7] : i32 from !vector
  return %b, %d, %w, %e : !tensor, tensor<1000000x1000000xf32>, vector<1000000x1000000xi1>, i32
}
func.func @lanes(%x: vector<1000000x1000000xi8>) -> vector<1000000x1000000xi8> {
  %a = arith.constant dense<3> : vector<1000000x1000000xi8>
  %b = arith.addi %x, %a : vector<1000000x1000000xi8>
  %c = arith.addi %b, %a : vector<1000000x1000000xi8>
  %d = arith.ceildivsi %c, %a : vector<1000000x1000000xi8>
  return %d : vector<1000000x1000000xi8>
}
func.func @huge() -> (!huge) {
  %a = arith.constant dense<3> : !huge
  %b = arith.muli %a, %a : !huge
  return %b : !huge
}
func.func @mixed() -> (!vector, i32, !tensor, vector<1000000x1000000x2xi32>) {
  %v = arith.constant dense<3> : !vector
  %t = arith.constant dense<3> : !tensor
  %k = arith.constant 4 : i32
  %i = arith.constant 4 : index
  %p = arith.constant dense<[1,2]> : vector<2xi32>
  %w = vector.insert %k, %v[5, 7] : i32 into !vector
  %e = tensor.extract %t[%i, %i] : !tensor
  %u = tensor.insert %k into %t[%i, %i] : !tensor
  %b = vector.broadcast %p : vector<2xi32> to vector<1000000x1000000x2xi32>
  return %w, %e, %u, %b : !vector, i32, !tensor, vector<1000000x1000000x2xi32>
}
