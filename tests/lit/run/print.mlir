// vector.print gives the bytes that mlir-runner does.
// REQUIRES: mlir-runner
// RUN: %{mlir-opt} %s --convert-vector-to-scf --convert-scf-to-cf --convert-vector-to-llvm --convert-to-llvm \
// RUN:   --reconcile-unrealized-casts | %{mlir-runner} -e main -entry-point-result=void \
// RUN:   -shared-libs=%{mlir-libs}/libmlir_c_runner_utils.so.22.1 > %t.native
// RUN: pleat run %s > %t.ours
// RUN: diff %t.native %t.ours
func.func @main() {
  %floats = arith.constant dense<[[0.1, 1.0e+10, -0.0], [0x7F800000, 0x7FC00000, 0xFFC00000]]> : vector<2x3xf32>
  vector.print %floats : vector<2x3xf32>
  %bools = arith.constant dense<[true, false]> : vector<2xi1>
  vector.print %bools : vector<2xi1>
  %narrow = arith.constant dense<-3> : vector<2x1x2xi5>
  vector.print %narrow : vector<2x1x2xi5>
  %lone = arith.constant dense<2.5> : vector<f64>
  vector.print %lone : vector<f64>
  %index = arith.constant -1 : index
  vector.print %index : index
  %half = arith.constant 0.333 : f16
  vector.print %half : f16
  %brain = arith.constant 1.0e+30 : bf16
  vector.print %brain : bf16
  %true = arith.constant true
  vector.print %true : i1
  vector.print str "done\n"
  return
}
