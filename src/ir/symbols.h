// Finding the op that a symbol reference names.
#pragma once
#include "ir/body.h"

// An op together with the body that stores it. op is 0 for none.
typedef struct {
  Body *body;
  Op op;
} OpRef;

// The op that `op` stands in, across bodies.
OpRef op_owner(const Body *body, Op op);
// The nearest op of this kind around `op`; its op is 0 if there is none.
OpRef op_enclosing(const Body *body, Op op, OpKind kind);
// Its `sym_name` string, or NULL.
Attr op_symbol_name(const Body *body, Op op);
// "public", "private" or "nested".
Slice op_symbol_visibility(const Body *body, Op op);
// The nearest symbol table around `op`. None if an unregistered op, which might be one, comes first.
OpRef op_symbol_table(const Body *body, Op op);

// Indexes each table on its first use, and does not see later changes. Start with `{.arena = ...}`.
typedef struct {
  Arena *arena;
  NumberTable tables;
} SymbolIndex;

OpRef symbol_in_table(SymbolIndex *index, OpRef table, Attr name);
// Resolves @a::@b as `user` sees it.
OpRef symbol_resolve(SymbolIndex *index, const Body *body, Op user, Attr reference);
// The same for a flat reference, in a rewrite on any thread. The index is the module's own, so it may miss a symbol
// that has been added since its first use.
OpRef symbol_recall(const Body *body, Op user, Attr reference);
