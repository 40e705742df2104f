// Goes through BEFORE's roots, operands first, and finds for each the expression of AFTER that stands for it on some
// ground. Those are spliced into a copy of BEFORE, which AFTER must then refine exactly. Neither module is changed.
// Matching is guesswork, so when one way of it fails, others are tried.
#include "check/licence/licence.h"
#include "check/identity.h"
#include "check/licence/error.h"
#include "check/licence/ground.h"
#include "check/licence/tidy.h"
#include "check/refine.h"
#include "ir/clone.h"

// These bound the work for one root, so that the whole stays linear.
enum { MOST_CANDIDATES = 256, LOOK_AHEAD = 64, CANCELLED_DEPTH = 3 };
// For a counterexample that no one takes for a rounding.
enum { PLAIN_ULPS = 1024, PLAIN_SAMPLES = 4096 };

// The ways to find a root's stand-in, in the order in which they are tried.
typedef enum {
  PLACES_THEN_SAMPLES,
  SAMPLES_FIRST, // places mislead where ops or regions went away
  ALGEBRA_FIRST, // samples coincide where values are NaN or at the end of a small format's range; the reals do not
  PLACES_ALONE,  // a root that went into a larger rewrite may only seem to have a stand-in of its own
  MATCHING_COUNT,
} Matching;

typedef struct {
  Arena *arena, *scratch;
  OpRef before, after;
  RunMode mode;
  const Effort *effort;
  Answer *answer;
  Graph old, new;
  VEC(Grant) grants;
  uint32_t first_grant; // of the function at hand, whose graphs are `old` and `new`
  const char *lacking;
  Matching matching;
  Tidiness tidiness; // a copy that is to be tidied is made with no grants
  bool met_root, met_library;
  Module *copy;
} Search;

static Region *region_of(OpRef function) { return op_region(function.body, function.op, 0); }

// A call counts, since its callee may have one.
static bool may_have_root(const Region *region) {
  const Body *body = region->body;
  FOR_EACH_NESTED_OP (op, region) {
    const OpRow *row = op_row(body, op);
    if (op_flags(body, op) & FLAGS_LICENSING || row->formula ||
        meaning_has(row->meaning, LIBRARY_FUNCTION | EXTENDED) || row->traits & CALL ||
        (value_type(body, op) && value_type(body, op)->kind == TYPE_FUNCTION))
      return true;
  }
  return false;
}

// Finding stand-ins

static bool try_candidate(Search *search, Expr *root, Expr *candidate, Clue clue) {
  Grant grant;
  if (!find_ground(search->arena, root, candidate, clue, search->effort->seed, &grant, &search->lacking)) return false;
  root->replacement = grant.stand_in;
  VEC_PUSH(search->scratch, search->grants, grant);
  return true;
}

// How many of the values from the root on would be found in AFTER, if the root were `value`.
static uint32_t matches_with(const Search *search, uint32_t at, const Expr *value) {
  Expr *const *exprs = search->old.exprs.items;
  memcpy(exprs[at]->samples, value->samples, sizeof value->samples);
  exprs[at]->fingerprint = value->fingerprint;
  uint32_t matches = 0;
  for (uint32_t i = at; i < search->old.exprs.count && i < at + LOOK_AHEAD; i++) {
    if (i > at) expr_refresh(exprs[i]);
    matches += number_table_get(&search->new.by_fingerprint, exprs[i]->fingerprint).pointer != NULL;
  }
  return matches;
}

// AFTER may have folded a library function inexactly and then folded on. Of the values within the bound, tries the
// nearest that best explains AFTER's constants.
static void try_neighbours(Search *search, uint32_t at) {
  Expr *root = search->old.exprs.items[at], *best = NULL;
  const FloatFormat *format = root->part_type.format;
  FloatBits exact = lane_float_bits(root->samples[0][0].words, format->width), size = float_abs(format, exact);
  uint32_t most = 0;
  for (uint32_t i = 0; i <= 2 * LIBRARY_ULPS; i++) {
    uint32_t distance = (i + 1) / 2;
    if (size > format->largest || (i % 2 ? format->largest - size : size) < distance) continue;
    uint64_t words[PART_WORDS] = {0};
    lane_set_float_bits(words, format->width, i % 2 ? exact + distance : exact - distance);
    Expr *value = expr_literal(search->scratch, attr_of_lane(root->body->context, root->type, words), root->type);
    uint32_t matches = matches_with(search, at, value);
    if (i && matches > most) best = value;
    if (matches > most) most = matches;
  }
  expr_refresh(root);
  if (best) try_candidate(search, root, best, BY_SAMPLES);
}

