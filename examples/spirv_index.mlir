// Where a thread's element lies in a 16 by 16 tile, with the bounds check that a front end adds.
func.func @tile_offset(%thread: i32, %row_stride: i32) -> i32 {
  %zero = spirv.Constant 0 : i32
  %side = spirv.Constant 16 : i32
  %last = spirv.Constant 255 : i32
  %local = spirv.BitwiseAnd %thread, %last : i32
  %row = spirv.SDiv %local, %side : i32
  %column = spirv.SMod %local, %side : i32
  %row_start = spirv.IMul %row, %row_stride : i32
  %offset = spirv.IAdd %row_start, %column : i32
  %inside = spirv.SLessThan %row, %side : i32
  %checked = spirv.Select %inside, %offset, %zero : i1, i32
  return %checked : i32
}
