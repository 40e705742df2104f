// Templates for arithmetic, structured control flow, branches and calls.
#include "hunt/programs/sketch.h"

static bool plan_compare(Sketch *sketch, Step *step) {
  step->result.shape = (Shape){.sort = BOOLEAN};
  step->texts[0] = ONE_OF("eq", "ne", "ult", "sge");
  step->texts[1] = use(index_below(sketch, MOST_SIZE));
  return true;
}

const Template arith_templates[] = {
    {SOURCE | SCALAR | LANES | TENSOR, plan_literal, "$=arith.constant $0 : $R"},
    {SOURCE | BOOLEAN, plan_literal, "$=arith.constant $0"},
    {SOURCE | BOOLEAN, NULL, "%true$n = arith.constant true\n$=arith.xori $?, %true$n : i1"},
    {SCALAR | BOOLEAN | LANES | TENSOR, plan_twin, "$=$+ $s, $a : $S"},
    {SCALAR | LANES | ARRAY, plan_twin, "$=arith.select $?, $s, $a : $S"},
    {INDEX, plan_compare, "$=arith.cmpi $0, $s, $1 : index"},
    {0},
};

// $0 to $2 are the bounds and the step. Loops of no trip and of one are common.
static bool plan_loop(Sketch *sketch, Step *step) {
  int64_t lower = odds(sketch, 70) ? 0 : 1;
  Datum *upper = index_below(sketch, MOST_SIZE + 1);
  if (odds(sketch, 50)) upper = index_equal_to(sketch, step->subject->shape.rank ? step->subject->shape.sizes[0] : 2);
  step->texts[0] = index_constant(sketch, lower)->name;
  step->texts[1] = use(upper);
  step->texts[2] = index_constant(sketch, odds(sketch, 75) ? 1 : 2)->name;
  step->counter.low = lower;
  step->counter.high = upper->high > lower ? upper->high - 1 : lower;
  return true;
}

static bool plan_selector(Sketch *sketch, Step *step) {
  step->texts[0] = use(index_below(sketch, 3));
  return true;
}

// Each trip of a forall writes a row of its own.
static bool plan_rows(Sketch *sketch, Step *step) {
  const Shape *whole = &step->subject->shape;
  if (!whole->rank) return false;
  const char *starts = "%row", *sizes = "1", *steps = "1";
  step->shapes[0] = (Shape){.sort = TENSOR, .rank = 1, .sizes = {1}};
  for (uint32_t i = 1; i < whole->rank; i++) {
    copy_dimension(&step->shapes[0], whole, i);
    starts = listed(sketch, starts, "0");
    sizes = listed(sketch, sizes, mixed_text(sketch, whole->sizes[i], has_bit(whole->dynamic, i)));
    steps = listed(sketch, steps, "1");
  }
  step->texts[0] = mixed_text(sketch, below(sketch, whole->sizes[0] + 1), sketch->dynamic_percent > 0);
  step->texts[1] = TEXT("[%s] [%s] [%s]", starts, sizes, steps);
  return true;
}

// The same, where a row of a matrix is $B, whose length is not known. $2 is its place.
static bool plan_vague_rows(Sketch *sketch, Step *step) {
  if (step->subject->shape.rank != 2 || !plan_rows(sketch, step)) return false;
  step->shapes[1] = step->shapes[0];
  step->shapes[1].dynamic = 2;
  step->texts[2] = TEXT("[%%row, 0] [1, %s] [1, 1]", mixed_text(sketch, step->shapes[0].sizes[1], true));
  return true;
}

// $3 is a condition that is tested more than once.
static bool plan_condition(Sketch *sketch, Step *step) {
  step->texts[3] = use(draw_like(sketch, &(Shape){.sort = BOOLEAN}));
  return plan_twin(sketch, step);
}

// $3 and $4 are the two values that a loop passes on, and $5 is what it takes for the second at first.
static bool plan_two_values(Sketch *sketch, Step *step) {
  step->texts[3] = ONE_OF("%p", "%q");
  step->texts[4] = ONE_OF("%p", "%q");
  step->texts[5] = use(odds(sketch, 50) ? step->subject : draw_like(sketch, &step->subject->shape));
  return plan_loop(sketch, step);
}

