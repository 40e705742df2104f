// A masked ratio of two softmax weights, and a bound, as a front end might write them.
func.func @weight(%x: f32, %y: f32, %low: f16, %high: f16, %position: i16) -> (f32, f16) {
  // A quotient of exponentials is one exponential, where the flags allow it.
  %ex = math.exp %x fastmath<fast> : f32
  %ey = math.exp %y fastmath<fast> : f32
  %ratio = arith.divf %ex, %ey fastmath<fast> : f32

  // Every i16 is exact in f32, so this comparison needs no floats.
  %limit = arith.constant 127.5 : f32
  %place = arith.sitofp %position : i16 to f32
  %visible = arith.cmpf olt, %place, %limit : f32

  // Constants fold.
  %half = arith.constant 0.5 : f32
  %two = arith.constant 2.0 : f32
  %one = arith.mulf %half, %two : f32
  %scaled = arith.mulf %ratio, %one : f32
  %zero = arith.subf %one, %one : f32
  %masked = arith.select %visible, %scaled, %zero : f32

  // The maximum of two f16 values needs no trip through f32.
  %wide_low = arith.extf %low : f16 to f32
  %wide_high = arith.extf %high : f16 to f32
  %wide_bound = arith.maximumf %wide_low, %wide_high : f32
  %bound = arith.truncf %wide_bound : f32 to f16
  return %masked, %bound : f32, f16
}
