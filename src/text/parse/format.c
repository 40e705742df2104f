// Reads an op's custom syntax by running its compiled format. Values and types are gathered in the order of the text,
// with a range for each slot, and become operands and results at the end.
#include "support/specialized.h"
#include "text/parse/op_scope.h"

typedef struct Reading {
  Parser *parser;
  OpState *state;
  const Schema *schema;
  Level *level;
  struct {
    Range uses, types; // in the level's lists
  } subjects[SUBJECT_COUNT];
  // In the state's lists, and set only if the op has any.
  Range regions[MAX_GROUPS], successors[MAX_GROUPS];
} Reading;

static Range range_since(uint32_t start, uint32_t end) { return (Range){start, end - start}; }

static inline Range push_type(Reading *reading, Type type) {
  TermList *types = &reading->level->types;
  VEC_PUSH(reading->parser->arena, *types, type);
  return (Range){types->count - 1, 1};
}

static bool holds_many(const Reading *reading, uint32_t subject) {
  return subject >= MAX_SLOTS || reading->schema->slots[subject].arity == ARITY_MANY;
}

static void read_operands(Reading *reading, uint32_t subject) {
  Parser *parser = reading->parser;
  UseList *uses = &reading->level->uses;
  uint32_t start = uses->count;
  if (holds_many(reading, subject))
    parse_uses(parser, uses);
  else if (at_use(parser))
    VEC_PUSH(parser->arena, *uses, parse_use(parser));
  reading->subjects[subject].uses = range_since(start, uses->count);
}

static void read_types(Reading *reading, uint32_t subject) {
  Parser *parser = reading->parser;
  TermList *types = &reading->level->types;
  uint32_t start = types->count;
  if (!at_type(parser)) return;
  if (holds_many(reading, subject))
    parse_type_list(parser, types);
  else
    push_type(reading, parse_type(parser));
  reading->subjects[subject].types = range_since(start, types->count);
}

static void read_functional_type(Reading *reading, const Step *step) {
  Parser *parser = reading->parser;
  TermList *types = &reading->level->types;
  uint32_t start = types->count;
  parse_parenthesized_types(parser, types);
  reading->subjects[step->subject].types = range_since(start, types->count);
  expect_symbol(parser, "->");
  start = types->count;
  parse_function_results(parser, types);
  reading->subjects[step->second].types = range_since(start, types->count);
}

static void read_regions(Reading *reading, uint32_t group) {
  Parser *parser = reading->parser;
  OpState *state = reading->state;
  uint32_t start = state->regions.count;
  bool many = reading->schema->regions[group].many;
  if (many && !at_char(parser, '{')) return;
  do add_region(parser, state, parse_region(parser, state, NULL));
  while (many && accept_char(parser, ','));
  reading->regions[group] = range_since(start, state->regions.count);
}

static void read_successors(Reading *reading, uint32_t group) {
  Parser *parser = reading->parser;
  BlockList *successors = &reading->state->successors;
  uint32_t start = successors->count;
  bool many = reading->schema->successors[group].many;
  if (many && !at_char(parser, '^')) return;
  do VEC_PUSH(parser->arena, *successors, parse_successor(parser));
  while (many && accept_char(parser, ','));
  reading->successors[group] = range_since(start, successors->count);
}

// Directives

typedef struct {
  UseList uses;
  TermList types;
  RegionList regions;
  BlockList successors;
} PartLists;

#define APPEND_RANGE(arena, to, from, range)                                                                           \
  for (uint32_t item = 0; item < (range).count; item++) VEC_PUSH(arena, to, (from).items[(range).start + item])

// Appends all of `from` to `to`, and sets `range` to where it went.
#define STORE_LIST(arena, to, from, range)                                                                             \
  do {                                                                                                                 \
    (range) = (Range){(to).count, (from).count};                                                                       \
    for (uint32_t item = 0; item < (from).count; item++) VEC_PUSH(arena, to, (from).items[item]);                      \
  } while (0)

