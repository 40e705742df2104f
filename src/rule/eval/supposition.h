// What a rule's conditions say when just one thing is known of a match. The matcher's quick test is made of these.
#pragma once
#include "rule/book.h"

typedef enum {
  SUPPOSE_PREDICATE, // `number`
  SUPPOSE_NO_FLAG,   // the flag `number` is missing
  SUPPOSE_NOT_BOOL,
  SUPPOSE_NOT_CONSTANT,
} SuppositionKind;

// About the value in `slot`, or the op that gives it.
typedef struct {
  SuppositionKind kind;
  uint32_t slot;
  int64_t number;
} Supposition;

// Whether the rule cannot apply then, whatever else holds.
bool rule_is_ruled_out(const RuleNode *nodes, const Rule *rule, Supposition supposition);
