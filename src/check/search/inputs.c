// Makes inputs. A sample depends only on the seed and its number, and the kinds of sample take turns, so that a short
// series has some of each. Recursion follows the nesting of a type.
#include "check/search/inputs.h"
#include "exec/array.h"

enum { MAX_CONSTANTS = 64, MAX_CONSTANT_LANES = 16, MAX_INPUT_LANES = 1 << 22, MAX_COMBINED_LANES = 3, MAX_SIZE = 8 };

// Values

static uint64_t *list_members(Arena *arena, Type type, InputLane like, InputLanes *lanes) {
  if (type_is_scalar_number(type)) {
    like.type = type->lane;
    VEC_PUSH(arena, *lanes, like);
    return like.words + lane_cells(type->lane);
  }
  int64_t count = layout_member_count(type);
  if (count < 0) return like.words + layout_size(type);
  for (int64_t i = 0; i < count; i++) like.words = list_members(arena, layout_member(type, (uint64_t)i), like, lanes);
  return like.words;
}

void list_lanes(Arena *arena, const Given *given, bool may_be_poison, InputLanes *lanes) {
  Type type = layout_is_descriptor(given->type) ? given->type->type : given->type;
  uint32_t first = lanes->count;
  for (uint64_t *words = given->words; words < given->words + given->size;)
    words = list_members(arena, type, (InputLane){.words = words, .may_be_poison = may_be_poison}, lanes);
  for (uint32_t i = first; i < lanes->count; i++) lanes->items[i].siblings = lanes->count - first;
}

static Given copy_given(Arena *arena, Given given) {
  given.words = arena_copy(arena, given.words, given.size * sizeof *given.words);
  if (given.sizes) given.sizes = arena_copy(arena, given.sizes, (size_t)type_rank(given.type) * sizeof *given.sizes);
  return given;
}

Input copy_input(Arena *arena, const Input *input) {
  Input copy = {0};
  for (uint32_t i = 0; i < input->arguments.count; i++)
    VEC_PUSH(arena, copy.arguments, copy_given(arena, input->arguments.items[i]));
  for (uint32_t i = 0; i < input->answers.count; i++)
    VEC_PUSH(arena, copy.answers, copy_given(arena, input->answers.items[i]));
  return copy;
}

static Given zero_given(Arena *arena, Type type, const int64_t *sizes) {
  uint64_t size = layout_size(type);
  if (sizes) {
    uint64_t count = element_count_of(type_rank(type), sizes);
    if (__builtin_mul_overflow(count, layout_size(type->type), &size) || size > MAX_BUFFER_WORDS)
      fail_as(FAILURE_OVER_LIMIT, NO_POSITION, "an input passes the limit of 1 GiB, at 16 bytes a lane");
  }
  return (Given){.type = type, .words = ARENA_NEW(arena, uint64_t, size), .size = size, .sizes = sizes};
}

// The space

static uint64_t saturated_product(uint64_t a, uint64_t b) {
  uint64_t product;
  return __builtin_mul_overflow(a, b, &product) ? UINT64_MAX : product;
}

static Places parameters_of(const Space *space) { return space->pair->question->before->functions[0]->parameters; }

static bool is_read(const Space *space, uint32_t parameter) {
  return survey_reads_parameter(&space->pair->before, parameter) ||
         survey_reads_parameter(&space->pair->after, parameter);
}

static bool may_be_poison(const Space *space, uint32_t parameter) {
  return parameter >= 64 || !(space->pair->question->never_poison >> parameter & 1);
}

static bool is_all_numbers(Type type) {
  if (type_is_scalar_number(type)) return true;
  int64_t count = layout_member_count(type);
  if (count >= 0 && type_is_shaped(type)) return is_all_numbers(type->type);
  for (int64_t i = 0; i < count; i++)
    if (!is_all_numbers(layout_member(type, (uint64_t)i))) return false;
  return count >= 0;
}

