// Restates a rule of arith's integer ops in spirv's, token by token. A twin is compiled and proved like any other
// rule, so nothing rests on this table being right.
#include "dialect/spirv/hooks.h"
#include "rule/compile/twin.h"
#include <stdio.h>

typedef enum { ON_INTEGERS, ON_BOOLEANS, SPELLINGS } Spelling;

typedef struct {
  const char *arith, *twins[SPELLINGS]; // with no logical op of its own, the first serves both
} Counterpart;

static const Counterpart ops[] = {
    {"addi", {"spirv.IAdd"}},
    {"subi", {"spirv.ISub"}},
    {"muli", {"spirv.IMul"}},
    {"divui", {"spirv.UDiv"}},
    {"divsi", {"spirv.SDiv"}},
    {"remui", {"spirv.UMod"}},
    {"remsi", {"spirv.SRem"}},
    {"andi", {"spirv.BitwiseAnd", "spirv.LogicalAnd"}},
    {"ori", {"spirv.BitwiseOr", "spirv.LogicalOr"}},
    {"xori", {"spirv.BitwiseXor", "spirv.LogicalNotEqual"}},
    {"shli", {"spirv.ShiftLeftLogical"}},
    {"shrui", {"spirv.ShiftRightLogical"}},
    {"shrsi", {"spirv.ShiftRightArithmetic"}},
    {"minsi", {"spirv.GL.SMin"}},
    {"maxsi", {"spirv.GL.SMax"}},
    {"minui", {"spirv.GL.UMin"}},
    {"maxui", {"spirv.GL.UMax"}},
    {"select", {"spirv.Select"}},
};

static const Counterpart comparisons[] = {
    {"eq", {"spirv.IEqual"}},        {"ne", {"spirv.INotEqual"}},
    {"slt", {"spirv.SLessThan"}},    {"sle", {"spirv.SLessThanEqual"}},
    {"sgt", {"spirv.SGreaterThan"}}, {"sge", {"spirv.SGreaterThanEqual"}},
    {"ult", {"spirv.ULessThan"}},    {"ule", {"spirv.ULessThanEqual"}},
    {"ugt", {"spirv.UGreaterThan"}}, {"uge", {"spirv.UGreaterThanEqual"}},
};

static const char *const complements[SPELLINGS] = {"spirv.Not", "spirv.LogicalNot"};

static const char *counterpart(const Counterpart *table, size_t count, const Token *token, Spelling twin) {
  for (size_t i = 0; i < count; i++)
    if (token_is(token, table[i].arith)) return table[i].twins[table[i].twins[twin] ? twin : ON_INTEGERS];
  return NULL;
}

static bool calls_op(const Context *context, const Token *token) {
  if (token->kind != TOKEN_WORD) return false;
  if (!token_is(token + 1, "(") && !token_is(token + 1, "[") && !token_is(token + 1, "<")) return false;
  static const char *const dialects[] = {"arith", "math"};
  for (size_t i = 0; i < COUNT_OF(dialects); i++) {
    char name[64];
    int size = snprintf(name, sizeof name, "%s.%.*s", dialects[i], SLICE_ARGS(token->text));
    if ((size_t)size < sizeof name && context_op_kind(context, slice_of(name))) return true;
  }
  return false;
}

// The comma of a last operand that is `-1` or `true`, in the list that `open` starts; else NULL.
static const Token *all_ones_operand(const Token *open) {
  const Token *close = open + 1;
  for (uint32_t depth = 0; depth || !token_is(close, ")"); close++) {
    if (close->kind == TOKEN_END) return NULL;
    depth += token_is(close, "(");
    depth -= token_is(close, ")");
  }
  if (token_is(close - 1, "true") && token_is(close - 2, ",")) return close - 2;
  return token_is(close - 1, "1") && token_is(close - 2, "-") && token_is(close - 3, ",") ? close - 3 : NULL;
}

// The name of the op's twin, or NULL. Marks in `dropped`, which starts at `op`, the tokens that the name makes
// needless.
static const char *translate_op(const Token *op, Spelling twin, bool *dropped) {
  if (token_is(op, "cmpi")) {
    const char *name = counterpart(comparisons, COUNT_OF(comparisons), op + 2, twin);
    if (!name || !token_is(op + 3, ">")) return NULL;
    dropped[1] = dropped[2] = dropped[3] = true;
    return name;
  }
  if (!token_is(op + 1, "(")) return NULL;
  if (token_is(op, "subi") && token_is(op + 2, "0") && token_is(op + 3, ",")) {
    dropped[2] = dropped[3] = true;
    return "spirv.SNegate";
  }
  const Token *operand = token_is(op, "xori") ? all_ones_operand(op + 1) : NULL;
  if (!operand) return counterpart(ops, COUNT_OF(ops), op, twin);
  for (; !token_is(operand, ")"); operand++) dropped[operand - op] = true;
  return complements[twin];
}

static const Token *restate(Context *context, Arena *arena, const Token *body, Spelling twin) {
  size_t count = 1;
  while (body[count - 1].kind != TOKEN_END) count++;
  bool *dropped = ARENA_NEW(arena, bool, count);
  Token *tokens = ARENA_NEW(arena, Token, count);
  bool differs = false;
  for (size_t from = 0, to = 0; from < count; from++) {
    if (dropped[from]) continue;
    Token *token = &tokens[to++];
    *token = body[from];
    if (!calls_op(context, &body[from])) continue;
    const char *name = translate_op(&body[from], twin, &dropped[from]);
    if (!name) return NULL;
    token->text = slice_of(name);
    differs = true;
  }
  return differs ? tokens : NULL;
}

static const Token *on_integers(Context *context, Arena *arena, const Token *body) {
  return restate(context, arena, body, ON_INTEGERS);
}
static const Token *on_booleans(Context *context, Arena *arena, const Token *body) {
  return restate(context, arena, body, ON_BOOLEANS);
}

const Twin spirv_twins[] = {{"spirv", on_integers}, {"spirv_logical", on_booleans}, {0}};
