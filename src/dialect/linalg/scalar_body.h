// The body that a named op's custom syntax leaves out. It is planned from the row's notation (definition.h) and the
// element types; the plan then builds a region, or tells whether a region is that body.
#pragma once
#include "ir/builder.h"

// The cases of #linalg.elementwise_kind: X(name, and the op that it is on floats, on signless integers, on i1
// and on complex numbers, or 0).
// clang-format off
#define UNARY_FUNCTIONS(X)                                                                                             \
  X(exp, OP_MATH_EXP, 0, 0, 0)                                                                                      \
  X(log, OP_MATH_LOG, 0, 0, 0)                                                                                      \
  X(abs, OP_MATH_ABSF, 0, 0, 0)                                                                                     \
  X(ceil, OP_MATH_CEIL, 0, 0, 0)                                                                                    \
  X(floor, OP_MATH_FLOOR, 0, 0, 0)                                                                                  \
  X(negf, OP_ARITH_NEGF, 0, 0, 0)                                                                                   \
  X(reciprocal, OP_ARITH_DIVF, 0, 0, 0)                                                                             \
  X(round, OP_MATH_ROUND, 0, 0, 0)                                                                                  \
  X(sqrt, OP_MATH_SQRT, 0, 0, 0)                                                                                    \
  X(rsqrt, OP_MATH_RSQRT, 0, 0, 0)                                                                                  \
  X(square, OP_ARITH_MULF, 0, 0, 0)                                                                                 \
  X(tanh, OP_MATH_TANH, 0, 0, 0)                                                                                    \
  X(erf, OP_MATH_ERF, 0, 0, 0)
#define BINARY_FUNCTIONS(X)                                                                                            \
  X(add, OP_ARITH_ADDF, OP_ARITH_ADDI, OP_ARITH_ORI, OP_COMPLEX_ADD)                                                \
  X(sub, OP_ARITH_SUBF, OP_ARITH_SUBI, 0, OP_COMPLEX_SUB)                                                           \
  X(mul, OP_ARITH_MULF, OP_ARITH_MULI, OP_ARITH_ANDI, OP_COMPLEX_MUL)                                               \
  X(div, OP_ARITH_DIVF, OP_ARITH_DIVSI, 0, OP_COMPLEX_DIV)                                                          \
  X(div_unsigned, 0, OP_ARITH_DIVUI, 0, 0)                                                                          \
  X(max_signed, OP_ARITH_MAXIMUMF, OP_ARITH_MAXSI, OP_ARITH_MAXSI, 0)                                               \
  X(min_signed, OP_ARITH_MINIMUMF, OP_ARITH_MINSI, OP_ARITH_MINSI, 0)                                               \
  X(max_unsigned, 0, OP_ARITH_MAXUI, 0, 0)                                                                          \
  X(min_unsigned, 0, OP_ARITH_MINUI, 0, 0)                                                                          \
  X(powf, OP_MATH_POWF, 0, 0, 0)
#define TERNARY_FUNCTIONS(X) X(select, 0, 0, 0, 0)
// clang-format on
#define SCALAR_FUNCTIONS(X) UNARY_FUNCTIONS(X) BINARY_FUNCTIONS(X) TERNARY_FUNCTIONS(X)

#define AS_ENUMERATOR(name, ...) FUNCTION_##name,
typedef enum { SCALAR_FUNCTIONS(AS_ENUMERATOR) } ScalarFunction;
#undef AS_ENUMERATOR

typedef enum { CAST_SIGNED, CAST_UNSIGNED } CastKind;

typedef struct ScalarBody ScalarBody;
const ScalarBody *compile_scalar_body(Arena *arena, Context *context, const char *notation);

enum { MAX_PLANNED_VALUES = 48, MAX_PLANNED_OPERANDS = 3 };

// A block argument, or an op whose operands are earlier values of the plan.
typedef struct {
  Type type;
  OpKind kind;
  uint8_t operand_count, operands[MAX_PLANNED_OPERANDS];
  Attr constant, properties;
} PlannedValue;

typedef struct {
  Context *context;
  uint32_t argument_count, count;
  PlannedValue values[MAX_PLANNED_VALUES]; // the arguments first, and the linalg.yield last
  Type yielded;                            // which may not be the output's element
  // If there is no such body, the first thing that cannot be done, such as "add" or "cast", and to which types.
  const char *refused;
  Type refused_types[2];
} BodyPlan;

// The properties that choose among an op's bodies. Either may be NULL.
typedef struct {
  Attr cast, function;
} BodyChoice;

uint32_t body_argument_count(Context *context, OpKind kind, BodyChoice choice);
// There are that many element types. False if the op has no body for them.
bool plan_body(BodyPlan *plan, Context *context, OpKind kind, BodyChoice choice, const Type *elements);
// Fills an empty region.
void build_body(const Builder *outer, Region *region, const BodyPlan *plan);
// Whether a named op's region is the one that its custom syntax stands for.
bool has_planned_body(const Body *body, Op op);
