// Writes the terms that a query needs as plain SMT-LIB 2, each once. No name from the input reaches the text.
#include "check/smt/script.h"
#include <stdlib.h>

// A stretch of the terms that have been walked, in the order of their ids.
typedef struct {
  uint32_t start, end;
} Walk;

static void meet(Terms *terms, Smt term) {
  if (!term || term->mark == terms->walks) return;
  term->mark = terms->walks;
  VEC_PUSH(terms->arena, terms->walked, term);
}

static int by_id(const void *a, const void *b) { return (*(const Smt *)a)->id < (*(const Smt *)b)->id ? -1 : 1; }

static Walk walk_from(const SmtQuery *query, uint32_t start) {
  Terms *terms = query->terms;
  terms->walks++;
  terms->walked.count = start;
  meet(terms, query->goal);
  for (uint32_t i = 0; i < query->asked_count; i++) meet(terms, query->asked[i]);
  for (uint32_t i = start; i < terms->walked.count; i++) {
    Smt term = terms->walked.items[i];
    for (size_t j = 0; j < COUNT_OF(term->arguments); j++) meet(terms, term->arguments[j]);
    meet(terms, term->fact);
  }
  qsort(terms->walked.items + start, terms->walked.count - start, sizeof(Smt), by_id);
  return (Walk){start, terms->walked.count};
}

static bool is_first_call(SmtFunction *function, uint32_t walk) {
  bool first = function->mark != walk;
  function->mark = walk;
  return first;
}

SmtShape smt_shape(const SmtQuery *query) {
  Terms *terms = query->terms;
  SmtShape shape = {.terms = walk_from(query, 0).end};
  for (uint32_t i = 0; i < shape.terms; i++) {
    SmtFunction *function = terms->walked.items[i]->function;
    if (!function) continue;
    *(function->body ? &shape.calls_defined : &shape.calls_unknown) = true;
    shape.repeats_defined |= function->body && !is_first_call(function, terms->walks);
  }
  return shape;
}

// Writing

static bool is_free(Smt term, SmtStyle style) {
  if (!term->function) return !term->pattern && !term->words;
  return !style.with_functions && !(style.with_bodies && term->function->body);
}

static void put_use(Buffer *out, Smt term) {
  if (!term->words) {
    put_char(out, 't');
    put_unsigned(out, term->id);
    return;
  }
  put_text(out, "#b");
  for (uint32_t i = term->sort.width; i--;) put_char(out, integer_bit(term->words, i) ? '1' : '0');
}

static void put_binding(Buffer *out, Smt term, SmtStyle style) {
  bool spells = style.with_bodies && term->function && term->function->body;
  put_text(out, "(let ((");
  put_use(out, term);
  put_char(out, ' ');
  for (const char *at = term->pattern; *at; at++) {
    Smt argument = *at == '$' ? term->arguments[*++at - '0'] : NULL;
    if (argument)
      put_use(out, spells ? smt_spelling(argument) : argument);
    else
      put_char(out, *at);
  }
  put_text(out, "))\n");
}

// Returns how many it left open.
static uint32_t put_bindings(Buffer *out, const Terms *terms, Walk walk, SmtStyle style) {
  uint32_t open = 0;
  for (uint32_t i = walk.start; i < walk.end; i++) {
    Smt term = terms->walked.items[i];
    if (!term->pattern || is_free(term, style)) continue;
    put_binding(out, term, style);
    open++;
  }
  return open;
}

static void put_closing(Buffer *out, uint32_t open) {
  while (open--) put_char(out, ')');
  put_char(out, '\n');
}

static void put_function(Buffer *out, Terms *terms, const SmtFunction *function, SmtStyle style, uint32_t walked) {
  bool defines = style.with_bodies && function->body;
  put_format(out, "(%s-fun f%u (", defines ? "define" : "declare", function->id);
  for (size_t i = 0; i < SMT_MAX_PARAMETERS && function->parameters[i]; i++) {
    Smt parameter = function->parameters[i];
    if (defines) put_format(out, "(t%u ", parameter->id);
    put_format(out, "(_ BitVec %u)%s", parameter->sort.width, defines ? ")" : "");
  }
  put_format(out, ") (_ BitVec %u) ", function->sort.width);
  uint32_t open = 0;
  if (defines) {
    open = put_bindings(out, terms, walk_from(&(SmtQuery){.terms = terms, .goal = function->body}, walked), style);
    put_use(out, function->body);
  }
  put_closing(out, open + 1);
}

