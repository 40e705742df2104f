// A rule's claim must say what the engine does: each function's symbolic form against its evaluation, and whole
// conditions and computed constants against rule_eval, on seeded edge and random constants.
#include "check/prove/claim.h"
#include "dialect/dialects.h"
#include "exec/emit/emit.h"
#include "exec/machine.h"
#include "number/formula/algebra.h"
#include "rule/eval/symbolic.h"
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>

enum { SAMPLES = 1500, TEXT_SIZE = 512 };

typedef struct {
  Context *context;
  Arena arena;
  Body body;
  Match match;
  Source source;
  RuleBook book;
  uint64_t seed;
} Fixture;

static int set_up(void **state) {
  Fixture *fixture = *state = memory_zeroed(sizeof *fixture);
  fixture->context = fixture->body.context = context_new(all_dialects);
  fixture->match.body = &fixture->body;
  fixture->match.index_width = INDEX_WIDTH;
  fixture->seed = 0x9E3779B97F4A7C15;
  return 0;
}

static int tear_down(void **state) {
  Fixture *fixture = *state;
  arena_free(&fixture->arena);
  context_free(fixture->context);
  free(fixture);
  return 0;
}

static uint64_t next_random(Fixture *fixture) {
  fixture->seed ^= fixture->seed << 13;
  fixture->seed ^= fixture->seed >> 7;
  return fixture->seed ^= fixture->seed << 17;
}

// Small numbers, neighbours of powers of two, runs of ones and noise, of either sign.
static void draw(Fixture *fixture, uint32_t width, uint64_t *words) {
  FloatBits one = 1, bits = (FloatBits)next_random(fixture) << 64 | next_random(fixture);
  FloatBits power = one << next_random(fixture) % width;
  switch (next_random(fixture) % 6) {
  case 0: bits %= 3; break;
  case 1: bits %= width + 2; break;
  case 2: bits = power + bits % 3 - 1; break;
  case 3: bits = (one << (width - 1)) - (bits & 1 ? power : bits % 3); break;
  case 4: bits &= power - 1; break;
  default: break;
  }
  if (next_random(fixture) % 3 == 0) bits = -bits;
  lane_set_float_bits(words, width, width < 128 ? bits & ((one << width) - 1) : bits);
}

static void set_parameter(Machine *machine, uint32_t index, const uint64_t *words) {
  Place place = machine_program(machine)->functions[0]->parameters.items[index];
  machine_frame(machine)[place.cell] = 0;
  memcpy(machine_frame(machine) + place.cell + 1, words, (place.size - 1) * sizeof *words);
}

// NULL if it is poison.
static const uint64_t *result_words(Machine *machine, uint32_t index) {
  const uint64_t *lane = machine_frame(machine) + machine_program(machine)->functions[0]->results.items[index].cell;
  return *lane ? NULL : lane + 1;
}

// Functions

static Type type_for(Context *context, char letter, Type lane, Type other) {
  switch (signature_sort(letter)) {
  case SORT_LANE: return lane;
  case SORT_TYPE: return other;
  default: return type_signless(context, letter == 'b' ? 1 : 64);
  }
}

// Its results are the value and the guard.
static const Program *program_of_call(Fixture *fixture, const RuleFunction *function, const Type *types, uint32_t count,
                                      bool *may_be_poison) {
  Emitter *emitter = emitter_begin(&fixture->arena, fixture->context, (RunMode){.index_width = INDEX_WIDTH});
  Symbol arguments[RULE_MAX_OPERANDS];
  for (uint32_t i = 0; i < count; i++) arguments[i] = emit_symbol(emitter, emit_parameter(emitter, types[i]));
  Algebra *algebra = emitter_algebra(emitter);
  Guarded got = function->symbolic(&(SymbolicCall){algebra, arguments, types[count]->lane, function->variant});
  assert_int_equal(got.value.type.width, types[count]->lane.width);
  Place results[] = {emit_temporary(emitter, types[count]), emit_temporary(emitter, fixture->context->bool_type)};
  emit_set(emitter, results[0], got.value);
  emit_set(emitter, results[1], got.guard.type.width ? got.guard : algebra_integer(algebra, lane_integer(1), 1));
  *may_be_poison = got.may_be_poison;
  return emitter_end(emitter, results, 2);
}

