// The format string of a row: an op's custom syntax after its name, from which it is both parsed and printed.
//
//   "$lhs , $rhs [[ overflow ~ $overflowFlags^ ]] attr-dict : type($result)"
//
// Tokens are separated by spaces, and have none inside.
//
//   , : ( -> to ...         any token not listed below is punctuation or a keyword, and stands for itself
//   $name                   an operand group, a property, a region group or a successor group; lists have commas
//   operands                every operand
//   type($name)             the types of an operand or result group; also type(operands) and type(results)
//   functional-type(A,B)    `(types of A) -> types of B`, each being $name, operands or results
//   attr-dict               the discardable attributes and the properties that the format does not name, in braces if
//                           there are any. Defaults and segment sizes are left out. Every format has this or the next
//   attr-dict-with-keyword  the same after the word `attributes`
//   custom<Name>(A,B...)    calls the dialect's Directive; each argument is $name or type($name)
//   [[ A ]]  [[ A || B ]]   an optional group, with B for when it is absent. The first token of A tells the parser that
//                           it is there. One token of A ends in ^, and A is printed if that has operands, types, blocks
//                           or a value other than its default. A unit property with ^ is set by the group, and has no
//                           text
//   [[ A ]] && [[ B ]]      optional groups that may be written in any order
//   ~   _   \n              on output: no space here, a space here, a new line
//
// Other spaces on output follow MLIR: one between tokens, but none after an opening bracket, before a closing one or
// a comma, or between a word or value and an opening bracket.
//
// A property is written in the shortest way that its kind allows: a number of a fixed width without its type, a dense
// array as `[1, 2]`, a dialect's attribute without its name, an enum as `<case>`, or as `case` if it is stored as an
// integer or spelled apart. To choose otherwise:
//
//   qualified($p)           the whole attribute
//   bare($p)  quoted($p)    an enum as `case` or as `"case"`
//   symbol($p)              a string as `@name`
//
// A type that the format does not give must follow from the signature, or be that of a constant's value.
// A region leaves out the row's `terminator` where that has no operands.
#pragma once
#include "text/parse/op.h"

// One argument of a directive while it is parsed. The member that fits the argument is set; it holds what the format
// has read so far, and the hook adds to it.
typedef struct {
  UseList *uses;
  TermList *types;
  RegionList *regions;
  BlockList *successors;
  Attr attr; // a property: assign it, or leave it NULL
} ParsedPart;

// One argument of a directive while it is printed.
typedef struct {
  Range range; // of the op's operands, results, regions or successors
  Attr attr;   // a property; NULL if it is absent
} PrintedPart;

enum { MAX_DIRECTIVE_PARTS = 8 };

// Syntax that a format cannot express. Like any other token, it is printed after a space unless `~` comes before it.
// As the first token of an optional group, it is taken to be there if its parse hook reads anything.
typedef struct Directive {
  const char *name;
  void (*parse)(Parser *parser, OpState *state, ParsedPart parts[]);
  void (*print)(Printer *printer, const Body *body, Op op, const PrintedPart parts[]);
} Directive;

// The row's format, compiled on first use. Fails, naming the op and the token, if the format is wrong.
const struct Syntax *syntax_compile(Context *context, OpKind kind);
static inline const struct Syntax *syntax_of(Context *context, OpKind kind) {
  const struct Syntax *syntax = atomic_load_explicit(&context->syntaxes[kind], memory_order_acquire);
  return LIKELY(syntax) ? syntax : syntax_compile(context, kind);
}
