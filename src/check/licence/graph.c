// Builds a function's graph in one walk. Samples ignore nnan, ninf and nsz, so that a flag never hides a match.
#include "check/licence/graph.h"
#include "check/licence/tape.h"
#include "ir/term/dense.h"

static uint64_t scramble(uint64_t seed, uint64_t word) { return hash_mix(hash_mix(seed, word), 0x5851F42D4C957F2DU); }
static uint64_t term_hash(const Term *term) { return term ? term->hash : 0; }

Part moderate_part(LaneType type, uint64_t seed, uint32_t spread, bool positive) {
  Part part = {0};
  uint64_t draw = scramble(seed, 1), fraction[] = {scramble(seed, 2), scramble(seed, 3) | 1ULL << 63};
  bool negative = !positive && draw >> 63;
  const FloatFormat *format = type.format;
  if (!format) {
    lane_set_float_bits(part.words, type.width,
                        (negative ? -(FloatBits)(draw % 9) : draw % 9) & ~(FloatBits)0 >> (128 - type.width));
    return part;
  }
  unsigned status = 0;
  const FloatFormat *wide = &float_formats[FLOAT_F128];
  int64_t reach = (int64_t)spread < format->max_exponent ? (int64_t)spread : format->max_exponent;
  FloatBits bits = float_from_integer(wide, fraction, 128, false, ROUND_TOWARD_ZERO, &status);
  bits = float_ldexp(wide, bits, (int64_t)(draw % (uint64_t)(2 * reach)) - reach - 127, ROUND_TOWARD_ZERO, &status);
  if (negative && format->has_sign) bits = float_neg(wide, bits, &status);
  lane_set_float_bits(part.words, type.width, float_convert(wide, format, bits, ROUND_TOWARD_ZERO, &status));
  return part;
}

void literal_parts(const Expr *literal, uint64_t element, Part *parts) {
  Attr attr = literal->literal;
  for (uint32_t i = 0; i < literal->part_count; i++) {
    const uint8_t *bytes = attr->kind == ATTR_ARRAY ? attr->children[i]->data : attr->data;
    if (attr->kind == ATTR_DENSE && !dense_is_splat(attr))
      bytes = dense_element_bytes(attr, element % (uint64_t)type_element_count(attr->type));
    parts[i] = (Part){0};
    lane_load(parts[i].words, bytes, literal->part_type.width);
  }
}

// Samples

static void sample_computed(Arena *scratch, void *argument) {
  Expr *expr = argument;
  Tape tape = tape_new(scratch);
  Symbols *operands = ARENA_NEW(scratch, Symbols, expr->operand_count);
  for (uint32_t i = 0; i < expr->operand_count; i++) operands[i] = tape_parts(&tape, expr->operands[i]);
  Symbols result = tape_apply(&tape, expr, operands, FLAG_NNAN | FLAG_NINF | FLAG_NSZ);
  expr->library = tape_calls_library(&tape, op_row(expr->body, expr->op)->formula != NULL);
  for (uint32_t sample = 0; sample < GRAPH_SAMPLES; sample++) {
    for (uint32_t i = 0; i < expr->operand_count; i++)
      for (uint32_t part = 0; part < operands[i].count; part++)
        *tape_part(&tape, operands[i].lanes[part]) = expr->operands[i]->samples[sample][part];
    if (sample == 0 || !expr->uniform) tape_run(&tape);
    for (uint32_t part = 0; part < result.count; part++)
      expr->samples[sample][part] = *tape_part(&tape, result.lanes[part]);
  }
}

static uint64_t fingerprint_of_samples(const Expr *expr) {
  uint64_t fingerprint = term_hash(expr->type);
  for (uint32_t sample = 0; sample < GRAPH_SAMPLES; sample++)
    for (uint32_t i = 0; i < expr->part_count; i++) {
      const Part *part = &expr->samples[sample][i];
      const FloatFormat *format = expr->part_type.format;
      bool no_number = part->poison || (format && float_is_nan(format, part_bits(part)));
      fingerprint =
          no_number ? scramble(fingerprint, 1) : scramble(hash_mix(fingerprint, part->words[0]), part->words[1]);
    }
  return fingerprint | 1;
}

