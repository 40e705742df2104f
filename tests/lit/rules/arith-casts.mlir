// Chains of conversions, and minimum and maximum in a wider type.
// RUN: pleat-opt %s --canonicalize -o %t && FileCheck %s < %t
// RUN: pleat-opt %t --canonicalize | diff %t -

// CHECK-LABEL: @extend_twice(
// CHECK-NEXT: %0 = arith.extui %arg0 nneg : i8 to i32
// CHECK-NEXT: %1 = arith.extui %arg0 : i8 to i32
// CHECK-NEXT: %2 = arith.extsi %arg0 : i8 to i16
// CHECK-NEXT: %3 = arith.extsi %arg0 : i8 to i32
// CHECK-NEXT: %4 = arith.extui %2 : i16 to i32
// CHECK-NEXT: return %0, %1, %3, %4 :
func.func @extend_twice(%x: i8) -> (i32, i32, i32, i32) {
  %0 = arith.extui %x nneg : i8 to i16
  %1 = arith.extui %0 : i16 to i32
  %2 = arith.extui %x : i8 to i16
  %3 = arith.extsi %2 : i16 to i32
  %4 = arith.extsi %x : i8 to i16
  %5 = arith.extsi %4 : i16 to i32
  %6 = arith.extui %4 : i16 to i32
  return %1, %3, %5, %6 : i32, i32, i32, i32
}

// CHECK-LABEL: @trunci_of_extension(
// CHECK-NEXT: %0 = arith.trunci %arg0 overflow<nsw> : i8 to i4
// CHECK-NEXT: %1 = arith.extui %arg0 nneg : i8 to i16
// CHECK-NEXT: %2 = arith.extsi %arg0 : i8 to i16
// CHECK-NEXT: return %arg0, %0, %1, %2 :
func.func @trunci_of_extension(%x: i8) -> (i8, i4, i16, i16) {
  %0 = arith.extsi %x : i8 to i32
  %1 = arith.trunci %0 : i32 to i8
  %2 = arith.extui %x : i8 to i32
  %3 = arith.trunci %2 overflow<nsw> : i32 to i4
  %4 = arith.extui %x nneg : i8 to i32
  %5 = arith.trunci %4 : i32 to i16
  %6 = arith.trunci %0 : i32 to i16
  return %1, %3, %5, %6 : i8, i4, i16, i16
}

// 65535 passes through i16, with or without nuw, as -1, which fits i8; directly it does not.
// CHECK-LABEL: @trunci_twice(
// CHECK-NEXT: %0 = arith.trunci %arg0 overflow<nsw> : i32 to i8
// CHECK-NEXT: %1 = arith.trunci %arg0 : i32 to i8
// CHECK-NEXT: %2 = arith.trunci %arg0 : i32 to i8
// CHECK-NEXT: %3 = arith.trunci %arg0 : i32 to i8
// CHECK-NEXT: %4 = arith.trunci %arg0 overflow<nuw> : i32 to i8
// CHECK-NEXT: return %0, %1, %2, %3, %4 :
func.func @trunci_twice(%x: i32) -> (i8, i8, i8, i8, i8) {
  %0 = arith.trunci %x overflow<nsw> : i32 to i16
  %1 = arith.trunci %0 overflow<nsw> : i16 to i8
  %2 = arith.trunci %x : i32 to i16
  %3 = arith.trunci %2 overflow<nsw> : i16 to i8
  %4 = arith.trunci %x overflow<nuw> : i32 to i16
  %5 = arith.trunci %4 overflow<nsw> : i16 to i8
  %6 = arith.trunci %2 overflow<nuw> : i16 to i8
  %7 = arith.trunci %0 overflow<nuw> : i16 to i8
  return %1, %3, %5, %6, %7 : i8, i8, i8, i8, i8
}

