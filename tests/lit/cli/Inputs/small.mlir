func.func @f(%x: i32) -> (i32, i32) {
  %zero = arith.constant 0 : i32
  %same = arith.addi %x, %zero : i32
  %a = arith.muli %x, %x : i32
  %b = arith.muli %same, %x : i32
  return %a, %b : i32, i32
}
