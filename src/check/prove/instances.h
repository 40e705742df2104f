// The instances of one compiled rule: a typing of its pattern, with a setting of its ops' flags and modes.
//
// Typings are all that the rows and the rule admit over a fixed list of lane types and those that the rule names.
// Settings vary every predicate, every rounding mode, and each flag that the rule depends on; any other flag is
// absent, which leaves the pattern the least freedom. reassoc, arcp, contract and afn change no value, so those of them
// that the rule never names vary as one.
#pragma once
#include "check/prove/claim.h"

// In the order in which they are proved.
typedef enum {
  TIER_SMALL,  // no lane is wider than 8 bits
  TIER_COMMON, // what programs mostly use: i1, i8 to i64, index, f16, bf16, f32 and f64
  TIER_RARE,
  TIER_COUNT
} Tier;

typedef struct {
  const Type *types; // by slot
  uint32_t index_width;
  Tier tier;
  uint32_t bits;   // of all its slots
  uint32_t serial; // keeps sorting stable
  bool is_integral;
} Typing;

static inline bool typing_is_small_integral(const Typing *typing) {
  return typing->is_integral && typing->tier == TIER_SMALL;
}

// Some of an op's flags, which take the values 0 and `bits`; or with no bits its mode, which is one of those in
// `modes`.
typedef struct {
  uint8_t slot;
  OpFlags bits;
  uint16_t modes;
} Axis;

typedef struct {
  Context *context;
  const RuleBook *book;
  const Rule *rule;
  const RuleNode *nodes;
  const RuleNode *patterns[RULE_MAX_SLOTS]; // by slot; NULL for a part of a complex constant
  VEC(Typing) typings;                      // by tier, and then narrowest first
  VEC(Axis) axes;
  uint32_t setting_count;
  bool settings_sampled, typings_cut; // there were too many to list
} Instances;

// The lane types that every rule is tried at.
TypeList prove_lane_types(Arena *arena, Context *context);
Instances *instances_of(Arena *arena, Context *context, const RuleBook *book, const Rule *rule, TypeList lane_types,
                        uint32_t index_width);
// The rule may not admit it.
RuleInstance instance_at(const Instances *instances, uint32_t typing, uint32_t setting);
// Its distinct types from the operands to the root, as in "f16/f32".
void put_typing(Buffer *out, const Instances *instances, const Typing *typing);
