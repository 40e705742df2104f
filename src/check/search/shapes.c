// A shape is made from a Pattern: a group of the open sizes is large, and the others take a usual, small value. The
// sizes that BEFORE asserts to be equal are kept so.
#include "check/search/shapes.h"
#include <stdlib.h>

enum { MAX_SCENARIOS = 40, MAX_SCENARIO_ELEMENTS = 1 << 13, MAX_LONG_ELEMENTS = 1 << 22 };
enum { MAX_TIED = 256, MAX_UNEVEN_GROUPS = 8 };

// Open sizes

static void add_open_size(Arena *arena, Space *space, uint32_t parameter, int64_t axis) {
  VEC_PUSH(arena, space->open_sizes, (OpenSize){parameter, (int32_t)axis, space->open_sizes.count, DYNAMIC});
}

// The leader of the open size that the entry keeps at this cell; NULL if none is there.
static OpenSize *leader_at(const Space *space, Cell cell) {
  for (uint32_t i = 0; i < space->open_sizes.count; i++) {
    OpenSize open = space->open_sizes.items[i];
    Cell first = space_parameters(space).items[open.parameter].cell + DESCRIPTOR_SIZES * INDEX_CELLS;
    if (open.axis != AXIS_OF_RANK && cell == first + (Cell)open.axis * INDEX_CELLS)
      return &space->open_sizes.items[open.leader];
  }
  return NULL;
}

static void tie(Space *space, Cell first, Cell second) {
  OpenSize *a = leader_at(space, first), *b = leader_at(space, second);
  if (!a || !b) {
    const uint64_t *lane = space_entry(space)->initial_frame + (a ? second : first);
    if ((a || b) && !lane[0] && lane[1] && lane[1] <= MAX_SCENARIO_ELEMENTS) (a ? a : b)->needed = (int64_t)lane[1];
    return;
  }
  OpenSize *kept = a < b ? a : b, joined = *(a < b ? b : a);
  if (kept->needed == DYNAMIC) kept->needed = joined.needed;
  for (uint32_t i = 0; i < space->open_sizes.count; i++)
    if (space->open_sizes.items[i].leader == joined.leader) space->open_sizes.items[i].leader = kept->leader;
}

void find_open_sizes(Arena *arena, Space *space) {
  Places parameters = space_parameters(space);
  for (uint32_t i = 0; i < parameters.count; i++) {
    Type type = parameters.items[i].type;
    if (!layout_is_descriptor(type) || !space_reads(space, i)) continue;
    for (int64_t d = AXIS_OF_RANK; type_rank(type) == UNRANKED && d < MAX_DRAWN_RANK; d++)
      add_open_size(arena, space, i, d);
    for (int64_t d = 0; d < type_rank(type); d++)
      if (type_sizes(type)[d] == DYNAMIC) add_open_size(arena, space, i, d);
  }
  if (!space->open_sizes.count || space->open_sizes.count > MAX_TIED) return;
  const Function *entry = space_entry(space);
  for (const Instruction *at = entry->code; at + 1 < entry->code + entry->code_size; at++)
    if (at->kind == DO_LANE && at->lane->meaning == MEANING_CMPI && flags_mode(at->lane->flags) == CMPI_EQ &&
        at[1].kind == DO_ASSUME && at[1].in[0] == at->out[0])
      tie(space, at->in[0], at->in[1]);
}

// Patterns

typedef struct {
  int64_t rank, usual, large;
  uint64_t group; // bit i % 64: open size i is large, with all that it leads
} Pattern;

static void fill_shape(const Space *space, Pattern pattern, int64_t *shape) {
  for (uint32_t i = 0; i < space->open_sizes.count; i++) {
    OpenSize open = space->open_sizes.items[i];
    int64_t needed = space->open_sizes.items[open.leader].needed;
    if (open.axis == AXIS_OF_RANK)
      shape[i] = pattern.rank;
    else if (open.axis >= pattern.rank && type_rank(space_parameters(space).items[open.parameter].type) == UNRANKED)
      shape[i] = 1;
    else
      shape[i] = needed != DYNAMIC ? needed : pattern.group >> open.leader % 64 & 1 ? pattern.large : pattern.usual;
  }
}