static void count_values(Space *space, Type type, uint64_t copies, bool poison) {
  if (type_is_scalar_number(type)) {
    uint64_t values = type->lane.width < 64 ? ((uint64_t)1 << type->lane.width) + poison : UINT64_MAX;
    for (uint64_t i = 0; i < copies && space->size != UINT64_MAX; i++)
      space->size = saturated_product(space->size, values);
    space->lane_count += copies < MAX_BUFFER_WORDS ? copies : MAX_BUFFER_WORDS;
  } else if (type_is_shaped(type)) {
    for (int64_t d = 0; d < type_rank(type); d++)
      if (type_sizes(type)[d] != DYNAMIC) copies = saturated_product(copies, (uint64_t)type_sizes(type)[d]);
    count_values(space, type->type, copies, poison);
  } else {
    for (int64_t i = 0; i < layout_member_count(type); i++)
      count_values(space, layout_member(type, (uint64_t)i), copies, poison);
  }
}

static void add_parameter(Space *space, uint32_t index, Type type) {
  bool in_buffer = layout_is_descriptor(type);
  if (in_buffer && type_rank(type) == UNRANKED) space->refusal = "an argument is unranked";
  if (!is_read(space, index)) return;
  if (!is_all_numbers(in_buffer ? type->type : type)) {
    space->refusal = "an argument is a function, or holds memrefs";
    return;
  }
  count_values(space, type, 1, may_be_poison(space, index));
  if (type->kind == TYPE_MEMREF && memref_layout(type)) space->limitation = "only one layout of a memref was tried";
  space->has_dynamic_sizes |= in_buffer && !type_has_static_shape(type);
}

static void add_constant(Arena *arena, Space *space, LaneType type, const uint64_t *lane) {
  if (lane[0] || integer_is_zero(lane + 1, type.width)) return;
  for (uint32_t i = 0; i < space->constants.count; i++) {
    Sample known = space->constants.items[i];
    if (known.type.width == type.width && known.type.format == type.format &&
        integer_compare(known.words, lane + 1, type.width, false) == 0)
      return;
  }
  if (space->constants.count < MAX_CONSTANTS) VEC_PUSH(arena, space->constants, (Sample){type, lane + 1});
}

// Whatever in a first frame is neither poison nor zero is a constant.
static void add_constants(Arena *arena, Space *space, const Function *function) {
  for (uint32_t i = 0; i < function->code_size && space->constants.count < MAX_CONSTANTS; i++) {
    const Instruction *at = &function->code[i];
    for (uint32_t j = 0; at->kind == DO_LANE && j < meaning_info[at->lane->meaning].operand_count; j++) {
      LaneType type = at->lane->operands[j];
      for (size_t lane = 0; lane < (at->fixed >> j & 1 ? 1 : at->count) && lane < MAX_CONSTANT_LANES; lane++)
        add_constant(arena, space, type, function->initial_frame + at->in[j] + lane * lane_cells(type));
    }
  }
}

// Memory that is reached through a result or a callee's argument is compared by its contents alone.
static bool hides_identity(Places places) {
  for (uint32_t i = 0; i < places.count; i++) {
    Type type = places.items[i].type;
    if (type->kind != TYPE_FUNCTION && !is_all_numbers(type->kind == TYPE_TENSOR ? type->type : type)) return true;
  }
  return false;
}

static void add_program(Arena *arena, Space *space, const Survey *survey) {
  for (uint32_t i = 0; i < survey->program->function_count; i++) {
    const Function *function = survey->program->functions[i];
    if (function->code) add_constants(arena, space, function);
    if (i == 0 ? hides_identity(function->results) : !function->code && hides_identity(function->parameters))
      space->limitation = "a memref that leaves the function was compared only by its contents";
  }
  if (survey->prints_the_word_poison) space->limitation = "the printed word 'poison' was taken to allow any other";
  if (survey->has_mutable_globals) space->limitation = "globals were tried only with their initial contents";
}

Space space_of(Arena *arena, const Pair *pair, uint64_t seed) {
  Space space = {.pair = pair, .seed = seed, .size = 1};
  Places parameters = parameters_of(&space);
  for (uint32_t i = 0; i < parameters.count; i++) add_parameter(&space, i, parameters.items[i].type);
  add_program(arena, &space, &pair->before);
  add_program(arena, &space, &pair->after);
  if (space.lane_count > MAX_INPUT_LANES) space.refusal = "the arguments have more than 4194304 lanes";
  if (space.has_dynamic_sizes) {
    space.size = UINT64_MAX;
    space.limitation = "dynamic sizes were tried only up to 8";
  }
  return space;
}

