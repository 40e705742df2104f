// The rules in force: the user's books in the order given, then the built-in one. No two rules share a name.
#include "rule/compile/compiler.h"
#include "rule/loaded_book.h"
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
  for (const LoadedBook *loaded = addition->set->first; loaded; loaded = loaded->next)
    for (uint32_t i = 0; i < loaded->book.rule_count; i++)
      name_table_slot(scratch, &files, rule_name(&loaded->book, i))->constant =
          loaded->book.text + loaded->book.rules[i].file;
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
  LoadedBook *loaded = ARENA_NEW(&set->arena, LoadedBook, 1);
  loaded->book = rule_book_compile(set->context, &set->arena, source, 1, &current);
  with_scratch(refuse_known_names, &(Addition){set, &loaded->book});
  for_each_group(&loaded->book, refuse_unknown_group, &set->builtin.book);
  LoadedBook **last = &set->first;
  while (*last != &set->builtin) last = &(*last)->next;
  loaded->next = *last;
  *last = loaded;
}

void rule_set_declare(RuleSet *set, const char *name) { VEC_PUSH(&set->arena, set->declared, name); }

bool rule_set_is_disabled(const RuleSet *set, const char *name) {
  return name_table_get(&set->disabled_names, slice_of(name)).number != 0;
}

static void require_known(const RuleSet *set, Slice name) {
  Suggestion suggestion = {.typed = name};
  for (uint32_t i = 0; i < set->declared.count; i++) {
    if (slice_is(name, set->declared.items[i])) return;
    suggestion_offer(&suggestion, slice_of(set->declared.items[i]));
  }
  for (const LoadedBook *loaded = set->first; loaded; loaded = loaded->next) {
    for (uint32_t i = 0; i < loaded->book.rule_count; i++) {
      if (slice_equal(name, rule_name(&loaded->book, i))) return;
      suggestion_offer(&suggestion, rule_name(&loaded->book, i));
    }
  }
  fail_unknown(NO_POSITION, "rule", &suggestion);
}

void rule_set_disable(RuleSet *set, Slice name) {
  require_known(set, name);
  Slice kept = {arena_copy(&set->arena, name.data, name.size), name.size};
  name_table_slot(&set->arena, &set->disabled_names, kept)->number = 1;
  for (LoadedBook *loaded = set->first; loaded; loaded = loaded->next) {
    for (uint32_t i = 0; i < loaded->book.rule_count; i++) {
      if (!slice_equal(name, rule_name(&loaded->book, i))) continue;
      if (!loaded->disabled) loaded->disabled = ARENA_NEW(&set->arena, bool, loaded->book.rule_count);
      loaded->disabled[i] = true;
    }
  }
}

static NameTable listed_names(Arena *arena, const RuleSet *set, Slice list) {
  NameTable names = {0};
  for (size_t start = 0; start < list.size;) {
    const char *comma = memchr(list.data + start, ',', list.size - start);
    Slice name = {list.data + start, comma ? (size_t)(comma - list.data) - start : list.size - start};
    require_known(set, name);
    name_table_slot(arena, &names, name)->number = 1;
    start += name.size + 1;
  }
  return names;
}

typedef struct {
  const RuleSet *set;
  NameTable only, without;
} Narrowing;

static bool leaves_out(const Narrowing *narrowing, Slice name) {
  return name_table_get(&narrowing->set->disabled_names, name).number ||
         name_table_get(&narrowing->without, name).number ||
         (narrowing->only.count && !name_table_get(&narrowing->only, name).number);
}

const RuleSet *rule_set_narrowed(Arena *arena, const RuleSet *set, Slice only, Slice without) {
  if (!only.size && !without.size) return set;
  Narrowing narrowing = {set, listed_names(arena, set, only), listed_names(arena, set, without)};
  RuleSet *view = ARENA_NEW(arena, RuleSet, 1);
  view->context = set->context;
  for (uint32_t i = 0; i < set->declared.count; i++) {
    Slice name = slice_of(set->declared.items[i]);
    name_table_slot(arena, &view->disabled_names, name)->number = leaves_out(&narrowing, name);
  }
  LoadedBook **end = &view->first;
  for (const LoadedBook *loaded = set->first; loaded; loaded = loaded->next, end = &(*end)->next) {
    *end = loaded == &set->builtin ? &view->builtin : ARENA_NEW(arena, LoadedBook, 1);
    **end = (LoadedBook){.book = loaded->book, .disabled = ARENA_NEW(arena, bool, loaded->book.rule_count)};
    for (uint32_t i = 0; i < loaded->book.rule_count; i++)
      (*end)->disabled[i] = leaves_out(&narrowing, rule_name(&loaded->book, i));
  }
  return view;
}

Context *rule_set_context(const RuleSet *set) { return set->context; }
