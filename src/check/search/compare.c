// A poison lane of BEFORE's allows any lane, and a NaN any NaN. Recursion follows the nesting of a type.
#include "check/search/compare.h"
#include "check/licence/reals.h"
#include "exec/layout.h"
#include "support/ascii.h"
#include <inttypes.h>

// Values

static inline bool lane_allows(LaneType type, const uint64_t *before, const uint64_t *after, Fault *fault) {
  if (before[0] & ~TAG_OPEN_NAN) return true;
  bool is_poison = after[0] & ~TAG_OPEN_NAN;
  if (!is_poison && before[1] == after[1] &&
      (type.width <= 64 || memcmp(before + 1, after + 1, integer_words(type.width) * sizeof *after) == 0))
    return true;
  *fault = is_poison ? FAULT_NEW_POISON : FAULT_WRONG_VALUE;
  return !is_poison && type.format && float_is_nan(type.format, lane_float_bits(before + 1, type.width)) &&
         float_is_nan(type.format, lane_float_bits(after + 1, type.width));
}

static bool value_allows(Type type, const uint64_t *before, const uint64_t *after, Difference *difference) {
  difference->element = -1;
  if (type_is_scalar_number(type)) return lane_allows(type->lane, before, after, &difference->fault);
  if (type->kind == TYPE_FUNCTION) return lane_allows(lane_integer(64), before, after, &difference->fault);
  // A descriptor within a value has no members: buffers' numbers cannot be compared.
  for (int64_t i = 0, count = layout_member_count(type); i < count; i++) {
    Type member = layout_member(type, (uint64_t)i);
    if (!value_allows(member, before, after, difference)) {
      difference->element = i;
      return false;
    }
    before += layout_size(member);
    after += layout_size(member);
  }
  return true;
}

static bool elements_allow(Type element, size_t size, const uint64_t *before, const uint64_t *after,
                           Difference *difference) {
  if (memcmp(before, after, size * sizeof *after) == 0) return true;
  size_t each = layout_size(element);
  for (size_t at = 0; at < size; at += each) {
    if (value_allows(element, before + at, after + at, difference)) continue;
    difference->element = (int64_t)(at / each);
    return false;
  }
  return true;
}

static bool shown_allows(const Shown *before, const Shown *after, Difference *difference) {
  Type type = before->value.type;
  *difference = (Difference){FAULT_OTHER_EFFECTS, IN_SHOWN,
                             after->kind == SHOWN_CALL && before->kind != SHOWN_CALL ? *after : *before, -1};
  if (before->kind != after->kind || !slice_equal(before->name, after->name) || before->type != after->type)
    return false;
  if (before->kind == SHOWN_CALL || before->presence != VALUE_PRESENT) return true;
  if (after->presence == VALUE_POISON) difference->fault = FAULT_NEW_POISON;
  if (after->presence != VALUE_PRESENT) return false;
  if (!layout_is_descriptor(type)) return value_allows(type, before->value.words, after->value.words, difference);
  difference->fault = FAULT_WRONG_VALUE;
  return type == after->value.type &&
         memcmp(before->value.sizes, after->value.sizes, (size_t)type_rank(type) * sizeof(int64_t)) == 0 &&
         elements_allow(type->type, before->value.size, before->value.words, after->value.words, difference);
}

static bool all_shown_allow(const Runner *before, const Runner *after, Difference *difference) {
  uint32_t common = before->shown.count < after->shown.count ? before->shown.count : after->shown.count;
  for (uint32_t i = 0; i < common; i++)
    if (!shown_allows(&before->shown.items[i], &after->shown.items[i], difference)) return false;
  if (before->shown.count == after->shown.count) return true;
  const Runner *longer = before->shown.count > common ? before : after;
  *difference = (Difference){FAULT_OTHER_EFFECTS, IN_SHOWN, longer->shown.items[common], -1};
  return false;
}

// Globals

