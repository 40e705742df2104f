// Templates for affine maps, and the loops, conditions and accesses that hold them.
#include "hunt/programs/sketch.h"

// The operands of a map, while its expressions are drawn.
typedef struct {
  const char *names[2], *values[2]; // of its dimensions, and of its symbols
  uint32_t counts[2];
  Datum *first; // the next operand to take, if any
} MapOperands;
#define NO_OPERANDS                                                                                                    \
  {                                                                                                                    \
    .names = {"", ""}, .values = { "", "" }                                                                            \
  }

// It is never negative.
typedef struct {
  const char *text;
  int64_t high;
} Expression;

static Expression draw_operand(Sketch *sketch, MapOperands *map) {
  Datum *index = map->first ? map->first : index_below(sketch, odds(sketch, 70) ? 2 * MOST_SIZE : 64);
  map->first = NULL;
  if (index->role == NOT_AFFINE) index = index_constant(sketch, below(sketch, MOST_SIZE));
  bool is_symbol = index->role == AFFINE_SYMBOL && odds(sketch, 50);
  const char *name = TEXT("%c%u", is_symbol ? 's' : 'd', map->counts[is_symbol]++);
  map->names[is_symbol] = listed(sketch, map->names[is_symbol], name);
  map->values[is_symbol] = listed(sketch, map->values[is_symbol], use(index));
  return (Expression){name, index->high};
}

static Expression draw_expression(Sketch *sketch, MapOperands *map, uint32_t depth) {
  int number = 1 + (int)below(sketch, 4);
  if (!depth) return odds(sketch, 90) ? draw_operand(sketch, map) : (Expression){TEXT("%d", number), number};
  Expression a = draw_expression(sketch, map, depth - 1);
  switch (below(sketch, 9)) {
  case 0: return (Expression){TEXT("(%s * %d)", a.text, number), a.high * number};
  case 1: return (Expression){TEXT("(%s + %d)", a.text, number), a.high + number};
  case 2: return (Expression){TEXT("(%s floordiv %d)", a.text, number), a.high / number};
  case 3: return (Expression){TEXT("(%s ceildiv %d)", a.text, number), (a.high + number - 1) / number};
  case 4: return (Expression){TEXT("(%s mod %d)", a.text, number), number - 1};
  case 5: return (Expression){TEXT("(%lld - %s)", (long long)a.high, a.text), a.high};
  case 6: return (Expression){TEXT("(%s - %s floordiv %d * %d)", a.text, a.text, number, number), number - 1};
  default: break;
  }
  Expression b = draw_expression(sketch, map, below(sketch, depth));
  return (Expression){TEXT("(%s + %s)", a.text, b.text), a.high + b.high};
}

static const char *applied(Sketch *sketch, const MapOperands *map, const char *results) {
  return TEXT("affine_map<(%s)[%s] -> (%s)>(%s)[%s]", map->names[0], map->names[1], results, map->values[0],
              map->values[1]);
}

// A map of `count` results on its operands, with the least and the greatest of the results' upper limits.
typedef struct {
  const char *text;
  int64_t least, greatest;
} Application;

static Application draw_application(Sketch *sketch, Datum *first, uint32_t count) {
  MapOperands map = NO_OPERANDS;
  map.first = first;
  Application application = {.least = INT32_MAX};
  const char *results = "";
  for (Expression result = {0}; count--;) {
    if (!result.text || odds(sketch, 85)) result = draw_expression(sketch, &map, below(sketch, 3));
    results = listed(sketch, results, result.text);
    if (result.high < application.least) application.least = result.high;
    if (result.high > application.greatest) application.greatest = result.high;
  }
  if (odds(sketch, 10)) draw_operand(sketch, &map);
  application.text = applied(sketch, &map, results);
  return application;
}

static bool plan_extreme(Sketch *sketch, Step *step, uint32_t count, bool least) {
  Application application = draw_application(sketch, step->subject, count);
  step->texts[0] = application.text;
  step->result.high = least ? application.least : application.greatest;
  return true;
}

