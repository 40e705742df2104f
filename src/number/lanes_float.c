// Bulk loops on AVX2 and F16C, to nearest-even: the four operations in f64, f32, f16 and bf16, and conversions among
// the last three. A step with a NaN in its result is left to the general kernel, as processors differ on payloads.
//
// f16 and bf16 are computed in f32. That rounds twice, which is harmless for these operations when the first
// precision is at least twice the second plus two.
#include "number/cpu.h"
#include "number/lanes_bulk.h"

#if HAVE_AVX2
#include <immintrin.h>

enum {
  SINGLE_LANES = 8,
  DOUBLE_LANES = 4,
  IEEE_CONTROL = 0x1F80, // MXCSR with nearest-even, denormals kept and every exception masked
};

TARGET_AVX2 SPECIALIZED __m256 widen(FloatFormatIndex format, __m128i halves) {
  if (format == FLOAT_F16) return _mm256_cvtph_ps(halves);
  return _mm256_castsi256_ps(_mm256_slli_epi32(_mm256_cvtepu16_epi32(halves), 16));
}

TARGET_AVX2 SPECIALIZED __m128i narrow(FloatFormatIndex format, __m256 singles) {
  if (format == FLOAT_F16) return _mm256_cvtps_ph(singles, _MM_FROUND_TO_NEAREST_INT);
  // Adding just under half a unit, and one more to an odd value, rounds to nearest-even.
  __m256i bits = _mm256_castps_si256(singles);
  __m256i odd = _mm256_and_si256(_mm256_srli_epi32(bits, 16), _mm256_set1_epi32(1));
  __m256i rounded = _mm256_srli_epi32(_mm256_add_epi32(_mm256_add_epi32(bits, _mm256_set1_epi32(0x7FFF)), odd), 16);
  return _mm_packus_epi32(_mm256_castsi256_si128(rounded), _mm256_extracti128_si256(rounded, 1));
}

TARGET_AVX2 SPECIALIZED __m256 load_singles(FloatFormatIndex format, LaneSpan span, size_t index) {
  const void *data = span.data + index * span.stride;
  return format == FLOAT_F32 ? _mm256_loadu_ps(data) : widen(format, _mm_loadu_si128(data));
}

// Returns the values as stored.
TARGET_AVX2 SPECIALIZED __m256 store_singles(FloatFormatIndex format, uint8_t *data, size_t index, __m256 singles) {
  if (format == FLOAT_F32) {
    _mm256_storeu_ps((void *)(data + index * 4), singles);
    return singles;
  }
  __m128i halves = narrow(format, singles);
  _mm_storeu_si128((void *)(data + index * 2), halves);
  return widen(format, halves);
}

TARGET_AVX2 SPECIALIZED __m256 apply_singles(Meaning meaning, __m256 a, __m256 b) {
  switch (meaning) {
  case MEANING_ADDF: return _mm256_add_ps(a, b);
  case MEANING_SUBF: return _mm256_sub_ps(a, b);
  case MEANING_MULF: return _mm256_mul_ps(a, b);
  case MEANING_DIVF: return _mm256_div_ps(a, b);
  default: return a;
  }
}

TARGET_AVX2 SPECIALIZED __m256d apply_doubles(Meaning meaning, __m256d a, __m256d b) {
  switch (meaning) {
  case MEANING_ADDF: return _mm256_add_pd(a, b);
  case MEANING_SUBF: return _mm256_sub_pd(a, b);
  case MEANING_MULF: return _mm256_mul_pd(a, b);
  default: return _mm256_div_pd(a, b);
  }
}

TARGET_AVX2 SPECIALIZED size_t run_singles(Meaning meaning, FloatFormatIndex from, FloatFormatIndex to, Bulk *bulk,
                                           size_t i) {
  const Bulk run = *bulk;
  __m256 changed = _mm256_setzero_ps();
  for (; i + SINGLE_LANES <= run.count; i += SINGLE_LANES) {
    __m256 value = apply_singles(meaning, load_singles(from, run.a, i), load_singles(from, run.b, i));
    if (_mm256_movemask_ps(_mm256_cmp_ps(value, value, _CMP_UNORD_Q))) break;
    __m256 stored = store_singles(to, run.result, i, value);
    if (meaning == MEANING_CONVERTF && to != FLOAT_F32)
      changed = _mm256_or_ps(changed, _mm256_cmp_ps(value, stored, _CMP_NEQ_OQ));
  }
  if (_mm256_movemask_ps(changed)) bulk->status |= LANE_INEXACT;
  return i;
}

