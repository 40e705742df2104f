// Lists a rule's typings by a search over its slots, parents first, and its settings as digits of one number.
#include "check/prove/instances.h"
#include "ir/schema.h"
#include "ir/verify/verify.h"
#include "text/parse/op.h"
#include "text/print/term.h"
#include <stdlib.h>

enum {
  MOST_SETTINGS = 4096,
  MOST_TYPINGS = 1 << 15,
  MOST_SEARCH_STEPS = 1 << 23,
  ROUNDING_MODES = 6, // with the absent one
};

// Lane types

// Beside the floats and their complex types. Each float has an integer of its width.
static const char other_types[] =
    "func.func private @types(i1, i2, i3, i4, i5, i6, i7, i8, i16, i19, i32, i33, i64, i80, i128, index, si8, ui8, "
    "si32, ui32, !spirv.struct<(i8, i8)>, !spirv.struct<(i16, i16)>, !spirv.struct<(i32, i32)>, "
    "!spirv.struct<(i64, i64)>, !spirv.struct<(si32, si32)>, !spirv.struct<(ui32, ui32)>)";

static void parse_types(void *module) { parse_module(module); }

static Type other_types_as_function(Arena *arena, Context *context) {
  char *text = memcpy(arena_zeroed(arena, sizeof other_types + SOURCE_PADDING), other_types, sizeof other_types);
  Module *module = module_new(context, &(Source){.name = "types", .text = text, .size = sizeof other_types - 1});
  Failure failure;
  Type function = NULL;
  if (attempt(parse_types, module, &failure)) {
    const Region *top = op_region(module->root, module_op(module), 0);
    function = op_property(top->body, top->first->first, "function_type");
  }
  module_free(module);
  if (!function) fail_again(&failure);
  return function;
}

TypeList prove_lane_types(Arena *arena, Context *context) {
  TypeList types = {0};
  Type others = other_types_as_function(arena, context);
  for (uint32_t i = 0; i < function_input_count(others); i++) VEC_PUSH(arena, types, function_inputs(others)[i]);
  for (int i = 0; i < FLOAT_FORMAT_COUNT; i++) {
    Type part = type_float(context, &float_formats[i]);
    VEC_PUSH(arena, types, part);
    VEC_PUSH(arena, types, type_complex(context, part));
  }
  return types;
}

// What a rule names

typedef struct {
  Arena *arena;
  const Instances *instances;
  NumberTable seen;
  TypeList types;
  OpFlags flags;
} Mentions;

static void mention_type(Mentions *mentions, Type type) {
  for (uint32_t i = 0; i < mentions->types.count; i++)
    if (mentions->types.items[i] == type) return;
  VEC_PUSH(mentions->arena, mentions->types, type);
}

static void find_mentions(Mentions *mentions, NodeId id) {
  if (!id || number_table_slot(mentions->arena, &mentions->seen, id)->number++) return;
  const RuleNode *node = &mentions->instances->nodes[id];
  if (node->kind == EXPR_LITERAL && node->sort == SORT_FLAGS) mentions->flags |= (OpFlags)node->number;
  if (node->kind == EXPR_TYPE && node->code == TYPE_INTEGER && node->number)
    mention_type(mentions, type_signless(mentions->instances->context, (uint32_t)node->number));
  for (uint32_t i = 0; i < node->count; i++) find_mentions(mentions, node->in[i]);
  const NodeId parts[] = {node->type, node->predicate, node->flags, node->rounding};
  for (size_t i = 0; i < COUNT_OF(parts); i++) find_mentions(mentions, parts[i]);
}

static Mentions mentions_of(Arena *arena, const Instances *instances, TypeList lane_types) {
  Mentions mentions = {.arena = arena, .instances = instances};
  for (uint32_t i = 0; i < lane_types.count; i++) VEC_PUSH(arena, mentions.types, lane_types.items[i]);
  const Rule *rule = instances->rule;
  find_mentions(&mentions, rule->pattern);
  find_mentions(&mentions, rule->names);
  for (int i = 0; i < CLAUSE_PREFER; i++) find_mentions(&mentions, rule->clauses[i]);
  for (uint32_t i = 0; i < rule->result_count; i++) find_mentions(&mentions, rule->results[i]);
  return mentions;
}

// Typings

