// Refinement between two symbolic runs. An input is suspect if AFTER's run refines none of the runs of BEFORE that
// were tried, one for each strategy of choosing (smt/lane.h).
#include "check/smt/question.h"
#include "exec/layout.h"

static Smt lanes_differ(Terms *terms, LaneType type, Smt a, Smt b) {
  if (a == b) return terms->no;
  return smt_differ(terms, smt_decode(terms, a, type.format), smt_decode(terms, b, type.format));
}

static Smt values_fail(Terms *terms, SmtValues before, SmtValues after) {
  if (before.type != after.type || before.count != after.count) return terms->yes;
  LaneTypes lanes = smt_lanes_of(terms->arena, before.type);
  Smt fails = terms->no;
  for (uint64_t i = 0, at = 0; i < before.count * lanes.count; i++) {
    LaneType type = lanes.items[i % lanes.count];
    SmtLane old = smt_read_lane(terms, before.words + at, type), new = smt_read_lane(terms, after.words + at, type);
    Smt worse =
        smt_or(terms, new.poison == old.poison ? terms->no : new.poison, lanes_differ(terms, type, old.bits, new.bits));
    fails = smt_or(terms, fails, smt_and(terms, smt_not(terms, old.poison), worse));
    at += lane_cells(type);
  }
  return fails;
}

static Smt lists_fail(Terms *terms, const SmtValueList *before, const SmtValueList *after) {
  if (before->count != after->count) return terms->yes;
  Smt fails = terms->no;
  for (uint32_t i = 0; i < before->count; i++)
    fails = smt_or(terms, fails, values_fail(terms, before->items[i], after->items[i]));
  return fails;
}

// Events are paired in order, which is enough for a proof.
static Smt events_fail(Terms *terms, const SmtRun *before, const SmtRun *after) {
  Smt fails = terms->no;
  for (uint32_t i = 0; i < before->events.count || i < after->events.count; i++) {
    const SmtEvent *old = i < before->events.count ? &before->events.items[i] : NULL;
    const SmtEvent *new = i < after->events.count ? &after->events.items[i] : NULL;
    fails = smt_or(terms, fails, smt_differ(terms, old ? old->happens : terms->no, new ? new->happens : terms->no));
    if (!old || !new) continue;
    bool alike = old->is_print == new->is_print &&slice_equal(old->name, new->name);
    Smt differs = alike ? lists_fail(terms, &old->arguments, &new->arguments) : terms->yes;
    fails = smt_or(terms, fails, smt_and(terms, old->happens, differs));
  }
  return fails;
}

static Smt run_fails(Terms *terms, const SmtRun *before, const SmtRun *after) {
  Smt fails = after->undefined == before->undefined ? terms->no : after->undefined;
  fails = smt_or(terms, fails, lists_fail(terms, &before->shown, &after->shown));
  fails = smt_or(terms, fails, events_fail(terms, before, after));
  return smt_and(terms, smt_not(terms, before->undefined), fails);
}

static SmtValues unknown_argument(Terms *terms, Type type, bool may_be_poison) {
  if (!layout_is_descriptor(type)) return smt_unknown_values(terms, type, 1, may_be_poison);
  if (!type_has_static_shape(type) || type_element_count(type) < 0)
    fail_at(NO_POSITION, "the solver is not given a memref or tensor of dynamic shape");
  return smt_unknown_values(terms, type->type, (uint64_t)type_element_count(type), may_be_poison);
}

SmtQuestion smt_question(Terms *terms, const Question *question) {
  Places parameters = question->before->functions[0]->parameters;
  SmtQuestion encoded = {.suspect = terms->yes, .arguments = ARENA_NEW(terms->arena, SmtValues, parameters.count)};
  for (uint32_t i = 0; i < parameters.count; i++)
    encoded.arguments[i] =
        unknown_argument(terms, parameters.items[i].type, i >= 64 || !(question->never_poison >> i & 1));
  Encoder encoder = {.terms = terms};
  encoded.after = smt_run(&encoder, question->after, encoded.arguments, NULL);
  for (uint32_t strategies = 1; encoder.strategy < strategies && encoded.suspect != terms->no; encoder.strategy++) {
    encoder.run++;
    encoder.unmatched = 0;
    SmtRun before = smt_run(&encoder, question->before, encoded.arguments, &encoded.after);
    encoded.suspect = smt_and(terms, encoded.suspect, run_fails(terms, &before, &encoded.after));
    if (encoder.strategy) continue;
    encoder.unmatched_in_all = encoder.unmatched;
    strategies = 1U << (encoder.unmatched < STRATEGY_BITS ? encoder.unmatched : STRATEGY_BITS);
  }
  return encoded;
}
