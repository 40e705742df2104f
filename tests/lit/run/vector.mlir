// The vector ops give what they give when compiled.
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
  %m = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %k = arith.constant 9 : i32
  %row = vector.extract %m[1] : vector<3xi32> from vector<2x3xi32>
  vector.print %row : vector<3xi32>
  %lane = vector.extract %m[1, %two] : i32 from vector<2x3xi32>
  vector.print %lane : i32
  %put = vector.insert %k, %m[0, %one] : i32 into vector<2x3xi32>
  vector.print %put : vector<2x3xi32>
  %rows = vector.broadcast %row : vector<3xi32> to vector<2x3xi32>
  vector.print %rows : vector<2x3xi32>
  %column = vector.shape_cast %row : vector<3xi32> to vector<3x1xi32>
  %columns = vector.broadcast %column : vector<3x1xi32> to vector<3x2xi32>
  vector.print %columns : vector<3x2xi32>
  %t = vector.transpose %m, [1, 0] : vector<2x3xi32> to vector<3x2xi32>
  vector.print %t : vector<3x2xi32>
  %e:3 = vector.to_elements %row : vector<3xi32>
  %back = vector.from_elements %e#2, %k, %e#0 : vector<3xi32>
  vector.print %back : vector<3xi32>
  %shuffled = vector.shuffle %m, %put [2, 1, 0] : vector<2x3xi32>, vector<2x3xi32>
  vector.print %shuffled : vector<3x3xi32>
  %zip = vector.interleave %row, %back : vector<3xi32> -> vector<6xi32>
  vector.print %zip : vector<6xi32>
  %even, %odd = vector.deinterleave %zip : vector<6xi32> -> vector<3xi32>
  vector.print %odd : vector<3xi32>
  %slice = vector.extract_strided_slice %m {offsets = [0, 1], sizes = [2, 2], strides = [1, 1]} : vector<2x3xi32> to vector<2x2xi32>
  vector.print %slice : vector<2x2xi32>
  %pair = vector.extract %slice[0] : vector<2xi32> from vector<2x2xi32>
  %patched = vector.insert_strided_slice %pair, %m {offsets = [1, 1], strides = [1]} : vector<2xi32> into vector<2x3xi32>
  vector.print %patched : vector<2x3xi32>
  %wide = vector.bitcast %pair : vector<2xi32> to vector<1xi64>
  vector.print %wide : vector<1xi64>
  %narrow = vector.bitcast %row : vector<3xi32> to vector<6xi16>
  vector.print %narrow : vector<6xi16>
  %mask = vector.create_mask %one, %two : vector<2x3xi1>
  vector.print %mask : vector<2x3xi1>
  %fixed = vector.constant_mask [2] : vector<3xi1>
  vector.print %fixed : vector<3xi1>
  %product = vector.reduction <mul>, %row : vector<3xi32> into i32
  vector.print %product : i32
  %sums = vector.multi_reduction <add>, %m, %pair [1] : vector<2x3xi32> to vector<2xi32>
  vector.print %sums : vector<2xi32>
  %f = arith.sitofp %m : vector<2x3xi32> to vector<2x3xf32>
  %g = arith.sitofp %t : vector<3x2xi32> to vector<3x2xf32>
  %acc = arith.constant dense<0.5> : vector<2x2xf32>
  %matmul = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]} %f, %g, %acc : vector<2x3xf32>, vector<3x2xf32> into vector<2x2xf32>
  vector.print %matmul : vector<2x2xf32>
  %u = vector.extract %g[0] : vector<2xf32> from vector<3x2xf32>
  %v = vector.extract %g[2] : vector<2xf32> from vector<3x2xf32>
  %outer = vector.outerproduct %u, %v, %acc : vector<2xf32>, vector<2xf32>
  vector.print %outer : vector<2x2xf32>
  %fused = vector.fma %u, %v, %u : vector<2xf32>
  vector.print %fused : vector<2xf32>

  // Shapes too large to unroll.
  %steps = vector.step : vector<200xindex>
  %total = vector.reduction <add>, %steps, %three : vector<200xindex> into index
  vector.print %total : index
  %bytes = arith.index_cast %steps : vector<200xindex> to vector<200xi8>
  %grid = vector.shape_cast %bytes : vector<200xi8> to vector<10x20xi8>
  %turned = vector.transpose %grid, [1, 0] : vector<10x20xi8> to vector<20x10xi8>
  %shorts = vector.bitcast %turned : vector<20x10xi8> to vector<20x5xi16>
  %last = vector.extract %shorts[19] : vector<5xi16> from vector<20x5xi16>
  vector.print %last : vector<5xi16>

  %memory = memref.alloca() : memref<2x3xi32>
  vector.store %row, %memory[%c0, %c0] : memref<2x3xi32>, vector<3xi32>
  vector.transfer_write %back, %memory[%one, %c0] : vector<3xi32>, memref<2x3xi32>
  vector.maskedstore %memory[%c0, %one], %fixed, %back : memref<2x3xi32>, vector<3xi1>, vector<3xi32>
  %loaded = vector.load %memory[%c0, %one] : memref<2x3xi32>, vector<2xi32>
  vector.print %loaded : vector<2xi32>
  %some = vector.maskedload %memory[%one, %one], %fixed, %row : memref<2x3xi32>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  vector.print %some : vector<3xi32>
  %pad = arith.constant -1 : i32
  %padded = vector.transfer_read %memory[%one, %one], %pad : memref<2x3xi32>, vector<2x3xi32>
  vector.print %padded : vector<2x3xi32>
  %permuted = vector.transfer_read %memory[%c0, %c0], %pad, %mask {permutation_map = affine_map<(i, j) -> (j, i)>} : memref<2x3xi32>, vector<3x2xi32>
  vector.print %permuted : vector<3x2xi32>
  vector.print str "done\n"
  return
}

