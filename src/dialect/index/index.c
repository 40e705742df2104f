// The index dialect. Its constants are held in 64 bits, but the target may have 32, so a fold must be right at both.
#include "dialect/common/rows.h"
#include "exec/emit/emit.h"

enum { NARROW_WIDTH = 32 };
#define NARROW_MIN ((uint64_t)1 << (NARROW_WIDTH - 1))

static const Enum *const enums[] = {
    &(const Enum){
        .name = "index.cmp_predicate", .cases = integer_predicates, .spelled_apart = true, .flag_mask = FLAGS_MODE},
    NULL,
};

static void name_constant(Printer *printer, const Body *body, Op op, uint32_t index, Buffer *name) {
  (void)printer, (void)index;
  put_integer_constant_name(name, "idx", value_constant(body, op));
}

static void verify_cast(Verifier *verifier, const Body *body, Op op) {
  REQUIRE(verifier, op_operand_type(body, op, 0)->kind != value_type(body, op)->kind,
          "must cast an index to an integer, or an integer to an index");
}

static OpKind constant_kind(Attr value, Type type) {
  if (attr_is_poison(value)) return OP_UB_POISON;
  if (value->kind != ATTR_INTEGER || value->type != type) return 0;
  if (type->kind == TYPE_INDEX) return OP_INDEX_CONSTANT;
  return type_is_bool(type) ? OP_INDEX_BOOL_CONSTANT : 0;
}

static bool fold_allowed(const LaneOp *op, const uint64_t *const operands[], uint64_t *const results[]) {
  // A cast can only become an index or an i1, and then its low bits are the same at both widths.
  if (op->meaning == MEANING_CASTS || op->meaning == MEANING_CASTU) return true;

  uint64_t mask = word_mask(NARROW_WIDTH), a = *operands[0] & mask, b = *operands[1] & mask;
  // MLIR leaves this one alone, so its normal form has the op.
  if (op->meaning == MEANING_CEILDIVS && a == NARROW_MIN && word_signed(b, NARROW_WIDTH) > 1) return false;

  LaneOp narrow = *op;
  narrow.operands[0] = narrow.operands[1] = lane_integer(NARROW_WIDTH);
  if (op->meaning != MEANING_CMPI) narrow.results[0] = lane_integer(NARROW_WIDTH);
  uint64_t result = 0;
  LaneStatus status = lane_eval(&narrow, (const uint64_t *const[]){&a, &b}, (uint64_t *const[]){&result});
  // Undefined with a divisor that is not 0 is the minimum over -1, which MLIR takes to wrap.
  if (status & LANE_UB && b != 0)
    result = NARROW_MIN;
  else if (status & LANE_NO_VALUE)
    return false;
  return result == (*results[0] & mask);
}

static void run_sizeof(Emitter *emitter, const Body *body, Op op) {
  (void)body, (void)op;
  emit_set(emitter, emit_result(emitter, 0), emit_index(emitter, emitter_mode(emitter).index_width));
}

static const OpRow rows[] = {
#include "dialect/index/ops.def"
};

const Dialect index_dialect = {
    .name = "index",
    .rows = rows,
    .row_count = COUNT_OF(rows),
    .complete = true,
    .enums = enums,
    .constant_kind = constant_kind,
    .fold_allowed = fold_allowed,
};
