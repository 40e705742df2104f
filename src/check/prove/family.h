// The work on one family, shared by its schedule (family.c), its use of the real engine (samples.c) and
// its report (rules.c).
#pragma once
#include "check/prove/engine.h"
#include "check/prove/prove.h"

// How far an instance has got, or a typing. A family has got as far as its least member.
typedef enum {
  STANDING_UNTRIED, // no input on which the rule applies was run
  STANDING_TESTED,
  STANDING_DECIDED, // proved or licensed, at every setting
  STANDING_IDLE,    // the rule does not apply
} Standing;

typedef struct {
  Standing standing;
  bool is_licensed; // some difference was found
} Progress;

typedef struct {
  uint32_t typing;
  Setting setting;
} InstanceId;

typedef struct {
  const Instances *instances;
  Engine engine;
  bool has_normal_form;   // which proves it at every width
  Progress *progress;     // by typing
  NumberTable flags_seen; // the settings at which the licensing flags that the engine gives have been checked
  VEC(InstanceId) firing; // instances in which the rule's conditions were seen to hold
  uint32_t fired;         // samples that the engine rewrote
  bool may_fire;          // the search for such a sample was inconclusive
} Member;

typedef struct {
  Arena *arena;  // of the report
  Arena scratch; // for one instance
  Buffer text;
  Rewritten rewritten;
  Context *context;
  const Family *family;
  TypeList lane_types;
  Effort effort;
  Member *members;
  NameTable attempts; // by the key of each claim whose proof was tried, its Standing plus 1
  Report report;
  bool settled;              // as refuted or unknown
  const char *licence_types; // of the licences in the report
  int licence_interest;
} Prover;

// Empties the scratch arena, and frees the last sample.
void prover_clear(Prover *prover);
// Moves the prover's text to the report's arena.
const char *prover_take_text(Prover *prover);

// Has the engine rewrite a counterexample to the claim, and checks what it gives. If a licence covers that difference,
// returns whether the rewrite is VERDICT_LICENSED or only VERDICT_TESTED. Otherwise it settles.
Verdict license_or_refute(Prover *prover, Member *member, InstanceId id, const RuleClaim *claim, const Input *found);
// Has the engine rewrite one sample of the instance, and settles if what it gives is wrong. The number picks its shape
// and constants.
void check_sample(Prover *prover, Member *member, InstanceId id, uint32_t number);
// Checks what the engine gives on samples of each shape, having searched for constants on which it fires.
void check_samples(Prover *prover, Member *member);

// Settles the verdict, with the prover's text as the reason.
void report_unknown(Prover *prover);
// Adds the instance's types and flags.
void report_instance(Prover *prover, const Member *member, InstanceId id);
// Settles the verdict. The answer is about the last sample that was rewritten.
void report_refuted(Prover *prover, const Member *member, InstanceId id, const Sample *sample, const Answer *answer,
                    RunMode mode);
// Sums up a family that nothing has settled.
void report_coverage(Prover *prover);
