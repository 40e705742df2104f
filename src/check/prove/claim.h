// What one instance of a compiled rule claims, as a Question.
//
// The pattern's variables and constants are the parameters. BEFORE assumes all that the engine tests but `prefer`, and
// that each expression which the engine would evaluate is defined; then it computes the pattern. AFTER computes the
// replacement. Where the rule does not apply BEFORE has undefined behaviour, so Answer.defined_inputs counts firings.
// One gap: where a condition reads bits that MLIR leaves open (of a NaN that it computes, or maxnumf of two zeros), the
// claim covers only the constants for which it holds whatever those bits are.
#pragma once
#include "check/question.h"
#include "rule/book.h"

// All of a match but its values.
typedef struct {
  Context *context;
  const RuleBook *book;
  const Rule *rule;
  // The type of every slot's value, never a vector or tensor. An op with two results has that of the result matched
  // (the root: of its first). The two slots after a MATCH_COMPLEX have the type of its parts.
  Type types[RULE_MAX_SLOTS];
  // Of each slot that a MATCH_OP binds, as the op stores them, with the predicate or rounding mode. Otherwise 0.
  OpFlags flags[RULE_MAX_SLOTS];
  uint8_t swaps; // as in RuleForm
  // Of the target, 64 or 32. The engine holds an index in 64 bits: at 32, a constant is an i64 parameter, of which the
  // ops see the low half.
  uint32_t index_width;
  // The engine is told that the target may have that width. It then applies a rule only where evaluating it at that
  // width too gives the same, so the claim evaluates it there.
  bool width_is_told;
} RuleInstance;

#define ALL_SLOTS UINT64_MAX

// It is cheap. False if the engine can never fire here, whatever the constants: a matched op would not verify, a
// literal does not fit, a condition fails, or the replacement cannot be made. True promises nothing. It reads the flags
// of these slots alone, and is false only if no flags of the others would do.
bool rule_admits_flags(const RuleInstance *instance, uint64_t slots);

// Sets of slots, outside `prefer`.
typedef struct {
  uint64_t kept;        // the replacement uses their values
  uint64_t asked_shape; // is_scalar is given them
} ValueUses;

ValueUses rule_value_uses(const RuleNode *nodes, const Rule *rule);
// The slots, and all that their values are computed from.
uint64_t rule_slots_beneath(const RuleNode *nodes, const Rule *rule, uint64_t slots);

// For each slot, the flags of its op that the rule reads or copies, outside `prefer`, or that change a value which the
// replacement keeps or `known` reads. FLAGS_MODE stands for its predicate or rounding mode, unless the pattern fixes
// that. Only bits that the op can carry are set. Any other flag only widens what the pattern may give, but a rounding
// mode that is not read still changes it.
void rule_flags_read(Context *context, const RuleBook *book, const Rule *rule, OpFlags read[RULE_MAX_SLOTS]);

// What a parameter stands for. A literal or poison in the pattern is no parameter.
typedef enum {
  PARAMETER_VALUE,    // a MATCH_ANY
  PARAMETER_CONSTANT, // a MATCH_CONSTANT, or a part of a MATCH_COMPLEX; never poison
  PARAMETER_FACT,     // an i1 that the lanes do not decide, is_scalar of the slot; never poison
} ParameterRole;

typedef struct {
  const char *name; // as in the rule's text, or "_3" after its slot
  ParameterRole role;
  uint8_t slot;
} ClaimParameter;

typedef struct {
  Question question; // its results are the root's, less those that must be unused
  const ClaimParameter *parameters;
  uint32_t parameter_count;
  OpFlags licences;     // the licensing flags that the replacement's ops may be given, which the question ignores
  const char *obstacle; // why there is no question, under CLAIM_UNSUPPORTED
} RuleClaim;

typedef enum {
  CLAIM_MADE,
  CLAIM_RULED_OUT,   // the rule never fires in this instance
  CLAIM_UNSUPPORTED, // it may fire, but cannot be put as a question: the verdict is unknown
} ClaimStatus;

// Everything is in `arena`. Threads may call all of these at once.
ClaimStatus rule_claim(Arena *arena, const RuleInstance *instance, RuleClaim *claim);
// Claims with the same key ask the same question, as those of `i64` and `index` often do, or of a rule and its twin.
Slice claim_key(Arena *arena, const RuleClaim *claim);