// The cursor

// Each `?` is `usual`, or of its own if that is negative.
static const int64_t *draw_sizes(Cursor *cursor, Arena *arena, Type type, int64_t usual) {
  if (!layout_is_descriptor(type)) return NULL;
  int64_t rank = type_rank(type), *sizes = arena_copy(arena, type_sizes(type), (size_t)rank * sizeof *sizes);
  for (int64_t d = 0, drawn = 0; d < rank; d++) {
    if (sizes[d] != DYNAMIC) continue;
    sizes[d] = usual < 0 ? dice_below(&cursor->dice, MAX_SIZE / 2 + 1) : usual;
    if (++drawn > 3 && sizes[d]) sizes[d] = 1;
  }
  return sizes;
}

static void make_arguments(Cursor *cursor, int64_t usual_size) {
  Arena *arena = &cursor->arguments;
  Places parameters = parameters_of(cursor->space);
  arena_reset(arena);
  memset(&cursor->input.arguments, 0, sizeof cursor->input.arguments);
  cursor->lanes = (InputLanes){0};
  for (uint32_t i = 0; i < parameters.count; i++) {
    Type type = parameters.items[i].type;
    Given given = zero_given(arena, type, draw_sizes(cursor, arena, type, usual_size));
    VEC_PUSH(arena, cursor->input.arguments, given);
    if (is_read(cursor->space, i)) list_lanes(arena, &given, may_be_poison(cursor->space, i), &cursor->lanes);
  }
}

void cursor_start(Cursor *cursor, const Space *space) {
  cursor->space = space;
  make_arguments(cursor, 1);
}

void cursor_free(Cursor *cursor) {
  arena_free(&cursor->arguments);
  arena_free(&cursor->answers);
}

static inline void forget_answers(Cursor *cursor) {
  if (LIKELY(!cursor->input.answers.count)) return;
  arena_reset(&cursor->answers);
  memset(&cursor->input.answers, 0, sizeof cursor->input.answers);
}

// Enumeration. A lane counts up through its values and then poison, the first lane fastest.

void cursor_seek(Cursor *cursor, uint64_t index) {
  forget_answers(cursor);
  cursor->dice = dice_for(cursor->space->seed, index);
  cursor->small = cursor->with_poison = false;
  for (uint32_t i = 0; i < cursor->lanes.count; i++) {
    const InputLane *lane = &cursor->lanes.items[i];
    uint64_t values = (uint64_t)1 << lane->type.width, digit = index % (values + lane->may_be_poison);
    index /= values + lane->may_be_poison;
    lane->words[0] = digit == values ? TAG_POISON : 0;
    lane->words[1] = digit % values;
  }
}

void cursor_next(Cursor *cursor) {
  forget_answers(cursor);
  for (uint32_t i = 0; i < cursor->lanes.count; i++) {
    const InputLane *lane = &cursor->lanes.items[i];
    uint64_t *words = lane->words;
    if (LIKELY(!words[0] && !(++words[1] >> lane->type.width))) return;
    words[0] = !words[0] && lane->may_be_poison ? TAG_POISON : 0;
    words[1] = 0;
    if (words[0]) return;
  }
}

// Samples

// Each lane's edge is counted from the lane's before, so equal arguments come first. Returns false past the last.
static bool combine_edges(Cursor *cursor, uint64_t index) {
  if (cursor->lanes.count > MAX_COMBINED_LANES) return false;
  uint64_t edge = 0;
  for (uint32_t i = 0; i < cursor->lanes.count; i++) {
    const InputLane *lane = &cursor->lanes.items[i];
    uint32_t edges = edge_count(lane->type), kinds = edges + lane->may_be_poison;
    edge = (edge + index) % kinds;
    index /= kinds;
    lane->words[0] = edge == edges ? TAG_POISON : 0;
    sample_edge(lane->type, (uint32_t)edge % edges, lane->words + 1);
  }
  return index == 0;
}

typedef enum { FROM_EDGES, FROM_CONSTANTS, FROM_EARLIER, FROM_SMALL, FROM_RANDOM, FROM_ANY } Origin;