// A global that a program never names is as it began. NULL if the program's is of another type.
static const uint64_t *final_contents(Runner *runner, const Global *global, uint32_t likely) {
  const Program *program = runner->survey->program;
  for (uint32_t tried = 0; tried < program->global_count; tried++) {
    uint32_t i = (likely + tried) % program->global_count;
    const Global *own = &program->globals[i];
    if (!slice_equal(own->name, global->name)) continue;
    uint64_t count;
    const uint64_t *words = machine_buffer(runner->machine, i + 1, &count);
    return own->element == global->element && count == global->count ? words : NULL;
  }
  uint64_t *words = arena_alloc(&runner->scratch, layout_size(global->element) * global->count * sizeof *words);
  write_constant(global->initial, global->element, global->count, words);
  return words;
}

static bool globals_allow(const Program *program, Runner *before, Runner *after, Difference *difference) {
  for (uint32_t i = 0; i < program->global_count; i++) {
    const Global *global = &program->globals[i];
    if (global->constant) continue;
    const uint64_t *old = final_contents(before, global, i), *new = final_contents(after, global, i);
    *difference = (Difference){FAULT_OTHER_EFFECTS, IN_GLOBALS, {.name = global->name}, -1};
    size_t size = layout_size(global->element) * global->count;
    if (!old || !new || !elements_allow(global->element, size, old, new, difference)) return false;
  }
  return true;
}

// Printed text

static bool is_in_number(char c) { return ascii_is_alphanumeric(c) || c == '.' || c == '+' || c == '-'; }

// A run of the characters that numbers are made of, or else one other.
static Slice take_word(Slice *text) {
  Slice word = {text->data, 1};
  while (word.size < text->size && is_in_number(word.data[0]) && is_in_number(word.data[word.size])) word.size++;
  *text = (Slice){text->data + word.size, text->size - word.size};
  return word;
}

static bool word_allows(Slice before, Slice after) {
  if (memmem(before.data, before.size, "poison", strlen("poison"))) return is_in_number(after.data[0]);
  size_t i = 0, j = 0;
  for (; i < before.size && j < after.size; i++, j++) {
    i += slice_starts_with((Slice){before.data + i, before.size - i}, SLICE("-nan"));
    j += slice_starts_with((Slice){after.data + j, after.size - j}, SLICE("-nan"));
    if (before.data[i] != after.data[j]) return false;
  }
  return i == before.size && j == after.size;
}

static bool text_allows(Slice before, Slice after, Difference *difference) {
  *difference = (Difference){.fault = FAULT_OTHER_EFFECTS, .where = IN_PRINTED, .element = -1};
  while (before.size && after.size)
    if (!word_allows(take_word(&before), take_word(&after))) return false;
  return before.size == after.size;
}

static Slice printed_between(const Runner *runner, size_t start, size_t end) {
  return start == end ? SLICE("") : (Slice){buffer_slice(&runner->printed).data + start, end - start};
}

// Stretch by stretch between the calls, which are known to agree, since a callee may print too.
static bool prints_allow(const Runner *before, const Runner *after, Difference *difference) {
  size_t old = 0, new = 0;
  for (uint32_t i = 0; i < before->shown.count; i++) {
    if (before->shown.items[i].kind != SHOWN_CALL) continue;
    size_t old_end = before->shown.items[i].printed, new_end = after->shown.items[i].printed;
    if (!text_allows(printed_between(before, old, old_end), printed_between(after, new, new_end), difference))
      return false;
    old = old_end, new = new_end;
  }
  return text_allows(printed_between(before, old, before->printed.size),
                     printed_between(after, new, after->printed.size), difference);
}

// Runs