static void compare_function(Fixture *fixture, const RuleFunction *function, Type lane, Type other) {
  const char *signature = function->signature;
  uint32_t count = (uint32_t)strcspn(signature, ">");
  Type types[RULE_MAX_OPERANDS + 1];
  for (uint32_t i = 0; i < count; i++) {
    types[i] = type_for(fixture->context, signature[i], lane, other);
    if (!(lane_class_of(types[i]) & signature_classes(signature[i]))) return;
  }
  types[count] = type_for(fixture->context, signature[count + 1], strchr(signature, 'I') ? other : lane, other);
  bool may_be_poison;
  Machine *machine = machine_new(program_of_call(fixture, function, types, count, &may_be_poison), (MachineHooks){0});
  for (int sample = 0; sample < SAMPLES; sample++) {
    Datum arguments[RULE_MAX_OPERANDS] = {0}, wanted = {.type = types[count]};
    machine_reset(machine);
    for (uint32_t i = 0; i < count; i++) {
      arguments[i].type = types[i];
      draw(fixture, types[i]->lane.width, arguments[i].small);
      arguments[i].number = (int64_t)arguments[i].small[0];
      set_parameter(machine, i, arguments[i].small);
    }
    bool defined = function->evaluate(&(Call){&fixture->match, arguments, function->variant}, &wanted);
    if (signature_sort(signature[count + 1]) != SORT_LANE) wanted.small[0] = (uint64_t)wanted.number;
    assert_int_equal(machine_run(machine), RAN_TO_RETURN);
    const uint64_t *value = result_words(machine, 0), *guard = result_words(machine, 1);
    bool agrees = guard && (value || !*guard || may_be_poison) && defined == (*guard && value);
    if (!agrees || (defined && !lanes_are_equal(value, wanted.small, types[count]->lane.width)))
      fail_msg("%s %s differs at %u bits, on %jx and %jx", function->name, signature, lane->lane.width,
               (uintmax_t)arguments[0].small[0], (uintmax_t)arguments[1].small[0]);
  }
  machine_free(machine);
}

static void symbolic_forms_agree_with_evaluation(void **state) {
  Fixture *fixture = *state;
  Context *context = fixture->context;
  static const uint32_t widths[] = {1, 2, 3, 8, 32, 63, 64, 65, 128};
  for (const RuleFunction *function = rule_functions; function < rule_functions + rule_function_count; function++) {
    bool takes_constants = strcspn(function->signature, "bnlif") < strcspn(function->signature, ">");
    bool gives_type = signature_sort(strchr(function->signature, '>')[1]) == SORT_TYPE;
    if (takes_constants && !gives_type) assert_non_null(function->symbolic);
    if (!function->symbolic) continue;
    for (size_t i = 0; i < COUNT_OF(widths); i++) {
      Type other = type_signless(context, widths[i * 2 % COUNT_OF(widths)]);
      compare_function(fixture, function, type_signless(context, widths[i]), other);
    }
    for (size_t i = 0; i < FLOAT_FORMAT_COUNT && strcspn(function->signature, "lf") == 0; i++)
      compare_function(fixture, function, type_float(context, &float_formats[i]), NULL);
  }
}

// Whole rules

static void compile(void *argument) {
  Fixture *fixture = argument;
  uint32_t current;
  fixture->book = rule_book_compile(fixture->context, &fixture->arena, &fixture->source, 1, &current);
}

static RuleInstance instance_of(Fixture *fixture, const char *text, Type type) {
  char *padded = arena_zeroed(&fixture->arena, TEXT_SIZE + SOURCE_PADDING);
  fixture->source = (Source){"test", padded, .size = (size_t)snprintf(padded, TEXT_SIZE, "rule tested: %s", text)};
  Failure failure;
  if (!attempt(compile, fixture, &failure)) fail_msg("%s: %s", text, failure.message);
  RuleInstance instance = {fixture->context, &fixture->book, fixture->book.rules, .index_width = INDEX_WIDTH};
  for (int slot = 0; slot < RULE_MAX_SLOTS; slot++) instance.types[slot] = type;
  return instance;
}

// The rule's pattern is an op on two constants, and its replacement is a constant.
static void compare_rule(Fixture *fixture, const char *text, Type type) {
  RuleInstance instance = instance_of(fixture, text, type);
  RuleClaim claim;
  if (rule_claim(&fixture->arena, &instance, &claim) != CLAIM_MADE) fail_msg("no claim for %s", text);
  Machine *before = machine_new(claim.question.before, (MachineHooks){0});
  Machine *after = machine_new(claim.question.after, (MachineHooks){0});
  Match *match = &fixture->match;
  match->nodes = instance.book->nodes;
  match->slots[0].type = type;
  int firings = 0;
  for (int sample = 0; sample < SAMPLES; sample++) {
    uint64_t words[2][2];
    machine_reset(before);
    machine_reset(after);
    for (uint32_t i = 0; i < 2; i++) {
      draw(fixture, type->lane.width, words[i]);
      match->slots[1 + i] = (Binding){.type = type, .lane = words[i]};
      set_parameter(before, i, words[i]);
      set_parameter(after, i, words[i]);
    }
    Datum wanted;
    bool fires = rule_holds(match, instance.rule->clauses[CLAUSE_IF]) &&
                 rule_eval(match, match->nodes[instance.rule->results[0]].in[0], &wanted);
    if (fires != (machine_run(before) == RAN_TO_RETURN))
      fail_msg("%s fires otherwise on %jx and %jx", text, (uintmax_t)words[0][0], (uintmax_t)words[1][0]);
    if (!fires) continue;
    firings++;
    assert_int_equal(machine_run(after), RAN_TO_RETURN);
    assert_non_null(result_words(after, 0));
    assert_true(lanes_are_equal(result_words(after, 0), datum_words(&wanted), type->lane.width));
  }
  assert_true(firings > 0);
  machine_free(before);
  machine_free(after);
}

