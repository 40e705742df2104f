// The work on one family, shared by its schedule (family.c), its use of the real engine (samples.c) and
// its report (rules.c).
#pragma once
#include "check/prove/engine.h"
#include "check/prove/prove.h"

// How far a typing has got. A family has got as far as its least member.
typedef enum { STANDING_LICENSED, STANDING_UNTRIED, STANDING_TESTED, STANDING_PROVED, STANDING_IDLE } Standing;

typedef struct {
  uint32_t typing, setting;
} InstanceId;

typedef struct {
  const Instances *instances;
  Engine engine;
  Standing *standings;    // by typing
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
  double started;
  Member *members;
  Report report;
  bool settled;              // as refuted or unknown
  const char *licence_types; // of the licences in the report
  int licence_interest;
} Prover;

// Empties the scratch arena, and frees the last sample.
void prover_clear(Prover *prover);
// Moves the prover's text to the report's arena.
const char *prover_take_text(Prover *prover);

// Has the engine rewrite the claim's counterexample. Returns true if the difference is licensed, and else settles.
bool license_or_refute(Prover *prover, Member *member, InstanceId id, const RuleClaim *claim, const Answer *answer);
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
