// The schedule for one family. First, whatever the clock says: every integer instance up to i8, and a quota of the
// others on sampled inputs. Then more of those, and proofs tier by tier, each in its share of the time. Last, and again
// whatever the clock says, the real engine.
#include "check/prove/family.h"
#include "check/refine.h"
#include "support/os/clock.h"

enum {
  SCREEN_QUOTA = 256,   // instances
  LICENCE_COST = 32,    // of that quota
  SCREEN_INPUTS = 1024, // for each
  PROOF_INPUTS = 128,   // before the solver is asked
  CHEAPER_THAN_SOLVER = 1 << 14,
  SURER_THAN_SOLVER = 1 << 17, // two i8, with their poison
  MOST_ENUMERATED = 1 << 21,
  MOST_ENUMERATED_SMALL = 1 << 27,
};
static const double AMPLE = 30, ENDLESS = 3600; // seconds
static const double SCREEN_SHARE = 0.2, QUESTION_SHARE = 0.25;
static const double TIER_ENDS[TIER_COUNT] = {[TIER_SMALL] = 0.4, [TIER_COMMON] = 0.85, [TIER_RARE] = 1};

// One typing of one member.
typedef struct {
  Member *member;
  uint32_t typing;
} Case;
typedef VEC(Case) Cases;

typedef enum { AIM_SCREEN, AIM_PROVE, AIM_PROVE_UNTIMED } Aim;

void prover_clear(Prover *prover) {
  if (prover->rewritten.module) module_free(prover->rewritten.module);
  prover->rewritten.module = NULL;
  arena_reset(&prover->scratch);
}

static bool is_over(const Prover *prover) { return prover->settled || atomic_load(prover->effort.cancelled); }

// Until that share of the family's time has passed.
static double seconds_left(const Prover *prover, double share) {
  return prover->started + share * prover->effort.seconds - seconds_now();
}

static const Typing *typing_of(Case at) { return &at.member->instances->typings.items[at.typing]; }
static bool is_untimed(Case at) { return typing_is_small_integral(typing_of(at)); }

// One instance

static uint64_t input_count(const Question *question) {
  Places parameters = question->before->functions[0]->parameters;
  uint32_t bits = 0;
  for (uint32_t i = 0; i < parameters.count; i++) {
    Type type = parameters.items[i].type;
    bits += type->kind == TYPE_COMPLEX ? 2 * type->type->lane.width : type->lane.width;
  }
  return bits < 64 ? (uint64_t)1 << bits : UINT64_MAX;
}

static Answer ask(Prover *prover, const Question *question, uint32_t index_width, Aim aim) {
  Effort effort = prover->effort;
  effort.index_width = index_width;
  if (aim == AIM_SCREEN) {
    effort.most_enumerated = effort.samples = SCREEN_INPUTS;
    effort.solver = NULL;
    effort.seconds = ENDLESS;
    return refine(&prover->scratch, question, &effort);
  }
  effort.most_enumerated = aim == AIM_PROVE_UNTIMED ? SURER_THAN_SOLVER : CHEAPER_THAN_SOLVER;
  effort.samples = PROOF_INPUTS;
  // Enumerating three i8 takes seconds, so the solver is given ample time to spare that.
  effort.seconds = aim == AIM_PROVE_UNTIMED ? AMPLE : effort.seconds * QUESTION_SHARE;
  Answer answer = refine(&prover->scratch, question, &effort);
  if (answer.verdict != VERDICT_TESTED) return answer;
  if (aim == AIM_PROVE_UNTIMED) {
    effort.most_enumerated = MOST_ENUMERATED_SMALL;
    effort.seconds = ENDLESS;
  } else {
    if (input_count(question) >= MOST_ENUMERATED) return answer;
    effort.most_enumerated = MOST_ENUMERATED;
    effort.solver = NULL;
  }
  return refine(&prover->scratch, question, &effort);
}

static void give_up(Prover *prover, const Member *member, InstanceId id, const char *reason) {
  put_text(&prover->text, reason ? reason : "an instance could not be checked");
  report_unknown(prover);
  report_instance(prover, member, id);
}

// Gives STANDING_IDLE if the rule does not apply there, or if this settles the verdict.
static Standing try_instance(Prover *prover, Case at, uint32_t setting, Aim aim) {
  Member *member = at.member;
  InstanceId id = {at.typing, setting};
  RuleInstance instance = instance_at(member->instances, at.typing, setting);
  prover_clear(prover);
  RuleClaim claim;
  ClaimStatus status = rule_claim(&prover->scratch, &instance, &claim);
  if (status == CLAIM_UNSUPPORTED) give_up(prover, member, id, claim.obstacle);
  if (status != CLAIM_MADE) return STANDING_IDLE;

  Answer answer = ask(prover, &claim.question, instance.index_width, aim);
  if (answer.verdict == VERDICT_UNKNOWN) give_up(prover, member, id, answer.note);
  if (answer.verdict == VERDICT_REFUTED && license_or_refute(prover, member, id, &claim, &answer))
    answer.verdict = VERDICT_LICENSED;
  if (prover->settled) return STANDING_IDLE;
  prover->report.answer.inputs += answer.inputs;
  prover->report.answer.defined_inputs += answer.defined_inputs;
  if (answer.defined_inputs) VEC_PUSH(prover->arena, member->firing, id);
  if (answer.verdict == VERDICT_LICENSED) return STANDING_LICENSED;
  return answer.verdict == VERDICT_TESTED ? STANDING_TESTED : STANDING_PROVED;
}