// The loop carries the subject with no size known, as $A.
static bool plan_vague_loop(Sketch *sketch, Step *step) {
  step->shapes[0] = step->subject->shape;
  step->shapes[0].dynamic = (1U << step->shapes[0].rank) - 1;
  return plan_loop(sketch, step);
}

const Template scf_templates[] = {
    {DATA, plan_loop, "$=scf.for $k = $0 to $1 step $2 iter_args($x = $s) -> ($S) {\n$*scf.yield $y : $S\n}"},
    {MEMREF, plan_loop, "scf.for $k = $0 to $1 step $2 {\n$*}"},
    {DATA, NULL, "$=scf.if $? -> ($S) {\n$*scf.yield $y : $S\n} else {\n$*scf.yield $y : $S\n}"},
    {MEMREF, NULL, "scf.if $? {\n$*}"},
    {DATA, NULL, "$=scf.execute_region -> $S {\n$*scf.yield $y : $S\n}"},
    {DATA, plan_selector,
     "$=scf.index_switch $0 -> $S\ncase 1 {\n$*scf.yield $y : $S\n}\ndefault {\n$*scf.yield $y : $S\n}"},
    {DATA, plan_loop,
     "%end$n, $r = scf.while (%i$n = $0, %x$n = $s) : (index, $S) -> (index, $S) {\n"
     "%more$n = arith.cmpi slt, %i$n, $1 : index\nscf.condition(%more$n) %i$n, %x$n : index, $S\n} do {\n"
     "^bb0($k: index, $x: $S):\n$*%next$n = arith.addi %k$n, $2 : index\nscf.yield %next$n, $y : index, $S\n}"},
    {SCALAR, plan_loop,
     "$=scf.parallel (%i) = ($0) to ($1) step ($2) init ($s) -> $S {\nscf.reduce($e : $S) {\n"
     "^bb0(%x: $S, %y: $S):\n%same = arith.select $?, %x, %x : $S\nscf.reduce.return %same : $S\n}\n}"},
    {TENSOR, plan_rows,
     "$=scf.forall (%row) in ($0) shared_outs(%out = $s) -> ($S) {\n%old = tensor.extract_slice %out$1 : $S to $A\n"
     "%new = $+ %old, $a : $A\nscf.forall.in_parallel {\n"
     "tensor.parallel_insert_slice %new into %out$1 : $A into $S\n}\n}"},
    {TENSOR, plan_vague_rows,
     "%vague$n = tensor.cast $a : $A to $B\n$=scf.forall (%row) in ($0) shared_outs(%out = $s) -> ($S) {\n"
     "scf.forall.in_parallel {\ntensor.parallel_insert_slice %vague$n into %out$2 : $B into $S\n}\n}"},
    {TENSOR, plan_rows,
     "%idle$n, $r = scf.forall (%row) in ($0) shared_outs(%spare = $s, %out = $s) -> ($S, $S) {\n"
     "%old = tensor.extract_slice %spare$1 : $S to $A\nscf.forall.in_parallel {\n"
     "tensor.parallel_insert_slice $a into %spare$1 : $A into $S\n"
     "tensor.parallel_insert_slice %old into %out$1 : $A into $S\n}\n}"},
    {TENSOR, plan_vague_loop,
     "%vague$n = tensor.cast $s : $S to $A\n"
     "%last$n = scf.for $k = $0 to $1 step $2 iter_args(%x$n = %vague$n) -> ($A) {\n"
     "%exact$n = tensor.cast %x$n : $A to $S\n%sum$n = $+ %exact$n, $s : $S\n%next$n = tensor.cast %sum$n : $S to $A\n"
     "scf.yield %next$n : $A\n}\n$=tensor.cast %last$n : $A to $S"},
    {DATA, plan_two_values,
     "%other$n, $r = scf.for %i = $0 to $1 step $2 iter_args(%p = $s, %q = $5) -> ($S, $S) {\n"
     "%x = arith.select $?, $3, $s : $S\nscf.yield %x, $4 : $S, $S\n}"},
    {SCALAR | VECTOR | TENSOR, plan_two_values,
     "%end$n, %other$n, $r = scf.while (%i = $0, %p = $s, %q = $5) : (index, $S, $S) -> (index, $S, $S) {\n"
     "%more = arith.cmpi slt, %i, $1 : index\nscf.condition(%more) %i, $3, $4 : index, $S, $S\n} do {\n"
     "^bb0(%i: index, %p: $S, %q: $S):\n%again = arith.cmpi slt, %i, $1 : index\n%sum = $+ %p, %q : $S\n"
     "%x = arith.select %again, %sum, %q : $S\n%y = $+ %x, %p : $S\n%next = arith.addi %i, $2 : index\n"
     "scf.yield %next, %x, %y : index, $S, $S\n}"},
    {SCALAR | VECTOR | TENSOR, plan_two_values,
     "%end$n, %went$n, $r = scf.while (%i = $0, %p = $s) : (index, $S) -> (index, i1, $S) {\n"
     "%more = arith.cmpi slt, %i, $1 : index\n%q = scf.if %more -> ($S) {\n%x = $+ %p, $5 : $S\nscf.yield %x : $S\n"
     "} else {\nscf.yield %p : $S\n}\n"
     "scf.condition(%more) %i, %more, %q : index, i1, $S\n} do {\n^bb0(%i: index, %more: i1, %p: $S):\n"
     "%q = arith.select %more, %p, $5 : $S\n%next = arith.addi %i, $2 : index\nscf.yield %next, %q : index, $S\n}"},
    {DATA, plan_condition,
     "$=scf.execute_region -> $S {\ncf.cond_br $3, ^then, ^else\n^then:\nscf.yield $s : $S\n^else:\n"
     "scf.yield $a : $S\n}"},
    {SCALAR, plan_loop,
     "%table$n = memref.alloca() : memref<8x8x$E>\nscf.parallel (%i) = ($0) to ($1) step ($2) {\n"
     "scf.parallel (%j) = ($0) to ($1) step ($2) {\nmemref.store $s, %table$n[%i, %j] : memref<8x8x$E>\n}\n}\n"
     "$=memref.load %table$n[$0, $0] : memref<8x8x$E>"},
    {0},
};

