// Makes terms, each only once, and simplifies those that decide control flow, poison and equality.
#include "check/smt/term.h"
#include "check/smt/float_bits.h"
#include <stdio.h>

enum { MAX_TERMS = 300000 };
static const char not_pattern[] = "(bvnot $0)", and_pattern[] = "(bvand $0 $1)";
static const char if_pattern[] = "(ite (= $0 #b1) $1 $2)", cast_pattern[] = "$0";
static const char concat_pattern[] = "(concat $0 $1)";

static Smt add_term(Terms *terms, struct SmtTerm term) {
  if (terms->all.count == MAX_TERMS)
    fail_as(FAILURE_OVER_LIMIT, NO_POSITION, "the formula is too large for the solver");
  term.id = terms->all.count;
  Smt made = arena_copy(terms->arena, &term, sizeof term);
  VEC_PUSH(terms->arena, terms->all, made);
  return made;
}

// The key is copied if it is new.
static Smt intern(Terms *terms, const uint64_t *key, size_t size, struct SmtTerm term) {
  Smt found = name_table_get(&terms->known, (Slice){(const char *)key, size}).pointer;
  if (found) return found;
  const uint64_t *kept = arena_copy(terms->arena, key, size);
  if (!term.pattern) term.words = kept + 1;
  found = add_term(terms, term);
  name_table_slot(terms->arena, &terms->known, (Slice){(const char *)kept, size})->pointer = found;
  return found;
}

void smt_begin(Terms *terms, Arena *arena) {
  *terms = (Terms){.arena = arena};
  terms->no = smt_number(terms, 1, 0);
  terms->yes = smt_number(terms, 1, 1);
}

const char *smt_pattern(Terms *terms, const char *format, ...) {
  char text[201];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  const char *kept = name_table_get(&terms->patterns, slice_of(text)).constant;
  if (kept) return kept;
  kept = arena_copy(terms->arena, text, strlen(text) + 1);
  name_table_slot(terms->arena, &terms->patterns, slice_of(kept))->constant = kept;
  return kept;
}

// A key starts with 0 for an application, and with the width for a constant.
Smt smt_make(Terms *terms, LaneType sort, const char *pattern, Smt a, Smt b, Smt c, Smt d) {
  uint64_t key[] = {0,           (uintptr_t)pattern, (uintptr_t)sort.format, (uintptr_t)a, (uintptr_t)b, (uintptr_t)c,
                    (uintptr_t)d};
  return intern(terms, key, sizeof key, (struct SmtTerm){.pattern = pattern, .arguments = {a, b, c, d}, .sort = sort});
}

Smt smt_constant(Terms *terms, uint32_t width, const uint64_t *words) {
  uint64_t key[1 + 2 * LANE_MAX_WORDS + 1];
  key[0] = width;
  size_t size = integer_words(width) * sizeof *words;
  memcpy(key + 1, words, size);
  return intern(terms, key, sizeof *key + size, (struct SmtTerm){.sort = lane_integer(width)});
}

Smt smt_variable(Terms *terms, uint32_t width) {
  return add_term(terms, (struct SmtTerm){.sort = lane_integer(width)});
}

// Products are twice as wide as a lane.
typedef uint64_t Words[2 * LANE_MAX_WORDS + 1];

Smt smt_number(Terms *terms, uint32_t width, int64_t value) {
  Words words;
  integer_set_int64(words, width, value);
  return smt_constant(terms, width, words);
}

Smt smt_sign_mask(Terms *terms, uint32_t width) {
  Words words;
  integer_set_signed_min(words, width);
  return smt_constant(terms, width, words);
}

static const char *sort_name(Terms *terms, LaneType sort) {
  return sort.format ? sort.format->name : smt_pattern(terms, "%u", sort.width);
}

SmtFunction *smt_function(Terms *terms, const char *name, LaneType sort, const Smt arguments[SMT_MAX_PARAMETERS]) {
  const char *key = smt_pattern(terms, "%s %s", name, sort_name(terms, sort));
  unsigned count = 0;
  while (count < SMT_MAX_PARAMETERS && arguments[count])
    key = smt_pattern(terms, "%s %s", key, sort_name(terms, arguments[count++]->sort));
  SmtFunction *function = name_table_get(&terms->functions, slice_of(key)).pointer;
  if (function) return function;
  function = ARENA_NEW(terms->arena, SmtFunction, 1);
  *function = (SmtFunction){.sort = sort, .id = (uint32_t)terms->functions.count};
  for (unsigned i = 0; i < count; i++) function->parameters[i] = smt_variable(terms, arguments[i]->sort.width);
  name_table_slot(terms->arena, &terms->functions, slice_of(key))->pointer = function;
  return function;
}