bool run_allows(Runner *before, Runner *after, Difference *difference) {
  if (UNLIKELY(!before->survey->plain))
    return all_shown_allow(before, after, difference) &&
           globals_allow(before->survey->program, before, after, difference) &&
           globals_allow(after->survey->program, before, after, difference) && prints_allow(before, after, difference);
  Places results = before->entry->results;
  for (uint32_t i = 0; i < results.count; i++) {
    const uint64_t *old = before->frame + results.items[i].cell;
    if (value_allows(results.items[i].type, old, after->frame + after->entry->results.items[i].cell, difference))
      continue;
    difference->where = IN_SHOWN;
    difference->shown = (Shown){.kind = SHOWN_RESULT, .number = i};
    return false;
  }
  return true;
}

// Nearness

// The magnitude of a finite float lane, or else 0.
static FloatBits finite_size(LaneType type, const uint64_t *lane) {
  if (!type.format || lane[0]) return 0;
  FloatBits size = float_abs(type.format, lane_float_bits(lane + 1, type.width));
  return float_is_finite(type.format, size) ? size : 0;
}

// A ULP is that of BEFORE's lane, or of `scale` if that is larger.
static bool lane_is_near(LaneType type, const uint64_t *before, const uint64_t *after, FloatBits scale, uint32_t ulps) {
  if (lane_allows(type, before, after, &(Fault){0})) return true;
  if (!type.format || after[0]) return false;
  FloatBits old = lane_float_bits(before + 1, type.width), new = lane_float_bits(after + 1, type.width);
  if (!float_is_finite(type.format, old) || !float_is_finite(type.format, new)) return false;
  FloatBits size = finite_size(type, before);
  double gap = ulps_between(type.format, old, new, size > scale ? size : scale);
  return gap > 0 && gap <= ulps; // no gap means zeros of opposite sign
}

static bool value_is_near(Type type, const uint64_t *before, const uint64_t *after, uint32_t ulps) {
  if (type_is_scalar_number(type)) return lane_is_near(type->lane, before, after, 0, ulps);
  if (type->kind == TYPE_FUNCTION) return lane_allows(lane_integer(64), before, after, &(Fault){0});
  if (type->kind == TYPE_COMPLEX) {
    LaneType part = type->type->lane;
    size_t second = layout_size(type->type);
    return lane_is_near(part, before, after, finite_size(part, before + second), ulps) &&
           lane_is_near(part, before + second, after + second, finite_size(part, before), ulps);
  }
  for (int64_t i = 0, count = layout_member_count(type); i < count; i++) {
    Type member = layout_member(type, (uint64_t)i);
    if (!value_is_near(member, before, after, ulps)) return false;
    before += layout_size(member);
    after += layout_size(member);
  }
  return true;
}

bool results_are_near(const Runner *before, const Runner *after, uint32_t ulps) {
  if (!before->survey->plain) return false;
  Places results = before->entry->results;
  for (uint32_t i = 0; i < results.count; i++)
    if (!value_is_near(results.items[i].type, before->frame + results.items[i].cell,
                       after->frame + after->entry->results.items[i].cell, ulps))
      return false;
  return true;
}

// Places in words

static const char *shown_place(Arena *arena, const Shown *shown) {
  if (shown->kind == SHOWN_RESULT) return arena_format(arena, "result %u", shown->number);
  if (shown->kind == SHOWN_ARGUMENT) return arena_format(arena, "argument %u", shown->number);
  const char *call = arena_format(arena, "call %u of @%.*s", shown->call, SLICE_ARGS(shown->name));
  return shown->kind == SHOWN_CALL ? call : arena_format(arena, "%s, argument %u", call, shown->number);
}

const char *difference_place(Arena *arena, const Difference *difference) {
  if (difference->where == IN_PRINTED) return "the printed text";
  const char *whole = difference->where == IN_GLOBALS
                          ? arena_format(arena, "global @%.*s", SLICE_ARGS(difference->shown.name))
                          : shown_place(arena, &difference->shown);
  return difference->element < 0 ? whole : arena_format(arena, "%s, element %" PRId64, whole, difference->element);
}
