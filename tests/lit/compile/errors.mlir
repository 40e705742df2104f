// An op that is left over is named with its pass, and nothing is written.
// RUN: rm -f %t && not pleat opt %s --convert-to-llvm --emit-llvm -o %t 2>&1 | FileCheck %s
// RUN: not test -e %t
// RUN: not pleat-translate --mlir-to-llvmir %s 2>/dev/null | count 0
// RUN: not pleat opt %s --pass-pipeline='builtin.module(func.func(convert-func-to-llvm))' 2>&1 | FileCheck %s --check-prefix=NESTED
// NESTED: error: 'convert-func-to-llvm' must run on a symbol table

// The pipeline that is shown is the one that runs.
// RUN: pleat compile %s -o %t
// RUN: pleat compile --print-pipeline | xargs -d '\n' pleat opt %s --emit-llvm --pass-pipeline | cmp - %t

func.func @f(%c: i1) {
  // CHECK: errors.mlir:[[#@LINE+1]]:3: error: 'scf.if' cannot be written as LLVM IR; the pass for such ops is --convert-scf-to-cf
  scf.if %c {
    vector.print %c : i1
  }
  return
}
