// ARM's graphs. The text below is what is printed, also by way of the generic form.
// RUN: grep -v '^//' %s > %t
// RUN: pleat-opt %s | diff %t -
// RUN: pleat-opt %s --mlir-print-op-generic | pleat-opt | diff %t -
module {
  spirv.module Logical Vulkan {
    spirv.ARM.GraphEntryPoint @g, @a, @a
    spirv.ARM.Graph @g(%arg0: !spirv.arm.tensor<2xi8> {a.b}) -> (!spirv.arm.tensor<2xi8>, !spirv.arm.tensor<2xi8>) attributes {entry_point = true} {
      %0 = spirv.ARM.GraphConstant {graph_constant_id = 42 : i32} : !spirv.arm.tensor<2xi8>
      spirv.ARM.GraphOutputs %arg0, %0 : !spirv.arm.tensor<2xi8>, !spirv.arm.tensor<2xi8>
    }
    spirv.ARM.Graph @h(!spirv.arm.tensor<2xi8>) -> !spirv.arm.tensor<2xi8>
  }
}

