// A dialect's way to restate rules in its own ops, which a rule file asks for with `also NAME`.
#pragma once
#include "ir/context.h"
#include "rule/compile/tokens.h"

typedef struct Twin {
  const char *name;
  // A rule's body in the dialect's ops; NULL if it has no op to replace, or one that the dialect lacks.
  const Token *(*restate)(Context *context, Arena *arena, const Token *body);
} Twin;
