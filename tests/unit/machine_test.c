// What the machine and its program offer the checker, beyond what `pleat run` shows.
#include "dialect/dialects.h"
#include "exec/entry.h"
#include "exec/layout.h"
#include "exec/machine.h"
#include "fixtures.h"
#include "ir/verify/verify.h"
#include "text/parse/op.h"
#include "text/print/term.h"
#include <setjmp.h>

#include <cmocka.h>

// The function @f of the last text that was loaded.
static struct {
  Arena arena;
  Module *module;
  const Program *program;
  const Function *entry;
  Machine *machine;
} loaded;

static int set_up(void **state) { return make_fixture(state, all_dialects); }

static int unload(void **state) {
  (void)state;
  machine_free(loaded.machine);
  if (loaded.module) module_free(loaded.module);
  arena_free(&loaded.arena);
  memset(&loaded, 0, sizeof loaded);
  return 0;
}

static void load(void **state, MachineHooks hooks, const char *text) {
  Context *context = ((Fixture *)*state)->context;
  unload(state);
  context->allow_unregistered = true;
  char *padded = ARENA_NEW(&loaded.arena, char, strlen(text) + SOURCE_PADDING);
  Source source = {.name = "test", .text = memcpy(padded, text, strlen(text) + 1), .size = strlen(text)};
  loaded.module = module_new(context, arena_copy(&loaded.arena, &source, sizeof source));
  parse_module(loaded.module);
  verify_module(loaded.module, write_term);
  OpRef entry = find_entry(&loaded.arena, loaded.module, "f");
  loaded.program = program_prepare(&loaded.arena, entry, (RunMode){.index_width = INDEX_WIDTH});
  loaded.entry = loaded.program->functions[0];
  loaded.machine = machine_new(loaded.program, hooks);
}

static uint64_t *argument(uint32_t index) {
  return machine_frame(loaded.machine) + loaded.entry->parameters.items[index].cell;
}

static const uint64_t *result(uint32_t index) {
  return machine_frame(loaded.machine) + loaded.entry->results.items[index].cell;
}

static Ending run_on(uint64_t value) {
  machine_reset(loaded.machine);
  argument(0)[0] = 0;
  argument(0)[1] = value;
  return machine_run(loaded.machine);
}

// Of a memref of rank 1 and static size.
static void give_memref(uint32_t index, uint64_t buffer) {
  Type type = loaded.entry->parameters.items[index].type;
  write_descriptor(type, buffer, &(Extents){1, 0, (int64_t *)type_sizes(type), (int64_t[]){1}}, argument(index));
}

static uint64_t new_buffer(uint64_t count) {
  return machine_allocate(loaded.machine, loaded.entry->parameters.items[0].type->type, count);
}

// Lanes

static void noise_shows_only_in_arbitrary_bits(void **state) {
  load(state, (MachineHooks){0},
       "func.func @f(%mask: i32) -> i32 {\n %u = spirv.Undef : i32\n %x = arith.andi %u, %mask : i32\n"
       " %one = arith.constant 1 : i32\n %y = arith.ori %x, %one : i32\n %q = arith.divui %one, %y : i32\n"
       " return %x : i32\n}");
  assert_int_equal(run_on(0xFF00), RAN_TO_RETURN);
  assert_int_equal(tag_arbitrary_bits(result(0)[0]), 0xFF00);
  assert_int_equal(result(0)[1], 0);
  assert_true(machine_was_swayed(loaded.machine));
  machine_set_noise(loaded.machine, 1);
  run_on(0xFF00);
  uint64_t noisy = result(0)[1];
  assert_true(noisy && !(noisy & ~(uint64_t)0xFF00));
  run_on(0xFF00);
  assert_int_equal(result(0)[1], noisy);
  run_on(0);
  assert_int_equal(result(0)[0] | result(0)[1], 0);
  assert_false(machine_was_swayed(loaded.machine));
}

static void only_arithmetic_opens_a_nan(void **state) {
  load(state, (MachineHooks){.open_nans = true},
       "func.func @f(%x: f32) -> (f32, f32, f32, i32) {\n %made = arith.addf %x, %x : f32\n"
       " %kept = arith.negf %made : f32\n %moved = arith.negf %x : f32\n"
       " %signed = math.copysign %x, %made : f32\n %bits = arith.bitcast %made : f32 to i32\n"
       " return %kept, %moved, %signed, %bits : f32, f32, f32, i32\n}");
  run_on(0x7FC00001);
  assert_int_equal(result(0)[0], TAG_OPEN_NAN);
  assert_int_equal(result(1)[0] | result(2)[0] | result(3)[0], 0);
  run_on(0x3F800000);
  assert_int_equal(result(0)[0], 0);
}