TARGET_AVX2 SPECIALIZED size_t run_doubles(Meaning meaning, const Bulk *bulk, size_t i) {
  const Bulk run = *bulk;
  for (; i + DOUBLE_LANES <= run.count; i += DOUBLE_LANES) {
    __m256d value = apply_doubles(meaning, _mm256_loadu_pd((const void *)(run.a.data + i * run.a.stride)),
                                  _mm256_loadu_pd((const void *)(run.b.data + i * run.b.stride)));
    if (_mm256_movemask_pd(_mm256_cmp_pd(value, value, _CMP_UNORD_Q))) break;
    _mm256_storeu_pd((void *)(run.result + i * 8), value);
  }
  return i;
}

TARGET_AVX2 SPECIALIZED size_t run_arithmetic(Meaning meaning, Bulk *bulk, size_t begin) {
  switch (float_format_index(bulk->op->results[0].format)) {
  case FLOAT_F16: return run_singles(meaning, FLOAT_F16, FLOAT_F16, bulk, begin);
  case FLOAT_BF16: return run_singles(meaning, FLOAT_BF16, FLOAT_BF16, bulk, begin);
  case FLOAT_F32: return run_singles(meaning, FLOAT_F32, FLOAT_F32, bulk, begin);
  default: return run_doubles(meaning, bulk, begin);
  }
}

TARGET_AVX2 SPECIALIZED size_t run_conversion(FloatFormatIndex from, Bulk *bulk, size_t begin) {
  switch (float_format_index(bulk->op->results[0].format)) {
  case FLOAT_F16: return run_singles(MEANING_CONVERTF, from, FLOAT_F16, bulk, begin);
  case FLOAT_BF16: return run_singles(MEANING_CONVERTF, from, FLOAT_BF16, bulk, begin);
  default: return run_singles(MEANING_CONVERTF, from, FLOAT_F32, bulk, begin);
  }
}

// Never inlined, so that the compiler cannot move its arithmetic past a change of the control register.
TARGET_AVX2 __attribute__((noinline)) static size_t run_specialized(Bulk *bulk, size_t begin) {
  switch (bulk->op->meaning) {
  case MEANING_ADDF: return run_arithmetic(MEANING_ADDF, bulk, begin);
  case MEANING_SUBF: return run_arithmetic(MEANING_SUBF, bulk, begin);
  case MEANING_MULF: return run_arithmetic(MEANING_MULF, bulk, begin);
  case MEANING_DIVF: return run_arithmetic(MEANING_DIVF, bulk, begin);
  default: break;
  }
  switch (float_format_index(bulk->op->operands[0].format)) {
  case FLOAT_F16: return run_conversion(FLOAT_F16, bulk, begin);
  case FLOAT_BF16: return run_conversion(FLOAT_BF16, bulk, begin);
  default: return run_conversion(FLOAT_F32, bulk, begin);
  }
}

static size_t run_with_ieee_control(Bulk *bulk, size_t begin) {
  unsigned host_control = _mm_getcsr();
  _mm_setcsr(IEEE_CONTROL);
  size_t end = run_specialized(bulk, begin);
  _mm_setcsr(host_control);
  return end;
}

static bool runs_as_single(const FloatFormat *format) {
  FloatFormatIndex index = float_format_index(format);
  return index == FLOAT_F16 || index == FLOAT_BF16 || index == FLOAT_F32;
}

static bool has_loop(const LaneOp *op) {
  const FloatFormat *format = op->results[0].format;
  switch (op->meaning) {
  case MEANING_ADDF:
  case MEANING_SUBF:
  case MEANING_MULF:
  case MEANING_DIVF: return runs_as_single(format) || float_format_index(format) == FLOAT_F64;
  case MEANING_CONVERTF: return runs_as_single(op->operands[0].format) && runs_as_single(format);
  default: return false;
  }
}

BulkLoop *bulk_float_loop(const LaneOp *op) {
  bool usable = has_loop(op) && flags_rounding(op->flags) == ROUND_NEAREST_EVEN && cpu_has_avx2();
  return usable ? run_with_ieee_control : NULL;
}
#else
BulkLoop *bulk_float_loop(const LaneOp *op) {
  (void)op;
  return NULL;
}
#endif
