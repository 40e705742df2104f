// The rules in force: the user's books in the order given, then the built-in one. No two rules share a name.
#include "rewrite/rule_compiler.h"
#include "rewrite/rule_shelf.h"
#include <stdlib.h>

static Slice rule_name(const RuleBook *book, uint32_t rule) { return slice_of(book->text + book->rules[rule].name); }

RuleSet *rule_set_new(Context *context, const RuleBook *builtin) {
  RuleSet *set = memory_zeroed(sizeof *set);
  set->context = context;
  set->builtin.book = *builtin;
  set->first = &set->builtin;
  return set;
}

void rule_set_free(RuleSet *set) {
  arena_free(&set->arena);
  free(set);
}

typedef struct {
  const RuleSet *set;
  const RuleBook *book;
} Addition;

static void refuse_known_names(Arena *scratch, void *argument) {
  const Addition *addition = argument;
  NameTable files = {0};
  for (const Shelf *shelf = addition->set->first; shelf; shelf = shelf->next)
    for (uint32_t i = 0; i < shelf->book.rule_count; i++)
      name_table_slot(scratch, &files, rule_name(&shelf->book, i))->constant =
          shelf->book.text + shelf->book.rules[i].file;
  for (uint32_t i = 0; i < addition->book->rule_count; i++) {
    Slice name = rule_name(addition->book, i);
    const char *file = name_table_get(&files, name).constant;
    if (file)
      fail_at(addition->book->rules[i].position, "there is already a rule named '%.*s', in %s", SLICE_ARGS(name), file);
  }
}

// Calls `visit` with each group of each form, and where its rule is.
static void for_each_group(const RuleBook *book, void (*visit)(void *state, Slice group, Position position),
                           void *state) {
  for (uint32_t i = 0; i < book->form_count; i++) {
    const RuleForm *form = &book->forms[i];
    if (i && form->groups == form[-1].groups) continue;
    for (const char *at = book->text + form->groups; *at; at += strcspn(at, " ") + 1)
      visit(state, (Slice){at, strcspn(at, " ")}, book->rules[form->rule].position);
  }
}

static void offer_group(void *suggestion, Slice group, Position position) {
  (void)position;
  suggestion_offer(suggestion, group);
}

// A pass runs only groups that have built-in rules, so any other name is a mistake.
static void refuse_unknown_group(void *builtin, Slice group, Position position) {
  Suggestion suggestion = {.typed = group};
  for_each_group(builtin, offer_group, &suggestion);
  if (!slice_equal(suggestion.nearest, group)) fail_unknown(position, "group", &suggestion);
}

void rule_set_add(RuleSet *set, const Source *source) {
  uint32_t current = 0;
  Shelf *shelf = ARENA_NEW(&set->arena, Shelf, 1);
  shelf->book = rule_book_compile(set->context, &set->arena, source, 1, &current);
  with_scratch(refuse_known_names, &(Addition){set, &shelf->book});
  for_each_group(&shelf->book, refuse_unknown_group, &set->builtin.book);
  Shelf **last = &set->first;
  while (*last != &set->builtin) last = &(*last)->next;
  shelf->next = *last;
  *last = shelf;
}

void rule_set_declare(RuleSet *set, const char *name) { VEC_PUSH(&set->arena, set->declared, name); }

bool rule_set_is_disabled(const RuleSet *set, const char *name) {
  return name_table_get(&set->disabled_names, slice_of(name)).number != 0;
}

// Disables `known` if it is the name that was typed.
static bool offer(RuleSet *set, Suggestion *suggestion, Slice known) {
  suggestion_offer(suggestion, known);
  if (!slice_equal(known, suggestion->typed)) return false;
  name_table_slot(&set->arena, &set->disabled_names, known)->number = 1;
  return true;
}

void rule_set_disable(RuleSet *set, Slice name) {
  Suggestion suggestion = {.typed = name};
  for (uint32_t i = 0; i < set->declared.count; i++) offer(set, &suggestion, slice_of(set->declared.items[i]));
  for (Shelf *shelf = set->first; shelf; shelf = shelf->next) {
    for (uint32_t i = 0; i < shelf->book.rule_count; i++) {
      if (!offer(set, &suggestion, rule_name(&shelf->book, i))) continue;
      if (!shelf->disabled) shelf->disabled = ARENA_NEW(&set->arena, bool, shelf->book.rule_count);
      shelf->disabled[i] = true;
    }
  }
  if (!name_table_get(&set->disabled_names, name).number) fail_unknown(NO_POSITION, "rule", &suggestion);
}
