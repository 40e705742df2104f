// Writes the terms that a goal needs as plain SMT-LIB 2, each once. No name from the input reaches the text.
#include "check/smt/term.h"

static void mark_needed(Terms *terms, Smt goal) {
  VEC(Smt) work = {0};
  VEC_PUSH(terms->arena, work, goal);
  for (uint32_t i = 0; i < terms->all.count; i++)
    if (terms->all.items[i]->needed) VEC_PUSH(terms->arena, work, terms->all.items[i]);
  goal->needed = true;
  while (work.count) {
    Smt term = work.items[--work.count];
    for (size_t i = 0; i <= COUNT_OF(term->arguments); i++) {
      Smt used = i < COUNT_OF(term->arguments) ? term->arguments[i] : term->fact;
      if (!used || used->needed) continue;
      used->needed = true;
      VEC_PUSH(terms->arena, work, used);
    }
  }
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
  for (uint32_t i = 0; i < terms->all.count; i++) {
    Smt term = terms->all.items[i];
    floats |= term->needed && term->sort.format;
    functions |= term->needed && term->pattern && term->pattern[1] == 'f' && term->pattern[2] != 'p';
  }
  put_format(out, "(set-logic %s)\n", functions ? "ALL" : floats ? "QF_BVFP" : "QF_BV");
  for (uint32_t i = 0; functions && i < terms->functions.count; i++) put_text(out, terms->functions.items[i]);
}

void smt_write_script(Terms *terms, Smt goal, Buffer *out) {
  mark_needed(terms, goal);
  put_text(out, "(set-option :produce-models true)\n");
  put_logic(terms, out);
  const Smt *all = terms->all.items;
  uint32_t count = terms->all.count, open = 0;
  for (uint32_t i = 0; i < count; i++)
    if (all[i]->needed && !all[i]->pattern && !all[i]->words)
      put_format(out, "(declare-fun t%u () (_ BitVec %u))\n", i, all[i]->sort.width);
  put_text(out, "(assert\n");
  for (uint32_t i = 0; i < count; i++) {
    if (!all[i]->needed || !all[i]->pattern) continue;
    put_binding(out, all[i]);
    open++;
  }
  put_text(out, "(and true");
  put_truth(out, goal);
  for (uint32_t i = 0; i < count; i++)
    if (all[i]->needed && all[i]->fact) put_truth(out, all[i]->fact);
  for (uint32_t i = 0; i < open + 2; i++) put_char(out, ')');
  put_text(out, "\n(check-sat)\n");
}
