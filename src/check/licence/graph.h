// A function as a graph of expressions on one lane, in a form that can be matched with another function's.
//
// What is not arithmetic (an argument, a load, a loop's result) is opaque: it stands for any value, and gets the same
// samples as its likely counterpart in the other function. A match is only ever a guess, which refinement then checks.
#pragma once
#include "ir/module.h"

enum { MOST_PARTS = 2, PART_WORDS = 2, GRAPH_SAMPLES = 24 };

// A number, or one part of a complex one.
typedef struct {
  uint64_t words[PART_WORDS];
  bool poison;
  bool overflowed, underflowed; // here or on the way here
  bool open;                    // the step that gave it had a choice
} Part;

typedef enum { EXPR_OPAQUE, EXPR_LITERAL, EXPR_COMPUTED } ExprKind;

// A value, or an op that has none.
typedef struct Expr Expr;
struct Expr {
  ExprKind kind;
  const Body *body;
  Op op;          // 0 for a block's argument and for a literal that no op gives
  uint32_t index; // among the op's results
  Value value;    // in BEFORE or AFTER; 0 if it is in neither
  Type type;
  Attr literal;
  Expr **operands;
  uint32_t operand_count;
  OpFlags flags;       // that license
  uint32_t part_count; // 0 if its lanes cannot be sampled
  LaneType part_type;
  bool uniform;         // the same in every lane of every run
  bool library;         // an inexact library function
  uint64_t ordinal;     // of an opaque one: its place among its like, or 0 if its operands decide its value
  uint64_t structure;   // a hash, equal for equal expressions
  uint64_t fingerprint; // a hash of its samples
  Part samples[GRAPH_SAMPLES][MOST_PARTS];
  Expr *counterpart; // what has its place in the other graph, if the structure tells
  Expr *replacement;
  Value copy; // of one that is in neither function, once it has been spliced in
};

typedef VEC(Expr *) ExprList;

typedef struct {
  ExprList exprs; // operands first
  NumberTable by_structure, by_fingerprint, by_ordinal;
} Graph;

static inline OpKind expr_op_kind(const Expr *expr) { return expr->op ? op_kind(expr->body, expr->op) : 0; }

Graph graph_of(Arena *arena, const Region *region);
// Sets the counterparts of BEFORE's expressions, from the returns and stores downward.
void graph_align(const Graph *before, const Graph *after);
// Follows the replacements of its operands, and works out again all that depends on them.
void expr_refresh(Expr *expr);
Expr *expr_literal(Arena *arena, Attr literal, Type type);
// One lane of a literal; `element` wraps round.
void literal_parts(const Expr *literal, uint64_t element, Part *parts);
// A seeded value: a float within a factor of 2^`spread` of 1, or a small integer.
Part moderate_part(LaneType type, uint64_t seed, uint32_t spread, bool positive);