// Tries AFTER's values outward from the same share of the way through the function.
static bool try_nearby(Search *search, uint32_t at, Clue clue) {
  Expr *root = search->old.exprs.items[at];
  const ExprList *exprs = &search->new.exprs;
  uint64_t middle = (uint64_t)at * exprs->count / search->old.exprs.count;
  for (uint64_t i = 0; i < 2ULL * MOST_CANDIDATES; i++) {
    uint64_t index = i % 2 ? middle + (i + 1) / 2 : middle - i / 2;
    if (index >= exprs->count || (clue == BY_SAMPLES && exprs->items[index] == root->counterpart)) continue;
    if (try_candidate(search, root, exprs->items[index], clue)) return true;
  }
  return false;
}

// The root may have cancelled against the ops beneath it, leaving one of BEFORE's own values.
static bool try_beneath(Search *search, Expr *root, const Expr *expr, uint32_t depth) {
  if (!depth || expr->kind != EXPR_COMPUTED) return false;
  for (uint32_t i = 0; i < expr->operand_count; i++)
    if (try_candidate(search, root, expr->operands[i], BY_SAMPLES) ||
        try_beneath(search, root, expr->operands[i], depth - 1))
      return true;
  return false;
}

static void seek_stand_in(Search *search, uint32_t at) {
  Expr *root = search->old.exprs.items[at];
  if (root->counterpart && root->counterpart->structure == root->structure) return;
  search->met_root = true;
  search->met_library |= root->library;
  bool survives = number_table_get(&search->new.by_structure, root->structure).pointer != NULL;
  if (search->matching == SAMPLES_FIRST && (survives || try_beneath(search, root, root, CANCELLED_DEPTH))) return;
  if (search->matching == ALGEBRA_FIRST && (survives || try_nearby(search, at, BY_ALGEBRA))) return;
  if (root->counterpart && try_candidate(search, root, root->counterpart, BY_PLACE)) return;
  if (survives || search->matching == PLACES_ALONE) return;
  Expr *alike = number_table_get(&search->new.by_fingerprint, root->fingerprint).pointer;
  if (alike)
    try_candidate(search, root, alike, BY_SAMPLES);
  else if (root->uniform && root->library && root->part_count == 1 && type_element_count(root->type) > 0)
    try_neighbours(search, at);
  else if (search->matching != SAMPLES_FIRST || !(root->flags & FLAG_AFN)) // afn would take a chance resemblance
    try_nearby(search, at, BY_SAMPLES);
}

// Splicing

static Value copy_of(const Cloner *cloner, const Expr *expr) {
  return expr->copy ? expr->copy : clone_mapped(cloner, expr->value);
}

// Makes the stand-in's ops just before the root.
static void make_stand_in(const Search *search, const Cloner *cloner, const Grant *grant) {
  Body *body = cloner->to;
  Op place = value_op(body, copy_of(cloner, grant->root));
  for (uint32_t i = 0; i < grant->made.count; i++) {
    Expr *expr = grant->made.items[i];
    OpSpec spec = {.result_count = 1, .result_types = &expr->type, .value = expr->literal};
    if (expr->op)
      spec = op_spec(expr->body, expr->op, search->scratch);
    else
      spec.kind = context_constant_kind(body->context, OP_UNREGISTERED, expr->literal, expr->type);
    Value *operands = ARENA_NEW(search->scratch, Value, expr->operand_count);
    for (uint32_t j = 0; j < expr->operand_count; j++) operands[j] = copy_of(cloner, expr->operands[j]);
    spec.operands = operands;
    spec.position = grant->licence.position;
    Op op = op_create(body, &spec);
    op_insert(body, op, op_block(body, place), place);
    expr->copy = op_result(op, expr->index);
  }
}

// A root's op stays, since it may have another result. So its uses are moved, rather than its value forwarded.
static void splice(const Search *search, const Cloner *cloner, const Region *region) {
  Body *body = cloner->to;
  NumberTable stand_ins = {0};
  for (uint32_t i = search->first_grant; i < search->grants.count; i++) {
    const Grant *grant = &search->grants.items[i];
    make_stand_in(search, cloner, grant);
    number_table_slot(search->scratch, &stand_ins, copy_of(cloner, grant->root))->number =
        copy_of(cloner, grant->stand_in);
  }
  FOR_EACH_NESTED_OP (op, region)
    for (uint32_t i = 0; i < op_operand_count(body, op); i++) {
      Value stand_in = (Value)number_table_get(&stand_ins, op_operand(body, op, i)).number;
      if (stand_in) op_set_operand(body, op, i, stand_in);
    }
}