// CHECK-LABEL: @trunci_of_top_bits(
// CHECK-NEXT: %c24_i32 = arith.constant 24 : i32
// CHECK-NEXT: %c25_i32 = arith.constant 25 : i32
// CHECK-NEXT: %0 = arith.shrui %arg0, %c24_i32 exact : i32
// CHECK-NEXT: %1 = arith.trunci %0 : i32 to i8
// CHECK-NEXT: %2 = arith.shrui %arg0, %c24_i32 : i32
// CHECK-NEXT: %3 = arith.trunci %2 overflow<nsw, nuw> : i32 to i8
// CHECK-NEXT: %4 = arith.shrsi %arg0, %c25_i32 : i32
// CHECK-NEXT: %5 = arith.trunci %4 : i32 to i8
// CHECK-NEXT: return %1, %3, %5 :
func.func @trunci_of_top_bits(%x: i32) -> (i8, i8, i8) {
  %c24 = arith.constant 24 : i32
  %c25 = arith.constant 25 : i32
  %0 = arith.shrsi %x, %c24 exact : i32
  %1 = arith.trunci %0 overflow<nsw> : i32 to i8
  %2 = arith.shrsi %x, %c24 : i32
  %3 = arith.trunci %2 overflow<nsw, nuw> : i32 to i8
  %4 = arith.shrsi %x, %c25 : i32
  %5 = arith.trunci %4 : i32 to i8
  return %1, %3, %5 : i8, i8, i8
}

// CHECK-LABEL: @narrow_extremum(
// CHECK-NEXT: %0 = arith.maxsi %arg0, %arg1 : i8
// CHECK-NEXT: %1 = arith.minui %arg0, %arg1 : i8
// CHECK-NEXT: %2 = arith.minsi %arg2, %arg3 : vector<2xi1>
// CHECK-NEXT: %3 = arith.maxui %arg4, %arg5 : tensor<2xi8>
// CHECK-NEXT: return %0, %1, %2, %3 :
func.func @narrow_extremum(%x: i8, %y: i8, %v: vector<2xi1>, %w: vector<2xi1>, %s: tensor<2xi8>, %t: tensor<2xi8>)
    -> (i8, i8, vector<2xi1>, tensor<2xi8>) {
  %0 = arith.extsi %x : i8 to i32
  %1 = arith.extsi %y : i8 to i32
  %2 = arith.maxsi %0, %1 : i32
  %3 = arith.trunci %2 : i32 to i8
  %4 = arith.extui %x : i8 to i32
  %5 = arith.extui %y : i8 to i32
  %6 = arith.minui %4, %5 : i32
  %7 = arith.trunci %6 : i32 to i8
  %8 = arith.extsi %v : vector<2xi1> to vector<2xi8>
  %9 = arith.extsi %w : vector<2xi1> to vector<2xi8>
  %10 = arith.minsi %8, %9 : vector<2xi8>
  %11 = arith.trunci %10 : vector<2xi8> to vector<2xi1>
  %12 = arith.extui %s : tensor<2xi8> to tensor<2xi32>
  %13 = arith.extui %t : tensor<2xi8> to tensor<2xi32>
  %14 = arith.maxui %12, %13 : tensor<2xi32>
  %15 = arith.trunci %14 : tensor<2xi32> to tensor<2xi8>
  return %3, %7, %11, %15 : i8, i8, vector<2xi1>, tensor<2xi8>
}

// The wrong extension, another result type, another user.
// CHECK-LABEL: @extremum_stays_wide(
// CHECK-NEXT: %0 = arith.extsi %arg0 : i8 to i32
// CHECK-NEXT: %1 = arith.extsi %arg1 : i8 to i32
// CHECK-NEXT: %2 = arith.maxui %0, %1 : i32
// CHECK-NEXT: %3 = arith.trunci %2 : i32 to i8
// CHECK-NEXT: %4 = arith.minsi %0, %1 : i32
// CHECK-NEXT: %5 = arith.trunci %4 : i32 to i4
// CHECK-NEXT: %6 = arith.maxsi %0, %1 : i32
// CHECK-NEXT: %7 = arith.trunci %6 : i32 to i8
// CHECK-NEXT: return %3, %5, %7, %6 :
func.func @extremum_stays_wide(%x: i8, %y: i8) -> (i8, i4, i8, i32) {
  %0 = arith.extsi %x : i8 to i32
  %1 = arith.extsi %y : i8 to i32
  %2 = arith.maxui %0, %1 : i32
  %3 = arith.trunci %2 : i32 to i8
  %4 = arith.minsi %0, %1 : i32
  %5 = arith.trunci %4 : i32 to i4
  %6 = arith.maxsi %0, %1 : i32
  %7 = arith.trunci %6 : i32 to i8
  return %3, %5, %7, %6 : i8, i4, i8, i32
}

