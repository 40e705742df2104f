// The affine ops give what they give when compiled.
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
  %a = affine.apply affine_map<(i)[n] -> ((i - 10) mod 4 + ((i - 10) floordiv 4) * n + 100)>(%three)[%two]
  vector.print %a : index
  %b = affine.min affine_map<(i) -> (i ceildiv 2, 7)>(%three)
  vector.print %b : index
  %c = affine.max affine_map<(i) -> (-i, 1)>(%three)
  vector.print %c : index
  %linear = affine.linearize_index [%three, %one, %two] by (%two, 5) : index
  vector.print %linear : index
  %p:3 = affine.delinearize_index %linear into (%two, 5) : index, index, index
  %parts = vector.from_elements %p#0, %p#1, %p#2 : vector<3xindex>
  vector.print %parts : vector<3xindex>
  %memory = memref.alloca() : memref<8xi32>
  %x = arith.constant 1 : i32
  %fibonacci:2 = affine.for %i = 0 to min affine_map<()[n] -> (n * 4, 8)>()[%three] iter_args(%u = %x, %v = %x) -> (i32, i32) {
    affine.store %u, %memory[7 - %i] : memref<8xi32>
    %w = arith.addi %u, %v : i32
    affine.yield %v, %w : i32, i32
  }
  %lanes = affine.vector_load %memory[symbol(%two)] : memref<8xi32>, vector<4xi32>
  vector.print %lanes : vector<4xi32>
  affine.for %i = 1 to 8 step 3 {
    %chosen = affine.if affine_set<(i) : (i - 2 >= 0, i mod 2 == 0)>(%i) -> index {
      affine.yield %i : index
    } else {
      affine.yield %c0 : index
    }
    vector.print %chosen : index
  }
  %r:3 = affine.parallel (%i, %j) = (0, 0) to (min(symbol(%three), 2), 4) step (1, 2) reduce ("addi", "muli", "maximumf") -> (i32, i32, f32) {
    %value = affine.load %memory[%i * 4 + %j] : memref<8xi32>
    %float = arith.sitofp %value : i32 to f32
    %negative = arith.negf %float : f32
    affine.yield %value, %value, %negative : i32, i32, f32
  }
  vector.print %r#0 : i32
  vector.print %r#1 : i32
  vector.print %r#2 : f32
  return
}

// CHECK: 97
// CHECK-NEXT: 2
// CHECK-NEXT: 1
// CHECK-NEXT: 37
// CHECK-NEXT: ( 3, 1, 2 )
// CHECK-NEXT: ( 8, 5, 3, 2 )
// CHECK-NEXT: 0
// CHECK-NEXT: 4
// CHECK-NEXT: 0
// CHECK-NEXT: 33
// CHECK-NEXT: 504
// CHECK-NEXT: -1
