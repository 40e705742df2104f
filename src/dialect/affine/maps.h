// The two ways in which an op's text gives a map or set its operands: applied, as in `#map(%i)[%n]`, or inline, as in
// `[%i + symbol(%n)]`. Either way the operands are the dimensions, then the symbols.
#pragma once
#include "dialect/common/rows.h"
#include "ir/term/affine_algebra.h"
#include "support/table.h"

// Fails unless a map or set has that many inputs. `what` names it: "lower bound".
void verify_input_count(Verifier *verifier, Attr map, uint32_t count, const char *what);

// Applied

// `(dimensions)[symbols]`. Appends the values, and fails unless there are as many of each as `map` has.
void parse_map_operands(Parser *parser, Attr map, UseList *uses);
// The map or set, and the same for the op's operands from `first` on.
void print_applied_map(Printer *printer, const Body *body, Op op, Attr map, uint32_t first);

// Inline

// Distinct values, numbered in the order that they were met.
typedef struct {
  UseList uses;
  NameTable numbers;
} UseSet;

// A map that is being read. It starts zeroed.
typedef struct {
  UseSet dimensions, symbols;
  TermList results;
} InlineMap;

void parse_inline_result(Parser *parser, InlineMap *map);
// Any number of results between brackets: `open` is [ or (.
void parse_inline_results(Parser *parser, char open, InlineMap *map);
// Appends the results of `from`, renumbered for the values of `to`.
void inline_map_append(Parser *parser, InlineMap *to, const InlineMap *from);
// Returns the map, and appends its operands.
Attr inline_map_finish(Parser *parser, const InlineMap *map, UseList *uses);
// Some results of a map, with commas between, over the op's operands from `first` on.
void print_inline_results(Printer *printer, const Body *body, Op op, Attr map, Range results, uint32_t first);

// A whole map in square brackets.
Attr parse_subscripts(Parser *parser, UseList *uses);
void print_subscripts(Printer *printer, const Body *body, Op op, Attr map, uint32_t first);
