// The greedy driver's view of a plan, and the two rewrites that every plan has besides its rules and patterns.
#pragma once
#include "rewrite/greedy.h"

// Stands for any depth of rule from there up.
enum { MAX_REACH = 0x3F };

typedef struct PatternLink {
  const Pattern *pattern;
  struct PatternLink *next;
} PatternLink;

struct GreedyPlan {
  const Matcher *folds, *builders;
  const FoldPolicy *policy; // NULL if evaluation is disabled
  bool commutes;
  uint8_t reach; // the heat of a value that has changed
  PatternLink *patterns[MAX_OP_KINDS];
};

// Each returns whether it has rewritten the op.
bool move_constants_right(Rewriter *rewriter, Op op);
bool evaluate_op(Rewriter *rewriter, const FoldPolicy *policy, Op op);
