// A ground is established for the expression that will be spliced in, with BEFORE's values as its free variables. So it
// holds however AFTER's values were matched with them.
#include "check/licence/ground.h"
#include "check/licence/error.h"
#include "check/licence/reals.h"
#include "number/formula/formulas.h"

enum { MOST_OPS = 256 };

// What an op does, as far as a flag cares. A set of them is the sum.
typedef enum {
  MOVES = 0, // exactly
  ADDS = 1 << 0,
  MULTIPLIES = 1 << 1,
  DIVIDES = 1 << 2,
  FUSES = 1 << 3,
  CONVERTS = 1 << 4,
  IS_FUNCTION = 1 << 5,
  IS_NOT_ALGEBRA = 1 << 6, // it compares, rounds or reads bits, which samples of the reals cannot vouch for
} Role;

static Role role_of(const Expr *expr) {
  if (expr->kind != EXPR_COMPUTED) return IS_NOT_ALGEBRA;
  Formula *formula = op_row(expr->body, expr->op)->formula;
  if (formula == formula_complex_create || formula == formula_complex_re || formula == formula_complex_im ||
      formula == formula_complex_neg || formula == formula_complex_conj)
    return MOVES;
  if (formula == formula_complex_add || formula == formula_complex_sub) return ADDS;
  if (formula == formula_complex_mul) return MULTIPLIES;
  if (formula == formula_complex_div) return DIVIDES;
  switch (op_row(expr->body, expr->op)->meaning) {
  case MEANING_NEGF:
  case MEANING_ABSF: return MOVES;
  case MEANING_ADDF:
  case MEANING_SUBF: return ADDS;
  case MEANING_MULF: return MULTIPLIES;
  case MEANING_DIVF:
  case MEANING_DIVF_STRICT: return DIVIDES;
  case MEANING_FMA: return FUSES;
  case MEANING_CONVERTF: return CONVERTS;
  case MEANING_SQRT: return IS_FUNCTION;
  default: return expr->library ? IS_FUNCTION : IS_NOT_ALGEBRA;
  }
}

static bool is_approximate(const Expr *expr) { return expr->flags & FLAG_AFN && role_of(expr) == IS_FUNCTION; }

bool is_root(const Expr *expr) {
  if (expr->kind != EXPR_COMPUTED || !expr->part_type.format) return false;
  return expr->library || is_approximate(expr) || (expr->flags & FLAGS_ALGEBRA && role_of(expr) != IS_NOT_ALGEBRA);
}

// The two sides

typedef struct {
  Arena *scratch, *arena;
  Expr *root, *candidate;
  Clue clue;
  bool opens_constants, met_constant; // those that BEFORE computes
  bool afresh; // the candidate is made anew even if it has the samples of an offered value, as x + 0 has those of x
  bool by_structure_alone, matched_by_samples; // samples can agree by chance, as when a tiny term is rounded away
  uint64_t seed;
  NumberTable
      offered; // by fingerprint and by structure: BEFORE's values under the root, of which AFTER's side may be made
  NumberTable opened;  // by structure: those that the root's flag may take apart
  NumberTable rebuilt; // by the address of AFTER's expression
  uint32_t budget;
  unsigned roles; // of the ops that are made
  Grant grant;
  const char *lacking;
  bool found;
} Trial;

// A flag reaches the ops that give its op's operands, and goes further only through those that have a flag too.
static void open_up(Trial *trial, const Expr *expr, bool reaches) {
  number_table_slot(trial->scratch, &trial->opened, expr->structure)->number = 1;
  for (uint32_t i = 0; i < expr->operand_count; i++) {
    Expr *operand = expr->operands[i];
    TableValue *slot = number_table_slot(trial->scratch, &trial->offered, operand->fingerprint);
    Role role = role_of(operand);
    if (!slot->pointer || !operand->uniform) slot->pointer = operand; // what varies may have a constant's samples
    number_table_slot(trial->scratch, &trial->offered, operand->structure)->pointer = operand;
    bool flagged = (operand->flags & FLAGS_ALGEBRA) != 0;
    trial->met_constant |= operand->uniform && role != IS_NOT_ALGEBRA;
    if (role == IS_NOT_ALGEBRA || (operand->uniform && !trial->opens_constants) || trial->opened.count >= MOST_OPS ||
        number_table_get(&trial->opened, operand->structure).number || !(reaches || flagged || role == MOVES))
      continue;
    open_up(trial, operand, flagged || (reaches && role == MOVES));
  }
}

