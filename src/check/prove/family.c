// The schedule for one family. First, whatever the clock says, the normal form, and samples at every typing. Then
// proofs at the common typings, on which the verdict turns, and with the time that is left at the others. Last, and
// again whatever the clock says, the real engine.
#include "check/prove/family.h"
#include "check/prove/normal_form.h"
#include "check/refine.h"
#include "support/os/clock.h"

enum {
  SCREEN_QUOTA = 1024,    // instances at the common typings, and as many at the others; but one at each at least
  SCREEN_INPUTS = 64,     // for each at least
  SCREEN_TOTAL = 1 << 17, // inputs, which a family of few typings shares out
  MOST_SCREEN_INPUTS = 1024,
  MOST_VACUOUS = 16,     // settings of one typing that are tried in search of an input on which the rule applies
  PROOF_INPUTS = 128,    // before the solver is asked
  LAST_INPUTS = 1 << 15, // after it has given up
  CHEAPER_THAN_SOLVER = 1 << 14,
  MOST_ENUMERATED = 1 << 21,
};
static const double ENDLESS = 3600; // seconds
static const double COMMON_SHARE = 0.85, QUESTION_SHARE = 0.4;

// One typing of one member.
typedef struct {
  Member *member;
  uint32_t typing;
} Case;
typedef VEC(Case) Cases;

// With no inputs, a proof that must end by the deadline.
typedef struct {
  uint32_t inputs;
  double deadline;
} Aim;

void prover_clear(Prover *prover) {
  if (prover->rewritten.module) module_free(prover->rewritten.module);
  prover->rewritten.module = NULL;
  arena_reset(&prover->scratch);
}

static bool is_over(const Prover *prover) { return prover->settled || atomic_load(prover->effort.cancelled); }
static Progress *progress_of(Case at) { return &at.member->progress[at.typing]; }

// One instance

static Answer ask(Prover *prover, const Question *question, Aim aim) {
  Effort effort = prover->effort;
  effort.index_width = question->before->mode.index_width;
  if (aim.inputs) {
    effort.most_enumerated = effort.samples = aim.inputs;
    effort.solver = NULL;
    effort.only_runs = true;
    effort.seconds = ENDLESS;
    return refine(&prover->scratch, question, &effort);
  }
  double left = aim.deadline - seconds_now();
  effort.seconds = left < effort.seconds * QUESTION_SHARE ? left : effort.seconds * QUESTION_SHARE;
  effort.samples = PROOF_INPUTS;
  effort.most_enumerated = CHEAPER_THAN_SOLVER;
  if (effort.solver) {
    Answer answer = refine(&prover->scratch, question, &effort);
    if (answer.verdict == VERDICT_PROVED || answer.verdict == VERDICT_REFUTED) return answer;
  }
  // The solver may know too little of a library function.
  effort.most_enumerated = MOST_ENUMERATED;
  effort.samples = LAST_INPUTS;
  effort.only_runs = effort.solver != NULL; // the terms have had their turn
  effort.solver = NULL;
  return refine(&prover->scratch, question, &effort);
}

static void give_up(Prover *prover, const Member *member, InstanceId id, const char *reason) {
  put_text(&prover->text, reason ? reason : "an instance could not be checked");
  report_unknown(prover);
  report_instance(prover, member, id);
}

// A claim ignores the flags that only license, so the engine's output is checked for each set of them that it gives.
static void check_licensing_flags(Prover *prover, Member *member, InstanceId id, OpFlags licences) {
  uint64_t key = hash_mix(hash_mix(1, id.setting), licences) | 1;
  if (!licences || number_table_get(&member->flags_seen, key).number) return;
  uint32_t fired = member->fired;
  check_sample(prover, member, id, 0);
  number_table_slot(prover->arena, &member->flags_seen, key)->number = member->fired > fired;
}