static int64_t *shape_of(Arena *arena, const Space *space, Pattern pattern) {
  int64_t *shape = ARENA_NEW(arena, int64_t, space->open_sizes.count);
  fill_shape(space, pattern, shape);
  return shape;
}

// The product of the open sizes, in the argument where it is largest. An empty dimension counts as 1, since loops still
// run over the others.
static uint64_t extent_of(const Space *space, Shape shape) {
  uint64_t most = 1, product = 1;
  for (uint32_t i = 0; i < space->open_sizes.count; i++) {
    const OpenSize *open = &space->open_sizes.items[i];
    if (i && open->parameter != open[-1].parameter) product = 1;
    if (open->axis != AXIS_OF_RANK && shape[i]) product = saturated_product(product, (uint64_t)shape[i]);
    if (product > most) most = product;
  }
  return most;
}

static uint64_t group_on_axis(const Space *space, int32_t axis) {
  uint64_t group = 0;
  for (uint32_t i = 0; i < space->open_sizes.count; i++)
    if (space->open_sizes.items[i].axis == axis) group |= (uint64_t)1 << space->open_sizes.items[i].leader % 64;
  return group;
}

// The groups that may well be large by themselves: each set of tied sizes, or each axis where a size is tied to none.
static uint64_t group_around(const Space *space, uint32_t index) {
  OpenSize open = space->open_sizes.items[index];
  for (uint32_t i = 0; i < space->open_sizes.count; i++)
    if (i != index && space->open_sizes.items[i].leader == open.leader) return (uint64_t)1 << open.leader % 64;
  return group_on_axis(space, open.axis == AXIS_OF_RANK ? 0 : open.axis);
}

static uint32_t list_groups(const Space *space, uint64_t groups[static MAX_UNEVEN_GROUPS]) {
  uint32_t count = 0;
  for (uint32_t i = space->open_sizes.count < MAX_TIED ? space->open_sizes.count : MAX_TIED; i-- > 0;) {
    OpenSize open = space->open_sizes.items[i];
    if (open.axis > 0 && type_rank(space_parameters(space).items[open.parameter].type) == UNRANKED) continue;
    uint64_t group = group_around(space, i);
    uint32_t at = 0;
    while (at < count && groups[at] != group) at++;
    if (at == count && count < MAX_UNEVEN_GROUPS) groups[count++] = group;
  }
  return count;
}

Shape even_shape(Arena *arena, const Space *space, int64_t rank, int64_t size) {
  Pattern pattern = {.rank = rank, .usual = size};
  int64_t *shape = shape_of(arena, space, pattern);
  while (pattern.usual > 1 && extent_of(space, shape) > MAX_SCENARIO_ELEMENTS) {
    pattern.usual--;
    fill_shape(space, pattern, shape);
  }
  return shape;
}

Shape long_shape(Arena *arena, const Space *space, int64_t length, uint32_t variant) {
  uint64_t groups[MAX_UNEVEN_GROUPS];
  uint32_t count = list_groups(space, groups);
  Pattern pattern = {1, 1, length, count ? groups[variant % count] : 0};
  int64_t *shape = shape_of(arena, space, pattern);
  while (pattern.large > 1 && saturated_product(extent_of(space, shape), space->lane_count) > MAX_LONG_ELEMENTS) {
    pattern.large = pattern.large / 2 + (pattern.large > 8 ? 2 : 0);
    fill_shape(space, pattern, shape);
  }
  return shape;
}

// Samples

int64_t draw_count(const Space *space, Dice *dice, int64_t most) {
  uint32_t count = space->counts.count;
  while (count > 1 && space->counts.items[count - 1] > most) count--;
  uint32_t first = dice_below(dice, count), second = dice_below(dice, count);
  return space->counts.items[first > second ? first : second];
}