// The value of BEFORE's that is the same expression, or else one that has the same samples.
static Expr *offer_for(Trial *trial, const Expr *expr) {
  Expr *same = number_table_get(&trial->offered, expr->structure).pointer;
  if (same || trial->by_structure_alone || (trial->afresh && expr == trial->candidate)) return same;
  Expr *alike = number_table_get(&trial->offered, expr->fingerprint).pointer;
  trial->matched_by_samples |= alike != NULL;
  return alike;
}

// AFTER's expression over what BEFORE offers; NULL if it needs anything else.
static Expr *rebuild(Trial *trial, Expr *expr) {
  Expr *copy = number_table_get(&trial->rebuilt, (uintptr_t)expr).pointer;
  if (!copy && expr->kind != EXPR_LITERAL) copy = offer_for(trial, expr);
  if (copy) return copy;
  if (expr->kind == EXPR_OPAQUE || !trial->budget) return NULL;
  trial->budget--;
  copy = arena_copy(trial->scratch, expr, sizeof *expr);
  copy->value = 0;
  copy->flags &= trial->root->flags;
  copy->operands = ARENA_NEW(trial->scratch, Expr *, expr->operand_count);
  for (uint32_t i = 0; i < expr->operand_count; i++) {
    copy->operands[i] = rebuild(trial, expr->operands[i]);
    if (!copy->operands[i]) return NULL;
  }
  expr_refresh(copy);
  if (copy->kind == EXPR_COMPUTED) trial->roles |= role_of(copy);
  VEC_PUSH(trial->scratch, trial->grant.made, copy);
  number_table_slot(trial->scratch, &trial->rebuilt, (uintptr_t)expr)->pointer = copy;
  return copy;
}

static bool begin_sides(Trial *trial, bool by_algebra) {
  trial->offered = trial->opened = trial->rebuilt = (NumberTable){0};
  trial->budget = MOST_OPS;
  trial->roles = 0;
  trial->grant = (Grant){.root = trial->root};
  if (by_algebra) open_up(trial, trial->root, true);
  for (uint32_t i = 0; !by_algebra && i < trial->root->operand_count; i++) {
    Expr *operand = trial->root->operands[i];
    number_table_slot(trial->scratch, &trial->offered,
                      trial->by_structure_alone ? operand->structure : operand->fingerprint)
        ->pointer = operand;
  }
  trial->grant.stand_in = rebuild(trial, trial->candidate);
  return trial->grant.stand_in && trial->grant.stand_in->structure != trial->root->structure;
}

// Adds BEFORE's ops to `inner`, down to those that are `kept`, and returns their roles.
static unsigned take_apart(const Trial *trial, const Expr *expr, const NumberTable *kept, NumberTable *inner) {
  number_table_slot(trial->scratch, inner, expr->structure)->number = 1;
  unsigned roles = role_of(expr);
  for (uint32_t i = 0; i < expr->operand_count; i++) {
    uint64_t structure = expr->operands[i]->structure;
    if (number_table_get(&trial->opened, structure).number && !number_table_get(kept, structure).number &&
        !number_table_get(inner, structure).number)
      roles |= take_apart(trial, expr->operands[i], kept, inner);
  }
  return roles;
}

// Stops keeping each value that is computed from a kept variable. Returns whether `expr` is, or is computed from, one.
static bool keep_lowest(const Trial *trial, const Expr *expr, NumberTable *kept, NumberTable *answers) {
  enum { NO = 1, YES };
  uint64_t answer = number_table_get(answers, expr->structure).number;
  if (answer) return answer == YES;
  bool above = false, is_kept = !expr->uniform && number_table_get(kept, expr->structure).number;
  if (number_table_get(&trial->opened, expr->structure).number)
    for (uint32_t i = 0; i < expr->operand_count; i++) above |= keep_lowest(trial, expr->operands[i], kept, answers);
  if (above) number_table_slot(trial->scratch, kept, expr->structure)->number = 0;
  number_table_slot(trial->scratch, answers, expr->structure)->number = above || is_kept ? YES : NO;
  return above || is_kept;
}

// Where BEFORE's side stops: at each value that AFTER's uses, only where the flag's reach ends, or at the lowest of the
// used values. The last keeps what ties them together, without the ops below, which may take every sample out of range.
typedef enum { AT_USED, AT_REACH, AT_LOWEST_USED, CUT_COUNT } Cut;

// The ops of both sides.
static NumberTable inner_ops(const Trial *trial, Cut cut, unsigned *roles) {
  NumberTable kept = {0}, inner = {0};
  const ExprList *made = &trial->grant.made;
  if (cut != AT_REACH) number_table_slot(trial->scratch, &kept, trial->grant.stand_in->structure)->number = 1;
  for (uint32_t i = 0; cut != AT_REACH && i < made->count; i++)
    for (uint32_t j = 0; j < made->items[i]->operand_count; j++)
      number_table_slot(trial->scratch, &kept, made->items[i]->operands[j]->structure)->number = 1;
  if (cut == AT_LOWEST_USED) keep_lowest(trial, trial->root, &kept, &(NumberTable){0});
  *roles = take_apart(trial, trial->root, &kept, &inner);
  for (uint32_t i = 0; i < made->count; i++)
    number_table_slot(trial->scratch, &inner, made->items[i]->structure)->number = 1;
  return inner;
}