// CHECK-LABEL: @index_casts(
// CHECK-NEXT: %0 = arith.index_cast %arg1 : index to i8
// CHECK-NEXT: %1 = arith.index_cast %0 : i8 to index
// CHECK-NEXT: %2 = arith.index_cast %arg0 : i32 to index
// CHECK-NEXT: %3 = arith.index_castui %arg0 nneg : i32 to index
// CHECK-NEXT: %4 = arith.extui %arg0 : i32 to i64
// CHECK-NEXT: %5 = arith.index_cast %4 : i64 to index
// CHECK-NEXT: return %arg0, %arg1, %1, %2, %3, %5 :
func.func @index_casts(%x: i32, %i: index) -> (i32, index, index, index, index, index) {
  %0 = arith.index_cast %x : i32 to index
  %1 = arith.index_cast %0 : index to i32
  %2 = arith.index_castui %i : index to i64
  %3 = arith.index_castui %2 : i64 to index
  %4 = arith.index_cast %i : index to i8
  %5 = arith.index_cast %4 : i8 to index
  %6 = arith.extsi %x : i32 to i64
  %7 = arith.index_cast %6 : i64 to index
  %8 = arith.extui %x nneg : i32 to i64
  %9 = arith.index_castui %8 : i64 to index
  %10 = arith.extui %x : i32 to i64
  %11 = arith.index_cast %10 : i64 to index
  return %1, %3, %5, %7, %9, %11 : i32, index, index, index, index, index
}

// CHECK-LABEL: @bitcasts(
// CHECK-NEXT: %0 = arith.bitcast %arg0 : f16 to bf16
// CHECK-NEXT: return %arg0, %0, %arg0 :
func.func @bitcasts(%x: f16) -> (f16, bf16, f16) {
  %0 = arith.bitcast %x : f16 to f16
  %1 = arith.bitcast %x : f16 to i16
  %2 = arith.bitcast %1 : i16 to bf16
  %3 = arith.bitcast %1 : i16 to f16
  return %0, %2, %3 : f16, bf16, f16
}

// CHECK-LABEL: @extf_of_truncf(
// CHECK-NEXT: %0 = arith.truncf %arg0 fastmath<contract> : f32 to f16
// CHECK-NEXT: %1 = arith.extf %0 : f16 to f32
// CHECK-NEXT: %2 = arith.truncf %arg0 : f32 to f16
// CHECK-NEXT: %3 = arith.extf %2 fastmath<contract> : f16 to f32
// CHECK-NEXT: return %arg0, %1, %3 :
func.func @extf_of_truncf(%x: f32) -> (f32, f32, f32) {
  %0 = arith.truncf %x fastmath<contract> : f32 to f16
  %1 = arith.extf %0 fastmath<contract> : f16 to f32
  %2 = arith.extf %0 : f16 to f32
  %3 = arith.truncf %x : f32 to f16
  %4 = arith.extf %3 fastmath<contract> : f16 to f32
  return %1, %2, %4 : f32, f32, f32
}

// f16 lacks the range of f8E8M0FNU, and f8E4M3FNUZ lacks -0.
// CHECK-LABEL: @truncf_of_extf(
// CHECK-NEXT: %0 = arith.truncf %arg1 upward : f32 to f16
// CHECK-NEXT: %1 = arith.extf %arg0 : f16 to f64
// CHECK-NEXT: %2 = arith.truncf %1 : f64 to f32
// CHECK-NEXT: %3 = arith.extf %arg2 : f8E8M0FNU to f16
// CHECK-NEXT: %4 = arith.truncf %3 : f16 to f8E8M0FNU
// CHECK-NEXT: %5 = arith.truncf %3 : f16 to f4E2M1FN
// CHECK-NEXT: %6 = arith.extf %arg3 : f4E2M1FN to f8E4M3FNUZ
// CHECK-NEXT: %7 = arith.truncf %6 : f8E4M3FNUZ to f4E2M1FN
// CHECK-NEXT: return %arg0, %0, %2, %4, %5, %7 :
func.func @truncf_of_extf(%x: f16, %y: f32, %e: f8E8M0FNU, %n: f4E2M1FN) -> (f16, f16, f32, f8E8M0FNU, f4E2M1FN,
    f4E2M1FN) {
  %0 = arith.extf %x : f16 to f32
  %1 = arith.truncf %0 : f32 to f16
  %2 = arith.extf %y : f32 to f64
  %3 = arith.truncf %2 upward : f64 to f16
  %4 = arith.extf %x : f16 to f64
  %5 = arith.truncf %4 : f64 to f32
  %6 = arith.extf %e : f8E8M0FNU to f16
  %7 = arith.truncf %6 : f16 to f8E8M0FNU
  %8 = arith.truncf %6 : f16 to f4E2M1FN
  %9 = arith.extf %n : f4E2M1FN to f8E4M3FNUZ
  %10 = arith.truncf %9 : f8E4M3FNUZ to f4E2M1FN
  return %1, %3, %5, %7, %8, %10 : f16, f16, f32, f8E8M0FNU, f4E2M1FN, f4E2M1FN
}