static uint64_t draw_group(const Space *space, Dice *dice) {
  uint32_t count = space->open_sizes.count;
  uint64_t group = group_around(space, dice_below(dice, count));
  switch (dice_below(dice, 8)) {
  case 0:
  case 1:
  case 2: return UINT64_MAX;
  case 3:
  case 4: return dice_word(dice);
  case 5: return group | group_around(space, dice_below(dice, count));
  default: return group;
  }
}

Shape draw_shape(Arena *arena, const Space *space, Dice *dice, int64_t most) {
  Pattern pattern = {.rank = dice_below(dice, 2) ? 1 + dice_below(dice, 2) : dice_below(dice, MAX_DRAWN_RANK + 1)};
  pattern.usual = 1 + dice_below(dice, 3);
  pattern.large = dice_below(dice, 4) ? draw_count(space, dice, most) : dice_below(dice, 9);
  pattern.group = draw_group(space, dice);
  if (!dice_below(dice, 8)) pattern.usual = draw_count(space, dice, pattern.large);
  int64_t *shape = shape_of(arena, space, pattern);
  while (extent_of(space, shape) > (uint64_t)most && (pattern.usual > 1 || pattern.large > 1)) {
    int64_t *larger =
        pattern.usual > 1 && (pattern.usual >= pattern.large || dice_below(dice, 2)) ? &pattern.usual : &pattern.large;
    *larger = draw_count(space, dice, *larger - 1);
    fill_shape(space, pattern, shape);
  }
  if (dice_below(dice, 8)) return shape;
  // Sizes that BEFORE may not like, since AFTER may be the one that needs them equal.
  for (uint32_t tries = 1 + dice_below(dice, 3); tries--;) {
    uint32_t i = dice_below(dice, space->open_sizes.count);
    shape[i] = dice_below(dice, 4) ? dice_below(dice, MAX_DRAWN_RANK + 1) : shape[i] - (shape[i] != 0);
  }
  return shape;
}

// Scenarios

typedef struct {
  Shape shape;
  uint64_t extent;
  uint32_t order;
} Scenario;

typedef struct {
  Arena *arena;
  const Space *space;
  Scenario items[MAX_SCENARIOS];
  uint32_t count;
} Scenarios;

static void add_scenario(Scenarios *list, Pattern pattern) {
  if (list->count == MAX_SCENARIOS) return;
  Shape shape = shape_of(list->arena, list->space, pattern);
  uint64_t extent = extent_of(list->space, shape);
  if (list->count && extent > MAX_SCENARIO_ELEMENTS) return;
  for (uint32_t i = 0; i < list->count; i++)
    if (memcmp(list->items[i].shape, shape, list->space->open_sizes.count * sizeof *shape) == 0) return;
  list->items[list->count] = (Scenario){shape, extent, list->count};
  list->count++;
}

static int compare_scenarios(const void *first, const void *second) {
  const Scenario *a = first, *b = second;
  return a->extent != b->extent ? (a->extent < b->extent ? -1 : 1) : (a->order > b->order) - (a->order < b->order);
}

// Even shapes while they are small. Then each count, from the largest down, for one group in turn and so on round.
static void add_scenarios(Scenarios *list) {
  enum { MAX_EVEN_ELEMENTS = 1 << 9, MAX_EVEN_SCENARIOS = MAX_SCENARIOS / 2 };
  const Space *space = list->space;
  Counts counts = space->counts;
  for (int64_t size = 0; size <= 2; size++)
    for (int64_t rank = 0; rank < MAX_DRAWN_RANK; rank++) add_scenario(list, (Pattern){.rank = rank, .usual = size});
  for (uint32_t i = 0; i < counts.count && list->count < MAX_EVEN_SCENARIOS; i++) {
    Pattern pattern = {.rank = 2, .usual = counts.items[i]};
    if (extent_of(space, shape_of(list->arena, space, pattern)) > MAX_EVEN_ELEMENTS) break;
    add_scenario(list, pattern);
  }
  uint64_t groups[MAX_UNEVEN_GROUPS];
  uint32_t group_count = list_groups(space, groups);
  for (uint32_t round = 0; round < group_count; round++)
    for (uint32_t i = counts.count; i-- > 0;)
      add_scenario(list, (Pattern){1, 2, counts.items[i], groups[(i + round) % group_count]});
}

