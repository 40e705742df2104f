// What the files that parse ops share: the open regions, and the names of values and blocks in them.
// A name's entry never moves and is never cleared: it is in scope only while the region that defined it is open.
#pragma once
#include "text/parse_term.h"
#include "text/syntax_program.h"

typedef struct ValueName {
  Value first;     // while it has only been used: the last of its forward uses, plus one
  uint32_t count;  // of values; 0 while it has only been used
  uint32_t serial; // of the region that defined it
  uint32_t depth;  // of that region
} ValueName;

typedef struct {
  Block *block;
  uint32_t serial;
  Position first_use;
} BlockName;

// `%name` or `%name:count` before an op.
typedef struct {
  Use use;
  uint32_t count;
} ResultName;

// An open region, and the op being read in it. Kept for the next region as deep, so that lists keep their room.
typedef struct Level {
  Body *body;
  uint32_t serial, depth;
  uint32_t outer_shadows; // how many block names the regions around it have
  OpState state;
  VEC(ResultName) result_names;
  UseList uses;   // that the op's format has read
  TermList types; // likewise
} Level;

typedef struct {
  Body *body;
  Value placeholder; // 0 once it is settled
  Use use;
  uint32_t earlier; // the name's use before this one, plus one
} ForwardUse;

typedef struct {
  BlockName *name;
  BlockName hidden; // what it meant outside the region
} BlockShadow;

typedef struct OpScope {
  Level *level; // the innermost
  VEC(Level *) levels;
  uint32_t last_serial;
  const char *default_dialect;
  const Syntax *recent_ops[256]; // by a cheap hash of the name

  VEC(ValueName *) numbered_pages;
  NameTable value_names;
  VEC(ForwardUse) forward_uses;
  NameTable block_names;
  VEC(BlockShadow) block_shadows;
} OpScope;

// parse_names.c

void open_level(Parser *parser, Body *body);
// Fails if the region branches to a block that it lacks.
void close_level(Parser *parser);
// `%name`, with no `#`.
Use parse_value_name(Parser *parser);
void define_values(Parser *parser, Use use, Value first, uint32_t count);
Value resolve_use_slowly(Parser *parser, const OpState *state, Use use, Type type);
// Fails at the first use of a name that was never defined.
void check_forward_uses(const Parser *parser);
// `^name` as a label: the block, which is in no region yet.
Block *parse_block_label(Parser *parser);

static inline Value resolve_use(Parser *parser, const OpState *state, Use use, Type type) {
  const Level *level = parser->ops->level;
  const ValueName *name = use.name;
  if (LIKELY(name->serial == level->serial && use.index < name->count &&
             value_type(level->body, name->first + use.index) == type))
    return name->first + use.index;
  return resolve_use_slowly(parser, state, use, type);
}

// parse_op.c

// Reads one op, with its results' names and its location, onto the end of `block`.
void parse_op(Parser *parser, Block *block);

// parse_region.c

// As parse_region, but just as it is written.
Region *parse_plain_region(Parser *parser, OpState *state, const ArgumentList *arguments);

// parse_format.c

void parse_by_format(Parser *parser, OpState *state, const Syntax *syntax);

// parse_properties.c

void set_property_at(OpState *state, uint32_t index, Attr value);
Attr given_property_at(Parser *parser, const OpState *state, uint32_t index);
bool at_property(const Parser *parser, const Property *property, PropertyStyle style);
void parse_property_at(Parser *parser, OpState *state, uint32_t index, PropertyStyle style);
// `<{...}>` of a registered op in generic form.
void parse_generic_properties(Parser *parser, OpState *state);
// Gives the spec its flags, value and properties, with defaults.
void finish_properties(Parser *parser, OpState *state, const Syntax *syntax, OpSpec *spec);

// A type as text for "%s" in a failure.
const char *type_text(Parser *parser, Type type);
