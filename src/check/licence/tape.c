// Records steps through an Algebra, and runs them with the lane kernels.
#include "check/licence/tape.h"

static Symbol new_lane(Tape *tape, TapeLane lane) {
  VEC_PUSH(tape->arena, tape->lanes, lane);
  return (Symbol){lane.type, tape->lanes.count - 1};
}

static void record_step(Algebra *algebra, const LaneOp *op, const Symbol *operands, Symbol *results) {
  Tape *tape = (Tape *)algebra;
  TapeStep step = {.op = *op};
  for (uint32_t i = 0; i < meaning_info[op->meaning].operand_count; i++) step.in[i] = operands[i].id;
  for (uint32_t i = 0; i < meaning_info[op->meaning].result_count; i++) {
    if (op->results[i].width > 64 * PART_WORDS) fail_at(NO_POSITION, "a step is too wide to seek a licence for");
    results[i] = new_lane(tape, (TapeLane){.type = op->results[i], .computed = true});
    step.out[i] = results[i].id;
  }
  VEC_PUSH(tape->arena, tape->steps, step);
}

static Symbol record_constant(Algebra *algebra, LaneType type, const uint64_t *words) {
  TapeLane lane = {.type = type, .part.poison = !words};
  if (words) lane_set_float_bits(lane.part.words, type.width, lane_float_bits(words, type.width));
  return new_lane((Tape *)algebra, lane);
}

Tape tape_new(Arena *arena) { return (Tape){.algebra = {record_step, record_constant}, .arena = arena}; }

Symbols tape_parts(Tape *tape, const Expr *expr) {
  Symbols parts = {ARENA_NEW(tape->arena, Symbol, expr->part_count), expr->part_count};
  for (uint32_t i = 0; i < parts.count; i++) parts.lanes[i] = new_lane(tape, (TapeLane){.type = expr->part_type});
  return parts;
}

Symbols tape_apply(Tape *tape, const Expr *expr, const Symbols *operands, OpFlags ignored) {
  const OpRow *row = op_row(expr->body, expr->op);
  OpFlags flags = (op_flags(expr->body, expr->op) | row->implied_flags) & (OpFlags) ~(FLAG_FASTMATH_GIVEN | ignored);
  Symbol *results = ARENA_NEW(tape->arena, Symbol, LANE_MAX_RESULTS);
  if (!row->meaning) {
    for (uint32_t i = 0; i < expr->part_count; i++) results[i].type = expr->part_type;
    row->formula(&tape->algebra, flags, operands, &(Symbols){results, expr->part_count});
    return (Symbols){results, expr->part_count};
  }
  LaneOp op = {.meaning = row->meaning, .flags = flags};
  Symbol in[LANE_MAX_OPERANDS] = {0};
  for (uint32_t i = 0; i < expr->operand_count; i++) {
    in[i] = operands[i].lanes[0];
    op.operands[i] = in[i].type;
  }
  for (uint32_t i = 0; i < meaning_info[op.meaning].result_count; i++)
    op.results[i] = op_result_type(expr->body, expr->op, i)->lane;
  record_step(&tape->algebra, &op, in, results);
  return (Symbols){results + expr->index, 1};
}

bool tape_calls_library(const Tape *tape, bool in_formula) {
  for (uint32_t i = 0; i < tape->steps.count; i++) {
    Meaning meaning = tape->steps.items[i].op.meaning;
    if (meaning_has(meaning, LIBRARY_FUNCTION)) return true;
    if (meaning == MEANING_SQRT && in_formula) return true;
  }
  return false;
}

// Running

// Whether finite operands give a finite real result, so that any other result is an overflow.
static bool is_finite_over_reals(const LaneOp *op, Part *const in[]) {
  switch (op->meaning) {
  case MEANING_DIVF:
  case MEANING_DIVF_STRICT: return !float_is_zero(op->operands[1].format, part_bits(in[1]));
  case MEANING_FPOWI:
  case MEANING_POWN:
  case MEANING_POWF: return !float_is_zero(op->operands[0].format, part_bits(in[0]));
  case MEANING_ADDF:
  case MEANING_SUBF:
  case MEANING_MULF:
  case MEANING_FMA:
  case MEANING_CONVERTF:
  case MEANING_SINH:
  case MEANING_COSH:
  case MEANING_EXP:
  case MEANING_EXP2:
  case MEANING_EXP10:
  case MEANING_EXPM1:
  case MEANING_HYPOT:
  case MEANING_LDEXP: return true;
  default: return false;
  }
}

