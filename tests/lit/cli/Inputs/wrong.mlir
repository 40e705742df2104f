func.func @f(%x: i32) -> i32 {
  return %y : i32
}
