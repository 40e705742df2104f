// Reading types, attributes and locations. As in scanner.h, accept_ takes what it names if it is there, and parse_
// fails if it is not. Lists that are handed back live in the parser's arena.
#pragma once
#include "ir/term/affine.h"
#include "text/parse/scanner.h"

// A parser at the first token of `source`, with an empty scope of aliases and no OpScope. `module` may be NULL if
// only terms are read.
Parser parser_begin(Context *context, Module *module, const Source *source, Arena *arena);
// The same for the terms in a copy of `text`, which needs no padding.
Parser parser_of_text(Context *context, Slice text, Arena *arena);
// A parser for another thread. It sees the aliases of `parent`, which must define no more meanwhile.
Parser parser_fork(const Parser *parent, Arena *arena);
// Call it once the whole file is read: it settles locations that were used before their definition.
void parser_finish(Parser *parser);
// `#name = ...`, `!name = ...` or `{-# ... #-}`, which stand between the ops at the top of a file.
bool accept_top_level_definition(Parser *parser);
// The whole of `text` as one term. Failures have positions within it.
Type type_from_text(Context *context, Slice text);
Attr attribute_from_text(Context *context, Slice text, Type type);

// Just past the brackets that open at `open`, with all that is in them.
const char *end_of_brackets(Parser *parser, const char *open);

// Types.

bool at_type(const Parser *parser);
Type parse_type(Parser *parser);
// These append to `types`. One or more, with commas; `(` any number `)`; and either that or one type.
void parse_type_list(Parser *parser, TermList *types);
void parse_parenthesized_types(Parser *parser, TermList *types);
void parse_function_results(Parser *parser, TermList *types);

typedef VEC(int64_t) SizeList;
// Appends the sizes of `2x?x`, or of `2x?` without `trailing_x`. There may be none.
void parse_dimensions(Parser *parser, SizeList *sizes, bool allow_dynamic, bool trailing_x);

// Attributes.

bool at_attribute(const Parser *parser);
// With a `type`, a number, string or dense constant is of that type and no `: type` is read.
Attr parse_attribute(Parser *parser, Type type);
// `{name = value, name}`. Appends to `entries` in the order given, and fails if the braces repeat a name.
void parse_dictionary_entries(Parser *parser, NamedAttrList *entries);
Attr parse_dictionary(Parser *parser);
// `(d0, d1) -> (d1, d0)`, with no `affine_map<` around it.
Attr parse_bare_affine_map(Parser *parser);
// `@name` or `@"name"`, as a string attribute.
Attr parse_symbol_name(Parser *parser);
Slice parse_keyword_or_string(Parser *parser, const char *what);

// The forms that custom syntax uses for a dialect's terms.

// A case, or for a bit set cases with separators between; bare or in quotes.
int64_t parse_enum_value(Parser *parser, const Enum *enumeration);
// What follows the name in the enum's attribute (`<nnan,ninf>`; a bare case if it is spelled apart), or the whole
// attribute.
int64_t parse_stripped_enum(Parser *parser, const Enum *enumeration);
// What follows the class's name, or the whole term.
const Term *parse_stripped_term(Parser *parser, const TermClass *term_class);

// Locations.

// `loc(...)` after an op or argument, recorded in the module for the position `owner`. Its alias may be defined later.
bool accept_trailing_location(Parser *parser, Position owner);

// Affine expressions over SSA values.

typedef struct {
  // Takes the `%value` that is next, and returns the dimension or symbol that stands for it.
  AffineExpr (*parse_operand)(Parser *parser, bool is_symbol, void *state);
  void *state;
} AffineOperandReader;

// Such as `%i + symbol(%n) * 2`.
AffineExpr parse_affine_expr_of_operands(Parser *parser, const AffineOperandReader *reader);
