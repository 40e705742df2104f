// The output of --arith-expand, and what its options select. tests/unit/expand_test.c checks the values.
// RUN: pleat-opt %s --arith-expand=include-flush-denormals | FileCheck %s
// RUN: pleat-opt %s --arith-expand | FileCheck %s --check-prefix=DEFAULT
// RUN: pleat-opt %s --arith-expand=include-min-max-i=false | FileCheck %s --check-prefix=KEEP-I
// RUN: pleat-opt %s --arith-expand=include-min-max-f=false | FileCheck %s --check-prefix=KEEP-F
// RUN: pleat-opt %s --arith-expand --disable-rule expand_ceildivui | FileCheck %s --check-prefix=DISABLED

// DEFAULT-COUNT-5: arith.flush_denormals
// KEEP-I: arith.maxsi %arg0, %arg1 : i8
// KEEP-I-NOT: arith.minimumf
// KEEP-F-NOT: arith.maxsi
// KEEP-F: arith.minimumf
// DISABLED: arith.ceildivui
// DISABLED-NOT: arith.ceildivsi

// CHECK-LABEL: @ceildivui
// CHECK-NEXT: %c0_i32 = arith.constant 0
// CHECK-NEXT: %0 = arith.cmpi eq, %arg0, %c0_i32
// CHECK-NEXT: %c1_i32 = arith.constant 1
// CHECK-NEXT: %1 = arith.subi %arg0, %c1_i32
// CHECK-NEXT: %2 = arith.divui %1, %arg1
// CHECK-NEXT: %3 = arith.addi %2, %c1_i32
// CHECK-NEXT: %4 = arith.select %0, %c0_i32, %3
// CHECK-NEXT: return %4
func.func @ceildivui(%a: i32, %b: i32) -> i32 {
  %r = arith.ceildivui %a, %b : i32
  return %r : i32
}

// CHECK-LABEL: @shaped_divisions
// CHECK: arith.constant dense<1> : vector<[4]xi16>
// CHECK-NEXT: arith.divsi %arg0, %arg1 : vector<[4]xi16>
// CHECK: arith.select {{.*}} : vector<[4]xi1>, vector<[4]xi16>
// CHECK-NEXT: arith.divsi %arg2, %arg3 : tensor<2xindex>
// CHECK: arith.constant dense<-1> : tensor<2xindex>
func.func @shaped_divisions(%a: vector<[4]xi16>, %b: vector<[4]xi16>, %c: tensor<2xindex>, %d: tensor<2xindex>) {
  %r = arith.ceildivsi %a, %b : vector<[4]xi16>
  %s = arith.floordivsi %c, %d : tensor<2xindex>
  return
}

// Nothing else is folded, erased or moved.
// CHECK-LABEL: @only_expands
// CHECK-NEXT: %0 = arith.cmpi sgt, %arg0, %arg1
// CHECK-NEXT: %1 = arith.select %0, %arg0, %arg1
// CHECK-NEXT: %c0_i8 = arith.constant 0
// CHECK-NEXT: %2 = arith.addi %c0_i8, %1
func.func @only_expands(%a: i8, %b: i8) {
  %r = arith.maxsi %a, %b : i8
  %zero = arith.constant 0 : i8
  %dead = arith.addi %zero, %r : i8
  return
}

// CHECK-LABEL: @zeros_are_ordered
// CHECK-NEXT: %0 = arith.cmpf oeq, %arg0, %arg1
// CHECK-NEXT: %1 = arith.bitcast %arg0 : f32 to i32
// CHECK-NEXT: %c0_i32 = arith.constant 0
// CHECK-NEXT: %2 = arith.cmpi slt, %1, %c0_i32
// CHECK-NEXT: %3 = arith.cmpf ult, %arg0, %arg1
// CHECK-NEXT: %4 = arith.select %0, %2, %3
// CHECK-NEXT: %5 = arith.select %4, %arg0, %arg1
// CHECK-NEXT: %6 = arith.cmpf uno, %arg1, %arg1
// CHECK-NEXT: %7 = arith.select %6, %arg1, %5
func.func @zeros_are_ordered(%a: f32, %b: f32) -> f32 {
  %r = arith.minimumf %a, %b : f32
  return %r : f32
}