// A hash of the op, and of its operands' structures or fingerprints.
static uint64_t hash_of_op(const Expr *expr, bool by_fingerprint) {
  uint64_t hash = scramble(hash_mix(expr_op_kind(expr), expr->index), term_hash(expr->type));
  hash = scramble(hash, op_flags(expr->body, expr->op));
  hash = scramble(hash, term_hash(op_stored_properties(expr->body, expr->op)));
  hash = scramble(hash, term_hash(expr->literal));
  for (uint32_t i = 0; i < expr->operand_count; i++)
    hash = scramble(hash, by_fingerprint ? expr->operands[i]->fingerprint : expr->operands[i]->structure);
  return hash | 1;
}

static void refresh_opaque(Expr *expr) {
  expr->structure = expr->ordinal ? expr->ordinal : hash_of_op(expr, false);
  expr->fingerprint = expr->ordinal ? expr->ordinal : hash_of_op(expr, true);
  for (uint32_t sample = 0; sample < GRAPH_SAMPLES; sample++)
    for (uint32_t i = 0; i < expr->part_count; i++)
      expr->samples[sample][i] =
          moderate_part(expr->part_type, scramble(expr->fingerprint, sample * MOST_PARTS + i), 3, sample % 3 == 0);
}

void expr_refresh(Expr *expr) {
  expr->uniform = expr->kind != EXPR_OPAQUE;
  for (uint32_t i = 0; i < expr->operand_count; i++) {
    if (expr->operands[i]->replacement) expr->operands[i] = expr->operands[i]->replacement;
    expr->uniform &= expr->operands[i]->uniform;
  }
  if (expr->kind == EXPR_OPAQUE) {
    refresh_opaque(expr);
  } else if (expr->kind == EXPR_LITERAL) {
    ENSURE(expr->literal);
    expr->uniform = expr->literal->kind != ATTR_DENSE || dense_is_splat(expr->literal);
    for (uint32_t sample = 0; sample < GRAPH_SAMPLES; sample++) literal_parts(expr, sample, expr->samples[sample]);
    expr->structure = fingerprint_of_samples(expr);
    if (!expr->uniform) expr->structure = scramble(expr->structure, term_hash(expr->literal)) | 1;
  } else {
    with_scratch(sample_computed, expr);
    expr->structure = hash_of_op(expr, false);
  }
  if (expr->part_count) expr->fingerprint = fingerprint_of_samples(expr);
}

// Building

static Expr *expr_new(Arena *arena, Type type) {
  Expr *expr = ARENA_NEW(arena, Expr, 1);
  expr->type = type;
  if (!type) return expr;
  bool is_complex = type->kind == TYPE_COMPLEX;
  expr->part_type = is_complex ? type->type->lane : type->lane;
  if (expr->part_type.width && expr->part_type.width <= 64 * PART_WORDS) expr->part_count = is_complex ? 2 : 1;
  return expr;
}

Expr *expr_literal(Arena *arena, Attr literal, Type type) {
  Expr *expr = expr_new(arena, type);
  expr->kind = EXPR_LITERAL;
  expr->literal = literal;
  expr_refresh(expr);
  return expr;
}

static ExprKind kind_of(const Expr *expr) {
  if (!expr->part_count) return EXPR_OPAQUE;
  Attr literal = expr->literal;
  if (literal) {
    bool listed = literal->kind == ATTR_DENSE && type_element_count(literal->type) > 0;
    bool readable = expr->part_count == 2 ? literal->kind == ATTR_ARRAY : listed || attr_lane(literal);
    return readable ? EXPR_LITERAL : EXPR_OPAQUE;
  }
  const OpRow *row = op_row(expr->body, expr->op);
  if (!row->meaning && !row->formula) return EXPR_OPAQUE;
  if (row->meaning && expr->part_count > 1) return EXPR_OPAQUE;
  bool shaped = type_is_shaped(expr->type);
  for (uint32_t i = 0; i < expr->operand_count; i++) {
    if (!expr->operands[i]->part_count) return EXPR_OPAQUE;
    shaped |= type_is_shaped(expr->operands[i]->type);
  }
  return !shaped || row->traits & ELEMENTWISE ? EXPR_COMPUTED : EXPR_OPAQUE;
}

typedef struct {
  Arena *arena;
  const Body *body;
  Graph graph;
  Expr **by_value;
  NumberTable taken; // how many ordinals of each kind
} Builder;

