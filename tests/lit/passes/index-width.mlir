// What pleat adds to MLIR's normal form holds at each width that an index may have.
// RUN: pleat opt %s --simplify | FileCheck %s --check-prefixes=CHECK,EITHER
// RUN: pleat opt %s --simplify --index-width 64 | FileCheck %s --check-prefixes=CHECK,WIDE
// RUN: pleat opt %s --simplify --index-width 32 | FileCheck %s --check-prefixes=CHECK,NARROW
// RUN: pleat opt %s --int-range-optimizations | FileCheck %s --check-prefix=RANGES
// RUN: pleat opt %s --canonicalize > %t
// RUN: pleat opt %s --canonicalize --index-width 32 | diff %t -
// RUN: not pleat opt %s --index-width 16 2>&1 | grep 'must be 32 or 64'

// CHECK-LABEL: @sign
// EITHER: arith.cmpi
// WIDE: return %true
// NARROW: arith.cmpi
// RANGES-LABEL: @sign
// RANGES: arith.cmpi
func.func @sign(%x: i32) -> i1 {
  %zero = arith.constant 0 : index
  %i = arith.index_castui %x : i32 to index
  %r = arith.cmpi sge, %i, %zero : index
  return %r : i1
}

// CHECK-LABEL: @sign_of_short
// CHECK: return %true
func.func @sign_of_short(%x: i16) -> i1 {
  %zero = arith.constant 0 : index
  %i = arith.index_castui %x : i16 to index
  %r = arith.cmpi sge, %i, %zero : index
  return %r : i1
}

// CHECK-LABEL: @sign_of_size
// CHECK: return %true
func.func @sign_of_size(%m: memref<?xf32>) -> i1 {
  %zero = arith.constant 0 : index
  %size = memref.dim %m, %zero : memref<?xf32>
  %r = arith.cmpi sge, %size, %zero : index
  return %r : i1
}

// CHECK-LABEL: @high_half
// EITHER: arith.shrui
// WIDE: arith.shrui
// NARROW: return %c0
func.func @high_half(%i: index) -> i64 {
  %half = arith.constant 32 : i64
  %x = arith.index_castui %i : index to i64
  %r = arith.shrui %x, %half : i64
  return %r : i64
}

// One shift by 40 would be poison at 32 bits.
// CHECK-LABEL: @shifts
// EITHER-NOT: constant 40
// WIDE: constant 40
// NARROW-NOT: constant 40
// CHECK: return
func.func @shifts(%i: index) -> index {
  %by = arith.constant 20 : index
  %a = arith.shli %i, %by : index
  %b = arith.shli %a, %by : index
  return %b : index
}

// CHECK-LABEL: @fold
// EITHER: arith.constant 9223372036854775807 : index
// NARROW: arith.constant 2147483647 : index
func.func @fold() -> index {
  %all = arith.constant -1 : index
  %two = arith.constant 2 : index
  %r = arith.divui %all, %two : index
  return %r : index
}

// At 32 bits the bound is 0.
// CHECK-LABEL: @trips
// EITHER-NOT: scf.for
// NARROW: scf.for
// CHECK: return
func.func @trips(%m: memref<index>) {
  %zero = arith.constant 0 : index
  %far = arith.constant 0x100000000 : index
  scf.for %i = %zero to %far step %far {
    memref.store %i, %m[] : memref<index>
  }
  return
}

// A data layout comes before the flag.
// CHECK-LABEL: @in_wide_layout
// CHECK: return %true
module attributes {dlti.dl_spec = #dlti.dl_spec<"a, index = 32" = 1, index = 64 : i32>} {
  func.func @in_wide_layout(%x: i32) -> i1 {
    %zero = arith.constant 0 : index
    %i = arith.index_castui %x : i32 to index
    %r = arith.cmpi sge, %i, %zero : index
    return %r : i1
  }
}

#entry = #dlti.dl_entry<index, 32 : i32>
// CHECK-LABEL: @in_narrow_layout
// CHECK: return %c0
module attributes {dlti.dl_spec = #dlti.dl_spec<#entry>} {
  func.func @in_narrow_layout(%i: index) -> i64 {
    %half = arith.constant 32 : i64
    %x = arith.index_castui %i : index to i64
    %r = arith.shrui %x, %half : i64
    return %r : i64
  }
}