void find_scenarios(Arena *arena, Space *space) {
  Scenarios list = {.arena = arena, .space = space, .count = !space->open_sizes.count};
  if (space->open_sizes.count) add_scenarios(&list);
  qsort(list.items, list.count, sizeof *list.items, compare_scenarios);
  Shape *shapes = ARENA_NEW(arena, Shape, list.count);
  for (uint32_t i = 0; i < list.count; i++) shapes[i] = list.items[i].shape;
  space->scenarios = shapes;
  space->scenario_count = list.count;
}

// Zeros

static Type with_rank(Context *context, Type type, int64_t rank) {
  int64_t sizes[MAX_HIDDEN_RANK];
  for (size_t d = 0; d < COUNT_OF(sizes); d++) sizes[d] = DYNAMIC;
  return type->kind == TYPE_TENSOR ? type_tensor(context, type->type, rank, sizes, NULL)
                                   : type_memref(context, type->type, rank, sizes, NULL, memref_space(type));
}

Given zero_given(Arena *arena, const Space *space, Type type, int64_t rank, const int64_t *sizes) {
  uint64_t size = layout_size(type);
  if (sizes) {
    if (type_rank(type) == UNRANKED) type = with_rank(space->pair->question->before->context, type, rank);
    uint64_t count = element_count_of(type_rank(type), sizes);
    if (__builtin_mul_overflow(count, layout_size(type->type), &size) || size > MAX_BUFFER_WORDS)
      fail_as(FAILURE_OVER_LIMIT, NO_POSITION, "an input passes the limit of 1 GiB, at 16 bytes a lane");
  }
  return (Given){.type = type, .words = ARENA_NEW(arena, uint64_t, size), .size = size, .sizes = sizes};
}

// An argument that is not read has one element where it can. `*next` is its first open size, and is moved past its
// last.
static Given zero_argument(Arena *arena, const Space *space, uint32_t parameter, Shape shape, uint32_t *next) {
  Type type = space_parameters(space).items[parameter].type;
  if (!layout_is_descriptor(type)) return zero_given(arena, space, type, 0, NULL);
  bool unranked = type_rank(type) == UNRANKED;
  int64_t room = unranked ? MAX_DRAWN_RANK : type_rank(type), rank = 1, *sizes = ARENA_NEW(arena, int64_t, room + 1);
  for (int64_t d = 0; d < room; d++) sizes[d] = unranked || type_sizes(type)[d] == DYNAMIC ? 1 : type_sizes(type)[d];
  for (; *next < space->open_sizes.count && space->open_sizes.items[*next].parameter == parameter; ++*next) {
    int32_t axis = space->open_sizes.items[*next].axis;
    *(axis == AXIS_OF_RANK ? &rank : &sizes[axis]) = shape[*next];
  }
  return zero_given(arena, space, type, rank, sizes);
}

GivenList zero_arguments(Arena *arena, const Space *space, Shape shape) {
  GivenList arguments = {0};
  for (uint32_t i = 0, next = 0; i < space_parameters(space).count; i++)
    VEC_PUSH(arena, arguments, zero_argument(arena, space, i, shape, &next));
  return arguments;
}

GivenList zero_globals(Arena *arena, const Space *space) {
  GivenList globals = {0};
  for (uint32_t i = 0; i < space->globals.count; i++) {
    const Global *global = space->globals.items[i];
    const int64_t *count = arena_copy(arena, &(int64_t){(int64_t)global->count}, sizeof *count);
    Type type = type_memref(space->pair->question->before->context, global->element, 1, count, NULL, NULL);
    VEC_PUSH(arena, globals, zero_given(arena, space, type, 1, count));
    globals.items[i].name = global->name;
  }
  return globals;
}

Input scenario_input(Arena *arena, const Space *space, uint32_t index) {
  return (Input){.globals = zero_globals(arena, space),
                 .arguments = zero_arguments(arena, space, space->scenarios[index])};
}
