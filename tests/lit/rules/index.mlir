// Each rewrite of index fires, and none that would be wrong at 32 or at 64 bits.
// RUN: pleat-opt %s --canonicalize -o %t
// RUN: FileCheck %s < %t
// RUN: pleat-opt %t --canonicalize | diff %t -

// CHECK-LABEL: @identities
// CHECK-NEXT: index.constant 0
// CHECK-NEXT: return %arg0, %idx0
func.func @identities(%x: index) -> (index, index) {
  %zero = index.constant 0
  %one = index.constant 1
  %0 = index.add %zero, %x
  %1 = index.sub %0, %zero
  %2 = index.mul %1, %one
  %3 = index.mul %x, %zero
  return %2, %3 : index, index
}

// CHECK-LABEL: @constants
// CHECK: %[[DIV:.*]] = index.divu %idx4294967296, %idx2
// CHECK-NEXT: %[[SHL:.*]] = index.shl %idx2, %idx32
// CHECK-NEXT: %[[CMP:.*]] = index.cmp ult(%idx2, %idx4294967296)
// CHECK-NEXT: return %idx4294967298, %idx16, %[[DIV]], %[[SHL]], %true, %[[CMP]]
func.func @constants() -> (index, index, index, index, i1, i1) {
  %two = index.constant 2
  %width = index.constant 32
  %big = index.constant 4294967296
  %0 = index.add %big, %two
  %1 = index.divu %width, %two
  %2 = index.divu %big, %two
  %3 = index.shl %two, %width
  %4 = index.cmp ult(%two, %width)
  %5 = index.cmp ult(%two, %big)
  return %0, %1, %2, %3, %4, %5 : index, index, index, index, i1, i1
}

// CHECK-LABEL: @reassociate
// CHECK: index.add %arg0, %idx8
// CHECK-NEXT: %[[MAX:.*]] = index.maxs %arg0, %idx5
// CHECK-NEXT: index.maxs %[[MAX]], %idx4294967296
func.func @reassociate(%x: index) -> (index, index) {
  %three = index.constant 3
  %five = index.constant 5
  %big = index.constant 4294967296
  %0 = index.add %x, %three
  %1 = index.add %0, %five
  %2 = index.maxs %x, %three
  %3 = index.maxs %2, %five
  %4 = index.maxs %3, %big
  return %1, %4 : index, index
}

// CHECK-LABEL: @compare_self
// CHECK: return %true, %false
func.func @compare_self(%x: index) -> (i1, i1) {
  %0 = index.cmp sle(%x, %x)
  %1 = index.cmp ugt(%x, %x)
  return %0, %1 : i1, i1
}

// CHECK-LABEL: @extremum_decides
// CHECK: return %true, %false, %true, %true, %false :
func.func @extremum_decides(%x: index) -> (i1, i1, i1, i1, i1) {
  %three = index.constant 3
  %five = index.constant 5
  %at_least = index.maxs %x, %five
  %at_most = index.minu %x, %three
  %signed_at_most = index.mins %x, %three
  %0 = index.cmp sgt(%at_least, %three)
  %1 = index.cmp eq(%at_least, %three)
  %2 = index.cmp uge(%at_least, %five)
  %3 = index.cmp slt(%at_most, %five)
  %4 = index.cmp sgt(%signed_at_most, %three)
  return %0, %1, %2, %3, %4 : i1, i1, i1, i1, i1
}

// CHECK-LABEL: @extremum_leaves_open
// CHECK-COUNT-4: index.cmp
func.func @extremum_leaves_open(%x: index) -> (i1, i1, i1, i1) {
  %five = index.constant 5
  %big = index.constant 4294967296
  %at_least = index.maxs %x, %five
  %at_most = index.mins %x, %five
  %only_at_64_bits = index.maxs %x, %big
  %0 = index.cmp sgt(%at_least, %five)
  %1 = index.cmp ne(%at_least, %five)
  %2 = index.cmp ule(%at_most, %five)
  %3 = index.cmp sgt(%only_at_64_bits, %five)
  return %0, %1, %2, %3 : i1, i1, i1, i1
}

// CHECK-LABEL: @difference
// CHECK: %[[D:.*]] = index.sub %arg0, %arg1
// CHECK-NEXT: index.cmp eq(%arg0, %arg1)
// CHECK-NEXT: index.cmp ne(%arg1, %arg0)
// CHECK-NEXT: index.cmp ult(%[[D]], %idx0)
// CHECK-NEXT: index.cmp slt(%[[D]], %idx0)
func.func @difference(%x: index, %y: index) -> (i1, i1, i1, i1) {
  %zero = index.constant 0
  %d = index.sub %x, %y
  %0 = index.cmp eq(%d, %zero)
  %1 = index.cmp ne(%zero, %d)
  %2 = index.cmp ult(%d, %zero)
  %3 = index.cmp slt(%d, %zero)
  return %0, %1, %2, %3 : i1, i1, i1, i1
}
