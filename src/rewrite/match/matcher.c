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
enum { BATCH_SIZE = 64, SIEVED_OPERANDS = 2, OPERAND_CLASSES = 32, FEW_CANDIDATES = 6 };

// The candidates that take an operand of each class.
typedef struct {
  uint64_t by_class[SIEVED_OPERANDS][OPERAND_CLASSES];
} Sieve;

// Up to BATCH_SIZE candidates with one root. A set of them has a bit for each.
typedef struct Batch {
  const Candidate *candidates;
  uint64_t of_sort[RULES_ALL + 1];
  const Sieve *sieve; // NULL if they are few
  const struct Batch *next;
} Batch;

struct Matcher {
  const Batch **batches; // by kind; its folds come before its other rules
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

static const Sieve *sieve_of(Arena *arena, const Candidate *candidates, uint32_t count) {
  if (count <= FEW_CANDIDATES) return NULL;
  Sieve *sieve = ARENA_NEW(arena, Sieve, 1);
  for (uint32_t j = 0; j < SIEVED_OPERANDS; j++) {
    uint64_t any = 0;
    for (uint32_t i = 0; i < count; i++) {
      bool cares = candidates[i].key_mask >> (KEY_BITS * j) & KEY_CONSTANT;
      *(cares ? &sieve->by_class[j][operand_class(candidates[i].key_value, j)] : &any) |= (uint64_t)1 << i;
    }
    for (uint32_t c = 0; c < OPERAND_CLASSES; c++) sieve->by_class[j][c] |= any;
  }
  return sieve;
}

// The first `folds` of the candidates are folds.
static const Batch *batches_of(Arena *arena, const Candidate *candidates, uint32_t folds, uint32_t count) {
  if (!count) return NULL;
  uint32_t size = count < BATCH_SIZE ? count : BATCH_SIZE, own_folds = folds < size ? folds : size;
  Batch batch = {candidates, .sieve = sieve_of(arena, candidates, size),
                 .next = batches_of(arena, candidates + size, folds - own_folds, count - size)};
  batch.of_sort[RULES_ALL] = word_mask(size);
  batch.of_sort[RULES_FOLDS] = own_folds ? word_mask(own_folds) : 0;
  batch.of_sort[RULES_BUILDERS] = batch.of_sort[RULES_ALL] & ~batch.of_sort[RULES_FOLDS];
  return arena_copy(arena, &batch, sizeof batch);
}

const Matcher *matcher_new(Arena *arena, const RuleSet *set, const char *const *groups, bool with_ungrouped) {
  Selection selection = {groups, with_ungrouped};
  size_t kinds = set->context->kind_count, buckets = 2 * kinds;
  // A counting sort into buckets, of which 2 * kind holds the folds with that root, and the next its other rules.
  // Each count starts two places late, and each start is moved one place down by the filling.
  uint32_t *starts = ARENA_NEW(arena, uint32_t, buckets + 2);
  distribute(set, &selection, starts + 2, NULL);
  for (size_t i = 1; i < buckets + 2; i++) starts[i] += starts[i - 1];
  Candidate *candidates = arena_alloc(arena, starts[buckets + 1] * sizeof *candidates);
  uint32_t depth = distribute(set, &selection, starts + 1, candidates);
  const Batch **batches = ARENA_NEW(arena, const Batch *, kinds);
  for (const uint32_t *at = starts; at < starts + buckets; at += 2)
    batches[(at - starts) / 2] = batches_of(arena, candidates + at[0], at[1] - at[0], at[2] - at[0]);
  return arena_copy(arena, &(Matcher){batches, depth}, sizeof(Matcher));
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

static uint64_t sifted(const Sieve *sieve, uint64_t key) {
  return sieve->by_class[0][operand_class(key, 0)] & sieve->by_class[1][operand_class(key, 1)];
}

bool matcher_has_root(const Matcher *matcher, OpKind kind) { return matcher->batches[kind] != NULL; }

bool matcher_apply(const Matcher *matcher, Rewriter *rewriter, Op op, RuleSort sort) {
  const Body *body = rewriter->body;
  const Batch *batch = matcher->batches[op_kind(body, op)];
  while (batch && !batch->of_sort[sort]) batch = batch->next;
  if (!batch) return false;
  Summary summary = summary_of(body, op);
  bool has_looked_inside = false;
  for (; batch; batch = batch->next) {
    uint64_t left = batch->of_sort[sort];
    if (batch->sieve) left &= sifted(batch->sieve, summary.key);
    for (; left; left &= left - 1) {
      const Candidate *candidate = &batch->candidates[__builtin_ctzll(left)];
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
