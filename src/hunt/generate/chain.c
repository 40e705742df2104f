// Writes one function: picks its theme, then chains ops so that each feeds a related one. Types are found by trial,
// with the verifier as judge, and nothing is written until an op is known to be valid.
#include "hunt/generate/draft.h"

enum { TRIES = 24, SMALL_FAMILY = 4 };

// Forms

static Type shaped_like(Draft *draft, Type like, Type element) {
  return type_with_element(draft->generator->context, like, element);
}

// For a slot that the others leave open: a type that the subject came from, or one of the palette's.
static Type draw_type(Draft *draft, const Recipe *recipe, uint32_t slot, const Item *subject) {
  Type truth = shaped_like(draft, subject->type, draft->generator->context->bool_type);
  if (recipe->meaning == MEANING_SELECT && slot == 0)
    return chance(draft, 25) ? draft->generator->context->bool_type : truth;
  const Item *source = subject->operands[0];
  if (source && chance(draft, 60) && slot_takes(recipe, slot, source->type)) return source->type;
  uint32_t first = dice_below(&draft->dice, PALETTE_SIZE);
  for (uint32_t i = 0; i < PALETTE_SIZE; i++) {
    Type type = draft->palette[(first + i) % PALETTE_SIZE];
    if (type != subject->type && slot_takes(recipe, slot, type)) return type;
  }
  return subject->type;
}

static bool find_form(Draft *draft, Form *form, uint32_t place, const Item *subject) {
  Context *context = draft->generator->context;
  const Schema *schema = form->recipe->schema;
  if (!slot_takes(form->recipe, place, subject->type)) return false;
  form->types[place] = subject->type;
  uint32_t slots = form->recipe->packs_results ? schema->operand_slots : schema->slot_count;
  for (uint32_t slot = 0; slot < slots; slot++) {
    if (form->types[slot]) continue;
    schema_infer_types(context, schema, form->types);
    if (!form->types[slot] && schema->slots[slot].source == NO_SLOT)
      form->types[slot] = draw_type(draft, form->recipe, slot, subject);
  }
  return complete_form(context, form);
}

static Type first_result(const Form *form) {
  return form->types[form->recipe->packs_results ? 0 : form->recipe->schema->operand_slots];
}

static Item *try_op(Draft *draft, const Recipe *recipe, Item *subject, Type wanted) {
  uint32_t place = chance(draft, 40) ? 0 : dice_below(&draft->dice, recipe->schema->operand_slots);
  Form form = {.recipe = recipe};
  if (!find_form(draft, &form, place, subject) || (wanted && first_result(&form) != wanted)) return NULL;
  Item *operands[LANE_MAX_OPERANDS] = {0};
  operands[place] = subject;
  return apply_form(draft, &form, subject, operands);
}

// Chains

static const Recipe *draw_recipe(Draft *draft, const Item *subject, uint32_t failures) {
  const Theme *theme = draft->theme;
  const Recipe *maker = subject->form.recipe;
  if (failures > TRIES / 2 || chance(draft, 4)) return ANY_OF(draft, theme->ops);
  if (!maker) return ANY_OF(draft, draft->family);
  if (meaning_is_compare(maker->meaning) && theme->selects.count && chance(draft, 40))
    return ANY_OF(draft, theme->selects);
  if (subject->type != subject->operands[0]->type && theme->casts.count && chance(draft, 20))
    return ANY_OF(draft, theme->casts);
  return chance(draft, 25) ? maker : ANY_OF(draft, draft->family);
}

Item *extend_chain(Draft *draft, Item *subject, Type wanted) {
  for (uint32_t failures = 0; failures < TRIES; failures++) {
    Item *result = try_op(draft, draw_recipe(draft, subject, failures), subject, wanted);
    if (result) return result;
  }
  return NULL;
}

static bool find_among(Draft *draft, Recipes ops, Form *form, uint32_t place, const Item *subject) {
  for (uint32_t i = 0; ops.count && i < TRIES; i++) {
    *form = (Form){.recipe = ANY_OF(draft, ops)};
    if (find_form(draft, form, place, subject)) return true;
  }
  return false;
}

Item *draw_condition(Draft *draft, Item *subject) {
  Type truth = draft->generator->context->bool_type;
  Form form;
  if (chance(draft, 50) && find_among(draft, draft->theme->compares, &form, 0, subject) && first_result(&form) == truth)
    return apply_form(draft, &form, subject, (Item *[LANE_MAX_OPERANDS]){subject});
  return chance(draft, 20) ? draw_constant(draft, truth, NULL, 0) : draw_variable(draft, truth);
}