static uint64_t next_ordinal(Builder *builder, uint64_t kind, Type type) {
  uint64_t key = scramble(kind, term_hash(type)) | 1;
  return scramble(key, number_table_slot(builder->arena, &builder->taken, key)->number++) | 1;
}

static void add(Builder *builder, Expr *expr) {
  Graph *graph = &builder->graph;
  expr_refresh(expr);
  VEC_PUSH(builder->arena, graph->exprs, expr);
  number_table_slot(builder->arena, &graph->by_structure, expr->structure)->pointer = expr;
  number_table_slot(builder->arena, &graph->by_fingerprint, expr->fingerprint)->pointer = expr;
  if (expr->ordinal) number_table_slot(builder->arena, &graph->by_ordinal, expr->ordinal)->pointer = expr;
  if (expr->value) builder->by_value[expr->value] = expr;
}

// A block's argument, or a value that the text uses before it defines it, is numbered on its first use.
static Expr *expr_of(Builder *builder, Value value) {
  if (builder->by_value[value]) return builder->by_value[value];
  const Region *region = value_block(builder->body, value)->region;
  Expr *expr = expr_new(builder->arena, value_type(builder->body, value));
  expr->value = value;
  expr->ordinal = next_ordinal(
      builder, scramble(op_kind(region->owner_body, region->owner), value_index(builder->body, value)), expr->type);
  add(builder, expr);
  return expr;
}

static void add_op(Builder *builder, Op op) {
  const Body *body = builder->body;
  uint32_t operand_count = op_operand_count(body, op), result_count = op_result_count(body, op);
  bool plain = result_count && !op_region_count(body, op);
  if (plain && op_has(body, op, PURE | READS) && op_is_unused(body, op)) return;
  for (uint32_t index = 0; index < result_count || index == 0; index++) {
    Expr *expr = expr_new(builder->arena, result_count ? op_result_type(body, op, index) : NULL);
    expr->body = body;
    expr->op = op;
    expr->index = index;
    expr->value = result_count ? op_result(op, index) : 0;
    expr->flags = op_flags(body, op) & FLAGS_FAST;
    expr->literal = op_has(body, op, CONSTANT) ? value_constant(body, op) : NULL;
    expr->operand_count = index == 0 || plain ? operand_count : 0;
    expr->operands = ARENA_NEW(builder->arena, Expr *, expr->operand_count);
    for (uint32_t i = 0; i < expr->operand_count; i++) expr->operands[i] = expr_of(builder, op_operand(body, op, i));
    if (plain && op_has(body, op, PURE))
      expr->kind = kind_of(expr);
    else
      expr->ordinal = next_ordinal(builder, op_kind(body, op), expr->type);
    add(builder, expr);
  }
}

Graph graph_of(Arena *arena, const Region *region) {
  const Body *body = region->body;
  Builder builder = {.arena = arena, .body = body, .by_value = ARENA_NEW(arena, Expr *, body->node_count)};
  FOR_EACH_NESTED_OP (op, region) add_op(&builder, op);
  return builder.graph;
}

// Aligning

static bool operands_are_swapped(const Expr *a, const Expr *b) {
  if (a->operand_count != 2 || !op_has(a->body, a->op, COMMUTATIVE)) return false;
  return a->operands[0]->fingerprint == b->operands[1]->fingerprint ||
         a->operands[1]->fingerprint == b->operands[0]->fingerprint ||
         (a->operands[0]->uniform && !b->operands[0]->uniform);
}

void graph_align(const Graph *before, const Graph *after) {
  for (uint32_t at = before->exprs.count; at--;) {
    Expr *expr = before->exprs.items[at];
    if (expr->ordinal) expr->counterpart = number_table_get(&after->by_ordinal, expr->ordinal).pointer;
    const Expr *other = expr->counterpart;
    if (!other || expr_op_kind(expr) != expr_op_kind(other) || expr->operand_count != other->operand_count) continue;
    uint32_t swap = operands_are_swapped(expr, other);
    for (uint32_t i = 0; i < expr->operand_count; i++)
      if (!expr->operands[i]->counterpart && expr->operands[i]->type == other->operands[i ^ swap]->type)
        expr->operands[i]->counterpart = other->operands[i ^ swap];
  }
}