static void the_table_of_lanes_covers_the_frame(void **state) {
  load(state, (MachineHooks){0},
       "func.func @f(%s: !spirv.array<2 x !spirv.struct<(f16, i128)>>, %m: memref<?xf32>, %z: complex<f64>) {\n"
       " %e = complex.exp %z : complex<f64>\n return\n}");
  static const uint32_t widths[] = {64, 16, 128, 16, 128, 64, 64};
  Cell cell = 0;
  for (uint32_t i = 0; i < loaded.entry->lane_run_count; i++) {
    LaneRun run = loaded.entry->lanes[i];
    assert_int_equal(run.cell, cell);
    if (i < COUNT_OF(widths)) assert_int_equal(run.type.width, widths[i]);
    cell += run.count * lane_cells(run.type);
  }
  assert_int_equal(cell, loaded.entry->frame_size);
}

// Memory

static void aliases_share_storage_races_and_addresses(void **state) {
  load(state, (MachineHooks){0},
       "func.func @f(%a: memref<2xi32>, %b: memref<2xi32>) {\n scf.forall (%i) in (2) {\n"
       " %x = memref.load %a[%i] : memref<2xi32>\n memref.store %x, %b[%i] : memref<2xi32>\n }\n"
       " %c0 = arith.constant 0 : index\n"
       " %v = vector.load %b[%c0] {alignment = 8} : memref<2xi32>, vector<3xi32>\n return\n}");
  static const struct {
    uint64_t alignment, first;
    Ending ending;
    bool looks_past;
  } cases[] = {{8, 0, RAN_TO_RETURN, false},
               {8, 1, RAN_INTO_UB, false},
               {8, 2, RAN_TO_RETURN, true},
               {0, 2, RAN_INTO_UB, false}};
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    machine_reset(loaded.machine);
    machine_set_alignment(loaded.machine, cases[i].alignment);
    uint64_t count = 0, whole = new_buffer(4), part = machine_alias(loaded.machine, whole, cases[i].first);
    uint64_t *words = machine_buffer(loaded.machine, whole, &count);
    words[0] = 0;
    words[1] = 7;
    give_memref(0, whole);
    give_memref(1, part);
    assert_int_equal(machine_run(loaded.machine), cases[i].ending);
    assert_int_equal(machine_buffer(loaded.machine, part, &count)[1], 7);
    assert_int_equal(count, 4 - cases[i].first);
    assert_int_equal(machine_looked_past(loaded.machine, whole), cases[i].looks_past);
  }
}

static void steps_copy_any_tag(void **state) {
  load(state, (MachineHooks){.keeps_tensors = true},
       "func.func @f(%x: i32) -> i32 {\n %m = memref.alloca() : memref<i32>\n"
       " memref.store %x, %m[] : memref<i32>\n %y = memref.load %m[] : memref<i32>\n return %y : i32\n}");
  const Function *entry = loaded.entry;
  uint64_t *frame = arena_copy(&loaded.arena, entry->initial_frame, entry->frame_size * sizeof *frame);
  frame[entry->parameters.items[0].cell] = 0xABCDEF;
  for (const Instruction *at = entry->code; at->kind != DO_RETURN; at++)
    assert_null(machine_step(loaded.machine, (Site){entry, at, frame}));
  assert_int_equal(frame[entry->results.items[0].cell], 0xABCDEF);
  uint32_t local = machine_newest_local(loaded.machine);
  assert_true(machine_buffer_is_live(loaded.machine, local));
  machine_release_locals(loaded.machine, 0);
  assert_false(machine_buffer_is_live(loaded.machine, local));
}

// Endings

static void count_print(void *count, Site site) { *(int *)count += site.instruction->kind == DO_PRINT; }

static void a_failed_assertion_is_reached_and_aborts(void **state) {
  uint8_t reached[64] = {0};
  uint8_t *const functions[] = {reached};
  int prints = 0;
  load(state, (MachineHooks){.state = &prints, .print = count_print, .reached = functions},
       "func.func @f(%c: i1) {\n vector.print %c : i1\n cf.assert %c, \"no\"\n return\n}");
  uint32_t abort = 0;
  while (loaded.entry->code[abort].kind != DO_ABORT) abort++;
  assert_int_equal(run_on(1), RAN_TO_RETURN);
  assert_true(reached[0] && !reached[abort] && reached[abort + 1]);
  assert_int_equal(run_on(0), RAN_TO_ABORT);
  assert_true(reached[abort]);
  assert_true(slice_is(machine_site(loaded.machine).instruction->text, "no"));
  assert_int_equal(prints, 2);
}

