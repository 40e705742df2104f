// Parsing a module, and the kit from which a row's `parse` hook or a directive reads an op's custom syntax.
// A hook starts after the op's name and fills an OpState; the op is made when it returns, and verified later.
// Lists start zeroed and grow in the parser's arena.
#pragma once
#include "ir/rows/schema.h"
#include "text/parse/term.h"

// Reads module->source. Unless that is one builtin.module, its ops are put in a new one. Does not verify.
void parse_module(Module *module);

// A value's name as written, which becomes an operand once it has a type.
typedef struct {
  struct ValueName *name;
  uint32_t index; // after #
  Position position;
} Use;
typedef VEC(Use) UseList;

// A block argument that an op's own syntax declares.
typedef struct {
  Use use; // use.name is NULL in a signature that gives only types
  Type type;
  Attr attributes; // NULL for none
} Argument;
typedef struct ArgumentList {
  Argument *items;
  uint32_t count, capacity;
} ArgumentList;

struct OpState {
  OpKind kind;
  Position position;
  const Schema *schema;
  // Filled by the functions below, in the op's own order.
  ValueList operands;
  TermList results;
  RegionList regions;
  BlockList successors;
  NamedAttrList attributes; // the discardable ones
  OpFlags flags;
  uint32_t given;                  // a bit for each property of the schema that has been set
  Attr properties[MAX_PROPERTIES]; // those that are given and not in the flags
  Body *inner;                     // of an isolated op's regions, once it has one
};

// A type as text for "%s" in a failure.
const char *type_text(Parser *parser, Type type);

// Operands and results

static inline bool at_use(const Parser *parser) { return at_char(parser, '%'); }
Use parse_use(Parser *parser);
// Appends any number, with commas between. A comma that no value follows is left unread.
void parse_uses(Parser *parser, UseList *uses);
// The same between brackets: `open` is one of ( [ { <.
void parse_uses_in(Parser *parser, char open, UseList *uses);
// Appends those of `-> type` or `-> (types)`, if an arrow is next.
bool accept_arrow_types(Parser *parser, TermList *types);

// Whether the text gives names to the results of the op being read.
bool results_are_named(const Parser *parser);

// Each fails if the value has another type elsewhere.
void add_operand(Parser *parser, OpState *state, Use use, Type type);
void add_operands_of_type(Parser *parser, OpState *state, const UseList *uses, Type type);
// Also fails unless there is one type for each.
void add_operands(Parser *parser, OpState *state, const UseList *uses, const Type *types, uint32_t type_count);
static inline void add_result(Parser *parser, OpState *state, Type type) {
  VEC_PUSH(parser->arena, state->results, type);
}
void add_results(Parser *parser, OpState *state, const Type *types, uint32_t count);

// Properties and attributes. A name must be one of the row's. Defaults are filled in after the hook. It is an
// error to set a property to two different values.

void set_property_at(OpState *state, uint32_t index, Attr value);
static inline void set_property(Parser *parser, OpState *state, const char *name, Attr value) {
  (void)parser;
  set_property_at(state, property_index(state->schema, slice_of(name)), value);
}
void set_enum_property(Parser *parser, OpState *state, const char *name, int64_t value);
// For a hook that converts what it has read.
void replace_property(OpState *state, const char *name, Attr value);
// NULL if it has not been set.
Attr given_property(Parser *parser, const OpState *state, const char *name);
// `operandSegmentSizes`: one size for each operand group.
void set_segment_sizes(Parser *parser, OpState *state, const int64_t *sizes);

// How a property is written; syntax.h describes each.
typedef enum { STYLE_SHORT, STYLE_QUALIFIED, STYLE_BARE, STYLE_QUOTED, STYLE_SYMBOL } PropertyStyle;
void parse_property(Parser *parser, OpState *state, const char *name, PropertyStyle style);
// Sets the property that the entry names, or adds it to the attributes, which do not have that name yet.
void add_attribute(Parser *parser, OpState *state, NamedAttr entry);
// An optional `{...}`, or `attributes {...}`. Entries that name a property set it.
void parse_attr_dict(Parser *parser, OpState *state);
void parse_attr_dict_with_keyword(Parser *parser, OpState *state);

// Successors and regions

Block *parse_successor(Parser *parser);
// `^name` or `^name(values : types)`. Adds the successor and the operands, and returns how many those are.
uint32_t parse_successor_and_operands(Parser *parser, OpState *state);

// `%name` alone: the caller sets the type.
Argument parse_argument_name(Parser *parser);
// `%name: type`, then `{attributes}` if they are allowed, then an optional location.
Argument parse_argument(Parser *parser, bool allow_attributes);
// `(%name = %value, ...)`: appends arguments that have no type yet, and their values.
void parse_assignments(Parser *parser, ArgumentList *arguments, UseList *values);

// `{...}`, whose entry block takes `arguments` (NULL if the text declares them). The row's terminator is added where
// it is left out, with a block to hold it if need be. The caller passes the region to add_region.
Region *parse_region(Parser *parser, OpState *state, const ArgumentList *arguments);
// One op in generic form, with no names for its results, as a region of one block.
Region *parse_wrapped_op(Parser *parser, OpState *state);
// `name {attributes}`: an op that is yet to be given its operands and results.
OpSpec parse_op_outline(Parser *parser);
Region *empty_region(Parser *parser, OpState *state);
static inline void add_region(Parser *parser, OpState *state, Region *region) {
  VEC_PUSH(parser->arena, state->regions, region);
}
// Gives the region a block if it has none, and ends its last block with a `terminator` unless it has one or that is 0.
void ensure_terminator(const OpState *state, Region *region, OpKind terminator);

// Functions

// Sets the property to one dictionary for each argument, unless all would be empty.
void set_argument_attributes(Parser *parser, OpState *state, const char *property, const Argument *arguments,
                             uint32_t count);
// `(arguments) -> results`, as a function type. Sets `arg_attrs` and `res_attrs` if there are any. With `is_variadic`,
// the arguments may end in `...`.
Type parse_signature(Parser *parser, OpState *state, ArgumentList *arguments, bool *is_variadic);
// The same, and sets `function_type`.
void parse_function_signature(Parser *parser, OpState *state, ArgumentList *arguments);
// Adds the function's region, which is empty if no `{` is next.
void parse_function_body(Parser *parser, OpState *state, const ArgumentList *arguments);