static void note_range(const LaneOp *op, Part *const in[], Part *result) {
  bool finite = true, nonzero = true;
  for (uint32_t i = 0; i < meaning_info[op->meaning].operand_count; i++) {
    const FloatFormat *format = op->operands[i].format;
    result->overflowed |= in[i]->overflowed;
    result->underflowed |= in[i]->underflowed;
    finite &= !format || float_is_finite(format, part_bits(in[i]));
    nonzero &= !format || !float_is_zero(format, part_bits(in[i]));
  }
  const FloatFormat *format = op->results[0].format;
  if (!format || !finite || !is_finite_over_reals(op, in)) return;
  FloatClass class = float_classify(format, part_bits(result));
  result->overflowed |= class == (format->has_infinity ? FLOAT_INFINITE : FLOAT_NAN);
  result->underflowed |= nonzero && class < FLOAT_NORMAL;
}

// What the kernel cannot see, since a poison lane holds 0.
static bool is_undefined_by_poison(const LaneOp *op, Part *const in[]) {
  if (op->meaning == MEANING_POWI) return in[1]->poison && integer_is_zero(in[0]->words, op->operands[0].width);
  return meaning_has(op->meaning, SIGNED_DIVISION) && in[0]->poison &&
         integer_is_all_ones(in[1]->words, op->operands[1].width);
}

static bool run_step(Tape *tape, const TapeStep *step) {
  const MeaningInfo *info = &meaning_info[step->op.meaning];
  Part *in[LANE_MAX_OPERANDS], results[LANE_MAX_RESULTS] = {0};
  const uint64_t *operands[LANE_MAX_OPERANDS];
  Part spoiled = {.overflowed = true}; // an overflow excuses poison only if it explains all of it
  for (uint32_t i = 0; i < LANE_MAX_OPERANDS; i++) {
    in[i] = &tape->lanes.items[step->in[i]].part;
    operands[i] = in[i]->words;
    if (i >= info->operand_count || !in[i]->poison) continue;
    spoiled.poison = true;
    spoiled.overflowed &= in[i]->overflowed;
  }
  LaneStatus status = lane_eval(&step->op, operands, (uint64_t *[]){results[0].words, results[1].words});
  for (uint32_t i = 0; i < info->result_count && i < LANE_MAX_RESULTS; i++) {
    if (step->op.meaning == MEANING_SELECT && !in[0]->poison) {
      results[i] = *in[in[0]->words[0] ? 1 : 2];
    } else if (spoiled.poison) {
      results[i] = spoiled;
    } else {
      if (status & LANE_NO_VALUE) results[i] = (Part){0};
      results[i].poison = (status & (LANE_NO_VALUE | LANE_FLAG_POISON)) != 0;
      results[i].open = (status & LANE_CHOICE) != 0;
      note_range(&step->op, in, &results[i]);
    }
    tape->lanes.items[step->out[i]].part = results[i];
  }
  return !(status & (LANE_UB | LANE_FOLDABLE_UB)) && !is_undefined_by_poison(&step->op, in);
}

bool tape_run(Tape *tape) {
  bool defined = true;
  for (uint32_t i = 0; i < tape->steps.count; i++) defined &= run_step(tape, &tape->steps.items[i]);
  return defined;
}

// Pairs

typedef struct {
  Pair *pair;
  const NumberTable *inner;
  NumberTable recorded; // Symbols, by structure
  bool in_after;
  Leaf varied;
} Recorder;

static Symbols record_leaf(Recorder *recorder, const Expr *expr) {
  Pair *pair = recorder->pair;
  Tape *tape = &pair->tape;
  Leaf leaf = {expr, tape_parts(tape, expr)};
  if (!expr->uniform && expr->kind != EXPR_LITERAL) {
    VEC_PUSH(tape->arena, pair->variables, leaf);
    return leaf.lanes;
  }
  // One of BEFORE's own constants can come of a rounding only if there was another to merge with it.
  bool rounded = recorder->in_after && expr->part_type.format &&
                 (pair->before_constants > 1 || !number_table_get(&recorder->recorded, expr->structure).pointer);
  pair->before_constants += !recorder->in_after;
  for (uint32_t i = 0; i < leaf.lanes.count; i++) {
    *tape_part(tape, leaf.lanes.lanes[i]) = expr->samples[0][i];
    tape->lanes.items[leaf.lanes.lanes[i].id].rounded = rounded;
    tape->lanes.items[leaf.lanes.lanes[i].id].written = true;
  }
  if (!expr->uniform) {
    VEC_PUSH(tape->arena, pair->lists, leaf);
    uint64_t length = (uint64_t)type_element_count(expr->literal->type);
    if (length > pair->longest_list) pair->longest_list = length;
  }
  return leaf.lanes;
}