typedef struct {
  Arena *arena;
  Instances *instances;
  TypeList candidates;
  RuleInstance trial;
  uint8_t parents[RULE_MAX_SLOTS], operand_numbers[RULE_MAX_SLOTS];
  bool has_index_op;
  uint32_t steps;
} Search;

static void list_patterns(Search *search, const RuleNode *pattern) {
  Instances *instances = search->instances;
  instances->patterns[pattern->slot] = pattern;
  if (pattern->kind != MATCH_OP) return;
  search->has_index_op |= strcmp(schema_of(instances->context, pattern->code)->dialect->name, "index") == 0;
  for (uint32_t i = 0; i < pattern->count; i++) {
    const RuleNode *operand = &instances->nodes[pattern->in[i]];
    search->parents[operand->slot] = pattern->slot;
    search->operand_numbers[operand->slot] = (uint8_t)i;
    list_patterns(search, operand);
  }
}

static Type innermost(Type type) {
  ENSURE(type);
  if (type->kind == TYPE_COMPLEX) return type->type;
  return type_is_scalar_number(type) ? type : type->children[0];
}

static bool is_common(LaneType lane) {
  if (!lane.format) return lane.width == 1 || (lane.width >= 8 && lane.width <= 64 && !(lane.width & (lane.width - 1)));
  FloatFormatIndex format = float_format_index(lane.format);
  return format == FLOAT_F16 || format == FLOAT_BF16 || format == FLOAT_F32 || format == FLOAT_F64;
}

static void add_typing(Search *search, uint32_t index_width) {
  Instances *instances = search->instances;
  uint32_t count = instances->rule->slot_count;
  RuleInstance trial = search->trial;
  trial.index_width = index_width;
  if (!rule_admits_types(&trial)) return;
  Typing typing = {.types = arena_copy(search->arena, (const void *)trial.types, count * sizeof(Type)),
                   .index_width = index_width,
                   .serial = instances->typings.count,
                   .is_integral = true};
  bool small = true;
  bool common = true;
  for (uint32_t i = 0; i < count; i++) {
    LaneType lane = innermost(trial.types[i])->lane;
    small &= lane.width <= 8;
    common &= is_common(lane);
    typing.is_integral &= !lane.format;
    typing.bits += lane.width;
  }
  typing.tier = small ? TIER_SMALL : common ? TIER_COMMON : TIER_RARE;
  VEC_PUSH(search->arena, instances->typings, typing);
}

// The types of the op's slots that follow from the pattern's slots before `end`.
static const Schema *known_types(const Search *search, const RuleNode *op, uint32_t end, Type types[MAX_SLOTS]) {
  const Instances *instances = search->instances;
  ENSURE(op);
  const Schema *schema = schema_of(instances->context, op->code);
  types[schema->operand_slots + op->result] = search->trial.types[op->slot];
  for (uint32_t i = 0; i < op->count && i < schema->operand_slots; i++) {
    uint32_t slot = instances->nodes[op->in[i]].slot;
    if (slot < end) types[i] = search->trial.types[slot];
  }
  schema_infer_types(instances->context, schema, types);
  return schema;
}

// NULL if the earlier slots leave it open.
static Type implied_type(const Search *search, uint32_t slot) {
  const RuleNode *const *patterns = search->instances->patterns;
  const Type *chosen = search->trial.types;
  if (!slot) return NULL;
  if (!patterns[slot]) return patterns[slot - 1] ? chosen[slot - 1]->type : chosen[slot - 1];
  if (patterns[slot]->kind == MATCH_SAME) return chosen[patterns[slot]->number];
  for (uint32_t i = 0; i < slot; i++)
    if (patterns[i] && patterns[i]->type && patterns[i]->type == patterns[slot]->type) return chosen[i];
  Type types[MAX_SLOTS] = {0};
  const Schema *schema = known_types(search, patterns[search->parents[slot]], slot, types);
  return search->operand_numbers[slot] < schema->operand_slots ? types[search->operand_numbers[slot]] : NULL;
}

static bool class_admits(const Schema *schema, uint32_t slot, Type type) {
  return !schema->slots[slot].type_class || type_class_admits(schema->slots[slot].type_class, type);
}

