// Reads each term's pattern, and computes it with GMP.
#include "smt_value.h"
#include <gmp.h>
#include <stdlib.h>

// clang-format off
#define OPERATIONS(X)                                                                                                  \
  X(COPY, "$0") X(NOT, "(bvnot ") X(AND, "(bvand ") X(XOR, "(bvxor ") X(NEG, "(bvneg ") X(ADD, "(bvadd ")              \
  X(SUB, "(bvsub ") X(MUL, "(bvmul ") X(UDIV, "(bvudiv ") X(UREM, "(bvurem ") X(SDIV, "(bvsdiv ") X(SREM, "(bvsrem ")  \
  X(SMOD, "(bvsmod ") X(SHL, "(bvshl ") X(LSHR, "(bvlshr ") X(ASHR, "(bvashr ") X(IF, "(ite (= $0 #b1) ")              \
  X(EQUAL, "(ite (= $0 $1)") X(ULT, "(ite (bvult ") X(UGT, "(ite (bvugt ") X(SLT, "(ite (bvslt ")                      \
  X(CONCAT, "(concat ") X(EXTRACT, "((_ extract ") X(ZEXT, "((_ zero_extend ") X(SEXT, "((_ sign_extend ")
// clang-format on

#define AS_NAME(name, start) OP_##name,
#define AS_TEXT(name, start) start,
typedef enum { OPERATIONS(AS_NAME) } Operation;
static const char *const starts[] = {OPERATIONS(AS_TEXT)};

typedef struct {
  mpz_t value;
  Operation operation;
  unsigned long low; // of an extraction
  uint64_t round;    // in which the value was found
} Slot;

struct Evaluator {
  mpz_t a, b;
  uint64_t rounds, round;
  bool is_unknown;
  uint32_t count;
  Slot slots[];
};

static void read_pattern(Slot *slot, const char *pattern) {
  while (strncmp(pattern, starts[slot->operation], strlen(starts[slot->operation])) != 0)
    if (++slot->operation == COUNT_OF(starts)) fail_internally("no operation for %s", pattern);
  if (slot->operation == OP_EXTRACT) slot->low = strtoul(strchr(pattern + strlen(starts[OP_EXTRACT]), ' '), NULL, 10);
}

Evaluator *evaluator_new(const Terms *terms) {
  Evaluator *evaluator = memory_zeroed(sizeof *evaluator + terms->all.count * sizeof(Slot));
  mpz_inits(evaluator->a, evaluator->b, NULL);
  evaluator->count = terms->all.count;
  evaluator->round = ++evaluator->rounds;
  for (uint32_t i = 0; i < evaluator->count; i++) {
    Smt term = terms->all.items[i];
    mpz_init(evaluator->slots[i].value);
    if (term->words) evaluator_set(evaluator, term, term->words);
  }
  return evaluator;
}

void evaluator_free(Evaluator *evaluator) {
  for (uint32_t i = 0; i < evaluator->count; i++) mpz_clear(evaluator->slots[i].value);
  mpz_clears(evaluator->a, evaluator->b, NULL);
  free(evaluator);
}

void evaluator_set(Evaluator *evaluator, Smt variable, const uint64_t *words) {
  mpz_import(evaluator->slots[variable->id].value, integer_words(variable->sort.width), -1, sizeof *words, 0, 0, words);
  evaluator->round = ++evaluator->rounds;
  evaluator->is_unknown = false;
}

static mpz_ptr as_signed(mpz_ptr room, mpz_srcptr a, uint32_t width) {
  (mpz_tstbit(a, width - 1) ? mpz_cdiv_r_2exp : mpz_fdiv_r_2exp)(room, a, width);
  return room;
}