// `applied` says whether that was seen on some input, or needs no seeing.
static Standing judge_claim(Prover *prover, Member *member, InstanceId id, const RuleClaim *claim, Aim aim,
                            bool *applied) {
  Answer answer = ask(prover, &claim->question, aim);
  bool ran_out = answer.verdict == VERDICT_UNKNOWN && (answer.inputs || !aim.inputs);
  if (answer.verdict == VERDICT_UNKNOWN && !ran_out) give_up(prover, member, id, answer.note);
  bool differs = answer.verdict == VERDICT_REFUTED;
  if (differs) answer.verdict = license_or_refute(prover, member, id, claim, &answer.counterexample.input);
  if (prover->settled) return STANDING_IDLE;
  prover->report.answer.inputs += answer.inputs;
  prover->report.answer.defined_inputs += answer.defined_inputs;
  member->progress[id.typing].is_licensed |= differs;
  if (answer.defined_inputs || differs) VEC_PUSH(prover->arena, member->firing, id);
  bool decided = answer.verdict == VERDICT_PROVED || answer.verdict == VERDICT_LICENSED;
  *applied = answer.defined_inputs || differs || (decided && !answer.inputs);
  return decided ? STANDING_DECIDED : *applied ? STANDING_TESTED : STANDING_UNTRIED;
}

// A proof is tried once for each question. What is licensed is not remembered, since that depends on the ops.
static Standing judge_once(Prover *prover, Member *member, InstanceId id, const RuleClaim *claim, Aim aim,
                           bool *applied) {
  Slice key = claim_key(&prover->scratch, claim);
  uint64_t known = name_table_get(&prover->attempts, key).number;
  if (known) return (Standing)(known - 1);
  Standing standing = judge_claim(prover, member, id, claim, aim, applied);
  key.data = arena_copy(prover->arena, key.data, key.size);
  if (!member->progress[id.typing].is_licensed)
    name_table_slot(prover->arena, &prover->attempts, key)->number = standing + 1;
  return standing;
}

// Gives STANDING_IDLE if the rule does not apply there, or if this settles the verdict.
static Standing try_instance(Prover *prover, Case at, Setting setting, Aim aim) {
  Member *member = at.member;
  InstanceId id = {at.typing, setting};
  RuleInstance instance = instance_at(member->instances, at.typing, setting);
  prover_clear(prover);
  RuleClaim claim;
  ClaimStatus status = rule_claim(&prover->scratch, &instance, &claim);
  if (status == CLAIM_UNSUPPORTED) give_up(prover, member, id, claim.obstacle);
  if (status != CLAIM_MADE) return STANDING_IDLE;
  bool applied = false;
  Standing standing = (aim.inputs ? judge_claim : judge_once)(prover, member, id, &claim, aim, &applied);
  if (applied && progress_of(at)->standing == STANDING_UNTRIED) progress_of(at)->standing = STANDING_TESTED;
  if (!prover->settled) check_licensing_flags(prover, member, id, claim.licences);
  return standing;
}

// One typing

// Samples about `wanted` settings, spread over them all and differently for each typing. That may be all that there
// are.
static void screen_case(Prover *prover, Case at, Setting wanted, uint32_t inputs) {
  const Instances *instances = at.member->instances;
  Setting count = instances->setting_count, stride = count / wanted, first = next_setting(instances, at.typing, 0);
  Standing least = STANDING_IDLE;
  bool skipped = false;
  for (Setting setting = first, turn = 0; setting < count && !is_over(prover); turn++) {
    Setting start = turn < wanted ? turn * stride + hash_mix(turn + 1, at.typing) % (stride ? stride : 1) : count;
    Setting later = stride > 1 && start > setting ? next_setting(instances, at.typing, start) : setting;
    if (later == count && turn) return;
    skipped |= later != count && later != setting;
    if (later != count) setting = later;
    Standing got = try_instance(prover, at, setting, (Aim){.inputs = inputs});
    // Judging a licence costs too much to repeat at each of many typings.
    if (progress_of(at)->is_licensed && instances->typings.items[at.typing].tier != TIER_COMMON) return;
    if (got < least) least = got;
    setting = next_setting(instances, at.typing, setting + 1);
  }
  if (!skipped && least >= STANDING_DECIDED) progress_of(at)->standing = least;
}

