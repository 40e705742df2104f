// Each iteration inserts into the shared outputs, and the tensor that they started from stays as it was.
// RUN: pleat run %s --entry reverse '[1, 2, 3]' | FileCheck %s --check-prefix=REVERSE
// REVERSE: [3, 2, 1]
// REVERSE-NEXT: [1, 2, 3]
func.func @reverse(%t: tensor<?xi8>) -> (tensor<?xi8>, tensor<?xi8>) {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %t, %c0 : tensor<?xi8>
  %r = scf.forall (%i) in (%n) shared_outs(%out = %t) -> tensor<?xi8> {
    %item = tensor.extract_slice %t[%i] [1] [1] : tensor<?xi8> to tensor<1xi8>
    %j = affine.apply affine_map<(i)[n] -> (n - 1 - i)>(%i)[%n]
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %item into %out[%j] [1] [1] : tensor<1xi8> into tensor<?xi8>
    }
  }
  return %r, %t : tensor<?xi8>, tensor<?xi8>
}

// RUN: pleat run %s --entry once '[1, 2, 3]' 7 1 | FileCheck %s --check-prefix=ONCE
// ONCE: [7, 7, 3]
// RUN: not pleat run %s --entry once '[1, 2, 3]' 7 3 2>&1 | FileCheck %s --check-prefix=OUTSIDE
// OUTSIDE: undefined behaviour in 'tensor.parallel_insert_slice'
func.func @once(%t: tensor<3xi8>, %item: tensor<1xi8>, %at: index) -> tensor<3xi8> {
  %r = scf.forall (%i) in (1) shared_outs(%out = %t) -> tensor<3xi8> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %item into %out[%i] [1] [1] : tensor<1xi8> into tensor<3xi8>
      tensor.parallel_insert_slice %item into %out[%at] [1] [1] : tensor<1xi8> into tensor<3xi8>
    }
  }
  return %r : tensor<3xi8>
}

// RUN: pleat check --solver none --timeout 0.2 %s -- pleat opt --canonicalize | FileCheck %s --check-prefix=INLINED
// INLINED: @once: {{tested|proved}}
