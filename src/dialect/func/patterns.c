// Turns an indirect call of a known function into a direct one.
#include "dialect/common/build.h"
#include "rewrite/pattern.h"

static bool call_known_function(Builder *builder, Op call) {
  Attr callee = value_constant(builder->body, op_operand(builder->body, call, 0));
  return callee && callee->kind == ATTR_SYMBOL &&
         REPLACE(builder, call, OP_FUNC_CALL, .operands = {op_group_operands(builder, call, "arguments")},
                 .properties = {PROPERTY("callee", callee)}, .like = call);
}

const Pattern func_patterns[] = {
    PATTERN(OP_FUNC_CALL_INDIRECT, "call_known_function", call_known_function),
    {0},
};