// For a typing at which the rule applied to no input so far.
static void screen_harder(Prover *prover, Case at) {
  const Instances *instances = at.member->instances;
  Setting setting = 0;
  for (uint32_t i = 0; i < MOST_VACUOUS && progress_of(at)->standing == STANDING_UNTRIED && !is_over(prover); i++) {
    setting = next_setting(instances, at.typing, setting);
    if (setting == instances->setting_count) return;
    try_instance(prover, at, setting++, (Aim){.inputs = i ? MOST_SCREEN_INPUTS / 4 : MOST_SCREEN_INPUTS});
  }
}

// Stops at the first setting that is not decided.
static void prove_case(Prover *prover, Case at, double deadline) {
  const Instances *instances = at.member->instances;
  if (progress_of(at)->standing >= STANDING_DECIDED) return;
  for (Setting setting = 0;; setting++) {
    if (is_over(prover) || seconds_now() >= deadline) return;
    setting = next_setting(instances, at.typing, setting);
    if (setting == instances->setting_count) break;
    if (try_instance(prover, at, setting, (Aim){.deadline = deadline}) < STANDING_DECIDED) return;
  }
  progress_of(at)->standing = STANDING_DECIDED;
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

// A member that has a normal form is run all the same, as a check on that proof.
static void screen(Prover *prover, Cases cases) {
  for (uint32_t i = 0; i < cases.count && !is_over(prover); i++) {
    Case at = cases.items[i];
    Setting wanted = at.member->has_normal_form || cases.count > SCREEN_QUOTA ? 1 : SCREEN_QUOTA / cases.count;
    if (wanted > at.member->instances->setting_count) wanted = at.member->instances->setting_count;
    uint64_t instances = wanted * cases.count;
    ENSURE(wanted && instances);
    uint64_t inputs = at.member->has_normal_form ? 0 : SCREEN_TOTAL / instances;
    inputs = inputs < SCREEN_INPUTS ? SCREEN_INPUTS : inputs > MOST_SCREEN_INPUTS ? MOST_SCREEN_INPUTS : inputs;
    screen_case(prover, at, wanted, (uint32_t)inputs);
    if (at.member->has_normal_form && progress_of(at)->standing < STANDING_DECIDED)
      progress_of(at)->standing = STANDING_DECIDED;
    screen_harder(prover, at);
  }
}

// Of the cases that have got no further than `most`.
static void prove_cases(Prover *prover, Cases cases, Standing most, double deadline) {
  for (uint32_t i = 0; i < cases.count; i++)
    if (progress_of(cases.items[i])->standing <= most) prove_case(prover, cases.items[i], deadline);
}

static void list_members(Prover *prover) {
  const Family *family = prover->family;
  prover->members = ARENA_NEW(prover->arena, Member, family->count);
  for (uint32_t i = 0; i < family->count; i++) {
    Member *member = &prover->members[i];
    const Rule *rule = &family->first[i];
    member->instances = instances_of(prover->arena, prover->context, family->book, rule, prover->lane_types);
    member->engine = engine_for(prover->arena, member->instances);
    member->has_normal_form = holds_by_normal_form(&prover->scratch, prover->context, family->book, rule);
    member->progress = ARENA_NEW(prover->arena, Progress, member->instances->typings.count);
  }
}

static void run_schedule(void *argument) {
  Prover *prover = argument;
  list_members(prover);
  Cases common = {0}, others = {0};
  list_tier(prover, TIER_COMMON, &common);
  list_tier(prover, TIER_NAMED, &others);
  Cases named = others;
  list_tier(prover, TIER_SMALL, &others);
  list_tier(prover, TIER_RARE, &others);
  screen(prover, common);
  screen(prover, others);

  double seconds = prover->effort.seconds, deadline = seconds_now() + COMMON_SHARE * seconds;
  prove_cases(prover, common, STANDING_TESTED, deadline);
  prove_cases(prover, others, STANDING_UNTRIED, deadline);
  prove_cases(prover, named, STANDING_TESTED, deadline);
  prove_cases(prover, others, STANDING_TESTED, seconds_now() + (1 - COMMON_SHARE) * seconds);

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
