// Which symbols refer to which, inside one op. It errs towards seeing a reference: one counts wherever it stands in
// attributes, properties or types, opaque text included, and for each symbol that it might mean.
// The graph does not see later changes.
#pragma once
#include "ir/symbols.h"

typedef VEC(struct SymbolNode *) SymbolList;

// A symbol, a symbol table, or an unregistered op that may be either.
typedef struct SymbolNode {
  OpRef at;
  struct SymbolNode *parent; // the nearest one around it; NULL for the root
  SymbolList children;
  NameTable members;   // the children that have a name
  SymbolList mentions; // by its op and the ops within, down to its children; there may be repeats
  uint32_t index;      // in the graph's list
  uint32_t calls;      // how many ops surely call it
  bool escapes;        // something other than such a call mentions it
  bool hidden;         // nothing outside the root can name it
  bool discardable;    // it is known to be a symbol, and the graph has every reference to it
} SymbolNode;

// The root comes first, and a parent before its children.
SymbolList symbol_graph(Arena *arena, OpRef root);
// Fails unless the op that the named pass was put on is a symbol table.
void require_symbol_table(OpRef op, const char *pass);
// Erases the discardable symbols that no other symbol leads to. `may_go`, unless NULL, narrows the choice.
void erase_dead_symbols(Arena *arena, SymbolList graph, bool (*may_go)(const SymbolNode *symbol));

// The body of a function; NULL for a declaration or any other symbol.
Region *symbol_function_body(const SymbolNode *symbol);
// What a call whose nearest symbol is `scope` calls; NULL if that is not certain, or is outside the graph.
SymbolNode *symbol_called(const SymbolNode *scope, const Body *body, Op call);