// A loop that goes on while %i is not %n, with this to make %next.
#define LOOP(step)                                                                                                     \
  "func.func @f(%n: i32) -> i32 {\n %c0 = arith.constant 0 : i32\n %c1 = arith.constant 1 : i32\n"                     \
  " %c2 = arith.constant 2 : i32\n %c3 = arith.constant 3 : i32\n %m = memref.alloca() : memref<i32>\n"                \
  " cf.br ^top(%c0 : i32)\n^top(%i: i32):\n" step "\n %go = arith.cmpi ne, %next, %n : i32\n"                          \
  " cf.cond_br %go, ^top(%next : i32), ^end\n^end:\n return %i : i32\n}"

static void only_endless_loops_are_shown_so(void **state) {
  static const struct {
    const char *text;
    uint32_t n;
    bool is_shown;
  } cases[] = {
      {LOOP("%next = arith.addi %i, %c2 : i32"), 1, true},
      {LOOP("%next = arith.addi %i, %c2 : i32"), 1U << 31, false},
      {LOOP("%next = arith.addi %i, %c2 overflow<nsw> : i32"), 1, false},
      {LOOP("%next = arith.addi %i, %c2 : i32\n %unused = arith.muli %i, %i overflow<nsw> : i32"), 1, true},
      {LOOP("%j = arith.addi %i, %c1 : i32\n %next = arith.remui %j, %c3 : i32"), 3, true},
      {LOOP("scf.for %k = %c0 to %c3 step %c1 : i32 {}\n %next = arith.addi %i, %c2 : i32"), 1, true},
      {LOOP("%old = memref.atomic_rmw addi %c1, %m[] : (i32, memref<i32>) -> i32\n"
            " %next = arith.shrui %old, %n : i32"),
       24, false},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    load(state, (MachineHooks){.max_steps = 1000}, cases[i].text);
    assert_int_equal(run_on(cases[i].n), RAN_OUT_OF_STEPS);
    if (machine_never_ends(loaded.machine) != cases[i].is_shown) fail_msg("case %zu", i);
  }
}

// The program

// Those that all the steps with this meaning have, of which there must be one.
static unsigned flags_of(Meaning meaning) {
  unsigned flags = UINT32_MAX;
  for (const Instruction *at = loaded.entry->code; at < loaded.entry->code + loaded.entry->code_size; at++)
    if (at->kind == DO_LANE && at->lane->meaning == meaning) flags &= at->lane->flags;
  assert_int_not_equal(flags, UINT32_MAX);
  return flags;
}

static void a_formula_passes_on_its_flags_and_names_its_call(void **state) {
  load(state, (MachineHooks){0},
       "func.func @f(%z: complex<f32>) {\n %e = complex.exp %z fastmath<afn,contract> : complex<f32>\n"
       " %s = complex.mul %e, %e fastmath<afn,contract> : complex<f32>\n return\n}");
  assert_int_equal(flags_of(MEANING_MULF), FLAG_AFN | FLAG_CONTRACT);
  int calls = 0;
  for (const Instruction *at = loaded.entry->code; at->kind != DO_RETURN; at++) {
    if (at->kind != DO_LIBRARY) continue;
    calls++;
    assert_int_equal(at->count, FLAG_AFN | FLAG_CONTRACT);
    assert_int_equal(at->call->arguments.items[0].cell, loaded.entry->parameters.items[0].cell);
  }
  assert_int_equal(calls, 1);
}

#define FUNCTION_OF(body)                                                                                              \
  "func.func @f(%x: f32, %n: index, %v: vector<2xf32>, %t: tensor<2xf32>, %s: tensor<f32>) {\n" body "\n return\n}"
#define REDUCE(body)                                                                                                   \
  FUNCTION_OF("%r = linalg.reduce ins(%t : tensor<2xf32>) outs(%s : tensor<f32>) dimensions = [0]" body)

