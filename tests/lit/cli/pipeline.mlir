// A nest reaches only the ops that stand directly in its parent; a pass reaches all that is inside its op.
// RUN: pleat-opt %s --pass-pipeline='builtin.module(func.func(cse))' | FileCheck %s -DOUTER=%%0 -DINNER=%%1
// RUN: pleat-opt %s --pass-pipeline='builtin.module(builtin.module(any(cse)))' | FileCheck %s -DOUTER=%%1 -DINNER=%%0
// RUN: pleat-opt %s --pass-pipeline='any(any(cse))' | FileCheck %s -DOUTER=%%0 -DINNER=%%0
// RUN: pleat-opt %s --cse | FileCheck %s -DOUTER=%%0 -DINNER=%%0
// RUN: pleat-opt %s --pass-pipeline='builtin.module(gpu.module(cse), func.func())' | FileCheck %s -DOUTER=%%1 -DINNER=%%1
// RUN: pleat-opt %s -p " builtin.module ( canonicalize { top-down=false max-iterations='2' }, cse{} ) " \
// RUN:   | FileCheck %s -DOUTER=%%0 -DINNER=%%0

// CHECK-LABEL: @outer
// CHECK: return %0, [[OUTER]]
func.func @outer(%x: i32) -> (i32, i32) {
  %a = arith.muli %x, %x : i32
  %b = arith.muli %x, %x : i32
  return %a, %b : i32, i32
}

func.func private @declared()

module {
  // CHECK-LABEL: @inner
  // CHECK: return %0, [[INNER]]
  func.func @inner(%x: i32) -> (i32, i32) {
    %a = arith.muli %x, %x : i32
    %b = arith.muli %x, %x : i32
    return %a, %b : i32, i32
  }
}