// CHECK: ( 4, 5, 6 )
// CHECK-NEXT: 6
// CHECK-NEXT: ( ( 1, 9, 3 ), ( 4, 5, 6 ) )
// CHECK-NEXT: ( ( 4, 5, 6 ), ( 4, 5, 6 ) )
// CHECK-NEXT: ( ( 4, 4 ), ( 5, 5 ), ( 6, 6 ) )
// CHECK-NEXT: ( ( 1, 4 ), ( 2, 5 ), ( 3, 6 ) )
// CHECK-NEXT: ( 6, 9, 4 )
// CHECK-NEXT: ( ( 1, 9, 3 ), ( 4, 5, 6 ), ( 1, 2, 3 ) )
// CHECK-NEXT: ( 4, 6, 5, 9, 6, 4 )
// CHECK-NEXT: ( 6, 9, 4 )
// CHECK-NEXT: ( ( 2, 3 ), ( 5, 6 ) )
// CHECK-NEXT: ( ( 1, 2, 3 ), ( 4, 2, 3 ) )
// CHECK-NEXT: ( 12884901890 )
// CHECK-NEXT: ( 4, 0, 5, 0, 6, 0 )
// CHECK-NEXT: ( ( 1, 1, 0 ), ( 0, 0, 0 ) )
// CHECK-NEXT: ( 1, 1, 0 )
// CHECK-NEXT: 120
// CHECK-NEXT: ( 8, 18 )
// CHECK-NEXT: ( ( 14.5, 32.5 ), ( 32.5, 77.5 ) )
// CHECK-NEXT: ( ( 3.5, 6.5 ), ( 12.5, 24.5 ) )
// CHECK-NEXT: ( 4, 28 )
// CHECK-NEXT: 19903
// CHECK-NEXT: ( 10003, 20283, 30563, -24693, -14413 )
// CHECK-NEXT: ( 6, 9 )
// CHECK-NEXT: ( 9, 4, 6 )
// CHECK-NEXT: ( ( 9, 4, -1 ), ( -1, -1, -1 ) )
// CHECK-NEXT: ( ( 4, -1 ), ( 6, -1 ), ( -1, -1 ) )
// CHECK-NEXT: done