// Whether the slot's type suits its own op and the op that uses it. It only prunes: rule_admits_types decides.
static bool slot_fits(const Search *search, uint32_t slot) {
  const Instances *instances = search->instances;
  const RuleNode *pattern = instances->patterns[slot];
  Type type = search->trial.types[slot];
  if (!pattern) return true;
  if (pattern->kind == MATCH_COMPLEX && type->kind != TYPE_COMPLEX) return false;
  if (pattern->kind == MATCH_OP) {
    const Schema *schema = schema_of(instances->context, pattern->code);
    if (!class_admits(schema, schema->operand_slots + pattern->result, type)) return false;
  }
  if (!slot) return true;
  const RuleNode *user = instances->patterns[search->parents[slot]];
  uint32_t operand = search->operand_numbers[slot];
  Type types[MAX_SLOTS] = {0};
  const Schema *schema = known_types(search, user, slot + 1, types);
  if (!schema->fixed_arity) return true;
  if (!class_admits(schema, operand, type)) return false;
  if (operand + 1 < user->count) return true;
  for (uint32_t i = 0; i < schema->slot_count; i++)
    if (!types[i]) return true;
  OpSpec spec = {.kind = user->code,
                 .operand_count = user->count,
                 .result_count = schema->slot_count - schema->operand_slots,
                 .result_types = &types[schema->operand_slots]};
  return verify_types(instances->context, &spec, types);
}

static void search_from(Search *search, uint32_t slot) {
  Instances *instances = search->instances;
  instances->typings_cut |= ++search->steps > MOST_SEARCH_STEPS || instances->typings.count >= MOST_TYPINGS;
  if (instances->typings_cut) return;
  if (slot == instances->rule->slot_count) {
    add_typing(search, search->has_index_op ? INDEX_WIDTH : search->trial.index_width);
    if (search->has_index_op) add_typing(search, 32);
    return;
  }
  Type implied = implied_type(search, slot);
  for (uint32_t i = 0; i < (implied ? 1 : search->candidates.count); i++) {
    search->trial.types[slot] = implied ? implied : search->candidates.items[i];
    if (slot_fits(search, slot)) search_from(search, slot + 1);
  }
}

static int compare_typings(const void *left, const void *right) {
  const Typing *a = left;
  const Typing *b = right;
  if (a->tier != b->tier) return a->tier < b->tier ? -1 : 1;
  if (a->bits != b->bits) return a->bits < b->bits ? -1 : 1;
  return a->serial < b->serial ? -1 : 1;
}

// Settings

static uint16_t modes_of(const Instances *instances, const RuleNode *op, bool is_read) {
  const Schema *schema = schema_of(instances->context, op->code);
  if (op->predicate) return (uint16_t)(1U << instances->nodes[op->predicate].number);
  if (!(schema->flag_mask & FLAGS_MODE)) return 1;
  if (schema->row->meaning == MEANING_CMPI) return (1U << INT_PREDICATE_COUNT) - 1;
  if (schema->row->meaning == MEANING_CMPF) return (1U << FLOAT_PREDICATE_COUNT) - 1;
  // Only a rule that reads the mode can tell to_nearest_even from none.
  unsigned redundant = is_read ? 0 : 1U << (ROUND_NEAREST_EVEN + 1);
  return (uint16_t)(((1U << ROUNDING_MODES) - 1) & ~redundant);
}

static uint32_t axis_size(Axis axis) { return axis.bits ? 2 : (uint32_t)__builtin_popcount(axis.modes); }

static void add_axis(Arena *arena, Instances *instances, Axis axis) {
  VEC_PUSH(arena, instances->axes, axis);
  instances->setting_count *= axis_size(axis);
  if (instances->setting_count <= MOST_SETTINGS) return;
  instances->setting_count = MOST_SETTINGS;
  instances->settings_sampled = true;
}

static void list_axes(Arena *arena, Instances *instances, OpFlags named) {
  OpFlags read[RULE_MAX_SLOTS] = {0};
  rule_flags_read(instances->context, instances->book, instances->rule, read);
  instances->setting_count = 1;
  for (uint8_t slot = 0; slot < instances->rule->slot_count; slot++) {
    const RuleNode *op = instances->patterns[slot];
    if (!op || op->kind != MATCH_OP) continue;
    OpFlags tied = (OpFlags)(read[slot] & FLAGS_LICENSING & ~named);
    for (unsigned bit = 1; bit <= FLAG_NNEG; bit <<= 1)
      if (read[slot] & bit & ~tied) add_axis(arena, instances, (Axis){.slot = slot, .bits = (OpFlags)bit});
    if (tied) add_axis(arena, instances, (Axis){.slot = slot, .bits = tied});
    add_axis(arena, instances, (Axis){.slot = slot, .modes = modes_of(instances, op, read[slot] & FLAGS_MODE)});
  }
}

