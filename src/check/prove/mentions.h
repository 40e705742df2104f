// What a rule names, outside `prefer`: the places where it is likeliest to be wrong.
#pragma once
#include "rule/book.h"

typedef struct {
  VEC(LaneType) types;       // integers and floats
  VEC(uint32_t) numbers;     // each that could be a width, as a literal or worked out from literals
  VEC(uint32_t) plain;       // those of them that it does not turn into a lane
  VEC(NodeId) literals;      // each EXPR_LITERAL that is a number, and each EXPR_REAL
  OpFlags flags;             //
  bool has_index;            // the type
  bool has_index_op;         // of the index dialect, which promises to be right at either width
  bool converts;             // between integers and floats
  bool has_vast_width;       // it compares a width with a number that is too great for a lane
  const OpRow *not_lanewise; // an op that may mean more than a function of single lanes; NULL if it has none
} Mentions;

Mentions mentions_of(Arena *arena, Context *context, const RuleBook *book, const Rule *rule);