// A quotient by zero is left as it was: the encodings never use one.
static void apply(Evaluator *evaluator, Smt term, Slot *slot, mpz_srcptr const in[]) {
  mpz_ptr out = slot->value;
  mpz_srcptr a = in[0], b = in[1];
  uint32_t width = term->arguments[0]->sort.width;
  Operation operation = slot->operation;
  bool signs = operation == OP_SDIV || operation == OP_SREM || operation == OP_SMOD || operation == OP_SLT;
  if (signs || operation == OP_ASHR || operation == OP_SEXT) a = as_signed(evaluator->a, a, width);
  if (signs) b = as_signed(evaluator->b, b, width);
  if (operation >= OP_UDIV && operation <= OP_SMOD && !mpz_sgn(b)) return;
  switch (operation) {
  case OP_COPY:
  case OP_ZEXT:
  case OP_SEXT: mpz_set(out, a); break;
  case OP_NOT: mpz_com(out, a); break;
  case OP_AND: mpz_and(out, a, b); break;
  case OP_XOR: mpz_xor(out, a, b); break;
  case OP_NEG: mpz_neg(out, a); break;
  case OP_ADD: mpz_add(out, a, b); break;
  case OP_SUB: mpz_sub(out, a, b); break;
  case OP_MUL: mpz_mul(out, a, b); break;
  case OP_UDIV:
  case OP_SDIV: mpz_tdiv_q(out, a, b); break;
  case OP_UREM:
  case OP_SREM: mpz_tdiv_r(out, a, b); break;
  case OP_SMOD: mpz_fdiv_r(out, a, b); break;
  case OP_SHL: mpz_mul_2exp(out, a, mpz_cmp_ui(b, width) < 0 ? mpz_get_ui(b) : width); break;
  case OP_LSHR:
  case OP_ASHR: mpz_fdiv_q_2exp(out, a, mpz_cmp_ui(b, width) < 0 ? mpz_get_ui(b) : width); break;
  case OP_IF: mpz_set(out, mpz_sgn(a) ? b : in[2]); break;
  case OP_EQUAL: mpz_set_ui(out, mpz_cmp(a, b) == 0); break;
  case OP_ULT:
  case OP_SLT: mpz_set_ui(out, mpz_cmp(a, b) < 0); break;
  case OP_UGT: mpz_set_ui(out, mpz_cmp(a, b) > 0); break;
  case OP_CONCAT:
    mpz_mul_2exp(out, a, term->arguments[1]->sort.width);
    mpz_ior(out, out, b);
    break;
  case OP_EXTRACT: mpz_fdiv_q_2exp(out, a, slot->low); break;
  }
  mpz_fdiv_r_2exp(out, out, term->sort.width);
}

// Each call of a function is a round of its own.
static mpz_srcptr value_of(Evaluator *evaluator, Smt term, uint64_t round) {
  Slot *slot = &evaluator->slots[term->id];
  if (!term->pattern || slot->round == round) return slot->value;
  if (!slot->round && !term->function) read_pattern(slot, term->pattern);
  slot->round = round;
  mpz_srcptr in[COUNT_OF(term->arguments)];
  for (size_t i = 0; i < COUNT_OF(in); i++)
    in[i] = term->arguments[i]
                ? value_of(evaluator, term->function ? smt_spelling(term->arguments[i]) : term->arguments[i], round)
                : slot->value;
  const SmtFunction *function = term->function;
  if (!function) {
    apply(evaluator, term, slot, in);
  } else if (function->body) {
    for (size_t i = 0; i < SMT_MAX_PARAMETERS && function->parameters[i]; i++)
      mpz_set(evaluator->slots[function->parameters[i]->id].value, in[i]);
    mpz_set(slot->value, value_of(evaluator, function->body, ++evaluator->rounds));
  } else {
    evaluator->is_unknown = true;
  }
  return slot->value;
}

bool evaluator_get(Evaluator *evaluator, Smt term, uint64_t *words) {
  memset(words, 0, integer_words(term->sort.width) * sizeof *words);
  mpz_export(words, NULL, -1, sizeof *words, 0, 0, value_of(evaluator, term, evaluator->round));
  return !evaluator->is_unknown;
}