// CHECK-LABEL: @narrow_float_extremum(
// CHECK-NEXT: %0 = arith.maximumf %arg0, %arg1 fastmath<nsz> : f16
// CHECK-NEXT: %1 = arith.minimumnumf %arg0, %arg1 : f16
// CHECK-NEXT: %2 = arith.minnumf %arg2, %arg3 : vector<2xbf16>
// CHECK-NEXT: %3 = arith.maxnumf %arg4, %arg5 : tensor<2xf8E4M3FN>
// CHECK-NEXT: return %0, %1, %2, %3 :
func.func @narrow_float_extremum(%x: f16, %y: f16, %v: vector<2xbf16>, %w: vector<2xbf16>, %s: tensor<2xf8E4M3FN>,
    %t: tensor<2xf8E4M3FN>) -> (f16, f16, vector<2xbf16>, tensor<2xf8E4M3FN>) {
  %0 = arith.extf %x : f16 to f32
  %1 = arith.extf %y : f16 to f32
  %2 = arith.maximumf %0, %1 fastmath<nsz> : f32
  %3 = arith.truncf %2 : f32 to f16
  %4 = arith.minimumnumf %0, %1 : f32
  %5 = arith.truncf %4 : f32 to f16
  %6 = arith.extf %v : vector<2xbf16> to vector<2xf32>
  %7 = arith.extf %w : vector<2xbf16> to vector<2xf32>
  %8 = arith.minnumf %6, %7 : vector<2xf32>
  %9 = arith.truncf %8 : vector<2xf32> to vector<2xbf16>
  %10 = arith.extf %s : tensor<2xf8E4M3FN> to tensor<2xf16>
  %11 = arith.extf %t : tensor<2xf8E4M3FN> to tensor<2xf16>
  %12 = arith.maxnumf %10, %11 : tensor<2xf16>
  %13 = arith.truncf %12 : tensor<2xf16> to tensor<2xf8E4M3FN>
  return %3, %5, %9, %13 : f16, f16, vector<2xbf16>, tensor<2xf8E4M3FN>
}

// The wide type lacks range, precision or -0, whatever the flags.
// CHECK-LABEL: @lossy_extension(
// CHECK-NEXT: %0 = arith.extf %arg0 : f8E8M0FNU to f16
// CHECK-NEXT: %1 = arith.extf %arg1 : f8E8M0FNU to f16
// CHECK-NEXT: %2 = arith.maximumf %0, %1 fastmath<nnan> : f16
// CHECK-NEXT: %3 = arith.truncf %2 : f16 to f8E8M0FNU
// CHECK-NEXT: %4 = arith.extf %arg2 : f6E2M3FN to f8E5M2
// CHECK-NEXT: %5 = arith.extf %arg3 : f6E2M3FN to f8E5M2
// CHECK-NEXT: %6 = arith.maximumf %4, %5 : f8E5M2
// CHECK-NEXT: %7 = arith.truncf %6 : f8E5M2 to f6E2M3FN
// CHECK-NEXT: %8 = arith.extf %arg4 : f4E2M1FN to f8E4M3FNUZ
// CHECK-NEXT: %9 = arith.extf %arg5 : f4E2M1FN to f8E4M3FNUZ
// CHECK-NEXT: %10 = arith.minimumf %8, %9 : f8E4M3FNUZ
// CHECK-NEXT: %11 = arith.truncf %10 : f8E4M3FNUZ to f4E2M1FN
// CHECK-NEXT: return %3, %7, %11 :
func.func @lossy_extension(%e: f8E8M0FNU, %f: f8E8M0FNU, %m: f6E2M3FN, %n: f6E2M3FN, %x: f4E2M1FN, %y: f4E2M1FN)
    -> (f8E8M0FNU, f6E2M3FN, f4E2M1FN) {
  %0 = arith.extf %e : f8E8M0FNU to f16
  %1 = arith.extf %f : f8E8M0FNU to f16
  %2 = arith.maximumf %0, %1 fastmath<nnan> : f16
  %3 = arith.truncf %2 : f16 to f8E8M0FNU
  %4 = arith.extf %m : f6E2M3FN to f8E5M2
  %5 = arith.extf %n : f6E2M3FN to f8E5M2
  %6 = arith.maximumf %4, %5 : f8E5M2
  %7 = arith.truncf %6 : f8E5M2 to f6E2M3FN
  %8 = arith.extf %x : f4E2M1FN to f8E4M3FNUZ
  %9 = arith.extf %y : f4E2M1FN to f8E4M3FNUZ
  %10 = arith.minimumf %8, %9 : f8E4M3FNUZ
  %11 = arith.truncf %10 : f8E4M3FNUZ to f4E2M1FN
  return %3, %7, %11 : f8E8M0FNU, f6E2M3FN, f4E2M1FN
}