// A sample starts with no flags, and then with all.
static uint32_t sampled_digit(Axis axis, uint32_t number, uint32_t setting) {
  if (setting < 2) return axis.bits ? setting : 0;
  return (uint32_t)(hash_mix(hash_mix(1, setting), number) % axis_size(axis));
}

RuleInstance instance_at(const Instances *instances, uint32_t typing, uint32_t setting) {
  const Typing *chosen = &instances->typings.items[typing];
  RuleInstance instance = {.context = instances->context,
                           .book = instances->book,
                           .rule = instances->rule,
                           .index_width = chosen->index_width};
  memcpy((void *)instance.types, (const void *)chosen->types, instances->rule->slot_count * sizeof(Type));
  for (uint32_t i = 0, rest = setting; i < instances->axes.count; i++) {
    Axis axis = instances->axes.items[i];
    uint32_t digit = instances->settings_sampled ? sampled_digit(axis, i, setting) : rest % axis_size(axis);
    rest /= axis_size(axis);
    OpFlags *flags = &instance.flags[axis.slot];
    if (axis.bits) {
      if (digit) *flags |= axis.bits;
      continue;
    }
    unsigned modes = axis.modes;
    for (; digit; digit--) modes &= modes - 1;
    *flags = flags_with_mode(*flags, (unsigned)__builtin_ctz(modes));
    // An op's mode is its last axis.
    if (*flags & FLAGS_FAST)
      *flags |= schema_of(instances->context, instances->patterns[axis.slot]->code)->flag_mask & FLAG_FASTMATH_GIVEN;
  }
  return instance;
}

Instances *instances_of(Arena *arena, Context *context, const RuleBook *book, const Rule *rule, TypeList lane_types,
                        uint32_t index_width) {
  Instances *instances = ARENA_NEW(arena, Instances, 1);
  *instances = (Instances){.context = context, .book = book, .rule = rule, .nodes = book->nodes};
  Mentions mentions = mentions_of(arena, instances, lane_types);
  Search search = {.arena = arena,
                   .instances = instances,
                   .candidates = mentions.types,
                   .trial = {.context = context, .book = book, .rule = rule, .index_width = index_width}};
  list_patterns(&search, &instances->nodes[rule->pattern]);
  search_from(&search, 0);
  if (instances->typings.count)
    qsort(instances->typings.items, instances->typings.count, sizeof(Typing), compare_typings);
  list_axes(arena, instances, mentions.flags);
  return instances;
}

// A condition or a comparison's result is i1 in every typing, and so says nothing.
static bool is_always_bool(const Instances *instances, uint32_t slot) {
  const Typing *widest = &instances->typings.items[instances->typings.count - 1];
  return type_is_bool(instances->typings.items[0].types[slot]) && type_is_bool(widest->types[slot]);
}

void put_typing(Buffer *out, const Instances *instances, const Typing *typing) {
  Type shown[RULE_MAX_SLOTS];
  uint32_t count = 0;
  for (uint32_t slot = instances->rule->slot_count; slot--;) {
    Type type = typing->types[slot];
    bool hidden = !instances->patterns[slot] || (type_is_bool(type) && is_always_bool(instances, slot)) ||
                  (!type_is_scalar_number(type) && type->kind != TYPE_COMPLEX && (slot || count));
    for (uint32_t i = 0; i < count; i++) hidden |= shown[i] == type;
    if (!hidden) shown[count++] = type;
  }
  if (!count) shown[count++] = typing->types[0];
  for (uint32_t i = 0; i < count; i++) {
    if (i) put_char(out, '/');
    write_term(instances->context, out, shown[i]);
    if (shown[i]->kind == TYPE_INDEX && typing->index_width != INDEX_WIDTH) put_unsigned(out, typing->index_width);
  }
}