Smt smt_call(Terms *terms, SmtFunction *function, const Smt arguments[SMT_MAX_PARAMETERS]) {
  const char *pattern =
      smt_pattern(terms, "(f%u $0%s%s)", function->id, arguments[1] ? " $1" : "", arguments[2] ? " $2" : "");
  Smt call = smt_make(terms, function->sort, pattern, arguments[0], arguments[1], arguments[2], 0);
  call->function = function;
  return call;
}

Smt smt_uninterpreted(Terms *terms, const char *name, LaneType sort, Smt a, Smt b) {
  Smt arguments[SMT_MAX_PARAMETERS] = {a, b};
  return smt_call(terms, smt_function(terms, name, sort, arguments), arguments);
}

static Smt uncast(Smt a) { return a->pattern == cast_pattern ? a->arguments[0] : a; }

Smt smt_cast(Terms *terms, Smt a, LaneType sort) {
  a = uncast(a);
  return a->sort.format == sort.format ? a : smt_make(terms, sort, cast_pattern, a, 0, 0, 0);
}

Smt smt_apply(Terms *terms, const char *name, Smt a, Smt b) {
  return smt_make(terms, a->sort, smt_pattern(terms, "(%s $0%s)", name, b ? " $1" : ""), a, b, 0, 0);
}

Smt smt_holds(Terms *terms, const char *name, Smt a, Smt b) {
  const char *pattern = smt_pattern(terms, "(ite (%s $0%s) #b1 #b0)", name, b ? " $1" : "");
  return smt_make(terms, lane_integer(1), pattern, a, b, 0, 0);
}

Smt smt_not(Terms *terms, Smt a) {
  if (a == terms->yes) return terms->no;
  if (a == terms->no) return terms->yes;
  return a->pattern == not_pattern ? a->arguments[0] : smt_make(terms, a->sort, not_pattern, a, 0, 0, 0);
}

static bool negates(Smt a, Smt b) { return a->pattern == not_pattern && a->arguments[0] == b; }
static bool are_opposite(Smt a, Smt b) { return negates(a, b) || negates(b, a); }

Smt smt_and(Terms *terms, Smt a, Smt b) {
  if (a->id > b->id) return smt_and(terms, b, a);
  if (a == terms->no || a == b) return a;
  if (a == terms->yes) return b;
  if (negates(b, a)) return smt_number(terms, a->sort.width, 0);
  if (b->pattern == and_pattern && (b->arguments[0] == a || b->arguments[1] == a)) return b;
  return smt_make(terms, a->sort, and_pattern, a, b, 0, 0);
}

Smt smt_or(Terms *terms, Smt a, Smt b) {
  // The two ways out of a branch join in the condition under which it was reached.
  if (a->pattern == and_pattern && b->pattern == and_pattern)
    for (unsigned i = 0; i < 2; i++)
      for (unsigned j = 0; j < 2; j++)
        if (a->arguments[i] == b->arguments[j] && are_opposite(a->arguments[1 - i], b->arguments[1 - j]))
          return a->arguments[i];
  return smt_not(terms, smt_and(terms, smt_not(terms, a), smt_not(terms, b)));
}

Smt smt_equal(Terms *terms, Smt a, Smt b) {
  a = uncast(a);
  b = uncast(b);
  if (a->id > b->id) return smt_equal(terms, b, a);
  if (a == b) return terms->yes;
  if (a->words && b->words) return terms->no;
  if (a == terms->yes) return b;
  return a == terms->no ? smt_not(terms, b) : smt_holds(terms, "=", a, b);
}

static bool can_hold(Smt a, uint64_t value) { return value <= word_mask(a->sort.width); }
static Smt number_like(Terms *terms, Smt a, uint64_t value) {
  return smt_resize(terms, smt_constant(terms, 64, &value), a->sort.width, false);
}