// Finds the grants of one function, which are those from `first_grant` on.
static void find_grants(Search *search, OpRef before, OpRef after) {
  search->first_grant = search->grants.count;
  if (search->tidiness != UNTIDIED || !after.op || !region_of(after)->first || !may_have_root(region_of(before)))
    return;
  search->old = graph_of(search->scratch, region_of(before));
  search->new = graph_of(search->scratch, region_of(after));
  graph_align(&search->old, &search->new);
  for (uint32_t at = 0; at < search->old.exprs.count && !atomic_load(search->effort->cancelled); at++) {
    expr_refresh(search->old.exprs.items[at]);
    if (is_root(search->old.exprs.items[at])) seek_stand_in(search, at);
  }
}

// A copy of an op that has one region, with another in its place, at the end of a block.
static OpRef copy_around(const Search *search, OpRef original, Region *region, Block *block) {
  Body *body = block->region->body;
  OpSpec spec = op_spec(original.body, original.op, search->scratch);
  spec.regions = &region;
  Op op = op_create(body, &spec);
  op_insert(body, op, block, 0);
  return (OpRef){body, op};
}

static OpRef spliced_function(Search *search, OpRef before, OpRef after, Block *block) {
  find_grants(search, before, after);
  Cloner cloner = {.arena = search->scratch, .from = region_of(before)->body, .to = body_new(block->region->body)};
  Region *region = region_new(cloner.to);
  clone_region(&cloner, region_of(before), region, NULL);
  splice(search, &cloner, region);
  return copy_around(search, before, region, block);
}

// The block of an empty copy of `table`, in a module of its own.
static Block *empty_table(Search *search, OpRef table) {
  search->copy = module_new(table.body->context, &table.body->module->source);
  Region *region = region_new(body_new(search->copy->root));
  Block *block = block_new(region->body);
  block_insert(block, region, NULL);
  copy_around(search, table, region, search->copy->top_block);
  return block;
}

// Copies BEFORE with all that it can name. Roots are spliced in it and in the functions beside it that it calls.
static OpRef spliced_copy(Search *search, const Program *program) {
  OpRef before = search->before, table = op_symbol_table(before.body, before.op);
  OpRef after_table = op_symbol_table(search->after.body, search->after.op);
  if (!table.op || !after_table.op) fail_at(NO_POSITION, "the function is in no symbol table");
  Block *block = empty_table(search, table);
  OpRef entry = spliced_function(search, before, search->after, block);
  SymbolIndex symbols = {.arena = search->scratch};
  for (uint32_t i = 1; i < program->function_count; i++) {
    OpRef callee = program->functions[i]->op;
    if (callee.body != before.body) continue;
    OpRef namesake = symbol_in_table(&symbols, after_table, op_symbol_name(callee.body, callee.op));
    if (!program->functions[i]->code || (namesake.op && !op_has(namesake.body, namesake.op, FUNCTION)))
      namesake = (OpRef){0};
    spliced_function(search, callee, namesake, block);
  }
  if (program->function_count == 1 && !program->global_count) return entry;
  Cloner cloner = {.arena = search->scratch, .from = before.body, .to = entry.body};
  FOR_EACH_OP (op, before.body, op_block(before.body, before.op))
    if (op_symbol_name(before.body, op) && !op_has(before.body, op, FUNCTION))
      op_insert(entry.body, clone_op(&cloner, op), block, 0);
  return entry;
}

// The answer

static bool shows_difference(const Licence *licence) { return licence->worst_case || licence->class_changes.count; }

// A stand-in that was never seen to differ is most likely an exact rewrite, and is listed only for want of another.
static void list_licences(const Search *search, Answer *answer) {
  bool any_shows = false;
  for (uint32_t i = 0; i < search->grants.count; i++) any_shows |= shows_difference(&search->grants.items[i].licence);
  for (uint32_t i = 0; i < search->grants.count; i++)
    if (!any_shows || shows_difference(&search->grants.items[i].licence))
      VEC_PUSH(search->arena, answer->licences, search->grants.items[i].licence);
}

static Answer check_the_rest(const Search *search, OpRef spliced) {
  Identities known = {.symbols = {.arena = search->scratch}};
  if (is_identical(&known, spliced, search->after)) return (Answer){.verdict = VERDICT_PROVED, .proof = BY_IDENTITY};
  Question question = {.before = program_prepare(search->scratch, spliced, search->mode),
                       .after = program_prepare(search->scratch, search->after, search->mode)};
  return refine(search->arena, &question, search->effort);
}

static bool holds(const Answer *answer) {
  return answer->verdict == VERDICT_PROVED || answer->verdict == VERDICT_TESTED;
}

static void run_search(Arena *scratch, void *argument) {
  Search *search = argument;
  search->scratch = scratch;
  OpRef spliced = spliced_copy(search, program_prepare(scratch, search->before, search->mode));
  if (search->lacking) search->answer->note = search->lacking;
  if (!search->grants.count) return;
  Answer rest = check_the_rest(search, spliced);
  if (holds(&rest)) {
    if (rest.verdict == VERDICT_TESTED)
      rest.note = arena_format(search->arena, "the rest was only tested%s%s", rest.note ? ": " : "",
                               rest.note ? rest.note : "");
    rest.verdict = VERDICT_LICENSED;
    list_licences(search, &rest);
    *search->answer = rest;
  } else if (!search->lacking) {
    search->answer->note = arena_format(search->arena, "%s, but that does not license all that differs",
                                        search->grants.items[0].licence.ground);
  }
}

