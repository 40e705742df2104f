// The instances of one compiled rule: a typing of its pattern, with a setting of its ops' flags and modes.
//
// Typings are every combination of the common integers, the float formats and the types that the rule names. Then each
// other width comes in, in each place that admits it and beside the types that matter to it (typings.c).
//
// Settings vary every predicate, every rounding mode, and each flag that the rule depends on; any other flag is
// absent, which leaves the pattern the least freedom. reassoc, arcp, contract and afn change no value, so those of them
// that the rule never names vary as one.
#pragma once
#include "check/prove/claim.h"
#include "check/prove/mentions.h"

// In the order in which they are proved.
typedef enum {
  // Each type is i1, i8, i16, i32, i64, index, f16, bf16, f32 or f64, in each place that admits one of those. If there
  // is no such typing, all count as common. A rule is proved only if it is proved at all of these.
  TIER_COMMON,
  TIER_NAMED, // it has a type that the rule names, or a width next to a number that it names
  TIER_SMALL, // no lane is wider than 8 bits
  TIER_RARE,
} Tier;

typedef struct {
  const Type *types; // by slot
  uint32_t index_width;
  Tier tier;
  uint32_t bits;   // of all its slots
  uint32_t serial; // keeps sorting stable
} Typing;

// Some of an op's flags, which take the values 0 and `bits`; or with no bits its mode, which is one of those in
// `modes`.
typedef struct {
  uint8_t slot;
  OpFlags bits;
  uint16_t modes;
} Axis;

// A number with a digit for each axis. The first axis is the most significant.
typedef uint64_t Setting;

typedef struct {
  Context *context;
  const RuleBook *book;
  const Rule *rule;
  const RuleNode *nodes;
  Mentions mentions;
  const RuleNode *patterns[RULE_MAX_SLOTS]; // by slot; NULL for a part of a complex constant
  VEC(Typing) typings;                      // by tier, and then narrowest first
  bool typings_cut;                         // there were too many to list
  VEC(Axis) axes;                           // by slot
  Setting setting_count;
} Instances;

// The lane types that every rule is tried at in every combination.
TypeList prove_lane_types(Arena *arena, Context *context);
Instances *instances_of(Arena *arena, Context *context, const RuleBook *book, const Rule *rule, TypeList lane_types);
// The rule may not admit it.
RuleInstance instance_at(const Instances *instances, uint32_t typing, Setting setting);
// The first setting from `first` on that the rule admits at this typing, or `setting_count` if there is none.
Setting next_setting(const Instances *instances, uint32_t typing, Setting first);

// Fills in `typings`, given the patterns and mentions.
void list_typings(Arena *arena, Instances *instances, TypeList lane_types);
// Its distinct types from the operands to the root, as in "f16/f32".
void put_typing(Buffer *out, const Instances *instances, const Typing *typing);