// CHECK-LABEL: @zeros_do_not_matter
// CHECK-NEXT: %0 = arith.cmpf ugt, %arg0, %arg1
// CHECK-NEXT: %1 = arith.select %0, %arg0, %arg1
// CHECK-NEXT: %2 = arith.cmpf uno, %arg1, %arg1
// CHECK-NEXT: %3 = arith.select %2, %arg1, %1
func.func @zeros_do_not_matter(%a: f32, %b: f32) -> f32 {
  %r = arith.maximumf %a, %b fastmath<nsz> : f32
  return %r : f32
}

// CHECK-LABEL: @flush
// CHECK-NEXT: %0 = arith.bitcast %arg0 : f32 to i32
// CHECK-NEXT: %c2139095040_i32 = arith.constant
// CHECK-NEXT: %c-8388608_i32 = arith.constant
// CHECK-NEXT: %c0_i32 = arith.constant
// CHECK-NEXT: %1 = arith.andi %0, %c2139095040_i32
// CHECK-NEXT: %2 = arith.cmpi eq, %1, %c0_i32
// CHECK-NEXT: %3 = arith.andi %0, %c-8388608_i32
// CHECK-NEXT: %4 = arith.select %2, %3, %0
// CHECK-NEXT: %5 = arith.bitcast %4 : i32 to f32
func.func @flush(%x: f32) -> f32 {
  %r = arith.flush_denormals %x : f32
  return %r : f32
}

// CHECK-LABEL: @flush_other_formats
// CHECK-NOT: flush_denormals
// CHECK: return %arg0,
func.func @flush_other_formats(%a: f8E8M0FNU, %b: vector<2xf8E4M3FNUZ>, %c: tensor<2xf80>, %d: tf32) -> (f8E8M0FNU, tf32) {
  %r = arith.flush_denormals %a : f8E8M0FNU
  %s = arith.flush_denormals %b : vector<2xf8E4M3FNUZ>
  %t = arith.flush_denormals %c : tensor<2xf80>
  %u = arith.flush_denormals %d : tf32
  return %r, %u : f8E8M0FNU, tf32
}

// CHECK-LABEL: @scaling
// CHECK-NEXT: %0 = arith.truncf %arg1 fastmath<ninf> : f32 to f8E8M0FNU
// CHECK-NEXT: %1 = arith.extf %0 fastmath<ninf> : f8E8M0FNU to f32
// CHECK-NEXT: %2 = arith.extf %arg0 fastmath<ninf> : f4E2M1FN to f32
// CHECK-NEXT: %3 = arith.mulf %2, %1 fastmath<ninf> : f32
// CHECK-NEXT: %4 = arith.extf %arg2 fastmath<nnan> : f8E8M0FNU to f32
// CHECK-NEXT: %5 = arith.divf %3, %4 fastmath<nnan> : f32
// CHECK-NEXT: %6 = arith.truncf %5 upward fastmath<nnan> : f32 to f8E4M3FN
func.func @scaling(%x: f4E2M1FN, %s: f32, %t: f8E8M0FNU) -> f8E4M3FN {
  %wide = arith.scaling_extf %x, %s fastmath<ninf> : f4E2M1FN, f32 to f32
  %r = arith.scaling_truncf %wide, %t upward fastmath<nnan,ninf> : f32, f8E8M0FNU to f8E4M3FN
  return %r : f8E4M3FN
}

// CHECK-LABEL: @dynamic_shape
// CHECK-NEXT: arith.ceildivui
// CHECK-NEXT: arith.cmpi ult
func.func @dynamic_shape(%a: tensor<?xi32>, %b: tensor<?xi32>) {
  %r = arith.ceildivui %a, %b : tensor<?xi32>
  %s = arith.minui %a, %b : tensor<?xi32>
  return
}

// Only the nested op that a symbol comes from stays.
// CHECK-LABEL: @affine_symbols
// CHECK-NEXT: arith.cmpi slt
// CHECK-NEXT: arith.select
// CHECK-NEXT: affine.for
// CHECK-NEXT: arith.maxsi
// CHECK-NEXT: arith.addi
// CHECK-NEXT: arith.cmpi ugt
// CHECK-NEXT: arith.select
// CHECK-NEXT: affine.store
func.func @affine_symbols(%m: memref<?xindex>, %a: index, %b: index) {
  %top = arith.minsi %a, %b : index
  affine.for %i = 0 to %top {
    %nested = arith.maxsi %top, %b : index
    %symbol = arith.addi %nested, %a : index
    %stored = arith.maxui %i, %b : index
    affine.store %stored, %m[%i + symbol(%symbol)] : memref<?xindex>
  }
  return
}
