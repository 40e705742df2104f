// Writes a draft's ops as text. Ops that come from rows are in generic form, and floats are bit patterns, which every
// reader takes exactly.
#include "hunt/generate/draft.h"
#include "text/print/term.h"

Item *draft_item(Draft *draft, Type type) {
  Item *item = ARENA_NEW(draft->arena, Item, 1);
  item->type = type;
  item->number = draft->item_count++;
  return item;
}

void draft_text(Draft *draft, const char *format, ...) {
  Buffer *out = &draft->text;
  va_list arguments;
  va_start(arguments, format);
  for (; *format; format++) {
    if (*format != '%') {
      put_char(out, *format);
    } else if (*++format == 't') {
      write_term(draft->generator->context, out, va_arg(arguments, const Term *));
    } else if (*format == 's') {
      put_text(out, va_arg(arguments, const char *));
    } else if (*format == '>') {
      for (uint32_t i = 0; i <= draft->depth; i++) put_text(out, "  ");
    } else {
      Item *item = va_arg(arguments, Item *);
      item->used |= *format == 'v';
      put_text(out, "%v");
      put_unsigned(out, item->number);
    }
  }
  va_end(arguments);
}

// Constants

static void put_lane(Buffer *out, LaneType lane, const uint64_t *words) {
  if (lane.width == 1) {
    put_text(out, words[0] ? "true" : "false");
  } else if (!lane.format && lane.width <= 64) {
    put_signed(out, (int64_t)(words[0] << (64 - lane.width)) >> (64 - lane.width));
  } else {
    put_text(out, "0x");
    for (uint32_t digit = (lane.width + 3) / 4; digit--;)
      put_char(out, "0123456789ABCDEF"[words[digit / 16] >> digit % 16 * 4 & 15]);
  }
}

static void write_scalar(Draft *draft, Type type, const uint64_t *words) {
  put_lane(&draft->text, type->lane, words);
  if (!type_is_bool(type)) draft_text(draft, " : %t", type);
}

static void write_dense(Draft *draft, Type type, uint64_t lanes[][SAMPLE_WORDS], bool splat) {
  draft_text(draft, splat ? "dense<" : "dense<[");
  for (int64_t i = 0; i < (splat ? 1 : type_element_count(type)); i++) {
    if (i) draft_text(draft, ", ");
    put_lane(&draft->text, type->lane, lanes[i]);
  }
  draft_text(draft, splat ? "> : %t" : "]> : %t", type);
}

Item *draft_constant(Draft *draft, Type type, uint64_t lanes[][SAMPLE_WORDS], bool splat) {
  Item *item = draft_item(draft, type);
  item->is_constant = true;
  memcpy(item->words, lanes[0], sizeof item->words);
  ThemeDialect dialect = draft->theme->dialect;
  if (type->kind == TYPE_COMPLEX) {
    draft_text(draft, "%>%d = complex.constant [", item);
    write_scalar(draft, type->type, lanes[0]);
    draft_text(draft, ", ");
    write_scalar(draft, type->type, lanes[splat ? 0 : 1]);
    draft_text(draft, "] : %t", type);
  } else if (dialect == THEME_INDEX && type->kind == TYPE_INDEX) {
    draft_text(draft, "%>%d = index.constant ", item);
    put_lane(&draft->text, type->lane, lanes[0]);
  } else {
    bool in_spirv = dialect == THEME_SPIRV && type->kind != TYPE_INDEX;
    draft_text(draft, "%>%d = %s ", item, in_spirv ? "spirv.Constant" : "arith.constant");
    if (type->kind == TYPE_VECTOR)
      write_dense(draft, type, lanes, splat);
    else
      write_scalar(draft, type, lanes[0]);
  }
  draft_text(draft, "\n");
  VEC_PUSH(draft->arena, draft->constants, item);
  return item;
}

Item *draft_integer(Draft *draft, Type type, uint64_t value) {
  uint64_t lanes[1][SAMPLE_WORDS] = {{0}};
  integer_set_uint64(lanes[0], type->lane.width, value);
  return draft_constant(draft, type, lanes, true);
}

// Ops

static void write_properties(Draft *draft, const Recipe *recipe, OpFlags flags) {
  bool any = false;
  for (uint32_t i = 0; i < recipe->schema->property_count; i++) {
    const Property *property = &recipe->schema->properties[i];
    if (!(flags & property->flag_mask) && (property->optional || property->default_value)) continue;
    draft_text(draft, any ? ", " : " <{");
    any = true;
    put_slice(&draft->text, property->name);
    if (property->enumeration)
      draft_text(draft, " = %t",
                 property_enum_attr(draft->generator->context, property, property_unpack(property, flags)));
  }
  if (any) draft_text(draft, "}>");
}

static void write_types(Draft *draft, const Type *types, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) draft_text(draft, i ? ", %t" : "(%t", types[i]);
  draft_text(draft, ")");
}

static void write_application(Draft *draft, const Form *form, OpFlags flags, Item *const operands[]) {
  const Schema *schema = form->recipe->schema;
  draft_text(draft, " = \"%s\"", schema->row->name);
  for (uint32_t i = 0; i < schema->operand_slots; i++) draft_text(draft, i ? ", %v" : "(%v", operands[i]);
  draft_text(draft, ")");
  write_properties(draft, form->recipe, flags);
  draft_text(draft, " : ");
  write_types(draft, form->types, schema->operand_slots);
  draft_text(draft, " -> ");
}

static Item *new_result(Draft *draft, const Form *form, Type type, Item *const operands[]) {
  Item *item = draft_item(draft, type);
  item->form = *form;
  for (uint32_t i = 0; i < form->recipe->schema->operand_slots; i++) item->operands[i] = operands[i];
  return item;
}

Item *draft_op(Draft *draft, const Form *form, OpFlags flags, Item *const operands[]) {
  const Schema *schema = form->recipe->schema;
  bool packed = form->recipe->packs_results;
  const Type *types = packed ? form->types : form->types + schema->operand_slots;
  uint32_t count = packed ? 2 : schema->slot_count - schema->operand_slots;
  Item *results[LANE_MAX_RESULTS] = {0}, *pack = packed ? draft_item(draft, NULL) : NULL;
  for (uint32_t i = 0; i < count; i++) results[i] = new_result(draft, form, types[i], operands);
  // Some rewrites wait for one result of two to go unused. Inside a region only one is passed on.
  uint32_t chosen = types[count - 1] == types[0] ? dice_below(&draft->dice, count) : 0;
  bool keeps_all = count == 1 || (!draft->depth && chance(draft, 60));
  if (packed) {
    draft_text(draft, "%>%d", pack);
    write_application(draft, form, flags, operands);
    draft_text(draft, "!spirv.struct<(%t, %t)>\n", types[0], types[1]);
  } else {
    for (uint32_t i = 0; i < count; i++) draft_text(draft, i ? ", %d" : "%>%d", results[i]);
    write_application(draft, form, flags, operands);
    write_types(draft, types, count);
    draft_text(draft, "\n");
  }
  for (uint32_t i = 0; i < count; i++) {
    if (!keeps_all && i != chosen) continue;
    if (packed)
      draft_text(draft, "%>%d = spirv.CompositeExtract %v[%s : i32] : !spirv.struct<(%t, %t)>\n", results[i], pack,
                 i ? "1" : "0", types[0], types[1]);
    VEC_PUSH(draft->arena, draft->visible, results[i]);
  }
  draft->op_count++;
  return results[chosen];
}