static void search_in_scratch(void *search) { with_scratch(run_search, search); }

// Attempts

static void attempt_step(void (*step)(void *), Search *search) {
  Failure failure;
  bool finished = attempt(step, search, &failure);
  if (search->copy) module_free(search->copy);
  if (!finished) fail_again_if_fatal(&failure);
  if (!finished) search->answer->note = arena_format(search->arena, "no licence could be sought: %s", failure.message);
}

// A new search with the same question, from `before`.
static Search search_from(const Search *search, OpRef before) {
  return (Search){.arena = search->arena,
                  .before = before,
                  .after = search->after,
                  .mode = search->mode,
                  .effort = search->effort,
                  .answer = search->answer};
}

// Tries the ways of matching from `matching` on.
static bool finds_licence(const Search *first, OpRef before, Matching matching) {
  for (; matching < MATCHING_COUNT && first->answer->verdict != VERDICT_LICENSED; matching++) {
    Search search = search_from(first, before);
    search.matching = matching;
    attempt_step(search_in_scratch, &search);
  }
  return first->answer->verdict == VERDICT_LICENSED;
}

// Exact rewrites may have brought together the ops of a licensed one. The tidied copy is checked, not trusted.
static void run_tidied(Arena *scratch, void *argument) {
  Search *search = argument;
  search->scratch = scratch;
  Question question = {.before = program_prepare(scratch, search->before, search->mode)};
  OpRef tidied = spliced_copy(search, question.before);
  tidy_exactly(scratch, search->copy, tidied, search->tidiness);
  if (is_identical(&(Identities){.symbols = {.arena = scratch}}, search->before, tidied)) return;
  Answer refuted = *search->answer;
  if (!finds_licence(search, tidied, PLACES_THEN_SAMPLES)) return;
  Answer licensed = *search->answer;
  *search->answer = refuted;
  question.after = program_prepare(scratch, tidied, search->mode);
  Answer tidying = refine(scratch, &question, search->effort);
  if (!holds(&tidying)) return;
  if (tidying.verdict == VERDICT_TESTED && !licensed.note) licensed.note = "the rest was only tested";
  *search->answer = licensed;
}

static void tidy_in_scratch(void *search) { with_scratch(run_tidied, search); }

// Beside a library function, a difference in the last digits looks like one that is allowed. So a larger is sought.
static void make_counterexample_plain(const Search *search) {
  static const uint32_t slacks[] = {PLAIN_ULPS, LIBRARY_ULPS};
  Arena *arena = search->arena;
  Counterexample *found = &search->answer->counterexample;
  Question question = {.before = program_prepare(arena, search->before, search->mode),
                       .after = program_prepare(arena, search->after, search->mode)};
  Effort effort = *search->effort;
  effort.solver = NULL;
  effort.samples = PLAIN_SAMPLES;
  for (size_t i = 0; i < COUNT_OF(slacks); i++) {
    question.slack = slacks[i];
    if (refutes(arena, &question, &found->input, &(Counterexample){0})) return;
    Answer plain = refine(arena, &question, &effort);
    // Once more without slack, since the choices and the place that are shown must be the exact ones.
    question.slack = 0;
    if (plain.verdict == VERDICT_REFUTED && refutes(arena, &question, &plain.counterexample.input, found)) return;
  }
}

void seek_licence(Arena *arena, OpRef before, OpRef after, RunMode mode, const Effort *effort, Answer *answer) {
  if (!region_of(before)->first || !region_of(after)->first || !may_have_root(region_of(before))) return;
  Search search = {.arena = arena, .before = before, .after = after, .mode = mode, .effort = effort, .answer = answer};
  attempt_step(search_in_scratch, &search);
  const char *first_note = answer->note;
  if (!search.met_root || finds_licence(&search, before, SAMPLES_FIRST)) return;
  // Canonicalizing may go further than AFTER did, and take away UB or poison that AFTER still has.
  for (Tidiness tidiness = BY_FOLDS; tidiness <= BY_SIMPLIFYING; tidiness++) {
    Search tidying = search_from(&search, before);
    tidying.tidiness = tidiness;
    attempt_step(tidy_in_scratch, &tidying);
    if (answer->verdict == VERDICT_LICENSED) return;
  }
  answer->note = first_note;
  if (search.met_library && answer->counterexample.fault == FAULT_WRONG_VALUE) make_counterexample_plain(&search);
}
