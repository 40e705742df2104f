// Words a family's report: what was covered, or the instance at fault.
#include "check/prove/family.h"
#include "check/smt/solver.h"
#include "ir/schema.h"
#include "text/print/op.h"
#include "text/print/term.h"

enum { MOST_LISTED = 20, EXAMPLES = 4 };

const char *prover_take_text(Prover *prover) {
  const char *text = buffer_text(&prover->text);
  const char *kept = arena_copy(prover->arena, text, prover->text.size + 1);
  prover->text.size = 0;
  return kept;
}

// It lasts until the next one is added.
static Detail *add_detail(Prover *prover, const char *key) {
  VEC_PUSH(prover->arena, prover->report.details, (Detail){.key = key});
  return &prover->report.details.items[prover->report.details.count - 1];
}

static void add_text(Prover *prover, Detail *detail) {
  const char *text = prover_take_text(prover);
  VEC_PUSH(prover->arena, detail->items, text);
}

// An instance at fault

void report_unknown(Prover *prover) {
  prover->settled = true;
  prover->report.answer = (Answer){.verdict = VERDICT_UNKNOWN, .note = prover_take_text(prover)};
}

// Returns false if the op has no flag, predicate or rounding mode.
static bool put_flags(Buffer *out, const Schema *schema, OpFlags flags) {
  size_t start = out->size;
  for (uint32_t i = 0; i < schema->property_count; i++) {
    const Property *property = &schema->properties[i];
    int64_t value = property->flag_mask ? property_unpack(property, flags) : -1;
    if (value < 0) continue;
    if (!property->enumeration) {
      if (value) put_format(out, " %s", property->flag_mask & FLAG_EXACT ? "exact" : "nneg");
    } else if (!property->enumeration->separator) {
      put_format(out, " %s", enum_case_of(property->enumeration, value)->name);
    } else {
      for (const EnumCase *bits = property->enumeration->cases; bits->name; bits++) {
        if (!bits->value || (value & bits->value) != bits->value) continue;
        put_format(out, " %s", bits->name);
        value &= ~bits->value;
      }
    }
  }
  return out->size > start;
}

void report_instance(Prover *prover, const Member *member, InstanceId id) {
  const Instances *instances = member->instances;
  if (prover->family->count > 1) {
    put_format(&prover->text, "%u of %u", (unsigned)(member - prover->members) + 1, prover->family->count);
    add_text(prover, add_detail(prover, "member"));
  }
  put_typing(&prover->text, instances, &instances->typings.items[id.typing]);
  add_text(prover, add_detail(prover, "types"));
  RuleInstance instance = instance_at(instances, id.typing, id.setting);
  Detail *flags = add_detail(prover, "flags");
  for (uint32_t slot = 0; slot < instances->rule->slot_count; slot++) {
    const RuleNode *op = instances->patterns[slot];
    if (!op || op->kind != MATCH_OP) continue;
    const Schema *schema = schema_of(prover->context, op->code);
    put_text(&prover->text, schema->row->name);
    if (put_flags(&prover->text, schema, instance.flags[slot])) add_text(prover, flags);
    prover->text.size = 0;
  }
}

static void report_constants(Prover *prover, const Member *member, const Sample *sample) {
  Detail *constants = add_detail(prover, "constants");
  for (uint32_t slot = 0; slot < sample->instance.rule->slot_count; slot++) {
    if (!slot_takes_constant(member->instances, slot)) continue;
    write_term(prover->context, &prover->text,
               attr_of_lane(prover->context, sample->instance.types[slot], sample->constants[slot]));
    add_text(prover, constants);
  }
}

static void report_functions(Prover *prover) {
  const Module *module = prover->rewritten.module;
  print_module(module, &DEFAULT_PRINT_OPTIONS, &prover->text);
  Detail *lines = add_detail(prover, "ir");
  lines->is_lines = true;
  for (const char *text = prover_take_text(prover); *text; text += strspn(text, "\n")) {
    size_t size = strcspn(text, "\n");
    put_slice(&prover->text, (Slice){text, size});
    add_text(prover, lines);
    text += size;
  }
}

static const char *kept_text(Prover *prover, const char *text) {
  return text ? arena_copy(prover->arena, text, strlen(text) + 1) : NULL;
}

// The functions as they are shown, so that the replay has their names for its values.
static Question reread(Prover *prover, RunMode mode) {
  print_module(prover->rewritten.module, &DEFAULT_PRINT_OPTIONS, &prover->text);
  module_free(prover->rewritten.module);
  prover->rewritten.module = NULL;
  parse_rewritten(&prover->scratch, prover->context, buffer_slice(&prover->text), &prover->rewritten);
  prover->text.size = 0;
  mode.traced = true;
  return (Question){.before = program_prepare(prover->arena, prover->rewritten.before, mode),
                    .after = program_prepare(prover->arena, prover->rewritten.after, mode)};
}

void report_refuted(Prover *prover, const Member *member, InstanceId id, const Sample *sample, const Answer *answer,
                    RunMode mode) {
  const Counterexample *found = &answer->counterexample;
  prover->settled = true;
  prover->report.answer = (Answer){.verdict = VERDICT_REFUTED,
                                   .note = kept_text(prover, answer->note),
                                   .counterexample = {.fault = found->fault, .where = kept_text(prover, found->where)}};
  report_instance(prover, member, id);
  report_constants(prover, member, sample);
  report_functions(prover);
  Question question = reread(prover, mode);
  const Replay *replay = prover->report.replay = replay_counterexample(prover->arena, &question, found);
  put_text(&prover->text, "pleat run FILE --entry before|after");
  if (mode.index_width != INDEX_WIDTH) put_format(&prover->text, " --index-width %u", mode.index_width);
  for (uint32_t i = 0; i < replay->literals.count; i++) {
    const char *literal = replay->literals.items[i];
    put_format(&prover->text, strpbrk(literal, " [(") ? "%s '%s'" : "%s %s", i ? "" : " --", literal);
  }
  add_text(prover, add_detail(prover, "replay"));
}

