// Finds the rule that applies at an op. The kinds of its first two operands pick a few candidates from a bit set, and a
// candidate's tree is walked only if its form agrees with the op's key and circumstances (rule/book.h).
#include "rewrite/match/matcher.h"
#include "rewrite/match/match.h"
#include "rule/loaded_book.h"

typedef struct {
  uint64_t key_mask, key_value, refuses;
  const RuleBook *book;
  const RuleForm *form;
} Candidate;

// An operand's class is the low bits of its key, which are 0 for a constant.
enum { SIEVE_SIZE = 64, SIEVED_OPERANDS = 2, OPERAND_CLASSES = 32, FEW_CANDIDATES = 6 };

// Of the next SIEVE_SIZE candidates, those that take an operand of any class, and of each one.
typedef struct {
  uint64_t any[SIEVED_OPERANDS], by_class[SIEVED_OPERANDS][OPERAND_CLASSES];
} Sieve;

// Bucket 2 * kind holds the folds with that root, and the next one its other rules.
struct Matcher {
  const Candidate *candidates;
  const uint32_t *starts; // of each bucket, and the end of the last
  const Sieve **sieves;   // by kind; NULL for one with few candidates
  uint32_t depth;
};

// Choosing the rules

typedef struct {
  const char *const *groups;
  bool with_ungrouped;
} Selection;

static bool selects(const Selection *selection, const char *listed) {
  if (!*listed) return selection->with_ungrouped;
  while (*listed) {
    Slice name = {listed, strcspn(listed, " ")};
    for (const char *const *group = selection->groups; *group; group++)
      if (slice_is(name, *group)) return true;
    listed += name.size + 1;
  }
  return false;
}

// Advances next[bucket] for each selected form, and stores it there if there is a place for it. Returns the depth.
static uint32_t distribute(const RuleSet *set, const Selection *selection, uint32_t *next, Candidate *candidates) {
  uint32_t depth = 0;
  for (const LoadedBook *loaded = set->first; loaded; loaded = loaded->next) {
    const RuleBook *book = &loaded->book;
    bool selected = false;
    for (uint32_t i = 0; i < book->form_count; i++) {
      const RuleForm *form = &book->forms[i];
      if (!i || form->groups != form[-1].groups) selected = selects(selection, book->text + form->groups);
      if (!selected || (loaded->disabled && loaded->disabled[form->rule])) continue;
      uint32_t place = next[2 * form->root + form->builds_ops]++;
      if (candidates) candidates[place] = (Candidate){form->key_mask, form->key_value, form->refuses, book, form};
      if (form->depth > depth) depth = form->depth;
    }
  }
  return depth;
}

static uint32_t operand_class(uint64_t key, uint32_t operand) {
  return (key >> (KEY_BITS * operand)) % OPERAND_CLASSES;
}

static const Sieve *sieves_of(Arena *arena, const Candidate *candidates, uint32_t count) {
  if (count <= FEW_CANDIDATES) return NULL;
  Sieve *sieves = ARENA_NEW(arena, Sieve, (count + SIEVE_SIZE - 1) / SIEVE_SIZE);
  for (uint32_t i = 0; i < count; i++) {
    Sieve *sieve = &sieves[i / SIEVE_SIZE];
    for (uint32_t j = 0; j < SIEVED_OPERANDS; j++) {
      bool cares = candidates[i].key_mask >> (KEY_BITS * j) & KEY_CONSTANT;
      uint64_t *set = cares ? &sieve->by_class[j][operand_class(candidates[i].key_value, j)] : &sieve->any[j];
      *set |= (uint64_t)1 << i % SIEVE_SIZE;
    }
  }
  return sieves;
}

const Matcher *matcher_new(Arena *arena, const RuleSet *set, const char *const *groups, bool with_ungrouped) {
  Selection selection = {groups, with_ungrouped};
  size_t kinds = set->context->kind_count, buckets = 2 * kinds;
  // A counting sort. Each count starts two places late, and each start is moved one place down by the filling.
  uint32_t *starts = ARENA_NEW(arena, uint32_t, buckets + 2);
  distribute(set, &selection, starts + 2, NULL);
  for (size_t i = 1; i < buckets + 2; i++) starts[i] += starts[i - 1];
  Candidate *candidates = arena_alloc(arena, starts[buckets + 1] * sizeof *candidates);
  uint32_t depth = distribute(set, &selection, starts + 1, candidates);
  const Sieve **sieves = ARENA_NEW(arena, const Sieve *, kinds);
  for (size_t kind = 0; kind < kinds; kind++)
    sieves[kind] = sieves_of(arena, candidates + starts[2 * kind], starts[2 * kind + 2] - starts[2 * kind]);
  return arena_copy(arena, &(Matcher){candidates, starts, sieves, depth}, sizeof(Matcher));
}

uint32_t matcher_depth(const Matcher *matcher) { return matcher->depth; }

// Summing up an op

// Goes by the low word, so in a wider format every bit is set.
static uint64_t float_key(const FloatFormat *format, uint64_t word) {
  if (format->width > 64) return KEY_ZERO | KEY_ONE | KEY_MINUS_ONE;
  uint64_t size = word & ~(uint64_t)format->sign_bit;
  if (size == (uint64_t)format->bias << format->fraction_bits) return size == word ? KEY_ONE : KEY_MINUS_ONE;
  return size ? 0 : KEY_ZERO;
}