static void reductions_leave_their_order_open(void **state) {
  static const struct {
    const char *text;
    bool is_open, has_product;
  } cases[] = {
      {FUNCTION_OF("%r = linalg.dot ins(%t, %t : tensor<2xf32>, tensor<2xf32>) outs(%s : tensor<f32>) -> tensor<f32>"),
       true, true},
      {FUNCTION_OF("%r = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, "
                   "affine_map<(i) -> ()>], iterator_types = [\"reduction\"]} %v, %v, %x"
                   " : vector<2xf32>, vector<2xf32> into f32"),
       true, true},
      {FUNCTION_OF("%r = vector.multi_reduction <add>, %v, %x [0] : vector<2xf32> to f32"), true, false},
      {FUNCTION_OF("%r = vector.reduction <add>, %v : vector<2xf32> into f32"), false, false},
      {FUNCTION_OF("%r = affine.parallel (%i) = (0) to (2) reduce (\"addf\") -> f32 {\n"
                   " %p = arith.mulf %x, %x : f32\n affine.yield %p : f32\n}"),
       true, true},
      {FUNCTION_OF("%r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x) -> f32 {\n"
                   " %p = arith.mulf %x, %x : f32\n scf.reduce(%p : f32) {\n^bb0(%a: f32, %b: f32):\n"
                   " %c = arith.addf %a, %b : f32\n scf.reduce.return %c : f32\n}\n}"),
       true, true},
      // Horner's rule, and a total that is used twice.
      {REDUCE("(%a: f32, %b: f32) {\n %p = arith.mulf %b, %x : f32\n %c = arith.addf %p, %a : f32\n"
              " linalg.yield %c : f32\n}"),
       false, true},
      {REDUCE("(%a: f32, %b: f32) {\n %c = arith.addf %b, %a : f32\n %lost = arith.subf %c, %b : f32\n"
              " linalg.yield %c : f32\n}"),
       false, false},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    load(state, (MachineHooks){0}, cases[i].text);
    assert_int_equal(flags_of(MEANING_ADDF), cases[i].is_open ? FLAG_REASSOC | FLAG_CONTRACT : 0);
    if (cases[i].has_product) assert_int_equal(flags_of(MEANING_MULF), cases[i].is_open ? FLAG_CONTRACT : 0);
  }
}

static const char *list_callee(void *names, Machine *machine, Site site, const Function *callee) {
  (void)machine, (void)site;
  put_format(names, "%u %.*s\n", callee->number, SLICE_ARGS(callee->name));
  return NULL;
}

static void load_op_with_symbol(void *state) {
  load(state, (MachineHooks){0}, "func.func @f() {\n \"my.call\"() {to = @f} : () -> ()\n return\n}");
}

static void an_unknown_op_is_a_call(void **state) {
  Buffer names = {0};
  load(state, (MachineHooks){.state = &names, .call_external = list_callee},
       "func.func @f(%x: i32) {\n %a = \"my.op\"(%x) {k = 1} : (i32) -> f32\n"
       " %b = \"my.op\"(%x) <{k = 2}> : (i32) -> f32\n %c = \"my.op\"(%x) {k = 1} : (i32) -> f32\n"
       " gpu.barrier\n return\n}");
  assert_int_equal(run_on(0), RAN_TO_RETURN);
  assert_string_equal(buffer_text(&names), "1 \"my.op\" {k = 1 : i64} : i32 -> f32\n"
                                           "2 \"my.op\" <{k = 2 : i64}> : i32 -> f32\n"
                                           "1 \"my.op\" {k = 1 : i64} : i32 -> f32\n"
                                           "3 \"gpu.barrier\"\n");
  buffer_free(&names);
  Failure failure;
  assert_false(attempt(load_op_with_symbol, state, &failure));
  assert_int_equal(failure.kind, FAILURE_UNSUPPORTED);
}

int main(void) {
#define TEST(name) cmocka_unit_test_teardown(name, unload)
  const struct CMUnitTest tests[] = {
      TEST(noise_shows_only_in_arbitrary_bits),
      TEST(only_arithmetic_opens_a_nan),
      TEST(the_table_of_lanes_covers_the_frame),
      TEST(aliases_share_storage_races_and_addresses),
      TEST(steps_copy_any_tag),
      TEST(a_failed_assertion_is_reached_and_aborts),
      TEST(only_endless_loops_are_shown_so),
      TEST(a_formula_passes_on_its_flags_and_names_its_call),
      TEST(reductions_leave_their_order_open),
      TEST(an_unknown_op_is_a_call),
  };
  return cmocka_run_group_tests(tests, set_up, free_fixture);
}