// Twice compares with a bound and selects: minima, maxima and clamps as people write them, and near misses.
static Item *write_bounds(Draft *draft, Item *subject) {
  Form compare, select;
  if (!find_among(draft, draft->theme->compares, &compare, 0, subject) ||
      !find_among(draft, draft->theme->selects, &select, 1, subject))
    return NULL;
  select.types[0] = first_result(&compare);
  Item *bounded = subject;
  bool constant = chance(draft, 60), side = chance(draft, 50), arm = chance(draft, 50);
  for (int round = 0; round < 2; round++, side = !side) {
    Item *bound = constant ? draw_constant(draft, subject->type, NULL, 0) : draw_variable(draft, subject->type);
    Item *compared[LANE_MAX_OPERANDS] = {bound, bound}, *chosen[LANE_MAX_OPERANDS] = {NULL, bound, bound};
    compared[side != chance(draft, 10)] = chance(draft, 50) ? subject : bounded;
    chosen[0] = apply_form(draft, &compare, NULL, compared);
    chosen[1 + (arm != chance(draft, 10))] = bounded;
    bounded = apply_form(draft, &select, NULL, chosen);
  }
  return bounded;
}

static Item *try_among(Draft *draft, Recipes ops, Item *subject, Type wanted) {
  Item *result = NULL;
  for (uint32_t i = 0; ops.count && !result && i < TRIES; i++)
    result = try_op(draft, ANY_OF(draft, ops), subject, wanted);
  return result;
}

// Converts, computes in the other type, and converts back if it can.
static Item *write_detour(Draft *draft, Item *subject) {
  Item *away = try_among(draft, draft->theme->casts, subject, NULL);
  if (!away) return NULL;
  for (uint32_t steps = 1 + chance(draft, 30); steps--;) {
    Item *next = try_among(draft, draft->family, away, away->type);
    if (next) away = next;
  }
  Form back;
  for (uint32_t i = 0; i < TRIES; i++) {
    back = (Form){ANY_OF(draft, draft->theme->casts), {away->type, subject->type}};
    if (complete_form(draft->generator->context, &back))
      return apply_form(draft, &back, away, (Item *[LANE_MAX_OPERANDS]){away});
  }
  return away;
}

// Themes

// Another type in the main one's shape, often an integer of half or twice its width.
static Type draw_companion(Draft *draft, bool is_float) {
  const Generator *generator = draft->generator;
  Type main = draft->palette[0];
  Types types =
      (is_float && generator->floats.count) || !generator->integers.count ? generator->floats : generator->integers;
  uint32_t width = scalar_of(main)->lane.width, sought = width << dice_below(&draft->dice, 3) >> 1;
  Type type = ANY_OF(draft, types);
  for (uint32_t tries = chance(draft, 40) ? 8 : 0; tries && type->lane.width != sought; tries--)
    type = ANY_OF(draft, types);
  return shaped_like(draft, main, type);
}

static OpFlags draw_common_flags(Draft *draft) {
  static const OpFlags fast[] = {0, 0, 0, 0, FLAGS_FAST, FLAGS_FAST, FLAG_CONTRACT, FLAG_NNAN | FLAG_NINF | FLAG_NSZ};
  OpFlags random = (OpFlags)dice_word(&draft->dice);
  OpFlags flags = chance(draft, 12) ? random & FLAGS_FAST : fast[dice_below(&draft->dice, COUNT_OF(fast))];
  if (chance(draft, 55)) flags |= random & (FLAG_NSW | FLAG_NUW | FLAG_EXACT | FLAG_NNEG);
  return flags;
}

// Often only a few of the family's ops, so that the same ones meet again.
static Recipes narrow_family(Draft *draft, Recipes ops) {
  if (ops.count <= SMALL_FAMILY || chance(draft, 40)) return ops;
  Recipes few = {0};
  for (uint32_t tries = 0; tries < TRIES && few.count < SMALL_FAMILY; tries++) {
    const Recipe *recipe = ANY_OF(draft, ops);
    if (few.count || slot_takes(recipe, 0, draft->palette[0])) VEC_PUSH(draft->arena, few, recipe);
  }
  return few.count ? few : ops;
}