// Only a function's own region may have several blocks.
static bool plan_branch(Sketch *sketch, Step *step) { return !sketch->scope.depth && plan_twin(sketch, step); }
static bool plan_switch(Sketch *sketch, Step *step) { return plan_branch(sketch, step) && plan_selector(sketch, step); }
static bool plan_retest(Sketch *sketch, Step *step) { return !sketch->scope.depth && plan_condition(sketch, step); }
static bool plan_back_edge(Sketch *sketch, Step *step) { return !sketch->scope.depth && plan_loop(sketch, step); }

const Template cf_templates[] = {
    {DATA, plan_branch, "cf.br ^next$n($s : $S)\n^next$n($r: $S):"},
    {DATA, plan_branch, "cf.cond_br $?, ^join$n($s : $S), ^join$n($a : $S)\n^join$n($r: $S):"},
    {DATA, plan_branch,
     "cf.cond_br $?, ^then$n, ^join$n($a : $S)\n^then$n:\n$*cf.br ^join$n($y : $S)\n^join$n($r: $S):"},
    {DATA, plan_branch,
     "cf.cond_br $?, ^then$n($s : $S), ^else$n\n^then$n($x: $S):\n$*cf.br ^join$n($y : $S)\n"
     "^else$n:\n$*cf.br ^join$n($y : $S)\n^join$n($r: $S):"},
    {DATA, plan_switch,
     "%flag$n = arith.index_cast $0 : index to i32\n"
     "cf.switch %flag$n : i32, [default: ^join$n($s : $S), 0: ^case$n, 2: ^join$n($a : $S)]\n"
     "^case$n:\n$*cf.br ^join$n($y : $S)\n^join$n($r: $S):"},
    {DATA, plan_back_edge,
     "cf.br ^head$n($0, $s : index, $S)\n^head$n($k: index, $x: $S):\n%more$n = arith.cmpi slt, $k, $1 : index\n"
     "cf.cond_br %more$n, ^body$n, ^exit$n($x : $S)\n^body$n:\n$*%next$n = arith.addi %k$n, $2 : index\n"
     "cf.br ^head$n(%next$n, $y : index, $S)\n^exit$n($r: $S):"},
    {DATA, plan_retest,
     "cf.cond_br $3, ^again$n, ^join$n($a : $S)\n^again$n:\ncf.cond_br $3, ^then$n, ^join$n($s : $S)\n"
     "^then$n:\n$*cf.br ^join$n($y : $S)\n^join$n($r: $S):"},
    {DATA, plan_switch,
     "%flag$n = arith.index_cast $0 : index to i32\n"
     "cf.switch %flag$n : i32, [default: ^other$n, 0: ^zero$n]\n"
     "^zero$n:\ncf.switch %flag$n : i32, [default: ^join$n($s : $S), 0: ^join$n($a : $S)]\n"
     "^other$n:\ncf.switch %flag$n : i32, [default: ^join$n($a : $S), 0: ^case$n, 1: ^join$n($s : $S)]\n"
     "^case$n:\n$*cf.br ^join$n($y : $S)\n^join$n($r: $S):"},
    {DATA, plan_branch, "cf.cond_br $?, ^next$n($s : $S), ^never$n\n^never$n:\nub.unreachable\n^next$n($r: $S):"},
    {BOOLEAN | SCALAR, NULL,
     "%true$n = arith.constant true\n%holds$n = arith.ori $?, %true$n : i1\ncf.assert %holds$n, \"holds\""},
    {0},
};

