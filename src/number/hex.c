// Hex text of bytes. AVX2 takes whole blocks where the processor has it, and a plain loop takes the rest.
#include "number/hex.h"

#include "number/cpu.h"

#if HAVE_AVX2
#include <immintrin.h>

enum { BLOCK_BYTES = 32 };

static const char upper_digits[] = "0123456789ABCDEF";

// Encodes the whole blocks and returns how many bytes they hold.
TARGET_AVX2 static size_t encode_blocks(char *text, const uint8_t *bytes, size_t count) {
  const __m256i digits = _mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)upper_digits));
  const __m256i nibble = _mm256_set1_epi8(0x0F);
  size_t done = 0;
  for (; done + BLOCK_BYTES <= count; done += BLOCK_BYTES) {
    // Unpacking works within 128-bit halves, so the middle quarters change places first.
    __m256i block = _mm256_permute4x64_epi64(_mm256_loadu_si256((const void *)(bytes + done)), 0xD8);
    __m256i high = _mm256_shuffle_epi8(digits, _mm256_and_si256(_mm256_srli_epi16(block, 4), nibble));
    __m256i low = _mm256_shuffle_epi8(digits, _mm256_and_si256(block, nibble));
    _mm256_storeu_si256((void *)(text + 2 * done), _mm256_unpacklo_epi8(high, low));
    _mm256_storeu_si256((void *)(text + 2 * done + BLOCK_BYTES), _mm256_unpackhi_epi8(high, low));
  }
  return done;
}

TARGET_AVX2 static inline __m256i at_most(__m256i values, char limit) {
  return _mm256_cmpeq_epi8(_mm256_min_epu8(values, _mm256_set1_epi8(limit)), values);
}

// Turns 32 digits into 16 bytes, each in a 16-bit lane, and clears a byte of `*valid` for each that is no digit.
TARGET_AVX2 static inline __m256i decode_pairs(const char *text, __m256i *valid) {
  __m256i chars = _mm256_loadu_si256((const void *)text);
  __m256i number = _mm256_sub_epi8(chars, _mm256_set1_epi8('0'));
  __m256i letter = _mm256_sub_epi8(_mm256_or_si256(chars, _mm256_set1_epi8(0x20)), _mm256_set1_epi8('a'));
  *valid = _mm256_and_si256(*valid, _mm256_or_si256(at_most(number, 9), at_most(letter, 5)));
  // For a digit, the reading that does not apply is above 15.
  __m256i values = _mm256_min_epu8(number, _mm256_add_epi8(letter, _mm256_set1_epi8(10)));
  return _mm256_maddubs_epi16(values, _mm256_set1_epi16(0x0110));
}

// Decodes the whole blocks up to the first with a bad digit, and returns how many bytes they hold.
TARGET_AVX2 static size_t decode_blocks(uint8_t *bytes, const char *text, size_t count) {
  size_t done = 0;
  for (; done + BLOCK_BYTES <= count; done += BLOCK_BYTES) {
    __m256i valid = _mm256_set1_epi8(-1);
    __m256i first = decode_pairs(text + 2 * done, &valid);
    __m256i second = decode_pairs(text + 2 * done + BLOCK_BYTES, &valid);
    if (_mm256_movemask_epi8(valid) != -1) break;
    _mm256_storeu_si256((void *)(bytes + done), _mm256_permute4x64_epi64(_mm256_packus_epi16(first, second), 0xD8));
  }
  return done;
}
#endif

// The plain loops have no branch and no table, so that a compiler can use whatever vectors the processor has.
static inline char digit_of(uint8_t nibble) { return (char)(nibble + (nibble < 10 ? '0' : 'A' - 10)); }

// Above 15 if it is no digit.
static inline uint8_t nibble_of(char c) {
  uint8_t number = (uint8_t)(c - '0');
  uint8_t letter = (uint8_t)((c | 0x20) - 'a');
  return (uint8_t)((number | -(number > 9)) & ((letter + 10) | -(letter > 5)));
}

void hex_encode(char *text, const uint8_t *bytes, size_t count) {
  size_t i = 0;
#if HAVE_AVX2
  if (cpu_has_avx2()) i = encode_blocks(text, bytes, count);
#endif
  for (; i < count; i++) {
    uint8_t byte = bytes[i];
    text[2 * i] = digit_of(byte >> 4);
    text[2 * i + 1] = digit_of(byte & 15);
  }
}

bool hex_decode(uint8_t *bytes, const char *text, size_t count) {
  size_t i = 0;
#if HAVE_AVX2
  if (cpu_has_avx2()) i = decode_blocks(bytes, text, count);
#endif
  uint8_t all = 0;
  for (; i < count; i++) {
    uint8_t high = nibble_of(text[2 * i]);
    uint8_t low = nibble_of(text[2 * i + 1]);
    all |= high | low;
    bytes[i] = (uint8_t)(high << 4 | low);
  }
  return all <= 15;
}
