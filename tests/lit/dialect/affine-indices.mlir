// Affine ops take only dimensions and symbols.
// RUN: pleat opt %s --split-input-file --verify-diagnostics --allow-unregistered-dialect -o /dev/null

func.func @accepted(%m: memref<?x?xf32>, %n: index) {
  affine.for %i = 0 to 8 {
    %square = arith.muli %n, %n : index
    %next = affine.apply affine_map<(d0)[s0] -> (d0 + s0)>(%i)[%square]
    %x = affine.load %m[%next, symbol(%square)] : memref<?x?xf32>
    "my.scope"() ({
      affine.for %j = 0 to %i {}
    }) : () -> ()
  }
  return
}

// -----
func.func @counter_as_bound_symbol() {
  affine.for %i = 0 to 8 {
    // expected-error @+1 {{operand #0 is no affine symbol}}
    affine.for %j = 0 to %i {}
  }
  return
}

// -----
func.func @counter_as_applied_symbol() {
  affine.for %i = 0 to 8 {
    // expected-error @+1 {{must be a dimension and not a symbol}}
    %j = affine.apply affine_map<()[s0] -> (s0)>()[%i]
  }
  return
}

// -----
func.func @product_of_counters(%m: memref<?xf32>) {
  affine.parallel (%i) = (0) to (8) {
    %square = arith.muli %i, %i : index
    // expected-error @+1 {{operand #1 is no affine dimension}}
    %x = affine.load %m[%square] : memref<?xf32>
  }
  return
}

// -----
func.func @counter_of_another_loop(%n: index) {
  scf.for %i = %n to %n step %n {
    // expected-error @+1 {{operand #0 is no affine dimension}}
    affine.if affine_set<(d0) : (d0 >= 0)>(%i) {}
  }
  return
}

// -----
func.func @loaded(%m: memref<index>, %tag: memref<?xi32>) {
  affine.for %i = 0 to 8 {
    %at = affine.load %m[] : memref<index>
    // expected-error @+1 {{operand #1 is no affine dimension}}
    affine.dma_wait %tag[%at], %at : memref<?xi32>
  }
  return
}