static Sample draw_constant(Cursor *cursor) {
  return cursor->space->constants.items[dice_below(&cursor->dice, cursor->space->constants.count)];
}

// Of the first `count` lanes of the arguments, often the one in the same position of the argument before.
static Sample draw_earlier(Cursor *cursor, uint32_t count, uint32_t siblings) {
  bool twin = siblings <= count && dice_below(&cursor->dice, 2);
  const InputLane *lane = &cursor->lanes.items[twin ? count - siblings : dice_below(&cursor->dice, count)];
  return (Sample){lane->type, lane->words + 1};
}

static void draw_lane(Cursor *cursor, const InputLane *lane, uint32_t earlier, Origin origin) {
  Dice *dice = &cursor->dice;
  uint64_t *words = lane->words + 1;
  bool has_constants = cursor->space->constants.count != 0;
  lane->words[0] = cursor->with_poison && lane->may_be_poison && !dice_below(dice, 3) ? TAG_POISON : 0;
  if (origin == FROM_ANY) origin = (Origin)dice_below(dice, FROM_ANY);
  if (cursor->small && !lane->type.format) origin = FROM_SMALL;
  if (origin == FROM_EDGES) {
    sample_edge(lane->type, dice_below(dice, dice_below(dice, edge_count(lane->type)) + 1), words);
  } else if (origin == FROM_SMALL) {
    sample_small(lane->type, dice, words);
  } else if ((origin == FROM_CONSTANTS && has_constants) || (origin == FROM_EARLIER && earlier)) {
    Sample source = origin == FROM_EARLIER ? draw_earlier(cursor, earlier, lane->siblings) : draw_constant(cursor);
    Sample other = has_constants ? draw_constant(cursor) : draw_earlier(cursor, earlier, lane->siblings);
    sample_near(lane->type, source, other, dice, words);
  } else {
    sample_random(lane->type, dice, words);
  }
}

void cursor_sample(Cursor *cursor, uint64_t index, bool small) {
  static const Origin origins[] = {FROM_EDGES, FROM_ANY,    FROM_CONSTANTS, FROM_EDGES, FROM_ANY,
                                   FROM_SMALL, FROM_RANDOM, FROM_EARLIER,   FROM_ANY,   FROM_RANDOM};
  Dice *dice = &cursor->dice;
  forget_answers(cursor);
  *dice = dice_for(cursor->space->seed, index);
  cursor->small = small;
  cursor->with_poison = !dice_below(dice, 8);
  // Sizes grow with the first samples, so that a counterexample is small.
  if (cursor->space->has_dynamic_sizes)
    make_arguments(cursor, index < 32            ? (int64_t)index / 8
                           : dice_below(dice, 4) ? (int64_t)dice_below(dice, MAX_SIZE + 1)
                                                 : -1);
  if (index % 3 == 0 && !small && combine_edges(cursor, index / 3)) return;
  for (uint32_t i = 0; i < cursor->lanes.count; i++)
    draw_lane(cursor, &cursor->lanes.items[i], i, origins[index % COUNT_OF(origins)]);
}

void cursor_supply(void *state, Type type, const int64_t *sizes) {
  Cursor *cursor = state;
  Arena *arena = &cursor->answers;
  if (!is_all_numbers(layout_is_descriptor(type) ? type->type : type))
    fail_at(NO_POSITION, "a function without a body gives a function, or memory that holds memrefs");
  if (layout_is_descriptor(type) && type_rank(type) == UNRANKED)
    fail_as(FAILURE_UNSUPPORTED, NO_POSITION, "a function without a body gives an unranked value");
  sizes =
      sizes ? arena_copy(arena, sizes, (size_t)type_rank(type) * sizeof *sizes) : draw_sizes(cursor, arena, type, -1);
  Given answer = zero_given(arena, type, sizes);
  InputLanes lanes = {0};
  list_lanes(arena, &answer, true, &lanes);
  for (uint32_t i = 0; i < lanes.count; i++) draw_lane(cursor, &lanes.items[i], cursor->lanes.count, FROM_ANY);
  VEC_PUSH(arena, cursor->input.answers, answer);
}
