// Writes the terms that a goal needs as plain SMT-LIB 2, each once. No name from the input reaches the text.
#include "check/smt/term.h"
#include <stdlib.h>

static void use(Terms *terms, Smt term) {
  if (!term || term->script == terms->scripts) return;
  term->script = terms->scripts;
  VEC_PUSH(terms->arena, terms->used, term);
}

static int by_id(const void *a, const void *b) { return (*(const Smt *)a)->id < (*(const Smt *)b)->id ? -1 : 1; }

static void gather(Terms *terms, Smt goal, const Smt *asked, uint32_t count) {
  terms->scripts++;
  terms->used.count = 0;
  use(terms, goal);
  for (uint32_t i = 0; i < count; i++) use(terms, asked[i]);
  for (uint32_t i = 0; i < terms->used.count; i++) {
    Smt term = terms->used.items[i];
    for (size_t j = 0; j < COUNT_OF(term->arguments); j++) use(terms, term->arguments[j]);
    use(terms, term->fact);
  }
  qsort(terms->used.items, terms->used.count, sizeof(Smt), by_id);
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

static void put_binding(Buffer *out, Smt term) {
  put_format(out, "(let ((t%u ", term->id);
  for (const char *at = term->pattern; *at; at++) {
    if (*at == '$')
      put_use(out, term->arguments[*++at - '0']);
    else
      put_char(out, *at);
  }
  put_text(out, "))\n");
}

static void put_truth(Buffer *out, Smt term) {
  put_text(out, " (= #b1 ");
  put_use(out, term);
  put_char(out, ')');
}

// The narrowest logic lets a solver pick its quickest method.
static void put_logic(const Terms *terms, Buffer *out) {
  bool floats = false, functions = false;
  for (uint32_t i = 0; i < terms->used.count; i++) {
    Smt term = terms->used.items[i];
    floats |= term->sort.format != NULL;
    functions |= term->pattern && term->pattern[1] == 'f' && term->pattern[2] != 'p';
  }
  put_format(out, "(set-logic %s)\n", functions ? "ALL" : floats ? "QF_BVFP" : "QF_BV");
  for (uint32_t i = 0; functions && i < terms->functions.count; i++) put_text(out, terms->functions.items[i]);
}

void smt_write_script(Terms *terms, Smt goal, const Smt *asked, uint32_t asked_count, Buffer *out) {
  gather(terms, goal, asked, asked_count);
  put_text(out, "(set-option :produce-models true)\n");
  put_logic(terms, out);
  const Smt *all = terms->used.items;
  uint32_t count = terms->used.count, open = 0;
  for (uint32_t i = 0; i < count; i++)
    if (!all[i]->pattern && !all[i]->words)
      put_format(out, "(declare-fun t%u () (_ BitVec %u))\n", all[i]->id, all[i]->sort.width);
  put_text(out, "(assert\n");
  for (uint32_t i = 0; i < count; i++) {
    if (!all[i]->pattern) continue;
    put_binding(out, all[i]);
    open++;
  }
  put_text(out, "(and true");
  put_truth(out, goal);
  for (uint32_t i = 0; i < count; i++)
    if (all[i]->fact) put_truth(out, all[i]->fact);
  for (uint32_t i = 0; i < open + 2; i++) put_char(out, ')');
  put_text(out, "\n(check-sat)\n");
}