// CHECK-LABEL: @float_extremum_used_wide(
// CHECK-NEXT: %0 = arith.extf %arg0 : f16 to f32
// CHECK-NEXT: %1 = arith.extf %arg1 : f16 to f32
// CHECK-NEXT: %2 = arith.minimumf %0, %1 : f32
// CHECK-NEXT: %3 = arith.truncf %2 : f32 to f16
// CHECK-NEXT: return %3, %2 :
func.func @float_extremum_used_wide(%x: f16, %y: f16) -> (f16, f32) {
  %0 = arith.extf %x : f16 to f32
  %1 = arith.extf %y : f16 to f32
  %2 = arith.minimumf %0, %1 : f32
  %3 = arith.truncf %2 : f32 to f16
  return %3, %2 : f16, f32
}

// Every i32 is exact in f64, and those that f32 rounds overflow f16 either way.
// CHECK-LABEL: @integer_rounded_once(
// CHECK-NEXT: %0 = arith.sitofp %arg0 : i32 to f32
// CHECK-NEXT: %1 = arith.uitofp %arg0 nneg : i32 to f16
// CHECK-NEXT: return %0, %1 :
func.func @integer_rounded_once(%x: i32) -> (f32, f16) {
  %0 = arith.sitofp %x : i32 to f64
  %1 = arith.truncf %0 : f64 to f32
  %2 = arith.uitofp %x nneg : i32 to f32
  %3 = arith.truncf %2 : f32 to f16
  return %1, %3 : f32, f16
}

// CHECK-LABEL: @integer_rounded_twice(
// CHECK-NEXT: %0 = arith.sitofp %arg0 : i64 to f64
// CHECK-NEXT: %1 = arith.truncf %0 : f64 to f32
// CHECK-NEXT: %2 = arith.uitofp %arg1 : i16 to f16
// CHECK-NEXT: %3 = arith.truncf %2 : f16 to f8E5M2
// CHECK-NEXT: %4 = arith.sitofp %arg1 : i16 to f32
// CHECK-NEXT: %5 = arith.truncf %4 upward : f32 to f16
// CHECK-NEXT: return %1, %3, %5 :
func.func @integer_rounded_twice(%x: i64, %y: i16) -> (f32, f8E5M2, f16) {
  %0 = arith.sitofp %x : i64 to f64
  %1 = arith.truncf %0 : f64 to f32
  %2 = arith.uitofp %y : i16 to f16
  %3 = arith.truncf %2 : f16 to f8E5M2
  %4 = arith.sitofp %y : i16 to f32
  %5 = arith.truncf %4 upward : f32 to f16
  return %1, %3, %5 : f32, f8E5M2, f16
}

// CHECK-LABEL: @float_of_extension(
// CHECK-NEXT: %0 = arith.extsi %arg0 : i8 to i32
// CHECK-NEXT: %1 = arith.sitofp %arg0 : i8 to f32
// CHECK-NEXT: %2 = arith.uitofp %arg0 nneg : i8 to f32
// CHECK-NEXT: %3 = arith.uitofp %arg0 : i8 to f32
// CHECK-NEXT: %4 = arith.uitofp %0 : i32 to f32
// CHECK-NEXT: return %1, %2, %3, %4 :
func.func @float_of_extension(%x: i8) -> (f32, f32, f32, f32) {
  %0 = arith.extsi %x : i8 to i32
  %1 = arith.sitofp %0 : i32 to f32
  %2 = arith.extui %x nneg : i8 to i32
  %3 = arith.sitofp %2 : i32 to f32
  %4 = arith.extui %x : i8 to i32
  %5 = arith.uitofp %4 : i32 to f32
  %6 = arith.uitofp %0 : i32 to f32
  return %1, %3, %5, %6 : f32, f32, f32, f32
}
