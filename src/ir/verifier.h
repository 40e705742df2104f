// The verifier's state, shared by its walk (verify.c) and its check of one op against its row (verify_row.c).
#pragma once
#include "ir/schema.h"
#include "ir/verify.h"

// A plain op's kind and types, remembered once they have passed, since most ops repeat an earlier one's.
typedef struct {
  Type types[INLINE_OPERANDS + 1];
  uint32_t kind_and_form;
} PassedTypes;

enum { PASSED_TYPES_KEPT = 512 };

struct Verifier {
  Context *context;
  TermWriter *write_term;
  Arena *arena;
  const Body *body; // with `op`, what is being verified
  Op op;
  Buffer text;
  SymbolIndex symbols;
  VEC(OpRef) symbol_users;
  PassedTypes passed[PASSED_TYPES_KEPT];
};

// The counts, types, properties and parent of the op being verified.
void verify_against_row(Verifier *verifier);