static void put_truth(Buffer *out, Smt term) {
  put_text(out, " (= #b1 ");
  put_use(out, term);
  put_char(out, ')');
}

// A term that is bound has no name outside the assertion. If it is asked for, a variable stands for it.
static bool needs_stand_in(Smt term) { return term->pattern; }

void smt_write_assertion(const SmtQuery *query, SmtStyle style, Buffer *out) {
  Terms *terms = query->terms;
  Walk walk = walk_from(query, 0);
  for (uint32_t i = 0, mark = terms->walks; i < walk.end; i++) {
    Smt term = terms->walked.items[i];
    if (is_free(term, style))
      put_format(out, "(declare-fun t%u () (_ BitVec %u))\n", term->id, term->sort.width);
    else if (term->function && is_first_call(term->function, mark))
      put_function(out, terms, term->function, style, walk.end);
  }
  for (uint32_t i = 0; i < query->asked_count; i++)
    if (needs_stand_in(query->asked[i]))
      put_format(out, "(declare-fun a%u () (_ BitVec %u))\n", i, query->asked[i]->sort.width);
  put_text(out, "(assert\n");
  uint32_t open = put_bindings(out, terms, walk, style);
  put_text(out, "(and true");
  put_truth(out, query->goal);
  for (uint32_t i = 0; i < walk.end; i++)
    if (terms->walked.items[i]->fact) put_truth(out, terms->walked.items[i]->fact);
  for (uint32_t i = 0; i < query->asked_count; i++)
    if (needs_stand_in(query->asked[i])) put_format(out, " (= a%u t%u)", i, query->asked[i]->id);
  put_closing(out, open + 2);
}

void smt_write_get_value(const SmtQuery *query, Buffer *out) {
  bool any = false;
  for (uint32_t i = 0; i < query->asked_count; i++) {
    Smt term = query->asked[i];
    if (term->words) continue;
    put_text(out, any ? " " : "(get-value (");
    put_char(out, needs_stand_in(term) ? 'a' : 't');
    put_unsigned(out, needs_stand_in(term) ? i : term->id);
    any = true;
  }
  if (any) put_text(out, "))\n");
}

// Reading

// Reads the next #b..., #x... or (_ bvN W), and returns its end; NULL if there is none of this width.
static const char *read_value(const char *at, uint32_t width, uint64_t *words) {
  at += strcspn(at, "#_");
  if (strncmp(at, "_ bv", 4) == 0) {
    size_t length = strspn(at + 4, "0123456789");
    return length && integer_from_decimal(words, width, at + 4, length) ? at + 4 + length : NULL;
  }
  if (strncmp(at, "#x", 2) == 0) {
    size_t length = strspn(at + 2, "0123456789abcdefABCDEF");
    return length * 4 == width && integer_from_hex(words, width, at + 2, length) ? at + 2 + length : NULL;
  }
  if (strncmp(at, "#b", 2) != 0 || strspn(at + 2, "01") != width) return NULL;
  for (uint32_t i = 0; i < width; i++) words[i / 64] |= (uint64_t)(at[1 + width - i] == '1') << i % 64;
  return at + 2 + width;
}

const uint64_t **smt_read_values(const SmtQuery *query, const char *reply) {
  Arena *arena = query->terms->arena;
  const uint64_t **values = ARENA_NEW(arena, const uint64_t *, query->asked_count);
  for (uint32_t i = 0; reply && i < query->asked_count; i++) {
    Smt term = query->asked[i];
    values[i] = term->words;
    if (values[i]) continue;
    uint64_t *words = ARENA_NEW(arena, uint64_t, integer_words(term->sort.width));
    reply = read_value(reply, term->sort.width, words);
    values[i] = words;
  }
  return reply ? values : NULL;
}
