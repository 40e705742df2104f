// The low byte of an index, with its sign. MLIR 22 folds the two casts away.
func.func @low_byte(%i: index) -> index {
  %byte = arith.index_cast %i : index to i8
  %back = arith.index_cast %byte : i8 to index
  return %back : index
}