// One setting proves nothing of its typing.
static void note_tried(Case at, Standing of_instance) {
  Standing *standing = &at.member->standings[at.typing];
  if (of_instance == STANDING_LICENSED)
    *standing = STANDING_LICENSED;
  else if (of_instance != STANDING_IDLE && *standing == STANDING_UNTRIED)
    *standing = STANDING_TESTED;
}

// The phases

// Members take turns, so that time running out leaves none untried.
static void list_tier(Prover *prover, Tier tier, Cases *cases) {
  uint32_t count = prover->family->count;
  uint32_t *next = ARENA_NEW(prover->arena, uint32_t, count);
  for (bool more = true; more;) {
    more = false;
    for (uint32_t i = 0; i < count; i++) {
      const Instances *instances = prover->members[i].instances;
      while (next[i] < instances->typings.count && instances->typings.items[next[i]].tier != tier) next[i]++;
      if (next[i] == instances->typings.count) continue;
      VEC_PUSH(prover->arena, *cases, (Case){&prover->members[i], next[i]++});
      more = true;
    }
  }
}

// Stops at the first setting that is not proved.
static void prove_case(Prover *prover, Case at, Aim aim) {
  Standing *standing = &at.member->standings[at.typing];
  Standing least = STANDING_IDLE;
  if (*standing == STANDING_LICENSED) return;
  for (uint32_t setting = 0; setting < at.member->instances->setting_count; setting++) {
    if (is_over(prover) || (aim == AIM_PROVE && seconds_left(prover, TIER_ENDS[typing_of(at)->tier]) <= 0)) return;
    Standing got = try_instance(prover, at, setting, aim);
    note_tried(at, got);
    if (got < least) least = got;
    if (least < STANDING_PROVED && aim == AIM_PROVE) return;
  }
  *standing = least;
}

// Each round gives every case one setting, and neighbours different ones, so that a few rounds meet every typing and
// every setting.
static void screen(Prover *prover, Cases cases) {
  int64_t quota = SCREEN_QUOTA + (int64_t)LICENCE_COST * prover->family->count;
  bool more = true;
  for (uint32_t round = 0; more; round++) {
    more = false;
    for (uint32_t i = 0; i < cases.count; i++) {
      Case at = cases.items[i];
      uint32_t settings = at.member->instances->setting_count;
      if (round >= settings || is_untimed(at)) continue;
      if (is_over(prover) || (quota <= 0 && seconds_left(prover, SCREEN_SHARE) <= 0)) return;
      Standing got = try_instance(prover, at, (uint32_t)((hash_mix(1, i) % settings + round) % settings), AIM_SCREEN);
      note_tried(at, got);
      quota -= got == STANDING_LICENSED ? LICENCE_COST : got != STANDING_IDLE;
      more = true;
    }
  }
}

static void list_members(Prover *prover) {
  const Family *family = prover->family;
  prover->members = ARENA_NEW(prover->arena, Member, family->count);
  for (uint32_t i = 0; i < family->count; i++) {
    Member *member = &prover->members[i];
    member->instances = instances_of(prover->arena, prover->context, family->book, &family->first[i],
                                     prover->lane_types, prover->effort.index_width);
    member->engine = engine_for(prover->arena, member->instances);
    member->standings = ARENA_NEW(prover->arena, Standing, member->instances->typings.count);
    for (uint32_t j = 0; j < member->instances->typings.count; j++) member->standings[j] = STANDING_UNTRIED;
  }
}

static void run_schedule(void *argument) {
  Prover *prover = argument;
  list_members(prover);
  Cases common_first = {0};
  list_tier(prover, TIER_COMMON, &common_first);
  list_tier(prover, TIER_SMALL, &common_first);
  list_tier(prover, TIER_RARE, &common_first);

  for (uint32_t i = 0; i < common_first.count; i++)
    if (is_untimed(common_first.items[i])) prove_case(prover, common_first.items[i], AIM_PROVE_UNTIMED);
  prover->started = seconds_now();
  screen(prover, common_first);
  // The quota does not eat into the time for proofs.
  double overrun = -seconds_left(prover, SCREEN_SHARE);
  if (overrun > 0) prover->started += overrun;
  for (Tier tier = 0; tier < TIER_COUNT; tier++) {
    for (uint32_t i = 0; i < common_first.count; i++) {
      Case at = common_first.items[i];
      if (typing_of(at)->tier == tier && !is_untimed(at)) prove_case(prover, at, AIM_PROVE);
    }
  }
  for (uint32_t i = 0; i < prover->family->count && !is_over(prover); i++) check_samples(prover, &prover->members[i]);
  if (!prover->settled) report_coverage(prover);
}

Report prove_family(Arena *arena, Context *context, const Family *family, TypeList lane_types, const Effort *effort) {
  Prover prover = {.arena = arena, .context = context, .family = family, .lane_types = lane_types, .effort = *effort};
  prover.report = (Report){
      .name = family_name(family), .file = family->book->text + family->first->file, .line = family->first->line};
  Failure failure;
  bool finished = attempt(run_schedule, &prover, &failure);
  prover_clear(&prover);
  arena_free(&prover.scratch);
  buffer_free(&prover.text);
  if (finished) return prover.report;
  fail_again_if_fatal(&failure);
  prover.report.answer = (Answer){.verdict = VERDICT_UNKNOWN, .note = arena_format(arena, "%s", failure.message)};
  return prover.report;
}
