// RUN: pleat-opt %s --allow-unregistered-dialect --mlir-print-local-scope | FileCheck %s --strict-whitespace
// RUN: pleat-opt %s --allow-unregistered-dialect | pleat-opt --allow-unregistered-dialect --mlir-print-local-scope \
// RUN:   | FileCheck %s --strict-whitespace

// CHECK{LITERAL}: {a = dense<[[1, 2, 3], [4, 5, -1]]> : tensor<2x3xi8>}
"t.op"() {a = dense<[[1, 2, 3], [4, 5, 255]]> : tensor<2x3xi8>} : () -> ()
// CHECK{LITERAL}: {a = dense<[[[1], [2]]]> : vector<1x2x1xindex>}
"t.op"() {a = dense<[[[1], [2]]]> : vector<1x2x1xindex>} : () -> ()
// CHECK{LITERAL}: {a = dense<[0.000000e+00, -0.000000e+00, 0x7E00]> : vector<3xf16>}
"t.op"() {a = dense<[0.0, -0.0, 0x7E00]> : vector<3xf16>} : () -> ()
// CHECK{LITERAL}: {a = dense<[true, false]> : tensor<2xi1>}
"t.op"() {a = dense<[1, false]> : tensor<2xi1>} : () -> ()
// CHECK{LITERAL}: {a = dense<[(1,-2), (3,4)]> : tensor<2xcomplex<i4>>}
"t.op"() {a = dense<[(1, -2), (3, 4)]> : tensor<2xcomplex<i4>>} : () -> ()
// CHECK{LITERAL}: {a = dense<[-1, 18446744073709551616]> : tensor<2xi200>}
"t.op"() {a = dense<[-1, 18446744073709551616]> : tensor<2xi200>} : () -> ()
// CHECK{LITERAL}: {a = dense<["a", "b"]> : tensor<2x!t.string>}
"t.op"() {a = dense<["a", "b"]> : tensor<2x!t.string>} : () -> ()
// CHECK{LITERAL}: {a = [dense<> : tensor<0xi32>, dense<> : tensor<2x0xf32>]}
"t.op"() {a = [dense<> : tensor<0xi32>, dense<[[], []]> : tensor<2x0xf32>]} : () -> ()

// Equal elements make a splat, which is never expanded.
// CHECK{LITERAL}: {a = [dense<7> : tensor<2xi32>, dense<"a"> : tensor<2x!t.string>]}
"t.op"() {a = [dense<[7, 7]> : tensor<2xi32>, dense<["a", "a"]> : tensor<2x!t.string>]} : () -> ()
// CHECK{LITERAL}: {a = dense<1.500000e+00> : tensor<1000000000x1000000000xf64>}
"t.op"() {a = dense<1.5> : tensor<1000000000x1000000000xf64>} : () -> ()

// Hex is little-endian, one element's worth is a splat, and i1 is packed eight to a byte.
// CHECK{LITERAL}: {a = [dense<[1, 32767]> : tensor<2xi16>, dense<1.000000e+00> : tensor<500xf32>, dense<[-1, 1]> : tensor<2xi4>]}
"t.op"() {a = [dense<"0x0100ff7f"> : tensor<2xi16>, dense<"0x0000803F"> : tensor<500xf32>, dense<"0xFF01"> : tensor<2xi4>]} : () -> ()
// CHECK{LITERAL}: {a = [dense<[true, false, true]> : tensor<3xi1>, dense<true> : tensor<500xi1>]}
"t.op"() {a = [dense<"0x05"> : tensor<3xi1>, dense<"0xFF"> : tensor<500xi1>]} : () -> ()
// CHECK{LITERAL}: {a = dense<[true, false, true]> : tensor<3xi1>}
"t.op"() {a = dense<"0x010001"> : tensor<3xi1>} : () -> ()
// CHECK{LITERAL}: {a = dense<"0x0123456789ABCDEF0123456789"> : tensor<104xi1>}
"t.op"() {a = dense<"0x0123456789abcdef0123456789"> : tensor<104xi1>} : () -> ()

// CHECK{LITERAL}: {a = [sparse<> : tensor<2xi32>, sparse<[[0, 1], [1, 1]], [1.000000e+00, 2.000000e+00]> : tensor<2x2xf32>, sparse<1, 5> : vector<2xi8>]}
"t.op"() {a = [sparse<> : tensor<2xi32>, sparse<[[0, 1], [1, 1]], [1.0, 2.0]> : tensor<2x2xf32>, sparse<[[1]], [5]> : vector<2xi8>]} : () -> ()