static bool tolerates(Trial *trial, Pair *pair, Tolerance tolerance, const char *ground) {
  Licence *licence = &trial->grant.licence;
  *licence = (Licence){.ground = ground, .position = op_position(trial->root->body, trial->root->op)};
  const char *excess = measure_error(trial->arena, pair, tolerance, trial->seed, licence);
  if (excess) trial->lacking = arena_format(trial->arena, "%s, but that does not license this: %s", ground, excess);
  return !excess;
}

static const char *ground_text(const Trial *trial, const char *before_name, const char *after_name) {
  Slice name = op_name(trial->root->body, trial->root->op);
  return arena_format(trial->arena, "%s%.*s%s", before_name, SLICE_ARGS(name), after_name);
}

// Ground one: a flag

static bool flags_cover(OpFlags flags, unsigned before, unsigned after) {
  if (flags & FLAG_REASSOC) return true;
  unsigned all = before | after, covered = 0;
  if (flags & FLAG_ARCP && before & DIVIDES) covered |= MULTIPLIES | DIVIDES;
  if (flags & FLAG_CONTRACT && all & FUSES) covered |= ADDS | MULTIPLIES | FUSES | CONVERTS;
  if (flags & FLAG_CONTRACT && before & CONVERTS) covered |= CONVERTS;
  return covered && !(all & ~covered);
}

static bool operands_agree(const Trial *trial, const NumberTable *inner, uint32_t swap) {
  for (uint32_t i = 0; i < trial->root->operand_count; i++) {
    const Expr *before = trial->root->operands[i], *after = trial->grant.stand_in->operands[i ^ swap];
    if (before->type != after->type) return false;
    if (before->structure != after->structure &&
        !agree_over_reals(pair_on_tape(trial->scratch, before, after, inner), trial->seed))
      return false;
  }
  return true;
}

// Whether the root is the same op on both sides, so that what differs is something smaller.
static bool differs_further_down(const Trial *trial, const NumberTable *inner) {
  const Expr *root = trial->root;
  if (expr_op_kind(root) != expr_op_kind(trial->grant.stand_in)) return false;
  bool commutes = root->operand_count == 2 && role_of(root) & (ADDS | MULTIPLIES);
  return operands_agree(trial, inner, 0) || (commutes && operands_agree(trial, inner, 1));
}

static const char *flags_text(const Trial *trial) {
  static const char *const names[] = {"",
                                      "reassoc on ",
                                      "arcp on ",
                                      "arcp and reassoc on ",
                                      "contract on ",
                                      "contract and reassoc on ",
                                      "arcp and contract on ",
                                      "arcp, contract and reassoc on "};
  OpFlags flags = trial->root->flags;
  return ground_text(
      trial, names[(flags & FLAG_REASSOC ? 1 : 0) + (flags & FLAG_ARCP ? 2 : 0) + (flags & FLAG_CONTRACT ? 4 : 0)], "");
}

static bool has_flag_ground(Trial *trial) {
  if (!(trial->root->flags & FLAGS_ALGEBRA) || !begin_sides(trial, true) || trial->roles & IS_NOT_ALGEBRA) return false;
  uint64_t sizes[CUT_COUNT] = {0};
  for (Cut cut = AT_USED; cut < CUT_COUNT; cut++) {
    unsigned roles;
    NumberTable inner = inner_ops(trial, cut, &roles);
    sizes[cut] = inner.count;
    if (cut == AT_LOWEST_USED && (inner.count == sizes[AT_USED] || inner.count == sizes[AT_REACH])) break;
    Pair *pair = pair_on_tape(trial->scratch, trial->root, trial->grant.stand_in, &inner);
    // One op that stays of its kind has neither merged nor inverted a constant.
    bool keeps_constants = trial->opened.count == 1 && trial->roles == roles;
    for (uint32_t i = 0; keeps_constants && i < pair->tape.lanes.count; i++) pair->tape.lanes.items[i].rounded = false;
    if (!agree_over_reals(pair, trial->seed)) continue;
    if (differs_further_down(trial, &inner)) return false;
    if (!flags_cover(trial->root->flags, roles, trial->roles))
      trial->lacking = arena_format(trial->arena, "%s is not enough: this needs reassoc", flags_text(trial));
    else if (tolerates(trial, pair, ANY_ERROR, flags_text(trial)))
      return true;
  }
  return false;
}