static void claims_fire_where_the_engine_does(void **state) {
  Fixture *fixture = *state;
  static const char *const on_integers[] = {
      "xori(#c, #d) => #(divsi(c, d))",
      "xori(#c, #d) => #(c << d) if d == 0 or remsi(c, d) != 1",
      "xori(#c, #d) => #(if defined(divui(c, d)) and not defined(shrui(c, d)) then c else ipowi(c, d))",
      "xori(#c, #d) => #(if defined(defined(remsi(c, d)) or sint(c) << sint(d) > 0) then c else d)",
      "xori(#c, #d) => #(addi[nsw if slt(c, d), nuw if c != 1](c, d))",
      "xori(#c, #d) => #(sint(c) * 3 - uint(d))",
      "xori(#c, #d) => #(mului_extended(c, d).1) if cmpi<negate(if ult(c, 3) then slt else ugt)>(c, d)",
      "xori(#c, #d) => #(zext(ult(c, d):i1, c)) if (if is_negative(c) then 1 << 70 else 3) != 0",
      "xori(#c, #d) => #(c + d) if (sint(d):f8E4M3FN) > 0.0 or (sint(c):f8E8M0FNU) >= 1.0"};
  static const char *const on_floats[] = {"maximumf(#c, #d) => #(c * d) if not (c < d)",
                                          "maximumf(#c, #d) => #(exponent(c)) if (fptosi(d):i8) != 1",
                                          "maximumf(#c, #d) => #(addf[ninf, upward if c < d](c, d))"};
  for (size_t i = 0; i < COUNT_OF(on_integers); i++)
    for (uint32_t width = 4; width <= 64; width *= 4)
      compare_rule(fixture, on_integers[i], type_signless(fixture->context, width));
  for (size_t i = 0; i < COUNT_OF(on_floats); i++)
    for (size_t format = 0; format < FLOAT_FORMAT_COUNT; format++)
      compare_rule(fixture, on_floats[i], type_float(fixture->context, &float_formats[format]));
  compare_rule(fixture, "index.add(#c, #d) => #(portable(index.maxs(c, d))) if portable(c != d)",
               type_index(fixture->context));
}

static void types_and_flags_rule_instances_out(void **state) {
  Fixture *fixture = *state;
  const char *text = "o:addi(x:T, #c) => subi(x, c) if o.nsw and width(T) > 4 and c == 0 prefer false";
  RuleInstance instance = instance_of(fixture, text, type_signless(fixture->context, 4));
  assert_false(rule_admits_flags(&instance, 0));
  instance = instance_of(fixture, text, type_signless(fixture->context, 8));
  assert_true(rule_admits_flags(&instance, 0));
  assert_false(rule_admits_flags(&instance, ALL_SLOTS));
  instance.flags[0] = FLAG_NSW;
  RuleClaim claim;
  assert_int_equal(rule_claim(&fixture->arena, &instance, &claim), CLAIM_MADE);
  assert_string_equal(claim.parameters[0].name, "x");
  assert_string_equal(claim.parameters[1].name, "c");
  assert_int_equal(claim.question.never_poison, 2);
  OpFlags read[RULE_MAX_SLOTS];
  rule_flags_read(fixture->context, &fixture->book, instance.rule, read);
  assert_int_equal(read[0], FLAG_NSW);
  instance.types[2] = type_signless(fixture->context, 16);
  assert_false(rule_admits_flags(&instance, 0));
}

static void what_cannot_be_said_is_an_obstacle(void **state) {
  Fixture *fixture = *state;
  RuleInstance instance =
      instance_of(fixture, "addi(x, #c) => x if width(int(uint(c))) == 3", type_signless(fixture->context, 8));
  RuleClaim claim;
  assert_true(rule_admits_flags(&instance, ALL_SLOTS));
  assert_int_equal(rule_claim(&fixture->arena, &instance, &claim), CLAIM_UNSUPPORTED);
  assert_non_null(strstr(claim.obstacle, "'int' has no symbolic form"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(symbolic_forms_agree_with_evaluation), cmocka_unit_test(claims_fire_where_the_engine_does),
      cmocka_unit_test(types_and_flags_rule_instances_out), cmocka_unit_test(what_cannot_be_said_is_an_obstacle)};
  return cmocka_run_group_tests(tests, set_up, tear_down);
}
