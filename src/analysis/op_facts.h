// The facts of one value, from its definition alone or with those of its op's operands.
#pragma once
#include "ir/schema.h"
#include "ir/value_facts.h"

// What holds whatever the inputs are: of a constant, a dimension or an affine loop's counter, say.
Facts own_facts(const Body *body, Value value);
// Of a result of an op that has a meaning. May overwrite `operands`.
Facts meaning_facts(const Body *body, Value value, Facts operands[]);

// The facts of such an op must hold where an index has 32 bits too.
static inline bool is_index_op(const Body *body, Op op) { return op_schema(body, op)->dialect->any_index_width; }