static bool plan_apply(Sketch *sketch, Step *step) {
  step->result.role = AFFINE_DIMENSION;
  return plan_extreme(sketch, step, 1, true);
}
static bool plan_min(Sketch *sketch, Step *step) { return plan_extreme(sketch, step, 1 + below(sketch, 3), true); }
static bool plan_max(Sketch *sketch, Step *step) { return plan_extreme(sketch, step, 1 + below(sketch, 3), false); }

// $0 is a division, which its operand will make undefined.
static bool plan_division_by_zero(Sketch *sketch, Step *step) {
  step->texts[0] = ONE_OF("floordiv", "ceildiv", "mod");
  return odds(sketch, 30);
}

// $0 and $1 are the bounds, and $2 the step.
static bool plan_for(Sketch *sketch, Step *step) {
  const Shape *shape = &step->subject->shape;
  int64_t upper = shape->rank && odds(sketch, 50) ? shape->sizes[0] : below(sketch, MOST_SIZE + 1);
  step->texts[0] = ONE_OF("0", "0", "0", "1");
  step->texts[1] = number_text(sketch, upper);
  step->texts[2] = ONE_OF("1", "1", "1", "2", "3");
  if (odds(sketch, 20)) step->texts[0] = TEXT("max %s", draw_application(sketch, NULL, 1 + below(sketch, 2)).text);
  if (odds(sketch, 40)) {
    MapOperands map = NO_OPERANDS;
    Expression bound = draw_expression(sketch, &map, below(sketch, 2));
    bool clamps = bound.high > 2L * MOST_SIZE || odds(sketch, 50);
    step->texts[1] =
        TEXT("min %s", applied(sketch, &map, clamps ? listed(sketch, bound.text, step->texts[1]) : bound.text));
    if (!clamps) upper = bound.high;
  }
  step->counter.high = upper ? upper - 1 : 0;
  step->counter.role = AFFINE_DIMENSION;
  return true;
}

// $0 is a set on its operands.
static bool plan_if(Sketch *sketch, Step *step) {
  MapOperands map = NO_OPERANDS;
  const char *constraints = "";
  do {
    Expression left = draw_expression(sketch, &map, below(sketch, 2));
    uint32_t right = below(sketch, left.high + 2);
    constraints = listed(sketch, constraints, TEXT("%s - %u %s 0", left.text, right, ONE_OF(">=", ">=", "==")));
  } while (odds(sketch, 25));
  step->texts[0] = TEXT("affine_set<(%s)[%s] : (%s)>(%s)[%s]", map.names[0], map.names[1], constraints, map.values[0],
                        map.values[1]);
  return true;
}

// $0 has the subscripts.
static bool plan_access(Sketch *sketch, Step *step) {
  const Shape *shape = &step->subject->shape;
  step->texts[0] = "";
  for (uint32_t i = 0; i < shape->rank; i++) {
    Datum *index = index_below(sketch, odds(sketch, 60) ? shape->sizes[i] : 64);
    if (index->role == NOT_AFFINE) index = index_constant(sketch, 0);
    const char *text = index->role == AFFINE_SYMBOL && odds(sketch, 40) ? TEXT("symbol(%s)", use(index)) : use(index);
    if (index->high >= shape->sizes[i])
      text = TEXT("%s mod %d", text, (int)shape->sizes[i]);
    else if (odds(sketch, 25))
      text = TEXT("%d - %s", (int)shape->sizes[i] - 1, text);
    step->texts[0] = listed(sketch, step->texts[0], text);
  }
  step->result.shape = (Shape){.sort = SCALAR};
  return true;
}

// $1 is a constant global of type $A, which is like the subject.
static bool plan_table(Sketch *sketch, Step *step) {
  step->shapes[0] = shape_as(&step->subject->shape, MEMREF);
  step->shapes[0].dynamic = 0;
  step->texts[1] = new_global(sketch, &step->shapes[0], true);
  return plan_access(sketch, step);
}