// AFTER may have folded what BEFORE computes from constants, or rewritten it like any other expression.
static bool has_flag_ground_in_constants(Trial *trial) {
  trial->opens_constants = true;
  bool found = trial->met_constant && has_flag_ground(trial);
  trial->opens_constants = false;
  return found;
}

// Ground two: a library function

// Whether the candidate is, on most samples, within a sixteenth of the root.
static bool resembles(const Expr *root, const Expr *candidate) {
  const FloatFormat *format = root->part_type.format;
  double near = (double)((FloatBits)1 << format->precision) / 16;
  int balance = 0;
  for (uint32_t i = 0; i < GRAPH_SAMPLES; i++) {
    FloatBits a = part_bits(root->samples[i]), b = part_bits(candidate->samples[i]);
    if (float_is_finite(format, a))
      balance += float_is_finite(format, b) && ulps_between(format, a, b, a) <= near ? 1 : -1;
  }
  return balance > 0;
}

static bool has_library_ground(Trial *trial) {
  const Expr *root = trial->root;
  if (!(root->library || is_approximate(root)) || !begin_sides(trial, false)) return false;
  unsigned roles;
  NumberTable inner = inner_ops(trial, AT_USED, &roles);
  Pair *pair = pair_on_tape(trial->scratch, root, trial->grant.stand_in, &inner);
  // An expression of a constant operand must be the function for any operand.
  const Expr *varied = root->uniform ? root->operands[0] : NULL;
  Pair *general = pair_with_variable(trial->scratch, root, trial->grant.stand_in, &inner, varied);
  if (trial->clue == BY_ALGEBRA && !agree_over_reals(general, trial->seed)) return false;
  if (is_approximate(root) && (trial->clue != BY_SAMPLES || resembles(root, trial->candidate)))
    return tolerates(trial, pair, ANY_ERROR, ground_text(trial, "afn on ", ""));
  const OpRow *row = op_row(root->body, root->op);
  bool is_integer_power = row->meaning == MEANING_FPOWI || row->formula == formula_complex_powi;
  if (is_integer_power && !(trial->roles & ~(unsigned)(MULTIPLIES | DIVIDES)) && agree_over_reals(general, trial->seed))
    return tolerates(trial, pair, root->part_count == 1 ? SAME_SPECIALS : ANY_ERROR,
                     ground_text(trial, "", " leaves the order of its products open"));
  return root->library && tolerates(trial, pair, WITHIN_BOUND, ground_text(trial, "", " is a library function"));
}

static bool has_ground_by_structure(Trial *trial) {
  trial->by_structure_alone = true;
  return trial->clue == BY_PLACE && trial->matched_by_samples && (has_flag_ground(trial) || has_library_ground(trial));
}

// Moves what was made out of the scratch arena. Each expression's copy is left as its replacement.
static void keep_grant(Trial *trial) {
  Grant *grant = &trial->grant;
  ExprList made = grant->made;
  grant->made = (ExprList){0};
  for (uint32_t i = 0; i < made.count; i++) {
    Expr *copy = arena_copy(trial->arena, made.items[i], sizeof *copy);
    copy->operands = arena_copy(trial->arena, copy->operands, copy->operand_count * sizeof(Expr *));
    expr_refresh(copy);
    made.items[i]->replacement = copy;
    VEC_PUSH(trial->arena, grant->made, copy);
  }
  if (grant->stand_in->replacement) grant->stand_in = grant->stand_in->replacement;
}

static void run_trial(Arena *scratch, void *argument) {
  Trial *trial = argument;
  trial->scratch = scratch;
  trial->by_structure_alone = trial->clue == BY_ALGEBRA;
  trial->afresh = trial->clue == BY_PLACE;
  trial->found = has_flag_ground(trial);
  bool may_be_offered = trial->afresh && number_table_get(&trial->offered, trial->candidate->fingerprint).pointer;
  trial->afresh = false;
  trial->found = trial->found || (may_be_offered && has_flag_ground(trial)) || has_flag_ground_in_constants(trial) ||
                 has_library_ground(trial) || has_ground_by_structure(trial);
  if (trial->found) keep_grant(trial);
}

bool find_ground(Arena *arena, Expr *root, Expr *candidate, Clue clue, uint64_t seed, Grant *grant,
                 const char **lacking) {
  if (candidate->type != root->type) return false;
  Trial trial = {.arena = arena, .root = root, .candidate = candidate, .clue = clue, .seed = seed};
  with_scratch(run_trial, &trial);
  if (trial.found) *grant = trial.grant;
  if (!trial.found && trial.lacking && clue == BY_PLACE) *lacking = trial.lacking;
  return trial.found;
}
