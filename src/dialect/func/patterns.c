// Turns an indirect call of a known function into a direct one.
#include "dialect/ops.h"
#include "rewrite/rewriter.h"

static bool call_known_function(Rewriter *rewriter, Op call) {
  const Body *body = rewriter_body(rewriter);
  Attr callee = value_constant(body, op_operand(body, call, 0));
  if (!callee || callee->kind != ATTR_SYMBOL) return false;
  Arena *scratch = rewriter_scratch(rewriter);
  OpSpec spec = op_spec(body, call, scratch);
  spec.kind = OP_FUNC_CALL;
  spec.operands++;
  spec.operand_count--;
  spec.properties = dictionary_with(body->context, spec.properties, SLICE("callee"), callee);
  spec.attributes = NULL;
  Op direct = rewriter_create(rewriter, &spec);
  Value *results = ARENA_NEW(scratch, Value, spec.result_count);
  for (uint32_t i = 0; i < spec.result_count; i++) results[i] = op_result(direct, i);
  rewriter_replace(rewriter, call, results);
  return true;
}

const Pattern func_patterns[] = {
    {OP_FUNC_CALL_INDIRECT, "call_known_function", call_known_function},
    {0},
};