Smt smt_is(Terms *terms, Smt a, uint64_t value) {
  return can_hold(a, value) ? smt_equal(terms, a, number_like(terms, a, value)) : terms->no;
}

Smt smt_exceeds(Terms *terms, Smt a, uint64_t value) {
  if (!can_hold(a, value)) return terms->no;
  Smt bound = number_like(terms, a, value);
  if (a->words) return integer_compare(a->words, bound->words, a->sort.width, false) > 0 ? terms->yes : terms->no;
  return smt_holds(terms, "bvugt", a, bound);
}

static uint32_t least_width(Smt a) {
  uint32_t width = a->words ? integer_active_bits(a->words, a->sort.width) : a->sort.width;
  return width ? width : 1;
}

Smt smt_if(Terms *terms, Smt condition, Smt a, Smt b) {
  if (condition == terms->yes || a == b) return a;
  if (condition == terms->no) return b;
  if (condition->pattern == not_pattern) return smt_if(terms, condition->arguments[0], b, a);
  if (a->sort.width != b->sort.width) {
    uint32_t width = least_width(a) > least_width(b) ? least_width(a) : least_width(b);
    return smt_if(terms, condition, smt_resize(terms, a, width, false), smt_resize(terms, b, width, false));
  }
  if (a == terms->yes) return smt_or(terms, condition, b);
  if (b == terms->no) return smt_and(terms, condition, a);
  Smt result = smt_make(terms, a->sort, if_pattern, condition, a, b, 0);
  Smt known = a->as_float ? a->as_float : b->as_float;
  if (known && !result->as_float) {
    const FloatFormat *format = known->sort.format;
    result->as_float = smt_if(terms, condition, smt_decode(terms, a, format), smt_decode(terms, b, format));
  }
  return result;
}

Smt smt_extract(Terms *terms, Smt a, uint32_t low, uint32_t width) {
  a = uncast(a);
  if (width == a->sort.width) return a;
  if (a->pattern == concat_pattern) {
    uint32_t below = a->arguments[1]->sort.width;
    if (low >= below) return smt_extract(terms, a->arguments[0], low - below, width);
    if (low + width <= below) return smt_extract(terms, a->arguments[1], low, width);
  }
  if (!a->words) {
    const char *pattern = smt_pattern(terms, "((_ extract %u %u) $0)", low + width - 1, low);
    return smt_make(terms, lane_integer(width), pattern, a, 0, 0, 0);
  }
  Words words;
  integer_set_uint64(words, width, 0);
  for (uint32_t i = 0; i < width; i++) words[i / 64] |= (uint64_t)integer_bit(a->words, low + i) << i % 64;
  return smt_constant(terms, width, words);
}

Smt smt_concat(Terms *terms, Smt high, Smt low) {
  uint32_t below = low->sort.width, width = below + high->sort.width;
  if (!high->words || !low->words) return smt_make(terms, lane_integer(width), concat_pattern, high, low, 0, 0);
  Words words;
  integer_resize(words, width, low->words, below, false);
  for (uint32_t i = below; i < width; i++) words[i / 64] |= (uint64_t)integer_bit(high->words, i - below) << i % 64;
  return smt_constant(terms, width, words);
}

Smt smt_resize(Terms *terms, Smt a, uint32_t width, bool is_signed) {
  if (width == a->sort.width) return a;
  if (a->words) {
    Words words;
    integer_resize(words, width, a->words, a->sort.width, is_signed);
    return smt_constant(terms, width, words);
  }
  if (width < a->sort.width) return smt_extract(terms, a, 0, width);
  const char *pattern = smt_pattern(terms, "((_ %s_extend %u) $0)", is_signed ? "sign" : "zero", width - a->sort.width);
  return smt_make(terms, lane_integer(width), pattern, a, 0, 0, 0);
}

Smt smt_decode(Terms *terms, Smt bits, const FloatFormat *format) {
  if (!format) return bits;
  if (bits->as_float && bits->as_float->sort.format == format) return bits->as_float;
  Smt value = smt_cast(terms, smt_with_one_nan(terms, bits, format), lane_float(format));
  // A spelling must be a part of its value, which the bits of a sure NaN are not.
  if (!value->spelling && !uncast(value)->words) value->spelling = uncast(bits);
  return value;
}
