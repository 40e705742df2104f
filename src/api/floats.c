// The float formats' arithmetic. A pleat_float_format is a FloatFormat, and nothing here can fail.
#include "number/float/text.h"
#include "pleat.h"
#include <math.h>
#include <string.h>

#define SAME(public, own) ((int)(public) == (int)(own))
_Static_assert(SAME(PLEAT_ROUND_DOWNWARD, ROUND_DOWNWARD) && SAME(PLEAT_ROUND_UPWARD, ROUND_UPWARD) &&
                   SAME(PLEAT_ROUND_TOWARD_ZERO, ROUND_TOWARD_ZERO) &&
                   SAME(PLEAT_ROUND_NEAREST_AWAY, ROUND_NEAREST_AWAY),
               "rounding modes pass as they are");
_Static_assert(SAME(PLEAT_FLOAT_LESS, FLOAT_LESS) && SAME(PLEAT_FLOAT_EQUAL, FLOAT_EQUAL) &&
                   SAME(PLEAT_FLOAT_GREATER, FLOAT_GREATER),
               "orders pass as they are");
_Static_assert(SAME(PLEAT_FLOAT_INEXACT, FLOAT_INEXACT) && SAME(PLEAT_FLOAT_OVERFLOW, FLOAT_OVERFLOW) &&
                   SAME(PLEAT_FLOAT_INVALID, FLOAT_INVALID) && SAME(PLEAT_FLOAT_UNREPRESENTABLE, FLOAT_UNREPRESENTABLE),
               "these status bits pass as they are");
_Static_assert((int)PLEAT_FLOAT_TEXT_SIZE > (int)FLOAT_TEXT_MAX, "the text and its NUL fit");

static const FloatFormat *own(const pleat_float_format *format) { return (const FloatFormat *)format; }

const pleat_float_format *pleat_float_format_named(const char *name) {
  return (const pleat_float_format *)float_format_named(name, strlen(name));
}

const char *pleat_float_format_name(size_t format) {
  return format < FLOAT_FORMAT_COUNT ? float_formats[format].name : NULL;
}

uint32_t pleat_float_format_width(const pleat_float_format *format) { return own(format)->width; }

static FloatBits bits_of(const FloatFormat *format, pleat_float value) {
  return ((FloatBits)value.high << 64 | value.low) & ~(FloatBits)0 >> (128 - format->width);
}

static pleat_float finish(FloatBits bits, unsigned raised, uint32_t *status) {
  const unsigned losses = FLOAT_LOST_NAN | FLOAT_LOST_ZERO_SIGN;
  if (status) *status |= (raised & ~losses) | (raised & losses ? PLEAT_FLOAT_INEXACT : 0);
  return (pleat_float){(uint64_t)bits, (uint64_t)(bits >> 64)};
}

static bool is_rounding(pleat_rounding rounding) { return (unsigned)rounding < ROUNDING_COUNT; }

static pleat_float refuse(const FloatFormat *format, uint32_t *status) {
  return finish(float_nan(format), FLOAT_INVALID, status);
}

static size_t operand_count(pleat_float_operation operation) {
  switch (operation) {
  case PLEAT_FLOAT_FMA: return 3;
  case PLEAT_FLOAT_NEG:
  case PLEAT_FLOAT_ABS:
  case PLEAT_FLOAT_SQRT:
  case PLEAT_FLOAT_ROUND: return 1;
  default: return 2;
  }
}

static FloatBits apply(const FloatFormat *format, pleat_float_operation operation, const FloatBits *x,
                       Rounding rounding, unsigned *raised) {
  switch (operation) {
  case PLEAT_FLOAT_ADD: return float_add(format, x[0], x[1], rounding, raised);
  case PLEAT_FLOAT_SUB: return float_sub(format, x[0], x[1], rounding, raised);
  case PLEAT_FLOAT_MUL: return float_mul(format, x[0], x[1], rounding, raised);
  case PLEAT_FLOAT_DIV: return float_div(format, x[0], x[1], rounding, raised);
  case PLEAT_FLOAT_REM: return float_fmod(format, x[0], x[1], rounding, raised);
  case PLEAT_FLOAT_MINIMUM: return float_minimum(format, x[0], x[1]);
  case PLEAT_FLOAT_MAXIMUM: return float_maximum(format, x[0], x[1]);
  case PLEAT_FLOAT_FMA: return float_fma(format, x[0], x[1], x[2], rounding, raised);
  case PLEAT_FLOAT_NEG: return float_neg(format, x[0], raised);
  case PLEAT_FLOAT_ABS: return float_abs(format, x[0]);
  case PLEAT_FLOAT_SQRT: return float_sqrt(format, x[0], rounding, raised);
  default: return float_round_to_integral(format, x[0], rounding, raised);
  }
}

pleat_float pleat_float_apply(const pleat_float_format *format, pleat_float_operation operation,
                              const pleat_float *operands, pleat_rounding rounding, uint32_t *status) {
  if (!is_rounding(rounding) || (unsigned)operation > PLEAT_FLOAT_ROUND) return refuse(own(format), status);
  FloatBits x[3] = {0};
  for (size_t i = 0; i < operand_count(operation); i++) x[i] = bits_of(own(format), operands[i]);
  unsigned raised = 0;
  FloatBits result = apply(own(format), operation, x, (Rounding)rounding, &raised);
  return finish(result, raised, status);
}

pleat_float_order pleat_float_compare(const pleat_float_format *format, pleat_float a, pleat_float b) {
  return (pleat_float_order)float_compare(own(format), bits_of(own(format), a), bits_of(own(format), b));
}

pleat_float pleat_float_convert(const pleat_float_format *from, const pleat_float_format *to, pleat_float value,
                                pleat_rounding rounding, uint32_t *status) {
  if (!is_rounding(rounding)) return refuse(own(to), status);
  unsigned raised = 0;
  FloatBits result = float_convert(own(from), own(to), bits_of(own(from), value), (Rounding)rounding, &raised);
  return finish(result, raised, status);
}

pleat_float pleat_float_from_double(const pleat_float_format *format, double value, pleat_rounding rounding,
                                    uint32_t *status) {
  if (!is_rounding(rounding)) return refuse(own(format), status);
  unsigned raised = 0;
  FloatBits result = float_from_double(own(format), value, (Rounding)rounding, &raised);
  return finish(result, raised, status);
}

double pleat_float_to_double(const pleat_float_format *format, pleat_float value) {
  return float_to_double(own(format), bits_of(own(format), value));
}

bool pleat_float_parse(const pleat_float_format *format, const char *text, pleat_float *value, uint32_t *status) {
  static const struct {
    const char *word;
    double value;
  } words[] = {{"inf", INFINITY}, {"-inf", -INFINITY}, {"nan", NAN}};
  for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
    if (strcmp(text, words[i].word) != 0) continue;
    *value = pleat_float_from_double(format, words[i].value, PLEAT_ROUND_NEAREST_EVEN, status);
    return true;
  }
  unsigned raised = 0;
  FloatBits bits = 0;
  if (!float_parse(own(format), text, strlen(text), &bits, &raised)) return false;
  *value = finish(bits, raised, status);
  return true;
}

char *pleat_float_print(const pleat_float_format *format, pleat_float value, char text[PLEAT_FLOAT_TEXT_SIZE]) {
  text[float_print_shortest(own(format), bits_of(own(format), value), text)] = '\0';
  return text;
}