// Coverage

// The typings of one text, over all members.
typedef struct {
  const char *text;
  Standing standing;
  bool is_common;
} Label;
typedef VEC(Label) Labels;

// A type that some members were tried at and others not is tested.
static Standing joined(Standing a, Standing b) {
  Standing least = a < b ? a : b;
  return least == STANDING_UNTRIED && a != b ? STANDING_TESTED : least;
}

static Labels list_labels(Prover *prover) {
  Labels labels = {0};
  NameTable places = {0};
  for (uint32_t i = 0; i < prover->family->count; i++) {
    const Member *member = &prover->members[i];
    for (uint32_t j = 0; member->fired && j < member->instances->typings.count; j++) {
      const Typing *typing = &member->instances->typings.items[j];
      if (member->standings[j] == STANDING_IDLE) continue;
      put_typing(&prover->text, member->instances, typing);
      const char *text = prover_take_text(prover);
      uint64_t *place = &name_table_slot(prover->arena, &places, slice_of(text))->number;
      if (!*place) {
        VEC_PUSH(prover->arena, labels, (Label){text, member->standings[j], typing->tier == TIER_COMMON});
        *place = labels.count;
      }
      ENSURE(labels.items);
      labels.items[*place - 1].standing = joined(labels.items[*place - 1].standing, member->standings[j]);
    }
  }
  return labels;
}

// A long list is shown by its widest common members. Returns its length.
static uint32_t report_labels(Prover *prover, Labels labels, Standing standing, const char *key) {
  Detail *detail = add_detail(prover, key);
  uint32_t examples_end = EXAMPLES;
  for (uint32_t i = 0; i < labels.count; i++) {
    if (labels.items[i].standing != standing) continue;
    VEC_PUSH(prover->arena, detail->items, labels.items[i].text);
    if (labels.items[i].is_common && detail->items.count > examples_end) examples_end = detail->items.count;
  }
  if (detail->items.count <= MOST_LISTED) return detail->items.count;
  put_format(&prover->text, "%u typings, such as", detail->items.count);
  for (uint32_t i = examples_end - EXAMPLES; i < examples_end; i++)
    put_format(&prover->text, "%s %s", i + EXAMPLES > examples_end ? "," : "", detail->items.items[i]);
  detail->summary = prover_take_text(prover);
  return detail->items.count;
}

static void add_gap(Prover *prover, Detail *gaps, bool present, const char *text) {
  if (present) VEC_PUSH(prover->arena, gaps->items, text);
}

// Returns false if a small integer instance is not proved.
static bool report_gaps(Prover *prover) {
  bool sampled = false;
  bool cut = false;
  bool small_unproved = false;
  for (uint32_t i = 0; i < prover->family->count; i++) {
    const Member *member = &prover->members[i];
    sampled |= member->instances->settings_sampled;
    cut |= member->instances->typings_cut;
    for (uint32_t j = 0; j < member->instances->typings.count; j++)
      small_unproved |=
          typing_is_small_integral(&member->instances->typings.items[j]) && member->standings[j] < STANDING_PROVED;
  }
  Detail *gaps = add_detail(prover, "gaps");
  add_gap(prover, gaps, small_unproved, "not proved up to i8");
  add_gap(prover, gaps, sampled, "flags and modes were sampled");
  add_gap(prover, gaps, cut, "too many typings to list");
  add_gap(prover, gaps, !prover->effort.solver, "no solver");
  add_gap(prover, gaps, prover->effort.solver && solver_take_fault(prover->effort.solver),
          "the solver died or answered nonsense");
  return !small_unproved;
}

// Returns false, having settled the verdict, if no member fires.
static bool report_firing(Prover *prover) {
  bool fires = false;
  bool may_fire = false;
  Detail *idle = add_detail(prover, "members that never fired");
  for (uint32_t i = 0; i < prover->family->count; i++) {
    fires |= prover->members[i].fired != 0;
    may_fire |= prover->members[i].may_fire;
    if (prover->members[i].fired) continue;
    put_unsigned(&prover->text, i + 1);
    add_text(prover, idle);
  }
  if (fires) return true;
  prover->report.details.count = 0;
  put_text(&prover->text, may_fire ? "no match was found on which this rule fires"
                                   : "this rule can never fire: at no type tried do its conditions hold with a "
                                     "replacement that can be made");
  report_unknown(prover);
  return false;
}

void report_coverage(Prover *prover) {
  Labels labels = list_labels(prover);
  uint32_t proved = report_labels(prover, labels, STANDING_PROVED, "proved at");
  uint32_t licensed = report_labels(prover, labels, STANDING_LICENSED, "licensed at");
  report_labels(prover, labels, STANDING_TESTED, "tested at");
  report_labels(prover, labels, STANDING_UNTRIED, "not reached");
  if (!report_firing(prover)) return;
  bool small_proved = report_gaps(prover);
  if (prover->licence_types) {
    put_text(&prover->text, prover->licence_types);
    add_text(prover, add_detail(prover, "errors measured at"));
  }
  Answer *answer = &prover->report.answer;
  answer->verdict = licensed ? VERDICT_LICENSED : proved && small_proved ? VERDICT_PROVED : VERDICT_TESTED;
  answer->proof = BY_INSTANCES;
  if (!answer->defined_inputs) answer->inputs = 0;
}