// The depth is at most the size of `inner`, which its maker bounds.
static Symbols record(Recorder *recorder, const Expr *expr) {
  Tape *tape = &recorder->pair->tape;
  bool is_inner = expr->kind == EXPR_COMPUTED && number_table_get(recorder->inner, expr->structure).number;
  bool is_constant = !is_inner && (expr->uniform || expr->kind == EXPR_LITERAL);
  const Expr *varied = recorder->varied.expr;
  if (is_constant && varied && expr->fingerprint == varied->fingerprint) return recorder->varied.lanes;
  Symbols *lanes = number_table_get(&recorder->recorded, expr->structure).pointer;
  if (lanes && !is_constant) return *lanes;
  lanes = ARENA_NEW(tape->arena, Symbols, 1);
  if (is_inner) {
    Symbols *operands = ARENA_NEW(tape->arena, Symbols, expr->operand_count);
    for (uint32_t i = 0; i < expr->operand_count; i++) operands[i] = record(recorder, expr->operands[i]);
    if (expr == recorder->pair->root) recorder->pair->root_operands = operands;
    bool divides = op_row(expr->body, expr->op)->meaning == MEANING_DIVF;
    if (divides && !recorder->in_after && expr->flags & FLAG_ARCP && expr->operands[1]->uniform)
      recorder->pair->inversions++;
    *lanes = tape_apply(tape, expr, operands, 0);
  } else {
    *lanes = record_leaf(recorder, expr);
  }
  if (!is_constant || !recorder->in_after)
    number_table_slot(tape->arena, &recorder->recorded, expr->structure)->pointer = lanes;
  return *lanes;
}

// Constants whose product rounds to 1 leave no trace, so a side with no constant gets that factor back.
static void restore_unit_factor(Pair *pair) {
  Tape *tape = &pair->tape;
  for (uint32_t i = 0; i < tape->lanes.count; i++)
    if (tape->lanes.items[i].rounded) return;
  LaneType type = pair->after.lanes[0].type;
  if (pair->before_constants < 2 || pair->after.count != 1 || !type.format) return;
  TapeLane one = {.type = type, .rounded = true};
  FloatBits bits = float_from_integer(type.format, (uint64_t[]){1}, 64, false, ROUND_NEAREST_EVEN, &(unsigned){0});
  lane_set_float_bits(one.part.words, type.width, bits);
  Symbol factors[LANE_MAX_OPERANDS] = {pair->after.lanes[0], new_lane(tape, one)};
  pair->after.lanes = ARENA_NEW(tape->arena, Symbol, LANE_MAX_RESULTS);
  LaneOp product = {.meaning = MEANING_MULF, .operands = {type, type}, .results = {type}};
  record_step(&tape->algebra, &product, factors, pair->after.lanes);
}

Pair *pair_with_variable(Arena *arena, const Expr *before, const Expr *after, const NumberTable *inner,
                         const Expr *varied) {
  Pair *pair = ARENA_NEW(arena, Pair, 1);
  *pair = (Pair){.tape = tape_new(arena), .root = before, .longest_list = 1};
  Recorder recorder = {.pair = pair, .inner = inner};
  if (varied) {
    recorder.varied = (Leaf){varied, tape_parts(&pair->tape, varied)};
    VEC_PUSH(arena, pair->variables, recorder.varied);
  }
  pair->before = record(&recorder, before);
  recorder.in_after = true;
  pair->after = record(&recorder, after);
  restore_unit_factor(pair);
  return pair;
}

Pair *pair_on_tape(Arena *arena, const Expr *before, const Expr *after, const NumberTable *inner) {
  return pair_with_variable(arena, before, after, inner, NULL);
}

void pair_choose_element(Pair *pair, uint64_t element) {
  for (uint32_t i = 0; i < pair->lists.count; i++) {
    Leaf list = pair->lists.items[i];
    literal_parts(list.expr, element, tape_part(&pair->tape, list.lanes.lanes[0]));
  }
}