static ParsedPart load_part(Reading *reading, const Step *part, PartLists *lists) {
  Arena *arena = reading->parser->arena;
  *lists = (PartLists){0};
  switch (part->code) {
  case STEP_OPERAND:
  case STEP_OPERANDS:
    APPEND_RANGE(arena, lists->uses, reading->level->uses, reading->subjects[part->subject].uses);
    return (ParsedPart){.uses = &lists->uses};
  case STEP_TYPE:
  case STEP_TYPES:
    APPEND_RANGE(arena, lists->types, reading->level->types, reading->subjects[part->subject].types);
    return (ParsedPart){.types = &lists->types};
  case STEP_REGIONS:
    APPEND_RANGE(arena, lists->regions, reading->state->regions, reading->regions[part->subject]);
    return (ParsedPart){.regions = &lists->regions};
  case STEP_SUCCESSORS:
    APPEND_RANGE(arena, lists->successors, reading->state->successors, reading->successors[part->subject]);
    return (ParsedPart){.successors = &lists->successors};
  default: return (ParsedPart){.attr = given_property_at(reading->parser, reading->state, part->subject)};
  }
}

static void store_part(Reading *reading, uint32_t subject, const ParsedPart *part) {
  Arena *arena = reading->parser->arena;
  OpState *state = reading->state;
  if (part->uses) STORE_LIST(arena, reading->level->uses, *part->uses, reading->subjects[subject].uses);
  if (part->types) STORE_LIST(arena, reading->level->types, *part->types, reading->subjects[subject].types);
  if (part->regions) STORE_LIST(arena, state->regions, *part->regions, reading->regions[subject]);
  if (part->successors) STORE_LIST(arena, state->successors, *part->successors, reading->successors[subject]);
  if (part->attr) set_property_at(state, subject, part->attr);
}

OWN_FRAME void read_directive(Reading *reading, const Step *step) {
  const Step *arguments = step->call.parts;
  PartLists lists[MAX_DIRECTIVE_PARTS];
  ParsedPart parts[MAX_DIRECTIVE_PARTS];
  uint32_t count = 0;
  for (; arguments[count].code != STEP_END; count++)
    parts[count] = load_part(reading, &arguments[count], &lists[count]);
  step->call.directive->parse(reading->parser, reading->state, parts);
  for (uint32_t i = 0; i < count; i++) store_part(reading, arguments[i].subject, &parts[i]);
}

// Steps

static inline bool at_step(const Reading *reading, const Step *step) {
  const Parser *parser = reading->parser;
  switch (step->code) {
  case STEP_CHAR: return at_char(parser, step->text.data[0]);
  case STEP_SYMBOL: return memcmp(parser->at, step->text.data, step->text.size) == 0;
  case STEP_KEYWORD: return at_char(parser, step->text.data[0]) && slice_equal(peek_word(parser), step->text);
  case STEP_OPERAND:
  case STEP_OPERANDS: return at_use(parser);
  case STEP_FUNCTIONAL_TYPE: return at_char(parser, '(');
  case STEP_PROPERTY: return at_property(parser, &reading->schema->properties[step->subject], step->style);
  case STEP_REGIONS: return at_char(parser, '{');
  case STEP_SUCCESSORS: return at_char(parser, '^');
  default: return at_type(parser);
  }
}

// Returns the index of the step to go on from.
static inline uint32_t enter_group(Reading *reading, const Step *steps, const Step *group) {
  const Step *guard = &steps[group->guard];
  if (guard->code != STEP_CUSTOM) return at_step(reading, guard) ? group->guard : group->target;
  const char *before = reading->parser->at;
  read_directive(reading, guard);
  return reading->parser->at != before ? group->guard + 1U : group->target;
}

static void run_steps(Reading *reading, const Step *steps) {
  Parser *parser = reading->parser;
  OpState *state = reading->state;
  Level *level = reading->level;
  for (const Step *next = steps;;) {
    const Step *step = next++;
    switch ((StepCode)step->code) {
    case STEP_END: return;
    case STEP_CHAR: expect_char(parser, step->text.data[0]); break;
    case STEP_SYMBOL: expect_symbol(parser, step->text.data); break;
    case STEP_KEYWORD: expect_keyword(parser, step->text.data); break;
    case STEP_SPACE:
    case STEP_NEWLINE: break;
    case STEP_OPERAND:
      reading->subjects[step->subject].uses = (Range){level->uses.count, 1};
      VEC_PUSH(parser->arena, level->uses, parse_use(parser));
      break;
    case STEP_OPERANDS: read_operands(reading, step->subject); break;
    case STEP_TYPE: reading->subjects[step->subject].types = push_type(reading, parse_type(parser)); break;
    case STEP_TYPES: read_types(reading, step->subject); break;
    case STEP_FUNCTIONAL_TYPE: read_functional_type(reading, step); break;
    case STEP_PROPERTY: parse_property_at(parser, state, step->subject, step->style); break;
    case STEP_UNIT: set_property_at(state, step->subject, attr_unit(parser->context)); break;
    case STEP_REGIONS: read_regions(reading, step->subject); break;
    case STEP_SUCCESSORS: read_successors(reading, step->subject); break;
    case STEP_ATTR_DICT:
      if (step->second)
        parse_attr_dict_with_keyword(parser, state);
      else if (UNLIKELY(at_char(parser, '{')))
        parse_attr_dict(parser, state);
      break;
    case STEP_CUSTOM: read_directive(reading, step); break;
    case STEP_IF: next = &steps[enter_group(reading, steps, step)]; break;
    case STEP_ELSE:
    case STEP_AGAIN: next = &steps[step->target]; break;
    }
  }
}

