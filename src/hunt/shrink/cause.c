// A cause is named after the function's ops, from the result back: "a-of-b-and-c" if a uses b and c. Ops equally far
// from the result are sorted and named once, so that the order and sharing of operands make no difference.
#include "hunt/shrink/edit.h"
#include "hunt/shrink/function.h"
#include "support/ascii.h"
#include <stdlib.h>

enum { LONGEST_NAME = 120, MESSAGE_WORDS = 6 };

typedef struct {
  uint32_t depth;
  const char *name;
} Step;

typedef struct {
  Arena *arena;
  Cause cause;
  VEC(Step) steps;
} Survey;

static int compare_steps(const void *first, const void *second) {
  const Step *a = first, *b = second;
  if (a->depth != b->depth) return a->depth < b->depth ? -1 : 1;
  return strcmp(a->name, b->name);
}

static int compare_texts(const void *a, const void *b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

// An op's depth is the longest way from it to a result, so it is known once its users have been visited. What a
// region yields counts as an operand of the region's op.
static void survey_ops(LoneFunction *function, void *argument) {
  Survey *survey = argument;
  const Body *body = function->body;
  uint32_t *depths = ARENA_NEW(function->arena, uint32_t, body->node_count);
  OpList ops = function_ops(function);
  for (uint32_t i = ops.count; i-- > 0;) {
    Op op = ops.items[i], user = op_has(body, op, TERMINATOR) ? op_parent(body, op) : op;
    if (!user || op_has(body, op, CONSTANT)) continue;
    const char *name = op_row(body, user)->name;
    if (user == op) {
      VEC_PUSH(survey->arena, survey->steps, (Step){depths[op], name});
      VEC_PUSH(survey->arena, survey->cause.ops, name);
    }
    for (uint32_t j = 0; j < op_operand_count(body, op); j++) {
      Op source = value_op(body, op_operand(body, op, j));
      if (!source || op_has(body, source, CONSTANT)) continue;
      if (depths[source] <= depths[user]) depths[source] = depths[user] + 1;
      VEC_PUSH(survey->arena, survey->cause.ops,
               arena_format(survey->arena, "%s %s", name, op_row(body, source)->name));
    }
  }
}

static Survey survey_of(Context *context, Arena *arena, Slice function) {
  Survey survey = {.arena = arena};
  Failure failure;
  if (!attempt_on_function(context, function, survey_ops, &survey, &failure)) fail_again(&failure);
  if (!survey.steps.count) return survey;
  qsort(survey.steps.items, survey.steps.count, sizeof(Step), compare_steps);
  qsort((void *)survey.cause.ops.items, survey.cause.ops.count, sizeof(const char *), compare_texts);
  return survey;
}

typedef struct {
  char text[LONGEST_NAME + 1];
  size_t size;
} Name;

// Adds nothing if there is no room for the whole word.
static void add_word(Name *name, Slice word) {
  if (name->size + 1 + word.size > LONGEST_NAME) return;
  if (name->size) name->text[name->size++] = '-';
  for (size_t i = 0; i < word.size; i++)
    name->text[name->size++] =
        (char)(ascii_is_alphanumeric(word.data[i]) || strchr("._", word.data[i]) ? word.data[i] : '-');
}

// A dialect is left out where it is that of the op before.
static void add_ops(Name *name, const Survey *survey) {
  for (uint32_t i = 0; i < survey->steps.count; i++) {
    const Step *step = &survey->steps.items[i], *previous = i ? step - 1 : NULL;
    if (previous && !compare_steps(previous, step)) continue;
    if (previous) add_word(name, previous->depth == step->depth ? SLICE("and") : SLICE("of"));
    size_t dialect = strcspn(step->name, ".") + 1;
    add_word(name, slice_of(step->name + (previous && !strncmp(previous->name, step->name, dialect) ? dialect : 0)));
  }
}

// The rest of the line after the most telling marker; empty if there is none.
static Slice message_in(Slice errors) {
  static const char *const markers[] = {"Assertion ", "LLVM ERROR: ", "error: "};
  for (size_t i = 0; i < COUNT_OF(markers); i++)
    for (size_t at = 0; at < errors.size; at++) {
      if (!slice_starts_with((Slice){errors.data + at, errors.size - at}, slice_of(markers[i]))) continue;
      size_t start = at + strlen(markers[i]), end = start;
      while (end < errors.size && errors.data[end] != '\n') end++;
      return (Slice){errors.data + start, end - start};
    }
  return SLICE("");
}

// Takes the words up to the first with a digit or an angle bracket: from there on, types and values may differ.
static void add_message(Name *name, Slice message) {
  size_t start = 0;
  for (size_t at = 0, words = 0; at <= message.size && words < MESSAGE_WORDS; at++) {
    char c = ' ';
    if (at < message.size) c = message.data[at];
    if (ascii_is_digit(c) || c == '<') return;
    if (ascii_is_letter(c)) continue;
    if (at > start) add_word(name, (Slice){message.data + start, at - start}), words++;
    start = at + 1;
  }
}

Cause cause_of_finding(Context *context, Arena *arena, Slice function, const char *kind, Slice errors) {
  Survey survey = survey_of(context, arena, function);
  Name name = {0};
  add_word(&name, slice_of(kind));
  add_ops(&name, &survey);
  add_message(&name, message_in(errors));
  survey.cause.name = arena_copy(arena, name.text, name.size + 1);
  return survey.cause;
}

Cause cause_ops(Context *context, Arena *arena, Slice function) { return survey_of(context, arena, function).cause; }

// Both lists are sorted. A cause with no ops says nothing about any function.
bool cause_contains(const Cause *suspect, const Cause *known) {
  uint32_t found = 0;
  for (uint32_t i = 0; i < suspect->ops.count && found < known->ops.count; i++)
    found += !strcmp(suspect->ops.items[i], known->ops.items[found]);
  return found && found == known->ops.count;
}