static void draw_theme(Draft *draft) {
  draft->theme = ANY_OF(draft, draft->generator->themes);
  const Family *family = &ANY_OF(draft, draft->theme->families);
  Type main = draft->palette[0] = ANY_OF(draft, family->types);
  bool is_float = scalar_of(main)->kind == TYPE_FLOAT;
  draft->palette[1] = draw_companion(draft, is_float);
  draft->palette[2] = draw_companion(draft, chance(draft, 65) != is_float);
  draft->family = narrow_family(draft, family->ops);
  draft->flags = draw_common_flags(draft);
  draft->constant_percent = chance(draft, 14) ? 100 : 20 + 30 * dice_below(&draft->dice, 3);
}

// Functions

static Item *write_step(Draft *draft, Item *subject) {
  bool compares = meaning_is_compare(ANY_OF(draft, draft->family)->meaning);
  Item *result = compares && draft->op_count < 4 && chance(draft, 30) ? write_bounds(draft, subject) : NULL;
  if (!result && draft->op_count < 2 && chance(draft, 7)) result = write_detour(draft, subject);
  return result ? result : extend_chain(draft, subject, NULL);
}

// Where a chain starts: a value of the main type, or a complex number made from its parts.
static Item *draw_start(Draft *draft) {
  Type main = draft->palette[0];
  if (main->kind != TYPE_COMPLEX || chance(draft, 65)) return draw_variable(draft, main);
  Item *part = draw_variable(draft, main->type), *whole = NULL;
  for (uint32_t i = 0; !whole && i < draft->theme->ops.count; i++)
    whole = try_op(draft, draft->theme->ops.items[i], part, main);
  return whole ? whole : part;
}

static void write_body(Draft *draft) {
  uint32_t length = 2 + dice_below(&draft->dice, chance(draft, 70) ? 3 : 6);
  Item *first = draw_start(draft), *subject = first;
  bool wants_region = chance(draft, draft->generator->scf_percent);
  for (uint32_t step = 0; wants_region || (draft->op_count < length && step < TRIES); step++) {
    if (wants_region && (step || chance(draft, 50))) {
      wants_region = false;
      subject = draft_control_flow(draft, subject);
      continue;
    }
    // A fold hides what went into it, so chains of constants often start afresh.
    if (first->used && draft->constant_percent == 100 && chance(draft, 50)) {
      subject = first = draw_constant(draft, draft->palette[0], NULL, 0);
    }
    Item *result = write_step(draft, subject);
    subject = result && chance(draft, 92) ? result : first;
  }
  if (!first->used && !first->form.recipe) VEC_PUSH(draft->arena, draft->visible, first);
}

typedef struct {
  Draft draft;
  uint64_t number;
  Buffer *out;
} Job;

static void write_function(void *argument) {
  Job *job = argument;
  Draft *draft = &job->draft;
  draw_theme(draft);
  write_body(draft);
  VEC(Item *) results = {0};
  for (uint32_t i = 0; i < draft->visible.count; i++) {
    Item *item = draft->visible.items[i];
    if (!item->used || chance(draft, 4)) VEC_PUSH(draft->arena, results, item);
  }
  for (uint32_t i = 0; i < results.count; i++) draft_text(draft, i ? ", %v" : "%>return %v", results.items[i]);
  for (uint32_t i = 0; i < results.count; i++) draft_text(draft, i ? ", %t" : " : %t", results.items[i]->type);
  draft_text(draft, "\n}\n");

  // The signature is known last.
  size_t body_size = draft->text.size;
  for (uint32_t i = 0; i < draft->arguments.count; i++)
    draft_text(draft, i ? ", %d: %t" : "%d: %t", draft->arguments.items[i], draft->arguments.items[i]->type);
  for (uint32_t i = 0; i < results.count; i++) draft_text(draft, i ? ", %t" : ") -> (%t", results.items[i]->type);
  draft_text(draft, ") {\n");
  put_text(job->out, "func.func @f");
  put_unsigned(job->out, job->number);
  put_char(job->out, '(');
  put_slice(job->out, (Slice){draft->text.data + body_size, draft->text.size - body_size});
  put_slice(job->out, (Slice){draft->text.data, body_size});
}

void generate_function(const Generator *generator, Arena *scratch, uint64_t number, Buffer *out) {
  Dice dice = dice_for(~generator->seed, number);
  if (dice_below(&dice, 100) < generator->program_percent) {
    write_program(generator->menu, scratch, dice, number, out);
    return;
  }
  Job job = {{.generator = generator, .arena = scratch, .dice = dice_for(generator->seed, number)}, number, out};
  Failure failure;
  bool written = attempt(write_function, &job, &failure);
  buffer_free(&job.draft.text);
  if (!written) fail_again(&failure);
}