// From what was read to the op

static _Noreturn void fail_count(const Reading *reading, const char *what, uint32_t count) {
  fail_at(reading->state->position, "'%s' op has the wrong number of %s: %u", reading->schema->row->name, what, count);
}

// The next share of `all` for slots first..end, where one slot of any size takes what the others leave.
static Range take_share(const Reading *reading, Range *all, uint32_t slot, uint32_t end) {
  const Slot *slots = reading->schema->slots;
  uint32_t count = all->count;
  if (slots[slot].arity == ARITY_ONE) {
    count = count != 0;
  } else {
    for (uint32_t later = slot + 1; later < end && count != 0; later++) count -= slots[later].arity == ARITY_ONE;
  }
  Range share = {all->start, count};
  *all = (Range){all->start + count, all->count - count};
  return share;
}

// Shares what `operands`, `type(operands)` and `type(results)` read among the slots.
static void share_lists(Reading *reading, const Syntax *syntax) {
  const Schema *schema = reading->schema;
  Range uses = reading->subjects[ALL_OPERANDS].uses, types = reading->subjects[ALL_OPERANDS].types;
  uint32_t use_count = 0;
  for (uint32_t slot = 0; slot < schema->operand_slots; slot++) {
    if (syntax->all_operands) reading->subjects[slot].uses = take_share(reading, &uses, slot, schema->operand_slots);
    uint32_t count = reading->subjects[slot].uses.count;
    if (syntax->all_operand_types) reading->subjects[slot].types = (Range){types.start + use_count, count};
    use_count += count;
  }
  if (uses.count != 0) fail_count(reading, "operands", use_count + uses.count);
  if (syntax->all_operand_types && types.count != use_count) fail_count(reading, "operand types", types.count);

  if (!syntax->all_result_types) return;
  types = reading->subjects[ALL_RESULTS].types;
  for (uint32_t slot = schema->operand_slots; slot < schema->slot_count; slot++)
    reading->subjects[slot].types = take_share(reading, &types, slot, schema->slot_count);
  if (types.count != 0) fail_count(reading, "results", reading->subjects[ALL_RESULTS].types.count);
}

static Range derive_types(Reading *reading, const Inference *inference) {
  Range from = reading->subjects[inference->from].types;
  Range derived = {reading->level->types.count, from.count};
  for (uint32_t i = 0; i < from.count; i++) {
    Type source = reading->level->types.items[from.start + i];
    Type type = inference->rule->derive(reading->parser->context, source);
    if (!type)
      fail_at(reading->state->position, "'%s' op cannot have the type %s for '%.*s'", reading->schema->row->name,
              type_text(reading->parser, source), SLICE_ARGS(reading->schema->slots[inference->from].name));
    push_type(reading, type);
  }
  return derived;
}

static inline Range infer_types(Reading *reading, const Syntax *syntax, const Inference *inference) {
  if (inference->rule) return derive_types(reading, inference);
  if (inference->from != NO_SLOT) return reading->subjects[inference->from].types;
  if (inference->fixed) return push_type(reading, inference->fixed);
  Attr value = given_property_at(reading->parser, reading->state, (uint32_t)syntax->constant_value);
  Type type = value ? attr_type(value) : NULL;
  if (!type) fail_at(reading->state->position, "'%s' op needs a value that has a type", reading->schema->row->name);
  return push_type(reading, type);
}