// Writes a private function whose first argument is like the subject, and returns its arguments. $0 is its name.
static Data write_callee(Sketch *sketch, Step *step) {
  Scope caller = sketch->scope;
  sketch->scope = (Scope){.text = ""};
  sketch->nesting++;
  Datum *first = new_argument(sketch, &step->subject->shape);
  Datum *last = write_steps(sketch, first, below(sketch, 4));
  if (last->shape.sort == MEMREF) last = first; // any other may be on the stack
  step->result = (Datum){.shape = last->shape, .low = last->low, .high = last->high};
  step->texts[0] = TEXT("@f%llu_%u", (unsigned long long)sketch->number, sketch->names++);
  const char *text = function_text(sketch, TEXT("private %s", step->texts[0]), (Data){.items = &last, .count = 1});
  sketch->symbols = TEXT("%s%s", sketch->symbols, text);
  Data arguments = sketch->scope.arguments;
  sketch->nesting--;
  sketch->scope = caller;
  return arguments;
}

// $1 and $2 are the operands and their types.
static bool plan_call(Sketch *sketch, Step *step) {
  if (sketch->nesting > 1) return false;
  Data arguments = write_callee(sketch, step);
  step->texts[1] = step->texts[2] = "";
  for (uint32_t i = 0; i < arguments.count; i++) {
    const Shape *shape = &arguments.items[i]->shape;
    step->texts[1] = listed(sketch, step->texts[1], use(i ? draw_like(sketch, shape) : step->subject));
    step->texts[2] = listed(sketch, step->texts[2], shape_text(sketch, shape));
  }
  return true;
}

static bool plan_uncalled(Sketch *sketch, Step *step) { return !sketch->nesting && write_callee(sketch, step).count; }

const Template func_templates[] = {
    {DATA, plan_call, "$=func.call $0($1) : ($2) -> $R"},
    {DATA, plan_call, "%first$n = func.call $0($1) : ($2) -> $R\n$=func.call $0($1) : ($2) -> $R"},
    {DATA, plan_call, "%callee$n = func.constant $0 : ($2) -> $R\n$=func.call_indirect %callee$n($1) : ($2) -> $R"},
    {DATA, plan_uncalled, "// Nothing calls $0."},
    {0},
};