static uint64_t constant_key(Attr constant) {
  const uint64_t *lane = attr_lane(constant);
  if (!lane) return KEY_CONSTANT;
  LaneType type = constant->type->lane;
  if (type.format) return KEY_CONSTANT | KEY_LANE | float_key(type.format, *lane);
  return KEY_CONSTANT | KEY_LANE | (*lane ? 0 : KEY_ZERO) | (*lane == 1 ? KEY_ONE : 0) |
         (*lane == word_mask(type.width) ? KEY_MINUS_ONE : 0);
}

static inline uint64_t operand_key(const Body *body, Value value, uint32_t index) {
  Attr constant = value_constant(body, value);
  uint64_t key = (constant ? constant_key(constant) : op_kind(body, value)) << (KEY_BITS * index);
  return value_type(body, value)->lane.width == 1 ? key | key_bool_bit(index) : key;
}

typedef struct {
  uint64_t key, circumstances;
} Summary;

static inline Summary summary_of(const Body *body, Op op) {
  uint32_t count = op_operand_count(body, op);
  const Value *stored = op_stored_operands(body, op);
  OpFlags flags = op_flags(body, op);
  Summary summary = {KEY_INNER, (uint64_t)1 << flags_mode(flags) | (uint64_t)(OpFlags)~flags << LACKED_FLAGS_SHIFT};
  if (count == 0) return summary;
  Value first = value_resolve(body, stored[0]);
  summary.key |= operand_key(body, first, 0);
  summary.circumstances |= (uint64_t)1 << (OPERAND_MODE_SHIFT + flags_mode(op_flags(body, first)));
  if (count == 1) return summary;
  Value second = value_resolve(body, stored[1]);
  summary.key |= operand_key(body, second, 1) | (second == first ? key_equal_bit(1, 0) : 0);
  if (count == 2) return summary;
  Value third = value_resolve(body, stored[2]);
  summary.key |= operand_key(body, third, 2) | (third == first ? key_equal_bit(2, 0) : 0) |
                 (third == second ? key_equal_bit(2, 1) : 0);
  return summary;
}

// Each set of values is 64 bits, so a bit of the key may be set in vain, but is never missing.
static uint64_t inner_key(const Body *body, Op op) {
  uint64_t key = 0, outer = 0, inner = 0;
  for (uint32_t i = 0; i < op_operand_count(body, op) && i < KEY_OPERANDS; i++) {
    Value operand = op_operand(body, op, i);
    uint64_t own = 0;
    for (uint32_t j = 0; j < op_operand_count(body, operand) && j < KEY_OPERANDS; j++)
      own |= (uint64_t)1 << op_operand(body, operand, j) % 64;
    if (own & inner) key |= KEY_INNER_SHARED;
    outer |= (uint64_t)1 << operand % 64;
    inner |= own;
  }
  return outer & inner ? key | KEY_INNER_IS_OPERAND : key;
}

// Sifting

// The candidates below `end`, of the SIEVE_SIZE from `base` on.
static uint64_t places_below(uint32_t end, uint32_t base) { return end <= base ? 0 : word_mask(end - base); }

static uint64_t sifted(const Sieve *sieve, uint64_t key) {
  return (sieve->any[0] | sieve->by_class[0][operand_class(key, 0)]) &
         (sieve->any[1] | sieve->by_class[1][operand_class(key, 1)]);
}

bool matcher_apply(const Matcher *matcher, Rewriter *rewriter, Op op, RuleSort sort) {
  const Body *body = rewriter->body;
  const uint32_t *starts = &matcher->starts[2 * (size_t)op_kind(body, op)];
  uint32_t first = sort & RULES_FOLDS ? 0 : starts[1] - starts[0];
  uint32_t end = starts[sort & RULES_BUILDERS ? 2 : 1] - starts[0];
  if (first == end) return false;
  const Sieve *sieves = matcher->sieves[op_kind(body, op)];
  Summary summary = summary_of(body, op);
  bool has_looked_inside = false;
  for (uint32_t base = 0; base < end; base += SIEVE_SIZE) {
    const Candidate *candidates = matcher->candidates + starts[0] + base;
    uint64_t left = places_below(end, base) & ~places_below(first, base);
    if (sieves) left &= sifted(&sieves[base / SIEVE_SIZE], summary.key);
    for (; left; left &= left - 1) {
      const Candidate *candidate = &candidates[__builtin_ctzll(left)];
      if ((summary.key & candidate->key_mask) != candidate->key_value || summary.circumstances & candidate->refuses)
        continue;
      if (candidate->key_mask & KEY_INNER && !has_looked_inside) {
        summary.key = (summary.key & ~KEY_INNER) | inner_key(body, op);
        has_looked_inside = true;
      }
      if ((summary.key & candidate->key_mask) == candidate->key_value &&
          rule_form_apply(candidate->book, candidate->form, rewriter, op))
        return true;
    }
  }
  return false;
}