static void add_slot_operands(Reading *reading, uint32_t slot, bool type_is_inferred) {
  Range uses = reading->subjects[slot].uses, types = reading->subjects[slot].types;
  const Level *level = reading->level;
  if (uses.count == 0 && (types.count == 0 || type_is_inferred)) return;
  if (uses.count == 0) fail_count(reading, "operand types", types.count);
  UseList list = {level->uses.items + uses.start, uses.count, uses.count};
  if (type_is_inferred && types.count == 1)
    add_operands_of_type(reading->parser, reading->state, &list, level->types.items[types.start]);
  else
    add_operands(reading->parser, reading->state, &list, types.count ? level->types.items + types.start : NULL,
                 types.count);
}

static void add_values(Reading *reading, const Syntax *syntax) {
  Parser *parser = reading->parser;
  OpState *state = reading->state;
  const Schema *schema = reading->schema;
  const Level *level = reading->level;
  uint32_t slot = 0;
  for (; slot < schema->operand_slots; slot++) {
    Range uses = reading->subjects[slot].uses, types = reading->subjects[slot].types;
    if (LIKELY(uses.count == 1 && types.count == 1))
      VEC_PUSH(parser->arena, state->operands,
               resolve_use(parser, state, level->uses.items[uses.start], level->types.items[types.start]));
    else
      add_slot_operands(reading, slot, syntax->inferred_slots >> slot & 1);
  }
  for (; slot < schema->slot_count; slot++) {
    Range types = reading->subjects[slot].types;
    for (uint32_t i = 0; i < types.count; i++) add_result(parser, state, level->types.items[types.start + i]);
  }
}

static void add_segment_sizes(Reading *reading) {
  int64_t sizes[MAX_SLOTS];
  for (uint32_t slot = 0; slot < reading->schema->operand_slots; slot++)
    sizes[slot] = reading->subjects[slot].uses.count;
  set_segment_sizes(reading->parser, reading->state, sizes);
}

// Puts regions and successors in the signature's order. A region that the text left out is empty.
static void order_groups(Reading *reading) {
  Parser *parser = reading->parser;
  OpState *state = reading->state;
  const Schema *schema = reading->schema;
  RegionList regions = {0};
  for (uint32_t group = 0; group < schema->region_groups; group++) {
    APPEND_RANGE(parser->arena, regions, state->regions, reading->regions[group]);
    if (reading->regions[group].count == 0 && !schema->regions[group].many)
      VEC_PUSH(parser->arena, regions, empty_region(parser, state));
  }
  state->regions = regions;
  BlockList successors = {0};
  for (uint32_t group = 0; group < schema->successor_groups; group++)
    APPEND_RANGE(parser->arena, successors, state->successors, reading->successors[group]);
  state->successors = successors;
}

static bool has_lists(const Syntax *syntax) {
  return syntax->all_operands || syntax->all_operand_types || syntax->all_result_types;
}

static bool has_groups(const Schema *schema) { return schema->region_groups != 0 || schema->successor_groups != 0; }

static Reading *begin_reading(Parser *parser, OpState *state, const Syntax *syntax) {
  enum { USUAL_SLOTS = 4 };
  const Schema *schema = syntax->schema;
  Level *level = parser->ops->level;
  if (UNLIKELY(!level->reading)) level->reading = ARENA_NEW(parser->arena, Reading, 1);
  Reading *reading = level->reading;
  if (UNLIKELY(schema->slot_count > USUAL_SLOTS || has_lists(syntax) || has_groups(schema)))
    memset(reading, 0, sizeof *reading);
  else
    memset(reading->subjects, 0, USUAL_SLOTS * sizeof reading->subjects[0]);
  reading->parser = parser;
  reading->state = state;
  reading->schema = schema;
  reading->level = level;
  level->uses.count = level->types.count = 0;
  return reading;
}

OWN_FRAME void end_reading(Reading *reading, const Syntax *syntax) {
  if (has_lists(syntax)) share_lists(reading, syntax);
  for (uint32_t i = 0; i < syntax->inference_count; i++)
    reading->subjects[syntax->inferences[i].to].types = infer_types(reading, syntax, &syntax->inferences[i]);
  add_values(reading, syntax);
  if (reading->schema->segmented) add_segment_sizes(reading);
  if (has_groups(reading->schema)) order_groups(reading);
}

void parse_by_format(Parser *parser, OpState *state, const Syntax *syntax) {
  Reading *reading = begin_reading(parser, state, syntax);
  run_steps(reading, syntax->steps);
  end_reading(reading, syntax);
}