// $0 is a basis of $4 digits, $1 has such digits and $2 their types. $3 names a delinearization, and $5 its results.
static bool plan_basis(Sketch *sketch, Step *step) {
  uint32_t count = 1 + below(sketch, 3);
  bool bounded = count == 1 || odds(sketch, 60);
  const char *name = step->texts[3] = new_name(sketch);
  int64_t product = 1;
  step->texts[0] = step->texts[1] = step->texts[2] = step->texts[5] = "";
  for (uint32_t i = 0; i < count; i++) {
    int64_t size = draw_size(sketch);
    product *= size;
    if (i || bounded) step->texts[0] = listed(sketch, step->texts[0], mixed_text(sketch, size, odds(sketch, 20)));
    step->texts[1] = listed(sketch, step->texts[1], use(index_below(sketch, size)));
    step->texts[2] = listed(sketch, step->texts[2], "index");
    step->texts[5] = listed(sketch, step->texts[5], TEXT("%s#%u", name, i));
  }
  step->texts[4] = number_text(sketch, count);
  if (step->subject->high >= product) step->subject = index_below(sketch, product);
  step->result.high = product - 1;
  return true;
}

// $5 becomes one of the results of a delinearization.
static bool plan_digit(Sketch *sketch, Step *step) {
  plan_basis(sketch, step);
  step->texts[5] = TEXT("%s#%u", step->texts[3], below(sketch, *step->texts[4] - '0'));
  return true;
}

// The digits $2 and $3 by the basis $1, to be taken apart by the finer basis $0.
static bool plan_finer_basis(Sketch *sketch, Step *step) {
  int64_t sizes[3];
  for (int i = 0; i < 3; i++) sizes[i] = 2 + below(sketch, 2);
  step->texts[0] = numbers_text(sketch, sizes, 3);
  step->texts[1] = numbers_text(sketch, (int64_t[]){sizes[0], sizes[1] * sizes[2]}, 2);
  step->texts[2] = use(index_below(sketch, sizes[0]));
  step->texts[3] = use(index_below(sketch, sizes[1] * sizes[2]));
  step->result.high = MOST_SIZE;
  return true;
}

const Template affine_templates[] = {
    {INDEX, plan_basis, "$=affine.linearize_index [$1] by ($0) : index"},
    {INDEX, plan_basis, "$=affine.linearize_index disjoint [$1] by ($0) : index"},
    {INDEX, plan_digit, "$3:$4 = affine.delinearize_index $s into ($0) : $2\n$=arith.maxui $5, $5 : index"},
    {INDEX, plan_basis,
     "$3:$4 = affine.delinearize_index $s into ($0) : $2\n$=affine.linearize_index disjoint [$5] by ($0) : index"},
    {INDEX, plan_digit,
     "%flat$n = affine.linearize_index disjoint [$1] by ($0) : index\n"
     "$3:$4 = affine.delinearize_index %flat$n into ($0) : $2\n$=arith.maxui $5, $5 : index"},
    {INDEX, plan_finer_basis,
     "%flat$n = affine.linearize_index disjoint [$2, $3] by ($1) : index\n"
     "%digits$n:3 = affine.delinearize_index %flat$n into ($0) : index, index, index\n"
     "$=arith.addi %digits$n#1, %digits$n#2 : index"},
    {INDEX, plan_apply, "$=affine.apply $0"},
    {INDEX, plan_min, "$=affine.min $0"},
    {INDEX, plan_max, "$=affine.max $0"},
    {INDEX, plan_apply, "$=affine.apply $0"},
    {INDEX, plan_division_by_zero,
     "%zero$n = arith.constant 0 : index\n$=scf.if $? -> index {\n"
     "%bad = affine.apply affine_map<()[s0] -> (7 $0 s0)>()[%zero$n]\nscf.yield %bad : index\n"
     "} else {\nscf.yield $s : index\n}"},
    {MEMREF, plan_access, "$=affine.load $s[$0] : $S"},
    {MEMREF, plan_table, "%table$n = memref.get_global $1 : $A\n$=affine.load %table$n[$0] : $A"},
    {MEMREF, plan_access, "affine.store $e, $s[$0] : $S"},
    {MEMREF, plan_for, "affine.for $k = $0 to $1 step $2 {\n$*}"},
    {DATA, plan_for, "$=affine.for $k = $0 to $1 step $2 iter_args($x = $s) -> ($S) {\n$*affine.yield $y : $S\n}"},
    {MEMREF, plan_if, "affine.if $0 {\n$*} else {\n$*}"},
    {DATA, plan_if, "$=affine.if $0 -> $S {\n$*affine.yield $y : $S\n} else {\n$*affine.yield $y : $S\n}"},
    {0},
};
